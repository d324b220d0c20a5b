"""The schema, stored formats, and the bounds on a worker's caches."""

import asyncio
import contextlib
import gzip
import json
import sqlite3
import subprocess
import sys
import weakref
from gc import collect, get_objects
from pathlib import Path

import msgspec
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from support.database import transaction
from support.http import ADD_ONE, house_rule, play_on, refused

import turnout
from turnout.api import rulebooks, settings
from turnout.api.client import RemoteGame
from turnout.api.services import Services
from turnout.api.storage import schema
from turnout.api.storage.connect import DatabaseError, parse_url
from turnout.api.storage.migrate import migrate, upgraded
from turnout.api.storage.migrations.versions import v0001_games
from turnout.api.storage.rows import Advance, ReplyRow
from turnout.api.tables import opening, playing, tables
from turnout.api.tables.draft import Draft
from turnout.api.tables.table import Table
from turnout.api.wire.games import Created
from turnout.api.wire.requests import NewGame
from turnout.core.messages import text_of

FIXTURES = Path(__file__).with_name("fixtures")


async def counting(services, **options):
    rulebook = await services.rulebooks.load("counting", options)
    return await opening.open_table(services.tables, rulebook, NewGame("counting", players=1))


def test_the_migrations_make_the_schema_that_the_code_uses(db):
    migrate(db)
    migrate(db)
    with transaction(db) as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_servers_that_start_together_take_turns_to_migrate(db):
    code = (
        "import sys; from turnout.api.storage.migrate import migrate; print(); input(); migrate(sys.argv[1])"
    )
    command = [sys.executable, "-uc", code, db]
    starting = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)]
    for each in starting:
        each.stdout.readline()
    for each in starting:
        each.stdin.write(b"\n")
        each.stdin.flush()
    assert [(each.communicate(), each.returncode)[1] for each in starting] == [0, 0, 0]


def test_a_new_sqlite_file_gets_its_log_though_another_server_is_writing(tmp_path):
    path, attempts = tmp_path / "games.sqlite", []
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:

        def get_in_the_way(connection, cursor, statement, *_):
            if "journal_mode" in statement:
                other.execute("COMMIT" if attempts else "BEGIN IMMEDIATE")
                attempts.append(statement)

        with upgraded(parse_url(f"sqlite:///{path}")) as connection:
            sa.event.listen(connection, "before_cursor_execute", get_in_the_way)
    with transaction(f"sqlite:///{path}") as connection:
        assert (len(attempts), connection.exec_driver_sql("PRAGMA journal_mode").scalar()) == (2, "wal")


def test_a_database_from_a_newer_version_is_refused_untouched(db):
    with transaction(db) as connection:
        connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
        connection.exec_driver_sql("INSERT INTO alembic_version VALUES ('9999')")

    def contents():
        if db.startswith("sqlite"):
            return Path(parse_url(db).database).read_bytes()
        with transaction(db) as connection:
            version = connection.exec_driver_sql("SELECT * FROM alembic_version").all()
            return sa.inspect(connection).get_table_names(), version

    before = contents()
    with pytest.raises(DatabaseError, match="newer version"):
        migrate(db)
    assert contents() == before


def test_commits_wait_for_the_disk(db):
    with transaction(db) as connection:
        question = "PRAGMA synchronous" if db.startswith("sqlite") else "SHOW synchronous_commit"
        assert connection.exec_driver_sql(question).scalar() in (2, "on")


def copy_in_the_first_schema(source, target):
    old = sa.MetaData()
    with transaction(source) as reading, transaction(target) as writing:
        context = MigrationContext.configure(writing)
        with Operations.context(context):
            v0001_games.upgrade()
        writing.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
        old.reflect(writing)
        for table in old.sorted_tables:
            writing.execute(table.insert(), [row._asdict() for row in reading.execute(table.select())])


def test_games_stored_by_the_first_release_can_be_played_on(serve, db, tmp_path):
    """The fixture is never made again: it is what users have on their disks."""
    with contextlib.closing(sqlite3.connect(tmp_path / "old.sqlite")) as database:
        database.executescript(gzip.decompress((FIXTURES / "format-1.sql.gz").read_bytes()).decode())
    if db.startswith("sqlite"):
        db = f"sqlite:///{tmp_path / 'old.sqlite'}"
    else:
        copy_in_the_first_schema(f"sqlite:///{tmp_path / 'old.sqlite'}", db)
    stored = json.loads((FIXTURES / "format-1.json").read_bytes())
    with serve("--db", db).client() as client:
        games = {
            name: RemoteGame.of(client, msgspec.convert(each["keys"], Created))
            for name, each in stored.items()
        }
        for name, game in games.items():
            viewer, was = game.seats.get(0, game.host), stored[name]
            view = viewer.call(dict, "GET")
            assert {field: view[field] for field in was["view"]} == was["view"]
            assert [event.text for event in viewer.events()] == was["events"]
            assert [text_of(msgspec.to_builtins(each.message)) for each in viewer.events()] == was["events"]

        waiting = games["waiting"]
        waiting.spectator.call(dict, "POST", "/join", json={"name": "Bo", "invitation": waiting.invitation})
        assert waiting.seats[0].leave().status == waiting.join("Cy").view().status == "playing"
        assert waiting.spectator.presence().seats[0].present
        assert games["undoing"].seats[0].play(ADD_ONE, 0, "first").seq == 1
        assert games["undoing"].seats[1].answer_undo(True).vars == {"total": 0}
        assert play_on(games["playing"], 5).seq == 15
        games["playing"].seats[0].resign()
        for name in ("playing", "finished"):
            assert turnout.replay(games[name].record()).result


