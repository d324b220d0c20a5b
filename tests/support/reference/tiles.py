"""Tiles and edges. A board is a dict from (x, y) to (kind, rotation), and a deck one from kind to edges."""

BLANK = "..."
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]  # north, east, south, west


def turned(edges, rotation):
    """One quarter turn moves the north edge to the east."""
    return tuple(edges[(side - rotation) % 4] for side in range(4))


def beside(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


class Tiles:
    def __init__(self, edges):
        self.edges = edges
        self.turns = {kind: [turned(edges[kind], rotation) for rotation in range(4)] for kind in edges}

    def shown(self, kind, rotation):
        return self.turns[kind][rotation]

    def rotations(self, kind):
        looks = [self.shown(kind, rotation) for rotation in range(4)]
        return [rotation for rotation in range(4) if looks[rotation] not in looks[:rotation]]

    def least_rotation(self, kind, rotation):
        return next(r for r in range(4) if self.shown(kind, r) == self.shown(kind, rotation))

    def points_at(self, cell, kind, rotation):
        return [beside(cell, side) for side, edge in enumerate(self.shown(kind, rotation)) if edge != BLANK]

    def open_cells(self, board):
        return {
            faced
            for cell, tile in board.items()
            for faced in self.points_at(cell, *tile)
            if faced not in board
        }

    def matches(self, board, cell, kind, rotation):
        for side, edge in enumerate(self.shown(kind, rotation)):
            neighbour = board.get(beside(cell, side))
            if neighbour and self.shown(*neighbour)[(side + 2) % 4] != edge[::-1]:
                return False
        return True

    def placements(self, board, kinds, cells):
        for kind in set(kinds):
            for cell in cells:
                for rotation in self.rotations(kind):
                    if self.matches(board, cell, kind, rotation):
                        yield kind, cell, rotation

    def fillers(self, board, cell):
        """Every tile of the deck that could lie on a cell, wherever its copies are."""
        return ((kind, r) for kind in self.edges for r in range(4) if self.matches(board, cell, kind, r))

    def can_continue(self, board, continuation):
        if continuation == "off":
            return True
        cells = self.open_cells(board)
        if continuation == "any_end":
            return any(any(self.fillers(board, cell)) for cell in cells)
        if len(cells) == 1:
            (cell,) = cells
            return any(self.open_cells(board | {cell: tile}) for tile in self.fillers(board, cell))
        return bool(cells) and all(any(self.fillers(board, cell)) for cell in cells)

    def is_joined(self, board):
        reached = [next(iter(board))]
        for cell in reached:
            for other in self.points_at(cell, *board[cell]):
                if other in board and other not in reached and cell in self.points_at(other, *board[other]):
                    reached.append(other)
        return len(reached) == len(board)


def empty_cells_within(board):
    xs, ys = [x for x, _ in board], [y for _, y in board]
    return (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1) - len(board)


def best(scores, pick):
    return [seat for seat, score in enumerate(scores) if score == pick(scores)]


def deal(pile, players, each):
    """One at a time from the top, which is the end of the list."""
    hands = [[] for _ in range(players)]
    for _ in range(each):
        for hand in hands:
            hand.append(pile.pop())
    return hands
