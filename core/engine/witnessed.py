"""One past move as a viewer saw it, ready to be tried again on tables that the viewer thinks possible."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from turnout.core.engine.dealer import Dealer
from turnout.core.engine.knowledge import Piles, in_hindsight
from turnout.core.engine.spelling import parse_move
from turnout.core.engine.viewpoint import Event, Viewpoint
from turnout.core.runtime.layout import State
from turnout.core.runtime.moves import Move


class Witnessed:
    """Of the two real states, only what the viewer sees may be read."""

    def __init__(
        self, viewpoint: Viewpoint, piles: Piles, before: State, events: list[Event], after: State
    ) -> None:
        self.viewpoint, self.events = viewpoint, events
        self._piles, self._before, self._after = piles, before, after
        told = next(event for event in events if event["type"] == "move")
        self.seat: int = told["seat"]
        self._spelt: dict[str, Any] = told["data"]["move"]
        self.move = parse_move(viewpoint.machine, self._spelt)  # without the choices that were kept secret

    @cached_property
    def dealer(self) -> Dealer:
        """For the table before the move."""
        piles = in_hindsight(self.viewpoint, self._piles, self._before, self.events)
        return Dealer(self.viewpoint, piles, self._before)

    @cached_property
    def outcome(self) -> list[Any]:
        return self.viewpoint.outward(self._after)

    def possible_moves(self, state: State) -> list[Move]:
        """The legal moves that would have looked like this one."""
        moves = self.viewpoint.machine.legal_for(state, self.seat)
        if self.move in moves:
            return [self.move]
        form, seen = self.move.form, self.move.values
        shown = [number for number, field in enumerate(form.fields) if field.id in self._spelt]
        if len(shown) == len(seen):
            return []
        return [move for move in moves if move.form is form and all(move.values[n] == seen[n] for n in shown)]
