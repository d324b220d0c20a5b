"""Whether a game is played for its score, as poker is, and not just to come first."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Rules

_GAMES = 20
_MOVES = 2_000  # in all of them


def is_for_stakes(rules: Rules, players: int) -> bool:
    """As `scoring.stakes` says. Otherwise, whether in random games one seat's gain is the others' loss."""
    scoring = rules.rulebook.get("scoring", {})
    if "stakes" in scoring or "score" not in scoring:
        return bool(scoring.get("stakes"))
    rng, moves_left, changed_hands = Random(0), _MOVES, False
    try:
        for seed in range(_GAMES):
            game = rules.new_game(players, seed)
            while game.to_move and game.seq < moves_left // 4:
                game.play(rng.choice(game.legal_moves()))
            if game.result is None:
                break
            if sum(game.scores()):
                return False
            moves_left, changed_hands = moves_left - game.seq, changed_hands or any(game.scores())
    except RuleError:
        return False
    return changed_hands
