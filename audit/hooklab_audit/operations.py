"""Says, once, what each request of a clean run is: a read, a write or a token request."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any, Literal
from urllib.parse import urljoin

from hooklab_audit.cassette import Interaction, Recording
from hooklab_audit.matching import address, content
from hooklab_audit.profile import Profile
from hooklab_audit.report import CannotAudit
from hooklab_audit.run import Run
from hooklab_harness.messages import Request
from hooklab_harness.secrets import carried
from hooklab_harness.secrets.names import words

Kind = Literal["read", "write", "token request"]
KEY = re.compile(r"idempoten|dedup|^client_token$|repeatability_request_id")
KEY_FIELD = re.compile(r"^(client_)?request_(id|token)$")
KEY_HEADER = re.compile(r"^(?!x_|client_|ms_|amz)[a-z_]+_request_id$")  # PayPal-Request-Id; X-Request-Id is for tracing
AN_ID = re.compile(r"(?<=/)(?!v\d+(?:/|$))[^/]*\d[^/]*")
NOT_CODE = re.compile(r'"""[\s\S]*?"""|"(?:[^"\\]|\\.)*"|#.*')
SWITCHES = ("", "true", "false", "yes", "no", "0", "1")
POSITION_HEADER = re.compile("range|continu|cursor|page|marker|offset")
STATE = re.compile("state|status|done|ready|complete|finish|phase|progress|pending|running")
FEW, MOST = 5, 30  # like operations that are all tried, and operations that are tried in all


@dataclass(frozen=True)
class Operation:
    """One request of the clean run."""

    position: int  # in that run
    index: int  # of the recorded interaction
    occurrence: int  # how many earlier requests got that interaction
    request: Request
    kind: Kind
    graphql: str = ""  # "query" or "mutation"
    is_poll: bool = False  # the same request comes again, and finds another state
    is_file: bool = False  # its response is lines of text, and not JSON
    is_download: bool = False  # of such a file, whose rows an earlier response has promised
    is_one_use: bool = False  # it spends a refresh token
    key: str = ""  # the name of its idempotency key
    has_credential: bool = False
    has_token: bool = False  # from a token request
    has_body: bool = False  # its response has one
    has_rate_headers: bool = False
    links: tuple[str, ...] = ()  # the URLs in its response that the job goes on to, with a credential

    @property
    def line(self) -> str:
        """The method and path, with `*` for an id."""
        return f"{self.request.method} {AN_ID.sub('*', self.request.path)}"

    @property
    def description(self) -> str:
        notes = {
            f"GraphQL {self.graphql}": self.graphql,
            "polled": self.is_poll,
            "download": self.is_file,
            "one-use": self.is_one_use,
            f"idempotency key {self.key}": self.key,
        }
        return ", ".join([self.kind, *(note for note, applies in notes.items() if applies)])


def classify(recording: Recording, baseline: Run, profile: Profile) -> list[Operation]:
    requests = [attempt.exchange.request for attempt in baseline.attempts]
    recorded = [recording.interactions[attempt.index or 0] for attempt in baseline.attempts]
    _refuse_unused(profile, requests, recorded, baseline)
    authenticated = [bool(carried(request, baseline.credentials)) for request in requests]
    last_asked: dict[Hashable, dict[Any, int]] = defaultdict(dict)  # by place, and then by query
    for position, request in enumerate(requests):
        if authenticated[position]:
            *place, query = address(request.url)
            last_asked[tuple(place)][query] = position
    promised = [position for position, each in enumerate(recorded) if profile.row_count in _names_in(each.data)]
    kinds = [_kind(request, interaction, profile) for request, interaction in zip(requests, recorded, strict=True)]
    polls, asked = set(_polls(recorded, kinds)), Counter[int]()
    operations = []
    for position, (request, interaction, kind) in enumerate(zip(requests, recorded, kinds, strict=True)):
        index = baseline.attempts[position].index or 0
        is_file = interaction.data is None and interaction.reply.body.count(b"\n") > 1
        operation = Operation(
            position,
            index,
            asked[index],
            request,
            kind,
            graphql_kind(request),
            is_poll=position in polls,
            is_file=is_file,
            is_download=is_file and bool(promised) and promised[0] < position,
            is_one_use=kind == "token request" and "refresh_token" in _names_in(request.json or request.form),
            key=idempotency_key(request, profile)[0] if kind == "write" else "",
            has_credential=authenticated[position],
            has_token=kind != "token request" and bool(carried(request, baseline.tokens)),
            has_body=len(interaction.reply.body) > 1,
            has_rate_headers=bool(interaction.rate_headers),
            links=tuple(_followed(interaction, position, last_asked)),
        )
        operations.append(operation)
        asked[index] += 1
    return operations


def groups(operations: list[Operation]) -> list[list[Operation]]:
    """Like operations together, such as the pages of one list."""
    found: dict[Hashable, list[Operation]] = defaultdict(list)
    for each in operations:
        selection = re.sub(r"\(.*?\)", "", _graphql_code(each.request), flags=re.DOTALL)
        found[each.request.host, each.line, each.description, selection].append(each)
    return list(found.values())


def sample(operations: list[Operation]) -> list[Operation]:
    """Those to play faults at: of many like ones the first, the middle and the last, and at most MOST in all."""
    queues = [each if len(each) <= FEW else [each[0], each[-1], each[len(each) // 2]] for each in groups(operations)]
    turns = [(turn, each.kind == "read", each.position) for queue in queues for turn, each in enumerate(queue)]
    chosen = [position for _, _, position in sorted(turns)[:MOST]]  # one from each group in turn, reads last
    return [operations[position] for position in sorted(chosen)]


def graphql_kind(request: Request) -> str:
    """Returns "query" or "mutation", or nothing if the request is not GraphQL."""
    if not (code := _graphql_code(request)):
        return ""
    kinds = re.findall(r"\b(query|mutation)\b\s*(\w*)", _top_level(code))
    chosen = [kind for kind, name in kinds if name == request.json.get("operationName")]
    return "mutation" if "mutation" in (chosen or [kind for kind, _ in kinds]) else "query"


def idempotency_key(request: Request, profile: Profile) -> tuple[str, str]:
    """The name and the value of a request's idempotency key, which is known by its name. Both are empty if none."""
    given = set(map(words, profile.idempotency_keys))
    inline = re.findall(r'(\w+)\s*:\s*"([^"]+)"', request.json["query"]) if _graphql_code(request) else []
    in_body = [*request.query.items(), *request.form.items(), *_fields_in(request.json, in_lists=False), *inline]
    for pairs, known_name in ((request.headers.items(), KEY_HEADER), (in_body, KEY_FIELD)):
        for name, value in pairs:
            is_key = words(name) in given or KEY.search(words(name)) or known_name.match(words(name))
            if is_key and isinstance(value, str | int) and str(value).lower() not in SWITCHES:
                return name, str(value)
    return "", ""


