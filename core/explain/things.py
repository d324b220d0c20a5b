"""Every named thing of a rulebook, as a tree in reading order, each able to say what it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from turnout.core.explain import parts
from turnout.core.explain.effects import effect_sentence, name_locals
from turnout.core.explain.expressions import Phraser
from turnout.core.explain.inventory import Inventory
from turnout.core.explain.phrase import Phrase, quoted
from turnout.core.language import effects, tree
from turnout.core.language.rulebook import Action, Part, Rulebook, Way

_HEADINGS = {
    "when_empty": "When {piece} is needed from it and it is empty:",
    "start": "As it begins:",
    "turn": "At the start of each of its turns:",
    "after_turn": "At the end of each of its turns:",
    "finish": "As it ends:",
    "otherwise": "Otherwise:",
}
_UNUSED = "Nothing uses it."
_TOLD_ELSEWHERE = (effects.Step, effects.Refill, effects.Words, Part)


@dataclass(eq=False)
class Thing:
    """`source` is how the merged rulebook has it. `generated` may quote the thing's own refusal or line for
    the log, if it is given True.
    """

    path: str
    type: str
    source: Mapping[str, Any]
    generated: Callable[[bool], str]
    node: tree.Node | None = None
    within: list[Thing] = field(default_factory=list)
    blanks: Mapping[str, object] = field(default_factory=dict)

    @property
    def section(self) -> str:
        return self.path.partition(".")[0]

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    def walk(self) -> Iterator[Thing]:
        yield self
        for inner in self.within:
            yield from inner.walk()

    @cached_property
    def nodes(self) -> list[tree.Node]:
        """Its own part of the checked tree, without that of the things within it."""
        found, waiting = [], [self.node] if self.node else []
        while waiting:
            found.append(node := waiting.pop())
            waiting += (child for child in tree.children(node) if self._holds(child))
        return found

    def _holds(self, child: tree.Node) -> bool:
        if isinstance(child, Way):
            return isinstance(self.node, Part) and child.site.path == self.node.site.path
        return not isinstance(child, _TOLD_ELSEWHERE)

    @cached_property
    def uses(self) -> set[str]:
        """The paths of the helpers, routines and worked-out vars that it names."""
        paths = set()
        for node in self.nodes:
            if isinstance(node, tree.HelperCall | tree.Derived) and node.helper.name != "next_player":
                paths.add(f"{'vars' if isinstance(node, tree.Derived) else 'define'}.{node.helper.name}")
            elif isinstance(node, effects.Run):
                paths.add(f"routines.{node.routine}")
        return paths


def _saying(words: Callable[..., str], *arguments: Any) -> Callable[[bool], str]:
    return lambda _: words(*arguments)


class Things:
    def __init__(self, book: Rulebook, left_out: Iterable[int]) -> None:
        self.book, self.phraser, self.inventory = book, Phraser(book), Inventory(book.deck, left_out)
        self.roots = [*self._table(), *self._helpers(), *self._play(), *self._routines(), *self._end()]
        self.by_path = {thing.path: thing for root in self.roots for thing in root.walk()}

    def used_by(self, things: Iterable[Thing]) -> list[Thing]:
        """The helpers, routines and worked-out vars that these rest on, at any remove."""
        found: dict[str, Thing] = {}
        waiting = list(things)
        while waiting:
            for path in sorted((waiting.pop().uses & self.by_path.keys()) - found.keys()):
                found[path] = self.by_path[path]
                waiting += found[path].walk()
        return list(found.values())

    def _part(self, path: str, type: str, node: Part, words: Callable[..., str], *lists: Thing) -> Thing:
        return Thing(path, type, node.source, _saying(words, self.phraser, node), node, [*lists])

    def _effects(self, path: str, steps: effects.Effects) -> list[Thing]:
        things = []
        for step in steps:
            here = f"{path}.{step.site.id}"
            thing = Thing(here, "effect", step.source, partial(self._effect, here, step), step)
            name_locals(self.phraser, step)
            if isinstance(step, effects.If):
                thing.within = self._steps(here, "then", step.then) + self._steps(
                    here, "otherwise", step.otherwise
                )
            elif isinstance(step, effects.While | effects.Repeat | effects.ForEach):
                thing.within = self._steps(here, "do", step.body)
            things.append(thing)
        return things

    def _effect(self, path: str, step: effects.Effect, quoting: bool) -> str:
        """Before the first turn, `me` is nobody whom the reader could take for themselves."""
        self.phraser.me = Phrase("the first player" if path.startswith(("setup.", "start.")) else "you")
        words = effect_sentence(self.phraser, step, quoting)
        self.phraser.me = Phrase("you")
        return words

    def _steps(self, holder: str, key: str, steps: effects.Effects) -> list[Thing]:
        """A list of effects, under a heading that says when they run, unless the effect above does."""
        heading = _HEADINGS.get(key, "").format(piece=self.book.deck.counted(1))
        path = f"{holder}.{key}"
        return (
            [Thing(path, "steps", {}, _saying(str, heading), None, self._effects(path, steps))]
            if steps
            else []
        )

    def _table(self) -> Iterator[Thing]:
        book, phraser, inventory = self.book, self.phraser, self.inventory
        deck = book.source.get("deck", {})
        yield Thing("game", "about", book.source, _saying(str))
        yield Thing("deck", "about", deck, _saying(inventory.whole), blanks={"count": inventory.total})
        for family in deck.get("pieces", ()):
            name, count = family["id"], inventory.count(family["id"])
            source = family if count else {}
            yield Thing(
                f"deck.pieces.{name}",
                "family",
                source,
                _saying(inventory.family, name),
                blanks={"count": count},
            )
        for name, die in deck.get("dice", {}).items():
            yield Thing(f"deck.dice.{name}", "die", die, _saying(inventory.die, name))
        for name, option in book.source.get("options", {}).items():
            yield Thing(
                f"options.{name}", "option", option, _saying(str, "A setting that the table may change.")
            )
        for name in book.source.get("zones", {}):
            zone, path = book.zones[book.rows[name][0] if name in book.rows else name], f"zones.{name}"
            refill = self._steps(path, "when_empty", zone.when_empty)
            yield Thing(path, "zone", zone.source, _saying(parts.zone, phraser, name, zone), zone, refill)
        for name, var in book.vars.items():
            yield self._part(f"vars.{name}", "var", var, parts.var)

    def _helpers(self) -> Iterator[Thing]:
        for name, source in self.book.source.get("define", {}).items():
            helper = self.book.helpers.get(name)
            words = _saying(parts.helper, self.phraser, helper) if helper else _saying(str, _UNUSED)
            yield Thing(f"define.{name}", "helper", source, words, helper.body if helper else None)

    def _routines(self) -> Iterator[Thing]:
        for name, source in self.book.source.get("routines", {}).items():
            path, routine = f"routines.{name}", self.book.routines.get(name)
            if routine is None:
                yield Thing(path, "routine", source, _saying(str, _UNUSED))
                continue
            parts.name_parameters(self.phraser, routine.parameters)
            words = _saying(parts.routine, self.phraser, name, routine)
            yield Thing(path, "routine", source, words, None, self._effects(f"{path}.do", routine.body))

    def _play(self) -> Iterator[Thing]:
        book = self.book
        for section in ("setup", "start", "turn", "after_turn"):
            yield from self._effects(section, getattr(book, section))
        if "next_player" in book.source:
            calls = (
                node for node in tree.walk(book.seating.next_player) if isinstance(node, tree.HelperCall)
            )
            own = next(calls).helper.body
            yield Thing("next_player", "order", {}, _saying(parts.order, self.phraser, own), own)
        for phase in book.phases:
            path, keys = f"phases.{phase.id}", ("start", "turn", "after_turn", "finish")
            lists = [thing for key in keys for thing in self._steps(path, key, getattr(phase, key))]
            yield self._part(path, "phase", phase, parts.phase, *lists)
        yield from map(self._action, book.actions.values())

    def _action(self, action: Action) -> Thing:
        path, phraser = f"actions.{action.name}", self.phraser
        parts.name_choices(phraser, action)
        within = [
            self._part(f"{path}.choose.{each.source['id']}", "choice", each, parts.choice)
            for each in action.choices
        ]
        for rule in action.rules:
            if not rule.source:  # the engine's own
                if rule.id == "not-asked":
                    within.insert(0, self._part(f"{path}.asked", "rule", rule, parts.asked))
                continue
            here, written = f"{path}.rules.{rule.id}", rule.source.get("any_of", ())
            ways: Sequence[Way] = rule.ways[len(rule.ways) - len(written) :]
            alternatives = [
                Thing(
                    f"{here}.any_of.{source['id']}",
                    "alternative",
                    source,
                    _saying(parts.alternative, phraser, way),
                    way,
                )
                for source, way in zip(written, ways, strict=True)
            ]
            within.append(
                Thing(here, "rule", rule.source, partial(parts.rule, phraser, rule), rule, alternatives)
            )
        within += self._effects(f"{path}.do", action.effects)
        words = _saying(str, f"A player may {quoted(action.name)}.")
        return Thing(path, "action", action.source, words, None, within)

    def _end(self) -> Iterator[Thing]:
        book = self.book
        for trigger in book.triggers:
            path = f"triggers.{trigger.id}"
            yield self._part(
                path, "trigger", trigger, parts.trigger, *self._effects(f"{path}.do", trigger.effects)
            )
        for ending in book.endings:
            path = f"endings.{ending.id}"
            yield self._part(
                path, "ending", ending, parts.ending, *self._effects(f"{path}.do", ending.effects)
            )
        yield self._part("scoring", "scoring", book.scoring, parts.scoring)
        for tie in book.scoring.ties:
            yield self._part(f"scoring.ties.{tie.id}", "tie", tie, parts.tie)
        if book.match:
            yield Thing("match", "match", book.source["match"], _saying(parts.match, book, book.match))
