"""Pieces, people and conditions in careful English."""

from __future__ import annotations

from collections.abc import Iterator

from turnout.core.sentences import english
from turnout.core.sentences.english import in_words, joined
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    BUT_THE_PLAYER,
    PLAYER,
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
    Sort,
    negated,
)
from turnout.core.sentences.naming import Term, name_of

_SUITS = ("heart", "spade", "club", "diamond")
_NOUNS = (*_SUITS, "double", "joker", "blank")
_ADJECTIVES = {
    "wild": "wild",
    "not wild": "non-wild",
    "playable": "playable",
    "highest": "highest",
    "lowest": "lowest",
}
_QUALITIES = {
    "higher": "that is higher than the top {}",
    "lower": "that is lower than the top {}",
    "one higher": "that is one higher than the top {}",
    "one lower": "that is one lower than the top {}",
    "identical": "that is identical to the top {}",
    "following": "of the current {suit}",
    "drawn": "that they have just drawn",
    **{f"same {what}": f"of the same {what} as the top {{}}" for what in ("number", "suit", "colour")},
    **{
        f"not same {what}": f"of a different {what} from the top {{}}"
        for what in ("number", "suit", "colour")
    },
}
_PEOPLE = {
    "next": "the next player",
    "previous": "the previous player",
    "after_next": "the player after the next",
    "left": "the player on their left",
    "right": "the player on their right",
    "opposite": "the player opposite",
    "neighbours": "each neighbour",
    "partner": "their partner",
    "everyone": "each player",
    "others": "every other player",
    "youngest": "the youngest player",
    "oldest": "the oldest player",
    "dealer": "the dealer",
    "after_dealer": "the player after the dealer",
    "opener": "the first player",
    "second": "the second player",
    "last_player": "the one who played the previous {}",
    "random": "a random player",
    "chosen": "the chosen player",
    "leaders": "the player in the lead",
    "trailers": "the player in last place",
}


def verb(base: str, plural: bool) -> str:
    return base if plural else {"have": "has", "are": "is"}.get(base, english.plural(base))


