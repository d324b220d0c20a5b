"""One game at one keyboard. The screen belongs to one seat at a time, and shows only what it may see."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from turnout.cli.explain import Explanation
from turnout.cli.terminal.asking import HELP, Asker, Resign, move_in_words, read_line
from turnout.cli.terminal.screen import Screen
from turnout.core.bots import make_bot
from turnout.core.bots.races import allows_moves_out_of_turn, interruption, quickest_first
from turnout.core.errors import RuleFault

if TYPE_CHECKING:
    from turnout import Game, Move

_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_MOST_FAULTS = 100


class Sitting:
    def __init__(self, screen: Screen, game: Game, humans: Sequence[int], bot: str) -> None:
        self._screen, self._game, self._humans = screen, game, humans
        self._bot = make_bot(bot, game.seed)
        self._bots = [seat for seat in range(game.players) if seat not in humans]
        self._names = dict.fromkeys(self._bots, f"{bot} bot")
        self._viewer = humans[0] if len(humans) == 1 else None
        self._last_read: dict[int | None, int] = defaultdict(int)
        self._secrets = False
        self._faults = 0

    def play(self) -> None:
        """Plays to the end, unless `Quit` is raised."""
        game = self._game
        interruptible = allows_moves_out_of_turn(game.rules)
        self._screen.line(f"{game.rules.title}. {HELP}", "dim")
        while game.to_move:
            self._catch_up()
            if interruptible and self._somebody_moves_out_of_turn():
                continue
            people = [seat for seat in game.to_move if seat in self._humans]
            if people:
                self._human_move(self._viewer if self._viewer in people else people[0])
            else:
                self._bot_move(quickest_first(game, game.to_move)[0])
        self._catch_up()
        self._screen.table(game.view(self._viewer), self._names)

    def _bot_move(self, seat: int, move: Move | None = None) -> None:
        try:
            self._game.play(move or self._bot.choose(self._game, seat), seat)
        except RuleFault as fault:
            self._report(fault)

    def _report(self, fault: RuleFault) -> None:
        """The game is as it was, so the seat tries again, unless every move that it has would fail."""
        self._screen.line(fault, "red")
        self._faults += 1
        if not self._game.end_if_broken() and self._faults > _MOST_FAULTS:
            raise fault

    def _human_move(self, seat: int) -> None:
        game, screen = self._game, self._screen
        self._hand_over(seat)
        names = self._names | {seat: "you"}
        screen.table(game.view(seat), names)
        commands = {
            "table": lambda: screen.table(game.view(seat), names),
            "rules": lambda: Explanation(screen.console, game.rules).print(),
            "hint": lambda: screen.line(f"Try: {self._in_words(make_bot('search').choose(game, seat))}"),
        }
        try:
            move = Asker(screen, game, seat, commands).ask()
            screen.line()
            game.play(move, seat)
        except Resign:
            game.concede(seat)
        except RuleFault as fault:
            self._report(fault)

    def _in_words(self, move: Move) -> str:
        return move_in_words(move.to_dict(), self._screen.described["actions"])

    def _somebody_moves_out_of_turn(self) -> bool:
        game = self._game
        waiting = [seat for seat in self._humans if seat not in game.to_move]
        # Among several people, to ask only those who can would give their hands away.
        if not self._keeps_secrets():
            waiting = [seat for seat in waiting if game.legal_moves(seat)]
        if waiting and (seat := self._who_cuts_in(waiting)) is not None:
            self._hand_over(seat)
            if game.legal_moves(seat):
                self._human_move(seat)
                return True
            self._screen.line(f"Seat {seat} has no move out of turn.")
        if cutting_in := interruption(game, self._bot, self._bots):
            self._bot_move(*cutting_in)
        return cutting_in is not None

    def _who_cuts_in(self, waiting: list[int]) -> int | None:
        if len(self._humans) == 1:
            moves = ", ".join(map(self._in_words, self._game.legal_moves(waiting[0])[:3]))
            typed = read_line(f"You may move out of turn ({moves}). Type yes to do so, or press Enter. ")
            return waiting[0] if typed.casefold() in ("y", "yes") else None
        typed = read_line("To move out of turn, type your seat's number. Otherwise press Enter. ")
        return next((seat for seat in waiting if str(seat) == typed), None)

    def _hand_over(self, seat: int) -> None:
        if seat == self._viewer or not self._keeps_secrets():
            return
        if self._viewer is not None:
            read_line(f"Seat {self._viewer}, press Enter to hide what is yours. ")
            click.echo(_CLEAR_SCREEN_AND_SCROLLBACK, nl=False, color=True)
        read_line(f"Seat {seat}, press Enter when only you can see the screen. ")
        self._viewer = seat
        self._catch_up()

    def _keeps_secrets(self) -> bool:
        """Whether people share the screen, and any of them has been shown more than a spectator."""
        if len(self._humans) > 1 and not self._secrets:
            public = self._all_that_is_shown(None)
            self._secrets = any(self._all_that_is_shown(seat) != public for seat in self._humans)
        return self._secrets

    def _all_that_is_shown(self, seat: int | None) -> object:
        return self._game.view(seat) | {"you": None}, [event["text"] for event in self._game.events(seat)]

    def _catch_up(self) -> None:
        events = self._game.events(self._viewer, self._last_read[self._viewer])
        self._screen.events(events)
        if events:
            self._last_read[self._viewer] = events[-1]["id"]
