"""The six tile games.

Each takes the shuffled pile, bottom first. A move is a tuple: its action, then its choices.
"""

from support.reference.tiles import BLANK, best, deal, empty_cells_within


class TileGame:
    def __init__(self, tiles, players):
        self.tiles, self.players = tiles, players
        self.board = {}
        self.turn = 0
        self.result = None

    def places(self, seat):
        raise NotImplementedError

    def nobody_can_place(self):
        return not any(self.places(seat) for seat in range(self.players))

    def matching(self, kinds, cells, continuation="off"):
        return [
            ("place", kind, cell, rotation)
            for kind, cell, rotation in self.tiles.placements(self.board, kinds, cells)
            if self.tiles.can_continue(self.board | {cell: (kind, rotation)}, continuation)
        ]

    def lay(self, kind, cell, rotation):
        self.hands[self.turn].remove(kind)
        self.board[cell] = (kind, rotation)

    def next_seat(self):
        self.turn = (self.turn + 1) % self.players

    def left(self):
        return [len(hand) for hand in self.hands]

    def fewest_win(self, reason):
        self.result = {"winners": best(self.left(), min), "scores": self.left(), "reason": reason}


class RiversRoadsRails(TileGame):
    def __init__(self, tiles, pile, players, hand_size=10, may_pass=False, continuation="every_end"):
        super().__init__(tiles, players)
        self.may_pass, self.continuation = may_pass, continuation
        self.stock = list(pile)
        self.hands = deal(self.stock, players, hand_size)
        self.board[0, 0] = (self.stock.pop(), 0)
        self.passes_on_empty_stock = 0
        self.open_turn()

    def zones(self):
        return {"stock": self.stock, "board": self.board, "hand": self.hands}

    def places(self, seat):
        return self.matching(self.hands[seat], self.tiles.open_cells(self.board), self.continuation)

    def moves(self):
        places = self.places(self.turn)
        return [*places, ("pass",)] if self.may_pass or not places else places

    def play(self, action, *choices):
        if action == "place":
            self.lay(*choices)
            self.passes_on_empty_stock = 0
        elif not self.stock:
            self.passes_on_empty_stock += 1
        self.check_endings()
        if not self.result:
            self.next_seat()
            self.open_turn()

    def open_turn(self):
        if self.stock:
            self.hands[self.turn].append(self.stock.pop())
        self.check_endings()

    def check_endings(self):
        if not all(self.hands):
            self.fewest_win("went-out")
        elif not self.stock and self.nobody_can_place():
            self.fewest_win("blocked")
        elif self.may_pass and self.passes_on_empty_stock == self.players:
            self.fewest_win("all-passed")


class Roadblock(TileGame):
    def __init__(self, tiles, pile, players, corners, hand_size=10, may_decline_draw=False, side=6):
        super().__init__(tiles, players)
        self.may_decline_draw = may_decline_draw
        self.square = {(x, y) for x in range(side) for y in range(side)}
        assert set(corners) == {(x, y) for x in (0, side - 1) for y in (0, side - 1)}
        for cell, kind in corners.items():
            assert tiles.edges[kind].count(BLANK) == 2, f"{kind} is not a curve"
            (rotation,) = [r for r in range(4) if set(tiles.points_at(cell, kind, r)) <= self.square]
            self.board[cell] = (kind, rotation)
        self.stock = list(pile)
        self.hands = deal(self.stock, players, hand_size)
        self.drawn = self.failed_turns = 0
        self.check_endings()

    def zones(self):
        return {"stock": self.stock, "board": self.board, "hand": self.hands}

    def fitting(self, kinds):
        return self.matching(kinds, self.tiles.open_cells(self.board) & self.square)

    def places(self, seat):
        return self.fitting(self.hands[seat])

    def moves(self):
        if places := self.places(self.turn):
            return places
        if self.drawn == 3 or not self.stock:
            return [("pass",)]
        return [("draw",), ("pass",)] if self.may_decline_draw else [("draw",)]

    def play(self, action, *choices):
        if action == "draw":
            self.hands[self.turn].append(self.stock.pop())
            self.drawn += 1
        else:
            if action == "place":
                self.lay(*choices)
            self.failed_turns = 0 if action == "place" else self.failed_turns + 1
            self.drawn = 0
            self.next_seat()
        self.check_endings()

    def check_endings(self):
        if not all(self.hands):
            self.fewest_win("went-out")
        elif not self.stock and self.nobody_can_place():
            self.fewest_win("blocked")
        elif self.nobody_can_place() and not self.fitting(self.stock):
            self.fewest_win("nothing-fits")
        elif self.failed_turns == {2: 4, 3: 3, 4: 4}[self.players]:
            self.fewest_win("failed-turns")


