"""The search bot against OpenSpiel's ISMCTS, on mirrored deals and at equal processor time.

Each deal is played twice, with the sides' seats exchanged. Our game is the referee, and OpenSpiel's is kept
in step beside it.
"""

from __future__ import annotations

import itertools
import multiprocessing
import random
import signal
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts

import turnout
from turnout import Game, Move
from turnout.core.bots import make_bot

SUITS = ["clubs", "diamonds", "hearts", "spades"]
CARDS = [f"{rank}-{suit}" for rank in [*map(str, range(2, 11)), *"JQKA"] for suit in SUITS]
HUNG_SECONDS = 3


class Duel(ABC):
    """Their number of simulations follows our clock, on which our practice counts too."""

    title: str
    rules: turnout.Rules
    players = 4

    def __init__(self) -> None:
        self.margins: list[float] = []  # by pair: how many fewer points a seat of ours took in a deal
        self.void = 0
        self.seconds, self.decisions = Counter[str](), Counter[str]()
        self.simulated = 0  # by their bot
        began = time.process_time()
        game = self.rules.new_game(self.players, seed=0)
        make_bot("search").choose(game, game.to_move[0])
        self.seconds["ours"] = self._practice = time.process_time() - began

    def play_pair(self, seed: int) -> None:
        """In a process of its own, since OpenSpiel's Hearts now and then never finishes resampling."""
        reader, writer = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(target=lambda: writer.send(self._pair(seed)))
        child.start()
        child.join()
        if child.exitcode == -signal.SIGVTALRM:
            self.void += 1
            return
        writer.close()
        margin, self.seconds, self.decisions, self.simulated = reader.recv()
        self.margins.append(margin)

    def _pair(self, seed: int) -> tuple[Any, ...]:
        margin = 0.0
        for side in (0, 1):
            scores = self._play(seed, side)
            margin += (sum(scores[1 - side :: 2]) - sum(scores[side::2])) / self.players
        return margin, self.seconds, self.decisions, self.simulated

    def _play(self, seed: int, side: int) -> list[int]:
        order = random.Random(seed).sample(CARDS, 52)
        game = self.rules.new_game(self.players, seed, stacked={"stock": order})
        bot = make_bot("search", seed)
        self.begin(order)
        while game.to_move:
            seat, moves = game.to_move[0], game.legal_moves()
            move, name = moves[0], "ours" if seat % 2 == side else "theirs"
            if len(moves) > 1:
                signal.setitimer(signal.ITIMER_VIRTUAL, HUNG_SECONDS if name == "theirs" else 0)
                began = time.process_time()
                move = bot.choose(game, seat) if name == "ours" else self.their_move(game, seat)
                self.seconds[name] += time.process_time() - began
                self.decisions[name] += 1
            game.play(move, seat)
            self.follow(game, seat, move)
        return game.scores()

    def simulations(self) -> int:
        """For their next move: as many as fit into our mean time, and a little of what they are owed."""
        ours, theirs = self.seconds["ours"], self.seconds["theirs"]
        allowed = (ours - self._practice) / max(1, self.decisions["ours"]) + (ours - theirs) / 50
        count = max(50, int(allowed * self.simulated / theirs)) if theirs else 200
        self.simulated += count
        return count

    @abstractmethod
    def begin(self, order: Sequence[str]) -> None: ...

    @abstractmethod
    def follow(self, game: Game, seat: int, move: Move) -> None: ...

    @abstractmethod
    def their_move(self, game: Game, seat: int) -> Move: ...


class Hearts(Duel):
    """One deal, passing to the left, against the C++ bot."""

    title, exploration = "`hearts`", 13.0

    def __init__(self) -> None:
        self.rules, self._peer = turnout.load("hearts", {"deals": 1}), pyspiel.load_game("hearts")
        super().__init__()

    def begin(self, order: Sequence[str]) -> None:
        self._order, self._state = order, self._dealt(order)

    def _dealt(self, order: Sequence[str]) -> Any:
        state = self._peer.new_initial_state()
        for action in (1, *map(CARDS.index, order)):
            state.apply_action(action)
        return state

    def follow(self, game: Game, seat: int, move: Move) -> None:
        self._state.apply_action(CARDS.index(move.to_dict()["piece"]))

    def their_move(self, game: Game, seat: int) -> Move:
        state = self._state
        if game.phase == "passing":
            # It crashes when it resamples a later seat's pass. All pass at once, so each can be the first.
            state = self._dealt([self._order[n - n % 4 + (n + seat) % 4] for n in range(52)])
            for card in game.zone("aside", seat):
                state.apply_action(CARDS.index(card))
        evaluator, policy = pyspiel.RandomRolloutEvaluator(1, game.seq), pyspiel.ISMCTSFinalPolicyType
        bot = pyspiel.ISMCTSBot(
            game.seq, evaluator, self.exploration, self.simulations(), -1, policy.MAX_VISIT_COUNT
        )
        card = CARDS[bot.step(state)]
        return next(move for move in game.legal_moves() if move.to_dict()["piece"] == card)


