"""The operator's commands and routes, and the programs that a server is put behind."""

import asyncio
import contextlib
import gzip
import json
import os
import re
import shlex
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
import sqlalchemy as sa
from support.command_line import turnout_command
from support.database import transaction
from support.http import (
    ADD_ONE,
    CHATTER,
    ROOT,
    events_until,
    eventually,
    made,
    moved,
    need,
    until,
)

from turnout.api.client import Client
from turnout.api.storage import connect, deleting, schema
from turnout.api.storage.connect import DatabaseError
from turnout.api.storage.migrate import migrate
from turnout.api.testing import reserve_port

KEY = {"X-API-Key": "sesame"}


def from_the_manual(language):
    return re.search(
        f"```{language}\n(.*?)```", (ROOT / "docs" / "deployment.md").read_text("utf-8"), re.DOTALL
    )[1]


def rows_of(db, table):
    with transaction(db) as connection:
        return connection.execute(table.select()).all()


async def two_games(_, http):
    http.headers.update(KEY)
    small, large = await made(http), await made(http, house_rules=[CHATTER])
    for _ in range(6):
        await moved(http, large)
    await moved(http, small)
    return small, large


def test_the_operator_lists_games_by_size_and_deletes_them_in_parts(in_a_worker, db, monkeypatch):
    monkeypatch.setattr(deleting, "_BYTES_AT_A_TIME", 100_000)

    async def work(services, http):
        small, large = await two_games(services, http)

        async def listed(**query):
            return (await http.get("/v1/operator/games", params=query)).json()

        for order, ids in (("largest", [large.id, small.id]), ("newest", [small.id, large.id])):
            first = await listed(order=order, limit=1)
            second = await listed(order=order, limit=1, cursor=first["next"])
            assert ([page["games"][0]["id"] for page in (first, second)], second["next"]) == (ids, None)
        assert second["games"][0]["bytes"] > 300_000 > 5_000 > first["games"][0]["bytes"]
        assert (await listed(status="finished"))["games"] == []

        path = f"/v1/operator/games/{large.id}"
        assert (await http.delete(path, headers={"X-API-Key": ""})).status_code == 401
        going = asyncio.create_task(http.delete(path))
        await until(lambda: any(row.status == schema.DELETED for row in rows_of(db, schema.games)))
        going.cancel()  # as if the worker had died: the scheduler takes it up
        assert [each["id"] for each in (await listed())["games"]] == [small.id]
        assert (await moved(http, large)).status_code == (await http.delete(path)).status_code == 404
        await until(lambda: {row.game_id for row in rows_of(db, schema.changes)} == {small.id})

    in_a_worker(work, db, api_key="sesame")


def test_with_no_key_set_nobody_is_the_operator(client):
    for reply in (
        client.http.get("/v1/operator/games", headers=KEY),
        client.http.delete("/v1/operator/games/a"),
    ):
        assert (reply.status_code, "--api-key" in reply.text) == (403, True)


def test_the_commands_list_and_delete(in_a_worker, db):
    small, large = in_a_worker(two_games, db)
    lines = turnout_command(["games", "list", "--db", db]).output.splitlines()
    assert [line.split()[0] for line in lines] == ["Game", large.id, small.id, "2"]
    assert (
        "Nothing was deleted"
        in turnout_command(["games", "delete", "--db", db, large.id, "no"], code=1).output
    )
    turnout_command(["games", "delete", "--db", db, large.id])
    listed = json.loads(turnout_command(["games", "list", "--db", db, "--json"]).output)["games"]
    assert [each["id"] for each in listed] == [row.id for row in rows_of(db, schema.games)] == [small.id]


def test_a_backup_is_whole_and_private_and_replaces_nothing_unasked(in_a_worker, db, tmp_path):
    in_a_worker(two_games, db)
    file = tmp_path / "kept" / "a backup?.sqlite"
    command = ["backup", "--db", db, str(file)]
    assert "no such folder" in turnout_command(command, code=2).output
    file.parent.mkdir()
    assert "2 games" in turnout_command(command).output
    assert "--replace" in turnout_command(command, code=2).output
    turnout_command([*command, "--replace"])
    assert ([*file.parent.iterdir()], file.stat().st_mode & 0o077) == ([file], 0)
    copy = f"sqlite:///{file.rename(tmp_path / 'copy.sqlite')}"
    assert all(set(rows_of(copy, table)) == set(rows_of(db, table)) for table in schema.lasting_tables())


