"""Makes the changes of house rules, and of rulebooks that extend others, and finds those that conflict."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from turnout.core import limits
from turnout.core.nodes import Map, Text, position_of
from turnout.core.reading.conformer import Conformer
from turnout.core.reading.layers import name_effects
from turnout.core.reading.paths import (
    ABSENT,
    Path,
    Spot,
    Unreachable,
    follow,
    inside,
    is_possible,
    mapping_shape,
    missing,
)
from turnout.core.reading.report import Report, quote
from turnout.core.reading.scalars import retext
from turnout.core.reading.schemas import Schema, fold
from turnout.core.reading.trees import BROKEN, identity, new_map, new_seq, put

_SEARCHED_ITEMS = 150 * limits.CHANGES
_VERBS = {"add": "adds", "set": "sets", "replace": "replaces", "remove": "removes"}


class Edit(NamedTuple):
    house_rule: str
    op: str
    path: Path
    written: Text
    was: str | None = None

    def to_dict(self) -> dict[str, str]:
        edit = {"house_rule": str(self.house_rule), "op": self.op, "path": ".".join(self.path)}
        return edit if self.was is None else {**edit, "was": self.was}


class Editor:
    """Changes a rulebook in place. `find_deck` gives a copy of the deck that a reference names."""

    def __init__(self, rulebook: Map, report: Report, find_deck: Callable[[str], Any]) -> None:
        self.edits: list[Edit] = []  # by house rules
        self._rulebook = rulebook
        self._report = report
        self._find_deck = find_deck
        self._conformer = Conformer(report, whole=False)
        self._count = self._searched = 0
        self._house_rule: str | None = None
        self._op, self._written = "", Text()  # of the change being made
        self._rivals_at: dict[Path, Edit] = {}
        self._rivals_within: dict[Path, Edit] = {}

    def apply(self, changes: Any, house_rule: str | None = None, requires: Collection[str] = ()) -> None:
        """A house rule may rewrite what it, or one that it requires, has changed, but no other's work."""
        self._house_rule = house_rule
        rivals = [edit for edit in self.edits if edit.house_rule not in requires]
        self._rivals_at = {edit.path: edit for edit in sorted(rivals, key=lambda edit: edit.op != "add")}
        self._rivals_within = {edit.path[:n]: edit for edit in rivals for n in range(1, len(edit.path) + 1)}
        for change in changes if isinstance(changes, list) else ():
            op = next(op for op in _VERBS if op in change)
            self._op, self._written = op, change[op]
            try:
                self._spend()
                self._make(change)
            except Unreachable as error:
                # What is missing may be missing because another house rule took it away.
                message = self._conflict(error.path, rewrites=False) or str(error)
                if message:
                    self._report.add(error.where, message)

    def _spend(self) -> None:
        self._count += 1
        if self._count > limits.CHANGES:
            raise self._report.fatal(
                self._written, f"There are too many changes: the limit is {limits.CHANGES:,}."
            )

    def _charge(self, spot: Spot | None) -> None:
        """A change searches every list on its path, so many changes to long lists must be refused."""
        while spot is not None:
            self._searched += len(spot.node) if isinstance(spot.node, list | dict) else 0
            spot = spot.holder
        if self._searched > _SEARCHED_ITEMS:
            raise self._report.fatal(self._written, "There are too many changes to very long lists.")

    def _make(self, change: Map) -> None:
        spot = follow(self._rulebook, self._written, self._report)
        self._charge(spot)
        if not is_possible(spot):
            raise missing(spot, self._report)
        if spot.is_keyword and spot.name == "id":
            message = "Other changes find things by their ids, so an id cannot be changed."
            raise Unreachable(spot.name, f"{message} Use 'replace' on the whole item.")
        if self._op == "add":
            self._add(spot, change)
        elif self._op == "remove":
            self._remove(spot)
        else:
            self._rewrite(spot, change["to" if self._op == "set" else "with"])

    def _conflict(self, path: Path, rewrites: bool) -> str | None:
        above = (self._rivals_at.get(path[:n]) for n in range(1, len(path) + 1))
        rival = next((edit for edit in above if edit and edit.op != "add"), None)
        rival = rival or (self._rivals_within.get(path) if rewrites else None)
        if rival is None:
            return None
        here, there = position_of(self._written), position_of(rival.written)
        theirs = quote(".".join(rival.path) if rival.op == "add" else rival.written, 200)
        return (
            f"The house rules '{self._house_rule}' ({here.source.name}) and '{rival.house_rule}' "
            f"({there.source.name}:{there.line}) conflict: this one {_VERBS[self._op]} "
            f"{quote(self._written, 200)}, and that one {_VERBS[rival.op]} {theirs}. "
            "Play with one of them, or let one name the other under 'requires' to have the last word."
        )

    def _claim(self, path: Path) -> None:
        if message := self._conflict(path, rewrites=True):
            raise Unreachable(self._written, message)

    def _record(self, path: Path, was: str | None = None) -> None:
        if self._house_rule is not None:
            self.edits.append(Edit(self._house_rule, self._op, path, self._written, was))

    def _typed(self, value: Any, spot: Spot) -> Any:
        value = self._conformer.conform(value, spot.shape, spot.name)
        if spot.path == ("deck",) and isinstance(value, str):
            value = self._find_deck(value)
        if value is BROKEN:
            raise Unreachable(spot.name, "")
        name_effects(value, spot.shape)
        return value

    def _entry(self, holder: Spot, name: Text, value: Any) -> tuple[Text, Any]:
        """A named entry, typed as if it had been written in its mapping."""
        entries = self._typed(new_map(name, {name: value}), holder)
        if not entries:
            raise Unreachable(name, "")
        return next(iter(entries.items()))  # type: ignore[no-any-return]

    def _remove(self, spot: Spot) -> None:
        if spot.node is ABSENT or spot.holder is None:
            raise missing(spot, self._report)
        self._claim(spot.path)
        shape = mapping_shape(spot.holder)
        if spot.is_keyword and shape and spot.name in shape.required:
            message = f"{quote(spot.holder.dotted, 200)} cannot do without {quote(spot.name)}."
            raise Unreachable(spot.name, f"{message} Use 'set' to change it.")
        self._record(spot.path, _words(spot.node))
        if spot.shape.name == "family" and isinstance(spot.node, dict):
            # With no copies its words stay known, so rules that mention them still compile.
            spot.node[retext("count", spot.name)] = retext("0", spot.name)
        else:
            del spot.holder.node[spot.place() if isinstance(spot.holder.node, list) else spot.path[-1]]

    def _rewrite(self, spot: Spot, value: Any) -> None:
        holder = spot.holder
        assert holder is not None
        is_value = spot.shape.takes_scalar and "x-short" not in spot.shape.raw and not holder.shape.as_list
        if spot.node is ABSENT and not (self._op == "set" and (spot.is_keyword or is_value)):
            raise missing(spot, self._report)
        short = spot.shape.raw.get("x-short", ())
        keeps_rest = len(short) == 1 and isinstance(spot.node, dict) and not isinstance(value, dict)
        if keeps_rest and "(" not in spot.name:
            keyword = "is" if "is" in spot.node else short[0]
            part = inside(spot, retext(keyword, spot.name))
            self._claim(part.path)
            spot.node[part.name] = self._typed(value, part)
            self._record(spot.path if spot.shape.name in ("helper", "routine") else part.path)
            return
        self._claim(spot.path)
        if isinstance(holder.node, list):
            self._replace_item(holder, spot, value)
        elif spot.is_keyword:
            value = self._typed(value, spot)
            put(holder.container(), spot.name, value)
        else:
            name, value = self._entry(holder, spot.name, value)
            if isinstance(spot.node, dict) and isinstance(value, dict) and "of" in spot.node:
                value.setdefault(retext("of", name), spot.node["of"])
            put(holder.container(), name, value)
        self._record(spot.path)

    def _replace_item(self, holder: Spot, spot: Spot, value: Any) -> None:
        several = isinstance(value, list) and not spot.shape.as_list
        items = [self._typed(item, spot) for item in (value if several else [value])]
        if len(items) == 1 and isinstance(items[0], dict) and "id" in spot.shape.properties:
            items[0].setdefault(retext("id", spot.name), spot.name)
        index = spot.place()
        self._check_new(holder, [item for item in items if identity(item) != spot.name])
        holder.node[index : index + 1] = items
        name_effects(holder.node, holder.shape, deep=False)
        for item in items:
            if (name := identity(item)) not in (None, spot.name):
                self._spend()
                self._record((*holder.path, str(name)))

    def _add(self, spot: Spot, change: Map) -> None:
        holder = spot.holder
        assert holder is not None
        for one, other in (("item", "items"), ("before", "after")):
            if one in change and other in change:
                raise Unreachable(position_of(change, other), f"A change has '{one}' or '{other}', not both.")
        value = change["item"] if "item" in change else change["items"]
        mapping = spot.shape.as_mapping
        if spot.node is BROKEN:
            return
        if isinstance(spot.node, list) or (spot.node is ABSENT and spot.is_keyword and spot.shape.as_list):
            assert spot.shape.as_list is not None
            single = not isinstance(value, list) or ("item" in change and spot.shape.as_list.items.as_list)
            self._add_items(spot, [value] if single else value, change)
        elif spot.node is ABSENT and holder.shape.as_list and not isinstance(holder.node, dict):
            self._add_items(holder, [self._with_id(value, spot)], change)
        elif mapping and mapping.entries and (isinstance(spot.node, dict) or spot.is_keyword):
            for name, entry in _named(value, spot):
                self._spend()
                self._add_entry(inside(spot, name), entry)
        else:
            self._add_entry(spot, value)

    def _with_id(self, item: Any, spot: Spot) -> Any:
        """The item of `add: rules.my-rule`, whose id is in the path."""
        item = self._typed(item, spot)
        if isinstance(item, dict):
            item.setdefault(retext("id", spot.name), spot.name)
        if identity(item) != spot.name:
            raise missing(spot, self._report)
        return item

    def _add_entry(self, spot: Spot, value: Any) -> None:
        assert spot.holder is not None
        self._claim(spot.path)
        if spot.node is not ABSENT:
            message = f"{quote(spot.dotted, 200)} is already there. Use 'set' or 'replace' to change it"
            lists = [
                name for name in spot.names() if isinstance(inside(spot, retext(name, spot.name)).node, list)
            ]
            more = (
                f", or add to a list in it, such as {quote(f'{spot.dotted}.{lists[-1]}', 200)}"
                if lists
                else ""
            )
            raise Unreachable(spot.name, f"{message}{more}.")
        if spot.is_keyword:
            name, value = spot.name, self._typed(value, spot)
        else:
            if isinstance(value, dict) and value.get("id") == spot.path[-1]:
                value = new_map(value, {key: held for key, held in value.items() if key != "id"})
            name, value = self._entry(spot.holder, spot.name, value)
        spot.holder.container()[name] = value
        self._record(spot.path)

    def _add_items(self, spot: Spot, values: list[Any], change: Map) -> None:
        assert spot.shape.as_list is not None
        if message := self._conflict(spot.path, rewrites=False):
            raise Unreachable(self._written, message)
        for _ in values[1:]:
            self._spend()
        items = self._conformer.conform(new_seq(self._written, values), _any_length(spot), spot.name)
        for item in items:
            name_effects(item, spot.shape.as_list.items)
        self._check_new(spot, items)
        index = len(spot.node) if isinstance(spot.node, list) else 0
        for keyword in ("before", "after"):
            if keyword in change:
                anchor = inside(spot, change[keyword])
                if anchor.node is ABSENT:
                    raise missing(anchor, self._report)
                index = anchor.place() + (keyword == "after")
        container = spot.container()
        container[index:index] = items
        name_effects(container, spot.shape, deep=False)
        for item in items:
            name = identity(item)
            self._record(spot.path if name is None else (*spot.path, name))

    def _check_new(self, holder: Spot, items: list[Any]) -> None:
        """Ids must be new. Plain values may repeat, as a die's faces do, except among an option's words."""
        taken = set(holder.names())
        for item in items:
            name = identity(item)
            if name is not None and (isinstance(item, dict) or holder.name == "values"):
                self._claim((*holder.path, name))
                if name in taken:
                    message = f"{quote(holder.dotted, 200)} already has {quote(name)}."
                    raise Unreachable(
                        name, f"{message} Choose another id, or use 'replace' to change that one."
                    )


