"""A pile as somebody who cannot see into it remembers it."""

from __future__ import annotations

from collections import Counter
from functools import reduce
from operator import or_

Kinds = int  # a bit for each kind that a piece may be
ANY_KIND: Kinds = -2  # no kind is 0
Packet = dict[Kinds, int]  # pieces that lie together in an unknown order, counted by what they may be
_MOST_TOLD_APART = 6


def is_one_kind(kinds: Kinds) -> bool:
    return kinds > 0 and not kinds & kinds - 1


def listed(kinds: Kinds) -> list[int]:
    return [kind for kind in range(kinds.bit_length()) if kinds >> kind & 1]


def _breadth(kinds: Kinds) -> tuple[bool, int, int]:
    return kinds < 0, kinds.bit_count(), kinds


class RememberedPile:
    """Packets from bottom to top. Every change keeps the truth among the piles that it allows.

    A packet is never changed in place, so copies share them.
    """

    __slots__ = ("packets", "size")

    def __init__(self, packets: list[Packet], size: int) -> None:
        self.packets, self.size = packets, size

    @classmethod
    def unknown(cls, size: int) -> RememberedPile:
        return cls([{ANY_KIND: size}] if size else [], size)

    @classmethod
    def known(cls, pieces: list[int]) -> RememberedPile:
        return cls([{1 << piece: 1} for piece in pieces], len(pieces))

    def copy(self) -> RememberedPile:
        return RememberedPile(self.packets.copy(), self.size)

    def shuffle(self) -> None:
        self._merge(0, len(self.packets))

    def narrow(self, allowed: Kinds) -> None:
        """Every piece that is not known is of these kinds. One that cannot be is left as it was."""
        for number, packet in enumerate(self.packets):
            if any(kinds & ~allowed and not is_one_kind(kinds) for kinds in packet):
                narrowed: Packet = {}
                for kinds, count in packet.items():
                    kinds = kinds & allowed or kinds
                    narrowed[kinds] = narrowed.get(kinds, 0) + count
                self.packets[number] = narrowed

    def take(self, wanted: Kinds, index: int | None = None) -> Kinds:
        """Takes out a piece of the wanted kinds, from that place or any, and says what it may be."""
        if index is not None:
            number = self._packet_at(index)[0]
            if any(kinds & wanted for kinds in self.packets[number]):
                return self._take_from(number, wanted)
        return self._take_from(self._packet_with(wanted), wanted)

    def put(self, kinds: Kinds, index: int) -> None:
        number = len(self.packets)
        if index < self.size:
            number, below = self._packet_at(index)
            if below:
                packet = self.packets[number]
                either, above = reduce(or_, packet), sum(packet.values()) - below
                self.packets[number : number + 1] = {either: below}, {either: above}
                number += 1
        self.packets.insert(number, {kinds: 1})
        self.size += 1

    def holds(self, pieces: list[Kinds]) -> None:
        """Somewhere in it is a piece for each of these."""
        found = [self.take(kinds) for kinds in pieces]
        for kinds in found:
            self.put(kinds, self.size)
        self.shuffle()

    def _packet_at(self, index: int) -> tuple[int, int]:
        """Its number, and how many of its pieces lie below that place."""
        for number, packet in enumerate(self.packets):
            if index < (size := sum(packet.values())):
                return number, index
            index -= size
        raise LookupError("the pile has no such place")

    def _packet_with(self, wanted: Kinds) -> int:
        """Joins the packets that could hold such a piece. If none could, the memory was wrong and goes."""
        able = [n for n, packet in enumerate(self.packets) if any(kinds & wanted for kinds in packet)]
        if not able:
            if not self.size:
                raise LookupError("the pile is empty")
            self.packets = [{ANY_KIND: self.size}]
            return 0
        self._merge(able[0], able[-1] + 1)
        return able[0]

    def _merge(self, start: int, stop: int) -> None:
        if stop - start > 1:
            merged: Counter[Kinds] = Counter()
            for packet in self.packets[start:stop]:
                merged.update(packet)
            self.packets[start:stop] = [dict(merged)]

    def _take_from(self, number: int, wanted: Kinds) -> Kinds:
        """The best known piece goes. If it was really another that went, the best known is in its stead."""
        packet = self.packets[number]
        able = [kinds for kinds in packet if kinds & wanted]
        best, either = min(able, key=_breadth), reduce(or_, able)
        # Many pieces that are each one of two say little more than their sum, and are slow to deal.
        stand_in = either if len(able) > _MOST_TOLD_APART and not is_one_kind(wanted) else best
        left: Packet = {}
        for kinds, count in packet.items():
            if count := count - (kinds == best):
                kinds |= stand_in if kinds & wanted else 0
                left[kinds] = left.get(kinds, 0) + count
        self.packets[number : number + 1] = [left] if left else []
        self.size -= 1
        return either & wanted
