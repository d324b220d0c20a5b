"""Run by a Python that has Turnout installed, away from the checkout."""

import httpx

import turnout
from turnout.api.testing import running_server

assert "site-packages" in turnout.__file__
with running_server() as server, server.client() as client:
    for path in (
        "/",
        "/ready",
        "/metrics",
        "/openapi.json",
        "/docs",
        "/help",
        "/help/tutorial",
        "/help/table.png",
    ):
        httpx.get(server.url + path, trust_env=False).raise_for_status()
    game = client.create_game("rivers-roads-rails", 2, options={"hand_size": 1}, seed=1)
    view = game.spectator.view()
    while view.to_move:
        player = game.seats[view.to_move[0]]
        view = player.play(player.moves()[0])
    assert turnout.replay(game.record()).result
    asked = {"bots": {"0": "search"}, "wait_for_bots": True, "timer": {"seconds": 60}}
    assert client.create_game("tic-tac-toe", 2, **asked).spectator.view().to_move == [1]
    assert "traceback" not in server.log.lower(), server.log
    print(view.status)
