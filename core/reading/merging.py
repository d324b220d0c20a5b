"""Makes one rulebook from a variant, all that it extends and includes, and some house rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from turnout.core import limits
from turnout.core.errors import Problem, RulebookError, listed
from turnout.core.nodes import Map, Source, Text, position_of
from turnout.core.reading.changes import Editor
from turnout.core.reading.documents import Document, RuleText
from turnout.core.reading.finder import Finder, Reference
from turnout.core.reading.layers import name_effects, overlay
from turnout.core.reading.paths import exists
from turnout.core.reading.report import Report, quote, refusal
from turnout.core.reading.scalars import retext
from turnout.core.reading.schemas import schema
from turnout.core.reading.trees import BROKEN, copy, new_map, new_seq
from turnout.core.reading.whole_rulebook import finish

_NOT_MERGED = {"turnout", "part", "extends", "include", "changes", "scenarios", "plugins", "rules"}
_NODES_READ = 2 * limits.NODES  # in all the files of one game, scenarios too


class Author(NamedTuple):
    """The house rule that wrote something, if it was not the game itself."""

    id: str | None = None
    title: str = ""
    requires: frozenset[str] = frozenset()


class Merged(NamedTuple):
    rulebook: Map
    house_rules: list[dict[str, str]]
    changes: list[dict[str, str]]
    lineage: list[str]
    problems: list[Problem]
    authors: dict[Source, Author]


class Merger:
    """One merge. It goes on past every problem that it can, so that one run reports them all."""

    def __init__(self, finder: Finder, variant: Document) -> None:
        self._finder = finder
        self._variant = self._editing = variant
        self._report = Report()
        self._complete = True
        self._nodes = 0
        self._layers: list[Document] = []
        self._rules: list[Document] = []
        self._requires: dict[str, set[str]] = {}
        self._take(variant)
        self._gather(variant, ())

    @property
    def lineage(self) -> list[str]:
        return [str(layer.id) for layer in reversed(self._layers)]

    def merge(self, house_rules: Sequence[Reference], tolerant: bool) -> Merged:
        has_base = self._complete
        self._order_house_rules(house_rules)
        rulebook = new_map(self._variant.data, {retext("turnout", self._variant.data): 1})
        editor = Editor(rulebook, self._report, self._deck)
        for layer in self._layers:
            self._editing = layer
            written = layer.data.get("changes")
            changes = written if has_base and isinstance(written, list) else []
            # To remove something and write it anew in one file is to start it afresh.
            afresh = [_removes(change, layer.data) and _removes(change, rulebook) for change in changes]
            editor.apply([change for change, first in zip(changes, afresh, strict=True) if first])
            self._lay(rulebook, layer)
            editor.apply([change for change, first in zip(changes, afresh, strict=True) if not first])
        # Without what is missing, changes would only miss their targets.
        if not self._complete:
            raise self._report.error()
        for rule in self._rules:
            self._editing = rule
            editor.apply(rule.data.get("changes"), rule.id, self._requires[rule.id])
            _add_table_rules(rulebook, rule)
        if plugins := [
            name for document in self._layers + self._rules for name in document.listed("plugins")
        ]:
            rulebook[retext("plugins", plugins[0])] = new_seq(plugins[0], dict.fromkeys(plugins))
        rulebook = finish(rulebook, self._report, self._complete)
        problems = self._report.problems
        if problems and not tolerant:
            raise self._report.error()
        in_force = [_heading(rule) for rule in self._rules]
        authors = {
            rule.source: Author(heading["id"], heading["title"], frozenset(self._requires[rule.id]))
            for rule, heading in zip(self._rules, in_force, strict=True)
        }
        changes = [edit.to_dict() for edit in editor.edits]
        return Merged(rulebook, in_force, changes, self.lineage, problems, authors)

    def _take(self, document: Document) -> Document:
        self._report.extend(document.problems)
        self._complete &= bool(document.id)
        self._nodes += document.weight
        if self._nodes > _NODES_READ:
            message = f"These files hold too much together: the limit is about {_NODES_READ:,} values."
            raise self._report.fatal(document.data, message)
        return document

    def _find(self, kind: str, reference: Reference, within: Document | None) -> Document | None:
        try:
            return self._finder.find(kind, reference, within, self._report)
        except RulebookError as error:
            self._report.extend(error.problems)
            self._complete = False
            # Broken text may have been slower to read than any that works.
            self._nodes += len(reference.text) if isinstance(reference, RuleText) else 500
            if self._nodes > _NODES_READ:
                raise self._report.error() from None
            return None

    def _gather(self, document: Document, chain: tuple[Document, ...]) -> None:
        """Lists the layers, each once and after those that it starts from."""
        chain = (*chain, document)
        for kind, keyword in (("rulebook", "extends"), ("part", "include")):
            written = document.data.get(keyword)
            self._complete &= written is not BROKEN and not (isinstance(written, list) and BROKEN in written)
            for count, reference in enumerate(dict.fromkeys(document.listed(keyword))):
                if max(count, len(chain) + len(self._layers)) >= limits.LAYERS:
                    message = f"A game may extend and include at most {limits.LAYERS} files."
                    raise self._report.fatal(reference, message)
                base = self._find(kind, reference, document)
                if base is None or any(_same(base, layer) for layer in self._layers):
                    continue
                if any(_same(base, link) for link in chain):
                    circle = " -> ".join(link.id for link in (*chain, base))
                    raise self._report.fatal(reference, f"A rulebook cannot start from itself: {circle}.")
                self._gather(self._take(base), chain)
        self._layers.append(document)

    def _lay(self, rulebook: Map, document: Document) -> None:
        layer = new_map(document.data, {k: copy(v) for k, v in document.data.items() if k not in _NOT_MERGED})
        if document.kind == "part":
            for keyword in ("id", "title", "about"):
                layer.pop(keyword, None)
        for keyword in ("ruling", "assumed"):  # no layer's word on these may be lost
            if isinstance(rulebook.get(keyword), str) and isinstance(layer.get(keyword), str):
                layer[keyword] = retext(f"{rulebook[keyword]} {layer[keyword]}", layer[keyword])
        if isinstance(layer.get("deck"), str):
            layer["deck"] = self._deck(layer["deck"])
        if isinstance(layer.get("deck"), dict) and "id" in layer["deck"]:
            rulebook.pop("deck", None)  # a deck with a name of its own is another deck
        shape = schema("rulebook.schema.json")
        overlay(rulebook, layer, shape)
        name_effects(rulebook, shape)
        _add_table_rules(rulebook, document)

    def _deck(self, reference: str) -> Any:
        document = self._find("deck", reference, self._editing)
        if document is None:
            return BROKEN
        deck = copy(self._take(document).data)
        deck.pop("turnout", None)
        return deck

    def _order_house_rules(self, references: Sequence[Reference]) -> None:
        if len(references) > limits.HOUSE_RULES:
            raise self._too_many()
        given: dict[str, Document] = {}
        for reference in references:
            rule = self._find("house_rule", reference, None)
            if rule is None:
                continue
            first = given.setdefault(self._take(rule).id, rule)
            if rule.id and first.source.text != rule.source.text:
                message = f"Another house rule is also called {quote(rule.id)}, in {first.source.name}."
                self._report.add(rule.id, f"{message} Give each its own id.")
        asked = list(given.values())
        given |= {original: rule for rule in asked for original in rule.listed("instead_of")}
        for rule in asked:
            self._order(rule, given, ())
        self._refuse_rivals()

    def _refuse_rivals(self) -> None:
        """An original and its edited copy, or two copies, would each do the same thing over again."""
        holders = {rule.id: rule for rule in self._rules}
        for rule in self._rules:
            for original in rule.listed("instead_of"):
                if (rival := holders.setdefault(original, rule)) is not rule:
                    also = "" if rival.id == original else f", and so is '{rival.id}'"
                    message = f"The house rule '{rule.id}' is played instead of '{original}'{also}."
                    self._report.add(original, f"{message} Play with one of them.")

    def _order(self, rule: Document, given: dict[str, Document], chain: tuple[str, ...]) -> None:
        if rule.id in self._requires:
            return
        if (
            len(chain) + len(self._rules) >= limits.HOUSE_RULES
            or len(rule.listed("requires")) > limits.HOUSE_RULES
        ):
            raise self._too_many()
        chain = (*chain, rule.id)
        requires: set[str] = set()
        for reference in rule.listed("requires"):
            needed = given.get(reference) or self._find("house_rule", reference, rule)
            if needed is None:
                continue
            if needed.id not in given:
                given[needed.id] = self._take(needed)
            if needed.id in chain:
                circle = " -> ".join((*chain, needed.id))
                raise self._report.fatal(
                    reference, f"House rules cannot require each other in a circle: {circle}."
                )
            self._order(given[needed.id], given, chain)
            requires |= {needed.id, *self._requires[needed.id]}
        self._requires[rule.id] = requires
        games = rule.listed("for")
        if not games or is_for(games, self.lineage):
            self._rules.append(rule)
            if rule.data.get("for") == []:
                self._report.add(position_of(rule.data, "for"), "'for' needs the id of a game, or 'any'.")
        elif self._complete:
            close = self._report.nearest(games[0], self.lineage)
            typo = close and not self._finder.knows(games[0])
            cure = f" Did you mean '{close[0]}'?" if typo else " To try it there, add that game to 'for'."
            message = f"The house rule '{rule.id}' is for {listed(games)}, not for {self._variant.id}."
            self._report.add(games[0], message + cure)

    def _too_many(self) -> RulebookError:
        message = f"There are too many house rules: the limit is {limits.HOUSE_RULES}."
        return refusal(self._variant.data.position, message)


def is_for(games: Sequence[str], lineage: Sequence[str]) -> bool:
    return any(game.lower() == "any" or game in lineage for game in games)


def _add_table_rules(rulebook: Map, document: Document) -> None:
    """A rulebook's table rule takes the place of an inherited one with its id."""
    written = document.data.get("rules")
    if isinstance(written, list) and written:
        ids = {item.get("id") for item in written if isinstance(item, dict) and document.kind != "house_rule"}
        earlier = rulebook.get("rules")
        kept = [
            item
            for item in (earlier if isinstance(earlier, list) else ())
            if not isinstance(item, dict) or item.get("id", "") not in ids
        ]
        rulebook[retext("rules", written)] = new_seq(written, [*kept, *copy(written)])


def _removes(change: Map, rulebook: Map) -> bool:
    return "remove" in change and exists(rulebook, change["remove"])


def _same(one: Document, other: Document) -> bool:
    return one.source.text == other.source.text


def _heading(rule: Document) -> dict[str, str]:
    words = {key: str(value) for key, value in rule.data.items() if isinstance(value, Text)}
    notes: dict[str, str] = {key: words[key] for key in ("ruling", "assumed") if key in words}
    return {
        "id": str(rule.id),
        "title": words.get("title", str(rule.id)),
        "about": words.get("about", ""),
        **notes,
    }
