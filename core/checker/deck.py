"""Expands a deck's families into its kinds."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from turnout.core import limits
from turnout.core.checker.expressions import checked, condition
from turnout.core.checker.names import check_name
from turnout.core.checker.scopes import FORMAT, Checker, Mistake, Scope
from turnout.core.checker.words import parts_of
from turnout.core.errors import did_you_mean
from turnout.core.language.deck import Attribute, Deck
from turnout.core.language.tree import Expr, Local, Option
from turnout.core.language.types import BOOL, INT, NUMERAL, Type, list_of

_RANGE = re.compile(r"\s*(-?[0-9]{1,9})\s*\.\.\s*(-?[0-9]{1,9})\s*")
_COMBINATIONS = 20_000
_VALUES = 100_000
_WORD_CHARACTERS = 100
_ATTRIBUTES = 32
_FLAGS = {"true": True, "false": False}

Written = str | tuple[str, ...]
# Given locals, a test and expressions, it makes a function from the locals' values to the expressions', or to
# None where the test fails. That raises ValueError for a fault. All its calls share one tank of fuel.
Evaluator = Callable[[Sequence[Local], Expr, Sequence[Expr]], Callable[..., Sequence[Any] | None]]


@dataclass
class _Kind:
    name: str
    count: int
    attributes: dict[str, Written]
    family: dict[str, Any]


def expand_deck(
    data: Mapping[str, Any], options: dict[str, Option], evaluator: Evaluator, format: int = FORMAT
) -> Deck:
    """Raises RulebookError."""
    checker = Checker(data, format)
    checker.options = options
    expansion = _Expansion(checker, data.get("tables", {}), evaluator)
    for family in data.get("pieces", ()):
        scope = checker.scope("deck", "pieces", family["id"], node=family).but(has_table=False)
        with checker.reporting(scope):
            expansion.add(scope, family)
    kinds = expansion.kinds
    attributes: dict[str, Attribute] = {}
    for name in dict.fromkeys(name for kind in kinds.values() for name in kind.attributes):
        holder = next(kind.family for kind in kinds.values() if name in kind.attributes)
        with checker.reporting(checker.scope("deck", "pieces", holder["id"], node=holder)):
            if len(attributes) == _ATTRIBUTES:
                raise Mistake(f"A deck may have {_ATTRIBUTES} attributes at most.")
            attributes[str(name)] = _attribute(name, list(kinds.values()))
    checker.stop_on_problems()
    return Deck(
        kinds=("", *kinds),
        names=("", *(kind.name for kind in kinds.values())),
        counts=(0, *(kind.count for kind in kinds.values())),
        families=("", *(str(kind.family["id"]) for kind in kinds.values())),
        attributes=attributes,
        dice={str(name): tuple(die["faces"]) for name, die in data.get("dice", {}).items()},
        noun=str(data.get("noun", "piece")),
        route_names=dict(data.get("art", {}).get("routes", {})),
    )


def _typed(words: list[str | None]) -> tuple[Type, list[Any]]:
    """The values decide the type, so quotes in the file cannot."""
    present = [word for word in words if word is not None]
    missing = len(present) < len(words)
    if all(NUMERAL.fullmatch(word) for word in present):
        return INT.maybe(missing), [None if word is None else int(word) for word in words]
    if all(word.lower() in _FLAGS for word in present):
        return BOOL, [word is not None and _FLAGS[word.lower()] for word in words]
    return Type("text", None, missing, frozenset(present)), list(words)


def _word(value: Any) -> str | None:
    word = None if value is None else str(value).lower() if isinstance(value, bool) else str(value)
    if word is not None and len(word) > _WORD_CHARACTERS:
        raise Mistake(f"A word of a deck may have {_WORD_CHARACTERS} characters at most.")
    return word


def _attribute(name: str, kinds: list[_Kind]) -> Attribute:
    check_name(name, "an attribute")
    values = [kind.attributes.get(name) for kind in kinds]
    if name == "edges":
        _check_edges(kinds)
    elif not any(isinstance(value, tuple) for value in values):
        type, typed = _typed(values)  # type: ignore[arg-type]
        return Attribute(type, (False if type == BOOL else None, *typed))
    lists = [value if isinstance(value, tuple) else () if value is None else (value,) for value in values]
    words: list[str | None] = [word for items in lists for word in items]
    type, typed = (Type("text"), list(words)) if name == "edges" else _typed(words)
    flat = iter(typed)
    return Attribute(list_of(type), ((), *(tuple(next(flat) for _ in items) for items in lists)))


def _check_edges(kinds: list[_Kind]) -> None:
    lanes = None
    for kind in kinds:
        edges = kind.attributes.get("edges")
        if edges is None:
            continue
        place = kind.family.get("attributes", kind.family)
        if not isinstance(edges, tuple) or len(edges) != 4:
            raise Mistake.at(place, "'edges' is a list of four: north, east, south and west.", "edges")
        lanes = lanes or len(edges[0])
        if not lanes or any(len(edge) != lanes for edge in edges):
            message = (
                f"Every edge must have {lanes} lanes, like the first, but '{kind.name}' has {list(edges)}."
            )
            raise Mistake.at(place, message, "edges")


class _Expansion:
    def __init__(self, checker: Checker, tables: dict[str, Any], evaluator: Evaluator) -> None:
        self.checker, self.tables, self.evaluator = checker, tables, evaluator
        self.kinds: dict[str, _Kind] = {}
        self.combinations = self.pieces = self.values = 0

    def add(self, scope: Scope, family: dict[str, Any]) -> None:
        each = family.get("each", {})
        # In alphabetical order, since nothing may hang on the order of a mapping's keys.
        axes = [self._axis(name, each[name]) for name in sorted(each)]
        self.combinations += math.prod(len(rows) for _, rows in axes)
        if self.combinations > _COMBINATIONS:
            raise Mistake(f"A deck may go through {_COMBINATIONS:,} combinations at most.")
        columns = {name: Local(name, type=type) for types, _ in axes for name, type in types.items()}
        self.checker.words = {word for column in columns.values() for word in column.type.words or ()}
        plain = [name for name in columns if "." not in name]
        fields = {("attributes", name): value for name, value in family.get("attributes", {}).items()}
        fields |= {(key, key): family[key] for key in ("kind", "name") if key in family}
        expand = self._expander(scope, [*columns.values()], family, list(fields.values()))
        for combination in itertools.product(*(rows for _, rows in axes)):
            row = dict(zip(columns, itertools.chain.from_iterable(combination), strict=True))
            self.values += len(row) + sum(len(v) if isinstance(v, list) else 1 for v in fields.values())
            if self.values > _VALUES:
                raise Mistake(f"A deck may have {_VALUES:,} values at most, over all its kinds.")
            try:
                found = expand(*row.values())
            except ValueError as fault:
                raise Mistake(f"This family cannot be worked out: {fault}.") from None
            if found is not None:
                written = dict(zip(fields, map(_spelt, found[1:]), strict=True))
                named = {name: _word(row[name]) for name in plain}
                default = "-".join(str(_word(values[0])) for values in combination) or family["id"]
                kind = str(written.get(("kind", "kind")) or _word(default))
                name = str(written.get(("name", "name")) or kind.replace("-", " "))
                attributes = named | {
                    key: value for (part, key), value in written.items() if part == "attributes"
                }
                present = {key: value for key, value in attributes.items() if value is not None}
                self._add_kind(kind, _Kind(name, found[0], present, family))

    def _axis(self, name: str, values: Any) -> tuple[dict[str, Type], list[tuple[Any, ...]]]:
        check_name(name, "a family's value")
        if isinstance(values, str):
            if span := _RANGE.fullmatch(values):
                if not 0 <= int(span[2]) - int(span[1]) < limits.KINDS:
                    raise Mistake.at(values, f"A range runs upward, over {limits.KINDS:,} numbers at most.")
                values = list(range(int(span[1]), int(span[2]) + 1))
            elif values in self.tables:
                values = self.tables[values]
            else:
                advice = did_you_mean(values, self.tables)
                raise Mistake.at(
                    values,
                    f"Write a list such as [red, blue], a range such as 1..9, or a table's name.{advice}",
                )
        if not isinstance(values, list) or not values:
            raise Mistake.at(name, f"'{name}' needs a list of at least one value.")
        rows = [
            {f"{name}.{k}": v for k, v in row.items()} if isinstance(row, dict) else {str(name): row}
            for row in values
        ]
        keys = sorted({key for row in rows for key in row}, key=lambda key: (key != f"{name}.name", key))
        if (
            not keys
            or len(keys) > _ATTRIBUTES
            or any(isinstance(v, list | dict) for row in rows for v in row.values())
        ):
            raise Mistake.at(values, f"A row of a table holds from 1 to {_ATTRIBUTES} words or numbers.")
        typed = {key: _typed([_word(row.get(key)) for row in rows]) for key in keys}
        return {key: type for key, (type, _) in typed.items()}, list(
            zip(*(v for _, v in typed.values()), strict=True)
        )

    def _expander(
        self, scope: Scope, columns: list[Local], family: dict[str, Any], fields: list[Any]
    ) -> Callable[..., list[Any] | None]:
        """A function from one combination to its count and then the parts of each field."""
        scope = scope.binding(*columns)
        asked = [checked(scope, family.get("count", "1"), INT, "'count'")]

        def template(text: Any) -> Any:
            if isinstance(text, list):
                return [template(item) for item in text]
            parts = parts_of(scope, text if isinstance(text, str) else str(_word(text)))
            asked.extend(part for part in parts if not isinstance(part, str))
            if any(not isinstance(part, str) and part.type.name == "list" for part in parts):
                raise Mistake.at(text, "Each {placeholder} here must be one word or number.")
            return parts

        templates = [*map(template, fields)]
        work_out = self.evaluator(columns, condition(scope, family.get("where", "true")), asked)

        def expand(*row: Any) -> list[Any] | None:
            if (found := work_out(*row)) is None:
                return None
            values = iter(found)

            def filled(parts: Any) -> Any:
                if isinstance(parts, list):
                    return [*map(filled, parts)]
                return tuple(part if isinstance(part, str) else next(values) for part in parts)

            return [next(values), *map(filled, templates)]

        return expand

    def _add_kind(self, kind: str, new: _Kind) -> None:
        if not re.fullmatch(r"\w[\w+-]*", kind):
            raise Mistake.at(new.family, f"'{kind}' cannot be a kind: use letters, digits, - and _.", "kind")
        if new.count < 0:
            raise Mistake.at(new.family, f"There cannot be {new.count} copies of '{kind}'.", "count")
        self.pieces += new.count
        old = self.kinds.setdefault(kind, new)
        if self.pieces > limits.PIECES or len(self.kinds) > limits.KINDS:
            raise Mistake(f"A deck may have {limits.PIECES:,} pieces, of {limits.KINDS:,} kinds, at most.")
        if old is not new:
            if new.attributes and new.attributes != old.attributes:
                raise Mistake(
                    f"'{kind}' is also a kind of the family '{old.family['id']}', with other attributes."
                )
            old.count += new.count


def _spelt(parts: Any) -> Written | None:
    if isinstance(parts, list):
        return tuple(str(word) for word in map(_spelt, parts) if word is not None)
    if parts == (None,):
        return None
    return _word("".join(_word(part) or "" for part in parts))