def _any_length(spot: Spot) -> Schema:
    """The list's schema without its bounds, which are for the whole list and not for what is added."""
    shape = spot.shape.as_list
    assert shape is not None
    unbounded = Schema(shape.file, {"type": "array"})
    unbounded.items = shape.items
    return unbounded


def _named(value: Any, spot: Spot) -> list[tuple[Text, Any]]:
    """What is added to a mapping: items with ids, or entries as they would stand in it."""
    entries: list[tuple[Text, Any]] = []
    mapping = spot.shape.as_mapping
    inner = mapping.entries.as_mapping if mapping and mapping.entries else None
    for item in value if isinstance(value, list) else [value]:
        keys = {fold(key): key for key in item} if isinstance(item, dict) else {}
        if "id" in keys and isinstance(name := item[keys["id"]], str):
            rest = new_map(item, {key: held for key, held in item.items() if key != keys["id"]})
            entries.append((retext(name.strip(), name), rest))
        elif keys and not (inner and keys.keys() & inner.folded.keys()):
            entries += item.items()
        else:
            message = f"What is added to {quote(spot.dotted, 200)} needs a name: give it an 'id'"
            raise Unreachable(item, f"{message}, or write 'add: {spot.dotted}.its_name'.")
    return entries


def _words(node: Any) -> str:
    """What players were told of something that is being removed."""
    if isinstance(node, list):
        return " ".join(filter(None, map(_words, node)))
    if isinstance(node, dict):
        return next(
            (str(node[key]) for key in ("about", "else", "label") if isinstance(node.get(key), str)), ""
        )
    return "" if node is BROKEN else str(node)
