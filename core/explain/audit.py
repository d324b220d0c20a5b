"""What each house rule does, for a guest who cannot take its author's word for it.

It uses no title or sentence of theirs. Names cannot be done without, so they are all that the author chose.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from turnout.core.explain.history import Change, History
from turnout.core.explain.outline import CHAPTERS
from turnout.core.explain.phrase import quoted
from turnout.core.explain.things import Thing, Things
from turnout.core.language import effects, rulebook, tree
from turnout.core.language.rulebook import Rulebook
from turnout.core.messages import series

_LOOKS = ("display", "deck.art")
_TITLES = {section: heading for heading, sections in CHAPTERS.items() for section in sections}


def audit(book: Rulebook, house_rules: Sequence[str], changes: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    things = Things(book, ())
    history = History(things, changes)
    return {name: _Audit(things, history, name).report() for name in house_rules}


class _Audit:
    def __init__(self, things: Things, history: History, house_rule: str) -> None:
        self._things, self._history, self._book = things, history, things.book
        self._changes = [c for c in history.changes if c.house_rule == house_rule]
        self._name = house_rule
        self._touched = {thing for thing in things.by_path.values() if self._touches(thing)}

    def _touches(self, thing: Thing) -> bool:
        if thing.type == "about":
            return False
        own = [c for c in self._history.of(thing) if c.keyword == "say" or not c.is_wording]
        own = [c for c in own if c.op != "remove" or "." not in c.field]
        return any(
            change and change.house_rule == self._name for change in (self._history.writer(thing), *own)
        )

    def report(self) -> dict[str, Any]:
        looks_at, changes_deal = sorted(self._looks_at()), self._changes_deal()
        warnings = []
        if looks_at:
            names = series([quoted(name) for name in looks_at])
            warnings.append(f"It looks at, or shows, what players cannot all see: {names}.")
        if handed_on := sorted(self._handed_on() - {*looks_at}):
            names = series([quoted(name) for name in handed_on])
            warnings.append(
                f"It takes {self._book.deck.plural} out of {names}, so others may come to see them."
            )
        if changes_deal:
            warnings.append(
                f"It has a hand in the deal: it can change which {self._book.deck.plural} each player gets."
            )
        if any(_alters_deck(change) for change in self._changes):
            warnings.append(f"It changes which {self._book.deck.plural} the game is played with.")
        return {
            "does": self._does(),
            "warnings": warnings,
            "looks_at": looks_at,
            "changes_deal": changes_deal,
        }

    def _does(self) -> list[str]:
        phraser = self._things.phraser
        phraser.mentioned = set()
        told: dict[Thing, list[str]] = {}
        waiting = list(self._things.roots)
        while fresh := {
            root: lines
            for root in waiting
            if (lines := list(self._lines(root, 1, root.path in phraser.mentioned)))
        }:
            told |= fresh
            waiting = [root for root in waiting if root not in told]
        does = []
        for heading in CHAPTERS:
            roots = [root for root in self._things.roots if root in told and _TITLES[root.section] == heading]
            does += [f"{heading}:", *(line for root in roots for line in told[root])] if roots else []
        return does + list(dict.fromkeys(filter(None, map(self._otherwise, self._changes))))

    def _lines(self, thing: Thing, depth: int, whole: bool) -> Iterator[str]:
        """Those above a changed thing are told too, since they say when it happens."""
        if not whole and self._touched.isdisjoint(thing.walk()):
            return
        words = thing.generated(False)
        if thing.type in ("zone", "var", "phase", "option"):
            value = self._book.options[thing.name].constant if thing.type == "option" else None
            words = f"{quoted(thing.name)}: {words if value is None else f'It is set to {value!r}.'}"
        if words:
            yield "  " * depth + words
        whole = whole or (thing.type == "effect" and thing in self._touched)
        for inner in thing.within:
            yield from self._lines(inner, depth + bool(words), whole)

    def _otherwise(self, change: Change) -> str:
        """A line for a change that left no thing to tell."""
        *holders, name = change.path.split(".")
        if change.path.startswith(_LOOKS):
            return "It changes how the table looks."
        if change.is_wording or change.path == "title":
            return "It rewords some of the rules."
        if change.op == "remove":
            return f"It takes out {quoted(name)}" + (
                f", from {quoted(holders[-2])}." if len(holders) > 2 else "."
            )
        is_told = any(change in self._history.of(thing) for thing in self._touched)
        return "" if is_told else f"It changes {quoted(' '.join([*holders, name]))}."

    def _reached(self) -> list[Thing]:
        """What it wrote, and what that rests on."""
        touched = [
            inner
            for thing in self._touched
            for inner in (thing.walk() if thing.type == "effect" else [thing])
        ]
        return [*touched, *(inner for used in self._things.used_by(touched) for inner in used.walk())]

    def _looks_at(self) -> set[str]:
        book, seen = self._book, set()
        for thing in self._reached():
            if thing.node:
                seen |= set(self._faces_read(thing, thing.node))
            if isinstance(thing.node, effects.Step) and thing.node.say and thing in self._touched:
                seen |= {
                    name for part in tree.children(thing.node.say) for name in self._faces_read(thing, part)
                }
        holders: dict[str, rulebook.DeclaredZone | rulebook.DeclaredVar] = {**book.zones, **book.vars}
        hidden = {name for name in seen if holders[name].seen_by != "all"}
        paths = {thing.path for thing in self._touched}
        # A rule that decides by the piece just played counts as a disclosure, and is no look at the hand.
        told = [each for each in book.disclosures if each.path in paths and each.kind != "decides"]
        disclosed = {name for each in told for name in each.holders}
        return hidden | disclosed | self._opened()

    def _handed_on(self) -> set[str]:
        """The private zones that it takes pieces out of unread. Wherever they go, somebody may see them."""
        zones = self._book.zones
        return {
            zone.name
            for thing in self._reached()
            for node in thing.nodes
            for source in _taken_from(node)
            for zone in tree.walk(source)
            if isinstance(zone, tree.Stored | tree.Piles)
            and zone.name in zones
            and zones[zone.name].seen_by not in ("all", "nobody")
        }

    def _opened(self) -> set[str]:
        """The zones and vars of which it may have changed who sees them."""
        steps = [change.path.split(".") for change in self._changes if change.op != "add" or change.field]
        return {
            path[1]
            for path in steps
            if path[0] in ("zones", "vars") and len(path) > 1 and path[2:] in ([], ["seen_by"], ["per"])
            and (path[2:] or path[0] == "zones")
        }  # fmt: skip

    def _faces_read(self, thing: Thing, node: tree.Node) -> Iterator[str]:
        """The zones and vars that it reads, other than for their size or to move pieces unseen."""
        if isinstance(node, tree.Stored | tree.Piles):
            is_own = isinstance(node.owner, tree.Me) and _reads_for_the_mover(thing)
            if not (is_own and self._sees_own(node.name)):
                yield from node.piles if isinstance(node, tree.Piles) else [node.name]
        blind = _blind_parts(node)
        for child in tree.children(node):
            if isinstance(child, effects.Step | effects.Refill | effects.Words | rulebook.Part):
                continue
            for part in _besides_zones(child) if child in blind else [child]:
                yield from self._faces_read(thing, part)

    def _sees_own(self, name: str) -> bool:
        holder = self._book.zones.get(name) or self._book.vars.get(name)
        return holder is not None and holder.seen_by in ("owner", "team")

    def _dealing(self) -> list[Thing]:
        """All that runs until the hands are dealt, and what it rests on."""
        things = self._things
        setup = [root for root in things.roots if root.section == "setup"]
        last = max(
            (n for n, root in enumerate(setup) if any(map(_fills_hands, root.walk()))), default=len(setup)
        )
        dealing = [inner for root in setup[: last + 1] for inner in root.walk()]
        dealing += [thing for thing in things.by_path.values() if _deals(thing)]
        return [*dealing, *(inner for used in things.used_by(dealing) for inner in used.walk())]

    def _changes_deal(self) -> bool:
        dealing = self._dealing()
        before_play = [thing for thing in self._touched if thing.section in ("setup", "start")]
        nodes = [node for thing in dealing for node in thing.nodes]
        options = {f"options.{node.name}" for node in nodes if isinstance(node, tree.Option)}
        return (
            any(thing in self._touched and _rearranges(thing) for thing in (*dealing, *before_play))
            or any(_orders_a_hidden_pile(self._book, thing) for thing in self._reached())
            or any(_unsettles(change, options) for change in self._changes if not change.is_wording)
        )


def _besides_zones(node: tree.Node) -> list[tree.Node]:
    """What is left to read of something that names zones: whose they are."""
    if isinstance(node, tree.Comprehension) and node.implied:
        return _besides_zones(node.loops[0].items)
    if isinstance(node, tree.Converted | tree.ListOf):
        return [part for child in tree.children(node) for part in _besides_zones(child)]
    is_zone = isinstance(node, tree.Piles) or (isinstance(node, tree.Stored) and node.type.is_zone)
    return tree.children(node) if is_zone else [node]


def _blind_parts(node: tree.Node) -> list[Any]:
    match node:
        case tree.Call() if node.function.name in ("count", "places"):
            return [*node.arguments]
        case tree.Converted(how="truth") if node.operand.type.is_zone:
            return [node.operand]
        case effects.TakeCount() | effects.TakeAll() | effects.TakeAt() | effects.TakeNamed():
            return [node.source]
        case effects.Move() | effects.Place():
            return [node.to]
        case effects.Command() if node.verb.moves_pieces:
            return [*node.arguments]

    return []


def _reads_for_the_mover(thing: Thing) -> bool:
    """Not so a choice among figures worked out from a hand: making it would tell them to the table."""
    if isinstance(thing.node, rulebook.Choice):
        return thing.node.secret or thing.node.offered.type.element.name not in ("int", "bool", "text")
    return thing.type in ("rule", "alternative")


def _taken_from(node: tree.Node) -> list[tree.Node]:
    match node:
        case effects.TakeCount() | effects.TakeAll() | effects.TakeAt():
            return [node.source]
        case effects.Command() if node.verb.moves_pieces and node.verb.keyword != "shuffle":
            return [*node.arguments]
    return []


def _alters_deck(change: Change) -> bool:
    return (
        change.path.partition(".")[0] == "deck"
        and not change.is_wording
        and not change.path.startswith(_LOOKS)
    )


def _deals(thing: Thing) -> bool:
    return isinstance(thing.node, effects.Deal) or (thing.type == "zone" and "starts_with" in thing.source)


def _rearranges(thing: Thing) -> bool:
    """Choosing who begins, or noting a number, is no hand in the deal."""
    if thing.type in ("helper", "var"):
        return True
    is_command = isinstance(thing.node, effects.Command) and thing.node.verb.moves_pieces
    return bool(is_command) or any(
        isinstance(node, effects.Take | effects.Run | effects.RunPlugin)
        for each in thing.walk()
        for node in each.nodes
    )


def _fills_hands(thing: Thing) -> bool:
    return any(
        isinstance(node, effects.Deal | effects.Run | effects.RunPlugin)
        or (isinstance(node, tree.Stored) and node.type.is_zone and node.owner)
        for node in thing.nodes
    )


def _unsettles(change: Change, options: set[str]) -> bool:
    """By its path, since what was taken out or replaced is no longer there to ask."""
    section, *rest = change.path.split(".")
    if ".".join([section, *rest[:1]]) in options or change.field == "starts_with":
        return True
    may_have_shuffled = section in ("setup", "routines") or "shuffle" in change.path or "when_empty" in rest
    return change.op != "add" and may_have_shuffled


def _orders_a_hidden_pile(book: Rulebook, thing: Thing) -> bool:
    """It picks pieces out of a pile that nobody sees by what they are."""
    return any(
        isinstance(inner, tree.Stored)
        and inner.name in book.zones
        and book.zones[inner.name].seen_by == "nobody"
        for node in thing.nodes
        if isinstance(node, effects.TakeNamed)
        for inner in tree.walk(node)
    )
