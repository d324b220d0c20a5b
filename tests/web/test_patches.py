"""The YAML editor."""

import json

from playwright.sync_api import expect
from support.web_table import PHONE
from support.workshop import downloaded, rows

import turnout

RULE = """turnout: 1
house_rule: no-centre
title: <b>No</b> centre square
for: [tic-tac-toe]
changes:
  - add: actions.mark.rules
    item:
      id: not-the-centre
      require: cell != cell(1, 1) or count(bord) > 3
      else: <i>Keep</i> out of the centre for now.
scenarios:
  - name: the centre is closed
    refused: {move: {action: mark, cell: [1, 1]}, rule: not-the-centre}
  - name: this one is wrong
    then: {to_move: [1]}
"""


def editor(device):
    return device.page.get_by_role("textbox", name="House rule")


def expect_no_problems(device):
    expect(device.page.locator('.verdict[aria-busy="false"]')).to_have_text("No problems")


def open_editor(device, variant):
    device.open(f"workshop/{variant}")
    device.page.get_by_role("link", name="Write a rule in YAML").click()


def test_a_house_rule_goes_from_typing_to_playing(device):
    page, keyboard = device.page, device.page.keyboard
    open_editor(device, "tic-tac-toe")
    expect(page.get_by_role("textbox", name="Rulebook")).to_contain_text("id: tic-tac-toe")
    editor(device).click()
    keyboard.press("ControlOrMeta+a")
    keyboard.insert_text(RULE)

    expect(page.locator(".problems")).to_contain_text("board")
    expect(page.locator(".cm-lintRange-error")).to_have_text("bord")
    expect(device.button("Play it")).to_be_disabled()
    device.button("Line 9").click()
    for _ in "bo":
        keyboard.press("ArrowRight")
    keyboard.type("a")
    expect_no_problems(device)
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)

    device.button("Run scenarios").click()
    expect(page.locator(".leaf")).to_contain_text("1 of 2 scenarios passed")
    expect(page.locator(".scenarios .failed")).to_contain_text("this one is wrong")

    device.button("Playtest").click()
    device.button("Run playtest").click()
    wins = page.get_by_role("table", name="Who wins")
    expect(wins.get_by_role("rowheader")).to_have_text(["Player 1", "Player 2", "Tied or shared"])
    for side in ("before", "after"):
        expect(wins.locator(f".bar.{side}")).to_have_count(3)
        first, second, tied = (bar.bounding_box()["width"] for bar in wins.locator(f".bar.{side}").all())
        assert first > second > 0 and tied > 0

    assert downloaded(device) == ("no-centre.yaml", RULE.replace("bord", "board"))
    page.reload()
    expect(editor(device)).to_contain_text("count(board)")

    device.button("Play it").click()
    expect(page.locator(".target")).to_have_count(8)
    page.locator(".window").click()
    expect(page.get_by_role("alert")).to_have_text("<i>Keep</i> out of the centre for now.")
    device.button("Rules").click()
    marked = page.locator(".rules .house", has_text="out of the centre")
    expect(marked).to_contain_text("House rule: <b>No</b> centre square")


def test_a_click_has_taken_its_full_effect_before_the_next_key_can_arrive(device):
    open_editor(device, "tic-tac-toe")
    editor(device).click()
    device.page.keyboard.press("ControlOrMeta+a")
    device.page.keyboard.insert_text(RULE)
    # Input comes in a task of its own, so awaiting promises alone lets none in, however slow the device is.
    focused = device.button("Line 9").evaluate(
        """async (button) => {
            button.focus();
            button.click();
            for (let turn = 0; turn < 10; turn++) await null;
            return document.activeElement.className;
        }"""
    )
    assert focused == "editor"


def test_on_a_phone_the_outcome_of_a_run_comes_into_sight(devices):
    phone = devices(PHONE)
    open_editor(phone, "tic-tac-toe")
    phone.button("Run scenarios").click()
    expect(phone.page.get_by_text("1 of 1 scenario passed")).to_be_in_viewport()


def test_an_edited_copy_has_its_own_id_and_stands_in_for_its_original(device):
    page = device.page
    open_editor(device, "loose-caboose-colours")
    page.get_by_label("Start from").select_option("draw-two")
    expect(editor(device)).to_contain_text("instead_of: draw-two")
    expect_no_problems(device)
    name, text = downloaded(device)
    rules = turnout.load("loose-caboose-colours", house_rules=["stacking", turnout.RuleText(text)])
    assert rules.house_rules == [name.removesuffix(".yaml"), "stacking"]
    assert name != "draw-two.yaml"
    assert rules.house_rules_in_force[0]["title"] == "My version of “Draw two”"

    page.get_by_role("link", name="My rules").click()
    device.button("Play with friends").click()
    page.locator('input[name="stacking"]').check()
    expect(page.get_by_text("is played in its place")).to_be_visible()
    device.button("Start").click()
    expect(page.locator(".terms")).to_contain_text("My version of")


def test_a_draft_that_the_release_left_is_still_there_and_two_tabs_edit_it_together(device):
    page, draft = device.page, RULE.replace("bord", "board").replace("no-centre", "my-rule")
    page.goto(f"{device.url}/help")
    page.evaluate(
        "(kept) => localStorage.setItem('turnout.1.drafts', kept)", json.dumps({"tic-tac-toe": draft})
    )
    device.open("workshop/tic-tac-toe")
    expect(rows(page)).to_contain_text(["<b>No</b> centre square"])
    name, text = downloaded(device)
    assert name != "my-rule.yaml"
    assert text == draft.replace("my-rule", name.removesuffix(".yaml"))

    page.get_by_role("link", name="Edit").click()
    other = device.context.new_page()
    other.goto(page.url)
    for tab, words in ((page, "# one"), (other, " two")):
        tab.get_by_role("textbox", name="House rule").press("ControlOrMeta+End")
        tab.keyboard.insert_text(words)
        expect(other.get_by_role("textbox", name="House rule")).to_contain_text("# one")
    expect(editor(device)).to_contain_text("# one two")
