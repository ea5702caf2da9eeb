"""An exploration that a notebook drives, one question at a time."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable
from typing import Any

from . import _native
from ._calls import Call
from ._domains import Answer, as_rule, encoded
from ._errors import translated
from ._results import Rules
from ._values import UNKNOWN, Example, Rule

# These change the journal, which needs doing only once.
_ONCE = ("examples", "background", "add_variables", "forget", "undo", "take_back", "reopen")


class Exploration:
    """An exploration that gives its `question`, and takes `yes`, `no` or `unknown` for an answer.

    Each answer is kept in the `journal`, or else in a temporary one. `options` are those of
    an exact `explore` over plain variables. An answer that does not fit raises an `Error`, and the
    question stays.
    """

    question: Rule | None
    """The next question, or `None` if none is left."""

    def __init__(
        self,
        variables: Iterable[str] | None = None,
        journal: str | os.PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        self._folder = None if journal else tempfile.TemporaryDirectory()
        self.journal = (
            os.path.join(self._folder.name, "journal.jsonl")
            if self._folder
            else os.fspath(journal or "")
        )
        self._options = {key: value for key, value in options.items() if key not in _ONCE}
        self._revise(variables=None if variables is None else list(variables), **options)

    @property
    def result(self) -> Rules:
        """The rules so far."""
        with translated():
            return Rules(self._native.result(), [])

    def yes(self) -> Rule | None:
        """Accept the question, and return the next."""
        return self._answer(None)

    def no(
        self, present: Iterable[str], name: str | None = None, unknown: Iterable[str] = ()
    ) -> Rule | None:
        """Refute the question by an example that has `present`, and return the next."""
        return self._answer(Example(present, name, unknown))

    def unknown(self) -> Rule | None:
        """Leave the question open, and return the next."""
        return self._answer(UNKNOWN)

    def undo(self) -> Rule | None:
        """Take back the last answer, and return the next question."""
        return self._revise(undo=True)

    def add_variables(self, names: Iterable[str]) -> Rule | None:
        """Add variables, which earlier examples have unknown, and return the next question."""
        return self._revise(add_variables=names)

    def forget(self, name: str) -> Rule | None:
        """Withdraw an example, and return the next question."""
        return self._revise(forget=name)

    def _revise(self, **change: Any) -> Rule | None:
        call = Call("explore", {**self._options, **change}, is_quiet=True)
        with translated():
            self._native = _native.Exploration(call.command_line([self.journal]), call.given, call)
            return self._ask()

    def _answer(self, answer: Answer) -> Rule | None:
        with translated():
            self._native.answer(encoded(answer))
            return self._ask()

    def _ask(self) -> Rule | None:
        sides = self._native.question()
        self.question = None if sides is None else as_rule(*sides)
        return self.question

    def __repr__(self) -> str:
        asked = "finished" if self.question is None else f"asks {self.question}"
        return f"<hornpac.Exploration with {len(self.result)} rules, {asked}>"