def test_a_backup_fails_without_a_source_and_never_takes_its_place(tmp_path):
    source, file = tmp_path / "games.sqlite", str(tmp_path / "backup")
    command = ["backup", "--db", f"sqlite:///{source}", "--replace"]
    assert "no such file" in turnout_command([*command, file], code=2).output
    source.touch()
    assert "never used" in turnout_command([*command, file], code=1).output
    assert "itself" in turnout_command([*command, str(source)], code=2).output
    assert [*tmp_path.iterdir()] == [source]


def test_the_last_releases_database_is_backed_up_as_it_is_and_its_games_get_sizes(tmp_path):
    old, file = tmp_path / "old.sqlite", tmp_path / "backup.sqlite"
    with contextlib.closing(sqlite3.connect(old)) as database:
        database.executescript(
            gzip.decompress((ROOT / "tests/api/fixtures/format-1.sql.gz").read_bytes()).decode()
        )
        turnout_command(["backup", "--db", f"sqlite:///{old}", str(file)])
        with contextlib.closing(sqlite3.connect(file)) as copy:
            rows = [
                {line for line in each.iterdump() if line.startswith("INSERT")} for each in (database, copy)
            ]
    assert rows[0] == rows[1]
    migrate(f"sqlite:///{file}")
    changes = rows_of(f"sqlite:///{file}", schema.changes)
    for game in rows_of(f"sqlite:///{file}", schema.games):
        assert (
            game.stored_bytes > sum(len(each.log) for each in changes if each.game_id == game.id) > 0
            or not game.seq
        )


@pytest.mark.parametrize(("version", "table"), [("ae1027a6acf", "users"), ("0001", "users"), (None, "games")])
def test_another_programs_database_is_refused_as_that(tmp_path, version, table):
    db = f"sqlite:///{tmp_path / 'theirs.sqlite'}"
    with transaction(db) as connection:
        connection.exec_driver_sql(f"CREATE TABLE {table} (id TEXT)")
        if version:
            connection.exec_driver_sql(f"CREATE TABLE alembic_version AS SELECT '{version}' AS version_num")
    with pytest.raises(DatabaseError, match="another program"):
        migrate(db)
    with transaction(db) as connection:
        assert set(sa.inspect(connection).get_table_names()) <= {table, "alembic_version"}


