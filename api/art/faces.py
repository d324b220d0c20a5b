"""Works out what is on a kind's face, from the deck's `art` or, without it, from the kind's attributes."""

import re
from dataclasses import dataclass
from typing import Any

from turnout.api.art.svg import COLOURS, colour
from turnout.api.art.symbols import SYMBOLS

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_DEFAULT_ROUTES = {"w": "river", "r": "road", "t": "rail"}
_MAX_VALUE = 200
_MAX_LANES = 12


@dataclass(frozen=True)
class Face:
    """Safe to draw: `paper` and `ink` are colour codes or "", `symbol` and `corner` built-in names or ""."""

    name: str
    paper: str
    ink: str
    label: str
    symbol: str
    corner: str
    pips: int | None
    halves: tuple[int, int] | None
    edges: tuple[str, ...]
    broken: bool
    caption: str  # the kind's name, where the art does not tell it from the others
    ribbon: str  # the kind's name, where a house rule added it and it borrows the look of other kinds


class Look:
    """The art of one variant."""

    def __init__(self, variant: dict[str, Any]) -> None:
        self.deck: list[dict[str, Any]] = variant["deck"]
        self.art: dict[str, Any] = variant.get("art") or {}
        self.markers: dict[str, dict[str, str]] = {
            **self.art.get("markers", {}),
            **(variant.get("display") or {}).get("markers", {}),
        }
        self.routes: dict[str, str] = {**_DEFAULT_ROUTES, **self.art.get("routes", {})}
        added = {
            rule["id"]
            for rule in variant.get("rules", ())
            if rule["type"] == "family" and rule["source"] in _house_rules(variant)
        }
        self._added = {entry["kind"] for entry in self.deck if entry.get("family") in added}
        has_edges = any(entry["attributes"].get("edges") for entry in self.deck)
        self.shape: str = self.art.get("shape") or ("tile" if has_edges else "card")

    def symbol(self, name: object) -> str:
        """The built-in symbol that a marker's or symbol's name stands for, or ""."""
        marker = self.markers.get(str(name))
        shape = str(name) if marker is None else marker.get("symbol", "circle")
        return shape if shape in SYMBOLS else ""

    def face(self, kind: str) -> Face:
        entry = next((entry for entry in self.deck if entry["kind"] == kind), None)
        if entry is None:
            raise KeyError(kind)
        name = str(entry.get("name") or kind)
        attributes, facts = _attributes(entry), _facts(entry)
        looks = [look for look in self.art.get("faces", []) if _matches(look.get("match", {}), facts)]
        edges = _edges(attributes.get("edges"))
        values = self._chosen(looks, facts) if looks else self._guessed(kind, attributes, bool(edges))
        low, high = (_count(half) for half in values.get("halves", ["", ""]))
        halves = None if low is None or high is None else (low, high)
        told_apart = bool(edges or halves or (looks and (values.get("label") or values.get("symbol"))))
        return Face(
            name=name,
            paper=colour(values.get("colour")),
            ink=colour(values.get("ink")),
            label=values.get("label", "")[:24],
            symbol=self.symbol(values.get("symbol")),
            corner=self.symbol(values.get("corner")),
            pips=_count(values.get("pips", "")),
            halves=halves,
            edges=edges,
            broken=values.get("broken", "").lower() == "true",
            caption="" if told_apart else name,
            ribbon=name if told_apart and kind in self._added and not self._has_own(looks) else "",
        )

    def _has_own(self, looks: list[dict[str, Any]]) -> bool:
        """Whether one of these looks gives a label or a symbol to added kinds alone."""
        others = [_facts(entry) for entry in self.deck if entry["kind"] not in self._added]
        return any(
            {"label", "symbol"} & set(look) and not any(_matches(look.get("match", {}), o) for o in others)
            for look in looks
        )

    def _chosen(self, looks: list[dict[str, Any]], facts: dict[str, str]) -> dict[str, Any]:
        """Later looks win, except where they name an attribute, colour or symbol that is not there."""
        values: dict[str, Any] = {}
        for look in looks:
            for key in ("colour", "ink", "label", "symbol", "corner", "pips", "broken"):
                value = _filled(look.get(key), facts)
                if value is None or (key in ("colour", "ink") and not colour(value)):
                    continue
                if key not in ("symbol", "corner") or self.symbol(value):
                    values[key] = value
            if len(look.get("halves", ())) == 2:
                values["halves"] = [_filled(half, facts) or "" for half in look["halves"]]
        return values

    def _guessed(self, kind: str, attributes: dict[str, Any], is_tile: bool) -> dict[str, Any]:
        """With no art, an attribute that names a colour or symbol is drawn, and a short one is written."""
        words = [_word(value) for value in attributes.values() if not isinstance(value, bool | list | tuple)]
        corner = next((word for word in words if self.symbol(word)), "")
        return {
            "colour": next((word for word in [*words, *kind.split("-")] if word in COLOURS), ""),
            "ink": "red" if corner in ("hearts", "diamonds") and not set(words) & set(COLOURS) else "",
            "corner": "" if is_tile else corner,
            "label": next((word for word in words if len(word) <= 2), ""),
        }


def _house_rules(variant: dict[str, Any]) -> list[str]:
    return [rule["id"] for rule in variant["house_rules_in_force"]]


def _attributes(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entry["attributes"].items() if value is not None}


def _facts(entry: dict[str, Any]) -> dict[str, str]:
    """What a look can match or quote."""
    facts = {"name": entry.get("name") or entry["kind"], "kind": entry["kind"], **_attributes(entry)}
    return {key: _word(value) for key, value in facts.items()}


def _word(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)[:_MAX_VALUE]


def _matches(wanted: dict[str, Any], facts: dict[str, str]) -> bool:
    return all(
        facts.get(key) in [*map(_word, value if isinstance(value, list | tuple) else [value])]
        for key, value in wanted.items()
    )


def _filled(template: object, facts: dict[str, str]) -> str | None:
    if template is None or any(name not in facts for name in _PLACEHOLDER.findall(_word(template))):
        return None
    return _PLACEHOLDER.sub(lambda found: facts[found[1]], _word(template))[:_MAX_VALUE]


def _count(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[0-9]{1,4}", word) else None


def _edges(value: object) -> tuple[str, ...]:
    if isinstance(value, list | tuple) and len(value) == 4:
        return tuple(str(edge)[:_MAX_LANES] for edge in value)
    return ()
