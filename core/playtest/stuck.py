"""Why nobody has a move in a game that is stuck."""

from __future__ import annotations

from typing import TYPE_CHECKING

from turnout.core.errors import IllegalMove, RuleFault, listed
from turnout.core.table_rules.roles import Roles

if TYPE_CHECKING:
    from turnout import Game


def refusals_in(game: Game) -> list[str]:
    """A line for each rule that refuses a move of the seat whose turn it is. It may tell of secrets."""
    roles, position = Roles(game.rules.rulebook), game.position()
    seat, hand = position["turn"], roles.get("hand")
    reopened = game.copy(memory=False)
    reopened.result, reopened.to_move = None, (seat,)
    refused: dict[tuple[str, str, str], list[str]] = {}
    for action in map(str, game.rules.rulebook["actions"]):
        choice = roles.move(action).piece
        pieces = dict.fromkeys(position[hand][seat]) if choice and hand else {}
        for piece in pieces or [""]:
            try:
                reopened.choices({"action": action, **({str(choice): piece} if piece else {})}, seat)
            except (IllegalMove, RuleFault) as error:
                if error.rule not in ("wrong-phase", "not-asked", "out-of-turn-only"):
                    of = f" of the house rule '{error.house_rule}'" if error.house_rule else ""
                    refused.setdefault((action, f"'{error.rule}'{of}", str(error)), []).append(piece)
    return [
        f"Seat {seat} cannot {action}{f' {listed(pieces)}' if pieces[0] else ''}, by the rule {rule}: {words}"
        for (action, rule, words), pieces in refused.items()
    ]