def _kind(request: Request, interaction: Interaction, profile: Profile) -> Kind:
    if interaction.token_field:
        return "token request"
    return "read" if is_read(request, profile) else "write"


def is_read(request: Request, profile: Profile) -> bool:
    if graphql := graphql_kind(request):
        return graphql == "query"
    return request.method in ("GET", "HEAD", "OPTIONS") or any(_matches(request, each) for each in profile.safe)


def _matches(request: Request, pattern: str) -> bool:
    return fnmatchcase(f"{request.method} {request.path}", pattern)


def _refuse_unused(profile: Profile, requests: list[Request], recorded: list[Interaction], baseline: Run) -> None:
    """Refuse a setting that matches nothing, since it is a typo."""
    for pattern in profile.safe:
        if not any(_matches(request, pattern) for request in requests):
            lines = list(dict.fromkeys(f"{request.method} {request.path}" for request in requests))
            sent = baseline.hide(", ".join(lines[:20]))
            raise CannotAudit(f"--safe {pattern!r} matches no request's method and path. The job sent: {sent}.")
    if profile.row_count and not any(profile.row_count in _names_in(each.data) for each in recorded):
        raise CannotAudit(f"The profile's row_count is {profile.row_count!r}, and no recorded response has that field.")


def _graphql_code(request: Request) -> str:
    """The document, without its strings and comments."""
    query = request.json.get("query") if isinstance(request.json, dict) else None
    code = NOT_CODE.sub("", query).strip() if isinstance(query, str) else ""
    is_graphql = re.match(r"(query|mutation|fragment)\b[^{]*\{|\{\s*\w", code) and code.endswith("}")
    return code if is_graphql else ""


