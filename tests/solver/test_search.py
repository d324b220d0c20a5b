"""The search, on puzzles small enough to check by trying everything."""

import random
import threading
from collections import Counter
from functools import cache

import pytest

from turnout.core.solver import search
from turnout.core.solver.counting import objection
from turnout.core.solver.puzzle import Kind, Puzzle
from turnout.core.solver.search import Search

CURVE = ("r", "r", "", "")
STRAIGHT = ("r", "", "r", "")
END = ("r", "", "", "")
FORK = ("r", "r", "r", "")
GRASS = ("", "", "", "")
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def puzzle_of(width, height, *tiles):
    kinds = (Kind(f"tile-{number}", copies, edges) for number, (copies, edges) in enumerate(tiles))
    return Puzzle(width, height, tuple(kinds))


def searching(puzzle, connected=False, seed="0", time_limit=120, progress=None):
    return Search(puzzle, connected=connected, seed=seed, time_limit=time_limit, progress=progress)


def turned(edges, rotation):
    return tuple(edges[(side - rotation) % 4] for side in range(4))


def fits(puzzle, board, x, y, edges):
    for side, (dx, dy) in enumerate(STEPS):
        if not (0 <= x + dx < puzzle.width and 0 <= y + dy < puzzle.height):
            if edges[side]:
                return False
        elif (x + dx, y + dy) in board and board[x + dx, y + dy][side - 2] != edges[side][::-1]:
            return False
    return True


def is_one_network(board):
    reached = {(0, 0)}
    for _ in board:
        reached |= {
            (x + dx, y + dy) for x, y in reached for side, (dx, dy) in enumerate(STEPS) if board[x, y][side]
        }
    return len(reached) == len(board)


@cache
def can_be_filled(puzzle, connected):
    """Plain backtracking, sharing nothing with the solver."""
    left = Counter()
    for kind in puzzle.kinds:
        left[frozenset(turned(kind.edges, rotation) for rotation in range(4))] += kind.copies
    board = {}

    def fill():
        y, x = divmod(len(board), puzzle.width)
        if y == puzzle.height:
            return not connected or is_one_network(board)
        for kind in left:
            for edges in kind:
                if left[kind] and fits(puzzle, board, x, y, edges):
                    board[x, y] = edges
                    left[kind] -= 1
                    if fill():
                        return True
                    left[kind] += 1
                    del board[x, y]
        return False

    return fill()


def assert_is_a_layout(puzzle, layout, connected):
    kinds = {kind.name: kind for kind in puzzle.kinds}
    board = {cell: turned(kinds[face.kind].edges, face.rotation) for cell, face in layout.items()}
    assert set(board) == {(x, y) for x in range(puzzle.width) for y in range(puzzle.height)}
    assert all(fits(puzzle, board, x, y, edges) for (x, y), edges in board.items())
    assert all(used <= kinds[name].copies for name, used in Counter(f.kind for f in layout.values()).items())
    assert is_one_network(board) or not connected


def random_puzzle(seed):
    """A random layout cut up, then often spoilt a little, so that both answers are common."""
    rng = random.Random(seed)
    width, height = rng.choice([(1, 1), (4, 1), (2, 2), (2, 3), (4, 2), (3, 2), (3, 3), (3, 3)])
    lanes = rng.choice([["r"], ["w.", ".w"], ["r", "t"], ["wt", "tw", "r"]])
    board = {(x, y): ["", "", "", ""] for x in range(width) for y in range(height)}
    for (x, y), edges in board.items():
        for side, (dx, dy) in enumerate(STEPS):
            if side in (1, 2) and (x + dx, y + dy) in board and rng.random() < 0.7:
                edges[side] = rng.choice(lanes)
                board[x + dx, y + dy][side - 2] = edges[side][::-1]
    tiles = list(board.values())
    for _ in range(rng.choice([0, 2, 3, 4])):
        one, other = rng.choice(tiles), rng.choice(tiles)
        here, there = rng.randrange(4), rng.randrange(4)
        one[here], other[there] = other[there], one[here]
    tiles += [[rng.choice(["", *lanes]) for _ in range(4)] for _ in range(rng.choice([0, 0, 0, 1, 2]))]
    return puzzle_of(
        width, height, *((copies, edges) for edges, copies in Counter(map(tuple, tiles)).items())
    )


CASES = [(random_puzzle(seed), connected) for seed in range(150) for connected in (False, True)]


def until_settled(spell):
    return next(filter(None, (spell(1.5**number) for number in range(20))))


