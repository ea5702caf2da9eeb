"""What commands return."""

from __future__ import annotations

import html
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from . import _native
from ._errors import OptionError, translated
from ._values import Rule

_FORMATS = (
    "text",
    "json",
    "dimacs",
    "plain-dimacs",
    "csv",
    "dot",
    "uvl",
    "html",
    "turtle",
    "functional",
    "tex",
)
_SHOWN = 50
_COMMENTS = ("# ", "% ")
_GROUPS = ("at most one of", "all or none of")
# The lists in a command's JSON that are its items, if it has no `rules`.
_LISTS = (
    "invalid",
    "core",
    "dead",
    "false_optional",
    "atomic_sets",
    "redundant",
    "removed",
    "added",
    "lost",
    "gained",
)


class Findings:
    """The result of a command. Each field of the command's JSON is an attribute and a key.

    `ok` tells whether the command would exit with 0, and is the truth value of a result that is not
    rules. `summary` has the lines that it would print beside the result, and `notes` its notes.
    """

    _index: Any = None
    """The index of the frame that its `rows` are from."""

    def __init__(self, native: _native.Findings, notes: list[str], format: str = "text") -> None:
        self._native: _native.Findings | None = native
        self._packed: dict[str, bytes] = {}
        self._format = format
        self.ok = native.is_ok()
        self.summary = native.summary()
        self.warnings = native.warnings()
        self.notes = notes

    @cached_property
    def data(self) -> dict[str, Any]:
        """The result as the command's JSON has it."""
        data: dict[str, Any] = json.loads(self.render("json"))
        return data

    def render(self, format: str = "text") -> str:
        """The result as the command would write it with `--format`."""
        if self._native is not None and not self._packed:
            with translated():
                return self._native.render(format)
        if format not in self._packed:
            raise OptionError(f"this result has no {format} form")
        return zlib.decompress(self._packed[format]).decode()

    def write(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the result to a file, by default in the format that its ending stands for."""
        with translated():
            chosen = format or _native.Findings.format_of(Path(path).suffix[1:])
        text = self.render(chosen or self._format)
        if self._native is None:
            Path(path).write_bytes(text.encode())
            return
        with translated():
            self._native.save(path, text)

    def to_frame(self) -> Any:
        """The items of the result as a pandas DataFrame."""
        import pandas

        records = list(self._records())
        if self._index is None:
            return pandas.DataFrame(records)
        return pandas.DataFrame(records, index=self._index[[row["line"] - 1 for row in records]])

    def _records(self) -> Iterator[dict[str, Any]]:
        if "facts" in self.data:
            yield from ({"label": label, "fact": fact} for label, fact in self.data["facts"])
        elif "rows" in self.data:
            yield from self.data["rows"]
        elif any(kind in self.data for kind in _LISTS):
            for kind in _LISTS:
                for item in self.data.get(kind) or ():
                    yield {"kind": kind, **(item if isinstance(item, dict) else {"names": item})}
        else:
            yield self.data

    def __iter__(self) -> Iterator[Any]:
        return self._records()

    def __getitem__(self, key: Any) -> Any:
        return self.data[key]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "data" or name not in self.data:
            raise AttributeError(f"this result has no {name!r}")
        return self.data[name]

    def __dir__(self) -> Iterable[str]:
        return [*super().__dir__(), *self.data]

    def __bool__(self) -> bool:
        return self.ok

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Findings) and self.data == other.data

    def __str__(self) -> str:
        return self.render().rstrip("\n") or "\n".join(self.summary)

    def _shown_lines(self) -> list[str]:
        """The text without its origin and scaling, which are for programs."""
        lines = str(self).splitlines()
        return [
            line
            for line in lines
            if not line.startswith(("# origin: ", "% origin: ", "# scaling: "))
        ]

    def __repr__(self) -> str:
        lines = self._shown_lines()
        more = [f"… and {len(lines) - _SHOWN} more lines"] if len(lines) > _SHOWN else []
        return "\n".join(lines[:_SHOWN] + more)

    def _repr_html_(self) -> str:
        if self._format == "html":
            page = html.escape(self.render("html"))
            return (
                f'<iframe sandbox srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'
            )
        return f"<pre>{html.escape(repr(self))}</pre>"

    def __getstate__(self) -> dict[str, Any]:
        packed = dict(self._packed)
        for format in _FORMATS if self._native is not None else ():
            with suppress(OptionError):
                packed[format] = zlib.compress(self.render(format).encode(), 1)
        kept = ("_format", "_index", "ok", "summary", "warnings", "notes")
        state = {key: getattr(self, key) for key in kept}
        return {**state, "_native": None, "_packed": packed}


def _frozen(side: Any) -> Any:
    return tuple(map(_frozen, side)) if isinstance(side, list) else side


class Rules(Findings):
    """Rules, and what is known about them. It is a sequence of `Rule`."""

    @property
    def status(self) -> str:
        """`pac`, `exact`, `bounded`, `open`, `partial` or `stopped`."""
        return str(self.data["status"])

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """The names that rules may mention."""
        if "variables" not in self.data:
            raise OptionError("first-order rules and axioms need a reasoner of their own logic")
        return tuple(self.data["variables"])

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules, in the order in which the command lists them."""
        measures = ("support", "confidence", "lift")
        return [
            Rule(_frozen(rule["premise"]), self._conclusion(rule), *map(rule.get, measures))
            for rule in self.data["rules"]
        ]

    def _conclusion(self, rule: dict[str, Any]) -> Any:
        side = _frozen(rule["conclusion"])
        is_one_atom = "predicates" in self.data and side and isinstance(side[0], str)
        return (side,) if is_one_atom else side

    @cached_property
    def _theory(self) -> _native.Theory:
        rules = [(rule.premise, rule.conclusion) for rule in self.rules]
        return _native.Theory(self.variables, rules, self.data.get("negated", False))

    def closure(self, names: Iterable[str]) -> frozenset[str] | None:
        """Some names and all that the rules give for them, or `None` if they rule them out."""
        with translated():
            found = self._theory.closure([names] if isinstance(names, str) else list(names))
        return None if found is None else frozenset(found)

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each rule."""
        import pandas

        columns = list(self.data["rules"][0]) if self.rules else ["premise", "conclusion"]
        records = [
            {key: _frozen(value) for key, value in rule.items()} for rule in self.data["rules"]
        ]
        return pandas.DataFrame(records, columns=columns)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def __len__(self) -> int:
        return len(self.rules)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return self._part(range(len(self))[key])
        return self.data[key] if isinstance(key, str) else self.rules[key]

    def filter(self, keep: Callable[[Rule], object]) -> Rules:
        """The rules for which `keep` is true. Like a slice, they can be text, JSON or CSV."""
        return self._part([place for place, rule in enumerate(self) if keep(rule)])

    def _text_by_rule(self) -> tuple[list[str], list[str]]:
        """The comments that are about the whole result, and the text of each rule."""
        notes: list[str] = []
        shown: list[str] = []
        for line in self.render("text").splitlines():
            if line.startswith("%   missing: "):
                shown[-1] += "\n" + line
            else:
                (notes if line.startswith(_COMMENTS) else shown).append(line)
        # A group is one line for many rules. In a logic, what follows the rules is facts.
        is_grouped = len(shown) != len(self) or any(line.startswith(_GROUPS) for line in shown)
        if is_grouped and "scope" not in self.data:
            shown = [str(rule) for rule in self]
        return notes, shown

    def _part(self, places: Sequence[int]) -> Rules:
        chosen = f"{len(places)} of {len(self)} rules, as chosen in Python"
        data = {**self.data, "filtered": [*self.data.get("filtered", ()), chosen]}
        data["rules"] = [self.data["rules"][place] for place in places]
        notes, shown = self._text_by_rule()
        notes.append(f"{notes[0][0] if notes else '#'} filtered: {chosen}")
        forms = {"json": [json.dumps(data)], "text": notes + [shown[place] for place in places]}
        with suppress(OptionError):
            header, *rows = self.render("csv").splitlines()
            if len(rows) == len(self):
                forms["csv"] = [header, *(rows[place] for place in places)]

        part = Rules.__new__(Rules)
        vars(part).update({key: vars(self)[key] for key in ("_native", "ok", "warnings", "notes")})
        part._format, part.summary = "text", [*self.summary, f"Shown: {chosen}."]
        part._packed = {
            format: zlib.compress("\n".join([*lines, ""]).encode(), 1)
            for format, lines in forms.items()
        }
        return part

    def __bool__(self) -> bool:
        return bool(self.rules)

    def _repr_html_(self) -> str:
        lines = self._shown_lines()
        notes = [line[2:] for line in lines if line.startswith(_COMMENTS)]
        rules = [line for line in lines if not line.startswith(_COMMENTS)]
        rows = "".join(
            f'<tr><td style="text-align:left">{html.escape(rule)}</td></tr>'
            for rule in rules[:_SHOWN]
        )
        said = notes + self.summary
        if len(rules) > _SHOWN:
            said.append(f"These are the first {_SHOWN} of {len(rules)} rules.")
        return f"<table>{rows}</table><p>{'<br>'.join(map(html.escape, said))}</p>"
