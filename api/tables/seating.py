"""Who sits where: joining, leaving, bots, and carrying a seat to another device."""

from __future__ import annotations

from collections.abc import Container

from msgspec.structs import replace

from turnout.api import callers, settings
from turnout.api.problems import Refusal, refusal
from turnout.api.tables import tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.names import told_apart
from turnout.api.tables.state import Parting, Seat
from turnout.api.tables.table import Table
from turnout.api.tables.tables import NoChange
from turnout.api.wire.requests import Join
from turnout.core.bots import make_bot
from turnout.core.messages import Value, list_value, message, number_value, seat_value, word_value

_PARTINGS = {
    "left": "{who} leaves the table.",
    "removed": "The host removes {who} from the table.",
    "freed": "The seat of {who} is freed.",
}
_MOST_REMEMBERED = 32  # old tokens, and barred addresses


def token_for(table: Table, key: str) -> str:
    """What a request with this Idempotency-Key is given, however often it comes."""
    return tokens.derived(key, f"{table.setup.secret} guest")


def join(draft: Draft, asked: Join, key: str) -> None:
    table = draft.table
    token_hash, request = tokens.hashed(token_for(table, key)), tokens.fingerprint(asked)
    _stop_if_done(table, token_hash, request)
    address = callers.current().payer  # None for the operator, who may be joining for many people
    if not table.is_invitation(asked.invitation or ""):
        _check_uninvited(table, address)
    table.check_room_for_change()
    number = _seat_for_guest(table, asked.seat)
    _check_unfinished(table)
    others = (seat.name for seat in table.state.seats if seat.taken or seat.reserved)
    guest = Seat(told_apart(asked.name, others), token_hash=token_hash, request=request)
    sit(draft, number, replace(guest, address=address if table.setup.public else None))
    draft.start_if_full()


def _stop_if_done(table: Table, token_hash: str, request: str) -> None:
    if (seat := table.seat_held_by(token_hash)) is not None:
        raise NoChange if table.state.seats[seat].request == request else tokens.key_reused()
    if parted := table.parting_of(token_hash):
        raise Refusal("forbidden", parted.message)


def _check_uninvited(table: Table, address: str | None) -> None:
    if table.setup.public:
        if address in table.state.barred:
            words = "The host removed a guest who came from here, so you need the table's invitation."
            raise refusal("forbidden", "barred", words)
    elif table.state.invitations:
        words = "This invitation is wrong, or has been withdrawn. Ask the host for the new one."
        raise refusal("forbidden", "invitation-withdrawn", words)
    else:
        words = "This table is by invitation, and this is not its invitation."
        raise refusal("forbidden", "not-invited", words)


def _seat_for_guest(table: Table, wanted: int | None) -> int:
    if wanted is not None:
        _check_seat(table, wanted)
    seats = {number: seat for number, seat in enumerate(table.state.seats) if wanted in (None, number)}
    if free := [number for number, seat in seats.items() if seat.free]:
        return free[0]
    if kept := [_who(number, seat) for number, seat in seats.items() if seat.reserved]:
        words = "A place is kept for {who}, from the last game. The host can free it."
        raise refusal("seat_taken", "seat-kept", words, who=list_value(kept))
    raise _taken() if wanted is not None else refusal("seat_taken", "table-full", "Every seat is taken.")


def _taken() -> Refusal:
    return refusal("seat_taken", "seat-taken", "That seat is taken.")


def sit(draft: Draft, number: int, seat: Seat) -> None:
    late = draft.state.status != "waiting"
    draft.put(number, replace(seat, late=late))
    if seat.bot:
        words = message("table.join.bot", "The {bot} bot takes a seat.", bot=word_value(seat.bot))
    elif late:
        words = message("table.join.late", "{who} takes over the free seat.", who=_who(number, seat))
    else:
        words = message("table.join", "{who} takes a seat.", who=_who(number, seat))
    draft.tell("join", number, words, name=seat.name, bot=seat.bot)


def _who(number: int, seat: Seat) -> Value:
    """By name and not by seat, since the log outlasts who sits there."""
    if seat.name:
        return word_value(seat.name)
    return word_value(seat.bot, f"the {seat.bot} bot") if seat.bot else seat_value(number)


def seat_bot(draft: Draft, bot: str, number: int) -> None:
    table = draft.table
    _check_unfinished(table)
    table.check_room_for_change()
    make_bot(bot)
    _check_seat(table, number)
    if draft.state.seats[number].taken:
        raise _taken()
    sit(draft, number, Seat(bot=bot))
    draft.start_if_full()


