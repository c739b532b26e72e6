"""Throws darts with NumPy, in place, in chunks that stay in the cache."""

import json
import sys

import numpy as np

CHUNK = 1 << 14


def count_hits(darts: int) -> int:
    generator = np.random.default_rng(1)
    chunk = np.empty(2 * CHUNK)
    hits = 0
    for start in range(0, darts, CHUNK):
        squares = chunk[: 2 * min(CHUNK, darts - start)]
        generator.random(out=squares)
        np.square(squares, out=squares)
        across, up = squares.reshape(2, -1)
        across += up
        hits += int(np.count_nonzero(across <= 1.0))
    return hits


if __name__ == "__main__":
    thrown = int(sys.argv[1])
    print(json.dumps({"estimate": 4 * count_hits(thrown) / thrown}))