class Foursies(TileGame):
    def __init__(self, tiles, pile, players):
        super().__init__(tiles, players)
        self.stock = list(pile)
        self.board = {(0, y): (self.stock.pop(), 1) for y in range(7)}
        self.marker = [self.stock.pop()]
        self.hands = deal(self.stock, 2, 3)
        self.won = [[], []]
        self.open_turn()

    def zones(self):
        return {
            "stock": self.stock,
            "board": self.board,
            "marker": self.marker,
            "hand": self.hands,
            "won": self.won,
        }

    def places(self, seat):
        side = [-1, -2, -3, -4] if seat == 0 else [1, 2, 3, 4]
        open_rows = [y for y in range(7) if (0, y) in self.board]
        ends = [next((x, y) for x in side if (x, y) not in self.board) for y in open_rows]
        return self.matching(self.hands[seat], ends)

    def moves(self):
        return self.places(self.turn) or [("pass",)]

    def play(self, action, *choices):
        if action == "place":
            self.lay(*choices)
            x, y = choices[1]
            if x in (-4, 4):
                self.won[self.turn] += [self.board.pop(cell)[0] for cell in list(self.board) if cell[1] == y]
                if self.stock:
                    self.board[0, y] = (self.stock.pop(), 1)
        self.next_seat()
        self.open_turn()

    def open_turn(self):
        if self.stock:
            self.hands[self.turn].append(self.stock.pop())
        if not self.stock and self.nobody_can_place():
            scores = [max(0, len(won) - len(hand)) for won, hand in zip(self.won, self.hands, strict=True)]
            self.result = {"winners": best(scores, max), "scores": scores, "reason": "blocked"}


class PrivateStacks(TileGame):
    def __init__(
        self, tiles, pile, players, hand_size=10, must_place_all=False, redraws=0, continuation="every_end"
    ):
        super().__init__(tiles, players)
        self.hand_size, self.must_place_all, self.continuation = hand_size, must_place_all, continuation
        self.box = list(pile)
        self.stacks = deal(self.box, players, {2: 70, 3: 46, 4: 35}[players])
        self.hands = [[] for _ in range(players)]
        for seat in range(players):
            self.refill(seat)
        self.redraws = [redraws] * players
        self.this_turn = []
        self.turns = self.turns_without_a_tile = 0

    def zones(self):
        return {"box": self.box, "board": self.board, "stack": self.stacks, "hand": self.hands}

    def left(self):
        return [len(hand) + len(stack) for hand, stack in zip(self.hands, self.stacks, strict=True)]

    def refill(self, seat):
        while len(self.hands[seat]) < self.hand_size and self.stacks[seat]:
            self.hands[seat].append(self.stacks[seat].pop())

    def places(self, seat):
        cells = self.tiles.open_cells(self.board) if self.board else [(0, 0)]
        return self.matching(self.hands[seat], cells, self.continuation)

    def moves(self):
        places = self.places(self.turn)
        if "place" in self.this_turn:
            return places if places and self.must_place_all else [*places, ("end_turn",)]
        if places:
            return places
        return [("pass",), ("redraw",)] if self.redraws[self.turn] and self.stacks[self.turn] else [("pass",)]

    def play(self, action, *choices):
        seat = self.turn
        self.this_turn.append(action)
        if action == "place":
            self.lay(*choices)
            if self.left()[seat] == 0:
                self.fewest_win("went-out")
            return
        if action == "redraw":
            self.stacks[seat][:0], self.hands[seat] = self.hands[seat], []
            self.redraws[seat] -= 1
        self.turns_without_a_tile = self.turns_without_a_tile + 1 if action == "pass" else 0
        self.refill(seat)
        self.turns += 1
        self.this_turn = []
        self.next_seat()
        if self.turns_without_a_tile == self.players:
            self.fewest_win("all-passed")


class CompactNetwork(PrivateStacks):
    def __init__(self, tiles, pile, players, max_turns=400, **options):
        super().__init__(tiles, pile, players, **options)
        self.max_turns = max_turns

    def may_lift(self, lifted):
        rest = {cell: tile for cell, tile in self.board.items() if cell != lifted}
        return (
            rest and empty_cells_within(rest) < empty_cells_within(self.board) and self.tiles.is_joined(rest)
        )

    def moves(self):
        lifts = [] if self.this_turn else [("lift", cell) for cell in self.board if self.may_lift(cell)]
        return super().moves() + lifts

    def play(self, action, *choices):
        if action == "lift":
            self.this_turn.append(action)
            self.stacks[(self.turn + 1) % self.players].insert(0, self.board.pop(choices[0])[0])
            return
        super().play(action, *choices)
        if not self.result and self.turns == self.max_turns:
            self.fewest_win("turn-limit")


class ClosedRectangle(TileGame):
    def __init__(self, tiles, pile, players, width=14, height=10):
        super().__init__(tiles, players)
        self.frame = {(x, y) for x in range(width) for y in range(height)}
        self.hands = [list(pile)]

    def zones(self):
        return {"board": self.board, "hand": self.hands}

    def places(self, seat):
        return [
            (action, kind, cell, rotation)
            for action, kind, cell, rotation in self.matching(self.hands[0], self.frame - set(self.board))
            if set(self.tiles.points_at(cell, kind, rotation)) <= self.frame
        ]

    def moves(self):
        return [*self.places(0), *(("lift", cell) for cell in self.board), ("give_up",)]

    def play(self, action, *choices):
        if action == "place":
            self.lay(*choices)
        elif action == "lift":
            self.hands[0].append(self.board.pop(choices[0])[0])
        empty = len(self.frame) - len(self.board)
        if action == "give_up":
            self.result = {"winners": [], "scores": [empty], "reason": "gave-up"}
        elif not empty:
            self.result = {"winners": [0], "scores": [0], "reason": "filled"}
