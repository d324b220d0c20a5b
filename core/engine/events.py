"""Log entries, and the one place that decides what each viewer gets of them.

An entry holds a version of one event for each group of viewers who may know the same of it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from turnout.core.runtime.layout import audience_of
from turnout.core.runtime.sentences import joined, spaced

STUCK, RULE_FAULT = "stuck", "rule_fault"

Entry = dict[str, Any]
Version = tuple[dict[str, Any], str]  # data and text


class Log(NamedTuple):
    """One link for each move, newest first, so that copies of a game share their past."""

    entries: list[Entry]
    earlier: Log | None


def entries_of(link: Log | None, seq: int) -> list[Entry]:
    """Oldest first, given the `seq` of the newest link."""
    batches: list[list[Entry]] = []
    while link is not None:
        batches.append([{"seq": seq - len(batches), **entry} for entry in link.entries])
        link = link.earlier
    return [entry for batch in reversed(batches) for entry in batch]


@lru_cache(maxsize=1024)
def _groups(players: int, audiences: frozenset[int]) -> list[tuple[int, list[int | None]]]:
    groups: dict[tuple[bool, ...], list[int | None]] = {}
    for viewer in (None, *range(players)):
        groups.setdefault(tuple(bool(mask & audience_of(viewer)) for mask in audiences), []).append(viewer)
    return [(audience_of(viewers[0]), viewers) for viewers in groups.values()]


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
    versions = []
    for bit, viewers in _groups(players, frozenset(audiences)):
        if (made := version(bit)) is not None:
            versions.append({"viewers": [*viewers], "data": made[0], "text": made[1]})
    return {"type": type, "seat": seat, "reveals": reveals, "versions": versions}


def public_entry(type: str, seat: int | None, players: int, data: dict[str, Any], text: str) -> Entry:
    return entry_for(type, seat, players, (), lambda _: (data, text))


def opening_entry(title: str, players: int) -> Entry:
    return {"seq": 0, **public_entry("start", None, players, {"players": players}, f"{title} begins.")}


def closing_entry(result: dict[str, Any], fault: str | None, players: int, seq: int) -> Entry:
    winners = [f"Seat {seat}" for seat in result["winners"]]
    verdict = f"{joined(winners or ['Nobody'])} {'share the win' if len(winners) > 1 else 'wins'}."
    causes = {STUCK: "Nobody can move.", RULE_FAULT: fault or "A rule failed."}
    reason = result["reason"]
    over = (
        f"{causes[reason]} The game is over." if reason in causes else f"The game is over: {spaced(reason)}."
    )
    return {"seq": seq, **public_entry("end", None, players, result, f"{over} {verdict}")}


def seen_by(entry: Entry, seat: int | None) -> dict[str, Any] | None:
    """The event as that seat, or a spectator, may know it."""
    for version in entry["versions"]:
        if seat in version["viewers"]:
            head = {"seq": entry["seq"], "type": entry["type"], "seat": entry["seat"]}
            return head | {"data": version["data"], "text": version["text"]}
    return None
