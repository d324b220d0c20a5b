"""Server-sent events."""

import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
from support.http import ADD_ONE, events_until, eventually, house_rule, need, play_on, refused

ORIGIN = {"Origin": "http://localhost:5173"}


def test_a_stream_opens_with_the_view_and_then_follows_the_game(client):
    game = client.create_game("crazy-eights", 2, seed=1)
    player = game.seats[1]
    with player.stream() as messages:
        assert next(messages) == ("view", player.view())
        assert [next(messages).data for _ in player.events()] == player.events()
        for _ in range(3):
            heard = player.view().last_event
            play_on(game, 1)
            expected = [*(("event", event) for event in player.events(heard)), ("view", player.view())]
            assert [next(messages) for _ in expected] == expected


def test_a_listener_who_keeps_reconnecting_has_no_gap_and_no_repeat(client):
    player = client.create_game("counting", 1).seats[0]
    events = []
    with ThreadPoolExecutor() as threads:
        moving = threads.submit(lambda: [player.play(ADD_ONE) for _ in range(40)] and player.resign())
        while not events or events[-1].type != "end":
            with player.stream(events[-1].id if events else None) as messages:
                wanted = len(events) + 7
                for kind, data in messages:
                    events += [data] if kind == "event" else []
                    if len(events) == wanted or (kind == "event" and data.type == "end"):
                        break
        moving.result()
    assert events == player.events()


def test_a_ticket_opens_its_seats_stream_and_does_nothing_else(client):
    game, other = (client.create_game("crazy-eights", 2) for _ in range(2))
    ticket = game.seats[1].ticket()
    stream = client.http.get(f"/v1/games/{game.id}/stream", params={"ticket": ticket, "follow": "false"})
    assert stream.headers["content-type"] == "text/event-stream"
    assert '"you":1' in stream.text

    seat, expiry, signature = ticket.split(".")
    for forged in (
        f"0.{expiry}.{signature}",
        f"{seat}.{int(expiry) + 1}.{signature}",
        "-1.0.0",
        "9.9.9",
        "é",
        "",
    ):
        refused("bad_token", game.spectator.call, dict, "GET", "/stream", params={"ticket": forged})
    refused("bad_token", other.spectator.call, dict, "GET", "/stream", params={"ticket": ticket})
    refused("bad_token", replace(game.spectator, token=ticket).view)
    assert game.spectator.call(dict, "GET", params={"ticket": ticket})["you"] is None
    refused("forbidden", game.host.ticket)


def test_a_quiet_stream_is_kept_alive(client):
    game = client.create_game("counting", 1)
    with client.http.stream("GET", f"/v1/games/{game.id}/stream") as response:
        assert any(line.startswith(":") for line in response.iter_lines())


def test_a_listener_is_sent_the_deadlines_that_an_outage_has_moved(serve):
    stop = need(getattr(signal, "SIGSTOP", None), "SIGSTOP")
    server = serve()
    with server.client() as client:
        player = client.create_game("counting", 1, timer={"seconds": 600}).seats[0]
        with player.stream() as messages:
            views = (data for kind, data in messages if kind == "view")
            before = next(views)
            server.process.send_signal(stop)
            time.sleep(2)
            server.process.send_signal(signal.SIGCONT)
            after = next(views)
        assert (after.seq, after.clock.deadlines[0].at > before.clock.deadlines[0].at + 1) == (0, True)


def test_a_last_event_id_must_be_a_number(client):
    spectator = client.create_game("counting", 1).spectator
    refused("invalid_request", spectator.call, dict, "GET", "/stream", headers={"Last-Event-ID": "soon"})


def test_a_listener_who_reads_nothing_holds_nobody_up_and_misses_nothing(server, client):
    chatter = "{add: actions.add.do, item: {id: talk, repeat: 200, do: [{say: " + "blah " * 100 + "}]}}"
    game = client.create_game("counting", 1, house_rules=[house_rule("counting", chatter)])
    address = httpx.URL(server.url)
    with socket.socket() as slow, game.spectator.stream() as messages:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        slow.settimeout(60)
        slow.connect((address.host, address.port))
        slow.sendall(f"GET /v1/games/{game.id}/stream HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        for seq in range(1, 61):  # some 7 MB, which is more than the sockets between them hold
            game.seats[0].play(ADD_ONE)
            _, view = events_until(messages, seq)
        ids = []
        for line in slow.makefile("rb"):
            ids += [int(line[4:])] if line.startswith(b"id: ") else []
            if ids[-1:] == [view.last_event]:
                break
        assert ids == list(range(1, view.last_event + 1))


def test_pages_on_other_sites_may_call_and_listen(client):
    game = client.create_game("counting", 1)
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    preflight = client.http.options(f"/v1/games/{game.id}/moves", headers=ORIGIN | asks)
    assert preflight.is_success
    assert "idempotency-key" in preflight.headers["access-control-allow-headers"].lower()
    for path in (f"/v1/games/{game.id}/stream?follow=false", "/v1/games/none", "/nowhere"):
        assert (
            client.http.get(path, headers=ORIGIN).headers["access-control-allow-origin"] == ORIGIN["Origin"]
        )


def test_an_operator_can_name_the_sites_and_cap_the_streams(serve):
    with serve("--cors-origin", "https://table.example/", "--max-streams", 2).client() as client:
        assert "access-control-allow-origin" not in client.http.get("/health", headers=ORIGIN).headers
        allowed = client.http.get("/health", headers={"Origin": "https://table.example"})
        assert allowed.headers["access-control-allow-origin"] == "https://table.example"

        game = client.create_game("counting", 1)
        third = f"/v1/games/{game.id}/stream?follow=false"
        with game.spectator.stream(), game.spectator.stream():
            response = client.http.get(third)
            assert (response.json()["code"], response.headers["retry-after"]) == ("rate_limited", "5")
        eventually(lambda: client.http.get(third).is_success)
