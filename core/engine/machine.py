"""A variant made ready for one number of players: its compiled rulebook and plugins, behind the hooks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from turnout.core import limits
from turnout.core.compiler.link import Linked
from turnout.core.compiler.module import Mode
from turnout.core.engine import plugin_failures
from turnout.core.engine.matches import MatchPlay
from turnout.core.engine.narration import narrated
from turnout.core.engine.places import Places
from turnout.core.engine.spelling import parse_move
from turnout.core.engine.table import Table
from turnout.core.errors import RuleFault
from turnout.core.hooks import hookimpl, manager_of
from turnout.core.language.types import INT, SEAT, list_of
from turnout.core.runtime import layout
from turnout.core.runtime.faults import Fault, OutOfFuel
from turnout.core.runtime.layout import CURRENT, State, Var
from turnout.core.runtime.match import Match, with_partners
from turnout.core.runtime.moves import Move
from turnout.core.runtime.sentences import Values

if TYPE_CHECKING:
    from turnout.core.engine.game import Game
    from turnout.core.engine.variant import Variant
    from turnout.core.engine.views import Sight

Outcome = dict[str, Any]


class Phase(NamedTuple):
    id: str | None
    simultaneous: bool


_NO_PHASE = Phase(None, False)


class RulebookPlugin:
    """A compiled rulebook as a plugin.

    Each hook hands over to a function of the state, of the same name less `turnout_`.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        function = machine.linked.function
        self._setup, self.legal_moves_in_turn = function("setup"), function("legal")
        rulebook, scoring = machine.checked, machine.checked.scoring
        self._endings = machine.endings
        self._scored = scoring.score is not None
        self._best_of = [
            min if lowest else max for lowest in (scoring.lowest, *(tie.lowest for tie in scoring.ties))
        ]
        self._players, self._winners, self._ranks = machine.players, function("winners"), function("ranks")
        self._teams = rulebook.teams
        self._by_score_alone = self._scored and not (scoring.ties or rulebook.teams)
        self._verdicts: dict[tuple[int | None, ...], tuple[list[int], list[int]]] = {}
        self._moves_out_of_turn = any(action.by != "current" for action in machine.checked.actions.values())

    @hookimpl(trylast=True)
    def turnout_setup(self, table: Table) -> bool:
        self.setup(table._state)
        return True

    @hookimpl(trylast=True)
    def turnout_legal_moves(self, table: Table, seat: int) -> Sequence[Move]:
        return self.legal_moves(table._state, seat)

    @hookimpl(trylast=True)
    def turnout_score(self, table: Table, ending: str) -> Outcome:
        outcome = self.score(table._state, self._endings.index(ending))
        return {"winners": outcome["winners"], "scores": outcome["scores"]}

    def setup(self, state: State) -> None:
        self._setup(state, state[layout.OPENER])

    def legal_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        moves: tuple[Move, ...] = ()
        if seat == state[layout.CURRENT] or self._machine.phase(state).simultaneous:
            moves = self.legal_moves_in_turn(state, seat)
        elif self._moves_out_of_turn:
            moves = self._machine.linked.function("legal_out_of_turn")(state, seat)
        return moves

    def score(self, state: State, ending: int) -> Outcome:
        winners_of, reason = self._winners, self._endings[ending]
        named = winners_of(state, state[CURRENT], ending)
        if named is None and self._by_score_alone and not state[layout.ORDER]:
            (scores,), (best_of,) = self._ranks(state), self._best_of
            if scores.count(best := best_of(scores)) == 1:
                return {"winners": [scores.index(best)], "scores": scores, "reason": reason}
            winners = [seat for seat in self._machine.seats if scores[seat] == best]
            return {"winners": winners, "scores": scores, "reason": reason}
        if named is not None and not self._scored:
            winners, scores = self._verdicts.get(named) or self._verdict(named)
            return {"winners": [*winners], "scores": [*scores], "reason": reason}
        given = None if named is None else [*self._verdict(named)[0]]
        return {**self.standing(state, self._machine.seats, given), "reason": reason}

    def _verdict(self, named: tuple[int | None, ...]) -> tuple[list[int], list[int]]:
        """The winners in order, and a score of 1 for each."""
        seats = self._machine.seats
        winners = with_partners(named, self._teams, self._players)
        verdict = winners, [int(seat in winners) for seat in seats]
        if len(named) <= 2:
            self._verdicts[named] = verdict
        return verdict

    def standing(self, state: State, among: Sequence[int], winners: list[int] | None = None) -> Outcome:
        """The scores as things stand and, unless the winners are given, the best of these seats."""
        ranks = self._ranks(state)
        if winners is None:
            winners = [*among]
            if order := state[layout.ORDER]:
                winners = [seat for seat in among if seat not in order.out] or winners
            for keys, best_of in zip(ranks, self._best_of):  # noqa: B905 (they are made together)
                if len(winners) > 1:
                    best = best_of(map(keys.__getitem__, winners))
                    winners = [seat for seat in winners if keys[seat] == best]
            winners = with_partners(winners, self._teams, self._players) if self._teams else winners
        scores = ranks[0] if self._scored else [int(seat in winners) for seat in range(self._players)]
        return {"winners": winners, "scores": scores}


