"""The English that a rule gets when it has none of its own says what the engine does."""

import re

import pytest
from support.conformance import shipped
from support.explaining import changed, entries, texts

import turnout
from turnout.core.explain.expressions import Phraser
from turnout.core.language.functions import FUNCTIONS, NAMES
from turnout.core.language.verbs import VERBS

COLOURS = "loose-caboose-colours"


def without_words(node):
    if isinstance(node, dict):
        return {key: without_words(held) for key, held in node.items() if key not in ("about", "ruling")}
    return [without_words(item) for item in node] if isinstance(node, list) else node


@pytest.mark.parametrize("game", shipped.variants())
def test_a_game_stripped_of_its_words_is_told_whole_and_without_code(game):
    resolved = turnout.load(game).resolved()
    bare = turnout.Rules.from_resolved(resolved | {"rulebook": without_words(resolved["rulebook"])})
    for path, entry in entries(bare).items():
        if entry["type"] in ("effect", "choice", "rule", "alternative", "trigger", "ending", "zone", "var"):
            words = entry["text"].split("Otherwise you are told:")[0]
            assert re.fullmatch(r"“?[A-Z].*[.:”] ?", words), path
            assert not re.search(r"\w[_.(\[]\w|[=\[\]{}*%/+]", words), (path, words)


@pytest.mark.parametrize("game", shipped.variants())
def test_with_paths_every_path_is_explained(game):
    described = entries(turnout.load(game), paths=True)
    assert [path for path, entry in described.items() if not (entry["text"] or "ruling" in entry)] == []
    assert described.keys() >= entries(turnout.load(game)).keys()


def test_the_english_of_every_function_and_verb_speaks_of_all_that_it_takes():
    for function in (*(each for uses in FUNCTIONS.values() for each in uses), *NAMES.values()):
        places = {int(place) for place in re.findall(r"{(\d)}", function.english)}
        assert places == set(range(len(function.takes))) or "{key}" in function.english, function.usage
    assert all(verb.english for verb in VERBS.values())


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        (
            "move: 2, from: stock, to: next_player.hand",
            "Move 2 cards from the stock to the next player's hand.",
        ),
        (
            "move: all, from: discard, to: stock, put: bottom",
            "Move all the cards from the discard pile to the bottom of the stock.",
        ),
        (
            "move: 1, from: box, take: bottom, to: stock",
            "Move a card from the bottom of the box to the stock.",
        ),
        (
            "deal: 1, from: stock, to: face_down",
            "Deal a card from the stock to each player's face down pile.",
        ),
        (
            "place: 1, from: stock, to: track, at: [4, 2], rotation: 1",
            "Lay a card from the stock on the track, at the space 4 across and 2 down, "
            "turned by 1 quarter turn.",
        ),
        ("when: piece.broken, shuffle: me.hand", "If the chosen card is broken, shuffle your hand."),
        ("swap: [me.hand, box]", "Swap your hand and the box."),
        (
            "roll: wheels, count: 2, into: last_roll",
            "Roll 2 “wheels” dice, and note the result as the last roll.",
        ),
        ("reveal: top(stock), to: others", "Show the top card of the stock to the other players."),
        ("set: stock_rebuilt, to: not stock", "“Stock rebuilt” becomes whether the stock is empty."),
        ("increase: caboose", "Add 1 to the caboose."),
        ("decrease: caboose, by: piece.number", "Take the chosen card's number off the caboose."),
        ("let: spare, be: count(box) - 1", "The spare is the number of cards in the box minus 1."),
        (
            "if: me != current, then: [end: turn]",
            "If you are not the player whose turn it is: The turn ends.",
        ),
        (
            "for_each: p, in: others, do: [shuffle: p.hand]",
            "For each other player: Shuffle that player's hand.",
        ),
        ("repeat: 3, do: [shuffle: box]", "Do this 3 times: Shuffle the box."),
        (
            "while: count(box) > 9, do: [shuffle: box]",
            "For as long as the box has more than 9 cards: Shuffle the box.",
        ),
        ("run: take_penalty(me.hand)", "Carry out “take penalty” for your hand."),
        ("end: game, ending: stock-ran-out", "The game ends, as “stock ran out”."),
        ("next: me - 1", "The next turn goes to the player before you."),
        ("skip: next_player", "Skip the next player."),
        ("skip: me, turns: 2", "Make you miss 2 turns."),
        ("go_again: next_player", "Give the next player 1 more turn."),
        ("reverse: true", "Turn play round."),
        ("gather: [hand, box], to: stock", "Gather the cards of every hand and the box onto the stock."),
        (
            "deal: 1 if player == 0 else 2, from: stock, to: hand",
            "Deal cards from the stock to each player: 1 if that player is in seat 0, and otherwise 2.",
        ),
        ("say: 'Well done, {next_player}!'", "Announce: “Well done, <the next player>!”"),
    ],
)
def test_an_effect_without_words_gets_generated_ones(effect, told):
    rules = changed("loose-caboose", f"{{add: actions.lay.do, item: {{id: mine, {effect}}}}}")
    assert " ".join(texts(rules, "actions.lay.do.mine")) == told