def test_sqlites_log_stays_short(in_a_worker, tmp_path):
    async def work(services, _):
        for _ in range(20):
            row = {"id": 1, "beat_at": 0, "next_by": 2e9, "ballast": os.urandom(connect.LOG_BYTES // 4)}
            await services.store.database.write(
                lambda on, row=row: on.execute(schema.pulse.update(), row).close()
            )
        assert (tmp_path / "games.sqlite-wal").stat().st_size < 2 * connect.LOG_BYTES

    in_a_worker(work)


@contextlib.contextmanager
def running(program, configuration, command):
    """Gives the loopback port on which it listens."""
    path = need(shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin"), program)
    with tempfile.TemporaryDirectory() as name:  # not pytest's, which its own user may not enter
        folder = Path(name)
        folder.chmod(0o777)
        port = reserve_port(configuration)
        (folder / "settings").write_text(configuration(folder, port))
        with subprocess.Popen([path, *command, folder / "settings"], stderr=subprocess.DEVNULL) as process:
            try:
                eventually(lambda: process.poll() is not None or is_listening(port))
                assert process.poll() is None
                yield port
            finally:
                process.terminate()


def is_listening(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


def test_the_manuals_unit_and_nginx_serve_everything_under_a_sub_path(serve, chromium):
    _, _, *flags = shlex.split(re.search("ExecStart=(.*)", from_the_manual("ini"))[1])
    server = serve(*flags, "--port", 0, "--keep-alive", 600)

    def configuration(folder, port):
        location = from_the_manual("nginx").replace("http://127.0.0.1:8000", server.url)
        temporary = "".join(
            f"{each}_temp_path {folder};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        site = f"access_log off; {temporary} server {{ listen 127.0.0.1:{port};\n{location} }}"
        return f"daemon off; pid {folder}/pid; error_log stderr; events {{}} http {{ {site} }}"

    with running("nginx", configuration, ["-e", "stderr", "-c"]) as port:
        with Client(f"http://127.0.0.1:{port}/games") as client:
            client.http.headers.update({"Host": "games.example", "Origin": "https://games.example"})
            game = client.create_game("counting", 1)
            with game.spectator.stream() as messages:
                game.seats[0].play(ADD_ONE)
                assert events_until(messages, 1)
            assert client.http.get("/metrics").status_code == 403
            assert client.http.get("/health", headers={"Origin": "https://a.example"}).status_code == 403

        tab, replies = chromium.new_page(), []
        tab.on("response", lambda reply: replies.append((reply.url, reply.status)))
        site = f"http://games.example:{port}/games"
        tab.goto(site)
        tab.get_by_text("Tic-tac-toe").first.wait_for()
        made_there = (
            "fetch('v1/games', {method: 'POST', body: '{\"variant\": \"counting\", \"players\": 1}'})"
        )
        assert tab.evaluate(f"{made_there}.then((reply) => reply.status)") == 201
        tab.goto(f"{site}/docs/#/Server/get_health")
        tab.get_by_role("button", name="Try it out").click()
        with tab.expect_response(f"{site}/health"):
            tab.get_by_role("button", name="Execute").click()
        assert [each for each in replies if each[1] >= 400 or not each[0].startswith(site)] == []


@pytest.fixture
def chromium():
    """To which games.example is this machine."""
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=need(shutil.which("chromium"), "Chromium"),
            args=["--host-resolver-rules=MAP games.example 127.0.0.1", "--no-proxy-server"],
        )
        yield browser
        browser.close()


def test_servers_work_together_through_pgbouncer_in_transaction_mode(serve, cluster):
    name = cluster.new_database().rpartition("/")[2]

    def configuration(folder, port):
        return (
            f"[databases]\n{name} = host=127.0.0.1 port={cluster.port} user=turnout\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )

    with running("pgbouncer", configuration, ["-u", "nobody"] if os.geteuid() == 0 else []) as port:
        servers = [
            serve("--db", f"postgresql://turnout@127.0.0.1:{port}/{name}", "--keep-alive", 600) for _ in "ab"
        ]
        with servers[0].client() as one, servers[1].client() as other:
            player = one.create_game("counting", 1).seats[0]
            with replace(player, client=other).stream() as messages:
                for seq in range(12):
                    replace(player, client=(one, other)[seq < 8 and seq % 2]).play(ADD_ONE, seq)
                assert events_until(messages, 12)
        assert [(each.stop(), '"error"' in each.log) for each in servers] == [(0, False)] * 2


def children_of(pid):
    listed = subprocess.run(["ps", "-wwo", "pid=,args=", "--ppid", str(pid)], capture_output=True, text=True)
    return {int(line.split()[0]): line for line in listed.stdout.splitlines()}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds processes with Linux's ps")
def test_ctrl_c_while_a_bot_thinks_stops_cleanly(serve):
    server = serve()
    asked = {
        "variant": "hearts",
        "players": 4,
        "bots": dict.fromkeys("0123", "search"),
        "wait_for_bots": True,
    }

    async def interrupt():
        async with httpx.AsyncClient(base_url=server.url, timeout=60, trust_env=False) as http:
            creating = asyncio.create_task(http.post("/v1/games", json=asked | {"public": True}))
            await until(lambda: len(rows_of(f"sqlite:///{server.folder}/games.sqlite", schema.changes)) > 1)
            for pid in (*children_of(server.process.pid), server.process.pid):  # as a terminal does
                os.kill(pid, signal.SIGINT)
            assert (await creating).status_code == 201

    asyncio.run(interrupt())
    assert server.process.wait(60) == 0
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds processes with Linux's ps")
def test_a_dead_workers_streams_leave_the_metrics(serve):
    server = serve("--workers", 2)

    def streams():
        with contextlib.suppress(httpx.TransportError), server.client() as client:
            return re.search(r"^turnout_streams (\S+)", client.http.get("/metrics").text, re.MULTILINE)[1]

    with server.client() as client, client.create_game("counting", 1).spectator.stream() as messages:
        next(messages)
        assert streams() == "1.0"
        for pid, command in children_of(server.process.pid).items():
            if "spawn_main" in command:
                os.kill(pid, signal.SIGKILL)
        eventually(lambda: streams() == "0.0")
