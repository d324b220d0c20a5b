"""What is shipped, found by looking, so that a new game or house rule is tested unasked."""

import functools
import itertools
import os

import turnout

LIBRARY = turnout.Library()
GAMES = int(os.environ.get("TURNOUT_GAMES", "1"))  # at each player count
UPDATE = bool(os.environ.get("TURNOUT_UPDATE"))


@functools.cache
def variants():
    return sorted(entry.id for entry in LIBRARY.variants())


@functools.cache
def house_rules():
    """Each house rule, with each game that offers it."""
    return [(variant, entry.id) for variant in variants() for entry in LIBRARY.house_rules(variant)]


def pairs():
    return [
        (variant, one, other)
        for (variant, one), (same, other) in itertools.combinations(house_rules(), 2)
        if variant == same
    ]


def player_counts(rules):
    return range(rules.min_players, rules.max_players + 1)
