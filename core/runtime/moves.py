"""Moves. They are made by the thousand, so each is two references and is spelt out only on request."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec

from turnout.core.runtime.codec import to_public
from turnout.core.runtime.types import Type

_REMEMBERED_OFFERS = 1024
_REMEMBERED_PIECES = 20_000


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

    form: Form
    values: tuple[Any, ...]

    @property
    def action(self) -> str:
        return self.form.action

    def to_dict(self) -> dict[str, Any]:
        form = self.form
        spelt: dict[str, Any] = {"action": form.action}
        for field, value in zip(form.fields, self.values, strict=True):
            if value is not None and value != ():
                spelt[field.id] = to_public(field.type, value, form.kinds)
        return spelt

    def __str__(self) -> str:
        (_, action), *choices = self.to_dict().items()
        return " ".join([action, *(f"{name}={value}" for name, value in choices)])

    def __repr__(self) -> str:
        return f"Move({self.to_dict()})"


class MovesByOffer(dict[tuple[Any, ...], tuple[Move, ...]]):
    """The moves of an action with one choice, by the values on offer."""

    def __init__(self, form: Form) -> None:
        self._form = form

    def __missing__(self, offer: tuple[Any, ...]) -> tuple[Move, ...]:
        if len(self) >= _REMEMBERED_OFFERS:
            self.clear()
        moves = self[offer] = tuple(Move(self._form, (value,)) for value in offer)
        return moves


class MovesByPiece(dict[int, tuple[Move, ...]]):
    """Each piece's moves in one kind of position, worked out when first asked for."""

    __slots__ = ("_work_out",)

    def __init__(self, work_out: Callable[[int], tuple[Move, ...]]) -> None:
        super().__init__({0: ()})  # never empty, so never false
        self._work_out = work_out

    def __missing__(self, piece: int) -> tuple[Move, ...]:
        moves = self[piece] = self._work_out(piece)
        return moves

    @staticmethod
    def learn(
        known: dict[Any, MovesByPiece], key: tuple[Any, ...], work_out: Callable[..., Any]
    ) -> MovesByPiece:
        if len(known) >= _REMEMBERED_OFFERS or (
            len(known) % 32 == 0 and sum(map(len, [*known.values()])) > _REMEMBERED_PIECES
        ):
            known.clear()
        return known.setdefault(key, MovesByPiece(partial(work_out, *key)))
