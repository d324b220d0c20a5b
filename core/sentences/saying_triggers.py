"""A rule about what happens at some moment, in careful English."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences import english
from turnout.core.sentences.english import in_words, joined
from turnout.core.sentences.meaning import (
    CHOSEN,
    EVERYONE,
    PLAYER,
    PLAYING_MOMENTS,
    SHARED_MOMENTS,
    At,
    Compare,
    Condition,
    Effect,
    Measure,
    Moment,
    Person,
    Shows,
    Trigger,
    within,
)
from turnout.core.sentences.phrases import Phrases, verb

_MOMENTS = {
    "game_begins": "At the start of the game",
    "deal_begins": "At the start of each deal",
    "deal_ends": "At the end of each deal",
    "game_ends": "At the end of the game",
    "turn_begins": "At the start of a player's turn",
    "turn_ends": "At the end of a player's turn",
    "draws": "When someone draws",
    "passes": "When someone passes",
    "wins_trick": "When someone wins a trick",
}
_MOVERS = {
    "plays": "played it",
    "leads": "led it",
    "goes_out": "played it",
    "wins_trick": "won it",
    "takes": "took it",
}
_WAYS = {
    "next": "in the direction of play",
    "previous": "against the direction of play",
    "left": "to the left",
    "right": "to the right",
}
_SCORING = ("score", "bonus", "penalty")


class TriggerSaying:
    def __init__(self, words: Phrases, trigger: Trigger) -> None:
        self.words, self.trigger = words, trigger
        self.mover = f"the one who {_MOVERS.get(trigger.moment.name, 'did so')}"
        if trigger.moment.name.startswith("turn_"):
            self.mover = "the player whose turn it is"
        self.alone = all(
            person == PLAYER or person.name == "each" for person in within(trigger.conditions, Person)
        )
        self.has_chosen = self.many = False

    def said(self) -> str:
        trigger, words = self.trigger, self.words
        moment, conditions = trigger.moment, list(trigger.conditions)
        words.before_playing = moment.name in PLAYING_MOMENTS
        words.mover = self.mover
        if moment.name in SHARED_MOMENTS:
            words.first_mention, self.mover = "a player", "the player"
        opening = self._moment(moment, conditions)
        if moment.name == "any_time":
            is_plain = not all(effect.verb in _SCORING for effect in trigger.effects)
            opening = (
                f"{'At any time in the game, as' if not is_plain else 'As'} soon as"
                f" {words.cases(tuple(conditions))}"
            )
        elif conditions:
            opening += f"{' and' if opening.startswith('When') else ', if'} {words.cases(tuple(conditions))}"
        text = f"{opening}, {self._effects(trigger.effects, trigger.optional)}"
        return text + (f", otherwise {self._effects(trigger.otherwise, False)}" if trigger.otherwise else "")

    def _moment(self, moment: Moment, conditions: list[Condition]) -> str:
        words, piece = self.words, self.words.one(moment.pieces)
        match moment.name:
            case "plays" | "leads":
                text = f"When someone {moment.name} {piece}"
            case "goes_out":
                text = f"When someone goes out{f' with {piece}' * bool(moment.pieces)}"
            case "takes":
                text = f"When someone takes {piece} in a trick"
            case "draws" if moment.pieces:
                text = f"When someone draws {piece}"
            case "closes_route":
                route = english.indefinite(moment.route or "route")
                text = f"When someone closes {route}{' into a loop' * moment.loop}"
            case name if name in _MOMENTS or name == "any_time":
                text = _MOMENTS.get(name, "")
            case name if name in words.game.vocabulary.actions:
                first, *rest = name.split("_")
                text = " ".join(["When someone", verb(first, False), *rest])
            case name if name.endswith("ed") and " " not in name:
                text = f"When the game is {name}"
            case name:
                text = f"When someone {'' if name.split()[0].endswith('s') else 'makes '}{name}"
        for condition in list(conditions):
            is_trick = (
                moment.name == "wins_trick"
                and words.occasion(condition)
                and "trick" in (words.occasion(condition) or "")
            )
            if is_trick and text.endswith("a trick") and getattr(condition, "op", "==") == "==":
                text = text.replace("a trick", words.occasion(condition) or "")
            elif (
                isinstance(condition, Compare)
                and condition.measure.name == "rolled"
                and text.endswith("rolls")
            ):
                text += f" {words.bound(condition)}"
            elif (
                moment.name in ("plays", "leads")
                and isinstance(condition, Shows | At)
                and (adjunct := words.adjunct(condition))
            ):
                text += f" {adjunct}"
            else:
                continue
            conditions.remove(condition)
        return text

    def _effects(self, effects: tuple[Effect, ...], optional: bool) -> str:
        clauses: list[str] = []
        last: Person | None = None
        for effect in effects:
            who = effect.who
            if (
                effect.verb == "give"
                and effect.way == "random"
                and effect.other == PLAYER
                and who != EVERYONE
            ):
                effect = replace(effect, verb="steal", who=PLAYER, other=who)
            elif (
                effect.verb == "show" and effect.other == PLAYER and effect.amount == "all" and who == CHOSEN
            ):
                effect = replace(effect, verb="see", who=PLAYER, other=who)
            who = PLAYER if effect.verb == "call" else effect.who
            if who is None:
                clauses.append(self._impersonal(effect))
            elif who == last and clauses and "," not in clauses[-1]:
                clauses[-1] += f" and {self._doing(effect, who, self.many)}"
            else:
                clauses.append(self._clause(effect, who, optional and not clauses))
            last = who
        return joined(clauses) if len(clauses) < 3 else ", and ".join(clauses)

    def _clause(self, effect: Effect, who: Person, optional: bool) -> str:
        self.many = who == PLAYER and self.alone
        may = "may " * optional
        if who == CHOSEN and not self.has_chosen:
            subject, many = ("they", True) if self.alone else (self.mover, False)
            self.has_chosen, self.alone = True, False
            return (
                f"{subject} {may}{verb('choose', many or optional)} another player, who"
                f" {self._doing(effect, who, False)}"
            )
        subject = "they" if self.many else self._person(who)
        doing = self._doing(effect, who, self.many or optional)
        self.alone &= who == PLAYER and effect.other is None
        return f"{subject} {may}{doing}"

    def _person(self, person: Person) -> str:
        if person == PLAYER:
            return self.mover
        if person == CHOSEN:
            has_chosen, self.has_chosen = self.has_chosen, True
            return "the chosen player" if has_chosen else "another player of their choice"
        return self.words.person(person)

    def _impersonal(self, effect: Effect) -> str:
        self.alone &= effect.verb in ("reverse", "end_game", "shuffle", "end_turn", "skip_over")
        match effect.verb:
            case "skip_over":
                return f"the next {in_words(int(str(effect.amount)))} players are skipped"
            case "pass_hands":
                return f"each player passes their hand {_WAYS[effect.way]}"
            case "race":
                then = " and ".join(self._doing(each, PLAYER, False) for each in effect.then)
                return f"each player slaps the pile, and the last to do so {then}"
        return {
            "choose": "they choose another player",
            "reverse": "the direction of play reverses",
            "end_game": "the game ends",
            "end_deal": "the deal ends",
            "end_turn": "their turn ends" if self.alone else "the turn ends",
            "shuffle": "the stock is shuffled",
        }[effect.verb]

    def _doing(self, effect: Effect, who: Person, many: bool) -> str:
        words, amount = self.words, effect.amount
        other = self._person(effect.other) if effect.other else ""
        number = amount if isinstance(amount, int) else 0
        match effect.verb:
            case "draw":
                text = f"draw {self._drawn(effect)}"
            case "skip":
                text = "miss a turn" if number == 1 else f"miss {in_words(number)} turns"
            case "again":
                text = "take another turn" if number == 1 else f"take {in_words(number)} more turns"
            case "swap":
                text = f"swap hands with {other}"
            case "give":
                text = f"give {self._batch(effect)} to {other}"
            case "steal":
                text = f"take {words.counted(number)} at random from {other}"
            case "put_back":
                text = f"put {self._batch(effect)} under the stock"
            case "take_discards":
                text = (
                    "pick up the whole discard pile"
                    if amount == "all"
                    else f"take {words.counted(number)} from the discards"
                )
            case "new_hand":
                text = "take a new hand" + f" of {words.counted(number)}" * (amount != "all")
            case "show":
                shown = "their hand" if amount == "all" else words.counted(number)
                text = f"show {shown} to {other}" if other else f"show {shown}"
            case "see":
                text = f"look at the hand of {other}"
            case "score" | "bonus" | "penalty":
                text = self._scoring(effect)
            case "set_score":
                text = f"set their score to {number}"
            case "scale":
                text = f"{'halve' if effect.way == 'half' else 'double'} their score"
            case "call":
                then = " and ".join(self._doing(each, who, True) for each in effect.then)
                return f'must say "{effect.way}" or {then}'
            case name:
                text = {
                    "next": "play next",
                    "drop_out": "drop out of the game",
                    "win": "win the game",
                    "lose": "lose the game",
                }[name]
        first, _, rest = text.partition(" ")
        return f"{verb(first, many)} {rest}"

    def _drawn(self, effect: Effect) -> str:
        if effect.amount == "until":
            return "until they can play"
        if effect.way == "up to":
            return f"until they hold {self.words.counted(int(str(effect.amount)))}"
        if effect.amount == Measure("number"):
            return f"as many {self.words.game.plural} as its number"
        if isinstance(effect.amount, Measure):
            return self.words.counted(effect.amount.times) + self._for_each(effect.amount)
        assert isinstance(effect.amount, int)
        name = self.trigger.moment.name
        draws_anyway = name == "draws" or (
            name == "turn_begins" and self.words.game.settings.get("turn_draw")
        )
        return self.words.counted(effect.amount, "more " if draws_anyway and effect.who == PLAYER else "")

    def _batch(self, effect: Effect) -> str:
        words, amount = self.words, effect.amount
        if amount == "all":
            return f"all their {words.many(effect.pieces)}"
        if not isinstance(amount, int):
            return f"as many {words.game.plural} as its number"
        if effect.pieces:
            return f"{in_words(amount)} {words.noun(effect.pieces, amount != 1)}"
        return f"{words.counted(amount)} {'at random' if effect.way == 'random' else 'of their choice'}"

    def _scoring(self, effect: Effect) -> str:
        words, amount = self.words, effect.amount
        number = amount.times if isinstance(amount, Measure) else int(str(amount))
        each = self._for_each(amount) if isinstance(amount, Measure) else ""
        if effect.verb != "score":
            return f"get {words.points(number, f'{effect.verb} ')}{each}"
        if number < 0:
            return f"take {words.points(-number)}{each} off their score"
        return f"add {words.points(number)}{each} to their score"

    def _for_each(self, measure: Measure) -> str:
        words = self.words
        held, laid = f"{words.noun(measure.pieces)} in their hand", f"{words.game.noun} in the route"
        return (
            " for each "
            + {"held": held, "taken": held, "tricks": "trick won", "length": laid, "number": "pip on it"}[
                measure.name
            ]
        )
