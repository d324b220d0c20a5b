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


@functools.cache
def has_table_rules(house_rule):
    return "rules" in LIBRARY.read(house_rule).data


def each_alone():
    """In a short run, those made of table rules are played all together instead."""
    return [(variant, rule) for variant, rule in house_rules() if GAMES > 1 or not has_table_rules(rule)]


def pairs():
    return [
        (variant, one, other)
        for (variant, one), (same, other) in itertools.combinations(each_alone(), 2)
        if variant == same
    ]


def player_counts(rules):
    return range(rules.min_players, rules.max_players + 1)
