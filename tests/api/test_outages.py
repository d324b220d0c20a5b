"""No time is lost while no server can take a move, and /ready says whether one can."""

import asyncio
import contextlib
import json
import sqlite3
import time

import pytest
import sqlalchemy as sa
from support.database import transaction
from support.http import made, moved, until

from turnout.api import pulse
from turnout.api.storage import beats, database, schema
from turnout.api.storage.connect import parse_url

HOUR = 3600
TIMED = {"players": 2, "timer": {"seconds": 60, "on_expiry": "resign"}}


def stopped_for(db, seconds):
    """Makes all that is stored so much older, as if the servers had been down for so long."""
    games = schema.games
    with transaction(db) as connection:
        for row in connection.execute(games.select()).all():
            state = json.loads(row.state)
            state["deadlines"] = [at and at - seconds for at in state["deadlines"]]
            older = {"changed_at": row.changed_at - seconds, "due_at": row.due_at and row.due_at - seconds}
            connection.execute(
                games.update().where(games.c.id == row.id).values(state=json.dumps(state).encode(), **older)
            )
        for table, names in ((schema.pulse, ("beat_at", "next_by")), (schema.outages, ("began", "ended"))):
            connection.execute(table.update().values({name: table.c[name] - seconds for name in names}))


async def time_left(http, game):
    view = (await http.get(game.path)).json()
    assert view["status"] == "playing"
    return view["clock"]["deadlines"][0]["at"] - time.time()


@pytest.mark.parametrize("had_a_pulse", [True, False])
def test_clocks_and_expiry_stand_while_the_server_is_stopped(in_a_worker, db, had_a_pulse):
    async def begin(_, http):
        return await made(http, **TIMED), await made(http, invite=True)

    async def look(services, http):
        await services.scheduler.settle()
        assert 40 < await time_left(http, timed) < 62
        assert (await services.store.game(timed.id)).due_at > time.time() + 40
        assert (await http.get(waiting.path)).is_success

    async def play_on(services, http):
        await look(services, http)
        assert (await moved(http, timed, seq=0)).is_success
        assert 50 < await time_left(http, timed) <= 60.1

    timed, waiting = in_a_worker(begin, db)
    if not had_a_pulse:
        with transaction(db) as connection:
            connection.execute(schema.pulse.delete())
    for work in (look, play_on):
        stopped_for(db, HOUR)
        in_a_worker(work, db, expire_after=600)


def test_the_time_before_and_after_an_outage_still_counts(in_a_worker):
    async def work(services, http):
        now = time.time()
        for game_id, began, ended in (("", 50, 40), ("", 20, 10), ("mine", 45, 30), ("other", 9, 1)):
            await services.pulse.excuse(beats.Outage(game_id, now - began, now - ended))
        await services.pulse._beat()
        lost = services.pulse.lost_since
        assert [round(each) for each in (lost(0), lost(now - 15), lost(0, "mine"), lost(now - 5))] == [
            20,
            5,
            30,
            0,
        ]
        assert [round(time.time() - services.pulse.before(seconds)) for seconds in (5, 25, 100)] == [
            5,
            35,
            120,
        ]

    in_a_worker(work)


@contextlib.contextmanager
def locked(services, db):
    with transaction(db) as connection:
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if db.startswith("sqlite") else "LOCK changes IN SHARE MODE"
        )
        yield


@contextlib.contextmanager
def on_each_write(services, statement):
    def spoil(connection):
        connection.connection.cursor().execute(statement)

    engine, writer = services.store.database.engine, services.store.database._writer
    real = database.begin_writing
    database.begin_writing = lambda connection: (spoil(connection), real(connection))
    try:
        yield
    finally:
        database.begin_writing = real
        writer.submit(services.store.database._drop_writer).result()
        engine.dispose()


def read_only(services, db):
    return on_each_write(
        services, "PRAGMA query_only = ON" if db.startswith("sqlite") else "SET TRANSACTION READ ONLY"
    )


def full(services, db):
    with contextlib.closing(sqlite3.connect(parse_url(db).database)) as other:
        other.executescript("UPDATE pulse SET ballast = NULL; VACUUM")
    return on_each_write(services, "PRAGMA max_page_count = 1")


@pytest.mark.parametrize(
    ("db", "trouble"),
    [
        ("sqlite", locked),
        ("sqlite", read_only),
        ("sqlite", full),
        ("postgresql", locked),
        ("postgresql", read_only),
    ],
    indirect=["db"],
)
def test_a_database_that_takes_no_move_is_not_ready_and_costs_no_time(in_a_worker, db, trouble, monkeypatch):
    monkeypatch.setattr(beats, "QUICK_SECONDS", 0.1)
    monkeypatch.setattr(pulse, "QUICK_SECONDS", 0.1)

    async def work(services, http):
        game = await made(http, **TIMED)
        before = await time_left(http, game) + time.time()
        with trouble(services, db), monkeypatch.context() as patched:
            patched.setattr(pulse, "_READY_SECONDS", 0.3)
            await asyncio.sleep(0.2)
            assert (await http.get("/ready")).status_code == 503
            began = time.time()
            if trouble is read_only:
                assert (await moved(http, game)).status_code == 503
            await asyncio.sleep(0.5)
            lasted = time.time() - began
        await until(lambda: services.pulse.lost_since(began))
        assert (await http.get("/ready")).status_code == 200
        assert await time_left(http, game) + time.time() > before + lasted

    in_a_worker(work, db)


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_a_locked_row_stalls_only_its_own_game_and_stops_its_clock(in_a_worker, db, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 1)

    async def work(services, http):
        stuck, other = await made(http, **TIMED), await made(http)
        before = await time_left(http, stuck) + time.time()
        with transaction(db) as connection:
            connection.execute(sa.select(schema.games).where(schema.games.c.id == stuck.id).with_for_update())
            stalled = asyncio.gather(moved(http, stuck), http.delete(stuck.path, headers=stuck.host))
            for _ in range(5):
                assert (await moved(http, other)).is_success
            assert (await http.get("/ready")).is_success
            assert [reply.status_code for reply in await stalled] == [503, 503]
            await services.pulse._beat()
            assert stuck.id in services.pulse._stalled
        await until(lambda: not services.pulse._stalled)
        assert await time_left(http, stuck) + time.time() > before + 1
        assert (await moved(http, stuck, seq=0)).is_success

    in_a_worker(work, db)
