"""Games with table rules, written as briefly as a test needs."""

import yaml

import turnout

EIGHTS, COLOURS, DOMINOES = "crazy-eights", "loose-caboose-colours", "block-dominoes"
RIVERS, NOUGHTS = "rivers-roads-rails", "tic-tac-toe"


def house_rule(*rules, id="ours", rest=""):
    listed = "rules:\n" + "".join(f"  - {rule}\n" for rule in rules) if rules else ""
    return turnout.RuleText(f"turnout: 1\nhouse_rule: {id}\nfor: any\n{listed}{rest}", f"{id}.yaml")


def load(game, *rules, beside=(), **options):
    return turnout.load(game, options, [*beside, house_rule(*rules)])


def played(rules, given, *moves):
    """A move is a piece to play, an action's name, or either with the rest of the move in a mapping."""
    given = yaml.safe_load(given)
    game = rules.new_game(len(given["hand"]) if "hand" in given else None, seed=1, given=given)
    for written in moves:
        move = yaml.safe_load(written) if written.startswith("{") else {"piece": written}
        if move.get("piece") in rules.rulebook["actions"]:
            move = {"action": move["piece"]}
        seat = move.pop("seat", None)
        game.play({"action": "play", **move}, seat)
    return game


def hands(game):
    return [len(hand) for hand in game.position()["hand"]]


def legal(game, seat=None):
    moves = (move.to_dict() for move in game.legal_moves(seat))
    return sorted({move.get("piece", move["action"]) for move in moves})
