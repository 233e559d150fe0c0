"""alphazero.py, with self-play spread over Ray actors: by default two.

python alphazero_ray.py kalah --workers 4 --out kalah-run
"""

import sys

from alphazero import DEFAULTS, main

if __name__ == "__main__":
    sys.exit(main([*DEFAULTS, "--workers=2", *sys.argv[1:]]))
