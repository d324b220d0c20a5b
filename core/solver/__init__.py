"""Fills a game's frame with its tiles, leaving no gap and no open end, or proves that it cannot be done."""

from turnout.core.solver.answer import Answer, Progress
from turnout.core.solver.puzzle import Layout
from turnout.core.solver.solving import DEFAULT_TIME_LIMIT, SolverMissing, solve

__all__ = ["DEFAULT_TIME_LIMIT", "Answer", "Layout", "Progress", "SolverMissing", "solve"]
