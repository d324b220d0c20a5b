"""What is sent about games. Replies may gain fields, so clients should ignore those they do not know."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType

from turnout.api.wire.common import Anything, Move, OnExpiry, Seat, Seq, Status, UndoPolicy, about

GameId = Annotated[str, about("The game's id. Whoever has it may watch.", "5f1c0a9be27d43c8a6b1d904")]
Instant = Annotated[float, about("Unix seconds, by the server's clock.", 1798166400.5)]


class Piece(Struct):
    """A piece that the viewer may see, or the place of a hidden one."""

    kind: str | UnsetType = UNSET
    cell: Annotated[list[int], about("`[x, y]` on a grid.", min_length=2, max_length=2)] | UnsetType = UNSET
    rotation: Annotated[int, about("Quarter turns clockwise.")] | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    index: Annotated[int, about("Its place in a fanned pile.")] | UnsetType = UNSET


class Zone(Struct):
    """`pieces` is what the viewer may see, bottom to top. The rest appear in `count` alone."""

    count: int
    pieces: list[Piece]


class SeatPosition(Struct):
    seat: Seat
    zones: dict[str, Zone]
    vars: Anything


class SeatView(SeatPosition):
    name: str | None
    bot: str | None
    taken: bool


class Result(Struct):
    winners: list[int]
    scores: list[int]
    reason: Annotated[str, about("The id of an ending, or `stuck`, `rule_fault`, `resigned` or `timeout`.")]


class Deadline(Struct):
    seat: Seat
    at: Instant


class Clock(Struct):
    seconds: float
    on_expiry: OnExpiry
    deadlines: list[Deadline]


class UndoRequest(Struct):
    seat: Seat
    moves: Annotated[int, about("How many moves would be taken back.")]
    waiting_for: list[int]


class Undo(Struct):
    policy: UndoPolicy
    available: Annotated[bool, about("Whether the viewer may ask now.")]
    request: UndoRequest | None


class _Position(Struct):
    variant: str
    seq: Seq
    status: Status
    you: Annotated[int | None, about("The viewer's seat; null for a spectator.")]
    to_move: Annotated[list[int], about("The seats that the game awaits.")]
    zones: dict[str, Zone]
    vars: Anything
    result: Result | None
    phase: str | None
    turn: Annotated[int, about("The number of this turn.")]
    current: Annotated[int | None, about("Whose turn it is.")]


class Position(_Position):
    """A view of the game alone, without the table. Its `seq` counts moves."""

    seats: list[SeatPosition]


class View(_Position):
    """All that one seat, or a spectator, may know."""

    id: GameId
    seats: list[SeatView]
    fixed_deal: Annotated[bool, about("The creator forced some chance, and so may know hidden pieces.")]
    host_holds_seats: Annotated[bool, about("The creator was handed the seats' tokens.")]
    public: bool
    clock: Clock | None
    undo: Undo
    rematch: Annotated[str | None, about("The id of the next game, once somebody has asked for one.")]
    last_event: Annotated[int, about("The id of this viewer's latest event.")]


class Happening(Struct):
    type: Annotated[
        str, about("Such as `move`, `transfer`, `roll`, `turn`, `end`, `join` or `undo`.", "move")
    ]
    seat: int | None
    data: Anything
    text: Annotated[str, about("A sentence for people. It is plain text.", "Seat 0 passes.")]


class Event(Happening):
    """Something that happened, as the viewer may know it."""

    id: Annotated[int, about("Counts, from 1, only the events that this viewer gets.")]
    seq: Seq


class Events(Struct):
    events: list[Event]
    more: Annotated[bool, about("There are later events. Ask again, after the last of these.")]


class Moves(Struct):
    """The caller's legal moves or, for a partial move, the values open for its next choice."""

    seq: Seq
    moves: list[Move]
    choice: Annotated[str | None, about("The next choice; null if there is none.")] | UnsetType = UNSET
    values: list[Any] | UnsetType = UNSET
    complete: Annotated[bool, about("The partial move is a legal move as it is.")] | UnsetType = UNSET


class Verdict(Struct):
    """Whether a move would be refused, and by which rule."""

    refused: bool
    rule: str | None
    house_rule: str | None
    detail: str | None


class SeatToken(Struct):
    seat: Seat
    token: Annotated[str, about("Sent as `Authorization: Bearer`. The server cannot give it again.")]


class Created(Struct):
    id: GameId
    host_token: str
    invitation: Annotated[str | None, about("What guests send to join; null unless `invite` was set.")]
    seats: list[SeatToken]


class Rematch(Struct):
    """The next game, with the caller's own tokens for it."""

    id: GameId
    host_token: str | None
    invitation: str | None
    seats: list[SeatToken]


class Joined(SeatToken):
    id: GameId


class Ticket(Struct):
    ticket: Annotated[str, about("Opens this seat's stream, and does nothing else.")]
    expires_at: Instant


class Listed(Struct):
    id: GameId
    variant: str
    title: str
    status: Status
    players: int
    free_seats: int
    names: list[str | None]
    created_at: Instant


class GameList(Struct):
    games: list[Listed]
    next: Annotated[str | None, about("The `cursor` of the next page; null on the last.")]


class Frame(Struct):
    index: Annotated[int, about("0 for the deal, then the number of moves made.")]
    view: Position
    events: list[Happening]


class Replay(Struct):
    total: Annotated[int, about("How many frames the game has.")]
    frames: list[Frame]


class RecordedMove(Struct):
    seat: int | None
    move: Move | UnsetType = UNSET
    concede: str | UnsetType = UNSET


class Record(Struct):
    """All that `turnout replay` needs. Keep it whole: it has more fields than these."""

    rules: Anything
    setup: Anything
    moves: list[RecordedMove]
    result: Result


class Health(Struct):
    status: Literal["ok"]


class Server(Struct):
    version: str
    bots: list[str]
    posted_rules: Annotated[bool, about("Whether house rules may come as text.")]
    key_required: Annotated[bool, about("Whether creating games and trying rules need `X-API-Key`.")]
    share_url: Annotated[str | None, about("The server's address on the local network, if it is shared.")]
    limits: dict[str, int]
