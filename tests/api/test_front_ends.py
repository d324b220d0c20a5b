"""What a front end is given: typed events, moves with a view, the client, and examples that work."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import jsonschema
import msgspec
import pytest
from support.conformance import shipped
from support.http import ADD_ONE, ROOT, need, play_on, refused

import turnout
from turnout.api import spec
from turnout.api.routes import OPERATIONS
from turnout.api.wire.events import DATA
from turnout.core.messages import text_of

CLIENT = ROOT / "api" / "js"
COMMITTED = ROOT / "openapi" / "openapi.json"


def closed(node):
    """The schema, with no room for a field that it does not name."""
    if isinstance(node, list):
        return [closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    shut = {"additionalProperties": False} if node.get("type") == "object" and "properties" in node else {}
    return shut | {key: closed(each) for key, each in node.items()}


@pytest.fixture(scope="module")
def check():
    schemas = closed(spec.document()["components"]["schemas"])
    by_type = schemas["Event"]["discriminator"]["mapping"]

    def validate(name, data):
        ref = by_type[data["type"]] if name == "Event" else f"#/components/schemas/{name}"
        jsonschema.Draft202012Validator({"$ref": ref, "components": {"schemas": schemas}}).validate(data)

    return validate


def test_every_games_events_views_and_records_have_just_the_fields_that_the_spec_states(check):
    match = turnout.RuleText(
        "turnout: 1\nhouse_rule: twice\ntitle: Twice\nfor: [tic-tac-toe]\nchanges:\n"
        "  - {set: match, to: {deals: 2}}\n"
        "  - {add: actions.mark.do, item: {when: count(board) == 2, skip: next_player}, before: next}\n"
    )
    games = [turnout.load(game) for game in shipped.variants()]
    games += [turnout.load("tic-tac-toe", house_rules=[match])]
    shapes = set()
    for rules in games:
        game, chance = rules.new_game(seed=1, narrate=True), Random(1)
        while game.result is None and game.seq < 20:
            game.play(chance.choice(game.legal_moves()))
        if game.result is None:
            game.concede(0)
        view = game.view(0)
        del view["fixed_deal"]
        check("Position", view), check("Record", game.record())
        for event in game.events(0) + game.events():
            shape = (event["type"], event["message"]["id"], *event["data"])
            if shape not in shapes:
                shapes.add(shape)
                check("Event", event)
    assert {"transfer", "roll", "order", "deal_end", "concede"} <= {shape[0] for shape in shapes}


@pytest.mark.parametrize("variant", shipped.variants())
def test_a_transfer_says_where_the_pieces_landed(variant):
    game, chance = turnout.load(variant).new_game(seed=2, narrate=True), Random(1)
    while game.result is None and game.seq < 20:
        seat, heard = game.to_move[0], len(game.events(game.to_move[0]))
        game.play(chance.choice(game.legal_moves()))
        events, view = game.events(seat, heard), game.view(seat)
        assert all(
            {"cell", "index"} & set(each["data"]["to"]) for each in events if each["type"] == "transfer"
        )
        changes = [each for each in events if each["type"] in ("transfer", "shuffle", "swap", "deal_start")]
        if changes and "index" in (to := changes[-1]["data"].get("to", {})):
            zone = (view["seats"][to["seat"]] if "seat" in to else view)["zones"][to["zone"]]
            if len(kinds := [piece.get("kind") for piece in zone["pieces"]]) == zone["count"] and all(kinds):
                landed = kinds[to["index"] :][: changes[-1]["data"]["count"]]
                assert sorted(landed) == sorted(changes[-1]["data"]["pieces"])


def test_every_event_that_the_code_can_tell_is_in_the_spec():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "api" / "tables").glob("*.py"))
    told = set(re.findall(r'\.tell\(\s*"(\w+)"', source))
    assert len(told) > 10 and told <= set(DATA)


def test_the_tables_own_events_and_refusals_have_messages_and_fit_the_spec(
    turnout_server, turnout_client, check
):
    game = turnout_client.create_game("crazy-eights", 5, invite=True, undo="always", timer={"seconds": 600})
    ann, bo, cy, di = (game.join(name) for name in ("{Ann}", "Bo", "Cy", "Di"))
    di.leave(), game.start(None)
    game.seats[0] = ann = ann.reclaim(ann.handover())
    play_on(game, 1), ann.ask_to_undo(), bo.answer_undo(True), cy.answer_undo(True)
    play_on(game, 1), ann.ask_to_undo()
    check("View", ann.call(dict, "GET", params={"moves": 50}))
    bo.answer_undo(False), cy.resign()
    problems = [
        refused("undo_refused", ann.ask_to_undo),
        refused("invalid_request", ann.call, dict, "GET", "/moves?{a}=1"),
    ]
    bo.resign(), ann.rematch()
    events = ann.call(dict, "GET", "/events")["events"]
    assert {"leave", "seats_closed", "handover", "undo", "retire", "rematch"} <= {
        each["type"] for each in events
    }
    for event in events:
        check("Event", event)
        assert text_of(event["message"]) == event["text"]
    for problem in (msgspec.to_builtins(each.problem) for each in problems):
        check("Problem", problem)
        assert text_of(problem["message"]) == problem["detail"]


def test_a_view_brings_the_callers_moves_if_they_are_few(turnout_client):
    game = turnout_client.create_game("tic-tac-toe", 2, bots={"1": "random"}, wait_for_bots=True)
    player = game.seats[0]
    assert [player.view(most).moves for most in (9, 8, None)] == [player.moves(), None, msgspec.UNSET]
    assert game.spectator.view(9).moves == []

    def play(move, key):
        request = {"json": {"move": move}, "headers": {"Idempotency-Key": key}}
        return player.call(dict, "POST", "/moves?moves=9", **request)["moves"]

    with player.stream(0, moves=7) as messages:
        views = (data for kind, data in messages if kind == "view" and data.to_move == [0])
        assert next(views).moves is None
        first = player.moves()[0]
        assert play(first, "a") == play(first, "a") == next(views).moves == player.moves()
    play(player.moves()[0], "b")
    assert play(first, "a") is None


def test_events_come_before_their_view_live_and_on_reconnecting(client):
    player = client.create_game("counting", 1).seats[0]

    def as_far_as_a_view(messages):
        heard = [next(messages)]
        while heard[-1].kind != "view":
            heard.append(next(messages))
        return heard

    last = player.view().last_event
    with player.stream(last) as messages:
        assert next(messages).kind == "view"
        player.play(ADD_ONE)
        live = as_far_as_a_view(messages)
    with player.stream(last) as messages:
        assert as_far_as_a_view(messages) == live
    assert len(live) > 1


@pytest.mark.parametrize(
    ("query", "advice"),
    [("partial[action]=mark", "Send 'partial' whole, as JSON."), ("limt=3", "Did you mean 'limit'?")],
)
def test_a_filter_that_is_not_read_is_refused(turnout_client, query, advice):
    player = turnout_client.create_game("tic-tac-toe", 2).seats[0]
    assert advice in refused("invalid_request", player.call, dict, "GET", f"/moves?{query}").detail
    assert player.call(dict, "GET", "/moves?_=1700000000")["moves"]


def test_generated_types_and_the_installed_client_compile_and_play(turnout_server, tmp_path):
    npm, node = need(shutil.which("npm"), "npm"), need(shutil.which("node"), "Node")
    folder = shutil.copytree(Path(__file__).with_name("typescript"), tmp_path / "front-end")
    shutil.copy(COMMITTED, folder)

    def run(*command):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(
        npm,
        "install",
        CLIENT,
        "--no-package-lock",
        "--no-audit",
        "--no-fund",
        "--ignore-scripts",
        "--prefer-offline",
    )
    run(npm, "run", "build")
    played = run(node, "play.js", turnout_server.url)
    assert re.fullmatch(r"refused by choose-piece\nfinished after [1-9]\d+ moves\n", played), played
    assert run(node, "client.js", turnout_server.url).splitlines() == [
        "9 Ann (2)",
        "true 5 true",
        "1 {Ann} gewinnt.",
        "true",
        "true",
        "refusal.seat-moved",
    ]
    stale = (folder / "turnout.d.ts").read_text("utf-8") != (CLIENT / "schema.d.ts").read_text("utf-8")
    assert not stale, "Run: make spec"


def test_the_manuals_front_end_plays_a_game(turnout_server, another_site, tab, tmp_path):
    manual = (ROOT / "docs" / "client.md").read_text(encoding="utf-8")
    (page,) = re.findall(r"```html\n(.*?)```", manual, re.DOTALL)
    assert len(page.splitlines()) < 55
    (tmp_path / "index.html").write_text(page.replace("http://127.0.0.1:8000", turnout_server.url), "utf-8")
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.goto(f"{another_site}?game=tic-tac-toe")
    over = "() => /game is over/.test(document.querySelector('#log').textContent)"
    while (
        not tab.wait_for_function(
            f"() => ({over})() ? 2 : document.querySelector('button') && 1"
        ).json_value()
        - 1
    ):
        tab.evaluate("document.querySelector('button')?.click()")
    assert "Robot marks" in tab.inner_text("#log")
    tab.wait_for_function("[...document.images].filter((image) => image.naturalWidth).length >= 5")
    assert [url for url in asked if "partial" in url] == []


def test_the_examples_at_docs_work_as_offered_with_nothing_from_another_host(turnout_server, tab):
    def execute(operation, **typed):
        block = tab.locator(f"[id$='-{operation}']")
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Try it out").click()
        for name, value in typed.items():
            block.get_by_placeholder(name, exact=True).fill(value)
        with tab.expect_response(re.compile("/v1/")) as answered:
            block.get_by_role("button", name="Execute").click()
        assert answered.value.ok, answered.value.text()
        return answered.value.json()

    asked, errors = [], []
    tab.on("request", lambda request: asked.append(request.url))
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    tab.goto(f"{turnout_server.url}/docs")
    game = execute("create_game")
    assert tab.locator(".opblock").count() == len(OPERATIONS)
    tab.get_by_role("button", name="Authorize", exact=True).click()
    tab.get_by_label("auth-bearer-value").fill(game["seats"][0]["token"])
    tab.get_by_label("Apply credentials").first.click()
    tab.get_by_role("button", name="Close").first.click()
    assert len(execute("get_moves", id=game["id"])["moves"]) == 9
    assert execute("get_refusal", id=game["id"])["refused"] is False
    assert execute("make_move", id=game["id"])["seq"] == 1
    assert all(url.startswith((turnout_server.url, "data:")) for url in asked)
    assert errors == []


def test_every_example_that_needs_no_game_is_answered(turnout_client):
    tried = 0
    for path, methods in json.loads(COMMITTED.read_bytes())["paths"].items():
        for method, operation in methods.items():
            given = {
                each["name"]: each.get("example")
                for each in operation.get("parameters", ())
                if each.get("required")
            }
            if (
                path.startswith(("/v1/games/", "/v1/operator"))
                or "playtest" in path
                or None in given.values()
            ):
                continue
            bodies = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            query = {name: value for name, value in given.items() if f"{{{name}}}" not in path}
            for example in bodies.get("examples", {"none": {"value": None}}).values():
                reply = turnout_client.http.request(
                    method, path.format(**given), params=query, json=example["value"]
                )
                assert reply.is_success, (path, reply.text)
                tried += 1
    assert tried > 15
