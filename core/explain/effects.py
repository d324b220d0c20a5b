"""A checked effect as a sentence."""

from __future__ import annotations

import re
from typing import assert_never

from turnout.core.explain import loops
from turnout.core.explain.expressions import Phraser
from turnout.core.explain.phrase import Phrase, quoted, sentence
from turnout.core.language import effects, tree
from turnout.core.language.effects import Effect, Take, Target, Words
from turnout.core.language.signatures import Takes
from turnout.core.language.tree import Expr, unconverted
from turnout.core.language.types import Type
from turnout.core.messages import series, spaced


def effect_sentence(phraser: Phraser, step: Effect, quoting: bool = True) -> str:
    """Without `quoting`, it holds no words that the step's author wrote."""
    return provided(phraser, step.when, _done(phraser, step, quoting))


def provided(phraser: Phraser, when: Expr | None, words: str) -> str:
    if when is None or (when.constant is True and phraser.is_settled(when)):
        return sentence(words)
    return sentence(f"if {phraser.test(when).words}, {words}")


def spoken(phraser: Phraser, words: Words) -> str:
    """Words for the log or a refusal, with each blank described."""

    def told(part: str | Expr) -> str:
        if isinstance(part, str):
            return part
        return phraser.value(part).alone if part.is_constant else f"<{phraser.value(part).alone}>"

    return "".join(map(told, words.parts))


def _done(phraser: Phraser, step: Effect, quoting: bool) -> str:
    value = phraser.value
    match step:
        case effects.Say():
            return _announced(phraser, step.say, quoting)
        case effects.If():
            return f"if {phraser.test(step.test).words}:"
        case effects.While():
            return f"for as long as {phraser.test(step.test).words}:"
        case effects.Repeat():
            times = value(step.times)
            if times.words.isdigit():
                return f"do this {times.words} times:"
            return f"do this as many times as {phraser.amount(times)}:"
        case effects.ForEach():
            return f"for each {loops.group(phraser, step.loop, step.body).one}:"
        case effects.Let():
            local, said = step.binding.local, value(step.binding.value)
            return f"{phraser.names[local].words} is {said.alone}"
        case effects.Run():
            phraser.mentioned.add(f"routines.{step.routine}")
            return f"carry out {quoted(step.routine)}{phraser.given([each.value for each in step.arguments])}"
        case effects.RunPlugin():
            return f"carry out the plugin's {quoted(step.call.name)}{phraser.given(step.call.arguments)}"
        case effects.Set():
            return _set(phraser, step)
        case effects.Change():
            amount, target = value(step.amount).tight, _target(phraser, step.target)
            return f"add {amount} to {target}" if step.operator == "+" else f"take {amount} off {target}"
        case effects.Roll():
            count, die = value(step.count), quoted(step.die)
            dice = f"as many {die} dice as {phraser.amount(count)}"
            if count.words.isdigit():
                dice = f"the {die} die" if count.words == "1" else f"{count.words} {die} dice"
            return f"roll {dice}, and note the result as {_target(phraser, step.target)}"
        case effects.End():
            return f"the {step.what} ends" + (f", as {quoted(step.ending)}" if step.ending else "")
        case effects.GoTo():
            return f"the phase ends, and {quoted(step.phase)} follows"
        case effects.Move():
            end = "the bottom of " if step.under else ""
            return f"move {_taken(phraser, step.take)} to {end}{value(step.to).tight}"
        case effects.Place():
            words = f"lay {_taken(phraser, step.take)} on {value(step.to).tight}, at {value(step.at).tight}"
            turns = value(step.rotation).tight
            if turns.isdigit():
                return words + f", turned by {turns} quarter turn{'s' * (turns != '1')}" * (turns != "0")
            return f"{words}, turned by {turns}"
        case effects.Deal():
            return _dealt(phraser, step)
        case effects.Reveal():
            return f"show {value(step.shown).tight} to {value(step.to).tight if step.to else 'everyone'}"
        case effects.Command():
            return _commanded(phraser, step)
    assert_never(step)


