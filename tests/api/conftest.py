import importlib.util

import pytest
from support.http import RULES, need
from support.postgres import find_programs, running_cluster

from turnout.api.testing import Server, running_server

DATABASES = ["sqlite", "postgresql"]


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
