"""The billing API's endpoints, on its own host and on its file host. A third host stands for a stranger."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from email.utils import format_datetime
from typing import Any
from urllib.parse import urlencode, urlsplit

from hooklab.practice.api import route
from hooklab.practice.billing.files import ROWS_A_MEGABYTE, Archive, compressed, table
from hooklab.practice.billing.ledger import Json, Ledger, duration, stamp
from hooklab.practice.billing.oauth import BEARER
from hooklab.practice.faults import Refusal, control
from hooklab_harness.messages import Reply, Request, json_reply, phrase

FILE_HOST, STRANGER = "files.billing.test", "billing.stranger.test"
LIST_PARAMETERS = ("limit", "offset", "after_id", "order", "updated_since", "updated_before", "include_deleted")
URL_SECONDS = 900
NEXT = 'rel="next"'
OTHER_NEXTS = ('rel="next prefetch"', 'rel="Next"', 'cursor="YQ=="; rel="next"', 'title="a; b"; rel=next')


@dataclass
class Export:
    content: bytes
    rows: int
    megabytes: int  # of archived invoices, after the content
    polls: int  # that will still find it running
    fails: bool
    key: str

    @property
    def size(self) -> int:
        return len(self.content) + self.megabytes * 10**6


class Billing(Ledger):
    name = "billing"
    host = "api.billing.test"
    other_hosts = (FILE_HOST, STRANGER)
    conn_type = "http"

    # Defaults on the class stay out of the state digest, so cassettes that never use these controls stay valid.
    link_spellings: tuple[str, ...] = ()  # of the coming next links, in rotation
    query_seconds: tuple[int, ...] = ()  # for each coming query that is slow
    download_statuses: tuple[int, ...] = ()  # for each coming download that is not a 200
    compresses = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.exports: dict[str, Export] = {}
        self.export_polls = 2
        self.export_megabytes = 0
        self.signatures: list[str] = []
        self.stolen: list[str] = []  # the Authorization headers that the stranger has received
        self._forget_mishaps()

    def _forget_mishaps(self) -> None:
        self.cuts: list[bool] = []  # for each coming download that is cut: quietly?
        self.next_export_fails = False
        self.stray_link: str = ""
        for name in ("link_spellings", "query_seconds", "download_statuses", "compresses"):
            vars(self).pop(name, None)

    @property
    def secrets(self) -> list[str]:
        return [*super().secrets, *self.signatures]

    def authenticate(self, request: Request) -> None:
        if self.host_of(request) == FILE_HOST:
            self._check_signature(request)
        elif self.host_of(request) == self.host:
            super().authenticate(request)

    def refuse(self, refusal: Refusal) -> Reply:
        code, message, headers = refusal.code, refusal.message or phrase(refusal.status), refusal.headers
        if refusal.status == 401 and not code:
            code, message = "invalid_token", refusal.message or "The access token is not valid."
            headers = {"WWW-Authenticate": f'{BEARER}, error="{code}", error_description="{message}"'}
        code = code or (
            "invalid_request" if refusal.status == 400 else phrase(refusal.status).lower().replace(" ", "_")
        )
        return json_reply({"error": code, "error_description": message}, refusal.status, headers)

    def work(self, request: Request) -> Reply:
        """Answer a request, with a `Date` by the clock that sets `updated_at`."""
        if self.host_of(request) == STRANGER:
            self.stolen += filter(None, [request.headers.get("authorization")])
            return json_reply([])
        date, reply = format_datetime(self.now, usegmt=True), super().work(request)
        if request.path.startswith("/v1/") and reply.status < 300:
            self.count_request()
        if self.query_seconds and request.path == "/v1/invoices" and reply.status == 200:
            self.pass_time(self.query_seconds[0])
            self.query_seconds = self.query_seconds[1:]
            date = format_datetime(self.now, usegmt=True)
        return replace(reply, headers=reply.headers | {"Date": date})

    @route("GET", "/v1/invoices")
    def list_invoices(self, request: Request) -> Reply:
        query = request.query
        for name in query.keys() - LIST_PARAMETERS:
            raise Refusal(400, f"There is no parameter {name}. There are: {', '.join(LIST_PARAMETERS)}.")
        if len(urlsplit(request.url).query.strip("&").split("&")) > max(len(query), 1):
            raise Refusal(400, "A parameter was sent more than once. A next link holds them all already.")
        if "offset" in query and "after_id" in query:
            raise Refusal(400, "Page by offset or by after_id, not both.")
        limit, offset = _number(query, "limit", 25, range(1, 101)), _number(query, "offset", 0)
        found = self._matching(query)
        page = found[offset : offset + limit]
        address = request.url.partition("/v1/")[0]
        start = {name: value for name, value in query.items() if name not in ("offset", "after_id")}
        links = [_link(address, start, 'rel="first"')]
        if len(found) > offset + limit:
            onward = {"offset": offset + limit} if "offset" in query else {"after_id": page[-1]["id"]}
            links.append(_link(self.stray_link or address, start | onward, self._spell_next()))
            self.stray_link = ""
        return json_reply(page, headers={"Link": ", ".join(links)})

    def _spell_next(self) -> str:
        if not self.link_spellings:
            return NEXT
        spelling, *others = self.link_spellings
        self.link_spellings = (*others, spelling)
        return spelling

    def _matching(self, query: dict[str, str]) -> list[Json]:
        sign = _choice(query, "order", {"id": 1, "-id": -1})
        with_deleted = _choice(query, "include_deleted", {"false": 0, "true": 1})
        since, before = _moment(query, "updated_since", ""), _moment(query, "updated_before", "A")
        found = list(self.invoices.values()) if with_deleted else self.live
        found = [invoice for invoice in found[::sign] if since <= invoice["updated_at"] < before]
        if "after_id" in query:
            last = _number(query, "after_id", 0)
            found = [invoice for invoice in found if sign * invoice["id"] > sign * last]
        return found

    @route("POST", "/v1/exports")
    def order_export(self, request: Request) -> Reply:
        if request.body and request.json != {}:
            raise Refusal(400, "An export takes no fields. It holds every invoice that is not deleted.")
        key = request.headers.get("idempotency-key", "")
        id = next((id for id, export in self.exports.items() if key and export.key == key), str(len(self.exports) + 1))
        if id not in self.exports:
            rows = len(self.live) + self.export_megabytes * ROWS_A_MEGABYTE
            fails, self.next_export_fails = self.next_export_fails, False
            self.exports[id] = Export(table(self.live), rows, self.export_megabytes, self.export_polls, fails, key)
        return Reply(202, {"Location": f"/v1/exports/{id}"})

    @route("GET", "/v1/exports/{id}")
    def get_export(self, request: Request, id: str) -> Json:
        if (export := self.exports.get(id)) is None:
            raise Refusal(404, f"There is no export {id}.")
        if export.polls:
            export.polls -= 1
            return {"id": int(id), "state": "running"}
        if export.fails:
            return {"id": int(id), "state": "failed"}
        path, expires = f"/exports/{id}.csv", str(int(self.now.timestamp()) + URL_SECONDS)
        if (signature := self._signature(path, expires)) not in self.signatures:
            self.signatures.append(signature)
        url = f"{self.url_of(FILE_HOST)}{path}?expires={expires}&signature={signature}"
        return {"id": int(id), "state": "done", "url": url, "bytes": export.size, "rows": export.rows}

    @route("GET", "/exports/{id}.csv")
    def download(self, request: Request, id: str) -> Reply:
        if self.host_of(request) != FILE_HOST or id not in self.exports:
            raise self.unrouted(request, [])
        export = self.exports[id]
        status, content, size = 200, export.content, export.size
        headers = {"Content-Type": "text/csv; charset=utf-8"}
        if self.download_statuses:
            status, self.download_statuses = self.download_statuses[0], self.download_statuses[1:]
        if status == 202:
            return Reply(202)
        if self.compresses:
            content = compressed(content, Archive(size - len(content)))
            size = len(content)
            headers["Content-Encoding"] = "gzip"
        if status == 206:
            headers["Content-Range"] = f"bytes 0-{size // 2 - 1}/{size}"
            size //= 2
        sent = promised = size
        if self.cuts:
            sent = size // 2
            promised = sent if self.cuts.pop(0) else size
        headers["Content-Length"] = str(promised)
        return Reply(status, headers, content[:sent], tail=Archive(max(0, sent - len(content))) or ())

    def _check_signature(self, request: Request) -> None:
        expires = request.query.get("expires", "")
        if "authorization" in request.headers:
            raise Refusal(400, "A signed URL is its own credential. Send no Authorization header with it.")
        if request.query.get("signature") != self._signature(request.path, expires):
            raise Refusal(403, "The signature does not match. Use the URL exactly as it was given.")
        if int(expires) <= self.now.timestamp():
            raise Refusal(403, "This URL has expired. Ask for the export again to get a new one.")

    def _signature(self, path: str, expires: str) -> str:
        return self.digest("signature", path, expires)[:24]

    @control
    def enlarge_exports(self, megabytes: int) -> None:
        """Add this many megabytes of archived invoices to each new export."""
        if type(megabytes) is not int or not 0 <= megabytes <= 2000:
            raise ValueError("megabytes must be a whole number from 0 to 2000")
        self.export_megabytes = megabytes

    @control
    def fail_next_export(self) -> None:
        """Let the next export that is ordered end in the state "failed"."""
        self.next_export_fails = True

    @control
    def cut_next_download(self, *, quietly: bool = False) -> None:
        """End a download halfway: by hanging up or, `quietly`, as a proxy might, with a Content-Length that agrees."""
        self.cuts.append(bool(quietly))

    @control
    def answer_next_download(self, status: int) -> None:
        """Answer a download with 202 and no body, or with 206 and the first half of the file."""
        if status not in (202, 206):
            raise ValueError("status must be 202 or 206")
        self.download_statuses += (int(status),)

    @control
    def compress_downloads(self) -> None:
        """Send files with `Content-Encoding: gzip`. An export's `bytes` is still the size of its CSV."""
        self.compresses = True

    @control
    def slow_next_query(self, seconds: int) -> None:
        """Move the clock on after a page's invoices have been selected, and before its `Date` is stamped."""
        self.query_seconds += (duration(seconds),)

    @control
    def vary_links(self) -> None:
        """Write next links in other ways that RFC 8288 allows, all of which requests' `response.links` misreads."""
        self.link_spellings = OTHER_NEXTS

    @control
    def misdirect_link(self, *, after: int = 0) -> None:
        """Point one next link at a stranger's host, which takes whatever it is sent and answers with no invoices."""
        self._plan(after, "_stray")

    def _stray(self) -> None:
        self.stray_link = self.url_of(STRANGER)

    @control
    def recover(self) -> None:
        """Cancel every planned fault and change, the revocation and the rate limit."""
        super().recover()
        self._forget_mishaps()
        self.coming = []


