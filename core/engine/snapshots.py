"""A game as it stands, as JSON.

Pieces go by kind and zones by name, so a snapshot owes nothing to the compiler.
"""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core.engine import circumstances
from turnout.core.engine.game import Game, resumed
from turnout.core.engine.memory import Memory
from turnout.core.engine.positions import (
    Spell,
    by_owner,
    encode_zone,
    read_value,
    read_zone,
    spell_position,
    spell_zone,
)
from turnout.core.engine.setting_up import Setup
from turnout.core.engine.spelling import parse_move
from turnout.core.engine.trail import Checkpoint, Origin, Step, Trail
from turnout.core.errors import IllegalMove, RecordError, SetupError, shown
from turnout.core.language.types import PIECE, SEAT, list_of
from turnout.core.nodes import plain
from turnout.core.runtime import layout
from turnout.core.runtime.asking import Pause
from turnout.core.runtime.chance import Chance, Forced
from turnout.core.runtime.match import Match
from turnout.core.runtime.moves import Move
from turnout.core.runtime.order import Order

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine
    from turnout.core.engine.variant import Variant

FORMAT = 1
_KEPT = itemgetter(layout.OPENER, layout.ORDER, layout.PAUSE, layout.MATCH)


class _Result(msgspec.Struct):
    winners: list[int]
    scores: list[int]
    reason: str


class _Setup(msgspec.Struct):
    forcing: dict[str, Any] | None
    opener: int


class _Memory(msgspec.Struct):
    """The latest moves, each with its seat, and the set-up or the earlier snapshot that they began from."""

    moves: list[tuple[int, dict[str, Any]]]
    setup: _Setup | None = None
    snapshot: dict[str, Any] | None = None


class _Snapshot(msgspec.Struct):
    format: int
    players: int
    seq: int
    seed: str
    fixed_deal: bool
    chance_used: int
    forced_shuffles: dict[str, list[list[str]]]
    forced_rolls: list[int]
    current: int
    next: int | None
    turn: int
    round: int
    phase: str | None
    step: int
    position: dict[str, Any]
    out_of_play: list[str]
    result: _Result | None
    fault: str | None
    # These are left out of a game that does not use them.
    opener: int = 0
    order: Order | None = None
    pause: Pause | None = None
    match: Match | None = None
    played_by: dict[str, Any] | None = None
    retired: tuple[int, ...] = ()
    memory: _Memory | None = None


def check_format(data: object, what: str, newest: int) -> None:
    version = data.get("format") if isinstance(data, dict) else None
    if not isinstance(version, int) or isinstance(version, bool) or version < 1:
        found = "" if version is None else f", but {shown(version)}"
        raise RecordError(f"This is not {what}: it has no 'format' number{found}.")
    if version > newest:
        raise RecordError(
            f"This is {what} of format {version}, from a newer Turnout. This one reads up to {newest}."
        )


def encoded_snapshot(game: Game, memory: bool = True) -> bytes:
    return msgspec.json.encode(snapshot_of(game, encode_zone, memory))


def snapshot_of(game: Game, spell: Spell = spell_zone, memory: bool = True) -> dict[str, Any]:
    machine, state = game._machine, game._state
    chance: Chance = state[layout.CHANCE]
    forced, shuffles = chance.forced, {}
    for zone in machine.layout.zones.values():
        if forced and zone.slot in forced.shuffles:
            shuffles[zone.name] = [spell_zone(order, machine.deck) for order in forced.shuffles[zone.slot]]
    spelt = {
        "format": FORMAT,
        "players": machine.players,
        "seq": game.seq,
        "seed": str(chance.seed),
        "fixed_deal": game.fixed_deal,
        "chance_used": chance.uses,
        "forced_shuffles": shuffles,
        "forced_rolls": list(forced.rolls) if forced else [],
        "current": state[layout.CURRENT],
        "next": state[layout.NEXT],
        "turn": state[layout.TURN],
        "round": state[layout.ROUND],
        "phase": game.phase,
        "step": state[layout.STEP],
        "position": spell_position(machine, state, spell),
        "out_of_play": spell_zone(state[layout.ASIDE], machine.deck),
        "result": game.result and msgspec.to_builtins(game.result),
        "fault": game.fault,
    }
    opener, order, pause, match = _KEPT(state)
    played_by = machine.layout.watched and circumstances.spell_played_by(machine, state)
    if opener or order or pause or match or played_by or game.retired:
        rare = {
            "opener": opener,
            "order": order,
            "pause": pause,
            "match": match,
            "played_by": played_by,
            "retired": game.retired,
        }
        spelt |= msgspec.json.decode(msgspec.json.encode({name: each for name, each in rare.items() if each}))
    trail = game._remembered().trail if memory and game.result is None else None
    if trail and (trail.steps or isinstance(trail.origin, Setup)):
        moves = [[seat, move.to_dict()] for seat, move in trail.steps if isinstance(move, Move)]
        spelt["memory"] = _spell_origin(machine, trail.origin) | {"moves": moves}
    return spelt


