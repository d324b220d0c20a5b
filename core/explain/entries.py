"""The words that each thing gets.

An author's words stand for the thing that has them, and for the wordless effects that the same file put
inside it. A thing that no words stand for gets generated ones. So does one whose words a change may have made
untrue.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from turnout.core.explain.comparisons import NO_SUCH
from turnout.core.explain.history import WORDS, Change, History, authors
from turnout.core.explain.nouns import words_in
from turnout.core.explain.phrase import quoted
from turnout.core.explain.things import Thing, Things
from turnout.core.language import effects, tree
from turnout.core.messages import spaced

_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_NOTES = ("ruling", "assumed")
_ALWAYS_TRUE = ("about", "option")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLAIN_LETTERS = 160


@dataclass(eq=False)
class Entry:
    thing: Thing
    source: str
    changed_by: list[str]
    text: str = ""
    notes: dict[str, str] = field(default_factory=dict)
    was: str = ""  # the author's words, where they have given way
    is_generated: bool = False
    within: list[Entry] = field(default_factory=list)

    def walk(self) -> Iterator[Entry]:
        yield self
        for inner in self.within:
            yield from inner.walk()

    @property
    def has_generated(self) -> bool:
        return any(each.is_generated for each in self.walk())


class Entries:
    """With `everything`, a thing gets words even where other words cover it."""

    def __init__(self, things: Things, history: History, everything: bool = False) -> None:
        self._things, self._history, self._everything = things, history, everything
        self._book, self._phraser = things.book, things.phraser
        self.table_rules = {rule["id"]: rule for rule in self._book.source.get("rules", ())}
        self.outdated: dict[int, str] = {}  # by the number of a change, the words that it made untrue
        found = {root: self._entry(root, None) for root in things.roots if not self._is_on_call(root)}
        self._add_those_on_call(found)
        self.roots = [found[root] for root in things.roots]
        self._withdraw_summaries()

    def walk(self) -> Iterator[Entry]:
        return (entry for root in self.roots for entry in root.walk())

    def filled(self, text: str, blanks: Mapping[str, object] | None = None) -> str:
        """Options are filled in. Any other blank is known only in play."""

        def value(found: re.Match[str]) -> str:
            if found[1] is None:
                return found[0][0]
            name, book = found[1].strip(), self._book
            if name in book.options or name in (blanks or {}):
                return str((blanks or {})[name] if name not in book.options else book.options[name].constant)
            helper = book.helpers.get(name)
            if helper and helper.body.is_constant:
                return self._phraser.constant(helper.body.constant, helper.body.type).words
            return f"<{'you' if name == 'me' else name.replace('_', ' ')}>"

        return _PLACEHOLDER.sub(value, text)

    @staticmethod
    def _is_on_call(thing: Thing) -> bool:
        return thing.type in ("helper", "routine")

    def _add_those_on_call(self, found: dict[Thing, Entry]) -> None:
        """A wordless helper or routine is told only if a house rule touched it or a sentence has named it."""
        waiting = list(filter(self._is_on_call, self._things.roots))
        while needed := [thing for thing in waiting if self._is_needed(thing)]:
            found |= {thing: self._entry(thing, None) for thing in needed}
            waiting = [thing for thing in waiting if thing not in found]
        found |= {thing: self._entry(thing, self._history.source(thing)) for thing in waiting}

    def _is_needed(self, thing: Thing) -> bool:
        changes = [change for each in thing.walk() for change in self._history.of(each)]
        is_touched = any(change.rule is None for change in changes)
        is_outdated = thing.source.get("about") and any(self._history.outdating(thing))
        return bool(self._everything or thing.path in self._phraser.mentioned or is_touched or is_outdated)

    def _entry(self, thing: Thing, teller: str | None) -> Entry:
        """`teller` is the file whose wordless effects here need no words of their own."""
        history = self._history
        writer, source = history.writer(thing), history.source(thing)
        own = [c for c in history.of(thing) if thing.path != "game" or c.field in ("title", *WORDS)]
        entry = Entry(thing, source, authors([writer, *own]))
        if thing.type == "steps":
            entry.within = [self._entry(inner, teller) for inner in thing.within]
            return entry
        words = {key: self.filled(thing.source[key], thing.blanks) for key in WORDS if thing.source.get(key)}
        entry.notes = {note: words[note] for note in _NOTES if note in words}
        # A refusal will do for a rule only where its author has explained the action around it.
        entry.text = words.get("about") or (words.get("else", "") if teller == source else "")
        is_worded = bool(entry.text or ("ruling" in words and "else" not in words))
        if is_worded and thing.type not in _ALWAYS_TRUE:
            is_worded = self._check_words(entry)
        elif entry.notes and thing.type not in _ALWAYS_TRUE and any(history.outdating(thing)):
            entry.notes = {}
        is_told = is_worded or self._is_covered(entry, teller)
        if not is_told or (self._everything and not is_worded):
            self._generate(entry)
        entry.within = [self._entry(inner, source if is_told else None) for inner in thing.within]
        if not is_worded and not entry.text and thing.type != "action" and _shows_any(entry.within):
            self._generate(entry)  # or nothing would say when those within it happen
        self._head_lists(entry, is_worded)
        self._add_facts(entry)
        return entry

    def _is_covered(self, entry: Entry, teller: str | None) -> bool:
        thing, history = entry.thing, self._history
        writer = history.writer(thing)
        if entry.was or thing.type == "match":
            return False
        if isinstance(thing.node, effects.Let) and thing.node.binding.local in self._phraser.settled:
            return True  # those that use it give the value itself
        rule = writer.rule if writer else thing.source.get("cause", {}).get("rule")
        if self.table_rules.get(rule, {}).get("about") and thing.path not in self._phraser.mentioned:
            return True
        if self.table_rules and self._is_out_of_sight(thing):
            return True
        if thing.type == "effect":
            return teller == entry.source and not history.altering(thing)
        if thing.type in ("helper", "routine"):
            return teller == entry.source
        if thing.type == "family":
            return not history.of(thing) and (
                not thing.source or "about" in self._things.by_path["deck"].source
            )
        if thing.type == "order":
            return not history.of(thing) and "about" in self._book.source
        if thing.type == "scoring":
            return not thing.source
        return thing.path == "game" or thing.type == "option"

    def _is_out_of_sight(self, thing: Thing) -> bool:
        """As are the vars and zones in which table rules keep their notes."""
        hints = self._book.source.get("display", {}).get(thing.section, {})
        return thing.type in ("var", "zone") and "hidden" in hints.get(thing.name, {}).values()

    def _generate(self, entry: Entry) -> None:
        thing = entry.thing
        if thing.type == "action" and not self._everything:
            return  # its name heads the steps, which are told
        if self._history.is_orphaned(thing):
            entry.text = f"Nothing leads to the ending {quoted(thing.name)}."
            return
        is_stale = thing.type == "rule" and (entry.was or any(self._history.outdating(thing)))
        entry.text, entry.is_generated = thing.generated(not is_stale), True

    def _check_words(self, entry: Entry) -> bool:
        """Takes away words that may no longer be true, and says whether the thing still has any."""
        thing, history = entry.thing, self._history
        direct, indirect = history.outdating(thing)
        if history.is_orphaned(thing):
            direct += [change for change in history.changes if change.op != "add" and ".do" in change.path]
        causes = direct + indirect
        if not causes and not self._miscounts(thing, entry.text):
            return True
        entry.changed_by = list(dict.fromkeys([*entry.changed_by, *authors(causes)]))
        entry.was = " ".join(filter(None, [entry.text, entry.notes.get("ruling")]))
        entry.notes = {}
        said = [self.table_rules.get(change.rule, {}).get("about") for change in causes]
        if said and all(said) and not self._reads_plainly(thing):
            overriding = " ".join(self.filled(words) for words in dict.fromkeys(said))
            entry.text = f"{entry.was} Where they differ, a house rule overrides this: {overriding}"
            return True
        if blamed := direct[0] if direct else None if indirect else history.wording(thing):
            self.outdated.setdefault(blamed.number, entry.was)
        entry.text = ""
        return False

    def _reads_plainly(self, thing: Thing) -> bool:
        """Whether its generated words would be all that a reader needs, with nothing to look up."""
        mentioned, self._phraser.mentioned = self._phraser.mentioned, set()
        words = thing.generated(False)
        named, self._phraser.mentioned = self._phraser.mentioned, mentioned
        has_steps = any(self._history.covered_by(thing))
        return not (named or has_steps or len(words) > _PLAIN_LETTERS or re.search(f"[“(]|{NO_SUCH}", words))

    def _miscounts(self, thing: Thing, text: str) -> bool:
        """Whether it says "two cards" of one step that moves four: somebody has edited the file itself."""
        said = re.findall(rf"\b(\w+) {re.escape(self._book.deck.plural)}\b", text.lower())
        numbers = {
            _NUMBERS.index(word) if word in _NUMBERS else int(word) for word in said if _is_number(word)
        }
        if len(numbers) != 1 or thing.type not in ("effect", "trigger"):
            return False
        things = [thing, *self._history.covered_by(thing)]
        nodes = [node for each in (*things, *self._things.used_by(things)) for node in each.nodes]
        takes = [node for node in nodes if isinstance(node, effects.Take)]
        if len(takes) != 1 or any(
            isinstance(node, effects.While | effects.Repeat | effects.ForEach) for node in nodes
        ):
            return False
        count = takes[0].count.constant if isinstance(takes[0], effects.TakeCount) else None
        if (
            not isinstance(count, int)
            or count < 2
            or words_in(text) & {str(count), *_NUMBERS[count : count + 1]}
        ):
            return False
        return not any(isinstance(node, tree.Value) and node.constant in numbers for node in nodes)

    def _head_lists(self, entry: Entry, is_worded: bool) -> None:
        """A list of effects gets a heading once one of them has generated words, which do not say when."""
        for steps in entry.within:
            if steps.thing.type != "steps" or not (self._everything or steps.has_generated):
                continue
            if steps.thing.name not in ("then", "do"):
                steps.text = steps.thing.generated(False)
            elif is_worded:
                steps.text = entry.thing.generated(False)

    def _add_facts(self, entry: Entry) -> None:
        """What is counted from the deck cannot be stale, so it is said even beside an author's words."""
        thing = entry.thing
        if thing.type == "die" and not entry.is_generated:
            entry.text = f"{entry.text} {thing.generated(False)}".strip()
        is_uncounted = thing.path == "deck" and "{count}" not in thing.source.get("about", "{count}")
        if is_uncounted and any(change.path.startswith("deck.pieces") for change in self._history.changes):
            entry.text += f" With the house rules, t{thing.generated(False)[1:]}"

    def _withdraw_summaries(self) -> None:
        """The words of the game and of its vars have no expression behind them to compare.

        So a sentence there goes if it names a changed helper, or a piece that untrue words named.
        """
        pieces, doubted = self._phraser.nouns.piece_words, dict[str, list[str]]()
        for entry in self.walk():
            if entry.was not in entry.text:
                doubted |= dict.fromkeys(words_in(entry.was) & pieces, entry.changed_by)
        for change in self._history.changes:
            doubted |= {word: [change.house_rule] for word in words_in(change.was) & pieces}
        helpers = {
            spaced(thing.name): authors(changes)
            for thing in self._things.roots
            if thing.type == "helper" and (changes := self._history.altering(thing))
        }
        for entry in self.roots if doubted or helpers else ():
            if entry.thing.path == "game":
                self._withdraw(entry, doubted | {name.removesuffix("s"): by for name, by in helpers.items()})
            elif entry.thing.type == "var" and not entry.is_generated:
                self._withdraw(entry, doubted)

    def _withdraw(self, entry: Entry, doubted: Mapping[str, list[str]]) -> None:
        worded = max((c for c in self._history.of(entry.thing) if c.field in ("", "about")), default=None)
        kept: list[str] = []
        gone: list[str] = []
        for words in re.split(r"(?<=[.!?]) +", entry.text):
            named = words_in(words) & doubted.keys()
            by = [name for word in sorted(named) for name in doubted[word] if name not in authors([worded])]
            (gone if by else kept).append(words)
            entry.changed_by = list(dict.fromkeys([*entry.changed_by, *by]))
        if gone:
            entry.text, entry.was = " ".join(kept), " ".join(gone)
        if gone and not kept and entry.thing.path == "game":
            entry.text = f"{entry.was} But a house rule may override this."

    def described(self, change: Change) -> dict[str, Any]:
        was = self.outdated.get(change.number) or self.filled(change.was, {"count": "some"})  # none to count
        known = {"house_rule": change.house_rule, "op": change.op, "path": change.path}
        return known | ({"rule": change.rule} if change.rule else {}) | ({"was": was} if was else {})


def _is_number(word: str) -> bool:
    return word in _NUMBERS or bool(re.fullmatch("[0-9]{1,4}", word))


def _shows_any(entries: list[Entry]) -> bool:
    return any(each.text for entry in entries for each in entry.walk())
