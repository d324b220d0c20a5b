"""What one statement is about: its moment, its conditions, and whom and what its pronouns stand for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from turnout.core.sentences import clauses as raw
from turnout.core.sentences.clauses import Clause, Deed, Frame, Predicate, Predicates, Whoever
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    CHOSEN,
    EACH,
    EVERYONE,
    GROUPS,
    NEXT,
    OTHERS,
    PLAYER,
    PLAYING_MOMENTS,
    SHARED_MOMENTS,
    Among,
    Compare,
    Condition,
    Conditions,
    Either,
    Flag,
    Measure,
    Moment,
    Person,
    Pieces,
    Shows,
    Some,
    changed,
    negated,
)
from turnout.core.sentences.refusals import Misparsed, Unreadable

INDEFINITE = (raw.SOMEONE, raw.ANYONE)
CAN_PLAY = Flag("can_play", person=PLAYER)
FOR_TWO = Compare(Measure("players"), "==", 2)
_SMALL_TABLE = 4  # a game for two up to so many is spoken of as a game for two
_FIXED = ("youngest", "oldest", "dealer", "opener", "second", "seat", "after_dealer")
_BESIDE = ("next", "previous", "left", "right", "neighbours", "opposite", "partner")
_MOMENTS = {"play": "plays", "lead": "leads", "go_out": "goes_out", "draw": "draws", "pass": "passes"}
_MOMENTS |= {"win_trick": "wins_trick", "take": "takes"}


@dataclass(frozen=True)
class Context:
    """What the statement before left in the air."""

    moment: Moment | None = None
    conditions: Conditions = ()
    it: Pieces | None = None
    they: Person | None = None
    verbs: frozenset[str] = frozenset()
    counted: Pieces | None = None
    statement: raw.Statement | None = None
    dealt_to: Person | None = None
    limited: Conditions = ()  # the conditions of a limit
    has_limit: bool = False
    may_go_on: bool = False  # the next sentence will say what happens to a player who is chosen
    named: Person | None = None  # whom a rule about the deal, the first turn or an open hand was about
    says_you: bool = False  # of this sentence; an order or a passive has a "you" that nobody said


class Fork(Exception):
    """The words can be taken in two ways, and nothing has said which."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


