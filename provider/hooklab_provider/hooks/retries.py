"""Sending a request again: which responses ask for it, how long to wait, and the key that makes a write safe."""

import json
import math
import random
import re
import time
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from uuid import NAMESPACE_URL, uuid4, uuid5

import requests
from airflow.sdk import get_current_context
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

LONGEST_WAIT = 300  # seconds; asked to wait longer, the hook raises, and the task's own retries take over
TURNED_AWAY = {429, 529}  # the API did nothing, so any request may be sent again
IN_DOUBT = {500, 502, 503, 504}  # it may have done the work
NO_RESPONSE = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)
LIMIT_PREFIXES = ("X-RateLimit-", "X-Rate-Limit-", "RateLimit-")
KEY_HEADER = re.compile("idempoten|paypal-request-id", re.IGNORECASE)


def is_turned_away(response: requests.Response) -> bool:
    """Whether the response means "not now": the API did nothing, and the same request may succeed later."""
    if response.status_code == 403:  # GitHub names a reset time on every 403, so that alone shows no rate limit
        return "Retry-After" in response.headers or _number(_limit(response, "Remaining")) == 0
    if response.status_code == 409:  # the first request with this idempotency key may still be running
        return any(map(KEY_HEADER.search, response.request.headers))
    return response.status_code in TURNED_AWAY


def retry_after(response: requests.Response) -> float | None:
    """The seconds that the response asks you to wait: its Retry-After, or else until a spent rate limit resets."""
    value = response.headers.get("Retry-After", "")
    if (seconds := _number(value)) is not None:
        return seconds
    with suppress(InvalidHeader):
        return Retry().parse_retry_after(value)  # a date
    has_requests_left = _number(_limit(response, "Remaining"))
    if response.status_code in (403, 429) and is_turned_away(response) and not has_requests_left:
        return _until_reset(response)
    return None


def pause_after(error: BaseException, attempt: int) -> float | None:
    """The seconds to wait after this failed attempt, with jitter, or None if that is too long to wait on a worker."""
    asked: float = getattr(error, "retry_after", None) or 0
    if asked > LONGEST_WAIT:
        return None
    return asked + random.uniform(0, 0.25) if asked else min(2.0 ** (attempt - 1), 30) + random.random()


def idempotency_key(*work: object) -> str:
    """A key for one write, which is the same in every try of the running task. Outside a task, each key is new.

    :param work: JSON data that tells this write from the task's others, such as its endpoint and its body.
    """
    try:
        task = get_current_context()["ti"]
    except RuntimeError:
        return str(uuid4())
    identity = [task.dag_id, task.run_id, task.task_id, task.map_index, work]
    return str(uuid5(NAMESPACE_URL, json.dumps(identity, sort_keys=True, default=str)))


def _until_reset(response: requests.Response) -> float | None:
    """The seconds until the rate limit resets.

    APIs give the reset as seconds to wait, as Unix time in seconds or milliseconds, or as a date.
    """
    value = _limit(response, "Reset")
    reset = _number(value) or _timestamp(value)
    if reset is None or reset < 1e9:
        return reset
    if reset > 1e12:
        reset /= 1000
    now = _timestamp(response.headers.get("Date", "")) or time.time()  # the API's clock may differ from ours
    return max(reset - now, 0)


def _limit(response: requests.Response, name: str) -> str:
    values = (response.headers.get(prefix + name) for prefix in LIMIT_PREFIXES)
    return next(filter(None, values), "")


def _number(text: str) -> float | None:
    with suppress(ValueError):
        return float(text) if 0 <= float(text) < math.inf else None
    return None


def _timestamp(text: str) -> float | None:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError):
            return parse(text).timestamp()
    return None
