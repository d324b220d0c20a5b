"""Reads the `rules` of a merged rulebook, sentences and table rules alike, and expands them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from turnout.core import limits
from turnout.core.errors import Problem, RulebookError
from turnout.core.nodes import Map, Text, locate, position_of
from turnout.core.reading.merging import Author, Merged
from turnout.core.reading.trees import copy, new_map, new_seq
from turnout.core.table_rules.draft import Draft, TableRule
from turnout.core.table_rules.english import in_english
from turnout.core.table_rules.expansion import Expansion, problem_at
from turnout.core.table_rules.syntax import unused
from turnout.core.table_rules.vocabulary import Vocabulary, conformed


class TableRules(NamedTuple):
    """The table rules of a game, and the rulebook as it was before them."""

    merged: Merged
    base: Draft
    rules: list[TableRule]

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.base, self.rules)

    def idle(self) -> list[Problem]:
        """A problem for each rule that changes nothing."""
        found = Expansion(self.base, self.rules).draft.idle
        return [problem_at(rule, f"This rule changes nothing. {why}") for rule, why in found]

    def expanded(self, without: Collection[TableRule] = ()) -> Merged:
        merged, rules = self.merged, [rule for rule in self.rules if rule not in without]
        expansion = Expansion(self.base, rules)
        book, kept = expansion.rulebook(), [rule for rule in rules if rule not in expansion.unfit]
        book[Text.at("rules", position_of(book))] = new_seq(book, map(_stored, kept))
        return merged._replace(
            rulebook=book,
            changes=[*merged.changes, *expansion.draft.changes],
            problems=[*merged.problems, *expansion.problems],
        )


def read_table_rules(merged: Merged, options: Mapping[str, Any]) -> TableRules:
    book = new_map(merged.rulebook, {key: value for key, value in merged.rulebook.items() if key != "rules"})
    base = Draft(book, options, merged.changes)
    items = list(merged.rulebook.get("rules", ()))
    if len(items) > limits.TABLE_RULES:
        message = f"There are too many table rules and sentences: the limit is {limits.TABLE_RULES}."
        raise RulebookError([Problem.at(position_of(items[limits.TABLE_RULES]), message)])
    authors = [merged.authors.get(position_of(item).source, Author()) for item in items]
    try:
        base.deck  # noqa: B018 (no table rule can be read without the deck)
    except RulebookError as error:
        raise RulebookError([*merged.problems, *error.problems]) from None
    vocabulary = Vocabulary(base)
    read: dict[int, list[dict[str, Any]]] = {}
    failures: dict[int, tuple[int, RulebookError]] = {}
    for attempt in range(2):  # a sentence may speak of pieces that a later rule adds
        for index, (item, author) in enumerate(zip(items, authors, strict=True)):
            if index in read or (attempt and failures[index][0] == len(read)):
                continue
            before = [node for n in sorted(read) if n < index and authors[n] == author for node in read[n]]
            goes_on = authors[index + 1 : index + 2] == [author] and isinstance(items[index + 1], str)
            then = items[index + 1] if goes_on else ""
            try:
                read[index] = (
                    _read_sentence(item, vocabulary, before, then) if isinstance(item, str) else [item]
                )
            except RulebookError as error:
                failures[index] = (len(read), failures.get(index, (0, error))[1])
                continue
            failures.pop(index, None)
            vocabulary = vocabulary.with_rules([_rule(n, item, author, "rule") for n in read[index]])
    rules: list[TableRule] = []
    for index in sorted(read):
        author = authors[index]
        numbered = authors.count(author) > 1 or author.id is None
        name = f"{author.id or 'rule'}-{authors[:index].count(author) + 1}" if numbered else str(author.id)
        for node in read[index]:
            id = unused(str(node.get("id", name)), {rule.id for rule in rules}, "-")
            rules.append(_with_words(_rule(node, items[index], author, id), base))
    unread = [problem for _, error in failures.values() for problem in error.problems]
    return TableRules(merged._replace(problems=[*merged.problems, *unread]), base, rules)


def vocabulary_of(rulebook: dict[str, Any], options: Mapping[str, Any]) -> Vocabulary:
    """For a rulebook with no table rules, or whose table rules have been expanded."""
    return Vocabulary(Draft(copy(rulebook), chosen_options(rulebook, options)))


def chosen_options(rulebook: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are not at their defaults, which other house rules may change."""
    return {name: value for name, value in values.items() if value != rulebook["options"][name]["default"]}


def _read_sentence(
    text: str, vocabulary: Vocabulary, before: Sequence[Any], then: str
) -> list[dict[str, Any]]:
    from turnout.core.sentences import Reader  # the grammar takes time to import, so only sentences pay

    reading = Reader(vocabulary, before).read(text, then=then)
    if refusal := reading.refusal:
        width = refusal.end - refusal.start
        raise RulebookError([Problem.at(locate(text, refusal.start), str(refusal), width)])
    return reading.carried


def _rule(node: Any, item: Any, author: Author, id: str) -> TableRule:
    if isinstance(item, str):
        node = conformed(node, item)
        node[Text.at("said", position_of(item))] = item
    return TableRule(node, id, author.id, author.title, author.requires)


def _with_words(rule: TableRule, base: Draft) -> TableRule:
    if "about" in rule.node:
        return rule
    own = {name for part in ("options", "zones", "vars", "define") for name in base.book.get(part, ())}
    words = in_english(rule.node, base.deck, own)
    about = (
        {Text.at("about", position_of(rule.node)): Text.at(words, position_of(rule.node))} if words else {}
    )
    return replace(rule, node=new_map(rule.node, {**rule.node, **about}))


def _stored(rule: TableRule) -> Map:
    origin = {"house_rule": rule.house_rule} if rule.house_rule else {}
    return new_map(rule.node, {**rule.node, "id": rule.id, **origin})
