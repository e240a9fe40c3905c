"""A build hook for the extra `hooklab[pinned]`: the tested version of every package, for an install with no clone."""

from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface


class Extras(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        pins = Path(self.root, "requirements-learner.txt").read_text(encoding="utf-8").splitlines()
        metadata["optional-dependencies"] = {"pinned": pins}
