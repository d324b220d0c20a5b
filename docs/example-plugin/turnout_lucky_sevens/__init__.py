"""An example plugin: it refines the set-up, legality and scoring of a card game, and adds a function."""

from collections.abc import Generator, Mapping, Sequence
from pathlib import Path

import turnout

Outcome = Mapping[str, Sequence[int]]
Moves = Sequence[turnout.Move]


def is_prime(table: turnout.Table, number: int) -> bool:
    return number > 1 and all(number % divisor for divisor in range(2, number))


@turnout.hookimpl
def turnout_extensions() -> list[turnout.Extension]:
    return [turnout.Extension("is_prime", is_prime, takes=["int"], gives="bool")]


@turnout.hookimpl
def turnout_rule_folders() -> list[Path]:
    return [Path(__file__).parent / "rules"]


def sevens(table: turnout.Table, kinds: Sequence[str]) -> list[str]:
    return [kind for kind in kinds if table.attributes(kind)["rank"] == "7"]


@turnout.hookimpl(wrapper=True)
def turnout_setup(table: turnout.Table) -> Generator[None, bool, bool]:
    """After the deal, each player in turn gets a seven from the stock, while it has any."""
    done = yield
    for seat, seven in zip(range(table.players), sevens(table, table.zone("stock")), strict=False):
        table.move("stock", ("hand", seat), seven)
    return done


@turnout.hookimpl(wrapper=True)
def turnout_legal_moves(table: turnout.Table) -> Generator[None, Moves, Moves]:
    """A player who can play a seven must."""
    moves = yield
    lucky = [move for move in moves if move.action == "play" and sevens(table, [move.to_dict()["piece"]])]
    return lucky or moves


@turnout.hookimpl
def turnout_refusal() -> tuple[str, str]:
    return "sevens-first", "You must play a seven when you can."


@turnout.hookimpl(wrapper=True)
def turnout_score(table: turnout.Table) -> Generator[None, Outcome, Outcome]:
    """Each seven left in hand costs 70 more."""
    outcome = yield
    scores = [
        score + 70 * len(sevens(table, table.zone("hand", seat)))
        for seat, score in enumerate(outcome["scores"])
    ]
    return {"scores": scores, "winners": [seat for seat, score in enumerate(scores) if score == min(scores)]}
