"""A variant's description of itself: what a front end, a player or `turnout explain` needs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from turnout.core.explain.entries import Entries, Entry
from turnout.core.explain.history import History
from turnout.core.explain.outline import Outline, action_label
from turnout.core.explain.things import Things
from turnout.core.language.rulebook import Action, DeclaredVar, DeclaredZone, Rulebook
from turnout.core.nodes import plain


def describe(
    book: Rulebook,
    house_rules: Sequence[Mapping[str, Any]],
    changes: Sequence[Mapping[str, Any]],
    left_out: Iterable[int],
    on_offer: list[str],
    paths: bool,
) -> dict[str, Any]:
    """With `paths`, every thing has words, even one that other words cover."""
    things, source, deck = Things(book, left_out), book.source, book.deck
    history = History(things, changes)
    entries = Entries(things, history, paths)

    def about(node: Mapping[str, Any]) -> str:
        return entries.filled(node.get("about", ""))

    def holder(declared: DeclaredZone | DeclaredVar) -> dict[str, Any]:
        return {"per": declared.per, "seen_by": declared.seen_by, "about": still_true(declared.source)}

    withdrawn = {id(entry.thing.source): entry.text for entry in entries.walk() if entry.was}

    def still_true(node: Mapping[str, Any]) -> str:
        return withdrawn[id(node)] if id(node) in withdrawn else about(node)

    described = {
        "id": book.id,
        "title": source.get("title") or book.id,
        "about": still_true(source),
        "players": {"min": book.min_players, "max": book.max_players},
        "teams": book.teams,
        "noun": deck.noun,
        "options": {
            name: {**option, "about": about(option), "value": book.options[name].constant}
            for name, option in source.get("options", {}).items()
        },
        "rules": [
            *(_rule(entry) for entry in entries.walk() if entry.text or entry.thing.type != "steps"),
            *(_table_rule(book, rule, about(rule)) for rule in entries.table_rules.values()),
        ],
        "outline": Outline(book, entries, history, paths).chapters(house_rules),
        "house_rules": on_offer,
        "house_rules_in_force": house_rules,
        "changes": [entries.described(change) for change in history.changes],
        "zones": {
            name: {**holder(zone), "grid": _grid(zone), "fanned": zone.fanned}
            for name, zone in book.zones.items()
        },
        "vars": {name: {"type": var.type.spelling, **holder(var)} for name, var in book.vars.items()},
        "phases": [
            {"id": phase.id, "simultaneous": phase.simultaneous, "about": still_true(phase.source)}
            for phase in book.phases
        ],
        "actions": {
            name: _action(book, action, still_true(action.source)) for name, action in book.actions.items()
        },
        "dice": {name: {"faces": faces} for name, faces in deck.dice.items()},
        "display": source.get("display", {}),
        "art": source.get("deck", {}).get("art", {}),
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


def _rule(entry: Entry) -> dict[str, Any]:
    thing = entry.thing
    return {
        "id": f"choose-{thing.name}" if thing.type == "choice" else thing.name,
        "path": thing.path,
        "section": thing.section,
        "type": thing.type,
        "text": entry.text,
        "source": entry.source,
        "changed_by": entry.changed_by,
        **entry.notes,
        **({"was": entry.was} if entry.was else {}),
    }


def _table_rule(book: Rulebook, rule: Mapping[str, Any], text: str) -> dict[str, Any]:
    named = {"id": rule["id"], "path": f"rules.{rule['id']}", "section": "rules", "type": "table_rule"}
    author = rule.get("house_rule")
    return named | {"text": text, "source": author or book.id, "changed_by": [author] if author else []}


def _grid(zone: DeclaredZone) -> dict[str, int | None] | None:
    return dict(zip(("width", "height"), zone.size or (None, None), strict=True)) if zone.is_grid else None


def _action(book: Rulebook, action: Action, about: str) -> dict[str, Any]:
    grids = [zone.name for zone in book.zones.values() if zone.is_grid]
    choices = []
    for choice in action.choices:
        type = (choice.local.type.item or choice.local.type).name
        only_grid = grids[0] if type == "cell" and len(grids) == 1 else None
        choices.append({
            "id": choice.local.name,
            "type": "rotation" if choice.rotations_of is not None else type,
            "zone": choice.shown_in or only_grid,
            "optional": choice.when is not None and choice.when.constant is not True,
            "set": choice.sizes is not None,
            "secret": choice.secret,
        })  # fmt: skip
    return {
        "label": action_label(book, action.name),
        "about": about,
        "by": action.by,
        "phases": list(action.phases or ()),
        "choices": choices,
    }
