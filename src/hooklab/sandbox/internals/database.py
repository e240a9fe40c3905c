"""The sandbox's metadata database: made on first need, and quick to swap for an empty one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from airflow import settings
from sqlalchemy import event

from hooklab.sandbox.environment import collector_paused

_engine = settings.get_engine()
_files = [Path(str(_engine.url.database))]  # the last is in use
_prepared: set[Path] = set()


@event.listens_for(_engine, "do_connect")
def _connect(dialect: Any, record: Any, arguments: Any, options: Any) -> Any:
    connection = sqlite3.connect(_files[-1], **options)
    connection.execute("PRAGMA synchronous=OFF")
    return connection


def prepare() -> None:
    """Give the database in use its tables, unless it has them."""
    if _files[-1] not in _prepared:
        content = _empty_database()
        _engine.dispose()
        for suffix in ("", "-wal", "-shm"):  # a connection that is still open keeps the old file, and its locks
            Path(f"{_files[-1]}{suffix}").unlink(missing_ok=True)
        _files[-1].write_bytes(content)
        _prepared.add(_files[-1])


def empty() -> None:
    """Forget every DAG, run, XCom and Variable."""
    _prepared.discard(_files[-1])
    if _empty_database.cache_info().currsize:
        prepare()


@contextmanager
def kept_in(file: Path) -> Iterator[None]:
    """Use another database for the length of the block. No connection stays open, so a process may fork."""
    _engine.dispose()
    _files.append(file)
    try:
        yield
    finally:
        _engine.dispose()
        _prepared.discard(_files.pop())


@cache
def _empty_database() -> bytes:
    """What `airflow db migrate` makes."""
    with collector_paused(), kept_in(file := _files[-1].with_name("empty.db")):
        from airflow.dag_processing.bundles.manager import DagBundlesManager
        from airflow.models import import_all_models
        from airflow.models.base import Base
        from airflow.utils.db import add_default_pool_if_not_exists, synchronize_log_template

        import_all_models()
        Base.metadata.create_all(_engine)
        add_default_pool_if_not_exists()
        synchronize_log_template()
        DagBundlesManager().sync_bundles_to_db()
        with closing(sqlite3.connect(file)) as made:
            return made.serialize()