def _spell_origin(machine: Machine, origin: Origin) -> dict[str, Any]:
    if isinstance(origin, Setup):
        return {"setup": {"forcing": plain(origin.forcing or None), "opener": origin.opener}}
    earlier = resumed(machine, machine.copy(origin.state), origin.seq, origin.fixed_deal, None)
    return {"snapshot": snapshot_of(earlier, memory=False)}


def _read_origin(machine: Machine, snapshot: _Snapshot, memory: _Memory) -> Origin:
    if memory.setup:
        return Setup(int(snapshot.seed), snapshot.fixed_deal, memory.setup.forcing, memory.setup.opener)
    earlier = msgspec.convert(memory.snapshot, _Snapshot)
    return Checkpoint(_state_of(machine, earlier), earlier.seq, earlier.fixed_deal, False)


def _read_trail(machine: Machine, snapshot: _Snapshot, memory: _Memory) -> Trail:
    steps = [(read_value(machine, SEAT, seat), parse_move(machine, move)) for seat, move in memory.moves]
    trail = Trail(_read_origin(machine, snapshot, memory), tuple(steps))
    if trail.first_seq + len(steps) != snapshot.seq:
        raise ValueError("the moves in its memory do not add up to its seq")
    return trail


def restore(rules: Variant, data: dict[str, Any], narrate: bool) -> Game:
    check_format(data, "a snapshot", FORMAT)
    try:
        snapshot = msgspec.convert(data, _Snapshot)
        machine = rules.machine(snapshot.players, "narrating" if narrate else "plain")
        state = _state_of(machine, snapshot)
        trail = _read_trail(machine, snapshot, snapshot.memory) if snapshot.memory else None
    except (ValueError, KeyError, SetupError, IllegalMove) as error:
        raise RecordError(f"This snapshot is damaged, or is not of these rules: {error}") from None
    result = msgspec.structs.asdict(snapshot.result) if snapshot.result else None
    game = resumed(machine, state, snapshot.seq, snapshot.fixed_deal, result)
    game._fault = snapshot.fault or game._fault
    game.retired = snapshot.retired
    if trail:
        game._memory = Memory(rules.machine(game.players), trail, game._checkpoint())
    return game


def pickled(game: Game) -> tuple[Any, ...]:
    origin, steps = game._origin, game._steps()
    if isinstance(origin, Setup):
        return _unpickled, (game.rules, snapshot_of(game), origin, steps)
    earlier = _spell_origin(game._machine, origin)["snapshot"] if steps else None
    return _unpickled, (game.rules, snapshot_of(game), earlier, steps)


def _unpickled(rules: Variant, snapshot: dict[str, Any], origin: Any, steps: list[Step]) -> Game:
    game = restore(rules, snapshot, narrate=False)
    if origin is not None:
        game._origin = origin if isinstance(origin, Setup) else restore(rules, origin, narrate=False)._origin
    for seat, move in steps:
        game._past = game._past, seat, move
    return game


def _state_of(machine: Machine, snapshot: _Snapshot) -> layout.State:
    state, zones = machine.copy(machine.initial), machine.layout.zones
    for zone in zones.values():
        for owner, written in by_owner(machine, zone, snapshot.position[zone.name]):
            zone.store(state, owner, read_zone(machine, zone, written))
    for var in machine.layout.vars.values():
        for owner, written in () if var.derived else by_owner(machine, var, snapshot.position[var.name]):
            # Text is taken as it stands: here the word "none" is a word.
            exact = var.type.name == "text" and isinstance(written, str)
            var.store(state, owner, written if exact else read_value(machine, var.type, written))
    shuffles = {
        zones[name].slot: tuple(map(tuple, read_value(machine, list_of(list_of(PIECE)), orders)))
        for name, orders in snapshot.forced_shuffles.items()
    }
    forced = Forced({}, shuffles, tuple(snapshot.forced_rolls)) if shuffles or snapshot.forced_rolls else None
    state[layout.CHANCE] = Chance(int(snapshot.seed), snapshot.chance_used, forced)
    state[layout.ASIDE] = [machine.deck.numbers[kind] for kind in snapshot.out_of_play]
    state[layout.CURRENT] = read_value(machine, SEAT, snapshot.current)
    state[layout.OPENER] = read_value(machine, SEAT, snapshot.opener)
    circumstances.restore_order(machine, state, snapshot.order)
    circumstances.restore_pause(machine, state, snapshot.pause)
    circumstances.restore_match(machine, state, snapshot.match)
    circumstances.give_played_by(machine, state, snapshot.played_by or {})
    state[layout.NEXT] = read_value(machine, SEAT.maybe(), snapshot.next)
    state[layout.TURN], state[layout.ROUND], state[layout.STEP] = snapshot.turn, snapshot.round, snapshot.step
    state[layout.PHASE] = (
        [phase.id for phase in machine.phases].index(snapshot.phase) if machine.phases else 0
    )
    return state
