"""Types a document by its JSON Schema, spells its keywords and short forms one way, and reports misfits."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from turnout.core.errors import listed
from turnout.core.nodes import Map, Seq, Text, plain, position_of
from turnout.core.reading import misplaced_keywords, scalars
from turnout.core.reading.ambiguities import doubt, is_loose, run_together
from turnout.core.reading.report import Report, place, quote
from turnout.core.reading.scalars import Mismatch, is_blank, retext
from turnout.core.reading.schemas import Schema, fold, schema
from turnout.core.reading.trees import BROKEN, identity, new_map, new_seq

# The rules can be checked without these, so a fault in one stops nothing.
_DISPENSABLE = {"about", "ruling", "assumed", "label", "display", "art", "scenarios"}
# Words that people reach for, and the keywords that they may have meant.
_SYNONYMS = {
    "description": ("about",),
    "name": ("id", "house_rule", "title"),
    "rule": ("changes", "rules"),
    "else": ("otherwise",),
    "otherwise": ("else",),
    "message": ("else", "say"),
    "condition": ("require", "when"),
    "if": ("when",),
    "effects": ("do",),
    "then": ("do",),
    "do": ("then",),
    "choices": ("choose",),
    "value": ("to", "default", "start"),
    "to": ("with", "item"),
    "with": ("to", "item"),
    "item": ("to", "with"),
    "game": ("for",),
    "games": ("for",),
    "delete": ("remove",),
    "visibility": ("seen_by",),
}


class Conformer:
    """Returns new nodes and never changes those that it is given.

    A file or a change is read with `whole=False`, since another may supply what it lacks; a value that does
    not fit is left as BROKEN. With `whole=True` missing keywords are problems, broken items that can be
    spared are dropped, and `faults` counts what could not be.
    """

    def __init__(self, report: Report, whole: bool, words_in_use: Iterable[str] = scalars.FLAGS) -> None:
        self.report = report
        self.whole = whole
        self.faults = 0
        self._flags = {word: flag for word, flag in scalars.FLAGS.items() if word not in words_in_use}

    def conform(self, node: Any, shape: Schema, label: str) -> Any:
        """`label` is what messages call the node: the keyword or name that it stands under."""
        if node is BROKEN:
            self.faults += 1
            return node
        if shape.read == "later" and (node != "" or node.quoted):
            return node
        faults = self.faults
        try:
            value = self._value(node, shape, label)
        except Mismatch as mismatch:
            where = node if position_of(node) is not position_of(None) else label
            if mismatch.meant is None:
                return self._fault(where, str(mismatch))
            self.report.add(where, str(mismatch))
            return mismatch.meant
        if self.whole and self.faults == faults and shape.validator is not None:
            for error in islice(shape.validator.iter_errors(plain(value)), 1):
                return self._fault(label, f"{quote(label)} is not valid: {error.message[:200]}.")
        return value

    def _fault(self, where: object, message: str) -> Any:
        self.report.add(where, message)
        self.faults += 1
        return BROKEN

    def _value(self, node: Any, shape: Schema, label: str) -> Any:
        if isinstance(node, Text) and not node and not node.quoted and (shape.takes_scalar or _comment(node)):
            if _is_cut_off(node):
                raise Mismatch(
                    f"A '#' starts a comment, so {quote(label)} has no value. Put the value in quotes."
                )
            if shape.read or (shape.takes_scalar and not shape.as_list):
                raise Mismatch(f"{quote(label)} has no value after it.")
        if is_loose(node) and (message := doubt(node, label, shape)):
            raise Mismatch(message)
        if shape.keywords:
            return self._dispatch(node, shape, label)
        if "x-short" in shape.raw and not isinstance(node, dict):
            short = self.conform(node, shape.branches[1], label)
            return new_map(node, {Text.at(key, position_of(node)): short for key in shape.raw["x-short"]})
        if shape.read:
            return self._scalar(node, shape, label)
        if shape.branches and not shape.types:
            return self._any_of(node, shape, label)
        if isinstance(node, dict) and shape.as_mapping:
            return self._mapping(node, shape, label)
        if isinstance(node, list) and shape.as_list:
            return self._list(node, shape, label)
        if shape.takes_scalar:
            return self._scalar(node, shape, label)
        if shape.as_list:  # one item with no dash before it
            return self._list(new_seq(node, [] if is_blank(node) else [node]), shape, label)
        if is_blank(node):
            return self._mapping(new_map(node), shape, label)
        raise Mismatch(_not_a_mapping(node, shape, label))

    def _scalar(self, node: Any, shape: Schema, label: str) -> Any:
        if shape.is_open:
            return scalars.natural(node)
        if "null" in shape.types and not shape.read and is_blank(node):
            return None
        value = scalars.typed(node, shape, label, self.report)
        if shape.read == "condition" and value.lower() in self._flags:
            return retext(str(self._flags[value.lower()]).lower(), value)
        return value

    def _any_of(self, node: Any, shape: Schema, label: str) -> Any:
        first = shape.branches[0]
        if "x-sentences" in shape.raw and isinstance(node, dict) and len(node) == 1:
            ((start, rest),) = node.items()  # YAML cuts a sentence in two at a colon
            if " " in start and fold(start) not in first.folded and isinstance(rest, str):
                node = retext(f"{start}: {rest}", start)
        if first.as_list and shape.branches[-1].raw == first.items.raw:  # a list, or its one item
            return self._value(node if isinstance(node, list) else self._listed(node), first, label)
        if isinstance(node, dict | list):
            fitting = shape.as_mapping if isinstance(node, dict) else shape.as_list
            return self.conform(node, fitting or shape.branches[-1], label)
        mismatches = []
        for branch in [branch for branch in shape.branches if branch.takes_scalar] or [first]:
            try:
                return self._value(node, branch, label)
            except Mismatch as mismatch:
                mismatches.append(mismatch)
        raise next((mismatch for mismatch in mismatches if mismatch.meant is not None), mismatches[0])

    @staticmethod
    def _listed(node: Any) -> Seq:
        return new_seq(node, [] if is_blank(node) else [node])

    def _list(self, node: list[Any], shape: Schema, label: str) -> Seq:
        if len(node) > shape.raw.get("maxItems", len(node)):
            raise Mismatch(f"{quote(label)} has too many items: the limit is {shape.raw['maxItems']}.")
        if len(node) < shape.raw.get("minItems", 0):
            raise Mismatch(f"{quote(label)} has too few items: it needs {shape.raw['minItems']}.")
        items = new_seq(node)
        node = misplaced_keywords.without_extra_dashes(node, shape.items, self.report)
        separable = self.whole and shape.items.raw.get("x-separable")
        for index, item in enumerate(node):
            faults = self.faults
            value = self.conform(
                item, shape.first_items[index] if index < len(shape.first_items) else shape.items, label
            )
            if separable and self.faults > faults:
                self.faults = faults
            else:
                items.append(value)
        if "id" in shape.items.properties:
            items[:] = self._distinct(items, label)
        return items

    def _distinct(self, items: list[Any], label: str) -> Iterable[Any]:
        seen: dict[str, str] = {}
        for item in items:
            name = identity(item) if isinstance(item, dict) else None
            if name is not None and name.casefold() in seen:
                self._twice(name, seen[name.casefold()], quote(label))
                continue
            if name is not None:
                seen[name.casefold()] = name
            yield item

    def _twice(self, name: str, first: str, holder: str) -> None:
        where = place(position_of(first), position_of(name))
        if name == first:
            self.report.add(name, f"{quote(name)} is in {holder} twice, here and at {where}. Keep only one.")
        else:
            message = f"{quote(name)} differs only in capitals from {quote(first)} at {where}."
            self.report.add(name, f"{message} Write it the same way, or choose another name.")

    def _dispatch(self, node: Any, shape: Schema, label: str) -> Any:
        """An effect or a change, whose keyword says what else it may have."""
        noun = f"{'an' if shape.name[0] in 'aeiou' else 'a'} {shape.name}"
        choices = listed(shape.keywords, 30)
        if not isinstance(node, dict):
            found = "a list" if isinstance(node, list) else quote(node)
            message = f"Each item of {quote(label)} is {noun}, written 'keyword: value', not {found}."
            raise Mismatch(f"{message} The keywords are: {choices}.")
        written = {fold(key): key for key in node}
        keywords = keywords_in(written, shape)
        if len(keywords) > 1:
            hint = "use 'when' for a condition" if "if" in keywords else "start each with its own '-'"
            message = f"This is {noun} with both '{keywords[0]}' and '{keywords[1]}'"
            return self._fault(written[keywords[1]], f"{message}, and it can have only one: {hint}.")
        strays = [key for key in node if fold(key) not in shape.folded]
        if keywords in ([], ["say"]) and strays:
            meant = self._meant(strays[0], shape.properties)
            if meant is None and not keywords and shape.name == "change" and re.search(r"\w\.\w", strays[0]):
                cure = f"write {quote('set: ' + strays[0], 200)}, and under it 'to:' and the new value"
                return self._fault(strays[0], f"A change starts with one of {choices}. To set this, {cure}.")
            if meant is None and not keywords:
                return self._fault(strays[0], f"{quote(strays[0])} is not {noun}. There are: {choices}.")
            keywords = [meant] if meant in shape.keywords else keywords
        if keywords and (self.whole or keywords != ["say"]):
            branch = shape.keywords[keywords[0]]
            return self._mapping(
                misplaced_keywords.with_contents_indented(node, branch, self.report), branch, label
            )
        if self.whole:
            raise Mismatch(f"This does not say what to do: {noun} needs one of {choices}.")
        return self._mapping(node, shape, label)

    def _meant(self, key: str, known: Iterable[str]) -> str | None:
        names = list(known)
        meant = [name for name in _SYNONYMS.get(fold(key), ()) if name in names]
        return next(iter(meant or self.report.nearest(fold(key), names)), None)

    def _mapping(self, node: dict[str, Any], shape: Schema, label: str) -> Map:
        if len(node) > shape.raw.get("maxProperties", len(node)):
            raise Mismatch(f"{quote(label)} has too many entries: the limit is {shape.raw['maxProperties']}.")
        result = new_map(node)
        seen: dict[str, str] = {}
        for written, value in node.items():
            keyword = written if written in shape.properties else shape.folded.get(fold(written))
            if keyword is None and shape.entries is None:
                keyword = self._stray(written, node, shape, label)
                if keyword is None:
                    continue
            if keyword is not None:
                key, inner = retext(keyword, written), shape.properties[keyword]
                if value != "" and is_blank(value) and not (inner.is_open or "null" in inner.types):
                    continue
            else:
                key, value = self._entry(written, value, shape, label)
                inner = shape.entries or shape
                if key is BROKEN or (inner.name == "value" and value != "" and is_blank(value)):
                    continue
            # Names that no schema governs are data, such as the kinds of a deck, and there case may matter.
            folded = key.casefold() if shape.names else key
            if folded in seen:
                self._twice(key, seen[folded], _called(node, shape, label))
                continue
            seen[folded] = key
            if is_loose(value) and (message := run_together(value, key, shape.folded)):
                self.report.add(value, message)
                value = BROKEN
            faults = self.faults
            result[key] = self.conform(value, inner, key)
            if self.whole and self.faults > faults and keyword in _DISPENSABLE:
                self.faults = faults
                del result[key]
        if self.whole:
            self._check_required(result, shape, label)
        return result

    def _stray(self, key: str, node: dict[str, Any], shape: Schema, label: str) -> str | None:
        """Reports a key that is not a keyword here, and returns the one to read it as."""
        message = f"{quote(key)} is not a keyword of {_called(node, shape, label)}."
        if ":" in key:
            self._fault(key, f"{message} Put a space after the colon.")
            return None
        present = {fold(other) for other in islice(node, 100)}
        if meant := self._meant(key, [name for name in shape.properties if name not in present]):
            self.report.add(key, f"{message} Did you mean '{meant}'?")
        elif " " in key.strip():
            self.report.add(key, f"{message} If it is part of a sentence, put the whole sentence in quotes.")
        else:
            known = (name for name in shape.properties if not name.startswith("$"))
            self.report.add(
                key, f"{message} Check its indentation. The keywords here are: {listed(known, 30)}."
            )
        return meant

    def _entry(self, written: str, value: Any, shape: Schema, label: str) -> tuple[Any, Any]:
        """An entry under a name of the author's choosing. Parameters move from the name into `of`."""
        if shape.names is None:
            return retext(written.strip(), written), value
        key = self.conform(retext(written, written), shape.names, label)
        if key is BROKEN or "x-signatures" not in shape.raw or shape.entries is None:
            return key, value
        name, bracket, inside = key.removesuffix(")").partition("(")
        if bracket:
            long = value if isinstance(value, dict) else self.conform(value, shape.entries, key)
            if long is BROKEN or "of" in map(fold, long):
                if long is not BROKEN:
                    self.report.add(
                        key, f"{quote(key)} has its parameters both in brackets and under 'of'. Keep one."
                    )
            else:
                names = [retext(part.strip(), key) for part in inside.split(",")] if inside.strip() else []
                long = new_map(long, {retext("of", key): new_seq(key, names), **long})
            value = long
        return self.conform(retext(name, key), schema("rulebook.schema.json#/$defs/name"), label), value

    def _check_required(self, node: Map, shape: Schema, label: str) -> None:
        where = label if isinstance(label, Text) and not node else node
        for keyword in shape.required:
            if keyword not in node:
                inner = shape.properties[keyword]
                can_be = f" It can be: {listed(inner.values)}." if inner.values else ""
                about = inner.raw.get("description", "")
                about = f" ({about[:1].lower()}{about[1:].partition('. ')[0].rstrip('.')})" if about else ""
                holder = _called(node, shape, label)
                can_be = misplaced_keywords.hint_if_inside(keyword, node) or can_be
                can_be = " Start the file with 'turnout: 1'." if keyword == "turnout" else can_be
                self._fault(where, f"'{keyword}'{about} is missing from {holder}.{can_be}")
        if (some := shape.raw.get("x-needs-one")) and not any(keyword in node for keyword in some):
            wanted = " or ".join(f"'{keyword}'" for keyword in some)
            self._fault(where, f"{wanted} is missing from {_called(node, shape, label)}.")


