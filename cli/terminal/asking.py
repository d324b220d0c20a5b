"""Asks a person for a move, one choice at a time."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any

from rich.text import Text

from turnout.cli.output import hanging, printable, styled
from turnout.cli.terminal.grids import Cell, Grid
from turnout.cli.terminal.pieces import Picture
from turnout.cli.terminal.screen import Screen, spoken, value_in_words
from turnout.core.errors import IllegalMove
from turnout.core.steps import DONE, Question, Steps

if TYPE_CHECKING:
    from turnout import Game, Move

HELP = "Type a number or a name. Also: back, table, rules, hint, resign, quit."
_BACK: Hashable = ("back",)
_CELL = re.compile(r"[\[(]?\s*(-?\d{1,9})\s*[, ]\s*(-?\d{1,9})\s*[\])]?")
_MOST_LISTED = 200


class Quit(Exception):
    """The people at the keyboard have left."""


class Resign(Exception):
    pass


def read_line(prompt: str) -> str:
    try:
        line = input(printable(prompt)).strip()
    except (EOFError, KeyboardInterrupt):
        print()
        raise Quit from None
    if line.casefold() == "quit":
        raise Quit
    return line


def move_in_words(move: Mapping[str, Any], actions: Mapping[str, Any]) -> str:
    """A move, or as much of one as has been chosen."""
    if not move:
        return ""
    words = [move["action"]]
    for choice in actions[move["action"]]["choices"]:
        if (value := move.get(choice["id"])) is not None:
            shown = value_in_words(value, f"list of {choice['type']}" if choice["set"] else choice["type"])
            words.append(shown if choice["id"] == "piece" else f"{spoken(choice['id'])} {shown}")
    return " ".join(words)


class Asker:
    """One seat's decision. `commands` are more words that may be typed, with what each does."""

    def __init__(
        self, screen: Screen, game: Game, seat: int, commands: Mapping[str, Callable[[], None]]
    ) -> None:
        self._screen, self._game, self._seat, self._commands = screen, game, seat, commands
        self._view = game.view(seat)
        self._actions = screen.described["actions"]
        self._steps = Steps(game.legal_moves(seat), self._actions)

    def ask(self) -> Move:
        answers: list[Hashable] = []
        while question := self._steps.next_open_question():
            answer = self._answer_to(question)
            if answer == _BACK:
                del answers[-1:]
                self._steps = Steps(self._game.legal_moves(self._seat), self._actions)
                for earlier in answers:
                    self._steps.next_open_question()
                    self._steps.answer(earlier)
            else:
                answers.append(answer)
                self._steps.answer(answer)
        if not answers:
            self._confirm_the_only_move()
        return self._steps.move

    def _confirm_the_only_move(self) -> None:
        words = move_in_words(self._steps.chosen, self._actions)
        while typed := read_line(f"Seat {self._seat}, your only move is: {words}. Press Enter. "):
            if typed == "1" or typed.casefold() in (words.casefold(), *words.casefold().split()):
                return
            if not self._run_command(typed):
                self._screen.line(self._refusal(None, typed) or HELP, "yellow")

    def _answer_to(self, question: Question) -> Hashable:
        menu = self._menu(question)
        self._show(question, menu)
        by_name = {_folded(self._name(question, answer)): answer for answer in menu.values()}
        wanted = (
            f"which {self._screen.described['noun'] if question.id == 'piece' else spoken(question.id)}? "
        )
        if question.is_set:
            picked = " ".join(self._name(question, each) for each in self._steps.picked) or "none yet"
            wanted = f"{spoken(question.id)} ({picked}), add which? "
        so_far = move_in_words(self._steps.chosen, self._actions)
        prompt = f"Seat {self._seat}{', ' + so_far if so_far else ''}: {wanted}"
        while True:
            typed = read_line(prompt)
            for known, key in ((menu, typed), (by_name, _folded(typed))):
                if key in known:
                    return known[key]
            if (cell := _cell(typed)) and cell in question.answers:
                return cell
            if typed.casefold() == "back":
                return _BACK
            if not self._run_command(typed):
                self._screen.line(self._refusal(question, typed) or f"That is not on offer. {HELP}", "yellow")

    def _run_command(self, typed: str) -> bool:
        word = typed.casefold()
        if word in ("", "?", "help"):
            self._screen.line(HELP, "dim")
        elif word == "resign":
            if read_line("Resigning ends the game. Are you sure? (yes/no) ").casefold() in ("y", "yes"):
                raise Resign
        elif word in self._commands:
            self._commands[word]()
        else:
            return False
        return True

    def _refusal(self, question: Question | None, typed: str) -> str | None:
        """The rulebook's words against what was typed, if that was an action, a piece or a cell."""
        word = _folded(typed)
        actions = {_folded(name): name for name in self._actions}
        kinds = {_folded(kind): kind for kind in self._game.rules.kinds}
        chosen = self._steps.chosen
        if word in actions:
            partial: dict[str, Any] = {"action": actions[word]}
        elif question and not question.is_set and question.type == "piece" and word in kinds:
            partial = chosen | {question.id: kinds[word]}
        elif question and not question.is_set and question.type == "cell" and (cell := _cell(typed)):
            partial = chosen | {question.id: list(cell)}
        else:
            return None
        try:
            self._game.choices(partial, self._seat)
        except IllegalMove as refusal:
            house_rule = f", from the house rule {refusal.house_rule}" if refusal.house_rule else ""
            return f"{refusal} (rule: {refusal.rule}{house_rule})"
        return None

    def _name(self, question: Question, answer: Hashable) -> str:
        if answer == DONE:
            return "done"
        return (
            str(answer)
            if question.type == "seat" and answer is not None
            else value_in_words(answer, question.type)
        )

    def _menu(self, question: Question) -> dict[str, Hashable]:
        """What to type for each answer: its number in the list, unless answers are numbers themselves."""
        answers: list[Any] = [answer for answer in question.answers if answer not in (DONE, None)]
        if question.type == "piece":
            answers = self._screen.pieces.in_deck_order(answers)
        elif question.type == "cell":
            answers.sort(key=lambda cell: cell[::-1])
        answers += [answer for answer in (None, DONE) if answer in question.answers]
        names = [self._name(question, answer) for answer in answers]
        keys = names if any(name.isdigit() for name in names) else map(str, range(1, len(names) + 1))
        return dict(zip(keys, answers, strict=True))

    def _show(self, question: Question, menu: dict[str, Any]) -> None:
        screen, chosen = self._screen, self._steps.chosen
        screen.line()
        if question.type == "action":
            for key, name in menu.items():
                lead = Text.assemble(styled(f"  {key}) ", "bold"), styled(f"{name}  "))
                hanging(screen.console, lead, styled(self._actions[name]["about"], "dim"))
            return
        choices = self._actions[chosen["action"]]["choices"]
        earlier = {each["type"]: each for each in choices if each["id"] in chosen and not each["set"]}
        piece = chosen[earlier["piece"]["id"]] if "piece" in earlier else None
        if question.type == "cell" and (grid := self._grid(question.zone)):
            offers = {cell: key for key, cell in menu.items() if cell not in (DONE, None)}
            screen.draw_grid(grid, offers)
            menu = {key: answer for key, answer in menu.items() if answer not in offers}
        pictures = []
        for key, answer in list(menu.items())[:_MOST_LISTED]:
            is_piece = question.type == "piece" and isinstance(answer, str)
            name = self._name(question, answer)
            label = screen.pieces.name(answer) if is_piece else styled(name if name != key else "")
            picture: Picture = [Text.assemble(styled(f"{key}) " if label else key, "bold"), label)]
            if is_piece and screen.pieces.is_tile(answer):
                picture += [Text.assemble("   ", line) for line in screen.pieces.tile(answer)]
            elif (
                question.type == "rotation"
                and isinstance(answer, int)
                and piece
                and screen.pieces.is_tile(piece)
            ):
                picture += self._as_it_would_lie(piece, answer, earlier.get("cell"))
            pictures.append(picture)
        screen.pictures(pictures)
        if len(menu) > _MOST_LISTED:
            screen.line(f"  and {len(menu) - _MOST_LISTED:,} more, which you can type by name", "dim")

    def _as_it_would_lie(self, piece: str, rotation: int, cell_choice: dict[str, Any] | None) -> Picture:
        if cell_choice and (grid := self._grid(cell_choice["zone"])):
            x, y = self._steps.chosen[cell_choice["id"]]
            return grid.close_up((x, y), piece, rotation)
        return self._screen.pieces.tile(piece, rotation)

    def _grid(self, name: str | None) -> Grid | None:
        grids = [each for each, zone in self._screen.described["zones"].items() if zone["grid"]]
        if name not in grids and len(grids) != 1:
            return None
        return self._screen.grid(self._view, name if name and name in grids else grids[0])


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", name.casefold())


def _cell(typed: str) -> Cell | None:
    found = _CELL.fullmatch(typed)
    return (int(found[1]), int(found[2])) if found else None
