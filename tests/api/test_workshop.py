"""House rules over HTTP: posted, kept in a folder, checked, tried out and drawn."""

import asyncio
import threading
from xml.etree import ElementTree

import anyio.to_process
import pytest
from support.http import ADD_ONE, ROOT, RULES, eventually, house_rule, play_on, refused

import turnout

NO_THREES = "{add: actions.add.rules, item: {id: no-threes, require: amount != 3, else: Three is too many.}}"
GOLD_CARD = "{add: deck.pieces, item: {id: gold, attributes: {rank: G, suit: spades, value: 1}}}"


def post(client, path, variant, *house_rules, **more):
    return client.call(
        dict, "POST", f"/v1/rules/{path}", json={"variant": variant, "house_rules": house_rules, **more}
    )


def test_a_posted_house_rule_is_played_and_named_when_it_refuses(client):
    game = client.create_game("counting", 1, house_rules=[house_rule("counting", NO_THREES)])
    error = refused("illegal_move", game.seats[0].play, {"action": "add", "amount": 3})
    assert (error.rule, error.problem.house_rule, error.detail) == ("no-threes", "mine", "Three is too many.")
    sources = {rule.id: rule.source for rule in game.rules().rules}
    assert (sources["no-threes"], sources["reached"]) == ("mine", "counting")
    assert len(client.create_game("counting", 1).seats[0].moves()) == len(game.seats[0].moves()) + 1


def test_a_check_gives_every_problem_with_its_place(client):
    broken = house_rule("counting", NO_THREES.replace("amount", "amonut"), "{remove: actions.pas}")
    checked = client.check("counting", {**broken, "name": "mine.yaml"})
    assert not checked.ok
    assert sorted((each.source, each.line) for each in checked.problems) == [
        ("mine.yaml", 6),
        ("mine.yaml", 7),
    ]
    assert any("'amount'" in each.message for each in checked.problems)
    assert client.check("counting", house_rule("counting", NO_THREES)).ok
    refused("unknown_variant", client.check, "countng")
    assert (
        len(
            refused("invalid_setup", client.create_game, "counting", 1, house_rules=[broken]).problem.problems
        )
        == 2
    )


def test_posted_text_cannot_name_a_file(client, tmp_path):
    path = tmp_path / "private.yaml"
    path.write_text(house_rule("counting", NO_THREES)["yaml"].replace("mine", "private-words"))
    posted = {"yaml": house_rule("counting", "{remove: actions.pass}")["yaml"] + f"requires: ['{path}']\n"}
    for reference in (posted, str(path)):
        checked = client.check("counting", reference)
        assert not checked.ok
        assert "private-words" not in repr(checked)


def test_a_problem_does_not_say_where_the_operator_keeps_rules(client):
    broken = house_rule("counting", "{remove: vars.total}")
    error = refused("invalid_setup", client.create_game, "counting", 1, house_rules=[broken])
    assert error.detail.startswith("counting.yaml:")
    assert {each.source for each in client.check("counting", broken).problems} == {"counting.yaml"}


def test_a_move_cannot_write_without_limit(client):
    many = "{add: deck.pieces, item: {id: " + "x" * 60 + ", count: 2000}}"
    tray = "{add: zones, item: {id: tray, seen_by: all}}"
    there_and_back = "[{move: all, from: bag, to: tray}, {move: all, from: tray, to: bag}]"
    shift = "{add: actions.add.do, item: {id: shift, repeat: 10, do: " + there_and_back + "}}"
    player = client.create_game("counting", 1, house_rules=[house_rule("counting", many, tray, shift)]).seats[
        0
    ]
    assert refused("rule_fault", player.play, ADD_ONE).rule == "log-size"
    assert player.view().seq == 0


