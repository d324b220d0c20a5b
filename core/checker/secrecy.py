"""Refuses what would leak, settles who sees what is worked out, and lists what the rules disclose."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple, assert_never

from msgspec.structs import replace

from turnout.core.checker.changes import changed_by, only_rolled, outside_actions
from turnout.core.checker.guards import Guard, Is, guard_for, is_sure, opposite
from turnout.core.checker.knowledge import Informer, Knowledge, Setting, Source, Sources, looked_at
from turnout.core.checker.scopes import Checker, Mistake, problem_at
from turnout.core.checker.whereabouts import sought
from turnout.core.language import effects, tree
from turnout.core.language.effects import Effect, Effects
from turnout.core.language.rulebook import (
    Action,
    Choice,
    DeclaredVar,
    Disclosure,
    Ending,
    Phase,
    Rulebook,
    Trigger,
)
from turnout.core.language.tree import Expr, Local, Site

Guards = tuple[Guard, ...]  # the conditions under which an effect runs


class Write(NamedTuple):
    effect: Effect
    var: DeclaredVar
    value: Knowledge
    guards: Guards
    decided_by: Sources


def with_secrets_kept(checker: Checker, rulebook: Rulebook, actions: Sequence[Action]) -> Rulebook:
    """`actions` come each after those that it asks about."""
    audit = Audit(checker, rulebook)
    checked = {action.name: audit.action(action) for action in actions}
    for body in outside_actions(rulebook):
        audit.run(body, audit.anybodys)
    parts: list[Trigger | Ending | Phase] = [*rulebook.triggers, *rulebook.endings, *rulebook.phases]
    for part in parts:
        audit.decision(part.site, part.when, audit.anybodys)
    for phase in rulebook.phases:
        audit.decision(phase.site, phase.until, audit.anybodys)
    vars_ = {name: audit.derived(var) for name, var in rulebook.vars.items()}
    audit.judge_writes()
    return replace(
        rulebook,
        actions={name: checked[name] for name in rulebook.actions},
        vars=vars_,
        disclosures=tuple(audit.disclosures.values()),
    )


def _names(sources: Iterable[Source]) -> tuple[str, ...]:
    return tuple(sorted({source.name for source in sources if source.kind != "choice"}))


def _spelt(sources: Iterable[Source]) -> str:
    kinds = {"moves": "whether a seat can {}", "plugin": "a plugin's {}", "choice": "the choice '{}'"}
    return " and ".join(sorted({kinds.get(source.kind, "'{}'").format(source.name) for source in sources}))


class Audit:
    def __init__(self, checker: Checker, rulebook: Rulebook) -> None:
        self.checker, self.rulebook = checker, rulebook
        self.informer = Informer(rulebook, checker.reads, only_rolled(rulebook))
        self.anybodys = Setting(self.informer.mover, {})
        self.disclosures: dict[tuple[str, str], Disclosure] = {}
        self._hidden_writes: list[Write] = []  # of what stays hidden, with only that in their values
        self._writes: list[Write] = []  # those of the list of effects at hand
        self._opened: dict[Hashable, list[Guards]] = {}  # by symbol, when it shows that value to all
        self._offers: dict[Local, tuple[Any, ...]] = {}
        self._guards: Guards = ()
        self._decided_by: Sources = frozenset()
        self._changes = 0

    def _disclose(self, kind: Any, site: Site, sources: Iterable[Source], message: str) -> None:
        problem = problem_at(site, Mistake(message))
        self.disclosures.setdefault((kind, site.path), Disclosure(kind, site.path, _names(sources), problem))

    def _refuse(self, site: Site, written: object, message: str) -> None:
        if self.checker.is_strict:
            self.checker.report(site, Mistake.at(written, message))

    def _unknown_to_mover(self, sources: Sources) -> list[Source]:
        return [source for source in sources if not self.informer.is_known(source, lambda _, me: (me,))]

    def decision(self, site: Site, test: Expr | None, setting: Setting) -> Sources:
        sources = self.informer.of(test, setting).sources if test else frozenset()
        if hidden := [source for source in sources if source.kind != "choice"]:
            self._disclose(
                "decides", site, hidden, f"This is decided by {_spelt(hidden)}, which not all can see."
            )
        return sources

    def action(self, action: Action) -> Action:
        informer, phases = self.informer, self.rulebook.phases
        together = any(phase.simultaneous and phase.id in (action.phases or [phase.id]) for phase in phases)
        in_turn = action.by == "current" and not together and not action.is_asked
        setting, needed = (
            self.anybodys._replace(current=informer.mover.seats if in_turn else None),
            set[Source](),
        )
        for level, choice in enumerate((None, *action.choices)):
            if choice:
                needed |= self.decision(choice.site, choice.when, setting)
                offered = self._offer(choice, informer.given(filter(None, [choice.when]), setting))
                needed |= offered.sources
                setting = setting.binding(choice.local, _chosen(choice, offered))
            for rule in (rule for rule in action.rules if rule.level == level):
                for test in (rule.when, *(way.test for way in rule.ways)):
                    needed |= self.decision(rule.site, test, setting)
                if rule.when is None and len(rule.ways) == 1 and not rule.if_able:
                    setting = informer.given([rule.ways[0].test], setting)
        hidden = frozenset(source for source in needed if source.kind != "choice")
        known_to: Any = "nobody" if self._unknown_to_mover(hidden) else "mover" if hidden else "all"
        informer.known_to[action.name] = known_to
        informer.forget_calls()
        secret = self.run(action.effects, setting, action.choices)
        choices = tuple(replace(choice, secret=choice.local.name in secret) for choice in action.choices)
        return replace(action, choices=choices, known_to=known_to)

    def _offer(self, choice: Choice, setting: Setting) -> Knowledge:
        offered = self.informer.of(choice.offered, setting)
        sizes = looked_at(*(self.informer.of(size, setting) for size in choice.sizes or ()))
        if hidden := self._unknown_to_mover(sizes.sources):
            key = "at_most" if "at_most" in choice.source else "from"
            cause = f"The size of this set rests on {_spelt(hidden)}, and a list of moves would show it."
            self._refuse(
                choice.site, choice.source[key], f"{cause} To let a secret decide, say so in a rule."
            )
        elif hidden := self._unknown_to_mover(offered.sources):
            name = min(_names(hidden))
            if choice.zone is not None and not self._unknown_to_mover(offered.rests_on):
                zone = choice.zone.written or name
                cause = f"The mover cannot see into '{zone}', and a list of moves would show it."
                advice = f"To pick a piece blind, choose from places({zone})."
            else:
                cause = (
                    f"The mover may not be able to see {_spelt(hidden)}, and a list of moves would show it."
                )
                advice = (
                    "To pick a piece blind, choose from places() of its zone. "
                    "To let the mover look, choose from a var that has this as its 'is', and a 'seen_by'. "
                    "To let a secret decide, say so in a rule."
                )
            self._refuse(choice.site, choice.source["from"], f"{cause} {advice}")
        return offered

    def derived(self, var: DeclaredVar) -> DeclaredVar:
        if var.worked_out is None:
            return var
        worked_out = tree.unconverted(var.worked_out)
        assert isinstance(worked_out, tree.Derived)
        informer = self.informer
        sources = informer.of(worked_out.helper.body, self.anybodys).sources
        if "seen_by" in var.source:
            if sources and var.seen_by != "nobody":
                self._disclose(
                    "publishes", var.site, sources, f"'{var.name}' shows what it makes of {_spelt(sources)}."
                )
            return var
        audiences: dict[str, Callable[[int, int], Iterable[int]]] = {}
        if var.per and self.rulebook.teams:
            audiences["team"] = lambda players, me: [
                s for s in range(players) if informer.are_partners(s, me)
            ]
        if var.per == "player":
            audiences["owner"] = lambda _, me: [me]
            audiences["others"] = lambda players, me: [seat for seat in range(players) if seat != me]
        knowing = (
            name for name, viewers in audiences.items() if all(informer.is_known(s, viewers) for s in sources)
        )
        return replace(var, seen_by=next(knowing, "nobody") if sources else "all")

    def run(self, body: Effects, setting: Setting, choices: Sequence[Choice] = ()) -> set[str]:
        """Goes through effects that run as one, and gives the choices that are kept from the other seats."""
        self._writes, self._opened = [], {}
        fixed = (choice for choice in choices if choice.offered.is_constant and not choice.sizes)
        self._offers = {
            choice.local: (*choice.offered.constant, *[None] * bool(choice.when)) for choice in fixed
        }
        self._effects(body, setting)
        secret = {choice.local.name for choice in choices if choice.secret}
        for write in self._writes:
            if write.var.seen_by != "all":
                secret |= {source.name for source in write.value.sources if source.kind == "choice"}
        told = {choice.local.name for choice in choices if not choice.local.type.has_pieces} - secret
        for write in self._writes:
            if write.var.seen_by != "all":
                for name in sorted(
                    told & {source.name for source in write.decided_by if source.kind == "choice"}
                ):
                    message = (
                        f"The log names the choice '{name}', which decides what '{write.var.name}' is set to."
                    )
                    advice = "To keep it from the other seats, give the choice 'secret: true'."
                    self._disclose("names_choice", write.effect.site, (), f"{message} {advice}")
            symbols = {symbol for source in write.value.sources for symbol in source.via}
            shown = {symbol for symbol in symbols if self._is_open(symbol, write.guards)}

            def hidden(sources: Sources, shown: set[Hashable] = shown) -> Sources:
                return frozenset(
                    s for s in sources if not s.via & shown and (s.kind != "choice" or s.name in secret)
                )

            value = Knowledge(hidden(write.value.rests_on), hidden(write.value.carries))
            self._hidden_writes += [write._replace(value=value)] if value.sources else []
        return secret

    def judge_writes(self) -> None:
        """A word in a hidden var is a piece's only if some effect puts a piece's there."""
        of_pieces = {name for name, var in self.rulebook.vars.items() if var.type.has_pieces}

        def is_a_pieces(source: Source) -> bool:
            return source.kind == "zone" or (source.kind == "var" and source.name in of_pieces)

        for _ in self.rulebook.vars:
            found = {
                write.var.name for write in self._hidden_writes if any(map(is_a_pieces, write.value.carries))
            }
            if found <= of_pieces:
                break
            of_pieces |= found
        for effect, var, value, _, _ in self._hidden_writes:
            leaked = value.sources if var.type.has_pieces else {*filter(is_a_pieces, value.carries)}
            if leaked and "seen_by" not in var.source:
                cause = f"This puts what is hidden in {_spelt(leaked)} into '{var.name}', for all to see."
                advice = (
                    f"Say who sees '{var.name}': 'seen_by: nobody' or 'owner' hides it, and 'all' shows it."
                )
                self._refuse(effect.site, effect.source.get("to"), f"{cause} {advice}")
            elif var.seen_by != "nobody" and (var.seen_by == "all" or self._unknown_to_mover(value.sources)):
                message = f"'{var.name}' makes known something of {_spelt(value.sources)}."
                self._disclose("publishes", effect.site, value.sources, message)

    def _effects(self, body: Effects, setting: Setting) -> None:
        for effect in body:
            if effect.when is None or effect.when.constant is True:
                setting = self._effect(effect, setting)
            elif not effect.when.is_constant:
                sources = self.decision(effect.site, effect.when, setting)
                self._under(self._guard(effect.when), sources, self._effect, effect, setting)

    def _guard(self, test: Expr) -> Guard:
        def name(value: Expr) -> Hashable:
            reads, versions = self.checker.reads(value), self.informer.versions
            is_steady = not (reads.opaque or reads.actions)
            return tree.shape(value), frozenset(
                (n, versions[n]) for n in reads.state
            ) if is_steady else self._changes

        return guard_for(test, name, self._offers)

    def _under(self, guard: Guard, sources: Sources, step: Callable[..., Any], *arguments: Any) -> Guards:
        """Takes a step that may not happen, and gives all that it happens under."""
        outer = self._guards, self._decided_by
        inner = self._guards = (*self._guards, guard)
        self._decided_by |= sources
        step(*arguments)
        self._guards, self._decided_by = outer
        return inner

    def _open(self, symbol: Hashable) -> None:
        if symbol is not None:
            self._opened.setdefault(symbol, []).append(self._guards)

    def _is_open(self, symbol: Hashable, guards: Guards) -> bool:
        return is_sure(guards, self._opened.get(symbol, ()))

    def _changed(self, names: Iterable[str]) -> None:
        self.informer.forget_calls()
        for name in names:
            self._changes += 1
            self.informer.versions[name] = self._changes

    def _effect(self, effect: Effect, setting: Setting) -> Setting:
        informer = self.informer
        match effect:
            case effects.Say() | effects.End() | effects.GoTo():
                pass
            case effects.If():
                self._branch(effect, setting)
            case effects.While() | effects.Repeat():
                test = effect.test if isinstance(effect, effects.While) else effect.times
                self._loop(effect.body, setting, self.decision(effect.site, test, setting))
            case effects.ForEach():
                self._for_each(effect, setting)
            case effects.Let(binding):
                setting = setting.binding(binding.local, self._bound(binding, setting))
            case effects.Run():
                bound = {binding.local: self._bound(binding, setting) for binding in effect.arguments}
                self._effects(effect.body, setting._replace(locals={**setting.locals, **bound}))
            case effects.RunPlugin():
                self.decision(effect.site, effect.call, setting)
                self._changed([*self.rulebook.zones, *self.rulebook.vars])
            case (
                effects.Set(target, value) | effects.Change(target, _, value) | effects.Roll(target, _, value)
            ):
                known = informer.of(value, setting)
                if target.index is not None:
                    known = known._replace(
                        rests_on=known.rests_on | informer.of(target.index, setting).sources
                    )
                self.decision(effect.site, target.owner, setting)
                var, owner = self.rulebook.vars[target.name], informer.whose(target.owner, setting)
                self._changed([target.name])
                if isinstance(effect, effects.Set) and target.index is None:  # to show the var shows this
                    known = known.named(informer.held(target.name, owner).symbol)
                self._writes.append(Write(effect, var, known, self._guards, self._decided_by))
            case effects.Move() | effects.Place():
                self._transfer(effect, setting)
            case effects.Deal():
                each_seat = setting.binding(effect.player, Knowledge()) if effect.player else setting
                self.decision(effect.site, effect.take.count, each_seat)
                self._refills(effect.take, setting)
                self._changed([effect.to, *(effect.take.source.type.zones or ())])
            case effects.Reveal():
                shown = informer.of(effect.shown, setting)
                shown = informer.contents(shown) if effect.shown.type.is_zone else shown
                self._open(shown.symbol if effect.to is None else None)
                if hidden := [source for source in shown.sources if source.kind != "choice"]:
                    self._disclose(
                        "reveals", effect.site, hidden, f"This shows pieces from {_spelt(hidden)}."
                    )
            case effects.Command():
                for argument in effect.arguments:
                    if not argument.type.has_pieces:
                        self.decision(effect.site, argument, setting)
                if effect.verb.keyword == "swap" and isinstance(effect.arguments[0], tree.ListOf):
                    for one, other in permutations(effect.arguments[0].items):
                        if {self.rulebook.zones[name].seen_by for name in other.type.zones or ()} == {"all"}:
                            self._open(informer.contents(informer.of(one, setting)).symbol)
                self._changed(changed_by(self.rulebook, effect))
            case _:
                assert_never(effect)
        if effect.say and effect.say.aloud:
            speaking = setting.binding(effect.say.moved, Knowledge()) if effect.say.moved else setting
            if said := looked_at(
                *(informer.of(part, speaking) for part in tree.children(effect.say))
            ).sources:
                self._disclose(
                    "says_aloud", effect.site, said, f"This says aloud something of {_spelt(said)}."
                )
        return setting

    def _bound(self, binding: effects.Binding, setting: Setting) -> Knowledge:
        known = self.informer.of(binding.value, setting)
        if binding.value.type.is_zone:
            return known._replace(symbol=known.symbol or object())
        return known.named(known.symbol or object())

    def _branch(self, effect: effects.If, setting: Setting) -> None:
        if effect.test.is_constant:
            return self._effects(effect.then if effect.test.constant else effect.otherwise, setting)
        sources, guard = self.decision(effect.site, effect.test, setting), self._guard(effect.test)
        before = self.informer.versions.copy()
        self._under(guard, sources, self._effects, effect.then, setting)
        changed = [name for name, version in self.informer.versions.items() if version != before[name]]
        self.informer.versions = before
        self.informer.forget_calls()
        self._under(opposite(guard), sources, self._effects, effect.otherwise, setting)
        self._changed(changed)

    def _loop(self, body: Effects, setting: Setting, sources: Sources) -> tuple[Guards, Counter[str]]:
        """Gives what the body runs under, and the versions as it begins."""
        changed = {name for node in tree.walk(*body) for name in changed_by(self.rulebook, node)}
        self._changed(changed)
        first = self.informer.versions.copy()
        inside = self._under(Is(object()), sources, self._effects, body, setting)
        self._changed(changed & self.rulebook.vars.keys())  # a var keeps only the last value of several
        return inside, first

    def _for_each(self, effect: effects.ForEach, setting: Setting) -> None:
        loop, symbol = effect.loop, object()
        items = self.informer.of(loop.items, setting)
        item = items._replace(symbol=symbol) if loop.local.type.is_zone else items.named(symbol)
        before = self.informer.versions.copy()
        changes = Counter(
            name for node in tree.walk(*effect.body) for name in changed_by(self.rulebook, node)
        )
        inside, first = self._loop(effect.body, setting.binding(loop.local, item), items.rests_on)
        if self._is_open(symbol, inside):
            self._open(items.symbol)
        if isinstance(loop.items, tree.Call) and loop.items.function.name == "players":
            for name in self.rulebook.zones:
                # A loop may lay each hand in the open, if it does nothing else to any.
                if changes[name] < 2 and self._is_open(
                    ("all", (name, symbol, None), ((name, first[name]),)), inside
                ):
                    self._open(("every", name, before[name]))

    def _refills(self, take: effects.Take, setting: Setting) -> None:
        for refill in take.refills if isinstance(take, effects.TakeCount) else ():
            versions = self.informer.versions.copy()  # a pile with a piece to read is not refilled
            self._under(Is(object()), frozenset(), self._effects, refill.body, Setting(Knowledge(), {}))
            self.informer.versions = versions

    def _shown_with(self, take: effects.Take, source: Knowledge, setting: Setting) -> Iterator[Hashable]:
        """Other names for pieces that are laid in the open, and a word that they all have."""
        if isinstance(take, effects.TakeCount) and take.count.is_constant and not take.bottom:
            held = self.informer.contents(source).symbol
            for depth in range(1, min(take.count.constant, take.source.size) + 1):
                yield from (("ends", held, True, depth), ("at", held, ("is", -depth)))
        elif isinstance(take, effects.TakeNamed):
            # Only a rule that has decided by the word can know that there is any such piece.
            decided = {symbol for each in self._decided_by for symbol in each.via}
            yield from decided & {self.informer.of(word, setting).symbol for word in sought(take.pieces)}

    def _transfer(self, effect: effects.Move | effects.Place, setting: Setting) -> None:
        informer, take, zones = self.informer, effect.take, self.rulebook.zones
        source = informer.of(take.source, setting) if take.source else Knowledge()
        self._refills(take, setting)
        match take:
            case effects.TakeCount():
                self.decision(effect.site, take.count, setting)
                moves_one = take.count.is_constant and take.count.constant > 0
                taken = informer.at_end(source, not take.bottom) if moves_one else Knowledge(source.sources)
            case effects.TakeAll():
                taken = informer.contents(source)
            case effects.TakeAt():
                self.decision(effect.site, take.place, setting)
                taken = informer.at_place(source, informer.of(take.place, setting))
            case effects.TakeNamed():
                taken = informer.of(take.pieces, setting)
                sought = taken.rests_on | (source.carries if not taken.carries else set())
                if hidden := [each for each in sought if each.kind != "choice"]:
                    self._disclose(
                        "decides", effect.site, hidden, f"This picks pieces out by {_spelt(hidden)}."
                    )
        on_top = effects.takes_one(take) and not (isinstance(effect, effects.Move) and effect.under)
        seen_by = {zones[name].seen_by for name in effect.to.type.zones or ()}
        if seen_by <= ({"all", "top"} if on_top else {"all"}) or (take.source and not source.carries):
            for symbol in (taken.symbol, *self._shown_with(take, source, setting)):
                self._open(symbol)
        self._changed(changed_by(self.rulebook, effect))
        if on_top and not taken.sources:  # everyone saw what now lies on top
            self._open(informer.at_end(informer.of(effect.to, setting), True).symbol)


def _chosen(choice: Choice, offered: Knowledge) -> Knowledge:
    earlier = {("choice", source.name) for source in offered.sources if source.kind == "choice"}
    itself = frozenset([Source("choice", choice.local.name)])
    if choice.local.type.has_pieces:
        # To show a hand does not tell which of it was picked.
        picked = frozenset(source._replace(via=source.via & earlier) for source in offered.sources)
        return Knowledge(frozenset(), picked | itself).named(("choice", choice.local.name))
    return Knowledge(itself, seats=offered.seats).named(("choice", choice.local.name))
