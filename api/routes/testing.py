"""The route by which a test moves the clock on. A server has it only if `testing.Server` started it so."""

from typing import Annotated, Any

from msgspec import Meta

from turnout.api import clock
from turnout.api.operations import Call, Routes
from turnout.api.wire.requests import Body

route = Routes("Testing")

_TEN_YEARS = 10 * 365 * 24 * 3600


class MoveOn(Body):
    seconds: Annotated[float, Meta(ge=0, le=_TEN_YEARS)]


@route("POST", "/testing/clock")
async def move_the_clock_on(call: Call, body: MoveOn) -> Any:
    """Answers once all that has fallen due is done."""
    clock.move_on(body.seconds)
    await call.services.presence.write()
    await call.services.scheduler.settle()
    return {"now": clock.now()}
