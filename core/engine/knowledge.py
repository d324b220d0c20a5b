"""What one viewer knows of the hidden pieces, from the events that it is sent and the table that it sees."""

from __future__ import annotations

from collections import Counter
from typing import Any

from turnout.core.engine.piles import ANY_KIND, Kinds, RememberedPile, is_one_kind
from turnout.core.engine.viewpoint import Event, Spot, Viewpoint
from turnout.core.runtime.cells import cell_at
from turnout.core.runtime.layout import ASIDE, State, pieces_in

Piles = dict[Spot, RememberedPile]


def nothing_known(viewpoint: Viewpoint, state: State) -> Piles:
    return settled(viewpoint, {}, state)


def followed(viewpoint: Viewpoint, piles: Piles, before: State, events: list[Event], after: State) -> Piles:
    """What is known once these events have happened."""
    table = _Table(viewpoint, piles, before)
    try:
        for event in events:
            table.follow(event)
    except LookupError:  # pieces moved that the log does not tell of
        return nothing_known(viewpoint, after)
    return settled(viewpoint, table.piles, after)


def in_hindsight(viewpoint: Viewpoint, piles: Piles, before: State, events: list[Event]) -> Piles:
    """What is known of the table before these events, given the pieces that they go on to show."""
    table = _Table(viewpoint, piles, before)
    taken: dict[Spot, list[tuple[Kinds, int | None]]] = {spot: [] for spot in piles}
    disturbed: set[Spot] = set()
    try:
        for event in events:
            data = event["data"]
            if event["type"] == "deal_start":
                break
            if event["type"] in ("transfer", "reveal") and "from" in data:
                spot = viewpoint.spot_of(data["from"])
                if spot in taken and spot not in disturbed:
                    if event["type"] == "transfer":
                        taken[spot] += table.take(data)
                    else:
                        table.follow(event)
            disturbed.update(map(viewpoint.spot_of, _rearranged_by(event)))
    except LookupError:
        return piles
    for spot, pieces in taken.items():
        pile = table.piles[spot]
        for kinds, index in reversed(pieces):
            pile.put(kinds, pile.size if index is None else index)
    return {spot: table.piles[spot] for spot in piles}


def _rearranged_by(event: Event) -> list[dict[str, Any]]:
    data = event["data"]
    match event["type"]:
        case "transfer":
            return [data["to"]]
        case "shuffle":
            return [data]
        case "swap":
            return list(data["zones"])
    return []


def settled(viewpoint: Viewpoint, piles: Piles, state: State) -> Piles:
    """Brings the piles into line with the table as seen, and rules out the kinds that are all placed."""
    kept: Piles = {}
    for zone, owner in viewpoint.hidden_spots:
        held, pile = zone.held(state, owner), piles.get((zone, owner))
        if pile is None or pile.size != len(held):
            pile = RememberedPile.unknown(len(held))
        if zone.seen_by == "top" and pile.size and pile.packets[-1] != {(top := 1 << pieces_in(held)[-1]): 1}:
            pile.put(pile.take(top, pile.size - 1), pile.size)
        kept[zone, owner] = pile
    unplaced = Counter(viewpoint.pool(state))
    for pile in kept.values():
        for packet in pile.packets:
            for kinds, count in packet.items():
                if is_one_kind(kinds):
                    unplaced[kinds.bit_length() - 1] -= count
    allowed = sum([1 << kind for kind, copies in unplaced.items() if copies > 0])
    for pile in kept.values():
        pile.narrow(allowed)
    return kept


class _Table:
    """Every zone in the course of one move. Those that the viewer sees are read when an event names them."""

    def __init__(self, viewpoint: Viewpoint, piles: Piles, before: State) -> None:
        self._viewpoint, self._state = viewpoint, before
        self.piles = {spot: pile.copy() for spot, pile in piles.items()}
        self._cells: dict[Spot, list[int]] = {}

    def follow(self, event: Event) -> None:
        data = event["data"]
        match event["type"]:
            case "transfer":
                self._put(data["to"], [kinds for kinds, _ in self.take(data)])
            case "reveal" if data["pieces"] and "from" in data:
                self._reveal(data)
            case "shuffle":
                self._shuffle(data)
            case "swap":
                one, other = map(self._viewpoint.spot_of, data["zones"])
                self.piles[one], self.piles[other] = self._pile(other), self._pile(one)
            case "deal_start":
                self._state, self._cells = self._viewpoint.machine.initial, {}
                self.piles = nothing_known(self._viewpoint, self._state)

    def take(self, data: dict[str, Any]) -> list[tuple[Kinds, int | None]]:
        """Takes out the pieces that an event names: what each may be, and its place if that is known."""
        pointer, count = data["from"], data["count"]
        spot = self._viewpoint.spot_of(pointer)
        pile, taken = self._pile(spot), []
        whole = count == pile.size and "end" not in pointer
        for wanted in self._kinds(data):
            index = self._index(spot, pointer, pile.size)
            if index is None and whole and wanted == ANY_KIND:
                index = 0
            taken.append((pile.take(wanted, index), index))
            if spot[0].frame and index is not None:
                del self._cells_of(spot)[index]
        return taken

    def _kinds(self, data: dict[str, Any]) -> list[Kinds]:
        numbers = self._viewpoint.machine.deck.numbers
        return [1 << numbers[kind] for kind in data["pieces"]] or [ANY_KIND] * int(data["count"])

    def _index(self, spot: Spot, pointer: dict[str, Any], size: int) -> int | None:
        if "cell" in pointer:
            cell, cells = cell_at(*pointer["cell"]), self._cells_of(spot)
            return cells.index(cell) if cell in cells else None
        if "index" in pointer:
            return int(pointer["index"]) % max(size, 1)
        return {"top": size - 1, "bottom": 0}.get(pointer.get("end", ""))

    def _put(self, pointer: dict[str, Any], pieces: list[Kinds]) -> None:
        spot = self._viewpoint.spot_of(pointer)
        pile = self._pile(spot)
        if "cell" in pointer:
            self._cells_of(spot).append(cell_at(*pointer["cell"]))
        for index, kinds in enumerate(pieces, min(pointer.get("index", pile.size), pile.size)):
            pile.put(kinds, index)

    def _reveal(self, data: dict[str, Any]) -> None:
        spot = self._viewpoint.spot_of(data["from"])
        pile, shown = self._pile(spot), self._kinds(data)
        first = 0 if len(shown) == pile.size else self._index(spot, data["from"], pile.size - len(shown) + 1)
        if first is None:
            pile.holds(shown)
            return
        for kinds in shown:
            pile.take(kinds, first)
        for index, kinds in enumerate(shown, first):
            pile.put(kinds, index)

    def _shuffle(self, pointer: dict[str, Any]) -> None:
        spot = self._viewpoint.spot_of(pointer)
        pile = self._pile(spot)
        pile.shuffle()
        if pile.size == pieces_in_play(self._viewpoint, self._state):
            self.piles[spot] = RememberedPile.unknown(pile.size)

    def _pile(self, spot: Spot) -> RememberedPile:
        if spot not in self.piles:
            self.piles[spot] = RememberedPile.known(pieces_in(spot[0].held(self._state, spot[1])))
        return self.piles[spot]

    def _cells_of(self, spot: Spot) -> list[int]:
        if spot not in self._cells:
            self._cells[spot] = list(spot[0].held(self._state, spot[1]).pieces)
        return self._cells[spot]


def pieces_in_play(viewpoint: Viewpoint, state: State) -> int:
    return len(viewpoint.machine.deck.pieces) - len(state[ASIDE])
