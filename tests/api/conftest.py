import asyncio
import functools
import http.server
import importlib.util
import json
import shutil
import threading

import httpx
import pytest
from support.database import transaction
from support.http import ADD_ONE, RULES, eventually, need
from support.postgres import find_programs, running_cluster

from turnout.api.app import create_app
from turnout.api.client import Player
from turnout.api.services import Services
from turnout.api.settings import Settings
from turnout.api.storage.migrate import migrate
from turnout.api.storage.schema import games
from turnout.api.tables import opening
from turnout.api.testing import Server, running_server
from turnout.api.wire.requests import NewGame, TimerChoice

DATABASES = ["sqlite", "postgresql"]
HOUR = 3600


@pytest.fixture(scope="session")
def postgres_installed():
    need(find_programs() and importlib.util.find_spec("psycopg"), "PostgreSQL")


@pytest.fixture(scope="session")
def cluster(postgres_installed):
    with running_cluster() as running:
        yield running


def new_database(request, folder):
    if request.param == "sqlite":
        return f"sqlite:///{folder / 'games.sqlite'}"
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture(params=DATABASES)
def db(request, tmp_path):
    """An empty database, of each kind in turn."""
    return new_database(request, tmp_path)


@pytest.fixture(scope="session", params=DATABASES)
def server(request, tmp_path_factory):
    """A server on each kind of database, shared by the tests that leave it running."""
    db = new_database(request, tmp_path_factory.mktemp("db"))
    with running_server("--db", db, "--rules", RULES, "--keep-alive", 0.5) as running:
        running.db = db
        yield running
        assert '"level": "error"' not in running.log


@pytest.fixture(scope="session")
def twin(server):
    """A second server on the same database."""
    with running_server("--db", server.db, "--rules", RULES, "--keep-alive", 600) as running:
        yield running
        assert '"level": "error"' not in running.log


@pytest.fixture
def client(server):
    with server.client() as connected:
        yield connected


@pytest.fixture
def serve(tmp_path):
    """Starts a server that the test has to itself."""
    started = []

    def start(*flags, environment=None):
        folder = tmp_path / f"server-{len(started)}"
        folder.mkdir()
        started.append(Server(folder, "--rules", RULES, *flags, environment=environment))
        return started[-1].start()

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def another_site(tmp_path):
    """Serves the test's folder."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


@pytest.fixture
def tab():
    need(importlib.util.find_spec("playwright"), "Playwright")
    chromium = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with importlib.import_module("playwright.sync_api").sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        page = browser.new_page()
        page.set_default_timeout(120_000)
        yield page
        browser.close()


@pytest.fixture
def in_a_worker(tmp_path):
    """Runs `work(services, http)` in this process, where a test can decide what happens when."""

    def run(work, db=f"sqlite:///{tmp_path / 'games.sqlite'}", **chosen):
        async def main():
            services = Services(Settings(db=db, rules=(str(RULES),), **{"rate_limit": 0} | chosen))
            transport = httpx.ASGITransport(create_app(services))
            async with (
                services.running(),
                httpx.AsyncClient(transport=transport, base_url="http://localhost") as http,
            ):
                return await work(services, http)

        migrate(db)
        return asyncio.run(main())

    return run


class SlowGames:
    """A game with a timer and one with a bot, whose waits are so long that only `skip_the_wait` ends them."""

    def __init__(self, in_a_worker):
        self._in_a_worker = in_a_worker

    def create(self, db):
        async def work(services, _):  # not by HTTP, which allows a bot no such delay
            timed = NewGame("counting", players=2, timer=TimerChoice(HOUR, "resign"))
            with_bot = NewGame("counting", players=2, bots={"1": "random"}, bot_delay=HOUR)
            rulebook = await services.rulebooks.load("counting")
            return [await opening.open_table(services.tables, rulebook, each) for each in (timed, with_bot)]

        self._keys = self._in_a_worker(work, db)

    def begin_to_wait(self, client):
        assert [player.play(ADD_ONE).to_move for player in self._players(client)] == [[1], [1]]

    def skip_the_wait(self, db):
        """Makes the stored games two hours older. No server may be running."""
        with transaction(db) as connection:
            ours = games.select().where(games.c.id.in_([keys.table.id for keys in self._keys]))
            rows = connection.execute(ours).all()
            assert [row.seq for row in rows] == [1, 1]
            for row in rows:
                setup, state = json.loads(row.setup), json.loads(row.state)
                state["deadlines"] = [at and at - 2 * HOUR for at in state["deadlines"]]
                older = {
                    "due_at": row.due_at - 2 * HOUR,
                    "setup": json.dumps(setup | {"bot_delay": 0}).encode(),
                    "state": json.dumps(state).encode(),
                }
                connection.execute(games.update().where(games.c.id == row.id).values(older))

    def see_them_go_on(self, client):
        timed, with_bot = self._players(client)
        result = eventually(lambda: timed.view().result)
        assert (result.reason, result.winners) == ("timeout", [0])
        eventually(lambda: with_bot.view().to_move == [0])

    def _players(self, client):
        return [Player(client, keys.table.id, keys.seat_tokens[0]) for keys in self._keys]


@pytest.fixture
def slow_games(in_a_worker):
    return SlowGames(in_a_worker)
