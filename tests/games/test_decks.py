"""The decks hold what the boxes are said to hold."""

import itertools
from collections import Counter

from support.reference.tiles import BLANK, turned

import turnout

LANES = ["w..", ".r.", "..t", "wr.", ".rt", "w.t", "wrt"]


def shape(*edges):
    return min(turned(edges, rotation) for rotation in range(4))


def test_the_tiles_are_the_published_straights_curves_switches_and_splits():
    expected = Counter([shape("wrt", "t..", ".rw", BLANK), shape("trw", "wr.", "..t", BLANK)])
    for lanes in LANES:
        expected[shape(lanes, BLANK, lanes[::-1], BLANK)] += 6
        expected[shape(lanes, lanes[::-1], BLANK, BLANK)] += 4
        expected[shape(lanes, BLANK, BLANK, lanes[::-1])] += 4
    for one, other in itertools.permutations(LANES, 2):
        if {one, other} != {"w..", "..t"}:
            expected[shape(one, BLANK, other[::-1], BLANK)] += 1

    deck = turnout.load("rivers-roads-rails").describe()["deck"]

    assert {shape(*kind["attributes"]["edges"]): kind["count"] for kind in deck} == expected
    assert (len(deck), expected.total()) == (62, 140)


def test_loose_caboose_has_fifty_cards_with_one_broken_of_each_number():
    variant = turnout.load("loose-caboose").describe()
    cards = [kind["attributes"] for kind in variant["deck"] for _ in range(kind["count"])]

    assert Counter(card["number"] for card in cards) == {1: 13, 2: 13, 3: 12, 4: 12}
    assert sorted(card["number"] for card in cards if card.get("broken")) == [1, 2, 3, 4]
    straight, curve = shape(".t.", BLANK, ".t.", BLANK), shape(".t.", ".t.", BLANK, BLANK)
    assert Counter(shape(*card["edges"]) for card in cards) == {straight: 26, curve: 24}
    assert [die["faces"] for die in variant["dice"].values()] == [[0, 0, 1, 1, 1, 2]]
