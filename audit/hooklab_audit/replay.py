"""The recorded service, played back for one run of the job, with that run's fault."""

import json
import time
from collections import Counter
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from hooklab_audit.cassette import Recording
from hooklab_audit.faults import STRANGER, Context, Fault
from hooklab_audit.matching import Index, content
from hooklab_audit.operations import Operation, idempotency_key, is_read
from hooklab_audit.profile import Profile
from hooklab_audit.run import Attempt, Run
from hooklab_audit.scrubbing import MADE_UP, is_made_up
from hooklab_harness.clock import Clock
from hooklab_harness.messages import Reply, Request, json_reply
from hooklab_harness.secrets import carried, found_in, in_value
from hooklab_harness.secrets.names import is_distinctive
from hooklab_harness.wire import Exchange

KEPT = 300  # bytes of each response, in a faulted run's record


@dataclass(frozen=True)
class Target:
    """A scenario's fault and operation, looked up."""

    fault: Fault
    operation: Operation


class Service:
    """What every replay of one recording shares."""

    def __init__(self, recording: Recording, profile: Profile) -> None:
        self.interactions, self.profile = recording.interactions, profile
        parameters = (pair for each in self.interactions for pair in each.request.query.items())
        self.secret_parameters = {name for name, value in parameters if is_made_up(value)}
        self._indexes: dict[frozenset[str], Index] = {}

    def prepare(self) -> None:
        """Build the index and read each reply once, so that no fork has to."""
        self.index(set())
        for each in self.interactions:
            _ = each.token_field, each.signatures

    def index(self, private: set[str]) -> Index:
        """The index that leaves out these query parameters."""
        key = frozenset(private)
        if key not in self._indexes:
            self._indexes[key] = Index(self.interactions, {*private, *self.profile.ignore_parameters})
        return self._indexes[key]


class Replay:
    """Responds to the job, and writes what it sees into the run."""

    def __init__(self, service: Service, run: Run, clock: Clock, target: Target | None) -> None:
        self._service, self._run, self._clock, self._target = service, run, clock, target
        self._done: set[int] = set()  # the interactions that have been played
        self._by_key: dict[tuple[str, str], int] = {}
        self._asked = Counter[int | None]()
        self._times_faulted = 0
        self._expired: set[str] = set()
        self._real_netloc = ""  # the host whose place the stranger takes

    def respond(self, request: Request) -> Reply:
        at = self._clock.now()
        for name, value in request.headers.items():
            if name != "cookie":
                self._run.credentials.update(filter(is_distinctive, in_value(name, value)))
        index = self._match(request)
        if index is None:
            reply, landed = json_reply({"error": "This request is not in the recording."}, 501), False
        elif self._target and self._is_due(self._target, request, index):
            reply, landed = self._faulted(self._target.fault, request, index), self._target.fault.lands
        else:
            reply, landed = self._recorded(index), True
        is_whole = not reply.planned or bool(self._link)  # otherwise a retry must get this response again
        if index is not None and is_whole:
            self._done.add(index)
        self._asked[index] += 1
        kept = replace(reply, body=reply.body[:KEPT]) if self._target else reply
        self._run.attempts.append(Attempt(Exchange(request, kept, "replayed", at), index, landed))
        return reply

    @property
    def _link(self) -> str:
        return self._run.scenario.link if self._run.scenario else ""

    def _is_due(self, target: Target, request: Request, index: int) -> bool:
        is_aimed_at = index == target.operation.index and self._asked[index] >= target.operation.occurrence
        if target.fault.expires_tokens and self._times_faulted:
            return bool(carried(request, self._expired)) and not self._service.interactions[index].token_field
        is_lasting = self._run.scenario is not None and self._run.scenario.is_lasting
        return is_aimed_at and (is_lasting or not self._times_faulted)

    def _faulted(self, fault: Fault, request: Request, index: int) -> Reply:
        self._times_faulted += 1
        if self._times_faulted == 1:
            self._expired = set(self._run.tokens)
        if fault.time_jump and self._times_faulted == 2:
            self._clock.skip(fault.time_jump)
        recorded = self._service.interactions[index]
        unfaulted = self._recorded(index) if fault.lands else recorded.reply
        context = Context(request, recorded, unfaulted, self._service.profile, time.time(), self._link)
        self._real_netloc = urlsplit(self._link).netloc or urlsplit(request.url).netloc
        return replace(fault.reply(context), planned=True)

    def _match(self, request: Request) -> int | None:
        """The first like interaction that has not been played. The last can be asked for again."""
        if request.host == STRANGER:
            request = replace(request, url=urlsplit(request.url)._replace(netloc=self._real_netloc).geturl())
        found = self._service.index(self._private_parameters(request)).candidates(request)
        key = idempotency_key(request, self._service.profile)[1], content(request)
        if key[0] and self._by_key.get(key) in found and not is_read(request, self._service.profile):
            return self._by_key[key]
        index = next((index for index in found if index not in self._done), found[-1] if found else None)
        if index is not None:
            self._by_key[key] = index
        return index

    def _private_parameters(self, request: Request) -> set[str]:
        """The query parameters that hold a credential, which cannot be the one in the recording."""
        private = {name for name, value in request.query.items() if found_in(value, self._run.credentials)}
        for name, value in request.query.items():
            if name in self._service.secret_parameters and not is_made_up(value):  # the job holds the real one itself
                private.add(name)
                self._run.credentials.update(filter(is_distinctive, [value]))
        return private

    def _recorded(self, index: int) -> Reply:
        interaction, run = self._service.interactions[index], self._run
        run.signatures.update(interaction.signatures - run.credentials)
        if not interaction.token_field:
            return interaction.reply
        token = f"{MADE_UP}token-{len(run.tokens):03}"  # each is new, so that an old one can be refused
        others = {name: value for name, value in interaction.data.items() if name != interaction.token_field}
        run.tokens.append(token)
        run.credentials.update([token, *filter(is_distinctive, in_value("", json.dumps(others)))])
        return replace(interaction.reply, body=json.dumps(interaction.data | {interaction.token_field: token}).encode())
