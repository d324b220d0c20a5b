"""What may be stored, and what a worker holds in memory."""

import asyncio
import gc
import json
import tracemalloc
from types import SimpleNamespace

import pytest
from support.database import transaction
from support.http import ADD_ONE, CHATTER, house_rule, made, moved, until

import turnout
from turnout.api import budgets, weights
from turnout.api.storage import schema
from turnout.api.tables import tables
from turnout.core.engine.machine import Machine

RUNAWAY = {"house_rules": [CHATTER], "bots": {"0": "random"}, "wait_for_bots": True}
MANY_MOVES = house_rule(
    "counting",
    *(f"{{add: actions.add.choose, item: {{id: {name}, from: 'numbers(1, 60)'}}}}" for name in "ab"),
)
KEY = {"X-API-Key": "sesame"}


def test_a_game_past_its_budget_ends_and_says_why(in_a_worker, db):
    async def work(_, http):
        game = await made(http, **RUNAWAY)
        events = (await http.get(f"{game.path}/events")).json()["events"]
        assert "500 KB" in events[-2]["text"]
        assert "--max-game-size" in events[-2]["text"]
        result = (await http.get(game.path)).json()["result"]
        assert (result["reason"], result["winners"]) == ("too_long", [])
        assert (
            turnout.replay((await http.get(f"{game.path}/record", headers=game.host)).json()).result == result
        )

    in_a_worker(work, db, max_game_size=500_000)
    with transaction(db) as connection:
        logs = sum(len(row.log) for row in connection.execute(schema.changes.select()))
        assert 450_000 < logs < connection.execute(schema.games.select()).one().stored_bytes < 700_000


def test_a_spent_day_stops_new_games_first_and_outlasts_a_restart(in_a_worker, db, monkeypatch):
    chosen = {"rate_limit": 1000, "max_daily_size": 1_000_000}
    body = {"variant": "counting", "players": 1}

    async def spend(services, http):
        talker, timed = await made(http, house_rules=[CHATTER]), await made(http, timer={"seconds": 60})
        runaway = await made(http, **RUNAWAY)
        assert (await http.get(runaway.path)).json()["status"] == "playing"  # it waits for tomorrow
        refusal = await http.post("/v1/games", json=body)
        assert (refusal.status_code, "--max-daily-size" in refusal.text) == (429, True)
        statuses = [(await moved(http, talker)).status_code for _ in range(4)]
        assert (statuses[0], statuses[-1]) == (200, 429)
        assert await services.scheduler._duty_of(timed.id) is None
        await services.pulse._beat()
        assert services.pulse.lost_since(0, timed.id) >= 300
        assert (await http.post(f"{talker.path}/resign", headers=talker.seats[0])).is_success
        assert (await http.post(f"{talker.path}/rematch", headers=talker.seats[0])).status_code == 429

    def answers(status, headers=None):
        async def work(_, http):
            assert (await http.post("/v1/games", json=body, headers=headers)).status_code == status

        return work

    in_a_worker(spend, db, **chosen)
    in_a_worker(answers(429), db, **chosen)
    in_a_worker(answers(201, KEY), db, **chosen, api_key="sesame")
    in_a_worker(answers(201), db, max_daily_size=1_000_000)
    tomorrow = budgets._today() + 1
    monkeypatch.setattr(budgets, "_today", lambda: tomorrow)
    in_a_worker(answers(201), db, **chosen)


def test_a_full_store_refuses_new_games_until_the_operator_deletes_some(in_a_worker, db):
    async def work(services, http):
        http.headers.update(KEY)
        small, large = await made(http), await made(http, **RUNAWAY)
        await services.budgets.measure()
        refusal = await http.post("/v1/games", json={"variant": "counting", "players": 1})
        assert (refusal.status_code, refusal.json()["code"]) == (507, "store_full")
        assert "--max-store-size" in refusal.text
        assert (await moved(http, small)).is_success
        assert (await http.get("/ready")).is_success
        assert (await http.delete(f"/v1/operator/games/{large.id}")).status_code == 204
        await made(http)

    in_a_worker(work, db, max_game_size=1_500_000, max_store_size=1_000_000, api_key="sesame")


def test_the_last_of_a_disk_is_kept_for_games_under_way(in_a_worker, monkeypatch):
    async def work(services, http):
        game = await made(http)
        monkeypatch.setattr(budgets.shutil, "disk_usage", lambda _: SimpleNamespace(total=10**12, free=10**8))
        await services.budgets.measure()
        assert (
            "disk"
            in (await http.post("/v1/games", json={"variant": "counting", "players": 1})).json()["detail"]
        )
        assert (await moved(http, game)).is_success

    in_a_worker(work)


def traced(make):
    gc.collect()
    tracemalloc.start()
    try:
        made = make()
        gc.collect()
        return made, tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "asked",
    [{"house_rules": [MANY_MOVES]}, {"variant": "closed-rectangle"}, {"variant": "hearts", "players": 4}],
)
def test_the_cache_of_games_weighs_what_a_game_holds(in_a_worker, asked):
    async def work(services, http):
        table = await services.tables.current((await made(http, **asked)).id)
        snapshot = table.game.snapshot()
        table.rulebook.rules.restore(snapshot, narrate=True)  # what the rules remember is theirs to weigh
        _, held = traced(lambda: table.rulebook.rules.restore(snapshot, narrate=True))
        assert 0.9 * held < tables._weight(table) < 1.5 * held + 50_000

    in_a_worker(work)


def test_rules_are_weighed_as_they_are_and_again_once_they_have_grown(in_a_worker):
    library = turnout.Library()
    turnout.load("kuhn-poker", library=library)
    rules, held = traced(lambda: turnout.load("kuhn-poker", library=library))
    assert 0.8 * held < weights.of_all_in(rules) < 3 * held

    async def work(services, http):
        rulebook = await services.rulebooks.load("kuhn-poker")
        alone = rulebook.weight
        await made(http, variant="kuhn-poker", players=2)
        await until(lambda: services.rulebooks._cache.getsizeof(rulebook) and rulebook.weight > alone > 0)

    in_a_worker(work)


@pytest.mark.parametrize("step", ["play", "legal"])
def test_running_short_of_memory_ends_no_game(in_a_worker, monkeypatch, step):
    short, build = [], Machine.__init__

    def build_frail(machine, *arguments, **keywords):
        build(machine, *arguments, **keywords)
        real = getattr(machine, step)

        def frail(*arguments):
            if short:
                raise MemoryError
            return real(*arguments)

        setattr(machine, step, frail)

    monkeypatch.setattr(Machine, "__init__", build_frail)

    async def work(services, http):
        game = await made(http)
        bots = await made(http, bots={"0": "random"}, bot_delay=0.05)
        short.append(True)
        assert (await moved(http, game)).json()["code"] == "unavailable"
        if step == "legal":
            assert (
                await http.post("/v1/games", json={"variant": "counting", "players": 1})
            ).status_code == 503
        await asyncio.wait_for(services.scheduler.settle(), 20)
        short.clear()
        assert (await moved(http, game)).json()["vars"] == {"total": ADD_ONE["amount"]}
        stored = await services.store.game(bots.id)
        assert (stored.status, json.loads(stored.state).get("halted", False)) == ("playing", False)

    in_a_worker(work)
