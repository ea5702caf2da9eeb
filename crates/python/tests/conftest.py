import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command():
    """Runs the command that the wheel brings, and returns what it prints."""

    def run(*arguments):
        program = Path(sys.executable).with_name("hornpac")
        ran = subprocess.run([program, *arguments], capture_output=True, text=True, input="")
        assert ran.returncode <= 1, ran.stderr
        return ran.stdout

    return run
