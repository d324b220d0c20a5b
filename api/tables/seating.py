"""Opening a table, filling its seats, and opening the next one for a rematch."""

from __future__ import annotations

import secrets
import time
from typing import Any, NamedTuple

from msgspec.structs import replace

from turnout.api.problems import Refusal
from turnout.api.rulebooks import Rulebook
from turnout.api.tables import tokens
from turnout.api.tables.draft import Draft, deal, log_of
from turnout.api.tables.state import FORMAT, Seat, Setup, State, Timer
from turnout.api.tables.table import Table
from turnout.api.tables.tables import NoChange, Tables
from turnout.api.wire.requests import NewGame
from turnout.core.bots import make_bot


class Keys(NamedTuple):
    """A table, with the secrets that one caller is handed for it."""

    table: Table
    host_token: str | None
    invitation: str | None
    seat_tokens: dict[int, str]

    def reply(self) -> dict[str, Any]:
        seats = [{"seat": seat, "token": token} for seat, token in self.seat_tokens.items()]
        return {
            "id": self.table.id,
            "host_token": self.host_token,
            "invitation": self.invitation,
            "seats": seats,
        }


async def open_table(tables: Tables, rulebook: Rulebook, asked: NewGame) -> Keys:
    rules, players = rulebook.rules, asked.players
    if not rules.min_players <= players <= rules.max_players:
        takes = " to ".join(map(str, sorted({rules.min_players, rules.max_players})))
        raise Refusal("invalid_setup", f"{rules.title} is for {takes} players, not {players}.")
    bots, names = _by_seat(asked.bots, "bots", players), _by_seat(asked.names, "names", players)
    for name in bots.values():
        make_bot(name)  # refuses an unknown one
    await tables.rulebooks.prepare(rulebook, players)
    setup = _setup(rulebook, asked)
    host_token, invitation = tokens.new_token(), tokens.new_token() if asked.invite else None
    handed = {} if asked.invite else {seat: tokens.new_token() for seat in range(players) if seat not in bots}
    hashes = {seat: tokens.hashed(token) for seat, token in handed.items()}
    seats = tuple(Seat(names.get(seat), bots.get(seat), hashes.get(seat)) for seat in range(players))
    draft = _first_draft(tokens.new_game_id(), setup, rulebook, seats)
    draft.state.host_hash = tokens.hashed(host_token)
    draft.state.invitation_hash = invitation and tokens.hashed(invitation)

    def start_or_try_the_deal() -> None:
        draft.start_if_full()
        if draft.game is None:
            log_of(deal(rules, setup))  # so that it fails now, and not as the last guest sits down

    await tables.compute(draft.table, start_or_try_the_deal)
    return Keys(await tables.add(draft), host_token, invitation, handed)


def _setup(rulebook: Rulebook, asked: NewGame) -> Setup:
    forced = {name: getattr(asked, name) for name in ("stacked", "shuffles", "rolls", "given")}
    forced = {name: value for name, value in forced.items() if value}
    if asked.seed is not None:
        forced["seed"] = str(asked.seed)
    return Setup(
        format=FORMAT,
        variant=rulebook.rules.id,
        title=rulebook.rules.title,
        players=asked.players,
        created_at=time.time(),
        seed=forced.get("seed") or _new_seed(),
        forced=forced,
        secret=tokens.new_token(),
        host_holds_seats=not asked.invite,
        public=asked.public,
        timer=Timer(asked.timer.seconds, asked.timer.on_expiry) if asked.timer else None,
        undo=asked.undo,
        wait_for_bots=asked.wait_for_bots,
        bot_delay=0 if asked.wait_for_bots else asked.bot_delay,
        untrusted=asked.posts_text or "given" in forced,
    )


def _new_seed() -> str:
    return str(secrets.randbits(128))


def _by_seat(values: dict[str, str], field: str, players: int) -> dict[int, str]:
    seats = {str(seat): seat for seat in range(players)}
    for key in values:
        if key not in seats:
            raise Refusal(
                "invalid_setup", f"'{field}' names seat '{key}', but they run from 0 to {players - 1}."
            )
    return {seats[key]: value for key, value in values.items()}


def _first_draft(game_id: str, setup: Setup, rulebook: Rulebook, seats: tuple[Seat, ...]) -> Draft:
    zeros = (0,) * setup.players
    state = State(
        status="waiting",
        seats=seats,
        host_hash=None,
        invitation_hash=None,
        heard=(*zeros, 0),
        fresh_from=zeros,
        last_move=zeros,
        deadlines=(None,) * setup.players,
    )
    return Draft(Table(game_id, -1, setup, state, rulebook, None))


