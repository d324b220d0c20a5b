"""Each effect, as the reference describes it."""

import pytest
from support.small_games import TABLE, after, small_game

BOARD = "zones: {board: {grid: square, seen_by: all}}"


@pytest.mark.parametrize(
    ("effect", "hand", "pile"),
    [
        ("{move: 1, from: me.hand, to: pile}", "red-1 blue-5", "blue-3 red-4 joker"),
        ("{move: 2, from: me.hand, to: pile}", "red-1", "blue-3 red-4 joker blue-5"),
        ("{move: 9, from: pile, to: me.hand}", "red-1 blue-5 joker red-4 blue-3", ""),
        ("{move: -1, from: pile, to: me.hand}", "red-1 blue-5 joker", "blue-3 red-4"),
        ("{move: all, from: pile, to: me.hand}", "red-1 blue-5 joker blue-3 red-4", ""),
        (
            "{move: 1, from: me.hand, take: bottom, to: pile, put: bottom}",
            "blue-5 joker",
            "red-1 blue-3 red-4",
        ),
        ("{move: top(pile), to: pile, put: bottom}", "red-1 blue-5 joker", "red-4 blue-3"),
        ("{move: 'me.hand[1]', to: pile}", "red-1 joker", "blue-3 red-4 blue-5"),
        ("{move: 'pile[7]', to: me.hand}", "red-1 blue-5 joker", "blue-3 red-4"),
        ("{move: blue-5, from: me.hand, to: pile}", "red-1 joker", "blue-3 red-4 blue-5"),
        ("{move: '[c for c in me.hand if c.number]', to: pile}", "joker", "blue-3 red-4 red-1 blue-5"),
        ("{swap: [me.hand, pile]}", "blue-3 red-4", "red-1 blue-5 joker"),
        ("{for_each: c, in: me.hand, do: [{move: c, to: pile}]}", "", "blue-3 red-4 red-1 blue-5 joker"),
        ("{repeat: 2, do: [{move: 1, from: me.hand, to: pile}]}", "red-1", "blue-3 red-4 joker blue-5"),
        ("{while: pile, do: [{move: 1, from: pile, to: stock}]}", "red-1 blue-5 joker", ""),
        (
            "{if: not pile, then: [], otherwise: [{move: 1, from: pile, to: stock}]}",
            "red-1 blue-5 joker",
            "blue-3",
        ),
    ],
)
def test_pieces_move_as_the_effect_says(effect, hand, pile):
    position = after(effect).position()
    assert (position["hand"][0], position["pile"]) == (hand.split(), pile.split())


def test_a_deal_goes_round_from_seat_0_and_stops_when_the_pile_does():
    given = {"hand": [[], []], "pile": ["red-1", "red-2", "red-3"]}
    assert after("{deal: 2, from: pile, to: hand}", given=given).position()["hand"] == [
        ["red-3", "red-1"],
        ["red-2"],
    ]


@pytest.mark.parametrize(
    "effect", ["{move: 2, from: spare, to: me.hand}", "{deal: 1, from: spare, to: hand}"]
)
def test_an_empty_pile_is_refilled_in_the_middle_of_a_draw(effect):
    refill = "zones: {spare: {seen_by: all, when_empty: [{move: 1, from: pile, to: spare}]}}"
    position = after(effect, more=refill, given=TABLE | {"spare": ["red-5"]}).position()
    assert position["pile"] == ["blue-3"]
    assert {"red-5", "red-4"} <= {*position["hand"][0], *position["hand"][1]}


def test_pieces_go_onto_a_grid_and_come_off_it():
    place = "{place: 1, from: me.hand, to: board, at: 'cell(x, 0)', rotation: 5}"
    lay = f"{{for_each: x, in: [0, 1, 2], do: [{place}]}}"
    lift = ["{move: 'cell(0, 0)', from: board, to: pile}", "{move: bottom(board), to: pile}"]
    position = after(lay, *lift, more=BOARD).position()
    assert position["board"] == [{"kind": "red-1", "cell": [2, 0], "rotation": 1}]
    assert position["pile"][2:] == ["joker", "blue-5"]


def test_a_list_var_keeps_what_the_pile_held_then():
    game = after(
        "{set: was, to: pile}",
        "{move: all, from: pile, to: stock}",
        more="vars: {was: {type: list of piece}}",
    )
    assert game.position()["was"] == ["blue-3", "red-4"]


def test_let_fixes_a_value_and_routines_take_zones_and_numbers():
    more = """
    vars: {n: {per: player, start: 10}}
    routines:
      tax: {of: [zone, rate], do: [{decrease: me.n, by: count(zone) * rate}, {increase: next_player.n}]}
    """
    effects = [
        "{let: size, be: count(pile)}",
        "{move: 1, from: pile, to: stock}",
        "{run: 'tax(me.hand, size)'}",
    ]
    assert after(*effects, more=more).position()["n"] == [4, 11]


def test_forced_dice_come_first_and_then_chance():
    game = after(
        "{roll: cube, count: 40, into: faces}", more="vars: {faces: {type: list of int}}", rolls=[6, 6, 6]
    )
    faces = game.position()["faces"]
    assert faces[:3] == [6, 6, 6] and len(faces) == 40 and set(faces) == {1, 2, 3, 4, 5, 6}


def test_every_order_of_a_shuffle_is_about_equally_likely():
    rules = small_game(
        deck={"pieces": [{"id": "n", "each": {"n": "1..4"}}]}, setup=[{"shuffle": "stock"}], given=None
    ).rules
    orders = [tuple(rules.new_game(seed=seed).position()["stock"]) for seed in range(4800)]
    chi_squared = sum((orders.count(order) - 200) ** 2 / 200 for order in set(orders))
    assert len(set(orders)) == 24
    assert chi_squared < 49.7  # the 99.9th percentile for 23 degrees of freedom
