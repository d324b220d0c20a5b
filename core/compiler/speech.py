"""A rule's words, and what the narrator must know to veil them."""

from __future__ import annotations

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.holding import Keeping, Watching
from turnout.core.compiler.optimising.lowering import Optimising
from turnout.core.compiler.unit import HEARER, Unit
from turnout.core.language import tree
from turnout.core.language.effects import Words
from turnout.core.language.tree import Expr, Local
from turnout.core.runtime.layout import EVERYONE
from turnout.core.runtime.sentences import Blank, sentence_of


class Lowerings:
    """The three ways to lower an expression: to use it at once, to keep it, and to speak of it."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.plain = Optimising(unit)
        self.keeping = Keeping(unit, self.plain)
        self.watching = Watching(unit, self.keeping)
        self._secret = {
            c.local for action in unit.rulebook.actions.values() for c in action.choices if c.secret
        }

    def sentence(self, words: Words | None, published: Expr | None = None) -> str:
        """Code for a `Spoken`, or None. A placeholder that is the `published` value needs no veil."""
        if words is None:
            return "None"
        unit, values = self.unit, [part for part in words.parts if not isinstance(part, str)]
        known = published and tree.shape(tree.unconverted(published))
        parts = (
            p if isinstance(p, str) else Blank(p.type, words.aloud or tree.shape(p) == known)
            for p in words.parts
        )
        body = [
            line
            for index, value in enumerate(values)
            for line in py.guarded(f"which == {index}", [f"return {self.watching.value(value)}"])
        ]
        moved = unit.name(words.moved) if words.moved else "moved"
        function, needed = unit.outlined(body, ["S", "which", moved]) if values else ("None", [])
        return f"({unit.ref(sentence_of(parts))}, {function}, {py.tuple_of(needed)})"

    def spoken(self, words: Words | None, published: Expr | None = None) -> str:
        """For the log, which only one compilation keeps."""
        return self.sentence(words, published) if self.unit.narrating else "None"

    def kept(self, value: Expr, before: Block, name: str = "") -> tuple[str, str]:
        """Works a value out for later effects. Gives its name, and that of who may know it, or None."""
        unit = self.unit
        if isinstance(value, tree.Name) and not value.is_constant:
            code, secret = unit.name(value.local), unit.secrets.get(value.local, "None")
        elif unit.narrating and self.watching.matters(value):
            name = name or unit.fresh()
            before.append(
                f"{name}, {name}s = {HEARER}.bind({self.watching.value(value)}, {_has_faces(value)})"
            )
            return name, f"{name}s"
        else:
            code, secret = self.keeping.value(value), "None"
        if name:
            before.append(f"{name} = {code}")
        return name or unit.fixed(code, before), secret

    def bind(self, local: Local, value: Expr) -> Block:
        before: Block = []
        if not local.is_constant:
            _, secret = self.kept(value, before, self.unit.name(local))
            self.keep_secret(local, secret)
        return before

    def keep_secret(self, local: Local, secret: str) -> None:
        self.unit.secrets.pop(local, None)
        if secret != "None":
            self.unit.secrets[local] = secret

    def publish(self, *values: Expr | None, to: str = str(EVERYONE)) -> Block:
        """Notes that an effect makes these known, where they are named values or a named seat's zones."""
        unit, told = self.unit, Block()
        for value in values if unit.narrating else ():
            value = value and tree.unconverted(value)
            if isinstance(value, tree.Stored) and value.type.is_zone:
                value = value.owner and tree.unconverted(value.owner)
            if isinstance(value, tree.Name) and not value.is_constant and value.local not in self._secret:
                local = value.local
                pieces = unit.name(local) if _has_faces(local) else "None"
                if pieces != "None" or local in unit.secrets:
                    told.append(f"{HEARER}.show({pieces}, {unit.secrets.get(local)}, {to})")
        return told


def _has_faces(value: tree.Value) -> bool:
    """Whether it holds pieces, and not the zones that they lie in."""
    type = value.type
    return type.has_pieces and not (type.is_zone or type.element.is_zone)
