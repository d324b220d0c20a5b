"""Plays many seeded random games of each variant through the conformance checks.

    python benchmarks/soak.py                      # 1,000 games of every variant
    python benchmarks/soak.py roadblock --games 50 --closely 1

Every step is checked for a seat that can move and for lost pieces. The slow checks run on a share of the
steps and at the end. Every eleventh game is also replayed from its record, and with hidden pieces exchanged.
Exits with 1 if any game had a fault.
"""

from __future__ import annotations

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

import turnout

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.conformance import shipped
from support.conformance.checks import Inspection
from support.conformance.playing import Breach

REPLAY_EVERY = 11  # games; a prime, so that it comes round to every player count
FAULTS_SHOWN = 5


def soak(rules: turnout.Rules, seeds: range, closely: float) -> int:
    inspection, counts = Inspection(rules, closely), shipped.player_counts(rules)
    endings: Counter[str] = Counter()
    faults, started = 0, time.process_time()
    for seed in seeds:
        players = counts[seed % len(counts)]
        try:
            endings[inspection.play(players, seed, again=seed % REPLAY_EVERY == 0).result["reason"]] += 1
        except (Breach, turnout.TurnoutError) as error:
            faults += 1
            if faults <= FAULTS_SHOWN:
                print(f"{rules.id}, {players} players, seed {seed}: {error}", flush=True)
    print(
        f"{rules.id}: {len(seeds):,} games, {faults} faults, {time.process_time() - started:.0f} CPU seconds"
    )
    for heading, counted in (("checked", inspection.tally), ("endings", endings)):
        print(f"  {heading}: " + ", ".join(f"{n:,} {name}" for name, n in counted.most_common()), flush=True)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variants", nargs="*", help="ids or paths; the default is every shipped variant")
    parser.add_argument(
        "--games", type=int, default=1000, help="games of each, shared among the player counts"
    )
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument(
        "--closely", type=float, default=0.02, help="the share of steps that get the slow checks"
    )
    parser.add_argument("--house-rule", action="append", default=[], dest="house_rules")
    arguments = parser.parse_args()
    try:
        games = [
            turnout.load(name, None, arguments.house_rules)
            for name in arguments.variants or shipped.variants()
        ]
    except turnout.TurnoutError as error:
        parser.error(str(error))
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    return 1 if sum(soak(rules, seeds, arguments.closely) for rules in games) else 0


if __name__ == "__main__":
    sys.exit(main())
