"""A sentence as data. The spec makes a tagged union of `Value`, with each type's fields as in `VALUES`."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType

from turnout.api.wire.common import Cell, Seat, about


class Place(Struct):
    """A zone, or a place in one."""

    zone: str
    seat: int | UnsetType = UNSET
    team: int | UnsetType = UNSET
    cell: Cell | UnsetType = UNSET
    end: (
        Annotated[Literal["top", "bottom"], about("The end of a pile that pieces were taken from.")]
        | UnsetType
    ) = UNSET
    rotation: int | UnsetType | None = UNSET
    index: (
        Annotated[int, about("In a pile, from the bottom: of the first piece, if several.")] | UnsetType
    ) = UNSET


class Value(Struct):
    """What fills a hole in a template. `text` is its English."""

    type: str
    value: Any
    text: str
    name: str | UnsetType = UNSET
    count: int | UnsetType = UNSET


class Message(Struct):
    """With each `{name}` replaced by that value's `text`, the template is the sentence in English."""

    id: Annotated[str, about("Says which sentence it is, for a translation.", "turn")]
    template: Annotated[str, about("`{{` and `}}` stand for braces.", "It is {seat}'s turn.")]
    values: dict[str, Value]


VALUES: dict[str, dict[str, Any]] = {
    "seat": {"value": Seat},
    "kind": {"value": str},
    "count": {"value": int},
    "number": {"value": int},
    "cell": {"value": Cell},
    "zone": {"value": Place, "name": str},
    "word": {"value": str},
    "flag": {"value": bool},
    "list": {"value": list[Value], "count": int},
    "hidden": {"value": None},
    "none": {"value": None},
}
