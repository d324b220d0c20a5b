"""What can be seen to be wrong in rules that load, without playing them."""

from __future__ import annotations

import ast
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from turnout import Rules
from turnout.core.checks.rivals import references_without
from turnout.core.errors import Problem, RulebookError
from turnout.core.nodes import Derived, Position, Source, Text, plain, position_of
from turnout.core.reading.paths import ABSENT, Unreachable, follow
from turnout.core.reading.report import Report
from turnout.core.reading.trees import walk
from turnout.core.table_rules.draft import PROSE
from turnout.core.table_rules.effects import Effect, Listed, lists_in
from turnout.core.table_rules.evaluation import Evaluator
from turnout.core.table_rules.pieces import deck_of
from turnout.core.table_rules.roles import USUAL, Roles
from turnout.core.table_rules.syntax import all_of, group, inlined, mentions, negated, parse
from turnout.core.table_rules.unfit import Unfit

_CONDITIONS = ("when", "if", "while", "until", "require", "if_able")
_NOT_RULES = ("rules", "roles", "words", "deck", "display", "scenarios")
_SECONDS = 1.0  # for all the conditions of one game


def find_faults(rules: Rules) -> list[Problem]:
    """Conditions that nothing can meet, changes with no effect, and pieces that the scoring would fail on.

    Only the house rules are judged or, without any, the game's own file. Either may well leave idle a rule
    that it builds on.
    """
    inspection = _Inspection(rules)
    problems = [*inspection.conditions(), *inspection.effects(), *inspection.unscorable()]
    problems += [*inspection.changes(), *inspection.roles()]
    problems += rules.table_rules.idle() if rules.table_rules else []
    return list(dict.fromkeys(problems))


def find_disclosures(rules: Rules) -> list[Problem]:
    """Where the rules let something hidden be known without saying so. These may well be meant."""
    return [
        each.problem
        for each in rules.checked.disclosures
        if each.kind in ("publishes", "names_choice")
        and (not rules.house_rules or _is_patched(rules, each.path))
    ]


def _is_patched(rules: Rules, path: str) -> bool:
    patches = (change["path"] for change in rules.changes if "rule" not in change)
    return any(f"{path}.".startswith(f"{each}.") or each.startswith(f"{path}.") for each in patches)


def _at(node: object, message: str) -> Problem:
    return Problem.at(position_of(node), message, len(node) if isinstance(node, str) else 1)


