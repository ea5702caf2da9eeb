#!/usr/bin/env python3
"""Run two builds of hornpac side by side, and compare their rules, exit codes and times.

    scripts/compare_release.py OLD NEW data models/big.cnf --options= --options=--exact

Both run the manual's console examples, the commands of the golden files, and `learn` on each
input with each set of options. The exit code is 1 if they differ anywhere.
"""

import argparse
import difflib
import itertools
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from update_examples import GOLDEN, ROOT

OPTIONS = ["", "--exact --form canonical", "--max-literals 2", "--learner horn1 -e 0.2"]
PROSE = {".md", ".py"}
# Below this many seconds, a time is mostly that of starting a process.
MEASURABLE = 0.05
ORIGIN = re.compile(r'([#c%] origin|  "origin"): ')


@dataclass
class Run:
    code: int | None
    """None if it was killed for taking too long."""
    lines: list[str]
    seconds: float

    def finished(self) -> bool:
        return self.code not in (None, 3)


def run(binary: str, arguments: list[str], folder: Path, timeout: float) -> Run:
    start = time.perf_counter()
    try:
        ran = subprocess.run(
            [binary, *arguments], cwd=folder, input=b"", capture_output=True, timeout=timeout
        )
    except subprocess.TimeoutExpired:
        return Run(None, [], timeout)
    seconds = time.perf_counter() - start
    text = ran.stdout.decode(errors="replace")
    text = re.sub(r'("version": ?"|hornpac )\d+\.\d+\.\d+', r"\1VERSION", text)
    lines = [line for line in text.splitlines() if not ORIGIN.match(line)]
    return Run(ran.returncode, lines, seconds)


def series(binary: str, commands: list[list[str]], timeout: float) -> list[Run]:
    """Runs the commands in one fresh folder, since a later one may read an earlier one's file."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "data", Path(folder, "data"))
        return [run(binary, command, Path(folder), timeout) for command in commands]


def examples() -> list[list[list[str]]]:
    pages = [[shlex.split(f"{GOLDEN} {learner}") for learner in ["closure", "horn1"]]]
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        blocks = "".join(re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL))
        pages.append([shlex.split(it) for it in re.findall(r"(?m)^\$ hornpac (.*)$", blocks)])
    return pages


def inputs(paths: list[Path]) -> list[Path]:
    found = []
    for path in paths:
        inside = (it for it in sorted(path.rglob("*")) if it.is_file() and it.suffix not in PROSE)
        found += list(inside) if path.is_dir() else [path]
    return [path.resolve() for path in found]


def judge(old: Run, new: Run) -> tuple[str, list[str]]:
    """A verdict, and the lines that explain it."""
    if not old.finished():
        return "unfinished", [f"exit codes {old.code} and {new.code}"]
    if old.code != new.code:
        return "DIFFERENT", [f"exit codes {old.code} and {new.code}"]
    if old.lines != new.lines:
        changes = difflib.unified_diff(old.lines, new.lines, n=0, lineterm="")
        return "DIFFERENT", list(itertools.islice(changes, 2, 12))
    return "same", []


def program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise argparse.ArgumentTypeError(f"cannot run {name}")
    return str(Path(found).absolute())


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("old", type=program)
    parser.add_argument("new", type=program)
    parser.add_argument("inputs", nargs="*", type=Path, help="files, or folders of them")
    parser.add_argument("--options", action="append", help=f"repeatable; default: {OPTIONS}")
    parser.add_argument("--timeout", type=float, default=20, help="seconds for one run")
    parser.add_argument("--repeat", type=int, default=1, help="runs, of which the fastest counts")
    given = parser.parse_args()
    if given.repeat < 1:
        parser.error("--repeat must be at least 1")
    for path in given.inputs:
        if not path.exists():
            parser.error(f"{path} does not exist")

    batches = examples()
    for path, options in itertools.product(inputs(given.inputs), given.options or OPTIONS):
        batches.append([["learn", str(path), *shlex.split(options)]])

    counts = {"same": 0, "DIFFERENT": 0, "unfinished": 0}
    ratios = []
    for commands in batches:
        # Taking turns spreads a change in the machine's load over both.
        rounds = [
            series(binary, commands, given.timeout)
            for binary in [given.old, given.new] * given.repeat
        ]
        for command, runs in zip(commands, zip(*rounds, strict=True), strict=True):
            old, new = (min(runs[side::2], key=lambda it: it.seconds) for side in (0, 1))
            verdict, details = judge(old, new)
            counts[verdict] += 1
            ratio = new.seconds / old.seconds
            if verdict == "same" and max(old.seconds, new.seconds) >= MEASURABLE:
                ratios.append(ratio)
            times = f"{old.seconds:7.3f} s {new.seconds:7.3f} s {ratio:5.2f}x"
            line = f"{verdict:10} {times}  exit {new.code}  {shlex.join(command)}"
            print(line, *details, sep="\n    ", flush=True)

    print(", ".join(f"{count} {verdict.lower()}" for verdict, count in counts.items()))
    if ratios:
        print(
            f"New time over old, in the {len(ratios)} runs of at least {MEASURABLE} s: "
            f"geometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}"
        )
    return 1 if counts["DIFFERENT"] else 0


if __name__ == "__main__":
    sys.exit(main())
