"""The English that can be read. It knows no game: nouns are looked up in the game's `Lexicon`."""

from functools import cache

from turnout.core.sentences.grammar import (
    conditions,
    effects,
    facts,
    moves,
    numbers,
    people,
    pieces,
    statements,
)
from turnout.core.sentences.grammar.productions import NAMED, PRODUCTIONS, SLOTS
from turnout.core.sentences.parser import Grammar

__all__ = ["conditions", "effects", "facts", "grammar", "moves", "numbers", "people", "pieces", "statements"]


@cache
def grammar() -> Grammar:
    return Grammar(PRODUCTIONS, NAMED, SLOTS)
