"""An author's words stand while they are true. After that they are rewritten, or marked as overridden."""

from pathlib import Path

import pytest
from support.conformance import shipped
from support.explaining import changed, entries, in_force, lines_of, texts

import turnout

COLOURS = "loose-caboose-colours"
TWOS_ARE_WILD = "{set: define.wild, to: \"card.rank == '2'\"}"
DRAW_TWO = Path(__file__).parents[2] / "variants" / COLOURS / "house-rules" / "draw-two.yaml"


def with_rules(game, *rules):
    listed = "".join(f"  - {rule}\n" for rule in rules)
    text = f"turnout: 1\nhouse_rule: ours\ntitle: Ours\nfor: [{game}]\nrules:\n{listed}"
    return turnout.load(game, house_rules=[turnout.RuleText(text)])


@pytest.mark.parametrize(("game", "rule"), [(g, None) for g in shipped.variants()] + shipped.house_rules())
def test_no_shipped_patch_outdates_words_without_writing_new_ones(game, rule):
    described = turnout.load(game, house_rules=[rule] if rule else []).describe()
    if not any("rule" in change for change in described["changes"]):
        assert [entry["path"] for entry in described["rules"] if "was" in entry] == []


def test_words_that_a_change_outdates_give_way_and_are_kept_with_the_change():
    rules = changed("block-dominoes", "{set: endings.blocked.when, to: count(line) == 9}")
    assert texts(rules, "endings.blocked")[0] == "The game ends as soon as the line has exactly 9 dominoes."
    assert rules.describe()["changes"][0]["was"] == "The game ends as soon as nobody can play."
    assert "was" not in rules.resolved()["changes"][0]


@pytest.mark.parametrize("order", [1, -1])
def test_words_that_a_house_rule_writes_with_its_change_stand(order):
    changes = ["{set: endings.blocked.when, to: count(line) == 9}", "{set: endings.blocked.about, to: Nine.}"]
    assert texts(changed("block-dominoes", *changes[::order]), "endings.blocked") == ["Nine."]


def test_once_the_wild_card_changes_nothing_speaks_of_eights():
    assert in_force(turnout.load("crazy-eights")).lower().count("eight") >= 5
    rules = changed("crazy-eights", TWOS_ARE_WILD)
    assert "eight" not in in_force(rules).lower() + rules.describe()["about"].lower()
    told = entries(rules)
    assert (
        told["actions.play.rules.match.any_of.eight"]["text"] == "It is allowed if the chosen card is a two."
    )
    assert told["actions.play.rules.match.any_of.eight"]["was"] == "An eight may go on anything."
    assert told["actions.play.choose.suit"]["changed_by"] == ["mine"]
    assert told["define.penalty"]["text"].startswith("The penalty for a card is 50 if it is a two, 1 if")


def test_words_that_rest_on_nothing_changed_stand():
    before, after = entries(turnout.load("crazy-eights")), entries(changed("crazy-eights", TWOS_ARE_WILD))
    for path in ("actions.play", "actions.draw", "setup.deal", "actions.play.rules.match.any_of.same-suit"):
        assert after[path] == before[path]


def test_a_change_to_a_step_outdates_the_words_that_stood_for_it():
    more = "{set: actions.play.do.take-trick.then.lead.next, to: winner + 1}"
    assert texts(changed("hearts", more), "actions.play.do.take-trick")[:2] == [
        "If the trick has exactly 4 cards:",
        "The winner is the player who is as many seats after the leader as there are cards in the trick "
        "before the best card.",
    ]


def test_a_change_to_a_routine_outdates_the_words_of_those_who_run_it():
    told = in_force(changed("hearts", "{set: routines.deal_cards.do.deal.deal, to: 5}"))
    assert "deal 13" not in told.lower()
    assert "Deal 5 cards from the stock to each player." in told


def test_an_ending_that_nothing_leads_to_says_so():
    rules = changed("crazy-eights", "remove: actions.play.do.go-out")
    assert texts(rules, "endings.went-out") == ["Nothing leads to the ending “went out”."]


def test_one_house_rule_outdates_the_words_of_another():
    first = "{add: actions.play.do, item: {id: tax, when: wild(piece), increase: plays, about: Eights cost.}}"
    taxed = turnout.RuleText(
        f"turnout: 1\nhouse_rule: tax\ntitle: Tax\nfor: [crazy-eights]\nchanges: [{first}]"
    )
    rules = changed("crazy-eights", TWOS_ARE_WILD, before=[taxed])
    assert texts(rules, "actions.play.do.tax") == [
        "If the chosen card is a two, add 1 to the number of plays."
    ]


def test_a_number_edited_in_the_file_itself_is_not_told_as_the_old_one():
    edited = DRAW_TWO.read_text(encoding="utf-8").replace("move: 2", "move: 4")
    told = texts(turnout.load(COLOURS, house_rules=[turnout.RuleText(edited)]), "actions.play.do.take-two")
    assert "Move 4 cards from the stock to the next player's hand." in told
    assert "two cards" not in " ".join(told)


def test_a_role_carries_its_change_into_the_words():
    rules = with_rules(
        "crazy-eights", "{wild: piece is two, about: Twos.}", "{not_wild: piece is eight, about: No.}"
    )
    assert texts(rules, "actions.play.rules.match.any_of.eight") == [
        "It is allowed if the chosen card is a two."
    ]
    assert "Eights are wild" not in in_force(rules)


def test_what_cannot_be_rewritten_plainly_is_marked_as_overridden_by_the_table_rule():
    rules = with_rules("crazy-eights", "{counts: 20, which: piece is queen, about: Queens count 20.}")
    assert entries(rules)["scoring"]["text"].endswith("a house rule overrides this: Queens count 20.")


def test_a_table_rule_is_in_the_outline_in_its_own_words_and_its_workings_are_not():
    slap = "{id: slap, when: plays, if: piece is six, then: [{race: slap, last: [{draw: 2}]}], about: Slap!}"
    rules, usual = with_rules("crazy-eights", slap), in_force(turnout.load("crazy-eights"))
    lines = [line for chapter in rules.describe()["outline"] for line in lines_of(chapter["lines"])]
    assert {line["text"] for line in lines if line["text"] not in usual} == {"Slap!"}
    assert entries(rules)["rules.slap"]["source"] == "ours"


def test_a_refusal_that_rests_on_a_changed_helper_says_what_holds_now():
    def refusal(rules):
        game = rules.new_game(given={"discard": ["3-clubs"], "hand": [["9-hearts"], ["4-clubs"]]})
        with pytest.raises(turnout.IllegalMove) as caught:
            game.play({"action": "play", "piece": "9-hearts"})
        return str(caught.value)

    usual = refusal(turnout.load("crazy-eights"))
    assert refusal(changed("crazy-eights", "{set: players.max, to: 4}")) == usual
    amended = f"{usual} But by a house rule: "
    assert refusal(changed("crazy-eights", TWOS_ARE_WILD)) == amended + "A card is “wild” if it is a two."
    assert refusal(with_rules("crazy-eights", "Twos are wild.")) == amended + "Twos are wild."


def test_a_stored_game_is_told_as_it_was_when_loaded():
    rules = changed("crazy-eights", TWOS_ARE_WILD)
    assert turnout.Rules.from_resolved(rules.resolved()).describe()["outline"] == rules.describe()["outline"]
