"""The words of `Rules.describe()`: an author's while they hold, and a paraphrase otherwise."""

import re

import pytest
from support.command_line import house_rule_text
from support.conformance import shipped

import turnout
from turnout.core.checker.effects import EFFECTS
from turnout.core.checker.names import BUILT_IN_NAMES
from turnout.core.engine import idioms, paraphrasing
from turnout.core.engine.phrasing import Phraser
from turnout.core.engine.wording import Wording
from turnout.core.language.functions import FUNCTIONS

COLOURS = "loose-caboose-colours"
PATCHES = [
    (game, rule) for game, rule in shipped.house_rules() if "changes" in shipped.LIBRARY.read(rule).data
]
SHIPPED = [(game, None) for game in shipped.variants()] + PATCHES


def changed(game, *changes):
    return turnout.load(game, house_rules=[turnout.RuleText(house_rule_text("mine", game, *changes))])


def entries(rules):
    return {entry["path"]: entry for entry in rules.describe()["rules"]}


def texts(rules, under=""):
    return [each["text"] for path, each in entries(rules).items() if path.startswith(under) and each["text"]]


def without_words(node):
    if isinstance(node, dict):
        return {key: without_words(held) for key, held in node.items() if key not in ("about", "ruling")}
    return [without_words(item) for item in node] if isinstance(node, list) else node


@pytest.mark.parametrize(("game", "rule"), SHIPPED)
def test_everything_shipped_has_words_of_its_own_that_no_house_rule_outdates(game, rule):
    wording = Wording(turnout.load(game, house_rules=[rule] if rule else []))
    assert wording.paraphrased == set()
    assert [change for change in wording.changes if change.get("was") and change["op"] != "remove"] == []


@pytest.mark.parametrize("game", shipped.variants())
def test_a_game_stripped_of_its_words_is_told_whole_and_without_code(game):
    resolved = turnout.load(game).resolved()
    bare = turnout.Rules.from_resolved(resolved | {"rulebook": without_words(resolved["rulebook"])})
    for path, entry in entries(bare).items():
        if entry["type"] in ("effect", "choice", "rule", "alternative", "trigger", "ending", "zone", "var"):
            words = entry["text"].split("Otherwise you are told:")[0]
            assert re.fullmatch(r"“?[A-Z].*[.:”] ?", words), path
            assert not re.search(r"\w[_.(\[]\w|[=\[\]{}*%/+]", words), (path, words)


def test_every_effect_function_and_name_of_the_language_has_its_english():
    assert paraphrasing.EFFECTS.keys() == EFFECTS.keys()
    uses = {(name, len(usage.takes)) for name, usages in FUNCTIONS.items() for usage in usages}
    assert uses == {*idioms.FUNCTIONS, *((name, 1) for name in idioms.BY_KEY)}
    assert {*BUILT_IN_NAMES} - idioms.NAMES.keys() == {"table"}


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        (
            "move: 2, from: stock, to: next_player.hand",
            "Move 2 cards from the stock to the next player's hand.",
        ),
        (
            "move: all, from: discard, to: stock, put: bottom",
            "Move all the cards from the discard to the bottom of the stock.",
        ),
        (
            "move: 1, from: box, take: bottom, to: stock",
            "Move a card from the bottom of the box to the stock.",
        ),
        ("deal: 1, from: stock, to: face_down", "Deal a card from the stock to each player's face down."),
        (
            "place: 1, from: stock, to: track, at: [4, 2], rotation: 1",
            "Lay a card from the stock on the track, at the space 4 across and 2 down, "
            "turned by 1 quarter turn.",
        ),
        ("when: piece.broken, shuffle: me.hand", "If the chosen card is broken, shuffle your hand."),
        ("swap: [me.hand, box]", "Swap your hand and the box."),
        (
            "roll: wheels, count: 2, into: last_roll",
            "Roll 2 “wheels” dice, and note the result as “last roll”.",
        ),
        ("reveal: top(stock), to: others", "Show the top card of the stock to the other players."),
        ("set: stock_rebuilt, to: not stock", "Set “stock rebuilt” to whether the stock is empty."),
        ("increase: caboose", "Add 1 to “caboose”."),
        ("decrease: caboose, by: piece.number", "Take the chosen card's number off “caboose”."),
        ("let: spare, be: count(box) - 1", "Let “spare” stand for the number of cards in the box minus 1."),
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
        ("next: me - 1", "The next turn goes to the player one seat before you."),
        ("say: 'Well done, {next_player}!'", "Announce: “Well done, <the next player>!”"),
    ],
)
def test_an_effect_without_words_is_paraphrased(effect, told):
    rules = changed("loose-caboose", f"{{add: actions.lay.do, item: {{id: mine, {effect}}}}}")
    assert " ".join(texts(rules, "actions.lay.do.mine")) == told


