"""Finding and making the effects of a rulebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

Effect = dict[str, Any]
_INNER = ("then", "otherwise", "do")


class Listed(NamedTuple):
    """A list of effects, by what holds it, since it may not be there yet."""

    holder: dict[str, Any]
    key: str
    path: str

    @property
    def effects(self) -> list[Effect]:
        found: list[Effect] = self.holder.get(self.key, [])
        return found


def lists_in(book: Mapping[str, Any]) -> Iterator[Listed]:
    """Every list of effects, at any depth."""
    tops = [Listed(book, key, key) for key in ("setup", "start", "turn", "after_turn")]  # type: ignore[arg-type]
    for section, keys in (("actions", ["do"]), ("routines", ["do"]), ("zones", ["when_empty"])):
        nodes = book.get(section, {}).items()
        tops += [Listed(node, key, f"{section}.{name}.{key}") for name, node in nodes for key in keys]
    for section in ("phases", "triggers", "endings"):
        keys = ["start", "turn", "after_turn", "finish"] if section == "phases" else ["do"]
        for node in book.get(section, ()):
            tops += [Listed(node, key, f"{section}.{node['id']}.{key}") for key in keys]
    for top in tops:
        yield from lists_under(top)


def lists_under(listed: Listed) -> Iterator[Listed]:
    if listed.effects:
        yield listed
    for effect in listed.effects:
        for key in _INNER:
            yield from lists_under(Listed(effect, key, f"{listed.path}.{effect.get('id')}.{key}"))


def within(effects: Iterable[Effect], routines: Mapping[str, Any]) -> Iterator[Effect]:
    """These effects, those inside them, and those of the routines that they run; but no table rule's."""
    waiting, seen = list(effects)[::-1], set()
    while waiting:
        effect = waiting.pop()
        if "rule" in effect.get("cause", ()):
            continue
        yield effect
        name = str(effect.get("run", "")).partition("(")[0].strip()
        if name in routines and name not in seen:
            seen.add(name)
            waiting += routines[name]["do"][::-1]
        waiting += [inner for key in _INNER for inner in effect.get(key, ())][::-1]


def only_if(test: str, effects: list[Effect], otherwise: list[Effect] | None = None) -> list[Effect]:
    if test == "true" or not (effects or otherwise):
        return effects
    return [{"if": test, "then": effects, **({"otherwise": otherwise} if otherwise else {})}]
