"""What is particular to your API. Retries, tokens, Link pagination, downloads and masking come from the base class."""

import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

import requests
from airflow.sdk import ObjectStoragePath

from your_provider import Json
from your_provider.exceptions import ApiError, IncompleteResult
from your_provider.hooks.base import Complaint, Credentials, JsonApiHook
from your_provider.hooks.retries import idempotency_key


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
        fields = {name: extra.get(name) for name in ("scope", "audience")}  # CHANGE: what else it asks for
        in_form = str(extra.get("oauth_in_form")).lower() == "true"
        return self.client_credentials(endpoint, connection.login.strip(), secret, in_form=in_form, fields=fields)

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
        for response in self.link_pages(endpoint, params=query):  # CHANGE: if no Link header names the next page
            records = self.parsed(response)  # CHANGE: where a page keeps its records, such as ["data"]
            if not isinstance(records, list):
                raise ApiError("The page is not a list. Tell iter_records where its records are.")
            yield from records

    # CHANGE: an example of a method for one job. Put your own in its place.
    def export_invoices(self, target: ObjectStoragePath, patience: float = 600) -> None:
        """Order an export, wait up to `patience` seconds for it, and download it.

        A retry of the task goes on with the same export. If the export itself fails, start a new DAG run.
        """
        # A POST is not retried unless it is marked safe. This one is, since orders with one key make one export.
        # The key is the same when Airflow retries the task. Give it whatever tells one write from the task's others.
        key = idempotency_key("v1/exports", target.name)
        order = self.send("POST", "v1/exports", headers={"Idempotency-Key": key}, safe=True)
        url, deadline = urljoin(order.url, order.headers["Location"]), time.monotonic() + patience
        while (export := self.request("GET", url))["state"] == "running" and time.monotonic() < deadline:
            time.sleep(2)
        if export["state"] != "done":
            raise IncompleteResult(f"The export did not finish. Its state is {export['state']}.")
        self.download(export["url"], target, export["bytes"])
