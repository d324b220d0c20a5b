"""What the operator asks, and is told, about the games in the store."""

from typing import Annotated, Literal

from msgspec import Struct

from turnout.api.wire.common import Notes, Status, about
from turnout.api.wire.games import Result
from turnout.api.wire.requests import Cursor, Line, Query

Order = Literal["newest", "largest"]


class StoredGamesQuery(Query):
    status: Annotated[Status | None, about("Only games with this status.")] = None
    variant: Annotated[Line | None, about("Only games of this variant.")] = None
    creator: Annotated[Line | None, about("Only games with this `creator`.")] = None
    metadata: Annotated[
        str | None, about('Only games with all of this metadata, as JSON: `{"league": "spring"}`.')
    ] = None
    order: Annotated[Order, about("By `changed_at`, or by `bytes`.")] = "newest"
    limit: Annotated[int, about("The most to give.", ge=1, le=200)] = 50
    cursor: Annotated[Cursor | None, about("The `next` of the page before.")] = None


class StoredGame(Struct):
    """A game in the store, whether public or not."""

    id: str
    variant: str
    title: str
    status: Status
    players: int
    names: list[str | None]
    seq: int
    bytes: Annotated[int, about("What it has stored, with all its history.")]
    creator: Annotated[
        str | None, about("The same for all games made from one address. Null for those made with the key.")
    ]
    created_at: float
    changed_at: float
    metadata: Notes
    result: Result | None
    bots: list[str | None]
    conceded: Annotated[list[int], about("Seats that resigned or lost on time while the rest played on.")]
    rematch: Annotated[str | None, about("The id of the next game.")]


class StoredGames(Struct):
    games: list[StoredGame]
    next: Annotated[str | None, about("The `cursor` of the next page, if there is one.")]
    store_bytes: Annotated[int, about("What counts against `--max-store-size`.")]
