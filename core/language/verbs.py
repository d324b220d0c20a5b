"""The plain effects. To add one, declare it here and add its keywords to the schema and the reference."""

from turnout.core import limits
from turnout.core.language.signatures import Parameter, Takes, Verb
from turnout.core.language.types import BOOL, INT, SEAT

_TURNS = Parameter("turns", INT, "1")


def _of_the_order(python: str, english: str, *parameters: Parameter) -> Verb:
    return Verb(parameters, python, english, steps=limits.TURNS_OWED)


VERBS = {
    verb.keyword: verb
    for verb in (
        Verb(
            (Parameter("shuffle", Takes.PILE),),
            "{chance.shuffle}(S, {0})",
            "shuffle {0}",
            told="shuffled(S, me, {0}, {say})",
            steps=100,
            steps_each=4,
            moves_pieces=True,
        ),
        Verb(
            (Parameter("swap", Takes.TWO_PILES),),
            "{operations.swap}(S, *{0})",
            "swap {0}",
            told="swapped(S, me, *{0}, {say})",
            steps=20,
            moves_pieces=True,
        ),
        Verb(
            (Parameter("gather", Takes.ZONE_NAMES), Parameter("to", Takes.PILE)),
            "{dealing.gather}(S, me, map({table.zones}.get, {0}), {1})",
            "gather the {nouns} of {0} onto {1}",
            steps_each=10 * limits.PLAYERS,
            moves_pieces=True,
        ),
        Verb((Parameter("next", SEAT),), "{NEXT} = {0}", "the next turn goes to {0}", steps=1),
        _of_the_order(
            "{order.skip}(S, {0}, {1})", "make {0} miss {1} turns", Parameter("skip", Takes.WHOM), _TURNS
        ),
        _of_the_order(
            "{order.go_again}(S, {0}, {1})",
            "give {0} {1} more turns",
            Parameter("go_again", Takes.WHOM),
            _TURNS,
        ),
        _of_the_order(
            "if {0}:\n {order.reverse}(S, {table.direction})", "turn play round", Parameter("reverse", BOOL)
        ),
        _of_the_order(
            "{order.drop_out}(S, {0})", "put {0} out of the game", Parameter("drop_out", Takes.WHOM)
        ),
        _of_the_order(
            "{order.rejoin}(S, {0})", "bring {0} back into the game", Parameter("rejoin", Takes.WHOM)
        ),
    )
}
ORDER_VERBS = frozenset(("skip", "go_again", "reverse", "drop_out", "rejoin"))

# What the checker makes of `skip: next_player` or a number, with the ring of seats; and of `next: me`.
SKIP_NEXT = _of_the_order(
    "{order.skip_next}(S, me, {0}, {N}, {1})", "skip the next {0} players", Parameter("skip", INT)
)
STAY = Verb(
    (Parameter("next", SEAT),), "{NEXT} = {0}\n{order.stay}(S)", "the next turn goes to {0}", steps=40
)
