"""Gathering, uneven deals, who played a piece, items of lists, teams, routes, regions and causes."""

import json

import pytest
from support.small_games import after, moves_of, problems_of, refusal, rulebook, small_game, texts

import turnout


def sizes(game, zone="hand"):
    return [len(pile) for pile in game.position()[zone]]


def test_gather_empties_the_named_zones_or_all_and_shows_no_hidden_piece():
    more = "zones: {board: {grid: square, seen_by: all}, melds: {piles: 2, seen_by: all}}"
    given = {
        "hand": [["red-1"], ["red-2"]],
        "melds_1": ["red-3"],
        "board": [{"kind": "red-4", "cell": [0, 0]}],
    }
    some = after("{gather: [hand, melds], to: pile}", more=more, given=given).position()
    assert (some["pile"], len(some["board"])) == (["red-1", "red-2", "red-3"], 1)
    game = after("{gather: all, to: stock}", more=more, given=given)
    assert (len(game.position()["stock"]), game.position()["board"], sizes(game)) == (12, [], [0, 0])
    assert "red-1" in str(game.events(0)) and "red-1" not in str(game.events(1))
    assert "Did you mean 'hand'" in problems_of(start=[{"gather": "hands", "to": "stock"}])[0]


@pytest.mark.parametrize("who", ["me", "player"])
def test_a_deal_can_differ_by_seat(who):
    setup = [{"deal": f"1 if {who} == 0 else 3", "from": "stock", "to": "hand"}]
    game = small_game(setup=setup, players=3, given=None)
    assert sizes(game) == [1, 3, 3]
    for seat, hand in enumerate(game.position()["hand"]):
        assert [kind for event in game.events(seat) for kind in event["data"].get("pieces", ())] == hand


def test_in_a_move_me_is_still_the_mover_and_an_uneven_deal_refills_and_runs_out():
    assert sizes(after("{deal: 1 if me == 0 else 3, from: stock, to: hand}")) == [4, 2]
    assert sizes(after("{deal: 4 - count(player.hand), from: stock, to: hand}")) == [4, 4]
    refill = "zones: {stock: {seen_by: nobody, starts_with: deck, when_empty: [{gather: pile, to: stock}]}}"
    assert sizes(after("{deal: 1 + 999999 * player.seat, from: stock, to: hand}", more=refill)) == [4, 8]


WHO = """
vars: {who: {is: "[played_by(pile, place) == me for place in places(pile)]", per: player}}
actions:
  lay: {choose: [{id: piece, from: me.hand}], do: [{move: piece, to: pile}, {end: turn}]}
  tuck: {choose: [{id: piece, from: me.hand}], do: [{move: piece, to: pile, put: bottom}, {end: turn}]}
  lift: {do: [{move: 1, from: pile, to: stock}]}
  sink: {do: [{move: 1, from: pile, to: stock, take: bottom}]}
  mix: {do: [{swap: [pile, stock]}]}
  ask: {do: [{say: "{played_by(pile)}, {played_by(pile, 'joker')}, {played_by(pile, 'red-5')}"}]}
"""


@pytest.mark.parametrize(
    ("moves", "seats"),
    [
        ("lay lay", [0, 1]),
        ("lay tuck", [1, 0]),
        ("lay lay lift", [0]),
        ("lay lay sink", [1]),
        ("lay lay mix", [None] * 10),
    ],
)
def test_who_played_a_piece_follows_it_among_equal_ones(moves, seats):
    game = small_game(WHO, given={"hand": [["joker"], ["joker"]]})
    for action in moves.split():
        game.play({"action": action, "piece": "joker"} if action in ("lay", "tuck") else {"action": action})
        game = game.rules.restore(json.loads(json.dumps(game.snapshot())))
    assert game.position()["played_by"] == {"pile": seats}
    assert game.view()["seats"][0]["vars"]["who"] == [seat == 0 for seat in seats]


