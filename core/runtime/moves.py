"""Moves. They are made by the thousand, so each is small and is spelt out only on request."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec

from turnout.core.language.types import Type
from turnout.core.runtime.codec import to_public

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


class MovesByPiece:
    """Each piece's moves, by kind, in each kind of position. `known` is a mapping for each key of the
    path to one, each inside the last.

    If they are worked out `eagerly`, None stands for no moves. If not, it stands for those that `learn_piece`
    has yet to be asked for.
    """

    def __init__(self, work_out: Callable[[], WorkOut], kinds: int, eagerly: bool) -> None:
        self.known: dict[Any, Any] = {}
        self._work_out, self._kinds, self._eagerly, self._tables = work_out, kinds, eagerly, 0

    def learn(self, path: tuple[Any, ...], values: tuple[Any, ...]) -> Sequence[Any]:
        self._tables += 1
        if self._tables > min(_REMEMBERED_KEYS, _REMEMBERED_PIECES // self._kinds):
            self.known.clear()
            self._tables = 1
        table: list[Any] = [partial(self._work_out(), *values), *[None] * (self._kinds - 1)]  # no kind is 0
        for piece in range(1, self._kinds) if self._eagerly else ():
            table[piece] = table[0](piece) or None
        known = self.known
        for key in path[:-1]:
            known = known.setdefault(key, {})
        known[path[-1]] = table
        return table


def learn_piece(table: list[Any], piece: int) -> Moves:
    moves: Moves = table[0](piece)
    table[piece] = moves
    return moves
