"""The generated games at length, and with faults planted. Run as: python tests/engine/soak.py [GAMES]
[--planted]
"""

import sys
import traceback
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.lockstep import play_generated
from support.planted import FAULTS, planted


def fails(seed, tally=None):
    try:
        play_generated(seed, tally)
    except Exception:
        return traceback.format_exc(limit=-2)
    return None


def main(games=2_000, with_faults=False):
    tally, failures = Counter(), 0
    for fault in FAULTS if with_faults else ():
        with planted(fault):
            seed = next((seed for seed in range(games) if fails(seed)), None)
        failures += seed is None
        print(f"{'missed' if seed is None else f'caught by game {seed}':>20}: {fault}", flush=True)
    for seed in () if with_faults else range(games):
        if failure := fails(seed, tally):
            failures += 1
            print(f"Game {seed}:\n{failure}", flush=True)
    print(f"{len(FAULTS) - failures} of {len(FAULTS)} caught" if with_faults else dict(tally))
    return failures


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, filter(str.isdigit, sys.argv[1:])), with_faults="--planted" in sys.argv)))
