"""The keywords of each command, for type checkers. A test keeps them in step with the flags."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, TypedDict

from ._results import Rules
from ._values import Progress

Path = str | PathLike[str]
Names = str | Iterable[str]
Numbers = float | Iterable[float]


class Observing(TypedDict, total=False):
    progress: Callable[[Progress], object] | None


class Cells(Observing, total=False):
    input_format: str | None
    sheet: str | int | None
    header: bool | None
    row_names: bool | None
    columns: Names | None
    ignore: Names | None
    scale: Mapping[str, str] | Names | None
    missing: Names | None
    unknown: str | None


class Reading(Cells, total=False):
    project: Names | None
    subtree: Names | None
    exclude: Names | None
    negated: bool
    boolean_part: bool
    solver: str | None
    attributes: str | None
    ontology: Path | None
    scaling: Path | Rules | None


class Writing(TypedDict, total=False):
    output: Path | None
    format: str | None
    time_limit: float | None


class Viewing(Writing, total=False):
    form: str | None
    all_pairs: bool
    groups: bool
    hidden: bool
    about: Names | None
    by: str | None
    top: int | None


class Running(TypedDict, total=False):
    seed: int | None
    threads: int | None


class Strategy(Running, total=False):
    exact: bool
    max_literals: int | None
    complete: int | None
    no_initial_rules: bool


class Promise(TypedDict, total=False):
    epsilon: float | None
    delta: float | None
    guarantee: str | None
    distribution: Names | None
    bound: str | None


class Measuring(TypedDict, total=False):
    eval_samples: int | None
    confidence: float | None


class Asking(Promise, Reading, Viewing, total=False):
    oracle_cmd: str | None
    oracle_timeout: float | None
    error_rate: float | None
    background: Path | Rules | Iterable[Path | Rules] | None
    symmetry: Names | None
    orbits: bool
    exceptions: Names | None


class Learn(Asking, Strategy, total=False):
    learner: str | None
    max_questions: int | None
    min_support: float | None
    resume: Path | Rules | None
    trace: Path | None


class Info(Reading, total=False):
    names: bool


class Check(Reading, Writing, Running, Measuring, total=False):
    distribution: Names | None


class Query(Reading, Writing, total=False):
    explain: bool


class Analyze(Query, total=False):
    fail_on: Names | None


class Compile(Reading, Writing, Promise, Strategy, total=False):
    replace: bool
    resume: Path | Rules | None


class Diff(Reading, Writing, Promise, Strategy, total=False):
    products: bool
    rename: Path | None
    strip_prefix: Names | None


class Associations(Reading, Writing, total=False):
    min_support: float | None
    min_confidence: float | None
    by: str | None
    top: int | None
    about: Names | None
    conclusion: Names | None
    max_premise: int | None


class Apply(Cells, Writing, total=False):
    top: int | None


class Datalog(Observing, Writing, Promise, Running, total=False):
    max_variables: int | None
    predicates: Names | None
    distinct: bool
    constraints: bool
    form: str | None
    facts: bool
    input_format: str | None
    closed: bool
    min_support: int | None
    min_confidence: float | None
    missing_facts: bool


class Axioms(Observing, Writing, Promise, Running, total=False):
    expert: Path | None
    attributes: str | None
    depth: int | None
    ontology: Path | None
    min_support: int | None
    disjointness: bool
    input_format: str | None


class Explore(Asking, total=False):
    relations: str | None
    max_variables: int | None
    distinct: bool
    variables: Names | None
    examples: Any
    add_variables: Names | None
    forget: Names | None
    undo: bool
    take_back: Names | None
    reopen: bool
    seed: int | None
    save_examples: Path | None


class Merge(Viewing, Observing, total=False):
    save_examples: Path | None


class Sweep(Reading, Writing, Strategy, Measuring, total=False):
    keep_rules: Path | None
    form: str | None
    epsilon: Numbers | None
    delta: Numbers | None
    guarantee: Names | None
    distribution: Names | None
    bound: Names | None
    learner: Names | None
    seeds: int | None
    shard: str | tuple[int, int] | None


class Report(Observing, total=False):
    output: Path | None
    svg: Path | None
