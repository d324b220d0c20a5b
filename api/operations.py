"""An operation is declared once. Its Litestar handler, its checks and its part of the spec follow."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_type_hints

import msgspec
from litestar import HttpMethod, Request, Response
from litestar.handlers import HTTPRouteHandler
from litestar.types import Receive, Send

from turnout.api import callers, settings
from turnout.api.problems import Refusal, refusal_for
from turnout.api.services import Services
from turnout.api.tables import tokens
from turnout.api.wire.requests import PATTERNS_IN_WORDS, RulesChoice
from turnout.core.errors import TurnoutError, did_you_mean

T = TypeVar("T")
Function = Callable[..., Awaitable[Any]]
Handle = Callable[[Any, Receive, Send], Awaitable[None]]

JSON = "application/json"
OPERATION = "turnout.operation"  # the key under which a request's scope names its operation
KEY_CHARACTERS = 255  # of an Idempotency-Key
_COST_OF_POSTED_RULES = 20


class Call:
    """One request, as a route function sees it."""

    __slots__ = ("_headers", "_token", "address", "path", "scope", "services", "tables")

    def __init__(self, services: Services, scope: Any) -> None:
        self.services, self.tables, self.scope = services, services.tables, scope
        self.path: dict[str, str] = scope["path_params"]
        self.address: str = scope["client"][0] if scope["client"] else ""
        self._headers: dict[bytes, bytes] = dict(scope["headers"][::-1])  # the first of each name
        self._token: str | None = None

    @property
    def id(self) -> str:
        return self.path["id"]

    @property
    def request(self) -> Request[Any, Any, Any]:
        return Request(self.scope)

    def header(self, name: bytes) -> str | None:
        value = self._headers.get(name)
        return None if value is None else value.decode("latin-1")

    @property
    def token(self) -> str | None:
        if self._token is None and (header := self._headers.get(b"authorization")) is not None:
            scheme, _, token = header.decode("latin-1").partition(" ")
            if scheme.lower() != "bearer" or not token.strip():
                raise Refusal("bad_token", "The Authorization header must be 'Bearer <token>'.")
            self._token = token.strip()
        return self._token

    @property
    def has_key(self) -> bool:
        """Whether the operator's key came with it, or none is needed."""
        return not self.services.settings.api_key or callers.current().is_operator

    @property
    def idempotency_key(self) -> str | None:
        key = self.header(b"idempotency-key") or None
        if key is not None and len(key) > KEY_CHARACTERS:
            raise Refusal("invalid_request", f"Idempotency-Key may have at most {KEY_CHARACTERS} characters.")
        return key

    def heard(self) -> None:
        """A request that got as far as the game shows that its token's holder is present."""
        if "id" in self.path and (token := self.token):
            self.services.presence.heard_from(self.id, tokens.hashed(token))


@dataclass(frozen=True)
class Link:
    """Tells clients, and schemathesis, how one operation's reply feeds another."""

    to: str
    parameters: Mapping[str, str]
    body: Mapping[str, str] | None = None


@dataclass(frozen=True, kw_only=True)
class Operation:
    method: str
    path: str
    function: Function
    tag: str
    reply: Any = None
    status: int = 200
    media_type: str = JSON
    token: Literal["none", "optional", "required"] = "none"
    key: bool = False  # needs the operator's key, if there is one
    cost: int = 1  # against the rate limit
    refusals: tuple[str, ...] = ()  # besides those that follow from the rest
    headers: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    links: tuple[Link, ...] = ()

    @property
    def name(self) -> str:
        return self.function.__name__

    def takes(self, part: Literal["body", "query"]) -> Any:
        """The type of the function's parameter of that name, if it has one."""
        return get_type_hints(self.function).get(part)

    def bound(self, services: Services) -> Handle:
        name, body, query = self.name, self.takes("body"), self.takes("query")
        charset = "; charset=utf-8" if self.media_type.startswith("text/") else ""
        content_type = (b"content-type", f"{self.media_type}{charset}".encode())

        async def handle(scope: Any, receive: Receive, send: Send) -> None:
            call = Call(services, scope)
            scope["state"][OPERATION] = name
            if self.cost:
                services.rate_limit.spend(call.address, self.cost)
            if self.key:
                _check_key(call)
            parts = {}
            if query is not None:
                parts["query"] = _read_query(call, query)
            if body is not None:
                parts["body"] = await _read_body(call, receive, body)
            try:
                reply = await self.function(call, **parts)
            except (Refusal, TurnoutError) as error:
                refused = error if isinstance(error, Refusal) else refusal_for(error)
                if self.token != "none" and refused.status == 409:
                    call.heard()
                raise refused from None
            if self.token != "none":
                call.heard()
            if reply is None:
                reply = Response(b"", status_code=self.status, media_type=self.media_type)
            if isinstance(reply, Response):
                reply = reply.to_asgi_response(None, call.request)
            if callable(reply):
                await reply(scope, receive, send)
                return
            if not isinstance(reply, bytes):
                reply = msgspec.json.encode(reply, enc_hook=str)
            headers = [content_type, (b"content-length", b"%d" % len(reply))]
            await send({"type": "http.response.start", "status": self.status, "headers": headers})
            await send({"type": "http.response.body", "body": reply, "more_body": False})

        return handle


def replayed(reply: object, status: int = 200) -> Response[bytes]:
    """The answer to a request that was carried out before, under the same Idempotency-Key."""
    body = reply if isinstance(reply, bytes) else msgspec.json.encode(reply)
    return Response(body, status_code=status, media_type=JSON, headers={"Idempotent-Replayed": "true"})