class Machine:
    """`legal` lists the moves of an awaited seat, and `legal_for` those of any."""

    __slots__ = (
        *(
            "rules",
            "checked",
            "players",
            "deck",
            "layout",
            "narrating",
            "seats",
            "alone",
            "endings",
            "phases",
        ),
        *("linked", "opening", "rulebook", "hooks", "initial", "places", "sights", "__weakref__"),
        *("copy", "play", "start", "begin", "open_phase", "setup", "score", "legal", "legal_for", "awaited"),
        *("mode", "forms", "values", "tells_twins_apart", "match", "standing", "can_step", "game_class"),
    )

    def __init__(self, rules: Variant, players: int, mode: Mode) -> None:
        self.rules, self.players, self.mode = rules, players, mode
        self.checked = checked = rules.checked
        self.deck, self.layout, self.forms = checked.deck, rules.program.layout, rules.program.forms
        self.narrating, self.tells_twins_apart = mode == "narrating", checked.tells_twins_apart
        self.seats = tuple(range(players))
        self.alone = tuple((seat,) for seat in self.seats)
        self.endings = ("", *(ending.id for ending in checked.endings))
        self.phases = [Phase(phase.id, phase.simultaneous) for phase in checked.phases]
        self.linked = linked = Linked(rules.program, players, mode, partial(Table, self), rules.optimisations)
        self.copy: Callable[[State], State] = linked.function("copy")
        self.play: Callable[[State, int, Move], int | None] = linked.function("play")
        self.start: Callable[[State, int], None] = linked.function("start")
        self.begin: Callable[[State, int], int | None] = linked.function("begin")
        self.open_phase: Callable[[State, int], None] = linked.function("open_phase")
        self.opening: Game | None = None
        self.sights: dict[int | None, list[Sight]] = {}  # by viewer
        self.places, self.values = Places(self.layout, players), Values(self.deck, self.layout)
        self.rulebook = rulebook = RulebookPlugin(self)
        self.hooks = manager_of({"rulebook": rulebook, **rules.plugins}).hook
        # A call through pluggy costs as much as a move, so a hook with one implementation is called directly.
        self.setup: Callable[[State], None] = self._direct(
            "turnout_setup", rulebook.setup, self._hooked_setup
        )
        self.score: Callable[[State, int], Outcome] = self._direct(
            "turnout_score", rulebook.score, self._hooked_score
        )
        self.legal: Callable[[State, int], tuple[Move, ...]]
        self.legal = self._direct("turnout_legal_moves", rulebook.legal_moves_in_turn, self._hooked_moves)
        self.legal_for: Callable[[State, int], tuple[Move, ...]]
        self.legal_for = self._direct("turnout_legal_moves", rulebook.legal_moves, self._hooked_moves)
        self.awaited: Callable[[State], tuple[int, ...]] = self._hooked_awaited  # in a simultaneous phase
        if any(phase.simultaneous for phase in self.phases) or any(
            action.is_asked for action in checked.actions.values()
        ):
            self.awaited = self._direct(
                "turnout_legal_moves", linked.function("awaited"), self._hooked_awaited
            )
        self.standing: Callable[..., Outcome] = rulebook.standing
        self.match = match = self.layout.match and MatchPlay(self, self.layout.match, self.play, self.score)
        if match:
            self.play, self.score, self.standing = match.play, match.score, match.standing
        if self.narrating:
            self.play = partial(narrated, self, self.play)
        self.initial = self._initial_state()
        is_direct = self.legal is rulebook.legal_moves_in_turn and not match
        self.can_step = mode == "plain" and rules.optimisations.stepping and is_direct
        self.game_class: type[Game] | None = None

    def _direct(self, hook: str, only: Any, through_hooks: Any) -> Any:
        return only if len(getattr(self.hooks, hook).get_hookimpls()) == 1 else through_hooks

    def _hooked_setup(self, state: State) -> None:
        self.hooks.turnout_setup(table=Table(self, state, writable=True))

    def _hooked_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        moves = self.hooks.turnout_legal_moves(table=Table(self, state), seat=seat)
        return tuple(dict.fromkeys(parse_move(self, move) for move in moves))

    def _hooked_score(self, state: State, number: int) -> Outcome:
        table, ending = Table(self, state), self.endings[number]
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
        state[layout.OPENER] = 0
        state[layout.MATCH] = Match(1, (0,) * self.players) if self.match else None
        state[layout.FUEL], state[layout.ROUND], state[layout.ASIDE] = limits.FUEL, 1, list(self.deck.pieces)
        try:
            self.linked.function("initial")(state)
        except Exception as error:
            raise self.fault(error) from error
        return state

    def phase(self, state: State) -> Phase:
        """While seats are asked something, any phase is simultaneous."""
        phase = self.phases[state[layout.PHASE]] if self.phases else _NO_PHASE
        return Phase(phase.id, True) if state[layout.PAUSE] else phase

    def _hooked_awaited(self, state: State) -> tuple[int, ...]:
        actions = self.checked.actions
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
        if isinstance(error, MemoryError):  # the machine's fault, which must not end a game
            raise error
        site = self.linked.site_of(error.__traceback__)
        if isinstance(error, Fault):
            cause = str(error)
        elif isinstance(error, ValueError) and "list.remove" in str(error):
            cause = "the piece is not in the zone that it should come from"
        else:
            cause = f"{type(error).__name__}: {error}"
        action = self.checked.actions.get([*site.path.split("."), ""][1]) if site else None
        if isinstance(error, OutOfFuel) and action and any(choice.sizes for choice in action.choices):
            cause += ". Its choice has too many sets to try, so give that an 'at_most' or a shorter 'from'"
        failure = plugin_failures.report(self.rules.plugins, error, _HOOKED) if self.rules.plugins else None
        if failure and site is None:
            return RuleFault(
                f"The plugin '{failure.plugin}' failed in {failure.hook}: {cause}.", failure.plugin
            )
        if site is None:
            culprit = f"A plugin ({', '.join(self.rules.plugins)})" if self.rules.plugins else "A rule"
            return RuleFault(f"{culprit} failed: {cause}.", next(iter(self.rules.plugins), self.rules.id))
        source, line, column = site.position
        place = f"{source.name}:{line}:{column}" if source.text and self.rules.cites_files else site.path
        return RuleFault(
            f"The rule '{site.id}' ({place}) failed: {cause}.", site.id, self.rules.house_rule_of(site.path)
        )


_HOOKED = {
    Machine._hooked_moves.__code__: "turnout_legal_moves",
    Machine._hooked_score.__code__: "turnout_score",
}
