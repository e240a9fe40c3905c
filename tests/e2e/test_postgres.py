"""A new project's load, on a PostgreSQL that this file starts and stops."""

import json
import os
import pwd
import runpy
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from hooklab import catalog, scaffold
from hooklab.practice.billing import Billing
from hooklab.scaffold.names import Names
from new_loads import rows_of, runs_of
from servers import eventually, free_ports

# These stay out of .venv, since lesson 03 shows the import of this provider failing.
PROVIDER = (
    "apache-airflow-providers-postgres==7.1.2",
    "psycopg==3.3.11",
    "psycopg-binary==3.3.11",
    "psycopg2-binary==2.9.13",
)
PASSWORD = secrets.token_hex()


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def programs():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    assert found, "This test needs PostgreSQL's initdb on the PATH, or in /usr/lib/postgresql."
    return Path(found).resolve().parent


@pytest.fixture
def port(programs):
    """The server's port. It refuses to run as root, and another user cannot enter pytest's folders."""
    with tempfile.TemporaryDirectory(prefix="hooklab-postgres-", dir="/tmp") as folder:
        options = {"cwd": folder, "env": {"LC_ALL": "C"}}
        Path(folder, "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, "nobody")
            options |= {"user": "nobody", "group": pwd.getpwnam("nobody").pw_gid, "extra_groups": []}
        account = ["--username=loader", "--pwfile=password", "--auth=scram-sha-256"]
        run(programs / "initdb", "--no-sync", "--encoding=UTF8", *account, "data", **options)
        [port] = free_ports(1)
        start = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "--jit=off"]
        with subprocess.Popen(start, **options) as server:
            try:
                ready = Path(folder, "data", "postmaster.pid")
                eventually(lambda: server.poll() is not None or ready.exists() and "ready" in ready.read_text(), 60)
                assert server.poll() is None
                yield port
            finally:
                server.send_signal(signal.SIGINT)


@pytest.fixture
def packages(real_environment, tmp_path):
    install = runpy.run_path(str(catalog.ROOT / "scripts" / "install.py"))
    _, variables = install["like_pip"](install["pip_settings"](sys.executable, real_environment))
    uv = [Path(sys.executable).parent / "uv", "pip", "install", "--python", sys.executable, "--no-deps"]
    environment = real_environment | variables | {"UV_INDEX_STRATEGY": "unsafe-best-match"}  # as pip chooses
    run(*uv, "--target", tmp_path / "packages", *PROVIDER, env=environment, cwd=tmp_path)
    return tmp_path / "packages"


def test_the_load_keeps_a_postgresql_table_equal_to_the_api(programs, port, packages, user_environment, tmp_path):
    def sql(statement):
        address = f"host=127.0.0.1 port={port} user=loader dbname=postgres client_encoding=UTF8"
        printed = run(programs / "psql", "-XAtc", statement, address, env={"PGPASSWORD": PASSWORD})
        return [tuple(line.split("|")) for line in printed.splitlines()]

    def is_equal():
        return sql("SELECT * FROM invoices ORDER BY id") == [tuple(map(str, row)) for row in rows_of(api)]

    def respond(request):
        reply = api.respond(request)
        if "updated_since" in request.query and holds:
            holds.pop().set()  # this run has read its page, which arrives only after a while
            return replace(reply, delay=3)
        return replace(reply, body=reply.body.replace(b'"AMOUNT"', b"99999999999999.990"))

    api, holds, project = Billing(), [], tmp_path / "acme"
    scaffold.write(project, scaffold.files(Names.of("acme")))
    warehouse = {"host": "127.0.0.1", "port": port, "login": "loader", "password": PASSWORD, "schema": "postgres"}
    environment = user_environment | {
        "AIRFLOW_CONN_WAREHOUSE": json.dumps({"conn_type": "postgres", **warehouse}),
        "PYTHONPATH": os.pathsep.join([user_environment["PYTHONPATH"], str(packages)]),
    }
    there = {"sqlite_file": None, "sql_conn_id": "warehouse"}
    with runs_of(project, api, respond, environment) as runs:
        assert runs.run(**there) == 0 and is_equal()

        # Changes, of which one is late. A row that has not changed is not written again.
        unchanged = sql("SELECT xmin FROM invoices WHERE id = 9")
        api.update_invoices([1], late_by=300)
        api.delete_invoices([2])
        api.add_invoices(150)
        api.pass_time(60)
        assert runs.run(**there) == 0 and is_equal()
        assert sql("SELECT xmin FROM invoices WHERE id = 9") == unchanged
        assert sql("SELECT xmin FROM invoices WHERE id = 1") == sql("SELECT xmin FROM load_watermarks")  # one commit

        # A failure after the first page has been written.
        before = sql("TABLE invoices ORDER BY id"), sql("TABLE load_watermarks")
        api.update_invoices(list(api.invoices))
        api.pass_time(60)
        api.misdirect_link(after=2)
        assert runs.run(**there) == 1
        assert (sql("TABLE invoices ORDER BY id"), sql("TABLE load_watermarks")) == before

        for statement in ("DROP TABLE invoices", "TRUNCATE invoices"):
            api.pass_time(3600)
            sql(statement)
            assert runs.run(**there) == 0 and is_equal()

        # A second run starts while the first holds an old copy of a row.
        api.update_invoices([3])
        holds.append(has_read := threading.Event())
        runs.start(**there)
        assert has_read.wait(60)
        api.update_invoices([3])
        api.pass_time(3600)
        runs.start(**there)
        assert (runs.wait(), runs.wait()) == (0, 0) and is_equal()

        # Digits, a key that is text, and names that look like SQL.
        name, quoted = 'Order"; 5%s ?.x', '"Order""; 5%s ?.x"'
        sql(f"CREATE SCHEMA {quoted}")
        api.invoices[1] |= {name: "AMOUNT"}
        assert runs.run(**there, schema=name, table=name, columns={"id": "TEXT", name: "NUMERIC"}) == 0
        assert sql(f"SELECT {quoted} FROM {quoted}.{quoted} WHERE id = '1'") == [("99999999999999.990",)]
