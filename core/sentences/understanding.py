"""Words to meanings: a sentence is read whole and in one way, or refused."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from turnout.core.sentences import english
from turnout.core.sentences.asides import without_asides, without_light_words
from turnout.core.sentences.clauses import Noun
from turnout.core.sentences.grammar import grammar
from turnout.core.sentences.interpreting import Context, interpret
from turnout.core.sentences.lexicon import Lexicon
from turnout.core.sentences.meaning import Meaning
from turnout.core.sentences.parser import Chart, Found, Meanings, Parse, Slot
from turnout.core.sentences.refusals import WORD, Misparsed, Unreadable
from turnout.core.sentences.synonyms import in_plainer_words
from turnout.core.sentences.words import Word

_FAR_FETCHED = 2


class Understood(NamedTuple):
    meanings: tuple[Meaning, ...]
    context: Context
    slots: tuple[Slot, ...]  # by character


def lattice_of(game: Lexicon, words: Sequence[Word]) -> list[Found]:
    texts = tuple(word.text for word in words)
    looked_up = game.look_up(texts)
    lattice = grammar().lattice(words, game.evened(texts), looked_up)
    for at in range(1, len(words)):
        if not words[at].pause and _are_one_name(looked_up[at - 1], looked_up[at], at):
            lattice[at] = looked_up[at]
    return lattice


def _are_one_name(first: Found, second: Found, at: int) -> bool:
    """In "a blue reverse", the second word is a part of the name and never a verb."""
    before = [n for end, n in first.get("TERM", ()) if end == at and isinstance(n, Noun) and not n.plural]
    after = [n for _, n in second.get("TERM", ()) if isinstance(n, Noun) and not n.facet]
    return any(one.facet in ("suit", "route") and one.pieces & two.pieces for one in before for two in after)


@cache
def grammar_words() -> frozenset[str]:
    return frozenset(word for phrase in grammar().phrases.values() for word in phrase.words())


def understand(game: Lexicon, typed: Sequence[Word], context: Context) -> Understood:
    words, follows = without_asides(typed)
    if not words:
        raise Unreadable("This says no rule.", span=(typed[0].start, typed[-1].end))
    context = replace(context, says_you=any(word.text in ("you", "your", "i", "my") for word in words))
    # The words as they stand come first, so that no synonym can change a reading that the grammar has.
    plainer = in_plainer_words(words)
    wordings = (words, without_light_words(words), plainer, without_light_words(plainer))
    for each in dict.fromkeys(map(tuple, filter(None, wordings))):
        if not all(is_known(game, word.text) for word in each):
            continue
        lattice = lattice_of(game, each)
        try:
            forest = Chart(grammar(), lattice).forest
            parses = Meanings(grammar(), lattice, each, game).of(forest) if forest else {}
        except Unreadable as refusal:
            raise refusal.at(words[0].start, words[-1].end) from None
        if parses:
            return _the_one_meaning(game, each, parses, context, follows)
    raise _stopped(game, plainer, lattice_of(game, plainer)).at(words[0].start, words[-1].end)


def _the_one_meaning(
    game: Lexicon, words: Sequence[Word], parses: dict[Any, Parse], context: Context, follows: bool
) -> Understood:
    whole = (words[0].start, words[-1].end)
    found: dict[tuple[Meaning, ...], Understood] = {}
    failures: list[Unreadable] = []
    best, cheapest = (
        None,
        min((p.cost for v, p in parses.items() if not isinstance(v, Unreadable)), default=0),
    )
    for statements, parse in sorted(
        parses.items(), key=lambda item: (isinstance(item[0], Unreadable), item[1].cost)
    ):
        # A dearer parse may stand in for one that is no rule, but a far-fetched one may not.
        if (best is not None and parse.cost > best) or (failures and parse.cost > cheapest + _FAR_FETCHED):
            break
        if isinstance(statements, Unreadable):
            failures.append(statements)
            continue
        try:
            meanings, after = interpret(game, statements, context, follows)
        except Unreadable as refusal:
            failures.append(refusal)
            # What was understood and is no rule may not become one by a less likely parse.
            best = best if isinstance(refusal, Misparsed) else parse.cost
            continue
        slots = tuple(Slot(sort, words[start].start, words[end - 1].end) for sort, start, end in parse.slots)
        found.setdefault(meanings, Understood(meanings, after, slots))
        best = parse.cost
    forks = [refusal for refusal in failures if refusal.readings]
    readings = list(dict.fromkeys([*found, *(tuple(each) for refusal in forks for each in refusal.readings)]))
    if forks or len(found) > 1:
        reason = forks[0].reason if forks else "This can be read in more than one way."
        raise Unreadable(reason, readings, whole)
    if not found:
        raise failures[0].at(*whole)
    return next(iter(found.values()))


def reached(game: Lexicon, words: Sequence[Word], lattice: Sequence[Found]) -> int:
    """How many of the words could begin a sentence."""
    chart, texts = Chart(grammar(), lattice, hopeful=True), game.evened([word.text for word in words])
    live = [
        at
        for at in range(len(chart.expected))
        if chart.expected[at] or chart.awaited[at] or chart.finished[at]
    ]
    furthest = max(live)
    for at in (at for at in live[-8:] if at < len(words)):
        begun = set(grammar().by_first_word.get(texts[at], ())).intersection(chart.terminals_after(at))
        furthest = max([furthest, *(grammar().phrases[name].reach(texts, at) for name in begun)])
    return furthest


def is_known(game: Lexicon, text: str) -> bool:
    is_number = any(english.numbers_at((text,), 0)) or any(english.ordinals_at((text,), 0))
    return (
        is_number
        or game.evened([text])[0] in grammar_words()
        or game.knows(text)
        or text in ("hundred", "thousand", "dozen")
    )


def _stopped(game: Lexicon, words: Sequence[Word], lattice: Sequence[Found]) -> Unreadable:
    if Chart(grammar(), lattice).forest is not None:
        return Unreadable("These words do not go together as a rule.")
    at = reached(game, words, lattice)
    if at == len(words):
        return Unreadable(
            "The sentence stops before it has said a rule.",
            span=(words[-1].start, words[-1].end),
            unfinished=True,
        )
    word = next((word for word in words[at:] if not is_known(game, word.text)), None)
    if word:
        return Unreadable(
            f"{WORD} is no word that a rule of {game.title} can use.", span=(word.start, word.end)
        )
    return Unreadable(
        f"The reading stops at {WORD}, which cannot come there.", span=(words[at].start, words[at].end)
    )
