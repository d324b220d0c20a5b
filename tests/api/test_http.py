"""What HTTP clients, caches and slow callers take for granted."""

import asyncio
import json
import shutil
import socket
import subprocess

import pytest
import uvicorn
from support.http import need, until

from turnout.api import settings
from turnout.api.connection import Connection

POST = b"POST / HTTP/1.1\r\nHost: localhost\r\n"
UPGRADE = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"


async def echo(scope, receive, send):
    body, more = b"", scope["path"] != "/early"
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body")
    body = bytes(8_000_000) if body == b"much" else b"<%b>" % body[:20]
    await send(
        {"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"%d" % len(body))]}
    )
    await send({"type": "http.response.body", "body": body})


def with_connections(work, keep_alive=60):
    """Runs `work(connect, open_connections)` against the connection class alone."""

    async def main():
        config = uvicorn.Config(
            echo, http=Connection, ws="none", lifespan="off", log_config=None, timeout_keep_alive=keep_alive
        )
        state, writers = uvicorn.server.ServerState(), []
        listening = await asyncio.get_running_loop().create_server(
            lambda: Connection(config, state, {}), "127.0.0.1", 0
        )

        async def connect(first):
            reader, writer = await asyncio.open_connection(*listening.sockets[0].getsockname())
            writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
            writer.write(first)
            writers.append(writer)
            return reader, writer

        async with asyncio.timeout(60):
            await work(connect, state.connections)
        for each in (listening, *writers):
            each.close()
        await until(lambda: not state.connections)
        assert (Connection._held, Connection._holding) == (0, {})

    asyncio.run(main())


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 5\r\n\r\nhello", b"Transfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n"]
)
@pytest.mark.parametrize("piece", [1, 1000])
def test_a_request_that_offers_to_upgrade_keeps_its_body(rest, piece):
    async def work(connect, _):
        reader, writer = await connect(b"")
        twice = (POST + UPGRADE + rest) * 2
        for start in range(0, len(twice), piece):
            writer.write(twice[start : start + piece])
            await asyncio.sleep(0)
        for _ in range(2):
            assert (await reader.readuntil(b">")).endswith(b"<hello>")

    with_connections(work)


def test_curl_can_create_a_game_while_offering_http_2(server):
    body = json.dumps({"variant": "counting", "players": 1})
    command = [need(shutil.which("curl"), "curl"), "-s", "--noproxy", "*", "--http2", "-d", body]
    assert "host_token" in json.loads(subprocess.check_output([*command, f"{server.url}/v1/games"]))


def test_unfinished_requests_time_out_though_they_trickle(monkeypatch):
    monkeypatch.setattr(settings, "REQUEST_SECONDS", 0.3)

    async def work(connect, _):
        kept, again = await connect(POST + b"Content-Length: 1\r\n\r\na")
        await kept.readuntil(b"<a>")
        silent, head, body = [
            await connect(each) for each in (b"", POST, POST + b"Content-Length: 9999\r\n\r\n")
        ]
        answer = asyncio.create_task(body[0].readline())
        while not answer.done():
            body[1].write(b"x")
            await asyncio.sleep(0.05)
        assert b" 408 " in answer.result()
        assert b"too_slow" in await head[0].read()
        assert await silent[0].read() == b""
        again.write(POST + b"Content-Length: 1\r\n\r\nb")
        await kept.readuntil(b"<b>")

    with_connections(work)


def test_a_connection_that_was_answered_before_its_body_came_is_not_kept_for_ever():
    async def work(connect, _):
        reader, writer = await connect(POST.replace(b" / ", b" /early ") + b"Content-Length: 1\r\n\r\n")
        await reader.readuntil(b"<>")
        writer.write(b"a")
        assert await reader.read() == b""

    with_connections(work, keep_alive=1)


def test_the_slowest_are_dropped_when_too_much_is_held_for_them(monkeypatch):
    monkeypatch.setattr(settings, "UNFINISHED_BYTES", 250_000)

    async def work(connect, open_connections):
        small, rest = await connect(POST + b"Content-Length: 2\r\n\r\na")
        for _ in range(10):
            await connect(POST + b"Content-Length: 999999\r\n\r\n" + bytes(100_000))
        await until(lambda: len(open_connections) <= 3 and Connection._held > 100_000)
        rest.write(b"b")
        await small.readuntil(b"<ab>")
        endless, _ = await connect(POST + b"X: " + b"x" * settings.HEAD_BYTES)
        assert b"too_large" in await endless.read()

    with_connections(work)


def test_a_reply_that_is_never_taken_is_given_up(monkeypatch):
    monkeypatch.setattr(settings, "REQUEST_SECONDS", 0.2)

    async def work(connect, open_connections):
        await connect(POST + b"Content-Length: 4\r\n\r\nmuch")
        await until(lambda: Connection._held > 1_000_000)
        await until(lambda: not open_connections)

    with_connections(work)


def test_head_gives_the_headers_of_get(client):
    stream = f"/v1/games/{client.create_game('counting', 1).id}/stream"
    for path in ("/health", "/ready", "/", "/docs", "/v1/variants/counting", "/nowhere"):
        got, head = client.http.get(path), client.http.head(path)
        assert (head.status_code, head.content) == (got.status_code, b"")
        assert head.headers["content-length"] == got.headers["content-length"]
    assert client.http.head(stream).headers["content-type"] == "text/event-stream"
    assert client.http.head("/v1/rules/check").status_code == 405


@pytest.mark.parametrize(
    "path", ["/", "/docs/start.js", "/v1/variants/tic-tac-toe/pieces/x.svg", "/v1/qr?text=a"]
)
def test_what_may_be_cached_varies_by_origin_and_knows_its_etag(client, path):
    reply = client.http.get(path)
    assert "Origin" in reply.headers["vary"]
    etag = reply.headers["etag"]
    statuses = [
        client.http.get(path, headers={"If-None-Match": sent}).status_code
        for sent in (etag, f"W/{etag}", f'"old", W/{etag} ,"other"', "*", '"old"')
    ]
    assert statuses == [304, 304, 304, 304, 200]
