"""What commands take as their input."""

from __future__ import annotations

import json
import operator
import os
import sys
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import _native
from ._errors import InputError, OptionError, translated
from ._values import UNKNOWN, Example, Hypothesis, Rule, Unknown


class Domain:
    """A family of models over named variables. `options` are keywords for reading it."""

    name: str
    options: dict[str, Any]

    def _given(self) -> _native.Source | _native.Function | None:
        """What stands in for the file `name`, unless that is one."""
        return None

    def __repr__(self) -> str:
        return f"<hornpac.{type(self).__name__} {self.name}>"


class File(Domain):
    """A file with the options for reading it, as `read` gives it. Each command reads it anew."""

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
                list(map(operator.index, it)) for it in getattr(clauses, "clauses", clauses)
            ]
            self._given()
        except (TypeError, OverflowError) as error:
            raise InputError(f"expected clauses as lists of integers: {error}") from None

    def _given(self) -> _native.Source:
        with translated():
            return _native.Source.of_clauses(self.name, self.clauses, self._variables, self.names)


class Table(Domain):
    """A pandas DataFrame, or a two-dimensional array or list of rows with `names` for its columns.

    Cells are read as those of CSV are. A missing value is `?`, an ordered categorical is ordered
    text, and an index that is not plain numbers names the rows. `options` are keywords for reading,
    such as `scale` and `unknown`.
    """

    def __init__(self, data: Any, names: Iterable[str] | None = None, **options: Any) -> None:
        self.name, self._has_row_names = "<table>", False
        orders: dict[str, str] = {}
        if hasattr(data, "iloc"):
            columns = [data.iloc[:, place] for place in range(data.shape[1])]
            names = data.columns if names is None else names
        elif hasattr(data, "ndim"):
            if data.ndim != 2:
                raise InputError(f"expected an array of two dimensions, not {data.ndim}")
            columns = list((data.toarray() if hasattr(data, "toarray") else data).T)
        else:
            rows = [list(row) for row in data]
            if len({len(row) for row in rows}) > 1:
                raise InputError("the rows differ in length")
            columns = list(zip(*rows, strict=True))
        labels = [str(it) for it in (range(1, len(columns) + 1) if names is None else names)]
        if len(labels) != len(columns):
            raise InputError(f"there are {len(labels)} names for {len(columns)} columns")
        self._columns = [(label, *_encode(it)) for label, it in zip(labels, columns, strict=True)]
        for label, column in zip(labels, columns, strict=True):
            if getattr(getattr(column, "dtype", None), "ordered", False):
                values = (json.dumps(_text(value)) for value in column.dtype.categories)
                orders[label] = "order:" + ",".join(values)
        if hasattr(data, "iloc") and data.index.dtype.kind not in "iu":
            self._columns.insert(0, ("", *_encode(data.index.to_flat_index().to_series())))
            self._has_row_names = True
        self.options = {**options, "scale": merge_scales(orders, options.get("scale"))}

    def _given(self) -> _native.Source:
        with translated():
            return _native.Source.of_columns(self.name, self._columns, self._has_row_names)


def merge_scales(*choices: Any) -> list[str]:
    """Scales as the command line takes them. A later one for a column wins."""
    scales: list[str] = []
    for choice in filter(None, choices):
        if isinstance(choice, dict):
            scales += [f"{column}={scale}" for column, scale in choice.items()]
        else:
            scales += [choice] if isinstance(choice, str) else choice
    return scales


def _text(value: Any) -> str:
    # A missing value turns a column of integers into one of floats.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "?" if value is None or value != value else str(value)


def _encode(column: Any) -> tuple[list[str], bytes]:
    """A column's distinct values, and a place among them for each row."""
    if hasattr(column, "factorize"):
        try:
            places, values = column.factorize()
        except TypeError as error:
            raise InputError(f"the column {column.name!r} cannot be read: {error}") from None
        return [_text(value) for value in values.tolist()], places.astype("<i4").tobytes()
    if hasattr(column, "dtype") and column.dtype.kind != "O":
        import numpy

        values, places = numpy.unique(numpy.asarray(column).ravel(), return_inverse=True)
        return [_text(value) for value in values.tolist()], places.astype("<i4").tobytes()
    known: dict[str, int] = {}
    cells = array("i", (known.setdefault(_text(value), len(known)) for value in column))
    if sys.byteorder == "big":
        cells.byteswap()
    return list(known), cells.tobytes()


Names = frozenset[str]
Answer = Iterable[str] | Example | Unknown | None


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

    def implies(
        self, premise: list[str], conclusion: list[str] | None
    ) -> tuple[bool | None, list[str], list[str], str | None]:
        answer = self.ask(frozenset(premise), None if conclusion is None else frozenset(conclusion))
        if answer is None or answer is UNKNOWN:
            return (True if answer is None else None), [], [], None
        example = answer if isinstance(answer, Example) else Example(answer)
        return False, _names(example.present), _names(example.unknown), example.name

    def members(self, sets: list[list[int]]) -> list[bool]:
        answers = self.batch(self._sets(sets)) if self.batch else map(self.single, self._sets(sets))
        return [bool(answer) for answer in answers]

    def equivalence(
        self, rules: list[tuple[list[str], list[str] | None]], witnesses: list[list[int]]
    ) -> list[str] | None:
        hypothesis = Hypothesis(Rule(tuple(a), None if b is None else tuple(b)) for a, b in rules)
        hypothesis.witnesses = frozenset(self._sets(witnesses))
        answer = self.compare(hypothesis)
        return None if answer is None else _names(answer)


def _names(counterexample: Any) -> list[str]:
    if isinstance(counterexample, str) or not isinstance(counterexample, Iterable):
        raise OptionError(
            f"expected None or the names that a counterexample has, not {counterexample!r}"
        )
    return [str(name) for name in counterexample]
