"""What all of one compilation shares."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from turnout.core.compiler.code import Block, guarded
from turnout.core.compiler.module import Mode, Module
from turnout.core.compiler.program import Program
from turnout.core.compiler.switches import Optimisations
from turnout.core.language.tree import Local, Site
from turnout.core.runtime.bitboard import BitFrame
from turnout.core.runtime.layout import LISTENER, Holder
from turnout.core.runtime.routes import Lanes

HEARER = f"S[{LISTENER}]"


class Seats:
    """What a template knows as {table.others} and the like."""

    def __init__(self, program: Program, players: int) -> None:
        rulebook, layout, seats = program.rulebook, program.layout, tuple(range(players))
        sides = rulebook.teams or players
        self._program = program
        self.players = seats
        self.others = tuple(seats[seat + 1 :] + seats[:seat] for seat in seats)
        self.teammates = tuple(
            tuple(s for s in self.others[seat] if s % sides == seat % sides) for seat in seats
        )
        self.teams = tuple(seats[side::sides] for side in range(min(sides, players)))
        self.phases = tuple(phase.id for phase in rulebook.phases)
        self.deck = list(program.deck.pieces)
        self.zones, self.authored = layout.zones, layout.watched
        self.direction = layout.direction and layout.direction.slot

    @cached_property
    def lanes(self) -> Lanes:
        return self._program.lanes


class Unit(Module):
    def __init__(self, program: Program, players: int, mode: Mode, optimisations: Optimisations) -> None:
        super().__init__(players, optimisations)
        self.program, self.mode = program, mode
        self.rulebook, self.deck, self.layout = program.rulebook, program.deck, program.layout
        self.narrating = mode == "narrating"
        self.tables = {"table": Seats(program, players), "edges": program.edges}
        self.zone_slots = frozenset(zone.slot for zone in self.layout.zones.values())
        self.helpers: dict[Any, str] = {}  # the function for each helper, as each lowering has it
        self.secrets: dict[Local, str] = {}  # the local that says who may know each local's value
        self.wanted: list[
            str
        ] = []  # functions that generated code calls by name, and that are yet to be made
        self.builders: dict[str, Callable[[], None]] = {}

    def holder(self, name: str) -> Holder:
        return self.layout.zones.get(name) or self.layout.vars[name]

    def bit_frame(self, zones: frozenset[str] | None) -> BitFrame | None:
        """The frame of a grid that is known to be a bitboard."""
        frame = self.layout.zones[min(zones)].frame if zones and len(zones) == 1 else None
        return frame if isinstance(frame, BitFrame) else None

    def can(self, action: str) -> str:
        self.wanted.append(name := f"can{list(self.rulebook.actions).index(action)}")
        return name

    def tell(self, event: str) -> Block:
        """Calls a method of the narrator, if this compilation has one."""
        return guarded(f"{HEARER}.listening", [f"{HEARER}.{event}"]) if self.narrating else []

    def trace(self, site: Site) -> Block:
        """Notes that a rule came into play, if this compilation is for that."""
        return [f"{HEARER}.add({self.ref(site.path)})"] if self.mode == "tracing" else []
