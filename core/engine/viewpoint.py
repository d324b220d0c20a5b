"""Which parts of a state one viewer sees, and which it can only remember or guess."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from turnout.core.engine.events import Entry, entries_of, seen_by
from turnout.core.runtime import layout
from turnout.core.runtime.layout import State, Var, Zone, audience_of, pieces_in
from turnout.core.runtime.moves import Move

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

Event = dict[str, Any]
Spot = tuple[Zone, int | None]  # a zone and its owner
Guess = tuple[Any, ...]  # a value for each of a viewpoint's `hidden_vars`


class Viewpoint:
    def __init__(self, machine: Machine, viewer: int | None) -> None:
        self.machine, self.viewer = machine, viewer
        players, bit = machine.players, audience_of(viewer)
        self.open_spots: list[Spot] = []
        self.hidden_spots: list[Spot] = []
        for zone in machine.layout.zones.values():
            for owner in zone.each_owner(players):
                seen = zone.audience(owner, players) & bit
                (self.open_spots if seen else self.hidden_spots).append((zone, owner))
        self.open_vars: list[tuple[Var, int | None]] = []
        self.hidden_vars: list[tuple[Var, int | None]] = []
        for var in machine.layout.vars.values():
            for owner in () if var.derived else var.each_owner(players):
                seen = var.audience(owner, players) & bit
                (self.open_vars if seen else self.hidden_vars).append((var, owner))

    def spot_of(self, pointer: dict[str, Any]) -> Spot:
        """The zone that an event points at."""
        return self.machine.layout.zones[pointer["zone"]], pointer.get("seat", pointer.get("team"))

    def pool(self, state: State) -> list[int]:
        """The pieces in hidden zones. Anybody can count out which they are; sorting hides where they lie."""
        return sorted([p for zone, owner in self.hidden_spots for p in pieces_in(zone.held(state, owner))])

    def outline(self, state: State) -> list[Any]:
        """What the viewer sees but for the faces of pieces, in parts to compare with another state's."""
        return [
            *[state[slot] for slot in (layout.CURRENT, layout.TURN, layout.PHASE, layout.ENDING)],
            *[len(zone.held(state, owner)) for zone, owner in (*self.hidden_spots, *self.open_spots)],
            *[var.held(state, owner) for var, owner in self.open_vars],
        ]

    def outward(self, state: State) -> list[Any]:
        """The outline, and the faces."""
        faces = [sorted(pieces_in(zone.held(state, owner))) for zone, owner in self.open_spots]
        return self.outline(state) + faces

    def tops(self, state: State) -> list[list[int]]:
        topped = [(zone, owner) for zone, owner in self.hidden_spots if zone.seen_by == "top"]
        return [pieces_in(zone.held(state, owner))[-1:] for zone, owner in topped]

    def guess_in(self, state: State) -> Guess:
        return tuple([var.held(state, owner) for var, owner in self.hidden_vars])

    def suppose(self, state: State, guess: Guess) -> None:
        for (var, owner), value in zip(self.hidden_vars, guess, strict=True):
            var.store(state, owner, value)

    def events_among(self, entries: list[Entry]) -> list[Event]:
        return [event for entry in entries if (event := seen_by(entry, self.viewer))]


def entries_of_move(machine: Machine, before: State, seat: int, move: Move) -> list[Entry]:
    """The log of one move, for every viewer. The state is not changed."""
    narrating = machine.rules.machine(machine.players, "narrating")
    state = narrating.copy(before)
    narrating.play(state, seat, move)
    return entries_of(state[layout.LISTENER], 0)
