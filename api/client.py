"""A small typed client, for tests and scripts. `Client.http` reaches the routes that it does not cover."""

from __future__ import annotations

import contextlib
import json
import threading
import urllib.request
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self, TypeVar

import httpx
import msgspec

from turnout.api.wire.events import Event, Events
from turnout.api.wire.games import (
    Created,
    Handover,
    Invitation,
    Joined,
    Moves,
    Presence,
    Rematch,
    Ticket,
    View,
)
from turnout.api.wire.variants import Checked, Problem, Variant, VariantList, VariantSummary

__all__ = ["ApiError", "Client", "Message", "Player", "RemoteGame"]

T = TypeVar("T")


class ApiError(Exception):
    """A refused request. `problem` is the whole reply."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(f"{problem.status} {problem.code}: {problem.detail}")
        self.problem, self.status, self.code, self.detail = (
            problem,
            problem.status,
            problem.code,
            problem.detail,
        )
        self.rule = problem.rule or None


class Message(NamedTuple):
    """One server-sent event."""

    kind: Literal["view", "event", "presence", "unseated", "deleted"]
    data: View | Event | Presence | Problem | None


class _PoolForEachThread(httpx.BaseTransport):
    """A pool that threads share now and then closes, as idle, a connection that one has just begun to use."""

    def __init__(self) -> None:
        self._tls = httpx.create_ssl_context()
        self._pools: dict[int, httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        thread = threading.get_ident()
        if thread not in self._pools:
            self._pools[thread] = httpx.HTTPTransport(verify=self._tls)
        return self._pools[thread].handle_request(request)

    def close(self) -> None:
        for pool in list(self._pools.values()):
            pool.close()


class Client:
    def __init__(self, url: str, api_key: str | None = None) -> None:
        headers = {"X-API-Key": api_key} if api_key else {}
        local = httpx.URL(url).host in ("127.0.0.1", "localhost", "::1")
        # Given a transport, httpx ignores the environment's proxies.
        transport = _PoolForEachThread() if local or not urllib.request.getproxies() else None
        self.http = httpx.Client(
            base_url=url, headers=headers, timeout=60, trust_env=not local, transport=transport
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.http.close()

    def call(self, shape: type[T], method: str, path: str, **request: Any) -> T:
        """Any route. `request` is as for httpx."""
        return msgspec.json.decode(_checked(self.http.request(method, path, **request)).content, type=shape)

    def variants(self) -> list[VariantSummary]:
        return self.call(VariantList, "GET", "/v1/variants").variants

    def variant(self, variant_id: str) -> Variant:
        return self.call(Variant, "GET", f"/v1/variants/{variant_id}")

    def check(self, variant: str, *house_rules: str | Mapping[str, str]) -> Checked:
        return self.call(
            Checked, "POST", "/v1/rules/check", json={"variant": variant, "house_rules": house_rules}
        )

    def create_game(
        self, variant: str, players: int, idempotency_key: str | None = None, **more: Any
    ) -> RemoteGame:
        """`more` is the rest of the request, such as `seed=7` or `bots={"1": "random"}`."""
        body = {"variant": variant, "players": players, **more}
        return RemoteGame.of(
            self, self.call(Created, "POST", "/v1/games", json=body, headers=_once(idempotency_key))
        )


@dataclass(frozen=True)
class Player:
    """One caller at one game: a seat, the host, or with no token a spectator."""

    client: Client
    game_id: str
    token: str | None = None

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def call(self, shape: type[T], method: str, path: str = "", **request: Any) -> T:
        """Any route below this game's."""
        headers = {**self.headers, **request.pop("headers", {})}
        return self.client.call(shape, method, f"/v1/games/{self.game_id}{path}", headers=headers, **request)

    def view(self, moves: int | None = None) -> View:
        """With `moves`, it brings the legal moves if there are at most so many."""
        return self.call(View, "GET", params=_given(moves=moves))

    def moves(self) -> list[dict[str, Any]]:
        return self.call(Moves, "GET", "/moves").moves

    def choices(self, partial: Mapping[str, Any]) -> Moves:
        return self.call(Moves, "GET", "/moves", params={"partial": json.dumps(partial)})

    def play(
        self, move: Mapping[str, Any], seq: int | None = None, idempotency_key: str | None = None
    ) -> View:
        return self.call(
            View, "POST", "/moves", json={"move": move, "seq": seq}, headers=_once(idempotency_key)
        )

    def events(self, after: int = 0) -> list[Event]:
        page = self.call(Events, "GET", "/events", params={"after": after})
        return page.events + (self.events(page.events[-1].id) if page.more else [])

    def resign(self) -> View:
        return self.call(View, "POST", "/resign")

    def ask_to_undo(self) -> View:
        return self.call(View, "POST", "/undo")

    def answer_undo(self, agree: bool) -> View:
        return self.call(View, "POST", "/undo/answer", json={"agree": agree})

    def ticket(self) -> str:
        return self.call(Ticket, "POST", "/tickets").ticket

    def presence(self) -> Presence:
        return self.call(Presence, "GET", "/presence")

    def invitation(self) -> str:
        return self.call(Invitation, "GET", "/invitation").invitation

    def leave(self, bot: str | None = None) -> View:
        return self.free_seat(self.view().you, bot)

    def free_seat(self, seat: int | None, bot: str | None = None) -> View:
        return self.call(View, "DELETE", f"/seats/{seat}", params=_given(bot=bot))

    def seat_bot(self, seat: int, bot: str = "random") -> View:
        return self.call(View, "POST", "/bots", json={"seat": seat, "bot": bot})

    def handover(self) -> str:
        return self.call(Handover, "POST", "/handover").code

    def reclaim(self, code: str, idempotency_key: str | None = None) -> Player:
        joined = self.call(Joined, "POST", "/reclaim", json={"code": code}, headers=_once(idempotency_key))
        return replace(self, token=joined.token)

    def rematch(self) -> RemoteGame:
        return RemoteGame.of(self.client, self.call(Rematch, "POST", "/rematch"))

    @contextlib.contextmanager
    def stream(
        self, last_event_id: int | None = None, moves: int | None = None, presence: bool = False
    ) -> Iterator[Iterator[Message]]:
        headers = self.headers | ({} if last_event_id is None else {"Last-Event-ID": str(last_event_id)})
        path, query = f"/v1/games/{self.game_id}/stream", _given(moves=moves, presence=presence or None)
        with self.client.http.stream("GET", path, headers=headers, params=query) as response:
            yield _messages(_checked(response))


