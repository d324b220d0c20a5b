"""Which moves are legal, and all that follows one. A match is the engine's own, and is left out."""

from itertools import combinations

from support.interpreter.effects import Effects
from support.interpreter.expressions import Expressions, whole
from support.interpreter.table import Piece, Read, Table

from turnout.core.runtime import asking, order
from turnout.core.runtime.cells import coordinates
from turnout.core.runtime.codec import to_public
from turnout.core.runtime.layout import (
    CURRENT,
    ENDING,
    ENDS,
    ENDS_PHASE,
    ENDS_TURN,
    GO_TO,
    NEXT,
    ORDER,
    PAUSE,
    PHASE,
    ROUND,
    STEP,
    TURN,
)


class Interpreted:
    def __init__(self, rulebook, players, seed):
        self.rulebook, self.table = rulebook, Table(rulebook, players, seed)
        self.slots, self.seats = self.table.slots, range(players)
        self.value = Expressions(self.table, self.has_a_move)
        self.effects = Effects(self.table, self.value)
        box = [*rulebook.deck.pieces]
        for name, zone in rulebook.zones.items():
            for kind in self.value(zone.starts_with, {"me": None}) if zone.starts_with else ():
                box.remove(kind)
                pile = self.table.zones[name, None]
                pile.hold([*pile.listed(), Piece(kind)])
        self.reset(lambda var: var.start)

    def begin(self):
        self.run(self.rulebook.setup, 0)
        self.run(self.rulebook.start, 0)
        if self.rulebook.phases:
            self.slots[GO_TO] = self.slots[GO_TO] or 0
            self.open_phase(0)
        self.settle(0, in_turn=False)

    def run(self, body, me):
        self.effects.run(body, {"me": me})

    def holds(self, test, me, otherwise):
        return otherwise if test is None else self.value(test, {"me": me})

    def reset(self, is_due):
        for name, var in self.rulebook.vars.items():
            for owner in self.table.owners(var) if is_due(var) else ():
                self.table.vars[name, owner] = self.value(var.start, {"me": None})

    @property
    def phase(self):
        return self.rulebook.phases[self.slots[PHASE]] if self.rulebook.phases else None

    @property
    def is_simultaneous(self):
        return bool(self.slots[PAUSE] or (self.phase and self.phase.simultaneous))

    def allows(self, rule, names):
        applies = rule.when is None or self.value(rule.when, names)
        return not applies or any(self.value(way.test, names) for way in rule.ways)

    def offer(self, choice, names):
        if choice.when is not None and not self.value(choice.when, names):
            return [[] if choice.sizes else None]
        values = [int(each) if isinstance(each, Read) else each for each in self.value(choice.offered, names)]
        if not choice.sizes:
            return [*dict.fromkeys(values)]
        fewest, most = (self.value(size, names) for size in choice.sizes)
        sizes = range(max(fewest, 0), min(most, len(values)) + 1)
        return [
            [*each] for each in dict.fromkeys(c for size in sizes for c in combinations(sorted(values), size))
        ]

    def search(self, action, names, made=0):
        """The choices of each move that all but the 'if able' rules allow, only as they are asked for."""
        if made == 0 and action.phases is not None and self.phase.id not in action.phases:
            return
        if not all(
            self.allows(rule, names) for rule in action.rules if rule.level == made and not rule.if_able
        ):
            return
        if made == len(action.choices):
            yield names
            return
        for value in self.offer(action.choices[made], names):
            yield from self.search(action, {**names, action.choices[made].local: value}, made + 1)

    def has_a_move(self, action, seat):
        return any(True for _ in self.search(self.rulebook.actions[action], {"me": seat}))

    def moves_of(self, action, seat):
        moves = [*self.search(action, {"me": seat})]
        for rule in (rule for rule in action.rules if rule.if_able):
            bound = [move for move in moves if rule.when is None or self.value(rule.when, move)]
            meeting = [move for move in bound if any(self.value(way.test, move) for way in rule.ways)]
            able = [move.get(rule.per) for move in meeting]
            moves = [
                move
                for move in moves
                if move in meeting or move not in bound or move.get(rule.per) not in able
            ]
        return moves

    def open_to(self, seat):
        actions = self.rulebook.actions.values()
        if self.slots[PAUSE]:
            return [action for action in actions if action.is_asked]
        shut = "others" if self.is_simultaneous or seat == self.slots[CURRENT] else "current"
        return [action for action in actions if not action.is_asked and action.by != shut]

    def legal_moves(self, seat):
        """Each as a client writes it."""
        return [
            {"action": action.name}
            | {
                choice.name: to_public(choice.local.type, move[choice.local], self.table.deck.kinds)
                for choice in action.choices
                if move[choice.local] not in (None, [])
            }
            for action in self.open_to(seat)
            for move in self.moves_of(action, seat)
        ]

    def seats_with_a_move(self, actions):
        return [seat for seat in self.seats if any(self.has_a_move(action.name, seat) for action in actions)]

    def awaited(self):
        if self.slots[ENDING]:
            return []
        if not self.is_simultaneous:
            return [self.slots[CURRENT]]
        return self.seats_with_a_move([action for action in self.open_to(0) if action.by == "current"])

    def chosen(self, choice, value, names):
        """A move names only kinds."""
        if not (choice.local.type.has_pieces and value):
            return value
        kinds = value if choice.sizes else [value]
        if choice.zone is not None:
            zone = self.value(choice.zone, names)
            offered, from_the_top = [zone.read(place) for place in zone.pieces], choice.sizes or zone.is_grid
        else:
            offered, from_the_top = self.value(choice.offered, names), choice.sizes
        offered = offered[:: -1 if from_the_top else 1]
        pieces = [offered.pop(offered.index(kind)) for kind in kinds]
        return pieces if choice.sizes else pieces[0]

    def play(self, seat, move):
        action, names = self.rulebook.actions[move.action], {"me": seat, "mover": seat}
        for choice, value in zip(action.choices, move.values, strict=True):
            names[choice.local] = self.chosen(choice, [*value] if choice.sizes else value, names)
        self.effects.tell("move", action, names)
        self.effects.run(action.effects, names)
        for trigger in self.rulebook.triggers:
            if action.name in (trigger.after or [action.name]) and self.holds(trigger.when, seat, True):
                self.run(trigger.effects, seat)
        in_turn = not self.is_simultaneous
        if self.slots[PAUSE]:
            seat, in_turn, self.slots[ENDS] = asking.resume(self.slots, self.slots[ENDS])
        self.settle(seat, in_turn, after_a_move=True)

    def open_phase(self, me):
        slots = self.slots
        for tried in range(1_000):
            assert tried < 999, "no phase is ever wanted"
            if slots[GO_TO] is not None:
                slots[PHASE], slots[GO_TO] = slots[GO_TO], None
            elif slots[PHASE] < len(self.rulebook.phases) - 1:
                slots[PHASE] += 1
            else:
                slots[PHASE], slots[ROUND] = 0, slots[ROUND] + 1
                self.reset(lambda var: var.resets == "round")
            if self.holds(self.phase.when, me, True):
                break
        self.reset(lambda var: var.resets == "phase" and slots[STEP])
        slots[ENDS], slots[STEP] = 0, slots[STEP] + 1
        self.table.events.append({"type": "phase", "seat": None, "values": None})
        self.run(self.phase.start, me)

    def settle(self, me, in_turn, after_a_move=False):
        rulebook, slots, players = self.rulebook, self.slots, self.table.players

        def see_if_the_phase_is_over():
            if self.phase and self.holds(self.phase.until, me, False):
                slots[ENDS] |= ENDS_PHASE

        while True:
            if self.seats_with_a_move([action for action in rulebook.actions.values() if action.is_asked]):
                return asking.pause(slots, me, in_turn, slots[ENDS])
            slots[PAUSE] = None
            if in_turn and not slots[ENDS] and slots[CURRENT] not in order.active(slots[ORDER], players):
                me, slots[ENDS] = slots[CURRENT], ENDS_TURN
            see_if_the_phase_is_over()
            closing = in_turn and slots[ENDS]
            if closing:
                slots[CURRENT] = me
                self.run(rulebook.after_turn, me)
                self.run(self.phase.after_turn if self.phase else (), me)
                see_if_the_phase_is_over()
            if slots[ENDS] & ENDS_PHASE:
                self.run(self.phase.finish, me)
            reached = (
                n
                for n, e in enumerate(rulebook.endings, 1)
                if (closing or not e.after_turn) and self.holds(e.when, me, False)
            )
            if ending := slots[ENDING] or next(reached, 0):
                slots[ENDING], slots[CURRENT] = ending, me
                return self.run(rulebook.endings[ending - 1].effects, me)
            if slots[ENDS] & ENDS_PHASE:
                if closing and slots[ORDER]:
                    slots[NEXT] = order.close_turn(
                        slots, me, players, self.holds(rulebook.seating.ring, me, None)
                    )
                elif closing and slots[NEXT] is None:
                    slots[NEXT] = self.holds(rulebook.seating.next_player, me, None)
                self.open_phase(me)
                in_turn = False
            elif self.is_simultaneous:
                slots[ENDS] = 0
                return None
            elif in_turn and not closing:
                return None
            else:
                me, in_turn = self.open_turn(me, in_turn, after_a_move), True

    def open_turn(self, me, in_turn, after_a_move):
        rulebook, slots = self.rulebook, self.slots
        if slots[ORDER]:
            me = order.pass_on(
                slots, me, in_turn, self.table.players, self.holds(rulebook.seating.ring, me, None)
            )
        elif slots[NEXT] is not None:
            me, slots[NEXT] = slots[NEXT], None
        else:
            me = self.holds(rulebook.seating.next_player, me, None) if in_turn else slots[CURRENT]
        self.reset(lambda var: var.resets == "turn" and (after_a_move or slots[TURN]))
        slots[CURRENT], slots[ENDS], slots[TURN] = me, 0, slots[TURN] + 1
        self.table.events.append({"type": "turn", "seat": me, "values": None})
        self.run(rulebook.turn, me)
        self.run(self.phase.turn if self.phase else (), me)
        return me

    def result(self):
        rulebook, scoring, slots = self.rulebook, self.rulebook.scoring, self.slots
        ending = rulebook.endings[slots[ENDING] - 1]
        named = self.holds(ending.winners or scoring.winners, slots[CURRENT], None)
        winners = order.active(slots[ORDER], self.table.players) or [*self.seats]
        keys = [(scoring.score, scoring.lowest), *((tie.key, tie.lowest) for tie in scoring.ties)]
        if named is not None and scoring.score is None:
            keys = []
        ranks = [[whole(self.holds(key, seat, 0)) for seat in self.seats] for key, _ in keys]
        for rank, (_, lowest) in zip(ranks, keys, strict=True):
            best = (min if lowest else max)(rank[seat] for seat in winners)
            winners = [seat for seat in winners if rank[seat] == best]
        sides = {
            self.table.team_of(seat) for seat in (winners if named is None else named) if seat is not None
        }
        winners = [seat for seat in self.seats if self.table.team_of(seat) in sides]
        scores = ranks[0] if scoring.score else [int(seat in winners) for seat in self.seats]
        return {"winners": winners, "scores": scores, "reason": ending.id}

    def position(self):
        """Zones and vars, as `Game.position` spells them."""
        table, kinds = self.table, self.table.deck.kinds

        def spelt(holder, owner):
            if (zone := table.zones.get((holder.name, owner))) is None:
                return to_public(holder.type, table.vars[holder.name, owner], kinds)
            if not zone.is_grid:
                return [kinds[piece] for piece in zone.listed()]
            return [
                {"kind": kinds[p], "cell": coordinates(c), "rotation": zone.rotations[c]}
                for c, p in zone.pieces.items()
            ]

        holders = [*self.rulebook.zones.values(), *(var for var in self.rulebook.vars.values() if var.start)]
        return {
            h.name: [spelt(h, owner) for owner in table.owners(h)] if h.per else spelt(h, None)
            for h in holders
        }
