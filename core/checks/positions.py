"""Positions from real play, in a form that a new game can be opened at."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from turnout import Game, Rules
from turnout.core.errors import RuleFault, SetupError
from turnout.core.table_rules.roles import Roles

_USUAL_TABLE = 3  # the fewest at which a skip, a reverse and another turn all differ
_MOST_DRAWN = 3


def tables(rules: Rules, players: int | None, only: bool = False) -> Iterator[tuple[int, int]]:
    """Numbers of players and seeds, without end. Each round has every number, and the wanted one most."""
    counts = range(rules.min_players, rules.max_players + 1)
    first = players if players in counts else min(counts, key=lambda each: abs(each - _USUAL_TABLE))
    assert first is not None
    seeds = count(1)
    while True:
        for each in (first, first, first, *(other for other in counts if other != first and not only)):
            yield each, next(seeds)


def opened_at(rules: Rules, players: int, seed: int | str, given: Mapping[str, Any] | None) -> Game:
    """What these rules do not know of the position is left out."""
    known = rules.new_game(players, seed).position() if given else {}
    return rules.new_game(players, seed, given={k: v for k, v in (given or {}).items() if k in known})


def given_for(game: Game) -> dict[str, Any]:
    """A given position has its turn opened again, so what the opening drew goes back on the stock first."""
    position, roles = game.position(), Roles(game.rules.rulebook)
    hand, stock, seat = roles.get("hand"), roles.get("stock"), position["turn"]
    if hand is None or stock is None or not game.rules.rulebook.get("turn"):
        return position
    for drawn in range(min(_MOST_DRAWN, len(position[hand][seat])) + 1):
        hands = [list(each) for each in position[hand]]
        back = [hands[seat].pop() for _ in range(drawn)]
        given = {**position, hand: hands, stock: position[stock] + back}
        with suppress(SetupError, RuleFault):
            if game.rules.new_game(game.players, game.seed, given=given).position()[hand] == position[hand]:
                return given
    return position
