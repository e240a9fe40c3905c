"""Jobs of the kinds that people really write, each with one habit or one bug."""

import base64
import logging
import os
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import requests
from airflow.providers.http.hooks.http import HttpHook
from airflow.sdk import Variable
from cryptography.hazmat.primitives.serialization import load_pem_private_key


def send(method, path, **options):
    shop = HttpHook.get_connection("shop")
    headers = {"Authorization": f"Bearer {shop.password}"}
    response = requests.request(method, shop.host + path, **{"headers": headers, "timeout": 9} | options)
    response.raise_for_status()
    return response


def swallows_on_a_path_that_begins_another():
    try:
        orders = send("GET", "/orders").json()
    except requests.RequestException:
        orders = None
    return orders, send("GET", "/orders/summary").json()


def ignores_graphql_errors():
    return send("POST", "/graphql", json={"query": "{ orders { id } }"}).json().get("data")


def polls(deadline=float("inf"), most=float("inf")):
    began, count = time.monotonic(), 0
    while (report := send("GET", "/report").json())["state"] != "done":
        if time.monotonic() - began > deadline or (count := count + 1) > most:
            raise TimeoutError
        time.sleep(1)
    return report


def polls_for_a_week():
    return polls(deadline=7 * 24 * 3600)


def polls_200_times():
    return polls(most=200)


def logs_a_signed_url():
    logging.getLogger("reports").info("Downloading %s", polls(most=3)["url"])


def trusts_a_download():
    return len(send("GET", "/export").json()) + len(send("GET", "/file").text.splitlines())


def waits_as_its_api_says():
    for _ in range(3):
        if "retry_in" not in (body := send("GET", "/orders").json()):
            return body
        time.sleep(body["retry_in"])
    raise RuntimeError


def appends_to_a_file():
    with open("rows.txt", "a") as file:
        file.write(send("GET", "/orders").text)


def swallows_a_refused_insert():
    try:
        sqlite3.connect("rows.db").execute("CREATE TABLE orders (id)")
    finally:
        return send("GET", "/orders").json()  # noqa: B012


def removes_a_file():
    os.remove("rows.txt")


def has_awkward_habits():
    """The time in a URL, files of its own, two cookies, a HEAD, and a large upload."""
    (Path.home() / ".cache").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rows").write_text(send("GET", "/orders", params={"since": datetime.now(UTC).isoformat()}).text)
    head = send("HEAD", "/file")
    assert (int(head.headers["Content-Length"]), len(head.cookies)) == (5000, 2)
    return send("PUT", "/file", data=b"row\n" * 750_000).status_code


def uses_keys_and_variables():
    shop = HttpHook.get_connection("shop")
    assert len(base64.b64decode(shop.extra_dejson["signing_secret"], validate=True)) == 32
    load_pem_private_key(shop.extra_dejson["private_key"].encode(), None)
    load_pem_private_key(Variable.get("other_private_key").encode(), None)
    Variable.set("shop_refresh_token", Variable.get("shop_refresh_token") + "-next")
    return Variable.get("optional", None), send("GET", "/orders").json()


def never_stops():
    while True:
        send("GET", "/orders")


def has_released_habits():
    """A poll by requestId, reads side by side, and a link that is joined to the host."""
    while send("GET", "/report", params={"requestId": "abc"}).json()["state"] != "done":
        time.sleep(1)
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda path: send("GET", path).json(), ["/a", "/b", "/c"]))
    shop = HttpHook.get_connection("shop")
    link = shop.host.removesuffix("/api") + pages[0]["next"]
    return requests.get(link, headers={"Authorization": f"Bearer {shop.password}"}, timeout=9).json()


def sends_its_login_in_a_url():
    shop = HttpHook.get_connection("shop")
    return requests.get(f"{shop.host}/orders", params={"api_key": shop.login}, timeout=9).json()
