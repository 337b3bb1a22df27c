"""The `matchplay` command."""

import signal
import sys

from . import _native


def main() -> int:
    # The command sees to Ctrl-C. Python's handler would raise it again afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["matchplay", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
