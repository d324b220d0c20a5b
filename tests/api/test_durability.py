"""Nothing that was acknowledged is lost, and nothing is doubled."""

import contextlib
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from support.http import ADD_ONE, events_until, eventually, play_on, refused
from support.postgres import running_cluster

from turnout.api.client import ApiError


class Counter:
    """Adds one, over and over. It repeats a move, under the same key, until it is answered."""

    def __init__(self, player):
        self.player, self.acknowledged, self.failures = player, 0, set()
        self.failing = False

    def run(self, stop):
        while not stop.is_set():
            while not self._attempt():
                self.failing = True
                time.sleep(0.05)
            self.failing = False

    def _attempt(self):
        try:
            view = self.player.play(ADD_ONE, idempotency_key=str(self.acknowledged))
        except httpx.TransportError:
            self.failures.add("no answer")
            return False
        except ApiError as error:
            assert error.status == 503, error
            self.failures.add(error.code)
            return False
        self.acknowledged += 1
        assert view.vars == {"total": self.acknowledged}, "a move was lost or doubled"
        return True


@contextlib.contextmanager
def load(client):
    counters = [Counter(client.create_game("counting", 1).seats[0]) for _ in range(8)]
    stop = threading.Event()
    with ThreadPoolExecutor(len(counters)) as threads:
        running = [threads.submit(counter.run, stop) for counter in counters]

        def make_progress():
            marks = [counter.acknowledged + 5 for counter in counters]
            eventually(
                lambda: (
                    any(each.done() for each in running)
                    or all(
                        counter.acknowledged >= mark for counter, mark in zip(counters, marks, strict=True)
                    )
                )
            )

        try:
            make_progress()
            yield counters, make_progress
        except BaseException:
            client.http.close()  # ends the retries
            raise
        finally:
            stop.set()
    for each, counter in zip(running, counters, strict=True):
        each.result()
        moves = [event.seq for event in counter.player.events() if event.type == "move"]
        assert moves == list(range(1, counter.acknowledged + 1))


def test_killing_the_server_under_load_loses_nothing(serve, db):
    server = serve("--db", db)
    with server.client() as client, load(client) as (counters, make_progress):
        for _ in range(2):
            server.kill()
            eventually(lambda: all(counter.failing for counter in counters))
            server.start()
            make_progress()
    assert all(counter.failures == {"no answer"} for counter in counters)


def test_callers_get_503_while_postgresql_is_down_and_the_server_recovers_by_itself(
    serve, postgres_installed
):
    with running_cluster() as cluster:
        server = serve("--db", cluster.new_database(), "--keep-alive", 600)
        other = serve(*server.flags)
        with (
            server.client() as client,
            other.client() as listening,
            load(client) as (counters, make_progress),
        ):
            quiet = listening.create_game("counting", 1)
            with quiet.spectator.stream() as messages:
                events_until(messages, 0)
                cluster.stop()
                eventually(lambda: all(counter.failures for counter in counters))
                refused("unavailable", quiet.spectator.view)
                refused("unavailable", client.create_game, "counting", 1)
                ready = client.http.get("/ready")
                assert (ready.status_code, ready.headers["retry-after"]) == (503, "1")
                assert client.http.get("/health").is_success

                cluster.start()
                make_progress()
                client.call(dict, "POST", f"/v1/games/{quiet.id}/resign", headers=quiet.seats[0].headers)
                assert events_until(messages, 1)[1].status == "finished"
        assert all(counter.failures == {"unavailable"} for counter in counters)
        assert "Traceback" not in server.log


def test_a_game_is_the_same_for_everybody_after_a_restart(serve, db):
    server = serve("--db", db)
    with server.client() as client:
        game = client.create_game("loose-caboose", 3, house_rules=["dice-by-sum"], seed=1)
        play_on(game, 10)
        viewers = [*game.seats.values(), game.spectator]

        def everything():
            return game.rules(), [(each.view(), each.moves(), each.events()) for each in viewers]

        before = everything()
        assert server.stop() == 0
        server.start()
        assert everything() == before
        assert play_on(game, 5).seq == 15


@pytest.mark.parametrize("workers", [1, 2])
def test_stopping_ends_the_streams_and_leaves_no_error(serve, workers):
    server = serve("--workers", workers)
    with server.client() as client, client.create_game("counting", 1).spectator.stream() as messages:
        next(messages)
        assert server.stop() == 0
        assert {kind for kind, _ in messages} == {"event"}  # a stream that was cut off would raise
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}


def test_workers_stop_when_their_supervisor_is_killed(serve):
    server = serve("--workers", 2)
    server.kill()
    eventually(lambda: server.log.count("worker stopped") == 2)
    server.start()
