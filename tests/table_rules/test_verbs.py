"""What happens at each moment, alone and in company."""

import pytest
from support.table_rules import (
    COLOURS,
    DOMINOES,
    EIGHTS,
    NOUGHTS,
    RIVERS,
    hands,
    house_rule,
    legal,
    load,
    played,
)

import turnout

FIVE_SEATS = "{discard: [5-spades], hand: [[J-spades, 2-clubs], [3-clubs], [4-clubs], [5-clubs], [6-clubs]]}"
THREE_SEATS = "{discard: [5-spades], hand: [[J-spades, 2-clubs, 2-hearts], [3-clubs], [4-clubs, 4-hearts]]}"
LAST_CARD = "{discard: [5-spades], hand: [[J-spades], [3-clubs], [4-clubs, 4-hearts]]}"
LAST_TRICK = (
    "{phase: tricks, trick_number: 13, trick: [3-clubs, A-hearts, K-clubs], "
    "hand: [[J-diamonds], [], [], []], total: [20, 20, 20, 20]}"
)


def on_jacks(*verbs, more=""):
    return f"{{when: plays, if: piece is jack, then: [{', '.join(verbs)}]{more}}}"


@pytest.mark.parametrize(
    ("game", "given", "move"),
    [
        (EIGHTS, "{discard: [2-clubs], hand: [[5-clubs, 9-clubs], [3-clubs], [4-clubs]]}", "5-clubs"),
        (COLOURS, "{discard: [red-2], hand: [[red-5, red-9], [red-3], [red-4]], turn: 0}", "red-5"),
        (DOMINOES, "{hand: [[2-5, 1-1], [2-3], [2-4]]}", "2-5"),
    ],
)
def test_one_rule_serves_every_game_that_has_a_five(game, given, move):
    rules = load(game, "{when: plays, if: piece is five, then: [{skip: next_player}]}")
    assert played(rules, given, move).to_move == (2,)


@pytest.mark.parametrize(
    ("verbs", "to_move"),
    [
        (["{skip: next_player}", "{skip: next_player}"], 3),
        (["{skip_over: 3}"], 4),
        (["{reverse: play}", "{skip: next_player}"], 3),
        (["{again: me}", "{skip: next_player}"], 0),
        (["{next: opposite}"], 2),
        (["{drop_out: next_player}"], 2),
    ],
)
def test_changes_to_the_order_of_play_add_up(verbs, to_move):
    assert played(load(EIGHTS, *map(on_jacks, verbs)), FIVE_SEATS, "J-spades").to_move == (to_move,)


def test_the_player_who_draws_is_the_one_who_misses_a_turn():
    rules = load(EIGHTS, on_jacks("{skip: next_player}"), on_jacks("{draw: 2, who: next_player}"))
    game = played(rules, FIVE_SEATS, "J-spades")
    assert (hands(game), game.to_move) == ([1, 3, 1, 1, 1], (2,))


def test_the_released_draw_two_adds_up_with_a_table_rule():
    rules = load(COLOURS, "{when: plays, if: piece is red, then: [{skip: next_player}]}", beside=["draw-two"])
    given = "{discard: [red-2], hand: [[red-draw-two, red-9], [red-3], [red-4], [red-5]], turn: 0}"
    game = played(rules, given, "red-draw-two")
    assert (hands(game), game.to_move) == ([1, 3, 1, 1], (3,))


@pytest.mark.parametrize(
    ("beside", "more"), [(["play-in-multiples"], []), ([], ["{together: 'same_number(piece, other)'}"])]
)
def test_two_sevens_played_together_draw_four(beside, more):
    rules = load(
        EIGHTS, "{when: plays, if: piece is seven, then: [{draw: 2, who: next_player}]}", *more, beside=beside
    )
    given = "{discard: [5-spades], hand: [[7-spades, 7-clubs, 2-clubs], [3-clubs]]}"
    game = played(rules, given, "{piece: 7-spades, also: [7-clubs], on_top: 7-clubs}")
    assert (hands(game), game.position()["suit_to_follow"]) == ([1, 5], "clubs")


def test_a_condition_reads_the_table_before_the_move():
    rule = "{when: plays, if: top_piece is five and held(me) == 3, "
    rule += "then: [{draw: number(top_piece), who: others}]}"
    assert hands(played(load(EIGHTS, rule), THREE_SEATS, "J-spades")) == [2, 6, 7]


@pytest.mark.parametrize(
    ("verb", "after"),
    [
        ("{draw: 1, who: others, if: held(player) == 1}", [2, 2, 2]),
        ("{draw: held(player), who: everyone}", [4, 2, 4]),
        ("{draw: 1, who: fewest(held(player))}", [2, 2, 2]),
        ("{swap_hands: next_player}", [1, 2, 2]),
        ("{pass_hands: previous}", [1, 2, 2]),
        ("{take: 1, from: previous_player}", [3, 1, 1]),
        ("{take: all, from: discards, who: next_player}", [2, 2, 2]),
        ("{give: 1, to: next_player, pick: random}", [1, 2, 2]),
        ("{put_back: all, which: piece is heart, who: everyone}", [1, 1, 1]),
        ("{new_hand: 4, who: next_player}", [2, 4, 2]),
    ],
)
def test_pieces_go_where_the_verb_says(verb, after):
    assert hands(played(load(EIGHTS, on_jacks(verb)), THREE_SEATS, "J-spades")) == after


