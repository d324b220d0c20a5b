"""Records: a whole game as JSON, with its rules, so that it replays anywhere and can be checked."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import msgspec

from turnout.core.engine.events import RULE_FAULT, TOO_LONG
from turnout.core.engine.game import Game
from turnout.core.engine.setting_up import Setup, read_seed
from turnout.core.engine.snapshots import check_format
from turnout.core.engine.variant import Variant
from turnout.core.errors import RecordError, RuleError, SetupError
from turnout.core.nodes import plain
from turnout.core.runtime.match import with_partners

FORMAT = 1
_FORCING = ("stacked", "shuffles", "rolls", "given")


class _Step(msgspec.Struct):
    seat: int | None
    move: dict[str, Any] | None = None
    concede: str | None = None


class _Record(msgspec.Struct):
    rules: dict[str, Any]
    setup: dict[str, Any]
    moves: list[_Step]
    chance: list[dict[str, Any]]
    result: dict[str, Any] | None
    retired: list[int] = []


def _chance_of(game: Game) -> list[dict[str, Any]]:
    return [{"seq": entry["seq"], **plain(entry["chance"])} for entry in game.log() if "chance" in entry]


def record_of(game: Game) -> dict[str, Any]:
    setup = game._origin
    if not isinstance(setup, Setup):
        raise RecordError("This game was restored, or copied without its past, so it has no record.")
    return {
        "format": FORMAT,
        "variant": game.rules.id,
        "plugins": list(game.rules.plugins),
        "rules": game.rules.resolved(),
        "setup": {
            "players": game.players,
            "seed": game.seed,
            "fixed_deal": game.fixed_deal,
            **plain(setup.forcing or {}),
            **({"opener": setup.opener} if setup.opener else {}),
        },
        "moves": [
            {"seat": seat, "concede": move}
            if isinstance(move, str)
            else {"seat": seat, "move": move.to_dict()}
            for seat, move in game._steps()
        ],
        "chance": _chance_of(game.copy()),
        "result": plain(game.result),
        **({"retired": list(game.retired)} if game.retired else {}),
    }


def replayed(record: dict[str, Any], rules_of: Callable[[dict[str, Any]], Variant]) -> Game:
    check_format(record, "a record", FORMAT)
    try:
        read = msgspec.convert(record, _Record)
        forcing = {key: read.setup[key] for key in _FORCING if read.setup.get(key)}
        fixed_deal, opener = bool(read.setup.get("fixed_deal", True)), read.setup.get("opener", 0)
        setup = Setup(read_seed(read.setup["seed"]), fixed_deal, forcing, opener)
        game = rules_of(read.rules).begin(read.setup["players"], setup, narrate=True)
        for seat in read.retired:  # when a seat retired has no bearing on the play
            game.retire(seat)
    except KeyError as error:
        raise RecordError(f"This record is damaged: its setup has no {error}.") from None
    except (msgspec.ValidationError, SetupError, RuleError) as error:
        raise RecordError(f"This record is damaged: {error}") from None
    for number, step in enumerate(read.moves, 1):
        try:
            _take(game, step)
        except RuleError as error:
            raise RecordError(f"Move {number} of this record is refused by '{error.rule}': {error}") from None
    if _chance_of(game) != read.chance:
        raise RecordError("What this record says that chance gave is not what its seed gives.")
    if game.result != read.result and game.result != _shared_with_partners(game, read.result):
        raise RecordError(
            f"This record says that the result is {read.result}, but its moves lead to {game.result}."
        )
    return game


def _shared_with_partners(game: Game, result: dict[str, Any] | None) -> dict[str, Any] | None:
    """A stored result may name a winner without its partner."""
    book = game.rules.rulebook
    if result is None or not isinstance(named := result.get("winners"), list):
        return result
    winners = with_partners(
        [seat for seat in range(game.players) if seat in named], book.get("teams"), game.players
    )
    scores = [int(seat in winners) for seat in range(game.players)]
    changed = {"winners": winners} | ({} if "score" in book.get("scoring", {}) else {"scores": scores})
    return result | changed if len(winners) > len(named) else result


def _take(game: Game, step: _Step) -> None:
    if step.seat is None and step.concede == TOO_LONG:
        game.abandon()
    elif step.seat is None:
        if step.concede != RULE_FAULT or not game.end_if_broken():
            raise RuleError("it has no seat, and the rules have not broken down.", RULE_FAULT)
    elif step.concede is not None:
        game.concede(step.seat, step.concede)
    else:
        game.play(step.move or {}, step.seat)
