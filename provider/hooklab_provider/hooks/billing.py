"""A worked example: a hook for the course's billing practice API, which has OAuth, Link pagination and exports."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any
from uuid import uuid4

import requests
from airflow.sdk import ObjectStoragePath

from hooklab_provider import Json
from hooklab_provider.exceptions import ApiError, IncompleteResult
from hooklab_provider.hooks.base import Complaint, Credentials, JsonApiHook, segment


@dataclass(frozen=True)
class Page:
    invoices: list[Json]
    read_at: datetime  # the response's `Date`: by the API's clock, and from after its query ran


class BillingHook(JsonApiHook):
    """Reads invoices and exports. The connection's login is the client id, and its password the client secret."""

    default_conn_name = "billing"
    hook_name = "Billing"

    def sign_in(self, connection: Any) -> Credentials:
        client_id = self.required(connection.login, "the client id as its login")
        secret = self.required(connection.password, "the client secret as its password")
        return self.client_credentials("oauth/token", client_id, secret)

    def complaint(self, response: requests.Response, body: Json) -> Complaint | None:
        return Complaint(body.get("error_description", ""), body["error"]) if "error" in body else None

    def test_connection(self) -> tuple[bool, str]:
        return self.try_connection(lambda: f"Connected. Its clock says {next(self.iter_pages(page_size=1)).read_at}.")

    def iter_pages(
        self, updated_since: datetime | None = None, *, include_deleted: bool = False, page_size: int = 100
    ) -> Iterator[Page]:
        """Invoices in order of id, a page at a time. A link to another origin raises ValueError."""
        since = updated_since.isoformat() if updated_since else None
        query = {"limit": page_size, "updated_since": since, "include_deleted": str(include_deleted).lower()}
        for response in self.link_pages("v1/invoices", params=query):
            yield Page(self.parsed(response), parsedate_to_datetime(response.headers["Date"]))

    def iter_invoices(self, updated_since: datetime | None = None, *, include_deleted: bool = False) -> Iterator[Json]:
        for page in self.iter_pages(updated_since, include_deleted=include_deleted):
            yield from page.invoices

    def order_export(self, key: str | None = None) -> str:
        """Order an export, and return its id. Orders with the same `key` make one export."""
        response = self.send("POST", "v1/exports", headers={"Idempotency-Key": key or str(uuid4())}, safe=True)
        return response.headers["Location"].rpartition("/")[2]

    def finished_export(self, export_id: str) -> Json | None:
        """The export, or None while it is running. Its `url` is a secret, and soon expires. Raises if it failed."""
        export: Json = self.request("GET", f"v1/exports/{segment(export_id)}")
        if export["state"] == "running":
            return None
        if export["state"] != "done":
            raise ApiError(f"The export {export_id} has {export['state']}. Order another.")
        self.keep_secret(export["url"].rpartition("signature=")[2])
        return export

    def download_export(self, export_id: str, target: ObjectStoragePath) -> None:
        """Stream a finished export to `target`, which gets the whole file or is left as it was."""
        export = self.finished_export(export_id)
        if export is None:
            raise IncompleteResult(f"The export {export_id} is still running.")
        self.download(export["url"], target, export["bytes"])
