"""Sentences over HTTP, and the other routes that the workshop stands on."""

import httpx
import pytest
from support.http import refused

from turnout.api import settings

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

GAME = "crazy-eights"
FILE = "turnout: 1\nhouse_rule: ours\ntitle: Ours\nfor: [crazy-eights]\n"


def post(client, path, **body):
    return client.call(dict, "POST", f"/v1/{path}", json=body)


def get(client, path):
    return client.call(dict, "GET", f"/v1/{path}")


def read(client, *sentences, **more):
    return post(client, "sentences/read", variant=GAME, sentences=sentences, **more)["readings"]


def test_sentences_are_played_under_their_own_title(client):
    for title in ("Grandma's rules", "Grandpa's rules"):
        game = client.create_game(GAME, 2, house_rules=[{"sentences": ["Deal three."], "title": title}])
        assert [each.title for each in game.rules().house_rules_in_force] == [title]
    view = get(client, f"games/{game.id}")
    assert view["posted_rules"]
    assert [seat["zones"]["hand"]["count"] for seat in view["seats"]] == [3, 3]


def test_a_problem_says_which_sentence_and_which_word(client):
    [problem] = client.check(GAME, {"sentences": ["Deal three.", "Kings fly."], "name": "ours"}).problems
    assert (problem.source, problem.line, problem.column) == ("ours", 2, 7)


def test_a_sentence_is_not_taken_for_yaml_of_the_same_text(client):
    assert client.check(GAME, {"sentences": ["Deal three."]}).ok
    assert not client.check(GAME, {"yaml": "Deal three."}).ok


@pytest.mark.parametrize(
    "item",
    [{}, {"sentences": []}, {"sentences": ["Deal three."], "yaml": FILE}, {"yaml": FILE, "title": "T"}],
)
def test_a_house_rule_is_sentences_or_yaml(client, item):
    refused("invalid_request", client.check, GAME, item)


def test_each_sentence_is_read_after_those_before_it(client):
    jokers = "Jokers skip the next player."
    assert not read(client, jokers)[0]["ok"]
    assert [each["ok"] for each in read(client, "Add two jokers.", "Kings fly.", jokers)] == [
        True,
        False,
        True,
    ]
    assert read(client, jokers, house_rules=[{"sentences": ["Add two jokers."]}])[0]["ok"]


def test_a_refusal_marks_its_word_and_its_suggestions_work(client):
    text = "Quens skip the next player."
    refusal = read(client, text)[0]["refusal"]
    assert text[refusal["start"] : refusal["end"]] == "Quens"
    assert read(client, refusal["suggestions"][0])[0]["ok"]


def test_a_choice_in_a_slot_makes_another_rule(client):
    text = "When someone plays a queen, the next player draws two cards."
    [reading] = read(client, text)
    assert {slot["sort"] for slot in reading["slots"]} == {"piece", "person", "number"}
    for slot in reading["slots"]:
        [changed] = read(client, text[: slot["start"]] + slot["choices"][0] + text[slot["end"] :])
        assert changed["ok"] and changed["understood"] != reading["understood"]


def test_the_first_continuation_each_time_leads_to_a_rule(client):
    text = ""
    for _ in range(8):
        completion = post(client, "sentences/complete", variant=GAME, text=text)
        if completion["reading"] and completion["reading"]["ok"]:
            return
        text = completion["next"][0]["text"] + " "
    pytest.fail(text)


def test_a_games_examples_can_be_played(client):
    examples = get(client, "variants/hearts/sentences")["examples"]
    assert len(examples) > 5
    assert client.check("hearts", {"sentences": [examples[0]["text"]]}).ok


def test_a_tables_rules_start_another_game_like_it(client):
    asked = ["hold-five", {"sentences": ["The youngest player goes first."], "title": "Ours"}]
    game = client.create_game("rivers-roads-rails", 2, house_rules=asked, options={"hand_size": 3})
    kept = get(client, f"games/{game.id}/house-rules")
    assert kept["options"] == {"hand_size": 3}
    again = post(client, "games", players=2, **kept)
    assert get(client, f"games/{again['id']}/rules") == get(client, f"games/{game.id}/rules")


def test_long_rules_are_played_but_not_stored_with_the_game(client):
    padded = f"{FILE}rules: [Deal three.]\n#{'x' * settings.KEPT_RULES_BYTES}"
    game = client.create_game(GAME, 2, house_rules=[{"yaml": padded}])
    assert get(client, f"games/{game.id}/house-rules")["house_rules"] is None


def test_a_file_is_taken_apart_only_if_nothing_of_it_would_be_lost(client):
    plain = f"{FILE}requires: [x]\nrules: [Deal three.]\nchanges: [{{set: options.size.default, to: 4}}]\n"
    contents = post(client, "rules/contents", yaml=plain)
    assert (contents["kind"], contents["title"], contents["games"]) == ("house_rule", "Ours", [GAME])
    assert contents["plain"] == {"sentences": ["Deal three."], "requires": ["x"], "options": {"size": 4}}
    for more in (
        plain.replace("options.size.default", "players.max"),
        plain.replace("Deal three.", "{deal: 3}"),
        f"{plain}about: From Grandma.",
    ):
        assert post(client, "rules/contents", yaml=more)["plain"] is None
    assert post(client, "rules/contents", yaml="{[")["kind"] is None


def test_a_piece_that_a_sentence_adds_has_a_picture_before_any_game(client):
    asked = {"variant": GAME, "house_rules": [{"sentences": ["Add two jokers."]}]}
    pictures = post(client, "rules/pictures", **asked, kinds=["joker", "nothing"])["pictures"]
    assert list(pictures) == ["joker"] and pictures["joker"].startswith("<svg")


def test_a_qr_code_holds_a_long_link_but_no_more_than_fits(client, server):
    assert httpx.get(f"{server.url}/v1/qr?text={'a' * 2000}", trust_env=False).is_success
    refused("invalid_request", get, client, f"qr?text={'€' * 1000}")


def test_an_example_opens_as_a_game_in_which_its_move_does_what_was_shown(client):
    asked = {"variant": GAME, "house_rules": [{"sentences": ["Queens skip the next player."]}]}
    found = post(client, "rules/examples", **asked, players=3)
    [example] = found["examples"]
    assert example["with"]["to_move"] != example["without"]["to_move"]
    position = {name: example[name] for name in ("seed", "given")}
    game = client.create_game(GAME, example["players"], house_rules=asked["house_rules"], **position)
    assert game.seats[example["seat"]].play(example["move"]).to_move == example["with"]["to_move"]


def test_a_sentence_that_changes_nothing_is_a_problem_that_can_be_played(client):
    idle, broken = (
        post(client, "rules/check", variant="block-dominoes", house_rules=[{"sentences": [text]}])
        for text in ("Deal seven.", "Kings fly.")
    )
    assert [(each["ok"], each["playable"]) for each in (idle, broken)] == [(False, True), (False, False)]
