"""A meaning in careful English. Read again, it gives the same meaning."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences import english
from turnout.core.sentences.english import in_words, joined
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    CHOSEN,
    EVERYONE,
    PLAYER,
    PLAYING_MOMENTS,
    SHARED_MOMENTS,
    Add,
    At,
    Compare,
    Condition,
    Conditions,
    Deal,
    Effect,
    Ending,
    Flag,
    Limit,
    Meaning,
    Measure,
    Moment,
    Open,
    Person,
    Pick,
    Property,
    Setting,
    Shows,
    Some,
    Trigger,
    negated,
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
_MOVES = {
    "plays": "play",
    "leads": "lead",
    "draws": "draw",
    "passes": "pass",
    "goes_out": "go out",
    "give": "pass on",
    "end_turn": "end their turn",
}
_WAYS = {
    "next": "in the direction of play",
    "previous": "against the direction of play",
    "left": "to the left",
    "right": "to the right",
}
CANNOT_PLAY = Flag("can_play", False, PLAYER)
_SCORING = ("score", "bonus", "penalty")


def said(game: Lexicon, meaning: Meaning) -> str:
    words = Phrases(game)
    match meaning:
        case Trigger():
            text = _Trigger(words, meaning).said()
        case Limit():
            text = _limit(words, meaning)
        case Property():
            text = _property(words, meaning)
        case Deal(who, number, relative, conditions):
            count = words.counted(abs(number), ("more " if number > 0 else "fewer ") * relative)
            text = (
                f"{_opening(words, conditions)}{words.person(who)} is dealt {count}{' than usual' * relative}"
            )
        case Setting():
            text = _setting(words, meaning)
        case Add(spare, count):
            text = f"add {_spares(spare, count)} to the deck"
        case Open(what, who):
            text = {
                "hands": f"{words.person(who)} plays with their hand face up",
                "hidden": "each player keeps their hand hidden",
                "stock": "the stock is kept face up",
                "partners": "partners may see each other's hands",
            }[what]
        case Pick("begins", who, conditions):
            text = f"{_opening(words, conditions)}{words.whoever(who)} begins"
        case Pick("ties", who):
            text = f"if there is a tie, {words.whoever(who)} wins"
        case Pick(_, who):
            text = f"at the end of the game, {words.whoever(who)} wins"
        case Ending(conditions, winners):
            words.anyone = (
                "any player" if sum(isinstance(each, Some) for each in conditions) == 1 else words.anyone
            )
            cases = words.cases(conditions)
            text = (
                f"as soon as {cases}, the game ends and {words.person(winners)} wins"
                if winners
                else f"the game ends as soon as {cases}"
            )
    return f"{text[0].upper()}{text[1:]}."


def _spares(spare: str, count: int | None) -> str:
    many = english.plural(spare)
    return (
        f"the {many}"
        if count is None
        else english.indefinite(spare)
        if count == 1
        else f"{in_words(count)} {many}"
    )


def _opening(words: Phrases, conditions: Conditions) -> str:
    if len(conditions) == 1 and (timing := words.adjunct(conditions[0])):
        return f"{timing}, "
    return f"if {words.cases(conditions)}, " if conditions else ""


def _limit(words: Phrases, limit: Limit) -> str:
    move, pieces, conditions = limit.move, limit.pieces, list(limit.conditions)
    doing = _MOVES.get(move, move.replace("_", " "))
    if move == "goes_out":
        doing = f"play {words.one(pieces)} as their last {words.game.noun}"
    elif pieces or (move in ("plays", "leads") and limit.mode == "allow"):
        doing += f" {words.one(pieces) if pieces else f'any {words.game.noun}'}"
    laid = next(
        (each for each in conditions if isinstance(each, Compare) and each.measure.name == "laid"), None
    )
    if laid and isinstance(laid.to, int):
        conditions.remove(laid)
        doing += f" more than {words.counted(laid.to)} in a turn"
    drawn = next(
        (each for each in conditions if isinstance(each, Compare) and each.measure.name == "drawn"), None
    )
    if (
        drawn
        and (limit.mode, move) == ("allow", "draws")
        and drawn.op in ("<=", "==")
        and isinstance(drawn.to, int)
    ):
        conditions.remove(drawn)
        doing += f" at most {words.counted(drawn.to + 1)} in a turn"
    fronted = ""
    if limit.mode == "must" or (limit.despite == "matching" and pieces):
        spots = [each for each in conditions if limit.mode != "must" or not isinstance(each, Shows | At)]
    else:
        spots = conditions
    for condition in list(spots):
        if (adjunct := words.adjunct(condition)) and (
            move in PLAYING_MOMENTS or isinstance(condition, Compare | Flag)
        ):
            conditions.remove(condition)
            doing += f" {adjunct}"
    ending = ""
    if limit.mode == "must":
        words.first_mention = "a player"
        fronted, conditions = (f"if {words.cases(tuple(conditions))}, " if conditions else ""), []
        ending = " if they can" if move != "draws" or not limit.conditions else ""
        if move == "draws" and limit.conditions:
            return "a player must draw if they cannot play"
    elif limit.despite == "forced":
        conditions.append(Flag("forced", False))
    elif limit.mode == "allow":
        doing, ending = _allowing(words, limit, doing)
    modal = {"forbid": "may not", "allow": "may", "must": "must"}[limit.mode]
    if fronted:
        return f"{fronted}{'they' if words.first_mention == 'they' else 'a player'} {modal} {doing}{ending}"
    unless = [
        each
        for each in conditions
        if isinstance(each, Flag | At | Shows) and not each.holds and each != CANNOT_PLAY
    ]
    provided = tuple(each for each in conditions if each not in unless)
    text = f"a player {modal} {doing}" + (f" if {words.cases(provided)}" if provided else "") + ending
    return text + (
        f", unless {' or '.join(words.cases(negated((each,))) for each in unless)}" if unless else ""
    )


def _allowing(words: Phrases, limit: Limit, doing: str) -> tuple[str, str]:
    match limit.despite:
        case "turn":
            return f"{doing} out of turn", ""
        case "opening" | "first_trick":
            return f"{doing} in the first trick", ""
        case "able":
            return doing, ", even if they can play"
        case "matching":
            return doing, ", even if they can follow suit"
    is_on_something = any(isinstance(each, Shows) for each in limit.conditions)
    if (
        limit.move == "plays"
        and not is_on_something
        and not (limit.pieces and limit.pieces.traits - {"wild", "not wild", "drawn"})
    ):
        return f"{doing} on any {words.game.noun}", ""
    return doing + " at any time" * (not limit.conditions and limit.move != "plays"), ""


def _property(words: Phrases, rule: Property) -> str:
    pieces, amount = rule.pieces, rule.amount
    subject, many = words.every(pieces)
    be = "are" if many else "is"
    match rule.name:
        case "wild" | "not_wild":
            return f"{subject} {be} {'not ' * (rule.name == 'not_wild')}wild"
        case "trumps":
            return f"{subject} {be} trumps"
        case "leave_out":
            return f"{subject} {be} left out of the game"
        case "names_suit":
            return f"when someone plays {words.one(pieces)}, they name the {words.game.suit} to follow"
        case "stack":
            return f"{subject} may be stacked"
        case "together":
            alike = words.many(pieces).replace(f" as the top {words.game.noun}", "")
            return f"a player may play several {alike} at once"
        case "first_piece":
            return f"the first {words.game.noun} turned up must be {words.one(pieces)}"
        case "copies":
            assert isinstance(amount, int)
            return (
                f"there {'is one copy' if amount == 1 else f'are {in_words(amount)} copies'} of"
                f" {words.every(pieces, each=True)[0]}"
            )
    subject, many = words.every(pieces, each=True)
    match amount:
        case Measure("worth", times=times):
            worth = "double" if times == 2 else "triple"
        case Measure("number"):
            worth = "its number"
        case Measure(times=times):
            worth = words.points(times, "extra ")
        case _:
            worth = words.points(amount or 0)
    return f"{subject} {verb('count', many)} {worth}"


def _setting(words: Phrases, setting: Setting) -> str:
    value = setting.value
    number = value if type(value) is int else 0
    game, count = words.game, in_words(number)
    match setting.name, value:
        case "to", _:
            return f"the game is played to {number} points"
        case "best_of", _:
            return f"the match is the best of {count} games"
        case "won", _:
            return f"the first player to win {count} games wins the match"
        case "deals", _:
            return f"the game lasts {count} deal{'s' * (number != 1)}"
        case "decks", _:
            return f"the game is played with {count} deck{'s' * (number != 1)}"
        case "teams", _:
            return f"the game is played in {count} teams"
        case "direction", _:
            return "play starts by going backwards"
        case "wins", _:
            return f"the {value} score wins"
        case "pieces_passed", int():
            return f"each player passes {words.counted(number)}" if number else f"no {game.plural} are passed"
        case "pass_direction", 1 | -1 | 2:
            return (
                f"the {game.plural} are always passed"
                f" { {1: 'to the left', -1: 'to the right', 2: 'across'}[number] }"
            )
        case "draw_limit", int() if number == game.copies(game.everything):
            return "there is no limit on drawing"
        case "draw_limit", int():
            return f"a player may draw at most {words.counted(number)} in a turn"
        case "draw_one", True:
            return f"a player may draw at most {words.counted(1)} in a turn"
        case "no_moon", True:
            return "there is no shooting the moon"
        case "moon_subtracts", True:
            return (
                "whoever shoots the moon takes 26 points off their score, instead of adding 26 to the others"
            )
        case "reshuffle", bool():
            return (
                "when the stock is empty, the discards are shuffled to make a new stock"
                if value
                else "the discards are never reshuffled"
            )
        case "row_length", int():
            return f"it takes {count} in a row to win"
        case "board_size", int():
            return f"the board is {count} squares by {count}"
        case "turn_limit", int():
            return f"the game ends after {count} turns"
        case "turn_draw", int():
            return f"each turn opens with {f'a draw of {words.counted(number)}' if number else 'no draw'}"
    shown = ("on" if value else "off") if isinstance(value, bool) else value
    return f"the option {setting.name.replace('_', ' ')} is {shown}"


class _Trigger:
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
