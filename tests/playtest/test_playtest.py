import json
from collections import Counter

import pytest
from support.command_line import forbid, house_rule_text
from support.slapping import SLAP

import turnout
from turnout.core.bots import make_bot
from turnout.core.playtest import compare, playtest
from turnout.core.playtest.games import bot_moves
from turnout.core.playtest.intervals import mean_interval, wilson
from turnout.core.playtest.run import MOST_ENDLESS


def changed(variant, *changes):
    return turnout.load(variant, house_rules=[turnout.RuleText(house_rule_text("mine", variant, *changes))])


def by_id(rows):
    return {row["id"]: row for row in rows}


def test_random_tic_tac_toe_comes_out_at_its_known_odds():
    report = playtest(turnout.load("tic-tac-toe"), 3000)
    first, second, tie = 737 / 1260, 121 / 420, 8 / 63
    for seat, chance in zip(report["seats"], (first + tie, second + tie), strict=True):
        assert seat["low"] < chance < seat["high"] < seat["low"] + 0.04
        assert seat["shared"] == by_id(report["endings"])["board-full"]["games"]
    shares = [*(seat["outright"] for seat in report["seats"]), report["tied"]]
    for share, chance in zip(shares, (first, second, tie), strict=True):
        assert share["low"] < chance < share["high"] < share["low"] + 0.04
    assert sum(share["games"] for share in shares) == 3000
    length = report["length"]
    assert length["low"] < 3203 / 420 < length["high"] and (length["min"], length["max"]) == (5, 9)
    assert sum(bar["games"] for bar in length["histogram"]) == report["games"] == 3000
    assert report["actions"] == [{"id": "mark", "moves": round(length["mean"] * 3000), "games": 3000}]
    assert report["ok"] and report["unused"] == []
    assert json.loads(json.dumps(report)) == report


@pytest.mark.parametrize(("winners", "outright", "tied"), [([0, 2], [5, 0, 5, 0], 0), ([0, 1], [0] * 4, 5)])
def test_partners_win_outright_and_opponents_tie(winners, outright, tied):
    ending = f"{{id: now, when: true, winners: '[seat({winners[0]}), seat({winners[1]})]'}}"
    rules = changed("block-dominoes", "{set: teams, to: 2}", f"{{add: endings, item: {ending}}}")
    report = playtest(rules, 5, 4)
    assert [seat["outright"]["games"] for seat in report["seats"]] == outright
    assert report["tied"]["games"] == tied


def test_more_ties_are_a_difference():
    level = changed("tic-tac-toe", "{set: endings.three-in-a-row.winners, to: players}")
    found = compare(playtest(turnout.load("tic-tac-toe"), 50), playtest(level, 50))
    assert any(line.startswith("The win is shared more often: 100.0%") for line in found)


def test_intervals_have_their_textbook_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert mean_interval([1, 2, 3, 4]) == pytest.approx((2.5, 1.2348, 3.7652), abs=1e-4)


def test_the_report_depends_on_the_seed_and_not_on_the_workers():
    rules = turnout.load("block-dominoes", house_rules=["muggins"])
    done = []
    report = playtest(rules, 60, 3, 7, workers=2, progress=done.append)
    assert done == list(range(1, 61))
    assert report == playtest(rules, 60, 3, 7)
    assert report["seats"] != playtest(rules, 60, 3, 8)["seats"]


def test_what_never_came_into_play_is_listed_once():
    rules = changed(
        "kuhn-poker",
        forbid("bet"),
        forbid("pass", "turn_number > 5", rule="idle"),
        "{add: actions.pass.do, item: {id: dead, when: turn_number > 5, repeat: 1, do: [{end: turn}]}}",
    )
    assert {rule["path"] for rule in playtest(rules, 20)["unused"]} == {
        *(
            "actions.bet",
            "actions.pass.rules.idle",
            "actions.pass.do.dead",
            "actions.pass.do.fold",
            "endings.fold",
        )
    }


def test_bots_move_out_of_turn_so_such_actions_come_into_play():
    rules = changed("kuhn-poker", "{add: actions.heckle, item: {by: others, do: [{say: Boo.}]}}")
    assert 0 < by_id(playtest(rules, 50)["actions"])["heckle"]["games"] < 50


def test_the_seed_of_a_stuck_game_repeats_it():
    rules = changed("block-dominoes", forbid("pass"))
    report = playtest(rules, 50)
    (stuck,) = report["trouble"]
    assert (
        not report["ok"]
        and stuck["games"] == by_id(report["endings"])["stuck"]["games"] == report["no_winner"]
    )
    assert playtest(rules, 1, seed=stuck["seed"])["trouble"] == [stuck | {"games": 1}]


def test_endless_games_are_cut_off_and_soon_stop_the_playtest():
    report = playtest(changed("kuhn-poker", "remove: endings.showdown", forbid("bet")), 1000, max_moves=100)
    assert [(each["kind"], each["moves"], each["games"]) for each in report["trouble"]] == [
        ("endless", 100, MOST_ENDLESS)
    ]


@pytest.mark.parametrize("place", ["setup", "actions.bet.do"])
def test_a_fault_names_its_rule_and_house_rule(place):
    effect = "{id: divide, set: seat(0).stake, to: 1 // (count(stock) - 1)}"
    (fault,) = playtest(changed("kuhn-poker", f"{{add: {place}, item: {effect}}}"), 20)["trouble"]
    assert (fault["kind"], fault["rule"], fault["house_rule"]) == ("rule_fault", "divide", "mine")


def test_a_time_limit_gives_a_report_of_fewer_games():
    report = playtest(turnout.load("kuhn-poker"), 10**6, max_seconds=0.2)
    assert report["games"] < report["games_asked"]


def test_luck_is_not_called_a_difference_and_a_real_change_is():
    rules = turnout.load("tic-tac-toe")
    before = playtest(rules, 300, seed=1)
    assert compare(before, playtest(rules, 300, seed=2)) == []
    misere = playtest(
        changed("tic-tac-toe", "{set: endings.three-in-a-row.winners, to: me + 1}"), 300, seed=1
    )
    assert [line.split(":")[0] for line in compare(before, misere)] == [
        "Seat 0 wins outright less often",
        "Seat 1 wins outright more often",
    ]


def test_a_race_is_not_lost_by_the_last_seat():
    game, losers = turnout.load("crazy-eights", house_rules=[turnout.RuleText(SLAP)]), Counter()
    for seed in range(20):
        played = game.new_game(4, seed)
        for seat, move in bot_moves(played, make_bot("random", seed)):
            losers[seat] += move.action == "slap" and len(played.to_move) == 1
            played.play(move, seat)
    assert all(0.18 < losers[seat] / losers.total() < 0.32 for seat in range(4))


def test_a_playtest_that_finishes_no_game_is_not_ok():
    report = playtest(changed("kuhn-poker", "remove: endings.showdown", forbid("bet")), 5, max_seconds=0.01)
    assert (report["games"], report["ok"]) == (0, False)