def test_a_game_in_a_newer_format_is_not_misread(serve):
    server = serve()
    with server.client() as client:
        game = client.create_game("counting", 1)
        with transaction(f"sqlite:///{server.folder / 'games.sqlite'}") as connection:
            connection.execute(schema.games.update().values(seq=1, setup=b'{"format": 2}'))
        assert "newer version" in refused("unavailable", game.spectator.view).detail


def test_deleting_the_last_game_of_a_rulebook_leaves_no_row(in_a_worker, db):
    async def work(services, _):
        keys = await counting(services)
        await playing.move(services.tables, keys.table.id, keys.seat_tokens[0], ADD_ONE, 0, "key")
        await services.store.delete(keys.table.id)

    in_a_worker(work, db)
    with transaction(db) as connection:
        left = {table.name for table in schema.lasting_tables() if connection.execute(table.select()).all()}
        assert left == {"pulse"}


def test_a_move_that_loses_its_race_does_not_spoil_those_in_the_same_commit(in_a_worker, db):
    async def work(services, _):
        games = [await counting(services) for _ in range(5)]
        rival = Services(services.settings)

        def move(worker, keys):
            return playing.move(worker.tables, keys.table.id, keys.seat_tokens[0], ADD_ONE, 0, None)

        async with rival.running():
            await move(rival, games[2])
        outcomes = await asyncio.gather(*(move(services, keys) for keys in games), return_exceptions=True)
        assert [getattr(each, "code", None) for each in outcomes] == [None, None, "stale_seq", None, None]
        assert [len(await services.store.changes(keys.table.id, 0, 9)) for keys in games] == [2] * 5

    in_a_worker(work, db)


@pytest.mark.parametrize("count", [1, 3, 40])  # the last is too many for one statement
def test_a_commit_keeps_nothing_of_a_loser_and_all_of_the_others(in_a_worker, db, count):
    async def work(services, _):
        def advance(table, key):
            draft = Draft(table)
            draft.play(0, ADD_ONE)
            draft.finish()
            return services.store.advance(Advance(draft.row, draft.change, ReplyRow(table.id, key, "", b"")))

        made = [(await counting(services)).table for _ in range(count)]
        assert await advance(made[-1], "rival")
        won = await asyncio.gather(*(advance(table, "own") for table in made))
        assert won == [True] * (count - 1) + [False]
        for table, has_won in zip(made, won, strict=True):
            assert (await services.store.game(table.id)).seq == 1
            assert len(await services.store.changes(table.id, 0, 9)) == 2
            assert (await services.store.reply(table.id, "own") is not None) == has_won

    in_a_worker(work, db)


def test_a_used_key_loses_inside_a_shared_commit_and_the_others_keep_their_replies(in_a_worker, db):
    async def work(services, _):
        games = [await counting(services) for _ in range(30)]

        async def move_all(keys_by_game):
            moves = [
                playing.move(services.tables, game.table.id, game.seat_tokens[0], ADD_ONE, None, key)
                for game, key in zip(games, keys_by_game, strict=True)
            ]
            return [moved.earlier_reply is not None for moved in await asyncio.gather(*moves)]

        assert await move_all(["first"] * 30) == [False] * 30
        assert await move_all(["second"] * 29 + ["first"]) == [False] * 29 + [True]
        assert await move_all(["second"] * 30) == [True] * 29 + [False]
        assert [(await services.store.game(game.table.id)).seq for game in games] == [2] * 30

    in_a_worker(work, db)


def test_compiled_rules_are_let_go_however_many_games_use_them(in_a_worker):
    async def work(services, _):
        made = []
        for target in range(1, rulebooks.MOST_CACHED + 20):
            made.append(weakref.ref((await counting(services, target=target)).table.rulebook.rules))
        collect()
        assert sum(rules() is not None for rules in made) == rulebooks.MOST_CACHED

    in_a_worker(work)


def test_events_that_are_read_back_count_against_the_cache_of_games(in_a_worker, monkeypatch):
    chatter = "{add: actions.add.do, item: {id: talk, repeat: 200, do: [{say: " + "blah " * 100 + "}]}}"
    body = {"variant": "counting", "players": 1, "house_rules": [house_rule("counting", chatter)]}

    async def play(services, http):
        games = [(await http.post("/v1/games", json=body)).json() for _ in range(20)]
        for game in games:
            await playing.move(services.tables, game["id"], game["seats"][0]["token"], ADD_ONE, 0, None)
        return [game["id"] for game in games]

    async def read(_, http):
        for game_id in ids:
            assert (await http.get(f"/v1/games/{game_id}/events")).is_success
        collect()
        held = [each for each in get_objects() if type(each) is Table and each.id in ids]
        assert 0 < sum(len(change.log) for table in held for change in table.recent) <= tables.CACHE_BYTES

    ids = in_a_worker(play)
    monkeypatch.setattr(tables, "CACHE_BYTES", 500_000)
    in_a_worker(read)


def test_an_endless_game_is_ended_at_the_limit(in_a_worker, monkeypatch):
    monkeypatch.setattr(settings, "MOVES_IN_A_GAME", 5)

    async def work(services, _):
        asked = NewGame("counting", players=2, bots={"0": "random", "1": "random"}, wait_for_bots=True)
        keys = await opening.open_table(services.tables, await services.rulebooks.load("counting"), asked)
        table = await services.scheduler.after_bots(keys.table)
        assert (table.seq, table.game.result["reason"]) == (6, "too_long")
        assert (await services.store.game(table.id)).due_at is None

        keys = await counting(services)
        for _ in range(5):
            moved = await playing.move(
                services.tables, keys.table.id, keys.seat_tokens[0], ADD_ONE, None, None
            )
        assert moved.table.game.result["reason"] == "too_long"

    in_a_worker(work)
