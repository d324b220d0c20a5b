"""What every meaning must be like, however it was put together."""

from __future__ import annotations

from turnout.core.sentences.clauses import ONES
from turnout.core.sentences.meaning import (
    CHOSEN,
    EVERYONE,
    GROUPS,
    PEOPLE,
    Among,
    Compare,
    Effect,
    Flag,
    Meaning,
    Measure,
    Person,
    Pieces,
    Trigger,
    within,
)
from turnout.core.sentences.refusals import Dangling, Unreadable

_UNRESOLVED = {"it", "not it", "added", ONES, f"not {ONES}"}
_MOST = 100  # of anything but points


def check_sense(meaning: Meaning, may_go_on: bool) -> None:
    if any(person.name not in PEOPLE for person in within(meaning, Person)):
        raise Unreadable("It is not plain whom this means. Name them, as 'the next player'.")
    if any(not pieces or pieces.traits & _UNRESOLVED for pieces in within(meaning, Pieces)):
        raise Unreadable("It is not plain which pieces this means.")
    about = [each.person for sort in (Measure, Flag, Among) for each in within(meaning, sort)]  # type: ignore[attr-defined]
    if any(person and person.name in (*GROUPS, "random") for person in about):
        raise Unreadable("A condition must be about one player, or 'anyone', 'everyone' or 'nobody'.")
    if any(CHOSEN in within(each, Person) for each in (*within(meaning, Compare), *within(meaning, Flag))):
        raise Unreadable("Nobody has been chosen yet when the condition is looked at.")
    for effect in within(meaning, Effect):
        if effect.verb == "lose" and effect.who == EVERYONE:
            raise Unreadable(
                "A sentence can say who wins or loses, but cannot leave a game without a winner."
            )
        is_points = effect.verb in ("score", "bonus", "penalty", "set_score")
        if isinstance(effect.amount, int) and not is_points and not 0 < effect.amount <= _MOST:
            raise Unreadable(f"That number must be from 1 to {_MOST:,}.")
    if isinstance(meaning, Trigger):
        _check_finished(
            meaning.effects[:-1] if may_go_on and meaning.effects[-1].verb == "choose" else meaning.effects
        )
        _check_finished(meaning.otherwise)


def _check_finished(effects: tuple[Effect, ...]) -> None:
    if any(effect.verb == "race" and not effect.then for effect in effects):
        raise Unreadable(
            "Say in the same sentence what happens to the slowest: '..., and the last to do so draws two'."
        )
    if any(effect.verb == "choose" for effect in effects) and CHOSEN not in within(effects, Person):
        raise Dangling("Say what happens to the player who is chosen.")
