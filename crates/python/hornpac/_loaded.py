"""Files that stay loaded, with their solver, from one query to the next."""

from __future__ import annotations

import os
from collections.abc import Mapping
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary

from . import _native
from ._calls import Call
from ._domains import File
from ._errors import Interrupted, translated
from ._results import Findings


class _Loaded:
    """A model as it was read by this process. Its solver answers one query at a time."""

    def __init__(self, file: File) -> None:
        call = Call("query", {})
        self.model = _native.Model(call.command_line([call.file(file)]), call)
        self.notes, self.lock = call.notes, RLock()
        self.source = os.getpid(), file.name, dict(file.options)
        self.stamps = {path: _stamp(path) for path in self.model.files()}

    def is_of(self, file: File) -> bool:
        """A file that is gone has not changed. A forked process lacks the solver's thread."""
        unchanged = all(_stamp(path) in (stamp, None) for path, stamp in self.stamps.items())
        return unchanged and self.source == (os.getpid(), file.name, file.options)


def _stamp(path: os.PathLike[str]) -> tuple[int, int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns, found.st_size


# They are kept apart, so that a `File` can still be copied and pickled.
_LOADED: WeakKeyDictionary[File, _Loaded] = WeakKeyDictionary()


def can_stay_loaded(options: Mapping[str, Any]) -> bool:
    """Whether the keywords of a query are only about its answer."""
    given = {keyword for keyword, value in options.items() if value is not None}
    limit = options.get("time_limit")
    is_valid = limit is None or (type(limit) in (int, float) and limit > 0)
    return is_valid and given <= {"explain", "product", "time_limit"}


def answer(file: File, query: str, options: Mapping[str, Any]) -> Findings:
    explain, product = bool(options.get("explain")), bool(options.get("product"))
    try:
        with translated():
            loaded = _LOADED.get(file)
            if loaded is None or not loaded.is_of(file):
                loaded = _LOADED[file] = _Loaded(file)
            with loaded.lock:
                found = loaded.model.answer(query, explain, product, options.get("time_limit"))
    except KeyboardInterrupt:
        raise Interrupted() from None
    return Findings(found, list(loaded.notes))
