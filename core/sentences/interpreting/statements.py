"""Decides what kind of rule a statement is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from turnout.core.sentences import clauses as raw
from turnout.core.sentences.clauses import (
    Clause,
    Deed,
    Fact,
    Frame,
    Predicate,
    Predicates,
    Statement,
    Whoever,
)
from turnout.core.sentences.interpreting import lasting
from turnout.core.sentences.interpreting.limits import MOVES, Limits
from turnout.core.sentences.interpreting.references import points_back, with_the_unsaid
from turnout.core.sentences.interpreting.scene import FOR_TWO, INDEFINITE, Scene
from turnout.core.sentences.interpreting.triggers import triggered
from turnout.core.sentences.meaning import (
    EVERYONE,
    NEXT,
    PLAYER,
    Among,
    Flag,
    Meaning,
    Moment,
    Person,
    Shows,
    changed,
    within,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable

_EVERYBODY = (None, raw.YOU, raw.THEY, raw.THAT, raw.WE, raw.NOBODY, EVERYONE, PLAYER, *INDEFINITE)


def meanings_of(scene: Scene, statement: Statement) -> list[Meaning]:
    statement = _with_subject_in_front(scene, with_the_unsaid(scene, statement))
    if Person("attacker") in within(statement.frames, Person):  # "if someone plays a two on you"
        seen = {Person("attacker"): raw.SOMEONE, raw.YOU: Person("next")}
        parts = tuple(
            replace(p, subject=raw.YOU) if isinstance(p, Clause) and p.subject is None else p
            for p in statement.parts
        )
        statement = changed(replace(statement, parts=parts), Person, lambda person: seen.get(person, person))
    if Deed("do") in within(statement.parts, Deed):  # "if you can go, you have to"
        played = [
            each
            for each in within(statement.frames, Predicate)
            if each.mood == "may" and each.deed.verb == "play"
        ]
        if len(played) != 1:
            raise Unreadable("This does not say what must be done.")
        statement = replace(
            statement,
            parts=changed(statement.parts, Deed, lambda deed: played[0].deed if deed == Deed("do") else deed),
        )
    if any(person == raw.YOU for person in within(statement, Person)):
        scene.called = "you"
    plays = any(deed.verb == "play" for deed in within(statement.frames, Deed)) or statement.topic is not None
    scene.will_follow_a_play = plays and not any(
        deed.verb in ("play", "lead", "go_out") for deed in within(statement.parts, Deed)
    )
    scene.is_for_two = any(
        frame.word in ("if", "only if") and frame.items == (FOR_TWO,) for frame in statement.frames
    )
    for frame in statement.frames:
        if frame.place == "before":
            scene.enter(frame)
    unnamed = [frame.place for frame in statement.frames if Person("unnamed") in within(frame, Person)]
    scene.is_unnamed = bool(unnamed)
    scene.is_tied = Flag("tie") in within(statement.frames, Flag)
    steps = [_steps(part) for part in statement.parts]
    ends_turn = any(deed.verb in ("end_turn", "miss", "pass") for deed in within(statement.parts, Deed))
    has_moment = (
        (ends_turn and bool(scene.conditions))
        or scene.moment is not None
        or (
            statement.topic is not None
            and Clause(EVERYONE, Predicates((Predicate(Deed("draw")),))) in statement.parts
        )
        or any(_tells_of_a_move(scene, frame) for frame in statement.frames)
    )
    sorts = [{_sort(scene, step, has_moment) for step in each if not _plays_on(step, each)} for each in steps]
    if all(each == {"effect"} for each in sorts):
        return triggered(scene, statement)
    if scene.context.moment and not statement.frames and points_back(statement):
        raise Misparsed("That would hold all game, and not only for the player just spoken of.")
    if set(unnamed) - {"before"}:
        how = "on" if scene.game.has_a_top else "after"
        raise Unreadable(f"Say what may be played {how} what.")
    if statement.otherwise:
        raise Unreadable("'Otherwise' can only follow something that happens.")
    if any("effect" in each for each in sorts):
        return _mixed(scene, statement, steps, has_moment)
    flat = [step for each in steps for step in each]
    after_a_limit = scene.context.has_limit or any("limit" in each for each in sorts)
    if after_a_limit and any(isinstance(step, Fact) and step.bare for step in flat):
        raise Unreadable("This 'no' could spell out the limit beside it, or change the deck. Say which.")
    _enter_the_rest(scene, statement, flat)
    return [meaning for step in flat for meaning in _lasting(scene, step, flat)]


def _plays_on(step: Clause | Fact, steps: Sequence[Clause | Fact]) -> bool:
    """ "... draws two and then plays" is no limit on playing."""
    return (
        step is not steps[0]
        and isinstance(step, Clause)
        and step.predicates.items[0] in (Predicate(Deed("play"), m) for m in ("", "may", "gets to"))
    )


def _mixed(
    scene: Scene, statement: Statement, steps: list[list[Clause | Fact]], has_moment: bool
) -> list[Meaning]:
    """ "Aces are wild and reverse the direction": without conditions, each part is a rule of its own."""
    if statement.frames or not statement.topic:
        raise Misparsed("This mixes what happens with what is allowed or always so. Say a sentence for each.")
    flat = [step for each in steps for step in each]
    effects = tuple(step for step in flat if _sort(scene, step, has_moment) == "effect")
    rest = [step for step in flat if step not in effects]
    found = [meaning for step in rest for meaning in _lasting(scene, step, rest)]
    scene.called = ""
    return found + triggered(scene, replace(statement, parts=effects))


def _enter_the_rest(scene: Scene, statement: Statement, steps: Sequence[Clause | Fact]) -> None:
    subjects = [step.subject for step in steps if isinstance(step, Clause)]
    if not scene.called and any(subject in (*INDEFINITE, raw.NOBODY, EVERYONE) for subject in subjects):
        scene.called = "they"
    scene.subject, scene.mentioned = PLAYER, None
    for frame in statement.frames:
        if frame.place != "before":
            if frame.word == "only if" and len(steps) != 1:
                raise Unreadable("It is not plain what 'only' rules out here.")
            scene.enter(frame)
    scene.only_if = any(frame.word == "only if" for frame in statement.frames)
    if scene.only_if:
        scene.focus = scene.focus or list(scene.conditions)


def _steps(part: Clause | Fact) -> list[Clause | Fact]:
    """One verb at a time."""
    if isinstance(part, Fact):
        return [part]
    items = part.predicates.items
    if part.predicates.either and not all(
        each.mood in ("may", "may not", "not", "need not") or part.subject == raw.NOBODY for each in items
    ):
        return [part]
    found: list[Clause | Fact] = []
    for each in items:
        inner = each.deed.then if each.deed.verb == "make" else ()
        lasts = inner and all(
            one.deed.verb in ("dealt", "begin")
            or (one.deed.verb in ("play", "lead") and one.mood == "gets to")
            for one in inner
        )
        if lasts and not each.mood:
            found += [
                Clause(
                    each.deed.other,
                    Predicates(
                        (
                            replace(
                                one,
                                deed=replace(one.deed, conditions=one.deed.conditions + each.deed.conditions),
                            ),
                        )
                    ),
                )
                for one in inner
            ]
        else:
            found.append(replace(part, predicates=Predicates((each,))))
    return found


def _tells_of_a_move(scene: Scene, frame: Frame) -> bool:
    clauses = [item for item in frame.items if isinstance(item, Clause)]
    happens = any(scene.happens(each) for clause in clauses for each in clause.predicates.items)
    return frame.word == "if" and (happens or any(isinstance(item, Moment) for item in frame.items))


def _with_subject_in_front(scene: Scene, statement: Statement) -> Statement:
    """ "Whoever plays a king goes again" is "If someone plays a king, they go again"."""
    first = statement.parts[0]
    if (
        not isinstance(first, Clause)
        or first.only
        or not isinstance(first.subject, Whoever)
        or first.subject.among.name in ("others", "nobody")
    ):
        return statement
    whoever, verbs = first.subject, [each.deed for each in first.predicates.items]
    happens = any(scene.happens(each) for each in whoever.predicates.items)
    is_picked = any(lasting.picks(deed) for deed in verbs) or Flag("tie") in within(statement.frames, Flag)
    moves = [frame for frame in statement.frames if _tells_of_a_move(scene, frame)]
    shared = all(
        isinstance(item, Moment) and not item.name.startswith("turn")
        for frame in moves
        for item in frame.items
    )
    ends = any(deed.verb == "end_game" for deed in within(statement.parts[1:], Deed))
    if (is_picked and not happens) or not shared or (ends and not happens):
        return statement
    if (
        whoever.among.name == "first"
        and happens
        and not any(deed.verb in ("win", "lose", "end_game") for deed in verbs)
    ) and any(each.deed.verb != "go_out" for each in whoever.predicates.items):
        raise Unreadable("A rule applies every time, and cannot tell who was the first.")
    called = raw.YOU if raw.YOU in within(statement, Person) else raw.SOMEONE
    opening = Frame("if", (Clause(called, whoever.predicates),), place="before")
    timed = [replace(frame, place="before") for frame in moves]
    frames = (*timed, opening, *(frame for frame in statement.frames if frame not in moves))
    return replace(statement, parts=(replace(first, subject=PLAYER), *statement.parts[1:]), frames=frames)


def _sort(scene: Scene, step: Clause | Fact, has_moment: bool) -> str:
    """Whether a verb is something that happens, a limit on a move, or something that holds all game."""
    if isinstance(step, Fact):
        return "lasting"
    if step.predicates.either:
        return "effect"
    (predicate,) = step.predicates.items
    deed, mood = predicate.deed, predicate.mood
    if lasting.is_lasting(scene, step, has_moment) or (scene.is_tied and deed.verb in ("win", "lose")):
        return "lasting"
    if (
        deed.verb not in MOVES
        or step.subject == raw.VICTIM
        or (deed.verb == "end_turn" and mood not in ("may not", "not"))
    ):
        return "effect"
    if (
        deed.verb in ("draw", "pass", "discard")
        and mood in ("", "must", "gets to")
        and step.subject != raw.NOBODY
    ):
        counts_draws = deed.way in ("per_turn", "at_most") or (deed.only and not has_moment)
        is_bare = (
            deed.verb == "draw" and deed.amount in (None, "until") and not has_moment and not scene.follows
        )
        is_passing = deed.verb == "pass" and not scene.game.has("pass")
        is_passing |= deed.verb == "discard" and scene.game.has("trick") and not has_moment
        if not (counts_draws or is_passing or (is_bare and step.subject in _EVERYBODY)):
            return "effect"
    return "limit"


def _lasting(scene: Scene, step: Clause | Fact, steps: Sequence[Clause | Fact]) -> list[Meaning]:
    if (
        isinstance(step, Fact)
        or step.predicates.items[0].deed.verb not in MOVES
        or _sort(scene, step, scene.moment is not None) == "lasting"
    ):
        return lasting.meanings(scene, step)
    (predicate,) = step.predicates.items
    if (
        step is not steps[0]
        and isinstance(steps[0], Clause)
        and lasting.picks(steps[0].predicates.items[0].deed)
    ):
        return lasting.opening_play(scene, predicate)
    inner = replace(scene, conditions=list(scene.conditions), focus=list(scene.focus))
    if (
        predicate.deed.verb in ("pass", "pass_on")
        and inner.moment in (Moment("deal_begins"), Moment("game_begins"))
        and "pieces_passed" in scene.game.settings
    ):
        inner.moment = None  # that is when pieces are passed anyway
    step, predicate = _after_that_move(inner, step, predicate)
    _as_conditions(inner)
    predicate = _for_the_player(inner, step, predicate)
    if scene.only_if:
        predicate = (
            replace(predicate, deed=replace(predicate.deed, only=True))
            if predicate.mood == "may"
            else predicate
        )
    return Limits(inner, predicate).meanings()


def _after_that_move(scene: Scene, step: Clause, predicate: Predicate) -> tuple[Clause, Predicate]:
    """A limit on playing what was just drawn, or on what the next player puts on a piece."""
    moment, deed = scene.moment, predicate.deed
    if not moment or not moment.pieces or moment.pieces.traits or deed.verb != "play":
        return step, predicate
    if moment.name == "draws" and deed.things and deed.things.pieces == moment.pieces:
        scene.moment, drawn = Moment("draws"), moment.pieces & scene.game.having("drawn")
        return step, replace(predicate, deed=replace(deed, things=replace(deed.things, pieces=drawn)))
    is_plain = scene.game.has("discards") and not scene.conditions and deed.things is not None
    if moment.name == "plays" and step.subject == NEXT and is_plain:
        scene.is_unnamed = True
        return replace(step, subject=PLAYER), predicate
    return step, predicate


def _as_conditions(scene: Scene) -> None:
    """A limit holds at no one moment, but a move in front of it may describe the position."""
    moment, scene.moment = scene.moment, None
    if moment is None:
        return
    if moment == Moment("turn_begins") and "turn_draw" in scene.game.settings and not scene.conditions:
        return
    if moment.name == "draws" and (not moment.pieces or moment.pieces == scene.game.having("playable")):
        scene.conditions.append(Flag("has_drawn", person=PLAYER))
    elif moment == Moment("leads"):
        scene.conditions.append(Flag("leading"))
    elif moment.name == "goes_out" and moment.pieces:  # "If your last card is an eight, ..."
        scene.conditions += [Flag("last_piece"), Shows("piece", moment.pieces)]
    elif moment == Moment("game_begins"):
        scene.conditions.append(Flag("first_move"))
    elif moment.name == "plays" and moment.pieces and scene.is_unnamed:  # "On a king, ..."
        scene.conditions.append(Shows("top", moment.pieces))
    else:
        raise Unreadable(
            "A move can make something happen, but cannot change what is allowed afterwards."
            " For that, say 'A player may not ... on ...'."
        )


def _for_the_player(scene: Scene, step: Clause, predicate: Predicate) -> Predicate:
    """The same limit said of the player in turn, with a condition if it is only for some."""
    subject, deed = step.subject, predicate.deed
    if deed.verb in ("play", "lead") and deed.other:
        subject = deed.other
    among = subject.among if isinstance(subject, Whoever) else subject
    if among == raw.NOBODY:
        if predicate.mood not in ("", "may", "gets to", "must"):
            raise Unreadable("With two negatives, it is not plain what is meant.")
        predicate = replace(predicate, mood="need not" if predicate.mood == "must" else "may not")
    if isinstance(subject, Whoever):
        conditions = scene.stated(PLAYER, subject.predicates)
    elif subject in _EVERYBODY:
        conditions = ()
    else:
        assert subject is not None
        person = scene.person(subject)
        if person.name not in lasting.FIXED:
            raise Unreadable("A limit is on whoever's turn it is. Say 'A player may not ...', and when.")
        conditions = (Among(PLAYER, person),)
        if person.name == "opener" and Flag("first_move") in deed.conditions:
            conditions = ()
    scene.conditions += conditions
    if step.only:
        if not conditions or predicate.mood != "may":
            raise Unreadable("It is not plain what 'only' rules out here.")
        scene.focus = list(conditions)
        predicate = replace(predicate, deed=replace(deed, only=True))
    return predicate
