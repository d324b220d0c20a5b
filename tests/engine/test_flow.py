"""Choices, rules, turns, phases, teams and endings."""

import copy
import pickle

import pytest
from support.small_games import TABLE, after, moves_of, refusal, rulebook, small_game

import turnout

MELD = """
actions:
  meld:
    choose: [{id: cards, from: me.hand, at_least: 2, at_most: 2}]
    do: [{move: cards, to: pile}]
"""
BIDDING = """
vars: {bid: {per: player, type: int, start: none, seen_by: owner, resets: round}}
phases:
  - {id: bidding, simultaneous: true, until: all(p.bid != none for p in players)}
  - {id: skipped, when: round > 5}
  - {id: playing, start: [{next: with_highest(p.bid for p in players)}]}
actions:
  wait: {phase: playing, do: [{end: phase}]}
  bid:
    phase: bidding
    choose: [{id: amount, from: 'numbers(0, 2)'}]
    rules: [{id: once, require: me.bid == none, else: You have bid.}]
    do: [{set: me.bid, to: amount}]
"""


def test_a_set_is_one_move_in_any_order_and_equal_pieces_count_once():
    game = small_game(MELD, given={"hand": [["joker", "red-1", "joker"], []]})
    assert moves_of(game) == ["meld cards=['joker', 'joker']", "meld cards=['red-1', 'joker']"]
    assert refusal(game, action="meld", cards=["red-1", "red-1"]).rule == "choose-cards"
    game.play({"action": "meld", "cards": ["joker", "red-1"]})
    assert game.position()["hand"][0] == ["joker"]


def test_if_able_rules_narrow_one_after_another_and_each_is_cited():
    more = """
    actions:
      give:
        choose: [{id: piece, from: me.hand}, {id: to, from: others}]
        rules:
          - {id: green, if_able: piece.number == 4, else: Give a four.}
          - {id: numbered, if_able: piece.number, else: Give a number.}
          - {id: far, if_able: to == me + 2, else: Give it across.}
    """
    game = small_game(more, players=3)
    assert moves_of(game) == ["give piece=blue-5 to=2", "give piece=red-1 to=2"]
    assert refusal(game, action="give", piece="joker", to=1).rule == "numbered"
    assert refusal(game, action="give", piece="red-1", to=1).rule == "far"


def test_a_simultaneous_phase_awaits_everyone_and_then_the_round_goes_on():
    game = small_game(BIDDING, players=3)
    step = game.step
    assert game.to_move == (0, 1, 2) and refusal(game, action="wait").rule == "wrong-phase"
    game.play({"action": "bid", "amount": 2}, seat=1)
    assert (game.to_move, game.step) == ((0, 2), step)
    assert isinstance(refusal(game, seat=1, action="bid", amount=0), turnout.NotYourTurn)
    game.play({"action": "bid", "amount": 0})
    game.play({"action": "bid", "amount": 1})
    assert (game.phase, game.to_move, game.step) == ("playing", (1,), None)
    game.play({"action": "wait"})
    assert (game.phase, game.position()["bid"]) == ("bidding", [None] * 3) and game.step != step


def test_a_move_out_of_turn_is_offered_but_never_awaited():
    game = small_game("actions: {snap: {by: others, do: [{end: turn}]}}", players=4)
    assert (game.to_move, moves_of(game, 0), moves_of(game, 2)) == ((0,), [], ["snap"])
    assert refusal(game, seat=0, action="snap").rule == "out-of-turn-only"
    game.play({"action": "snap"}, seat=2)
    assert game.to_move == (3,)


def test_a_turn_that_ends_in_its_opening_is_skipped():
    game = small_game("turn: [{when: me == 1, end: turn}]", players=3)
    game.play({"action": "wait"})
    assert (game.to_move, game.turn_number) == ((2,), 3)


def test_triggers_follow_their_action_and_after_turn_follows_them():
    more = """
    vars: {trail: 0}
    triggers:
      - {id: a, after: go, do: [{set: trail, to: trail * 10 + 2}]}
      - {id: b, after: wait, do: [{set: trail, to: 9}]}
    after_turn: [{set: trail, to: trail * 10 + 3}]
    """
    assert after("{end: turn}", "{set: trail, to: 1}", more=more).position()["trail"] == 123


