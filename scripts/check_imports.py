#!/usr/bin/env python3
"""Fail if the top-level modules of a crate import each other in a circle."""

import graphlib
import re
import sys
from pathlib import Path

CRATES = Path(__file__).resolve().parent.parent / "crates"
PATH = re.compile(r"\bcrate::(\{[^;]*\}|\w+)")


def code(file: Path) -> str:
    """A file without its comments and its unit tests."""
    text = file.read_text().partition("#[cfg(test)]\nmod tests {")[0]
    return re.sub(r"//.*", "", text)


def owners(root: Path, modules: set[str]) -> dict[str, str]:
    """The module behind each name that can follow `crate::`."""
    owner: dict[str, str] = {}
    for module, names in re.findall(r"\buse (\w+)::([^;]*);", code(root)):
        if module in modules:
            owner |= dict.fromkeys(re.findall(r"\w+", names), module)
    return owner | {module: module for module in modules}


def imports(source: Path) -> dict[str, set[str]]:
    """For each top-level module, the others that it uses."""
    files = [file for file in source.rglob("*.rs") if file.name not in ("lib.rs", "tests.rs")]
    module_of = {file: Path(file.relative_to(source).parts[0]).stem for file in files}
    owner = owners(source / "lib.rs", set(module_of.values()))
    used: dict[str, set[str]] = {module: set() for module in module_of.values()}
    for file, module in module_of.items():
        for path in PATH.findall(code(file)):
            names = re.findall(r"(?<!::)\b\w+", path)
            used[module] |= {owner[name] for name in names if name in owner} - {module}
    return used


def main() -> int:
    circles = []
    for source in sorted(CRATES.glob("*/src")):
        try:
            graphlib.TopologicalSorter(imports(source)).prepare()
        except graphlib.CycleError as error:
            circles.append(f"{source.parent.name}: {' <- '.join(error.args[1])}")
    print(*circles or ["No crate has a circle of imports."], sep="\n")
    return 1 if circles else 0


if __name__ == "__main__":
    sys.exit(main())
