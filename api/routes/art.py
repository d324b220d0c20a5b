"""Pictures of pieces, for a variant and for a game, whose house rules may have changed the deck."""

from collections.abc import Callable
from typing import Any

from litestar import Response

from turnout.api import art
from turnout.api.caching import cacheable
from turnout.api.operations import Call, Routes
from turnout.api.problems import Refusal
from turnout.api.routes.variants import UNUSABLE

route = Routes("Art")

SVG = "image/svg+xml"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
_PICTURES: dict[str, tuple[str, str, Callable[..., str]]] = {
    "piece": ("pieces/{kind}.svg", "a kind of piece", art.piece_svg),
    "back": ("back.svg", "the back of a piece", art.back_svg),
    "die": (
        "dice/{die}/{face}.svg",
        "a face of a die",
        lambda rules, die, face: art.die_svg(rules, die, _face(face)),
    ),
    "marker": ("markers/{name}.svg", "a marker", art.marker_svg),
}


def picture(call: Call, svg: bytes, seconds: int) -> Response[bytes]:
    headers = {"Content-Security-Policy": _POLICY, "Cache-Control": f"public, max-age={seconds}"}
    return cacheable(call.request, svg, SVG, headers)


def _face(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise KeyError(text) from None


def _declare(owner: str, name: str, path: str, what: str, draw: Callable[..., str]) -> None:
    async def serve(call: Call) -> Any:
        rulebooks = call.services.rulebooks
        if owner == "game":  # its rules never change, while a variant's file may be edited
            rulebook, seconds = (await call.tables.at_least(call.id, 0)).rulebook, 24 * 3600
        else:
            rulebook, seconds = await rulebooks.load(call.id), 0 if rulebooks.folders else 3600
        names = [value for key, value in call.path.items() if key != "id"]
        names[-1:] = [last.removesuffix(".svg") for last in names[-1:]]
        try:
            svg = draw(await rulebooks.describe(rulebook), *names)
        except KeyError:
            raise Refusal("not_found", f"'{' '.join(names)[:80]}' is not {what} in this {owner}.") from None
        return picture(call, svg.encode(), seconds)

    serve.__name__, serve.__doc__ = f"draw_{owner}_{name}", f"Draw {what} in a {owner}."
    refusals = ("not_found", *(UNUSABLE if owner == "variant" else ()))
    route("GET", f"/v1/{owner}s/{{id}}/{path}", media_type=SVG, cost=0, refusals=refusals)(serve)


for _owner in ("variant", "game"):
    for _name, _picture in _PICTURES.items():
        _declare(_owner, _name, *_picture)
