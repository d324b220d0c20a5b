"""A match as one game: when a deal ends it is counted, and the table is laid out afresh for the next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.core import limits
from turnout.core.engine.setting_up import lay_out_and_begin
from turnout.core.messages import (
    list_value,
    message,
    number_value,
    seat_value,
    seats_value,
    spaced,
    word_value,
)
from turnout.core.runtime import match as tally
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.hearing import announce, is_heard
from turnout.core.runtime.layout import CHANCE, CURRENT, ENDING, LISTENER, MATCH, OPENER, STEP, State
from turnout.core.runtime.match import DealResult, Match, Terms
from turnout.core.runtime.moves import Move

if TYPE_CHECKING:
    from turnout.core.engine.machine import Machine, Outcome

MATCH_OVER = "match-over"


class MatchPlay:
    """Stands between a game and the functions that play and score a single deal."""

    def __init__(
        self,
        machine: Machine,
        terms: Terms,
        play: Callable[[State, int, Move], int | None],
        score: Callable[[State, int], Outcome],
    ) -> None:
        self._machine, self.terms, self._play, self._score = machine, terms, play, score
        lasting = [var.slot for var in machine.layout.vars.values() if var.node.get("resets") == "match"]
        self._kept = (CHANCE, LISTENER, STEP, *lasting)  # a step's number is never used twice

    def play(self, state: State, seat: int, move: Move) -> int | None:
        awaited = self._play(state, seat, move)
        return self.deal_on(state) if state[ENDING] else awaited

    def deal_on(self, state: State) -> int | None:
        """From the end of a deal to the next decision. An ending is left in the state only by the last."""
        for _ in range(limits.IDLE_DEALS):
            self._count(state)
            if tally.is_over(self.terms, state[MATCH]):
                return None
            self._clear(state)
            awaited = lay_out_and_begin(state, self._machine)
            if not state[ENDING]:
                return awaited
        raise Fault(f"{limits.IDLE_DEALS} deals in a row ended before anybody could move")

    def _count(self, state: State) -> None:
        outcome, deal = self._score(state, state[ENDING]), state[MATCH].deal
        result = DealResult(
            deal, state[OPENER], (*outcome["winners"],), (*outcome["scores"],), outcome["reason"]
        )
        state[MATCH] = tally.counted(self.terms, state[MATCH], result)
        if is_heard(state):
            self._tell_result(state, result)

    def _tell_result(self, state: State, result: DealResult) -> None:
        totals = state[MATCH].totals
        label = self._machine.checked.endings[state[ENDING] - 1].source.get("label") or spaced(result.reason)
        values = {
            "deal": number_value(result.deal),
            "reason": word_value(result.reason, str(label)),
            "totals": list_value([number_value(total) for total in totals]),
        }
        id, verdict = "nobody", "Nobody wins it."
        if len(result.winners) == 1:
            id, verdict, values["winner"] = "won", "{winner} wins it.", seat_value(result.winners[0])
        elif result.winners:
            id, verdict, values["winners"] = "shared", "{winners} share it.", seats_value(result.winners)
        template = f"Deal {{deal}} is over: {{reason}}. {verdict} The totals are {{totals}}."
        data = _spelt(result) | {"totals": [*totals]}
        announce(state, "deal_end", None, data, message(f"deal_end.{id}", template, **values))

    def _clear(self, state: State) -> None:
        machine, match, opener = self._machine, state[MATCH], state[OPENER]
        fresh = machine.copy(machine.initial)
        for slot in self._kept:
            fresh[slot] = state[slot]
        state[:] = fresh
        state[MATCH] = Match(match.deal + 1, match.totals, match.results)
        state[OPENER] = state[CURRENT] = (opener + 1) % machine.players
        said = message("deal_start", "Deal {deal} begins.", deal=number_value(match.deal + 1))
        announce(state, "deal_start", None, {"deal": match.deal + 1, "opener": state[OPENER]}, said)

    def score(self, state: State, ending: int) -> Outcome:
        match = state[MATCH]
        return {"winners": tally.winners(self.terms, match), "scores": [*match.totals], "reason": MATCH_OVER}

    def standing(self, state: State, among: Sequence[int], winners: list[int] | None = None) -> Outcome:
        """For a match that stops early. The deal under way does not count."""
        match = state[MATCH]
        best = tally.leaders(self.terms, match, among) if winners is None else winners
        return {"winners": best, "scores": [*match.totals]}

    def running_totals(self, state: State, scores: Sequence[int]) -> list[int]:
        """The totals, if the deal under way were to end with these scores."""
        totals = state[MATCH].totals
        if self.terms.kind in tally.BY_DEALS_WON:
            return [*totals]
        return [total + score for total, score in zip(totals, scores, strict=True)]

    def view(self, state: State) -> dict[str, Any]:
        match, terms = state[MATCH], self.terms
        return {
            "kind": terms.kind,
            "target": terms.target,
            "wins": "lowest" if terms.lowest_wins else "highest",
            "deal": match.deal,
            "opener": state[OPENER],
            "totals": [*match.totals],
            "results": [_spelt(result) for result in match.results],
        }


def _spelt(result: DealResult) -> dict[str, Any]:
    return msgspec.structs.asdict(result) | {"winners": [*result.winners], "scores": [*result.scores]}
