#!/usr/bin/env python3
"""Write the types of the Python package's keywords from the flags of the installed package.

Run it after a change to an option, and then `ruff format`.
"""

from collections import defaultdict
from pathlib import Path

from hornpac._calls import Flag, flags, listed

TARGET = Path(__file__).resolve().parent.parent / "crates/python/hornpac/_keywords.py"
HEAD = '''"""Each command's keywords, for type checkers. scripts/update_keywords.py writes this."""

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
'''

# The names of values, by their type.
VALUES = {
    "int": "N K D SEED",
    "float": "EPSILON DELTA FRACTION CONFIDENCE RATE SECONDS",
    "bool": "HEADER ROW_NAMES",
    "Path": "FILE FOLDER ONTOLOGY",
    "Path | Rules": "RULES",
    "Names": "VARIABLES COLUMNS",
    "Any": "TABLE",
    "str | int": "SHEET",
    "str | tuple[int, int]": "K/N",
}
KEYWORDS = {
    "background": "Path | Rules | Iterable[Path | Rules]",
    "distribution": "str | Drawing | Iterable[str | Drawing]",
    "scale": "Mapping[str, str] | Names",
    "variables": "Names",
}


def type_of(keyword: str, flag: Flag) -> str:
    if flag.value is None:
        return "bool"
    single = next((kind for kind, names in VALUES.items() if flag.value in names.split()), "str")
    several = "Numbers" if single == "float" else "Names"
    return f"{KEYWORDS.get(keyword, several if flag.repeats else single)} | None"


def block(name: str, bases: list[str], fields: list[str]) -> str:
    body = "".join(f"    {field}\n" for field in fields or ["pass"])
    return f"\n\nclass {name}({', '.join(bases)}, total=False):\n{body}"


def main() -> None:
    commands = {name: listed(name) for name in flags() if name != "completions"}
    own_of_info = ("names", "output", "format", "time_limit")
    commands["reading"] = {
        key: flag for key, flag in listed("info").items() if key not in own_of_info
    }
    owners: dict[str, list[str]] = defaultdict(list)
    for command, own in commands.items():
        owners["progress: Callable[[Progress], object] | None"].append(command)
        for keyword, flag in own.items():
            owners[f"{keyword}: {type_of(keyword, flag)}"].append(command)
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for field, names in owners.items():
        groups[tuple(names)].append(field)

    # A group is a class of its own where that is shorter, and is named for its first keyword.
    text = HEAD
    bases: dict[str, list[str]] = defaultdict(list)
    fields: dict[str, list[str]] = defaultdict(list)
    for sharing, group in groups.items():
        name = "_" + group[0].split(":")[0].title().replace("_", "")
        if len(sharing) * len(group) > len(sharing) + len(group) + 3:
            text += block(name, ["TypedDict"], group)
            for command in sharing:
                bases[command].append(name)
        else:
            for command in sharing:
                fields[command] += group
    for command in commands:
        text += block(command.title(), bases[command] or ["TypedDict"], fields[command])
    TARGET.write_text(text)


if __name__ == "__main__":
    main()
