"""A variant made ready for one number of players: its compiled rulebook and plugins, behind the hooks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from turnout.core import limits
from turnout.core.compiler.link import Linked
from turnout.core.compiler.unit import Unit
from turnout.core.engine.narration import narrated
from turnout.core.engine.spelling import parse_move
from turnout.core.engine.table import Table
from turnout.core.errors import RuleFault
from turnout.core.plugins import hookimpl, manager_of
from turnout.core.runtime import layout
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.layout import CURRENT, State, Var
from turnout.core.runtime.moves import Move
from turnout.core.runtime.types import INT, SEAT, list_of

if TYPE_CHECKING:
    from turnout.core.engine.game import Game
    from turnout.core.engine.rules import Rules

Outcome = dict[str, Any]


class Phase(NamedTuple):
    id: str | None
    simultaneous: bool


class RulebookPlugin:
    """A compiled rulebook as a plugin.

    Each hook hands over to a function of the state, of the same name less `turnout_`.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        function = machine.linked.function
        self._setup, self.legal_moves_in_turn = function("setup"), function("legal")
        book = machine.unit.book
        scoring = book.get("scoring", {})
        self._endings = {
            str(ending["id"]): number for number, ending in enumerate(book.get("endings", ()), 1)
        }
        self._scored = "score" in scoring
        self._best_of = [min if scoring.get("wins") == "lowest" else max]
        self._best_of += [min if "lowest" in tie else max for tie in scoring.get("ties", ())]
        self._players, self._winners, self._ranks = machine.players, function("winners"), function("ranks")
        self._moves_out_of_turn = any(action.by != "current" for action in machine.unit.actions.values())

    @hookimpl(trylast=True)
    def turnout_setup(self, table: Table) -> bool:
        self.setup(table._state)
        return True

    @hookimpl(trylast=True)
    def turnout_legal_moves(self, table: Table, seat: int) -> Sequence[Move]:
        return self.legal_moves(table._state, seat)

    @hookimpl(trylast=True)
    def turnout_score(self, table: Table, ending: str) -> Outcome:
        return {key: value for key, value in self.score(table._state, ending).items() if key != "reason"}

    def setup(self, state: State) -> None:
        self._setup(state, 0)

    def legal_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        moves: tuple[Move, ...] = ()
        if seat == state[layout.CURRENT] or self._machine.phase(state).simultaneous:
            moves = self.legal_moves_in_turn(state, seat)
        elif self._moves_out_of_turn:
            moves = self._machine.linked.function("legal_out_of_turn")(state, seat)
        return moves

    def score(self, state: State, ending: str) -> Outcome:
        named = self._winners(state, state[CURRENT], self._endings.get(ending))
        winners = None
        if named is not None:
            winners, scores = [], [0] * self._players
            for seat in named:
                if seat is not None and not scores[seat]:
                    scores[seat] = 1
                    winners.append(seat)
            winners.sort()
            if not self._scored:
                return {"winners": winners, "scores": scores, "reason": ending}
        return {**self.standing(state, self._machine.seats, winners), "reason": ending}

    def standing(self, state: State, among: Sequence[int], winners: list[int] | None = None) -> Outcome:
        """The scores as things stand and, unless the winners are given, the best of these seats."""
        ranks = self._ranks(state)
        if winners is None:
            winners = [*among]
            for keys, best_of in zip(ranks, self._best_of):  # noqa: B905 (they are made together)
                if len(winners) > 1:
                    best = best_of(map(keys.__getitem__, winners))
                    winners = [seat for seat in winners if keys[seat] == best]
        scores = ranks[0] if self._scored else [int(seat in winners) for seat in range(self._players)]
        return {"winners": winners, "scores": scores}


