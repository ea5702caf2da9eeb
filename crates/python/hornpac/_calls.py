"""From a call with keywords to a command with flags, and back to a result."""

from __future__ import annotations

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from . import _native
from ._domains import Domain, File, Formula, Function, Table, as_drawing, merge_scales
from ._errors import HornpacWarning, Interrupted, OptionError, translate
from ._frames import is_pandas, is_table
from ._results import Findings, Rules
from ._values import Progress

Result = TypeVar("Result", bound=Findings)

# Flags whose value is called this take a list of names.
_LISTS = ("VARIABLES", "PATTERNS", "NAMES", "COLUMNS")
_PACKAGE = os.path.dirname(__file__)


class Flag(NamedTuple):
    name: str
    value: str | None
    repeats: bool
    help: str | None
    """`None` if the command does not list it."""


@cache
def flags() -> dict[str, dict[str, Flag]]:
    """For each command, its flags by their keywords."""
    return {
        name: {flag[0].replace("-", "_"): Flag(*flag) for flag in own}
        for name, own in _native.flags()
    }


def listed(command: str) -> dict[str, Flag]:
    """The flags that the help of a command has."""
    return {keyword: flag for keyword, flag in flags()[command].items() if flag.help}


def as_domain(value: Any) -> Domain:
    """A path, a frame, an array or clauses as a domain."""
    if isinstance(value, Domain):
        return value
    if isinstance(value, str | os.PathLike):
        return File(value)
    if is_table(value):
        return Table(value)
    if hasattr(value, "clauses") or isinstance(value, list | tuple):
        return Formula(value)
    raise OptionError(f"expected a path or a domain, not {type(value).__name__}")


class Call:
    """One run of a command. It also hears what the run says, and speaks to a person for it."""

    def __init__(self, command: str, options: Mapping[str, Any], *, is_quiet: bool = False) -> None:
        self.command, self.options, self.is_quiet = command, dict(options), is_quiet
        self.progress: Callable[[Progress], object] | None = self.options.pop("progress", None)
        self.given: list[tuple[str, Any]] = []
        self.notes: list[str] = []
        self.is_interactive = not is_quiet and (
            "IPython" in sys.modules or bool(sys.stdin and sys.stdin.isatty())
        )

    def file(self, value: Any) -> str:
        """What the command is to call an input or a result. A domain brings its options."""
        given: _native.Source | _native.Function | None
        if isinstance(value, Rules):
            name, given = "<rules>", _native.Source.of_text("<rules>.json", value.render("json"))
        else:
            domain = as_domain(value)
            name, given = domain.name, domain._given()
            # The rules of `apply` choose the variables, so there a domain does not.
            taken = listed("apply") if self.command == "apply" else flags()[self.command]
            own = {key: option for key, option in domain.options.items() if key in taken}
            if "scale" in own or self.options.get("scale"):
                self.options["scale"] = domain._scales(own.get("scale"), self.options.get("scale"))
            self.options = {**own, **self.options}
        if given is not None:
            name += "'" * len(self.given)
            self.given.append((name, given))
        return name

    def oracle(self, value: Any) -> list[str]:
        """The input of a command that takes a program too, as which a function counts."""
        if isinstance(value, Function):
            self.options["oracle_cmd"] = self.file(value)
        return [] if value is None or isinstance(value, Function) else [self.file(value)]

    def _distribution(self, value: Any) -> Any:
        """`value` with a name in place of a function."""
        if isinstance(value, list | tuple):
            return [self._distribution(item) for item in value]
        if not callable(value):
            return value
        if any(callable(given) for _, given in self.given):
            raise OptionError("only one distribution can be a function")
        self.given.append(("", as_drawing(value)))
        return "<function>"

    def _arguments(self, keyword: str, value: Any) -> list[str]:
        flag = flags()[self.command].get(keyword)
        if flag is None:
            raise OptionError(f"{self.command}() has no keyword {keyword!r}")
        if flag.value is None:
            return [f"--{flag.name}"] * bool(value)
        if keyword == "distribution":
            value = self._distribution(value)
        is_frame = is_pandas(value) or (keyword == "examples" and is_table(value))
        if isinstance(value, Domain | Findings) or is_frame:
            values = [self.file(value)]
        elif keyword == "scale":
            values = merge_scales(value)
        elif isinstance(value, bool):
            values = ["yes" if value else "no"]
        elif isinstance(value, str | os.PathLike) or not isinstance(value, Iterable):
            values = [str(os.fspath(value) if isinstance(value, os.PathLike) else value)]
        elif flag.value in _LISTS:
            values = [",".join(json.dumps(str(name), ensure_ascii=False) for name in value)]
        else:
            values = [
                self.file(item) if isinstance(item, Domain | Findings) else str(item)
                for item in value
            ]
            if not flag.repeats:
                values = [{"distribution": "+", "shard": "/"}.get(keyword, ",").join(values)]
        return [f"--{flag.name}={text}" for text in values]

    def command_line(self, operands: list[str]) -> list[str]:
        arguments, done = [self.command], set()
        # A domain among the values can bring further options.
        while waiting := [key for key in self.options if key not in done]:
            for keyword in waiting:
                done.add(keyword)
                if self.options[keyword] is not None:
                    arguments += self._arguments(keyword, self.options[keyword])
        return [*arguments, "--", *operands]

    def run(self, kind: type[Result], operands: list[str], format: str = "text") -> Result:
        """Run the command, and raise whatever has ended it, with its result so far."""
        arguments = self.command_line(operands)
        found, error = _native.run(arguments, self.given, self, bool(self.progress))
        result = None if found is None else kind(found, self.notes, format)
        if error is None:
            assert result is not None
            return result
        if isinstance(error, _native.Failure):
            error = translate(error)
        elif type(error) is KeyboardInterrupt:
            error = Interrupted()
        vars(error).setdefault("result", result)
        raise error

    def hear(self, kind: str, text: str, figures: tuple[int, int | None] | None) -> None:
        if kind == "warning" and not self.is_quiet:
            frame, level = sys._getframe(), 1
            while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE):
                frame, level = frame.f_back, level + 1
            warnings.warn(text, HornpacWarning, stacklevel=level)
        elif kind == "note":
            self.notes.append(text)
        elif kind == "progress" and self.progress:
            self.progress(Progress(text, *(figures or ())))

    def tell(self, line: str) -> None:
        if not self.is_quiet:
            print(line)

    def prompt(self, prompt: str) -> str | None:
        try:
            return None if self.is_quiet else input(prompt + " ")
        except EOFError:
            return None
