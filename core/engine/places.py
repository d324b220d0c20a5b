"""One owner's zone, as the log speaks of it."""

from __future__ import annotations

from typing import Any

from turnout.core.messages import Value
from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.layout import EVERYONE, Layout, State, Zone


class Place:
    __slots__ = ("_noun", "_pointer", "audience", "name", "top_audience", "zone")

    def __init__(self, zone: Zone, owner: int | None, players: int) -> None:
        self.zone, self.audience = zone, zone.audience(owner, players)
        self.top_audience = EVERYONE if zone.seen_by == "top" else self.audience
        name, whose = zone.name.replace("_", " "), "team" if zone.per == "team" else "seat"
        self._noun = name
        self.name = f"the {name}" if owner is None else f"{whose.capitalize()} {owner}'s {name}"
        self._pointer: dict[str, Any] = {"zone": zone.name} | ({} if owner is None else {whose: owner})

    def pointer(self, at: int | None = None) -> dict[str, Any]:
        pointer = self._pointer.copy()
        if at is not None and self.zone.frame:
            pointer["cell"] = coordinates(at)
        elif at is not None and self.zone.fanned:
            pointer["index"] = at
        return pointer

    def value(self, at: int | None = None) -> Value:
        return {"type": "zone", "value": self.pointer(at), "name": self._noun, "text": self.name}


class Places:
    def __init__(self, layout: Layout, players: int) -> None:
        self._places = [
            (zone.slot, owner, Place(zone, owner, players))
            for zone in layout.zones.values()
            for owner in zone.each_owner(players)
        ]

    def of(self, state: State, contents: Any) -> Place:
        """Which zone, and whose, a pile or grid of this state is."""
        for slot, owner, place in self._places:
            if (state[slot] if owner is None else state[slot][owner]) is contents:
                return place
        raise LookupError("not a zone of this game")
