"""Examples and clashes from real play, as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from turnout import Rules
from turnout.core.errors import listed
from turnout.core.table_rules.roles import Roles

_EVENTS_SHOWN = 8


def example_lines(rules: Rules, example: Mapping[str, Any]) -> list[str]:
    heading = [example["said"] or example["about"]]
    heading += [f"  Understood as: {example['about']}"] if example["said"] else []
    if not example["found"]:
        return [*heading, f"  No example: {example['reason']}"]
    where = f"{example['players']} players, seed {example['seed']}"
    if example["move"] is None:
        lines = [*heading, f"  Example ({where}): the game is set up."]
    else:
        lines = [*heading, f"  Example ({where}): {position_in_words(rules, example)}"]
    sides = example["with"], example["without"]
    for label, side, other in zip(("With it: ", "Without: "), sides, sides[::-1], strict=True):
        lines.append(f"  {label}{' '.join(_outcome(rules, side, other, example['move'] is None))}")
    return lines


def position_in_words(rules: Rules, case: Mapping[str, Any]) -> str:
    given, seat, roles = case["given"], case["seat"], Roles(rules.rulebook)
    hand, pile = roles.get("hand"), roles.get("discards") or roles.get("trick")
    facts = [f"seat {seat} holds {listed(given[hand][seat], 8) or 'nothing'}"] if hand else []
    facts += [f"{given[pile][-1]} is on top"] if pile and given[pile] else []
    move = ", ".join(f"{key}: {value}" for key, value in case["move"].items())
    return f"{'; '.join(facts) or f'seat {seat} is to move'}. The move is {{{move}}}."


def _outcome(rules: Rules, side: Mapping[str, Any], other: Mapping[str, Any], is_deal: bool) -> Iterator[str]:
    if side["refusal"]:
        yield f"Refused. {side['refusal']}"
        return
    texts = [event["text"] for event in side["events"]]
    if is_deal:
        yield from _layout(rules, side["position"], other["position"])
    else:
        yield from texts[:_EVENTS_SHOWN] + ["..."] * (len(texts) > _EVENTS_SHOWN)
    if side["scores"] != other["scores"] and not other["refusal"]:
        yield f"The scores stand at {side['scores']}."
    if side["to_move"]:
        yield f"Next to move: {listed(f'seat {seat}' for seat in side['to_move'])}."


def _layout(rules: Rules, position: Mapping[str, Any], other: Mapping[str, Any]) -> Iterator[str]:
    """The sizes of the zones, where they differ."""
    for name, zone in rules.rulebook.get("zones", {}).items():
        ours, theirs = (
            [len(each) for each in side.get(name, ())] if "per" in zone else len(side.get(name, ()))
            for side in (position, other)
        )
        if ours != theirs:
            yield f"{name.replace('_', ' ').capitalize()}: {ours}."