def test_a_draw_until_able_stops_at_the_first_card_that_fits_or_at_an_empty_stock():
    rules = load(EIGHTS, on_jacks("{draw: 1, who: next_player, until: can_play}"))
    for stock, held in (("[9-spades, 2-spades, 9-hearts]", 3), ("[9-hearts]", 2)):
        assert hands(played(rules, f"{THREE_SEATS[:-1]}, stock: {stock}}}", "J-spades"))[1] == held


@pytest.mark.parametrize(
    "verb", ["{swap_hands: target}", "{pass_hands: next}", "{race: slap, last: [{draw: 1}]}"]
)
def test_a_last_card_wins_before_hands_can_move(verb):
    assert played(load(EIGHTS, on_jacks(verb)), LAST_CARD, "J-spades").result["winners"] == [0]


def test_a_player_who_must_draw_for_their_last_card_is_not_out():
    game = played(
        load(EIGHTS, "{when: goes_out, if: piece is jack, then: [{draw: 2}]}"), LAST_CARD, "J-spades"
    )
    assert (game.result, hands(game)) == (None, [2, 1, 2])


def test_a_hand_that_a_verb_empties_is_out():
    game = played(load(EIGHTS, on_jacks("{take: 1, from: next_player}")), THREE_SEATS, "J-spades")
    assert game.result["winners"] == [1]


def test_passing_hands_shows_nobody_a_hand_that_was_never_theirs():
    game = played(load(EIGHTS, on_jacks("{pass_hands: next}")), THREE_SEATS, "J-spades")
    assert "3-clubs" not in str(game.events(0))
    assert "3-clubs" in str(game.events(2))


def test_everyone_picks_a_card_before_any_is_passed():
    game = played(
        load(EIGHTS, on_jacks("{give: 1, who: everyone, to: left_player}")), THREE_SEATS, "J-spades"
    )
    assert game.to_move == (0, 1, 2)
    for seat, piece in ((1, "3-clubs"), (0, "2-hearts")):
        game.play({"action": "give", "piece": piece}, seat)
    assert legal(game, 2) == ["4-clubs", "4-hearts"]
    game.play({"action": "give", "piece": "4-clubs"}, 2)
    assert game.position()["hand"] == [["2-clubs", "4-clubs"], ["2-hearts"], ["4-hearts", "3-clubs"]]
    assert (game.to_move, game.result) == ((1,), None)


def test_two_rules_that_ask_for_a_player_act_only_on_their_own_cards():
    rules = load(
        COLOURS, "{when: plays, if: piece is four, then: [{draw: 1, who: target}]}", beside=["sevens-swap"]
    )
    given = "{discard: [red-2], hand: [[red-4, red-7, red-1, red-2], [red-3], [red-5]], turn: 0}"
    assert hands(played(rules, given, "{piece: red-4, target: 2}")) == [3, 1, 2]
    assert hands(played(rules, given, "{piece: red-7, target: 2}")) == [1, 1, 3]


def test_an_optional_choice_is_declined_by_naming_oneself():
    rules = load(EIGHTS, on_jacks("{draw: 1, who: target}", more=", optional: true"))
    assert hands(played(rules, THREE_SEATS, "{piece: J-spades, target: 0}")) == [2, 1, 2]
    assert hands(played(rules, THREE_SEATS, "{piece: J-spades, target: 1}")) == [2, 2, 2]


def test_stacked_draws_pass_on_and_cost_the_last_player_their_turn():
    rules = load(
        EIGHTS, "{stack: piece is jack}", on_jacks("{draw: 2, who: next_player}", "{skip: next_player}")
    )
    given = "{discard: [5-spades], hand: [[J-spades, 2-clubs], [J-clubs, 3-spades], [4-clubs]]}"
    assert legal(played(rules, given, "J-spades")) == ["J-clubs", "take"]
    game = played(rules, given, "J-spades", "J-clubs", "take")
    assert (hands(game), game.to_move) == ([1, 1, 5], (0,))
    assert hands(played(rules, LAST_CARD, "J-spades")) == [0, 3, 2]


@pytest.mark.parametrize(
    ("verb", "winners"),
    [
        ("{win: previous_player}", [2]),
        ("{lose: next_player}", [0]),
        ("{end: game}", [1]),
        ("{drop_out: others}", [0]),
    ],
)
def test_a_verb_can_decide_the_game(verb, winners):
    assert played(load(EIGHTS, on_jacks(verb)), THREE_SEATS, "J-spades").result["winners"] == winners


