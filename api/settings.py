"""What an operator chooses, and the limits that are the same on every server."""

from __future__ import annotations

from msgspec import Struct

BODY_BYTES = 1024 * 1024
JSON_DEPTH = 32
MOVES_IN_A_GAME = 50_000
LOG_BYTES_IN_A_MOVE = 1024 * 1024
EVENTS_IN_A_REPLY = 20_000
PAGE_BYTES = 8 * 1024 * 1024  # a page of events or frames ends once it has so many
REPLAY_SECONDS = 30
STREAMS_FROM_AN_ADDRESS = 200
TICKET_SECONDS = 12 * 3600
HANDOVER_SECONDS = 600
PRESENCE_GRACE_SECONDS = 120
ABANDONED_SECONDS = 600  # with nobody at it, after which a table leaves the public list
UNDO_PAUSE_SECONDS = 60  # or the length of the timer, if that is more
KEYLESS_REMATCHES = 10
MOVES_IN_A_VIEW = 5_000
PLAYTEST_GAMES = 2_000
PLAYTEST_SECONDS = 15
SCENARIO_SECONDS = 10
WAIT_FOR_BOTS_SECONDS = 30

DEFAULT_RATE_LIMIT = 12_000
DEFAULT_MAX_STREAMS = 5_000


class Settings(Struct, frozen=True, kw_only=True):
    """One field for each flag of `turnout serve` that a worker needs."""

    db: str
    rules: tuple[str, ...] = ()
    rate_limit: int = DEFAULT_RATE_LIMIT
    max_streams: int = DEFAULT_MAX_STREAMS
    cors_origins: tuple[str, ...] = ("*",)
    api_key: str | None = None
    posted_rules: bool = True
    expire_after: float = 0
    keep_alive: float = 15
    access_log: bool = False
    log_level: str = "info"
    share_url: str | None = None
