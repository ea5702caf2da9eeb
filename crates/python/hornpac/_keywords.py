"""Each command's keywords, for type checkers. scripts/update_keywords.py writes this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, TypedDict

from ._results import Rules
from ._values import Progress

Path = str | PathLike[str]
Names = str | Iterable[str]
Numbers = float | Iterable[float]
Drawing = Callable[[int], Iterable[str] | Iterable[Iterable[str]]]


class _Exact(TypedDict, total=False):
    exact: bool
    max_literals: int | None
    complete: int | None
    no_initial_rules: bool


class _Epsilon(TypedDict, total=False):
    epsilon: float | None
    delta: float | None
    guarantee: str | None
    bound: str | None


class _Distribution(TypedDict, total=False):
    distribution: str | Drawing | Iterable[str | Drawing] | None
    seed: int | None


class _Background(TypedDict, total=False):
    background: Path | Rules | Iterable[Path | Rules] | None
    symmetry: Names | None
    orbits: bool
    exceptions: Names | None
    oracle_cmd: str | None
    oracle_timeout: float | None
    error_rate: float | None


class _TimeLimit(TypedDict, total=False):
    time_limit: float | None
    format: str | None


class _Project(TypedDict, total=False):
    project: Names | None
    exclude: Names | None
    negated: bool


class _Attributes(TypedDict, total=False):
    attributes: str | None
    ontology: Names | None


class _Sheet(TypedDict, total=False):
    sheet: str | int | None
    row_names: bool | None
    ignore: Names | None
    scale: Mapping[str, str] | Names | None
    missing: Names | None
    unknown: str | None


class _Header(TypedDict, total=False):
    header: bool | None
    columns: Names | None


class Learn(
    _Exact,
    _Epsilon,
    _Distribution,
    _Background,
    _TimeLimit,
    _Project,
    _Attributes,
    _Sheet,
    _Header,
    total=False,
):
    progress: Callable[[Progress], object] | None
    min_support: float | None
    by: str | None
    learner: str | None
    max_questions: int | None
    all_pairs: bool
    hidden: bool
    resume: Path | Rules | None
    form: str | None
    groups: bool
    about: Names | None
    top: int | None
    trace: Path | None
    threads: int | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    scaling: Path | Rules | None


class Info(_TimeLimit, _Project, _Attributes, _Sheet, _Header, total=False):
    progress: Callable[[Progress], object] | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    scaling: Path | Rules | None
    names: bool


class Check(_Distribution, _TimeLimit, _Project, _Attributes, _Sheet, _Header, total=False):
    progress: Callable[[Progress], object] | None
    threads: int | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    scaling: Path | Rules | None
    claim: Path | None
    eval_samples: int | None
    confidence: float | None


class Query(_TimeLimit, _Project, _Attributes, _Sheet, _Header, total=False):
    progress: Callable[[Progress], object] | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    scaling: Path | Rules | None
    explain: bool
    product: bool


class Analyze(_TimeLimit, _Project, total=False):
    progress: Callable[[Progress], object] | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    explain: bool
    fail_on: Names | None


class Compile(_Exact, _Epsilon, _Distribution, _TimeLimit, _Project, total=False):
    progress: Callable[[Progress], object] | None
    resume: Path | Rules | None
    threads: int | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    replace: bool


class Diff(
    _Exact, _Epsilon, _Distribution, _TimeLimit, _Project, _Attributes, _Sheet, _Header, total=False
):
    progress: Callable[[Progress], object] | None
    threads: int | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    scaling: Path | Rules | None
    explain: bool
    rename: Path | None
    strip_prefix: Names | None
    products: bool


class Associations(_TimeLimit, _Project, _Sheet, _Header, total=False):
    progress: Callable[[Progress], object] | None
    min_support: float | None
    by: str | None
    about: Names | None
    top: int | None
    output: Path | None
    input_format: str | None
    scaling: Path | Rules | None
    min_confidence: float | None
    conclusion: Names | None
    max_premise: int | None


class Apply(_TimeLimit, _Sheet, _Header, total=False):
    progress: Callable[[Progress], object] | None
    top: int | None
    output: Path | None
    input_format: str | None


class Datalog(_Epsilon, _Distribution, _TimeLimit, _Header, total=False):
    progress: Callable[[Progress], object] | None
    resume: Path | Rules | None
    form: str | None
    top: int | None
    trace: Path | None
    threads: int | None
    output: Path | None
    input_format: str | None
    min_confidence: float | None
    max_variables: int | None
    distinct: bool
    predicates: Names | None
    constraints: bool
    facts: bool
    closed: bool
    missing_facts: bool
    min_support: int | None


class Axioms(_Epsilon, _Distribution, _TimeLimit, _Attributes, _Header, total=False):
    progress: Callable[[Progress], object] | None
    resume: Path | Rules | None
    trace: Path | None
    threads: int | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    min_confidence: float | None
    min_support: int | None
    expert: Path | None
    depth: int | None
    disjointness: bool


class Explore(
    _Epsilon,
    _Distribution,
    _Background,
    _TimeLimit,
    _Project,
    _Attributes,
    _Sheet,
    _Header,
    total=False,
):
    progress: Callable[[Progress], object] | None
    form: str | None
    groups: bool
    about: Names | None
    top: int | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    scaling: Path | Rules | None
    max_variables: int | None
    distinct: bool
    variables: Names | None
    relations: str | None
    examples: Any | None
    add_variables: Names | None
    forget: Names | None
    undo: bool
    take_back: Names | None
    reopen: bool
    save_examples: Path | None


class Merge(_TimeLimit, total=False):
    progress: Callable[[Progress], object] | None
    form: str | None
    groups: bool
    about: Names | None
    top: int | None
    output: Path | None
    save_examples: Path | None


class Sweep(_Exact, _Distribution, _TimeLimit, _Project, _Attributes, _Sheet, _Header, total=False):
    progress: Callable[[Progress], object] | None
    form: str | None
    threads: int | None
    output: Path | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    scaling: Path | Rules | None
    eval_samples: int | None
    confidence: float | None
    keep_rules: Path | None
    epsilon: Numbers | None
    delta: Numbers | None
    guarantee: Names | None
    bound: Names | None
    learner: Names | None
    seeds: int | None
    shard: str | tuple[int, int] | None


class Report(TypedDict, total=False):
    progress: Callable[[Progress], object] | None
    output: Path | None
    svg: Path | None


class Reading(_Project, _Attributes, _Sheet, _Header, total=False):
    progress: Callable[[Progress], object] | None
    input_format: str | None
    subtree: Names | None
    boolean_part: bool
    solver: str | None
    scaling: Path | Rules | None
