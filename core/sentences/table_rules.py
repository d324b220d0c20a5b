"""A meaning as a table rule. No typed text gets into one: only the game's own words, and numbers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    BUT_THE_PLAYER,
    EACH,
    EVERYONE,
    PLAYER,
    SHARED_MOMENTS,
    Add,
    Among,
    Amount,
    At,
    Compare,
    Condition,
    Conditions,
    Deal,
    Effect,
    Either,
    Ending,
    Flag,
    Limit,
    Meaning,
    Measure,
    Open,
    Person,
    Pick,
    Pieces,
    Property,
    Setting,
    Shows,
    Some,
    Sort,
    Trigger,
    is_of_a_route,
    within,
)
from turnout.core.sentences.naming import Term, name_of
from turnout.core.sentences.vocabulary import TableRule

_PEOPLE = {
    **{name: f"{name}_player" for name in ("next", "previous", "left", "right", "random")},
    "after_next": "next_player + (next_player - me)",
    "after_dealer": "dealer + 1",
    "second": "opener + 1",
    "chosen": "target",
}
_FAR = 1_000_000
_STEPS = {
    "left": "+ 1",
    "right": "- 1",
    "next": "+ direction",
    "previous": "- direction",
    "opposite": "+ player_count // 2",
}
_TRAITS = {
    "wild": "wild({0})",
    "following": "follows({0})",
    "same number": "same_number({0}, {1})",
    "same suit": "same_suit({0}, {1})",
    "same colour": "same_colour({0}, {1})",
    "identical": "{0} == {1}",
    "higher": "number({0}) > number({1})",
    "lower": "number({0}) < number({1})",
    "one higher": "(number({1}) != none and number({0}) == number({1}) + 1)",
    "one lower": "(number({1}) != none and number({0}) == number({1}) - 1)",
    "drawn": "(has_drawn and {0} in me.hand[-max(1, draws_this_turn):])",
}
_TABLE = {"stock": "count(stock)", "players": "player_count", "deal": "deal_number", "trick": "trick_number"}
_TABLE |= {
    "drawn": "draws_this_turn",
    "laid": "plays_this_turn",
    "rolled": "rolled",
    "length": "length",
    "number": "number(piece)",
    "worth": "worth(piece)",
}


def table_rule(game: Lexicon, meaning: Meaning) -> TableRule:
    return {key: value for key, value in _Writer(game).rule(meaning).items() if value is not None}


class _Writer:
    def __init__(self, game: Lexicon) -> None:
        self.game = game
        self.player, self.each = "me", "player"

    def rule(self, meaning: Meaning) -> dict[str, Any]:
        match meaning:
            case Trigger():
                return self._trigger(meaning)
            case Limit("must", move, pieces, conditions):
                of_the_move = tuple(each for each in conditions if is_of_a_route(each))
                rest = tuple(each for each in conditions if each not in of_the_move)
                return {"must": move, "which": self._all(of_the_move, pieces), "if": self._all(rest)}
            case Limit(mode, move, pieces, conditions, despite):
                rule = {mode: move, "if": self._all(conditions, pieces)}
                extra = {"turn": {"out_of_turn": True}, "forced": {"unless_forced": True}}
                return rule | extra.get(despite, {"despite": despite or None})
            case Property("counts" | "copies" as name, pieces, amount):
                assert amount is not None
                return {name: self._amount(amount), "which": self._which(pieces)}
            case Property("together", pieces):
                (sort,) = pieces.sorts
                alike = [_TRAITS[trait].format("piece", "other") for trait in sorted(sort.traits)]
                kinds = [self._kinds(sort.kinds, name) for name in ("piece", "other")]
                return {"together": " and ".join(filter(None, (*kinds, *alike))) or "true"}
            case Property(name, pieces, _, conditions):
                return {name: self._which(pieces) or "true", "if": self._all(conditions)}
            case Deal(who, number, relative, conditions):
                count = f"dealt {'+' if number > 0 else '-'} {abs(number)}" if relative else number
                return {
                    "deal": count,
                    "who": None if who == EVERYONE else self._person(who),
                    "if": self._all(conditions),
                }
            case Setting("to" | "best_of" | "won" | "deals" as name, value):
                return {"match": {name: value}}
            case Setting("decks" | "teams" | "direction" | "wins" as name, value, conditions):
                return {name: value, "if": self._all(conditions)}
            case Setting(name, value):
                return {"setting": name, "to": value}
            case Add(spare, count):
                return {"add": spare, "count": count}
            case Open("hidden"):
                return {"hide": "hands"}
            case Open("partners"):
                return {"open": "hands", "to": "partner"}
            case Open(what, who):
                return {"open": what, "who": None if who == EVERYONE else self._person(who)}
            case Pick(name, who, conditions):
                return {name: self._person(who), "if": self._all(conditions)}
            case Ending(conditions, winners):
                return {"ends": self._all(conditions), "winners": winners and self._person(winners)}

    def _trigger(self, trigger: Trigger) -> dict[str, Any]:
        moment = trigger.moment
        is_for_each = moment.name in SHARED_MOMENTS and PLAYER in within(trigger, Person)
        if is_for_each or moment.name in self.game.vocabulary.words:
            self.player = "player"
        # These are known only once the move has been made, so each verb asks for itself.
        late = tuple(
            each for each in trigger.conditions if any(m.name == "rolled" for m in within(each, Measure))
        )
        after = [
            self._all(late),
            self._which(moment.pieces, "drawn_piece") if moment.name == "draws" else None,
        ]
        then, otherwise = (
            [
                self._effect(effect) | ({"if": " and ".join(filter(None, after))} if any(after) else {})
                for effect in _one_turn_at_a_time(effects)
            ]
            for effects in (trigger.effects, trigger.otherwise)
        )
        conditions = tuple(each for each in trigger.conditions if each not in late)
        return {
            "when": moment.name,
            "each": "everyone" if is_for_each else None,
            "route": moment.route or None,
            "loop": moment.loop or None,
            "if": self._all(conditions, None if moment.name == "draws" else moment.pieces),
            "optional": trigger.optional or None,
            "then": then,
            "otherwise": otherwise or None,
        }

    def _effect(self, effect: Effect) -> dict[str, Any]:
        return {key: value for key, value in self._verb(effect).items() if value is not None}

    def _verb(self, effect: Effect) -> dict[str, Any]:
        who = self._person(effect.who) if effect.who else None
        other = self._person(effect.other) if effect.other else None
        amount = self._amount(effect.amount)
        doer = {"who": None if effect.who == PLAYER else who}
        which = self._which(effect.pieces)  # by now the top piece is the one that was played
        picking = {"pick": effect.way or None, "which": which and which.replace("top_piece", "played_piece")}
        match effect.verb:
            case "draw" if amount == "until":
                return {"draw": 1, "until": "can_play", **doer}
            case "draw" if effect.way == "up to":
                whose = "player" if effect.who != PLAYER else self.player
                return {"draw": 1, "until": f"held({whose}) >= {amount}", **doer}
            case "draw" | "score" | "bonus" | "penalty" | "set_score":
                return {effect.verb: amount, **doer}
            case "skip":
                return {"skip": who, "turns": None if amount == 1 else amount}
            case "skip_over":
                return {"skip_over": amount}
            case "reverse":
                return {"reverse": "play"}
            case "swap":
                return {"swap_hands": other, **doer}
            case "pass_hands":
                return {"pass_hands": effect.way}
            case "give":
                if effect.who == EVERYONE and effect.other and effect.other.name in _STEPS:
                    other = f"player {_STEPS[effect.other.name]}"
                return {"give": amount, "to": other, **doer, **picking}
            case "put_back":
                return {"put_back": amount, **doer, **picking}
            case "take_discards":
                return {"take": amount, "from": "discards", **doer}
            case "new_hand":
                return {"new_hand": "same" if amount == "all" else amount, **doer}
            case "show":
                return {"show": amount, "to": other, **doer}
            case "scale":
                whose = "player" if effect.who != PLAYER else self.player
                return {"set_score": f"score({whose}) {'// 2' if effect.way == 'half' else '* 2'}", **doer}
            case "end_game" | "end_turn" | "end_deal":
                return {"end": effect.verb.removeprefix("end_")}
            case "choose":  # the rule that says what for does the asking
                return {"say": "{me} chooses a player."}
            case "shuffle":
                return {"shuffle": "stock"}
            case "race" | "call":
                inner = _Writer(self.game)
                inner.player = "player"
                return {
                    effect.verb: effect.way,
                    "last" if effect.verb == "race" else "or_else": list(map(inner._effect, effect.then)),
                }
        return {effect.verb: who}

    def _amount(self, amount: Amount) -> int | str:
        if not isinstance(amount, Measure):
            return amount
        if amount.name == "extra":
            return f"worth(piece) + {amount.times}"
        return f"{amount.times} * {self._measure(amount)}" if amount.times != 1 else self._measure(amount)

    def _person(self, person: Person) -> str:
        if person.test:
            inner = _Writer(self.game)
            inner.player, inner.each = (
                self.player,
                f"{self.each}s_other" if self.each != "player" else "somebody",
            )
            return (
                f"[{inner.each} for {inner.each} in {self._person(replace(person, test=()))} if"
                f" {inner._all(person.test)}]"
            )
        if person.name == "following":
            seats = [f"next_player + {further} * (next_player - me)" for further in range(1, person.seat)]
            return f"without(unique([next_player, {', '.join(seats)}]), me)"
        if person.measure:
            measure = _Writer(self.game)._measure(person.measure)
            if person.seat == BUT_THE_PLAYER:
                measure += f" if player != me else {-_FAR if person.name == 'most' else _FAR}"
            return f"{person.name}({measure})"
        if person in (PLAYER, EACH):
            return self.player if person == PLAYER else self.each
        if self.player == "player" and person.name in ("others", "neighbours", "left", "right", "opposite"):
            around = {"others": "without(everyone, player)", "neighbours": "unique([player + 1, player - 1])"}
            return around.get(person.name) or f"(player {_STEPS[person.name]})"
        name = f"seat({person.seat})" if person.name == "seat" else _PEOPLE.get(person.name, person.name)
        return f"({name})" if " " in name else name

    def _measure(self, measure: Measure) -> str:
        who = self._person(measure.person) if measure.person else ""
        test = self._which(measure.pieces, "each_piece")
        zone = "won" if "taken" in measure.name else "hand"
        among = f"for each_piece in {who}.{zone}" + (f" if {test}" if test else "")
        match measure.name:
            case "held":
                return f"count(each_piece {among})" if test else f"held({who})"
            case "taken":
                return f"count(each_piece {among})"
            case "points_taken":
                return f"sum(worth(each_piece) {among})"
            case "pips" | "highest" | "lowest":
                return (
                    f"{ {'pips': 'sum', 'highest': 'max', 'lowest': 'min'}[measure.name] }(number(each_piece)"
                    f" {among})"
                )
            case "score" | "tricks":
                return f"{measure.name}({who})"
            case "route_length":
                return f"route_length({measure.route})"
            case "route":
                return f"longest({measure.route}, {who})"
            case "played" if test is None:
                return "count(board)"
            case "played" if self.game.has("trick"):
                won = f"count(each_piece for winner in everyone for each_piece in winner.won if {test})"
                return f"{won} + count(each_piece for each_piece in trick if {test})"
            case "played":
                return (
                    f"count(each_piece for each_piece in {'board' if self.game.has('board') else 'discards'}"
                    f" if {test})"
                )
            case "in_trick":
                return f"count(each_piece for each_piece in trick if {test or 'true'})"
        return _TABLE[measure.name]

    def _all(self, conditions: Conditions, pieces: Pieces | None = None) -> str | None:
        tests = [self._which(pieces), *map(self._condition, conditions)]
        return " and ".join(filter(None, tests)) or None

    def _condition(self, condition: Condition) -> str:
        match condition:
            case Either(options):
                return f"({' or '.join(map(self._condition, options))})"
            case Compare(measure, op, to):
                return f"{self._measure(measure)} {op} {self._amount(to)}"
            case Shows(which, pieces):
                name = "piece" if which == "piece" else f"{which}_piece"
                test = " and ".join(
                    filter(None, [f"{name} != none" * (which != "piece"), self._which(pieces, name)])
                )
            case At(places):
                test = " or ".join(f"cell is {_word(place)}" for place in places)
            case Among(person, group):
                is_group = group.measure or group.test or group.name in ("leaders", "trailers")
                test = f"{self._person(person)} {'in' if is_group else '=='} {self._person(group)}"
            case Some(group):
                test = f"count({self._person(group)}) > 0"
            case Flag("can_play", _, person) if person and self._person(person) != "me":
                test = f"can_play({self._person(person)})"
            case Flag("can_follow"):
                suit = self.game.suit
                held = f"[each_piece.{suit} for each_piece in me.hand]"
                test = f"led_piece == none or led_piece.{suit} in {held}"  # whoever leads is void in nothing
            case Flag(name, word=word):
                test = f"holds({word!r})" if name == "state" else name
        if condition.holds:
            return f"({test})" if " or " in test else test
        return f"not ({test})" if " " in test else f"not {test}"

    def _which(self, pieces: Pieces | None, name: str = "piece") -> str | None:
        sorts = sorted(pieces.sorts, key=lambda sort: sorted(sort.traits)) if pieces else []
        tests = [self._sort(sort, name) for sort in sorts]
        return (
            None
            if not all(tests) or not tests
            else tests[0]
            if len(tests) == 1
            else f"({' or '.join(tests)})"
        )

    def _sort(self, sort: Sort, name: str) -> str:
        tests = [self._kinds(sort.kinds, name)]
        for trait in sorted(sort.traits):
            plain = trait.removeprefix("not ")
            if plain in ("highest", "lowest"):
                alike = self._kinds(sort.kinds, "rival")
                best = (
                    f"{'max' if plain == 'highest' else 'min'}(number(rival) for rival in"
                    f" me.hand{f' if {alike}' if alike else ''})"
                )
                test = f"number({name}) == {best}"
            else:
                test = _TRAITS[plain].format(name, "top_piece")
            tests.append(test if plain == trait else f"not ({test})")
        return " and ".join(filter(None, tests))

    def _kinds(self, kinds: frozenset[str], name: str) -> str:
        def test(term: Term) -> str:
            return (
                f"{name} == {term.word!r}"
                if term.facet == "kind"
                else f"{name} is {'not ' * (not term.holds)}{_word(term.word)}"
            )

        groups, excepted = name_of(self.game, kinds)
        text = " or ".join(" and ".join(map(test, group)) for group in groups)
        return f"not ({text})" if excepted else f"({text})" if len(groups) > 1 else text


def _one_turn_at_a_time(effects: tuple[Effect, ...]) -> Iterator[Effect]:
    for effect in effects:
        yield from [effect] * (
            effect.amount if effect.verb == "again" and isinstance(effect.amount, int) else 1
        )


def _word(word: str) -> str:
    return (
        word
        if word.isascii()
        and word.isalpha()
        and word not in ("none", "true", "false", "in", "is", "or", "and", "not", "if", "for", "pass")
        else repr(word)
    )
