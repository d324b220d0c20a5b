"""A variant's description of itself: what a front end, a player or `turnout explain` needs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from turnout.core.compiler.actions import Action
from turnout.core.compiler.effects.registry import EFFECTS, keyword_of
from turnout.core.nodes import plain
from turnout.core.runtime.layout import Holder, Zone

if TYPE_CHECKING:
    from turnout.core.engine.rules import Rules

Change = dict[str, Any]
Node = Mapping[str, Any]
_NOTES = ("ruling", "assumed")
_NESTED = ("do", "then", "otherwise")
_FLOW = ("setup", "start", "turn", "after_turn")


def describe(rules: Rules, on_offer: list[str]) -> dict[str, Any]:
    book, unit, words = rules.rulebook, rules.unit, _Words(rules)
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
        "rules": list(words.all()),
        "house_rules": on_offer,
        "house_rules_in_force": rules.house_rules_in_force,
        "changes": [change for change in rules.changes if change.get("house_rule") in rules.house_rules],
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
        "actions": {name: _action(rules, action, words) for name, action in unit.actions.items()},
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


def _holder(holder: Holder, words: _Words) -> dict[str, Any]:
    return {"per": holder.per, "seen_by": holder.seen_by, "about": words.filled(holder.node.get("about", ""))}


def _zone(zone: Zone, words: _Words) -> dict[str, Any]:
    grid = {"width": zone.frame.width, "height": zone.frame.height} if zone.frame else None
    return {**_holder(zone, words), "grid": grid, "fanned": zone.fanned}


def _action(rules: Rules, action: Action, words: _Words) -> dict[str, Any]:
    grids = [zone.name for zone in rules.unit.layout.zones.values() if zone.frame]
    choices = []
    for choice in action.choices:
        type = (choice.field.type.item or choice.field.type).name
        only_grid = grids[0] if type == "cell" and len(grids) == 1 else None
        choices.append({
            "id": choice.id,
            "type": "rotation" if choice.offered.rotations_of is not None else type,
            "zone": action.zone_of_choice.get(choice.id, only_grid),
            "optional": choice.optional,
            "set": choice.field.is_set,
            "secret": choice.secret or choice.id in action.secret_choices,
        })  # fmt: skip
    label = action.node.get("label", action.name.replace("_", " ").capitalize())
    return {
        "label": label,
        "about": words.filled(action.node.get("about", "")),
        "by": action.by,
        "choices": choices,
    }


class _Words:
    """Every named thing of a rulebook, in reading order, with its words and who wrote it."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._options = rules, rules.options
        self._changes = [change for change in rules.changes if change.get("house_rule") in rules.house_rules]

    def filled(self, text: str) -> str:
        """Options are filled in. Any other blank is known only in play, so it is shown by its name."""

        def value(match: re.Match[str]) -> str:
            if match[1] is None:
                return match[0][0]
            name = match[1].strip()
            return str(self._options[name]) if name in self._options else f"<{name}>"

        return re.sub(r"\{\{|\}\}|\{([^{}]*)\}", value, text)

    def _entry(self, path: str, type: str, node: Node, *keys: str, plainly: str = "") -> dict[str, Any]:
        text = " ".join(node[key] for key in keys or ("about",) if node.get(key))
        writers = [c for c in self._changes if f"{path}.".startswith(f"{c['path']}.") and c["op"] != "remove"]
        within = [
            c for c in self._changes if c["path"].startswith(f"{path}.") and _is_own_field(path, c["path"])
        ]
        section, *_, id = [path, path] if "." not in path else path.split(".")
        entry = {
            "id": f"choose-{id}" if type == "choice" else id,
            "path": path,
            "section": section,
            "type": type,
            "text": self.filled(text) or (plainly if writers or within else ""),
            "source": writers[-1]["house_rule"] if writers else self._rules.id,
            "changed_by": list(dict.fromkeys(change["house_rule"] for change in writers + within)),
        }
        return entry | {note: self.filled(node[note]) for note in _NOTES if node.get(note)}

    def _effects(self, path: str, effects: list[Node]) -> Iterator[dict[str, Any]]:
        for effect in effects:
            here, keyword = f"{path}.{effect['id']}", keyword_of(dict(effect))
            keys = [
                key
                for key in ("when", keyword, *EFFECTS[keyword].fields)
                if key in effect and key not in _NESTED
            ]
            yield self._entry(
                here,
                "effect",
                effect,
                plainly=" ".join(f"{key} {effect[key]}" for key in keys).capitalize() + ".",
            )
            for key in _NESTED:
                yield from self._effects(f"{here}.{key}", effect.get(key, []))

    def _with_effects(self, path: str, type: str, node: Node, *lists: str) -> Iterator[dict[str, Any]]:
        yield self._entry(path, type, node, plainly=f"When {node['when']}." if "when" in node else "")
        for key in lists:
            yield from self._effects(f"{path}.{key}", node.get(key, []))

    def _action(self, path: str, action: Node) -> Iterator[dict[str, Any]]:
        yield self._entry(path, "action", action)
        for choice in action.get("choose", ()):
            keys = ("about",) if choice.get("about") else ("else",)
            yield self._entry(
                f"{path}.choose.{choice['id']}",
                "choice",
                choice,
                *keys,
                plainly=f"Choose the {choice['id']}.",
            )
        for rule in action.get("rules", ()):
            yield self._entry(
                f"{path}.rules.{rule['id']}", "rule", rule, "about" if rule.get("about") else "else"
            )
            for way in rule.get("any_of", ()):
                here = f"{path}.rules.{rule['id']}.any_of.{way['id']}"
                yield self._entry(here, "alternative", way, plainly=f"Or: {way['require']}.")
        yield from self._effects(f"{path}.do", action.get("do", []))

    def all(self) -> Iterator[dict[str, Any]]:
        """Things without words are listed too, for those who aim house rules at them."""
        book = self._rules.rulebook
        deck, scoring = book.get("deck", {}), book.get("scoring", {})
        yield self._entry("game", "about", book)
        yield self._entry("deck", "about", deck)
        for family in deck.get("pieces", ()):
            yield self._entry(f"deck.pieces.{family['id']}", "family", family, plainly=f"The {family['id']}.")
        for name, die in deck.get("dice", {}).items():
            yield self._entry(f"deck.dice.{name}", "die", die)
        for section, type in (
            ("options", "option"),
            ("zones", "zone"),
            ("vars", "var"),
            ("define", "helper"),
        ):
            for name, node in book.get(section, {}).items():
                yield from self._with_effects(f"{section}.{name}", type, node, "when_empty")
        for section in _FLOW:
            yield from self._effects(section, book.get(section, []))
        for phase in book.get("phases", ()):
            yield from self._with_effects(
                f"phases.{phase['id']}", "phase", phase, "start", "turn", "after_turn", "finish"
            )
        for name, action in book.get("actions", {}).items():
            yield from self._action(f"actions.{name}", action)
        for name, routine in book.get("routines", {}).items():
            yield from self._with_effects(f"routines.{name}", "routine", routine, "do")
        for section, type in (("triggers", "trigger"), ("endings", "ending")):
            for node in book.get(section, ()):
                yield from self._with_effects(f"{section}.{node['id']}", type, node, "do")
        yield self._entry("scoring", "scoring", scoring)
        for tie in scoring.get("ties", ()):
            yield self._entry(f"scoring.ties.{tie['id']}", "tie", tie)


def _is_own_field(path: str, changed: str) -> bool:
    """A change to a named thing inside this one is shown on that thing."""
    return "." not in changed[len(path) + 1 :]
