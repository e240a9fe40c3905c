"""A throwaway authority, so that servers on loopback can speak TLS under any name."""

from collections.abc import Iterable
from pathlib import Path

import trustme


def issue(hosts: Iterable[str], folder: Path) -> tuple[Path, Path]:
    """Write and return two files: the authority for clients to trust, and the server's key and certificate."""
    authority, trusted, certificate = trustme.CA(), folder / "authority.pem", folder / "server.pem"
    authority.cert_pem.write_to_path(trusted)
    authority.issue_cert(*hosts).private_key_and_cert_chain_pem.write_to_path(certificate)
    return trusted, certificate
