"""The functions that make a state, copy it, and read from it what is worked out: scores, winners and vars."""

from __future__ import annotations

from functools import partial

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import Lowering
from turnout.core.compiler.module import REFUEL
from turnout.core.language.rulebook import DeclaredVar, Ending, Scoring
from turnout.core.language.tree import Expr, Site


def filling(plain: Lowering, var: DeclaredVar) -> Block:
    """Gives each owner of a var its first value."""
    unit, holder = plain.unit, plain.unit.layout.vars[var.name]
    assert var.start
    code = plain.value(var.start)
    code = f"[*{code}]" if var.type.name == "list" else code
    return unit.sited(
        var.site,
        [f"S[{holder.slot}] = " + (f"[{code}] * {holder.owners(unit.players)}" if var.per else code)],
    )


class States:
    def __init__(self, plain: Lowering) -> None:
        self.plain, self.unit, self.rulebook = plain, plain.unit, plain.unit.rulebook
        builders = self.unit.builders
        builders |= {"initial": self._define_initial, "copy": self._define_copy}
        builders |= {"ranks": self._define_ranks, "winners": self._define_winners}
        for name, var in self.rulebook.vars.items():
            if var.worked_out is not None:
                function = f"derive{self.unit.layout.vars[name].slot}"
                builders[function] = partial(self._define_derived, function, var.site, var.worked_out)

    def _define_initial(self) -> None:
        unit, body = self.unit, Block()
        for name, declared in self.rulebook.zones.items():
            zone = unit.layout.zones[name]
            empty = f"{unit.ref(zone.frame)}.new_grid()" if zone.frame else "[]"
            if declared.starts_with:
                empty = unit.filled(
                    "{operations.unpack}({ASIDE}, {0})", self.plain.value(declared.starts_with)
                )
            contents = f"[{', '.join([empty] * zone.owners(unit.players))}]" if zone.per else empty
            body += unit.sited(declared.site, [f"S[{zone.slot}] = {contents}"])
        body += [
            line for var in self.rulebook.vars.values() if var.start for line in filling(self.plain, var)
        ]
        unit.define("initial", ["S"], ["me = None", *body], fetches_zones=False)

    def _define_copy(self) -> None:
        unit, body = self.unit, ["twin = S.copy()"]
        for zone in unit.layout.zones.values():
            if zone.per:
                copier = unit.ref(type(zone.frame.new_grid()).copy if zone.frame else list.copy)
                body.append(f"twin[{zone.slot}] = [*map({copier}, S[{zone.slot}])]")
            else:
                body.append(f"twin[{zone.slot}] = S[{zone.slot}].copy()")
        body += [
            f"twin[{var.slot}] = S[{var.slot}].copy()"
            for var in unit.layout.vars.values()
            if var.per and not var.derived
        ]
        unit.define("copy", ["S"], [*body, "return twin"])

    def _number(self, value: Expr) -> str:
        code = self.plain.value(value)
        is_safe = value.type.name != "int" or py.is_simple(code) or code.startswith("len(")
        return code if is_safe else self.plain.whole(code, value.type.optional)

    def _define_derived(self, name: str, site: Site, value: Expr) -> None:
        self.unit.define(
            name, ["S", "me"], [REFUEL, *self.unit.sited(site, [f"return {self._number(value)}"])]
        )

    def _define_ranks(self) -> None:
        """The scores and then each tie-break, by seat."""
        unit, scoring = self.unit, self.rulebook.scoring
        keys = [(scoring.site, scoring.score), *((tie.site, tie.key) for tie in scoring.ties)]
        columns, adding = [unit.fresh() for _ in keys], Block()
        for column, (site, key) in zip(columns, keys, strict=True):
            adding += unit.sited(site, [f"{column}.append({self._number(key) if key else 0})"])
        body = [
            *(f"{column} = []" for column in columns),
            *py.loop("me", unit.filled("{table.players}"), adding),
        ]
        unit.define("ranks", ["S"], [REFUEL, *body, f"return {py.tuple_of(columns)}"])

    def _define_winners(self) -> None:
        """Those that the rules name, or None."""
        body = [REFUEL]
        for number, ending in enumerate(self.rulebook.endings, 1):
            body += py.optional(f"ending == {number}", self._naming(ending))
        self.unit.define("winners", ["S", "me", "ending"], body + self._naming(self.rulebook.scoring))

    def _naming(self, part: Ending | Scoring) -> Block:
        if part.winners is None:
            return []
        code = self.plain.value(part.winners)
        return self.unit.sited(part.site, [f"return {code if code.endswith(',)') else f'(*{code},)'}"])
