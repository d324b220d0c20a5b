import copy
import itertools
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support.command_line import house_rule_text

import turnout
from turnout.core.environment import env

GAMES = [entry.id for entry in turnout.Library().variants()]
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # advice against dicts with masks


def offered(table):
    return np.flatnonzero(table.observe(table.agent_selection)["action_mask"]).tolist()


def take(table, *meanings):
    for meaning in meanings:
        table.step(table.meanings.index(meaning))


def reachable(table):
    """The moves that the agent's unmasked actions lead to, by trying them all."""
    moves = set()
    shared = (table.rules, table.meanings, table.action_spaces, table.observation_spaces, table._numbers)
    shared += (table._encoder, table._actions, table._seeds, *table.game.legal_moves())
    for action in offered(table):
        trial = copy.deepcopy(
            table, {id(each): each for each in shared} | {id(table.game): table.game.copy()}
        )
        trial.step(action)
        moves |= {trial.game.history[-1][1]} if trial.game.seq > table.game.seq else reachable(trial)
    return moves


@pytest.mark.parametrize("variant", GAMES)
def test_every_game_passes_pettingzoo_s_own_test(variant):
    api_test(env(variant, max_moves=40 if variant == "closed-rectangle" else 300), num_cycles=100)


@pytest.mark.parametrize(
    ("variant", "house_rule"),
    [
        ("loose-caboose-colours", "jump-in"),
        ("loose-caboose-colours", "sevens-swap"),
        ("crazy-eights", "play-in-multiples"),
    ],
)
def test_so_do_house_rules_with_other_kinds_of_choice(variant, house_rule):
    api_test(env(variant, house_rules=[house_rule], max_moves=300), num_cycles=100)


def test_a_seed_fixes_the_game():
    seed_test(lambda: env("block-dominoes"))


@pytest.mark.parametrize(
    ("variant", "house_rules"),
    [
        ("rivers-roads-rails", []),
        ("crazy-eights", ["play-in-multiples"]),
        ("block-dominoes", []),
        ("roadblock", []),
    ],
)
def test_the_unmasked_actions_lead_to_exactly_the_legal_moves(variant, house_rules):
    table, chance = env(variant, 2, house_rules=house_rules), random.Random(1)
    table.reset(seed=5)
    while table.game.to_move and table.game.seq < 25:
        assert reachable(table) == set(table.game.legal_moves())
        seq = table.game.seq
        while table.game.seq == seq:
            table.step(chance.choice(offered(table)))


def test_cells_of_an_unbounded_grid_come_in_slots_page_by_page():
    table = env("rivers-roads-rails", 1, slots=1)
    board = [{"kind": "road-straight", "cell": [40, -7], "rotation": 0}]
    table.reset(options={"given": {"board": board, "hand": [["road-straight"] * 2], "stock": []}})
    pages = []
    for _ in range(3):
        pages.append(table.observe("seat_0")["observation"][table.layout["slots"]].tolist())
        take(table, ("control", "more"))
    assert sorted(pages[:2]) == [[40, -8], [40, -6]] and pages[2] == pages[0]
    take(table, ("slot", 0))
    assert table.game.history[0][1].to_dict()["cell"] == pages[1]


@pytest.mark.parametrize("variant", ["hearts", "loose-caboose", "kuhn-poker", "private-stacks"])
def test_an_observation_holds_nothing_that_the_seat_cannot_see(variant):
    table = env(variant)
    table.reset(seed=3)
    real = table.game
    for seat, agent in enumerate(table.agents):
        table.game = real
        seen = table.observe(agent)["observation"]
        twins = [real.resample(seat, random.Random(number)) for number in range(12)]
        assert any(twin.position() != real.position() for twin in twins)
        for table.game in twins:
            assert np.array_equal(table.observe(agent)["observation"], seen)


def test_an_observation_holds_the_seat_s_own_hand_and_its_unfinished_move():
    table = env("loose-caboose-colours", 2)
    table.reset(options={"given": {"hand": [["caboose", "red-1"], ["blue-2"]], "discard": ["red-5"]}})
    other = table.observe("seat_1")["observation"]
    take(table, ("action", "play"), ("piece", "caboose"))
    own = table.observe("seat_0")["observation"]
    count, *copies = own[table.layout["seats.0.zones.hand"]][: 1 + len(table.rules.kinds)]
    assert count == 2 and {table.rules.kinds[n] for n in np.flatnonzero(copies)} == {"caboose", "red-1"}
    assert own[table.layout["answered"]][table.meanings.index(("piece", "caboose"))] == 1
    assert {table.meanings[n][1] for n in offered(table)} == {"red", "yellow", "green", "blue"}
    assert np.array_equal(table.observe("seat_1")["observation"], other)