def _comment(node: object) -> str:
    return str(getattr(node, "comment", ""))


def _is_cut_off(node: object) -> bool:
    """Whether what follows is more like a value, such as #f00, than a comment."""
    return bool(_comment(node).lstrip().lstrip("#")[:1].strip())


def keywords_in(keys: Iterable[str], shape: Schema) -> list[str]:
    """The keywords of an effect or a change. `say` is one only when it stands alone."""
    found = [key for key in keys if key in shape.keywords]
    return [key for key in found if key != "say"] or found


def _called(node: dict[str, Any], shape: Schema, label: str) -> str:
    noun, _, keyword = shape.name.partition("-")
    if keyword and noun in ("effect", "change", "verb"):
        return f"the {noun} '{keyword}'"
    if "id" in shape.properties and noun:
        return f"the {noun} {quote(name)}" if (name := identity(node)) else f"this {noun}"
    if not isinstance(label, Text):
        return label
    return f"the {noun} {quote(label)}" if noun and noun != label else quote(label)


def _not_a_mapping(node: Any, shape: Schema, label: str) -> str:
    entries = "keyword" if shape.properties else "name"
    if "id" in shape.properties and shape.name not in ("", label):
        return f"Each item of {quote(label)} is written with keywords: {listed(shape.properties)}."
    if isinstance(node, list):
        return f"{quote(label)} holds '{entries}: value' entries here, not a list. Leave out the dashes."
    hint = f" The keywords are: {listed(shape.properties)}." if shape.properties else ""
    if ":" in str(node):
        hint = " Put a space after the colon."
    return f"{quote(label)} holds '{entries}: value' entries here, not {quote(node)}.{hint}"