def test_the_player_who_makes_a_row_can_lose_by_it():
    moves = [f"{{action: mark, cell: {cell}}}" for cell in ([0, 0], [0, 1], [1, 0], [1, 1], [2, 0])]
    game = played(load(NOUGHTS, "{when: three in a row, then: [{lose: me}]}"), "{}", *moves)
    assert game.result["winners"] == [1]


@pytest.mark.parametrize(("verb", "score"), [("{bonus: 5}", -5), ("{penalty: 5}", 5), ("{set_score: 7}", 7)])
def test_points_add_to_a_score_that_is_worked_out(verb, score):
    assert played(load(EIGHTS, on_jacks(verb)), LAST_CARD, "J-spades").result["scores"] == [score, 3, 8]


@pytest.mark.parametrize(
    ("rule", "totals"),
    [
        ("{when: wins_trick, if: last_trick, then: [{score: 10}]}", [20, 20, 20, 31]),
        ("{when: wins_trick, if: first_trick, then: [{score: 10}]}", [20, 20, 20, 21]),
        ("{when: takes, if: piece is club, then: [{bonus: 2}]}", [20, 20, 20, 17]),
        (
            "{when: deal_ends, each: everyone, if: score(player) == 21, then: [{set_score: 0}]}",
            [20, 20, 20, 0],
        ),
        ("{when: deal_ends, each: whoever(tricks(player) == 0), then: [{bonus: 5}]}", [15, 15, 15, 21]),
    ],
)
def test_the_moments_of_a_trick_game(rule, totals):
    assert played(load("hearts", rule), LAST_TRICK, "J-diamonds").position()["total"] == totals


def test_a_total_that_falls_back_at_the_end_of_a_deal_keeps_the_match_going():
    falling = "{when: deal_ends, each: everyone, if: score(player) == 100, then: [{set_score: 50}]}"
    rules = load(EIGHTS, falling, beside=["play-to-100"])
    game = played(rules, f"{LAST_CARD[:-1]}, match: {{totals: [10, 97, 0]}}}}", "J-spades")
    assert (game.result, game.position()["match"]["totals"]) == (None, [10, 50, 8])


def test_a_rule_for_any_time_acts_once_when_it_comes_true():
    rules = load(EIGHTS, "{when: any_time, each: everyone, if: held(player) >= 4, then: [{penalty: 100}]}")
    game = played(rules, THREE_SEATS, "draw", "draw")
    assert game.position()["house_points"] == [100, 0, 0]


def test_a_rule_can_ask_what_was_drawn():
    rules = load(EIGHTS, "{when: draws, if: piece is queen, then: [{end: turn}]}")
    given = f"{THREE_SEATS[:-1]}, stock: [Q-clubs, 9-clubs]}}"
    assert [played(rules, given, *["draw"] * n).to_move for n in (1, 2)] == [(0,), (1,)]


def test_dominoes_is_not_blocked_while_a_pass_still_draws():
    rules = load(DOMINOES, "{when: passes, then: [{draw: 1}]}")
    game = played(rules, "{line: [1-4], left_end: 1, right_end: 4, hand: [[2-2], [3-3]], stock: [5-5]}")
    assert game.result is None
    game.play({"action": "pass"})
    assert (hands(game), game.result["reason"]) == ([2, 1], "blocked")


def test_events_name_the_rule_that_caused_them():
    game = played(
        load(EIGHTS, on_jacks("{draw: 1, who: next_player}", more=", id: jacks")), THREE_SEATS, "J-spades"
    )
    causes = [(event["data"].get("house_rule"), event["data"].get("rule")) for event in game.events(0)]
    assert ("ours", "jacks") in causes


def test_a_game_with_table_rules_is_stored_whole_and_replays():
    game = played(
        load(EIGHTS, on_jacks("{pass_hands: next}", "{skip: next_player}")), THREE_SEATS, "J-spades"
    )
    assert turnout.replay(game.record()).position() == game.position()


def test_a_rulebook_has_table_rules_of_its_own_which_a_house_rule_can_remove():
    jacks = on_jacks("{again: me}", more=", id: jacks")
    text = f"turnout: 1\nid: mine\nextends: {EIGHTS}\nrules:\n  - {jacks}\n"
    removing = house_rule(rest="changes: [{remove: rules.jacks}]\n")
    for beside, to_move in (([], (0,)), ([removing], (1,))):
        rules = turnout.load(turnout.RuleText(text), house_rules=beside)
        assert played(rules, THREE_SEATS, "J-spades").to_move == to_move


def test_a_longer_route_can_be_asked_of_the_tile_being_laid():
    rules = load(RIVERS, "{when: plays, if: route_length(road) >= 3, then: [{again: me}]}")
    board = "[{kind: road-straight, cell: [0, 0]}]"
    given = f"{{board: {board}, hand: [[road-straight, road-curve], [road-straight, road-curve]], stock: []}}"
    laying = [f"{{action: place, piece: road-straight, cell: [0, {y}], rotation: 0}}" for y in (1, 2)]
    assert [played(rules, given, *laying[:n]).to_move for n in (1, 2)] == [(1,), (1,)]
