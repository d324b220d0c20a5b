"""One player at the table."""

import json
import re

import pytest
from playwright.sync_api import expect
from support.web_table import PHONE, box_at_rest

import turnout

ROAD = [{"kind": "road-straight", "cell": [0, 0]}]
ROADS = {"board": ROAD, "hand": [["road-curve", "river-straight"], ["road-straight"] * 3], "stock": []}


@pytest.fixture
def roads(device):
    """Ann has a curve that fits either end of a road, and a river that fits nowhere."""
    device.start("rivers-roads-rails", ["Ann", "Ben"], given=ROADS)
    device.settle()
    return device


def refused(device):
    return device.page.get_by_role("alert")


def test_a_tile_is_chosen_previewed_turned_and_placed(roads):
    page = roads.page
    expect(page.locator(".hand .offer")).to_have_count(1)
    roads.piece("road curve").click()
    expect(page.locator(".target img")).to_have_count(2)
    roads.button("Space at 0, 1").click()
    preview = page.locator(".target.picked img")
    expect(preview).to_have_css("rotate", "0deg")
    roads.button("Turn").click()
    expect(preview).to_have_css("rotate", "270deg")
    assert roads.seq == 0
    roads.button("Place").click()
    expect(page.get_by_alt_text("road curve at 0, 1")).to_have_css("rotate", "270deg")
    expect(page.locator(".side .line")).to_have_accessible_name(re.compile("Ann lays road curve"))
    expect(page.locator(".dock .seat.awaited")).to_contain_text("Ben")


def test_a_refused_piece_or_space_shows_the_rules_words(roads):
    roads.piece("river straight").click()
    expect(refused(roads)).to_contain_text("a river must meet a river")
    roads.piece("road curve").click()
    roads.button("Space at 0, 1").wait_for()
    tile = box_at_rest(roads.page.get_by_alt_text("road straight at 0, 0"))
    roads.page.mouse.click(tile["x"] + 1.5 * tile["width"], tile["y"] + tile["height"] / 2)
    expect(refused(roads)).to_have_text("A tile must join an open end.")
    assert roads.seq == 0
    roads.button("Menu").click()
    roads.button("Replay from the deal").click()
    expect(refused(roads)).to_have_count(0)


def test_a_move_can_be_made_by_keyboard_alone(roads):
    focused = roads.page.locator(":focus")
    press = roads.page.keyboard.press
    press("ArrowDown")
    expect(focused).to_have_accessible_name("road curve")
    press("Enter")
    expect(focused).to_have_accessible_name("Space at 0, -1")
    press("ArrowDown")
    expect(focused).to_have_accessible_name("Space at 0, 1")
    press("Enter")
    expect(focused).to_have_accessible_name("Place")
    press("r")
    expect(roads.page.locator(".target.picked img")).to_have_css("rotate", "270deg")
    press("Enter")
    expect(roads.page.get_by_alt_text("road curve at 0, 1")).to_have_css("rotate", "270deg")
    expect(focused).to_have_accessible_name("road straight")


def test_the_board_pans_zooms_and_fits_itself_again(roads):
    page = roads.page
    tile = page.get_by_alt_text("road straight at 0, 0")
    fitted = box_at_rest(tile)
    page.mouse.move(fitted["x"] + 20, fitted["y"] + 20)
    page.mouse.down()
    page.mouse.move(fitted["x"] + 120, fitted["y"] + 50, steps=3)
    page.mouse.up()
    assert box_at_rest(tile)["x"] == pytest.approx(fitted["x"] + 100, abs=1)
    roads.button("Zoom out").click()
    assert box_at_rest(tile)["width"] < fitted["width"] * 0.8
    roads.button("Fit the board").click()
    assert box_at_rest(tile) == pytest.approx(fitted, abs=1)
    expect(refused(roads)).to_have_count(0)


