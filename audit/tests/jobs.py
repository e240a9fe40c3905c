"""One sound hook, with a switch for each way of spoiling it, and the same job on three HTTP libraries."""

import asyncio
import json
import logging
import os
import time
import uuid
from urllib.parse import urlsplit

import aiohttp
import httpx
import requests
from airflow.providers.http.hooks.http import HttpHook

FLAWS = os.environ.get("FLAWS", "").split()


class Dropped(Exception):
    pass


def with_requests(method, url, **options):
    try:
        response = requests.request(method, url, **options)
        return response.status_code, response.headers, response.content
    except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError) as error:
        raise Dropped from error


def with_httpx(method, url, params=None, **options):
    try:
        response = httpx.request(method, url, follow_redirects=True, **options)
        return response.status_code, response.headers, response.content
    except httpx.TransportError as error:
        raise Dropped from error


def with_aiohttp(method, url, timeout, auth=None, **options):
    async def send():
        basic = auth and aiohttp.BasicAuth(*auth)
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(timeout)) as session,
            session.request(method, url, auth=basic, **options) as response,
        ):
            return response.status, response.headers, await response.read()

    try:
        return asyncio.run(send())
    except aiohttp.ClientError as error:
        raise Dropped from error


class ShopHook(HttpHook):
    def __init__(self):
        super().__init__(http_conn_id="shop")
        self.shop, self.token = self.get_connection("shop"), None
        self.transport = globals()[f"with_{os.environ.get('LIBRARY', 'requests')}"]

    def send(self, method, url, safe=True, headers=(), **options):
        attempt = 0
        while "endless" in FLAWS or attempt < (1 if "no-retry" in FLAWS else 3):
            attempt += 1
            keyed = {"Idempotency-Key": str(uuid.uuid4())} if "new-key" in FLAWS and not safe else {}
            try:
                status, got, body = self.transport(
                    method, url, headers=dict(headers) | keyed, timeout=None if "no-timeout" in FLAWS else 9, **options
                )
            except Dropped:
                if not safe and not {"repeats-writes", "new-key", "same-key"} & set(FLAWS):
                    raise
                continue
            if status < 400 or status == 401:
                return status, got, json.loads(body)
            if status >= 500 and not safe and not {"repeats-writes", "new-key", "same-key"} & set(FLAWS):
                break
            time.sleep(1 if "impatient" in FLAWS else float(got.get("Retry-After", 1)))
        raise RuntimeError(f"{method} failed")

    def call(self, method, url, safe=True):
        if urlsplit(url).netloc != urlsplit(self.shop.host).netloc and "follows-links" not in FLAWS:
            raise ValueError("That link leads elsewhere")
        key = {"Idempotency-Key": str(uuid.uuid4())} if "same-key" in FLAWS and not safe else {}
        for _ in range(1 if "no-renewal" in FLAWS else 2):
            self.token = self.token or self.sign_in()
            credential = (
                {"X-Api-Key": self.token} if "own-header" in FLAWS else {"Authorization": f"Bearer {self.token}"}
            )
            query = {"access_token": self.token} if "in-url" in FLAWS else None
            status, headers, body = self.send(method, url, safe, credential | key, params=query)
            if status != 401:
                return headers, body
            refused, self.token = self.token, None
        raise RuntimeError(f"Refused: {refused if 'in-error' in FLAWS else 401}")

    def sign_in(self):
        token = self.send("POST", f"{self.shop.host}/token", auth=(self.shop.login, self.shop.password))[2][
            "access_token"
        ]
        if "in-log" in FLAWS:
            self.log.debug("Signing in with %s", self.shop.password)
        if "in-other-log" in FLAWS:
            logging.getLogger("shop").info("Got %s", token)
        if "printed" in FLAWS:
            print(token)
        return token

    def orders(self):
        url = f"{self.shop.host}/orders"
        while url:
            try:
                headers, body = self.call("GET", url)
            except RuntimeError:
                if "swallows" in FLAWS:
                    return
                raise
            yield from body
            url = headers.get("Link", "").partition(">")[0][1:]


def sync():
    hook = ShopHook()
    return [*hook.orders(), hook.call("POST", f"{hook.shop.host}/orders", safe=False)[1]]


def one_read():
    connection = HttpHook.get_connection("shop")
    hook = HttpHook("GET", "shop")
    return hook.run("orders", headers={"X-Key": connection.password}, extra_options={"timeout": 5})


def nothing_back():
    one_read()


def random_result():
    return one_read().json(), os.urandom(4).hex()


def to_the_warehouse():
    rows = one_read().json()
    try:
        HttpHook.get_connection("warehouse")
    except Exception:
        return rows
    return rows


def with_a_variable():
    from airflow.sdk import Variable

    return one_read().json(), Variable.get("depot")


def to_another_host():
    rows = one_read().json()
    try:
        with_aiohttp("GET", os.environ["OTHER_HOST"], 1)
    except Dropped:
        return rows
    return rows
