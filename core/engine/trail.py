"""A game's latest moves and the table that they began from: all that a seat's memory is worked out from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from turnout.core import limits
from turnout.core.engine.setting_up import Setup, set_up
from turnout.core.runtime.layout import State
from turnout.core.runtime.moves import Move

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine

Step = tuple[int | None, Move | str]  # a reason in place of a move changes nothing on the table

# A trail begins at a multiple of this, so a game has the same one however often it was saved on the way.
_LEG = limits.REMEMBERED_MOVES


class Checkpoint(NamedTuple):
    """Where a game without its whole past starts from."""

    state: State
    seq: int
    fixed_deal: bool
    finished: bool


Origin = Setup | Checkpoint


class Trail(NamedTuple):
    origin: Origin
    steps: tuple[Step, ...] = ()
    next_origin: Checkpoint | None = None  # kept in passing, to spare a replay

    @property
    def first_seq(self) -> int:
        return self.origin.seq if isinstance(self.origin, Checkpoint) else 0

    def first_state(self, machine: Machine) -> State:
        origin = self.origin
        return machine.copy(origin.state) if isinstance(origin, Checkpoint) else set_up(machine, origin)[0]

    def extended(self, machine: Machine, more: Sequence[Step], now: Checkpoint) -> Trail:
        """With the steps that lead on to `now`, and without those that are too long ago."""
        origin, steps, next_origin = self.origin, (*self.steps, *more), self.next_origin
        first_seq = (now.seq // _LEG - 1) * _LEG
        if (dropped := first_seq - self.first_seq) > 0:
            if next_origin is None or next_origin.seq != first_seq:
                try:
                    *_, state = states_after(machine, self.first_state(machine), steps[:dropped])
                except Exception:  # these moves came from a damaged snapshot
                    return Trail(now)
                next_origin = Checkpoint(state, first_seq, now.fixed_deal, False)
            origin, steps = next_origin, steps[dropped:]
        return Trail(origin, steps, next_origin if now.seq % _LEG else now)


def states_after(machine: Machine, state: State, steps: Sequence[Step]) -> Iterator[State]:
    """One state, changed in place by each step."""
    for seat, move in steps:
        if seat is not None and not isinstance(move, str):
            machine.play(state, seat, move)
        yield state
