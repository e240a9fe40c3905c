"""What is particular to your API. README.md has tables of the other ways to authenticate and to paginate."""

from collections.abc import Iterator
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any

import requests

from your_provider import Json
from your_provider.hooks import form
from your_provider.hooks.base import Credentials, JsonApiHook
from your_provider.hooks.pagination import LinkHeader


class YourApiHook(JsonApiHook):
    """Reads the API's records.

    With only a password, the connection holds a Bearer token. With a login too, an OAuth client's id and secret.
    """

    conn_type = "your_api"
    default_conn_name = "your_api_default"
    hook_name = "Your Api"
    get_ui_field_behaviour = staticmethod(form.behaviour)  # only Airflow 3.1 needs these two
    get_connection_form_widgets = staticmethod(form.widgets)

    def sign_in(self, connection: Any) -> Credentials:
        secret = self.required(connection.password, "an API token or a client secret as its password")
        if not connection.login:
            return Credentials.bearer(secret)  # CHANGE: how your API takes a key
        extra = connection.extra_dejson
        endpoint = extra.get("oauth_endpoint") or "oauth/token"
        fields = {name: extra.get(name) for name in ("scope", "audience")}
        in_form = str(extra.get("oauth_in_form")).lower() == "true"
        return self.client_credentials(endpoint, connection.login.strip(), secret, in_form=in_form, fields=fields)

    def ping(self) -> requests.Response:
        return self.send("GET", "v1/invoices", params={"limit": 1})  # CHANGE: a cheap read that needs credentials

    def test_connection(self) -> tuple[bool, str]:
        def call() -> str:
            self.parsed(self.ping())
            return "Connected."

        return self.try_connection(call)

    def now(self) -> datetime:
        """The time by the API's own clock."""
        return parsedate_to_datetime(self.ping().headers["Date"])

    def iter_records(self, endpoint: str, query: Json | None = None) -> Iterator[Json]:
        """Every record of a list. A page is fetched only when it is needed."""
        return self.paginate(endpoint, LinkHeader(), records="", params=query)  # CHANGE: the style, and the list's path

    def iter_changes(self, endpoint: str, query: Json | None, since: datetime | None) -> Iterator[tuple[Json, bool]]:
        """Each record that has changed `since`, or every record, and whether it has been deleted."""
        # CHANGE: how your API is asked for changes, and how it marks a deletion. If it reports none, yield False.
        changed = {"updated_since": since.isoformat()} if since else {}
        for record in self.iter_records(endpoint, {**(query or {}), **changed, "include_deleted": "true"}):
            yield record, bool(record.get("deleted"))
