"""Every shipped game and house rule, played by clicking."""

import pytest
from playwright.sync_api import expect
from support.web_table import DESKTOP, PHONE

import turnout

LIBRARY = turnout.Library()
GAMES = [entry.id for entry in LIBRARY.variants()]
SHORT = {"tic-tac-toe", "kuhn-poker", "block-dominoes", "roadblock", "loose-caboose"}


def overflows(device):
    return device.page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize("variant", GAMES)
def test_every_game_can_be_played_by_clicking_and_the_short_ones_to_the_end(devices, web_server, variant):
    device = devices(PHONE if GAMES.index(variant) % 2 else DESKTOP)
    game = device.start(variant)
    made = device.play(100 if variant in SHORT else 5)
    assert device.finished if variant in SHORT else made == 5
    assert device.broken_pictures() == []
    assert not overflows(device)
    events = device.page.request.get(f"{web_server.url}/v1/games/{game}/events").json()["events"]
    assert sum(event["type"] == "move" and event["seat"] == 0 for event in events) >= max(made, 1)


def test_the_list_of_games_leads_to_each_ones_set_up(device):
    device.open()
    for entry in LIBRARY.variants():
        link = device.page.locator(f'a[href="#/new/{entry.id}"]')
        expect(link.get_by_role("heading")).to_have_text(entry.title)
        expect(link.locator("img").first).to_be_attached()
    assert device.broken_pictures() == []


@pytest.mark.parametrize("variant", ["rivers-roads-rails", "loose-caboose-colours"])
def test_a_game_can_be_played_with_many_house_rules_at_once(device, variant):
    rules = [entry for entry in LIBRARY.house_rules(variant) if entry.id != "cooperative"]  # it has no ties
    device.start(variant, ["Ann", "Ben"], house_rules=[entry.id for entry in rules])
    assert device.play(5) == 5
    device.button("Rules").click()
    for entry in rules:
        expect(device.page.locator(".rules .house", has_text=entry.title).first).to_be_visible()


def test_a_wild_card_asks_for_its_colour_by_name_and_shape(device):
    given = {"hand": [["caboose", "red-1"], ["blue-1"]], "discard": ["red-5"], "turn": 0}
    device.start("loose-caboose-colours", ["Ann", "Ben"], given=given)
    device.button("I am Ann").click()
    device.piece("caboose").click()
    expect(device.page.locator(".question button:has(img)")).to_have_text(["Red", "Yellow", "Green", "Blue"])
    device.button("Green").click()
    expect(device.page.locator(".shared .var").first).to_have_text("ColourGreen")


def test_a_domino_that_fits_both_ends_goes_on_the_one_tapped(device):
    given = {"hand": [["2-5", "0-0"], ["5-6"]], "line": ["2-3", "3-5"], "left_end": 2, "right_end": 5}
    device.start("block-dominoes", ["Ann", "Ben"], given=given)
    device.button("I am Ann").click()
    device.piece("2-5").click()
    device.button("The end with 2").click()
    line = device.page.locator(".chain img")
    expect(line).to_have_count(3)
    # Its 2 is on top when upright, so it is turned the other way from its neighbours to touch their 2.
    turns = line.evaluate_all("(pieces) => pieces.map(({ alt, style }) => [alt, style.rotate])")
    assert turns == [["2-5", "90deg"], ["2-3", "270deg"], ["3-5", "270deg"]]


def test_the_dice_are_shown_and_the_caboose_stands_where_they_sent_it(device):
    given = {"hand": [["straight-2"], ["curve-1"]]}
    stacked = {"stock": ["straight-1"] * 3}
    device.start("loose-caboose", ["Ann", "Ben"], given=given, stacked=stacked, rolls=[1, 1])
    expect(device.page.get_by_alt_text("Caboose at 1, 0")).to_be_visible()
    device.button("I am Ann").click()
    device.piece("straight 2").click()
    device.button("Lay").click()
    device.button("Roll").click()
    expect(device.page.get_by_alt_text("Caboose at 3, 0")).to_be_visible()
    expect(device.page.get_by_label("Last roll: 1, 1").locator("img")).to_have_count(2)


def test_a_game_with_no_art_or_display_offers_every_type_of_choice(device):
    page = device.page
    hand = ["silk-1", "silk-1", "silk-2", "tea-1", "salt-3"]
    device.start("bazaar", given={"hand": [hand, None, None]})
    question = page.locator(".question")

    device.button("Sell").click()
    question.get_by_role("button", name="silk 1").first.click()
    expect(device.button("Done")).to_be_disabled()
    question.get_by_role("button", name="silk 1").last.click()
    device.button("Done").click()
    expect(page.locator(".dock .var")).to_have_text("Coins2")

    device.settle()
    device.piece("tea 1").click()
    expect(question.get_by_role("button")).to_have_text(["Show", "Dump"])
    device.button("Show").click()
    page.get_by_label("Player 1: Stall").get_by_role("button", name="Space at 1, 0").click()
    expect(page.get_by_label("Player 1: Stall").get_by_alt_text("tea 1 at 1, 0")).to_be_visible()

    device.settle()
    device.button("Haggle").click()
    for answer in ("Robot 3", "3", "Dear", "Yes"):
        question.get_by_role("button", name=answer, exact=True).click()
    expect(page.locator(".dock .var")).to_have_text("Coins5")

    device.settle()
    device.button("Gamble").click()
    device.button("Number 1").click()
    expect(page.locator(".hand .held")).to_have_count(3)
    device.play(10)
    assert device.finished
    assert device.broken_pictures() == []


def test_a_house_rules_optional_set_of_cards_may_be_picked_or_left_empty(device):
    given = {"hand": [["5-clubs", "5-hearts", "5-spades", "K-clubs"], ["2-clubs"]], "discard": ["9-clubs"]}
    device.start("crazy-eights", ["Ann", "Ben"], ["play-in-multiples"], given=given)
    device.button("I am Ann").click()
    device.piece("five of clubs").click()
    expect(device.button("None")).to_be_enabled()
    device.page.locator(".question").get_by_role("button", name="five of hearts").click()
    device.button("Done").click()
    expect(device.page.get_by_role("button", name="Discard: 3")).to_be_visible()


def test_a_trick_shows_who_played_each_card_and_stays_in_sight_once_it_is_won(device):
    hands = [
        ["A-clubs", "2-hearts"],
        ["3-clubs", "3-hearts"],
        ["4-clubs", "4-hearts"],
        ["2-clubs", "5-hearts"],
    ]
    device.start("hearts", given={"hand": hands, "phase": "tricks", "turn": 3})
    device.settle()
    device.piece("ace of clubs").click()
    expect(device.page.locator(".row.gone .avatar")).to_have_text(["4", "1", "2", "3"])


def test_cards_shown_at_the_end_are_pictured_with_the_result(device):
    device.start("kuhn-poker", ["Ann", "Ben"], given={"hand": [["K-spades"], ["J-spades"]]})
    for name in ("Ann", "Ben"):
        device.button(f"I am {name}").click()
        device.button("Bet").click()
    for card in ("king of spades", "jack of spades"):
        expect(device.page.get_by_label("Result").get_by_alt_text(card)).to_be_visible()
    expect(device.page.get_by_label("Result")).to_contain_text("Your score is the chips")
