"""Reads a move as a client writes it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from turnout.core.errors import IllegalMove, did_you_mean, shown
from turnout.core.language.rulebook import Action
from turnout.core.messages import Message, message, word_value
from turnout.core.runtime.codec import from_public
from turnout.core.runtime.moves import Move, move_of

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine


_MAPPINGS = dict, Mapping  # asking Mapping is slow


def _malformed(detail: str) -> Message:
    """Only a program writes such a move, so the detail is for its author."""
    return message("refusal.malformed", "{detail}", detail=word_value(detail))


def action_of(machine: Machine, move: object) -> Action:
    actions = machine.checked.actions
    name = (
        move.get("action") if isinstance(move, _MAPPINGS) else move.action if isinstance(move, Move) else None
    )
    if not isinstance(name, str):
        raise IllegalMove(
            _malformed(f"A move names its 'action'.{did_you_mean('', actions)}"), "unknown-action"
        )
    if name not in actions:
        words = f"{shown(name)} is not an action of this game.{did_you_mean(name, actions)}"
        raise IllegalMove(_malformed(words), "unknown-action")
    return actions[name]


def parse_move(machine: Machine, move: Any) -> Move:
    """A choice that is left out is none; whether it may be is for the rules to say."""
    action = action_of(machine, move)
    form = machine.forms[action.name]
    if isinstance(move, Move):
        if move.form is form:
            return move
        move = move.to_dict()
    known = [field.id for field in form.fields]
    for key in move:
        if key != "action" and key not in known:
            advice = did_you_mean(str(key), known) or " It has none."
            words = f"{shown(key)} is not a choice of '{action.name}'.{advice}"
            raise IllegalMove(_malformed(words), "unknown-choice")
    values = []
    for choice, field in zip(action.choices, form.fields, strict=True):
        value = move.get(field.id)
        try:
            value = (
                field.absent
                if value is None
                else from_public(field.type, value, machine.deck.numbers, machine.players)
            )
        except ValueError as error:
            house_rule = machine.rules.house_rule_of(choice.site.path)
            said = _malformed(f"'{field.id}' cannot be that. {error}")
            raise IllegalMove(said, choice.site.id, house_rule) from None
        values.append(tuple(sorted(value or ())) if field.is_set else value)
    return move_of(form, tuple(values))
