"""Collects the problems of one reading, and bounds what describing them may cost."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from turnout.core import limits
from turnout.core.errors import Problem, RulebookError, listed, nearest
from turnout.core.nodes import Position, position_of

# Comparing two names costs the product of their lengths, and a hostile file has thousands of both.
_COMPARISONS = 1_000_000


def quote(text: object, most: int = 60) -> str:
    """Somebody's text, short enough for a message."""
    words = " ".join(str(text)[: most * 4].split())
    return f"'{words[:most]}...'" if len(words) > most else f"'{words}'"


def place(position: Position, seen_from: Position) -> str:
    """Another place that a message mentions."""
    same = position.source.name == seen_from.source.name
    return f"line {position.line}" if same else f"{position.source.name}:{position.line}"


def refusal(position: Position, message: str) -> RulebookError:
    return RulebookError([Problem.at(position, message)])


class Report:
    def __init__(self) -> None:
        self._problems: dict[Problem, None] = {}
        self._told: set[tuple[Position, str]] = set()
        self._comparisons = _COMPARISONS

    @property
    def problems(self) -> list[Problem]:
        """File by file, from top to bottom."""
        files = list(dict.fromkeys(problem.source for problem in self._problems))
        return sorted(self._problems, key=lambda found: (files.index(found.source), found.line, found.column))

    def add(self, where: object, message: str) -> None:
        """Notes a problem at a node or a position."""
        position = where if isinstance(where, Position) else position_of(where)
        if (position, message) not in self._told:  # aliases can repeat one slip thousands of times
            self._told.add((position, message))
            self.extend([Problem.at(position, message, max(1, len(where)) if isinstance(where, str) else 1)])

    def extend(self, problems: Iterable[Problem]) -> None:
        for problem in problems:
            if len(self._problems) >= limits.PROBLEMS:
                enough = f"Reading stopped here, after {limits.PROBLEMS} problems."
                raise RulebookError([*self.problems, Problem(problem.source, problem.line, 1, enough)])
            self._problems[problem] = None

    def error(self) -> RulebookError:
        return RulebookError(self.problems)

    def fatal(self, where: object, message: str) -> RulebookError:
        self.add(where, message)
        return self.error()

    def nearest(self, name: str, known: Iterable[str], most: int = 1) -> list[str]:
        names = list(islice(known, 2_000))
        cost = min(len(name), 80) * sum(map(len, names)) + 50 * len(names)
        if cost > self._comparisons:
            return []
        self._comparisons -= cost
        return nearest(name, names, most)

    def hint(self, name: str, known: Iterable[str], most: int = 1) -> str:
        """A sentence to end a message with: the nearest names or, failing that, some that exist."""
        names = list(known)
        if close := self.nearest(name, names, most):
            return f" Did you mean {' or '.join(map(quote, close))}?"
        return f" There are: {listed(name[:80] for name in names)}." if names else ""
