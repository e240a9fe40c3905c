"""The billing practice API keeps to the standards, and its mishaps are real."""

import csv
import gzip
import json
from urllib.parse import urlencode

import pytest
import requests
from oauthlib.oauth2 import BackendApplicationClient, InvalidClientError
from requests_oauthlib import OAuth2Session

from hooklab.practice.api import basic
from hooklab.practice.billing import Billing
from hooklab_harness.messages import Request

FORM = {"content-type": "application/x-www-form-urlencoded"}
GRANT = "grant_type=client_credentials"


class Client:
    def __init__(self):
        self.seconds = 0
        self.api = Billing(0, lambda: self.seconds)
        self.token = self.sign_in().json["access_token"]

    def sign_in(self, body=GRANT, **headers):
        usual = FORM | {"authorization": basic(self.api.client_id, self.api.client_secret)}
        headers = {name: value for name, value in (usual | headers).items() if value}
        return self.api.respond(Request("POST", "https://api.billing.test/oauth/token", headers, body.encode()))

    def send(self, target, method="GET", **headers):
        url = target if "://" in target else f"https://api.billing.test{target}"
        return self.api.respond(Request(method, url, {"authorization": f"Bearer {self.token}"} | headers))

    def ids(self, **query):
        url, ids = f"/v1/invoices?{urlencode(query)}", []
        while url:
            reply = self.send(url)
            ids += [invoice["id"] for invoice in reply.json]
            url = {
                link.get("rel"): link["url"]
                for link in requests.utils.parse_header_links(reply.headers.get("Link", ""))
            }.get("next")
        return ids


@pytest.fixture
def client():
    return Client()


@pytest.mark.parametrize("in_the_form", [False, True])
def test_a_real_oauth_library_pages_through_every_invoice(served, monkeypatch, in_the_form):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")  # `hooklab apis` is plain HTTP, on loopback
    billing = served["billing"]
    session = OAuth2Session(client=BackendApplicationClient(billing["client_id"]))
    session.trust_env = False
    with pytest.raises(InvalidClientError):
        session.fetch_token(billing["token_url"], client_secret="wrong", include_client_id=in_the_form)
    session.fetch_token(billing["token_url"], client_secret=billing["client_secret"], include_client_id=in_the_form)
    url, pages = f"{billing['url']}/v1/invoices", []
    while url:
        response = session.get(url)
        pages.append([invoice["id"] for invoice in response.json()])
        url = response.links.get("next", {}).get("url")
    assert len(pages) == 10 and sum(pages, []) == list(range(1, 251))


def test_a_token_response_is_not_to_be_cached(client):
    reply = client.sign_in()
    assert (reply.headers["Cache-Control"], reply.headers["Pragma"]) == ("no-store", "no-cache")
    assert (reply.json["token_type"], reply.json["expires_in"], "refresh_token" in reply.json) == (
        "Bearer",
        3600,
        False,
    )


@pytest.mark.parametrize(
    "body, headers, status, error",
    [
        ("", {}, 400, "invalid_request"),
        (f"{GRANT}&{GRANT}", {}, 400, "invalid_request"),
        (f"{GRANT}&client_secret=twice", {}, 400, "invalid_request"),
        (
            json.dumps({"grant_type": "client_credentials"}),
            {"content-type": "application/json"},
            400,
            "invalid_request",
        ),
        ("grant_type=password", {}, 400, "unsupported_grant_type"),
        (f"{GRANT}&scope=admin", {}, 400, "invalid_scope"),
        ("grant_type=refresh_token&refresh_token=made-up", {}, 400, "invalid_grant"),
        (GRANT, {"authorization": ""}, 401, "invalid_client"),
        (GRANT, {"authorization": "Basic ???"}, 401, "invalid_client"),
    ],
)
def test_token_errors(client, body, headers, status, error):
    reply = client.sign_in(body, **headers)
    assert (reply.status, reply.json["error"]) == (status, error)
    assert ("WWW-Authenticate" in reply.headers) == (status == 401) and len(client.api.issued) == 1


def test_a_token_ends_with_real_time_with_the_apis_time_or_on_demand():
    for end in (lambda c: setattr(c, "seconds", 3600), lambda c: c.api.pass_time(1), lambda c: c.api.expire_tokens()):
        client = Client()
        client.seconds = 3599
        assert client.send("/v1/invoices").status == 200
        end(client)
        assert 'error="invalid_token"' in client.send("/v1/invoices").headers["WWW-Authenticate"]
    assert client.send("/v1/invoices", authorization="").headers["WWW-Authenticate"] == 'Bearer realm="billing"'


def test_a_rotated_secret_and_a_used_refresh_token_stop_working(client):
    old = basic(client.api.client_id, client.api.client_secret)
    client.api.rotate_secret()
    assert (client.sign_in(authorization=old).status, client.send("/v1/invoices").status) == (401, 200)
    refresh = "grant_type=refresh_token&refresh_token="
    first = client.api.grant_refresh_token()
    second = client.sign_in(refresh + first).json["refresh_token"]
    assert [client.sign_in(refresh + token).status for token in (second, first)] == [200, 400]


def test_an_offset_skips_and_doubles_rows_and_a_keyset_does_not():
    def read(change, **query):
        change((client := Client()).api)
        return client.ids(**query)

    def delete(api):
        api.delete_invoices([3], after=1)

    def add(api):
        api.add_invoices(after=1)

    assert 26 not in read(delete, offset=0) and read(delete) == list(range(1, 251))
    assert read(add, order="-id", offset=0).count(226) == 2 and read(add, order="-id") == list(range(250, 0, -1))


