"""The flow of play: set-up, a move and all that follows from it, and the scoring.

`play` and `begin` run until somebody must decide. They return the seat whose turn it is, or None if the game
has ended or is in a simultaneous phase.
"""

from __future__ import annotations

import ast
from typing import Any

from turnout.core.compiler import code as py
from turnout.core.compiler.declarations import filling, refuel, start_of
from turnout.core.compiler.effects import compile_effects
from turnout.core.compiler.effects.registry import caused
from turnout.core.compiler.expressions import condition, evaluate
from turnout.core.compiler.seating import ring
from turnout.core.compiler.unit import Mistake, Scope, Unit
from turnout.core.compiler.values import convert
from turnout.core.compiler.words import tell, trace
from turnout.core.errors import did_you_mean
from turnout.core.language.types import INT, SEAT, list_of
from turnout.core.runtime import asking, layout, order

_SLOTS = {
    name: py.slot(getattr(layout, name))
    for name in ("CURRENT", "TURN", "ROUND", "PHASE", "STEP", "ENDS", "NEXT", "GO_TO", "ENDING")
}

_ORDER_STEPS = 400
_CHAINED_ACTIONS = 12  # an if-else chain nests one deeper for each

_SETTLE = """
    while True:
        IF_ASKED
        IF_OUT
        if UNTIL:
            ENDS |= ENDS_PHASE
        closing = in_turn and ENDS
        if closing:
            if OUT_OF_TURN:
                CURRENT = me
            AFTER_TURN
            if UNTIL_AFTER_TURN:
                ENDS |= ENDS_PHASE
        if PHASE_ENDS:
            FINISH
        ending = ENDINGS
        if ending:
            ENDING = ending
            CURRENT = me
            CONCLUDE
            return None
        if PHASE_ENDS:
            if closing and ORDER:
                NEXT = CLOSE_TURN
            elif closing and NEXT is None:
                NEXT = NEXT_PLAYER
            open_phase(S, me)
            in_turn = False
        elif SIMULTANEOUS:
            ENDS = 0
            return None
        elif in_turn and not closing:
            return CURRENT
        else:
            if ONLY_REVERSED:
                me = (me - 1) % N
            elif ORDER:
                me = PASS_ON
            elif named_next and NEXT is not None:
                me = NEXT
                NEXT = None
            elif in_turn:
                me = NEXT_PLAYER
            else:
                me = CURRENT
            CURRENT = me
            ENDS = 0
            if playing or TURN:
                RESETS
            TURN = TURN + 1
            OPENING
            if NOTHING_CHANGED:
                return me
            in_turn = True
"""
_IF_ASKED = """
    if asked(S):
        PAUSING
        return None
    PAUSE = None
"""
_IF_OUT = """
    if ORDER and in_turn and not ENDS and CURRENT in ORDER.out:
        me = CURRENT
        ENDS |= ENDS_TURN
"""
_OPEN_PHASE = """
    while True:
        if GO_TO is not None:
            PHASE = GO_TO
            GO_TO = None
        elif PHASE < LAST:
            PHASE += 1
        else:
            PHASE = 0
            ROUND += 1
            ROUND_RESETS
        if WANTED:
            break
    ENDS = 0
    if STEP:
        RESETS
    STEP += 1
    START
"""


