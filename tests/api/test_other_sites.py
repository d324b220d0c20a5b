"""Who may call: pages on other sites, names that point here, and proxies."""

import asyncio

import httpx
import pytest
from click.testing import CliRunner

from turnout.api import callers
from turnout.api.gate import Gate, is_from_this_machine
from turnout.api.settings import Settings
from turnout.cli.serve import serve as serve_command

NEW_GAME = {"variant": "counting", "players": 1, "public": True}
PROXY = {"trusted_proxies": ("10.0.0.0/8",)}


def through_the_gate(headers, peer="10.0.0.1", **chosen):
    """The refusal's detail, or the caller as the app behind the gate sees them."""

    async def app(scope, receive, send):
        seen = {"payer": callers.current().payer, "local": is_from_this_machine(scope)}
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": httpx.Response(200, json=seen).content})

    async def ask():
        transport = httpx.ASGITransport(Gate(app, Settings(db="", **chosen)), client=(peer, 1))
        async with httpx.AsyncClient(transport=transport) as http:
            return (await http.get("http://localhost:8000/", headers=headers)).json()

    reply = asyncio.run(ask())
    return reply.get("detail", reply)


@pytest.mark.parametrize(
    ("headers", "chosen"),
    [
        ({}, {}),
        ({"Origin": "http://localhost:5173"}, {}),
        ({"Origin": "https://[::1]:3000"}, {}),
        ({"Origin": "http://app.localhost"}, {}),
        ({"Host": "192.168.1.5:8000", "Origin": "http://192.168.1.5:8000"}, {}),
        ({"Host": "[fe80::1]:8000"}, {}),
        ({"Host": "LOCALHOST."}, {}),
        ({"Origin": "http://localhost:8000"}, {"loopback_origins": False}),
        ({"Origin": "https://a.example"}, {"cors_origins": ("https://a.example",)}),
        ({"Origin": "http://[::1]:1"}, {"cors_origins": ("http://[::1]:*",), "loopback_origins": False}),
        ({"Origin": "null"}, {"cors_origins": ("*",)}),
        ({"Host": "a.example", "Origin": "https://a.example"}, {"allowed_hosts": ("*.example",)}),
        ({"Origin": "https://a.example"}, {"allowed_hosts": ("a.example",)}),
        ({"Host": "a.example", "Origin": "http://a.example:8080"}, PROXY),
        ({"Host": "a.example:443", "Origin": "https://a.example"}, PROXY),
        ({"X-Forwarded-Host": "a.example", "Origin": "https://a.example"}, PROXY),
        ({"Origin": "https://a.example", "Sec-Fetch-Site": "same-origin"}, {}),
    ],
)
def test_these_may_call(headers, chosen):
    assert "payer" in dict(through_the_gate(headers, **chosen))


@pytest.mark.parametrize(
    ("headers", "chosen", "cure"),
    [
        ({"Origin": "https://a.example"}, {}, "--cors-origin https://a.example"),
        ({"Origin": "null"}, {}, "--cors-origin null"),
        ({"Origin": "http://localhost.a.example"}, {}, "--cors-origin"),
        ({"Origin": "http://127.0.0.1.a.example"}, {}, "--cors-origin"),
        ({"Origin": "http://a.example@localhost"}, {}, "--cors-origin"),
        ({"Origin": "http://["}, {}, "--cors-origin"),
        ({"Origin": "http://localhost:5173"}, {"loopback_origins": False}, "--cors-origin"),
        ({"Host": "192.168.1.5:8000", "Origin": "http://192.168.1.5:9000"}, {}, "--cors-origin"),
        ({"Origin": "https://a.example", "Sec-Fetch-Site": "same-site"}, PROXY, "--cors-origin"),
        ({"X-Forwarded-Host": "a.example", "Origin": "https://a.example"}, {}, "--cors-origin"),
        ({"Origin": "https://a.example"}, {"allowed_hosts": ("*",)}, "--cors-origin"),
        ({"Origin": "https://aXexample"}, {"cors_origins": ("https://a.example",)}, "--cors-origin"),
        ({"Host": "a.example:8000", "Sec-Fetch-Site": "same-origin"}, {}, "--allowed-host a.example,"),
        ({"Host": "notlocalhost"}, {}, "--trusted-proxies"),
        (
            {"Host": "a.example", "X-Forwarded-For": "10.0.0.2"},
            PROXY | {"peer": "192.0.2.1"},
            "--allowed-host",
        ),
    ],
)
def test_these_are_told_which_flag_would_let_them(headers, chosen, cure):
    assert cure in through_the_gate(headers, **chosen)