def join(draft: Draft, invitation: str | None, wanted: int | None, name: str, token: str) -> None:
    table = draft.table
    if not table.setup.public and not tokens.matches(invitation or "", table.state.invitation_hash):
        raise Refusal("forbidden", "This table is by invitation, and this is not its invitation.")
    table.check_room_for_change()
    free = [number for number, seat in enumerate(table.state.seats) if not seat.taken and not seat.reserved]
    if wanted is not None:
        _check_seat(table, wanted)
        if wanted not in free:
            raise Refusal("seat_taken", f"Seat {wanted} is taken.")
    elif not free:
        raise Refusal("seat_taken", "Every seat is taken.")
    _seat(draft, free[0] if wanted is None else wanted, Seat(name, token_hash=tokens.hashed(token)))
    draft.start_if_full()


def add_bots(draft: Draft, bot: str, only: int | None = None) -> None:
    """Gives one free seat to a bot, or all of them."""
    table = draft.table
    _check_waiting(table)
    make_bot(bot)
    if only is not None:
        _check_seat(table, only)
        if table.state.seats[only].taken:
            raise Refusal("seat_taken", f"Seat {only} is taken.")
    for number, seat in enumerate(table.state.seats):
        if not seat.taken and only in (None, number):
            _seat(draft, number, Seat(bot=bot))
    draft.start_if_full()


def free_seat(draft: Draft, token: str | None, number: int) -> None:
    table = draft.table
    if table.caller(token).seat != number:
        table.check_host(token)
    if not 0 <= number < table.setup.players:
        raise Refusal("not_found", f"There is no seat {number} at this table.")
    _check_waiting(table)
    if table.state.seats[number] == Seat():
        raise NoChange
    draft.put(number, Seat())
    draft.tell("leave", number, f"Seat {number} is free again.")


def _seat(draft: Draft, number: int, seat: Seat) -> None:
    draft.put(number, seat)
    who = seat.name or (f"The {seat.bot} bot" if seat.bot else "A player")
    draft.tell("join", number, f"{who} takes seat {number}.", name=seat.name, bot=seat.bot)


def _check_seat(table: Table, number: int) -> None:
    if not 0 <= number < table.setup.players:
        raise Refusal(
            "invalid_setup", f"There is no seat {number}: they run from 0 to {table.setup.players - 1}."
        )


def _check_waiting(table: Table) -> None:
    if table.state.status != "waiting":
        raise Refusal("already_started", "The game has started, so its seats are settled.")


async def rematch(tables: Tables, game_id: str, token: str | None) -> Keys:
    """Opens the next game if nobody has, and claims the caller's place there.

    The new id and tokens follow from the old secrets, so every step is safe to repeat or to race.
    """
    old = await tables.current(game_id)
    if token is None:
        raise Refusal("bad_token", "A rematch is for the players and the host. Send one of their tokens.")
    caller = old.caller(token)
    if old.state.status != "finished":
        raise Refusal("not_finished", "There can be a rematch once this game has ended.")
    next_id = old.state.rematch or await _open_rematch(tables, old, caller.seat)

    people = [number for number, seat in enumerate(old.state.seats) if not seat.bot]
    mine = [seat for seat in people if seat == caller.seat or (caller.is_host and old.setup.host_holds_seats)]
    handed = {seat: tokens.derived(token, f"{next_id} seat {seat}") for seat in mine}
    host_token = tokens.derived(token, f"{next_id} host") if caller.is_host else None
    invitation = tokens.derived(token, f"{next_id} invitation") if caller.is_host else None

    def claim(draft: Draft) -> None:
        state = draft.state
        if host_token and invitation:
            state.host_hash, state.invitation_hash = tokens.hashed(host_token), tokens.hashed(invitation)
        for number, seat_token in handed.items():
            if state.seats[number].reserved:
                _seat(draft, number, Seat(state.seats[number].name, token_hash=tokens.hashed(seat_token)))
        if state == draft.table.state:
            raise NoChange
        if state.status == "waiting":
            draft.start_if_full()

    table = await tables.change(next_id, claim)
    held = {
        seat: new for seat, new in handed.items() if tokens.matches(new, table.state.seats[seat].token_hash)
    }
    if not held and not caller.is_host:
        raise Refusal("seat_taken", "Your seat in the rematch has been claimed by the host, or given away.")
    return Keys(table, host_token, invitation, held)


async def _open_rematch(tables: Tables, old: Table, asker: int | None) -> str:
    next_id = tokens.derived(old.setup.secret, "rematch")[: len(old.id)]
    setup = replace(old.setup, created_at=time.time(), seed=_new_seed(), forced={}, secret=tokens.new_token())
    seats = tuple(seat if seat.bot else Seat(seat.name, reserved=True) for seat in old.state.seats)
    await tables.add(_first_draft(next_id, setup, old.rulebook, seats))

    def point_to_it(draft: Draft) -> None:
        if draft.state.rematch:
            raise NoChange
        draft.state.rematch = next_id
        draft.tell("rematch", asker, "A rematch is on.", id=next_id)

    await tables.change(old.id, point_to_it)
    return next_id