def test_who_played_a_piece_can_be_given_and_is_only_for_open_zones():
    given = {"pile": ["joker", "joker", "red-1"], "played_by": {"pile": [0, 1, 0]}}
    game = small_game(WHO, given=given)
    game.play({"action": "ask"})
    assert texts(game, None)[-1] == "Seat 0, Seat 1, none"
    assert small_game(WHO).position()["played_by"] == {"pile": [None, None]}
    with pytest.raises(turnout.SetupError, match="needs as many seats"):
        small_game(WHO, given=given | {"played_by": {"pile": [0]}})
    assert "that all can see" in problems_of(start=[{"next": "played_by(stock)"}])[0]


def test_an_item_of_a_list_can_be_set_without_touching_a_copy():
    more = """
    vars: {bids: {start: "[1, 2, 3]"}, marks: {start: "[0, 0]", per: player}}
    actions:
      go: {do: [{set: "bids[-1]", to: 7}, {increase: "bids[next_player]", by: 3}, {decrease: "me.marks[1]"}]}
      far: {do: [{set: "bids[3]", to: 0}]}
    """
    game = small_game(more)
    twin = game.copy()
    game.play({"action": "go"})
    assert (game.position()["bids"], game.position()["marks"]) == ([1, 5, 7], [[0, -1], [0, 0]])
    assert twin.position()["bids"] == [1, 2, 3]
    with pytest.raises(turnout.RuleFault, match="a list of 3 has no place 3"):
        game.play({"action": "far"})
    assert "has no items" in problems_of("vars: {n: 0}", start=[{"set": "n[0]", "to": 1}])[0]


def test_a_loop_can_go_over_the_teams():
    more = "teams: 2\nvars: {tricks: {per: team, start: 0}}"
    each = "{for_each: team, in: teams, do: [{increase: first(team).tricks, by: sum(p.seat for p in team)}]}"
    assert after(each, more=more, players=4).position()["tricks"] == [2, 4]
    assert texts(after("say: '{count(teams)}'", players=3), None)[-1] == "3"


def giving(rule):
    choose = [{"id": "piece", "from": "me.hand"}, {"id": "spot", "from": "[1, 2]"}]
    return {"give": {"choose": choose, "rules": [{"id": "fit", "else": "No.", **rule}]}}


def test_if_able_can_narrow_the_moves_of_each_piece_by_themselves():
    game = small_game(actions=giving({"if_able": "spot == piece.number", "per": "piece"}))
    assert [move.partition("=")[2] for move in moves_of(game)] == [
        *("blue-5 spot=1", "blue-5 spot=2", "joker spot=1", "joker spot=2", "red-1 spot=1")
    ]
    assert refusal(game, action="give", piece="red-1", spot=2).rule == "fit"
    assert "not a choice" in problems_of(actions=giving({"if_able": "true", "per": "tile"}))[0]


def test_a_move_that_an_if_able_rule_leaves_out_does_not_count_as_meeting_it():
    assert len(moves_of(small_game(actions=giving({"when": "piece.number", "if_able": "spot == 3"})))) == 6
    assert len(moves_of(small_game(actions=giving({"when": "piece.number", "if_able": "spot == 2"})))) == 4


def tile(kind, x, y, rotation=0):
    return {"kind": kind, "cell": [x, y], "rotation": rotation}


RING = [
    tile("road-curve", 0, 0, 1),
    tile("road-curve", 1, 0, 2),
    tile("road-curve", 1, 1, 3),
    tile("road-curve", 0, 1),
]
LINE = [tile("river-road-straight", 0, 1), tile("river-road-to-road", 0, 2), tile("road-to-river", 0, 3)]


def answers(board, **questions):
    """What each expression gives on that board, by name."""
    text = rulebook(
        deck="rivers-roads-rails",
        zones={"board": {"grid": "square", "seen_by": "all"}},
        vars={name: {"is": question} for name, question in questions.items()},
    )
    return turnout.load(text).new_game(given={"board": board}).view()["vars"]


