from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import final

from typing_extensions import Self

__all__ = [
    "VERSION",
    "Exploration",
    "Failure",
    "Findings",
    "Function",
    "Model",
    "Source",
    "Theory",
    "flags",
    "main",
    "run",
    "split_names",
]

VERSION: str

class Failure(Exception): ...

@final
class Source:
    @staticmethod
    def of_text(name: str, text: str) -> Source: ...
    @staticmethod
    def of_clauses(
        name: str, clauses: Sequence[Sequence[int]], variables: int, names: Sequence[str]
    ) -> Source: ...
    @staticmethod
    def of_columns(
        name: str, columns: Sequence[tuple[str, Sequence[str], bytes]], has_row_names: bool
    ) -> Source: ...

@final
class Function:
    def __new__(
        cls,
        variables: Sequence[str],
        adapter: object,
        is_membership_only: bool,
        has_equivalence: bool,
    ) -> Self: ...

@final
class Findings:
    def render(self, format: str) -> str: ...
    def save(self, path: str | PathLike[str], text: str) -> None: ...
    @staticmethod
    def format_of(ending: str) -> str | None: ...
    def is_ok(self) -> bool: ...
    def summary(self) -> list[str]: ...
    def warnings(self) -> list[str]: ...

@final
class Exploration:
    def __new__(
        cls,
        arguments: Sequence[str],
        given: Sequence[tuple[str, Source | Function | Callable[[int], list[list[str]]]]],
        listener: object,
    ) -> Self: ...
    def question(self) -> tuple[list[str], list[str] | None] | None: ...
    def answer(self, answer: tuple[bool | None, list[str], list[str], str | None]) -> None: ...
    def result(self) -> Findings: ...

@final
class Model:
    def __new__(cls, arguments: Sequence[str], listener: object) -> Self: ...
    def files(self) -> list[Path]: ...
    def answer(
        self, query: str, explain: bool, product: bool, seconds: float | None
    ) -> Findings: ...

@final
class Theory:
    def __new__(
        cls,
        variables: Sequence[str],
        rules: Sequence[tuple[Sequence[str], Sequence[str] | None]],
        negated: bool,
    ) -> Self: ...
    def closure(self, names: Sequence[str]) -> list[str] | None: ...

def run(
    arguments: Sequence[str],
    given: Sequence[tuple[str, Source | Function | Callable[[int], list[list[str]]]]],
    listener: object,
    has_progress: bool,
) -> tuple[Findings | None, BaseException | None]: ...
def flags() -> list[tuple[str, list[tuple[str, str | None, bool, str | None]]]]: ...
def split_names(list: str) -> list[str]: ...
def main(arguments: Sequence[str]) -> int: ...
