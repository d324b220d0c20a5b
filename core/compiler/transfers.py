"""Effects that move pieces, or show them, as Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, assert_never

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import charged_loop
from turnout.core.compiler.optimising import grids
from turnout.core.compiler.speech import Lowerings
from turnout.core.compiler.unit import HEARER
from turnout.core.language import effects, tree
from turnout.core.language.effects import Effects, Take, TakeCount, takes_one
from turnout.core.language.tree import Expr
from turnout.core.runtime import dealing, operations, pieces


class Taken(NamedTuple):
    """Pieces on their way, one or a list, as `Narrator.moved` is told of them."""

    source: str
    pieces: str
    how: str
    place: str = "None"
    named: str = "None"


Deliver = Callable[[Taken], Block]


class Transfers:
    def __init__(self, lowerings: Lowerings, refill_block: Callable[[Effects], Block]) -> None:
        self.lowerings, self.unit, self.plain = lowerings, lowerings.unit, lowerings.plain
        self._refill_block = refill_block

    def lowered(self, effect: effects.Move | effects.Place | effects.Deal | effects.Reveal) -> Block:
        match effect:
            case effects.Move():
                return self._move(effect)
            case effects.Place():
                return self._place(effect)
            case effects.Deal():
                return self._deal(effect)
            case effects.Reveal():
                return self._reveal(effect)
            case _:
                assert_never(effect)

    def _zone(self, zone: Expr, before: Block) -> str:
        """No effect can make it another zone, once this is worked out."""
        code = self.plain.value(zone)
        is_settled = isinstance(zone, tree.Stored) and (zone.owner is None or zone.owner.is_constant)
        return code if is_settled else self.unit.fixed(code, before)

    def _told(self, effect: effects.Move | effects.Place, taken: Taken, target: str, where: str) -> Block:
        unit, one = self.unit, takes_one(effect.take)
        if not unit.narrating:
            return []
        listed = f"[{taken.pieces}]" if one else taken.pieces
        how = f"{unit.ref(taken.how)}, {one}, {taken.place}, {where}, {taken.named}"
        told = unit.tell(
            f"moved(S, me, {taken.source}, {target}, {listed}, {how}, {self.lowerings.spoken(effect.say)})"
        )
        return told + self.lowerings.publish(effect.take.source, effect.to)

    def _move(self, effect: effects.Move) -> Block:
        before: Block = []
        target, one = self._zone(effect.to, before), takes_one(effect.take)

        def deliver(taken: Taken) -> Block:
            under = f"{target}.insert(0, {taken.pieces})" if one else f"{target}[:0] = {taken.pieces}"
            on_top = f"{target}.{'append' if one else 'extend'}({taken.pieces})"
            return [
                under if effect.under else on_top,
                *self._told(effect, taken, target, "0" if effect.under else "-1"),
            ]

        return before + self._take(effect.take, deliver)

    def _place(self, effect: effects.Place) -> Block:
        unit, before = self.unit, Block()
        # A rotation may be worked out from the piece, so both are fixed while that is still where it was.
        grid, cell = self._zone(effect.to, before), unit.fixed(self.plain.value(effect.at), before)
        rotation = self.plain.simplified(effect.rotation)
        turns = (
            str(rotation.constant % 4)
            if rotation.is_constant
            else unit.fixed(f"{self.plain.value(rotation)} % 4", before)
        )

        def deliver(taken: Taken) -> Block:
            putting = [f"{grid}.put({taken.pieces}, {cell}, {turns})"]
            if (
                (frame := unit.bit_frame(effect.to.type.zones))
                and turns == "0"
                and unit.optimisations.shortcuts
            ):
                putting = grids.put(unit, frame, grid, taken.pieces, cell, putting)
            return putting + self._told(effect, taken, grid, cell)

        return before + self._take(effect.take, deliver)

    def _take(self, take: Take, deliver: Deliver) -> Block:
        """Takes pieces out of their zone and, if there are any, hands them to `deliver`."""
        unit, before, taken = self.unit, Block(), self.unit.fresh()
        source = self._zone(take.source, before) if take.source else ""
        on_a_grid = take.source is not None and take.source.type.is_grid

        def many(code: str, how: str, then: Block | None = None) -> Block:
            return [
                *before,
                f"{taken} = {code}",
                *py.guarded(taken, [*(then or ()), *deliver(Taken(source, taken, how))]),
            ]

        def lifting(cells: str) -> str:
            return f"{unit.ref(operations.lift_each)}(S, {source}, {cells})"

        match take:
            case effects.TakeCount() if takes_one(take):
                return before + self._take_one(take, source, deliver)
            case effects.TakeCount():
                how, count = "bottom" if take.bottom else "top", self.plain.value(take.count)
                taking = unit.ref(operations.take_bottom if take.bottom else operations.take_top)
                if on_a_grid or not take.refills:
                    return many(
                        lifting(f"{taking}([*{source}.pieces], {count})")
                        if on_a_grid
                        else f"{taking}({source}, {count})",
                        how,
                    )
                popping = [
                    f"if not {source}:",
                    " break",
                    f"{taken}.append({source}.pop({'0' * take.bottom}))",
                ]
                turns = f"range(min({count}, {take.source.size}))"
                each = charged_loop(unit, "_", turns, take.charge, self._refill(take, source) + popping)
                return [
                    *before,
                    f"{taken} = []",
                    *each,
                    *py.guarded(taken, deliver(Taken(source, taken, how))),
                ]
            case effects.TakeAll():
                return (
                    many(lifting(f"{source}.pieces"), "all")
                    if on_a_grid
                    else many(f"{source}[:]", "all", [f"{source}.clear()"])
                )
            case effects.TakeAt() if not takes_one(take):
                return many(lifting(self.plain.value(take.place)), "place")
            case effects.TakeAt():
                place = unit.fixed(self.plain.value(take.place), before)
                there = (
                    f"{place} in {source}.pieces"
                    if on_a_grid
                    else f"{unit.ref(operations.item_at)}({source}, {place})"
                )
                lifted = f"{taken} = {source}.{'lift' if on_a_grid else 'pop'}({place})"
                test = there if take.if_there else place if take.place.type.optional else "True"
                return before + py.guarded(test, [lifted, *deliver(Taken(source, taken, "place", place))])
            case effects.TakeNamed():
                return before + self._take_named(take, source, deliver)
            case _:
                assert_never(take)

    def _take_one(self, take: TakeCount, source: str, deliver: Deliver) -> Block:
        piece, cell, how = self.unit.fresh(), self.unit.fresh(), "bottom" if take.bottom else "top"
        if take.source.type.is_grid:
            end = f"next({'iter' if take.bottom else 'reversed'}({source}.pieces))"
            lifting = [f"{cell} = {end}", f"{piece} = {source}.lift({cell})"]
            return py.guarded(f"{source}.pieces", lifting + deliver(Taken(source, piece, how, cell)))
        popping = [f"{piece} = {source}.pop({'0' * take.bottom})", *deliver(Taken(source, piece, how))]
        return self._refill(take, source) + py.guarded(source, popping)

    def _take_named(self, take: effects.TakeNamed, source: str, deliver: Deliver) -> Block:
        unit, before, what = self.unit, Block(), take.pieces
        named, secret = self.lowerings.kept(what, before)
        taken, place = unit.fresh(), unit.fresh()
        from_a_pile = take.source is not None and take.source.type.name == "pile"
        is_chosen = any(
            tree.is_name_of(what, c.local) for a in unit.rulebook.actions.values() for c in a.choices
        )
        # Format 1 did not tell twins apart, and took the lowest of any piece whose zone went without saying.
        is_lowest = (is_chosen and from_a_pile) if source else unit.rulebook.format == 1
        topmost = max(unit.rulebook.deck.counts) > 1 and not is_lowest
        if not takes_one(take):
            zone, run = unit.fresh(), unit.fresh()
            lifting = [f"{taken} = {unit.ref(pieces.lift_named)}(S, {zone}, {run})"]
            runs = f"[({source}, {named})]" if source else f"{unit.ref(pieces.by_zone)}({named})"
            delivering = deliver(Taken(zone, taken, "named", named=f"({run}, {secret if source else None})"))
            return before + py.loop(f"{zone}, {run}", runs, lifting + py.guarded(taken, delivering))
        if from_a_pile and not (topmost or unit.narrating or unit.rulebook.tracks_pieces):
            body = [f"{source}.remove({named})", *deliver(Taken(source, named, "named"))]
        else:
            body = []
            source = source or unit.fixed(f"{unit.ref(pieces.zone_of)}({named})", body)
            body.append(f"{place} = {unit.ref(pieces.place_of)}({source}, {named}, {topmost})")
            body.append(f"{taken} = {unit.ref(pieces.lift)}({source}, {place})")
            body += deliver(Taken(source, taken, "named", place, f"({named}, {secret})"))
        return before + py.guarded(named if what.type.optional else "True", body)

    def _refill(self, take: TakeCount, pile: str) -> Block:
        """Runs the pile's `when_empty` if it is, as its owner."""
        unit, refilling = self.unit, Block()
        for refill in take.refills:
            zone, body = unit.layout.zones[refill.zone], self._refill_block(refill.body)
            if zone.per:
                owner, was = unit.fresh(), unit.fresh()
                finding = (
                    f"{owner} = {unit.ref(dealing.owner_of)}(S, {unit.ref(zone)}, {pile}, me, {unit.players})"
                )
                refilling += [
                    finding,
                    *py.guarded(
                        f"{owner} is not None", [f"{was} = me", f"me = {owner}", *body, f"me = {was}"]
                    ),
                ]
            else:
                is_this_one = (
                    "True" if len(take.source.type.zones or ()) == 1 else f"{pile} is S[{zone.slot}]"
                )
                refilling += py.optional(is_this_one, body)
        return py.optional(py.negated(pile), refilling)

    def _deal(self, effect: effects.Deal) -> Block:
        unit, take, before = self.unit, effect.take, Block()
        source, hands = self._zone(take.source, before), f"S[{unit.layout.zones[effect.to].slot}]"
        dealt, seats, seat = unit.fresh(), "None", unit.fresh()
        count = self.plain.value(take.count)
        if effect.player is None and not take.refills:
            before.append(f"{dealt} = {unit.ref(operations.deal)}({source}, {hands}, {count})")
        else:
            counts, seats, player = (
                unit.fresh(),
                unit.fresh(),
                unit.name(effect.player) if effect.player else "",
            )
            if effect.player is None:
                wanted = f"[{count}] * len({hands})"
            else:
                counting = [f"me = {player}"] * effect.as_me + [f"{counts}.append({count})"]
                wanted = unit.call_of(
                    [f"{counts} = []", *py.loop(player, f"range(len({hands}))", counting), f"return {counts}"]
                )
            giving = [
                f"{dealt}.append({source}.pop())",
                f"{hands}[{seat}].append({dealt}[-1])",
                f"{seats}.append({seat})",
            ]
            each = self._refill(take, source) + py.guarded(source, giving)
            turns = f"{unit.ref(dealing.receivers)}({wanted}, {take.source.size})"
            before += [
                f"{dealt} = []",
                f"{seats} = []",
                *charged_loop(unit, seat, turns, take.charge + 20, each),
            ]
        return before + unit.tell(
            f"dealt(S, me, {source}, {hands}, {dealt}, {self.lowerings.spoken(effect.say)}, {seats})"
        )

    def _reveal(self, effect: effects.Reveal) -> Block:
        """Its values are worked out whether or not anyone listens, so that all compilations fail alike."""
        unit, before, shown = self.unit, Block(), effect.shown
        if not unit.narrating:
            return [
                self.plain.value(each) for each in (shown, effect.to) if each and (unit.reads(each).fails)
            ]
        if isinstance(shown, tree.Name) or self.lowerings.watching.matters(shown) or shown.is_constant:
            value, secret = self.lowerings.kept(shown, before)
        else:  # in the open already, but the event says where
            value, secret = unit.fixed(self.lowerings.watching.lowered(shown), before), "None"
        seats = unit.fixed(self.plain.value(effect.to), before) if effect.to else "None"
        listed = f"{HEARER}.pieces(S, {value})" if shown.type.is_zone else value
        zone, say = value if shown.type.is_zone else None, self.lowerings.spoken(effect.say)
        told = f"revealed(S, me, {listed}, {secret}, {zone}, {seats}, {say})"
        return before + unit.tell(told)
