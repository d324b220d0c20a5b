"""Plugins replace or refine a game through the hooks, and only a game that names them."""

import contextlib
import functools
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from support.small_games import moves_of, refusal, rulebook

import turnout

EXAMPLE = Path(__file__).parents[2] / "docs" / "example-plugin"
PLAY_WITH_IT = """
import json, random, turnout

rules = turnout.load("crazy-eights", house_rules=["lucky-sevens"])
found = {"dealt": rules.new_game(players=2, stacked={"stock": rules.kinds[:15]}).position()["hand"]}
found["without"] = turnout.load("crazy-eights").new_game(players=2).position()["hand"]

def opening(hand):
    return rules.new_game(players=2, given={"hand": [hand, ["7-clubs"]], "discard": ["5-hearts"]})

game = opening(["3-spades", "4-spades"])
found["primes"] = [move.to_dict().get("piece") for move in game.legal_moves()]
try:
    opening(["7-hearts", "2-hearts"]).play({"action": "play", "piece": "2-hearts"})
except turnout.IllegalMove as refusal:
    found["refusal"] = refusal.rule
game = opening(["2-hearts"])
game.play({"action": "play", "piece": "2-hearts"})
found["result"] = game.result

game, rng = rules.new_game(players=3, seed=1), random.Random(1)
while game.result is None:
    game.play(rng.choice(game.legal_moves()))
found["record"] = game.record()
assert turnout.replay(found["record"]).result == game.result
print(json.dumps(found))
"""


def test_the_example_plugin_installs_and_is_found_by_its_entry_point(tmp_path):
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", tmp_path, EXAMPLE], check=True)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    found = json.loads(subprocess.check_output([sys.executable, "-c", PLAY_WITH_IT], env=environment))
    assert [len(hand) for hand in found["without"]] == [7, 7]
    assert [(len(hand), hand[-1][:2]) for hand in found["dealt"]] == [(8, "7-"), (8, "7-")]
    assert found["primes"] == ["3-spades", None]
    assert found["refusal"] == "sevens-first"
    assert found["result"]["scores"] == [0, 77]
    assert found["record"]["plugins"] == ["lucky-sevens"]
    with pytest.raises(turnout.RulebookError, match="No plugin called 'lucky-sevens'"):
        turnout.replay(found["record"])


@pytest.fixture
def game_with(tmp_path):
    def start(plugin, more=""):
        turnout.register_plugin(plugin, "mine")
        path = tmp_path / "small.json"
        path.write_text(rulebook(more, plugins=["mine"]).text)
        return turnout.load(path).new_game(seed=1)

    yield start
    turnout.unregister_plugin("mine")


def test_a_plugin_can_replace_set_up_legality_and_scoring(game_with):
    class Replacing:
        @turnout.hookimpl
        def turnout_setup(self, table):
            table.move("stock", ("hand", 1), "joker")
            return True

        @turnout.hookimpl
        def turnout_legal_moves(self, table, seat):
            return [{"action": "stop"}] * 2 if seat == table.current else []

        @turnout.hookimpl
        def turnout_score(self, table, ending):
            return {"scores": [len(ending), len(table.zone("hand", 1))], "winners": [1]}

    game = game_with(
        Replacing(), "{actions: {stop: {do: [{end: game, ending: over}]}}, endings: [{id: over}]}"
    )
    assert (game.position()["hand"], [*map(str, game.legal_moves())]) == ([[], ["joker"]], ["stop"])
    assert refusal(game, action="wait").rule == "plugin"
    game.play({"action": "stop"})
    assert game.result == {"winners": [1], "scores": [4, 1], "reason": "over"}
    assert moves_of(turnout.load(rulebook()).new_game()) == []