@dataclass
class Scene:
    game: Lexicon
    context: Context
    follows: bool  # it is marked as going on from the statement before
    choices: list[bool]  # at each fork, which way to go
    it: Pieces | None = None
    moment: Moment | None = None
    conditions: list[Condition] = field(default_factory=list)
    focus: list[Condition] = field(default_factory=list)  # those that follow the main clause
    even_if: list[Condition] = field(default_factory=list)
    only_if: bool = False
    is_tied: bool = False
    is_for_two: bool = False  # some frame says so, though it may not have been entered
    will_follow_a_play: bool = False  # though the words for that are still to come
    is_unnamed: bool = False  # a piece is played, and nothing says by whom
    dealt_to: Person | None = None
    called: str = ""  # the player is "you", or "they", or has not been named
    subject: Person | None = None  # of the last clause
    mentioned: Person | None = None  # the last person named other than the player

    def fork(self, reason: str) -> bool:
        if not self.choices:
            raise Fork(reason)
        return self.choices.pop(0)

    def take_moment(self, moment: Moment) -> None:
        if self.moment not in (None, moment):
            raise Misparsed("This speaks of two moments. Say a sentence for each.")
        self.moment = moment

    def bind(self, called: str) -> None:
        if self.called and self.called != called:
            raise Unreadable(
                "It is not plain whether 'you' is the player already named. Use one word for them."
            )
        self.called = called

    def person(self, who: Person | Whoever, subject: Person | None = None) -> Person:
        """Whom a phrase means. `subject` is that of the verb whose object it is."""
        if isinstance(who, Whoever):
            among = OTHERS if who.among == OTHERS else EVERYONE
            if who.among.name in ("nobody", "first"):
                raise Unreadable("It is not plain which players this means.")
            found = replace(among, test=self.stated(EACH, who.predicates))
            match found.test:
                case (Among(_, Person(measure=Measure()) as best, True),) if among == EVERYONE:
                    found = self._measured(best)
        elif who.name in ("you", "doer", "unnamed"):
            if who == raw.YOU:
                self.bind("you")
            return PLAYER
        elif who in (raw.THEY, raw.THAT):
            return self._they(who, subject)
        elif who == raw.SUBJECT:
            return subject or self.subject or PLAYER
        elif who.name in _BESIDE and (who.name not in ("next", "previous") or who.seat == raw.BESIDE_THEM):
            found = self._beside(replace(who, seat=0), subject)
        elif who == Person("that next"):
            found = NEXT
        elif who.name == "opponent":
            found = self._opponent()
        elif who == raw.WE:
            found = EVERYONE
        elif who in (*INDEFINITE, raw.EXISTS, raw.ANOTHER, raw.NOBODY):
            raise Unreadable("This does not say who, or who decides. Name them, as 'the next player'.")
        else:
            found = self._measured(who)
        if found != PLAYER:
            self.mentioned = found
        return found

    def _beside(self, who: Person, subject: Person | None) -> Person:
        """Neighbours are counted from the player in turn, so in "on their left" that is who they are."""
        other = self.mentioned if subject is None else subject
        if other in (None, PLAYER, EVERYONE, who) and (other != who or who != NEXT):
            return who
        if subject is None and who == other == NEXT:
            return Person("after_next")
        if subject is None and other and {who.name, other.name} == {"left", "right"}:
            return who
        raise Unreadable("A neighbour can only be counted from the player whose move it is.")

    def _opponent(self) -> Person:
        if self.game.vocabulary.max_players == 2 or self.is_for_two or FOR_TWO in self.conditions:
            return NEXT
        if self.mentioned:
            return self.mentioned
        if self.game.vocabulary.min_players <= 2 and self.game.vocabulary.max_players <= _SMALL_TABLE:
            return NEXT
        return NEXT if self.fork("With three or more players, 'the opponent' does not say which.") else CHOSEN

    def _measured(self, who: Person) -> Person:
        measure = who.measure
        if measure and measure.pieces and not measure.pieces.traits:
            ranked = measure.name in ("highest", "lowest")
            if measure.pieces.kinds >= (self.game.values.keys() if ranked else self.game.everything.kinds):
                return replace(who, measure=replace(measure, pieces=None))
        return who

    def _they(self, pronoun: Person, subject: Person | None) -> Person:
        other = self.mentioned
        if subject is not None:  # an object is never its own verb's subject
            if subject == PLAYER and other is None:
                raise Misparsed("Nobody has been named for 'them' to stand for.")
            return other if subject == PLAYER and other else PLAYER
        earlier = self.context.they if other is None and self.is_unnamed else None
        if earlier and not self.fork("'They' could be the player, or whoever was named before."):
            return earlier
        if other is None:
            self.called = self.called or "they"
            return PLAYER
        if pronoun == raw.THAT or self.called != "they" or self.subject == other:
            return other
        if self.subject == PLAYER and other == NEXT and self.moment is None:
            return PLAYER
        return PLAYER if self.fork("'They' could be either of two players.") else other

    # Frames

    def enter(self, frame: Frame) -> None:
        if frame.word == "if" and frame.either and (moment := self._either_moment(frame)):
            self.take_moment(moment)
            return
        if frame.word == "until":
            frame = replace(frame, items=tuple(map(_as_played, frame.items)))
        found = self._conditions(frame, frame.word in ("if", "only if"))
        if frame.word == "even if":
            self.even_if += found
            return
        if frame.word == "until":
            found = tuple(map(_not_yet, found)) if len(found) == 1 else ()
            if not found:
                raise Unreadable("Say this with 'unless' or 'if'.")
        elif frame.word == "unless":
            found = negated(found)
        self.conditions += found
        if frame.place != "before":
            self.focus += found

    def _either_moment(self, frame: Frame) -> Moment | None:
        """ "When you play a two or you play a three." """
        moments = []
        for item in frame.items:
            trial = Scene(self.game, self.context, False, [], self.it)
            if not isinstance(item, Clause) or trial.clause(item, True) or trial.moment is None:
                return None
            moments.append(trial.moment)
        self.clause(frame.items[0], True)  # type: ignore[arg-type]
        self.moment = None
        return _merged(moments)

    def _conditions(self, frame: Frame, may_happen: bool) -> Conditions:
        found: list[Conditions] = []
        may_happen &= not frame.either
        for item in frame.items:
            if isinstance(item, Moment):
                if not may_happen:
                    raise Unreadable("A rule cannot make an exception of a moment.")
                self.take_moment(item)
            elif isinstance(item, Clause):
                found.append(self.clause(item, may_happen))
            elif isinstance(item, Frame):
                found.append(self._conditions(item, False))
            else:
                found.append(self.settled((item,), self.subject or PLAYER))
        return _any_of(found) if frame.either else sum(found, ())

    def clause(self, clause: Clause, may_happen: bool) -> Conditions:
        """The conditions that a clause states. If it tells of a move, that becomes the moment."""
        who = clause.subject
        if clause.only or who is None:
            raise Misparsed("It is not plain whom this condition is about.")
        if isinstance(who, Whoever):
            if (
                who.among not in (raw.ANYONE, Person("first"))
                or who.predicates.either
                or clause.predicates.either
            ):
                raise Misparsed("It is not plain whom this condition is about.")
            return self.clause(
                Clause(raw.ANYONE, Predicates(who.predicates.items + clause.predicates.items)), may_happen
            )
        happens = may_happen and any(self.happens(each) for each in clause.predicates.items)
        if who in INDEFINITE and may_happen and not self.called and (happens or not self._has_mover()):
            self.bind("they")
            who = PLAYER
        elif who in INDEFINITE and happens:
            raise Misparsed("It is not plain who does what here. Use one word for the player.")
        if not happens and who in (
            *INDEFINITE,
            raw.EXISTS,
            raw.ANOTHER,
            raw.NOBODY,
            EVERYONE,
            OTHERS,
            raw.WE,
            CHOSEN,
        ):
            return self._quantified(who, clause.predicates)
        person = self.person(who)
        if not happens:
            return self._stated_of(person, clause.predicates)
        if person != PLAYER and person.name not in _FIXED:
            raise Unreadable("A rule starts from what the player in turn does: 'When someone plays ...'.")
        self.subject = person
        if person != PLAYER:
            self.mentioned, self.called, self.subject = None, "they", PLAYER
        return (*[Among(PLAYER, person)] * (person != PLAYER), *self._happening(clause.predicates))

    def _has_mover(self) -> bool:
        return self.moment is not None and self.moment.name not in SHARED_MOMENTS

    def _quantified(self, who: Person, predicates: Predicates) -> Conditions:
        if Flag("tie") in (test := self.stated(EACH, predicates)):
            return test
        group = OTHERS if who in (raw.ANOTHER, OTHERS, CHOSEN) else EVERYONE
        if who in (EVERYONE, OTHERS, raw.WE):
            return (Some(replace(group, test=negated(test)), False),)
        return (Some(replace(group, test=test), who != raw.NOBODY),)

    def _stated_of(self, person: Person, predicates: Predicates) -> Conditions:
        if person.name in GROUPS:
            if person != self.subject:
                raise Unreadable("A condition must be about one player, or 'anyone', 'everyone' or 'nobody'.")
            return (Among(EACH, replace(person, test=person.test + self.stated(EACH, predicates))),)
        self.subject = person
        return self.stated(person, predicates)

    def happens(self, predicate: Predicate) -> bool:
        deed = predicate.deed
        if deed.verb == "draw" and isinstance(deed.amount, int) and deed.amount > 1:
            return False
        forced = predicate.mood == "must" and deed.verb in ("draw", "pass")
        is_event = deed.verb in (
            *_MOMENTS,
            "discard",
            "close",
            "loop",
            "moment",
            "action",
            "took",
            "was_dealt",
            "win",
        )
        return (is_event and (not predicate.mood or forced)) or (
            predicate.mood == "not" and deed.verb in ("win_trick", "take")
        )

    def _happening(self, predicates: Predicates) -> Conditions:
        if predicates.either:
            trials = [Scene(self.game, self.context, False, [], self.it) for _ in predicates.items]
            for trial, predicate in zip(trials, predicates.items, strict=True):
                if not self.happens(predicate) or trial.event(predicate):
                    raise Misparsed("This speaks of two moments. Say a sentence for each.")
            self.take_moment(_merged([trial.moment for trial in trials if trial.moment]))
            return ()
        found: Conditions = ()
        for predicate in predicates.items:
            if self.happens(predicate):
                found += self.event(predicate)
            else:
                stated = self.stated(PLAYER, Predicates((predicate,)))
                found += changed(stated, Measure, _afterwards) if self.moment else stated
        return found

    def event(self, predicate: Predicate) -> Conditions:
        deed, game = predicate.deed, self.game
        conditions = self.settled(deed.conditions, PLAYER)
        if (
            deed.only
            or deed.usual is not None
            or deed.amount not in (None, 1)
            or deed.way in ("per_turn", "at_most", "more_than", "up to")
        ):
            raise Misparsed("A rule can follow a move, but cannot count how much of it there was.")
        things = deed.things
        if (
            deed.verb == "take"
            and things
            and things.both
            and things.how == "the"
            and game.copies(things.pieces) <= 4
        ):
            deed = replace(deed, things=replace(things, how="all", both=False))  # "the queen and the jack"
        pieces = self._one_piece(deed)
        at_the_end = self.moment is not None and self.moment.name in ("deal_ends", "game_ends")
        takes_all = deed.things is not None and deed.things.how == "all"
        if deed.verb in ("take", "win_trick") and (predicate.mood == "not" or takes_all or at_the_end):
            if conditions:
                raise Unreadable("Say this of the moment itself: 'Whoever wins the last trick ...'.")
            measure = Measure("taken", PLAYER, pieces) if deed.verb == "take" else Measure("tricks", PLAYER)
            conditions = (Compare(measure, ">=", game.copies(pieces) if takes_all and pieces else 1),)
            conditions = negated(conditions) if predicate.mood == "not" else conditions
            deed = Deed("took")
        elif takes_all:
            raise Unreadable("A rule follows one piece at a time.")
        match deed.verb:
            case "took":
                moment = self.moment if at_the_end and self.moment else Moment("deal_ends")
            case "was_dealt":
                moment = Moment("deal_begins")
            case "close" | "loop":
                moment = Moment("closes_route", route=deed.way, loop=deed.verb == "loop")
            case "moment" | "action":
                moment = Moment(deed.way)
            case "discard" if game.has("discards"):
                moment = Moment("plays", pieces)
            case "win" | "discard":
                raise Unreadable(
                    "A rule cannot follow that. Say what is played, such as 'When someone goes out'."
                )
            case verb:
                moment = Moment(_MOMENTS[verb], pieces)
        if (
            self.moment
            and self.moment.name == moment.name == "plays"
            and moment.pieces in (None, self.moment.pieces)
        ):
            return conditions
        self.take_moment(moment)
        return conditions

    def _one_piece(self, deed: Deed) -> Pieces | None:
        things = deed.things
        if things is None:
            return None
        if things.both or things.how in ("other", "no") or (things.how == "another" and not things.named):
            raise Unreadable("A rule follows one piece at a time. For either of two, say 'or'.")
        if things.how == "another":
            raise Unreadable("Say what it is played on, such as 'a two on a two'.")
        return None if things.pieces == self.game.everything else things.pieces

    # States

    def stated(self, person: Person, predicates: Predicates) -> Conditions:
        found = [self._state(person, predicate) for predicate in predicates.items]
        negative = predicates.items[0].mood in ("not", "may not", "could not")
        return _any_of(found) if predicates.either and not negative else sum(found, ())

    def _state(self, person: Person, predicate: Predicate) -> Conditions:
        deed, mood = predicate.deed, predicate.mood
        holds = mood not in ("not", "may not", "could not")
        able = mood in ("may", "may not", "could", "could not")
        is_named = deed.things is not None and deed.things.pieces != self.game.everything
        found: Conditions
        if (
            deed.verb in ("is", "took")
            and mood in ("", "not", "may", "may not")
            and not able
            and not deed.only
        ) or (deed.verb == "was_dealt" and not mood):
            found = self.settled(deed.conditions, person)
        elif (
            deed.verb == "play"
            and able
            and all(isinstance(c, Compare) and c.measure.name == "route_length" for c in deed.conditions)
            and not (is_named and deed.things and deed.things.pieces != self.it)
        ):
            found = (Flag("able" if is_named or deed.conditions else "can_play", person=person),)
        elif deed.verb == "follow" and deed.conditions and able:  # "cannot follow suit to the first trick"
            whether = self._state(person, Predicate(Deed("follow"), mood))
            return (*self.settled(deed.conditions, person), *whether)
        elif deed == Deed("follow") and able and self.game.has("discards"):
            found = (Compare(Measure("held", person, self.game.having("following")), ">=", 1),)
        elif deed == Deed("follow") and able:
            found = (Flag("can_follow", person=person),)
        elif deed in (Deed("draw"), Deed("draw", amount=1)) and mood in ("", "not"):
            found = (Flag("has_drawn", person=person),)
        elif (
            deed.verb == "draw"
            and isinstance(deed.amount, int)
            and deed == Deed("draw", amount=deed.amount)
            and person == PLAYER
            and mood in ("", "not")
        ):
            found = (Compare(Measure("drawn"), ">=", deed.amount),)
        elif (
            deed.verb == "take"
            and mood in ("", "not")
            and deed.things
            and not deed.conditions
            and not deed.things.both
        ):
            number = self.game.copies(deed.things.pieces) if deed.things.how == "all" else 1
            found = (Compare(Measure("taken", person, deed.things.pieces), ">=", number),)
        elif deed == Deed("win_trick") and mood in ("", "not"):
            found = (Compare(Measure("tricks", person), ">=", 1),)
        elif (
            deed.verb in ("go_out", "play")
            and person == PLAYER
            and not mood
            and (deed.things or deed.verb == "go_out")
        ):
            pieces = self._one_piece(deed)
            found = (*[Flag("last_piece")] * (deed.verb == "go_out"), *self.settled(deed.conditions, person))
            found += (Shows("piece", pieces),) if pieces else ()
        elif deed.verb == "lead" and person == PLAYER and deed == Deed("lead") and mood in ("", "not"):
            found = (Flag("leading"),)
        else:
            raise Misparsed("The game cannot tell whether that is so. Say what is held, played or scored.")
        if not found:
            raise Unreadable("This condition says nothing.")
        return found if holds else negated(found)

    def settled(self, conditions: Conditions, subject: Person) -> Conditions:
        """With real people for pronouns, and plain comparisons."""
        return tuple(each for condition in conditions for each in self._settled(condition, subject))

    def _whose(self, person: Person, subject: Person) -> Person:
        if person == raw.SUBJECT:
            return subject
        mentioned = self.mentioned
        found = person if person == EACH else self.person(person)
        self.mentioned = mentioned
        return found

    def _settled(self, condition: Condition, subject: Person) -> Iterator[Condition]:
        if isinstance(condition, Compare) and condition.measure.name in ("tricks", "taken", "points_taken"):
            condition = replace(
                condition, measure=replace(condition.measure, person=condition.measure.person or subject)
            )
        condition = changed(condition, Person, lambda person: self._whose(person, subject))
        condition = changed(condition, Measure, self._still_held)
        match condition:
            case Flag("only", holds, person, _, pieces) if pieces:
                rest = self.game.everything - pieces
                yield Compare(Measure("held", person, rest), "==" if holds else ">=", 0 if holds else 1)
            case Flag("it", holds, pieces=pieces):  # "the five", for the piece that the rule is about
                if not holds or pieces != self.it:
                    raise Misparsed(f"The rule is about no such {self.game.noun}.")
            case Flag("all_tricks", holds):
                yield Compare(Measure("tricks", subject), ">=" if holds else "<", self._tricks_in_a_deal())
            case Compare(measure, op, to):
                measure = replace(measure, pieces=None) if measure.pieces == self.game.everything else measure
                yield Compare(measure, self._reaching(measure, to) if op == "reaches" else op, to)  # type: ignore[arg-type]
            case _:
                yield condition

    def _still_held(self, measure: Measure) -> Measure:
        """What a player "still" holds as they play is what they have once it is played."""
        if measure.name != "still":
            return measure
        moment, everything = self.moment, self.game.everything
        moment = moment or (Moment("plays", self.it) if self.will_follow_a_play else None)
        is_playing = moment is not None and moment.name in PLAYING_MOMENTS and measure.person == PLAYER
        may_count_it = bool(moment and (measure.pieces or everything) & (moment.pieces or everything))
        return replace(measure, name="after" if is_playing and may_count_it else "held")

    def _tricks_in_a_deal(self) -> int:
        if len(dealt := set(self.game.deals.values())) != 1:
            raise Unreadable("The deals of this game differ in length. Say how many tricks.")
        return dealt.pop()

    def _reaching(self, measure: Measure, number: object) -> str:
        """Whether a plain number means just so many, or so many and beyond."""
        assert isinstance(number, int)
        if number == 0:
            return "=="
        if measure.name == "held" and measure.pieces is None:
            return ">=" if number > max(2, min(self.game.deals.values(), default=2)) else "=="
        return "reaches" if measure.name == "score" else ">="


