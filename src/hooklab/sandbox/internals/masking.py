"""Airflow's own masker: what it hides, and what it knows."""

import re
from typing import Any
from unittest.mock import patch

from airflow.sdk._shared.secrets_masker import _secrets_masker, redact, should_hide_value_for_key

from hooklab.sandbox.environment import tidy


def hides_key(key: str) -> bool:
    """Whether Airflow hides a value that is stored under this name."""
    return bool(should_hide_value_for_key(key))


def masked(value: Any) -> Any:
    """Hide the secrets that Airflow knows of, with Airflow's own masker."""
    return redact(value)


def one_line(error: BaseException) -> str:
    """An exception's class and the first paragraph of its message, masked, with no paths or memory addresses."""
    text = re.sub(r" at 0x[0-9a-f]+", "", str(error).strip().partition("\n\n")[0])
    text = re.sub(r"(?<=run duration of )[\d.]+", "…", text)  # a sensor's timeout: a measured time, to the microsecond
    return tidy(masked(f"{type(error).__name__}: {text}".removesuffix(": ")))[:600]


def forget_secrets() -> None:
    """Empty Airflow's masker. On a worker each task is a new process, whose masker knows nothing yet."""
    _secrets_masker().reset_masker()


def secrets_kept() -> Any:
    """A context after which the masker knows what it knew before."""
    masker = _secrets_masker()
    return patch.multiple(masker, patterns=set(masker.patterns), replacer=masker.replacer)
