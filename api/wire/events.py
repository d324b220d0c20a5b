"""What happened. The spec makes a tagged union of `Event`, with the `data` of each type as in `DATA`."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType, field

from turnout.api.wire.common import Anything, Move, OnExpiry, Seat, Seq, about
from turnout.api.wire.messages import Message, Place

Kinds = Annotated[list[str], about("The pieces' kinds. Empty if the viewer does not see them.")]


class Happening(Struct):
    type: str
    seat: int | None
    data: Anything
    text: Annotated[str, about("A sentence for people. It is plain text.", "Seat 0 passes.")]
    message: Message


class Event(Happening):
    """Something that happened, as the viewer may know it."""

    id: Annotated[int, about("Counts, from 1, only the events that this viewer gets.")]
    seq: Seq


class Events(Struct):
    events: list[Event]
    more: Annotated[bool, about("There are later events. Ask again, after the last of these.")]


class NoData(Struct):
    pass


class GameData(Struct, kw_only=True):
    told: Annotated[bool, about("Another event's sentence covers this one.")] | UnsetType = UNSET
    house_rule: Annotated[str, about("The house rule that caused it.")] | UnsetType = UNSET
    rule: Annotated[str, about("Which of that house rule's rules.")] | UnsetType = UNSET


class StartData(GameData):
    players: int


class EndData(GameData):
    winners: list[int]
    scores: list[int]
    reason: str


class DealStartData(GameData):
    """Every zone is reset, with no transfer."""

    deal: int
    opener: Seat


class DealEndData(EndData):
    deal: int
    opener: Seat
    totals: list[int]


class MoveData(GameData):
    move: Annotated[Move, about("Less the choices that the viewer may not know.")]


class TransferData(GameData):
    source: Place = field(name="from")
    to: Place
    count: int
    pieces: Kinds


class ShuffleData(GameData):
    zone: str
    seat: int | UnsetType = UNSET
    team: int | UnsetType = UNSET


class SwapData(GameData):
    zones: list[Place]


class RollData(GameData):
    die: str
    count: int
    faces: Annotated[list[int], about("Empty if the viewer does not see them.")]


class RevealData(GameData):
    to: Annotated[list[int] | None, about("The seats that are shown; null for everyone.")]
    count: int
    pieces: Kinds
    source: Place | UnsetType = field(name="from", default=UNSET)


class TurnData(GameData):
    turn: int


class PhaseData(GameData):
    phase: str
    round: int


class OrderData(GameData):
    change: Literal["skip", "go_again", "reverse", "drop_out", "rejoin"]
    seats: list[int]
    turns: Annotated[int, about("How many, to skip or go again.")] | UnsetType = UNSET
    direction: Annotated[int, about("After a reverse: 1 or -1.")] | UnsetType = UNSET


class ConcedeData(GameData):
    reason: str


class JoinData(Struct):
    name: str | None
    bot: str | None


class LeaveData(Struct):
    """An event stored in format 1 has neither."""

    reason: Literal["left", "removed", "freed"] | UnsetType = UNSET
    name: str | UnsetType | None = UNSET


class SeatsClosedData(Struct):
    kept: Annotated[list[int], about("For each seat from now on, the number that it had before.")]


class TimeoutData(Struct):
    action: OnExpiry


class UndoAskedData(Struct):
    moves: int


class UndoData(UndoAskedData):
    seqs: (
        Annotated[list[int], about("The game's events with these seqs are taken back. Not in format 1.")]
        | UnsetType
    ) = UNSET


class RematchData(Struct):
    id: str


DATA: dict[str, Any] = {
    "start": StartData,
    "end": EndData,
    "deal_start": DealStartData,
    "deal_end": DealEndData,
    "move": MoveData,
    "transfer": TransferData,
    "shuffle": ShuffleData,
    "swap": SwapData,
    "roll": RollData,
    "reveal": RevealData,
    "turn": TurnData,
    "phase": PhaseData,
    "order": OrderData,
    "missed_turn": GameData,
    "say": GameData,
    "concede": ConcedeData,
    "join": JoinData,
    "leave": LeaveData,
    "handover": NoData,
    "seats_closed": SeatsClosedData,
    "retire": ConcedeData,
    "timeout": TimeoutData,
    "halted": NoData,
    "undo_asked": UndoAskedData,
    "undo_agreed": NoData,
    "undo_declined": NoData,
    "undo": UndoData,
    "rematch": RematchData,
}
