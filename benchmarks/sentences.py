"""Times the reading of sentences, and with --soak tries its properties on many made by chance.

    python benchmarks/sentences.py
    python benchmarks/sentences.py --soak 5000

Times are processor time, the best of three, over the wordings that the tests pin. Beside them stands PyYAML's
own parser on the table rule that each became. It fails if a sentence takes more than 50 ms.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import yaml

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.readings import pinned, rules_of
from support.sentence_properties import CHECKS

TARGET_MS = 50
FIRST = """
import time, turnout
rules = turnout.load("crazy-eights")
start = time.process_time()
rules.reader.read("Queens skip.")
print((time.process_time() - start) * 1000)
"""
TOO_MUCH = {
    "Past the limit on words": "queens and " * 80,
    "Past the limit on characters": "Queens skip. " * 20_000,
    "Sixty words that parse in many ways": "two " * 59,
}


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    times = []
    for _ in range(3):
        start = time.process_time()
        work(*arguments)
        times.append(time.process_time() - start)
    return min(times) * 1000


def time_reading() -> bool:
    ours, peer = {}, []
    for game, _, wordings in pinned():
        reader = rules_of(game).reader
        for text in (each[0] for each in wordings if len(each) == 1):
            ours[text] = milliseconds(reader.read, text)
            peer.append(milliseconds(yaml.safe_load, yaml.safe_dump(reader.read(text).rules)))
    median, slowest = statistics.median(ours.values()), max(ours, key=ours.__getitem__)
    print(
        f"{len(ours)} sentences: median {median:.0f} ms, {median / statistics.median(peer):.0f} times PyYAML"
    )
    print(f"99 in 100 within {statistics.quantiles(ours.values(), n=100)[-1]:.0f} ms")
    print(f"Slowest: {ours[slowest]:.0f} ms, {slowest!r}")
    first = float(subprocess.check_output([sys.executable, "-c", FIRST], text=True))
    print(f"The first of a process, which builds the grammar: {first:.0f} ms")
    for name, text in TOO_MUCH.items():
        print(f"{name}: refused in {milliseconds(rules_of('crazy-eights').reader.read, text, False):.1f} ms")
    return ours[slowest] <= TARGET_MS


def soak(cases: int, seed: int) -> bool:
    faults = 0
    for check in CHECKS:
        rng, checked = random.Random(seed), 0
        for _ in range(cases):
            try:
                checked += check(rng)
            except AssertionError as fault:
                faults += 1
                print(f"  {fault.args!a}")
        print(f"{check.__name__}: {checked} checked")
    return not faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--soak", type=int, metavar="CASES")
    parser.add_argument("--seed", type=int, default=2)
    asked = parser.parse_args()
    sys.exit(0 if (soak(asked.soak, asked.seed) if asked.soak else time_reading()) else 1)
