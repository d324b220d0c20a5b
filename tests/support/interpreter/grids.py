"""What the functions on grids mean, worked out from the letters on the tiles' edges each time."""

from support.interpreter.table import Failure

from turnout.core.runtime.cells import ROW, cell_at, coordinates

SIDES = (-ROW, 1, ROW, -1)
LINES = (1, ROW, ROW + 1, ROW - 1)


class Grids:
    def __init__(self, deck):
        self.deck, self.tiles = deck, deck.attributes.get("edges")

    def edges(self, piece, rotation):
        """North, east, south and west, with a blank edge as the empty word."""
        edges = [edge if edge.strip(".") else "" for edge in self.tiles.values[piece] or [""] * 4]
        return tuple(edges[(side - rotation) % 4] for side in range(4))

    def edges_at(self, grid, cell):
        return self.edges(grid.pieces[cell], grid.rotations[cell])

    def exits(self, piece, cell, rotation):
        return [cell + step for step, edge in zip(SIDES, self.edges(piece, rotation), strict=True) if edge]

    def rotations(self, piece):
        looks = [self.edges(piece, rotation) for rotation in range(4)]
        return [rotation for rotation in range(4) if looks.index(looks[rotation]) == rotation]

    def fits(self, grid, piece, cell, rotation):
        if cell in grid.pieces or not grid.inside(cell):
            return False
        return not self.tiles or all(
            self.edges(piece, rotation)[side] == self.edges_at(grid, cell + step)[(side + 2) % 4][::-1]
            for side, step in enumerate(SIDES)
            if cell + step in grid.pieces
        )

    def _fitting(self, grid, cell):
        kinds = [kind for kind, count in enumerate(self.deck.counts) if count]
        return (
            (kind, rotation)
            for kind in kinds
            for rotation in range(4)
            if self.fits(grid, kind, cell, rotation)
        )

    def fillable(self, grid, cell):
        return any(self._fitting(grid, cell))

    def leads_on(self, grid, cell):
        onward = (
            beside for kind, turn in self._fitting(grid, cell) for beside in self.exits(kind, cell, turn)
        )
        return any(beside not in grid.pieces and grid.inside(beside) for beside in onward)

    def open_cells(self, grid):
        faced = {
            end
            for cell, piece in grid.pieces.items()
            for end in self.exits(piece, cell, grid.rotations[cell])
        }
        return sorted(cell for cell in faced if cell not in grid.pieces and grid.inside(cell))

    def dead_ends(self, grid):
        return [cell for cell in self.open_cells(grid) if not self.fillable(grid, cell)]

    def stays_inside(self, grid, piece, cell, rotation):
        return not grid.inside(cell) or all(map(grid.inside, self.exits(piece, cell, rotation)))

    def cell(self, x, y):
        if max(abs(x), abs(y)) > 8_000:
            raise Failure("too far out")
        return cell_at(x, y)

    def neighbours(self, cell):
        return [cell + step for step in SIDES]

    def around(self, cell):
        x, y = coordinates(cell)
        steps = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
        return [cell_at(x + across, y + down) for across, down in steps]

    def cells(self, grid):
        return [*grid.pieces]

    def empty_cells(self, grid):
        if grid.size:
            every = (cell_at(x, y) for y in range(grid.size[1]) for x in range(grid.size[0]))
        else:
            every = sorted({cell + step for cell in grid.pieces for step in SIDES}) or [cell_at(0, 0)]
        return [cell for cell in every if cell not in grid.pieces]

    def inside(self, grid, cell):
        return grid.inside(cell)

    def rotation_at(self, grid, cell):
        return grid.rotations.get(cell)

    def with_piece(self, grid, piece, cell, rotation):
        twin = grid.imagined()
        twin.put(piece, cell, rotation)
        return twin

    def without_piece(self, grid, cell):
        twin = grid.imagined()
        if cell in twin.pieces:
            twin.lift(cell)
        return twin

    def connected(self, grid):
        def ways(cell):
            return (
                self.exits(grid.pieces[cell], cell, grid.rotations[cell])
                if self.tiles
                else self.neighbours(cell)
            )

        reached = [*grid.pieces][:1]
        for cell in reached:
            reached += [b for b in ways(cell) if b in grid.pieces and b not in reached and cell in ways(b)]
        return len(reached) == len(grid)

    def gaps(self, grid):
        if not grid.pieces:
            return 0
        xs, ys = zip(*map(coordinates, grid.pieces), strict=True)
        return (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1) - len(grid)

    def line_through(self, grid, cell):
        def run(step):
            cells = [cell]
            while grid.pieces.get(cells[0] - step) == grid.pieces[cell]:
                cells.insert(0, cells[0] - step)
            while grid.pieces.get(cells[-1] + step) == grid.pieces[cell]:
                cells.append(cells[-1] + step)
            return cells

        return max(map(run, LINES), key=len) if cell in grid.pieces else []

    def ray(self, grid, start, through):
        if start == through or through not in grid.pieces:
            return []
        return [through, *self.ray(grid, through, 2 * through - start)]

    def lines(self, grid, length):
        steps = LINES if length > 1 else LINES[:1]
        runs = [[cell + step * n for n in range(length)] for cell in sorted(grid.pieces) for step in steps]
        return [[*map(grid.read, run)] for run in runs if run and all(cell in grid.pieces for cell in run)]
