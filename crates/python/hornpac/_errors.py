"""What can go wrong."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from . import _native

if TYPE_CHECKING:
    from ._results import Findings


class Error(Exception):
    """The base of hornpac's errors. `result` has what the run had found by then, if anything."""

    result: Findings | None = None


class InputError(Error, ValueError):
    """An input cannot be used. The message names the file, the line and the cause."""


class OptionError(Error, ValueError, TypeError):
    """A keyword is unknown or out of range, or does not go with the others or with the input."""


class OracleError(Error):
    """A program or a function gave an answer that cannot be right."""


class OutputError(Error, OSError):
    """A result cannot be written."""


class Stopped(Error):
    """The time limit came before there was anything to return."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C has ended a run. `result` has what it had found by then, if anything."""

    result: Findings | None = None


class HornpacWarning(UserWarning):
    """Something was read or found although it looks wrong."""


_KINDS = {
    "input": InputError,
    "option": OptionError,
    "oracle": OracleError,
    "output": OutputError,
    "stopped": Stopped,
}


def translate(failure: _native.Failure) -> Error:
    """The public error for one of the native part."""
    kind, message = failure.args
    return _KINDS.get(kind, Error)(message)


@contextmanager
def translated() -> Iterator[None]:
    """Raise the native part's errors as public ones."""
    try:
        yield
    except _native.Failure as failure:
        raise translate(failure) from None
