"""Statements of what holds all game: the deal, the deck, open hands, who begins and who wins."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences import clauses as raw
from turnout.core.sentences.clauses import Clause, Deed, Fact, Predicate, Whoever
from turnout.core.sentences.interpreting.conditions import plain, tested
from turnout.core.sentences.interpreting.limits import setting
from turnout.core.sentences.interpreting.scene import INDEFINITE, Scene
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    CHOSEN,
    EACH,
    EVERYONE,
    OTHERS,
    PLAYER,
    Add,
    Among,
    Compare,
    Conditions,
    Deal,
    Effect,
    Either,
    Flag,
    Limit,
    Meaning,
    Measure,
    Moment,
    Open,
    Person,
    Pick,
    Pieces,
    Property,
    Setting,
    Some,
    changed,
    negated,
    within,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable

__all__ = ["Add", "Some", "negated"]

FIXED = (
    "youngest",
    "oldest",
    "dealer",
    "opener",
    "second",
    "seat",
    "after_dealer",
    "leaders",
    "trailers",
    "most",
    "fewest",
)
_ALL = (None, raw.YOU, raw.WE, raw.THEY, EVERYONE, PLAYER, *INDEFINITE)
_AT_THE_START = (Moment("game_begins"), Moment("deal_begins"))
_AT_THE_END = (Moment("game_ends"), Moment("deal_ends"))
_FIRST_TRICK = Compare(Measure("trick"), "==", 1)
_TIE = Flag("tie")


def picks(deed: Deed) -> bool:
    """Whether the verb says who begins, or who wins a tie."""
    leads_off = deed.verb == "lead" and (_FIRST_TRICK in deed.conditions or deed == Deed("lead"))
    return deed.verb in ("begin", "second") or leads_off or deed.way == "open" or _TIE in deed.conditions


def is_lasting(scene: Scene, step: Clause, has_moment: bool) -> bool:
    (predicate,) = step.predicates.items
    deed, subject = predicate.deed, step.subject
    is_named = isinstance(subject, Whoever) or (
        subject not in (*_ALL, raw.NOBODY, raw.VICTIM) and subject != Person("opener")
    )
    at_the_start = scene.moment in _AT_THE_START
    match deed.verb:
        case "dealt":
            return True
        case "draw":
            each_starts = subject in (EVERYONE, OTHERS, raw.WE) or getattr(subject, "name", "") in FIXED[:5]
            each_starts |= subject is None and bool(scene.conditions)  # "with four players, each takes six"
            in_play = has_moment or (scene.follows and scene.context.moment) or _about_play(scene)
            least = 5 if scene.game.has("draw") or "turn_draw" in scene.game.settings else 3
            is_a_hand = isinstance(deed.amount, int) and deed.amount >= least and not deed.way
            return each_starts and is_a_hand and not in_play and predicate.mood in ("", "must")
        case "get":
            return at_the_start or not (
                has_moment or (scene.follows and scene.context.moment) or _about_play(scene)
            )
        case "show":
            in_play = (
                has_moment or bool(scene.conditions) or (scene.follows and scene.context.moment is not None)
            )
            return not in_play and subject in (EVERYONE, raw.WE) and deed == Deed("show", amount="all")
        case "open" | "hide":
            return not has_moment or at_the_start
        case "see" if _is_seen_by_all(step) and scene.conditions:
            return not has_moment
        case "see":
            return (
                not has_moment
                and not scene.conditions
                and (predicate.mood in ("may", "may not") or subject in (raw.NOBODY, EVERYONE, raw.WE))
                and not scene.follows
            )
        case "begin" | "second":
            return not has_moment or at_the_start
        case "lead" | "play":
            holds = isinstance(subject, Whoever) or getattr(subject, "measure", None) is not None
            return (
                picks(deed)
                and is_named
                and not has_moment
                and (predicate.mood in ("", "gets to") or (holds and predicate.mood == "must"))
                and (holds or not deed.things)
            )
        case "give":
            return not has_moment and not scene.follows and "pieces_passed" in scene.game.settings
        case "win" | "lose":
            is_best = isinstance(subject, Person) and subject.name in (
                "most",
                "fewest",
                "leaders",
                "trailers",
            )
            return _TIE in (*deed.conditions, *scene.conditions) or (
                is_named
                and not has_moment
                and not scene.conditions
                and (is_best or not isinstance(subject, Whoever))
            )
    return False


def _is_seen_by_all(step: Clause) -> bool:
    (predicate,) = step.predicates.items
    is_allowed = predicate.mood in ("", "may", "gets to")
    return is_allowed and step.subject in (EVERYONE, OTHERS) and predicate.deed.other in (raw.YOU, raw.THEY)


def _about_play(scene: Scene) -> bool:
    return any(
        not (isinstance(each, Compare) and each.measure.name == "players") for each in scene.conditions
    )


def best(game: Lexicon) -> Person:
    return Person("fewest" if game.vocabulary.lowest_wins else "most", Measure("score", EACH))


def winner(game: Lexicon, who: Person) -> Meaning:
    if who.measure == Measure("score", EACH):
        return Setting("wins", "highest" if who.name == "most" else "lowest")
    if who.name not in ("most", "fewest") and not who.test:
        raise Unreadable("This does not say when they win.")
    return Pick("winner", who)


def meanings(scene: Scene, step: Clause | Fact) -> list[Meaning]:
    if isinstance(step, Fact):
        return _fact(scene, step)
    (predicate,) = step.predicates.items
    deed = predicate.deed
    conditions = (*scene.conditions, *scene.settled(deed.conditions, PLAYER))
    if scene.moment and scene.moment not in (_AT_THE_END if deed.verb in ("win", "lose") else _AT_THE_START):
        raise Unreadable("That is settled before play begins, so it cannot follow a move.")
    if deed.verb == "see" and conditions and _is_seen_by_all(step):
        return [_open_while(scene, PLAYER, conditions)]
    if deed.verb == "see":
        return [_sees(scene, step, conditions)]
    if predicate.mood not in ("", "must", "gets to") or step.subject == raw.NOBODY:
        raise Unreadable("Say what is so, not what may be or is not.")
    if step.only and deed.verb not in ("open",):
        raise Unreadable("It is not plain what 'only' rules out here.")
    match deed.verb:
        case "dealt" | "get" | "draw":
            assert deed.amount is not None
            if not isinstance(deed.amount, int):
                raise Unreadable("Say how many, as a number.")
            return [
                _deal(
                    scene,
                    Deal(_whom(scene, step.subject), deed.amount, deed.way == "extra"),
                    conditions,
                    deed.usual,
                )
            ]
        case "open" if conditions or isinstance(step.subject, Whoever):
            return [_open_while(scene, step.subject, conditions)]
        case "open" | "hide" | "show":
            _unconditional(conditions)
            who = _whom(scene, step.subject)
            if deed.verb == "hide" and who != EVERYONE:
                raise Unreadable("Hands are hidden for everyone or for nobody.")
            return [Open("hidden" if deed.verb == "hide" else "hands", who)]
        case "give":
            _unconditional(conditions)
            step_round = {"left": 1, "next": 1, "right": -1, "previous": -1, "opposite": 2}.get(
                getattr(deed.other, "name", "")
            )
            if (
                step.subject not in _ALL
                or deed.things
                or deed.way == "random"
                or not step_round
                or not isinstance(deed.amount, int)
            ):
                raise Unreadable("A sentence can say how many are passed, and which way.")
            changes = [setting(scene, "pieces_passed", deed.amount)] * (
                scene.game.settings["pieces_passed"] != deed.amount
            )
            return [*changes, Setting("pass_direction", step_round)]
        case "win" | "lose":
            return [_wins(scene, step, conditions)]
    if not picks(deed):
        raise Misparsed("This does not say when it happens.")
    return _begins(scene, step, conditions)


def _unconditional(conditions: Conditions) -> None:
    if conditions:
        raise Unreadable("That holds for the whole game, so it cannot depend on a condition.")


def _open_while(scene: Scene, subject: Person | Whoever | None, conditions: Conditions) -> Open:
    """A hand that lies face up for as long as its player holds or has scored so much."""
    if isinstance(subject, Whoever) and subject.among == raw.ANYONE:
        conditions += scene.stated(PLAYER, subject.predicates)
    elif subject not in (None, raw.YOU, raw.THEY, raw.THAT, PLAYER, *INDEFINITE):
        raise Unreadable("A hand can be open all game, or while its own player holds or has scored so much.")
    test = plain(scene, changed(conditions, Person, lambda person: EACH if person == PLAYER else person), "")
    if not all(isinstance(each, Compare) and each.measure.person == EACH for each in test):
        raise Unreadable("A hand can be open all game, or while its own player holds or has scored so much.")
    return Open("hands", replace(EVERYONE, test=test))


def _whom(scene: Scene, subject: Person | Whoever | None) -> Person:
    if subject in _ALL:
        return EVERYONE
    if subject == OTHERS and scene.dealt_to:
        return replace(EVERYONE, test=(Among(EACH, scene.dealt_to, False),))
    assert subject is not None
    person = scene.person(subject)
    if isinstance(subject, Whoever) or (person.name not in FIXED and not person.test):
        raise Unreadable(
            "Before play begins, that is nobody yet. Name a player such as the youngest or the dealer."
        )
    return person


def _deal(scene: Scene, deal: Deal, conditions: Conditions, usual: object) -> Deal:
    conditions = plain(scene, conditions, "")
    if any(measure.name not in ("players", "deal") for measure in within(conditions, Measure)) or any(
        within(conditions, Flag)
    ):
        raise Unreadable("The deal can depend only on the number of players.")
    if usual is not None and usual not in scene.game.deals.values():
        numbers = " or ".join(map(str, sorted(set(scene.game.deals.values())))) or "nothing"
        raise Unreadable(f"This game deals {numbers}, not {usual}.")
    if deal.number == 0 or (deal.number < 0 and not deal.relative):
        raise Unreadable("A player must be dealt something.")
    if deal.relative and deal.who.test and scene.dealt_to not in (None, EVERYONE):
        raise Unreadable(
            "This could be counted from the usual deal, or from the one just given. Say the number."
        )
    scene.dealt_to = deal.who
    return replace(deal, conditions=conditions)


def _sees(scene: Scene, step: Clause, conditions: Conditions) -> Meaning:
    _unconditional(conditions)
    (predicate,) = step.predicates.items
    if predicate.deed.way == "it":
        raise Misparsed("It is not plain what 'it' or 'them' is. Say whose hand.")
    whose = predicate.deed.other
    allowed = (predicate.mood in ("may", "gets to", "")) != (step.subject == raw.NOBODY)
    if step.subject == raw.NOBODY and allowed:
        raise Unreadable("With two negatives, it is not plain what is meant.")
    if step.subject in (*_ALL, raw.NOBODY, OTHERS) and isinstance(whose, Person):
        if whose in (EVERYONE, OTHERS, raw.ANYONE, CHOSEN, raw.YOU, raw.WE, raw.ANOTHER) and not (
            whose == raw.YOU and step.subject == raw.YOU
        ):
            return Open("hands" if allowed else "hidden")
        if allowed and whose.name == "partner":
            return Open("partners")
        if allowed and whose.name in FIXED:
            return Open("hands", whose)
    raise Unreadable("A hand can be open to everyone, or to a partner.")


def _picked(scene: Scene, subject: Person | Whoever | None) -> Person:
    if subject is None or subject in (*_ALL, raw.VICTIM):
        raise Misparsed("This does not say who.")
    person = tested(scene, scene.person(subject))
    if person.measure and person.seat:
        raise Unreadable("It is nobody's move then, so nobody is an opponent.")
    if person.name in ("winner", "loser"):
        raise Unreadable("The game does not remember who won or lost the game before.")
    if person.name not in (*FIXED, "random") and not person.test:
        raise Unreadable("It is nobody's move then, so that is nobody. Say it by what they hold, or by age.")
    return person


def _wins(scene: Scene, step: Clause, conditions: Conditions) -> Meaning:
    deed = step.predicates.items[0].deed
    _unconditional(tuple(each for each in conditions if each != _TIE))
    who = _picked(scene, step.subject)
    if deed.verb == "lose":
        other = {"opener": "second", "second": "opener"}.get(who.name)
        is_known = other or (who.name == "seat" and who.seat < 2)
        if not is_known or scene.game.vocabulary.max_players != 2 or _TIE not in conditions:
            raise Unreadable("Say who wins.")
        who = Person(other) if other else replace(who, seat=1 - who.seat)
    return Pick("ties", who) if _TIE in conditions else winner(scene.game, who)


def _begins(scene: Scene, step: Clause, conditions: Conditions) -> list[Meaning]:
    deed = step.predicates.items[0].deed
    own = tuple(each for each in conditions if PLAYER in within(each, Person))
    if own and step.subject in _ALL:  # "if you have the double six, you begin"
        test = plain(scene, changed(own, Person, lambda person: EACH if person == PLAYER else person), "")
        is_best = len(test) == 1 and isinstance(test[0], Among) and test[0].holds and test[0].group.measure
        who = test[0].group if is_best and isinstance(test[0], Among) else replace(EVERYONE, test=test)
        conditions = tuple(each for each in conditions if each not in own)
    else:
        who = _picked(scene, step.subject)
    if deed.verb == "second":
        if scene.game.vocabulary.max_players != 2 or who.name not in ("seat", "youngest", "oldest"):
            raise Unreadable("Say who begins.")
        who = Person("seat", seat=1 - (who.seat if who.name == "seat" else who.name == "oldest"))
    if who.name == "opener":
        raise Unreadable("The first player begins already.")
    conditions = plain(
        scene, [each for each in conditions if each not in (_FIRST_TRICK, Flag("first_move"))], ""
    )
    found: list[Meaning] = [
        Pick("begins", Person("seat", seat=1) if who.name == "second" else who, conditions)
    ]
    return found + (opening_play(scene, Predicate(deed)) if deed.things else [])


def opening_play(scene: Scene, predicate: Predicate) -> list[Meaning]:
    """ "... begins, and must play it." """
    deed = predicate.deed
    later = [each for each in deed.conditions if each not in (_FIRST_TRICK, Flag("first_move"))]
    if deed.verb not in ("play", "lead") or not deed.things or later or scene.conditions or deed.only:
        raise Unreadable("Say a sentence for who begins, and another for what they play.")
    if predicate.mood == "may" and "opening" in scene.game.vocabulary.limits:
        return [Limit("allow", "leads", deed.things.pieces if deed.things.named else None, despite="opening")]
    if predicate.mood not in ("", "must") or not deed.things.named:
        raise Unreadable("Say a sentence for who begins, and another for what they play.")
    lifted = [Limit("allow", "leads", deed.things.pieces, despite="opening")] * (
        "opening" in scene.game.vocabulary.limits
    )
    return [*lifted, Limit("must", "plays", deed.things.pieces, (Flag("first_move"),))]


def _fact(scene: Scene, fact: Fact) -> list[Meaning]:
    meaning, game = fact.meaning, scene.game
    conditions = (*scene.conditions, *fact.conditions)
    is_scoring = isinstance(meaning, Pick) or meaning in (
        Setting("wins", "lowest"),
        Setting("wins", "highest"),
    )
    is_scoring |= isinstance(meaning, Property) and meaning.name == "counts"
    if scene.moment and scene.moment not in (_AT_THE_END if is_scoring else _AT_THE_START):
        raise Unreadable("That holds for the whole game, so it cannot follow a move.")
    if isinstance(meaning, Deal):
        return [_deal(scene, meaning, conditions, fact.usual)]
    if _TIE in conditions and isinstance(meaning, Pick):
        meaning, conditions = (
            replace(meaning, name="ties"),
            tuple(each for each in conditions if each != _TIE),
        )
    if conditions and isinstance(meaning, Open) and meaning.what == "hands":
        return [_open_while(scene, meaning.who, conditions)]
    if meaning == Setting("reshuffle", True):
        conditions = tuple(each for each in conditions if each != Compare(Measure("stock"), "==", 0))
    if conditions and isinstance(meaning, Property | Setting) and meaning.name in ("leave_out", "decks"):
        conditions = plain(scene, conditions, "")
        if any(each.measure.name != "players" for each in within(conditions, Compare)) or not all(
            isinstance(each, Compare | Either) for each in conditions
        ):
            raise Unreadable("The deck can depend only on the number of players.")
        (whole,) = _fact(replace(scene, conditions=[]), replace(fact, conditions=()))
        assert isinstance(whole, Property | Setting)
        return [replace(whole, conditions=conditions)]
    _unconditional(conditions)
    match meaning:
        case Setting(name, value):
            return [setting(scene, name, value, fact.usual)]
        case Pick("winner", who):
            return [winner(game, _picked(scene, who))]
        case Pick(name, who):
            return [Pick(name, _picked(scene, who))]
        case Open(what, who):
            return [Open(what, _whom(scene, who))]
        case Property():
            return _property(scene, meaning, fact)
    return [meaning]


def _property(scene: Scene, meaning: Property, fact: Fact) -> list[Meaning]:
    game, pieces = scene.game, meaning.pieces
    if pieces.traits == {"added"} and meaning.name == "wild":
        return []  # they come wild
    if fact.rest:
        pieces = game.of(game.wild) - pieces
        return [Property("not_wild", pieces)] * bool(pieces)
    if pieces.traits:
        if pieces.traits - {"wild", "not wild"}:
            raise Unreadable("That holds for the whole game, so name the pieces themselves.")
        kinds = (
            sort.kinds & game.wild
            if "wild" in sort.traits
            else sort.kinds - game.wild
            if sort.traits
            else sort.kinds
            for sort in pieces.sorts
        )
        pieces = game.of(frozenset[str]().union(*kinds))
    if not pieces:
        raise Unreadable(f"This deck has no such {game.noun}.")
    if isinstance(fact.usual, Pieces) and not fact.usual.kinds <= game.wild:
        raise Unreadable("Those that they are compared with are not wild in this game.")
    if meaning.name == "not_wild" and not pieces.kinds & game.wild:
        raise Unreadable("Those are not wild in this game, so there is nothing to undo.")
    worths = {game.vocabulary.worths.get(kind) for kind in pieces.kinds}
    if isinstance(fact.usual, int) and worths != {fact.usual}:
        now = (
            f"counts {worths.pop()}"
            if len(worths) == 1 and None not in worths
            else "does not count just that"
        )
        raise Unreadable(f"Such a {game.noun} {now} in this game, not {fact.usual}.")
    amount = meaning.amount
    if amount == Measure("number") and not game.has("trick"):
        pieces = _with_a_face_value(game, pieces)
    if isinstance(amount, Measure) and amount.name == "added":
        in_all = worths == {0} or scene.fork("This could be in place of what it counts now, or on top of it.")
        amount = amount.times if in_all else replace(amount, name="extra")
    if isinstance(amount, Measure) and amount.name == "extra" and worths == {0}:
        amount = amount.times
    if isinstance(amount, Measure) and amount.name in ("bonus", "penalty"):
        against = (amount.name == "penalty") == game.vocabulary.lowest_wins
        amount = amount.times * (1 if against else -1)
        amount = amount if worths == {0} or amount > 0 else Measure("extra", times=amount)
    return [Property(meaning.name, pieces, amount)]


def _with_a_face_value(game: Lexicon, pieces: Pieces) -> Pieces:
    """An ace is ranked highest, but where it counts 1 that is its face value already."""
    if pieces & game.called("picture card"):
        raise Unreadable("A picture card shows no number. Say what each of them counts.")
    aces = game.called("ace")
    if pieces & aces and any(game.vocabulary.worths.get(kind) != 1 for kind in aces.kinds):
        raise Unreadable("An ace shows no number. Say what it counts.")
    return pieces - aces


def in_order(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """With a race's forfeit joined to the race, and without an end that a win brings anyway."""
    found: list[Effect] = []
    for effect in effects:
        if found and effect.verb == found[-1].verb == "race" and not found[-1].then:
            found.pop()
        found.append(effect)
    ends = any(effect.verb in ("win", "lose") for effect in found)
    return tuple(effect for effect in found if not (ends and effect.verb == "end_game"))
