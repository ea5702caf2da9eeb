#!/usr/bin/env python3
"""Run the examples of the released manual, as they were, on today's code.

It takes them from git, so a shallow clone will not do. Run it with a Python that has today's
package and its test dependencies, such as the one that scripts/test.sh leaves in target/test-venv.
"""

import difflib
import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "c2154e7"
COMMAND = Path(sys.executable).with_name("hornpac")
FEWEST_EXAMPLES = 30

# The deliberate changes, which CHANGELOG.md explains. Each pattern is taken out of what the manual
# showed and of what is printed now, and must make a difference somewhere.
CHANGES = {
    "apply lists an unseen category": r"^(# |  )(unseen:|warning: the column `plan`) .*\n",
    "the status of a logic is that of learn": r"^[#%] (status|exact|all|scope): .*\n",
    "a result records its origin": r'^([#%] origin|  "origin"): .*\n',
    "text lists the variables of a projection": r"^# variables: those of the rules.*\n",
    "an analysis names what it leaves out": r"^left out, and not examined .*\n",
    "hidden dependencies are counted as all pairs": r"^hidden dependencies: .*\n",
    "the test can be the tolerant one": r"(?<=, )(classic|tolerant)(?= bound, )",
    "a contradiction says what to undo": r"^  undo: .*\n",
    "diff always compares products, over all features": r"^edit: .*\n",
}


def blocks(folder: Path, language: str) -> Iterator[str]:
    for page in [folder / "README.md", *sorted(folder.glob("docs/*.md"))]:
        yield from re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def without(text: str, patterns: list[str]) -> str:
    for pattern in patterns:
        text = re.sub(pattern, "", text, flags=re.MULTILINE)
    return text


def commands(folder: Path) -> list[str]:
    """The faults of the `console` blocks."""
    faults, outputs = [], []
    for block in blocks(folder, "console"):
        for example in ("\n" + block).split("\n$ hornpac ")[1:]:
            arguments, _, shown = example.partition("\n")
            command = [str(COMMAND), *shlex.split(arguments)]
            ran = subprocess.run(command, cwd=folder, input="", capture_output=True, text=True)
            if ran.returncode > 1:
                faults.append(f"hornpac {arguments}: {ran.stderr}")
            outputs.append((arguments, shown.rstrip() + "\n", ran.stdout))

    patterns = list(CHANGES.values())
    for arguments, shown, printed in outputs:
        old, new = (without(text, patterns).rstrip().splitlines() for text in (shown, printed))
        if old != new:
            faults.append("\n".join([arguments, *difflib.unified_diff(old, new, lineterm="")]))
    for change, pattern in CHANGES.items():
        others = [other for other in patterns if other != pattern]
        if all(without(old, others) == without(new, others) for _, old, new in outputs):
            faults.append(f"no example shows that {change}")
    if len(outputs) < FEWEST_EXAMPLES:
        faults.append(f"found only {len(outputs)} examples")
    return faults


def python(folder: Path) -> list[str]:
    """The faults of the `pycon` blocks."""
    os.chdir(folder)
    warnings.simplefilter("ignore")
    page = "\n".join(blocks(folder, "pycon"))
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    )
    return [] if outcome.attempted and not outcome.failed else [f"Python: {outcome}"]


def rust(folder: Path) -> list[str]:
    """The faults of the `rust` blocks and of the example programs."""
    examples = folder / "examples"
    shutil.copytree(folder / "crates/hornpac/examples", examples)
    for number, block in enumerate(blocks(folder, "rust")):
        program = f"fn main() -> anyhow::Result<()> {{\n{block}\nOk(())\n}}\n"
        (examples / f"manual_{number}.rs").write_text("#![allow(unused)]\n" + program)
    for example in list(examples.iterdir()):
        example.rename(example.with_name(f"released_{example.name}"))

    # The same versions and profile as the workspace, so that its builds are shared.
    shutil.copy(ROOT / "Cargo.lock", folder)
    profiles = (ROOT / "Cargo.toml").read_text().partition("[profile.dev]")
    (folder / "Cargo.toml").write_text(
        '[workspace]\n[package]\nname = "released-manual"\nedition = "2024"\n'
        '[dependencies]\nanyhow = "1"\nitertools = "0.14"\n'
        f'hornpac.path = "{ROOT / "crates/hornpac"}"\n{profiles[1]}{profiles[2]}'
    )
    target = ["--target-dir", os.environ.get("CARGO_TARGET_DIR", str(ROOT / "target"))]
    faults = []
    for example in sorted(examples.iterdir()):
        command = ["cargo", "run", "--quiet", *target, "--example", example.stem]
        if subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL).returncode:
            faults.append(f"the Rust example {example.stem} fails")
    return faults


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        parts = ["README.md", "docs", "data", "scripts", "crates/hornpac/examples"]
        archive = subprocess.run(
            ["git", "archive", RELEASE, *parts], cwd=ROOT, stdout=subprocess.PIPE, check=True
        )
        subprocess.run(["tar", "-x", "-C", name], input=archive.stdout, check=True)
        faults = [fault for check in (commands, python, rust) for fault in check(Path(name))]
        os.chdir(ROOT)
    print(*faults or ["The released manual still holds."], sep="\n\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
