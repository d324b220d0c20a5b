"""What an effect does. Each adds to the table's events what happened, as one who saw everything would tell
it.
"""

from itertools import groupby

from support.interpreter.expressions import SIGNS, some, whole
from support.interpreter.table import Failure, Read

from turnout.core.language import effects
from turnout.core.language.verbs import SKIP_NEXT, STAY
from turnout.core.runtime import chance, layout, order
from turnout.core.runtime.faults import Fault

FAILED = object()
_MOST_TURNS = 10_000


def kinds_only(value):
    return (
        [*map(kinds_only, value)]
        if isinstance(value, list)
        else int(value)
        if isinstance(value, Read)
        else value
    )


class Effects:
    def __init__(self, table, value):
        self.table, self.value, self.slots = table, value, table.slots
        self.reached = set()

    def run(self, body, names):
        names = dict(names)
        for effect in body:
            if effect.when is None or self.value(effect.when, names):
                self.reached.update(effect.source)
                has_spoken = self.do(effect, names)
                if not has_spoken and effect.say and effect.say.parts:
                    self.tell("say", effect, names)

    def tell(self, type, speaker, names, **facts):
        """With the value of each placeholder, or FAILED."""
        words, values = speaker and speaker.say, None
        if words and words.parts:
            inner, values = {**names, words.moved: facts.get("pieces")}, []
            for part in (part for part in words.parts if not isinstance(part, str)):
                try:
                    value = self.value(part, inner)
                    values.append((part.type, value.listed() if part.type.is_zone else value))
                except (Failure, Fault):
                    values.append((part.type, FAILED))
        self.table.events.append({"type": type, "seat": names["me"], "values": values, **facts})

    def do(self, effect, names):
        """Says whether its `say` went into an event of its own."""
        table, slots = self.table, self.slots

        def value(part):
            return self.value(part, names)

        match effect:
            case effects.Say():
                pass
            case effects.If():
                self.run(effect.then if value(effect.test) else effect.otherwise, names)
            case effects.While():
                for turn in range(_MOST_TURNS + 1):
                    if not value(effect.test):
                        break
                    some(turn < _MOST_TURNS or None)
                    self.run(effect.body, names)
            case effects.Repeat():
                for _ in range(value(effect.times)):
                    self.run(effect.body, names)
            case effects.ForEach(loop):
                for item in value(loop.items):
                    self.run(effect.body, {**names, loop.local: item})
            case effects.Let(binding):
                names[binding.local] = value(binding.value)
            case effects.Run():
                self.run(
                    effect.body, {**names, **{each.local: value(each.value) for each in effect.arguments}}
                )
            case effects.Set(target, new):
                self.assign(
                    target,
                    names,
                    lambda _: kinds_only(whole(value(new)) if new.type.name == "int" else value(new)),
                )
            case effects.Change(target, sign, amount):
                self.assign(target, names, lambda old: whole(SIGNS[sign](some(old), value(amount))))
            case effects.Roll(target, die, count):
                self.assign(
                    target, names, lambda _: chance.roll(slots, table.deck.dice[die], max(value(count), 0))
                )
                self.tell("roll", effect, names)
                return True
            case effects.End("game", ending):
                slots[layout.ENDING] = (
                    slots[layout.ENDING] or [e.id for e in table.rulebook.endings].index(ending) + 1
                )
            case effects.End(what):
                slots[layout.ENDS] |= layout.ENDS_TURN if what == "turn" else layout.ENDS_PHASE
            case effects.GoTo(phase):
                slots[layout.ENDS] |= layout.ENDS_PHASE
                slots[layout.GO_TO] = [each.id for each in table.rulebook.phases].index(phase)
            case effects.Move(take, to, under):
                target = value(to)
                for source, pieces in self.take(take, names):
                    target.hold(pieces + target.listed() if under else target.listed() + pieces)
                    self.moved(effect, names, source, target, pieces, on_top=not under)
                return True
            case effects.Place(take, to, at, rotation):
                grid, cell, turns = value(to), value(at), value(rotation)
                for source, pieces in self.take(take, names):
                    grid.put(pieces[0], cell, turns)
                    self.moved(effect, names, source, grid, pieces, on_top=True)
                return True
            case effects.Deal():
                self.deal(effect, names)
            case effects.Reveal(shown, to):
                self.reveal(effect, names, value(shown), None if to is None else value(to))
                return True
            case effects.Command(verb, arguments):
                return self.command(effect, names, verb, [*map(value, arguments)])
            case _:
                raise NotImplementedError(effect)
        return False

    def assign(self, target, names, new_value):
        key = self.table.key(target.name, target.owner and self.value(target.owner, names))
        held = self.table.vars[key]
        if target.index is None:
            self.table.vars[key] = new_value(held)
            return
        index, items = self.value(target.index, names), [*held]
        some(-len(items) <= index < len(items) or None)
        items[index] = new_value(items[index])
        self.table.vars[key] = items

    def refill(self, take, pile, me):
        for refill in take.refills:
            if not pile and refill.zone == pile.declared.name:
                seats = [(me + step) % self.table.players for step in range(self.table.players)]
                owners = (
                    s for s in seats if pile.owner is None or self.table.key(refill.zone, s)[1] == pile.owner
                )
                self.run(refill.body, {"me": next(owners)})

    def take(self, take, names):
        """Each zone that pieces leave, with those pieces, as they are needed."""
        source = take.source and self.value(take.source, names)
        runs = [(source, None)]
        if isinstance(take, effects.TakeNamed):
            named = self.value(take.pieces, names)
            named = named if isinstance(named, list) else [] if named is None else [named]
            zones = [source if take.source else some(getattr(piece, "zone", None)) for piece in named]
            runs = [
                (zone, [piece for _, piece in run])
                for zone, run in groupby(zip(zones, named, strict=True), lambda pair: pair[0])
            ]
        for source, named in runs:
            on_top = [*source.pieces.values()][-1:]
            pieces = self.taken(take, source, named, names)
            self.was_on_top = any(piece is other for piece in pieces for other in on_top)
            if pieces:
                yield source, pieces

    def taken(self, take, source, named, names):
        match take:
            case effects.TakeCount():
                pieces = []
                for _ in range(min(self.value(take.count, names), take.source.size)):
                    self.refill(take, source, names["me"])
                    if not source:
                        break
                    pieces.append(source.lift([*source.pieces][0 if take.bottom else -1]))
                return pieces
            case effects.TakeAll():
                return [source.lift(next(iter(source.pieces))) for _ in range(len(source))]
            case effects.TakeAt():
                place = self.value(take.place, names)
                if place is None or (take.if_there and source.read(place) is None):
                    return []
                return [
                    source.lift(p + len(source) if p < 0 else p)
                    for p in (place if isinstance(place, list) else [place])
                ]
        choices = [
            choice.local for action in self.table.rulebook.actions.values() for choice in action.choices
        ]
        is_a_choice = effects.takes_one(take) and getattr(take.pieces, "local", None) in choices
        lowest = is_a_choice and take.source is not None and take.source.type.name == "pile"
        return [source.lift(self.place_of(source, piece, lowest)) for piece in named]

    def place_of(self, zone, named, lowest):
        equal = [place for place, piece in zone.pieces.items() if piece == named][:: 1 if lowest else -1]
        itself = [place for place in equal if zone.pieces[place] is getattr(named, "piece", None)]
        return some(next(iter(itself + equal), None))

    def moved(self, effect, names, source, target, pieces, on_top=False):
        """`viewers` must be told which pieces they are, and only they and those who saw the top may be."""
        table = self.table
        one = effect is not None and effects.takes_one(effect.take)
        viewers = table.viewers(source) | table.viewers(target, one and on_top)
        may_see = viewers | table.viewers(
            source, one and (self.was_on_top or isinstance(effect.take, effects.TakeCount))
        )
        for piece in pieces:
            piece.shown_to |= may_see
            piece.played_by = names.get("mover")
        self.tell(
            "transfer",
            effect,
            names,
            source=source,
            target=target,
            pieces=pieces,
            viewers=viewers,
            may_see=may_see,
        )

    def deal(self, effect, names):
        table, take = self.table, effect.take
        source, hands = (
            self.value(take.source, names),
            [z for (name, _), z in table.zones.items() if name == effect.to],
        )
        counts = [
            self.value(
                take.count, {**names, effect.player: seat, "me": seat if effect.as_me else names["me"]}
            )
            for seat in range(len(hands) if effect.player else 1)
        ]
        shares = [[] for _ in hands]
        for dealt in range(min(max(counts), take.source.size)):
            for seat, hand in enumerate(hands):
                if counts[seat % len(counts)] > dealt:
                    self.refill(take, source, names["me"])
                    if source:
                        shares[seat].append(source.lift(len(source) - 1))
                        hand.hold(hand.listed() + shares[seat][-1:])
        for hand, share in zip(hands, shares, strict=True):
            if share:
                self.moved(None, names, source, hand, share)

    def reveal(self, effect, names, shown, seats):
        read = (
            [*map(shown.read, shown.pieces)]
            if effect.shown.type.is_zone
            else shown
            if isinstance(shown, list)
            else [shown]
        )
        viewers = {None, *range(self.table.players)} if seats is None else set(seats)
        if pieces := [piece for piece in read if piece]:
            for piece in pieces:
                if getattr(piece, "piece", None):
                    piece.piece.shown_to |= viewers
            self.tell("reveal", effect, names, pieces=pieces, viewers=viewers, may_see=viewers)

    def command(self, effect, names, verb, values):
        table, slots = self.table, self.slots
        match verb.keyword, *values:
            case "shuffle", pile:
                pieces = pile.listed()
                chance.shuffle(slots, pieces)
                pile.hold(pieces)
            case "swap", (one, other):
                one.pieces, other.pieces = other.pieces, one.pieces
                for zone in (one, other):
                    for piece in zone.listed():
                        piece.shown_to |= table.viewers(zone)
            case "gather", zone_names, pile:
                for name in zone_names:
                    for zone in (
                        z for (each, _), z in table.zones.items() if each == name and z is not pile and z
                    ):
                        pieces, zone.pieces, zone.rotations = zone.listed(), {}, {}
                        pile.hold(pile.listed() + pieces)
                        self.moved(None, {"me": names["me"]}, zone, pile, pieces)
            case "next", seat:
                slots[layout.NEXT] = seat
                if verb is STAY:
                    order.stay(slots)
            case "skip", count, ring if verb is SKIP_NEXT:
                order.skip_next(slots, names["me"], count, table.players, ring)
            case "reverse", wanted:
                if wanted and (own := table.rulebook.seating.direction):
                    table.vars[own, None] *= -1
                elif wanted:
                    order.reverse(slots, None)
            case keyword, *values:
                getattr(order, keyword)(slots, *values)
        if verb.told:
            self.tell(verb.keyword, effect, names)
        return bool(verb.told)
