"""The hook that this lesson's checks give to an answer, and what they ask about a list of invoices."""

from collections import Counter
from functools import cached_property
from itertools import islice

import requests
from airflow.providers.http.hooks.http import HttpHook
from urllib3.util import parse_url

from hooklab.practice.billing.endpoints import FILE_HOST, STRANGER


def origin(url):
    parts = parse_url(url)
    return parts.scheme, parts.host, parts.port or {"http": 80, "https": 443}.get(parts.scheme)


class WatchedHook(HttpHook):
    """The lesson's InvoiceHook with no origin check. It sends nothing to an origin that is not the practice API's."""

    def __init__(self, t, on_response=lambda response: None):
        super().__init__(method="GET", http_conn_id="billing")
        self.home = origin(f"https://{t.host('billing')}")
        self.on_response = on_response
        self.token = None
        self.signed_elsewhere = []  # the URLs on other origins that it was asked to send the token to

    def url_from_endpoint(self, endpoint):
        is_whole = endpoint.lower().startswith(("http://", "https://"))
        return endpoint if is_whole else super().url_from_endpoint(endpoint)

    def send(self, method, endpoint, signed_in=True, **options):
        url = self.url_from_endpoint(endpoint)
        if signed_in and origin(url) != self.home:
            self.signed_elsewhere.append(url)
        if origin(url) not in (self.home, ("https", FILE_HOST, 443), ("https", STRANGER, 443)):
            raise requests.ConnectionError(f"Nothing answers at {url}.")
        auth = self._sign if signed_in else lambda request: request
        response = self._request(method, url, auth=auth, **options)
        if signed_in and response.status_code == 401:
            self.token = None
            response = self._request(method, url, auth=auth, **options)
        response.raise_for_status()
        self.on_response(response)
        return response

    @cached_property
    def _session(self):
        """One for all requests, since each new TLS connection would slow the check."""
        return self.get_conn()

    def _request(self, method, endpoint, **options):
        return self._session.request(method, self.url_from_endpoint(endpoint), **{"timeout": 30} | options)

    def _sign(self, request):
        if self.token is None:
            grant = {"grant_type": "client_credentials"}
            self.token = self._request("POST", "oauth/token", data=grant).json()["access_token"]
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request


def keep_invoices(t, count):
    """A short list makes a quick check."""
    t.billing.invoices = dict(islice(t.billing.invoices.items(), count))


def pages_asked(t):
    return [sent for sent in t.wire if sent.request.path == "/v1/invoices"]


def read(t, rows, most=100):
    """The first `most` invoices of an answer's result, so that pagination in a circle ends."""
    if not hasattr(rows, "__iter__"):
        t.fail("yields invoices", f"Your function gave `{rows!r:.60}`. Yield each invoice.")
    rows = list(islice(rows, most))
    for row in rows:
        is_invoice = isinstance(row, dict) and "id" in row
        t.expect(is_invoice, "yields invoices", f"You yielded `{row!r:.60}`. Yield one invoice's dict at a time.")
    return [row["id"] for row in rows]


def expect_lazy(t, rows):
    read(t, rows, most=1)
    asked = len(pages_asked(t))
    message = f"To give the first invoice, you asked for {asked} pages. Yield each page's before you ask for the next."
    t.expect(asked == 1, "fetches each page only when needed", message)


def expect_each_once(t, got, wanted, point, situation, advice):
    missed = [id for id in wanted if id not in got]
    twice = [id for id, times in Counter(got).items() if times > 1]
    t.expect(not twice, point, f"{situation}, these ids came more than once: {twice[:5]}. {advice}")
    t.expect(not missed, point, f"{situation}, you missed {len(missed)} invoices, such as {missed[:5]}. {advice}")
