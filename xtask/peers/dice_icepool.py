"""Prints the distribution of one benchmark expression, as icepool computes it."""

import json
import sys
from collections.abc import Callable

from icepool import Die, d

CASES: dict[str, Callable[[], Die]] = {
    "100d100": lambda: 100 @ d(100),
    "100d20kh50": lambda: d(20).pool(100).highest(50).sum(),
    "20d10!!kh10": lambda: d(10).explode(depth=9).pool(20).highest(10).sum(),
    # sort_pair is right when the pools are of one size, as here.
    "wins(20d10,20d10)": lambda: d(10).pool(20).sort_pair(">", d(10).pool(20)).size(),
}


def main() -> None:
    die = CASES[sys.argv[1]]()
    outcomes = [{"value": int(value), "ways": str(ways)} for value, ways in die.items() if ways]
    print(json.dumps({"total": str(die.denominator()), "outcomes": outcomes}))


if __name__ == "__main__":
    main()
