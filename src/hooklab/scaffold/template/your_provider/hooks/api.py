"""What is particular to your API. Timeouts, retries, token renewal and masking come from the base class."""

import math
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote_plus, urljoin, urlsplit
from uuid import uuid4

import requests
from airflow.sdk import ObjectStoragePath

from your_provider import Json
from your_provider.exceptions import ApiError, IncompleteResult
from your_provider.files import whole_file
from your_provider.hooks.base import Complaint, Credentials, JsonApiHook
from your_provider.hooks.responses import parsed
from your_provider.hooks.sessions import origin

CHUNK = 1_000_000  # bytes


class YourApiHook(JsonApiHook):
    """With only a password, the connection holds a Bearer token. With a login too, an OAuth client's id and secret."""

    conn_type = "your_api"
    default_conn_name = "your_api_default"
    hook_name = "Your Api"

    def sign_in(self, connection: Any) -> Credentials:
        """Called before the first request, shortly before a token expires, and after a 401."""
        secret = self.required(connection.password, "an API token or a client secret as its password")
        if not connection.login:
            # CHANGE: if your API has a header of its own, return Credentials({"X-Api-Key": secret}).
            return Credentials.bearer(secret)
        extra = connection.extra_dejson
        endpoint = extra.get("oauth_endpoint") or "oauth/token"  # CHANGE: where your API gives out tokens
        client = quote_plus(connection.login.strip()), quote_plus(secret)  # OAuth encodes both before Basic does
        grant = {"grant_type": "client_credentials", "scope": extra.get("scope") or None}
        token = self.request("POST", endpoint, data=grant, auth=client, signed_in=False, safe=True)
        return Credentials.bearer(token["access_token"], float(token.get("expires_in") or math.inf))

    def complaint(self, response: requests.Response, body: Json) -> Complaint | None:
        # CHANGE: how your API words an error. With None, any status outside 2xx still raises, and quotes the body.
        if isinstance(body.get("error"), str) and body.get("error_description"):
            return Complaint(str(body["error_description"]), code=body["error"])
        return None

    def test_connection(self) -> tuple[bool, str]:
        def call() -> str:
            self.request("GET", "v1/invoices", params={"limit": 1})  # CHANGE: a cheap read that needs credentials
            return "Connected."

        return self.try_connection(call)

    def iter_records(self, endpoint: str, query: Json | None = None) -> Iterator[Json]:
        """Every record of a list. A page is fetched only when it is needed."""
        response, followed = self.send("GET", endpoint, params=query), set()
        while True:
            records = parsed(response)  # CHANGE: where a page keeps its records, such as parsed(response)["data"]
            if not isinstance(records, list):
                raise ApiError(f"A page of {endpoint} is not a list. Tell iter_records where its records are.")
            yield from records
            link = response.links.get("next", {}).get("url")  # CHANGE: how a page names the next one
            if not link:
                return
            url = urljoin(response.url, link)
            if url in followed:
                raise IncompleteResult(f"{endpoint} gave the same next page twice, so its pages never end.")
            followed.add(url)
            response = self.send("GET", url)  # which refuses to take the credentials to another host

    def download(self, endpoint: str, target: ObjectStoragePath, size: int | None = None) -> None:
        """Stream a path or a URL to `target`, which gets the whole file or is left as it was.

        :param size: the number of bytes to expect, if the API has said.
        """
        url = self.url_from_endpoint(endpoint)
        signed_in = origin(url) == origin(self.base_url)
        if not signed_in:
            self.keep_secret(urlsplit(url).query)  # a signed URL is its own credential
        response = self.send("GET", url, signed_in=signed_in, stream=True, allow_redirects=True)
        with response, whole_file(target) as file:
            arrived = sum(map(file.write, response.iter_content(CHUNK)))
            if size is not None and arrived != size:
                raise IncompleteResult(f"The file has {size} bytes, and {arrived} arrived.")

    # CHANGE: an example of a method for one job. Put your own in its place.
    def export_invoices(self, target: ObjectStoragePath, patience: float = 600) -> None:
        """Order an export, wait up to `patience` seconds for it, and download it."""
        # A POST is not retried unless it is marked safe. This one is, since orders with one key make one export.
        order = self.send("POST", "v1/exports", headers={"Idempotency-Key": str(uuid4())}, safe=True)
        url, deadline = urljoin(order.url, order.headers["Location"]), time.monotonic() + patience
        while (export := self.request("GET", url))["state"] == "running" and time.monotonic() < deadline:
            time.sleep(2)
        if export["state"] != "done":
            raise IncompleteResult(f"The export did not finish. Its state is {export['state']}.")
        self.download(export["url"], target, export["bytes"])