def test_other_games_are_served_while_a_rule_runs_out_of_fuel(in_a_worker, monkeypatch):
    loop = "{add: actions.add.do, item: {id: spin, while: amount == 1, do: [{set: total, to: 0}]}}"
    spinning, other_was_served, play = threading.Event(), threading.Event(), turnout.Game.play

    def play_slowly(game, *arguments):
        if game.rules.house_rules:
            spinning.set()
            assert other_was_served.wait(60), "the event loop was held"
        play(game, *arguments)

    async def work(_, http):
        async def add_one(*house_rules):
            body = {"variant": "counting", "players": 1, "house_rules": house_rules}
            game = (await http.post("/v1/games", json=body)).json()
            seat = {"Authorization": f"Bearer {game['seats'][0]['token']}"}
            return (
                await http.post(f"/v1/games/{game['id']}/moves", json={"move": ADD_ONE}, headers=seat)
            ).json()

        stuck = asyncio.create_task(add_one(house_rule("counting", loop)))
        assert await asyncio.to_thread(spinning.wait, 60)
        assert (await add_one())["seq"] == 1
        other_was_served.set()
        assert (await stuck)["code"] == "rule_fault"

    monkeypatch.setattr(turnout.Game, "play", play_slowly)
    in_a_worker(work)


def test_a_folders_edits_are_picked_up_and_change_no_game_under_way(serve, tmp_path):
    folder = tmp_path / "rules"
    folder.mkdir()
    (folder / "broken.yaml").write_text("turnout: 1\nid: broken\ntitle: [")
    server = serve("--rules", folder)
    with server.client() as client:
        refused("unknown_variant", client.variant, "tally")
        assert "tally" not in [each.id for each in client.variants()]
        rulebook = (RULES / "counting.yaml").read_text().replace("id: counting", "id: tally")
        (folder / "tally.yml").write_text(rulebook)
        (folder / "mine.yaml").write_text(house_rule("tally", NO_THREES)["yaml"])
        assert [each.house_rules for each in client.variants() if each.id == "tally"] == [["mine"]]
        early = client.create_game("tally", 1, house_rules=["mine"])

        (folder / "mine.yaml").write_text(house_rule("tally", NO_THREES.replace("!= 3", "!= 2"))["yaml"])
        late = client.create_game("tally", 1, house_rules=["mine"])
        (folder / "tally.yml").unlink()
        server.stop(), server.start()
        amounts = [{move.get("amount") for move in game.seats[0].moves()} for game in (early, late)]
        assert amounts == [{1, 2, None}, {1, 3, None}]
    assert "broken.yaml:3" in server.log


def test_games_go_on_when_their_rules_have_left_the_cache(client):
    games = [client.create_game("counting", 1, options={"target": 2 + number}) for number in range(70)]
    assert play_on(games[0]).result.reason == "reached"


def test_the_files_of_variants_and_house_rules_can_be_read(turnout_client):
    files = turnout_client.call(dict, "GET", "/v1/variants/rivers-roads-rails/source")["files"]
    assert files[0]["yaml"] == (ROOT / "variants/rivers-roads-rails/rulebook.yaml").read_text(
        encoding="utf-8"
    )
    assert [each["kind"] for each in (files[0], files[1], files[-1])] == ["rulebook", "part", "deck"]

    listed = turnout_client.call(dict, "GET", "/v1/house-rules", params={"variant": "hearts"})["house_rules"]
    assert [each["id"] for each in listed] == turnout_client.variant("hearts").house_rules
    stacking = turnout_client.call(dict, "GET", "/v1/house-rules/stacking")
    assert stacking["requires"] == ["draw-two"]
    assert turnout_client.check("loose-caboose-colours", {"yaml": stacking["yaml"]}).ok
    assert (
        "stacking"
        in refused("unknown_house_rule", turnout_client.call, dict, "GET", "/v1/house-rules/stackin").detail
    )


def test_rules_can_be_described_before_a_game_is_made(client):
    posted = house_rule("counting", NO_THREES)
    game = client.create_game("counting", 1, house_rules=[posted])
    assert post(client, "describe", "counting", posted) == game.spectator.call(dict, "GET", "/rules")


def test_a_posted_house_rules_scenarios_are_run(client):
    scenarios = """scenarios:
  - {name: right, players: 1, refused: {move: {action: add, amount: 3}, rule: no-threes}}
  - {name: wrong, players: 1, moves: [{action: add, amount: 2}], then: {total: 3}}
"""
    outcome = post(
        client, "scenarios", "counting", {"yaml": house_rule("counting", NO_THREES)["yaml"] + scenarios}
    )
    assert not outcome["ok"]
    assert [(each["name"], each["ok"]) for each in outcome["scenarios"]] == [
        ("right", True),
        ("wrong", False),
    ]
    assert outcome["scenarios"][1]["problems"][0]["line"] == 9


