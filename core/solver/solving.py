"""From rules to an answer: read the puzzle, search, and let the engine judge the layout."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from turnout.core.errors import IllegalMove, SetupError, TurnoutError, listed
from turnout.core.solver.answer import Answer, Progress
from turnout.core.solver.puzzle import Placing, read_puzzle

if TYPE_CHECKING:
    from turnout import Rules

DEFAULT_TIME_LIMIT = 300.0
MOST_PLACEMENTS = 500_000  # each is a variable, and memory grows with them


class SolverMissing(TurnoutError):
    """OR-Tools is not installed."""


def solve(
    rules: Rules,
    *,
    connected: bool = False,
    seed: int | str = 0,
    time_limit: float = DEFAULT_TIME_LIMIT,
    progress: Callable[[Progress], None] | None = None,
) -> Answer:
    """With `connected`, the tiles must make one network. Raises SetupError if the game is no such puzzle."""
    if not time_limit > 0:
        raise SetupError(f"The time limit must be more than 0 seconds, not {time_limit:g}.")
    described = rules.describe()
    puzzle, placing = read_puzzle(described)
    if puzzle.spare >= 0 and puzzle.placements > MOST_PLACEMENTS:
        raise SetupError(
            f"This puzzle has {puzzle.placements:,} ways to lay one tile (cells × kinds × rotations), "
            f"and the solver takes at most {MOST_PLACEMENTS:,}."
        )
    game = rules.new_game(players=1, seed=seed)
    try:
        from turnout.core.solver.search import Search
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] != "ortools":
            raise
        raise SolverMissing(
            "The solver needs OR-Tools, which is an extra. Install it with: pip install 'turnout[solve]'"
        ) from None

    began = time.monotonic()
    search = Search(puzzle, connected=connected, seed=str(seed), time_limit=time_limit, progress=progress)
    found = search.run()
    seconds = time.monotonic() - began
    answer = Answer(found.status, found.reason, puzzle.width, puzzle.height, search.geometries, seconds)

    def unknown(reason: str) -> Answer:
        return replace(answer, status="unknown", reason=reason)

    if found.status == "impossible" and (loosening := _may_loosen(described, placing)):
        return unknown(
            f"There is no closed layout. {found.reason} But the solver does not model what "
            f"{listed(loosening)} changed, so there may be another way to win."
        )
    if found.status != "solved":
        return answer

    networks = puzzle.networks(found.layout)
    moves = [placing.move(cell, found.layout[cell]) for network in networks for cell in network]
    for number, move in enumerate(moves, 1):
        try:
            game.play(move)
        except IllegalMove as refusal:
            return unknown(
                f"A closed layout exists, but its move {number} is refused by the rule '{refusal.rule}', "
                f"which the solver does not model: {refusal}"
            )
    if not game.result or not game.result["winners"]:
        return unknown("A closed layout exists, but laying it does not win under these rules.")
    return replace(
        answer,
        reason="The layout has been played through the engine to a win.",
        networks=len(networks),
        moves=moves,
        layout=found.layout,
        record=game.record(),
    )


def _may_loosen(described: Mapping[str, Any], placing: Placing) -> list[str]:
    """The house rules that might allow a win without a closed layout."""

    def is_harmless(change: Mapping[str, Any]) -> bool:
        match change["path"].split("."):
            case ["deck" | "options" | "display" | "title" | "about", *_]:
                return True
            case ["zones", placing.zone, "width" | "height" | "about"]:
                return True
            case ["actions", _, "rules", _]:
                return bool(change["op"] == "add")
        return False

    changes = [change for change in described["changes"] if change["house_rule"] and not is_harmless(change)]
    return list(dict.fromkeys(change["house_rule"] for change in changes))
