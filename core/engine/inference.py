"""What the rules imply about a hidden hand, found by trying a past move with other pieces in that hand.

A player who did not follow suit has none, because with any card of the suit the move is refused. One who said
"go fish" has none of the rank, because with one the move turns out otherwise. No rule is read, only run.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from operator import or_
from random import Random

from turnout.core import limits
from turnout.core.engine.dealer import fill
from turnout.core.engine.knowledge import Piles
from turnout.core.engine.piles import Kinds, is_one_kind, listed
from turnout.core.engine.viewpoint import Guess, Spot
from turnout.core.engine.witnessed import Witnessed
from turnout.core.runtime.layout import FUEL, State, pieces_in

_FUEL_FOR_A_MOVE = 3_000_000
_FUEL_FOR_A_TRIAL = 3_000  # besides what its rules burn
_TRIES_FOR_A_WITNESS = 60
_CHANCE = ("shuffle", "roll", "deal_start")

Hand = list[int]  # pieces for the places of a pile that are not known
Test = Callable[[Hand], bool]


def inferred(seen: Witnessed, piles: Piles, guess: Guess) -> Piles:
    """What is known of the table before the move, given that it could be made and turned out as it did."""
    piles, involved = dict(piles), _seats_involved(seen)
    for spot, pile in piles.items():
        zone, owner = spot
        if pile.size and owner is not None and owner in map(zone.owner_for, involved):
            with suppress(Exception):  # a rule may fail on a table that never was; then nothing is learnt
                trial = _Trial(seen, spot, guess)
                ruled_out, one_of = trial.findings()
                piles[spot] = pile = pile.copy()
                pile.narrow(~ruled_out)
                if one_of:
                    pile.holds([one_of])
    return piles


def _seats_involved(seen: Witnessed) -> set[int]:
    """The mover, the seats that it named, and those whose turns went by without a move."""
    fields = zip(seen.move.form.fields, seen.move.values, strict=True)
    named = [value for field, value in fields if field.type.name == "seat" and value is not None]
    turns = [event["seat"] for event in seen.events if event["type"] == "turn"]
    return {seen.seat, *named, *turns[:-1]}


def _bits(kinds: list[int]) -> Kinds:
    return sum(1 << kind for kind in set(kinds))


class _Trial:
    def __init__(self, seen: Witnessed, spot: Spot, guess: Guess) -> None:
        self._seen, self._spot, self._guess = seen, spot, guess
        self._machine, self._rng, self._fuel = seen.viewpoint.machine, Random(0), _FUEL_FOR_A_MOVE
        packets = seen.dealer.piles[spot].packets
        places = [kinds for packet in packets for kinds, count in packet.items() for _ in range(count)]
        self._places = [kinds.bit_length() - 1 if is_one_kind(kinds) else 0 for kinds in places]
        self._size = self._places.count(0)
        self._kinds = listed(reduce(or_, [kinds for kinds in places if not is_one_kind(kinds)], 0))
        self._table = seen.dealer.deal(self._rng, guess)

    def findings(self) -> tuple[Kinds, Kinds]:
        """The kinds that the pile cannot have held, and those of which it must have held one."""
        seen = self._seen
        repeatable = not seen.viewpoint.hidden_vars and not any(e["type"] in _CHANCE for e in seen.events)
        if not self._size or all(map(self._turns_out_alike if repeatable else self._is_legal, self._hands())):
            return 0, 0
        forbidden, needed = self._sorted_by(self._is_legal)
        self._kinds = [kind for kind in self._kinds if kind not in forbidden]
        if repeatable and not needed and not all(map(self._turns_out_alike, self._hands())):
            forbidden += self._would_have_changed_it()
        return _bits(forbidden) & ~_bits(self._places), _bits(needed)

    def _hands(self) -> Iterator[Hand]:
        """Hands that have every kind between them. Most moves suit them all, and tell nothing."""
        for first in range(0, len(self._kinds), self._size):
            yield (self._kinds[first : first + self._size] * self._size)[: self._size]

    def _sorted_by(self, test: Test) -> tuple[list[int], list[int]]:
        """The kinds that spoil a hand which passes, and those for lack of which a hand fails."""
        passing = [kind for kind in self._kinds if test([kind] * self._size)]
        if not passing:
            return [], []
        failing = [kind for kind in self._kinds if kind not in passing]
        witnesses = [[kind] * (self._size - 1) for kind in {passing[0], passing[-1]} if self._size > 1]
        spoiling = [kind for kind in failing if not any(test([kind, *others]) for others in witnesses)]
        harmless = [kind for kind in failing if kind not in spoiling]
        lacking = harmless and not any(test(self._rng.choices(harmless, k=self._size)) for _ in range(4))
        return spoiling, passing if lacking else []

    def _would_have_changed_it(self) -> list[int]:
        """Other hidden pieces have a say in an outcome too, so a kind is blamed only whatever they are."""
        for _ in range(_TRIES_FOR_A_WITNESS):
            if self._turns_out_alike([self._rng.choice(self._kinds)] * self._size):
                break
            self._table = self._seen.dealer.deal(self._rng, self._guess)
        else:
            return []
        spoiling, _ = self._sorted_by(self._turns_out_alike)
        for table in self._other_tables() if spoiling else ():
            self._table = table
            if any(self._turns_out_alike([kind] * self._size) for kind in {spoiling[0], spoiling[-1]}):
                return []
        return spoiling

    def _other_tables(self) -> Iterator[State]:
        """For each kind, a table on which every other unknown piece that could be of that kind is."""
        piles, table = self._seen.dealer.piles, self._table
        places = {
            spot: [kinds for packet in pile.packets for kinds, count in packet.items() for _ in range(count)]
            for spot, pile in piles.items()
        }
        for kind in dict.fromkeys(self._seen.viewpoint.pool(table)):
            other = self._machine.copy(table)
            for (zone, owner), each in places.items():
                pairs = zip(each, pieces_in(zone.held(table, owner)), strict=True)
                fill(other, (zone, owner), [kind if kinds >> kind & 1 else piece for kinds, piece in pairs])
            yield other

    def _with(self, hand: Hand) -> State:
        state, pieces = self._machine.copy(self._table), iter(hand)
        fill(state, self._spot, [piece or next(pieces) for piece in self._places])
        return state

    def _is_legal(self, hand: Hand) -> bool:
        state = self._with(hand)
        moves = self._seen.possible_moves(state)
        self._pay(state)
        return bool(moves)

    def _turns_out_alike(self, hand: Hand) -> bool:
        seen, state = self._seen, self._with(hand)
        moves = seen.possible_moves(state)
        self._pay(state)
        if moves != [seen.move]:
            return bool(moves)  # a secret choice may have had any outcome
        self._machine.play(state, seen.seat, seen.move)
        self._pay(state)
        return seen.viewpoint.outward(state) == seen.outcome

    def _pay(self, state: State) -> None:
        self._fuel -= _FUEL_FOR_A_TRIAL + limits.FUEL - state[FUEL]
        if self._fuel < 0:
            raise TimeoutError
