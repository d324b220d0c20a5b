"""Points that are said as something that happens, but are what a piece counts."""

from __future__ import annotations

from turnout.core.sentences.interpreting.scene import Scene
from turnout.core.sentences.meaning import (
    PLAYER,
    Compare,
    Condition,
    Effect,
    Meaning,
    Measure,
    Moment,
    Person,
    Pieces,
    Property,
    Setting,
)
from turnout.core.sentences.refusals import Unreadable


def counted_in_hand(scene: Scene, effects: list[Effect]) -> Meaning | None:
    """ "Whoever is left holding the double blank scores 50" says what it counts."""
    match scene.conditions, effects:
        case [Compare(Measure("held", Person("player"), Pieces() as pieces), ">=", 1)], [
            Effect("score", Person("player"), int(points), way="")
        ]:
            worths = {scene.game.vocabulary.worths.get(kind) for kind in pieces.kinds}
            if (
                scene.game.copies(pieces) == 1
                and worths == {0}
                and not scene.game.has("trick")
                and not pieces.traits
            ):
                return Property("counts", pieces, points)
    return None


def counted_for_each(scene: Scene, effects: list[Effect]) -> Meaning | None:
    """ "20 points for each eight in your hand" says what it counts, unless the points are extra."""
    match effects:
        case [
            Effect(
                "score", Person("player" | "everyone"), Measure("held", _, Pieces() as pieces) as each, way=""
            )
        ]:
            if not pieces.traits and scene.game.has("worth") and not scene.conditions:
                return Property("counts", pieces, each.times)
    return None


def all_that_count(scene: Scene, conditions: tuple[Condition, ...], effects: list[Effect]) -> Meaning | None:
    """What the taker of all the point cards scores is in place of what they count, not on top of it."""
    game, worths = scene.game, scene.game.vocabulary.worths
    match conditions, effects:
        case (Compare(Measure("taken", _, Pieces() as pieces), ">=", int(number)),), [
            Effect("score", _, points, way="")
        ]:
            total = sum(worths.get(kind, 0) for kind in pieces.kinds)
            if total and number == game.copies(pieces):
                if points == total == sum(worths.values()) and "no_moon" in game.settings:
                    return Setting("no_moon", True)
                raise Unreadable("Those count already. For points on top of that, say 'extra' or 'bonus'.")
    return None


def counted_when_taken(scene: Scene, moment: Moment, effect: Effect) -> Meaning | None:
    """Scoring for a piece that counts already may be in place of that, or on top of it."""
    assert moment.pieces
    worths = {scene.game.vocabulary.worths.get(kind, 0) for kind in moment.pieces.kinds}
    if (
        effect.verb != "score"
        or effect.way
        or effect.who != PLAYER
        or worths == {0}
        or not isinstance(effect.amount, int)
    ):
        return None
    if scene.fork("This could be in place of what it counts now, or on top of it."):
        return Property("counts", moment.pieces, effect.amount)
    return None
