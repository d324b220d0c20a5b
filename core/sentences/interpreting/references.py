"""What "it", "ones", "a player" and the agent of a passive stand for, before a statement is read."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences import clauses as raw
from turnout.core.sentences.clauses import (
    IT,
    Clause,
    Deed,
    Fact,
    Predicate,
    Statement,
    Things,
    Whoever,
)
from turnout.core.sentences.interpreting import lasting
from turnout.core.sentences.interpreting.limits import MOVES
from turnout.core.sentences.interpreting.scene import Scene
from turnout.core.sentences.meaning import (
    EVERYONE,
    Flag,
    Measure,
    Person,
    Pieces,
    changed,
    within,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable


def _with_the_ones(scene: Scene, statement: Statement) -> Statement:
    """After "red queens", "black ones" are black queens."""
    game = scene.game
    in_order = within((statement.topic, statement.parts, statement.frames), Pieces)
    others = [each for each in in_order if each not in (IT, game.everything) and not each.traits]
    earlier = others[0] if others else scene.context.it

    def resolved(pieces: Pieces) -> Pieces:
        if raw.ONES not in pieces.traits:
            return pieces
        if any(sort.traits - {raw.ONES} for sort in pieces.sorts):
            raise Misparsed(f"Name the {game.plural} in place of 'ones'.")
        pieces = Pieces.of(pieces.kinds)
        if not earlier or earlier.traits:
            return pieces
        ranks = [
            word.kinds
            for word in game.words("piece")
            if word.facet == "number" and word.kinds & earlier.kinds
        ]
        alike = game.of(frozenset[str]().union(*ranks))
        if ranks and alike != game.everything and not game.has_blanks:
            return pieces & alike
        if pieces & earlier and pieces - earlier:
            raise Unreadable(f"'Ones' could be any such {game.plural}, or only those just spoken of.")
        return pieces

    found: Statement = changed(statement, Pieces, resolved)
    return found


def with_pieces(scene: Scene, statement: Statement) -> Statement:
    """With the pieces that "it" and "them" stand for."""
    statement = _with_the_ones(scene, statement)
    game, topic = scene.game, statement.topic
    if topic and topic.how == "other":
        if not scene.context.counted:
            raise Unreadable("No pieces have been named for these to be the others.")
        statement = replace(statement, topic=Things(topic.pieces - scene.context.counted))
    before = [frame for frame in statement.frames if frame.place == "before"]
    in_order = (statement.topic, *before, statement.parts, statement.frames)
    named = [each for each in within(in_order, Pieces) if each != IT and each != game.everything]
    drawn = any(deed.verb == "draw" for deed in within((*before, *within(statement.parts, Whoever)), Deed))
    if drawn and not topic and (not named or named[0] == game.having("playable")):
        scene.it = game.having("drawn")
    elif topic and topic.pieces == IT:
        scene.it = scene.context.it
    else:
        scene.it = statement.topic.pieces if statement.topic else named[0] if named else scene.context.it
    best = next(within(in_order, Measure), None)
    if best and best.name in ("highest", "lowest") and not topic:
        scene.it = (best.pieces or game.everything) & game.having(best.name)
    added = [fact.meaning for fact in within(statement.parts, Fact) if isinstance(fact.meaning, lasting.Add)]
    if added:
        scene.it = Pieces.of(frozenset([added[0].spare]), "added")
    if IT not in within(statement, Pieces):
        return statement
    can_play = any(flag.name == "can_play" for flag in within(statement, Flag))
    if (
        not named
        and not topic
        and (can_play or any(things.pieces == game.everything for things in within(statement, Things)))
    ):
        scene.it = scene.it if scene.it and not can_play else game.everything
    if not scene.it:
        raise Misparsed(f"No {game.noun} has been named for 'it' or 'them' to stand for.")
    it = scene.it
    resolved: Statement = changed(statement, Pieces, lambda pieces: it if pieces == IT else pieces)
    return resolved


def with_the_unsaid(scene: Scene, statement: Statement) -> Statement:
    """With somebody for the agent of a passive, and for "a player"."""
    has_you = raw.YOU in within(statement.parts, Person)
    is_a_notice = has_you and not scene.context.says_you
    is_a_notice &= all(each.mood and each.deed.verb in MOVES for each in within(statement.parts, Predicate))
    is_of_leading = all(each.mood and each.deed.verb == "lead" for each in within(statement.parts, Predicate))
    is_a_moment = all(frame.word == "if" for frame in statement.frames if raw.AGENT in within(frame, Person))
    stands_for = {
        # Beside "you", a passive leaves open whether it is you who plays.
        raw.AGENT: Person("unnamed") if has_you and is_a_moment else raw.SOMEONE,
        # "Drawing is not allowed if a player can play" is about one player throughout.
        raw.A_PLAYER: raw.YOU if is_a_notice else raw.SOMEONE,
        raw.LEADER: raw.YOU if is_of_leading else Person("leaders"),
    }
    if scene.context.named not in (None, EVERYONE) and points_back(statement):
        stands_for |= dict.fromkeys((raw.THEY, raw.THAT), scene.context.named or EVERYONE)
    found: Statement = changed(statement, Person, lambda person: stands_for.get(person, person))
    return found


def points_back(statement: Statement) -> bool:
    """Whether it has a "they", and names nobody for that to stand for."""
    people = set(within(statement, Person)) - {raw.SUBJECT}
    subjects = [part.subject for part in statement.parts[:1] if isinstance(part, Clause)]
    return people <= {raw.THEY, raw.THAT} and any(each in (raw.THEY, raw.THAT) for each in subjects)