class Flow:
    def __init__(self, unit: Unit) -> None:
        self.unit, self.book = unit, unit.book
        self.phases: list[dict[str, Any]] = list(self.book.get("phases", ()))
        self.simultaneous = self._in_phases([py.const(bool(p.get("simultaneous"))) for p in self.phases])
        self.asks = any(action.is_asked for action in unit.actions.values())

    def define(self) -> None:
        unit = self.unit
        for name in ("setup", "start"):
            unit.define(name, ["S", "me"], [refuel(), *self._effects(name)])
        self._define_open_phase()
        self._define_conclude()
        settle, shortcut, quiet = self._settle()
        unit.define("begin", ["S", "me"], [refuel(), *py.block("in_turn = False"), *settle])
        moves = self._dispatch()
        in_turn = py.assign(py.name("in_turn"), py.negated(self.simultaneous))
        if self.asks:
            resuming = unit.call(asking.resume, py.name("S"), _SLOTS["ENDS"])
            resumed = py.assign(py.tuple_of([py.name("me"), py.name("in_turn"), _SLOTS["ENDS"]]), resuming)
            in_turn = ast.If(py.slot(layout.PAUSE), [resumed], [in_turn])
        unit.define(
            "play", ["S", "me", "move"], [refuel(), *moves, *self._triggers(), *shortcut, in_turn, *settle]
        )
        unit.functions["begin"].known = {"playing": False, "named_next": True}
        unit.functions["play"].known = {
            "playing": True,
            "named_next": unit.names_next_seat or bool(self.phases),
        }
        if not self.phases and not self.asks:
            unit.functions["play"].known["in_turn"] = True
            unit.functions["play"].body.insert(1, py.assign(_SLOTS["ENDS"], py.const(0)))
            unit.functions["play"].in_locals = {layout.ENDS: "ends"}
            if quiet and all(layout.ENDS in map(py.slot_set_by, a.effects) for a in unit.actions.values()):
                unit.functions["play"].known["closing"] = True
        self._define_scoring()
        self._define_copy()

    def _dispatch(self) -> py.Block:
        """Runs the effects of the move's action."""
        actions = list(self.unit.actions.values())
        dispatch: py.Block = []
        for action in reversed(actions):
            body = [*action.unpacking(py.name("move")), *action.effects]
            test = py.expr("form is F", F=self.unit.ref(action.form))
            if len(actions) > _CHAINED_ACTIONS:
                dispatch = py.guarded(test, body) + dispatch
            else:
                dispatch = body if action is actions[-1] else py.guarded(test, body, dispatch)
        return (
            py.block("form = move.form") if len(actions) > 1 or self.book.get("triggers") else []
        ) + dispatch

    def _effects(self, key: str) -> py.Block:
        return self._compiled(self.unit.scope(), self.book, key)

    def _compiled(self, scope: Scope, node: dict[str, Any], key: str) -> py.Block:
        self.unit.laying_out = key in ("setup", "start", "finish")
        compiled = compile_effects(scope, node.get(key, ()), key)
        self.unit.laying_out = False
        return compiled

    def _scopes(self, section: str) -> list[tuple[Scope, dict[str, Any]]]:
        return [
            (self.unit.scope(section, node["id"], node=node), node) for node in self.book.get(section, ())
        ]

    def _condition(self, scope: Scope, node: dict[str, Any], key: str, default: bool) -> ast.expr:
        if key in node:
            with self.unit.reporting(scope):
                return condition(scope, node[key])
        return py.const(default)

    def _is_phase(self, index: int) -> ast.expr:
        return py.expr("P == I", P=_SLOTS["PHASE"], I=index) if len(self.phases) > 1 else py.const(True)

    def _in_phases(self, tests: list[ast.expr]) -> ast.expr:
        return py.any_of(py.all_of([self._is_phase(index), test]) for index, test in enumerate(tests))

    def _phase_effects(self, key: str) -> py.Block:
        compiled: py.Block = []
        for index, (scope, node) in enumerate(self._scopes("phases")):
            entering = (
                [*trace(scope), *tell(scope, "phase_began", py.const(str(node["id"])))]
                if key == "start"
                else []
            )
            compiled += py.guarded(self._is_phase(index), entering + self._compiled(scope, node, key))
        return compiled

    def _resets(self, period: str) -> py.Block:
        scope, resets = self.unit.scope(), []
        for var in self.unit.layout.vars.values():
            if var.node.get("resets") == period and var.name not in self.unit.broken:
                resets += filling(scope, var, start_of(scope, var).code)
        return resets

    def _define_open_phase(self) -> None:
        wanted = self._in_phases(
            [self._condition(scope, node, "when", True) for scope, node in self._scopes("phases")]
        )
        body = py.block(
            _OPEN_PHASE,
            **_SLOTS,
            LAST=len(self.phases) - 1,
            WANTED=wanted,
            ROUND_RESETS=self._resets("round"),
            RESETS=self._resets("phase"),
            START=self._phase_effects("start"),
        )
        site = self.unit.scope("phases", node=self.book.get("phases")).site
        self.unit.define(
            "open_phase", ["S", "me"], [py.noted(s, site=site) for s in body] if self.phases else []
        )

    def _triggers(self) -> py.Block:
        unit, compiled = self.unit, []
        for scope, node in self._scopes("triggers"):
            with unit.reporting(scope):
                for name in node.get("after", ()):
                    if name not in unit.actions:
                        raise Mistake.at(
                            name, f"'{name}' is not an action.{did_you_mean(name, unit.actions)}"
                        )
                forms = [
                    py.expr("form is F", F=unit.ref(unit.actions[name].form))
                    for name in node.get("after", ())
                ]
                test = py.all_of(
                    [py.any_of(forms or [py.const(True)]), self._condition(scope, node, "when", True)]
                )
                effects = caused(scope, node, compile_effects(scope, node.get("do", ()), "do"))
                compiled += py.guarded(test, trace(scope) + effects)
        return compiled

    def _settle(self) -> tuple[py.Block, py.Block, bool]:
        """All that follows a move; a shortcut for a turn that simply passes on within its phase; and whether
        nothing can happen as a turn opens.
        """
        unit, scope = self.unit, self.unit.scope("turn", node=self.book.get("turn", self.book))
        until = self._in_phases(
            [self._condition(s, node, "until", False) for s, node in self._scopes("phases")]
        )
        endings: list[ast.expr] = [_SLOTS["ENDING"]]
        always = []
        for number, (inner, node) in enumerate(self._scopes("endings"), 1):
            test = self._condition(inner, node, "when", False)
            if node.get("checked") == "after_turn":
                test = py.all_of([py.name("closing"), test])
            else:
                always.append(test)
            if not isinstance(test, ast.Constant) or test.value:
                endings.append(py.either(test, py.const(number), py.const(0)))
        next_player: ast.expr = py.name("me")
        following = unit.scope("next_player", node=self.book.get("next_player"))
        seats: ast.expr = py.const(None)
        with unit.reporting(following):
            next_player = py.noted(evaluate(following, "next_player").code, site=following.site)
            seats = ring(following) if unit.layout.ordered else seats
        state, me, in_turn, players = map(py.name, ("S", "me", "in_turn", "N"))
        held = py.slot(layout.ORDER) if unit.layout.ordered else py.const(False)
        only_reversed: ast.expr = py.const(False)
        if unit.layout.ordered and isinstance(seats, ast.Constant) and not self.phases:
            template = "O is BACKWARDS and in_turn and NEXT is None"
            only_reversed = py.expr(
                template, O=held, BACKWARDS=unit.ref(order.BACKWARDS), NEXT=_SLOTS["NEXT"]
            )
        pausing = [ast.Expr(unit.call(asking.pause, state, me, in_turn, _SLOTS["ENDS"], weight=40))]
        after_turn = self._effects("after_turn") + self._phase_effects("after_turn")
        resets, effects = self._resets("turn"), self._effects("turn") + self._phase_effects("turn")
        quiet = not effects and not self.asks and not self._depends_on_turn([until, *always], resets)
        holes: dict[str, Any] = dict(
            **_SLOTS,
            ENDS_PHASE=layout.ENDS_PHASE,
            IF_ASKED=py.block(_IF_ASKED, PAUSING=pausing, PAUSE=py.slot(layout.PAUSE)) * self.asks,
            IF_OUT=py.block(_IF_OUT, **_SLOTS, ORDER=held, ENDS_TURN=layout.ENDS_TURN) * unit.drops_out,
            ORDER=held,
            ONLY_REVERSED=only_reversed,
            CLOSE_TURN=unit.call(order.close_turn, state, me, players, seats, weight=_ORDER_STEPS),
            PASS_ON=unit.call(order.pass_on, state, me, in_turn, players, seats, weight=_ORDER_STEPS),
            UNTIL=until,
            UNTIL_AFTER_TURN=until if after_turn else py.const(False),
            PHASE_ENDS=py.expr("E & P", E=_SLOTS["ENDS"], P=layout.ENDS_PHASE)
            if self.phases
            else py.const(False),
            AFTER_TURN=after_turn,
            CONCLUDE=py.block("conclude(S, me)") if unit.functions["conclude"].body else [],
            FINISH=self._phase_effects("finish"),
            ENDINGS=ast.BoolOp(ast.Or(), endings) if len(endings) > 1 else endings[0],
            OUT_OF_TURN=py.const(any(action.by != "current" for action in unit.actions.values())),
            NEXT_PLAYER=next_player,
            SIMULTANEOUS=self.simultaneous,
            RESETS=resets,
            OPENING=tell(scope, "turn_began", py.name("me")) + effects,
            NOTHING_CHANGED=py.const(quiet),
        )

        def loop(**known: ast.expr) -> py.Block:
            return [py.noted(py.block(_SETTLE, **holes | known)[0], rarely_repeats=True, site=scope.site)]

        if not (self.phases and quiet and not after_turn):
            return loop(), [], quiet
        plain = self._in_phases(
            [py.const("until" not in p and not p.get("simultaneous")) for p in self.phases]
        )
        passing_on = py.all_of([py.expr("E == T", E=_SLOTS["ENDS"], T=layout.ENDS_TURN), plain])
        moot = dict.fromkeys(("UNTIL", "PHASE_ENDS", "SIMULTANEOUS"), py.const(False))
        shortcut = py.block("in_turn = True") * unit.layout.ordered + loop(**moot, in_turn=py.const(True))
        return loop(), py.guarded(passing_on, shortcut), quiet

    def _depends_on_turn(self, tests: list[ast.expr], resets: py.Block) -> bool:
        """Whether the mere start of a turn could change what these tests say."""
        changed = {layout.CURRENT, layout.TURN, layout.ORDER, *map(py.slot_of, py.walk(*resets))} - {None}
        read = self.unit.slots_read(*tests)
        return "me" in py.names_in(*tests) or read is None or bool(read & changed)

    def _define_conclude(self) -> None:
        body: py.Block = []
        for number, (scope, node) in enumerate(self._scopes("endings"), 1):
            effects = trace(scope) + compile_effects(scope, node.get("do", ()), "do")
            body += py.guarded(py.expr("E == I", E=_SLOTS["ENDING"], I=number), effects)
        self.unit.define("conclude", ["S", "me"], body)

    def _define_scoring(self) -> None:
        """`ranks` gives the scores and then each tie-break, by seat; `winners` those that the rules name, or
        None.
        """
        unit, scoring = self.unit, self.book.get("scoring", {})
        scope = unit.scope("scoring", node=scoring)
        keys: list[ast.expr] = []
        written = [(scope, scoring.get("score", "0"))]
        for tie in scoring.get("ties", ()):
            written.append((scope.inside("ties", tie["id"], node=tie), tie.get("lowest", tie.get("highest"))))
        for inner, text in written:
            with unit.reporting(inner):
                value = evaluate(inner, text)
                try:
                    value = (
                        value
                        if value.type == SEAT and inner is not scope
                        else convert(inner, value, INT, "A score")
                    )
                except Mistake as mistake:
                    raise Mistake.at(text, mistake.message) from None
                keys.append(py.noted(value.code, site=inner.site))
        columns = [unit.fresh() for _ in keys]
        adding = [
            s
            for column, key in zip(columns, keys, strict=True)
            for s in py.block("C.append(X)", C=column, X=key)
        ]
        ranks = [py.assign(column, py.expr("[]")) for column in columns]
        ranks += [py.loop(py.name("me"), py.name("PLAYERS"), adding, unit.max_players)]
        unit.define(
            "ranks", ["S"], [refuel(), *ranks, *py.block("return X", X=py.tuple_of(columns))], query=True
        )
        body = [refuel()]
        for number, (inner, node) in enumerate(self._scopes("endings"), 1):
            body += py.guarded(py.expr("ending == I", I=number), self._winners(inner, node))
        unit.define("winners", ["S", "me", "ending"], body + self._winners(scope, scoring), query=True)

    def _winners(self, scope: Scope, node: dict[str, Any]) -> py.Block:
        if "winners" in node:
            with self.unit.reporting(scope):
                value = evaluate(scope, node["winners"])
                if value.type.name in ("seat", "int", "none"):
                    code = py.expr("(X,)", X=convert(scope, value, SEAT.maybe()).code)
                else:
                    seats = evaluate(scope, node["winners"], list_of(SEAT.maybe()), "'winners'")
                    code = py.expr("(*X,)", X=seats.code)
                return py.block("return X", X=py.noted(code, site=scope.site))
        return []

    def _define_copy(self) -> None:
        body = py.block("twin = S.copy()")
        copier: Any = None
        for holder in (*self.unit.layout.zones.values(), *self.unit.layout.vars.values()):
            is_zone = holder.name in self.unit.layout.zones
            if holder.per and is_zone:
                frame = getattr(holder, "frame", None)
                copier = type(frame.new_grid()).copy if frame else list.copy
                template = "twin[I] = [*map(COPY, S[I])]"
            elif is_zone or (holder.per and not getattr(holder, "derived", False)):
                template = "twin[I] = S[I].copy()"
            else:
                continue
            body += [
                py.noted(s, free=True) for s in py.block(template, I=holder.slot, COPY=self.unit.ref(copier))
            ]
        self.unit.define("copy", ["S"], body + py.block("return twin"))