def test_a_plugins_effect_changes_the_table_and_its_function_cannot(game_with):
    def take(table, seat):
        table.move("stock", ("hand", seat))
        table.shuffle("hand", seat)
        table.set_var("taken", table.var("taken") + 1)
        return 1

    class Extending:
        @turnout.hookimpl
        def turnout_extensions(self):
            return [
                turnout.Extension("take", take, ["seat"]),
                turnout.Extension("sneak", take, ["seat"], "int"),
            ]

    actions = "{fair: {do: [{run: take(me + 1)}]}, foul: {do: [{id: peek, set: taken, to: sneak(me)}]}}"
    game = game_with(Extending(), f"{{vars: {{taken: 0}}, actions: {actions}}}")
    game.play({"action": "fair"})
    assert (len(game.position()["hand"][1]), game.position()["taken"]) == (3, 1)
    assert [len(game.events(seat)[-2]["data"]["pieces"]) for seat in (0, 1)] == [0, 1]
    with pytest.raises(turnout.RuleFault, match=r"'peek'.*only during set-up"):
        game.play({"action": "foul"})


class Careless:
    """Each line that fails ends with the hook's name."""

    def __init__(self, failing):
        self.failing = failing

    @turnout.hookimpl(wrapper=True)
    def turnout_legal_moves(self, table):
        moves = yield
        if self.failing == "turnout_legal_moves" and table.turn_number > 1:
            self.look_up(moves)
        return moves

    def look_up(self, moves):
        return random.choice([])  # turnout_legal_moves

    @turnout.hookimpl  # turnout_score
    def turnout_score(self):
        return {"scores": [1], "winners": []}

    @turnout.hookimpl
    def turnout_extensions(self):
        return [turnout.Extension("ratio", lambda _: 1 // (self.failing != "ratio"), gives="int")]  # ratio


class Bystander:
    @turnout.hookimpl(wrapper=True)
    def turnout_legal_moves(self):
        return (yield)


@pytest.mark.parametrize("hook", ["turnout_legal_moves", "turnout_score", "ratio"])
def test_a_failure_is_logged_with_its_plugin_hook_file_and_line(hook, tmp_path, caplog, request):
    for name, plugin in (("careless", Careless(hook)), ("bystander", Bystander())):
        turnout.register_plugin(plugin, name)
        request.addfinalizer(functools.partial(turnout.unregister_plugin, name))
    (tmp_path / "mine.yaml").write_text(
        "{turnout: 1, house_rule: mine, title: Mine, for: [tic-tac-toe], plugins: [careless, bystander],\n"
        " changes: [{add: actions.mark.do, item: {when: ratio() > 1, end: turn}, before: next}]}"
    )
    game = turnout.load("tic-tac-toe", house_rules=[tmp_path / "mine.yaml"]).new_game()
    with contextlib.suppress(turnout.RuleFault):
        while game.result is None:
            game.play(game.legal_moves()[0])
    (logged,) = caplog.records
    assert (logged.plugin, logged.hook, logged.file) == ("careless", hook, __file__)
    assert Path(__file__).read_text("utf-8").splitlines()[logged.line - 1].endswith(f"# {hook}")
    assert __file__ not in (game.fault or "")


def plugin_with(**hooks):
    return type("Plugin", (), {name: staticmethod(turnout.hookimpl(hook)) for name, hook in hooks.items()})()


@pytest.mark.parametrize(
    ("plugin", "cause"),
    [
        (object(), "no hook"),
        (plugin_with(turnout_setpu=lambda table: None), "turnout_setpu"),
        (plugin_with(turnout_setup=lambda state: None), "state"),
        (plugin_with(turnout_extensions=lambda: [turnout.Extension("count", len, gives="int")]), "'count'"),
        (plugin_with(turnout_extensions=lambda: [turnout.Extension("f", len, gives="float")]), "not a type"),
    ],
)
def test_a_bad_plugin_is_refused_by_name(plugin, cause):
    with pytest.raises(turnout.PluginError, match=rf"(?s)'bad'.*{cause}"):
        turnout.register_plugin(plugin, "bad")
