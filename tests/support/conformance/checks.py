"""One seeded random game, checked as it goes."""

import json
import random
from collections import Counter

from support.conformance import secrecy
from support.conformance.playing import MOST_MOVES, Breach, guessed_moves, next_move, require

import turnout
from turnout.core.scenarios.values import Vocabulary

_GUESSES = 6
_LISTED = 60  # a longer list of moves is sampled
_SAMPLED = 4
# Past so many moves made, or so many on offer, ever fewer steps get the slow checks.
_LONG = 150
_CROWDED = 100


class Inspection:
    """`closely` is the share of steps that get the slow checks; the quick ones run at every step."""

    def __init__(self, rules, closely=1.0, exchanges=3, most_moves=MOST_MOVES):
        self.rules, self.variant = rules, rules.describe()
        self.closely, self.exchanges, self.most_moves = closely, exchanges, most_moves
        self.words = Vocabulary(self.variant)
        self.deck = Counter({kind["kind"]: kind["count"] for kind in self.variant["deck"]})
        self.tally = Counter()

    def play(self, players, seed, again=True):
        """Returns the finished game, or raises Breach. `again` adds the checks that replay it."""
        try:
            game = self._play(players, seed)
            if again:
                self._record_replays(game)
            if again and self.exchanges:
                self.tally["viewers of an exchange"] += secrecy.check_exchanged_from_the_start(
                    self.rules, self.variant, players, seed, self.exchanges
                )
        except (Breach, turnout.TurnoutError) as error:
            error.add_note(
                f"{self.rules.id} with {list(self.rules.house_rules)}, {players} players, seed {seed}"
            )
            raise
        return game

    def _play(self, players, seed):
        rng, inspector = random.Random(seed), random.Random(f"inspect {seed}")
        game = self.rules.new_game(players, seed)
        on_table = self._on_table(game)
        while game.result is None:
            require(game.seq < self.most_moves, "ends", f"the game goes on after {game.seq} moves")
            can_move = game.to_move and all(game.legal_moves(seat) for seat in game.to_move)
            require(can_move, "can-move", f"at seq {game.seq}, an awaited seat has no move")
            seat, move = next_move(game, rng)
            thinning = max(1, game.seq / _LONG) * max(1, len(game.legal_moves(seat)) / _CROWDED)
            if inspector.random() < self.closely / thinning:
                self._inspect_and_play(game, seat, move, inspector)
            else:
                game.play(move, seat)
            conserved = game.pieces() == self.deck and self._on_table(game) == on_table
            require(conserved, "conserved", f"move {game.seq} lost or doubled a piece")
        reason = game.result["reason"]
        require(reason != "stuck", "can-move", f"at seq {game.seq}, nobody can move")
        require(reason != "rule_fault", "no-fault", game.fault)
        nobody_moves = not game.to_move and not any(game.legal_moves(seat) for seat in range(players))
        require(nobody_moves and len(game.result["scores"]) == players, "ends", "the end is not clean")
        self._restored(game)
        self._guesses_are_listed_or_refused(game, inspector)
        self.tally["moves"] += game.seq
        return game

    def _on_table(self, game):
        position, kinds = game.position(), []
        for name, zone in self.variant["zones"].items():
            for held in position[name] if zone["per"] else [position[name]]:
                kinds += [piece["kind"] for piece in held] if zone["grid"] else held
        return sorted(kinds)

    def _inspect_and_play(self, game, seat, move, rng):
        self.tally["close looks"] += 1
        before, kept = game.snapshot(), game.copy()
        self._accepted(game, seat, move)
        require(game.snapshot() == before, "copy", f"at seq {game.seq}, a move in a copy changed the game")
        self._listed_moves_are_accepted(game, rng)
        self._guesses_are_listed_or_refused(game, rng)
        # Late in a long game, a seat's memory takes hundreds of moves to work out each time.
        secrecy.check_dealt_anew(self.variant, game if game.seq < _LONG else game.copy(memory=False), rng)
        restored = self._restored(game)
        game.play(move, seat)
        after = game.snapshot()
        require(kept.snapshot() == before, "copy", f"move {game.seq} changed a copy made before it")
        for check, other in (("copy", kept), ("restore", restored)):
            other.play(move, seat)
            require(other.snapshot() == after, check, f"move {game.seq} went another way")

    def _listed_moves_are_accepted(self, game, rng):
        for seat in range(game.players):
            moves = game.legal_moves(seat)
            require(
                len(set(moves)) == len(moves), "listed-once", f"at seq {game.seq}, a move is listed twice"
            )
            for move in moves if len(moves) <= _LISTED else rng.sample(moves, _SAMPLED):
                self._accepted(game, seat, move)

    def _accepted(self, game, seat, move):
        try:
            game.copy().play(json.loads(json.dumps(move.to_dict())), seat)
        except turnout.RuleError as error:
            raise Breach("accepted", f"at seq {game.seq}, '{move}' is listed, but: {error}") from error
        self.tally["listed moves"] += 1

    def _guesses_are_listed_or_refused(self, game, rng):
        seat = rng.choice([*range(game.players), *game.to_move * game.players])
        before, trial = game.snapshot(), game.copy()
        for guess in guessed_moves(self.variant, game, seat, rng, _GUESSES):
            try:
                trial.play(guess, seat)
            except turnout.IllegalMove as refusal:
                require(
                    refusal.rule and str(refusal), "reason", f"{guess} is refused without a rule or words"
                )
                self.tally["refusals"] += 1
                continue
            _, made = trial.history[-1]
            is_listed = made in game.legal_moves(seat)
            is_same = self.words.outcome_of(made.to_dict()) == self.words.outcome_of(guess)
            require(
                is_listed and is_same, "refused", f"at seq {game.seq}, {guess} is not listed, but was played"
            )
            trial = game.copy()
        require(
            trial.snapshot() == before, "unchanged", f"at seq {game.seq}, a refused move changed the game"
        )

    def _restored(self, game):
        restored = self.rules.restore(json.loads(json.dumps(game.snapshot())))
        seats = range(game.players)
        alike = (
            restored.position() == game.position()
            and restored.view(0) == game.view(0)
            and all(restored.legal_moves(seat) == game.legal_moves(seat) for seat in seats)
        )
        require(alike, "restore", f"at seq {game.seq}, saving and loading changed the game")
        return restored

    def _record_replays(self, game):
        try:
            replayed = turnout.replay(json.loads(json.dumps(game.record())))
        except turnout.RecordError as error:
            raise Breach("replay", str(error)) from error
        require(replayed.snapshot() == game.snapshot(), "replay", "the record leads to another end")
        self.tally["records"] += 1
