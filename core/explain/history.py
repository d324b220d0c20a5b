"""Which house rule wrote each thing, and which changes may have made an author's words untrue."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from turnout.core.explain.things import Thing, Things
from turnout.core.language import effects

WORDS = ("about", "else", "ruling", "assumed")
_ONLY_WORDS = (*WORDS, "say", "label", "cause")
# Keywords that a thing's words do not speak for, since the outline tells them by itself.
_TOLD_APART = (*_ONLY_WORDS, "name", "by", "phase", "ties", "when_empty", "choose", "rules")
_MOVES_PIECES = (effects.Move, effects.Place, effects.Deal)


class Change(NamedTuple):
    """`field` is the rest of its path below the nearest thing. `rule` is the table rule that made it."""

    number: int
    house_rule: str
    op: str
    path: str
    field: str
    rule: str | None
    was: str

    @property
    def keyword(self) -> str:
        return self.field.partition(".")[0]

    @property
    def is_wording(self) -> bool:
        return self.keyword in _ONLY_WORDS


def _paths_down_to(path: str) -> list[str]:
    steps = path.split(".")
    return [".".join(steps[:count]) for count in range(1, len(steps) + 1)]


def has_words(thing: Thing) -> bool:
    return any(thing.source.get(key) for key in ("about", "ruling"))


class History:
    def __init__(self, things: Things, changes: Sequence[Mapping[str, Any]]) -> None:
        self._things = things
        self.changes: list[Change] = []
        self._at: dict[str, list[Change]] = defaultdict(list)
        self._of: dict[Thing, list[Change]] = defaultdict(list)
        for number, each in enumerate(changes):
            path = each["path"]
            holders = (things.by_path.get(above) for above in reversed(_paths_down_to(path)))
            thing = next((each for each in holders if each and each.type != "steps"), None)
            field = path[len(thing.path) + 1 :] if thing else path
            change = Change(
                number, each["house_rule"], each["op"], path, field, each.get("rule"), each.get("was", "")
            )
            self.changes.append(change)
            self._at[path].append(change)
            self._of[thing or things.by_path["game"]].append(change)

    def of(self, thing: Thing) -> list[Change]:
        """The changes to the thing itself or its keywords. The game has those that no other thing has."""
        return self._of.get(thing, [])

    def writer(self, thing: Thing) -> Change | None:
        """The last change that put the whole of it there."""
        found = (each for path in _paths_down_to(thing.path) for each in self._at.get(path, ()))
        return max((change for change in found if change.op != "remove"), default=None)

    def source(self, thing: Thing) -> str:
        writer = self.writer(thing)
        return writer.house_rule if writer else self._things.book.id

    def wording(self, thing: Thing) -> Change | None:
        """The last change that gave it words."""
        reworded = [change for change in self.of(thing) if change.field in WORDS[:3]]
        return max(filter(None, [self.writer(thing), *reworded]), default=None)

    def altering(self, thing: Thing) -> list[Change]:
        """The changes to what it does, other than taking out a step that had words of its own."""
        apart = _ONLY_WORDS if thing.type == "effect" else _TOLD_APART
        return [
            change
            for change in self.of(thing)
            if (change.field or change.op != "add")
            and change.keyword not in apart
            and not (change.op == "remove" and "." in change.field and change.was and has_words(thing))
        ]

    def covered_by(self, thing: Thing) -> Iterator[Thing]:
        """The wordless effects inside it, which its words stand for."""
        for inner in thing.within:
            writer = self.writer(inner)
            is_added = writer and writer.op == "add" and writer != self.writer(thing)
            if inner.type in ("effect", "steps") and not has_words(inner) and not is_added:
                yield inner
                yield from self.covered_by(inner)

    def outdating(self, thing: Thing) -> tuple[list[Change], list[Change]]:
        """The changes that its words knew nothing of: those to itself, and those to what it rests on."""
        worded = self.wording(thing)
        if worded and worded.rule:
            return [], []  # a table rule is said in terms that all games share, whatever stands behind them
        author, since = (worded.house_rule, worded.number) if worded else (None, -1)
        covered = list(self.covered_by(thing))
        if thing.type == "action":
            # Its words say what a player does, and not all that follows.
            covered = [each for each in covered if isinstance(each.node, _MOVES_PIECES)]
        direct = [change for each in (thing, *covered) for change in self.altering(each)]
        if thing.type == "action" and not thing.source.get("ruling"):
            direct = [change for change in direct if not (change.op == "remove" and change in self.of(thing))]
        used = [inner for each in self._things.used_by([thing, *covered]) for inner in each.walk()]
        indirect = [change for each in (*used, *self._causes(thing)) for change in self.altering(each)]
        return (
            sorted(change for change in direct if change.number > since and _is_by_another(change, author)),
            sorted(change for change in indirect if _is_by_another(change, author)),
        )

    def _causes(self, thing: Thing) -> list[Thing]:
        """An ending's words also tell of the steps that end the game so."""
        if thing.type != "ending":
            return []
        steps = [
            each
            for each in self._things.by_path.values()
            if isinstance(each.node, effects.End) and each.node.ending == thing.name
        ]
        return [*steps, *self._things.used_by(steps)]

    def is_orphaned(self, thing: Thing) -> bool:
        """Whether it is an ending that nothing leads to."""
        return thing.type == "ending" and "when" not in thing.source and not self._causes(thing)


def _is_by_another(change: Change, author: str | None) -> bool:
    """A file's table rules are made after its own words, which may know nothing of them."""
    return change.house_rule != author or change.rule is not None


def authors(changes: Iterable[Change | None]) -> list[str]:
    return list(dict.fromkeys(change.house_rule for change in changes if change))
