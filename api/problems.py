"""Every way in which a request can be refused, as `application/problem+json`."""

from __future__ import annotations

import zlib
from http import HTTPStatus
from typing import Any

from turnout.core.errors import (
    GameOver,
    IllegalMove,
    NotYourTurn,
    PluginError,
    RulebookError,
    RuleError,
    SetupError,
    TurnoutError,
    UnknownVariant,
)
from turnout.core.messages import Message, Value, escaped, message, text_of, word_value

MEDIA_TYPE = "application/problem+json"

# code: (status, what it means)
CODES: dict[str, tuple[int, str]] = {
    "invalid_request": (400, "The request is malformed. The detail names the field."),
    "bad_token": (401, "The token, ticket or key is missing, or is not one for this game."),
    "forbidden": (403, "The caller is known, but may not do this."),
    "unknown_game": (404, "No game has this id."),
    "unknown_variant": (404, "No variant has this id. The detail gives the nearest."),
    "unknown_house_rule": (404, "No house rule has this id. The detail gives the nearest."),
    "not_found": (404, "There is nothing at this address."),
    "method_not_allowed": (405, "The address does not take this method."),
    "too_slow": (408, "The request did not arrive in time. The connection is closed."),
    "illegal_move": (409, "A rule refuses the move. `rule` is its id, and the detail its words."),
    "not_your_turn": (409, "The game does not await this seat."),
    "stale_seq": (409, "The game has changed since that `seq`. `seq` is the current one."),
    "game_over": (409, "The game has ended."),
    "not_started": (409, "The table is still waiting for players."),
    "already_started": (409, "The table is no longer waiting for players."),
    "not_finished": (409, "The game has not ended yet."),
    "seat_taken": (409, "Somebody else has the seat, or none is free."),
    "seat_in_use": (409, "The seat cannot be freed: its player is present, or it is a bot's."),
    "undo_refused": (409, "Nothing can be taken back. The detail says why."),
    "idempotency_mismatch": (409, "This Idempotency-Key was used for a different request."),
    "guessable_key": (409, "This Idempotency-Key would guard tokens, and is not random enough."),
    "invalid_setup": (409, "The players, options, house rules or forced chance do not fit the variant."),
    "rule_fault": (409, "A rule failed or ran out of fuel. The game is unchanged."),
    "too_large": (413, "The body is larger than the server takes."),
    "rate_limited": (429, "Too many requests or streams. Wait for `Retry-After` seconds."),
    "internal_error": (500, "A fault in the server, which has logged it."),
    "unavailable": (503, "The database is out of reach, or the server is stopping. Retry."),
    "store_full": (507, "The server has no room for a new game. Those under way go on."),
}
_MOST_PROBLEMS_IN_DETAIL = 5


class Refusal(Exception):
    """A request that is refused, and so has changed nothing."""

    def __init__(self, code: str, detail: str | Message, *, retry_after: int = 1, **more: Any) -> None:
        """Words that a player may meet come as a message, so that a client can translate them."""
        if isinstance(detail, str):
            mark = zlib.crc32(detail.encode(errors="replace"))
            detail = message(f"refusal.{code.replace('_', '-')}.{mark:08x}", escaped(detail))
        self.message, self.detail = detail, text_of(detail)
        super().__init__(self.detail)
        self.code, self.retry_after, self.more = code, retry_after, more
        self.status = CODES[code][0]

    def body(self) -> dict[str, Any]:
        title = "Content Too Large" if self.status == 413 else HTTPStatus(self.status).phrase
        known = {"type": "about:blank", "title": title, "status": self.status, "code": self.code}
        return {**known, "detail": self.detail, "message": self.message, **self.more}

    def headers(self) -> dict[str, str]:
        if self.status == 401:
            return {"WWW-Authenticate": "Bearer"}
        return {"Retry-After": str(self.retry_after)} if self.status in (429, 503) else {}


def refusal(code: str, name: str, template: str, /, **values: Value) -> Refusal:
    return Refusal(code, message(f"refusal.{name}", template, **values))


def refusal_for(error: TurnoutError) -> Refusal:
    """The refusal that an error of the engine stands for."""
    if isinstance(error, UnknownVariant):
        return Refusal("unknown_variant", error.problems[0].message)
    if isinstance(error, RulebookError):
        shown = error.problems[:_MOST_PROBLEMS_IN_DETAIL]
        detail = "\n".join(f"{each.source}:{each.line}:{each.column}: {each.message}" for each in shown)
        return Refusal("invalid_setup", detail, problems=[each.to_dict() for each in error.problems])
    if isinstance(error, SetupError | PluginError):
        return Refusal("invalid_setup", str(error))
    if isinstance(error, GameOver):
        return Refusal("game_over", error.message)
    if isinstance(error, RuleError):
        code = "illegal_move" if isinstance(error, IllegalMove) else "rule_fault"
        code = "not_your_turn" if isinstance(error, NotYourTurn) else code
        refused = Refusal(code, error.message, rule=error.rule, house_rule=error.house_rule)
        if code == "rule_fault":  # its detail cites ids and paths, for whoever wrote the rule
            words = "A rule of this game has failed, so that cannot be done."
            refused.message = message("refusal.rule-fault", words, detail=word_value(refused.detail))
        return refused
    return Refusal("unavailable", f"This server cannot read the stored game. {error}")
