"""A meaning in careful English. Read again, it gives the same meaning."""

from __future__ import annotations

from turnout.core.sentences import english
from turnout.core.sentences.english import in_words
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    PLAYER,
    PLAYING_MOMENTS,
    Add,
    At,
    Compare,
    Conditions,
    Deal,
    Ending,
    Flag,
    Limit,
    Meaning,
    Measure,
    Open,
    Pick,
    Property,
    Setting,
    Shows,
    Some,
    Trigger,
    is_of_a_route,
    negated,
)
from turnout.core.sentences.phrases import Phrases, verb
from turnout.core.sentences.saying_triggers import TriggerSaying

_MOVES = {
    "plays": "play",
    "leads": "lead",
    "draws": "draw",
    "passes": "pass",
    "goes_out": "go out",
    "give": "pass on",
    "end_turn": "end their turn",
}
CANNOT_PLAY = Flag("can_play", False, PLAYER)


def said(game: Lexicon, meaning: Meaning) -> str:
    words = Phrases(game)
    match meaning:
        case Trigger():
            text = TriggerSaying(words, meaning).said()
        case Limit():
            text = _limit(words, meaning)
        case Property():
            text = _opening(words, meaning.conditions) + _property(words, meaning)
        case Deal(who, number, relative, conditions):
            count = words.counted(abs(number), ("more " if number > 0 else "fewer ") * relative)
            text = (
                f"{_opening(words, conditions)}{words.person(who)} is dealt {count}{' than usual' * relative}"
            )
        case Setting():
            text = _opening(words, meaning.conditions) + _setting(words, meaning)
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
    for route in (each for each in limit.conditions if isinstance(each, Compare) and is_of_a_route(each)):
        conditions.remove(route)
        doing += f" {words.one(None)}" * (not pieces)
        name = english.indefinite(route.measure.route)
        doing += f" that makes {name} {words.bound(route)} {words.game.plural} long"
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
        case "only_hearts_break", True:
            return "only hearts break hearts"
        case "no_diagonals", True:
            return "diagonals do not count"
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
