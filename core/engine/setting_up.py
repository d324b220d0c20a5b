"""From a seed, and whatever a test has forced, to the first decision."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core.engine.narration import narrated
from turnout.core.engine.positions import Given, read_value
from turnout.core.errors import SetupError, did_you_mean, shown
from turnout.core.language.types import INT, PIECE, Type, list_of
from turnout.core.runtime import chance
from turnout.core.runtime.chance import Chance, Forced, Stack
from turnout.core.runtime.layout import CHANCE, CURRENT, ENDING, GO_TO, LISTENER, NEXT, OPENER, ROUND, State

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

_FIRST = 0
_SEED_DIGITS = 80
SEEDS = 10**_SEED_DIGITS


class Setup(msgspec.Struct, frozen=True, gc=False):
    """All that a game begins from.

    `forcing` holds those of stacked, shuffles, rolls and given that were asked for.
    """

    seed: int
    fixed_deal: bool
    forcing: dict[str, Any] | None = None
    opener: int = 0


def read_seed(seed: object) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(16))
    if isinstance(seed, str) and seed.isascii() and seed.isdigit() and len(seed) <= _SEED_DIGITS:
        return int(seed)
    if hasattr(seed, "__index__") and not isinstance(seed, bool) and 0 <= seed.__index__() < SEEDS:
        return int(seed.__index__())
    raise SetupError(f"A seed is a whole number from 0, of up to {_SEED_DIGITS} digits; not {shown(seed)}.")


def set_up(machine: Machine, setup: Setup) -> tuple[State, int | None]:
    """The first state, and the seat whose turn it is. Raises SetupError, or RuleFault if the rules fail."""
    state = machine.copy(machine.initial)
    state[CHANCE] = Chance(setup.seed)
    if machine.can_step and setup.opener is _FIRST and not setup.forcing:
        try:
            return state, lay_out_and_begin(state, machine)
        except Exception as error:
            raise machine.fault(error) from error
    if setup.opener not in machine.seats or type(setup.opener) is not int:
        raise SetupError(f"The opener is a seat from 0 to {machine.players - 1}, not {shown(setup.opener)}.")
    state[OPENER] = state[CURRENT] = setup.opener
    given = _force(machine, state, setup.forcing) if setup.forcing else None
    if machine.mode == "tracing":
        state[LISTENER] = set()
    try:
        if machine.narrating:
            return state, narrated(machine, _first_decision, state, machine, given)
        return state, _first_decision(state, machine, given)
    except SetupError:
        raise
    except Exception as error:
        raise machine.fault(error) from error


def _first_decision(state: State, machine: Machine, given: Given | None) -> int | None:
    awaited = lay_out_and_begin(state, machine, given)
    return machine.match.deal_on(state) if machine.match and state[ENDING] else awaited


def lay_out_and_begin(state: State, machine: Machine, given: Given | None = None) -> int | None:
    opener = state[OPENER]
    if given:
        state[ROUND] = given.round
        given.keep(state, "match")
    machine.setup(state)
    if given:
        given.lay_out(state)
        given.keep(state, "played_by")
        if machine.narrating:
            state[LISTENER].forget_the_deal()
    machine.start(state, opener)
    if machine.phases:
        if given:
            given.set_vars(state)
        state[GO_TO] = given.phase if given and given.phase is not None else state[GO_TO] or 0
        machine.open_phase(state, opener)
    if given:
        given.set_vars(state)
        given.keep(state, "order")
        state[NEXT] = state[NEXT] if given.turn is None else given.turn
    if state[CHANCE].forced:
        chance.force(state, setting_up=False, stacked={})
    return machine.begin(state, opener)


def _force(machine: Machine, state: State, forcing: dict[str, Any]) -> Given | None:
    stacked = {}
    for name, (slot, wanted) in _by_pile(machine, forcing, "stacked", list_of(PIECE)).items():
        if lacking := Counter(wanted) - Counter(state[slot]):
            kind = machine.deck.kinds[min(lacking)]
            raise SetupError(
                f"stacked.{name}: it starts with only {state[slot].count(min(lacking))} of '{kind}'."
            )
        chance.bring_to_top(state[slot], wanted)
        stacked[slot] = Stack(tuple(wanted), tuple(state[slot]))
    orders = _by_pile(machine, forcing, "shuffles", list_of(list_of(PIECE))).values()
    try:
        rolls = read_value(machine, list_of(INT), forcing.get("rolls", []))
    except ValueError as error:
        raise SetupError(f"rolls: {error}") from None
    if stray := set(rolls).difference(*machine.deck.dice.values()):
        raise SetupError(f"rolls: no die of this game shows {min(stray)}.")
    forced = Forced(
        stacked, {slot: tuple(map(tuple, each)) for slot, each in orders}, tuple(rolls), setting_up=True
    )
    state[CHANCE] = Chance(state[CHANCE].seed, 0, forced)
    return Given(machine, forcing["given"]) if "given" in forcing else None


def _by_pile(machine: Machine, forcing: dict[str, Any], key: str, type: Type) -> dict[str, tuple[int, Any]]:
    written = forcing.get(key, {})
    if not isinstance(written, Mapping):
        raise SetupError(f"'{key}' maps the name of a pile to its pieces; it cannot be {shown(written)}.")
    piles = {
        zone.name: zone.slot for zone in machine.layout.zones.values() if not zone.per and not zone.frame
    }
    found = {}
    for name, pieces in written.items():
        if name not in piles:
            raise SetupError(f"{key}: {shown(name)} is not a shared pile.{did_you_mean(str(name), piles)}")
        try:
            found[name] = piles[name], read_value(machine, type, pieces)
        except ValueError as error:
            raise SetupError(f"{key}.{name}: {error}") from None
    return found
