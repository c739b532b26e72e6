"""Throws darts with NumPy, in chunks that stay in the cache."""

import json
import sys

import numpy as np

CHUNK = 1 << 14


def count_hits(darts: int) -> int:
    generator = np.random.default_rng(1)
    hits = 0
    for start in range(0, darts, CHUNK):
        across, up = generator.random((2, min(CHUNK, darts - start)))
        hits += int(np.count_nonzero(across * across + up * up <= 1.0))
    return hits


if __name__ == "__main__":
    thrown = int(sys.argv[1])
    print(json.dumps({"estimate": 4 * count_hits(thrown) / thrown}))
