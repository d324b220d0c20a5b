"""Writes table rules into a rulebook."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from turnout.core.errors import Problem
from turnout.core.nodes import Derived, Map, Text, locate, position_of
from turnout.core.reading.layers import name_effects
from turnout.core.reading.schemas import schema
from turnout.core.reading.trees import copy, walk
from turnout.core.table_rules import deck_rules, moments, outcomes, permissions, seats, setting_up, stacking
from turnout.core.table_rules.draft import Draft, TableRule
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.verbs import keyword_of

Kind = Callable[[Draft, Mapping[str, Any]], None]

# Rules are written in stages, so that each finds the game that the others have made, in whatever order they
# come. Within a stage they keep their order.
_STAGES: tuple[dict[str, Kind], ...] = (
    {"add": deck_rules.add},
    {
        "decks": deck_rules.decks,
        "copies": deck_rules.copies,
        "leave_out": deck_rules.leave_out,
        "teams": setting_up.teams,
        "setting": setting_up.setting,
        "match": outcomes.match,
        "wins": outcomes.wins,
    },
    {
        "wild": deck_rules.wild,
        "not_wild": deck_rules.wild,
        "names_suit": deck_rules.names_suit,
        "trumps": deck_rules.trumps,
        "counts": deck_rules.counts,
        "together": deck_rules.together,
        "stack": stacking.stack,
        "deal": setting_up.deal,
        "first_piece": setting_up.first_piece,
        "open": setting_up.open_up,
        "hide": setting_up.open_up,
        "begins": setting_up.begins,
        "direction": setting_up.direction,
    },
    {
        "when": moments.when,
        "forbid": permissions.forbid,
        "allow": permissions.allow,
        "must": permissions.must,
        "ends": outcomes.ends,
        "ties": outcomes.ties,
        "winner": outcomes.winner,
    },
)
KINDS = {keyword: kind for stage in _STAGES for keyword, kind in stage.items()}
# These read what the other last steps have made.
_LAST_OF_ALL = ("losers", "pooled", "score_of")


def kind_of(node: Mapping[str, Any]) -> str:
    return next(key for key in node if key in KINDS)


def shapes_the_game(node: Mapping[str, Any]) -> bool:
    """Whether other rules may have to be read differently for it."""
    return kind_of(node) not in _STAGES[-1] or node.get("allow", node.get("must")) in ("draws", "passes")


def _less_what_is_restated(node: Map, rules: Sequence[TableRule]) -> Map | None:
    """A rule that says what an added piece does takes the place of the piece's own, or it would act twice."""

    def occasion(rule: Mapping[str, Any]) -> list[str]:
        return re.findall("[a-z0-9]+", f"{rule.get('when')} {rule.get('if')} {rule.get('unless')}".lower())

    alike = [rule.node for rule in rules if "when" in rule.node and occasion(rule.node) == occasion(node)]
    restated = {keyword_of(verb) for rule in alike for verb in rule["then"]}
    if not restated:
        return node
    rest = copy(node)
    rest["then"][:] = [verb for verb in rest["then"] if keyword_of(verb) not in restated]
    return rest if rest["then"] else None


class Expansion:
    """A rule that does not fit is left out whole, and listed in `unfit`."""

    def __init__(
        self, base: Draft, rules: Sequence[TableRule], finished: bool = True, keeps_unfinished: bool = False
    ) -> None:
        self._keeps_unfinished = keeps_unfinished
        self.unfinished: Draft | None = None  # as it was before the last steps, if that was asked for
        self.unfit: dict[TableRule, Unfit] = {}
        while True:
            self.draft, known = base.copy(), len(self.unfit)
            self._write([rule for rule in rules if rule not in self.unfit], finished)
            if len(self.unfit) == known:
                break

    def _write(self, rules: list[TableRule], finished: bool) -> None:
        draft = self.draft
        self._origins = {rule.id: rule for rule in rules}
        if any(key in ("drop_out", "lose") for rule in rules for key, _ in walk(rule.node)):
            draft.made[seats.DROPS_OUT] = True
        brought = [each for rule in rules if "add" in rule.node for each in self._brought_by(rule, rules)]
        rules = sorted([*brought, *rules], key=self._narrowness)
        for stage in _STAGES:
            done = self._make_missing_moves(rules) if stage is _STAGES[-1] else []
            for rule in rules:
                if kind_of(rule.node) in stage and rule not in done:
                    with self._writing(rule):
                        stage[kind_of(rule.node)](draft, rule.node)
        self.unfinished = draft.copy() if self._keeps_unfinished else None
        while finished and draft.later and not self.unfit.keys() & set(rules):
            purpose = min(draft.later, key=lambda p: _LAST_OF_ALL.index(p) if p in _LAST_OF_ALL else -1)
            rule, finish = draft.later.pop(purpose)
            with self._writing(rule):
                finish(draft)

    @staticmethod
    def _narrowness(rule: TableRule) -> tuple[bool, ...]:
        try:
            return setting_up.narrowness(rule.node)
        except Unfit:
            return ()  # it is reported when its turn comes

    def _brought_by(self, rule: TableRule, rules: list[TableRule]) -> Iterator[TableRule]:
        with self._writing(rule):
            _, spare = deck_rules.spare_named(self.draft, rule.node["add"])
            for number, node in enumerate(spare.get("rules", ()), 1):
                if "add" not in node and (node := _less_what_is_restated(node, rules)):
                    yield replace(rule, node=node, id=f"{rule.id}-{number}", comes_with=rule.id)

    def _make_missing_moves(self, rules: list[TableRule]) -> list[TableRule]:
        done = []
        for rule in rules:
            with self._writing(rule):
                done += [rule] if permissions.make_missing_move(self.draft, rule.node) else []
        return done

    @contextmanager
    def _writing(self, rule: TableRule) -> Iterator[None]:
        self.draft.take_up(rule)
        try:
            yield
        except Unfit as unfit:
            origin = self._origins.get(rule.comes_with or rule.id, rule)
            if rule.comes_with:
                unfit = Unfit(f"These pieces come with a rule that cannot be played here. {unfit}")
            self.unfit.setdefault(origin, unfit)

    @property
    def problems(self) -> list[Problem]:
        return [problem_at(rule, str(unfit), unfit.word) for rule, unfit in self.unfit.items()]

    def rulebook(self) -> Map:
        name_effects(self.draft.book, schema("rulebook.schema.json"))
        return self.draft.book


def problem_at(rule: TableRule, message: str, word: str = "") -> Problem:
    said = rule.node.get("said")
    if isinstance(said, Text):
        return Problem.at(position_of(said), message, len(said))
    found = Derived.of(word, position_of(rule.node), rule.written)
    exact = next((text for text in rule.written if text == word), None)
    return Problem.at(position_of(exact) if exact else locate(found, 0), message, max(1, len(word)))
