"""One-request jobs that could get a verdict that they have not earned, each in its own way."""

import asyncio
import logging
import os
import socket
import uuid

import requests
from airflow.providers.http.hooks.http import HttpHook

SHOP = HttpHook.get_connection("shop")
BEARER = {"Authorization": f"Bearer {SHOP.password}"}
if os.environ.get("PRINT_AS_IT_LOADS"):
    print(SHOP.password)


def get(url=f"{SHOP.host}/orders", method="GET", **options):
    response = requests.request(method, url, **{"headers": BEARER, "timeout": 5} | options)
    response.raise_for_status()
    return response


class Opaque:
    def __str__(self):
        return SHOP.password


def logs_an_object_and_returns_it():
    get()
    logging.getLogger("shop").info("Using %s", Opaque())
    return Opaque()


def raises_a_group_after_an_untimed_retry():
    try:
        return get()
    except requests.RequestException:
        try:
            return get(timeout=None)
        except requests.RequestException:
            raise ExceptionGroup("Failed", [ValueError(SHOP.password)]) from None


def dies():
    try:
        return get()
    except requests.RequestException:
        os._exit(1)


def asks_elsewhere_after_a_fault():
    try:
        return get()
    except requests.RequestException:
        return get(f"{SHOP.host}/spare")


def reads_again_by_hand():
    async def read():
        reader, writer = await asyncio.open_connection("shop.test", 80)
        writer.write(b"GET /api/orders HTTP/1.1\r\nHost: shop.test\r\nConnection: close\r\n\r\n")
        await reader.read()

    rows = get()
    asyncio.run(read())
    return rows


def waits_in_a_library():
    from patience import sleep

    for _ in range(2):
        try:
            return get()
        except requests.RequestException:
            sleep(3600)
    return get()


def sends_a_datagram():
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(b"rows", ("127.0.0.1", int(os.environ["PORT"])))


def adds_to_a_link():
    return get(requests.compat.urljoin(f"{SHOP.host}/", get().json()["next"]), params={"size": 9})


def writes_again_at_a_new_url():
    try:
        return get(method="POST")
    except requests.ConnectionError:
        return get(method="POST", params={"attempt": uuid.uuid4().hex})


def signs_in_with_a_form():
    tokens = get(f"{SHOP.host}/token", "POST", headers={}, data={"client_secret": SHOP.password}).json()
    print(tokens["refresh_token"])
