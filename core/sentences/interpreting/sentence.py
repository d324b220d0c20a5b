"""A sentence's statements in turn, each with what the one before left in the air."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace

from turnout.core.sentences import clauses as raw
from turnout.core.sentences.clauses import (
    IT,
    Statement,
)
from turnout.core.sentences.interpreting.accounting import variations
from turnout.core.sentences.interpreting.conditions import LAST_PIECE, plain
from turnout.core.sentences.interpreting.references import with_pieces
from turnout.core.sentences.interpreting.scene import CAN_PLAY, Context, Fork, Scene
from turnout.core.sentences.interpreting.statements import meanings_of
from turnout.core.sentences.interpreting.tidying import tidied
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    CHOSEN,
    PLAYER,
    Conditions,
    Deal,
    Ending,
    Limit,
    Meaning,
    Moment,
    Open,
    Person,
    Pick,
    Pieces,
    Property,
    Trigger,
    changed,
    within,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable

_MOST_FORKS = 3


def interpret(
    game: Lexicon, statements: Sequence[Statement], context: Context, follows: bool
) -> tuple[tuple[Meaning, ...], Context]:
    """Raises Unreadable, with the readings to pick from if the words can be taken in several ways."""
    try:
        meanings, after = _interpreted(game, statements, context, follows, [])
    except Fork as fork:
        readings = []
        for choices in itertools.product((True, False), repeat=_MOST_FORKS):
            try:
                readings.append(_interpreted(game, statements, context, follows, list(choices))[0])
            except (Fork, Unreadable):
                continue
        raise (Unreadable if readings else Misparsed)(fork.reason, list(dict.fromkeys(readings))) from None
    for varied in variations(game, tuple(statements)):
        try:
            other, _ = _interpreted(game, varied, context, follows, [])
        except (Fork, Unreadable):
            continue
        if other == meanings:
            raise Misparsed(
                "A part of this would make no difference to the rule, so it cannot have been understood."
            )
    return meanings, after


def _interpreted(
    game: Lexicon, statements: Sequence[Statement], context: Context, follows: bool, choices: list[bool]
) -> tuple[tuple[Meaning, ...], Context]:
    meanings: list[Meaning] = []
    may_go_on = context.may_go_on
    for place, statement in enumerate(statements):
        scene = Scene(game, context, follows or place > 0, choices, dealt_to=context.dealt_to)
        statement = _said_again(scene, statement) if statement.elliptic else statement
        if _stands_alone(scene, statement):
            scene.follows, scene.context = False, replace(context, moment=None)
        found = meanings_of(scene, with_pieces(scene, statement))
        last = next((each for each in reversed(found) if isinstance(each, Trigger)), None)
        counted = [each.pieces for each in found if isinstance(each, Property) and each.name == "counts"]
        for pieces in [context.counted] if context.counted and counted else []:
            counted.append(pieces)
        found = _with_shared_conditions(scene, found, place > 0)
        limit = next((each for each in found if isinstance(each, Limit)), None)
        context = Context(
            named=next((each.who for each in found[-1:] if isinstance(each, Deal | Pick | Open)), None),
            says_you=context.says_you,
            it=scene.it,
            counted=_union(counted),
            limited=_scope(limit) if limit else (),
            has_limit=limit is not None,
            dealt_to=scene.dealt_to,
            statement=statement,
        )
        if found and isinstance(found[-1], Ending) and scene.called and not found[-1].winners:
            context = replace(
                context, moment=Moment("any_time"), conditions=plain(scene, scene.conditions, "")
            )
        if last and not last.otherwise:
            they = (
                scene.subject
                if scene.subject != PLAYER
                else scene.mentioned
                if scene.called != "they"
                else None
            )
            they = CHOSEN if last.effects[-1].verb == "choose" else they
            verbs = frozenset(effect.verb for effect in last.effects)
            context = replace(context, moment=last.moment, conditions=last.conditions, they=they, verbs=verbs)
        meanings += found
    return tidied(game, meanings, may_go_on), context


def _stands_alone(scene: Scene, statement: Statement) -> bool:
    """ "Queens skip, and everyone gets seven cards": the second half need not be about queens."""
    if not (scene.follows and scene.context.moment) or {raw.THEY, raw.THAT} & set(
        within(statement.parts, Person)
    ):
        return False
    found = []
    for follows in (False, True):
        trial = Scene(
            scene.game, scene.context if follows else replace(scene.context, moment=None), follows, []
        )
        try:
            found.append(meanings_of(trial, with_pieces(trial, statement)))
        except (Fork, Unreadable):
            return follows
    return found[0] == found[1] or scene.fork("This could go on from what was said before, or stand alone.")


def _said_again(scene: Scene, short: Statement) -> Statement:
    """ "So do kings" is the statement before, about other pieces."""
    before, old = scene.context.statement, scene.context.it
    if not (scene.follows and before and old and short.topic) or short.frames or short.otherwise:
        raise Unreadable("This does not say what is so of them.")
    named = {each for each in within(before, Pieces) if each not in (IT, scene.game.everything)}
    if named != {old}:
        raise Unreadable("It is not plain which pieces of the sentence before these are like.")
    new = short.topic.pieces
    again: Statement = changed(before, Pieces, lambda pieces: new if pieces == old else pieces)
    return again


def _scope(limit: Limit) -> Conditions:
    """When it applies."""
    must_play = limit.mode == "must" and limit.move == "plays" and not limit.pieces
    return (*limit.conditions, *[LAST_PIECE] * (limit.move == "goes_out"), *[CAN_PLAY] * must_play)


def _with_shared_conditions(scene: Scene, found: list[Meaning], in_one_sentence: bool) -> list[Meaning]:
    shared = []
    for meaning in found:
        shared.append(_sharing(scene, meaning, in_one_sentence))
        if isinstance(meaning, Limit):
            scene.context = replace(scene.context, limited=_scope(meaning))
            scene.follows = in_one_sentence = True
    return shared


def _sharing(scene: Scene, meaning: Meaning, in_one_sentence: bool) -> Meaning:
    """ "You must play if you can, no drawing" does not forbid all drawing."""
    limited = scene.context.limited
    if not isinstance(meaning, Limit) or meaning.mode != "forbid" or meaning.conditions:
        return meaning
    if scene.follows and scene.context.moment and meaning.move != "goes_out":
        raise Unreadable("This could be only for the moment just spoken of, or for the whole game.")
    is_of_a_piece = meaning.move in ("plays", "leads") and scene.follows
    if meaning.move in ("draws", "passes"):
        limited = tuple(each for each in limited if each != LAST_PIECE)
    if not limited or not (is_of_a_piece or meaning.move in ("draws", "passes")):
        return meaning
    if (in_one_sentence and limited == (CAN_PLAY,)) or scene.fork(
        "This could share the condition before it, or have none."
    ):
        move = "goes_out" if LAST_PIECE in limited else meaning.move
        return replace(meaning, move=move, conditions=tuple(each for each in limited if each != LAST_PIECE))
    return meaning


def _union(pieces: Sequence[Pieces]) -> Pieces | None:
    return pieces[0] | (_union(pieces[1:]) or pieces[0]) if pieces else None
