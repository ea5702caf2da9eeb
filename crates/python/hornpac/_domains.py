"""What commands take as their input."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from fnmatch import fnmatchcase
from typing import Any

from . import _native
from ._errors import InputError, OptionError, translated
from ._frames import columns_of, encode, is_pandas, order_of
from ._values import UNKNOWN, Example, Hypothesis, Rule, Unknown


class Domain:
    """A family of models over named variables. `options` are keywords for reading it."""

    name: str
    options: dict[str, Any]

    def _given(self) -> _native.Source | _native.Function | None:
        """What stands in for the file `name`, unless that is one."""
        return None

    def _scales(self, *choices: Any) -> list[str]:
        """Its scales as the command line takes them."""
        return merge_scales(*choices)

    def __repr__(self) -> str:
        return f"<hornpac.{type(self).__name__} {self.name}>"


class File(Domain):
    """A file with the options for reading it, as `read` gives it.

    Each command reads it anew, except that `query` keeps it loaded until it changes.
    """

    variables: tuple[str, ...] = ()

    def __init__(self, path: str | os.PathLike[str], **options: Any) -> None:
        self.name = os.fspath(path)
        self.options = options


class Formula(Domain):
    """A formula in conjunctive normal form.

    `clauses` are lists of literals as in DIMACS, or a PySAT formula. `names` are those of the
    variables 1, 2, …, and `options` are keywords for reading, such as `project`.
    """

    def __init__(self, clauses: Any, names: Iterable[str] = (), **options: Any) -> None:
        if getattr(clauses, "atmosts", None) or hasattr(clauses, "soft"):
            raise InputError("expected plain clauses, without cardinality constraints or weights")
        self.name, self.options = "<formula>", options
        self.names = [str(name) for name in names]
        self._variables = int(getattr(clauses, "nv", 0))
        try:
            self.clauses = [
                list(map(operator.index, clause)) for clause in getattr(clauses, "clauses", clauses)
            ]
            self._given()
        except (TypeError, OverflowError) as error:
            raise InputError(f"expected clauses as lists of integers: {error}") from None

    def _given(self) -> _native.Source:
        with translated():
            return _native.Source.of_clauses(self.name, self.clauses, self._variables, self.names)


class Table(Domain):
    """A frame of pandas, polars or pyarrow, a dict of columns or a list of dicts; or an array of
    two dimensions or a list of rows, with `names` for its columns.

    Cells are read as those of CSV are, and an index that is not plain numbers names the rows.
    `options` are keywords for reading, such as `scale` and `unknown`. The scale `order` without
    values takes those of an ordered categorical.
    """

    def __init__(self, data: Any, names: Iterable[str] | None = None, **options: Any) -> None:
        self.name, self.options = "<table>", options
        own, columns = columns_of(data)
        chosen = (own or range(1, len(columns) + 1)) if names is None else names
        labels = [str(name) for name in chosen]
        if len(labels) != len(columns):
            raise InputError(f"there are {len(labels)} names for {len(columns)} columns")
        named = list(zip(labels, columns, strict=True))
        self._columns = [(label, *encode(label, column)) for label, column in named]
        self._orders = {label: order for label, column in named if (order := order_of(column))}
        self.index = data.index if is_pandas(data) else None
        self._has_row_names = self.index is not None and self.index.dtype.kind not in "iu"
        if self._has_row_names:
            self._columns.insert(0, ("", *encode("index", data.index.to_flat_index().to_series())))

    def _given(self) -> _native.Source:
        with translated():
            return _native.Source.of_columns(self.name, self._columns, self._has_row_names)

    def _scales(self, *choices: Any) -> list[str]:
        scales = []
        for choice in merge_scales(*choices):
            if not choice.endswith("=order"):
                scales.append(choice)
                continue
            wanted = choice.removesuffix("=order")
            found = [name for name in self._orders if name == wanted or fnmatchcase(name, wanted)]
            if not found:
                raise OptionError(f"{wanted!r} is no ordered categorical; write order:S,M,L")
            scales += [f"{name}={self._orders[name]}" for name in found]
        return scales


def merge_scales(*choices: Any) -> list[str]:
    """Scales as the command line takes them. A later one for a column wins."""
    scales: list[str] = []
    for choice in filter(None, choices):
        if isinstance(choice, dict):
            scales += [f"{column}={scale}" for column, scale in choice.items()]
        else:
            scales += [choice] if isinstance(choice, str) else choice
    return scales


Names = frozenset[str]
Answer = Iterable[str] | Example | Unknown | None
Encoded = tuple[bool | None, list[str], list[str], str | None]


class Function(Domain):
    """Python functions as the oracle over some `variables`. Give one of the first three.

    `implies(premise, conclusion)` gets two frozensets of names, or `None` for the conclusion false.
    It returns `None` if the rule holds, and else the names that a counterexample has. In an
    exploration it may also return an `Example` or `UNKNOWN`.

    `member(names)` says whether a frozenset is a model. `members(sets)` does so for a list of them.
    With either, `equivalence(rules)` may get a `Hypothesis`, and return a set on which that and the
    function disagree, or `None` if there is none.
    """

    def __init__(
        self,
        variables: Iterable[str],
        *,
        implies: Callable[[Names, Names | None], Answer] | None = None,
        member: Callable[[Names], Any] | None = None,
        members: Callable[[list[Names]], Iterable[Any]] | None = None,
        equivalence: Callable[[Hypothesis], Iterable[str] | None] | None = None,
    ) -> None:
        self.name, self.options = "<function>", {}
        self.variables = tuple(map(str, variables))
        if len(set(self.variables)) < len(self.variables):
            raise OptionError("a variable is listed twice")
        if [implies, member, members].count(None) != 2 or (implies and equivalence):
            raise OptionError(
                "give one of implies, member and members; equivalence goes with the last two"
            )
        self._adapter = _Adapter(self.variables, implies, members, member, equivalence)

    def _given(self) -> _native.Function:
        adapter = self._adapter
        return _native.Function(self.variables, adapter, not adapter.ask, bool(adapter.compare))


class _Adapter:
    """Between the lists of the native part and the sets of a user's functions."""

    def __init__(
        self, variables: Sequence[str], ask: Any, batch: Any, single: Any, compare: Any
    ) -> None:
        self.variables, self.ask, self.batch, self.single, self.compare = (
            variables,
            ask,
            batch,
            single,
            compare,
        )

    def _sets(self, sets: list[list[int]]) -> list[Names]:
        return [frozenset(map(self.variables.__getitem__, positions)) for positions in sets]

    def implies(self, premise: list[str], conclusion: list[str] | None) -> Encoded:
        wanted = None if conclusion is None else frozenset(conclusion)
        return encoded(self.ask(frozenset(premise), wanted))

    def members(self, sets: list[list[int]]) -> list[bool]:
        answers = self.batch(self._sets(sets)) if self.batch else map(self.single, self._sets(sets))
        return [bool(answer) for answer in answers]

    def equivalence(
        self, rules: list[tuple[list[str], list[str] | None]], witnesses: list[list[int]]
    ) -> list[str] | None:
        hypothesis = Hypothesis(as_rule(*sides) for sides in rules)
        hypothesis.witnesses = frozenset(self._sets(witnesses))
        answer = self.compare(hypothesis)
        return None if answer is None else _names(answer)


