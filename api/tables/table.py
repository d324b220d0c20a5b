"""One game at one seq: who may do what, and what each viewer is sent. A table is never changed."""

from __future__ import annotations

import hmac
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from turnout.api import settings
from turnout.api.problems import Refusal
from turnout.api.storage.rows import ChangeRow
from turnout.api.tables import tokens
from turnout.api.tables.state import Setup, State
from turnout.core.engine.events import seen_by
from turnout.core.engine.positions import encode_zone
from turnout.core.engine.views import view_of

if TYPE_CHECKING:
    from turnout import Game
    from turnout.api.rulebooks import Rulebook

Viewer = int | None  # a seat, or None for a spectator
SPECTATOR = -1  # a spectator's place in `heard`


class Caller(NamedTuple):
    seat: Viewer = None
    is_host: bool = False


@dataclass(slots=True)
class Table:
    id: str
    seq: int
    setup: Setup
    state: State
    rulebook: Rulebook
    game: Game | None  # None while waiting; it has no past, and is copied before a move
    size: int = 0  # of its stored documents, by which the cache weighs it
    recent: tuple[ChangeRow, ...] = ()  # the latest changes, which spare listeners a query
    _views: dict[Viewer, bytes] = field(default_factory=dict)

    def caller(self, token: str | None) -> Caller:
        if token is None:
            return Caller()
        token_hash = tokens.hashed(token)
        for number, seat in enumerate(self.state.seats):
            if hmac.compare_digest(token_hash, seat.token_hash or ""):
                return Caller(number)
        if hmac.compare_digest(token_hash, self.state.host_hash or ""):
            return Caller(is_host=True)
        raise Refusal("bad_token", "This token is not one of this game's. Send none to watch as a spectator.")

    def seat_of(self, token: str | None) -> int:
        if token is None:
            raise Refusal(
                "bad_token", "Only a player can do this. Send 'Authorization: Bearer <seat token>'."
            )
        seat = self.caller(token).seat
        if seat is None:
            raise Refusal("forbidden", "The host token holds no seat. Send a seat's token.")
        return seat

    def check_host(self, token: str | None) -> None:
        if token is None:
            raise Refusal(
                "bad_token", "Only the host can do this. Send 'Authorization: Bearer <host token>'."
            )
        if not self.caller(token).is_host:
            raise Refusal("forbidden", "Only the host can do this, and this is a seat's token.")

    def ticket(self, seat: int, expires_at: int) -> str:
        """Signed together with the seat's token, so that it is void once the seat is given up."""
        claim = f"{seat}.{expires_at}"
        return f"{claim}.{tokens.derived(self.setup.secret, f'{claim}.{self.state.seats[seat].token_hash}')}"

    def seat_of_ticket(self, ticket: str) -> int:
        try:
            seat, expires_at = map(int, ticket.split(".")[:2])
            genuine = hmac.compare_digest(ticket.encode(), self.ticket(seat, expires_at).encode())
        except (ValueError, IndexError):
            genuine = False
        if not genuine or expires_at < time.time():
            raise Refusal("bad_token", "This ticket is not for this game, or has expired. Ask for a new one.")
        return seat

    def started(self) -> Game:
        if self.game is None:
            raise Refusal("not_started", "The game starts when every seat is taken.")
        return self.game

    def playing(self) -> Game:
        game = self.started()
        if self.state.status == "finished":
            raise Refusal("game_over", "The game has ended.")
        return game

    def why_no_undo(self, seat: int) -> str | None:
        state = self.state
        if self.setup.undo == "never":
            return "Moves cannot be taken back at this table."
        if state.undo is not None:
            return f"Seat {state.undo.seat} has already asked to take a move back."
        if not state.last_move[seat]:
            return "You have made no move to take back."
        if self.setup.undo == "safe" and state.last_reveal >= state.last_move[seat]:
            return "Chance has been used, or something hidden has been seen, with or since your last move."
        return None

    def awaited_bot(self) -> int | None:
        if self.game is None or self.state.halted:
            return None
        return next((seat for seat in self.game.to_move if self.state.seats[seat].bot), None)

    def next_deadline(self) -> tuple[float, int] | None:
        """The clock that runs out first: when, and whose."""
        if self.setup.timer is None or self.state.halted:
            return None
        return min(((at, seat) for seat, at in enumerate(self.state.deadlines) if at), default=None)

    def has_view(self, viewer: Viewer) -> bool:
        return viewer in self._views

    def view(self, viewer: Viewer) -> bytes:
        """The view as JSON, built once however many ask."""
        if viewer not in self._views:
            self._views[viewer] = msgspec.json.encode(self._view(viewer))
        return self._views[viewer]

    def _view(self, viewer: Viewer) -> dict[str, Any]:
        setup, state = self.setup, self.state
        view = self._empty_view(viewer) if self.game is None else view_of(self.game, viewer, encode_zone)
        for shown, seat in zip(view["seats"], state.seats, strict=True):
            shown.update(name=seat.name, bot=seat.bot, taken=seat.taken)
        clock = None
        if setup.timer is not None:
            deadlines = [{"seat": seat, "at": at} for seat, at in enumerate(state.deadlines) if at]
            clock = {**msgspec.structs.asdict(setup.timer), "deadlines": deadlines}
        may_undo = viewer is not None and state.status == "playing" and not self.why_no_undo(viewer)
        view.update(
            id=self.id,
            seq=self.seq,
            status=state.status,
            fixed_deal=bool(setup.forced),
            host_holds_seats=setup.host_holds_seats,
            public=setup.public,
            clock=clock,
            undo={"policy": setup.undo, "available": may_undo, "request": state.undo},
            rematch=state.rematch,
            last_event=self.last_event(viewer),
        )
        return view

    def _empty_view(self, viewer: Viewer) -> dict[str, Any]:
        seats = [{"seat": seat, "zones": {}, "vars": {}} for seat in range(self.setup.players)]
        about: dict[str, Any] = {"variant": self.setup.variant, "you": viewer, "to_move": [], "result": None}
        return {**about, "zones": {}, "vars": {}, "seats": seats, "phase": None, "turn": 0, "current": None}

    def last_event(self, viewer: Viewer) -> int:
        return self.state.heard[SPECTATOR if viewer is None else viewer]

    def check_room_for_change(self) -> None:
        if self.seq >= settings.MOVES_IN_A_GAME:
            detail = f"This game has gone on for {self.seq:,} moves, which is the most that a server keeps."
            raise Refusal("rule_fault", detail, rule="", house_rule=None)


def as_seen(entry: dict[str, Any], viewer: Viewer) -> dict[str, Any] | None:
    """A log entry as one viewer may know it. What happens at the table, outside the game, is public."""
    return dict(entry["table"]) if "table" in entry else seen_by(entry, viewer)


def heard_by(heard: bytes, viewer: Viewer) -> int:
    count: int = msgspec.json.decode(heard)[SPECTATOR if viewer is None else viewer]
    return count


def events_of(change: ChangeRow, viewer: Viewer) -> Iterator[dict[str, Any]]:
    """A change's events, numbered by what this viewer has had."""
    seen = [event for entry in msgspec.json.decode(change.log) if (event := as_seen(entry, viewer))]
    for number, event in enumerate(seen, heard_by(change.heard, viewer) - len(seen) + 1):
        yield {"id": number, **event, "seq": change.seq}