def test_a_route_is_followed_lane_by_lane_to_its_ends():
    assert answers(
        [*LINE, tile("road-straight", 5, 5)],
        roadway="route(board, [0, 2], road)",
        water="route(board, [0, 1], 'w')",
        track="route(board, [0, 2], rail)",
        ends="route_ends(board, [0, 2], road)",
        facing="open_ends(board, [0, 2], road)",
        lengths="[count(each) for kind in route_kinds for each in routes(board, kind)]",
        closed="[is_closed(board, [0, 2], road), is_closed(board, [9, 9], road)]",
        loop="is_loop(board, [0, 2], road)",
        capped="is_closed(with_piece(board, 'rail-to-river-road', [0, 0], 0), [0, 2], road)",
    ) == {
        "roadway": [[0, 1], [0, 2], [0, 3]],
        "water": [[0, 1], [0, 2]],
        "track": [],
        "ends": [[0, 1], [0, 3]],
        "facing": [[0, 0]],
        "lengths": [3, 1, 2, 1],
        "closed": [False, False],
        "loop": False,
        "capped": True,
    }


def test_a_loop_is_closed_and_has_no_ends():
    questions = {"loop": "is_loop(board, [0, 0], road)", "closed": "is_closed(board, [0, 0], road)"}
    questions |= {
        "ends": "count(route_ends(board, [0, 0], road))",
        "length": "count(route(board, [0, 0], road))",
    }
    assert answers(RING, **questions) == {"loop": True, "closed": True, "ends": 0, "length": 4}
    assert answers(RING[:3], **questions) == {"loop": False, "closed": False, "ends": 2, "length": 3}


def test_a_route_that_the_tiles_lack_is_refused():
    with pytest.raises(turnout.RulebookError, match="Did you mean 'river'"):
        answers(RING, n="route(board, [0, 0], 'rivr')")


def test_regions_join_side_to_side_only():
    cells = "[cell(0, 0), cell(1, 1), cell(1, 2), cell(5, 5), cell(2, 2)]"
    assert answers(
        RING,
        sizes=f"[count(group) for group in regions({cells})]",
        one=f"region({cells}, [2, 2])",
        outside=f"region({cells}, [3, 3])",
    ) == {"sizes": [1, 3, 1], "one": [[1, 1], [1, 2], [2, 2]], "outside": []}


def house_rule(game, *changes):
    rule = {"turnout": 1, "house_rule": "ours", "for": game, "changes": changes}
    return turnout.load(game, house_rules=[turnout.RuleText(json.dumps(rule))])


def test_a_rule_can_ask_who_laid_the_tiles_of_a_route():
    layers = "[played_by(board, spot) for spot in route(board, [0, 0], road) if played_by(board, spot)]"
    rules = house_rule("rivers-roads-rails", {"add": "vars.layers", "item": {"is": layers}})
    game = rules.new_game(2, given={"board": [tile("road-straight", 0, 0)], "hand": [["road-straight"]] * 2})
    for cell in ([0, 1], [0, -1]):
        game.play({"action": "place", "piece": "road-straight", "cell": cell, "rotation": 0})
    assert game.view()["vars"]["layers"] == [1, 0]


def test_events_say_which_house_rule_caused_them():
    fine = {"id": "fine", "move": 1, "from": "stock", "to": "me.hand"}
    named = {"id": "named", "if": "true", "cause": {"rule": "queens"}, "then": [{"skip": "next_player"}]}
    rules = house_rule("crazy-eights", {"add": "actions.play.do", "before": "next", "items": [fine, named]})
    game = rules.new_game(2, given={"discard": ["5-hearts"], "hand": [["Q-hearts", "2-clubs"], ["3-clubs"]]})
    game.play({"action": "play", "piece": "Q-hearts"})
    assert [
        (e["type"], e["data"].get("house_rule"), e["data"].get("rule")) for e in game.events() if e["seq"]
    ] == [
        ("move", None, None),
        ("transfer", None, None),
        ("transfer", "ours", None),
        ("order", "ours", "queens"),
        ("missed_turn", None, None),
        ("turn", None, None),
    ]
