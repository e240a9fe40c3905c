"""The sandbox's metadata database: made on first need, and quick to put back as it was."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from airflow import settings
from airflow.dag_processing.bundles.manager import DagBundlesManager
from airflow.models import import_all_models
from airflow.models.base import Base
from airflow.utils.db import add_default_pool_if_not_exists, synchronize_log_template
from sqlalchemy import event


@cache
def prepare() -> sqlite3.Connection:
    """Do what `airflow db migrate` does to an empty database, and return a copy of the result."""
    engine = settings.get_engine()

    @event.listens_for(engine, "connect")
    def never_wait_for_the_disk(connection: Any, record: Any) -> None:
        connection.execute("PRAGMA synchronous=OFF")

    import_all_models()
    Base.metadata.create_all(engine)
    add_default_pool_if_not_exists()
    synchronize_log_template()
    DagBundlesManager().sync_bundles_to_db()
    return _copy()


def empty() -> None:
    """Forget every DAG, run, XCom and Variable."""
    _restore(prepare())


@contextmanager
def borrowed() -> Iterator[None]:
    """An empty database for the length of the block."""
    prepare()
    with closing(_copy()) as before:
        empty()
        try:
            yield
        finally:
            _restore(before)


def _open() -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(str(settings.get_engine().url.database)))


def _copy() -> sqlite3.Connection:
    with _open() as live:
        live.backup(copy := sqlite3.connect(":memory:"))
    return copy


def _restore(copy: sqlite3.Connection) -> None:
    with _open() as live:
        live.execute("PRAGMA synchronous=OFF")
        copy.backup(live)
