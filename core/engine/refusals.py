"""Why a move is not among the legal ones, in the rulebook's words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from turnout.core.compiler.actions import Action, Choice
from turnout.core.compiler.unit import Site
from turnout.core.engine.narration import Speaker
from turnout.core.engine.spelling import action_of, parse_move
from turnout.core.engine.table import Table
from turnout.core.errors import GameOver, IllegalMove, NotYourTurn, listed
from turnout.core.runtime.codec import to_public
from turnout.core.runtime.layout import State
from turnout.core.runtime.moves import Move, move_of
from turnout.core.runtime.sentences import Spoken, joined

if TYPE_CHECKING:
    from turnout.core.engine.game import Game
    from turnout.core.engine.machine import Machine

_COMPLETIONS_TRIED = 600


class Objection(NamedTuple):
    site: Site
    words: Spoken | None
    choice: int | None  # the choice at fault, if it is not a rule that objects
    offered: Sequence[Any] | None  # None if that choice was not asked


def _objection(machine: Machine, state: State, seat: int, action: Action, move: Move) -> Objection | None:
    try:
        found = machine.linked.function(f"refuse{action.index}")(state, seat, move)
    except Exception as error:
        raise machine.fault(error) from error
    return Objection(*found) if found else None


def _with(move: Move, index: int, value: Any) -> Move:
    return move_of(move.form, (*move.values[:index], value, *move.values[index + 1 :]))


def check_turn(game: Game, seat: int, move: object) -> Action:
    machine = game._machine
    if game.result is not None:
        raise GameOver("The game is over.", "game-over")
    awaited = seat in game.to_move
    if not awaited and all(action.by == "current" for action in machine.unit.actions.values()):
        raise _not_awaited(game, seat, move)
    action = action_of(machine, move)
    simultaneous = machine.phase(game._state).simultaneous
    if not awaited and action.by == "current":
        raise _not_awaited(game, seat, move)
    if action.by == "others" and (awaited or simultaneous):
        raise IllegalMove(
            f"'{action.name}' is only for the others, during somebody's turn.", "out-of-turn-only"
        )
    return action


def _not_awaited(game: Game, seat: int, written: object) -> NotYourTurn:
    """A simultaneous phase has no turns: a seat is left out when a rule stops it, so that rule is cited."""
    machine, state = game._machine, game._state
    if machine.phase(state).simultaneous:
        with suppress(IllegalMove):
            action, move = action_of(machine, written), parse_move(machine, written)
            objection = _objection(machine, state, seat, action, move)
            if objection and any(objection.site is rule.site for rule in action.rules):
                refusal = _refusal(machine, state, seat, action, move, objection)
                return NotYourTurn(str(refusal), refusal.rule, refusal.house_rule)
    waited_for = joined([f"Seat {seat}" for seat in game.to_move])
    return NotYourTurn(f"It is not your turn: the game is waiting for {waited_for}.", "not-your-turn")


def legal_form_of(game: Game, seat: int, written: object) -> Move:
    """The listed move that `written` stands for. Raises IllegalMove."""
    machine, state = game._machine, game._state
    action = check_turn(game, seat, written)
    move, legal = parse_move(machine, written), game.legal_moves(seat)
    while move not in legal:
        objection = _objection(machine, state, seat, action, move)
        turned = _turned_alike(action, move, objection)
        if turned is None:
            raise _refusal(machine, state, seat, action, move, objection)
        move = turned
    return move


def _turned_alike(action: Action, move: Move, objection: Objection | None) -> Move | None:
    """A tile with two distinct rotations repeats them every half turn, and one with a single one every
    quarter.
    """
    if objection is None or objection.choice is None or not objection.offered:
        return None
    choice, rotation = action.choices[objection.choice], move.values[objection.choice]
    if (
        choice.offered.rotations_of is None
        or choice.sizes
        or rotation not in range(len(objection.offered), 4)
    ):
        return None
    return _with(move, objection.choice, rotation % len(objection.offered))


def _refusal(
    machine: Machine, state: State, seat: int, action: Action, move: Move, objection: Objection | None
) -> IllegalMove:
    if objection is None:
        try:
            answer = machine.hooks.turnout_refusal(table=Table(machine, state), seat=seat, move=move)
        except Exception as error:
            raise machine.fault(error) from error
        rule, words = answer or (
            "plugin",
            f"A plugin ({', '.join(machine.rules.plugins)}) does not allow this move.",
        )
        return IllegalMove(words, rule)
    site = objection.site
    message = Speaker(machine).privately(state, objection.words, seat)
    if objection.choice is not None:
        choice = action.choices[objection.choice]
        message = _about_choice(machine, choice, move.values[objection.choice], objection.offered, message)
    elif site.id == "wrong-phase":
        message = f"'{action.name}' is not open in the phase '{machine.phase(state).id}'."
    return IllegalMove(message, site.id, machine.rules.house_rule_of(site.path))


def _about_choice(
    machine: Machine, choice: Choice, value: Any, offered: Sequence[Any] | None, words: str
) -> str:
    if offered is None:
        return f"This move has no '{choice.id}' to choose: leave it out."
    given = value != choice.field.absent
    if given and words and choice.field.type.name in ("piece", "cell"):
        return words
    values = listed(to_public(choice.field.type, each, machine.deck.kinds) for each in dict.fromkeys(offered))
    lead = words or (f"That '{choice.id}' is not on offer." if given else f"This move needs a '{choice.id}'.")
    return f"{lead} Choose from: {values}." if values else f"{lead} There is none to choose."


def next_choice(game: Game, seat: int, partial: Mapping[str, Any]) -> dict[str, Any]:
    machine, legal = game._machine, game.legal_moves(seat)
    if not partial:
        return {
            "choice": "action",
            "values": list(dict.fromkeys(move.action for move in legal)),
            "complete": False,
        }
    action = check_turn(game, seat, partial)
    move = parse_move(machine, partial)
    made = [index for index, choice in enumerate(action.choices) if partial.get(choice.id) is not None]
    while not (
        open_ := [
            m for m in legal if m.form is move.form and all(m.values[i] == move.values[i] for i in made)
        ]
    ):
        objection = _objection(machine, game._state, seat, action, move)
        turned = _turned_alike(action, move, objection)
        if turned is None:
            raise _refusal(machine, game._state, seat, action, *_furthest(game, seat, action, move, made))
        move = turned
    for index, choice in enumerate(action.choices):
        values = [value for value in dict.fromkeys(m.values[index] for m in open_) if value is not None]
        if index not in made and values and values != [()]:
            public = [to_public(choice.field.type, value, machine.deck.kinds) for value in values]
            return {"choice": choice.id, "values": public, "complete": move in open_}
    return {"choice": None, "values": [], "complete": True}


def _furthest(
    game: Game, seat: int, action: Action, start: Move, made: list[int]
) -> tuple[Move, Objection | None]:
    """Of the ways to finish a hopeless move, the one that passes most rules."""
    order = [choice.site for choice in action.choices] + [rule.site for rule in action.rules]
    tried: list[tuple[int, Move, Objection | None]] = []
    waiting = [start]
    for _ in range(_COMPLETIONS_TRIED):
        if not waiting:
            break
        move = waiting.pop()
        objection = _objection(game._machine, game._state, seat, action, move)
        index = objection.choice if objection else None
        if objection and index is not None and index not in made and objection.offered:
            waiting += [_with(move, index, value) for value in objection.offered[:_COMPLETIONS_TRIED]]
        site = objection.site if objection else None
        tried.append((order.index(site) if site in order else -1 if site else len(order), move, objection))
    return max(tried, key=lambda attempt: attempt[0])[1:]
