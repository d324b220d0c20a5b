"""The functions that list moves, say whether there is one, and explain a refusal.

All three are built from the same choices and rules, in the same order, so they cannot disagree.
"""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.listing import Listing
from turnout.core.compiler.module import REFUEL, burning
from turnout.core.compiler.search import absent
from turnout.core.compiler.speech import Lowerings
from turnout.core.language import tree
from turnout.core.language.effects import Words
from turnout.core.language.fuel import UNCHECKED_STEPS
from turnout.core.language.rulebook import Action
from turnout.core.language.tree import Local, Site
from turnout.core.language.types import BOOL

_MOST_COMPARED = 50
_UNCHECKED_ONCE = 400_000  # for all the actions of one listing
_SMALL_SEARCH = 100


class Legality:
    def __init__(self, lowerings: Lowerings) -> None:
        self.lowerings, self.unit, self.plain = lowerings, lowerings.unit, lowerings.plain
        # Effects and words play no part in a listing.
        self.actions = [
            replace(action, effects=(), say=None) for action in self.unit.rulebook.actions.values()
        ]
        self.listing = cache(lambda action: Listing(self.plain, action))
        self.asked = [action for action in self.actions if action.is_asked]
        usual = [action for action in self.actions if not action.is_asked]
        together = {phase.id for phase in self.unit.rulebook.phases if phase.simultaneous}
        awaited = [a for a in usual if a.by == "current" and together.intersection(a.phases or together)]
        builders = self.unit.builders
        for index, action in enumerate(self.actions):
            builders[f"can{index}"] = partial(self._define_can, f"can{index}", action)
            builders[f"refuse{index}"] = partial(self._define_refusal, f"refuse{index}", action)
        builders["legal"] = partial(self._define_listing, "legal", [a for a in usual if a.by != "others"])
        builders["legal_out_of_turn"] = partial(
            self._define_listing, "legal_out_of_turn", [a for a in usual if a.by != "current"]
        )
        builders["legal_asked"] = partial(self._define_listing, "legal_asked", self.asked)
        builders["awaited"] = partial(self._define_seats, "awaited", awaited)
        builders["asked"] = partial(self._define_seats, "asked", self.asked)

    def _instead_while_asking(self, name: str, other: str, arguments: str) -> Block:
        if not self.asked or name == other:
            return []
        self.unit.wanted.append(other)
        return self.unit.block(f"if {{PAUSE}}:\n return {other}({arguments})")

    def _define_can(self, name: str, action: Action) -> None:
        listing = self.listing(action)
        steps = listing.steps()
        pays = steps > _SMALL_SEARCH or self.unit.reads(action).actions
        self.unit.define(
            name, ["S", "me"], [*burning(steps if pays else 0), *listing.any_move(), "return False"]
        )

    def _define_seats(self, name: str, actions: list[Action]) -> None:
        unit, out = self.unit, self.unit.fresh()
        has_a_move = py.any_of(self.listing(action).has_a_move() for action in actions)
        seats = py.loop("me", unit.filled("{table.players}"), py.guarded(has_a_move, [f"{out}.append(me)"]))
        body = [
            *self._instead_while_asking(name, "asked", "S"),
            f"{out} = []",
            *seats,
            f"return tuple({out})",
        ]
        unit.define(name, ["S"], [REFUEL] * (name == "awaited") + body)

    def _define_listing(self, name: str, actions: list[Action]) -> None:
        unit, out = self.unit, self.unit.fresh()
        body = [REFUEL, *self._instead_while_asking(name, "legal_asked", "S, me")]
        if len(actions) == 1 and (moves := self.listing(actions[0]).all_at_once()) is not None:
            return unit.define(name, ["S", "me"], [*body, f"return {moves}"])
        unchecked = max(_UNCHECKED_ONCE // (4 * len(actions) or 1), UNCHECKED_STEPS)
        listed: dict[str, Local] = {}
        listings = []
        for index, action in enumerate(actions):
            listings.append(Listing(self.plain, _reusing(self.plain.simplified(action), listed), unchecked))
            if unit.optimisations.shortcuts and action.name in unit.reads(*actions[index + 1 :]).actions:
                listed[action.name] = Local("listed", type=BOOL)
        as_tuple = len(actions) <= _MOST_COMPARED and all(listing.is_short for listing in listings)
        body.append(f"{out} = {'()' if as_tuple else '[]'}")
        for action, listing in zip(actions, listings, strict=True):
            block = listing.into(out, _is_alone(action, actions), as_tuple)
            if has := action.name in listed and unit.name(listed[action.name]):
                is_first = action is actions[0]
                before, after = (
                    ([], f"not not {out}") if is_first else ([f"{has} = len({out})"], f"len({out}) > {has}")
                )
                block = [*before, *block, f"{has} = {after}"]
            body += block
        unit.define(name, ["S", "me"], [*body, f"return {out if as_tuple else f'tuple({out})'}"])

    def _define_refusal(self, name: str, action: Action) -> None:
        """It returns the fields of an `Objection` for the first thing wrong with a move, or None."""
        unit, listing = self.unit, self.listing(action)
        search, action = listing.search, listing.action

        def refuse(
            site: Site, words: Words | None, choice: int | None = None, offered: str = "None"
        ) -> Block:
            for each in action.choices:  # the mover knows its own
                unit.secrets.pop(each.local, None)
            return [f"return {unit.ref(site)}, {self.lowerings.sentence(words)}, {choice}, {offered}"]

        def rules_at(level: int) -> Block:
            tests = ((py.negated(search.allows(rule)), rule) for rule in search.rules_at(level))
            return [line for test, rule in tests for line in py.guarded(test, refuse(rule.site, rule.words))]

        body = unpacking = listing.unpacking("move")
        if self.asked and not action.is_asked:
            answer_first = refuse(action.site._replace(id="answer-first"), Words(("You must answer first.",)))
            body = body + py.guarded(unit.filled("{PAUSE}"), answer_first)
        body = body + py.guarded(
            py.negated(search.in_phase()), refuse(action.site._replace(id="wrong-phase"), None)
        )
        body += rules_at(0)
        for index, choice in enumerate(action.choices):
            offered, value = unit.fresh(), unit.name(choice.local)
            asked = [f"{offered} = {search.values_beside(choice)}"]
            asked += py.guarded(
                f"{value} not in {offered}", refuse(choice.site, choice.words, index, offered)
            )
            unasked = py.guarded(f"{value} != {absent(choice)}", refuse(choice.site, None, index))
            body += py.guarded(search.condition(choice.site, choice.when), asked, unasked) + rules_at(
                index + 1
            )
        if any(rule.if_able for rule in action.rules):
            found = unit.fresh()
            dropped = f"move.values[0] not in {found}" if listing.only else f"move not in {found}"
            body += listing.sifted(
                found, lambda rule: py.guarded(dropped, unpacking + refuse(rule.site, rule.words)), []
            )
        unit.define(name, ["S", "me", "move"], [REFUEL, *unit.sited(action.site, body)])


def _reusing(node: Any, listed: dict[str, Local]) -> Any:
    """Answers `can(action)` from the moves already listed."""
    if not listed or isinstance(node, Words):
        return node
    if isinstance(node, tree.Can) and node.action in listed and isinstance(node.seat, tree.Me):
        return tree.name_of(listed[node.action])
    return tree.rebuilt(node, lambda child: _reusing(child, listed))


def _is_alone(action: Action, actions: list[Action]) -> bool:
    phases = set(action.phases or ())
    return len(actions) <= _MOST_COMPARED and all(
        other is action or (phases and other.phases and phases.isdisjoint(other.phases)) for other in actions
    )