def _as_played(item: Clause | Condition | Moment | Frame) -> Clause | Condition | Moment | Frame:
    """ "Until someone plays the queen" asks whether it has been played."""
    match item:
        case Clause(
            Person("someone" | "anyone"), Predicates((Predicate(Deed("play", things, conditions=()), ""),))
        ):
            if (
                things
                and things.named
                and not things.both
                and not things.pieces.traits
                and things.how != "all"
            ):
                return Compare(Measure("played", None, things.pieces), ">=", 1)
    return item


def _afterwards(measure: Measure) -> Measure:
    return replace(measure, name="after") if measure.name == "left" else measure


def _any_of(options: list[Conditions]) -> Conditions:
    if any(len(option) != 1 for option in options):
        raise Unreadable("With both 'and' and 'or', it is not plain what goes with what. Say two sentences.")
    flat = [
        each
        for (option,) in options
        for each in (option.options if isinstance(option, Either) else (option,))
    ]
    return (Either(tuple(flat)),)


def _merged(moments: list[Moment]) -> Moment:
    pieces = [moment.pieces for moment in moments if moment.pieces]
    if len(pieces) < len(moments) or len({moment.name for moment in moments}) > 1:
        raise Misparsed("This speaks of two moments. Say a sentence for each.")
    together = pieces[0]
    for each in pieces:
        together |= each
    return replace(moments[0], pieces=together)


def _not_yet(condition: Condition) -> Condition:
    """What holds until a condition does. Only some things, once so, stay so."""
    match condition:
        case Compare(Measure("trick" | "deal" | "tricks" | "score" | "taken"), "==" | ">=" | "reaches"):
            return replace(condition, op="<")
        case Compare(Measure("held" | "left" | "after") as measure, "==", int(number)) if not measure.pieces:
            return Compare(replace(measure, name="held"), ">", number)
        case Compare(Measure("stock" | "held" | "left" | "played")) | Flag(
            "state" | "has_drawn" | "last_trick" | "last_piece"
        ):
            (opposite,) = negated((condition,))
            return opposite
    raise Unreadable("Say this with 'unless' or 'if'.")
