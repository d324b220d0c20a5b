"""`loose-caboose-colours` beside a plain reference that shares nothing with the engine or the rulebook."""

import random
from collections import Counter

import pytest

import turnout

COLOURS = ["red", "yellow", "green", "blue"]
DECK = [f"{colour}-{face}" for colour in COLOURS for face in [*range(1, 10), "reverse"]] * 2 + ["caboose"] * 4
DRAW, PASS = ("draw", None, None), ("pass", None, None)


def colour_of(card):
    return card.partition("-")[0]


def face_of(card):
    return card.rpartition("-")[2]


class Reference:
    """Piles are lists with the top card last. A move is (action, card, colour)."""

    def __init__(self, players, reverse_skips, rng):
        self.players, self.reverse_skips, self.rng = players, reverse_skips, rng
        self.shuffles = []
        self.stock = self.shuffled(DECK)
        self.hands = [[] for _ in range(players)]
        for _ in range(7):
            for hand in self.hands:
                hand.append(self.stock.pop())
        while not face_of(self.stock[-1]).isdigit():
            self.stock.insert(0, self.stock.pop())
        self.discard = [self.stock.pop()]
        self.colour = colour_of(self.discard[-1])
        numbers = [
            (int(face_of(card)), seat)
            for seat, hand in enumerate(self.hands)
            for card in hand
            if face_of(card).isdigit()
        ]
        self.seat = min(numbers)[1] if numbers else 0
        self.direction = 1
        self.just_drawn = None

    def shuffled(self, cards):
        pile = self.rng.sample(cards, len(cards))
        self.shuffles.append(pile[::-1])
        return pile

    def playable(self, card):
        return (
            card == "caboose" or colour_of(card) == self.colour or face_of(card) == face_of(self.discard[-1])
        )

    def can_draw(self):
        return bool(self.stock) or len(self.discard) > 1

    def over(self):
        return not all(self.hands)

    def legal_moves(self):
        cards = [self.just_drawn] if self.just_drawn else self.hands[self.seat]
        plays = [
            ("play", card, colour)
            for card in sorted(set(filter(self.playable, cards)))
            for colour in (COLOURS if card == "caboose" else [None])
        ]
        if self.just_drawn:
            return [*plays, PASS]
        if self.can_draw():
            return [*plays, DRAW]
        return plays or [PASS]

    def draw_one(self):
        if not self.stock:
            self.stock, self.discard = self.shuffled(self.discard[:-1]), self.discard[-1:]
        self.just_drawn = self.stock.pop()
        self.hands[self.seat].append(self.just_drawn)

    def play(self, action, card, colour):
        hand = self.hands[self.seat]
        if action == "draw":
            held_a_playable_card = any(map(self.playable, hand))
            self.draw_one()
            while not held_a_playable_card and not self.playable(self.just_drawn) and self.can_draw():
                self.draw_one()
            return
        self.just_drawn = None
        if action == "play":
            hand.remove(card)
            self.discard.append(card)
            self.colour = colour or colour_of(card)
            if face_of(card) == "reverse":
                self.direction = -self.direction
                if self.reverse_skips and self.players == 2:
                    return
        self.seat = (self.seat + self.direction) % self.players

    def table(self):
        hands = [sorted(hand) for hand in self.hands]
        return list(self.stock), list(self.discard), hands, self.colour, self.direction


def table(game):
    position = game.position()
    hands = [sorted(hand) for hand in position["hand"]]
    return position["stock"], position["discard"], hands, position["colour"], position["direction"]


def key(move):
    choices = move.to_dict()
    return move.action, choices.get("piece"), choices.get("colour")


def choose(moves, eagerness, rng):
    """Players who like to play end the game; those who hoard run the piles dry."""
    plays = [move for move in moves if move[0] == "play"]
    liked = plays if rng.random() < eagerness else [move for move in moves if move not in plays]
    return rng.choice(liked or moves)


def compare_one_game(rules, players, reverse_skips, seed):
    """The reference plays first, so that the engine can be given the same shuffles. Returns what came up."""
    rng = random.Random(f"{players}-{seed}")
    reference = Reference(players, reverse_skips, rng)
    hoarding_moves = 250 if seed % 3 == 0 else 0
    steps, seen = [], set()
    while not reference.over():
        moves = reference.legal_moves()
        move = choose(moves, 0.1 if len(steps) < hoarding_moves else 0.9, rng)
        steps.append((reference.seat, reference.table(), moves, move))
        if not reference.can_draw():
            seen.add("nothing to draw")
        reference.play(*move)

    first, *later = reference.shuffles
    game = rules.new_game(players=players, stacked={"stock": first}, shuffles={"stock": later})
    for seat, expected, moves, move in steps:
        where = f"seed {seed}, move {game.seq}"
        assert (game.to_move, table(game)) == ((seat,), expected), where
        assert Counter(map(key, game.legal_moves())) == Counter(moves), where
        game.play(next(ours for ours in game.legal_moves() if key(ours) == move))
    assert table(game) == reference.table(), seed
    scores = [len(hand) for hand in reference.hands]
    assert game.result == {"winners": [scores.index(0)], "scores": scores, "reason": "went-out"}, seed
    return seen | ({"new stock"} if later else set())


@pytest.mark.parametrize(
    ("players", "reverse_skips"), [*((players, False) for players in range(2, 9)), (2, True), (3, True)]
)
def test_the_table_and_the_legal_moves_equal_the_references_at_every_step(players, reverse_skips):
    rules = turnout.load("loose-caboose-colours", {"reverse_skips_with_two": reverse_skips})
    seen = set().union(*(compare_one_game(rules, players, reverse_skips, seed) for seed in range(24)))
    assert seen == {"nothing to draw", "new stock"}


def test_the_deck_has_the_references_84_cards():
    deck = turnout.load("loose-caboose-colours").describe()["deck"]
    assert {entry["kind"]: entry["count"] for entry in deck} == Counter(DECK)
