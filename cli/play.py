"""`turnout play`."""

from __future__ import annotations

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnout.cli.options import ChosenRules, OutputFile, Seed, players_option, rules_options
from turnout.cli.output import CHECK_FAILED, console, fail, say
from turnout.cli.terminal.asking import Quit
from turnout.cli.terminal.screen import Screen
from turnout.cli.terminal.sitting import Sitting
from turnout.core.bots import BOT_NAMES, make_bot
from turnout.core.playtest.games import MAX_MOVES, bot_moves

if TYPE_CHECKING:
    from turnout import Game

# Reading the log takes longer as it grows, so a long game is read seldom, and then only at its end.
_SECONDS_BETWEEN_PRINTS = 0.2
_MOVES_FOLLOWED_LIVE = 1000
_END_OF_AN_ENDLESS_LOG = 200


@click.command()
@rules_options
@players_option
@click.option(
    "--humans", type=click.IntRange(min=1), metavar="N", help="People at this keyboard, from seat 0."
)
@click.option(
    "--seat", "seats", type=click.IntRange(min=0), multiple=True, metavar="N", help="Sit here instead."
)
@click.option("--watch", is_flag=True, help="Seat only bots, and print their game.")
@click.option(
    "--bot", type=click.Choice(BOT_NAMES), default="search", show_default=True, help="Who fills the rest."
)
@click.option("--seed", type=Seed(), help="The same seed gives the same deal.")
@click.option("--record", type=OutputFile(), help="Save the game here, for `turnout replay`.")
def play(
    chosen: ChosenRules,
    players: int | None,
    humans: int | None,
    seats: tuple[int, ...],
    watch: bool,
    bot: str,
    seed: str | None,
    record: Path | None,
) -> None:
    """Play VARIANT in the terminal: alone against bots, or passing the keyboard among friends."""
    if sum(map(bool, (humans, seats, watch))) > 1:
        raise click.UsageError("Give only one of --humans, --seat and --watch.")
    if record and record.exists():
        raise click.BadParameter(f"{str(record)!r} already exists.", param_hint="--record")
    rules = chosen.load()
    needed = max(seats) + 1 if seats else humans or 1
    if players is None:
        players = max(needed, rules.min_players, min(2, rules.max_players))
    elif needed > players:
        raise click.UsageError(f"That takes {needed} seats, and --players is {players}. Seats count from 0.")
    game = rules.new_game(players=players, seed=seed, narrate=True)
    screen = Screen(console(), rules.describe())
    try:
        if watch:
            _watch(screen, game, bot)
        else:
            Sitting(screen, game, sorted(set(seats or range(needed))), bot).play()
    except Quit:
        pass
    finally:
        if record:
            record.write_text(json.dumps(game.record()), encoding="utf-8")
            say(f"Saved the record as {record}.")
    screen.result(game)


def _watch(screen: Screen, game: Game, bot: str) -> None:
    """Plays the very game that a playtest did with this seed, and ends with every hand on show."""
    last_read, last_shown = 0, time.monotonic()

    def catch_up() -> None:
        nonlocal last_read, last_shown
        events = game.events(None, last_read)
        if game.seq == MAX_MOVES and game.to_move:
            events = events[-_END_OF_AN_ENDLESS_LOG:]
            screen.line("… and so on, until:", "dim")
        screen.events(events)
        last_read = events[-1]["id"] if events else last_read
        last_shown = time.monotonic()

    try:
        for seat, move in bot_moves(game, make_bot(bot, game.seed)):
            if game.seq == MAX_MOVES:
                fail(f"The game was still going on after {MAX_MOVES:,} moves.", CHECK_FAILED)
            if game.seq < _MOVES_FOLLOWED_LIVE and time.monotonic() > last_shown + _SECONDS_BETWEEN_PRINTS:
                catch_up()
            game.play(move, seat)
    finally:
        catch_up()
        screen.open_table(game)
