"""A PettingZoo environment for any rulebook. It needs the `pettingzoo` extra."""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
except ImportError as error:
    raise ImportError(
        'The environment needs PettingZoo: run pip install ".[pettingzoo]" in a clone.'
    ) from error

import turnout
from turnout.core import limits
from turnout.core.bots import races
from turnout.core.bots.merit import Merit
from turnout.core.errors import GameOver, IllegalMove
from turnout.core.observations import ROW, Encoder, Row, Vector
from turnout.core.playtest.games import MAX_MOVES
from turnout.core.playtest.run import default_players
from turnout.core.steps import DONE, Question, Steps

_NAMED_NUMBERS = 64
_SLOTS = 128
_HISTORY = 256
_DONE, _WAIT, _MORE, _NONE = (("control", name) for name in ("done", "wait", "more", "none"))

Meaning = tuple[str, Hashable]


def env(
    variant: str | turnout.Rules,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[str] = (),
    **settings: Any,
) -> Environment:
    """The environment for a variant, named as for `turnout.load`, or for rules already loaded."""
    rules = variant if isinstance(variant, turnout.Rules) else turnout.load(variant, options, house_rules)
    return Environment(rules, players, **settings)


class Environment(AECEnv):  # type: ignore[misc]
    """An agent makes a move in steps, one for each choice that has more than one answer.

    `meanings[n]` says what the action numbered n answers. Values that cannot be listed beforehand, such as
    the cells of an unbounded grid, are offered in slots, which the observation describes.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "turnout_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: turnout.Rules,
        players: int | None = None,
        *,
        max_moves: int = MAX_MOVES,
        slots: int = _SLOTS,
        history: int = _HISTORY,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if slots < 1:
            raise ValueError("There must be at least one slot.")
        if history < 0:
            raise ValueError("The history is a number of rows, or 0 for none.")
        self.rules, self.max_moves, self.render_mode = rules, max_moves, render_mode
        self.game = rules.new_game(players=default_players(rules) if players is None else players)
        self.possible_agents = [f"seat_{seat}" for seat in range(self.game.players)]
        self.agents: list[str] = []
        described = rules.describe()
        self._actions = described["actions"]
        self._encoder = Encoder(described, self.game.players)
        self._slots = slots
        self.meanings = self._list_meanings(described)
        self._numbers = {meaning: number for number, meaning in enumerate(self.meanings)}
        self._questions = ["action", *dict.fromkeys(choice["id"] for choice in self._all_choices())]
        self._encoder.reserve("question", len(self._questions))
        self._encoder.reserve("answered", len(self.meanings))
        self._encoder.reserve("last_slot", 2)
        self._encoder.reserve("slots", 2 * slots)
        self._encoder.reserve_order_and_match(self.game.view(None))
        self._encoder.reserve("history", ROW * history)
        self._histories = [deque[Row](maxlen=history) for _ in self.possible_agents]
        self._latest: turnout.Game | None = None  # the game with only its last move's events
        self._merit = Merit(self.game)
        self.layout = self._encoder.layout
        self.action_spaces = {agent: spaces.Discrete(len(self.meanings)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seeds = random.Random()
        self._offers: dict[int, Hashable] = {}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deals a new game. `options` may force it with `stacked`, `shuffles`, `rolls` or `given`."""
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds.seed(int(seed))
        forced = {
            key: options[key]
            for key in ("stacked", "shuffles", "rolls", "given")
            if options and key in options
        }
        self.game = self.rules.new_game(players=len(self.possible_agents), seed=int(seed), **forced)
        for history in self._histories:
            history.clear()
        self._note_events(self.game.copy())
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._after_move()

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        vector = self._encoder.encode(self.game.view(seat))
        if history := self._histories[seat]:
            vector[self.layout["history"]].reshape(-1, ROW)[: len(history)] = history
        mask = np.zeros(len(self.meanings), np.int8)
        if agent == self.agent_selection and self._offers:
            mask[list(self._offers)] = 1
            self._describe_question(vector)
        return {"observation": vector, "action_mask": mask}

    def information_state(self, agent: str) -> str:
        """`Game.information_state`, and for the agent that is to act, how far its move has got."""
        key = self.game.information_state(self.possible_agents.index(agent))
        if agent != self.agent_selection or not self._offers:
            return key
        return f"{key} {[answer for _, answer in self._answered]} {self._page}"

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise GameOver("No game is under way. Call reset() first.")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._offers:
            raise IllegalMove(f"Action {action} is masked out. {agent} may take: {sorted(self._offers)}.")
        number = int(action)
        if self.meanings[number] == _WAIT:
            self._begin_move()
        elif self.meanings[number] == _MORE:
            self._ask(self._question, self._page + 1)
        else:
            self._answered.append((number, self._offers[number]))
            self._steps.answer(self._offers[number])
            if question := self._steps.next_open_question():
                self._ask(question)
            else:
                self._play(self._steps.move, self.possible_agents.index(agent))
                self._after_move()

    def render(self) -> str | None:
        """The log of the game as a spectator reads it."""
        if self.render_mode != "ansi":
            return None
        return "\n".join(event["text"] for event in self.game.events(None) if event["text"])

    def close(self) -> None:
        """There is nothing to release."""

    def _all_choices(self) -> list[dict[str, Any]]:
        return [choice for action in self._actions.values() for choice in action["choices"]]

    def _list_meanings(self, described: dict[str, Any]) -> list[Meaning]:
        grids = [zone["grid"] for zone in described["zones"].values() if zone["grid"]]
        width, height = (max((grid[side] or 0 for grid in grids), default=0) for side in ("width", "height"))
        values: dict[str, Iterable[Hashable]] = {
            "action": self._actions,
            "piece": self.rules.kinds,
            "cell": [(x, y) for y in range(height) for x in range(width)]
            if width * height <= limits.GRID_CELLS
            else (),
            "rotation": range(4),
            "seat": range(self.game.players),
            "int": range(_NAMED_NUMBERS),
            "text": self._encoder.words,
            "bool": (False, True),
            "slot": range(self._slots),
        }
        used = {"action", "slot", *(choice["type"] for choice in self._all_choices())}
        named = [(type_, value) for type_, each in values.items() if type_ in used for value in each]
        return [_DONE, _WAIT, _MORE, _NONE, *named]

    def _new_observation_space(self) -> spaces.Dict:
        bound = float(limits.NUMBER)
        return spaces.Dict(
            observation=spaces.Box(-bound, bound, (self._encoder.size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.meanings),), np.int8),
        )

    def _play(self, move: turnout.Move, seat: int) -> None:
        self.game.play(move, seat)
        if self._latest:
            self._latest.play(move, seat)
            self._note_events(self._latest)

    def _note_events(self, latest: turnout.Game) -> None:
        """Asking the whole game for its latest events would take longer with every move."""
        if self._histories[0].maxlen:
            for seat, history in enumerate(self._histories):
                history.extendleft(row for event in latest.events(seat) for row in self._encoder.rows(event))
            self._latest = latest.copy(memory=False)

    def _after_move(self) -> None:
        game = self.game
        self._offers = {}
        if result := game.result:
            for agent, reward in zip(self.possible_agents, self._merit.rewards(result), strict=True):
                self.rewards[agent] = reward
                self.terminations[agent] = True
                self.infos[agent] = {"result": result}
            self._accumulate_rewards()
        elif game.seq >= self.max_moves:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            others = range(game.players) if races.allows_moves_out_of_turn(self.rules) else ()
            awaited = races.quickest_first(game, game.to_move) if races.is_race(game) else game.to_move
            self._to_ask = [*races.able_to_cut_in(game, others), awaited[0]]
            self._begin_move()

    def _begin_move(self) -> None:
        """Turns to the next seat that may move: those that may do so out of turn, and then the awaited."""
        seat = self._to_ask.pop(0)
        self.agent_selection = self.possible_agents[seat]
        self._answered: list[tuple[int, Hashable]] = []
        moves = self.game.legal_moves(seat)
        self._steps = Steps(moves, self._actions)
        must_be_asked = bool(self._to_ask) or len(moves) == 1
        question = self._steps.question() if must_be_asked else self._steps.next_open_question()
        assert question is not None
        self._ask(question)
        if self._to_ask:
            self._offers[self._numbers[_WAIT]] = None

    def _ask(self, question: Question, page: int = 0) -> None:
        self._question, self._offers = question, {}
        unnamed = []
        for answer in question.answers:
            meaning = _DONE if answer == DONE else _NONE if answer is None else (question.type, answer)
            if meaning in self._numbers:
                self._offers[self._numbers[meaning]] = answer
            else:
                unnamed.append(answer)
        self._page = page if page * self._slots < len(unnamed) else 0
        shown = unnamed[self._page * self._slots :][: self._slots]
        self._offers |= {self._numbers["slot", slot]: answer for slot, answer in enumerate(shown)}
        if len(unnamed) > self._slots:
            self._offers[self._numbers[_MORE]] = None

    def _describe_question(self, vector: Vector) -> None:
        first_slot = self._numbers["slot", 0]
        vector[self.layout["question"]][self._questions.index(self._question.id)] = 1
        for number, answer in self._answered:
            vector[self.layout["answered"]][number] += 1
            if number >= first_slot:
                vector[self.layout["last_slot"]] = self._encoder.pair(answer)
        slots = vector[self.layout["slots"]].reshape(-1, 2)
        for number, answer in self._offers.items():
            if number >= first_slot:
                slots[number - first_slot] = self._encoder.pair(answer)
