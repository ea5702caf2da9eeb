#!/usr/bin/env python3
"""Rewrite the output in the manual's `console` blocks, and the tests' golden files.

Run it after a change that alters results on purpose, and read the diff.
"""

import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = ROOT / "target/debug/hornpac"
GOLDEN = "learn data/server.cnf -e 0.2 --seed 42 --format json --learner"


def run(arguments: str, folder: Path) -> str:
    command = [str(BINARY), *shlex.split(arguments)]
    ran = subprocess.run(command, cwd=folder, input="", capture_output=True, text=True)
    if ran.returncode > 1:
        raise SystemExit(f"hornpac {arguments}: {ran.stderr}")
    return ran.stdout


def update(page: Path, folder: Path) -> None:
    def rerun(block: re.Match[str]) -> str:
        commands = re.findall(r"^\$ hornpac (.*)$", block[1], re.MULTILINE)
        shown = "".join(f"$ hornpac {command}\n{run(command, folder)}" for command in commands)
        return f"```console\n{shown}```"

    page.write_text(re.sub(r"```console\n(.*?)```", rerun, page.read_text(), flags=re.DOTALL))


def main() -> None:
    subprocess.run(["cargo", "build", "-p", "hornpac"], cwd=ROOT, check=True)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "data", Path(folder, "data"))
            update(page, Path(folder))
    for learner in ["closure", "horn1"]:
        golden = ROOT / f"crates/hornpac/tests/cli/golden/{learner}.json"
        golden.write_text(run(f"{GOLDEN} {learner}", ROOT))


if __name__ == "__main__":
    main()
