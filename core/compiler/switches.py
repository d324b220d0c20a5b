"""The optimisations, each of which can be turned off. None changes what a rulebook means."""

from typing import NamedTuple


class Optimisations(NamedTuple):
    folding: bool = True  # inline small helpers, and work out what the number of players settles
    tables: bool = True  # work out for every kind what rests on one piece alone
    hoisting: bool = True  # take out of a loop what does not vary in it
    helper_memo: bool = True  # remember what a helper gives, where its arguments alone settle that
    piece_memo: bool = True  # remember a piece's moves by the few values that they rest on
    offer_memo: bool = True  # remember the moves onto a small board by which cells are filled
    fitting: bool = True  # look up the tiles and rotations that fit, and what each does to the open ends
    growing: bool = True  # give up on a set of choices as soon as no more could mend it
    stepping: bool = True  # a move and the listing after it are one function, which is `Game.play` itself
    shortcuts: bool = True  # spare calls and tests in the usual case, and keep what is used most in locals


ALL = Optimisations()
NONE = Optimisations(*(False for _ in Optimisations._fields))
