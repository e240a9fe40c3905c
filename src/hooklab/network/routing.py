"""Make the practice hosts resolve to loopback in this process, and trust their throwaway certificate."""

import json
import os
import re
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import certifi
import requests.adapters

from hooklab_harness.resolver import LOOPBACK, ROUTES, Resolver

BUNDLES = ("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE", "CURL_CA_BUNDLE")


class Router(Resolver):
    def __init__(self, ports: dict[str, int], folder: Path, authority: Path) -> None:
        """Route these ports, also for curl and pytest, and trust `authority`, which signed the hosts' certificate."""
        super().__init__(ports, "A check can reach only the practice APIs")
        self.authority = authority

        places = [*map(os.environ.get, BUNDLES), ssl.get_default_verify_paths().cafile, certifi.where(), authority]
        texts = [Path(place).read_bytes() for place in places if place and os.path.isfile(place)]
        bundle = folder / "bundle.pem"  # all that was trusted before, once each, and ours
        certificates = re.findall(rb"(?s)-----BEGIN .*?-----END .*?-----", b"".join(texts))
        bundle.write_bytes(b"\n".join(dict.fromkeys(certificates)))
        requests.adapters.DEFAULT_CA_BUNDLE_PATH = str(bundle)
        if connector := sys.modules.get("aiohttp.connector"):  # it reads the bundle once, on import
            connector._SSL_CONTEXT_VERIFIED.load_verify_locations(authority)

        (folder / "netrc").touch()
        os.environ.update(
            dict.fromkeys(BUNDLES, str(bundle)),
            NETRC=str(folder / "netrc"),
            PYTEST_PLUGINS="hooklab.network.pytest_plugin",
            **_for_subprocesses(ports, folder),
            **proxy_exceptions(),
        )

    @contextmanager
    def seal(self, ports: dict[str, int], folder: Path) -> Iterator[None]:
        """Allow these routes only. Trusting one certificate instead of the whole bundle also makes TLS quick."""
        only = {"REQUESTS_CA_BUNDLE": str(self.authority), "no_proxy": "*", "NO_PROXY": "*"}
        with (
            patch.dict(os.environ, only | _for_subprocesses(ports, folder)),
            patch.multiple(self, sealed=True, ports=ports),
        ):
            yield


def _for_subprocesses(ports: dict[str, int], folder: Path) -> dict[str, str]:
    curl = [f'connect-to = "{address}:127.0.0.1:{port}"\n' for address, port in ports.items()]
    (folder / ".curlrc").write_text("".join(curl))
    return {"CURL_HOME": str(folder), ROUTES: json.dumps(ports)}


def proxy_exceptions() -> dict[str, str]:
    """Variables that keep practice and loopback traffic away from a proxy, and leave other traffic as it was."""
    before = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
    after = before if before == "*" else ",".join(filter(None, (before, ".test", *LOOPBACK)))
    return {"no_proxy": after, "NO_PROXY": after}
