"""What a viewer may see of the table."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from turnout.core.engine.circumstances import spell_order
from turnout.core.engine.positions import encode_zone, spell_zone
from turnout.core.runtime import layout
from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.codec import to_public
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import Holder, State, Var, Zone, audience_of

if TYPE_CHECKING:
    from turnout.core.engine.game import Game
    from turnout.core.engine.machine import Machine


class Sight(NamedTuple):
    """What one viewer gets of a seat's holdings, or of the shared ones."""

    seat: int | None
    zones: list[tuple[Zone, int | None, bool]]  # with its owner, and whether the viewer sees all of it
    vars: list[Var]


def _sight(machine: Machine, viewer: int | None, seat: int | None) -> Sight:
    def owner(holder: Holder) -> int | None:
        return None if seat is None else holder.owner_for(seat)

    def sees(holder: Holder) -> bool:
        return bool(holder.audience(owner(holder), machine.players) & audience_of(viewer))

    zones = [zone for zone in machine.layout.zones.values() if (zone.per is None) == (seat is None)]
    vars_ = [var for var in machine.layout.vars.values() if (var.per is None) == (seat is None)]
    return Sight(seat, [(zone, owner(zone), sees(zone)) for zone in zones], [*filter(sees, vars_)])


def view_of(game: Game, viewer: int | None, to_encode: bool = False) -> dict[str, Any]:
    """One that is only for msgspec `to_encode` has parts that are JSON already."""
    machine, state = game._machine, game._state
    if viewer not in machine.sights:
        machine.sights[viewer] = [_sight(machine, viewer, seat) for seat in (None, *machine.seats)]
    shared, *seats = [_holdings(machine, state, sight, to_encode) for sight in machine.sights[viewer]]
    phase = machine.phase(state)
    view = {
        "variant": machine.rules.id,
        "seq": game.seq,
        "status": "playing" if game.result is None else "finished",
        "you": viewer,
        "to_move": list(game.to_move),
        "current": None if phase.simultaneous else state[layout.CURRENT],
        "phase": phase.id,
        "turn": state[layout.TURN],
        "zones": shared["zones"],
        "vars": shared["vars"],
        "seats": seats,
        "result": game.result and msgspec.to_builtins(game.result),
        "fixed_deal": game.fixed_deal,
    }
    if state[layout.OPENER]:
        view["opener"] = state[layout.OPENER]
    if machine.layout.ordered:
        view["order"] = spell_order(machine, state)
    if machine.match:
        view["match"] = machine.match.view(state)
    return view


def _holdings(machine: Machine, state: State, sight: Sight, to_encode: bool) -> dict[str, Any]:
    zones, vars_ = {}, {}
    for zone, owner, sees in sight.zones:
        contents = state[zone.slot] if owner is None else state[zone.slot][owner]
        if not sees and zone.is_closed:
            pieces: Any = []
        elif not (sees and to_encode) or zone.fanned:
            pieces = _pieces(machine, zone, contents, sees)
        elif zone.frame:
            pieces = encode_zone(contents, machine.deck)
        else:
            pieces = [*map(machine.deck.encoded_pieces.__getitem__, contents)]
        zones[zone.name] = {"count": len(contents), "pieces": pieces}
    for var in sight.vars:
        value = machine.read(state, var, sight.seat) if var.per or var.derived else state[var.slot]
        vars_[var.name] = value if var.is_plain else to_public(var.type, value, machine.deck.kinds)
    return {"seat": sight.seat, "zones": zones, "vars": vars_}


def _pieces(machine: Machine, zone: Zone, contents: Any, sees_all: bool) -> list[dict[str, Any]]:
    kinds = machine.deck.kinds
    hidden = 0 if sees_all else max(len(contents) - (zone.seen_by == "top"), 0)
    if isinstance(contents, Grid):
        covered = [{"hidden": True, "cell": coordinates(cell)} for cell in list(contents.pieces)[:hidden]]
        return covered + spell_zone(contents, machine.deck, hidden)
    if zone.fanned:
        return [
            {"hidden": True, "index": index} if index < hidden else {"kind": kinds[piece], "index": index}
            for index, piece in enumerate(contents)
        ]
    return [{"kind": kinds[piece]} for piece in contents[hidden:]]
