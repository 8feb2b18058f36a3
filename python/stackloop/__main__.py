"""The `stackloop` command."""

import glob
import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's own handler would hold Ctrl-C back until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    words = sys.argv[1:]
    if sys.platform == "win32":
        # Windows leaves patterns like `part-*` for the program to expand.
        words = [path for word in words for path in sorted(glob.glob(word)) or [word]]
    return run_command(["stackloop", *words])


if __name__ == "__main__":
    sys.exit(main())
