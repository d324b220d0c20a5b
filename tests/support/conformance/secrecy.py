"""Exchange pieces that a seat cannot see, and all that the seat is sent must stay the same.

What a seat can see is worked out here from the rulebook's `seen_by` alone, never by asking the engine.
"""

import json
import random

from support.conformance.playing import answer_to, guessed_moves, next_move, require

_GUESSES = 8
_TRIES = 10
_FOLLOWED = 300  # moves; by then an exchanged piece has been seen, or never will be


def sees(variant, name, owner, viewer):
    holder = variant["zones"].get(name) or variant["vars"][name]
    seen_by = holder["seen_by"]
    if seen_by == "all":
        return True
    if seen_by in ("nobody", "top") or viewer is None or owner is None:
        return False
    teams = variant["teams"] if seen_by == "team" or holder["per"] == "team" else None
    is_own = viewer % teams == owner % teams if teams else viewer == owner
    return is_own != (seen_by == "others")


def visible_table(variant, position, viewer):
    def masked(name, owner, held):
        if sees(variant, name, owner, viewer):
            return held
        zone = variant["zones"].get(name)
        if zone is None:
            return None
        places = [piece["cell"] for piece in held] if zone["grid"] else len(held)
        return places, held[-1:] if zone["seen_by"] == "top" else None

    table = dict(position)
    for name, holder in (variant["zones"] | variant["vars"]).items():
        if name in position and holder["per"]:
            table[name] = [masked(name, owner, held) for owner, held in enumerate(position[name])]
        elif name in position:
            table[name] = masked(name, None, position[name])
    return table


def witnessed(variant, game, viewer):
    """For each move, the pieces that changed places, with the faces that were rightly shown on the way."""

    def in_sight(place):
        owner = place.get("seat", place.get("team"))
        return variant["zones"][place["zone"]]["seen_by"] == "top" or sees(
            variant, place["zone"], owner, viewer
        )

    by_move = [[] for _ in range(game.seq + 1)]
    for event in game.events(viewer):
        data = event["data"]
        if event["type"] == "transfer":
            shown = in_sight(data["from"]) or in_sight(data["to"])
            moved = (data["from"], data["to"], data["count"], shown and data["pieces"])
            by_move[event["seq"]].append((*moved, data.get("rule")))  # a fine is there for all to see
        elif event["type"] == "reveal":
            shown = data["to"] is None or viewer in data["to"]
            by_move[event["seq"]].append((data["to"], data["count"], shown and data["pieces"]))
    return by_move


def require_alike(variant, game, twin, viewer, rng, kinds=(), events=True):
    def same(check, ask):
        one, other = json.dumps(ask(game)), json.dumps(ask(twin))
        if one != other:
            at = next(
                i for i, pair in enumerate(zip(one + " ", other + " ", strict=False)) if len(set(pair)) > 1
            )
            excerpts = " against ".join(repr(text[max(0, at - 120) : at + 80]) for text in (one, other))
            require(
                False, check, f"at seq {game.seq}, viewer {viewer} can tell hidden pieces apart: {excerpts}"
            )

    same("secret-view", lambda each: each.view(viewer))
    if events:
        same("secret-events", lambda each: each.events(viewer))
    if viewer is not None:
        if game.legal_moves(viewer) != twin.legal_moves(viewer):
            same("secret-moves", lambda each: [move.to_dict() for move in each.legal_moves(viewer)])
        guesses = list(guessed_moves(variant, game, viewer, rng, _GUESSES, kinds))
        same("secret-refusals", lambda each: [answer_to(each, viewer, move) for move in guesses])


def check_dealt_anew(variant, game, rng):
    """With every hidden piece dealt anew. Such a twin has no past, so this says nothing of events."""
    viewer = rng.choice([None, *range(game.players), *game.to_move])
    twin = game.resample(viewer, random.Random(rng.random()))
    ours, theirs = game.position(), twin.position()
    alike = visible_table(variant, ours, viewer) == visible_table(variant, theirs, viewer)
    require(alike, "resample", f"at seq {game.seq}, dealing anew moved a piece that viewer {viewer} can see")
    if ours != theirs:
        require_alike(variant, game, twin, viewer, rng, events=False)


def check_exchanged_from_the_start(rules, variant, players, seed, exchanges):
    """Plays one game, then the same moves from deals with two pieces exchanged. Counts the viewers compared.

    A viewer is compared at the last move before it rightly sees a difference, and at an earlier one.
    """
    rng = random.Random(f"secrecy {seed}")
    chance = rules.new_game(players, seed).record()["chance"]
    shuffle = next(
        (each for each in chance if "order" in each and not variant["zones"][each["zone"]]["per"]), None
    )
    if shuffle is None or len(set(shuffle["order"])) < 2:
        return 0

    def dealt(order):
        return rules.new_game(players, seed, stacked={shuffle["zone"]: order}, narrate=True)

    game = dealt(shuffle["order"])
    course, moves = [game.copy()], []
    while game.result is None and game.seq < _FOLLOWED:
        seat, move = next_move(game, rng)
        game.play(move, seat)
        course.append(game.copy())
        moves.append((seat, move.to_dict()))

    compared = fruitful = 0
    for _ in range(exchanges * _TRIES):  # many exchanges are seen in the deal itself
        if fruitful == exchanges:
            break
        order = list(shuffle["order"])
        one = rng.randrange(len(order))
        other = rng.choice([index for index, kind in enumerate(order) if kind != order[one]])
        order[one], order[other] = order[other], order[one]
        kinds = order[one], order[other]
        twins, blind_until = _follow(variant, course, moves, dealt(order), kinds)
        fruitful += bool(blind_until)
        for viewer, last in blind_until.items():
            seen, twin_seen = (
                witnessed(variant, course[last], viewer),
                witnessed(variant, twins[last], viewer),
            )
            last = next((seq - 1 for seq in range(last + 1) if seen[seq] != twin_seen[seq]), last)
            for seq in {last, rng.randint(0, last)} if last >= 0 else ():
                require_alike(variant, course[seq], twins[seq], viewer, rng, kinds)
            compared += last >= 0
    return compared


def _follow(variant, course, moves, twin, kinds):
    """The twin after each move, and for each viewer the last move that leaves the two tables alike."""
    twins, blind_until = [], {}
    blind = [None, *range(twin.players)]
    for seq, game in enumerate(course):
        ours, theirs = game.position(), twin.position()
        blind = [
            viewer
            for viewer in blind
            if game.result == twin.result
            and visible_table(variant, ours, viewer) == visible_table(variant, theirs, viewer)
        ]
        blind_until |= dict.fromkeys(blind, seq)
        twins.append(twin.copy())
        if not blind or seq == len(moves):
            break
        seat, move = moves[seq]
        # A player who held one of the two pieces now holds the other, and plays that.
        move = next((m for m in (move, _exchanged(move, kinds)) if answer_to(twin, seat, m) is None), None)
        if move is None:
            break
        twin.play(move, seat)
    return twins, blind_until


def _exchanged(value, kinds):
    if isinstance(value, dict):
        return {key: _exchanged(item, kinds) for key, item in value.items()}
    if isinstance(value, list):
        return [_exchanged(item, kinds) for item in value]
    return kinds[1 - kinds.index(value)] if value in kinds else value
