"""The documents stored with a game. Their shapes are a stored format: add fields, each with a default."""

from __future__ import annotations

from typing import Any, Literal

from msgspec import Struct

FORMAT = 1

Status = Literal["waiting", "playing", "finished"]
Parting = Literal["left", "removed", "freed", "moved"]  # why a token stopped working


class Timer(Struct, frozen=True):
    seconds: float
    on_expiry: Literal["random", "pass", "resign"]


class Setup(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is settled when a game is created."""

    format: int
    variant: str
    title: str
    players: int  # as created; a table that starts with those who came has as many as its `State` has seats
    created_at: float
    seed: str
    forced: dict[str, Any]  # the arguments of `new_game` by which the creator fixed the deal
    secret: str  # signs tickets and invitations
    host_holds_seats: bool
    public: bool
    timer: Timer | None
    undo: Literal["safe", "always", "never"]
    wait_for_bots: bool
    bot_delay: float
    untrusted: bool  # a stranger wrote some of its rules, so a move may be slow
    posted_rules: bool | None = None  # format 1 did not say
    request: str | None = None  # the fingerprint of what created it
    metadata: dict[str, Any] = {}
    house_rules: list[Any] | None = None  # as they were asked for; None if that is long, or from format 1
    opener: int = 0
    keyless_rematches: int = 0  # in a row, on a server that wants its key for a new game

    @property
    def has_posted_rules(self) -> bool:
        if self.posted_rules is None:
            return self.untrusted and "given" not in self.forced
        return self.posted_rules


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    reserved: bool = False  # for whoever had it in the game before a rematch
    request: str | None = None  # the fingerprint of the one that took it
    address: str | None = None  # its digest, at a public table
    late: bool = False  # taken after the start
    conceded: str | None = None  # why; a bot then plays it, and the token can only watch

    @property
    def taken(self) -> bool:
        return self.bot is not None or self.token_hash is not None

    @property
    def free(self) -> bool:
        return not self.taken and not self.reserved

    @property
    def person(self) -> bool:
        """Whether somebody plays it."""
        return self.bot is None and self.token_hash is not None


class UndoRequest(Struct, frozen=True):
    seat: int
    moves: int
    waiting_for: tuple[int, ...]
    paused_until: float = 0  # the clocks of all but the asker, whose deadlines allow for it


class Rush(Struct, frozen=True):
    """Bots that may move out of turn, or that are awaited in a race, quickest first; and from when."""

    at: float
    bots: tuple[int, ...]
    is_race: bool = False


class State(Struct, kw_only=True, omit_defaults=True):
    """What changes with each seq, besides the game. Its tuples have an item for each seat."""

    status: Status
    seats: tuple[Seat, ...]
    host_hash: str | None
    invitation_hash: str | None  # of a format 1 invitation, which does not follow from the secret
    heard: tuple[int, ...]  # events so far; one more item, the last, counts a spectator's
    fresh_from: tuple[int, ...]  # the lowest seq that is not stale
    last_move: tuple[int, ...]  # counted in moves of the game, from 1; 0 for none
    deadlines: tuple[float | None, ...]
    last_reveal: int = 0  # the latest move that used chance or showed a secret
    undo: UndoRequest | None = None
    rematch: str | None = None
    halted: bool = False  # a bot or the clock had to move and could not
    rush: Rush | None = None
    cut_in: tuple[int, ...] = ()  # the seats that have moved out of turn since the last awaited move
    no_undo: tuple[int, ...] = ()  # seats that were refused one, and have not moved since
    out_of_time: tuple[int, ...] = ()  # seats whose running clock has been announced as expired
    invitations: int = 0  # how many have been withdrawn
    parted: tuple[tuple[str, Parting], ...] = ()  # the hashes of the latest tokens to stop working
    barred: tuple[str, ...] = ()  # the addresses of removed guests, as in `Seat`


def bot_delay(setup: Setup, state: State) -> float:
    """Once the last person has conceded, nobody should have to sit through the rest."""
    played_out = any(seat.conceded for seat in state.seats) and all(seat.bot for seat in state.seats)
    return 0 if played_out else setup.bot_delay


class Play(Struct, frozen=True, omit_defaults=True):
    """What a change did to the game: a move, a concession, or an undo that leaves `back_to` moves."""

    seat: int | None  # None when the game ended because its rules had broken down
    move: dict[str, Any] | None = None
    concede: str | None = None
    back_to: int | None = None
    reveals: bool = False
