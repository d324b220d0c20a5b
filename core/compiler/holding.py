"""Expressions whose values are kept while effects run, so that their pieces must stay the pieces that they
are.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from turnout.core.compiler.expressions import Lowering
from turnout.core.compiler.unit import HEARER, Unit
from turnout.core.language import tree
from turnout.core.language.tree import Expr, Local
from turnout.core.runtime.pieces import Lens


class Keeping(Lowering):
    """A list of a zone's pieces is a copy and, where the rulebook tracks them, each is `Held`."""

    def __init__(self, unit: Unit, plain: Lowering) -> None:
        super().__init__(unit)
        self.plain = plain

    @cached_property
    def lens(self) -> str | None:
        unit = self.unit
        return unit.ref(Lens(unit.rulebook.tells_twins_apart)) if unit.rulebook.tracks_pieces else None

    def value(self, node: Expr) -> str:
        return super().value(node) if self.matters(node) else self.instead(node)

    def matters(self, node: Expr) -> bool:
        return node.type.has_pieces

    def instead(self, node: Expr) -> str:
        return self.plain.value(node)

    def _reads_through_lens(self, zone: Expr) -> bool:
        return self.lens is not None and zone.type.name != "sketch"

    def end_of(self, zone: Expr, top: bool) -> str:
        if self._reads_through_lens(zone):
            return f"{self.lens}.end(S, {self.value(zone)}, {top})"
        return super().end_of(zone, top)

    def piece_at(self, zone: Expr, place: Expr) -> str:
        if self._reads_through_lens(zone):
            return f"{self.lens}.at(S, {self.value(zone)}, {self.value(place)})"
        return super().piece_at(zone, place)

    def pieces_of(self, zone: Expr) -> str:
        if self._reads_through_lens(zone):
            return f"{self.lens}.pieces(S, {self.value(zone)})"
        return super().pieces_of(zone) if zone.type.is_grid else f"{self.paid(zone)}[:]"

    def argument(self, node: tree.Call, index: int) -> str:
        code, argument = super().argument(node, index), node.arguments[index]
        gives_its_pieces = argument.type.is_grid and node.type.has_pieces and not node.type.is_zone
        return (
            f"{self.lens}.grid(S, {code})"
            if gives_its_pieces and self._reads_through_lens(argument)
            else code
        )


class Watching(Keeping):
    """The narrator is told of each secret as it is read, and so knows who may know the value."""

    def __init__(self, unit: Unit, keeping: Keeping) -> None:
        super().__init__(unit, keeping)
        self.lens = HEARER
        holders = (*unit.rulebook.zones.values(), *unit.rulebook.vars.values())
        self._hidden = {holder.name for holder in holders if holder.seen_by != "all"}
        self._private = {name for name, action in unit.rulebook.actions.items() if action.known_to != "all"}

    def matters(self, node: Expr) -> bool:
        reads = self.unit.reads(node)
        veiled = any(local.type.has_pieces or local in self.unit.secrets for local in reads.locals)
        return veiled or reads.opaque or bool(reads.state & self._hidden or reads.actions & self._private)

    def lowered(self, node: Expr) -> str:
        unit, vars_ = self.unit, self.unit.rulebook.vars
        match node:
            case tree.Stored(name, owner) if name in vars_ and name in self._hidden:
                return self._read(name, owner, lambda seat: self.stored(name, seat))
            case tree.Derived(helper, owner) if (
                helper.name in vars_ and "seen_by" in vars_[helper.name].source
            ):
                return self._read(helper.name, owner, lambda seat: self._declared(node, seat or "me"))
            case tree.Can(action) if action in self._private:
                first, again = unit.repeatable(self.value(node.seat))
                known_to = f"1 << {again}" if unit.rulebook.actions[action].known_to == "mover" else "0"
                return f"{HEARER}.known_to({unit.can(action)}(S, {first}), {known_to})"
            case tree.Call(function) if function.needs == "chance" and node.type.name == "piece":
                return f"{HEARER}.drawn(S, {super().lowered(node)})"
            case tree.PluginCall():
                return f"{HEARER}.known_to({super().lowered(node)}, 0)"
        return super().lowered(node)

    def _read(self, name: str, owner: Expr | None, read: Callable[[str | None], str]) -> str:
        first, again = self.unit.repeatable(self.value(owner)) if owner else (None, None)
        index = self.owner_index(name, again) if again else None
        return f"{HEARER}.read({read(first)}, {self.unit.ref(self.unit.holder(name))}, {index})"

    def _declared(self, node: tree.Derived, seat: str) -> str:
        """What a var with its own `seen_by` tells is for that to say. One that is a zone stays the zone."""
        return self.plain.helper_call(node.helper, [], seat)

    def local(self, local: Local) -> str:
        name = super().local(local)
        return f"{HEARER}.recall({name}, {self.unit.secrets[local]})" if local in self.unit.secrets else name

    def seen(self, node: Expr) -> str:
        code = self.value(node)
        if not node.type.has_pieces or not self.matters(node):
            return code
        return f"{HEARER}.look_over(S, {code})" if node.type.is_zone else f"{HEARER}.look({code})"

    def zone(self, node: Expr) -> str:
        """What may be an imagined grid has no faces of its own, so it is looked over whole."""
        return self.seen(node) if node.type.name == "sketch" else self.value(node)
