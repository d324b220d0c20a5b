"""Holds what a seat remembers against the table as it really is."""

import random

from support.conformance.playing import next_move

from turnout.core.runtime.layout import pieces_in


def random_course(game, seed, moves):
    """The game as it is, and after each random move."""
    rng = random.Random(seed)
    yield game
    while game.to_move and game.seq < moves:
        seat, move = next_move(game, rng)
        game.play(move, seat)
        yield game


def allows_the_truth(game, seat):
    for (zone, owner), pile in game._remembered()._belief(seat).piles.items():
        pieces = list(pieces_in(zone.held(game._state, owner)))
        for packet in pile.packets:
            places = [kinds for kinds, count in packet.items() for _ in range(count)]
            if not _can_be_paired(pieces[: len(places)], places):
                return False
            del pieces[: len(places)]
    return True


def _can_be_paired(pieces, places):
    holder = {}

    def seat(piece, tried):
        for place in sorted(range(len(places)), key=holder.__contains__):
            if places[place] >> piece & 1 and place not in tried:
                tried.add(place)
                if place not in holder or seat(holder[place], tried):
                    holder[place] = piece
                    return True
        return False

    return all(seat(piece, set()) for piece in pieces)
