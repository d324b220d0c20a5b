"""Loose Caboose. It keeps the way that the track is heading, where the rulebook reads the cards."""

from support.reference.tiles import BLANK, beside, best, deal

EAST = 1


class LooseCaboose:
    def __init__(self, tiles, cards, pile, players, rolls, rng):
        self.tiles, self.cards, self.players = tiles, cards, players
        self.rolls, self.rng = iter(rolls), rng
        self.stock = list(pile)
        self.track, self.front, self.heading = {}, (0, 0), EAST
        bend = -1  # to the left
        for _ in range(3):
            kind = self.stock.pop()
            leaving = self.heading
            if (tiles.edges[kind][0] == BLANK) != (tiles.edges[kind][2] == BLANK):
                leaving, bend = (self.heading + bend) % 4, -bend
            self.extend(kind, next(r for r, way in self.ways_on(kind).items() if way == leaving))
        self.caboose = 1
        self.box = [self.stock.pop() for _ in range({2: 13, 3: 11, 4: 7}[players])]
        self.hands = deal(self.stock, players, 2)
        self.penalties = [[] for _ in range(players)]
        self.face_down = [[] for _ in range(players)]
        self.discard, self.last_roll, self.laid, self.reshuffles = [], [], [], []
        self.last_card_taken = False
        self.turn, self.result = 0, None
        self.hands[0].append(self.draw())

    def zones(self):
        return {
            "stock": self.stock,
            "box": self.box,
            "discard": self.discard,
            "track": self.track,
            "hand": self.hands,
            "penalties": self.penalties,
            "face_down": self.face_down,
        }

    def vars(self):
        return {"caboose": self.caboose, "front": list(self.front), "last_roll": self.last_roll}

    def number(self, kind):
        return self.cards[kind]["number"]

    def ways_on(self, kind):
        """For each rotation that joins the front, the side by which the track leaves the card."""
        entry = (self.heading + 2) % 4
        ways = {}
        for rotation in self.tiles.rotations(kind):
            rails = {side for side, edge in enumerate(self.tiles.shown(kind, rotation)) if edge != BLANK}
            if entry in rails:
                (ways[rotation],) = rails - {entry}
        return ways

    def extend(self, kind, rotation):
        self.track[self.front] = (kind, rotation)
        self.heading = self.ways_on(kind)[rotation]
        self.front = beside(self.front, self.heading)

    def draw(self):
        card = self.stock.pop()
        self.last_card_taken |= not self.stock
        return card

    def moves(self):
        lays = [
            ("lay", kind, self.front, rotation)
            for kind in set(self.hands[self.turn])
            if all(self.number(kind) == self.number(other) for other in self.laid)
            for rotation, way in self.ways_on(kind).items()
            if beside(self.front, way) not in self.track
        ]
        return [*lays, ("roll",) if self.laid else ("pass",)]

    def play(self, action, *choices):
        if action == "lay":
            kind, _, rotation = choices
            self.hands[self.turn].remove(kind)
            self.extend(kind, rotation)
            self.laid.append(kind)
            return
        if action == "roll":
            self.last_roll = [next(self.rolls) for _ in range(self.number(self.laid[0]))]
            face_up = self.run(sum(self.last_roll))
        else:
            self.run(1)
            face_up = 1
        for _ in range(face_up):
            self.take_face_up()
        self.laid = []
        if self.last_card_taken:
            self.finish()
        else:
            self.turn = (self.turn + 1) % self.players
            self.hands[self.turn].append(self.draw())

    def run(self, wheels):
        """Moves the caboose, pays for broken track, and returns the steps that it could not make."""
        broken = derailed = 0
        for _ in range(wheels):
            if self.caboose == len(self.track) - 1:
                derailed += 1
            else:
                self.caboose += 1
                kind, _ = list(self.track.values())[self.caboose]
                broken += bool(self.cards[kind].get("broken"))
        for _ in range(broken):
            if card := self.penalty_card():
                self.face_down[self.turn].append(card)
        return derailed

    def penalty_card(self):
        if self.caboose > 0:
            self.caboose -= 1
            return self.track.pop(next(iter(self.track)))[0]
        if not self.stock and self.discard:
            self.stock, self.discard = self.rng.sample(self.discard, len(self.discard)), []
            self.reshuffles.append(self.stock[::-1])
        return self.draw() if self.stock else None

    def take_face_up(self):
        pile, card = self.penalties[self.turn], self.penalty_card()
        if card and pile and self.number(pile[-1]) == self.number(card):
            self.discard += [card, pile.pop()]
        elif card:
            pile.append(card)

    def finish(self):
        for hand, pile in zip(self.hands, self.penalties, strict=True):
            pile += hand
            hand.clear()
        held = [up + down for up, down in zip(self.penalties, self.face_down, strict=True)]
        scores = [sum(map(self.number, cards)) for cards in held]
        standings = [(score, len(cards)) for score, cards in zip(scores, held, strict=True)]
        self.result = {"winners": best(standings, min), "scores": scores, "reason": "stock-ran-out"}
