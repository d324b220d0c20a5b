"""Chance that a seed fixes for good.

The nth use of chance reads SHAKE-128 of the seed and n. That is the same on every platform, takes no copying,
and what has been dealt says nothing about what is to come.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import shake_128
from operator import mod
from struct import Struct
from typing import Any

import msgspec

from turnout.core.runtime.faults import Fault
from turnout.core.runtime.hearing import is_heard
from turnout.core.runtime.layout import CHANCE, LISTENER, State


class Stack(msgspec.Struct, frozen=True):
    """Pieces that the set-up must find on top of a pile, and what that pile held when they were last put
    there.
    """

    wanted: tuple[int, ...]
    held: tuple[int, ...]


class Forced(msgspec.Struct, frozen=True):
    """Outcomes that a test has asked for and not yet had. Piles go by their slots."""

    stacked: dict[int, Stack] = {}
    shuffles: dict[int, tuple[tuple[int, ...], ...]] = {}
    rolls: tuple[int, ...] = ()
    setting_up: bool = False


class Chance(msgspec.Struct, frozen=True, gc=False):
    seed: int
    uses: int = 0
    forced: Forced | None = None


@lru_cache(256)
def _reader(count: int) -> Callable[[bytes], tuple[int, ...]]:
    return Struct(f"<{count}I").unpack


@lru_cache(32)
def _counting_down(count: int) -> tuple[int, ...]:
    return tuple(range(count, 0, -1))


def _numbers(state: State, count: int) -> tuple[int, ...]:
    chance: Chance = state[CHANCE]
    state[CHANCE] = Chance(chance.seed, chance.uses + 1, chance.forced)
    return _reader(count)(shake_128(b"turnout/%d/%d" % (chance.seed, chance.uses)).digest(4 * count))


def force(state: State, **changes: Any) -> None:
    chance: Chance = state[CHANCE]
    state[CHANCE] = Chance(
        chance.seed, chance.uses, msgspec.structs.replace(chance.forced or Forced(), **changes)
    )


def shuffle(state: State, pile: list[int]) -> None:
    """Fisher and Yates's method.

    Taking 32-bit numbers modulo a pile's size is uneven by a millionth at most.
    """
    count = len(pile)
    pile[:] = [*map(pile.pop, map(mod, _numbers(state, count), _counting_down(count)))]
    if state[CHANCE].forced is not None:
        _arrange(state, pile, state[CHANCE].forced)


def _arrange(state: State, pile: list[int], forced: Forced) -> None:
    if forced.setting_up:
        for slot, stack in forced.stacked.items():
            if state[slot] is pile:
                # What an earlier shuffle put on top and the set-up has since taken is not wanted again.
                wanted = _less(stack.wanted, Counter(stack.held) - Counter(pile))
                bring_to_top(pile, wanted)
                force(state, stacked={**forced.stacked, slot: Stack(wanted, tuple(pile))})
        return
    for slot, orders in forced.shuffles.items():
        if state[slot] is pile and orders:
            if Counter(orders[0]) - Counter(pile):
                raise Fault("the forced shuffle names a piece that is not in the pile")
            bring_to_top(pile, orders[0])
            force(state, shuffles={**forced.shuffles, slot: orders[1:]})


def _less(pieces: Sequence[int], unwanted: Counter[int]) -> tuple[int, ...]:
    kept = []
    for piece in pieces:
        if unwanted[piece] > 0:
            unwanted[piece] -= 1
        else:
            kept.append(piece)
    return tuple(kept)


def bring_to_top(pile: list[int], wanted: Sequence[int]) -> None:
    """Rearranges the pile so that `wanted` come off it first, in order."""
    pile[:] = (*_less(pile, Counter(wanted)), *reversed(wanted))


def roll(state: State, faces: tuple[int, ...], count: int) -> list[int]:
    rolled = [faces[number % len(faces)] for number in _numbers(state, count)]
    forced: Forced | None = state[CHANCE].forced
    if forced is not None and forced.rolls:
        fixed = forced.rolls[:count]
        if stray := set(fixed) - set(faces):
            raise Fault(f"the forced roll {min(stray)} is not a face of this die")
        rolled[: len(fixed)] = fixed
        force(state, rolls=forced.rolls[count:])
    return rolled


def pick(state: State, items: Sequence[Any]) -> Any:
    if not items:
        return None
    index = _numbers(state, 1)[0] % len(items)
    if is_heard(state):
        state[LISTENER].picked(index, len(items))
    return items[index]
