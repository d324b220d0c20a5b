"""Habits for games of tricks, which count the pieces that have gone.

They take the highest of the suit led to win, and the legal moves to show the hand. Where the rules differ,
that costs only good sense, since the moves are still the rules' own.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from turnout.core.bots.habits import MOST_WEIGHED, Case, Habits, Memo, Player, Weights, Whims
from turnout.core.bots.instincts import BEATS, DISCARDS, DUCKS, GIVES, LEADS, TAKES, of_a_length
from turnout.core.bots.pack import DEAR_HELD, DEAR_OUT, LAYABLE, STAKE_STEPS, Card, Pack, Piece

if TYPE_CHECKING:
    from turnout import Game, Move

# The pieces in the trick, or -1 if none is to be laid; its stake; and the dear pieces out, and in hand.
Situation = tuple[int, int, int, int]
_Tables = tuple[
    Memo[Card, float], Memo[Card, float], Memo[Card, float], list[float], list[float], list[float]
]


class _Stems(NamedTuple):
    """Cases that lack only a card, or a byte of the count. A free piece is one that follows no suit."""

    free: Case
    ducks: Case
    beats: Case
    free_rank: Case
    beats_rank: Case
    length: Case


class TrickHabits(Habits):
    def __init__(self, pack: Pack, weights: Weights) -> None:
        super().__init__(weights)
        self.pack = pack
        self._by_card = Memo[Case, Memo[Card, float]](lambda stem: Memo(partial(self._with, stem)))
        self._by_byte = Memo[Case, list[float]](lambda stem: [self._with(stem, byte) for byte in range(256)])
        self.stems, self.tables = Memo(self._stems), Memo(self._tables)

    def with_weights(self, weights: Weights) -> Habits:
        return TrickHabits(self.pack, weights)

    def player(self, game: Game) -> Player:
        tricks, pieces = self.pack.tricks, self.pack.pieces
        gone = [pieces[kind].out for name, seat in tricks.open_piles for kind in game.zone(name, seat)]
        player, pile = _TrickPlayer(self, self.pack.all_out - sum(gone)), game.zone(tricks.pile)
        for kind in pile[len(pile) - len(pile) % tricks.players :]:
            player.lay(pieces[kind]._replace(out=0))
        return player

    def likings(self, game: Game, moves: Sequence[Move]) -> Mapping[Move, float]:
        cases = zip(moves, self.player(game).cases(moves), strict=True)
        return {move: sum([self.liking[case] for case in each]) for move, each in cases}

    def _stems(self, situation: Situation) -> _Stems:
        (laid, stake, out, held), pack = situation, self.pack
        free = GIVES if laid < 0 else DISCARDS if laid else LEADS
        beats = TAKES if laid == pack.tricks.players - 1 else BEATS
        return _Stems(
            (pack.of_a_card, free, out, held),
            (pack.of_a_card, DUCKS, 0, 0),
            (pack.of_a_card, beats, out, held),
            (pack.of_a_rank, free, 0, out),
            (pack.of_a_rank, beats, stake, out),
            (of_a_length, free),
        )

    def _tables(self, situation: Situation) -> _Tables:
        stems = self.stems[situation]
        free, ducks, beats = (self._by_card[stem] for stem in stems[:3])
        free_rank, beats_rank, length = (self._by_byte[stem] for stem in stems[3:])
        return free, ducks, beats, free_rank, beats_rank, length

    def _with(self, stem: Case, last: Card | int) -> float:
        return self.weigh((*stem, last))


class _TrickPlayer(Player):
    """It follows the trick by the moves, which is several times as fast as reading the table."""

    __slots__ = ("_best", "_habits", "_laid", "_led", "_out", "_pack", "_players", "_stake")

    def __init__(self, habits: TrickHabits, out: int) -> None:
        self._habits, self._pack, self._players = habits, habits.pack, habits.pack.tricks.players
        self._out, self._laid, self._led, self._best, self._stake = out, 0, -1, 0, 0.0

    def for_copy(self, world: Game) -> Player:
        twin = _TrickPlayer(self._habits, self._out)
        twin._laid, twin._led, twin._best, twin._stake = self._laid, self._led, self._best, self._stake
        return twin

    def lay(self, piece: Piece | Card) -> None:
        self._out -= piece.out
        self._laid = laid = self._laid + 1
        if laid == self._players:
            self._laid, self._led, self._stake = 0, -1, 0.0
            return
        self._stake += piece.cost
        if laid == 1 or (piece.suit == self._led and piece.place > self._best):
            self._led, self._best = piece.suit, piece.place

    def note(self, move: Move) -> None:
        if (card := self._pack.cards[move]).is_laid:
            self.lay(card)

    def _survey(self, moves: Sequence[Move]) -> tuple[list[Card], bytes, Situation]:
        pack, cards, count = self._pack, [], self._out
        known = pack.cards
        for move in moves:
            cards.append(card := known[move])
            count += card.held
        counts = abs(count).to_bytes(pack.size + 8, "little")  # a count that is lost may be out of range
        laid, stake = self._laid if counts[LAYABLE] else -1, int(self._stake * STAKE_STEPS + 0.5)
        return cards, counts, (laid, stake, counts[DEAR_OUT], counts[DEAR_HELD])

    def cases(self, moves: Sequence[Move]) -> list[tuple[Case, ...]]:
        cards, counts, situation = self._survey(moves)
        free, ducks, beats, free_rank, beats_rank, length = self._habits.stems[situation]
        found: list[tuple[Case, ...]] = []
        for card in cards:
            if card.suit != self._led:
                found.append(((*free, card), (*free_rank, counts[card.place]), (*length, counts[card.suit])))
            elif card.place <= self._best:
                found.append(((*ducks, card),))
            else:
                found.append(((*beats, card), (*beats_rank, counts[card.place])))
        return found

    def pick(self, moves: Sequence[Move], whims: Whims) -> Move:
        """By the same sums as `cases` leads to."""
        if (count := len(moves)) == 1:
            best = self._pack.cards[moves[0]]
        else:
            cards, counts, situation = self._survey(moves if count <= MOST_WEIGHED else whims.some_of(moves))
            free, ducks, beats, free_rank, beats_rank, length = self._habits.tables[situation]
            most, led, to_beat, row = -math.inf, self._led, self._best, whims.row
            for card in cards:
                if card.suit != led:
                    urge = free[card] + free_rank[counts[card.place]] + length[counts[card.suit]]
                elif card.place <= to_beat:
                    urge = ducks[card]
                else:
                    urge = beats[card] + beats_rank[counts[card.place]]
                if (urge := urge + row[card.whim]) > most:
                    best, most = card, urge
        if best.is_laid:
            self.lay(best)
        return best.move
