"""One game at one seq: who may do what, and what each viewer is sent. A table is never changed."""

from __future__ import annotations

import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import msgspec

from turnout.api import clock, settings
from turnout.api.problems import Refusal, refusal
from turnout.api.storage.rows import ChangeRow
from turnout.api.tables import tokens
from turnout.api.tables.state import Setup, State
from turnout.core.engine.events import seen_by
from turnout.core.engine.views import view_of
from turnout.core.messages import Message, from_stored_text, message, number_value, seat_value

if TYPE_CHECKING:
    from turnout import Game
    from turnout.api.rulebooks import Rulebook

Viewer = int | None  # a seat, or None for a spectator
SPECTATOR = -1  # a spectator's place in `heard`
Purpose = Literal["ticket", "handover"]

_PARTINGS = {
    "left": "You have left this table.",
    "removed": "The host has removed you from this table.",
    "freed": "You were away, so your seat was freed for somebody else.",
    "moved": "Your seat has moved to another device.",
}


class Caller(NamedTuple):
    seat: Viewer = None
    is_host: bool = False


@dataclass(slots=True)
class Upkeep:
    """What `Tables` keeps count of for a table."""

    payer: str | None = None
    stored_bytes: int = 0
    changed_at: float = 0
    time_given_back: float = 0  # for outages since then
    large_views: int = 0  # their bytes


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
    upkeep: Upkeep = field(default_factory=Upkeep)
    _views: dict[Viewer, bytes] = field(default_factory=dict)

    def seat_held_by(self, token_hash: str) -> int | None:
        for number, seat in enumerate(self.state.seats):
            if hmac.compare_digest(token_hash, seat.token_hash or ""):
                return number
        return None

    def parting_of(self, token_hash: str) -> Refusal | None:
        """What to tell the holder of a token that has stopped working."""
        reason = dict(self.state.parted).get(token_hash)
        return None if reason is None else refusal("bad_token", f"seat-{reason}", _PARTINGS[reason])

    def caller(self, token: str | None) -> Caller:
        return Caller() if token is None else self.holder_of(tokens.hashed(token))

    def holder_of(self, token_hash: str) -> Caller:
        if (seat := self.seat_held_by(token_hash)) is not None:
            return Caller(seat)
        if hmac.compare_digest(token_hash, self.state.host_hash or ""):
            return Caller(is_host=True)
        words = "This token is not one of this game's. Send none to watch as a spectator."
        raise self.parting_of(token_hash) or refusal("bad_token", "unknown-token", words)

    def known_caller(self, token: str | None) -> Caller:
        if token is None:
            words = "This is for the players and the host. Send 'Authorization: Bearer <token>'."
            raise refusal("bad_token", "needs-token", words)
        return self.caller(token)

    def seat_of(self, token: str | None) -> int:
        if token is None:
            words = "Only a player can do this. Send 'Authorization: Bearer <seat token>'."
            raise refusal("bad_token", "needs-seat-token", words)
        seat = self.caller(token).seat
        if seat is None:
            raise refusal(
                "forbidden", "host-has-no-seat", "The host token holds no seat. Send a seat's token."
            )
        return seat

    def player_of(self, token: str | None) -> int:
        """The token's seat, which it must still be playing."""
        seat = self.seat_of(token)
        self.check_not_conceded(seat)
        return seat

    def check_not_conceded(self, seat: int) -> None:
        if self.state.seats[seat].conceded and self.state.status == "playing":
            raise refusal("forbidden", "conceded", "You are out of this game, and a bot plays your seat.")

    def check_host(self, token: str | None, or_deputy: bool = False) -> None:
        """Until the host comes to a rematch, those who have come are the host's deputies."""
        if token is None:
            words = "Only the host can do this. Send 'Authorization: Bearer <host token>'."
            raise refusal("bad_token", "needs-host-token", words)
        if not self.caller(token).is_host and not (or_deputy and self.state.host_hash is None):
            raise refusal("forbidden", "host-only", "Only the host can do this.")

    def invitation(self) -> str:
        return tokens.derived(self.setup.secret, f"invitation {self.state.invitations}")

    def is_invitation(self, offered: str) -> bool:
        hashes = (tokens.hashed(self.invitation()), self.state.invitation_hash)
        return any(tokens.matches(offered, each) for each in hashes)

    def pass_for(self, seat: int, expires_at: int, purpose: Purpose) -> str:
        """Signed together with the seat's token, so that it is void once the seat changes hands."""
        return self._signed(f"{seat}.{expires_at}", self.state.seats[seat].token_hash, purpose)

    def _signed(self, claim: str, token_hash: str | None, purpose: Purpose) -> str:
        signed = f"{claim}.{token_hash}" if purpose == "ticket" else f"{purpose} {claim}.{token_hash}"
        return f"{claim}.{tokens.derived(self.setup.secret, signed)}"

    def holder_of_pass(self, offered: str, purpose: Purpose) -> str | None:
        """The hash of the token that it was made with, whose seat may have a new number by now."""
        try:
            seat, expires_at = map(int, offered.split(".")[:2])
        except ValueError:
            return None
        hashes = [*(each.token_hash for each in self.state.seats), *dict(self.state.parted)]
        for token_hash in filter(None, hashes if expires_at >= clock.now() else ()):
            genuine = self._signed(f"{seat}.{expires_at}", token_hash, purpose)
            if hmac.compare_digest(offered.encode(errors="replace"), genuine.encode()):
                return token_hash
        return None

    def started(self) -> Game:
        if self.game is None:
            raise refusal("not_started", "not-started", "The game starts when every seat is taken.")
        return self.game

    def playing(self) -> Game:
        game = self.started()
        if self.state.status == "finished":
            raise refusal("game_over", "game-ended", "The game has ended.")
        return game

    def why_no_undo(self, seat: int) -> Message | None:
        state = self.state
        if self.setup.undo == "never":
            return message("refusal.undo-never", "Moves cannot be taken back at this table.")
        if state.undo is not None:
            words = "{seat} has already asked to take a move back."
            return message("refusal.undo-pending", words, seat=seat_value(state.undo.seat))
        if not state.last_move[seat] or not state.seats[seat].person:
            return message("refusal.undo-nothing", "You have made no move to take back.")
        if seat in state.no_undo:
            return message("refusal.undo-declined", "You have asked already, and that move stands.")
        if self.setup.undo == "safe" and state.last_reveal >= state.last_move[seat]:
            words = "Chance has been used, or something hidden has been seen, with or since your last move."
            return message("refusal.undo-unsafe", words)
        return None

    def awaited_bot(self) -> int | None:
        if self.game is None or self.state.halted:
            return None
        rush, awaited = self.state.rush, self.game.to_move
        seats = (*rush.bots, *awaited) if rush and rush.is_race else awaited
        return next((seat for seat in seats if self.state.seats[seat].bot), None)

    def bots_cutting_in(self) -> list[int]:
        rush, state = self.state.rush, self.state
        if rush is None or rush.is_race or state.halted or state.undo:
            return []
        return [seat for seat in rush.bots if state.seats[seat].bot]

    def next_deadline(self) -> tuple[float, int] | None:
        """The clock that runs out first: when, and whose."""
        if self.setup.timer is None or self.state.halted:
            return None
        return min(((at, seat) for seat, at in enumerate(self.state.deadlines) if at), default=None)

    def has_view(self, viewer: Viewer) -> bool:
        return viewer in self._views

    def view(self, viewer: Viewer) -> bytes:
        """The view as JSON, built once however many ask."""
        if (view := self._views.get(viewer)) is None:
            view = self._views[viewer] = msgspec.json.encode(self._view(viewer))
            if len(view) > self.usual_view:
                self.upkeep.large_views += len(view)
        return view

    @property
    def usual_view(self) -> int:
        """The bytes that the cache allows for each view."""
        return 1024 + 2 * self.size

    def _view(self, viewer: Viewer) -> dict[str, Any]:
        setup, state = self.setup, self.state
        view = self._empty_view(viewer) if self.game is None else view_of(self.game, viewer, to_encode=True)
        for shown, seat in zip(view["seats"], state.seats, strict=True):
            shown["name"], shown["bot"], shown["taken"] = seat.name, seat.bot, seat.taken
            if seat.conceded:
                shown["conceded"] = seat.conceded
            elif seat.reserved or (seat.late and seat.bot):
                shown["kept" if seat.reserved else "stands_in"] = True
        asked = state.undo
        request = asked and {"seat": asked.seat, "moves": asked.moves, "waiting_for": asked.waiting_for}
        may_undo = viewer is not None and state.status == "playing" and not self.why_no_undo(viewer)
        view.update(
            id=self.id,
            seq=self.seq,
            status=state.status,
            fixed_deal=bool(setup.forced),
            host_holds_seats=setup.host_holds_seats,
            public=setup.public,
            posted_rules=setup.has_posted_rules,
            clock=self._clock(),
            undo={"policy": setup.undo, "available": may_undo, "request": request},
            rematch=state.rematch,
            last_event=self.last_event(viewer),
        )
        return view

    def _clock(self) -> dict[str, Any] | None:
        if (timer := self.setup.timer) is None:
            return None
        deadlines = [{"seat": seat, "at": at} for seat, at in enumerate(self.state.deadlines) if at]
        if (asked := self.state.undo) and asked.paused_until:
            paused = {"paused_until": asked.paused_until}
            deadlines = [each if each["seat"] == asked.seat else each | paused for each in deadlines]
        return {"seconds": timer.seconds, "on_expiry": timer.on_expiry, "deadlines": deadlines}

    def _empty_view(self, viewer: Viewer) -> dict[str, Any]:
        seats = [{"seat": seat, "zones": {}, "vars": {}} for seat in range(self.setup.players)]
        about: dict[str, Any] = {"variant": self.setup.variant, "you": viewer, "to_move": [], "result": None}
        return {**about, "zones": {}, "vars": {}, "seats": seats, "phase": None, "turn": 0, "current": None}

    def last_event(self, viewer: Viewer) -> int:
        return self.state.heard[SPECTATOR if viewer is None else viewer]

    def check_room_for_change(self) -> None:
        if self.seq >= settings.MOVES_IN_A_GAME:
            words = "This game has gone on for {moves} moves, which is the most that a server keeps."
            too_long = message("refusal.game-too-long", words, moves=number_value(self.seq))
            raise Refusal("rule_fault", too_long, rule="", house_rule=None)


def with_field(view: bytes, name: str, value: object) -> bytes:
    """A view is encoded once for all who ask, so what only some get is added to its JSON."""
    return b'%b,"%b":%b}' % (view[:-1], name.encode(), msgspec.json.encode(value))


def as_seen(entry: dict[str, Any], viewer: Viewer) -> dict[str, Any] | None:
    """A log entry as one viewer may know it. What happens at the table, outside the game, is public."""
    if "table" not in entry:
        return seen_by(entry, viewer)
    event: dict[str, Any] = entry["table"]
    return event if "message" in event else event | {"message": from_stored_text(event["text"])}


def heard_by(heard: bytes, viewer: Viewer) -> int:
    count: int = msgspec.json.decode(heard)[SPECTATOR if viewer is None else viewer]
    return count


def events_of(change: ChangeRow, viewer: Viewer) -> Iterator[dict[str, Any]]:
    """A change's events, numbered by what this viewer has had."""
    seen = [event for entry in msgspec.json.decode(change.log) if (event := as_seen(entry, viewer))]
    for number, event in enumerate(seen, heard_by(change.heard, viewer) - len(seen) + 1):
        yield {"id": number, **event, "seq": change.seq}
