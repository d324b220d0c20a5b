"""Plays one game in the interpreter and in each compilation at once, and holds them to the language's
promises.
"""

import json
import random
from collections import Counter

from support.generator.rulebooks import generated
from support.interpreter.effects import FAILED
from support.interpreter.game import Interpreted
from support.interpreter.table import Failure

import turnout
from turnout.core.compiler.switches import NONE
from turnout.core.runtime.codec import to_public
from turnout.core.runtime.faults import Fault
from turnout.core.runtime.layout import ENDING

COMPARED = {"move", "transfer", "reveal", "shuffle", "swap", "roll", "say", "turn", "phase"}
_WRONG_MOVES = 3
_GENERATED_MOVES = 10


def spelt(moves):
    return sorted(
        json.dumps(move if isinstance(move, dict) else move.to_dict(), sort_keys=True) for move in moves
    )


def attempt(work, *arguments):
    """FAILED for a fault. One that the language did not mean to raise is a hole in the checker."""
    try:
        return work(*arguments)
    except turnout.RuleFault as fault:
        assert "Error" not in str(fault), fault
        return FAILED
    except (Failure, Fault):
        return FAILED


def _bare(value):
    """What a message's value says, or FAILED if it is veiled."""
    if value["type"] == "list":
        return [*map(_bare, value["value"])]
    return FAILED if value["type"] in ("hidden", "count") else value["value"]


def _pointer(zone):
    return zone.declared.name, zone.owner


