"""A player can follow the game, on a small phone too."""

import json

import httpx
import pytest
from playwright.sync_api import expect
from support.web_table import NARROW_PHONE, SMALL_PHONE

LAST_TRICK = {
    "phase": "tricks",
    "trick_number": 13,
    "trick": ["3-clubs", "A-hearts", "4-clubs"],
    "hand": [["5-clubs"], [], [], []],
    "won": [[], ["2-hearts", "3-hearts"], [], []],
    "turn": 0,
}


@pytest.fixture
def phone(devices):
    return devices(SMALL_PHONE)


def expect_whole(locator):
    locator.first.wait_for()
    for each in locator.all():
        expect(each).to_be_in_viewport(ratio=0.99)


def house_rule(game, **body):
    text = json.dumps({"turnout": 1, "house_rule": "ours", "title": "Ours", "for": [game], **body})
    return {"house_rules": [{"yaml": text}]}


def cells(device):
    return device.page.get_by_label("Score sheet").locator("td")


def test_a_deal_of_rounds_ends_with_its_last_trick_and_the_score_sheet(phone):
    phone.start("hearts", given=LAST_TRICK)
    phone.settle()
    expect_whole(phone.page.locator(".row img"))
    phone.piece("five of clubs").click()
    summary = phone.page.get_by_label("Summary of the deal")
    expect(summary.get_by_label("Last taken").locator("img")).to_have_count(4)
    expect(cells(phone)).to_have_text(["1", "2", "0", "0"] * 2)
    phone.button("Next deal").click()
    expect(phone.page.locator(".prompt")).to_have_text("Pick 3 cards to pass to Robot 4")
    expect_whole(phone.page.locator(".hand .held"))
    phone.menu("Score sheet")
    expect(cells(phone)).to_have_text(["1", "2", "0", "0"] * 2)


def test_a_deal_of_a_match_ends_with_the_hands_that_decided_it(phone):
    match = house_rule("block-dominoes", changes=[{"set": "match", "to": {"to": 100}}])
    blocked = {
        "hand": [["2-5", "0-0"], ["6-6", "1-4"]],
        "line": ["2-3", "3-5"],
        "left_end": 2,
        "right_end": 5,
    }
    phone.start("block-dominoes", ["Ann", "Ben"], given=blocked, also=match)
    phone.button("I am Ann").click()
    phone.piece("2-5").click()
    phone.button("The end with 2").click()
    summary = phone.page.get_by_label("Summary of the deal")
    expect(summary.locator(".standings tr", has_text="Ben").get_by_alt_text("6-6")).to_be_visible()
    expect(cells(phone)).to_have_text(["0", "17"] * 2)
    expect(phone.page.locator(".hand")).to_have_count(0)
    phone.button("Next deal").click()
    expect(phone.button("I am Ben")).to_be_visible()


def test_a_crash_is_told_whole_and_stays_until_the_player_moves_again(phone):
    given = {"hand": [["straight-3"], ["curve-1"]]}
    phone.start("loose-caboose", given=given, stacked={"stock": ["straight-1"] * 3}, rolls=[1, 1, 1])
    phone.settle()
    phone.piece("straight 3").click()
    phone.button("Lay").click()
    phone.button("Roll").click()
    expect(phone.page.locator(".side")).to_contain_text("Robot 2")
    phone.settle()
    expect_whole(phone.page.locator(".ticker .news", has_text="Crash! The caboose runs out of track."))


def test_the_table_names_the_house_rule_that_skipped_a_player_and_fits_the_narrowest_phone(devices):
    phone = devices(NARROW_PHONE)
    hands = [["red-draw-two", "red-1"], *([[f"blue-{number}"] for number in range(1, 8)])]
    given = {"hand": hands, "discard": ["red-5"], "turn": 0}
    phone.start("loose-caboose-colours", ["Ann", "Ben", "Cy", *["Robot"] * 5], ["draw-two"], given=given)
    phone.button("I am Ann").click()
    phone.settle()
    expect_whole(phone.page.locator(".seat, .shared .var, .stack"))
    phone.piece("red draw-two").click()
    expect(phone.page.locator(".ticker .cause").first).to_contain_text("House rule: A draw-two makes")
    phone.open()
    phone.page.locator(".games").wait_for()
    for size in ("100%", "200%"):
        phone.page.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 320
        title = phone.page.get_by_role("heading", name="Turnout")
        assert title.evaluate("(h1) => h1.offsetHeight / parseFloat(getComputedStyle(h1).fontSize)") < 2