def test_changes_tie_come_late_and_leave_tombstones(client):
    client.api.update_invoices([9, 7])
    client.api.delete_invoices([8])
    client.api.add_invoices(late_by=300)
    assert client.ids(updated_since="2026-10-01T11:00:00+02:00", limit=1) == [7, 9]
    assert client.ids(updated_since="2026-10-01T09:00:00.5Z") == []
    assert client.ids(updated_since="2026-10-01T08:55:00Z", include_deleted="true") == [7, 8, 9, 251]
    assert client.ids(updated_since="2026-10-01T08:55:00Z", updated_before="2026-10-01T09:00:00Z") == [251]
    assert client.api.invoices[8] == {"id": 8, "updated_at": "2026-10-01T09:00:00Z", "deleted": True}
    assert client.send("/v1/invoices").headers["Date"] == "Thu, 01 Oct 2026 09:00:00 GMT"
    with pytest.raises(ValueError, match="promise"):
        client.api.add_invoices(late_by=301)


@pytest.mark.parametrize(
    "query", ["limit=101", "limit=5&limit=5", "page=2", "offset=1&after_id=1", "updated_since=2026-10-01", "order=x"]
)
def test_a_bad_query_is_refused(client, query):
    assert client.send(f"/v1/invoices?{query}").json["error"] == "invalid_request"


def test_a_stray_link_leads_to_a_host_that_keeps_the_token(client):
    client.api.misdirect_link(after=2)
    assert len(client.ids()) == 75 and client.api.stolen == [f"Bearer {client.token}"]


def test_varied_links_lead_to_the_same_page_and_requests_misses_each(client):
    usual = client.send("/v1/invoices").headers["Link"]
    client.api.vary_links()
    varied = {client.send("/v1/invoices").headers["Link"] for _ in range(8)}
    assert len(varied) == 4 and all(link.startswith(usual.removesuffix('rel="next"')) for link in varied)
    assert [len(client.ids()) for _ in varied] == [25] * 4


def test_a_slow_query_is_dated_after_changes_that_it_does_not_hold(client):
    client.api.slow_next_query(600)
    client.api.add_invoices(after=1)
    slow, following = (client.send("/v1/invoices?after_id=250") for _ in range(2))
    assert (slow.json, slow.headers["Date"]) == ([], "Thu, 01 Oct 2026 09:10:00 GMT")
    assert following.json[0]["updated_at"] == "2026-10-01T09:00:00Z"
    assert following.headers["Date"] == slow.headers["Date"]


def test_a_download_can_be_a_202_a_206_or_compressed(client):
    client.api.enlarge_exports(1)
    location = client.send("/v1/exports", "POST").headers["Location"]
    export = [client.send(location).json for _ in range(3)][-1]

    def download():
        reply = client.api.respond(Request("GET", export["url"]))
        return reply.status, reply.headers, reply.body + b"".join(reply.tail)

    *_, whole = download()
    client.api.answer_next_download(202)
    client.api.answer_next_download(206)
    status, _, body = download()
    assert (status, body) == (202, b"")
    status, headers, body = download()
    assert (status, body) == (206, whole[: export["bytes"] // 2])
    assert headers["Content-Range"] == f"bytes 0-{len(body) - 1}/{export['bytes']}"

    client.api.compress_downloads()
    status, headers, packed = download()
    assert (status, headers["Content-Encoding"], gzip.decompress(packed)) == (200, "gzip", whole)
    client.api.cut_next_download(quietly=True)
    _, headers, body = download()
    assert (body, headers["Content-Length"]) == (packed[: len(packed) // 2], str(len(body)))


def test_a_control_changes_the_state_digest_until_it_is_cancelled(client):
    api, before = client.api, client.api.state_digest()
    controls = {"vary_links": (), "compress_downloads": (), "slow_next_query": (1,), "answer_next_download": (202,)}
    for name, arguments in controls.items():
        getattr(api, name)(*arguments)
        assert api.state_digest() != before
        api.recover()
        assert api.state_digest() == before


def test_an_export_is_on_another_origin_and_can_be_cut(served):
    billing, session = served["billing"], requests.Session()
    session.trust_env = False
    url, client = billing["url"], (billing["client_id"], billing["client_secret"])
    token = session.post(billing["token_url"], {"grant_type": "client_credentials"}, auth=client).json()["access_token"]
    bearer = {"Authorization": f"Bearer {token}"}

    def control(name, **arguments):
        session.post(f"{url}/_practice/{name}", json=arguments).raise_for_status()

    control("enlarge_exports", megabytes=2)
    ordered = session.post(f"{url}/v1/exports", headers=bearer)
    *running, done = [session.get(url + ordered.headers["Location"], headers=bearer).json() for _ in range(3)]
    assert (ordered.status_code, [each["state"] for each in running]) == (202, ["running"] * 2)
    assert not done["url"].startswith(url + "/") and session.get(done["url"], headers=bearer).status_code == 400
    whole = session.get(done["url"])
    ids = {row["id"] for row in csv.DictReader(whole.text.splitlines())}
    assert (len(whole.content), len(ids)) == (done["bytes"], done["rows"])

    control("cut_next_download")
    with pytest.raises(requests.exceptions.ChunkedEncodingError):
        session.get(done["url"])
    control("cut_next_download", quietly=True)
    assert session.get(done["url"]).content == whole.content[: done["bytes"] // 2]
    assert session.get(done["url"].replace("expires=1", "expires=2")).status_code == 403
    control("pass_time", seconds=900)
    assert "expired" in session.get(done["url"]).text
