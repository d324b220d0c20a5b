"""What each viewer remembers of a game. It is worked out from the trail when first asked for, so play that
never asks pays nothing.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from functools import cache, partial
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from turnout.core.engine import knowledge
from turnout.core.engine.dealer import Dealer
from turnout.core.engine.events import Entry, entries_of
from turnout.core.engine.guesses import first_guesses, guesses_after
from turnout.core.engine.inference import inferred
from turnout.core.engine.positions import spell_position
from turnout.core.engine.setting_up import Setup
from turnout.core.engine.trail import Checkpoint, Origin, Step, Trail, states_after
from turnout.core.engine.viewpoint import Event, Guess, Viewpoint, entries_of_move
from turnout.core.engine.witnessed import Witnessed
from turnout.core.runtime.layout import CHANCE, LISTENER, State

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine


class _Belief(NamedTuple):
    piles: knowledge.Piles
    guesses: list[Guess]


class _Past(NamedTuple):
    """One move played again."""

    seq: int
    before: State
    after: State
    entries: Callable[[], list[Entry]]


class Memory:
    """Of one game at one seq. Its copies share it, and a later one goes on from what this has found."""

    def __init__(self, machine: Machine, trail: Trail, now: Checkpoint) -> None:
        self.machine, self.trail, self.now = machine, trail, now
        self._source: Glimpse | None = None
        self._beliefs: dict[int | None, tuple[Checkpoint, _Belief]] = {}
        self._digests: dict[int | None, tuple[Checkpoint, bytes]] = {}
        self._dealers: dict[int | None, tuple[Dealer, list[Guess]]] = {}

    @classmethod
    def of(
        cls,
        machine: Machine,
        origin: Origin,
        steps: list[Step],
        now: Checkpoint,
        source: Glimpse | None = None,
    ) -> Memory:
        memory = cls(machine, Trail(origin).extended(machine, steps, now), now)
        memory._source = source if memory.trail.origin is origin else None
        return memory

    def after(self, steps: list[Step], now: Checkpoint) -> Memory:
        later = Memory(self.machine, self.trail.extended(self.machine, steps, now), now)
        if later.trail.origin is self.trail.origin:
            later._source, later._beliefs, later._digests = self._source, {**self._beliefs}, {**self._digests}
        return later

    def dealt(self, viewer: int | None, rng: Random) -> State:
        """A state that agrees with all that the viewer knows, and rests on nothing else."""
        if viewer not in self._dealers:
            belief = self._belief(viewer)
            dealer = Dealer(Viewpoint(self.machine, viewer), belief.piles, self.now.state)
            self._dealers[viewer] = dealer, belief.guesses
        dealer, guesses = self._dealers[viewer]
        return dealer.deal(rng, guesses[int(rng.random() * len(guesses))])

    def digest(self, viewer: int | None) -> bytes:
        """Stands for every event that the viewer was sent, and every table that it saw."""
        viewpoint = Viewpoint(self.machine, viewer)

        def then(digest: bytes, events: list[Event], state: State) -> bytes:
            told = [(event["type"], event["seat"], event["data"], event["text"]) for event in events]
            shown = json.dumps([told, viewpoint.outward(state), viewpoint.tops(state)]).encode()
            return hashlib.blake2b(digest + shown, digest_size=16).digest()

        def followed() -> bytes:
            since, digest = self._digests.get(viewer, (None, b""))
            if since is None and self._source and self._source.viewer == viewer:
                digest = self._source.memory.digest(viewer)
            elif since is None:
                digest = then(b"", self._opening(viewpoint), self.trail.first_state(self.machine))
            for past in self._replayed(since):
                digest = then(digest, viewpoint.events_among(past.entries()), past.after)
            return digest

        try:
            digest = followed()
        except _OffTheTrail:
            digest = then(b"", [], self.now.state)
        self._digests[viewer] = self.now, digest
        return digest

    def _belief(self, viewer: int | None) -> _Belief:
        viewpoint, state = Viewpoint(self.machine, viewer), self.now.state
        if not viewpoint.hidden_spots and not viewpoint.hidden_vars:
            return _Belief({}, [()])
        since, belief = self._beliefs.get(viewer, (None, None))
        try:
            belief = self._followed(viewpoint, belief, self._replayed(since))
        except _OffTheTrail:
            belief = _Belief(
                knowledge.nothing_known(viewpoint, state), first_guesses(viewpoint, state, False)
            )
        self._beliefs[viewer] = self.now, belief
        return belief

    def _followed(self, viewpoint: Viewpoint, belief: _Belief | None, moves: list[_Past]) -> _Belief:
        for number in reversed(range(0 if viewpoint.hidden_vars else len(moves))):
            if _deals_afresh(viewpoint, moves[number]):
                moves, belief = moves[number:], _Belief({}, [()])
                belief.piles.update(knowledge.nothing_known(viewpoint, moves[0].before))
                break
        piles, guesses = belief or self._first_belief(viewpoint)
        for seq, before, after, entries in moves:
            events = viewpoint.events_among(entries())
            if any(event["type"] == "move" for event in events):
                seen = Witnessed(viewpoint, piles, before, events, after)
                piles, guesses = inferred(seen, piles, guesses[0]), guesses_after(seen, guesses, seq)
            piles = knowledge.followed(viewpoint, piles, before, events, after)
        return _Belief(piles, guesses)

    def _first_belief(self, viewpoint: Viewpoint) -> _Belief:
        if self._source and self._source.viewer == viewpoint.viewer:
            return self._source.memory._belief(viewpoint.viewer)
        state, box, events = (
            self.trail.first_state(self.machine),
            self.machine.initial,
            self._opening(viewpoint),
        )
        piles = knowledge.followed(viewpoint, knowledge.nothing_known(viewpoint, box), box, events, state)
        return _Belief(piles, first_guesses(viewpoint, state, just_dealt=self._was_dealt()))

    def _was_dealt(self) -> bool:
        origin = self.trail.origin
        return isinstance(origin, Setup) and "given" not in (origin.forcing or ())

    def _opening(self, viewpoint: Viewpoint) -> list[Event]:
        if not self._was_dealt():
            return []
        narrating = self.machine.rules.machine(self.machine.players, "narrating")
        return viewpoint.events_among(entries_of(self.trail.first_state(narrating)[LISTENER], 0))

    def _replayed(self, since: Checkpoint | None) -> list[_Past]:
        """The moves after that point, or all of the trail."""
        machine, trail, moves = self.machine, self.trail, []
        seq = since.seq if since else trail.first_seq
        steps = trail.steps[seq - trail.first_seq :]
        try:
            before = since.state if since else trail.first_state(machine)
            states = states_after(machine, machine.copy(before), steps)
            for (seat, move), state in zip(steps, states, strict=True):
                seq, after = seq + 1, machine.copy(state)
                if seat is not None and not isinstance(move, str):
                    entries = cache(partial(entries_of_move, machine, before, seat, move))
                    moves.append(_Past(seq, before, after, entries))
                before = after
        except Exception as error:
            raise _OffTheTrail from error
        if spell_position(machine, before) != spell_position(machine, self.now.state):
            raise _OffTheTrail
        return moves


class Glimpse(NamedTuple):
    """What a resampled game has of the real one's memory: that of the viewer it was dealt for."""

    viewer: int | None
    memory: Memory


class _OffTheTrail(Exception):
    """The moves do not lead to the game as it stands, as when a snapshot has been edited."""


def _deals_afresh(viewpoint: Viewpoint, past: _Past) -> bool:
    """Whether the move shuffles every piece together, so that nothing before it is worth working out."""
    if past.before[CHANCE].uses == past.after[CHANCE].uses:
        return False
    in_play = knowledge.pieces_in_play(viewpoint, past.before)
    return any(len(entry.get("chance", {}).get("order", ())) == in_play for entry in past.entries())