def test_on_a_phone_two_fingers_zoom_and_every_button_is_large_enough_for_one(devices):
    phone = devices(PHONE)
    phone.start("rivers-roads-rails")
    phone.settle()
    phone.page.locator(".held.offer").first.tap()
    phone.page.locator(".target").first.wait_for()
    before = box_at_rest(phone.page.locator(".laid"))
    boxes = [
        button.bounding_box() for button in phone.page.locator(":is(.top-bar, .dock, .board) button").all()
    ]
    sizes = [box[side] for box in boxes if box for side in ("width", "height")]
    assert min(sizes) >= 44
    touch = phone.context.new_cdp_session(phone.page)
    for kind, apart in (("touchStart", 100), ("touchMove", 75), ("touchMove", 50)):
        points = [{"x": 195 + side * apart, "y": before["y"] + 20} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.page.wait_for_function(
        "(width) => Math.abs(document.querySelector('.laid').getBoundingClientRect().width - width) < 2",
        arg=before["width"] / 2,
    )


def test_a_hand_too_large_for_a_phone_has_a_button_for_the_rest(devices):
    phone = devices(PHONE)
    phone.start("closed-rectangle")
    pieces = phone.page.locator(".hand .held")
    expect(pieces.first).to_be_in_viewport()
    phone.button("More").click()
    expect(pieces.first).not_to_be_in_viewport()


@pytest.mark.parametrize("automatic", [True, False])
def test_the_table_passes_for_a_player_with_no_other_move_unless_told_not_to(devices, automatic):
    device = devices(auto_pass=automatic)
    page = device.page
    page.clock.install()
    device.start(
        "rivers-roads-rails", ["Ann", "Ben"], given={**ROADS, "hand": [["river-straight"], ["road-curve"]]}
    )
    if not automatic:
        device.settle()
        page.clock.run_for(5000)
        device.settle()
        assert device.seq == 0
        device.button("Pass").click()
    expect(page.locator(".side")).to_contain_text("Ann passes.")


def test_a_move_can_be_taken_back(device):
    device.start("tic-tac-toe")
    device.button("Space at 1, 1").click()
    expect(device.page.locator(".laid")).to_have_count(2)
    device.button("Take back my move").click()
    expect(device.page.locator(".target")).to_have_count(9)
    expect(device.page.locator(".side .undone")).to_have_count(2)


def test_options_and_the_clock_are_set_before_the_start(device):
    page = device.page

    def choose():
        robot = page.get_by_label("Kind of robot")
        expect(robot.locator("option")).to_have_text(["Easy robot", "Medium robot", "Hard robot"])
        robot.select_option(label="Hard robot")
        page.get_by_role("heading", name="Options").click()
        page.get_by_label("Hand size").fill("3")
        page.get_by_label("Time for a turn").select_option(label="5 minutes")

    game = device.start("loose-caboose-colours", before_starting=choose, given={"turn": 0})
    view = page.request.get(f"{device.url}/v1/games/{game}").json()
    assert (view["seats"][1]["bot"], view["undo"]["policy"]) == ("search", "safe")
    expect(page.locator(".hand .held")).to_have_count(3)
    expect(page.get_by_role("timer")).to_contain_text("4:")


def test_ticking_a_house_rule_ticks_the_one_that_it_needs(device):
    device.open("new/loose-caboose-colours")
    needed, needing = (device.page.locator(f'input[name="{id}"]') for id in ("draw-two", "stacking"))
    needing.check()
    expect(needed).to_be_checked()
    needed.uncheck()
    expect(needing).not_to_be_checked()


def test_a_finished_game_shows_its_result_replays_step_by_step_and_saves_its_record(device):
    page = device.page
    device.start("tic-tac-toe", ["Ann", "Ben"])
    for seq, cell in enumerate(["0, 0", "0, 1", "1, 0", "1, 1", "2, 0"]):
        device.button(f"Space at {cell}").click()
        device.wait_past(seq)
    expect(page.get_by_label("Result")).to_contain_text("Ann wins!")
    expect(page.get_by_label("Result")).to_contain_text("Three of your marks in a row")

    device.button("Replay").click()
    for step, marks in (("Next move", 1), ("Next move", 2), ("To the end", 5), ("Move before", 4)):
        device.button(step).click()
        expect(page.locator(".laid")).to_have_count(marks)
    expect(page.locator(".side .event-move")).to_have_count(4)
    device.button("Leave the replay").click()

    device.button("Menu").click()
    with page.expect_download() as saved:
        device.button("Save the record").click()
    assert turnout.replay(json.loads(saved.value.path().read_text())).result["winners"] == [0]

    device.button("Play again").click()
    expect(page.locator(".target")).to_have_count(9)


def test_a_name_stays_text(device):
    name = "<img src=x><b>$& Seat 1"
    device.start("tic-tac-toe", [name, "Ben"])
    device.button("Space at 0, 0").click()
    expect(device.page.locator(".side")).to_contain_text(f"{name} marks")
    expect(device.page.locator('img[src="x"]')).to_have_count(0)


def test_a_game_that_is_gone_says_so(device):
    device.open("game/nosuchgame")
    expect(refused(device)).to_contain_text("game")
    assert "404" in device.errors.pop()
