"""`turnout copy-db`, from each kind of database to the other."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa
from support.command_line import turnout_command
from support.database import transaction
from support.http import ADD_ONE, house_rule, play_on, refused

from turnout.api.client import Player
from turnout.api.storage import copying, schema
from turnout.api.storage.migrate import migrate

PASSWORD = "hunter2"  # the tests' PostgreSQL takes any


@pytest.fixture(params=["to-postgresql", "to-sqlite"])
def pair(request, cluster, tmp_path):
    """A source and a target, both empty."""
    postgres = cluster.new_database().replace("turnout@", f"turnout:{PASSWORD}@")
    sqlite = f"sqlite:///{tmp_path / 'my #1 games.sqlite'}"
    return (sqlite, postgres) if request.param == "to-postgresql" else (postgres, sqlite)


@pytest.fixture
def add_a_game(in_a_worker):
    async def work(_, http):
        game = (await http.post("/v1/games", json={"variant": "counting", "players": 1})).json()
        headers = {"Authorization": f"Bearer {game['seats'][0]['token']}", "Idempotency-Key": "key"}
        moved = await http.post(f"/v1/games/{game['id']}/moves", json={"move": ADD_ONE}, headers=headers)
        assert moved.is_success

    return lambda db: in_a_worker(work, db)


def copy(*arguments, code=0):
    result = turnout_command(["copy-db", *arguments], code=code)
    assert PASSWORD not in result.output
    return result


def contents(db):
    with transaction(db) as connection:
        present = sa.inspect(connection).get_table_names()
        tables = [table for table in schema.lasting_tables() if table.name in present]
        return {table.name: set(connection.execute(table.select())) for table in tables}


def execute(db, *statements):
    with transaction(db) as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def test_games_go_on_from_where_they_were(serve, pair, slow_games, monkeypatch):
    source, target = pair
    slow_games.create(source)
    old = serve("--db", source)
    with old.client() as client:
        slow_games.begin_to_wait(client)
        cards = client.create_game("crazy-eights", 2, seed=1, public=True)
        play_on(cards, 5)
        seen = [(each.view(), each.moves(), each.events()) for each in cards.seats.values()]
        no_passing = house_rule("counting", "{remove: actions.pass}")
        counter = client.create_game("counting", 1, house_rules=[no_passing]).seats[0]
        first_reply = counter.play(ADD_ONE, 0, "key")
        counter.play(ADD_ONE)
        waiting = client.create_game("counting", 1, invite=True)
    old.kill()  # which leaves SQLite's latest moves in its log

    monkeypatch.setattr(copying, "ROWS_IN_A_BATCH", 3)
    report = json.loads(copy(source, target, "--json").stdout)
    assert contents(target) == contents(source)
    assert report["ok"]
    assert report["rows"].items() >= {"rulebooks": 3, "games": 5, "changes": 14, "replies": 1}.items()

    slow_games.skip_the_wait(target)
    with serve("--db", target).client() as client:
        seats = [replace(each, client=client) for each in cards.seats.values()]
        assert [(each.view(), each.moves(), each.events()) for each in seats] == seen
        assert [each["id"] for each in client.call(dict, "GET", "/v1/games")["games"]] == [cards.id]
        counter = replace(counter, client=client)
        assert counter.play(ADD_ONE, 0, "key") == first_reply
        refused("illegal_move", counter.play, {"action": "pass"})
        assert counter.play(ADD_ONE, 2).vars == {"total": 3}
        guest = {"name": "Ann", "invitation": waiting.invitation}
        assert Player(client, waiting.id).call(dict, "POST", "/join", json=guest)["seat"] == 0
        slow_games.see_them_go_on(client)


def test_what_is_written_to_the_source_meanwhile_is_left_out_whole(pair, add_a_game, monkeypatch):
    source, target = pair
    add_a_game(source)
    before, batches = contents(source), copying._batches

    def after_another_game(*arguments):
        add_a_game(source)
        return batches(*arguments)

    monkeypatch.setattr(copying, "_batches", after_another_game)
    assert "Copied 1 game from" in copy(source, target).stdout
    assert contents(target) == before != contents(source)


def test_a_copy_that_fails_leaves_nothing_and_can_be_run_again(pair, add_a_game):
    source, target = pair
    add_a_game(source)
    execute(source, "ALTER TABLE replies RENAME TO mislaid")
    assert f"Cannot use the database {source.partition(':')[0]}:" in copy(source, target, code=1).stderr
    assert contents(target) == {}
    execute(source, "ALTER TABLE mislaid RENAME TO replies")
    copy(source, target)
    assert contents(target) == contents(source)


def test_a_target_that_holds_games_is_refused_but_one_that_held_some_is_not(pair, add_a_game):
    source, target = pair
    add_a_game(source), add_a_game(target)
    before = contents(source), contents(target)
    assert "already holds games" in json.loads(copy(source, target, "--json", code=1).stdout)["error"]
    assert "already holds games" in copy(source, source, code=1).stderr
    assert (contents(source), contents(target)) == before
    execute(target, "DELETE FROM games")
    copy(source, target)
    assert contents(target) == before[0]


@pytest.mark.parametrize("newer", [0, 1], ids=["source", "target"])
def test_a_database_from_a_newer_version_is_refused(pair, add_a_game, newer):
    add_a_game(pair[0])
    migrate(pair[1])
    execute(pair[newer], "UPDATE alembic_version SET version_num = '9999'")
    assert "newer version" in copy(*pair, code=1).stderr
    assert not any(contents(pair[1]).values())


def test_a_source_from_an_older_version_must_be_upgraded_first(pair, add_a_game, monkeypatch):
    add_a_game(pair[0])
    monkeypatch.setattr("turnout.api.storage.migrate.latest_schema", lambda: "9999")
    assert "older version" in copy(*pair, code=1).stderr
    assert contents(pair[1]) == {}


def test_a_source_that_was_never_served_is_refused(pair):
    execute(pair[0], "CREATE TABLE notes (words TEXT)")
    assert "never used" in copy(*pair, code=1).stderr
    assert contents(pair[0]) == contents(pair[1]) == {}


def test_the_files_of_a_crashed_source_are_not_touched(serve, tmp_path):
    server = serve()
    with server.client() as client:
        client.create_game("counting", 1)
    server.kill()
    files = [server.folder / "games.sqlite", server.folder / "games.sqlite-wal"]
    before = list(map(Path.read_bytes, files))
    assert "1 game " in copy(f"sqlite:///{files[0]}", f"sqlite:///{tmp_path / 'copy.sqlite'}").stdout
    assert list(map(Path.read_bytes, files)) == before
    assert (tmp_path / "copy.sqlite").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("sqlite:///missing.sqlite sqlite:///new.sqlite", 2, "missing.sqlite: There is no such file."),
        ("sqlite:///notes.txt sqlite:///new.sqlite", 1, "notes.txt: file is not a database"),
        ("games.sqlite sqlite:///new.sqlite", 2, "SOURCE is not a database URL"),
        ("sqlite:///notes.txt turnout:{password}@{here}/games", 2, "TARGET is not a database URL"),
        ("postgresql://turnout:{password}@{here}/missing sqlite:///new.sqlite", 1, "missing"),
        ("postgresql://turnout@{here}/missing?password={password} sqlite:///new.sqlite", 1, "missing"),
        ("postgresql://turnout:my@{password}@{here}/games sqlite:///new.sqlite", 2, "%40"),
        ("sqlite:///my games.sqlite postgresql://turnout:{password}@{here}/games", 2, "two databases"),
    ],
)
def test_a_wrong_call_says_why_and_makes_no_file(cluster, tmp_path, monkeypatch, line, code, words):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("my notes " * 100)
    arguments = line.format(password=PASSWORD, here=f"127.0.0.1:{cluster.port}").split()
    assert words in copy(*arguments, code=code).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
