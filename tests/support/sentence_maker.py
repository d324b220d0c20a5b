"""Sentences by chance, derived from the grammar itself, so that they reach every corner of it."""

import functools
from collections import defaultdict

from turnout.core.sentences.grammar import grammar
from turnout.core.sentences.patterns import Choice, OneWord

# Plain frames with one part left to chance. Most sentences made wholly by chance are no rules.
FRAMES = (
    "when someone plays <things> , they miss a turn",
    "when someone plays a card , <clause>",
    "when someone plays a card , they <deed>",
    "when someone plays a card , <person> misses a turn",
    "when someone plays a card , <person> <deed>",
    "when someone plays a card , they miss a turn <frame>",
    "when someone plays a card , everyone else scores 2 points unless they <predicate>",
    "when someone plays a card and <case> , they miss a turn",
    "when someone <deed> , they score 2 points",
    "<opener> , <clause>",
    "<actor> scores 2 points",
    "<actor> begins",
    "at the end of the game <actor> scores 2 points",
    "you can not <deed>",
    "you can <deed>",
    "you must <deed>",
    "you can not play <things> <adjunct>",
    "you can not play <things> <frame>",
    "you can only play <things> <frame>",
    "you must play <things> if you can <frame>",
    "you can pass <frame>",
    "the game ends when <cases>",
    "<subject> <said>",
    "<things> counts <worth>",
    "<fact>",
    "<part>",
)


@functools.cache
def looked_up(game):
    entries = defaultdict(list)
    for words, found in game.entries.items():
        for terminal, values in found.items():
            entries[terminal] += [" ".join(words)] * any(not isinstance(v, Exception) for v in values)
    return {**entries, "NUMBER": ["1", "2", "two", "3", "five", "12", "50"], "ORDINAL": ["first", "3rd"]}


def derived(rng, game, name, depth=0):
    if name in grammar().phrases:
        return spoken(rng, grammar().phrases[name].elements)
    if name.isupper():
        return [rng.choice(looked_up(game).get(name) or ["nothing"])]
    options = grammar().rules[name]
    # The deeper it is, the likelier a way that soon comes to words.
    weights = [(1 + depth) ** (-1.5 * sum(not s.is_term for s in rule.expansion)) for rule in options]
    (rule,) = rng.choices(options, weights)
    return [word for symbol in rule.expansion for word in derived(rng, game, symbol.name, depth + 1)]


def spoken(rng, elements):
    words = []
    for element in elements:
        if isinstance(element, OneWord):
            words.append(element.word)
        elif isinstance(element, Choice):
            words += spoken(rng, rng.choice(element.options))
    return words


def sentence(rng, game):
    parts = rng.choice(FRAMES).split()
    words = [w for part in parts for w in (derived(rng, game, part[1:-1]) if part[0] == "<" else [part])]
    return " ".join(words).replace(" 's", "'s").replace(" ,", ",")
