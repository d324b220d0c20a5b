"""A pause in play, while the game awaits the seats that an action with `asked` calls on."""

from __future__ import annotations

import msgspec

from turnout.core.runtime.layout import ENDING, ENDS, GO_TO, PAUSE, STEP, State


class Pause(msgspec.Struct, frozen=True, gc=False):
    """Where play goes on from, and what the earlier effects had asked for."""

    mover: int
    in_turn: bool
    ends: int
    go_to: int | None
    ending: int


def pause(state: State, mover: int, in_turn: bool, ends: int) -> None:
    """All the answers to one question are one simultaneous step."""
    state[STEP] += state[PAUSE] is None
    state[PAUSE] = Pause(mover, bool(in_turn), ends, state[GO_TO], state[ENDING])
    state[ENDS], state[GO_TO], state[ENDING] = 0, None, 0


def resume(state: State, ends: int) -> tuple[int, bool, int]:
    """After an answer: the mover, whether it was in its turn, and all that is to end."""
    paused: Pause = state[PAUSE]
    state[GO_TO] = paused.go_to if state[GO_TO] is None else state[GO_TO]
    state[ENDING] = paused.ending or state[ENDING]
    return paused.mover, paused.in_turn, paused.ends | ends