def test_each_missed_turn_is_put_down_to_the_rule_that_cost_it(phone):
    rule = {"about": "A five costs two turns.", "when": "plays", "if": "piece.number == 5"}
    ours = house_rule(
        "loose-caboose-colours", rules=[{**rule, "then": [{"skip": "next_player", "turns": 2}]}]
    )
    given = {"hand": [["red-5", "red-1", "red-2"], ["blue-1"]], "discard": ["red-7"], "turn": 0}
    phone.start("loose-caboose-colours", given=given, also=ours)
    phone.piece("red 5").click()
    expect(phone.page.locator(".others .state")).to_have_text("Misses a turn")
    phone.settle()
    phone.piece("red 1").click()
    latest = phone.page.locator(".ticker p", has_text="plays red 1")
    expect(latest).to_contain_text("Robot 2 misses a turn. House rule: A five costs two turns.")


def test_as_many_cards_are_picked_as_a_house_rule_passes(phone):
    phone.start("hearts", also=house_rule("hearts", changes=[{"set": "define.cards_to_pass", "to": 2}]))
    expect(phone.page.locator(".prompt")).to_have_text("Pick 2 cards to pass to Robot 2")
    assert phone.move()
    expect(phone.page.locator(".hand .new")).to_have_count(2)


def test_sides_are_marked_out_and_a_line_of_the_log_lights_its_place(phone):
    phone.start("foursies", ["Ann", "Ben"])
    phone.settle()
    phone.page.locator(".area[aria-label=Ann] span").first.click(force=True)
    expect(phone.page.get_by_role("alert")).to_have_text("Pick a tile first, and then a space for it.")
    assert phone.move()
    expect_whole(phone.page.locator(".area > b"))
    expect(phone.page.locator(".area > b")).to_have_text(["Ann", "Centre", "Ben"])
    expect(phone.page.locator(".area[aria-label=Ann] span", has_text="1/4")).to_have_count(1)
    phone.button("Log").click()
    phone.page.locator("dialog .event-move .line").click()
    where = "(element) => element.style.translate"
    assert phone.page.locator(".lit").evaluate(where) == phone.page.locator(".newest").evaluate(where)
    expect(phone.button("Log")).to_be_focused()


def test_a_lift_has_a_button_that_explains_it(phone):
    road = [{"kind": "road-straight", "cell": [0, 0]}, {"kind": "road-straight", "cell": [0, 1]}]
    bend = [{"kind": "road-curve", "cell": [0, 2]}, {"kind": "road-straight", "cell": [1, 2], "rotation": 1}]
    phone.start("compact-network", ["Ann", "Ben"], given={"board": road + bend})
    phone.button("Lift").click()
    expect(phone.page.locator(".prompt")).to_have_text("Pick a tile to lift")
    expect(phone.page.locator(".tip")).to_contain_text("It goes under the next player's stack")
    phone.button("Piece at 1, 2").click()
    phone.button("Lift").click()
    expect(phone.page.locator(".laid")).to_have_count(3)


def test_the_replay_of_a_shared_game_has_every_move_and_every_hand_and_answers_the_keys(device, web_server):
    page, games = device.page, f"{web_server.url}/v1/games"
    request = {"variant": "hearts", "players": 4, "options": {"deals": 2}, "seed": 1}
    with httpx.Client(trust_env=False) as http:
        game = http.post(games, json=request).json()
        tokens, view = [seat["token"] for seat in game["seats"]], {"to_move": [0]}
        while view["to_move"]:
            seat = {"Authorization": f"Bearer {tokens[view['to_move'][0]]}"}
            move = http.get(f"{games}/{game['id']}/moves", headers=seat).json()["moves"][0]
            view = http.post(f"{games}/{game['id']}/moves", headers=seat, json={"move": move}).json()
    stored = {game["id"]: {"tokens": dict(enumerate(tokens)), "title": "Hearts", "at": 0}}
    device.open()
    page.evaluate("(tables) => (localStorage['turnout.1.tables'] = tables)", json.dumps(stored))
    page.reload()
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".hand .held")).to_have_count(13)
    expect(page.locator(".others .fan img:not([alt^=face-down])")).to_have_count(39)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".prompt")).to_have_text("Move 1 of 128")
    device.button("To the end").click()
    page.locator('.table[aria-busy="false"] .side .event-end').wait_for()
    while device.button("Show earlier").count():
        device.button("Show earlier").click()
    expect(page.locator(".side .event-move")).to_have_count(128)
    page.get_by_label("Move", exact=True).press("ArrowLeft")
    expect(page.locator(".prompt")).to_have_text("Move 127 of 128")
    page.keyboard.press("Escape")
    expect(cells(device)).to_have_count(3 * 4)