class Machine:
    """`legal` lists the moves of an awaited seat, and `legal_for` those of any."""

    def __init__(self, rules: Rules, unit: Unit, players: int) -> None:
        self.rules, self.unit, self.players = rules, unit, players
        self.deck, self.layout = unit.deck, unit.layout
        self.narrating = unit.mode == "narrating"
        self.seats = tuple(range(players))
        self.alone = tuple((seat,) for seat in self.seats)
        self.endings = ("", *(str(ending["id"]) for ending in unit.book.get("endings", ())))
        self.phases = [Phase(str(p["id"]), bool(p.get("simultaneous"))) for p in unit.book.get("phases", ())]
        self.linked = linked = Linked(unit, players)
        linked.globals["TABLE"] = partial(Table, self)
        self.copy: Callable[[State], State] = linked.function("copy")
        self.play: Callable[[State, int, Move], int | None] = linked.function("play")
        self.start: Callable[[State, int], None] = linked.function("start")
        self.begin: Callable[[State, int], int | None] = linked.function("begin")
        self.open_phase: Callable[[State, int], None] = linked.function("open_phase")
        self.opening: Game | None = None
        if self.narrating:
            self.play = partial(narrated, self, self.play)
        self.rulebook = rulebook = RulebookPlugin(self)
        self.hooks = manager_of({"rulebook": rulebook, **rules.plugins}).hook
        # A call through pluggy costs as much as a move, so a hook with one implementation is called directly.
        self.setup: Callable[[State], None] = self._direct(
            "turnout_setup", rulebook.setup, self._hooked_setup
        )
        self.score: Callable[[State, str], Outcome] = self._direct(
            "turnout_score", rulebook.score, self._hooked_score
        )
        self.legal: Callable[[State, int], tuple[Move, ...]]
        self.legal = self._direct("turnout_legal_moves", rulebook.legal_moves_in_turn, self._hooked_moves)
        self.legal_for: Callable[[State, int], tuple[Move, ...]]
        self.legal_for = self._direct("turnout_legal_moves", rulebook.legal_moves, self._hooked_moves)
        self.awaited: Callable[[State], tuple[int, ...]] = self._hooked_awaited  # in a simultaneous phase
        if any(phase.simultaneous for phase in self.phases):
            self.awaited = self._direct(
                "turnout_legal_moves", linked.function("awaited"), self._hooked_awaited
            )
        self.initial = self._initial_state()

    def _direct(self, hook: str, only: Any, through_hooks: Any) -> Any:
        return only if len(getattr(self.hooks, hook).get_hookimpls()) == 1 else through_hooks

    def _hooked_setup(self, state: State) -> None:
        self.hooks.turnout_setup(table=Table(self, state, writable=True))

    def _hooked_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        moves = self.hooks.turnout_legal_moves(table=Table(self, state), seat=seat)
        return tuple(dict.fromkeys(parse_move(self, move) for move in moves))

    def _hooked_score(self, state: State, ending: str) -> Outcome:
        table = Table(self, state)
        outcome = self.hooks.turnout_score(table=table, ending=ending)
        scores = table.from_public(list_of(INT), outcome["scores"])
        if len(scores) != self.players:
            raise ValueError(f"A plugin gave {len(scores)} scores for {self.players} seats.")
        return {
            "winners": sorted(set(table.from_public(list_of(SEAT), outcome["winners"]))),
            "scores": scores,
            "reason": ending,
        }

    def _initial_state(self) -> State:
        state: State = [None] * self.layout.size
        for slot in (layout.CURRENT, layout.TURN, layout.PHASE, layout.STEP, layout.ENDS, layout.ENDING):
            state[slot] = 0
        state[layout.FUEL], state[layout.ROUND], state[layout.ASIDE] = limits.FUEL, 1, list(self.deck.pieces)
        try:
            self.linked.function("initial")(state)
        except Exception as error:
            raise self.fault(error) from error
        return state

    def phase(self, state: State) -> Phase:
        return self.phases[state[layout.PHASE]] if self.phases else Phase(None, False)

    def _hooked_awaited(self, state: State) -> tuple[int, ...]:
        actions = self.unit.actions
        return tuple(
            seat
            for seat in self.seats
            if any(actions[move.action].by == "current" for move in self.legal(state, seat))
        )

    def read(self, state: State, var: Var, seat: int | None) -> Any:
        """A var's value. One that is worked out and fails is none, since looking must not break a game."""
        if not var.derived:
            return var.held(state, None if seat is None else var.owner_for(seat))
        try:
            return self.linked.function(f"derive{var.slot}")(
                state, state[layout.CURRENT] if seat is None else seat
            )
        except Exception:
            return None

    def fault(self, error: Exception) -> RuleFault:
        """Names the rule behind an exception from running code."""
        site = self.linked.site_of(error.__traceback__)
        if isinstance(error, Fault):
            cause = str(error)
        elif isinstance(error, ValueError) and "list.remove" in str(error):
            cause = "the piece is not in the zone that it should come from"
        else:
            cause = f"{type(error).__name__}: {error}"
        action = self.unit.actions.get([*site.path.split("."), ""][1]) if site else None
        if "fuel" in cause and action and any(choice.sizes for choice in action.choices):
            cause += ". Every set of its choice is tried, so give that an 'at_most' or a shorter 'from'"
        if site is None:
            culprit = f"A plugin ({', '.join(self.rules.plugins)})" if self.rules.plugins else "A rule"
            return RuleFault(f"{culprit} failed: {cause}.", next(iter(self.rules.plugins), self.rules.id))
        source, line, column = site.position
        place = f"{source.name}:{line}:{column}" if source.text and self.rules.cites_files else site.path
        return RuleFault(
            f"The rule '{site.id}' ({place}) failed: {cause}.", site.id, self.rules.house_rule_of(site.path)
        )
