"""Why a move is not among the legal ones, in the rulebook's words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from turnout.core.engine.speech import Speaker
from turnout.core.engine.spelling import action_of, parse_move
from turnout.core.engine.table import Table
from turnout.core.errors import GameOver, IllegalMove, NotYourTurn, shown
from turnout.core.language.rulebook import Action, Choice
from turnout.core.language.tree import Site
from turnout.core.messages import (
    LISTED,
    Message,
    Value,
    from_words,
    list_value,
    message,
    number_value,
    seats_value,
    spaced,
    word_value,
)
from turnout.core.runtime.codec import to_public
from turnout.core.runtime.layout import State
from turnout.core.runtime.moves import Move, move_of
from turnout.core.runtime.sentences import Spoken
from turnout.core.runtime.sets import MOST_NAMED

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
        found = machine.linked.function(f"refuse{list(machine.forms).index(action.name)}")(state, seat, move)
    except Exception as error:
        raise machine.fault(error) from error
    return Objection(*found) if found else None


def _with(move: Move, index: int, value: Any) -> Move:
    return move_of(move.form, (*move.values[:index], value, *move.values[index + 1 :]))


def game_over() -> GameOver:
    return GameOver(message("refusal.game-over", "The game is over."), "game-over")


def unknown_seat(seat: object, players: int) -> IllegalMove:
    template = "There is no seat {given}: they run from 0 to {last}."
    given, last = word_value(shown(seat)), number_value(players - 1)
    return IllegalMove(message("refusal.unknown-seat", template, given=given, last=last), "unknown-seat")


def _named(action: Action) -> Value:
    """As its button does."""
    return word_value(action.name, str(action.source.get("label") or spaced(action.name).capitalize()))


def check_turn(game: Game, seat: int, move: object) -> Action:
    machine = game._machine
    if game.result is not None:
        raise game_over()
    awaited = seat in game.to_move
    if not awaited and all(action.by == "current" for action in machine.checked.actions.values()):
        raise _not_awaited(game, seat, move)
    action = action_of(machine, move)
    simultaneous = machine.phase(game._state).simultaneous
    if not awaited and action.by == "current":
        raise _not_awaited(game, seat, move)
    if action.by == "others" and (awaited or simultaneous):
        template = '"{action}" is only allowed during somebody else\'s turn.'
        said = message("refusal.out-of-turn-only", template, action=_named(action))
        raise IllegalMove(said, "out-of-turn-only")
    return action


def _not_awaited(game: Game, seat: int, written: object) -> NotYourTurn:
    """A simultaneous phase has no turns: a seat is left out when a rule stops it, so that rule is cited."""
    machine, state = game._machine, game._state
    if machine.phase(state).simultaneous:
        with suppress(IllegalMove):
            action, move = action_of(machine, written), parse_move(machine, written)
            objection = _objection(machine, state, seat, action, move)
            if objection and any(objection.site == rule.site for rule in action.rules):
                refusal = _refusal(machine, state, seat, action, move, objection)
                return NotYourTurn(refusal.message, refusal.rule, refusal.house_rule)
    template = "It is not your turn: the game is waiting for {seats}."
    said = message("refusal.not-your-turn", template, seats=seats_value(game.to_move))
    return NotYourTurn(said, "not-your-turn")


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
    if choice.rotations_of is None or choice.sizes or rotation not in range(len(objection.offered), 4):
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
        if answer:
            return IllegalMove(from_words(answer[1]), answer[0])
        plugins = list_value([word_value(name) for name in machine.rules.plugins])
        said = message("refusal.plugin", "The rules at this table do not allow that move.", plugins=plugins)
        return IllegalMove(said, "plugin")
    site, speaker = objection.site, Speaker(machine)
    words = speaker.privately(state, objection.words, seat) if objection.words else None
    if words and (amendment := machine.rules.amendments.get(site.path)):
        template, values = f"{words['template']} But by a house rule: {{amendment}}", words["values"]
        words = message(f"{words['id']}.amended", template, **values, amendment=word_value(amendment))
    if objection.choice is not None:
        choice = action.choices[objection.choice]
        said = _about_choice(speaker, choice, move.values[objection.choice], objection.offered, words)
    elif site.id == "wrong-phase":
        template = '"{action}" is not allowed at this point in the game.'
        phase = str(machine.phase(state).id)
        said = message(
            "refusal.wrong-phase", template, action=_named(action), phase=word_value(phase, spaced(phase))
        )
    else:
        said = words or message("refusal.forbidden", "The rules do not allow that move now.")
    return IllegalMove(said, site.id, machine.rules.house_rule_of(site.path))


def _about_choice(
    speaker: Speaker, choice: Choice, value: Any, offered: Sequence[Any] | None, words: Message | None
) -> Message:
    type = choice.local.type
    name = word_value(choice.name, speaker.deck.noun if choice.name == "piece" else spaced(choice.name))
    if offered is None:
        return message("refusal.not-asked", "This move has no {choice} to choose.", choice=name)
    given = value not in (None, ())
    if given and words and type.name in ("piece", "cell"):
        return words
    if not words:
        id, template = (
            ("refusal.not-offered", "You cannot choose that {choice}.")
            if given
            else ("refusal.not-chosen", "You must choose the {choice}.")
        )
        words = message(id, template, choice=name)
    if choice.sizes and len(offered) > MOST_NAMED:
        return words
    if not (distinct := list(dict.fromkeys(offered))):
        return message(
            f"{words['id']}.none", f"{words['template']} There is none to choose.", **words["values"]
        )
    listed = [speaker.values.of(type, each) for each in distinct[:LISTED]]
    values = words["values"] | {"offered": list_value(listed, len(distinct), "or")}
    return message(f"{words['id']}.choose", f"{words['template']} Choose from: {{offered}}.", **values)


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
    made = [index for index, choice in enumerate(action.choices) if partial.get(choice.name) is not None]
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
            public = [to_public(choice.local.type, value, machine.deck.kinds) for value in values]
            return {"choice": choice.name, "values": public, "complete": move in open_}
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