def _commanded(phraser: Phraser, step: effects.Command) -> str:
    first, deck = step.arguments[0], phraser.deck
    given = [phraser.value(each).tight for each in step.arguments[: len(step.verb.parameters)]]
    if step.verb.parameters[0].takes is Takes.ZONE_NAMES:
        zones = phraser.book.zones
        named = [
            f"{'every' if zones[name].per else 'the'} {phraser.nouns.zone(name)}" for name in first.constant
        ]
        given[0] = series(named) if len(named) < len(zones) else "the whole table"
    words = step.verb.english.format(*given, noun=deck.noun, nouns=deck.plural)
    words = re.sub(r"\b1 ((?:more )?turn|player)s\b", r"1 \1", words).replace("next 1 player", "next player")
    is_conditional = first.type.name == "bool" and first.constant is not True
    return f"{words} if {phraser.test(first).words}" if is_conditional else words


def _announced(phraser: Phraser, words: Words | None, quoting: bool) -> str:
    if words and quoting:
        return f"announce: “{spoken(phraser, words)}”"
    blanks = [part for part in (words.parts if words else ()) if not isinstance(part, str)]
    naming = " and ".join(phraser.value(blank).tight for blank in blanks)
    return "write a line in the log" + (f" that names {naming}" if naming else "")


def _set(phraser: Phraser, step: effects.Set) -> str:
    target, value = step.target, unconverted(step.value)
    if target.name.startswith("has_") and isinstance(value.constant, bool):
        done = phraser.has_done(target.name, target.owner)
        return f"note that {done.words if value.constant else done.denial}"
    said = phraser.value(step.value).alone
    if target.name == phraser.book.seating.direction and said == "minus the direction":
        return "turn play round"
    return f"{_target(phraser, target)} becomes {said}"


def _target(phraser: Phraser, target: Target) -> str:
    var = phraser.stored(target.name, target.owner, phraser.book.vars[target.name].type).words
    if target.index is None:
        return var
    return f"the item of {var} whose place, counting from 0, is {phraser.value(target.index).tight}"


def _so_many(phraser: Phraser, take: effects.TakeCount) -> str:
    count, nouns = phraser.value(take.count), phraser.deck.plural
    if count.words.isdigit():
        return phraser.deck.counted(int(count.words))
    if count.words == f"the number of {nouns} {phraser.within(take.source)} minus 1":
        return f"all the {nouns} but one"
    if isinstance(unconverted(take.count), tree.Conditional):
        return f"so many {nouns} {count.tight}"
    return f"as many {nouns} as {phraser.amount(count)}"


def _taken(phraser: Phraser, take: Take) -> str:
    source = phraser.value(take.source).tight if take.source else ""
    match take:
        case effects.TakeCount():
            return f"{_so_many(phraser, take)} from {'the bottom of ' * take.bottom}{source}"
        case effects.TakeAll():
            return f"all the {phraser.deck.plural} from {source}"
        case effects.TakeAt():
            if take.place.type.name == "list":
                return f"what lies on {phraser.value(take.place).tight} of {source}"
            return phraser.value(tree.PieceAt(take.source, take.place, type=Type("piece"))).tight
        case effects.TakeNamed():
            pieces = phraser.members(take.pieces)
            return pieces + (f" from {source}" if source and not pieces.endswith(source) else "")
    assert_never(take)


def _dealt(phraser: Phraser, step: effects.Deal) -> str:
    zone = phraser.book.zones[step.to]
    if step.player:
        phraser.names[step.player] = Phrase(f"that {zone.per}")
        if step.as_me:
            phraser.me = phraser.names[step.player]
    whither = f"each {zone.per}" + ("" if step.to == "hand" else f"'s {phraser.nouns.zone(step.to)}")
    if isinstance(unconverted(step.take.count), tree.Conditional):
        source, count = phraser.value(step.take.source).tight, phraser.value(step.take.count).words
        return f"deal {phraser.deck.plural} from {source} to {whither}: {count}"
    return f"deal {_taken(phraser, step.take)} to {whither}"


def name_locals(phraser: Phraser, step: Effect) -> None:
    """For the steps that follow this one, or lie inside it, which may be told without it."""
    if isinstance(step, effects.ForEach):
        phraser.name_item(step.loop.local, step.body)
    elif isinstance(step, effects.Let):
        local = step.binding.local
        is_noun = local.type.name != "bool" and len(local.name) > 2 and not local.name.endswith("s")
        if local.type.name in ("int", "text", "piece") and phraser.is_settled(step.binding.value):
            phraser.settled.add(local)
        phraser.names[local] = Phrase(f"the {spaced(local.name)}" if is_noun else quoted(local.name))