@pytest.mark.parametrize(
    ("condition", "told"),
    [
        ("piece == red-1", "the chosen card is a red 1"),
        ("(passes or 3) > 2", "(the number of passes, or if that is 0, 3) is more than 2"),
        ("not (stock and discard)", "the stock is empty or the discard pile is empty"),
        (
            "stock and (passes or me.has_drawn)",
            "the stock is not empty, and either the number of passes is not 0 or you have drawn",
        ),
        ("not top(discard).special", "the top card of the discard pile is neither a reverse nor a caboose"),
        ("not top(stock).number > 3", "the number of the top card of the stock is not more than 3"),
        ("count(me.hand) != 1", "your hand does not have exactly 1 card"),
        (
            "1 < passes <= hand_size",
            "1 is less than the number of passes and the number of passes is at most 7",
        ),
        ("piece.colour in [red, blue]", "the chosen card is a red card or a blue card"),
        ("piece.number in [1, 2] and piece.number != 1", "the chosen card is a 2"),
        ("'red-7' not in me.hand", "you do not hold a red 7"),
        ("not any(p.hand for p in others)", "for every other player, that player's hand is empty"),
        ("not all(can(play, p) for p in players)", "not every player could “play”"),
        ("any(c.number == 5 for c in me.hand)", "there is a 5 in your hand"),
        ("count(c for c in me.hand if c.colour == red) > 2", "there are more than 2 red cards in your hand"),
        ("(passes + 1) * 2 == 4", "(the number of passes plus 1) times 2 is 4"),
        ("turn_number % 2 == 1", "the turn's number leaves 1 when divided by 2"),
        ("me + direction == 0", "the player after you in the direction of play is in seat 0"),
        (
            "sum(c.number for c in me.hand) > 20",
            "the total of the number of each card in your hand is more than 20",
        ),
    ],
)
def test_a_condition_keeps_its_meaning(condition, told):
    rules = changed(COLOURS, f'{{add: actions.play.do, item: {{id: mine, when: "{condition}", end: turn}}}}')
    assert texts(rules, "actions.play.do.mine") == [f"If {told}, the turn ends."]


def test_helpers_that_call_helpers_do_not_make_the_words_explode():
    helpers = [
        f"{{add: define, item: {{id: h{n}, of: [x], is: 'h{n - 1}(x) + h{n - 1}(x)'}}}}" for n in range(1, 8)
    ]
    use = "{add: actions.play.do, item: {id: mine, set: passes, to: h7(h7(turn_number))}}"
    rules = changed(COLOURS, "{add: define, item: {id: h0, of: [x], is: x + x}}", *helpers, use)
    assert max(map(len, texts(rules))) < 400


def test_nested_loops_and_calls_are_each_put_into_words_once(monkeypatch):
    nested = "plays"
    for depth in range(7):
        nested = f"thrice(max({nested} + n{depth} for n{depth} in [1]))"
    thrice = "{add: define, item: {id: thrice, of: [x], is: x + x + x}}"
    rules = changed("crazy-eights", thrice, f'{{add: turn, item: {{set: plays, to: "{nested}"}}}}')
    said, value = [], Phraser.value
    monkeypatch.setattr(Phraser, "value", lambda self, node: said.append(node) or value(self, node))
    rules.describe()
    assert 30 < len(said) < 150


def test_a_zone_of_several_piles_is_explained():
    rules = changed("block-dominoes", "{add: zones.arms, item: {seen_by: all, piles: 2}}")
    assert texts(rules, "zones.arms") == ["The players share 2 piles, called “arms”. Everyone may see it."]


def test_a_match_and_an_answer_that_play_waits_for_are_told():
    slap = "{add: actions.slap, item: {asked: me.has_drawn, do: [{set: me.has_drawn, to: false}]}}"
    rules = changed(COLOURS, slap, "{set: match, to: {best_of: 3}}")
    assert texts(rules, "actions.slap") == [
        "Play waits for you to do this whenever you have drawn.",
        "Note that you have not drawn.",
    ]
    assert "the best of 3 deals. Whoever wins most deals wins the match." in texts(rules, "match")[0]


