"""Shapes that requests and replies share."""

from typing import Annotated, Any, Literal

from msgspec import Meta


def about(description: str, *examples: Any, **constraints: Any) -> Meta:
    return Meta(description=description, examples=list(examples) or None, **constraints)


def one_of(values: str, description: str = "") -> Meta:
    """The spec lists the values. Unlike a Literal, it lets the client read a later server that has more."""
    return Meta(description=description or None, extra_json_schema={"enum": values.split()})


Status = Literal["waiting", "playing", "finished"]
UndoPolicy = Annotated[
    Literal["safe", "always", "never"],
    about("When moves may be taken back. `safe` is never across chance or a revealed secret."),
]
OnExpiry = Annotated[
    Literal["random", "pass", "resign"],
    about(
        "What is done for a seat that runs out of time. `pass` is a random move where passing is not legal."
    ),
]
Seq = Annotated[int, about("Starts at 0, and rises by one with each change to the game.", ge=0)]
Seat = Annotated[int, about("A seat, counted from 0.", ge=0)]
Cell = Annotated[list[int], about("`[x, y]` on a grid.", min_length=2, max_length=2)]
_CHOICE_VALUE = {"$ref": "#/components/schemas/ChoiceValue"}
ChoiceValue = Annotated[Any, Meta(extra_json_schema=_CHOICE_VALUE)]
Move = Annotated[
    dict[str, Any],
    about(
        "An action and its choices. Pieces are named by kind.",
        {"action": "place", "piece": "river-straight", "cell": [1, 0], "rotation": 1},
        extra_json_schema={
            "required": ["action"],
            "properties": {"action": {"type": "string"}},
            "additionalProperties": _CHOICE_VALUE,
        },
    ),
]
Notes = dict[str, str | int | float | bool]
Anything = Annotated[dict[str, Any], Meta(extra_json_schema={"additionalProperties": True})]
