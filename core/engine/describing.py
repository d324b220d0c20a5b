"""A variant's description of itself: what a front end, a player or `turnout explain` needs."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from turnout.core.engine.wording import Wording
from turnout.core.language.rulebook import Action
from turnout.core.nodes import plain
from turnout.core.runtime.layout import Holder, Zone

if TYPE_CHECKING:
    from turnout.core.engine.rules import Rules

Change = dict[str, Any]


def describe(rules: Rules, on_offer: list[str]) -> dict[str, Any]:
    book, unit, words = rules.rulebook, rules.program, Wording(rules)
    deck = unit.deck
    described = {
        "id": rules.id,
        "title": rules.title,
        "about": words.filled(book.get("about", "")),
        "players": {"min": rules.min_players, "max": rules.max_players},
        "teams": book.get("teams"),
        "noun": deck.noun,
        "options": {
            name: {**option, "about": words.filled(option.get("about", "")), "value": rules.options[name]}
            for name, option in book.get("options", {}).items()
        },
        "rules": words.entries,
        "house_rules": on_offer,
        "house_rules_in_force": rules.house_rules_in_force,
        "changes": words.changes,
        "zones": {name: _zone(zone, words) for name, zone in unit.layout.zones.items()},
        "vars": {
            name: {"type": var.type.spelling, **_holder(var, words)} for name, var in unit.layout.vars.items()
        },
        "phases": [
            {
                "id": phase["id"],
                "simultaneous": bool(phase.get("simultaneous")),
                "about": words.filled(phase.get("about", "")),
            }
            for phase in book.get("phases", ())
        ],
        "actions": {name: _action(rules, action, words) for name, action in rules.checked.actions.items()},
        "dice": {name: {"faces": faces} for name, faces in deck.dice.items()},
        "display": book.get("display", {}),
        "art": book.get("deck", {}).get("art", {}),
        "deck": [
            {
                "kind": deck.kinds[piece],
                "name": deck.names[piece],
                "family": deck.families[piece],
                "count": count,
                "attributes": deck.attributes_of(piece),
            }
            for piece, count in enumerate(deck.counts)
            if count
        ],
    }
    result: dict[str, Any] = plain(described)
    return result


def _holder(holder: Holder, words: Wording) -> dict[str, Any]:
    return {"per": holder.per, "seen_by": holder.seen_by, "about": words.filled(holder.node.get("about", ""))}


def _zone(zone: Zone, words: Wording) -> dict[str, Any]:
    grid = {"width": zone.frame.width, "height": zone.frame.height} if zone.frame else None
    return {**_holder(zone, words), "grid": grid, "fanned": zone.fanned}


def _action(rules: Rules, action: Action, words: Wording) -> dict[str, Any]:
    grids = [zone.name for zone in rules.program.layout.zones.values() if zone.frame]
    choices = []
    for choice in action.choices:
        type = (choice.local.type.item or choice.local.type).name
        only_grid = grids[0] if type == "cell" and len(grids) == 1 else None
        choices.append({
            "id": choice.name,
            "type": "rotation" if choice.rotations_of is not None else type,
            "zone": choice.shown_in or only_grid,
            "optional": choice.when is not None and choice.when.constant is not True,
            "set": choice.sizes is not None,
            "secret": choice.secret,
        })  # fmt: skip
    label = action.source.get("label", action.name.replace("_", " ").capitalize())
    return {
        "label": label,
        "about": words.filled(action.source.get("about", "")),
        "by": action.by,
        "phases": [str(phase) for phase in action.source.get("phase", ())],
        "choices": choices,
    }
