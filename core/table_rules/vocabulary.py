"""What can be said of one game: its words, its roles, and whether a table rule can be played in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from turnout.core.errors import RulebookError
from turnout.core.language.deck import Deck
from turnout.core.nodes import Map, Text, position_of
from turnout.core.reading.conformer import Conformer
from turnout.core.reading.report import Report
from turnout.core.reading.schemas import schema
from turnout.core.reading.trees import new_map, new_seq
from turnout.core.table_rules import deck_rules, scores, setting_up
from turnout.core.table_rules.draft import Draft, TableRule
from turnout.core.table_rules.expansion import Expansion, shapes_the_game
from turnout.core.table_rules.roles import USUAL
from turnout.core.table_rules.unfit import Unfit
from turnout.core.table_rules.words import Word, spelt

__all__ = ["Vocabulary", "Word"]


def conformed(rule: Mapping[str, Any], like: object) -> Map:
    """A table rule in plain data, as if it had been written at `like`. Raises RulebookError."""

    def placed(value: Any) -> Any:
        if isinstance(value, Mapping):
            return new_map(like, {placed(k): placed(v) for k, v in value.items() if not k.startswith("_")})
        if isinstance(value, list | tuple):
            return new_seq(like, map(placed, value))
        return Text.at(str(value).lower() if isinstance(value, bool) else str(value), position_of(like))

    report = Report()
    shape = schema("table-rules.schema.json#/$defs/rule")
    node: Map = Conformer(report, whole=True).conform(placed(rule), shape, "rules")
    if report.problems:
        raise report.error()
    return node


def _to_look_at(draft: Draft) -> Draft:
    draft.take_up(TableRule(new_map(draft.book), "rule"))
    return draft


class Vocabulary:
    """It never changes. Two are equal if a sentence would be read alike in both."""

    def __init__(self, base: Draft, rules: Sequence[TableRule] = ()) -> None:
        self._base, self._rules = base, tuple(rules)

    @cached_property
    def _draft(self) -> Draft:
        shaping = [rule for rule in self._rules if shapes_the_game(rule.node)]
        return _to_look_at(Expansion(self._base, shaping, finished=False).draft)

    def with_rules(self, rules: Sequence[TableRule]) -> Vocabulary:
        same = "_draft" in self.__dict__ and not any(shapes_the_game(rule.node) for rule in rules)
        if not same:
            return Vocabulary(self._base, (*self._rules, *rules))
        twin = Vocabulary(self._base)
        twin.__dict__.update(self.__dict__, _rules=(*self._rules, *rules))
        return twin

    def after(self, rule: Mapping[str, Any]) -> Vocabulary:
        """With one more table rule in force."""
        return self.with_rules([self._said(rule, len(self._rules))])

    def tried(self, rule: Mapping[str, Any]) -> Vocabulary | str:
        """With one more table rule in force, or why it cannot be played here."""
        try:
            new = self._said(rule, len(self._rules))
        except RulebookError as error:
            return error.problems[0].message
        rules = list(self._rules)
        if "stack" not in rule:  # only that leans on what other rules do in play
            rules = [each for each in rules if shapes_the_game(each.node) and "stack" not in each.node]
        _ = self._base.words  # worked out once, for all the copies
        expansion = Expansion(self._base, [*rules, new], keeps_unfinished=shapes_the_game(new.node))
        if new in expansion.unfit:
            return str(expansion.unfit[new])
        after = self.with_rules([new])
        if expansion.unfinished and "stack" not in rule:
            after._draft = _to_look_at(expansion.unfinished)
        return after

    def refusal(self, rule: Mapping[str, Any]) -> str | None:
        """Why a table rule cannot be played here, or None if it can."""
        return found if isinstance(found := self.tried(rule), str) else None

    def _said(self, rule: Mapping[str, Any], number: int) -> TableRule:
        node = conformed({"said": rule.get("about") or "a rule", **rule}, self._base.book)
        house_rule = self._rules[-1].house_rule if self._rules else None
        return TableRule(node, f"said-{number}", house_rule or "said")

    @property
    def game(self) -> str:
        return str(self._base.book["id"])

    @property
    def title(self) -> str:
        return self._base.title

    @property
    def deck(self) -> Deck:
        return self._draft.deck

    @property
    def noun(self) -> str:
        return self.deck.noun

    @property
    def plural(self) -> str:
        return self.deck.plural

    @property
    def min_players(self) -> int:
        return int(self._draft.book["players"]["min"])

    @property
    def max_players(self) -> int:
        return int(self._draft.book["players"]["max"])

    @property
    def words(self) -> Mapping[str, Word]:
        return self._draft.words

    @cached_property
    def spares(self) -> Mapping[str, Word]:
        """The pieces that `add` can put in."""
        names = map(spelt, self._draft.book.get("deck", {}).get("spares", ()))
        absent = (name for name in names if name not in self.words or not self.words[name].kinds)
        return {name: Word(name, "piece", name) for name in absent}

    @cached_property
    def roles(self) -> frozenset[str]:
        draft = self._draft
        others = {
            "deal": bool(draft.roles.deals) or "hand_size" in draft.options,
            "worth": bool(self.worths),
            "score": "score" in draft.book.get("scoring", ()),
            "teams": draft.book.get("teams", 1) > 1,
            "routes": any(word.sort == "route" for word in self.words.values()),
            "dice": bool(self.deck.dice),
            "deals": draft.roles.deals_again,
            "goes_out": draft.roles.went_out is not None,
        }
        named = (role for role in USUAL if role not in others and draft.roles.get(role))
        return frozenset([*named, *(role for role, has in others.items() if has)])

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(map(str, self._draft.book["actions"]))

    @property
    def endings(self) -> tuple[str, ...]:
        return tuple(str(ending["id"]) for ending in self._draft.book.get("endings", ()))

    @cached_property
    def limits(self) -> Mapping[str, str]:
        """What `despite` can name, with the words of its rule."""
        limits = {name: str(rules[0]["else"]) for name, rules in self._draft.roles.limits.items()}
        return {**limits, "able": "A player who can play must."} if self.roles & {"draw", "pass"} else limits

    @cached_property
    def settings(self) -> Mapping[str, Any]:
        """What `setting` can name, with its present value where it has one."""
        settings = setting_up.settings_of(self._draft)
        return {name: setting_up.value_of(self._draft, paths) for name, paths in settings.items()}

    @property
    def lowest_wins(self) -> bool:
        return scores.lowest_wins(self._draft.book)

    @cached_property
    def worths(self) -> Mapping[str, int]:
        """What each kind counts. It is empty where the scoring does not say."""
        with suppress(Unfit):
            return deck_rules.worths(self._draft.copy())
        return {}

    @cached_property
    def wild(self) -> frozenset[str]:
        return deck_rules.wild_kinds(self._draft)

    def dealt(self, players: int) -> int | None:
        """What the last seat is dealt, which no handicap for the youngest has touched."""
        return self._dealt.get(players, [None])[-1]

    @cached_property
    def _dealt(self) -> dict[int, list[int | None]]:
        return setting_up.dealt(self._draft)

    @cached_property
    def _content(self) -> tuple[Any, ...]:
        tables = (self.words, self.spares, self.limits, self.settings, self.worths)
        return (
            *(self.game, self.title, self.noun, self.min_players, self.max_players, self.lowest_wins),
            *(self.deck.kinds, self.deck.counts, self.roles, self.actions, self.endings, self.wild),
            *(tuple(table.items()) for table in tables),
            tuple(map(tuple, self._dealt.values())),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vocabulary) and self._content == other._content

    def __hash__(self) -> int:
        return hash(self._content)

    def __repr__(self) -> str:
        return f"<Vocabulary of {self.game}>"
