"""`boardhouse train`, by default for 100 iterations into the folder alphazero-run.

python alphazero.py kalah -o pits=4 -o seeds_per_pit=3 --out kalah-run
"""

import sys

from boardhouse._training.command import main

__all__ = ["DEFAULTS", "main"]

# The last value of a flag counts.
DEFAULTS = ["--out=alphazero-run", "--iterations=100", "--save-every=10"]

if __name__ == "__main__":
    sys.exit(main([*DEFAULTS, *sys.argv[1:]]))