def test_teams_share_zones_sight_and_scores():
    more = """
    teams: 2
    zones: {won: {per: team, seen_by: team}}
    endings: [{id: over, when: me.won}]
    scoring: {score: count(me.won)}
    """
    game = after("{move: all, from: pile, to: first(teammates(me)).won}", more=more, players=4)
    seen = [bool(game.view(viewer)["seats"][0]["zones"]["won"]["pieces"]) for viewer in (0, 1, 2, 3, None)]
    assert seen == [True, False, True, False, False]
    assert game.result == {"winners": [0, 2], "scores": [2, 0, 2, 0], "reason": "over"}


def test_tie_breaks_apply_in_order_and_only_among_the_tied():
    more = """
    endings: [{id: over}]
    scoring:
      score: 1 if me == 3 else 0
      wins: lowest
      ties: [{id: a, lowest: 1 if me == 0 else 0}, {id: b, highest: me}]
    """
    assert after("{end: game, ending: over}", more=more, players=4).result["winners"] == [2]


def test_a_game_in_which_nobody_can_move_ends_as_stuck():
    game = small_game(
        "actions: {wait: {rules: [{id: r, require: me == 0, else: No way.}], do: [{end: turn}]}}"
    )
    game.play({"action": "wait"})
    assert (game.result["reason"], game.result["winners"], game.to_move) == ("stuck", [], ())
    assert isinstance(refusal(game, action="wait"), turnout.GameOver)


def test_conceding_gives_the_win_to_the_best_of_the_rest_and_replays():
    game = small_game("scoring: {score: count(me.hand)}", players=3)
    game.concede(0)
    assert game.result == {"winners": [2], "scores": [3, 1, 2], "reason": "resigned"}
    assert turnout.replay(game.record()).result == game.result


@pytest.mark.parametrize(("teams", "winners"), [(1, []), (2, [0, 2]), (4, [0, 2, 3])])
def test_a_team_loses_with_its_seat_that_concedes(teams, winners):
    game = small_game(f"teams: {teams}\nscoring: {{score: 0}}", players=4, given={})
    game.concede(1)
    assert game.result["winners"] == winners


def test_nobody_wins_a_cooperative_game_that_is_given_up():
    game = turnout.load("rivers-roads-rails", house_rules=["cooperative"]).new_game(players=3, seed=1)
    game.concede(1)
    assert game.result["winners"] == []


def test_a_partial_move_is_told_its_next_choice_or_the_rule_in_its_way():
    game = turnout.load("crazy-eights").new_game(
        seed=1, given={"hand": [["8-clubs", "2-spades"], None], "discard": ["5-hearts"]}
    )
    assert game.choices({"action": "play"})["values"] == ["8-clubs"]
    assert game.choices({"action": "play", "piece": "8-clubs"})["choice"] == "suit"
    assert game.choices({"action": "play", "piece": "8-clubs", "suit": "clubs"})["complete"]
    with pytest.raises(turnout.IllegalMove) as raised:
        game.choices({"action": "play", "piece": "2-spades"})
    assert raised.value.rule == "match"


@pytest.mark.parametrize(
    "move",
    [
        None,
        7,
        [],
        {},
        {"action": ["meld"]},
        {"action": "meld", 3: 4},
        {"action": "meld", "cards": "joker"},
        {"action": "meld", "cards": [{}, None]},
        {"action": "meld", "cards": [10**5000]},
    ],
    ids=range(9),
)
def test_nonsense_in_place_of_a_move_is_refused_with_a_rule(move):
    with pytest.raises(turnout.IllegalMove) as raised:
        small_game(MELD).play(move)
    assert raised.value.rule


