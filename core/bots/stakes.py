"""Whether a game is played for its score, as poker is, and not just to come first."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Rules

_GAMES = 20
_FUEL = 10_000_000  # for all of them
_EACH_MOVE = 5_000


def is_for_stakes(rules: Rules, players: int) -> bool:
    """As `scoring.stakes` says. Otherwise, whether in random games one seat's gain is the others' loss."""
    scoring = rules.rulebook.get("scoring", {})
    if "stakes" in scoring or "score" not in scoring:
        return bool(scoring.get("stakes"))
    rng, fuel, changed_hands = Random(0), _FUEL, False
    try:
        for seed in range(_GAMES):
            game = rules.new_game(players, seed)
            while game.to_move and fuel > 0:
                move = rng.choice(game.legal_moves())
                fuel -= _EACH_MOVE + game.fuel_used + game.fuel_for(move)
                game.play(move)
            if game.result is None:
                break
            if sum(game.scores()):
                return False
            changed_hands = changed_hands or any(game.scores())
    except RuleError:
        return False
    return changed_hands