@pytest.mark.parametrize(
    ("condition", "told"),
    [
        ("not (stock and discard)", "the stock is empty or the discard is empty"),
        (
            "stock and (passes or me.has_drawn)",
            "the stock is not empty and (“passes” is not 0 or your “has drawn” is yes)",
        ),
        ("not top(discard).special", "the top card of the discard has no special"),
        ("not top(stock).number > 3", "the number of the top card of the stock is not more than 3"),
        ("count(me.hand) != 1", "your hand does not have exactly 1 card"),
        (
            "1 < passes <= hand_size",
            "1 is less than “passes”, which is at most the option “hand size” (now 7)",
        ),
        ("colour in [red, blue]", "“colour” is either red or blue"),
        ("'red-7' not in me.hand", "red 7 is not in your hand"),
        ("not any(p.hand for p in others)", "for every other player, that player's hand is empty"),
        ("not all(can(play, p) for p in players)", "for some player, that player could not “play”"),
        ("(passes + 1) * 2 == 4", "(“passes” plus 1) times 2 is 4"),
        (
            "sum(c.number for c in me.hand) > 20",
            "the total of the number of each card in your hand is more than 20",
        ),
    ],
)
def test_a_condition_keeps_its_meaning(condition, told):
    assert Phraser(turnout.load(COLOURS).program).test(condition, {}) == told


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
        "Secretly choose at least 1 and at most 2, as “gift”, from your hand.",
        "If the stock is not empty, this is allowed only if the chosen player's hand has exactly 1 card. "
        "Otherwise you are told: “Nobody to catch.”",
        "Whenever you can, you must choose so that the chosen player is not the next player. "
        "Otherwise you are told: “Too near.”",
        "This is allowed only in one of the ways below. Otherwise you are told: “Too soon.”",
        "It is allowed if the turn's number is more than 9.",
        "Move the chosen “gift” to the chosen player's hand.",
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
    assert texts(rules, "phases.tricks.finish") == ["As it ends:", "Add 1 to your “total”."]


def test_an_effect_added_deep_among_wordless_ones_brings_out_the_conditions_around_it():
    rules = changed("block-dominoes", "{add: actions.play.do.start-line.otherwise, item: {next: me}}")
    assert texts(rules, "actions.play.do") == [
        "If the line is empty:",
        "Otherwise:",
        "The next turn goes to you.",
    ]


def test_a_helper_is_explained_once_a_paraphrase_names_it():
    rules = changed("hearts", "{add: actions.play.do, item: {when: taken(me) > 20, say: Careful!}}")
    assert texts(rules, "define") == [
        "“Points” for the card is 1 if the card's suit is hearts, or else 13 if the card is queen of spades, "
        "or else 0.",
        "“Card worth” for the card is “points” for the card.",
        "“Taken” for the player is the total of (“card worth” for that card, for each card in the player's "
        "won).",
    ]


def test_words_that_a_change_outdates_give_way_and_are_kept_with_the_change():
    rules = changed("block-dominoes", "{set: endings.blocked.when, to: count(line) == 9}")
    assert texts(rules, "endings.blocked") == ["The game ends as soon as the line has exactly 9 dominoes."]
    assert rules.describe()["changes"][0]["was"] == "The game ends as soon as nobody can play."
    assert "was" not in rules.resolved()["changes"][0]


@pytest.mark.parametrize("order", [1, -1])
def test_words_that_a_house_rule_writes_with_its_change_stand(order):
    changes = ["{set: endings.blocked.when, to: count(line) == 9}", "{set: endings.blocked.about, to: Nine.}"]
    assert texts(changed("block-dominoes", *changes[::order]), "endings.blocked") == ["Nine."]


def test_a_blank_that_only_play_can_fill_is_described_if_it_is_short():
    about = f"{{hand_size}} for {{next_player}}, {{1 +}} and {{{'-' * 1900}1}}."
    told = changed(COLOURS, f"{{set: about, to: '{about}'}}").describe()["about"]
    assert told == "7 for <the next player>, <“1 +”> and <something>."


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
