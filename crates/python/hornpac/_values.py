"""Small values that go in and come out."""

from __future__ import annotations

import enum
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ._native import Failure, split_names


@dataclass(frozen=True)
class Rule:
    """Whatever has all of `premise` has all of `conclusion`, where `None` is false.

    A table's rules have a `support`, and association rules a `confidence` and a `lift` too.
    """

    premise: tuple[Any, ...]
    conclusion: tuple[Any, ...] | None
    support: int | None = field(default=None, compare=False)
    confidence: float | None = field(default=None, compare=False)
    lift: float | None = field(default=None, compare=False)

    def __str__(self) -> str:
        conclusion = "false" if self.conclusion is None else _show(self.conclusion) or "true"
        return f"{_show(self.premise)} -> {conclusion}".lstrip()

    def holds_in(self, names: Iterable[str]) -> bool:
        """Whether the set of `names` keeps this rule."""
        present = set(names)
        if not present.issuperset(self.premise):
            return True
        return self.conclusion is not None and present.issuperset(self.conclusion)


def _show(names: Iterable[str | tuple[str, ...]]) -> str:
    def is_plain(name: str) -> bool:
        try:
            return split_names(name) == [name]
        except Failure:
            return False

    def show(name: str | tuple[str, ...]) -> str:
        if isinstance(name, tuple):
            return f"{name[0]}({','.join(name[1:])})"
        return name if is_plain(name) else json.dumps(name, ensure_ascii=False)

    return ", ".join(map(show, names))


@dataclass(frozen=True)
class Example:
    """A counterexample that has a `name`, or of which some variables are `unknown`."""

    present: Iterable[str]
    name: str | None = None
    unknown: Iterable[str] = ()


class Unknown(enum.Enum):
    """The type of `UNKNOWN`."""

    UNKNOWN = "unknown"


UNKNOWN = Unknown.UNKNOWN
"""What a function says in an exploration if it cannot tell."""


class Hypothesis(list[Rule]):
    """The rules of an equivalence query.

    `witnesses` are sets that the function rejects although they are intersections of sets that it
    accepts. No rules can exclude them, so they are no counterexamples. A Horn function has none.
    """

    witnesses: frozenset[frozenset[str]] = frozenset()

    def accepts(self, names: Iterable[str]) -> bool:
        """Whether the set of `names` keeps all rules and is no witness."""
        present = frozenset(names)
        return present not in self.witnesses and all(rule.holds_in(present) for rule in self)


@dataclass(frozen=True)
class Progress:
    """What a run is at. `done` counts its rules, or in a sweep its runs of `total`."""

    stage: str
    done: int | None = None
    total: int | None = None
