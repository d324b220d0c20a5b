"""Log entries, and the one place that decides what each viewer gets of them.

An entry holds a version of one event for each group of viewers who may know the same of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from turnout.core.runtime.layout import audience_of

Entry = dict[str, Any]
Version = tuple[dict[str, Any], str]  # data and text


def entry_for(
    type: str,
    seat: int | None,
    players: int,
    audiences: Iterable[int],
    version: Callable[[int], Version | None],
    reveals: bool = False,
) -> Entry:
    """`version` is asked once for each group of viewers that the audiences tell apart, given one member's
    bit.
    """
    masks = tuple(audiences)
    groups: dict[tuple[bool, ...], list[int | None]] = {}
    for viewer in (None, *range(players)):
        groups.setdefault(tuple(bool(mask & audience_of(viewer)) for mask in masks), []).append(viewer)
    versions = []
    for viewers in groups.values():
        if (made := version(audience_of(viewers[0]))) is not None:
            versions.append({"viewers": viewers, "data": made[0], "text": made[1]})
    return {"type": type, "seat": seat, "reveals": reveals, "versions": versions}


def public_entry(type: str, seat: int | None, players: int, data: dict[str, Any], text: str) -> Entry:
    return entry_for(type, seat, players, (), lambda _: (data, text))


def seen_by(entry: Entry, seat: int | None) -> dict[str, Any] | None:
    """The event as that seat, or a spectator, may know it."""
    for version in entry["versions"]:
        if seat in version["viewers"]:
            head = {"seq": entry["seq"], "type": entry["type"], "seat": entry["seat"]}
            return head | {"data": version["data"], "text": version["text"]}
    return None