class Lockstep:
    """`tally` counts what was really compared, so that a test can tell that it was not idle."""

    def __init__(self, load, seed, tally=None, discreet=False):
        self.rules, plain = load(), load()
        plain.optimisations = NONE
        self.rng, self.tally, self.discreet = (
            random.Random(seed),
            Counter() if tally is None else tally,
            discreet,
        )
        self.players = self.rng.randint(self.rules.min_players, min(self.rules.max_players, 4))
        self.viewers = (None, *range(self.players))
        self.model = Interpreted(self.rules.checked, self.players, seed)
        starts = [(self.rules, False), (self.rules, True), (plain, True)]
        self.games = [
            attempt(lambda r=rules, n=narrate: r.new_game(self.players, seed, narrate=n))
            for rules, narrate in starts
        ]

    def play(self, moves):
        """Gives the functions and the keywords of the effects that ran."""
        model = self.model
        if attempt(model.begin) is FAILED:
            assert self.games == [FAILED] * 3
        else:
            for _ in range(moves):
                if not (self.agree() and self.step()):
                    break
        return model.value.reached | model.effects.reached

    def agree(self):
        """Says whether the game goes on."""
        model, (game, *others) = self.model, self.games
        expected = model.position()
        assert {name: game.position()[name] for name in expected if name != "turn"} == expected
        snapshot = game.snapshot()
        for other in others:
            assert {key: held for key, held in other.snapshot().items() if held != snapshot[key]} == {}
        assert others[0].log() == others[1].log()
        self.compare_events(others[0])
        awaited = attempt(model.awaited)
        first = attempt(model.legal_moves, awaited[0]) if awaited and awaited is not FAILED else []
        result = attempt(model.result) if not awaited and model.slots[ENDING] else None
        if FAILED in (awaited, first, result):
            assert game.result["reason"] == "rule_fault" and "Error" not in game.fault, game.fault
        elif result or not first:
            assert game.result == result if result else game.result["reason"] in ("stuck", "rule_fault")
        else:
            assert list(game.to_move) == awaited, game.fault
        self.tally["results"] += bool(game.result)
        return game.result is None

    def compare_events(self, game):
        happened, kinds = self.model.table.events, self.rules.deck.kinds
        for viewer in self.viewers:
            events = [e for e in game.events(viewer) if e["seq"] == game.seq and e["type"] in COMPARED]
            assert [(e["type"], e["seat"]) for e in events] == [(e["type"], e["seat"]) for e in happened]
            for event, fact in zip(events, happened, strict=True):
                data = event["data"]
                if "pieces" in fact:
                    allowed = [[kinds[piece] for piece in fact["pieces"]]] * (viewer in fact["may_see"])
                    assert data["pieces"] in allowed + [[]] * (viewer not in fact["viewers"])
                    assert data["count"] == len(fact["pieces"])
                if "source" in fact:
                    ends = [
                        (end["zone"], end.get("seat", end.get("team"))) for end in (data["from"], data["to"])
                    ]
                    assert ends == [_pointer(fact["source"]), _pointer(fact["target"])]
                for (type, value), told in zip(
                    fact["values"] or (), event["message"]["values"].values(), strict=False
                ):
                    if (said := _bare(told)) is not FAILED:
                        assert value is not FAILED and said == to_public(
                            type, value[:12] if type.item else value, kinds
                        )
                        self.tally["placeholders"] += 1
        self.tally["events"] += len(happened)
        happened.clear()

    def step(self):
        model, choices = self.model, []
        for seat in range(self.players):
            expected = attempt(model.legal_moves, seat)
            for game in self.games:
                listed = attempt(game.legal_moves, seat)
                assert (listed is FAILED) == (expected is FAILED)
                assert listed is FAILED or spelt(listed) == spelt(expected)
            if expected is not FAILED:
                self.try_wrong_moves(seat, listed)
                choices += [(seat, move) for move in listed]
        action = self.rng.choice(sorted({move.action for _, move in choices}))
        seat, move = self.rng.choice(sorted((c for c in choices if c[1].action == action), key=str))
        worlds = [self.other_world(viewer, seat, move) for viewer in self.viewers] if self.discreet else []
        played = [attempt(game.play, move, seat) for game in self.games]
        assert played == [attempt(model.play, seat, move)] * 3
        self.tally["faults" if FAILED in played else "moves"] += 1
        for world in filter(None, worlds if FAILED not in played else ()):
            self.compare_worlds(*world, seat, move)
        return FAILED not in played

    def wrong_moves(self, listed):
        """Listed moves with a choice changed, and the bare actions."""
        rng, moves = self.rng, [move.to_dict() for move in listed]
        stock = {
            "piece": self.rules.kinds,
            "int": range(4),
            "seat": range(self.players),
            "text": ["red", "blue"],
        }
        stock |= {"bool": [True, False], "cell": [[x, y] for x in range(3) for y in range(3)]}
        for _ in range(_WRONG_MOVES):
            action = rng.choice(list(self.rules.checked.actions.values()))
            move = dict(
                rng.choice([m for m in moves if m["action"] == action.name] or [{"action": action.name}])
            )
            for choice in action.choices:
                if choice.name not in move or rng.random() < 0.5:
                    values = stock[(choice.local.type.item or choice.local.type).name]
                    move[choice.name] = rng.sample(list(values), 1) if choice.sizes else rng.choice(values)
            yield move

    def try_wrong_moves(self, seat, listed):
        """Each is refused by a rule of the game, unless it is listed; and no rule objects to a listed one."""
        game = self.games[0]
        for move in self.wrong_moves(listed):
            said = attempt(self.refusal, game, seat, move)
            if said is not FAILED and not any(
                choice.rotations_of for choice in self.rules.checked.actions[move["action"]].choices
            ):
                assert (said is None) == (spelt([move])[0] in spelt(listed)), move
            assert said is FAILED or said is None or said[0] != "plugin", move
            self.tally["refusals"] += said is not None
        for move in self.rng.sample(listed, min(len(listed), _WRONG_MOVES)):
            objection = game._machine.linked.function(
                f"refuse{list(self.rules.checked.actions).index(move.action)}"
            )
            assert objection(game._state, seat, move) is None

    @staticmethod
    def refusal(game, seat, move):
        try:
            game.copy(past=False).play(move, seat)
        except turnout.IllegalMove as refusal:
            return refusal.rule, refusal.message
        return None

    def other_world(self, viewer, seat, move):
        """The game with two pieces exchanged that the viewer cannot see, and which the move does not name."""
        table, game, kinds = self.model.table, self.games[0], self.rules.deck.kinds
        unseen = [
            (zone, index, piece)
            for zone in table.zones.values()
            for index, (place, piece) in enumerate(zone.pieces.items())
            if viewer not in table.in_sight(zone, place)
            and (viewer == seat or f"'{kinds[piece]}'" not in str(move.to_dict()))
        ]
        weights = [
            1 if zone.declared.name == "stock" and index < len(zone) - 3 else 6 for zone, index, _ in unseen
        ]
        pair = self.rng.choices(unseen, weights, k=2) if unseen else []
        if not pair or pair[0][2] == pair[1][2]:
            return None
        snapshot = game.snapshot()
        snapshot.pop("memory", None)
        same = self.rules.restore(json.loads(json.dumps(snapshot)), narrate=True)
        for (zone, index, piece), (_, _, other) in (pair, pair[::-1]):
            piece.shown_to.discard(viewer)
            held = snapshot["position"][zone.declared.name]
            held = held if zone.owner is None else held[zone.owner]
            held[index] = {**held[index], "kind": kinds[other]} if zone.is_grid else kinds[other]
        for name, var in self.rules.checked.vars.items():
            if var.seen_by == "nobody" and var.start and var.type.name == "int" and not var.per:
                snapshot["position"][name] += 7
        twin = self.rules.restore(snapshot, narrate=True)
        if twin.to_move != same.to_move:  # whether a seat has a move at all is the rules' own doing
            return None
        assert twin.view(viewer) == same.view(viewer)
        if viewer is not None and (listed := attempt(same.legal_moves, viewer)) is not FAILED:
            assert spelt(twin.legal_moves(viewer)) == spelt(listed)
            for wrong in self.wrong_moves(listed):
                answers = [attempt(self.refusal, each, viewer, wrong) for each in (same, twin)]
                assert FAILED in answers or answers[0] == answers[1], wrong
        return viewer, same, twin, [piece for _, _, piece in pair]

    def compare_worlds(self, viewer, same, twin, exchanged, seat, move):
        table = self.model.table
        places = [
            (zone, place)
            for zone in table.zones.values()
            for place, p in zone.pieces.items()
            if any(p is e for e in exchanged)
        ]
        was_seen = any(viewer in piece.shown_to for piece in exchanged) or any(
            viewer in table.in_sight(*each) for each in places
        )
        if (
            was_seen
            or move not in twin.legal_moves(seat)
            or FAILED in [attempt(each.play, move, seat) for each in (same, twin)]
        ):
            return
        if (same.to_move, same.fault) == (twin.to_move, twin.fault):
            assert twin.events(viewer) == same.events(viewer)
            assert twin.view(viewer) == same.view(viewer)
            self.tally["exchanges"] += 1


def play_generated(seed, tally=None):
    """Odd seeds give discreet rulebooks, where pieces are exchanged. The checker may refuse only a leak."""
    text, discreet = generated(seed, seed % 2 == 1), seed % 2 == 1
    try:
        lockstep = Lockstep(lambda: turnout.load(text), seed, tally, discreet)
    except turnout.RulebookError as error:
        assert all("a list of moves would show it" in problem.message for problem in error.problems), error
        return set()
    lockstep.tally["games"] += 1
    return lockstep.play(_GENERATED_MOVES)
