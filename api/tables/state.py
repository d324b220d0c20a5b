"""The documents stored with a game. Their shapes are a stored format: add fields, each with a default."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct

FORMAT = 1

Status = Literal["waiting", "playing", "finished"]


class Timer(Struct, frozen=True):
    seconds: float
    on_expiry: Literal["random", "pass", "resign"]


class Setup(Struct, frozen=True, kw_only=True):
    """What is settled when a game is created."""

    format: int
    variant: str
    title: str
    players: int
    created_at: float
    seed: str
    forced: dict[str, Any]  # the arguments of `new_game` by which the creator fixed the deal
    secret: str  # signs tickets
    host_holds_seats: bool
    public: bool
    timer: Timer | None
    undo: Literal["safe", "always", "never"]
    wait_for_bots: bool
    bot_delay: float
    untrusted: bool  # a stranger wrote some of its rules, so a move may be slow


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    reserved: bool = False  # for whoever had it in the game before a rematch

    @property
    def taken(self) -> bool:
        return self.bot is not None or self.token_hash is not None


class UndoRequest(Struct, frozen=True):
    seat: int
    moves: int
    waiting_for: tuple[int, ...]


class State(Struct, kw_only=True):
    """What changes with each seq, besides the game. Its tuples have an item for each seat."""

    status: Status
    seats: tuple[Seat, ...]
    host_hash: str | None
    invitation_hash: str | None
    heard: tuple[int, ...]  # events so far; one more item, the last, counts a spectator's
    fresh_from: tuple[int, ...]  # the lowest seq that is not stale
    last_move: tuple[int, ...]  # counted in moves of the game, from 1; 0 for none
    deadlines: tuple[float | None, ...]
    last_reveal: int = 0  # the latest move that used chance or showed a secret
    undo: UndoRequest | None = None
    rematch: str | None = None
    halted: bool = False  # a bot or the clock had to move and could not


class Play(Struct, frozen=True, omit_defaults=True):
    """What a change did to the game: a move, a concession, or an undo that leaves `back_to` moves."""

    seat: int | None  # None when the game ended because its rules had broken down
    move: dict[str, Any] | None = None
    concede: str | None = None
    back_to: int | None = None
    reveals: bool = False
