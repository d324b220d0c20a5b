"""Conditions in their one plain form, once it is known what they are conditions of."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from turnout.core.sentences.interpreting.scene import Scene
from turnout.core.sentences.meaning import (
    EACH,
    EVERYONE,
    PLAYER,
    PLAYING_MOMENTS,
    Among,
    At,
    Compare,
    Condition,
    Conditions,
    Either,
    Flag,
    Measure,
    Person,
    Pieces,
    Shows,
    Some,
    changed,
    within,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable

LAST_PIECE = Flag("last_piece")
_OF_THE_MOVER = ("first_turn", "has_drawn", "can_follow")
_FLAGS = (
    "last_piece",
    "can_play",
    "first_move",
    "last_trick",
    "leading",
    "backwards",
    "state",
    *_OF_THE_MOVER,
)
_RELATIONS = {"higher": "lower", "lower": "higher", "one higher": "one lower", "one lower": "one higher"}


def plain(scene: Scene, conditions: Iterable[Condition], move: str, after_it: bool = False) -> Conditions:
    """`move` is the moment or the move that they are about; `after_it`, whether the rule acts afterwards."""
    found = [each for condition in conditions for each in _plain(scene, condition, move, after_it)]
    return tuple(sorted(dict.fromkeys(found), key=_order))


def _order(condition: Condition) -> tuple[int, str]:
    def stable(value: object) -> str:
        if isinstance(value, Pieces):
            return str(sorted((sorted(sort.kinds), sorted(sort.traits)) for sort in value.sorts))
        if hasattr(value, "__dict__"):
            value = tuple(vars(value).values())
        return str([stable(item) for item in value]) if isinstance(value, tuple) else str(value)

    return [Among, Shows, At, Flag, Compare, Some, Either].index(type(condition)), stable(condition)


def _plain(scene: Scene, condition: Condition, move: str, after_it: bool) -> Conditions:
    is_played = move in PLAYING_MOMENTS
    match condition:
        case Either(options):
            each = [plain(scene, [option], move, after_it) for option in options]
            if any(len(option) != 1 for option in each):
                raise Unreadable("This condition has too many parts. Say two sentences.")
            different = tuple(sorted({option for (option,) in each}, key=_order))
            return (Either(different),) if len(different) > 1 else different
        case Some(group, holds):
            return (Some(tested(scene, group), holds),)
        case Among(person, group, holds):
            return (Among(person, tested(scene, group), holds),)
        case Compare():
            return (_compared(scene, condition, is_played, after_it),)
        case Flag("able", holds, person) if scene.it and person and not scene.it.traits:
            return (Compare(Measure("held", person, scene.it), ">=" if holds else "==", int(holds)),)
        case Flag("able", holds):
            raise Misparsed("It is not plain what 'can' or 'one' stands for here.")
        case Flag("first_lead", True) if move in ("leads", "plays"):
            return (*[Flag("leading")] * (move == "plays"), Compare(Measure("trick"), "==", 1))
        case Flag("ever", True):
            return ()
        case Flag("anything" | "any_time", True) if is_played and after_it:
            return ()
        case Flag(name, _, person) if name in _FLAGS:
            if name in _OF_THE_MOVER and person != PLAYER:
                raise Unreadable("The game can tell that only of the player whose turn it is.")
            if name == "last_piece" and not is_played:
                raise Unreadable(f"No {scene.game.noun} is being played here, for it to be the last.")
            return (condition,)
        case Flag("tie"):
            raise Unreadable("A tie can only decide who wins: 'A tie goes to ...'.")
        case Flag():
            raise Misparsed("That cannot be a condition of this rule.")
        case Shows(_, pieces, _) if not pieces or pieces == scene.game.everything:
            raise Unreadable(f"Name the {scene.game.plural} that this is about.")
        case Shows("top", pieces, True) if pieces.traits - {"wild", "not wild"}:
            return _related(scene, pieces)
        case Shows("piece", _, _) if move not in (*PLAYING_MOMENTS, "takes", "give"):
            raise Unreadable(f"No {scene.game.noun} is being played here, for 'it' to stand for.")
        case Shows("piece", pieces, False):
            return (Shows("piece", scene.game.everything - pieces),)
        case Shows("top" | "led", pieces, _) if pieces.traits - {"wild", "not wild"}:
            raise Unreadable("Say this of the piece that is played, such as 'a higher card'.")
        case At() if not is_played:
            raise Unreadable("Nothing is being played here, to have a place.")
    return (condition,)


def _related(scene: Scene, top: Pieces) -> Conditions:
    """ "On a lower card" says that the piece played is higher."""
    everything = scene.game.everything
    if len({sort.kinds for sort in top.sorts}) > 1 or top.traits & {
        "wild",
        "not wild",
        "playable",
        "highest",
        "lowest",
        "drawn",
    }:
        raise Unreadable("Say this of the piece that is played, such as 'a higher card'.")
    piece = Pieces(frozenset())
    for sort in top.sorts:
        piece |= Pieces.of(everything.kinds, *(_RELATIONS.get(trait, trait) for trait in sort.traits))
    on = (Shows("top", Pieces.of(top.kinds)),) if top.kinds != everything.kinds else ()
    return (Shows("piece", piece), *on)


def tested(scene: Scene, person: Person) -> Person:
    return replace(person, test=plain(scene, person.test, ""))


def _compared(scene: Scene, compare: Compare, is_played: bool, after_it: bool) -> Condition:
    measure, op, to = compare.measure, compare.op, compare.to
    is_mover = is_played and measure.person == PLAYER
    if measure.name == "stock" and scene.game.has("trick") and not scene.game.has("draw"):
        raise Unreadable(f"Nobody draws from a stock in {scene.game.title}.")
    if measure.pieces and measure.pieces.traits & {"playable", "not playable"}:
        raise Unreadable("Say 'if they can play', or name the pieces that they hold.")
    if measure.name == "route_length" and not is_played:
        raise Unreadable(f"No {scene.game.noun} is being laid here, for the {measure.route} to run through.")
    if measure.name == "others_held":
        if not (is_mover and isinstance(to, int) and (not measure.pieces or measure.pieces == scene.it)):
            raise Unreadable("It is not plain what 'another' is counted from.")
        measure, to = replace(measure, name="held"), to + 1
    elif measure.name in ("left", "after"):
        if is_mover and isinstance(to, int) and not measure.pieces:
            reason = f"The {scene.game.plural} left could be counted before the move or after it."
            to += measure.name == "after" or (after_it and (to == 0 or scene.fork(reason)))
        elif is_mover and after_it:
            raise Unreadable("Count those before the move: '... if they held two of them before playing'.")
        measure = replace(measure, name="held")
    if measure.pieces and measure.pieces.traits - {"wild", "not wild"} and measure.name != "held":
        raise Unreadable("Those cannot be counted.")
    if op == "reaches":
        op = ">="
    if isinstance(to, int) and op in ("<", ">"):
        op, to = ("<=", to - 1) if op == "<" else (">=", to + 1)
    if measure.name not in ("score", "points_taken") and isinstance(to, int):
        lowest = int(measure.name in ("trick", "deal"))
        if to == lowest and op in ("<=", "!="):
            op, to = ("==", lowest) if op == "<=" else (">=", lowest + 1)
    if (
        is_mover
        and measure == Measure("held", PLAYER)
        and (op, to) in (("==", 1), ("<=", 1), ("!=", 1), (">=", 2))
    ):
        return replace(LAST_PIECE, holds=op in ("==", "<="))
    return Compare(measure, op, to)


def of_the_piece(
    scene: Scene, pieces: Pieces | None, conditions: Conditions
) -> tuple[Pieces | None, Conditions]:
    """Folds what the conditions say of the piece into the pieces."""
    rest = []
    for condition in conditions:
        if isinstance(condition, Shows) and condition.which == "piece":
            pieces = (pieces or scene.game.everything) & condition.pieces
            if not pieces:
                raise Unreadable(f"No {scene.game.noun} is both of those, so the rule could never apply.")
        elif isinstance(condition, Either):
            rest.append(_without_what_cannot_be(condition, pieces))
        else:
            rest.append(condition)
    if pieces and scene.game.has("trick") and pieces.traits & _RELATIONS.keys():
        raise Unreadable("In a trick, it is not plain which card this is compared with, or in which suit.")
    return None if pieces == scene.game.everything else pieces, tuple(rest)


def _without_what_cannot_be(either: Either, pieces: Pieces | None) -> Condition:
    """In a rule about eights, "unless the eight is their last card" asks only whether it is the last."""
    options = tuple(
        each
        for each in either.options
        if not (pieces and isinstance(each, Shows) and each.which == "piece" and not each.pieces & pieces)
    )
    return options[0] if len(options) == 1 else Either(options) if options else either


def for_anyone(conditions: Conditions) -> Conditions:
    """Conditions on the player, as conditions on there being such a player."""
    own = tuple(each for each in conditions if PLAYER in within(each, Person))
    if not own:
        return conditions
    test = changed(own, Person, lambda person: EACH if person == PLAYER else person)
    return (*(each for each in conditions if each not in own), Some(replace(EVERYONE, test=test)))
