"""What is sent about games. Replies may gain fields, so clients should ignore those they do not know."""

from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from turnout.api.wire.common import (
    Anything,
    Cell,
    ChoiceValue,
    Move,
    Notes,
    OnExpiry,
    Seat,
    Seq,
    Status,
    UndoPolicy,
    about,
)
from turnout.api.wire.events import Happening
from turnout.api.wire.messages import Message

GameId = Annotated[str, about("The game's id. Whoever has it may watch.", "5f1c0a9be27d43c8a6b1d904")]
Instant = Annotated[float, about("Unix seconds, by the server's clock.", 1798166400.5)]


class Piece(Struct):
    """A piece that the viewer may see, or the place of a hidden one."""

    kind: str | UnsetType = UNSET
    cell: Cell | UnsetType = UNSET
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
    kept: Annotated[bool, about("It is kept for the player of that name, from the game before.")] = False
    stands_in: Annotated[bool, about("Its bot took over from a person, and can be made to give way.")] = False
    conceded: Annotated[
        Literal["resigned", "timeout"] | None, about("If set, a bot plays it and it cannot win.")
    ] = None


class Result(Struct):
    winners: list[int]
    scores: list[int]
    reason: Annotated[
        str, about("The id of an ending, or such as `resigned`, `timeout`, `stuck` or `rule_fault`.")
    ]


class Deadline(Struct):
    seat: Seat
    at: Instant
    paused_until: Annotated[float | None, about("The clock stands until then, while an undo is decided.")] = (
        None
    )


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


class Order(Struct):
    """The order of play. Its lists of numbers are by seat."""

    direction: int
    skips: list[int]
    extra_turns: list[int]
    out: Annotated[list[int], about("The seats that have dropped out.")]


class DealResult(Result):
    deal: int
    opener: Seat


class Match(Struct):
    kind: Literal["best_of", "won", "to", "deals"]
    target: int
    wins: Literal["lowest", "highest"]
    deal: Annotated[int, about("The one under way, from 1.")]
    opener: Seat
    totals: list[int]
    results: list[DealResult]


class _Position(Struct, kw_only=True):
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
    opener: Annotated[int, about("The seat that opened, if it is not 0.")] | UnsetType = UNSET
    order: Annotated[Order, about("In a game whose rules can change it.")] | UnsetType = UNSET
    match: Match | UnsetType = UNSET


class Position(_Position):
    """A view of the game alone, without the table. Its `seq` counts moves."""

    seats: list[SeatPosition]


class View(_Position):
    """All that one seat, or a spectator, may know."""

    id: GameId
    seats: list[SeatView]
    fixed_deal: Annotated[bool, about("The creator forced some chance, and so may know hidden pieces.")]
    host_holds_seats: Annotated[bool, about("The creator was handed the seats' tokens.")]
    posted_rules: Annotated[bool, about("Some rule came as text with the request, and not from the server.")]
    public: bool
    clock: Clock | None
    undo: Undo
    rematch: Annotated[str | None, about("The id of the next game, once somebody has asked for one.")]
    last_event: Annotated[int, about("The id of this viewer's latest event.")]
    moves: (
        Annotated[list[Move] | None, about("Only if asked for; null if there are too many.")] | UnsetType
    ) = UNSET
    metadata: Annotated[Notes, about("If it has any, and the host token asks for the view.")] | UnsetType = (
        UNSET
    )


class Moves(Struct):
    """The caller's legal moves or, for a partial move, the values open for its next choice."""

    seq: Seq
    moves: list[Move]
    choice: Annotated[str | None, about("The next choice; null if there is none.")] | UnsetType = UNSET
    values: list[ChoiceValue] | UnsetType = UNSET
    complete: Annotated[bool, about("The partial move is a legal move as it is.")] | UnsetType = UNSET


class Verdict(Struct):
    """Whether a move would be refused, and by which rule."""

    refused: bool
    rule: str | None
    house_rule: str | None
    detail: str | None
    message: Message | UnsetType = UNSET


class SeatToken(Struct):
    seat: Seat
    token: Annotated[str, about("Sent as `Authorization: Bearer`. Only a retry can get it again.")]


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


class Invitation(Struct):
    invitation: str


class Handover(Struct):
    code: Annotated[str, about("Whoever sends it to `reclaim` gets the seat. Put it in a link's fragment.")]
    expires_at: Instant


class SeatPresence(Struct):
    seat: Seat
    connected: Annotated[bool, about("Its player has a stream open.")]
    present: Annotated[bool, about("Its player has been heard from within the grace, so it cannot be freed.")]


class Presence(Struct):
    grace_seconds: int
    seats: list[SeatPresence]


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
    posted_rules: bool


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


class RecordedSetup(Struct):
    players: int
    seed: str
    fixed_deal: bool
    opener: int | UnsetType = UNSET
    stacked: dict[str, list[str]] | UnsetType = UNSET
    shuffles: dict[str, list[list[str]]] | UnsetType = UNSET
    rolls: list[int] | UnsetType = UNSET
    given: Anything | UnsetType = UNSET


class Chance(Struct):
    """A `zone` shuffled into an `order`, top first; `faces` of a `die`; or an index `picked` `among` some."""

    seq: int
    zone: str | UnsetType = UNSET
    seat: int | UnsetType = UNSET
    team: int | UnsetType = UNSET
    order: list[str] | UnsetType = UNSET
    die: str | UnsetType = UNSET
    faces: list[int] | UnsetType = UNSET
    picked: int | UnsetType = UNSET
    among: int | UnsetType = UNSET


class Record(Struct):
    """All that `turnout replay` needs. Keep it whole."""

    format: int
    variant: str
    plugins: list[str]
    rules: Annotated[Anything, about("The merged rulebook and its options, for Turnout to read.")]
    setup: RecordedSetup
    moves: list[RecordedMove]
    chance: list[Chance]
    result: Result
    retired: Annotated[list[int], about("Seats that were played on, but could not win.")] | UnsetType = UNSET


class Health(Struct):
    status: Literal["ok"]


class Server(Struct):
    version: str
    bots: list[str]
    posted_rules: Annotated[bool, about("Whether house rules may come as text.")]
    key_required: Annotated[bool, about("Whether creating games and trying rules need `X-API-Key`.")]
    share_url: Annotated[str | None, about("The server's address on the local network, if it is shared.")]
    limits: dict[str, int]
