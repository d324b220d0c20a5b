"""Refusals, completion and examples, and sentences in files and from strangers."""

import pickle
import random
import subprocess
import sys

import pytest
from support.readings import rules_of

import turnout
from turnout.core import limits

EIGHTS = "crazy-eights"


def refusal(sentence, game=EIGHTS):
    return rules_of(game).reader.read(sentence).refusal


def problems(*house_rules):
    with pytest.raises(turnout.RulebookError) as refused:
        turnout.load(EIGHTS, house_rules=house_rules)
    return refused.value.problems


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("Queens skip the next person, unless it’s their birthday.", "birthday"),
        ("Whoever plays a JOKER goes again", "JOKER"),
        ("Queens skip the next the player.", "player"),
        ("Do queens skip?", "?"),
    ],
)
def test_a_refusal_marks_its_word(sentence, word):
    found = refusal(sentence)
    assert sentence[found.start : found.end] == word


def test_a_refusal_offers_only_sentences_that_work():
    for sentence in ("Jokers are wild.", "Queens skp.", "Kings skip unless it rains.", "Flibbertigibbet"):
        offered = refusal(sentence).suggestions
        assert offered and all(rules_of(EIGHTS).reader.read(each).ok for each in offered)
    assert "Add two jokers" in refusal("Jokers are wild.").reason


def test_two_readings_are_both_shown():
    found = refusal("Red jacks and queens are wild.")
    assert found.ambiguous
    assert set(found.suggestions) == {
        "Each queen and each red jack are wild.",
        "Each red jack and each red queen are wild.",
    }


def test_an_unfinished_sentence_is_told_what_may_come_next():
    assert "'misses a turn'" in refusal("When someone plays a queen, the next player").reason


@pytest.mark.parametrize(
    "sentence",
    [
        "When you play a 10, pick a colour for the next player.",
        "When someone plays a two, the next player draws two cards and misses a turn if it is red.",
        "When someone plays a two, the next player draws two, but if it is a spade they draw four.",
        "When someone plays a king, they choose a player and they draw two.",
        "Queens skip, and everyone gets seven cards.",
        "With two players, deal ten each and aces are wild.",
        "You may go out on an eight.",
        "If you play a king on a queen they pick up two.",
        "Fours make someone draw two.",
        "When someone plays the ace of spades, nobody wins.",
        "If you pass you lose five points.",
        "Eights count 20 instead of 40.",
        "Twos are wild, like jacks.",
        "When someone plays two kings, they go again.",
    ],
)
def test_what_could_be_taken_wrongly_is_refused(sentence):
    assert refusal(sentence)


def test_a_problem_in_a_file_is_at_its_line_and_word():
    text = "turnout: 1\nhouse_rule: ours\nfor: any\nrules:\n"
    text += "  - Aces reverse.\n  - 'It''s a joker'\n  - Kings dance.\n"
    first, second = problems(turnout.RuleText(text))
    assert (first.line, second.line, second.column, second.width) == (6, 7, 11, 5)


def test_a_sentence_may_speak_of_pieces_that_a_later_one_adds():
    rules = turnout.load(EIGHTS, house_rules=turnout.Sentences(["Jokers skip.", "Add two jokers."]))
    given = {"discard": ["5-hearts"], "hand": [["joker", "2-clubs"], ["3-clubs"], ["4-clubs"]]}
    game = rules.new_game(3, given=given)
    game.play({"action": "play", "piece": "joker", "suit": "clubs"})
    assert game.to_move == (2,)


def test_sentences_go_with_shipped_rules_and_are_stored_as_table_rules():
    said = pickle.loads(pickle.dumps(turnout.Sentences(["Aces change direction."])))
    stored = turnout.load(EIGHTS, house_rules=["play-in-multiples", said]).resolved()
    (rule,) = stored["rulebook"]["rules"]
    assert (rule["said"], rule["then"]) == ("Aces change direction.", [{"reverse": "play"}])
    rule["said"] = "No grammar reads this."
    given = {"discard": ["5-hearts"], "hand": [["A-hearts", "2-clubs"], ["3-clubs"], ["4-clubs"]]}
    game = turnout.Rules.from_resolved(stored).new_game(3, given=given)
    game.play({"action": "play", "piece": "A-hearts"})
    assert game.to_move == (2,)


def test_too_much_is_refused_unread():
    assert f"{limits.SENTENCE_WORDS} words" in refusal("queens and " * 40 + "kings skip").reason
    assert "1,000 characters" in refusal("Queens skip. " * 100).reason
    assert "too many parts" in refusal("two " * 59).reason
    (problem,) = problems(turnout.Sentences(["Queens skip."] * (limits.TABLE_RULES + 1)))
    assert f"limit is {limits.TABLE_RULES}" in problem.message


def test_a_game_without_sentences_never_loads_the_grammar():
    code = (
        "import sys, turnout; turnout.load('crazy-eights', house_rules=['play-to-100']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "lark" not in loaded and "turnout.core.sentences" not in loaded


@pytest.mark.parametrize("game", [EIGHTS, "hearts", "tic-tac-toe"])
def test_taps_alone_lead_to_a_sentence(game):
    reader, rng = rules_of(game).reader, random.Random(1)
    for _ in range(4):
        text = ""
        while not reader.read(text, suggest=False).ok:
            text = f"{reader.complete(text)[0].text if text else rng.choice(reader.complete('')).text} "
            assert len(text) < 200


def test_a_half_typed_word_is_finished():
    reader = rules_of(EIGHTS).reader
    assert reader.complete("When someone plays a qu")[0].text == "When someone plays a queen"
    assert "the next player" in [step.words for step in reader.complete("if you put down a 2 ")]
    assert reader.complete("zzz ") == []


def test_a_slot_can_be_changed_to_any_of_its_choices():
    reader, text = rules_of(EIGHTS).reader, "Queens make the next person pick up 2."
    slots = reader.read(text).slots
    assert [slot.sort for slot in slots] == ["piece", "person", "number"]
    for slot in slots:
        readings = {
            reader.read(text[: slot.start] + each + text[slot.end :]).said for each in slot.choices[:3]
        }
        assert len(readings) == 3 and "" not in readings


def test_a_strangers_game_gets_sentences_by_the_usual_names():
    game = """
        turnout: 1
        id: beads
        title: Beads
        players: {min: 2, max: 4}
        deck:
          noun: bead
          pieces: [{id: beads, each: {colour: [teal, amber], shape: [cube, ball]}, count: 6}]
        zones:
          bag: {seen_by: nobody, starts_with: deck}
          hand: {per: player, seen_by: owner}
          pile: {seen_by: all}
        setup: [{shuffle: bag}, {deal: 3, from: bag, to: hand}]
        actions:
          play: {choose: [{id: piece, from: me.hand}], do: [{move: piece, to: pile}, {end: turn}]}
        endings: [{id: went-out, when: "any(not player.hand for player in players)", winners: me}]
    """
    said = turnout.Sentences(["Teal cubes make the next person take two beads from the bag."])
    rules = turnout.load(turnout.RuleText(game), house_rules=said)
    assert rules.rulebook["rules"][0]["about"].endswith("the next player draws two beads.")
    played = rules.new_game(2, given={"hand": [["teal-cube", "amber-ball"], ["amber-cube"]]})
    played.play({"action": "play", "piece": "teal-cube"})
    assert [len(hand) for hand in played.position()["hand"]] == [1, 3]