class _Inspection:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._book = rules, rules.rulebook
        self._deck = deck_of(self._book, rules.options)[1]
        self._evaluator = Evaluator(self._book, self._deck)
        self._played = {key: value for key, value in self._book.items() if key not in _NOT_RULES}
        self._nodes = [node for node, _ in walk(self._played) if isinstance(node, dict)]
        self._judged = {position_of(self._book["id"]).source}
        if rules.house_rules and rules.loaded_from:
            library, variant, references = rules.loaded_from
            self._judged = set(library.merge(variant, references, tolerant=True).authors)

    def _is_judged(self, node: object) -> bool:
        """What a table rule expands to has been judged as it was written."""
        source = position_of(node).source
        return not isinstance(node, Derived) and source in self._judged

    def conditions(self) -> Iterator[Problem]:
        written = {word for node, _ in walk(self._book.get("deck", {})) for word in _words_in(node)}
        if not written.isdisjoint(self._book.get("options", ())):
            return  # other options give another deck
        local = {str(node[key]) for node in self._nodes for key in ("let", "for_each") if key in node}
        local |= {str(each["id"]) for node in self._nodes for each in node.get("choose", ())}
        local |= {
            str(each) for node in self._nodes if isinstance(node.get("of"), list) for each in node["of"]
        }
        deadline, noun = time.thread_time() + _SECONDS, self._deck.noun
        for node in self._nodes:
            for key in _CONDITIONS:
                test = node.get(key)
                if not isinstance(test, str) or test in ("true", "false") or not self._is_judged(test):
                    continue
                if time.thread_time() > deadline:
                    return
                with suppress(Unfit):
                    if not self._evaluator.can_hold(test, (), local):
                        yield _at(test, f"No {noun} or position of this game can meet this condition.")
                    elif "else" in node and key == "require":
                        breaking = all_of([node.get("when"), negated(test)])
                        if not self._evaluator.can_hold(breaking, ["piece"], local) and self._can(
                            node, local
                        ):
                            yield _at(test, "This changes nothing: no move can break this rule.")

    def _can(self, rule: Mapping[str, Any], local: set[str]) -> bool:
        return self._evaluator.can_hold(rule.get("when", "true"), (), local)

    def effects(self) -> Iterator[Problem]:
        for listed in lists_in(self._book):
            for effect in listed.effects:
                if found := self._idle(listed, effect):
                    key, why = found
                    if self._is_judged(effect[key]):
                        yield _at(effect[key], f"This changes nothing: {why}")

    def _idle(self, listed: Listed, effect: Effect) -> tuple[str, str] | None:
        section, _, rest = listed.path.partition(".")
        action = self._book["actions"][rest.partition(".")[0]] if section == "actions" else {}
        top = action.get("do", ())
        skipping = "To make the next player miss a turn, write 'skip: next_player'."
        usual = ["next_player", self._book.get("next_player", "me + 1")]
        if action and effect.get("next") in usual[: 1 + (not self._reorders)]:
            others = (e for e in Roles(self._book).within(top) if "next" in e and e is not effect)
            if not any(others) and action.get("by", "current") == "current":
                return "next", f"that player is next anyway. {skipping}"
        if effect.get("end") == "turn":
            always = [e for e in top if e.get("end") == "turn" and "when" not in e and e is not effect]
            if always and (self._rules.house_rules or "when" in effect or effect not in top):
                return "end", f"this move ends the turn anyway. {skipping}"
        is_choice = effect.get("to") in (choice["id"] for choice in action.get("choose", ()))
        if "set" in effect and effect["set"] == effect.get("to") and "say" not in effect and not is_choice:
            return "to", "it sets a var to itself."
        for key in ("by", "move", "deal", "repeat", "skip", "turns"):
            if effect.get(key) == "0":
                return key, "the number is 0."
        return None

    @property
    def _reorders(self) -> bool:
        return any("reverse" in node or "drop_out" in node for node in self._nodes)

    def changes(self) -> Iterator[Problem]:
        rules = self._rules
        read = {
            word
            for node in (
                *self._nodes,
                *(n for n, _ in walk(self._book.get("deck", {})) if isinstance(n, dict)),
            )
            for key, value in node.items()
            if key not in ("about", "ruling", "assumed", "id")
            for word in _words_in(value)
        }
        read |= {str(name) for name in self._book.get("roles", {}).values() if isinstance(name, str)}
        for house_rule in rules.house_rules if rules.loaded_from and not self._book.get("plugins") else ():
            patches = [c for c in rules.changes if c["house_rule"] == house_rule and "rule" not in c]
            for change in patches:
                section, _, name = change["path"].partition(".")
                entries = self._book.get(section, {}) if section in ("define", "routines", "options") else {}
                if change["op"] == "add" and name in entries and name not in read:
                    key = next(key for key in entries if key == name)
                    yield _at(key, f"This changes nothing: no rule uses '{name}'.")
            if any(change["op"] in ("set", "replace") for change in patches):
                yield from self._rewrites_to_the_same(house_rule, patches)

    def _rewrites_to_the_same(self, house_rule: str, patches: list[dict[str, Any]]) -> Iterator[Problem]:
        assert self._rules.loaded_from is not None
        library, variant, references = self._rules.loaded_from
        with suppress(RulebookError):
            before = library.merge(variant, references_without(self._rules, house_rule)).rulebook
            merged = library.merge(variant, references)
            if any(house_rule in author.requires for author in merged.authors.values()):
                return  # another has the last word on what this one wrote
            for change in patches:
                if change["op"] in ("set", "replace") and change["path"].rpartition(".")[2] not in PROSE:
                    with suppress(Unreachable):
                        old, new = (
                            follow(b, Text(change["path"]), Report()) for b in (before, merged.rulebook)
                        )
                        # Among other changes, an expression may be one that the game has since adopted.
                        is_slip = len(patches) == 1 or " " not in str(new.node)
                        if is_slip and old.node is not ABSENT and plain(old.node) == plain(new.node):
                            where = self._written(merged.authors, house_rule, change["path"]) or new.node
                            yield _at(where, f"This changes nothing: '{change['path']}' is that already.")

    def _written(self, authors: Mapping[Source, Any], house_rule: str, path: str) -> Text | None:
        """The line of the house rule that names this path, or the start of it."""
        source = next(source for source, author in authors.items() if author.id == house_rule)
        for words in (path, path.rpartition(".")[0]):
            for number, line in enumerate(source.text.split("\n"), 1):
                if words and (found := re.search(rf"(?:set|replace)\W+({re.escape(words)})\b", line)):
                    return Text.at(words, Position(source, number, found.start(1) + 1))
        return None

    def unscorable(self) -> Iterator[Problem]:
        scoring, helpers = self._book.get("scoring", {}), self._book.get("define", {})
        written = [
            scoring.get("score"),
            *(t.get("lowest", t.get("highest")) for t in scoring.get("ties", ())),
        ]
        written += [node.get("by") for node in self._nodes if "increase" in node or "decrease" in node]
        deck, families = self._deck, self._book.get("deck", {}).get("pieces", ())
        for text in filter(None, written):
            with suppress(Unfit):
                for each, name in _about_each_piece(inlined(text, helpers), self._book.get("zones", {})):
                    for kind in self._evaluator.kinds_failing(each, name)[:1]:
                        piece = deck.numbers[kind]
                        read = sorted(mentions(each) & deck.attributes.keys())
                        lacks = [a for a in read if deck.attributes[a].values[piece] is None]
                        numbers = [a for a in lacks if deck.attributes[a].type.name == "int"] or lacks
                        family = next(f for f in families if f["id"] == deck.families[piece])
                        if numbers:
                            message = f"'{kind}' has no '{numbers[0]}', and the scoring needs one."
                            yield _at(family["id"], f"{message} Give it one under 'attributes'.")

    def roles(self) -> Iterator[Problem]:
        roles = Roles(self._book)
        for role, name in roles.declared.items():
            if role in USUAL and name != "none" and roles.get(role) is None and self._is_judged(name):
                yield _at(name, f"'{name}' cannot have the role '{role}': it is no such thing in this game.")


def _words_in(node: object) -> list[str]:
    return re.findall(r"\w+", node) if isinstance(node, str) else []


def _about_each_piece(text: str, zones: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """What an expression works out for each piece of a zone, and the name that it gives the piece."""
    for node in ast.walk(parse(text)):
        if isinstance(node, ast.GeneratorExp | ast.ListComp):
            loop = node.generators[-1]
            items = loop.iter.left if isinstance(loop.iter, ast.BinOp) else loop.iter
            if getattr(items, "attr", getattr(items, "id", None)) in zones:
                test = all_of(map(ast.unparse, loop.ifs))
                yield f"{group(ast.unparse(node.elt))} if {group(test)} else 0", ast.unparse(loop.target)
