"""Opening a table."""

from __future__ import annotations

import re
import secrets
from typing import Any, NamedTuple

import msgspec

from turnout.api import clock, settings
from turnout.api.problems import Refusal
from turnout.api.rulebooks import Rulebook
from turnout.api.tables import tokens
from turnout.api.tables.draft import Draft, deal, log_of
from turnout.api.tables.names import told_apart
from turnout.api.tables.state import FORMAT, Seat, Setup, State, Timer
from turnout.api.tables.table import Table
from turnout.api.tables.tables import Tables
from turnout.api.wire.requests import LEGIBLE, TITLE_CHARACTERS, NewGame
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


async def opened_before(tables: Tables, asked: NewGame, key: str) -> Keys | None:
    """What an earlier request with this Idempotency-Key made."""
    try:
        table = await tables.current(tokens.game_id(key))
    except Refusal as refusal:
        if refusal.code == "unknown_game":
            return None
        raise
    return _keys(table, asked, key)


async def open_table(tables: Tables, rulebook: Rulebook, asked: NewGame, key: str | None = None) -> Keys:
    """The id and the tokens follow from the key, so a repeat needs nothing secret to have been stored."""
    rules, players, key = rulebook.rules, asked.players, key or tokens.new_token()
    if not rules.min_players <= players <= rules.max_players:
        takes = " to ".join(map(str, sorted({rules.min_players, rules.max_players})))
        raise Refusal("invalid_setup", f"{rules.title} is for {takes} players, not {players}.")
    for title in (rules.title, *(str(each["title"]) for each in rules.house_rules_in_force)):
        if len(title) > TITLE_CHARACTERS or not re.match(LEGIBLE, title.strip()):
            detail = f"A title is one visible line of at most {TITLE_CHARACTERS} characters"
            raise Refusal("invalid_setup", f"{detail}, which {title[:40]!r} is not the start of.")
    bots, names = _by_seat(asked.bots, "bots", players), _by_seat(asked.names, "names", players)
    for name in bots.values():
        make_bot(name)  # refuses an unknown one
    await tables.rulebooks.prepare(rulebook, players)
    setup = _setup(rulebook, asked)
    seats: list[Seat] = []
    for number in range(players):
        called = told_apart(names[number], (seat.name for seat in seats)) if number in names else None
        handed = not asked.invite and number not in bots
        token_hash = tokens.hashed(_token(setup, key, number)) if handed else None
        seats.append(Seat(called, bots.get(number), token_hash))
    draft = first_draft(tokens.game_id(key), setup, rulebook, tuple(seats))
    draft.state.host_hash = tokens.hashed(_token(setup, key, "host"))

    def start_or_try_the_deal() -> None:
        draft.start_if_full()
        if draft.game is None:
            log_of(deal(rules, setup))  # so that it fails now, and not as the last guest sits down

    await tables.compute(draft.table, start_or_try_the_deal)
    return _keys(await tables.add(draft), asked, key)


def _token(setup: Setup, key: str, holder: int | str) -> str:
    return tokens.derived(key, f"{setup.secret} {holder}")


def _keys(table: Table, asked: NewGame, key: str) -> Keys:
    """A seat that has changed hands since is left out."""
    if table.setup.request != tokens.fingerprint(asked):
        raise tokens.key_reused()
    offered = (_token(table.setup, key, number) for number in range(asked.players))
    held = {
        seat: token for token in offered if (seat := table.seat_held_by(tokens.hashed(token))) is not None
    }
    return Keys(table, _token(table.setup, key, "host"), table.invitation() if asked.invite else None, held)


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
        created_at=clock.now(),
        seed=forced.get("seed") or new_seed(),
        forced=forced,
        secret=tokens.new_token(),
        host_holds_seats=not asked.invite,
        public=asked.public,
        timer=Timer(asked.timer.seconds, asked.timer.on_expiry) if asked.timer else None,
        undo=asked.undo,
        wait_for_bots=asked.wait_for_bots,
        bot_delay=0 if asked.wait_for_bots else asked.bot_delay,
        untrusted=asked.posts_text or "given" in forced,
        posted_rules=asked.posts_text,
        request=tokens.fingerprint(asked),
        metadata=asked.metadata,
        house_rules=_to_keep(asked),
    )


def _to_keep(asked: NewGame) -> list[Any] | None:
    fits = len(msgspec.json.encode(asked.house_rules)) <= settings.KEPT_RULES_BYTES
    return msgspec.to_builtins(asked.house_rules) if fits else None


def new_seed() -> str:
    return str(secrets.randbits(128))


def _by_seat(values: dict[str, str], field: str, players: int) -> dict[int, str]:
    seats = {str(seat): seat for seat in range(players)}
    for key in values:
        if key not in seats:
            raise Refusal(
                "invalid_setup", f"'{field}' names seat '{key}', but they run from 0 to {players - 1}."
            )
    return {seats[key]: value for key, value in values.items()}


def first_draft(game_id: str, setup: Setup, rulebook: Rulebook, seats: tuple[Seat, ...]) -> Draft:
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
