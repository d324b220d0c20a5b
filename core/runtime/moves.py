"""Moves. They are made by the thousand, so each is small and is spelt out only on request."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec

from turnout.core.language.types import Type
from turnout.core.runtime.codec import to_public
from turnout.core.runtime.faults import Fault

_REMEMBERED_KEYS = 1024
_REMEMBERED_PIECES = 30_000


class Field(NamedTuple):
    """One choice of an action."""

    id: str
    type: Type

    @property
    def is_set(self) -> bool:
        return self.type.name == "list"

    @property
    def absent(self) -> tuple[()] | None:
        return () if self.is_set else None


class Form:
    """The shape of one action's moves.

    Equal forms are one object, so moves compare across loads of a game.
    """

    __slots__ = ("__weakref__", "action", "fields", "kinds")
    action: str
    fields: tuple[Field, ...]
    kinds: tuple[str, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return form_of, (self.action, self.fields, self.kinds)


_forms: WeakValueDictionary[tuple[Any, ...], Form] = WeakValueDictionary()


def form_of(action: str, fields: tuple[Field, ...], kinds: tuple[str, ...]) -> Form:
    form = Form()
    form.action, form.fields, form.kinds = action, fields, kinds
    return _forms.setdefault((action, fields, kinds), form)


class Move(msgspec.Struct, frozen=True, gc=False):
    """An action and its choices. Get moves from `Game.legal_moves`; `to_dict` is the public spelling."""

    lead: Any  # the first value again: moves are told apart by it, before their tuples are compared
    form: Form
    values: tuple[Any, ...]

    @property
    def action(self) -> str:
        return self.form.action

    def to_dict(self) -> dict[str, Any]:
        form = self.form
        spelt: dict[str, Any] = {"action": form.action}
        for field, value in zip(form.fields, self.values):  # noqa: B905 (they are made together)
            if value is not None and value != ():
                spelt[field.id] = to_public(field.type, value, form.kinds)
        return spelt

    def __str__(self) -> str:
        (_, action), *choices = self.to_dict().items()
        return " ".join([action, *(f"{name}={value}" for name, value in choices)])

    def __repr__(self) -> str:
        return f"Move({self.to_dict()})"


def move_of(form: Form, values: tuple[Any, ...]) -> Move:
    return Move(values[0] if values else None, form, values)


Moves = tuple[Move, ...]
WorkOut = Callable[..., Moves]


def learn_offer(known: dict[int, Moves], key: int, form: Form, offer: Sequence[Any]) -> Moves:
    """The moves of an action with one choice, by a key that settles the values on offer."""
    if len(known) >= _REMEMBERED_KEYS:
        known.clear()
    return known.setdefault(key, tuple(move_of(form, (value,)) for value in offer))


def learn_pieces(
    known: dict[Any, Any], key: Any, values: tuple[Any, ...], work_out: WorkOut, kinds: int, eagerly: bool
) -> Sequence[Any]:
    """Each piece's moves in one kind of position, by kind.

    What is costly to work out, or fails, is None until `learn_piece` is asked for it.
    """
    if len(known) >= min(_REMEMBERED_KEYS, _REMEMBERED_PIECES // kinds):
        known.clear()
    table: list[Any] = [partial(work_out, *values), *[None] * (kinds - 1)]  # no kind is 0
    for piece in range(1, kinds) if eagerly else ():
        with suppress(Fault):  # a rule may fail on a piece that nobody is ever offered
            learn_piece(table, piece)
    known[key] = table
    return table


def learn_piece(table: list[Any], piece: int) -> Moves:
    moves: Moves = table[0](piece)
    table[piece] = moves
    return moves
