"""The flow of play: set-up, a move and all that follows from it.

`play` and `begin` run until somebody must decide. They return the seat whose turn it is, or None if the game
has ended or awaits several seats at once.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property, partial

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.effects import Steps, asks_to_end_the_turn, names_next_seat
from turnout.core.compiler.module import REFUEL, burning
from turnout.core.compiler.moves import by_action, dispatch, making, triggers_after
from turnout.core.compiler.optimising.unchanged import leave_alone, may_end
from turnout.core.compiler.speech import Lowerings
from turnout.core.compiler.states import filling
from turnout.core.language.effects import Effects
from turnout.core.language.rulebook import Action, Phase
from turnout.core.language.tree import Expr, Node, Site
from turnout.core.nodes import position_of
from turnout.core.runtime import layout
from turnout.core.runtime.layout import ENDS_PHASE, ENDS_TURN

_UNCHECKED_ONCE = 400_000
_ORDER_STEPS = 800
_FEW_ACTIONS = 6  # each gets its own copy of what follows a move
_ENDS = f"S[{layout.ENDS}]"

Causes = tuple[Node, ...] | None  # all the effects that have run since the endings were last tested, if known


class Flow:
    def __init__(self, lowerings: Lowerings) -> None:
        self.lowerings, self.unit, self.plain = lowerings, lowerings.unit, lowerings.plain
        self.rulebook = rulebook = self.unit.rulebook
        self.phases, self.seating = rulebook.phases, rulebook.seating
        self.asks = any(action.is_asked for action in rulebook.actions.values())
        self.round_steps = rulebook.round_steps + _ORDER_STEPS * self.seating.ordered
        self.unit.builders |= {
            "setup": partial(self._define_effects, "setup", rulebook.setup),
            "start": partial(self._define_effects, "start", rulebook.start),
            "open_phase": self._define_open_phase,
            "conclude": self._define_conclude,
            "begin": self._define_begin,
            "play": self._define_play,
        }

    def _site(self, key: str) -> Site:
        return Site(key, key, position_of(self.rulebook.source.get(key, self.rulebook.source)))

    def _paying(self, steps: int) -> Block:
        return [REFUEL, *burning(steps if steps > _UNCHECKED_ONCE else 0)]

    def _define_effects(self, name: str, effects: Effects) -> None:
        self.unit.define(
            name, ["S", "me"], self._paying(self.rulebook.move_steps) + Steps(self.lowerings).block(effects)
        )

    def _test(self, site: Site, test: Expr | None, default: bool) -> str:
        return str(default) if test is None else self.unit.sited_value(site, self.plain.test(test))

    def _is_phase(self, index: int) -> str:
        return self.unit.filled(f"{{PHASE}} == {index}") if len(self.phases) > 1 else "True"

    def _in_phases(self, tests: Iterable[object]) -> str:
        return py.any_of(
            "False" if str(test) == "False" else py.all_of([self._is_phase(n), str(test)])
            for n, test in enumerate(tests)
        )

    def _by_phase(self, body: Callable[[Phase], Block]) -> Block:
        return [
            line
            for index, phase in enumerate(self.phases)
            for line in py.optional(self._is_phase(index), body(phase))
        ]

    def _resets(self, period: str) -> Block:
        resetting = (var for var in self.rulebook.vars.values() if var.resets == period)
        return [line for var in resetting for line in filling(self.plain, var)]

    def _define_open_phase(self) -> None:
        unit, steps = self.unit, Steps(self.lowerings)
        if not self.phases:
            return unit.define("open_phase", ["S", "me"], [])

        def starting(phase: Phase) -> Block:
            return (
                unit.trace(phase.site)
                + unit.tell(f"phase_began(S, {unit.ref(phase.id)})")
                + steps.block(phase.start)
            )

        moving_on = unit.block(
            "if {GO_TO} is not None:\n {PHASE} = {GO_TO}\n {GO_TO} = None\n"
            f"elif {{PHASE}} < {len(self.phases) - 1}:\n {{PHASE}} += 1\n"
            "else:\n {PHASE} = 0\n {ROUND} += 1"
        )
        moving_on += py.indented(self._resets("round"))
        wanted = self._in_phases(self._test(phase.site, phase.when, True) for phase in self.phases)
        body = [
            "while True:",
            *py.indented([*moving_on, *py.guarded(wanted, ["break"]), *burning(self.round_steps)]),
        ]
        body += [
            f"{_ENDS} = 0",
            *py.optional(unit.filled("{STEP}"), self._resets("phase")),
            unit.filled("{STEP} += 1"),
        ]
        unit.define(
            "open_phase", ["S", "me"], unit.sited(self._site("phases"), body + self._by_phase(starting))
        )

    def _define_conclude(self) -> None:
        self.unit.define("conclude", ["S", "me"], self._conclusions)

    @cached_property
    def _conclusions(self) -> Block:
        unit, steps, body = self.unit, Steps(self.lowerings), Block()
        for number, ending in enumerate(self.rulebook.endings, 1):
            body += py.optional(
                unit.filled(f"{{ENDING}} == {number}"), unit.trace(ending.site) + steps.block(ending.effects)
            )
        return body

    def _define_begin(self) -> None:
        settling = self._settle(False, "in_turn", _ENDS)
        self.unit.define(
            "begin", ["S", "me"], [*self._paying(self.round_steps), "in_turn = False", *settling]
        )

    def _define_play(self) -> None:
        unit, rulebook = self.unit, self.rulebook
        body = self._paying(rulebook.move_steps + self.round_steps)
        is_uneventful = self._is_quiet and not (rulebook.after_turn or any(p.after_turn for p in self.phases))
        by_itself = is_uneventful and unit.mode == "plain" and len(rulebook.actions) <= _FEW_ACTIONS
        if by_itself and not self.phases:
            return unit.define("play", ["S", "me", "move"], body + by_action(unit, self._whole_move))
        if unit.optimisations.shortcuts and not self.phases and not self.asks:
            # Every move is made in a turn, and only this function cares what its effects ask to end.
            body += ["ends = 0", *dispatch(self.lowerings, "ends"), *self._settle(True, "True", "ends")]
            return unit.define("play", ["S", "me", "move"], body)
        body += by_action(unit, self._usual_move) if by_itself else dispatch(self.lowerings, _ENDS)
        in_turn = [f"in_turn = {py.negated(self._in_phases(phase.simultaneous for phase in self.phases))}"]
        resuming = unit.block(f"me, in_turn, {_ENDS} = {{asking.resume}}(S, {_ENDS})")
        body += py.guarded(unit.filled("{PAUSE}") if self.asks else "False", resuming, in_turn)
        unit.define("play", ["S", "me", "move"], body + self._settle(True, "in_turn", _ENDS))

    def _whole_move(self, action: Action) -> Block:
        """A move of one action and all that follows it, where there are no phases."""
        causes = (*action.effects, *triggers_after(self.unit, action))
        if not self.seating.drops_out:
            if asks_to_end_the_turn(action.effects):
                return making(self.lowerings, action, "") + self._settle(True, "True", "", causes=causes)
            if not may_end("turn", *causes) and not may_end("phase", *causes):
                ending = self.unit.sited(self._site("turn"), self._endings("False", causes))
                staying = "return me" if action.by == "current" else self.unit.filled("return {CURRENT}")
                return [*making(self.lowerings, action, ""), *ending, staying]
        settling = self._settle(True, "True", "ends", causes=causes)
        return ["ends = 0", *making(self.lowerings, action, "ends"), *settling]

    def _usual_move(self, action: Action) -> Block:
        """A move of one action, and what follows it if the phase goes on."""
        body = making(self.lowerings, action, _ENDS)
        phases = [phase for phase in self.phases if action.phases is None or phase.id in action.phases]
        if not any(phase.until or phase.simultaneous for phase in phases):
            is_plain = "True"
        else:
            is_plain = self._in_phases(p in phases and not (p.until or p.simultaneous) for p in self.phases)
        passing_on = py.all_of([f"{_ENDS} == {ENDS_TURN}", is_plain])
        if is_plain == "False":
            return body
        return body + py.guarded(passing_on, self._settle(True, "True", _ENDS, passing_on=True))

    @cached_property
    def _is_quiet(self) -> bool:
        """Whether nothing can happen as a turn opens."""
        return self._is_steady and not (self.rulebook.turn or any(phase.turn for phase in self.phases))

    @cached_property
    def _is_steady(self) -> bool:
        """Whether a turn that opens with no effect can end neither a phase nor the game."""
        rulebook = self.rulebook
        if not self.unit.optimisations.shortcuts or self.asks:
            return False
        tests = [
            *(phase.until for phase in self.phases),
            *(e.when for e in rulebook.endings if not e.after_turn),
        ]
        reads, asked = self.unit.reads(*tests), set[str]()
        uses_me = reads.me
        while waiting := reads.actions - asked:
            asked |= waiting
            reads |= self.unit.reads(
                *(
                    part
                    for name in waiting
                    for a in [rulebook.actions[name]]
                    for part in (*a.choices, *a.rules)
                )
            )
        changed = {name for name, var in rulebook.vars.items() if var.resets == "turn"}
        return not (
            uses_me
            or reads.opaque
            or any(name in changed or (name[0] == "@" and name not in _STEADY) for name in reads.state)
        )

    def _settle(
        self, playing: bool, in_turn: str, ends: str, passing_on: bool = False, causes: Causes = None
    ) -> Block:
        """All that follows a move. With `passing_on`, or no `ends`, the turn is known to end and no more."""
        unit, rulebook, steps = self.unit, self.rulebook, Steps(self.lowerings, ends)
        phases = () if passing_on else self.phases
        closing = "True" if passing_on or not ends else "closing"
        until = self._in_phases(self._test(phase.site, phase.until, False) for phase in phases)
        phase_ends = f"{ends} & {ENDS_PHASE}" if phases else "False"
        ending_the_phase = py.optional(until, [f"{ends} |= {ENDS_PHASE}"])
        after_turn = steps.block(rulebook.after_turn) + self._by_phase(
            lambda phase: steps.block(phase.after_turn)
        )
        takes_over = unit.block("{CURRENT} = me") * any(
            action.by != "current" for action in rulebook.actions.values()
        )
        body = [*self._interruptions(in_turn, ends), *ending_the_phase]
        if closing == "closing" and in_turn == "True" and not phases and not rulebook.after_turn:
            closing = ends
        body += [f"closing = {py.all_of([in_turn, ends])}"] * (closing == "closing")
        body += py.optional(closing, takes_over + after_turn + ending_the_phase * bool(after_turn))
        body += py.optional(
            phase_ends, self._by_phase(lambda phase: steps.block(phase.finish)) if phases else []
        )
        body += self._endings(closing, causes)
        new_turn = self._new_turn(playing, in_turn, ends, steps)
        going_on = py.guarded(
            py.all_of([in_turn, py.negated(closing)]), unit.block("return {CURRENT}"), new_turn
        )
        going_on = py.guarded(
            self._in_phases(phase.simultaneous for phase in phases), [f"{ends} = 0", "return None"], going_on
        )
        body += py.guarded(phase_ends, self._new_phase(closing) if phases else [], going_on)
        if phases or not self._is_quiet:
            body = ["while True:", *py.indented(body + burning(self.round_steps))]
        return unit.sited(self._site("turn"), body)

    def _interruptions(self, in_turn: str, ends: str) -> Block:
        unit, body = self.unit, Block()
        if self.asks:
            unit.wanted.append("asked")
            body += unit.block(
                f"if asked(S):\n {{asking.pause}}(S, me, {in_turn}, {ends})\n return None\n{{PAUSE}} = None"
            )
        if self.seating.drops_out:
            is_out = f"if {{ORDER}} and {in_turn} and not {ends} and {{CURRENT}} in {{ORDER}}.out:"
            body += unit.block(f"{is_out}\n me = {{CURRENT}}\n {ends} |= {ENDS_TURN}")
        return body

    def _endings(self, closing: str, causes: Causes) -> Block:
        unit, endings = self.unit, self.rulebook.endings
        reached = [unit.filled("{ENDING}") if causes is None or may_end("game", *causes) else "False"]
        for number, ending in enumerate(endings, 1):
            if causes is not None and not ending.after_turn and self._stays_false(ending.when, causes):
                continue
            test = py.all_of(
                [closing if ending.after_turn else "True", self._test(ending.site, ending.when, False)]
            )
            reached += [py.all_of([test, f"(ending := {number})"])] * (test != "False")
        concluding = ["conclude(S, me)"] * bool(self._conclusions)
        unit.wanted += ["conclude"] * bool(concluding)
        over = [*unit.block("{CURRENT} = me"), *concluding, "return None"]
        return py.guarded(
            py.any_of(reached), unit.block("{ENDING} = {ENDING} or ending") * (len(reached) > 1) + over
        )

    def _stays_false(self, test: Expr | None, causes: tuple[Node, ...]) -> bool:
        reads, holder = self.unit.reads(test), self.unit.holder
        # A game that was dealt anew from one seat's view may already meet a secret ending.
        return leave_alone(reads, self.rulebook.zones, *causes) and all(
            holder(name).seen_by == "all" for name in reads.state
        )

    def _following(self) -> tuple[str, str]:
        """The next player, and the rulebook's ring of seats."""
        unit, site = self.unit, self._site("next_player")
        ring = self.plain.value(self.seating.ring) if self.seating.ordered else "None"
        return unit.sited_value(site, self.plain.value(self.seating.next_player)), ring

    def _new_phase(self, closing: str) -> Block:
        unit, (next_player, ring) = self.unit, self._following()
        unit.wanted.append("open_phase")
        by_order = (
            [unit.filled(f"{{NEXT}} = {{order.close_turn}}(S, me, {{N}}, {ring})")]
            if self.seating.ordered
            else []
        )
        plainly = py.guarded(unit.filled("{NEXT} is None"), [unit.filled("{NEXT} = {0}", next_player)])
        naming = py.guarded(unit.filled("{ORDER}") if by_order else "False", by_order, plainly)
        return [*py.guarded(closing, naming), "open_phase(S, me)", "in_turn = False"]

    def _new_turn(self, playing: bool, in_turn: str, ends: str, steps: Steps) -> Block:
        unit, rulebook, (next_player, ring) = self.unit, self.rulebook, self._following()
        body = py.guarded(in_turn, [f"me = {next_player}"], unit.block("me = {CURRENT}"))
        if not playing or self.phases or self._names_next_seat:
            body = py.guarded(
                unit.filled("{NEXT} is not None"), unit.block("me = {NEXT}\n{NEXT} = None"), body
            )
        if self.seating.ordered:
            by_order = unit.block(f"me = {{order.pass_on}}(S, me, {in_turn}, {{N}}, {ring})")
            if unit.optimisations.shortcuts and ring == "None" and not self.phases:
                only_reversed = unit.filled(
                    f"{{ORDER}} is {{order.BACKWARDS}} and {in_turn} and {{NEXT}} is None"
                )
                by_order = py.guarded(only_reversed, [f"me = (me - 1) % {unit.players}"], by_order)
            body = py.guarded(unit.filled("{ORDER}"), by_order, body)
        body += [*unit.block("{CURRENT} = me"), *[f"{ends} = 0"] * (ends == _ENDS or not self._is_quiet)]
        body += [
            *py.optional("True" if playing else unit.filled("{TURN}"), self._resets("turn")),
            unit.filled("{TURN} += 1"),
        ]
        body += unit.tell("turn_began(S, me)")
        body += py.guarded(self._opens_idly(), ["return me"])
        body += steps.block(rulebook.turn) + self._by_phase(lambda phase: steps.block(phase.turn))
        return body + (["return me"] if self._is_quiet else ["in_turn = True"] * (in_turn != "True"))

    def _opens_idly(self) -> str:
        """Whether this turn has no effect to open with, so that the endings need not be tested again."""
        opening = self.rulebook.turn
        tests = [effect.when for effect in opening if effect.when]
        reads = self.unit.reads(*tests)
        if not self._is_steady or self.phases or self.seating.drops_out or reads.fails or reads.opaque:
            return "False"
        return (
            py.negated(py.any_of(map(self.plain.test, tests))) if 0 < len(tests) == len(opening) else "False"
        )

    @cached_property
    def _names_next_seat(self) -> bool:
        return names_next_seat(*self.rulebook.parts)


_STEADY = ("@round", "@phase", "@opener", "@deal_number", "@played_by", "@match_total")  # as a turn opens
