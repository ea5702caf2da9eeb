"""The dialogue at a real terminal."""

import os
import select
import sys
from pathlib import Path

import hornpac
import pytest

pty = pytest.importorskip("pty")


def converse(*typed):
    """Type each text at a new prompt, and return the result."""
    Path("e.csv").write_text(",a,b\nboth,1,1\n")
    child, terminal = pty.fork()
    if child == 0:
        command = Path(sys.executable).with_name("hornpac")
        arguments = ["hornpac", "explore", "j", "--examples", "e.csv", "-o", "r.txt"]
        os.execve(command, arguments, {**os.environ, "TERM": "xterm"})
    waiting, shown = list(typed), b""
    try:
        while select.select([terminal], [], [], 10)[0] and (more := os.read(terminal, 4096)):
            shown += more
            # The editor turns on the marking of pasted text when it is ready.
            if waiting and shown.count(b"\x1b[?2004h") > len(typed) - len(waiting):
                os.write(terminal, waiting.pop(0))
    except OSError:
        pass
    os.close(terminal)
    os.waitpid(child, 0)
    return [str(rule) for rule in hornpac.learn("r.txt", exact=True)], shown


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    "typed",
    [
        [b"n tea: a\ry\r\r"],
        [b"\x1b[200~n tea: a\ny\x1b[201~\r", b"\r"],
        [b"n caf\xe9: b\r", b"n tea: a\r", b"y\r", b"\r"],
    ],
)
def test_each_line_is_a_reply(typed):
    rules, shown = converse(*typed)
    assert rules == ["-> a"], shown
    assert Path("r.txt").read_text().startswith("# exact"), shown
