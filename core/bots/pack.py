"""The pieces of a game of tricks, made ready for counting which are still out.

A *count* is one large integer with a byte for each thing counted, so that a single addition takes a piece
out of all of them. A kind's byte is 16 times the pieces of its suit that are out, plus those of them below
it. A suit's byte is the pieces of it in hand. The first three bytes are named below.
"""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from statistics import median
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from turnout.core.bots import instincts
from turnout.core.bots.costs import Costs
from turnout.core.bots.habits import WHIMS_IN_A_ROW, Memo
from turnout.core.bots.traits import Trait, Traits

if TYPE_CHECKING:
    from turnout import Move

DEAR_OUT, DEAR_HELD, LAYABLE = range(3)  # a bit for each dear piece; the moves that lay a piece
STAKE_STEPS = 6  # to a unit of cost
_MOST_COUNTED = 15  # of a suit, from the top
_DEAR, _MOST_DEAR = 0.5, 3


class Tricks(NamedTuple):
    pile: str
    actions: frozenset[str]  # those that lay a piece on it
    players: int
    open_piles: list[tuple[str, int | None]]  # by name and seat


class Piece(NamedTuple):
    place: int  # of its byte; the higher in its suit, the later
    suit: int  # the place of that byte
    cost: float
    out: int  # what it adds to a count while it is out


class Card:
    """A move, by the piece that it names."""

    __slots__ = ("cost", "held", "is_laid", "move", "out", "place", "suit", "whim")

    def __init__(self, move: Move, piece: Piece, is_laid: bool, held: int) -> None:
        self.move, self.is_laid, self.held = move, is_laid, held  # the last is added to a count
        self.place, self.suit, self.cost, self.out = piece
        self.whim = crc32(str(move).encode()) % WHIMS_IN_A_ROW


class Pack:
    def __init__(self, traits: Traits, tricks: Tricks, costs: Costs) -> None:
        self.traits, self.tricks, self.costs = traits, tricks, costs
        suits = defaultdict[str, list[str]](list)
        for kind in sorted(traits.suit, key=traits.height.__getitem__):
            suits[traits.suit[kind]].append(kind)
        cost = defaultdict(float, costs.by_kind)
        usual = {suit: median([cost[kind] for kind in kinds]) for suit, kinds in suits.items()}
        excess = {kind: abs(cost[kind] - usual[suit]) for kind, suit in traits.suit.items()}
        dear = [kind for kind in excess if excess[kind] > _DEAR and traits.copies[kind] == 1]
        self._dear = sorted(dear, key=excess.__getitem__)[-_MOST_DEAR:]
        self.pieces: dict[str, Piece] = {}
        self.size, self._suit_size = LAYABLE + 1, 1  # in bytes, and in pieces
        for kinds in suits.values():
            self._add_suit(kinds)
        self._none = Piece(self.size, self.size, 0.0, 0)
        self.size += 1
        self.all_out = sum([piece.out * traits.copies[kind] for kind, piece in self.pieces.items()])
        self.cards: Memo[Move, Card] = Memo(self._card)
        self.of_a_card, self.of_a_rank = lru_cache(4096)(self._of_a_card), lru_cache(4096)(self._of_a_rank)

    def _add_suit(self, kinds: list[str]) -> None:
        suit, end, counted = self.size, self.size + 1 + len(kinds), 0
        for place, kind in reversed([*enumerate(kinds, suit + 1)]):
            counted += self.traits.copies[kind]
            out = self._dear_bit(kind) << 8 * DEAR_OUT
            if counted <= _MOST_COUNTED:
                out += sum([16 + (other > place) << 8 * other for other in range(suit + 1, end)])
            self.pieces[kind] = Piece(place, suit, self.costs.by_kind.get(kind, 0.0), out)
        self.size, self._suit_size = end, max(self._suit_size, min(counted, _MOST_COUNTED))

    def _dear_bit(self, kind: str) -> int:
        return 1 << self._dear.index(kind) if kind in self._dear else 0

    def _card(self, move: Move) -> Card:
        if (kind := self.traits.piece_of(move)) is None:
            return Card(move, self._none, False, 0)
        piece, is_laid = self.pieces[kind], move.action in self.tricks.actions
        held = is_laid << 8 * LAYABLE
        if len(move.to_dict()) == 2:  # with further choices, the piece would be counted for each
            held += (1 << 8 * piece.suit) + (self._dear_bit(kind) << 8 * DEAR_HELD) - piece.out
        return Card(move, piece, is_laid, held)

    def _dear_among(self, bits: int) -> list[Piece]:
        return [self.pieces[kind] for kind in self._dear if bits & self._dear_bit(kind)]

    def _of_a_card(self, role: str, dear_out: int, dear_held: int, card: Card) -> list[Trait]:
        traits, kind = self.traits.of(card.move, role), self.traits.piece_of(card.move)
        if kind is None:
            return traits
        out, held = (
            [each for each in self._dear_among(bits) if each.suit == card.suit]
            for bits in (dear_out, dear_held)
        )
        return traits + instincts.of_a_piece(
            role,
            self.traits.height[kind],
            card.cost,
            below=sum([each.cost for each in out if each.place < card.place]),
            above=sum([each.cost for each in out if each.place > card.place]),
            held=sum([each.cost for each in held if each.place != card.place]),
        )

    def _of_a_rank(self, role: str, stake: int, dear_out: int, byte: int) -> list[Trait]:
        (out, below), dear = divmod(byte, 16), sum([each.cost for each in self._dear_among(dear_out)])
        if not below <= out <= self._suit_size:  # the count has been lost, as when pieces come back
            return []
        return instincts.of_a_rank(role, stake / STAKE_STEPS, dear, below, out, self._suit_size)
