"""Random play, and moves that are probably not legal."""

import turnout

MOST_MOVES = 60_000
_OUT_OF_TURN = 0.5


class Breach(AssertionError):
    """`check` names the property that did not hold."""

    def __init__(self, check, message):
        super().__init__(f"{check}: {message}")
        self.check = check


def require(holds, check, message):
    if not holds:
        raise Breach(check, message)


def next_move(game, rng, order=tuple):
    """A seat and its move. A seat that is not awaited gets its chance too."""
    unawaited = [seat for seat in range(game.players) if seat not in game.to_move and game.legal_moves(seat)]
    seat = rng.choice(unawaited if unawaited and rng.random() < _OUT_OF_TURN else game.to_move)
    return seat, rng.choice(order(game.legal_moves(seat)))


def guessed_moves(variant, game, seat, rng, count, kinds=()):
    """Well-formed moves from what the seat can see: some at random, some a legal move with one change."""
    view = game.view(seat)
    zones = [*view["zones"].values(), *view["seats"][seat]["zones"].values()]
    pieces = [piece for zone in zones for piece in zone["pieces"]]
    cells = [piece["cell"] for piece in pieces if "cell" in piece] or [[0, 0]]
    in_deck = [kind["kind"] for kind in variant["deck"]]
    at_hand = [*kinds, *(piece["kind"] for piece in pieces if "kind" in piece and "cell" not in piece)]
    words = sorted({v for kind in variant["deck"] for v in kind["attributes"].values() if isinstance(v, str)})
    makers = {
        "piece": lambda: rng.choice(rng.choice([in_deck, at_hand or in_deck, kinds or in_deck])),
        "cell": lambda: [along + rng.randint(-1, 1) for along in rng.choice(cells)],
        "rotation": lambda: rng.randrange(4),
        "seat": lambda: rng.randrange(game.players),
        "int": lambda: rng.randint(-1, 9),
        "text": lambda: rng.choice([*words, "wild"]),
        "bool": lambda: rng.random() < 0.5,
    }

    def value(choice):
        make = makers[choice["type"]]
        return [make() for _ in range(rng.randint(1, 3))] if choice["set"] else make()

    legal = game.legal_moves(seat)
    for _ in range(count):
        from_legal = legal and rng.random() < 0.5
        move = (
            rng.choice(legal).to_dict() if from_legal else {"action": rng.choice(sorted(variant["actions"]))}
        )
        choices = variant["actions"][move["action"]]["choices"]
        for choice in rng.sample(choices, 1) if from_legal and choices else choices:
            move[choice["id"]] = value(choice)
            if rng.random() < (0.5 if choice["optional"] else 0.1):
                del move[choice["id"]]
        yield move


def answer_to(game, seat, move):
    """All that the seat is told on trying a move. The game itself is left alone."""
    try:
        game.copy(past=False).play(move, seat)
    except turnout.RuleError as error:
        return type(error).__name__, error.rule, error.house_rule, str(error)
    return None
