"""The English that can be read. It knows no game: nouns are looked up in the game's `Lexicon`."""

from functools import cache
from importlib import import_module

from turnout.core.sentences.grammar.productions import NAMED, PRODUCTIONS, SLOTS
from turnout.core.sentences.parser import Grammar

# From the smallest parts of speech to whole sentences. Importing each adds its productions.
_FILES = (
    *(
        "numbers",
        "pieces",
        "people",
        "holdings",
        "states",
        "occasions",
        "moves",
        "tricks",
        "drawing",
        "routes",
    ),
    *("outcomes", "effects", "properties", "settings", "predicates", "parts", "notices", "topics"),
    *("statements", "frames", "joining"),
)

for _name in _FILES:
    import_module(f"{__name__}.{_name}")


@cache
def grammar() -> Grammar:
    return Grammar(PRODUCTIONS, NAMED, SLOTS)
