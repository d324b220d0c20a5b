"""Log entries, and the one place that decides what each viewer gets of them.

An entry holds a version of one event for each group of viewers who may know the same of it.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from turnout.core.messages import (
    Message,
    from_stored_text,
    message,
    seat_value,
    seats_value,
    spaced,
    text_of,
    word_value,
)
from turnout.core.runtime.layout import audience_of

STUCK, RULE_FAULT, TOO_LONG = "stuck", "rule_fault", "too_long"

Entry = dict[str, Any]

_CONCESSIONS = {
    "resigned": ("resigns", "resigned"),
    "timeout": ("has run out of time", "ran out of time"),
}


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
def groups_of_viewers(players: int, audiences: frozenset[int]) -> list[tuple[int, list[int | None]]]:
    """Those that the audiences tell apart, each with one member's bit."""
    groups: dict[tuple[bool, ...], list[int | None]] = {}
    for viewer in (None, *range(players)):
        groups.setdefault(tuple(bool(mask & audience_of(viewer)) for mask in audiences), []).append(viewer)
    return [(audience_of(viewers[0]), viewers) for viewers in groups.values()]


def public_entry(type: str, seat: int | None, players: int, data: dict[str, Any], said: Message) -> Entry:
    version = {"viewers": [None, *range(players)], "data": data, "text": text_of(said), "message": said}
    return {"type": type, "seat": seat, "reveals": False, "versions": [version]}


def opening_entry(title: str, players: int) -> Entry:
    said = message("start", "{title} begins.", title=word_value(str(title)))
    return {"seq": 0, **public_entry("start", None, players, {"players": players}, said)}


def concession(seat: int, reason: str) -> Message:
    if reason not in _CONCESSIONS:
        return message("concede", "{seat} gives up the game.", seat=seat_value(seat))
    return message(f"concede.{reason}", f"{{seat}} {_CONCESSIONS[reason][0]}.", seat=seat_value(seat))


def _cause(reason: str, label: str | None, fault: str | None, conceder: int | None) -> Message:
    if conceder is not None and reason in _CONCESSIONS:
        template = f"The game is over: {{seat}} {_CONCESSIONS[reason][1]}."
        return message(reason, template, seat=seat_value(conceder))
    if reason == STUCK:
        return message("stuck", "Nobody can move. The game is over.")
    if reason == TOO_LONG:
        return message("too-long", "The game has gone on too long, and is over.")
    if reason == RULE_FAULT:
        return message("fault", "{fault} The game is over.", fault=word_value(fault or "A rule failed."))
    return message(
        "ending", "The game is over: {reason}.", reason=word_value(reason, label or spaced(reason))
    )


def closing_entry(
    result: dict[str, Any], label: str | None, fault: str | None, conceder: int | None, players: int, seq: int
) -> Entry:
    """`label` is the ending's own words for why the game is over."""
    cause, winners = _cause(result["reason"], label, fault, conceder), result["winners"]
    if len(winners) > 1:
        verdict = message("shared", "{winners} share the win.", winners=seats_value(winners))
    elif winners:
        verdict = message("won", "{winner} wins.", winner=seat_value(winners[0]))
    else:
        verdict = message("nobody", "Nobody wins.")
    said = message(
        f"end.{cause['id']}.{verdict['id']}",
        f"{cause['template']} {verdict['template']}",
        **cause["values"],
        **verdict["values"],
    )
    return {"seq": seq, **public_entry("end", None, players, result, said)}


def seen_by(entry: Entry, seat: int | None) -> dict[str, Any] | None:
    """The event as that seat, or a spectator, may know it."""
    for version in entry["versions"]:
        if seat in version["viewers"]:
            head = {"seq": entry["seq"], "type": entry["type"], "seat": entry["seat"]}
            said = version.get("message") or from_stored_text(version["text"])
            return head | {"data": version["data"], "text": version["text"], "message": said}
    return None