class _Playouts:
    """Random playouts, several times as fast as those that OpenSpiel's Python bot comes with."""

    def __init__(self, rng: random.Random) -> None:
        self._chance = rng.random

    def evaluate(self, state: Any) -> list[float]:
        state = state.clone()
        while actions := state.legal_actions():  # every card left is as likely to be drawn as another
            state.apply_action(actions[int(self._chance() * len(actions))])
        return state.returns()

    def prior(self, state: Any) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


class CrazyEights(Duel):
    """OpenSpiel cannot resample this game, so its Python bot plays, with our resampler and playouts."""

    title, exploration = "`crazy-eights`", 30.0
    DRAW, PASS, FIRST_SUIT, LAST_DEALER = 52, 53, 54, 55

    def __init__(self) -> None:
        self.rules = turnout.load("crazy-eights")
        self._peer = pyspiel.load_game("crazy_eights", {"players": self.players})
        super().__init__()

    def begin(self, order: Sequence[str]) -> None:
        self._state, cards = self._peer.new_initial_state(), iter(order)
        self._state.apply_action(self.LAST_DEALER)
        while self._state.is_chance_node():
            self._state.apply_action(CARDS.index(next(cards)))

    def follow(self, game: Game, seat: int, move: Move) -> None:
        spelt = move.to_dict()
        if move.action == "draw":
            actions = [self.DRAW, CARDS.index(game.zone("hand", seat)[-1])]
        elif move.action == "pass":
            actions = [self.PASS]
        else:
            named = [self.FIRST_SUIT + SUITS.index(spelt["suit"])] if "suit" in spelt else []
            actions = [CARDS.index(spelt["piece"]), *named]
        for action in actions if game.to_move else ():
            self._state.apply_action(action)

    def their_move(self, game: Game, seat: int) -> Move:
        hidden = [game.zone("stock"), *(game.zone("hand", n) for n in range(self.players) if n != seat)]
        unseen = [CARDS.index(card) for pile in hidden for card in pile if not self._was_buried(card)]
        action = self._search(self._state, unseen, game.seq)
        spelt = {"action": {self.DRAW: "draw", self.PASS: "pass"}.get(action, "play")}
        if action < self.DRAW:
            spelt["piece"] = CARDS[action]
            if CARDS[action].startswith("8-"):
                after = self._state.child(action)
                suit = self.FIRST_SUIT if after.is_terminal() else self._search(after, unseen, game.seq)
                spelt["suit"] = SUITS[suit - self.FIRST_SUIT]
        return next(move for move in game.legal_moves() if move.to_dict() == spelt)

    def _was_buried(self, card: str) -> bool:
        """An eight that was turned up first has to stay an eight, or the set-up would end early."""
        turned_up = itertools.takewhile(lambda n: CARDS[n].startswith("8-"), self._state.history()[21:])
        return CARDS.index(card) in turned_up

    def _search(self, state: Any, unseen: list[int], seed: int) -> int:
        rng, history = random.Random(seed), state.history()

        def resampled(*_: Any) -> Any:
            exchanged, world = (
                dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True)),
                self._peer.new_initial_state(),
            )
            for action in history:
                world.apply_action(exchanged.get(action, action))
            return world

        bot = ismcts.ISMCTSBot(
            self._peer,
            _Playouts(rng),
            self.exploration,
            self.simulations(),
            random_state=np.random.RandomState(seed),
            use_observation_string=True,
            allow_inconsistent_action_sets=True,
        )
        bot.set_resampler(resampled)
        return int(bot.step(state))