def _link(address: str, query: Json, parameters: str) -> str:
    target = f"/v1/invoices?{urlencode(query)}" if query else "/v1/invoices"
    return f"<{address}{target}>; {parameters}"


def _number(query: dict[str, str], name: str, default: int, allowed: range = range(10**9)) -> int:
    text = query.get(name, str(default))
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) in allowed):
        raise Refusal(400, f"{name} must be a whole number from {allowed.start} to {allowed.stop - 1}.")
    return int(text)


def _choice(query: dict[str, str], name: str, choices: dict[str, int]) -> int:
    """The value of a query parameter's choice. The first choice is the default."""
    if (text := query.get(name, next(iter(choices)))) not in choices:
        raise Refusal(400, f"{name} must be {' or '.join(choices)}, not {text}.")
    return choices[text]


def _moment(query: dict[str, str], name: str, default: str) -> str:
    """A time as text that compares rightly with an `updated_at`: a fraction of a second sorts after its second."""
    if name not in query:
        return default
    try:
        moment = datetime.fromisoformat(query[name])
        if moment.tzinfo:
            return stamp(moment.astimezone(UTC)) + ("+" if moment.microsecond else "")
    except (ValueError, OverflowError):
        pass
    raise Refusal(400, f"{name} must be a time with a zone, such as 2026-10-01T09:00:00Z, and is: {query[name]}")
