"""A move as Python: its choices become locals, the narrator hears of it, and its effects run."""

from __future__ import annotations

from collections.abc import Callable

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.effects import Steps
from turnout.core.compiler.speech import Lowerings
from turnout.core.compiler.unit import HEARER, Unit
from turnout.core.language import tree
from turnout.core.language.rulebook import Action, Choice, Trigger
from turnout.core.runtime import pieces
from turnout.core.runtime.layout import FUEL

_CHAINED_ACTIONS = 12  # an if-else chain nests one deeper for each


def dispatch(lowerings: Lowerings, ends: str) -> Block:
    """Runs the effects of the move's action, and then the triggers."""
    unit = lowerings.unit
    body = by_action(unit, lambda action: _performing(lowerings, action, ends))
    for trigger in unit.rulebook.triggers:
        after = py.any_of(_is_a(unit, name) for name in trigger.after) if trigger.after else "True"
        body += _triggered(lowerings, trigger, after, ends)
    return body


def by_action(unit: Unit, code_for: Callable[[Action], Block]) -> Block:
    actions, body = list(unit.rulebook.actions.values()), Block()
    for action in reversed(actions):
        code, is_this = code_for(action), _is_a(unit, action.name)
        if len(actions) > _CHAINED_ACTIONS:
            body = py.guarded(is_this, code) + body
        else:
            body = code if action is actions[-1] else py.guarded(is_this, code, body)
    return ["form = move.form"] * (len(actions) > 1 or bool(unit.rulebook.triggers)) + body


def triggers_after(unit: Unit, action: Action) -> list[Trigger]:
    return [each for each in unit.rulebook.triggers if not each.after or action.name in each.after]


def making(lowerings: Lowerings, action: Action, ends: str) -> Block:
    """As `dispatch`, for a move that is known to be of this action."""
    body = _performing(lowerings, action, ends)
    for trigger in triggers_after(lowerings.unit, action):
        body += _triggered(lowerings, trigger, "True", ends)
    return body


def _is_a(unit: Unit, action: str) -> str:
    return f"form is {unit.ref(unit.program.forms[action])}"


def _performing(lowerings: Lowerings, action: Action, ends: str) -> Block:
    return [*_opening(lowerings, action), *Steps(lowerings, ends, of_an_action=True).block(action.effects)]


def _triggered(lowerings: Lowerings, trigger: Trigger, after: str, ends: str) -> Block:
    unit, steps = lowerings.unit, Steps(lowerings, ends)
    test = py.all_of([after, lowerings.plain.test(trigger.when) if trigger.when else "True"])
    if test == "False":
        return []
    effects = steps.caused(trigger.site, trigger.source, steps.block(trigger.effects))
    return unit.sited(trigger.site, py.guarded(test, unit.trace(trigger.site) + effects))


def _opening(lowerings: Lowerings, action: Action) -> Block:
    unit = lowerings.unit
    names = [unit.name(choice.local) for choice in action.choices]
    body = (
        [f"{names[0]} = move.lead"]
        if len(names) == 1
        else [f"{', '.join(names)} = move.values"] * bool(names)
    )
    for choice in action.choices:
        unit.secrets.pop(choice.local, None)
    choosing = [line for choice in action.choices for line in _chosen(lowerings, action, choice)]
    if choosing:  # going through an offer again is no part of the move
        body += [f"fuel = S[{FUEL}]", *unit.sited(action.site, choosing), f"S[{FUEL}] = fuel"]
    return body + unit.tell(f"played(S, me, move, {lowerings.spoken(action.say)})") + unit.trace(action.site)


def _chosen(lowerings: Lowerings, action: Action, choice: Choice) -> Block:
    """Finds which pieces a choice names, and tells the narrator who may know it so far."""
    unit, name, has_pieces = lowerings.unit, lowerings.unit.name(choice.local), choice.local.type.has_pieces
    finding: Block = []
    if has_pieces and (unit.narrating or unit.rulebook.tracks_pieces):
        lowering = lowerings.watching if unit.narrating else lowerings.keeping
        if choice.zone is None:
            finding.append(
                f"{name} = {unit.ref(pieces.chosen_among)}({lowering.seen(choice.offered)}, {name})"
            )
        else:
            zone, twins = lowering.seen(choice.zone), unit.rulebook.tells_twins_apart
            finding.append(f"{name} = {unit.ref(pieces.chosen_from)}({zone}, {name}, {twins})")
            if unit.narrating and not isinstance(
                choice.offered, tree.Converted
            ):  # what narrows it is part of it
                finding.append(lowering.value(choice.offered))
    if not unit.narrating:
        return py.optional(name, finding)
    # That it was asked at all may tell of an earlier choice, but not of the rest of the hand.
    told_by = unit.reads(choice.when, choice.rotations_of).locals
    earlier = unit.ref(tuple(other.local.name for other in action.choices if other.local in told_by))
    arguments = f"me, {unit.ref(choice.local.name)}, {name}, {has_pieces}, {choice.secret}, {earlier}"
    unit.secrets[choice.local] = f"{name}s"
    return [*py.optional(name, finding), f"{name}, {name}s = {HEARER}.choose({arguments})"]