def _top_level(code: str) -> str:
    """What stands outside all brackets."""
    depth, kept = 0, []
    for character in code:
        depth += (character in "{(") - (character in "})")
        kept.append(character if depth == 0 else " ")
    return "".join(kept)


def _polls(recorded: list[Interaction], kinds: list[Kind]) -> Iterator[int]:
    """The position of each read that is sent again, with no write between, and then finds another state."""
    latest: dict[Hashable, int] = {}
    for position, (each, kind) in enumerate(zip(recorded, kinds, strict=True)):
        if kind == "write":
            latest.clear()
        elif kind == "read":
            place = sorted(pair for pair in each.request.headers.items() if POSITION_HEADER.search(pair[0]))
            key = each.request.method, each.request.url, content(each.request), tuple(place)
            if key in latest and _has_moved_on(recorded[latest[key]], each):
                yield latest[key]
            latest[key] = position


def _has_moved_on(first: Interaction, second: Interaction) -> bool:
    """Whether a state has changed. A scroll's next page has other rows, and that is no poll."""
    if first.reply.status != second.reply.status:
        return True
    if not isinstance(first.data, dict):
        return not isinstance(first.data, list) and first.reply.body != second.reply.body
    before, after = (dict(_fields_in(each.data, in_lists=False)) for each in (first, second))
    changed = [name for name in after if before.get(name) != after[name]]
    return any(STATE.search(name.lower()) or before.get(name) is None for name in changed)


def _followed(interaction: Interaction, position: int, last_asked: dict[Hashable, dict[Any, int]]) -> Iterator[str]:
    """The links in a response that the job requests later. A client may add to a link's query."""
    for link in dict.fromkeys(_links(interaction)):
        with suppress(ValueError, KeyError):  # it is no URL after all
            *place, query = address(urljoin(interaction.request.url, link))
            asked = last_asked.get(tuple(place), {})
            later_queries = (each for each, last in asked.items() if last > position)
            if any(each == query or set(query) < set(each) for each in later_queries):
                yield link


def _links(interaction: Interaction) -> Iterator[str]:
    """Everything in a response that could be a URL to follow."""
    for name, value in interaction.reply.headers.items():
        if name.lower() == "link":
            yield from (piece.partition(">")[0] for piece in value.split("<")[1:])
        elif value.startswith(("/", "http://", "https://")):
            yield value
    for _, value in _fields_in(interaction.data):
        if isinstance(value, str) and ("/" in value or "?" in value):
            yield value


def _names_in(data: Any) -> set[str]:
    return {name for name, _ in _fields_in(data) if name}


def _fields_in(data: Any, name: str = "", in_lists: bool = True) -> Iterator[tuple[str, Any]]:
    """Every plain value in JSON data, with the name of its field. What is in a list is usually a row."""
    if isinstance(data, dict):
        for key, item in data.items():
            yield from _fields_in(item, key, in_lists)
    elif isinstance(data, list):
        for item in data if in_lists else ():
            yield from _fields_in(item, name)
    else:
        yield name, data
