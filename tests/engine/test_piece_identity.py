"""A piece read from a zone is that piece, however it travels. A bare kind is the topmost of its kind."""

import pytest
import yaml
from support.small_games import after, problems_of, small_game

import turnout

MARKS = """
deck: {pieces: [{id: x, count: 6}, {id: o, count: 3}, {id: z, count: 3}]}
zones:
  out: {seen_by: all}
  board: {grid: square, seen_by: all}
  draw: {per: player, seen_by: nobody, when_empty: [{move: all, from: pile, to: me.draw}]}
vars: {held: {type: piece}}
define:
  same(card): card
  end_of(cards): last(cards)
  pile_of(p): p.draw
routines:
  two: {of: [a, b], do: [{move: a, to: out}, {move: b, to: out}]}
"""
PILE = {"pile": ["x", "o", "z", "x"], "hand": [[], []]}


def left_after(*effects, narrate):
    return "".join(after(*effects, more=MARKS, given=PILE, narrate=narrate).position()["pile"])


@pytest.mark.parametrize("narrate", [False, True])
@pytest.mark.parametrize(
    ("effects", "left"),
    [
        (["{move: 'pile[:2]', from: pile, to: out}"], "zx"),
        (["{move: 'pile[2:]', from: pile, to: out}"], "xo"),
        (["{move: 'pile[2:]', to: out}"], "xo"),
        (["{run: 'two(pile[0], pile[1])'}"], "zx"),
        (["{run: 'two(pile[3], pile[1])'}"], "xz"),
        (["{move: 'same(pile[3])', from: pile, to: out}"], "xoz"),
        (["{move: 'end_of(pile[1:])', to: out}"], "xoz"),
        (["{move: 'last(c for c in pile if c == x)', from: pile, to: out}"], "xoz"),
        (["{move: 'first(reversed(pile))', to: out}"], "xoz"),
        (
            [
                "{let: c, be: top(pile)}",
                "{move: 1, from: pile, take: bottom, to: pile}",
                "{move: c, to: out}",
            ],
            "ozx",
        ),
        (
            [
                "{let: c, be: bottom(pile)}",
                "{move: 1, from: pile, to: pile, put: bottom}",
                "{move: c, to: out}",
            ],
            "xoz",
        ),
        (["{for_each: c, in: 'pile[2:]', do: [{move: c, to: out}]}"], "xo"),
        (
            ["{let: c, be: top(pile)}", "{move: c, to: out}", "{move: c, from: out, to: pile, put: bottom}"],
            "xxoz",
        ),
        (["{move: x, from: pile, to: out}"], "xoz"),
        (["{move: '[x]', from: pile, to: out}"], "xoz"),
        (["{set: held, to: top(pile)}", "{move: held, from: pile, to: out}"], "xoz"),
        (["{let: c, be: top(pile)}", "{move: c, to: out}", "{move: c, to: out}"], "oz"),
    ],
)
def test_the_piece_that_was_read_is_the_one_that_moves(effects, left, narrate):
    assert left_after(*effects, narrate=narrate) == left


@pytest.mark.parametrize(
    ("offer", "how", "left"),
    [
        ("pile", {}, "ozx"),
        ("pile[1:]", {}, "xoz"),
        ("[top(pile)]", {}, "xoz"),
        ("pile", {"at_most": 1}, "xoz"),
        ("pile[:2]", {"at_most": 1}, "ozx"),
    ],
)
def test_a_chosen_piece_is_the_first_of_its_kind_on_offer_and_a_set_the_last(offer, how, left):
    action = {"choose": [{"id": "c", "from": offer, **how}], "do": [{"move": "c", "to": "out"}]}
    game = small_game(MARKS, given=PILE, actions={"go": action})
    game.play({"action": "go", "c": ["x"] if how else "x"})
    assert "".join(game.position()["pile"]) == left


@pytest.mark.parametrize("narrate", [False, True])
def test_a_chosen_piece_is_followed_into_another_pile(narrate):
    do = [{"move": "c", "to": "pile"}, {"move": "c", "from": "pile", "to": "out"}]
    actions = {"go": {"choose": [{"id": "c", "from": "me.hand"}], "do": do}}
    game = small_game(
        MARKS, given={"pile": ["x", "o"], "hand": [["x"], []]}, actions=actions, narrate=narrate
    )
    game.play({"action": "go", "c": "x"})
    assert game.position()["pile"] == ["x", "o"]


def test_a_line_of_a_grid_leaves_its_own_cells():
    board = [{"kind": "x", "cell": cell} for cell in ([5, 5], [0, 0], [1, 0], [7, 7])]
    game = after(
        "{move: 'first(lines(board, 2))', from: board, to: pile}", more=MARKS, given={"board": board}
    )
    assert [piece["cell"] for piece in game.position()["board"]] == [[5, 5], [7, 7]]


def test_pieces_of_several_zones_each_leave_their_own():
    given = PILE | {"hand": [["o", "x"], []]}
    game = after("{move: '[top(pile), top(me.hand)]', to: out}", more=MARKS, given=given)
    assert [game.position()[zone] for zone in ("pile", "hand")] == [["x", "o", "z"], [["o"], []]]


@pytest.mark.parametrize(
    "source",
    ["me.draw", "pile_of(me + 0)", "me.draw if round else out", "[out, me.draw][round]", "same(me.draw)"],
)
def test_an_empty_pile_is_refilled_however_it_is_named(source):
    game = after(yaml.safe_dump({"move": 1, "from": source, "to": "out"}), more=MARKS, given=PILE)
    assert (game.position()["out"], game.position()["draw"]) == (["x"], [["x", "o", "z"], []])


def test_a_long_helper_means_what_a_short_one_does():
    more = MARKS.replace("p.draw\n", f"(p {' ' * 500}).draw\n")
    assert after("{move: 'top(pile_of(me))', to: out}", more=more, given=PILE).position()["out"] == ["x"]


def test_a_bare_kind_needs_a_zone():
    assert (
        "Say where this comes from"
        in problems_of(MARKS, actions={"go": {"do": [{"move": "x", "to": "out"}]}})[0]
    )


def test_a_stored_game_of_the_first_format_takes_the_piece_that_it_took():
    do = [{"move": "pile[:1]", "from": "pile", "to": "out"}]
    rules = small_game(MARKS, given=None, actions={"go": {"do": do}}).rules
    game = turnout.Rules.from_resolved(rules.resolved() | {"format": 1}).new_game(given=PILE)
    game.play({"action": "go"})
    assert turnout.replay(game.record()).position()["pile"] == ["x", "o", "z"]
