import random
from collections import Counter

import pytest
from support.command_line import house_rule_text

import turnout
from turnout.core.bots import BOT_NAMES, SearchBot, make_bot
from turnout.core.playtest import default_players

GAMES = [entry.id for entry in turnout.Library().variants()]


def positions(variant, count=3):
    """Some early positions of a random game in which the mover has a choice."""
    rules = turnout.load(variant)
    game, bot = rules.new_game(players=default_players(rules), seed=11), make_bot("random", 11)
    while game.to_move and count:
        seat = game.to_move[0]
        if len(game.legal_moves(seat)) > 1 and game.seq % 3 == 0:
            count -= 1
            yield game, seat
        game.play(bot.choose(game, seat), seat)


def with_house_rule(variant, *changes):
    return turnout.load(variant, house_rules=[turnout.RuleText(house_rule_text("mine", variant, *changes))])


TIC_TAC_TOE = turnout.load("tic-tac-toe")


def after(*cells, rules=None):
    game = (rules or TIC_TAC_TOE).new_game(seed=0)
    for cell in cells:
        game.play({"action": "mark", "cell": list(cell)})
    return game


@pytest.mark.parametrize("variant", GAMES)
def test_search_makes_a_legal_move_that_no_secret_can_change_and_leaves_the_game_alone(variant):
    tried = 0
    for game, seat in positions(variant):
        before = game.snapshot()
        move = SearchBot(5, budget=1500).choose(game, seat)
        assert move in game.legal_moves(seat) and game.snapshot() == before
        twin = game.resample(seat, random.Random(game.seq))
        assert SearchBot(5, budget=1500).choose(twin, seat) == move
        tried += 1
    assert tried


def test_search_answers_a_bet_by_the_opponent_s_card_only_if_it_was_shown():
    def answers(rules, other):
        game = rules.new_game(given={"hand": [[other], ["Q-spades"]]})
        game.play({"action": "bet"})
        return [SearchBot(seed, budget=300).choose(game, 1).action for seed in range(10)]

    plain = turnout.load("kuhn-poker")
    showing = with_house_rule("kuhn-poker", "{add: actions.bet.do, item: {id: show, reveal: me.hand}}")
    assert answers(plain, "J-spades") == answers(plain, "K-spades")
    assert (set(answers(showing, "J-spades")), set(answers(showing, "K-spades"))) == ({"bet"}, {"pass"})


def test_search_does_not_see_the_dice_coming():
    rules = turnout.load("loose-caboose")

    def choices(face):
        game = rules.new_game(players=2, seed=2, rolls=[face] * 100)
        return [SearchBot(seed, budget=1500).choose(game, 0) for seed in range(8)]

    assert choices(0) == choices(2)


@pytest.mark.parametrize(
    ("marked", "best"),
    [
        ([(0, 0), (0, 1), (1, 0), (1, 1)], [[2, 0]]),
        ([(0, 0), (1, 1), (1, 0)], [[2, 0]]),
        ([(0, 0)], [[1, 1]]),
        ([(0, 0), (1, 1), (2, 2)], [[1, 0], [0, 1], [2, 1], [1, 2]]),
    ],
    ids=["wins", "blocks", "answers a corner", "avoids a fork"],
)
def test_search_finds_the_only_good_moves_at_tic_tac_toe(marked, best):
    game = after(*marked)
    assert make_bot("search", 1).choose(game, game.to_move[0]).to_dict()["cell"] in best


def test_search_keeps_its_score_down_where_the_lowest_wins():
    given = {
        "phase": "tricks",
        "turn": 3,
        "trick_number": 12,
        "trick": ["5-spades", "Q-spades", "6-spades"],
        "hand": [["2-clubs"], ["3-clubs"], ["4-clubs"], ["A-spades", "2-spades"]],
    }
    game = turnout.load("hearts").new_game(seed=1, given=given)
    assert make_bot("search").choose(game, 3).to_dict()["piece"] == "2-spades"


def test_search_avoids_a_move_that_would_fault():
    fault = "{add: actions.mark.do, item: {id: oops, when: '1 // (cell.x * cell.y // 4) > 5', end: turn}}"
    game = after(rules=with_house_rule("tic-tac-toe", fault))
    assert make_bot("search").choose(game, 0).to_dict()["cell"] == [2, 2]


def burning(variant, times, effects):
    """The game with so many times so many idle effects after each move."""
    burn = f"{{id: burn, repeat: {times}, do: [{{repeat: {effects}, do: [{{increase: burnt}}]}}]}}"
    return with_house_rule(
        variant, "{add: vars.burnt, item: {start: 0}}", f"{{add: triggers, item: {{id: hot, do: [{burn}]}}}}"
    )


def test_search_simulates_fewer_decisions_where_each_is_dear(monkeypatch):
    def decisions(rules):
        game, bot = rules.new_game(seed=3), make_bot("random")
        while game.seq < 12 or len(game.legal_moves()) < 2:
            game.play(bot.choose(game, game.to_move[0]))
        made, play = [], type(game).play
        SearchBot(0, budget=10_000).choose(game, game.to_move[0])  # its practice is not counted
        with monkeypatch.context() as patch:
            patch.setattr(type(game), "play", lambda *arguments: made.append(play(*arguments)))
            SearchBot(0, budget=10_000).choose(game, game.to_move[0])
        return len(made)

    eights, hearts = decisions(turnout.load("crazy-eights")), decisions(turnout.load("hearts"))
    assert 0 < decisions(burning("crazy-eights", 50, 100)) * 10 < eights <= 10_000
    assert 0 < decisions(turnout.load("closed-rectangle")) * 10 < hearts <= 10_000
    # A tile on an open table costs only some five times as much as a card.
    assert 0 < decisions(turnout.load("compact-network")) < 1_000 < 3_000 < min(eights, hearts)


def test_search_comes_back_from_rules_written_to_burn_fuel():
    game = burning("hearts", 300, 1000).new_game(seed=1)
    assert SearchBot(0, budget=20_000).choose(game, 0) in game.legal_moves(0)  # minutes, without its ceiling


def test_random_spreads_its_moves_evenly_whether_it_is_kept_or_made_anew():
    game, kept = after(), make_bot("random", 1)
    for moves in (
        Counter(kept.choose(game, 0) for _ in range(1800)),
        Counter(make_bot("random", seed).choose(game, 0) for seed in range(1800)),
    ):
        assert len(moves) == 9 and all(150 < times < 250 for times in moves.values())


@pytest.mark.parametrize("name", BOT_NAMES)
def test_a_seat_without_a_move_is_refused(name):
    with pytest.raises(turnout.IllegalMove, match="Seat 1 has no move"):
        make_bot(name, 0).choose(after(), 1)


def test_an_unknown_bot_is_told_the_nearest():
    with pytest.raises(turnout.SetupError, match="Did you mean 'search'"):
        make_bot("serach", 0)