def test_the_payer_is_the_callers_address_or_network_unless_they_have_the_key():
    def payer(headers, peer="10.0.0.1", **chosen):
        return through_the_gate(headers, peer, api_key="sesame", **chosen)["payer"]

    forwarded = {"X-Forwarded-For": "192.0.2.1"}
    assert (
        payer(forwarded, **PROXY)
        == payer({}, "192.0.2.1")
        == payer({}, "::ffff:192.0.2.1")
        != payer(forwarded)
    )
    assert payer({}, "2001:db8::1") == payer({}, "2001:db8::2") != payer({}, "2001:db8:0:1::1")
    assert payer({"X-API-Key": "sesame"}) is None
    assert None not in (payer({"X-API-Key": "wrong"}), through_the_gate({"X-API-Key": ""})["payer"])


def test_a_proxy_on_this_machine_does_not_make_its_callers_local():
    def local(headers, peer="127.0.0.1"):
        return through_the_gate(headers, peer, allowed_hosts=("a.example",))["local"]

    assert local({})
    assert not any([local({}, "10.0.0.1"), local({"X-Real-IP": "192.0.2.1"}), local({"Host": "a.example"})])


def test_another_sites_request_is_not_carried_out(client):
    before = client.http.get("/v1/games").json()
    for headers in ({"Origin": "https://a.example", "Content-Type": "text/plain"}, {"Host": "a.example"}):
        reply = client.http.post("/v1/games", json=NEW_GAME, headers=headers)
        assert (reply.status_code, reply.json()["code"]) == (403, "forbidden")
        assert "access-control-allow-origin" not in reply.headers
        assert client.http.get("/v1/variants/counting/source", headers=headers).status_code == 403
    assert client.http.get("/v1/games").json() == before


def test_metrics_are_for_this_machine_or_the_key(in_a_worker):
    async def work(_, http):
        afar = {"X-Forwarded-For": "192.0.2.1"}
        assert "--api-key" in (await http.get("/metrics", headers=afar)).json()["detail"]
        for headers in ({}, afar | {"X-API-Key": "sesame"}):
            assert "turnout_" in (await http.get("/metrics", headers=headers)).text

    in_a_worker(work, api_key="sesame")


def flags(*arguments, **variables):
    with CliRunner().isolation(env=variables):
        return serve_command.make_context("serve", list(arguments)).params


def test_flags_are_read_as_people_write_them():
    assert "127.0.0.1" in flags("--trusted-proxies", "localhost, 10.1.2.3/8")["trusted_proxies"]
    assert flags("--cors-origin", "HTTPS://A.example:443/")["cors_origins"] == ("https://a.example",)
    assert flags(TURNOUT_ALLOWED_HOST="A.example:80, b.example.")["allowed_hosts"] == (
        "a.example",
        "b.example",
    )
    sizes = [flags("--max-game-size", size)["max_game_size"] for size in ("0", "1.5 kb", "2G", "1MiB")]
    assert sizes == [0, 1500, 2 * 10**9, 2**20]
    assert [flags(TURNOUT_PORT=port)["port"] for port in ("tcp://10.0.0.1:80", "81")] == [8000, 81]


@pytest.mark.parametrize(
    "given",
    [
        "--cors-origin=a.example",
        "--allowed-host=https://a.example",
        "--max-store-size=lots",
        "--trusted-proxies=a..b",
    ],
)
def test_a_flag_that_could_never_match_stops_the_start(given):
    result = CliRunner().invoke(serve_command, [given])
    assert result.exit_code == 2
    assert all(part in result.stderr for part in given.split("="))
