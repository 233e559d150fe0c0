"""The `boardhouse` command."""

import signal
import sys

from boardhouse._native import run_command


def main() -> int:
    # These two take long to import, which the other commands need not wait for.
    if sys.argv[1:2] == ["train"]:
        from boardhouse._training.command import main as train

        return train(sys.argv[2:])
    if sys.argv[1:2] == ["label"]:
        from boardhouse._data.command import main as label

        return label(sys.argv[2:])
    # Python's handler only sets a flag, which nothing would look at while the command runs.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
