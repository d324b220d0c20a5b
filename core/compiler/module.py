"""The generated functions of one program, for one number of players: their names, source and linking."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from types import TracebackType
from typing import Any, Literal

from turnout.core import limits
from turnout.core.compiler.code import Block, indented, is_simple
from turnout.core.compiler.switches import Optimisations
from turnout.core.language.reads import Reader
from turnout.core.language.tree import Local, Site
from turnout.core.runtime import layout
from turnout.core.runtime.faults import out_of_fuel
from turnout.core.runtime.layout import FUEL

Mode = Literal["plain", "narrating", "tracing"]

REFUEL = f"S[{FUEL}] = {limits.FUEL}"
_BUILT_INS = (
    len,
    range,
    sorted,
    next,
    iter,
    reversed,
    min,
    max,
    abs,
    tuple,
    set,
    list,
    dict,
    map,
    int,
    zip,
    sum,
)
_WORTH_A_LOCAL = 4  # reads
_LOCAL = re.compile(r"\b(?:S|me|v\d+s?)\b")
_ASSIGNED = re.compile(r"^ *(?:for )?((?:v\d+s?(?:, | = ))*v\d+s?),?(?: =| in) ", re.MULTILINE)
_GIVEN_THE_STATE = re.compile(r"(\w+)\(S[,)]")
_SLOT = re.compile(r"\bS\[(\d+)\]")
_CALL = re.compile(r"\w\(")  # only a call can fail
_FIELD = re.compile(r"\{([\w.]+)\}")


def burning(steps: str | int) -> Block:
    return [f"S[{FUEL}] -= {steps}", f"if S[{FUEL}] < 0:", " out_of_fuel()"] if steps else []


class Module:
    """Locals are named v and a number, short-lived ones t, functions f and constants k. A comment that starts
    with @ opens the code of a rule, and a bare @ closes it.
    """

    def __init__(self, players: int, optimisations: Optimisations) -> None:
        self.players, self.optimisations = players, optimisations
        self.reads = Reader()
        self.tables: dict[str, Any] = {}  # what a template knows as {edges.routes} or {table.others}
        self.zone_slots: frozenset[int] = frozenset()
        self.globals: dict[str, Any] = {
            "__builtins__": {
                each.__name__: each for each in (*_BUILT_INS, KeyError, Exception, BaseException)
            },
            "out_of_fuel": out_of_fuel,
        }
        self.sources: list[str] = []
        self.bodies: dict[str, Block] = {"play": [], "legal": []}  # those that are written out elsewhere too
        self._pending: list[str] = []
        self._numbers = itertools.count(1)
        self._names: dict[Local, str] = {}
        self._refs: dict[object, str] = {}
        self._sites: dict[Site, int] = {}
        self._thrifty: set[str] = set()  # functions that never touch the fuel

    def fresh(self, prefix: str = "v") -> str:
        return f"{prefix}{next(self._numbers)}"

    def name(self, local: Local) -> str:
        if local not in self._names:
            self._names[local] = self.fresh()
        return self._names[local]

    def ref(self, value: object) -> str:
        """A name by which generated code reaches an object."""
        key = ("text", value) if isinstance(value, str) else id(value)
        if key not in self._refs:
            self._refs[key] = self.fresh("k")
            self.globals[self._refs[key]] = value
        return self._refs[key]

    def constant(self, value: object) -> str:
        if value is None or isinstance(value, int):
            return f"({value})" if value and value < 0 else str(value)
        if isinstance(value, tuple) and all(item is None or isinstance(item, int) for item in value):
            return repr(value)
        return self.ref(value)

    def filled(self, template: str, *arguments: str, **named: str) -> str:
        """A template of the kind that `Function` describes."""

        def field(match: re.Match[str]) -> str:
            name = match[1]
            if name.isdigit() or name in named:
                return arguments[int(name)] if name.isdigit() else named[name]
            if name.isupper():
                return str(self.players) if name == "N" else f"S[{getattr(layout, name)}]"
            home, _, attribute = name.partition(".")
            holder = (
                self.tables[home] if home in self.tables else import_module(f"turnout.core.runtime.{home}")
            )
            return self.constant(getattr(holder, attribute))

        return _FIELD.sub(field, template)

    def block(self, template: str, *arguments: str, **named: str) -> Block:
        return [self.filled(line, *arguments, **named) for line in template.split("\n") if line]

    def fixed(self, code: str, before: Block) -> str:
        """Works a value out once, adding the statement for that to `before`."""
        if code.isidentifier() or code.isdigit():
            return code
        before.append(f"{(name := self.fresh())} = {code}")
        return name

    def repeatable(self, code: str) -> tuple[str, str]:
        """Code for its first use, and for those after."""
        if is_simple(code):
            return code, code
        held = self.fresh("t")
        return f"({held} := {code})", held

    def sited(self, site: Site, block: Block) -> Block:
        return [f"#@{self._sites.setdefault(site, len(self._sites))}", *block, "#@"] if block else []

    def sited_value(self, site: Site, code: str) -> str:
        return "(" + "\n".join(self.sited(site, [code])) + "\n)" if _CALL.search(code) else code

    def define(self, name: str, parameters: Sequence[str], body: Block, fetches_zones: bool = True) -> None:
        spent = "\n".join(body).replace(REFUEL, "")
        if f"S[{FUEL}]" not in spent and self._thrifty.issuperset(_GIVEN_THE_STATE.findall(spent)):
            self._thrifty.add(name)
            body = [line for line in body if line != REFUEL]
        if name in self.bodies:
            self.bodies[name] = body
        if fetches_zones and self.optimisations.shortcuts:
            body = self.with_zones_fetched(body)
        self._pending.append("\n".join([f"def {name}({', '.join(parameters)}):", *indented(body), ""]))

    def with_zones_fetched(self, body: Block) -> Block:
        """Zones change in place, so each can be fetched once."""
        for slot, reads in Counter(map(int, _SLOT.findall("\n".join(body)))).items():
            if slot in self.zone_slots and reads >= _WORTH_A_LOCAL:
                fetched = (line.replace(f"S[{slot}]", f"zone{slot}") for line in body)
                body = [f"zone{slot} = S[{slot}]", *fetched]
        return body

    def outlined(self, body: Block, first: Sequence[str] = ()) -> tuple[str, list[str]]:
        """Makes statements into a function of `first`, and of the other locals that they need, which it
        gives.
        """
        text = "\n".join(body)
        assigned = {name for names in _ASSIGNED.findall(text) for name in _LOCAL.findall(names)}
        needed = sorted(set(_LOCAL.findall(text)) - assigned - {*first})
        self.define(name := self.fresh("f"), [*first, *needed], body)
        return name, needed

    def call_of(self, body: Block) -> str:
        name, needed = self.outlined(body)
        return f"{name}({', '.join(needed)})"

    def link(self) -> None:
        source, self._pending = "".join(self._pending), []
        if source:
            self.sources.append(source)
            exec(compile(source, f"<rules {len(self.sources)}>", "exec"), self.globals)

    def site_of(self, traceback: TracebackType | None) -> Site | None:
        """The innermost rule that was running. Its line says which, so this costs nothing beforehand."""
        sites, found = list(self._sites), None
        while traceback is not None:
            frame = traceback.tb_frame
            if frame.f_globals is self.globals:
                source = self.sources[int(frame.f_code.co_filename.strip("<rules >")) - 1]
                open_: list[int] = []
                for mark in re.findall(r"#@(\d*)", "\n".join(source.split("\n")[: traceback.tb_lineno - 1])):
                    open_ = [*open_, int(mark)] if mark else open_[:-1]
                found = sites[open_[-1]] if open_ else found
            traceback = traceback.tb_next
        return found
