"""Moves that go to the quickest: those out of turn, and races. Bots hold back, to give people a chance."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from turnout.api import settings
from turnout.api.tables.state import Rush, Setup, State
from turnout.core.bots import races
from turnout.core.errors import RuleError

if TYPE_CHECKING:
    from turnout import Game


def rush_in(game: Game, setup: Setup, state: State, now: float, same_step: bool) -> Rush | None:
    bots = [number for number, seat in enumerate(state.seats) if seat.bot]
    if not bots or not game.to_move:
        return None
    people = [number for number in range(game.players) if number not in bots]
    awaited = [seat for seat in game.to_move if seat in bots]
    after_a_pause = round(now + setup.bot_delay + settings.HEAD_START_SECONDS, 3)
    if awaited and setup.wait_for_bots:  # nobody is shown the table until the bots have moved
        after_a_pause = 0.0
    running = state.rush if same_step and state.rush and state.rush.is_race else None
    if awaited and (running or races.is_race(game)):
        at = (running.at if running else after_a_pause) if len(awaited) < len(game.to_move) else 0.0
        return Rush(at, tuple(races.quickest_first(game, awaited)), is_race=True)
    with suppress(RuleError):  # a seat whose moves cannot be listed makes none
        # Once between awaited moves, or an action that is always open would be taken for ever.
        fresh = [seat for seat in bots if seat not in state.cut_in and not state.seats[seat].conceded]
        if races.allows_moves_out_of_turn(game.rules) and (able := races.able_to_cut_in(game, fresh)):
            return Rush(after_a_pause if any(map(game.legal_moves, people)) else 0.0, tuple(able))
    return None