@dataclass(frozen=True)
class RemoteGame:
    id: str
    invitation: str | None
    host: Player
    spectator: Player
    seats: dict[int, Player]  # those whose tokens are known here

    @classmethod
    def of(cls, client: Client, reply: Created | Rematch) -> RemoteGame:
        seats = {each.seat: Player(client, reply.id, each.token) for each in reply.seats}
        host = Player(client, reply.id, reply.host_token)
        return cls(reply.id, reply.invitation, host, Player(client, reply.id), seats)

    def join(self, name: str, seat: int | None = None, idempotency_key: str | None = None) -> Player:
        """Seats a guest, who has the host's latest invitation."""
        invitation = self.host.invitation() if self.host.token else self.invitation
        body = {"name": name, "seat": seat, "invitation": invitation}
        joined = self.spectator.call(Joined, "POST", "/join", json=body, headers=_once(idempotency_key))
        self.seats[joined.seat] = Player(self.host.client, self.id, joined.token)
        return self.seats[joined.seat]

    def start(self, bot: str | None = "random") -> View:
        """With no bot it starts with those who came, and `seats` has them under their new numbers."""
        view = self.host.call(View, "POST", "/start", json={"bot": bot})
        if bot is None:
            kept = next(
                event.data["kept"] for event in self.spectator.events() if event.type == "seats_closed"
            )
            before = {old: self.seats.pop(old) for old in list(self.seats)}
            self.seats.update((new, before[old]) for new, old in enumerate(kept) if old in before)
        return view

    def rules(self) -> Variant:
        return self.spectator.call(Variant, "GET", "/rules")

    def record(self) -> dict[str, Any]:
        caller = self.host if self.host.token else next(iter(self.seats.values()), self.spectator)
        return caller.call(dict[str, Any], "GET", "/record")

    def delete(self) -> None:
        _checked(self.host.client.http.delete(f"/v1/games/{self.id}", headers=self.host.headers))


def _once(idempotency_key: str | None) -> dict[str, str]:
    return {"Idempotency-Key": idempotency_key} if idempotency_key else {}


def _given(**query: Any) -> dict[str, Any]:
    return {name: value for name, value in query.items() if value is not None}


def _checked(response: httpx.Response) -> httpx.Response:
    if response.headers.get("content-type") == "application/problem+json":
        raise ApiError(msgspec.json.decode(response.read(), type=Problem))
    return response.raise_for_status()


def _messages(response: httpx.Response) -> Iterator[Message]:
    unread = b""
    for chunk in response.iter_bytes():  # not by lines, which httpx also ends at U+2028
        *blocks, unread = (unread + chunk).split(b"\n\n")
        for block in blocks:
            fields = {
                name: value for name, _, value in (line.partition(b": ") for line in block.split(b"\n"))
            }
            match fields.get(b"event"):
                case b"view":
                    yield Message("view", msgspec.json.decode(fields[b"data"], type=View))
                case b"event":
                    yield Message("event", msgspec.json.decode(fields[b"data"], type=Event))
                case b"presence":
                    yield Message("presence", msgspec.json.decode(fields[b"data"], type=Presence))
                case b"unseated":
                    yield Message("unseated", msgspec.json.decode(fields[b"data"], type=Problem))
                case b"deleted":
                    yield Message("deleted", None)