def test_a_playtest_shows_before_and_after(turnout_client):
    first_mark_wins = house_rule("tic-tac-toe", "{set: actions.mark.do.win.when, to: count(board) == 1}")
    reports = post(turnout_client, "playtest", "tic-tac-toe", first_mark_wins, games=60, seconds=15)
    assert reports["before"]["seats"][0]["win_rate"] < reports["after"]["seats"][0]["win_rate"] == 1
    assert reports["differences"]
    assert post(turnout_client, "playtest", "tic-tac-toe", games=5)["before"] is None
    refused("invalid_setup", post, turnout_client, "playtest", "tic-tac-toe", players=5)


def test_a_playtest_stops_when_its_seconds_run_out(turnout_client):
    def games_played():  # on a busy machine, a second may pass before the first game ends
        return post(turnout_client, "playtest", "hearts", games=2000, seconds=1)["after"]["games"]

    assert 0 < eventually(games_played) < 2000


def test_only_so_many_playtests_wait_at_once(in_a_worker, monkeypatch):
    four_were_answered = asyncio.Event()

    async def run_when_let(job, *arguments, **_):
        await four_were_answered.wait()
        return job(*arguments)

    async def work(_, http):
        body = {"variant": "tic-tac-toe", "games": 1, "seconds": 15}
        replies = []
        for reply in asyncio.as_completed([http.post("/v1/rules/playtest", json=body) for _ in range(10)]):
            replies.append((await reply).json())
            if len(replies) == 4:
                four_were_answered.set()
        assert [reply["code"] for reply in replies[:4]] == ["rate_limited"] * 4
        assert [reply["after"]["games"] for reply in replies[4:]] == [1] * 6

    monkeypatch.setattr(anyio.to_process, "run_sync", run_when_let)
    in_a_worker(work)


@pytest.mark.parametrize(
    "path",
    [
        "/v1/variants/rivers-roads-rails/pieces/river-straight.svg",
        "/v1/variants/hearts/back.svg",
        "/v1/variants/kuhn-poker/markers/chip.svg",
        "/v1/qr?text=%C3%A9%E2%99%A5",
    ],
)
def test_pictures_are_svg_that_can_be_cached_and_can_run_nothing(turnout_client, path):
    response = turnout_client.http.get(path)
    assert response.headers["content-type"].startswith("image/svg+xml")
    assert ElementTree.fromstring(response.content).tag.endswith("svg")
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert (
        turnout_client.http.get(path, headers={"If-None-Match": response.headers["etag"]}).status_code == 304
    )


def test_each_face_of_a_die_has_a_picture(turnout_client):
    ((name, die),) = turnout_client.variant("loose-caboose").dice.items()
    faces = f"/v1/variants/loose-caboose/dice/{name}"
    assert all(turnout_client.http.get(f"{faces}/{face}.svg").is_success for face in die["faces"])
    for face in ("99", "x"):
        refused("not_found", turnout_client.call, dict, "GET", f"{faces}/{face}.svg")


def test_a_piece_that_a_house_rule_adds_is_drawn_for_that_game_alone(client):
    game = client.create_game("kuhn-poker", 2, house_rules=[house_rule("kuhn-poker", GOLD_CARD)])
    assert client.http.get(f"/v1/games/{game.id}/pieces/gold.svg").is_success
    refused("not_found", client.call, dict, "GET", "/v1/variants/kuhn-poker/pieces/gold.svg")


def test_a_check_fails_a_rule_that_loads_and_can_never_apply(client):
    dead = "{add: actions.play.do, item: {when: piece.number == 0, say: A zero.}}"
    checked = client.check("loose-caboose-colours", house_rule("loose-caboose-colours", dead))
    assert [(each.line, "can meet" in each.message) for each in checked.problems] == [(6, True)]
