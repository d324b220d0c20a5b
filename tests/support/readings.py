"""The pinned wordings, and readers that are loaded once."""

import functools
from pathlib import Path

import turnout
from turnout.core.sentences.interpreting import Context
from turnout.core.sentences.reader import lexicon_of, words_of
from turnout.core.sentences.refusals import Unreadable
from turnout.core.sentences.understanding import understand


@functools.cache
def rules_of(game):
    return turnout.load(game)


@functools.cache
def lexicon(game):
    return lexicon_of(rules_of(game).vocabulary)


def meanings(game, text):
    """What it means, without asking whether the game can play that. None if it is refused."""
    context, found = Context(), ()
    try:
        for words in words_of(text):
            more, context, _ = understand(lexicon(game), words, context)
            found += more
    except Unreadable:
        return None
    return found


def pinned():
    """Game, reading and wordings."""
    entries = []
    for line in (Path(__file__).parents[1] / "sentences" / "readings.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            game = line.strip("[]")
        elif line.startswith(" "):
            entries[-1][2].append(line.strip().split(" || "))
        elif line and not line.startswith("#"):
            entries.append((game, line, []))
    return entries
