"""Effects as Python."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, assert_never

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import charged_loop
from turnout.core.compiler.module import burning
from turnout.core.compiler.speech import Lowerings
from turnout.core.compiler.transfers import Transfers
from turnout.core.compiler.unit import HEARER
from turnout.core.language import effects, tree
from turnout.core.language.effects import Effect, Effects, Target
from turnout.core.language.tree import Expr, Site
from turnout.core.runtime import authorship, chance, layout, operations

_SAFE_STEP = 1_000  # no game lasts long enough to overflow in steps this small
_SPEAK_FOR_THEMSELVES = (effects.Move, effects.Place, effects.Deal, effects.Reveal, effects.Roll)


class Steps:
    """`ends` is where effects note what they ask to end. `of_an_action` says that `me` is making a move."""

    def __init__(
        self, lowerings: Lowerings, ends: str = f"S[{layout.ENDS}]", of_an_action: bool = False
    ) -> None:
        self.lowerings, self.unit, self.plain = lowerings, lowerings.unit, lowerings.plain
        self.ends, self.of_an_action = ends, of_an_action

    def block(self, body: Effects) -> Block:
        lowered: Block = []
        for effect in body:
            test = self.plain.test(effect.when) if effect.when else "True"
            if test != "False":
                lowered += self.unit.sited(effect.site, py.guarded(test, self._whole(effect)))
        return lowered

    def _whole(self, effect: Effect) -> Block:
        unit = self.unit
        body = [*unit.trace(effect.site), *self._lowered(effect)]
        has_spoken = isinstance(effect, _SPEAK_FOR_THEMSELVES) or (
            isinstance(effect, effects.Command) and effect.verb.told
        )
        if effect.say and not has_spoken and unit.narrating:
            said = unit.tell(f"said(S, me, {self.lowerings.spoken(effect.say, self._published(effect))})")
            body = [*unit.tell("summing_up(S, 1)"), *body, *unit.tell("summing_up(S, -1)"), *said]
        return self.caused(effect.site, effect.source, body + self._noting_who_played(effect))

    def caused(self, site: Site, source: Mapping[str, Any], body: Block) -> Block:
        """Tells the narrator which house rule the events of an effect or a trigger come from."""
        unit = self.unit
        if not unit.narrating:
            return body
        cause = {key: str(value) for key, value in source.get("cause", {}).items()}
        if house_rule := unit.program.author_of(site.path):
            cause.setdefault("house_rule", house_rule)
        return (
            [*unit.tell(f"caused_by(S, {unit.ref(cause)})"), *body, *unit.tell("caused_by(S, None)")]
            if cause
            else body
        )

    def _noting_who_played(self, effect: Effect) -> Block:
        unit, source = self.unit, effect.source
        keyword = (
            effect.verb.keyword if isinstance(effect, effects.Command) and effect.verb.moves_pieces else ""
        )
        if not unit.layout.watched or not (
            keyword or isinstance(effect, effects.Move | effects.Place | effects.Deal)
        ):
            return []
        how = source.get("take") == "bottom", source.get("put") == "bottom", keyword in ("shuffle", "swap")
        seat = "me" if self.of_an_action and keyword != "gather" else "None"
        noting = f"{unit.ref(authorship.note)}(S, {unit.ref(unit.layout.watched)}, {seat}, {how})"
        return [*burning(2 * len(unit.deck.pieces)), noting]

    def _lowered(self, effect: Effect) -> Block:
        unit, plain, lowerings = self.unit, self.plain, self.lowerings
        match effect:
            case effects.Say():
                return []
            case effects.If():
                test = plain.test(effect.test)
                then = self.block(effect.then) if test != "False" else []
                return py.guarded(test, then, self.block(effect.otherwise) if test != "True" else [])
            case effects.While():
                body = [*burning(effect.charge), *self.block(effect.body)]
                return [f"while {plain.test(effect.test)}:", *py.indented(body)]
            case effects.Repeat():
                turns = f"range(min({plain.value(effect.times)}, {limits.FUEL}))"
                return charged_loop(unit, "_", turns, effect.charge, self.block(effect.body))
            case effects.ForEach():
                return self._for_each(effect)
            case effects.Let(binding):
                return lowerings.bind(binding.local, binding.value)
            case effects.Run():
                before = [
                    line for each in effect.arguments for line in lowerings.bind(each.local, each.value)
                ]
                return before + self.block(effect.body)
            case effects.RunPlugin():
                return [plain.value(effect.call)]
            case effects.Set():
                return self._set(effect)
            case effects.Change():
                return self._change(effect)
            case effects.Roll():
                return self._roll(effect)
            case effects.End("game"):
                number = [ending.id for ending in unit.rulebook.endings].index(effect.ending or "") + 1
                return unit.block(f"{{ENDING}} = {{ENDING}} or {number}")
            case effects.End():
                what = layout.ENDS_TURN if effect.what == "turn" else layout.ENDS_PHASE
                return [f"{self.ends} {'=' if self.ends == 'ends' else '|='} {what}"] if self.ends else []
            case effects.GoTo():
                index = [phase.id for phase in unit.rulebook.phases].index(effect.phase)
                return [f"{self.ends} |= {layout.ENDS_PHASE}", *unit.block(f"{{GO_TO}} = {index}")]
            case effects.Move() | effects.Place() | effects.Deal() | effects.Reveal():
                return Transfers(lowerings, Steps(lowerings, self.ends).block).lowered(effect)
            case effects.Command():
                return self._command(effect)
            case _:
                assert_never(effect)

    def _for_each(self, effect: effects.ForEach) -> Block:
        unit, loop, before = self.unit, effect.loop, Block()
        items, secret = self.lowerings.kept(loop.items, before)
        name = unit.name(loop.local)
        self.lowerings.keep_secret(loop.local, "None" if secret == "None" else f"{name}s")
        each = [] if secret == "None" else [f"{name}s = {HEARER}.part_of({secret})"]
        body = each + self.block(effect.body)
        if (
            not (body or unit.reads(loop.items).fails or unit.reads(loop.items).opaque)
            and unit.optimisations.shortcuts
        ):
            return []
        return before + charged_loop(unit, name, items, loop.charge, body)

    def _command(self, effect: effects.Command) -> Block:
        unit, verb, before = self.unit, effect.verb, Block()
        arguments = [self.plain.value(argument) for argument in effect.arguments]
        if verb.told and unit.narrating:
            arguments = [unit.fixed(argument, before) for argument in arguments]
            told = unit.tell(unit.filled(verb.told, *arguments, say=self.lowerings.spoken(effect.say)))
        else:
            told = []
        seats = (each for each in effect.arguments if not each.type.has_pieces)
        return [*before, *unit.block(verb.python, *arguments), *told, *self.lowerings.publish(*seats)]

    def _held(self, target: Target, before: Block) -> tuple[str, str | None]:
        """The var, and the index of its owner."""
        if target.owner is None:
            return self.plain.stored(target.name, None), None
        seat = self.unit.fixed(self.plain.value(target.owner), before)
        return self.plain.stored(target.name, seat), self.plain.owner_index(target.name, seat)

    def _assigning(self, effect: effects.Set | effects.Change, new_value: Any) -> Block:
        """`new_value` makes the code for it, from the code for the old one."""
        unit, target, before = self.unit, effect.target, Block()
        (held, owner), var = self._held(target, before), unit.layout.vars[target.name]
        if target.index is None:
            before.append(f"{held} = {new_value(held)}")
        else:
            index = unit.fixed(self.plain.value(target.index), before)
            item = new_value(f"{unit.ref(operations.item_at)}({held}, {index})")
            whole = f"{unit.ref(operations.paid_for)}(S, {held}, 1)"
            before.append(f"{held} = {unit.ref(operations.with_item)}({whole}, {index}, {item})")
        value = effect.value if isinstance(effect, effects.Set) else effect.amount
        audience = f"{unit.ref(var)}.audience({owner}, {unit.players})" if unit.narrating else ""
        return before + self.lowerings.publish(
            None if value.type.element.name == "piece" else value, target.owner, to=audience
        )

    def _published(self, effect: Effect) -> Expr | None:
        """The value that an effect writes where all can see it, if it is the same afterwards."""
        if not isinstance(effect, effects.Set | effects.Change):
            return None
        name, value = effect.target.name, effect.value if isinstance(effect, effects.Set) else effect.amount
        reads = self.unit.reads(value)
        is_the_same = name not in reads.state and not reads.actions and not reads.opaque
        return value if is_the_same and self.unit.layout.vars[name].seen_by == "all" else None

    def _set(self, effect: effects.Set) -> Block:
        unit, value = self.unit, effect.value
        code, type = self.plain.value(value), value.type
        # A var outlasts the move and goes into snapshots, so it holds only kinds.
        may_be_held = type.has_pieces and (unit.narrating or unit.rulebook.tracks_pieces)
        if type.name == "list":
            code = self.plain.paid(value, 1, code)
            code = f"[*map(int, {code})]" if may_be_held else f"[*{code}]"
        elif may_be_held:
            first, again = unit.repeatable(code)
            code = f"({first} and int({again}))"
        elif type.name == "int" and not py.is_simple(code):
            code = self.plain.whole(code, type.optional)
        return self._assigning(effect, lambda _: code)

    def _change(self, effect: effects.Change) -> Block:
        plain, target, amount = self.plain, effect.target, effect.amount
        may_be_none = target.index is not None or self.unit.layout.vars[target.name].type.optional
        written = (
            str(effect.source.get("increase", effect.source.get("decrease"))) if target.index else target.name
        )

        def changed(old: str) -> str:
            old = plain.some(old, written) if may_be_none else old
            code = f"({old} {effect.operator} {plain.value(amount)})"
            return code if amount.is_constant and abs(amount.constant) <= _SAFE_STEP else plain.whole(code)

        return self._assigning(effect, changed)

    def _roll(self, effect: effects.Roll) -> Block:
        unit, before = self.unit, Block()
        held, owner = self._held(effect.target, before)
        dice = f"{unit.ref(operations.numbers)}(S, 1, {self.plain.value(effect.count)})"
        count = f"len({unit.ref(operations.paid_for)}(S, {dice}, 4))"
        before.append(
            f"{held} = {unit.ref(chance.roll)}(S, {unit.constant(unit.deck.dice[effect.die])}, {count})"
        )
        var, say = unit.ref(unit.layout.vars[effect.target.name]), self.lowerings.spoken(effect.say)
        return before + unit.tell(f"rolled(S, me, {unit.ref(effect.die)}, {held}, {var}, {owner}, {say})")


def asks_to_end_the_turn(body: Effects) -> bool:
    """Whatever happens."""
    return any(isinstance(each, effects.End) and each.what == "turn" and each.when is None for each in body)


def names_next_seat(*roots: tree.Node) -> bool:
    return any(
        isinstance(node, effects.Command) and node.verb.keyword == "next" for node in tree.walk(*roots)
    )
