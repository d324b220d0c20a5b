"""At every step of seeded random games, the engine's moves, table and result equal the reference's."""

import functools
import itertools
import random
from collections import Counter

import pytest
from support.conformance.shipped import GAMES
from support.reference import tile_games
from support.reference.loose_caboose import LooseCaboose
from support.reference.tiles import BLANK, Tiles

import turnout

CHOICES = ("piece", "cell", "rotation")
IN_ANY_ORDER = ("hand", "won", "discard")
CONTINUATIONS = ("every_end", "any_end", "off")


class Table:
    """One game's rules, and its deck shuffled here, so that the reference does its own setting up."""

    def __init__(self, variant, options, seed, house_rules=()):
        self.rules = turnout.load(variant, options, house_rules)
        deck = self.rules.describe()["deck"]
        self.cards = {kind["kind"]: kind["attributes"] for kind in deck}
        self.tiles = Tiles({kind: attributes["edges"] for kind, attributes in self.cards.items()})
        self.rng = random.Random(f"{variant} {options} {seed}")
        self.pile = [kind["kind"] for kind in deck for _ in range(kind["count"])]
        self.rng.shuffle(self.pile)

    def outcome(self, move):
        """A move as the reference spells it, with the least of its equivalent rotations."""
        written = move.to_dict()
        assert set(written) <= {"action", *CHOICES}
        if "cell" in written:
            written["cell"] = tuple(written["cell"])
        if "rotation" in written:
            written["rotation"] = self.tiles.least_rotation(written["piece"], written["rotation"])
        return written["action"], *(written[choice] for choice in CHOICES if choice in written)

    def require_agreement(self, game, reference):
        position, described = game.position(), self.zones
        for name, expected in reference.zones().items():
            found = position[name]
            if described[name]["grid"]:
                turned = self.tiles.least_rotation
                found = [(tuple(p["cell"]), (p["kind"], turned(p["kind"], p["rotation"]))) for p in found]
                expected = list(expected.items())
            elif name in IN_ANY_ORDER:
                piles = (found, expected) if described[name]["per"] else ([found], [expected])
                found, expected = ([sorted(pile) for pile in each] for each in piles)
            assert found == expected, f"{name} at seq {game.seq}"
        for name, expected in getattr(reference, "vars", dict)().items():
            assert position[name] == expected, f"{name} at seq {game.seq}"
        assert game.result == reference.result
        assert game.to_move == (() if reference.result else (reference.turn,))

    @functools.cached_property
    def zones(self):
        return self.rules.describe()["zones"]

    def play_both(self, game, reference, pick=None):
        self.require_agreement(game, reference)
        while not reference.result:
            moves = sorted(reference.moves())
            assert sorted(map(self.outcome, game.legal_moves())) == moves, f"moves at seq {game.seq}"
            action, *choices = move = pick(moves) if pick else self.rng.choice(moves)
            names = ["cell"] if action == "lift" else CHOICES
            reference.play(*move)
            game.play({"action": action, **dict(zip(names, choices, strict=False))})
            self.require_agreement(game, reference)
        return game


def seeds(each=1):
    return range(each * GAMES)


def every(**values):
    cases = [dict(zip(values, chosen, strict=True)) for chosen in itertools.product(*values.values())]
    return pytest.mark.parametrize("options", cases, ids=lambda case: "-".join(map(str, case.values())))


def rivers_roads_rails(players, options, seed):
    table = Table("rivers-roads-rails", options, (players, seed))
    game = table.rules.new_game(players, seed, stacked={"stock": table.pile[::-1]})
    return table.play_both(game, tile_games.RiversRoadsRails(table.tiles, table.pile, players, **options))


@pytest.mark.parametrize("players", range(1, 9))
def test_rivers_roads_rails_at_every_player_count(players):
    for seed in seeds(2):
        rivers_roads_rails(players, {}, seed)


@every(continuation=CONTINUATIONS, may_pass=(False, True), hand_size=(1, 10, 17))
def test_rivers_roads_rails_with_every_option(options):
    for seed in seeds():
        rivers_roads_rails(random.Random(f"{options} {seed}").randint(1, 8), options, seed)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("side", "house_rules"), [(6, []), (8, ["bigger-square"])])
@every(may_decline_draw=(False, True))
def test_roadblock(players, side, house_rules, options):
    for seed in seeds(3):
        table = Table("roadblock", options, (players, seed), house_rules)
        game = table.rules.new_game(players, seed)
        corners = {tuple(piece["cell"]): piece["kind"] for piece in game.position()["board"]}
        pile = next(chance["order"] for chance in game.record()["chance"] if "order" in chance)[::-1]
        assert Counter(pile) + Counter(corners.values()) == Counter(table.pile)
        table.play_both(game, tile_games.Roadblock(table.tiles, pile, players, corners, side=side, **options))


def test_foursies():
    for seed in seeds(8):
        table = Table("foursies", {}, seed)
        pile = [kind for kind in table.pile if table.tiles.edges[kind][1::2] == [BLANK, BLANK]]
        assert len(pile) == 82
        game = table.rules.new_game(2, seed, stacked={"stock": pile[::-1]})
        table.play_both(game, tile_games.Foursies(table.tiles, pile, 2))


def stacks(variant, reference, options):
    for players, seed in itertools.product([2, 3, 4], seeds()):
        table = Table(variant, options, (players, seed))
        game = table.rules.new_game(players, seed, stacked={"box": table.pile[::-1]})
        table.play_both(game, reference(table.tiles, table.pile, players, **options))


@every(continuation=CONTINUATIONS, must_place_all=(False, True), redraws=(0, 2))
def test_private_stacks(options):
    stacks("private-stacks", tile_games.PrivateStacks, options)


@every(max_turns=(7, 60), must_place_all=(False, True), redraws=(0, 2))
def test_compact_network(options):
    stacks("compact-network", tile_games.CompactNetwork, options)


@pytest.mark.parametrize(("width", "height", "moves"), [(2, 2, 60), (5, 4, 40), (14, 10, 2)])
def test_closed_rectangle(width, height, moves):
    for seed in seeds():
        options = {"width": width, "height": height}
        table = Table("closed-rectangle", options, seed)
        game = table.rules.new_game(1, seed)

        def persevere(legal, game=game, rng=table.rng):
            return rng.choice([move for move in legal if (move == ("give_up",)) == (game.seq == moves)])

        table.play_both(game, tile_games.ClosedRectangle(table.tiles, table.pile, 1, **options), persevere)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("faces", [[0, 0, 1, 1, 1, 2], [2]], ids=["fair dice", "many derailments"])
def test_loose_caboose(players, faces):
    reshuffles = 0
    for seed in seeds(15):
        table = Table("loose-caboose", {}, (players, seed))
        rolls = table.rng.choices(faces, k=200)

        def new_reference(table=table, rolls=rolls, seed=seed):
            return LooseCaboose(table.tiles, table.cards, table.pile, players, rolls, random.Random(seed))

        # The reference plays alone first, to learn how it will shuffle the discards.
        rehearsal, moves = new_reference(), []
        while not rehearsal.result:
            moves.append(table.rng.choice(sorted(rehearsal.moves())))
            rehearsal.play(*moves[-1])
        reshuffles += len(rehearsal.reshuffles)
        forced = {"stacked": {"stock": table.pile[::-1]}, "shuffles": {"stock": rehearsal.reshuffles}}
        game = table.rules.new_game(players, seed, rolls=rolls, **forced)
        table.play_both(game, new_reference(), lambda _, game=game, moves=moves: moves[game.seq])
    assert reshuffles or len(faces) > 1
