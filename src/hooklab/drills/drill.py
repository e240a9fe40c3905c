"""From a drill's name to its subject and styles. Every choice depends on the name alone."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

from hooklab import drill_names
from hooklab.drills.styles import Style, authentication, errors, limits, pagination, writes
from hooklab.drills.subjects import SUBJECTS

T = TypeVar("T")
S = TypeVar("S", bound=Style)


class Drill:
    def __init__(self, name: str) -> None:
        self.name = drill_names.checked(name)
        self.subject = subject = self.pick("subject", SUBJECTS)
        self.noun, self.plural = subject.noun, subject.plural
        self.a_noun = f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"
        self.version = self.pick("version", ("v1", "v2", "api/v1", "api/v3", "rest/2"))
        self.id_field = self.pick("id", ("id", "uid", f"{self.noun}_id"))
        self.max_page = self.pick("page size", (10, 20, 25))
        self._surely_hard = self.pick("hard", ("Authentication", "Pagination", "RateLimit", "Repeats"))

        # A style may depend on those before it, so the order matters.
        self.pagination = self._style(pagination.Pagination)  # type: ignore[type-abstract]
        self.is_graphql = isinstance(self.pagination, pagination.GraphQLConnection)
        self.errors = self._style(errors.Errors)  # type: ignore[type-abstract]
        self.limit = self._style(limits.RateLimit)  # type: ignore[type-abstract]
        self.auth = self._style(authentication.Authentication)  # type: ignore[type-abstract]
        self.body = self._style(writes.Body)  # type: ignore[type-abstract]
        self.repeats = self._style(writes.Repeats)

        self.path = f"{self.version}/{'graphql' if self.is_graphql else self.plural}"
        self.list_key = self.pick("list", ("data", "items", "results", self.plural))
        self.record_key = self.pick("record", ("data", self.noun, *([] if self.errors.envelope else [""])))

    @property
    def styles(self) -> list[Style]:
        return [self.auth, self.pagination, self.errors, self.limit, self.body, self.repeats]

    @property
    def record_fields(self) -> list[str]:
        return [self.id_field, *self.subject.fields, "status", "created_at"]

    def pick(self, what: str, options: Iterable[T]) -> T:
        """One of the options, by rendezvous hashing: a new option changes only the drills that get it."""

        def rank(option: T) -> bytes:
            return hashlib.sha256(f"{self.name} {what} {getattr(option, '__name__', option)}".encode()).digest()

        return min(options, key=rank)

    def _style(self, kind: type[S]) -> S:
        """Pick this drill's style of one kind.

        A hard drill has a hard style of one kind for sure, and of each other kind two times in three.
        """
        is_wanted = kind.__name__ == self._surely_hard or self.pick(f"hard {kind.__name__}", range(3)) > 0
        is_hard = self.name.startswith("hard") and is_wanted
        fitting = [style for style in kind.choices() if style.fits(self)]
        return self.pick(kind.__name__, [style for style in fitting if style.is_hard == is_hard] or fitting)(self)