def handlers(operations: Iterable[Operation], services: Services) -> list[HTTPRouteHandler]:
    """One for each path. Given one for each method, Litestar answers OPTIONS with the last alone."""
    by_path: dict[str, dict[str, Handle]] = defaultdict(dict)
    for operation in operations:
        by_path[operation.path][operation.method] = operation.bound(services)
    return [_handler(path, by_method) for path, by_method in by_path.items()]


def _handler(path: str, by_method: dict[str, Handle]) -> HTTPRouteHandler:
    """The operation answers as the route's middleware, since Litestar's way to a handler's function and back
    adds a tenth to the time of a move. Its ASGI handlers would do, but they fail on a path's parameters.
    """

    def handle(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        return by_method[scope["method"]](scope, receive, send)

    async def never_reached() -> None: ...

    return HTTPRouteHandler(
        re.sub(r"\{(\w+)\}(\.svg)?", r"{\1:str}", path),
        http_method=list(map(HttpMethod, by_method)),
        middleware=[lambda app: handle],
    )(never_reached)


class Routes(list[Operation]):
    """One module's operations. A function's name is its operation's id, and its docstring describes it."""

    def __init__(self, tag: str) -> None:
        super().__init__()
        self._tag = tag

    def __call__(
        self, method: str, path: str, reply: Any = None, **more: Any
    ) -> Callable[[Function], Function]:
        def declare(function: Function) -> Function:
            self.append(
                Operation(method=method, path=path, function=function, tag=self._tag, reply=reply, **more)
            )
            return function

        return declare


def _check_key(call: Call) -> None:
    if not call.has_key:
        raise Refusal("bad_token", "This server needs its operator's key, in the X-API-Key header.")


def _read_query(call: Call, shape: Any) -> Any:
    if not call.scope["query_string"] and len(shape.__struct_defaults__) == len(shape.__struct_fields__):
        return shape()
    sent = call.request.query_params
    try:
        # A name that starts with _ is by custom there only to defeat a cache.
        query = msgspec.convert(
            {name: each for name, each in sent.items() if name[:1] != "_"}, shape, strict=False
        )
    except msgspec.ValidationError as error:
        hint = _hint(error, shape)
        if nested := re.search(r"unknown field `(\w+)\[", str(error)):
            hint = f" Send '{nested[1]}' whole, as JSON."
        raise Refusal("invalid_request", f"In the query: {_plainly(error)}{hint}") from None
    for name in shape.__struct_fields__:
        if name in sent and (len(sent.getall(name)) > 1 or getattr(query, name) is None):
            raise Refusal("invalid_request", f"The query's '{name}' must have one value, or be left out.")
    return query


async def _read_body(call: Call, receive: Receive, shape: type[T]) -> T:
    length = call.header(b"content-length")
    if length is not None and int(length) > settings.BODY_BYTES:
        raise _too_large()
    text, more = bytearray(), True
    while more:
        part = await receive()
        if part["type"] != "http.request":
            raise Refusal("invalid_request", "The connection closed before the whole body had come.")
        text += part["body"]
        if len(text) > settings.BODY_BYTES:
            raise _too_large()
        more = part["more_body"]
    body = read_json(bytes(text) or b"{}", shape, "body")
    if isinstance(body, RulesChoice) and body.posts_text:
        if not call.services.settings.posted_rules:
            raise Refusal("forbidden", "This server takes house rules by id only, and not as text.")
        call.services.rate_limit.spend(call.address, _COST_OF_POSTED_RULES)
    return body


def _too_large() -> Refusal:
    return Refusal("too_large", f"A request's body may have at most {settings.BODY_BYTES:,} bytes.")


def read_json(text: bytes | str, shape: type[T], where: str) -> T:
    try:
        data = _decode(text)
        if _brackets(text) > settings.JSON_DEPTH and _depth(data) > settings.JSON_DEPTH:
            raise RecursionError
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise Refusal("invalid_request", f"In the {where}: {_plainly(error)}{_hint(error, shape)}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("invalid_request", f"The {where} is not JSON: {error}.") from None
    except RecursionError:
        raise Refusal("invalid_request", f"The {where} nests more than {settings.JSON_DEPTH} deep.") from None


def _number(text: str) -> float | int:
    """To JSON Schema, and to some clients' encoders, 2.0 is an integer."""
    number = float(text)
    if not math.isfinite(number):
        raise ValueError("Number out of range")
    return int(number) if number.is_integer() else number


_decode = msgspec.json.Decoder(float_hook=_number).decode


def _brackets(text: bytes | str) -> int:
    encoded = text.encode() if isinstance(text, str) else text
    return encoded.count(b"{") + encoded.count(b"[")


def _depth(data: Any) -> int:
    depth, level = 0, [data]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [item for each in level for item in (each.values() if isinstance(each, dict) else each)]
    return depth


def _plainly(error: msgspec.ValidationError) -> str:
    message = str(error)
    for pattern, words in PATTERNS_IN_WORDS.items():
        message = message.replace(f"`str` matching regex {pattern!r}", words)
    return f"{message[:300].replace(' - at `$.', ', at `')}."


def _hint(error: msgspec.ValidationError, shape: Any) -> str:
    unknown = re.fullmatch("Object contains unknown field `(.*)`", str(error))
    return did_you_mean(unknown[1], shape.__struct_fields__) if unknown else ""