@pytest.mark.parametrize(
    "setup",
    [
        {"players": 5},
        {"players": "2"},
        {"players": True},
        {"players": [2]},
        {"seed": -1},
        {"seed": "x"},
        {"seed": 1.5},
        {"stacked": {"stock": ["joker"] * 3}},
        {"stacked": {"hand": ["joker"]}},
        {"stacked": ["joker"]},
        {"rolls": [7]},
        {"given": {"pile": ["red-1", "red-1"]}},
        {"given": {"hand": [[], [], []]}},
        {"given": {"turn": 2}},
        {"given": {"pille": []}},
        {"given": {"phase": "x"}},
        {"given": {"pile": 3}},
    ],
    ids=str,
)
def test_a_set_up_that_cannot_be_is_refused(setup):
    with pytest.raises(turnout.SetupError):
        turnout.load(rulebook()).new_game(**{"players": 2, **setup})


def test_a_given_position_keeps_every_piece_and_the_other_hands_full():
    rules = turnout.load(rulebook())
    for seed in range(30):
        game = rules.new_game(players=4, seed=seed, given=TABLE | {"hand": [["joker"]]})
        assert game.pieces() == rules.new_game().pieces()
        assert [len(hand) for hand in game.position()["hand"]] == [1, 2, 2, 2]


def test_only_forced_chance_is_a_fixed_deal():
    rules = turnout.load("tic-tac-toe")
    games = [rules.new_game(), rules.new_game(), rules.new_game(seed="12")]
    assert [game.view(0)["fixed_deal"] for game in games] == [False, False, True]
    assert len({game.seed for game in games}) == 3 and games[2].seed == "12"


def test_moves_and_rules_survive_another_load_and_a_pickle():
    one, other = (turnout.load("hearts").new_game(seed=3) for _ in range(2))
    assert one.legal_moves() == other.legal_moves() == pickle.loads(pickle.dumps(one.legal_moves()))
    assert pickle.loads(pickle.dumps(one.rules)).digest == one.rules.digest
    twin = copy.deepcopy(one)
    twin.play(other.legal_moves()[0])
    assert (one.seq, twin.seq) == (0, 1)


RUMMY = """
deck: standard-52
zones: {melds: {piles: 3, seen_by: all}}
define:
  is_set(cards): count(unique(card.rank for card in cards)) == 1
  is_run(cards): >-
    count(unique(card.suit for card in cards)) == 1
    and max(card.value for card in cards) - min(card.value for card in cards) == count(cards) - 1
actions:
  meld:
    choose: [{id: cards, from: me.hand, at_least: 3}]
    rules: [{id: valid, require: is_set(cards) or is_run(cards), else: Not a meld.}]
    do: [{move: cards, to: first(meld for meld in melds if not meld)}]
  lay_off:
    choose: [{id: piece, from: me.hand}, {id: meld, from: places(melds)}]
    rules: [{id: fits, require: 'melds[meld] and is_run(melds[meld] + [piece])', else: It does not fit.}]
    do: [{move: piece, to: 'melds[meld]'}]
"""


def test_melds_go_to_piles_of_their_own_from_a_hand_of_fourteen():
    run, kings = ["2-clubs", "3-clubs", "4-clubs"], ["K-clubs", "K-hearts", "K-spades"]
    others = [f"{rank}-{suit}" for rank in (7, 9, "J") for suit in ("hearts", "spades")]
    game = small_game(RUMMY, given={"hand": [[*run, *kings, *others, "5-clubs", "A-diamonds"], []]})
    game.play({"action": "meld", "cards": kings})
    game.play({"action": "meld", "cards": run})
    assert moves_of(game) == ["lay_off piece=5-clubs meld=1"]
    game.play({"action": "lay_off", "piece": "5-clubs", "meld": 1})
    assert [game.view(1)["zones"][f"melds_{n}"]["count"] for n in range(3)] == [3, 4, 0]


def test_a_given_round_decides_which_phases_come_up():
    game = turnout.load("hearts").new_game(seed=1, given={"round": 4, "phase": "passing"})
    assert (game.phase, game.position()["round"]) == ("tricks", 4)


@pytest.mark.parametrize(("word", "flag"), [("on", True), ("Off", False), ("yes", True)])
def test_a_given_flag_may_be_any_of_yamls_words_for_one(word, flag):
    game = turnout.load("hearts").new_game(given={"hearts_broken": word})
    assert game.position()["hearts_broken"] is flag
