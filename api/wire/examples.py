"""What is sent about house rules at work."""

from typing import Annotated

from msgspec import Struct, field

from turnout.api.wire.common import Anything, Move, Seat
from turnout.api.wire.common import about as doc  # a field is called `about`
from turnout.api.wire.events import Happening


class CitedRule(Struct):
    house_rule: str | None
    rule: Annotated[str | None, doc("A table rule's id; null for the house rule's patches.")]
    said: Annotated[str | None, doc("The sentence as it was typed.")]


class ExampleOutcome(Struct):
    """What came of the move, with nothing veiled."""

    refusal: str | None
    events: list[Happening]
    position: Anything
    to_move: list[Seat]
    scores: list[int]
    result: Anything | None


class RuleExample(CitedRule):
    """A game created with the same rules and this `players`, `seed` and `given` stands just before `move`."""

    about: str
    found: bool
    never: Annotated[bool, doc("It made no difference in any game that was tried.")]
    reason: Annotated[str, doc("Why none was found.")]
    players: int | None
    seed: str | None
    given: Anything | None
    seat: Seat | None
    move: Annotated[Move | None, doc("Null where the deal itself differs.")]
    with_rule: ExampleOutcome | None = field(name="with")
    without: ExampleOutcome | None


class RuleClash(Struct):
    """Rules that each have their own way with one move."""

    rules: list[CitedRule]
    text: str
    players: int
    seed: str
    given: Anything
    seat: Seat
    move: Move


class RuleExamples(Struct):
    examples: Annotated[list[RuleExample], doc("One for each sentence, table rule and set of patches.")]
    clashes: list[RuleClash]
