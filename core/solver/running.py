"""Runs CP-SAT in short spells, against one clock."""

from __future__ import annotations

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

_TICK_SECONDS = 0.25


class OutOfTime(Exception):
    """The time limit has passed."""


class NoSolution(Exception):
    """A model is proved to have no solution."""


class Runner:
    """Effort is CP-SAT's deterministic time, so a seed finds the same layout however busy the machine is."""

    def __init__(self, seed: str, time_limit: float, tick: Callable[[], None]) -> None:
        self.luck = random.Random(seed)
        self._deadline = time.monotonic() + time_limit
        self._tick = tick
        self.effort_spent = 0.0

    def seconds_left(self) -> float:
        """Raises OutOfTime if there are none."""
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime
        return left

    def solve(
        self, model: cp_model.CpModel, effort: float, *, arithmetic: bool = False
    ) -> cp_model.CpSolver | None:
        """A solver that holds a solution, or None if the effort was not enough. Raises NoSolution."""
        solver = cp_model.CpSolver()
        settings = solver.parameters
        settings.num_workers = 1
        settings.random_seed = self.luck.getrandbits(31)
        settings.max_deterministic_time = effort
        settings.max_time_in_seconds = self.seconds_left()
        settings.catch_sigint_signal = False
        if not arithmetic:  # on a grid of flags, each of these costs more than it saves
            settings.linearization_level = 0
            settings.cp_model_presolve = False
            settings.cp_model_probing_level = 0
            settings.symmetry_level = 0
            settings.use_sat_inprocessing = False
            # Filling the frame row by row beats a shuffled order, so luck comes from an occasional jump.
            settings.random_branches_ratio = 0.02

        # In a thread, so that this one can show progress and hear Ctrl-C.
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(solver.solve, model)
            try:
                while wait([running], _TICK_SECONDS).not_done:
                    self._tick()
            finally:
                while not running.done():
                    solver.stop_search()
                    wait([running], _TICK_SECONDS)
        status = running.result()
        self.effort_spent += solver.deterministic_time

        if status == cp_model.INFEASIBLE:
            raise NoSolution
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refused a model: {solver.solution_info()}")
        return None if status == cp_model.UNKNOWN else solver