def as_drawing(function: Callable[[int], Any]) -> Callable[[int], list[list[str]]]:
    """A user's distribution as the native part takes it."""

    def is_set(value: Any) -> bool:
        return isinstance(value, Iterable) and not isinstance(value, str | Mapping)

    def draw(seed: int) -> list[list[str]]:
        drawn = function(seed)
        items = list(drawn) if is_set(drawn) else None
        if items is not None and not any(map(is_set, items)):
            return [sorted(map(str, items))]
        if items is None or isinstance(drawn, Set) or not all(map(is_set, items)):
            raise OptionError(f"expected a set of names or a list of such sets, not {drawn!r}")
        # The order of a set differs from one process to the next.
        return [sorted(map(str, names)) for names in items]

    return draw


def as_rule(premise: list[str], conclusion: list[str] | None) -> Rule:
    return Rule(tuple(premise), None if conclusion is None else tuple(conclusion))


def encoded(answer: Answer) -> Encoded:
    """An answer as the native part takes it."""
    if answer is None or answer is UNKNOWN:
        return (True if answer is None else None), [], [], None
    example = answer if isinstance(answer, Example) else Example(answer)
    return False, _names(example.present), _names(example.unknown), example.name


def _names(counterexample: Any) -> list[str]:
    if isinstance(counterexample, str) or not isinstance(counterexample, Iterable):
        raise OptionError(
            f"expected None or the names that a counterexample has, not {counterexample!r}"
        )
    return [str(name) for name in counterexample]
