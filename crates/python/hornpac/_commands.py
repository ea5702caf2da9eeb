"""A function for each command."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ._calls import Call, as_domain, listed
from ._domains import File, Function
from ._loaded import answer, can_stay_loaded
from ._results import Findings, Rules
from ._values import Rule

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords as keywords
    from ._keywords import Path

Command = TypeVar("Command", bound=Callable[..., Any])


def _command(function: Command) -> Command:
    """Add the help of each flag to a function's docstring."""
    helps = [f"{keyword}: {flag.help}" for keyword, flag in listed(function.__name__).items()]
    helps.append("progress: A function that is now and then given a `Progress`")
    lines = [
        textwrap.fill(line, 96, initial_indent=" " * 8, subsequent_indent=" " * 12)
        for line in helps
    ]
    function.__doc__ = f"{function.__doc__ or ''}\n\n    Keywords:\n" + "\n".join(lines)
    return function


def _several(values: Any) -> list[Any]:
    return list(values) if isinstance(values, list | tuple | set) else [values]


def read(path: Path, **options: Unpack[keywords.Reading]) -> File:
    """Check that a file can be read with these keywords, and return it as a domain.

    It keeps its solver from one `query` to the next.
    """
    file = File(path, **options)
    call = Call("info", {})
    file.variables = tuple(call.run(Findings, [call.file(file)])["variables"])
    return file


@_command
def learn(input: Any = None, **options: Unpack[keywords.Learn]) -> Rules:
    """Find the rules that hold in a path or a `Domain`."""
    call = Call("learn", options)
    return call.run(Rules, call.oracle(input))


@_command
def info(input: Any, **options: Unpack[keywords.Info]) -> Findings:
    """Show how an input is read."""
    call = Call("info", options)
    return call.run(Findings, [call.file(input)])


@_command
def check(input: Any, rules: Path | Rules, **options: Unpack[keywords.Check]) -> Findings:
    """List the `invalid` ones among some rules, and measure their error. It is true if none is."""
    call = Call("check", options)
    return call.run(Findings, [call.file(input), call.file(rules)])


@_command
def query(input: Any, query: str | Rule, **options: Unpack[keywords.Query]) -> Findings:
    """Ask whether a rule such as `"a, not b -> c"` holds and why, or what a set implies."""
    if isinstance(input, File) and can_stay_loaded(options):
        return answer(input, str(query), options)
    call = Call("query", options)
    return call.run(Findings, [call.file(input), str(query)])


@_command
def analyze(model: Any, **options: Unpack[keywords.Analyze]) -> Findings:
    """Find the `core`, `dead` and `false_optional` features of a model, and its other anomalies."""
    call = Call("analyze", options)
    return call.run(Findings, [call.file(model)], "html" if options.get("explain") else "text")


@_command
def compile(input: Any, **options: Unpack[keywords.Compile]) -> Rules:
    """Find the clauses that make unit propagation complete. As DIMACS, it is the whole formula."""
    call = Call("compile", options)
    return call.run(Rules, [call.file(input)], "dimacs")


@_command
def diff(old: Any, new: Any, **options: Unpack[keywords.Diff]) -> Findings:
    """Compare two versions by name. The result is true if they do not differ."""
    call = Call("diff", options)
    return call.run(Findings, [call.file(old), call.file(new)])


@_command
def associations(table: Any, **options: Unpack[keywords.Associations]) -> Rules:
    """Find the rules that hold in most rows of a table."""
    call = Call("associations", options)
    return call.run(Rules, [call.file(table)])


@_command
def apply(rules: Path | Rules, table: Any, **options: Unpack[keywords.Apply]) -> Findings:
    """Find the `rows` of a table that fail some rules. The result is true if there are none."""
    call, domain = Call("apply", options), as_domain(table)
    result = call.run(Findings, [call.file(rules), call.file(domain)])
    result._index = getattr(domain, "index", None)
    return result


@_command
def datalog(graph: Path | list[Path], *further: Path, **options: Unpack[keywords.Datalog]) -> Rules:
    """Find the first-order rules of a graph in one file or several. An atom is a tuple of words."""
    call = Call("datalog", options)
    files = [*(graph if isinstance(graph, list | tuple) else [graph]), *further]
    return call.run(Rules, [call.file(file) for file in files])


@_command
def axioms(data: Path | None = None, **options: Unpack[keywords.Axioms]) -> Rules:
    """Find the EL axioms that hold in data, or that the ontology `expert` entails."""
    call = Call("axioms", options)
    return call.run(Rules, [] if data is None else [call.file(data)])


@_command
def explore(
    journal: Path, expert: Function | None = None, **options: Unpack[keywords.Explore]
) -> Rules:
    """Build the rules of a domain by asking a function, or else a person through `input()`."""
    call = Call("explore", options)
    return call.run(Rules, [os.fspath(journal), *call.oracle(expert)])


@_command
def merge(journals: Iterable[Path], **options: Unpack[keywords.Merge]) -> Rules:
    """Find what the experts of several journals agree and disagree on."""
    return Call("merge", options).run(Rules, [os.fspath(journal) for journal in journals])


@_command
def sweep(inputs: Any, **options: Unpack[keywords.Sweep]) -> Findings:
    """Learn and measure over a grid, with a row for each run in the CSV file `output`."""
    call = Call("sweep", options)
    return call.run(Findings, [call.file(input) for input in _several(inputs)])


@_command
def report(files: Path | Iterable[Path], **options: Unpack[keywords.Report]) -> Findings:
    """Make a page of tables and plots from sweep files."""
    return Call("report", options).run(Findings, [*map(os.fspath, _several(files))], "html")
