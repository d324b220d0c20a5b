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
WAITING_FROM_AN_ADDRESS = 64  # requests, for each kind of heavy work
HEAD_BYTES = 64 * 1024
REQUEST_SECONDS = 20  # for a request to arrive, and for a caller to take any of a reply
UNFINISHED_BYTES = 48 * 1024 * 1024  # in all the requests still arriving and replies not yet taken
TICKET_SECONDS = 12 * 3600
HANDOVER_SECONDS = 600
PRESENCE_GRACE_SECONDS = 120
ABANDONED_SECONDS = 600  # with nobody at it, after which a table leaves the public list
UNDO_PAUSE_SECONDS = 60  # or the length of the timer, if that is more
KEYLESS_REMATCHES = 10
MOVES_IN_A_VIEW = 5_000
SENTENCE_CHARACTERS = 4_000  # more than the reader takes, so that it is the one to say where to cut
KEPT_RULES_BYTES = 64 * 1024  # of posted text that a game stores, for its players to take home
PICTURES_IN_A_REPLY = 100
PLAYTEST_GAMES = 2_000
PLAYTEST_SECONDS = 15
SCENARIO_SECONDS = 10
WAIT_FOR_BOTS_SECONDS = 30
HEAD_START_SECONDS = 1.5  # that people have over bots, beyond `bot_delay`, in a race or out of turn

DEFAULT_RATE_LIMIT = 12_000
DEFAULT_MAX_STREAMS = 5_000
DEFAULT_MAX_GAME_SIZE = 40 * 1000**2
DEFAULT_MAX_DAILY_SIZE = 1000**3
DEFAULT_MAX_STORE_SIZE = 10 * 1000**3
UNITS = {"TB": 1000**4, "GB": 1000**3, "MB": 1000**2, "KB": 1000, "B": 1}


def in_units(size: int) -> str:
    unit = next((name for name, worth in UNITS.items() if size >= worth), "B")
    return f"{round(size / UNITS[unit], 1):g} {unit}"


class Settings(Struct, frozen=True, kw_only=True):
    """One field for each flag of `turnout serve` that a worker needs."""

    db: str
    rules: tuple[str, ...] = ()
    rate_limit: int = DEFAULT_RATE_LIMIT
    max_streams: int = DEFAULT_MAX_STREAMS
    max_game_size: int = DEFAULT_MAX_GAME_SIZE
    max_daily_size: int = DEFAULT_MAX_DAILY_SIZE
    max_store_size: int = DEFAULT_MAX_STORE_SIZE
    cors_origins: tuple[str, ...] = ()
    loopback_origins: bool = True
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    api_key: str | None = None
    posted_rules: bool = True
    expire_after: float = 0
    keep_alive: float = 15
    access_log: bool = False
    log_level: str = "info"
    share_url: str | None = None
