"""A lab with no lesson: the user's own connections, and a log of their requests to the APIs that they name."""

import os
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from hooklab.errors import CourseError
from hooklab.lab.base import BaseLab
from hooklab.lab.cells import cells
from hooklab.lab.traffic import History
from hooklab.network import observer
from hooklab.network.gateway import HOSTS, network
from hooklab.sandbox import home
from hooklab.sandbox.environment import connections_kept
from hooklab_audit.lookups import fields_of
from hooklab_harness.secrets import Secrets, in_connection
from hooklab_harness.wire import Exchange, masked

Address = tuple[str, int | None]  # a host, on one port or on any
EXAMPLE = 'hooklab.watch("my_conn_id", "api.example.com")'
TOO_LATE = "Airflow was imported before hooklab.watch: choose Kernel > Restart Kernel, and call it first."
RESTART = "A lesson has set your own connections aside in this kernel: choose Kernel > Restart Kernel, then watch."


class Watch(BaseLab):
    def __init__(self, names: tuple[str, ...]) -> None:
        if not names or not all(isinstance(name, str) and name for name in names):
            raise CourseError(f"Name each connection id or host to watch, as in {EXAMPLE}.")
        with connections_kept(home.set_aside):
            try:
                sandbox = home.take_over()
            except CourseError:
                raise CourseError(TOO_LATE) from None
            from hooklab.sandbox.internals import lookups

            lookups.forget_connections()  # and with them, a secrets backend that was set since
        self._conn_ids = [name for name in names if f"AIRFLOW_CONN_{name.upper()}" in os.environ]
        self._addresses = _addresses(self._conn_ids, [name for name in names if name not in self._conn_ids])
        self._where = " or ".join(dict.fromkeys(f"{host}:{port}" if port else host for host, port in self._addresses))
        self._secrets = Secrets()
        self._read_secrets()
        self._history: History[observer.Observation] = History(cells())
        super().__init__(sandbox, self._history)
        observer.listen(self)

    def _observe(self, method: str, url: str) -> observer.Observation | None:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").rstrip("."), parts.port or (443 if parts.scheme == "https" else 80)
        if (host, port) not in self._addresses and (host, None) not in self._addresses:
            return None
        observation = observer.Observation(self._secrets, method, url)
        self._history.add(observation)
        return observation

    def _latest(self, last: int | None = None) -> list[Exchange]:
        return [observation.exchange() for observation in self._history.latest(last)]

    def _masked(self, exchanges: list[Exchange]) -> list[Exchange]:
        self._read_secrets()  # a connection may have been given a new password
        return masked(exchanges, self._secrets)

    def _read_secrets(self) -> None:
        for fields in filter(None, map(_fields, self._conn_ids)):
            pair = fields["password"] and f"{fields['login'] or ''}:{fields['password']}"  # as Basic encodes it
            named = [secret for _, secret in in_connection(fields)]
            for secret in [fields["password"], pair, *named, *_hidden_by_airflow(fields["extra"])]:
                self._secrets.search.add(secret or "")

    def __repr__(self) -> str:
        return f"<lab watching {self._where}: wire, run, timeline, log, fails, folder>"


def _fields(conn_id: str) -> dict[str, Any] | None:
    try:
        return fields_of(conn_id)
    except Exception as error:  # its message may quote the password
        problem = f"AIRFLOW_CONN_{conn_id.upper()} is not a connection's JSON or URI ({type(error).__name__})."
        raise CourseError(problem) from None


def _hidden_by_airflow(extra: dict[str, Any]) -> Iterator[str]:
    from hooklab.sandbox.internals.masking import hides_key

    for name, value in extra.items():
        if isinstance(value, str) and hides_key(name) and "://" not in value:  # token_url is an address
            yield value


def _addresses(conn_ids: list[str], hosts: list[str]) -> list[Address]:
    is_in_a_lesson = bool(network.cache_info().currsize)
    for name in hosts:
        if not set(name) & set(".:") and name != "localhost":
            missing = (
                f"There is no connection {name!r}: AIRFLOW_CONN_{name.upper()} is not set. Set it, then watch again. "
                "This private Airflow never reads your own Airflow's metadata database or secrets backend."
            )
            raise CourseError(f"There is no connection {name!r}. {RESTART}" if is_in_a_lesson else missing)
    addresses = [_address(host, None, repr(host)) for host in hosts]
    for conn_id in conn_ids:
        fields = _fields(conn_id) or {}
        if fields.get("host"):
            addresses.append(_address(fields["host"], fields["port"], f"The host of {conn_id!r}"))
        elif not hosts:
            example = EXAMPLE.replace("my_conn_id", conn_id)
            raise CourseError(
                f"The connection {conn_id!r} has no host. Name the one that its hook calls too: {example}."
            )
    if is_in_a_lesson and any(host not in HOSTS for host, _ in addresses):
        raise CourseError(RESTART)
    return addresses


def _address(text: str, port: int | None, label: str) -> Address:
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").rstrip(".").encode("idna").decode(), parts.port or port
    except ValueError:
        host = ""
    if not host or set(host) & set("* ,"):
        raise CourseError(f"{label} is not one host, such as api.example.com or localhost:8080.")
    return host, port
