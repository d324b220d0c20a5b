"""Statements in which something happens, as rules with a moment."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences import clauses as raw
from turnout.core.sentences.clauses import Clause, Deed, Frame, Statement
from turnout.core.sentences.interpreting import lasting
from turnout.core.sentences.interpreting.conditions import LAST_PIECE, for_anyone, of_the_piece, plain, tested
from turnout.core.sentences.interpreting.counting import (
    all_that_count,
    counted_for_each,
    counted_in_hand,
    counted_when_taken,
)
from turnout.core.sentences.interpreting.effects import Effects
from turnout.core.sentences.interpreting.limits import CANNOT_PLAY, Limits, setting
from turnout.core.sentences.interpreting.scene import INDEFINITE, Scene
from turnout.core.sentences.meaning import (
    CHOSEN,
    EACH,
    EVERYONE,
    PLAYER,
    SHARED_MOMENTS,
    Among,
    Compare,
    Condition,
    Effect,
    Ending,
    Flag,
    Meaning,
    Measure,
    Moment,
    Person,
    Pieces,
    Property,
    Setting,
    Shows,
    Trigger,
    changed,
    within,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable

_SCORING = ("score", "bonus", "penalty", "lose_points")
_FROM_THE_MOVER = ("following", "next", "previous", "after_next", "last_player", "chosen")


def triggered(scene: Scene, statement: Statement) -> list[Meaning]:
    parts = [part for part in statement.parts if isinstance(part, Clause)]
    later = [frame for frame in statement.frames if frame.place != "before"]
    if not statement.topic and not statement.frames and _is_of_the_last_pieces(scene, parts):
        statement = replace(statement, topic=raw.Things(scene.it or raw.IT))
    if statement.topic and scene.moment is None:
        _caused(scene, statement)
    elif statement.topic and scene.moment and scene.moment.pieces != scene.it:
        raise Misparsed("This speaks of two moments. Say a sentence for each.")
    for frame in [frame for frame in later if _is_the_moment(scene, frame)]:
        later.remove(frame)
        if any(part.subject in INDEFINITE for part in parts[:1]) and not any(
            p in INDEFINITE for p in within(frame, Person)
        ):
            scene.called = scene.called or "they"
            parts[0] = replace(parts[0], subject=PLAYER)
        elif raw.THEY in within(frame, Person) and parts[0].subject not in (
            None,
            raw.THEY,
            PLAYER,
            raw.VICTIM,
        ):
            scene.person(parts[0].subject) if not isinstance(parts[0].subject, Person) or parts[
                0
            ].subject.name != "everyone" else None
            parts[0] = (
                replace(parts[0], subject=PLAYER) if parts[0].subject == Person("everyone") else parts[0]
            )
        scene.enter(frame)
    followed = scene.moment is None and _follow_on(scene, statement)
    if limit := _only_one_drawn(scene, parts):
        return limit
    if scene.moment is None and later and len(parts) == 1 and parts[0].subject is None:
        scene.subject = PLAYER
    if (
        scene.called == "you"
        and statement.topic
        and not any(p == raw.YOU for p in within(statement.frames, Person))
    ):
        scene.called = ""
    scene.only_if = [frame.word for frame in later] == ["if"]  # "queens only skip if ..."
    effects = Effects(scene, statement.topic is not None)
    for part in parts:
        effects.add(part)
    found = _with_later_conditions(scene, effects.found, later, parts)
    otherwise = Effects(scene, False)
    for other in statement.otherwise:
        if not isinstance(other, Clause) or not scene.conditions or scene.moment is None:
            raise Unreadable("'Otherwise' needs a moment, a condition and something that happens.")
        otherwise.add(other)
    if (
        Flag("stocked") in scene.even_if
    ):  # "if there are any left": nothing is drawn from an empty stock anyway
        if not any(effect.verb == "draw" for effect in found):
            raise Unreadable("It is not plain what there must be some of.")
    elif scene.even_if and scene.even_if != [Flag("matches", False)]:
        plain(scene, scene.even_if, scene.moment.name if scene.moment else "", True)
    if (
        followed
        and len(scene.conditions) > len(scene.context.conditions)
        and scene.context.verbs & {e.verb for e in found}
    ):
        raise Unreadable(
            "Rules add up, so both would happen. To make an exception, say 'unless' in the first."
        )
    if scene.moment == Moment("deal_ends") and not otherwise.found and (target := _target(scene, found)):
        return [target]
    if scene.moment is None and (whole := _without_a_moment(scene, found, parts)):
        return whole
    return _finished(scene, found, otherwise.found, effects.optional)


def _is_of_the_last_pieces(scene: Scene, parts: list[Clause]) -> bool:
    """In "jacks go on anything, and you name the suit", the second half is about jacks too."""
    names_suit = [deed.verb for deed in within(tuple(parts), Deed)] == ["name_suit"]
    return names_suit and scene.follows and scene.it is not None and scene.context.moment is None


def _only_one_drawn(scene: Scene, parts: list[Clause]) -> list[Meaning]:
    """ "When you draw, you take only one" is a limit, not one more."""
    deeds = [each.deed for part in parts for each in part.predicates.items]
    if (
        scene.moment != Moment("draws")
        or scene.conditions
        or len(deeds) != 1
        or parts[0].subject not in (None, raw.YOU, raw.THEY, PLAYER)
    ):
        return []
    if deeds[0].verb != "draw" or not deeds[0].only or deeds[0].amount != 1 or deeds[0].way:
        return []
    return Limits(scene, parts[0].predicates.items[0]).meanings()


def _caused(scene: Scene, statement: Statement) -> None:
    """ "Queens skip" is about playing one."""
    assert statement.topic and scene.it
    if statement.topic.how == "all" and not statement.topic.plural:
        raise Unreadable("A rule follows one piece at a time.")
    deeds = [deed.verb for deed in within(statement.parts, Deed) if deed.verb != "make"]
    is_taken = scene.game.has("trick") and all(verb in _SCORING for verb in deeds)
    pieces = None if scene.it == scene.game.everything else scene.it
    if not any(_is_the_moment(scene, frame) for frame in statement.frames):
        scene.moment = Moment("takes" if is_taken else "plays", pieces)
    elif not any(things.pieces == scene.it for things in within(statement.frames, raw.Things)):
        raise Misparsed("This speaks of two moments. Say a sentence for each.")


def _is_the_moment(scene: Scene, frame: Frame) -> bool:
    clauses = [item for item in frame.items if isinstance(item, Clause)]
    happens = any(scene.happens(each) for clause in clauses for each in clause.predicates.items)
    is_moment = happens or any(isinstance(item, Moment) for item in frame.items)
    return frame.word == "if" and is_moment and (scene.moment is None or not happens)


def _follow_on(scene: Scene, statement: Statement) -> bool:
    """Takes the moment of the statement before, if this one plainly goes on from it."""
    context = scene.context
    first = statement.parts[0]
    points_back = isinstance(first, Clause) and first.subject in (
        raw.THEY,
        raw.THAT,
        CHOSEN,
        Person("slowest"),
        PLAYER,
    )
    if statement.frames:
        has_own_subject = any(person in (*INDEFINITE, raw.YOU) for person in within(statement.frames, Person))
        of_the_piece = any(each.which == "piece" for each in within(statement.frames, Shows))
        points_back = of_the_piece or (points_back and not has_own_subject and not scene.conditions)
    elif scene.follows or "choose" in context.verbs:
        points_back = True
    if not points_back or context.moment is None:
        return False
    scene.moment = context.moment
    scene.conditions[:0] = context.conditions
    scene.mentioned = scene.subject = context.they
    return True


def _with_later_conditions(
    scene: Scene, effects: list[Effect], later: list[Frame], parts: list[Clause]
) -> list[Effect]:
    for frame in later:
        doers = [effect for effect in effects if effect.verb != "choose"]
        of_the_table = all(
            isinstance(item, Compare) and item.measure.name == "players" for item in frame.items
        )
        if (
            len(doers) > 1
            and scene.moment
            and (frame.word, frame.place) == ("if", "after")
            and not of_the_table
        ):
            raise Unreadable(
                "The condition could be for the last part, or for all. Put it first, or say two sentences."
            )
        if scene.subject is None or not any(
            person in (raw.THEY, raw.THAT, raw.SUBJECT) for person in within(frame, Person)
        ):
            scene.subject = scene.subject or PLAYER
        scene.enter(frame)
    for condition in list(scene.conditions):
        # "Everyone else draws, unless they hold a king" picks among them.
        if isinstance(condition, Among) and condition.person == EACH:
            scene.conditions.remove(condition)
            whole = replace(condition.group, test=())
            test = condition.group.test if condition.holds else lasting.negated(condition.group.test)
            group = tested(scene, replace(whole, test=test))
            effects = [replace(effect, who=group) if effect.who == whole else effect for effect in effects]
    return effects


def _without_a_moment(scene: Scene, effects: list[Effect], parts: list[Clause]) -> list[Meaning]:
    """Finds the moment in the conditions, or makes the rule an ending or a match."""
    game, conditions = scene.game, scene.conditions
    verbs = [effect.verb for effect in effects]
    if verbs == ["call"] and not conditions:
        conditions = scene.conditions = [Compare(Measure("after", PLAYER), "==", 1)]
    if counts := counted_in_hand(scene, effects):
        return [counts]
    by_tricks = [
        getattr(effect.who and effect.who.measure, "name", "") in ("tricks", "taken") for effect in effects
    ]
    if not conditions and all(by_tricks) and all(verb in _SCORING for verb in verbs):
        scene.moment = Moment("deal_ends")  # only then is it known who took the most
        return []
    if not conditions:
        return (
            [_by_amount(scene, effects)]
            if len(effects) == 1 and isinstance(effects[0].amount, Measure)
            else _no_moment()
        )
    if target := _target(scene, effects):
        return [target]
    if verbs[0] == "end_game" and (len(verbs) == 1 or (verbs[1:] == ["win"] and effects[1].who != PLAYER)):
        if any(
            each.measure.name == "score" and each.op == "==" for each in within(tuple(conditions), Compare)
        ):
            raise Unreadable("A total can jump past a number. Say 'when someone reaches' it.")
        winners = effects[1].who if verbs[1:] else None
        winners = None if winners == lasting.best(game) else winners
        return [Ending(plain(scene, for_anyone(plain(scene, conditions, "")), ""), winners)]
    is_down_to = [getattr(each, "measure", None) for each in conditions] in (
        [Measure("after", PLAYER)],
        [Measure("left", PLAYER)],
    )
    if verbs == ["call"] or (
        is_down_to and any(p.name in _FROM_THE_MOVER for p in within(tuple(effects), Person))
    ):
        scene.moment = Moment("plays")
        scene.conditions = list(
            changed(
                tuple(conditions),
                Measure,
                lambda m: replace(m, name="after") if m.name in ("held", "left") else m,
            )
        )
        return []
    if (
        any(isinstance(each, Shows) and each.which == "piece" for each in conditions)
        and not scene.context.moment
    ):
        scene.moment = Moment("plays")  # "if your tile has a river"
        return []
    if conditions == [Flag("has_drawn", person=PLAYER)]:  # "once a player has drawn"
        scene.moment, scene.conditions = Moment("draws"), []
        return []
    match conditions:
        case [Compare(Measure("drawn"), ">=", int(number)) as drawn] if (
            number > 1 and "draw_limit" in game.settings
        ):
            # "If you draw three cards": a condition is read before the last of them.
            scene.moment, scene.conditions = Moment("draws"), [replace(drawn, op="==", to=number - 1)]
            return []
    if CANNOT_PLAY in conditions:
        return _when_stuck(scene, effects)
    if (
        Flag("can_follow", False, PLAYER) in conditions
        or LAST_PIECE in conditions
        or any("following" in pieces.traits for pieces in within(tuple(conditions), Pieces))
        or any(e.which == "piece" for e in within(tuple(conditions), Shows))
    ):
        return _no_moment()
    measures = {measure.name for measure in within(tuple(conditions), Measure)}
    if (measures & {"score"} and game.has("score") and game.has("trick")) or (
        measures == {"score"} and verbs[0] == "set_score"
    ):
        scene.moment = Moment("deal_ends")
    elif "score" in measures and game.has("worth") and game.has("goes_out"):
        scene.moment = Moment("deal_ends")  # until then, a score is only what the hand would count
    elif measures & {"held", "left", "after", "score", "stock", "pips", "tricks"} or any(
        f.name == "state" for f in within(tuple(conditions), Flag)
    ):
        is_scoring = all(verb in _SCORING for verb in verbs)
        if is_scoring and measures & {"held", "left", "after", "pips"}:
            at_the_end = scene.fork("This could be scored at the end, or as soon as it is so.")
            scene.moment = Moment("deal_ends" if at_the_end else "any_time")
        else:
            scene.moment = Moment("any_time")
    else:
        return _no_moment()
    return []


def _no_moment() -> list[Meaning]:
    raise Misparsed(
        "This does not say when it happens. Begin with a moment, such as 'When someone plays ...'."
    )


def _by_amount(scene: Scene, effects: list[Effect]) -> Meaning:
    """ "You score a point for each trick." """
    (effect,) = effects
    assert isinstance(effect.amount, Measure)
    if effect.amount.name != "tricks" or effect.who not in (PLAYER, Person("everyone")):
        if counts := counted_for_each(scene, effects):
            return counts
        _no_moment()
    return Trigger(
        Moment("wins_trick"), (), (replace(effect, who=PLAYER, amount=effect.amount.times, way=""),)
    )


def _target(scene: Scene, effects: list[Effect]) -> Meaning | None:
    """A total that ends the game is what a match is played to."""
    reached = list(within(tuple(scene.conditions), Compare))
    if (
        len(reached) != 1
        or len(scene.conditions) != 1
        or any(not each.holds for each in within(tuple(scene.conditions), lasting.Some))
    ):
        return None
    (compare,) = reached
    if (
        compare.measure.name != "score"
        or compare.op not in ("reaches", ">=", ">")
        or not isinstance(compare.to, int)
    ):
        return None
    lowest = scene.game.vocabulary.lowest_wins
    best = lasting.best(scene.game)
    same = [Effect("end_game"), Effect("lose" if lowest else "win", PLAYER), Effect("win", best)]
    if all(effect in same for effect in effects):
        return setting(scene, "to", compare.to + (compare.op == ">"))
    if Effect("win", PLAYER) in effects and lowest and scene.game.has("goes_out"):
        raise Unreadable(
            "Points count against you in this game, so the first to reach a total cannot win by it.",
            [[Setting("to", compare.to)]],
        )
    return None


def _when_stuck(scene: Scene, effects: list[Effect]) -> list[Meaning]:
    """ "If you can't play, ..." is about the move that is made in place of a play."""
    game = scene.game
    ends = [effect for effect in effects if effect in (Effect("end_turn"), Effect("skip", PLAYER))]
    if not game.has("draw"):
        if any(effect.verb == "draw" for effect in effects):
            effects[:] = [effect for effect in effects if effect not in ends]
        elif ends:
            raise Unreadable(
                "A player who cannot play passes already. For more, say 'When someone passes, ...'."
            )
        scene.moment = Moment("passes")
        return []
    first = effects[0]
    if (
        first.verb != "draw"
        or first.who != PLAYER
        or first.way == "up to"
        or not isinstance(first.amount, int)
        or len(effects) != 2
        or not ends
    ):
        raise Unreadable(
            "A player who cannot play draws, as a move of their own."
            " Say what follows that, or how many they may draw.",
            instead=["When someone draws, their turn ends.", "A player may draw at most one card in a turn."],
        )
    more = [Effect("draw", PLAYER, first.amount - 1)] * (first.amount > 1)
    conditions = plain(scene, scene.conditions, "draws", True)
    one_at_a_time = [Setting("draw_one", True)] * ("draw_one" in game.settings)
    return [*one_at_a_time, Trigger(Moment("draws"), conditions, (*more, Effect("end_turn")))]


def _finished(scene: Scene, effects: list[Effect], otherwise: list[Effect], optional: bool) -> list[Meaning]:
    moment, game = scene.moment, scene.game
    assert moment is not None
    is_of_a_total = any(each.name == "score" for each in within(tuple(scene.conditions), Measure))
    if game.has("deals") and not is_of_a_total and any(effect.verb == "scale" for effect in effects):
        raise Unreadable(
            "This could be their total, or only their points in this deal, which no rule can scale."
        )
    if any(e.verb in ("set_score", "scale") for e in effects):
        scene.conditions = list(
            changed(tuple(scene.conditions), Compare, lambda compare: _exact_or_not(scene, compare))
        )
    if optional:
        scene.conditions = [each for each in scene.conditions if each != Flag("wished")]
    conditions = plain(scene, scene.conditions, moment.name, True)
    if not otherwise:
        pieces, conditions = of_the_piece(scene, moment.pieces, conditions)
        moment = replace(moment, pieces=pieces)
        for name, flag in (("goes_out", LAST_PIECE), ("leads", Flag("leading"))):
            if moment.name == "plays" and flag in conditions:
                moment, conditions = (
                    replace(moment, name=name),
                    tuple(each for each in conditions if each != flag),
                )
    if moment.pieces and moment.pieces.traits & {"playable", "not playable"}:
        raise Unreadable("Name the pieces that this is about.")
    if moment.name in SHARED_MOMENTS and any(
        p.name in _FROM_THE_MOVER for p in within((conditions, *effects), Person)
    ):
        raise Unreadable("It is nobody's move at that moment, so nobody is next, and nobody chooses.")
    if moment.name in SHARED_MOMENTS and PLAYER not in within(conditions, Person):
        effects = [_for_everyone(effect) for effect in effects]
    if any(effect.verb == "go_on" for effect in effects):
        effects = _going_on(scene, conditions, effects)
    if moment.name.endswith("the moon") and any(effect.verb in ("moon", "score") for effect in effects):
        lowers = [_bare(each) for each in effects] == [Effect("score", PLAYER, -26)]
        if not conditions and (effects == [Effect("moon")] or lowers):
            return [Setting("moon_subtracts", True)]
        if any(effect.verb == "moon" or (effect.verb == "score" and not effect.way) for effect in effects):
            raise Unreadable(
                "The others still add their points. For more on top of that, say 'bonus' or 'extra'."
            )
    found: list[Meaning] = []
    if any(effect.verb == "name_suit" for effect in effects):
        if moment.name != "plays" or not moment.pieces or conditions or otherwise:
            raise Unreadable("Naming the suit goes with playing a piece, whatever the position.")
        found.append(Property("names_suit", moment.pieces))
        effects = [effect for effect in effects if effect.verb != "name_suit"]
    if (
        moment.name in ("game_ends", "deal_ends")
        and not conditions
        and len(effects) == 1
        and effects[0].verb == "win"
    ):
        assert effects[0].who
        return [lasting.winner(game, effects[0].who)]
    if moment.name in ("game_ends", "deal_ends") and (counts := counted_for_each(scene, effects)):
        return [counts]
    effects = _less_the_games_own(scene, moment, effects)
    if restated := all_that_count(scene, conditions, effects):
        return [restated]
    is_taken = moment.name == "takes" and moment.pieces and len(effects) == 1 and not conditions
    if is_taken and (counts := counted_when_taken(scene, moment, effects[0])):
        return [counts]
    if (
        moment == Moment("turn_begins")
        and not conditions
        and len(effects) == 1
        and game.settings.get("turn_draw")
    ):
        effect, usual = effects[0], game.settings["turn_draw"]
        if (
            effect.verb == "draw"
            and effect.who == PLAYER
            and effect.way != "up to"
            and isinstance(effect.amount, int)
            and isinstance(usual, int)
        ):
            return [Setting("turn_draw", usual + effect.amount)]
    effects, otherwise = ([_bare(each) for each in some] for some in (effects, otherwise))
    return found + [
        Trigger(moment, conditions, lasting.in_order(tuple(effects)), tuple(otherwise), optional)
    ] * bool(effects)


def _less_the_games_own(scene: Scene, moment: Moment, effects: list[Effect]) -> list[Effect]:
    """A reverse card reverses already, and a rule that said so again would turn play back."""
    is_one = moment.pieces and moment.pieces.kinds <= scene.game.called("reverse").kinds
    rest = [
        effect for effect in effects if not (is_one and moment.name == "plays" and effect.verb == "reverse")
    ]
    if effects and not rest:
        raise Unreadable("Those reverse the direction already, and a rule can only add to what they do.")
    return rest


def _for_everyone(effect: Effect) -> Effect:
    if effect.other == PLAYER or (
        effect.who == PLAYER and effect.verb in ("win", "lose", "drop_out", "next", "swap")
    ):
        raise Unreadable("It is nobody's move at that moment, so this does not say who.")
    if effect.who != PLAYER:
        return effect
    return replace(effect, who=EVERYONE, amount=changed(effect.amount, Person, lambda _: EACH))


def _bare(effect: Effect) -> Effect:
    return replace(
        effect, way="" if effect.way == "extra" else effect.way, then=tuple(map(_bare, effect.then))
    )


def _exact_or_not(scene: Scene, compare: Compare) -> Compare:
    if compare.op != "reaches":
        return compare
    return replace(
        compare, op="==" if scene.fork("This could mean exactly that total, or that and more.") else ">="
    )


def _going_on(scene: Scene, conditions: tuple[Condition, ...], effects: list[Effect]) -> list[Effect]:
    """ "... and the game goes on" is so anyway, where the rule lowers a total before it is looked at."""
    if not any(effect.verb in ("set_score", "scale", "drop_out") for effect in effects):
        raise Unreadable("A sentence can end the game, but cannot keep it from ending.")
    return [effect for effect in effects if effect.verb != "go_on"]
