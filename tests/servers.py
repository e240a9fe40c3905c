"""Waiting for the real servers of tests/e2e, and signing in to Airflow."""

import socket
import time
from contextlib import ExitStack

import requests

JUPYTERLAB = r"(http://127\.0\.0\.1:\d+)/\S*token=\w+"
SIGN_IN = r"ready at (\S+)\nUser: (\S+)\nPassword: (\S+)\n"


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def eventually(look, seconds=300):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


def signed_in(url, user, password):
    client = requests.Session()
    client.trust_env = False
    assert client.get(f"{url}/api/v2/dags").status_code == 401
    login = client.post(f"{url}/auth/token", json={"username": user, "password": password})
    client.headers["Authorization"] = f"Bearer {login.json()['access_token']}"
    return client