def test_a_seat_may_move_out_of_turn_or_wait():
    rude = turnout.RuleText(house_rule_text("rude", "tic-tac-toe", "{set: actions.mark.by, to: anyone}"))
    table = env("tic-tac-toe", house_rules=[rude])
    table.reset()
    assert table.agent_selection == "seat_1"
    take(table, ("control", "wait"))
    assert (table.agent_selection, table.game.seq) == ("seat_0", 0)
    table.reset()
    take(table, ("action", "mark"), ("cell", (1, 1)))
    assert table.game.history[0][0] == 1


def test_the_winner_gets_the_reward_and_a_masked_action_changes_nothing():
    table = env("tic-tac-toe", render_mode="ansi")
    table.reset()
    take(table, *(("cell", cell) for cell in [(0, 0), (0, 1), (1, 0), (1, 1)]))
    with pytest.raises(turnout.IllegalMove):
        take(table, ("cell", (0, 0)))
    take(table, ("cell", (2, 0)))
    assert table.rewards == {"seat_0": 1, "seat_1": 0} and all(table.terminations.values())
    assert table.render().endswith("Seat 0 wins.")


def test_a_long_game_is_truncated():
    table = env("tic-tac-toe", max_moves=1)
    table.reset()
    take(table, ("cell", (0, 0)))
    assert all(table.truncations.values()) and not any(table.terminations.values())


def kuhn(cards, *actions, rules="kuhn-poker"):
    table = env(rules)
    table.reset(options={"stacked": {"stock": [f"{card}-spades" for card in cards]}})
    take(table, *(("action", action) for action in actions))
    return table


def test_at_poker_the_reward_is_the_chips():
    assert kuhn("KJ", "bet", "pass").rewards == {"seat_0": 1, "seat_1": -1}
    assert kuhn("KJ", "bet", "bet").rewards == {"seat_0": 2, "seat_1": -2}


@pytest.mark.parametrize(
    ("change", "won"), [("remove: scoring.stakes", 2), ("{set: scoring.stakes, to: false}", 1)]
)
def test_scores_that_always_add_up_to_nothing_are_stakes_unless_the_rulebook_says_not(change, won):
    rules = turnout.load(
        "kuhn-poker", house_rules=[turnout.RuleText(house_rule_text("mine", "kuhn-poker", change))]
    )
    assert kuhn("KJ", "bet", "bet", rules=rules).rewards["seat_0"] == won


def test_kuhn_poker_has_twelve_information_states_by_key_and_by_observation():
    seen = set()
    for cards, actions in itertools.product(
        itertools.permutations("JQK", 2), [(), ("pass",), ("bet",), ("pass", "bet")]
    ):
        table = kuhn(cards, *actions)
        agent = table.agent_selection
        observation = table.observe(agent)["observation"].tobytes()
        seen.add(((cards[len(actions) % 2], actions), table.information_state(agent), observation))
    assert [len(seen), *(len(set(column)) for column in zip(*seen, strict=True))] == [12] * 4


def test_the_history_tells_apart_two_ways_to_one_table_and_keeps_secrets():
    def after(gift):
        table = env("hearts")
        table.reset(seed=1)
        take(table, ("piece", table.game.zone("hand", 0)[gift]))
        return [
            table.observe(agent)["observation"][table.layout["history"]].tolist() for agent in table.agents
        ]

    one, other = after(0), after(1)
    assert one[0] != other[0] and one[1:] == other[1:]
    tables = [env("tic-tac-toe") for _ in range(2)]
    for table, cells in zip(tables, ([(0, 0), (1, 1), (2, 2)], [(2, 2), (1, 1), (0, 0)]), strict=True):
        table.reset()
        take(table, *(("cell", cell) for cell in cells))
    newest = [
        table.observe("seat_1")["observation"][table.layout["history"]][:6].tolist() for table in tables
    ]
    assert newest == [[1, 1, 1, 1, 2, 2], [1, 1, 1, 1, 0, 0]]
    assert tables[0].information_state("seat_1") != tables[1].information_state("seat_1")


def test_an_observation_has_the_order_of_play_and_the_match():
    changes = "{set: match, to: {best_of: 3}}", "{add: actions.mark.do, item: {id: back, reverse: true}}"
    table = env(
        "tic-tac-toe", house_rules=[turnout.RuleText(house_rule_text("mine", "tic-tac-toe", *changes))]
    )
    table.reset()
    take(table, *(("cell", cell) for cell in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 2)]))
    vector = table.observe("seat_0")["observation"]
    assert vector[table.layout["match"]].tolist() == [2, 1, 1, 0] and vector[table.layout["order"]][0] == -1


def test_a_pickled_environment_plays_on_alike_from_the_middle_of_a_move():
    table = env("loose-caboose-colours", 2)
    table.reset(options={"given": {"hand": [["caboose", "red-1"], ["blue-2"]], "discard": ["red-5"]}})
    take(table, ("action", "play"), ("piece", "caboose"))
    twin = pickle.loads(pickle.dumps(table))
    for each in (table, twin):
        take(each, ("text", "green"))
    assert np.array_equal(twin.observe("seat_1")["observation"], table.observe("seat_1")["observation"])
    assert twin.game.record() == table.game.record()