class Phrases:
    def __init__(self, game: Lexicon) -> None:
        self.game = game
        self.before_playing = False  # hands are counted before a move whose effects follow it
        self.first_mention = "they"
        self.mover = "the player"
        self.anyone = "at least one player"

    # Pieces

    def one(self, pieces: Pieces | None) -> str:
        if pieces is None:
            return english.indefinite(self.game.noun)
        if exception := self._exception(pieces):
            return f"any {exception}"
        return joined([self._with_article(terms, sort) for terms, sort in self._groups(pieces)], "or")

    def noun(self, pieces: Pieces | None, plural: bool = False) -> str:
        """One noun, which a number or "the most" can stand before."""
        groups = list(self._groups(pieces or self.game.everything))
        if len(groups) == 1:
            return self._named(*groups[0], plural)
        return (
            f"{self.game.plural} that are {self.one(pieces)}"
            if plural
            else f"{self.game.noun} that is {self.one(pieces)}"
        )

    def many(self, pieces: Pieces | None) -> str:
        return self.noun(pieces, True)

    def every(self, pieces: Pieces, each: bool = False) -> tuple[str, bool]:
        """As a subject, and whether that is plural."""
        if exception := self._exception(pieces):
            return f"every {exception}", False
        groups = list(self._groups(pieces))
        if not each and all(
            self._is_several(terms) and (len(terms) == 1 or len(groups) == 1) for terms, _ in groups
        ):
            return joined([self._named(terms, sort, True) for terms, sort in groups]), True
        names = [
            f"{'each' if self._is_several(terms) else 'the'} {self._named(terms, sort, False)}"
            for terms, sort in groups
        ]
        return joined(names), len(names) > 1

    def _exception(self, pieces: Pieces) -> str | None:
        (sort, *more) = pieces.sorts
        if more or not name_of(self.game, sort.kinds).excepted:
            return None
        rest = self.game.of(self.game.everything.kinds - sort.kinds)
        names = [self._with_article(terms, each) for terms, each in self._groups(rest)]
        return f"{self._named((), sort, False)} except {joined(names, 'or')}"

    def _groups(self, pieces: Pieces) -> Iterator[tuple[tuple[Term, ...], Sort]]:
        for sort in sorted(pieces.sorts, key=lambda sort: (len(sort.traits), sorted(sort.traits))):
            yield from ((terms, sort) for terms in name_of(self.game, sort.kinds, False).groups)

    def _is_several(self, terms: tuple[Term, ...]) -> bool:
        kinds = self.game.everything.kinds.intersection(*(term.kinds for term in terms))
        return self.game.copies(Pieces.of(kinds)) > 1

    def _with_article(self, terms: tuple[Term, ...], sort: Sort) -> str:
        name = self._named(terms, sort, False)
        if sort.traits & {"highest", "lowest"}:
            return f"their {name}"
        return (
            english.indefinite(name)
            if self._is_several(terms) and "drawn" not in sort.traits
            else f"the {name}"
        )

    def _named(self, terms: tuple[Term, ...], sort: Sort, plural: bool) -> str:
        game = self.game
        ranks = [term for term in terms if term.facet == "number" and term.holds]
        suit = next((term for term in terms if term.holds and term.word in _SUITS and len(ranks) == 1), None)
        ordered = sorted(
            (term for term in terms if term != suit),
            key=lambda term: term.holds and term.word.endswith(game.noun),
        )
        words = [
            "non-" * (not term.holds) + ("blank" if term.word == "zero" and game.has_blanks else term.word)
            for term in ordered
        ]
        if len(ranks) == 2 and all(term.word in english.SMALL for term in ranks):
            words = ["-".join(sorted(str(english.SMALL.index(term.word)) for term in ranks))]
        elif not game.has_blanks:  # "a red one" is any red piece
            words[1:] = ["1" if word == "one" else word for word in words[1:]]
        last = ordered[-1] if ordered else None
        if (
            not last
            or not last.holds
            or not (last.facet in ("number", "kind") or last.word in _NOUNS or last.word.endswith(game.noun))
        ):
            words.append(game.noun)
        if plural:
            words[-1] = game.plural if words[-1] == game.noun else english.plural(words[-1])
        traits = sorted(sort.traits)
        words[:0] = [_ADJECTIVES[trait] for trait in traits if trait in _ADJECTIVES]
        words += [f"of {suit.word}s"] if suit else []
        for trait in (trait for trait in traits if trait not in _ADJECTIVES):
            quality = (
                _QUALITIES.get(trait) or f"that is not {self.one(game.having(trait.removeprefix('not ')))}"
            )
            words.append(
                quality.format(game.noun, suit=game.suit).replace(
                    "that is", "that are" if plural else "that is"
                )
            )
        return " ".join(words)

    def counted(self, number: int, adjective: str = "") -> str:
        return f"{in_words(number)} {adjective}{self.game.noun if number == 1 else self.game.plural}"

    def points(self, number: int, adjective: str = "") -> str:
        return f"{'minus ' * (number < 0)}{abs(number)} {adjective}point{'s' * (abs(number) != 1)}"

    # People

    def whoever(self, person: Person) -> str:
        return self.person(person).replace("each player who", "whoever", 1)

    def person(self, person: Person) -> str:
        if person.test:
            if (
                person.name == "everyone"
                and len(person.test) == 1
                and isinstance(among := person.test[0], Among)
                and not among.holds
            ):
                return f"everyone except {self.person(among.group)}"
            group = "each player" if person.name == "everyone" else "each other player"
            return f"{group} who {self._predicates(person.test)}"
        if person.measure:
            one = "the opponent" if person.seat == BUT_THE_PLAYER else "the player"
            return f"{one} {'who took' if person.measure.name == 'taken' else 'with'} {self._best(person)}"
        if person.name == "following":
            return f"each of the next {in_words(person.seat)} players"
        if person.name == "seat":
            return f"the player in the {english.ordinal(person.seat + 1)} seat"
        return self.mover if person == PLAYER else _PEOPLE[person.name].format(self.game.noun)

    def _best(self, person: Person) -> str:
        measure, most = person.measure, person.name == "most"
        assert measure
        match measure.name:
            case "score":
                return f"the {'highest' if most else 'lowest'} score"
            case "highest" | "lowest":
                return f"the {measure.name} {self.noun(measure.pieces)}"
            case "route":
                return f"the longest {measure.route}"
        counted = self.many(measure.pieces) if measure.name in ("held", "taken") else measure.name
        return f"the {person.name} {counted}"

    # Conditions

    def cases(self, conditions: Conditions) -> str:
        """Clauses joined by "and". Those about the player come first, so that "they" is plain."""
        ordered = sorted(
            conditions, key=lambda each: (isinstance(each, Either), self._whom(each) not in (PLAYER, None))
        )
        either = "either " * (len(ordered) > 1)
        return " and ".join(either * isinstance(each, Either) + self._case(each) for each in ordered)

    def occasion(self, condition: Condition) -> str | None:
        match condition:
            case Flag("first_move", True):
                return "the first move of the game"
            case Flag("first_turn", True):
                return "their first turn"
            case Flag("last_trick", True):
                return "the last trick"
            case Compare(Measure("trick" | "deal" as name), "==", int(number)):
                return f"the {english.ordinal(number)} {name}"
            case Compare(Measure("trick" | "deal" as name), "<=", int(number)):
                return f"the first {in_words(number)} {name}s"
        return None

    def adjunct(self, condition: Condition) -> str | None:
        """The condition as a phrase that can follow a verb."""
        if occasion := self.occasion(condition):
            return (
                f"{'on' if isinstance(condition, Flag) and condition.name != 'last_trick' else 'in'}"
                f" {occasion}"
            )
        match condition:
            case Shows("top", pieces, True):
                return f"{'on' if self.game.has_a_top else 'after'} {self.one(pieces)}"
            case At(places, True):
                return f"in {self.places(places)}"
            case Compare(Measure("players"), op) if op != "!=":
                return f"with {self._players(condition)}"
            case Compare(Measure("trick" | "deal" as name), ">=", int(number)) if number > 1:
                return f"after the {english.ordinal(number - 1)} {name}"
        return None

    def bound(self, compare: Compare) -> str:
        assert isinstance(compare.to, int)
        number = (
            in_words(compare.to)
            if compare.measure.name != "score"
            else f"{'minus ' * (compare.to < 0)}{abs(compare.to)}"
        )
        return f"{ {'>=': 'at least', '<=': 'at most'}.get(compare.op, 'exactly') } {number}"

    def _players(self, compare: Compare) -> str:
        return f"{self.bound(compare).removeprefix('exactly ')} player{'s' * (compare.to != 1)}"

    def places(self, places: tuple[str, ...]) -> str:
        return " or ".join(
            f"the {place}" if place == "centre" else english.indefinite(place) for place in places
        )

    def _whom(self, condition: Condition) -> Person | None:
        match condition:
            case Compare(measure):
                return PLAYER if measure.name == "drawn" else measure.person
            case Flag("leading" | "forced"):
                return PLAYER
            case Flag("first_turn"):
                return None
            case Flag(person=person) | Among(person=person):
                return person
        return None

    def _case(self, condition: Condition) -> str:
        match condition:
            case Either(
                (Compare(Measure("players"), "==", int(one)), Compare(Measure("players"), "==", int(other)))
            ):
                return f"there are {in_words(min(one, other))} or {in_words(max(one, other))} players"
        if isinstance(condition, Either):
            return " or ".join(
                map(
                    self._case,
                    sorted(condition.options, key=lambda each: self._whom(each) not in (PLAYER, None)),
                )
            )
        if person := self._whom(condition):
            subject = self.first_mention if person == PLAYER else self.person(person)
            self.first_mention = "they" if person == PLAYER else self.first_mention
            return f"{subject} {self._predicate(condition, subject == 'they')}"
        holds = condition.op != "!=" if isinstance(condition, Compare) else condition.holds
        be = "is" if holds else "is not"
        positive = condition if holds else negated((condition,))[0]
        if occasion := self.occasion(positive):
            return f"it {be} {occasion}"
        match condition:
            case Some(group):
                others = group.name != "everyone"
                subject = (
                    ("another player" if others else self.anyone)
                    if holds
                    else "no other player"
                    if others
                    else "nobody"
                )
                return f"{subject} {self._predicates(group.test)}"
            case Shows(which, pieces):
                subject = {
                    "piece": "it",
                    "top": f"the top {self.game.noun}",
                    "led": f"the {self.game.noun} led",
                }[which]
                return f"{subject} {be} {self.one(pieces)}"
            case At(places):
                return f"it {be} in {self.places(places)}"
            case Flag("last_piece"):
                return f"it {be} their last {self.game.noun}"
            case Flag("backwards"):
                return f"play {be} going backwards"
            case Flag("state", _, _, word):
                return word if holds else word.replace(" are ", " are not ").replace(" is ", " is not ")
            case Compare():
                return self._of_the_table(condition)
        raise AssertionError(condition)

    def _of_the_table(self, compare: Compare) -> str:
        measure, op, number = compare.measure, compare.op, compare.to
        assert isinstance(number, int)
        if op == "!=" and measure.name != "players":
            return self._case(
                Either((Compare(measure, "<=", number - 1), Compare(measure, ">=", number + 1)))
            )
        match measure.name:
            case "players":
                return (
                    f"there {'is' if number == 1 else 'are'} {'not ' * (op == '!=')}{self._players(compare)}"
                )
            case "stock" if (op, number) in (("==", 0), (">=", 1)):
                return f"the stock is {'not ' * number}empty"
            case "stock":
                return (
                    f"the stock holds {self.bound(compare)}"
                    f" {self.game.noun if number == 1 else self.game.plural}"
                )
            case "in_trick":
                return f"the trick {'holds' if op == '>=' else 'does not hold'} {self.one(measure.pieces)}"
            case "played" if measure.pieces is None:
                return f"there are {self.bound(compare)} {self.game.plural} on the table"
            case "played":
                return f"{self.one(measure.pieces)} has {'' if op == '>=' else 'not yet '}been played"
            case "route_length":
                return f"the {measure.route} through it is {self.bound(compare)} {self.game.plural} long"
            case "length":
                return f"the route is {self.bound(compare)} {self.game.plural} long"
            case "rolled":
                return f"the roll is {self.bound(compare)}"
        return f"it is not {self.occasion(Compare(measure, '==' if number == 2 else '<=', number - 1))}"

    def _predicates(self, test: Conditions) -> str:
        each = (
            " or ".join(self._predicate(o, False) for o in c.options)
            if isinstance(c, Either)
            else self._predicate(c, False)
            for c in test
        )
        return " and ".join(each)

    def _predicate(self, condition: Condition, plural: bool) -> str:
        def does(base: str, holds: bool = True) -> str:
            return verb(base, plural) if holds else f"{verb('do', plural)} not {base}"

        be, have = verb("are", plural), verb("have", plural)
        match condition:
            case Among(_, group, holds):
                return f"{be} {'not ' * (not holds)}{self.person(group)}"
            case Flag("can_play" | "can_follow" as name, holds):
                return f"{'can' if holds else 'cannot'} {'play' if name == 'can_play' else 'follow suit'}"
            case Flag("has_drawn", holds):
                return f"{have} {'not ' * (not holds)}drawn this turn"
            case Flag("leading", holds):
                return f"{be} {'not ' * (not holds)}leading"
            case Flag("forced"):
                return f"{have} nothing else to play"
            case Compare(measure, op, Measure(person=other)) if other:
                more = "more" if op in (">", "<=") else "fewer"
                return (
                    f"{does('have', op in ('<', '>'))} {more}"
                    f" {self.game.plural if measure.name == 'held' else 'points'} than {self.person(other)}"
                )
            case Compare(Measure(name, person, pieces), op, int(number)):
                so, bound = op != "!=", self.bound(condition)
                some = (op, number) in ((">=", 1), ("==", 0)) and pieces is not None
                what = self.one(pieces) if some else f"{bound} {self.noun(pieces, number != 1)}"
                so = op == ">=" if some else so
                if name == "held" and self.before_playing and person == PLAYER:
                    return f"{'held' if so else 'did not hold'} {what} before playing"
                if name == "held":
                    return f"{does('hold', so)} {what}"
                if name == "points_taken" and (number or op in (">=", "!=")):
                    return f"{have} {'not ' * (not so)}taken {bound} point{'s' * (number != 1)} in the deal"
                if name in ("taken", "points_taken"):
                    return f"{have} {'not ' * (not so)}taken {what if name == 'taken' else 'no points'}"
                if name == "drawn":
                    return f"{have} drawn {what} this turn"
                unit = {"score": "point", "tricks": "trick", "pips": "pip"}[name]
                bound = "no" if (op, number, name) == ("==", 0, "tricks") else bound
                return f"{does('have', so)} {bound} {unit}{'s' * (number != 1 or name == 'pips')}"
        raise AssertionError(condition)