def test_an_action_without_words_has_its_choices_rules_and_effects_told():
    action = """{
      choose: [{id: victim, from: others}, {id: gift, from: me.hand, at_most: 2, secret: true}],
      rules: [
        {id: last, when: stock, require: count(victim.hand) == 1, else: Nobody to catch.},
        {id: far, if_able: victim != next_player, else: Too near.},
        {id: ways, any_of: [{id: late, require: turn_number > 9}], else: Too soon.}],
      do: [{move: gift, to: victim.hand}]}"""
    assert texts(changed(COLOURS, f"{{add: actions.catch, item: {action}}}"), "actions.catch") == [
        "Choose one of the other players.",
        "Secretly choose at least 1 and at most 2 of the cards in your hand, as the gift.",
        "If the stock is not empty, this is allowed only if the chosen player's hand has exactly 1 card. "
        "Otherwise you are told: “Nobody to catch.”",
        "Whenever you can, you must choose so that the chosen player is not the next player. "
        "Otherwise you are told: “Too near.”",
        "This is allowed only in one of the ways below. Otherwise you are told: “Too soon.”",
        "It is allowed if the turn's number is more than 9.",
        "Move the chosen gift from your hand to the chosen player's hand.",
    ]


def test_a_trigger_and_a_step_of_a_phase_say_when_they_happen():
    rules = changed(
        "hearts",
        "{add: triggers, item: {id: skip, after: give, when: round == 3, do: [go_to: tricks]}}",
        "{add: phases.tricks.finish, item: {id: mine, increase: me.total}}",
    )
    assert texts(rules, "triggers") == [
        "After “give”, if the round's number is 3:",
        "The phase ends, and “tricks” follows.",
    ]
    assert texts(rules, "phases.tricks.finish") == ["As it ends:", "Add 1 to your total."]


def test_an_effect_added_deep_among_wordless_ones_brings_out_the_conditions_around_it():
    rules = changed("block-dominoes", "{add: actions.play.do.start-line.otherwise, item: {next: me}}")
    assert texts(rules, "actions.play.do") == [
        "If the line is empty:",
        "Otherwise:",
        "The next turn goes to you.",
    ]


def test_a_helper_is_explained_once_a_sentence_names_it():
    assert texts(turnout.load("crazy-eights"), "define") == []
    rules = changed("crazy-eights", "{add: actions.play.do, item: {when: penalty(piece) > 9, say: Phew!}}")
    assert texts(rules, "define") == [
        "The penalty for a card is 50 if it is an eight, 1 if it is an ace, "
        "and otherwise the lower of its value and 10."
    ]


def test_options_are_filled_in_and_other_blanks_are_named():
    told = changed(COLOURS, "{set: about, to: '{hand_size} for {next_player} {{sic}}.'}").describe()["about"]
    assert told == "7 for <next player> {sic}."


def test_a_die_shows_the_faces_that_it_has_now():
    die = entries(changed("loose-caboose", "{set: deck.dice.wheels.faces, to: [1, 2, 3]}"))[
        "deck.dice.wheels"
    ]
    assert (die["text"], die.get("assumed")) == ("The “wheels” die has the faces 1, 2 and 3.", None)


def test_pieces_are_counted_as_the_game_uses_them():
    assert "There are 92 cards." in texts(turnout.load(COLOURS, house_rules=["draw-two"]), "deck")
    foursies = " ".join(texts(turnout.load("foursies"), "deck"))
    assert re.findall(r"\d+", foursies) == ["82", "42", "40"]
    rules = changed(COLOURS, "remove: deck.pieces.reverses", "{set: deck.pieces.caboose.count, to: 6}")
    total, _, reverses, cabooses = texts(rules, "deck")
    assert (total, reverses) == ("There are 78 cards.", "None of the reverses are used.")
    assert cabooses == "6 cards: 6 × caboose."


def test_a_count_that_an_author_typed_is_corrected_when_a_house_rule_adds_pieces():
    rules = changed(
        "kuhn-poker", "{set: deck.about, to: Three cards.}", "{add: deck.pieces, item: {id: joker}}"
    )
    assert texts(rules, "deck")[0] == "Three cards. With the house rules, the game is played with 4 cards."


@pytest.mark.parametrize("game", shipped.variants())
def test_no_shipped_deck_types_its_own_size(game):
    assert "{count}" in turnout.load(game).rulebook["deck"]["about"]


def test_tiles_are_named_by_their_routes_and_then_their_shape():
    names = {kind["kind"]: kind["name"] for kind in turnout.load("closed-rectangle").describe()["deck"]}
    assert names["river-road-rail-to-river"] == "river-road-rail to river switch"
    assert names["road-rail-curve-left"] == "road-rail left curve"
    assert len(set(names.values())) == len(names)