@pytest.mark.parametrize(
    "method",
    [
        pytest.param(lambda search: search.run(), id="the whole search"),
        pytest.param(lambda search: until_settled(search.in_two_stages), id="two stages alone"),
        pytest.param(lambda search: until_settled(search.all_at_once), id="one model alone"),
    ],
)
def test_every_answer_agrees_with_trying_everything(method):
    answers = Counter()
    for puzzle, connected in CASES:
        found = method(searching(puzzle, connected))
        assert found.status == ("solved" if can_be_filled(puzzle, connected) else "impossible"), puzzle
        if found.status == "solved":
            assert_is_a_layout(puzzle, found.layout, connected)
        answers[found.status, connected] += 1
    assert len(answers) == 4 and min(answers.values()) >= 30


@pytest.mark.parametrize(
    "proof",
    [
        pytest.param(objection, id="counting"),
        pytest.param(lambda puzzle, connected: searching(puzzle, connected).by_census(1), id="census"),
    ],
)
def test_a_short_proof_never_rules_out_a_puzzle_that_has_a_layout(proof):
    ruled_out = [case for case in CASES if proof(*case)]
    assert len(ruled_out) >= 20
    assert not [case for case in ruled_out if can_be_filled(*case)]


@pytest.mark.parametrize(
    ("puzzle", "connected", "reason"),
    [
        (puzzle_of(3, 2, (4, CURVE)), False, "needs 6 tiles, and the deck has 4"),
        (puzzle_of(2, 2, (3, CURVE), (1, END)), False, "an odd number of 'r' (7)"),
        (puzzle_of(2, 1, (2, ("w.", "", "", ""))), False, "2 of 'w.' and 0 of '.w'"),
        (puzzle_of(4, 2, (4, CURVE), (4, ("t", "t", "", ""))), True, "no more than 4 can join"),
        (puzzle_of(2, 1, (2, GRASS)), True, "no more than 1 can join"),
        # Loops cover as many black squares as white ones. A search would never finish finding that out.
        (puzzle_of(21, 21, (400, CURVE), (400, STRAIGHT)), False, "odd and even rows"),
    ],
)
def test_an_impossible_puzzle_is_told_why(puzzle, connected, reason):
    found = searching(puzzle, connected).run()
    assert found.status == "impossible"
    assert reason in found.reason


def test_eight_curves_make_two_rings_but_not_one():
    puzzle = puzzle_of(4, 2, (8, CURVE))
    assert len(puzzle.networks(searching(puzzle).run().layout)) == 2
    assert searching(puzzle, connected=True).run().status == "impossible"


def test_one_network_may_branch_so_that_no_path_visits_every_tile():
    comb = puzzle_of(5, 2, (5, END), (3, FORK), (2, CURVE))
    assert_is_a_layout(comb, searching(comb, connected=True).run().layout, connected=True)


def test_a_geometry_left_undecided_is_tried_again_and_never_counts_towards_a_proof(monkeypatch):
    ring = puzzle_of(3, 3, (4, CURVE), (4, STRAIGHT), (1, GRASS))
    hurried = searching(ring)
    solve = search.Tiling.solve
    with monkeypatch.context() as patch:
        patch.setattr(search, "_TILES_EFFORT", 0)
        patch.setattr(search.Tiling, "solve", lambda self, effort: solve(self, effort) if effort else None)
        assert [hurried.in_two_stages(1) for _ in range(3)] == [None] * 3
    assert hurried.geometries == 1
    assert hurried.in_two_stages(1).status == "solved"


def test_running_out_of_time_is_unknown():
    assert searching(puzzle_of(2, 2, (4, CURVE)), time_limit=1e-9).run().status == "unknown"


def test_a_seed_decides_the_layout():
    puzzle = puzzle_of(6, 6, (18, CURVE), (16, STRAIGHT), (2, FORK))
    layouts = [searching(puzzle, seed=seed).run().layout for seed in "0012345"]
    assert layouts[0] and layouts[0] == layouts[1]
    assert any(layout != layouts[0] for layout in layouts)


def test_an_interruption_stops_the_solver_in_the_middle_of_a_spell():
    def interrupt_once_running(progress):
        if threading.active_count() > threads:
            raise KeyboardInterrupt

    threads = threading.active_count()
    hopeless = puzzle_of(21, 21, (400, CURVE), (400, STRAIGHT))
    stopped = searching(hopeless, time_limit=3600, progress=interrupt_once_running)
    with pytest.raises(KeyboardInterrupt):
        stopped.all_at_once(scale=1000)
    assert threading.active_count() == threads