def start(draft: Draft, bot: str | None) -> None:
    """Gives every empty seat to a bot or, with none, takes them away."""
    table = draft.table
    if table.state.status != "waiting":
        raise refusal("already_started", "already-started", "The game has already started.")
    taken = [number for number, seat in enumerate(table.state.seats) if seat.taken]
    if bot is not None:
        make_bot(bot)
        for number in range(table.setup.players):
            if number not in taken:
                sit(draft, number, Seat(bot=bot))
    elif len(taken) < (least := table.rulebook.rules.min_players):
        words = "This game needs at least {least} players, and the table has {count}."
        counts = {"least": number_value(least), "count": number_value(len(taken))}
        raise refusal("invalid_setup", "too-few-players", words, **counts)
    else:
        draft.keep_only(taken)
        words = "The game starts with the {count} who came."
        closed = message("table.seats-closed", words, count=number_value(len(taken)))
        draft.tell("seats_closed", None, closed, kept=taken)
    draft.start_if_full()


def needs_presence(table: Table, token: str | None, number: int) -> bool:
    """Whether freeing this seat hangs on its player's having gone."""
    caller, seats = table.known_caller(token), table.state.seats
    return caller.is_host and table.state.status == "playing" and number < len(seats) and seats[number].person


def free_seat(draft: Draft, token: str | None, number: int, gone: Container[str], bot: str | None) -> None:
    """`gone` has the hashes of tokens that are known not to have been used within the grace."""
    table = draft.table
    own = table.known_caller(token).seat == number
    seat = table.state.seats[number] if number < table.setup.players else None
    if not own:
        table.check_host(token, or_deputy=seat is None or not seat.person)
    if seat is None:
        raise Refusal("not_found", f"There is no seat {number} at this table.")
    _check_unfinished(table)
    playing = table.state.status == "playing"
    if playing and not own and seat.taken:
        _check_may_free(number, seat, gone)
    if seat == Seat() and bot is None:
        raise NoChange
    if seat != Seat():
        reason: Parting = "left" if own else "removed" if seat.person and not playing else "freed"
        _part(draft, seat, reason)
        draft.put(number, replace(seat, token_hash=None) if seat.conceded else Seat())
        words = message(f"table.leave.{reason}", _PARTINGS[reason], who=_who(number, seat))
        draft.tell("leave", number, words, reason=reason, name=seat.name)
    if bot is not None and not seat.conceded:
        seat_bot(draft, bot, number)


def _check_may_free(number: int, seat: Seat, gone: Container[str]) -> None:
    """Whoever takes a seat sees its hand."""
    if seat.conceded or (seat.bot and not seat.late):
        raise refusal("seat_in_use", "bot-stays", "This seat is a bot's to the end of the game.")
    if seat.person and seat.token_hash not in gone:
        words = (
            "{who} is still here. A seat can be freed once its player has been away for {seconds} seconds."
        )
        grace = number_value(settings.PRESENCE_GRACE_SECONDS)
        raise refusal("seat_in_use", "player-present", words, who=_who(number, seat), seconds=grace)


def _part(draft: Draft, seat: Seat, reason: Parting) -> None:
    state = draft.state
    if seat.token_hash:
        state.parted = (*state.parted, (seat.token_hash, reason))[-_MOST_REMEMBERED:]
    if reason == "removed":
        state.invitations, state.invitation_hash = state.invitations + 1, None
        state.barred = (*state.barred, *filter(None, [seat.address]))[-_MOST_REMEMBERED:]


def reclaim(draft: Draft, code: str, key: str) -> None:
    table = draft.table
    token_hash, request = tokens.hashed(token_for(table, key)), tokens.fingerprint(code)
    _stop_if_done(table, token_hash, request)
    number = table.seat_held_by(table.holder_of_pass(code, "handover") or "none")
    if number is None:
        words = "This link has been used, or has expired. Make a new one on the device that has the seat."
        raise refusal("forbidden", "handover-void", words)
    table.check_room_for_change()
    seat = table.state.seats[number]
    _part(draft, seat, "moved")
    draft.put(number, replace(seat, token_hash=token_hash, request=request), same_player=True)
    words = "{who} moves to another device."
    draft.tell("handover", number, message("table.handover", words, who=_who(number, seat)))


def _check_seat(table: Table, number: int) -> None:
    if not 0 <= number < table.setup.players:
        raise Refusal(
            "invalid_setup", f"There is no seat {number}: they run from 0 to {table.setup.players - 1}."
        )


def _check_unfinished(table: Table) -> None:
    if table.state.status != "waiting":
        table.playing()
