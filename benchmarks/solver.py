"""Times `turnout solve closed-rectangle` for five seeds, with and without --connected.

    python benchmarks/solver.py [--quick]

Each time is that of the whole command, playing the layout through the engine included. It fails unless every
run is solved within two minutes.
"""

import argparse
import json
import subprocess
import sys
import time
from typing import Any

TARGET_SECONDS = 120


def run(seed: int, connected: bool) -> tuple[dict[str, Any], float]:
    command = [sys.executable, "-m", "turnout", "solve", "closed-rectangle", "--json"]
    command += ["--seed", str(seed), "--time-limit", str(TARGET_SECONDS)]
    command += ["--connected"] if connected else []
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return json.loads(done.stdout), time.perf_counter() - began


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="one seed only")
    seeds = range(1, 2 if parser.parse_args().quick else 6)

    print("| Search | Seed | Answer | Networks | Geometries tried | Seconds |")
    print("|---|--:|---|--:|--:|--:|")
    misses = 0
    for connected in (False, True):
        for seed in seeds:
            report, seconds = run(seed, connected)
            misses += report["status"] != "solved" or seconds > TARGET_SECONDS
            cells = ["`--connected`" if connected else "Any layout", seed, report["status"]]
            cells += [report["networks"] or "", report["geometries"], f"{seconds:.1f}"]
            print("|", " | ".join(map(str, cells)), "|", flush=True)
    if misses:
        print(f"\nRuns not solved within {TARGET_SECONDS} s: {misses}", file=sys.stderr)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
