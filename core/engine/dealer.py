"""Deals the hidden pieces anew, in agreement with what a viewer knows of them."""

from __future__ import annotations

from collections import Counter
from random import Random

from turnout.core import limits
from turnout.core.engine.knowledge import Piles, nothing_known
from turnout.core.engine.piles import Kinds, is_one_kind
from turnout.core.engine.viewpoint import Guess, Spot, Viewpoint
from turnout.core.runtime import layout
from turnout.core.runtime.chance import Chance
from turnout.core.runtime.layout import State

Shares = dict[Kinds, list[int]]


class Dealer:
    """It reads only what the viewer sees of the state, so nothing of where the pieces really lie survives."""

    def __init__(self, viewpoint: Viewpoint, piles: Piles, state: State) -> None:
        self._viewpoint, self._state = viewpoint, state
        if not self._plan(piles):  # what was inferred cannot all be so
            self._plan(nothing_known(viewpoint, state))

    def _plan(self, piles: Piles) -> bool:
        self.piles = piles
        pool, needs = Counter(self._viewpoint.pool(self._state)), Counter[Kinds]()
        for pile in piles.values():
            for packet in pile.packets:
                needs.update(packet)
        self._known = {
            kinds: [kinds.bit_length() - 1] * n for kinds, n in needs.items() if is_one_kind(kinds)
        }
        pool.subtract(piece for pieces in self._known.values() for piece in pieces)
        self._pool = list(pool.elements())

        def slack(kinds: Kinds) -> tuple[int, int]:
            return sum([kinds >> piece & 1 for piece in self._pool]), kinds

        self._needs = [
            (kinds, needs[kinds]) for kinds in sorted(needs.keys() - self._known.keys(), key=slack)
        ]
        return min(pool.values(), default=0) >= 0 and self._shares(Random(0)) is not None

    def deal(self, rng: Random, guess: Guess) -> State:
        state = self._viewpoint.machine.copy(self._state)
        shares = self._shares(rng)
        assert shares is not None
        for spot, pile in self.piles.items():
            pieces: list[int] = []
            for packet in pile.packets:
                first = len(pieces)
                for kinds, count in packet.items():
                    pieces += shares[kinds][-count:]
                    del shares[kinds][-count:]
                if len(packet) > 1:
                    pieces[first:] = sorted(pieces[first:], key=lambda _: rng.random())
            fill(state, spot, pieces)
        self._viewpoint.suppose(state, guess)
        state[layout.CHANCE] = Chance(rng.getrandbits(128))
        state[layout.LISTENER], state[layout.FUEL] = None, limits.FUEL
        return state

    def _shares(self, rng: Random) -> Shares | None:
        """Pieces for each set of kinds, the narrowest first. None if no deal fits."""
        chance, rest = rng.random, self._pool
        shares: Shares = {}
        for kinds, count in self._needs:
            fitting = [piece for piece in rest if kinds >> piece & 1]
            unfit = [piece for piece in rest if not kinds >> piece & 1] if len(fitting) < len(rest) else []
            left = range(len(fitting), max(len(fitting) - count, 0), -1)
            shares[kinds] = [fitting.pop(int(chance() * among)) for among in left]
            rest = unfit + fitting
            if len(left) < count:
                rng.shuffle(rest)
                if not all(_borrow(kinds, shares, rest) for _ in range(count - len(left))):
                    return None
        return shares | {kinds: pieces.copy() for kinds, pieces in self._known.items()}


def _borrow(needy: Kinds, shares: Shares, rest: list[int]) -> bool:
    """Gives one more piece to a share, from another that makes it up from a third, and so on to the rest."""
    owes: dict[Kinds, tuple[Kinds, int]] = {}
    reached = [needy]
    for kinds in reached:
        piece = next((piece for piece in rest if kinds >> piece & 1), None)
        if piece is not None:
            rest.remove(piece)
            while kinds != needy:
                taker, given = owes[kinds]
                shares[kinds][shares[kinds].index(given)] = piece
                kinds, piece = taker, given
            shares[needy].append(piece)
            return True
        for other, pieces in shares.items():
            if other not in reached and (spare := next((p for p in pieces if kinds >> p & 1), None)):
                owes[other] = kinds, spare
                reached.append(other)
    return False


def fill(state: State, spot: Spot, pieces: list[int]) -> None:
    """Puts these in place of a hidden zone's pieces. On a grid they keep the cells, which everybody sees."""
    zone, owner = spot
    if zone.frame is None:
        zone.store(state, owner, pieces)
        return
    old, grid = zone.held(state, owner), zone.frame.new_grid()
    for number, (cell, piece) in enumerate(zip(old.pieces, pieces, strict=True), 1):
        in_sight = zone.seen_by == "top" and number == len(pieces)
        grid.put(piece, cell, old.rotations.get(cell, 0) if in_sight else 0)
    zone.store(state, owner, grid)
