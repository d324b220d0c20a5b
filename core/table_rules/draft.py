"""A rulebook while table rules are being written into it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy as shallow
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from turnout.core.language.deck import Deck
from turnout.core.nodes import Derived, Map, Text, position_of
from turnout.core.reading.trees import copy, new_map, new_seq, walk
from turnout.core.table_rules.effects import Effect, Listed
from turnout.core.table_rules.evaluation import Evaluator
from turnout.core.table_rules.pieces import deck_of
from turnout.core.table_rules.roles import Roles
from turnout.core.table_rules.syntax import unused
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.words import Word, words_of

PROSE = ("about", "ruling", "assumed", "else", "label", "title", "said")


@dataclass(frozen=True, eq=False)
class TableRule:
    node: Map
    id: str
    house_rule: str | None = None
    title: str = ""
    requires: frozenset[str] = frozenset()
    comes_with: str | None = None  # the id of the rule that added the spare pieces which brought this one

    @cached_property
    def written(self) -> tuple[Text, ...]:
        """Where a mistake in what it expands to may have been made."""
        texts = [node for key, value in self.node.items() if key not in PROSE for node, _ in walk(value)]
        found = (text for text in texts if isinstance(text, Text))
        return tuple(sorted(found, key=lambda text: position_of(text)[1:]))

    @property
    def notes(self) -> dict[str, str]:
        return {key: literal(self.node[key]) for key in ("about", "ruling", "assumed") if key in self.node}

    @property
    def refusal(self) -> str:
        words = self.node.get("about") or (self.title and f"A house rule does not allow this: {self.title}")
        return literal(str(words or "A rule of this table does not allow this").rstrip(".") + ".")


def literal(words: str) -> str:
    """Words in which braces stand for themselves."""
    return words.replace("{", "{{").replace("}", "}}")


class Draft:
    """All that is written into the rulebook goes through here, to be placed at its rule and recorded."""

    rule: TableRule  # the one being written

    def __init__(self, book: Map, options: Mapping[str, Any], patches: Sequence[Mapping[str, str]] = ()):
        self.book, self.chosen_options = book, options
        self.changes: list[dict[str, str]] = []
        self.idle: list[tuple[TableRule, str]] = []  # rules that change nothing, and why
        self.made: dict[str, Any] = {}  # what rules share, by purpose
        self.later: dict[str, tuple[TableRule, Callable[[Draft], None]]] = {}
        self._patches = patches
        self._claims: dict[object, TableRule] = {}
        self._names = set(_names_in(book))

    def copy(self) -> Draft:
        twin = shallow(self)
        twin.book = copy(self.book)
        for name in ("changes", "idle", "made", "later", "_claims", "_names"):
            setattr(twin, name, shallow(getattr(self, name)))
        twin.__dict__.pop("evaluator", None)
        return twin

    def take_up(self, rule: TableRule) -> None:
        self.rule = rule
        self._names.update(_names_in([value for key, value in rule.node.items() if key != "id"]))

    @property
    def roles(self) -> Roles:
        return Roles(self.book)

    @property
    def title(self) -> str:
        return self.roles.title

    @cached_property
    def _settled(self) -> tuple[dict[str, Any], Deck]:
        return deck_of(self.book, self.chosen_options)

    @property
    def options(self) -> dict[str, Any]:
        return self._settled[0]

    @property
    def deck(self) -> Deck:
        return self._settled[1]

    @cached_property
    def evaluator(self) -> Evaluator:
        return Evaluator(self.book, self.deck)

    @cached_property
    def words(self) -> dict[str, Word]:
        return words_of(self.book, self.deck, self.roles, self.evaluator)

    def settle_again(self) -> None:
        """After a change to the deck or the options."""
        for name in ("_settled", "evaluator", "words"):
            self.__dict__.pop(name, None)

    def name(self, wanted: str) -> str:
        """A name that nothing in the rulebook or its table rules uses."""
        name = unused(re.sub(r"[^a-z0-9]+", "_", wanted.lower()).strip("_")[:60], self._names)
        self._names.add(name)
        return name

    def placed(self, value: Any) -> Any:
        """New data, as if it had been written where the rule was."""
        rule = self.rule
        if isinstance(value, Text | Map):
            return value
        if isinstance(value, dict):
            return new_map(rule.node, {self.placed(key): self.placed(held) for key, held in value.items()})
        if isinstance(value, list | tuple):
            return new_seq(rule.node, map(self.placed, value))
        return Derived.of(value, position_of(rule.node), rule.written) if isinstance(value, str) else value

    def record(self, op: str, path: str) -> None:
        rule = self.rule
        change = {"house_rule": rule.house_rule or "", "op": op, "path": path}
        change["rule"] = rule.comes_with or rule.id
        if rule.house_rule and change not in self.changes:
            self.changes.append(change)

    def claim(self, what: object, path: str | None = None) -> None:
        """Refuses a second rule, or a patch of `path`, that settles the same thing."""
        rule = self.rule
        rival = self._claims.get(what)
        if rival and rival.house_rule and rival.house_rule not in rule.requires:
            said = rival.node.get("said") or rival.node.get("about")
            named = f'"{said}"' if said else f"the rule '{rival.id}'"
            named += "" if rival.house_rule == rule.house_rule else f" of the house rule '{rival.house_rule}'"
            mine = f"This rule of '{rule.house_rule}'" if rival.house_rule != rule.house_rule else "This rule"
            raise Unfit(f"{mine} conflicts with {named}: both settle the same thing. Play with one of them.")
        for patch in self._patches if path and rule.house_rule else ():
            same = f"{path}.".startswith(f"{patch['path']}.") and patch["op"] != "add"
            if same and patch["house_rule"] not in (rule.house_rule, *rule.requires):
                raise Unfit(
                    f"The house rules '{rule.house_rule}' and '{patch['house_rule']}' conflict: both set "
                    f"'{patch['path']}'. Play with one of them, or let one name the other under 'requires'."
                )
        if rule.comes_with is None:
            self._claims[what] = rule

    def changes_nothing(self, why: str) -> None:
        if self.rule.comes_with is None:
            self.idle.append((self.rule, why))

    def at_last(self, purpose: str, finish: Callable[[Draft], None]) -> None:
        """For what must wait until every rule is in. It is done once for each purpose."""
        self.later.setdefault(purpose, (self.rule, finish))

    def inside(self, holder: dict[str, Any], key: str, empty: Any) -> Any:
        return holder.setdefault(self.placed(key), self.placed(empty))

    def set(self, holder: dict[str, Any], key: str, value: Any, path: str | None = None) -> None:
        """Without a `path` it is no change to how the game plays."""
        holder[self.placed(key)] = self.placed(value)
        if path is not None:
            self.record("set", f"{path}.{key}".lstrip("."))

    def declare(self, section: str, wanted: str, node: dict[str, Any]) -> str:
        """Adds a zone, var, helper, routine or action, and gives its name."""
        entries = self.inside(self.book, section, {})
        name = unused(wanted, entries) if section == "actions" else self.name(wanted)
        entries[self.placed(name)] = self.placed(node)
        self.record("add", f"{section}.{name}")
        return name

    def bookkeeping(self, purpose: str, node: dict[str, Any], section: str = "vars") -> str:
        """A var or zone that rules share, and that the table does not show."""
        if purpose not in self.made:
            self.made[purpose] = name = self.declare(section, purpose, node)
            self.display(section, name, {"show": "hidden"} if section == "vars" else {"layout": "hidden"})
        return str(self.made[purpose])

    def display(self, section: str, name: str, hints: dict[str, Any]) -> None:
        self.set(self.inside(self.inside(self.book, "display", {}), section, {}), name, hints)

    def add(self, listed: Listed, item: dict[str, Any], index: int | None = None, part: str = "") -> str:
        """Adds an item under the rule's id and with its words, and gives that id."""
        items = self.inside(listed.holder, listed.key, [])
        wanted = "-".join(filter(None, [self.rule.id, part]))
        id = str(item.get("id") or unused(wanted, {each.get("id") for each in items}, "-"))
        notes = {} if part else self.rule.notes
        items.insert(len(items) if index is None else index, self.placed({"id": id, **notes, **item}))
        self.record("add", f"{listed.path}.{id}")
        return id

    def add_effect(self, listed: Listed, effect: Effect, index: int | None = None, part: str = "") -> None:
        rule = self.rule
        cause = {"house_rule": rule.house_rule} if rule.house_rule else {}
        self.add(listed, {**effect, "cause": {**cause, "rule": rule.comes_with or rule.id}}, index, part)

    def listed(self, key: str) -> Listed:
        return Listed(self.book, key, key)

    def end_with(self, ending: dict[str, Any], part: str = "") -> str:
        return self.add(self.listed("endings"), {"label": "a house rule has ended it", **ending}, part=part)


def _names_in(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        for key, value in node.items():
            if key not in (*PROSE, "say", "id", "display", "art", "words", "spares", "roles"):
                yield from (key, *_names_in(value))
            elif key == "id" and "from" in node:
                yield value
    elif isinstance(node, list):
        for item in node:
            yield from _names_in(item)
    elif isinstance(node, str):
        yield from re.findall(r"\w+", node)
