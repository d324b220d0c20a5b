"""Puts the rules of one sentence together."""

from __future__ import annotations

from dataclasses import replace

from turnout.core.sentences.interpreting import lasting
from turnout.core.sentences.interpreting.conditions import for_anyone
from turnout.core.sentences.interpreting.sense import check_sense
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import (
    Effect,
    Ending,
    Limit,
    Meaning,
    Measure,
    Moment,
    Pick,
    Pieces,
    Property,
    Setting,
    Trigger,
    changed,
    within,
)
from turnout.core.sentences.refusals import Unreadable


def _after_the_tricks(meaning: Meaning) -> Meaning:
    """Once the last trick is played, what a player "has" is what they have taken."""
    is_over = isinstance(meaning, Trigger) and meaning.moment.name in ("deal_ends", "game_ends")
    if not is_over and not (isinstance(meaning, Pick) and meaning.name != "begins"):
        return meaning

    def taken(measure: Measure) -> Measure:
        if measure.name in ("highest", "lowest", "pips"):
            raise Unreadable("By then every hand is empty. Say it by what was taken, or by the score.")
        return replace(measure, name="taken") if measure.name == "held" else measure

    found: Meaning = changed(meaning, Measure, taken)
    return found


def _keeping_the_suit(game: Lexicon, rule: Property, found: list[Meaning]) -> list[Meaning]:
    """ "... but does not change the suit" leaves only the other half of being wild."""
    anywhere, wild = Limit("allow", "plays", rule.pieces), Property("wild", rule.pieces)
    was_wild = rule.pieces.kinds <= game.wild
    if not (was_wild or anywhere in found or wild in found):
        raise Unreadable("Those name no suit in this game, so there is nothing to undo.")
    rest = [each for each in found if each not in (rule, wild, anywhere)]
    return [*rest, *[Property("not_wild", rule.pieces)] * was_wild, anywhere]


def tidied(game: Lexicon, meanings: list[Meaning], may_go_on: bool) -> tuple[Meaning, ...]:
    found: list[Meaning] = []
    for meaning in meanings:
        last = found[-1] if found else None
        match last, meaning:
            case Trigger(), Trigger() if (
                replace(last, effects=meaning.effects) == meaning and not last.otherwise
            ):
                found[-1] = replace(last, effects=lasting.in_order(last.effects + meaning.effects))
            case Ending(conditions, None), Trigger(Moment("any_time"), _, (Effect("win" | "lose"),)) if (
                conditions == for_anyone(meaning.conditions)
            ):
                found[-1] = meaning
            case Ending(winners=None), Pick("winner", who, ()):
                found[-1] = replace(last, winners=who)
            case _:
                found.append(meaning)
    for meaning in list(found):
        if isinstance(meaning, Property) and meaning.name == "keeps_suit":
            found = _keeping_the_suit(game, meaning, found)
    for meaning in list(found):
        if isinstance(meaning, Property) and meaning.name in ("wild", "names_suit"):
            anywhere = Limit("allow", "plays", meaning.pieces)
            if meaning.name == "wild" or anywhere in found:
                wild = Property("wild", meaning.pieces)
                found = [wild if each == meaning else each for each in found if each != anywhere]
                found = [each for each in found if each != Property("names_suit", meaning.pieces)]
    found = [_after_the_tricks(each) for each in found] if game.has("trick") else found
    usual = Setting("wins", "lowest" if game.vocabulary.lowest_wins else "highest")
    found = [each for each in found if each != usual or len(found) == 1]
    for meaning in found:
        check_sense(meaning, may_go_on)
        if any(not each.kinds <= game.everything.kinds for each in within(meaning, Pieces)):
            raise Unreadable(f"Those {game.plural} have been left out of the game.")
    kept = [
        replace(each, effects=tuple(e for e in each.effects if e.verb != "choose") or each.effects)
        if isinstance(each, Trigger)
        else each
        for each in found
    ]
    return tuple(
        each for place, each in enumerate(kept) if isinstance(each, Trigger) or each not in kept[:place]
    )
