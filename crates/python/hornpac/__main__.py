"""The `hornpac` command, as the wheel brings it."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command line, which handles Ctrl-C itself."""
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["hornpac", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
