"""The columns of the frames that people have, as text."""

from __future__ import annotations

import json
import sys
from array import array
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

from ._errors import InputError

_EXPECTED = (
    "expected a frame of pandas, polars or pyarrow, an array, a dict of columns,"
    " or a list of rows or of dicts"
)


def _library(data: Any) -> set[str]:
    """The packages that a value's class and its bases come from."""
    return {kind.__module__.partition(".")[0] for kind in type(data).__mro__}


def is_pandas(data: Any) -> bool:
    return hasattr(data, "iloc") and data.ndim == 2


def is_table(data: Any) -> bool:
    """Whether a bare value is meant as a table. A list of lists is clauses."""
    if isinstance(data, list | tuple):
        return bool(data) and isinstance(data[0], Mapping)
    is_frame = bool(_library(data) & {"polars", "pyarrow"})
    return is_frame or hasattr(data, "ndim") or isinstance(data, Mapping)


def columns_of(data: Any) -> tuple[list[Any] | None, list[Any]]:
    """The names of a table's columns, if it has any, and the columns."""
    if is_pandas(data):
        return list(data.columns), [data.iloc[:, place] for place in range(data.shape[1])]
    if "polars" in _library(data) and hasattr(type(data), "get_columns"):
        return data.columns, data.get_columns()
    if "pyarrow" in _library(data) and hasattr(data, "column_names"):
        return data.column_names, data.columns
    if _library(data) & {"numpy", "scipy"} and hasattr(data, "ndim"):
        return _of_array(data)
    if isinstance(data, Mapping) and all(map(_is_sequence, data.values())):
        indexes = [column.index for column in data.values() if hasattr(column, "iloc")]
        if not all(index.equals(indexes[0]) for index in indexes):
            raise InputError("the Series have different indexes; align them in a DataFrame")
        return list(data), list(data.values())
    if isinstance(data, list | tuple):
        return _of_rows(data)
    raise TypeError(f"{_EXPECTED}, not this {type(data).__name__}")


def _is_sequence(value: Any) -> bool:
    is_other = isinstance(value, str | bytes | Mapping | Set)
    return not is_other and hasattr(value, "__len__") and getattr(value, "ndim", 1) == 1


def _of_array(data: Any) -> tuple[list[Any] | None, list[Any]]:
    if fields := data.dtype.names:
        return list(fields), [data[field] for field in fields]
    if data.ndim != 2:
        raise InputError(f"expected an array of two dimensions, not {data.ndim}")
    return None, list((data.toarray() if hasattr(data, "toarray") else data).T)


def _of_rows(rows: Sequence[Any]) -> tuple[list[Any] | None, list[Any]]:
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = list(dict.fromkeys(name for row in rows for name in row))
        return names, [[row.get(name) for row in rows] for name in names]
    for row in rows:
        if not _is_sequence(row):
            raise TypeError(f"{_EXPECTED}, not a list with a {type(row).__name__} in it")
    if len({len(row) for row in rows}) > 1:
        raise InputError("the rows differ in length")
    fields = getattr(rows[0], "_fields", None) if rows else None
    return fields and list(fields), list(zip(*rows, strict=True))


def order_of(column: Any) -> str | None:
    """The scale `order:…` that an ordered categorical stands for."""
    dtype = getattr(column, "dtype", None)
    if getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum":
        categories: Iterable[Any] = getattr(dtype, "categories", ())
        return "order:" + ",".join(json.dumps(_text(value)) for value in categories)
    return None


def _text(value: Any) -> str:
    if isinstance(value, float):
        # A missing value turns a column of integers into one of floats.
        return "?" if value != value else str(int(value) if value.is_integer() else value)
    if value is None or type(value).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return "?"
    if type(value).__name__ in ("float32", "datetime64", "timedelta64") and value != value:
        return "?"
    if isinstance(value, list | Mapping | Set):
        raise InputError("it holds collections; give each item a column of its own")
    return value.decode() if isinstance(value, bytes) else str(value)


def _single(value: float) -> float:
    """The shortest decimal that is the same number in single precision."""
    shorter = (float(f"{value:.{digits}g}") for digits in range(6, 10))
    return next((own for own in shorter if array("f", [own])[0] == value), value)


def _texts(values: Any) -> list[str]:
    """Dates, and floats of single precision, are shown as their own library does."""
    dtype = str(getattr(values, "dtype", getattr(values, "type", ""))).lower()
    if dtype.startswith(("datetime64", "timedelta64")) and "numpy" in _library(values):
        values = values.astype(dtype.partition("[")[0] + "[us]")
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(values, method):
            values = getattr(values, method)()
            break
    if dtype in ("float32", "float"):
        values = [None if value is None else _single(value) for value in values]
    return [_text(value) for value in values]


def encode(name: str, column: Any) -> tuple[list[str], bytes]:
    """A column's distinct values, and a place among them for each row."""
    try:
        if hasattr(column, "factorize"):
            places, values = column.factorize()
            return _texts(values), places.astype("<i4").tobytes()
        if "numpy" in _library(column) and column.dtype.kind != "O" and not hasattr(column, "mask"):
            import numpy

            values, places = numpy.unique(numpy.asarray(column).ravel(), return_inverse=True)
            return _texts(values), places.astype("<i4").tobytes()
        texts = _texts(column)
    except (TypeError, UnicodeDecodeError, InputError) as error:
        raise InputError(f"the column {name!r} cannot be read: {error}") from None
    known: dict[str, int] = {}
    cells = array("i", (known.setdefault(text, len(known)) for text in texts))
    if sys.byteorder == "big":
        cells.byteswap()
    return list(known), cells.tobytes()
