"""Every named thing of a rulebook, in reading order, with its words and who wrote it.

An author's words stand for the thing that has them, and for what the same file put inside it. A thing that no
words stand for is paraphrased. So is one that a house rule altered without rewording it, since its old words
may no longer be true.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from turnout.core.engine.inventory import Inventory
from turnout.core.engine.paraphrasing import Node, Paraphraser, with_blanks
from turnout.core.engine.phrasing import Names

if TYPE_CHECKING:
    from turnout.core.engine.rules import Rules

Entry = dict[str, Any]
_WORDS = ("about", "else", "ruling", "assumed")
# Keywords that words do not depend on, or whose own entries tell what they hold.
_UNTOLD = (*_WORDS, "say", "label", "name", "by", "phase", "ties", "when_empty", "art", "tables", "dice")
_UNTOLD_IN_EFFECTS = (*_WORDS, "say")
_WITHOUT_PARTS = ("family", "die", "option", "var", "helper", "tie")
_LISTS = {
    "when_empty": "When {noun} is needed from it and it is empty:",
    "start": "As it begins:",
    "turn": "At the start of each of its turns:",
    "after_turn": "At the end of each of its turns:",
    "finish": "As it ends:",
    "otherwise": "Otherwise:",
}


class _Thing(NamedTuple):
    entry: Entry
    teller: str | None  # the file whose effects inside this thing need no words of their own
    is_worded: bool


class Wording:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._book, self._options = rules, rules.rulebook, rules.options
        self._plain, self._inventory = Paraphraser(rules.program), Inventory(rules)
        self.changes = [dict(each) for each in rules.changes if each.get("house_rule") in rules.house_rules]
        self._at: dict[str, list[int]] = defaultdict(list)
        self._under: dict[str, list[int]] = defaultdict(list)
        for index, change in enumerate(self.changes):
            self._at[change["path"]].append(index)
            for path in _above(change["path"]):
                self._under[path].append(index)
            if change.get("was"):
                change["was"] = self.filled(change["was"], {"count": "some"})  # no longer there to count
        self.paraphrased: set[str] = set()
        self.entries = list(self._all())

    def filled(self, text: str, blanks: Mapping[str, object] | None = None) -> str:
        """Options are filled in. Any other blank is known only in play, so it is described."""
        known = {**self._options, **(blanks or {})}

        def value(blank: str) -> str:
            name = blank.strip()
            return str(known[name]) if name in known else self._plain.blank(name)

        return with_blanks(text, value)

    def _thing(
        self,
        path: str,
        type: str,
        node: Node,
        paraphrase: Callable[[], str] | None = None,
        teller: str | None = None,
        blanks: Mapping[str, object] | None = None,
    ) -> _Thing:
        """Without a `paraphrase`, the words are taken to be true whatever has changed."""
        writers = sorted(index for each in (*_above(path), path) for index in self._at.get(each, ()))
        own = self._at.get(path, [])  # a removed family is still listed
        writers = [index for index in writers if self.changes[index]["op"] != "remove"]
        fields = {index: self.changes[index]["path"][len(path) + 1 :] for index in self._under.get(path, ())}
        fields = {i: field for i, field in fields.items() if "." not in field or type in _WITHOUT_PARTS}
        source = self.changes[writers[-1]]["house_rule"] if writers else self._rules.id
        words = {key: self.filled(node[key], blanks) for key in _WORDS if node.get(key)}
        text = words.get("about", "")
        # A refusal will do for a rule only where its author has explained the action around it.
        text = text or (words.get("else", "") if teller == source else "")
        outdating = self._outdating(type, writers, fields) if paraphrase else []
        for index in outdating:
            self.changes[index].pop("was", None)
        if outdating:
            if was := text or words.get("ruling"):
                self.changes[outdating[0]]["was"] = was
            words = {"ruling": words["ruling"]} if text and "ruling" in words else {}
            text = ""
        is_worded = bool(text or ("ruling" in words and not outdating and "else" not in node))
        is_told = is_worded or (teller == source and type == "effect" and not outdating)
        if paraphrase and not is_told:
            text = paraphrase()
            self.paraphrased.add(path)
        section, *_, id = [path, path] if "." not in path else path.split(".")
        entry = {
            "id": f"choose-{id}" if type == "choice" else id,
            "path": path,
            "section": section,
            "type": type,
            "text": text,
            "source": source,
            "changed_by": self._authors([*writers, *own, *(() if type == "steps" else fields)]),
        }
        entry |= {note: words[note] for note in ("ruling", "assumed") if note in words}
        return _Thing(entry, source if is_told else None, is_worded)

    def _authors(self, changes: list[int]) -> list[str]:
        return list(dict.fromkeys(self.changes[index]["house_rule"] for index in changes))

    def _outdating(self, type: str, writers: list[int], fields: dict[int, str]) -> list[int]:
        """The changes that altered a thing after its words were written, and by another house rule."""
        untold = _UNTOLD_IN_EFFECTS if type == "effect" else _UNTOLD
        worded = max([*writers, *(i for i, field in fields.items() if field in _WORDS[:3])], default=-1)
        author = self.changes[worded]["house_rule"] if worded >= 0 else None
        return [
            index
            for index, field in fields.items()
            if index > worded and field not in untold and self.changes[index]["house_rule"] != author
        ]

    def _effects(self, path: str, effects: list[Node], names: Names, teller: str | None) -> Iterator[Entry]:
        for effect in effects:
            here, paraphrase = f"{path}.{effect['id']}", partial(self._plain.effect, effect, names)
            thing = self._thing(here, "effect", effect, paraphrase, teller)
            inner = self._plain.inside(effect, names)
            within = self._lists(here, effect, ("do", "then", "otherwise"), inner, thing)
            if not thing.is_worded and not thing.entry["text"] and any(each["text"] for each in within):
                thing.entry["text"] = paraphrase()  # or nothing would say when those within it happen
                self.paraphrased.add(here)
            yield from (thing.entry, *within)
            names = self._plain.after(effect, names)

    def _lists(
        self, path: str, node: Node, keys: tuple[str, ...], names: Names, holder: _Thing
    ) -> list[Entry]:
        """A thing's lists of effects. One with a paraphrase in it gets a heading that says when it runs."""
        entries: list[Entry] = []
        for key in keys:
            effects = list(self._effects(f"{path}.{key}", node.get(key, []), names, holder.teller))
            needs_heading = key in _LISTS or (key == "then" and holder.is_worded)
            if needs_heading and any(each["path"] in self.paraphrased for each in effects):
                heading = _LISTS.get(key) or self._plain.branch(node, names)
                text = heading.replace("{noun}", self._rules.deck.counted(1))
                entries.append(self._thing(f"{path}.{key}", "steps", {}).entry | {"text": text})
            entries += effects
        return entries

    def _holder(
        self, path: str, type: str, node: Node, paraphrase: Callable[[], str], *keys: str
    ) -> list[Entry]:
        thing = self._thing(path, type, node, paraphrase)
        return [thing.entry, *self._lists(path, node, keys, {}, thing)]

    def _action(self, name: str, action: Node) -> Iterator[Entry]:
        path, plain = f"actions.{name}", self._plain
        names, thing = (
            plain.choices(self._rules.checked.actions[name]),
            self._thing(path, "action", action, str),
        )
        self.paraphrased.discard(path)
        yield thing.entry
        for key, type, paraphrase in (("choose", "choice", plain.choice), ("rules", "rule", plain.rule)):
            for node in action.get(key, ()):
                here = f"{path}.{key}.{node['id']}"
                yield self._thing(here, type, node, partial(paraphrase, node, names), thing.teller).entry
                for way in node.get("any_of", ()):
                    words = partial(plain.alternative, way, names)
                    yield self._thing(f"{here}.any_of.{way['id']}", "alternative", way, words).entry
        yield from self._effects(f"{path}.do", action.get("do", []), names, thing.teller)

    def _deck(self) -> Iterator[Entry]:
        deck, inventory = self._book.get("deck", {}), self._inventory
        entry = self._thing("deck", "about", deck, blanks={"count": inventory.total}).entry
        about = deck.get("about", "")
        if deck.get("pieces") and not about:
            entry["text"] = inventory.whole()
        elif "{count}" not in about and self._under.get("deck.pieces"):
            entry["text"] += f" With the house rules, t{inventory.whole()[1:]}"
        yield entry
        for family in deck.get("pieces", ()):
            path, count = f"deck.pieces.{family['id']}", inventory.count(family["id"])
            is_changed = path in self._at or path in self._under
            is_listed = is_changed or (not about and count)
            paraphrase = partial(inventory.family, family["id"]) if is_listed else None
            node = family if count else {}
            yield self._thing(path, "family", node, paraphrase, blanks={"count": count}).entry
        for name, die in deck.get("dice", {}).items():
            entry = self._thing(f"deck.dice.{name}", "die", die, str).entry
            self.paraphrased.discard(entry["path"])
            yield entry | {"text": f"{entry['text']} {inventory.die(name)}".strip()}

    def _named(self, path: str, node: Node, is_needed: bool) -> list[Entry]:
        """A helper or routine without words is paraphrased only if a house rule or a sentence involves it."""
        is_helper, plain = path.startswith("define."), self._plain
        is_needed = is_needed or (path in self._under and bool(node.get("about")))
        paraphrase = partial(plain.helper if is_helper else plain.routine, path, node)
        thing = self._thing(
            path, "helper" if is_helper else "routine", node, paraphrase if is_needed else None
        )
        teller = thing.teller if is_needed else thing.entry["source"]
        within = list(self._effects(f"{path}.do", node.get("do", []), plain.parameters(path, node), teller))
        if not thing.is_worded and any(each["path"] in self.paraphrased for each in within):
            thing.entry["text"] = paraphrase()
        return [thing.entry, *within]

    def _helpers_and_routines(self) -> dict[str, list[Entry]]:
        nodes = {
            f"{section}.{name}": node
            for section in ("define", "routines")
            for name, node in self._book.get(section, {}).items()
        }
        is_changed = {path for path in nodes if path in self._at or path in self._under}
        found = {path: self._named(path, node, False) for path, node in nodes.items()}
        waiting = dict(nodes)
        while needed := [
            path
            for path in waiting
            if self._plain.is_mentioned(path) or (path in is_changed and path.startswith("define."))
        ] or [path for path in waiting if path in self._at]:
            found |= {path: self._named(path, waiting.pop(path), True) for path in needed}
        return found

    def _all(self) -> Iterator[Entry]:
        """Things without words are listed too, for those who aim house rules at them."""
        before, after = list(self._table()), list(self._play())
        last = list(self._end())
        named = self._helpers_and_routines()  # last, once it is known which of them the others mention
        yield from before
        yield from (entry for path in named if path.startswith("define.") for entry in named[path])
        yield from after
        yield from (entry for path in named if path.startswith("routines.") for entry in named[path])
        yield from last

    def _table(self) -> Iterator[Entry]:
        book, plain = self._book, self._plain
        game = self._thing("game", "about", book).entry
        own = [i for key in ("title", *_WORDS) for i in self._at.get(key, ())]
        yield game | {"changed_by": self._authors(own)}
        yield from self._deck()
        for name, node in book.get("options", {}).items():
            yield self._thing(f"options.{name}", "option", node).entry
        for name, node in book.get("zones", {}).items():
            yield from self._holder(
                f"zones.{name}", "zone", node, partial(plain.zone, name, node), "when_empty"
            )
        for name, node in book.get("vars", {}).items():
            yield self._thing(f"vars.{name}", "var", node, partial(plain.var, name, node)).entry

    def _play(self) -> Iterator[Entry]:
        book, plain = self._book, self._plain
        for section in ("setup", "start", "turn", "after_turn"):
            yield from self._effects(section, book.get(section, []), {}, None)
        if "next_player" in self._at or ("next_player" in book and not book.get("about")):
            order = partial(plain.order, book.get("next_player", "me + 1"))
            yield self._thing("next_player", "order", {}, order).entry
        for node in book.get("phases", ()):
            lists = ("start", "turn", "after_turn", "finish")
            yield from self._holder(f"phases.{node['id']}", "phase", node, partial(plain.phase, node), *lists)
        for name, action in book.get("actions", {}).items():
            yield from self._action(name, action)

    def _end(self) -> Iterator[Entry]:
        plain, scoring = self._plain, self._book.get("scoring", {})
        for type, paraphrase in (("trigger", plain.trigger), ("ending", plain.ending)):
            for node in self._book.get(f"{type}s", ()):
                yield from self._holder(f"{type}s.{node['id']}", type, node, partial(paraphrase, node), "do")
        yield self._thing(
            "scoring", "scoring", scoring, partial(plain.scoring, scoring) if scoring else None
        ).entry
        for tie in scoring.get("ties", ()):
            yield self._thing(f"scoring.ties.{tie['id']}", "tie", tie, partial(plain.tie, tie)).entry


def _above(path: str) -> list[str]:
    steps = path.split(".")
    return [".".join(steps[:count]) for count in range(1, len(steps))]
