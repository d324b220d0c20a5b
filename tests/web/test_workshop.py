import pytest
from playwright.sync_api import expect
from support.web_table import PHONE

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


def downloaded(device):
    with device.page.expect_download() as saved:
        device.button("Download").click()
    return saved.value.suggested_filename, saved.value.path().read_text(encoding="utf-8")


def test_a_house_rule_goes_from_typing_to_playing(device):
    page, keyboard = device.page, device.page.keyboard
    device.open("workshop/tic-tac-toe")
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
    expect(page.locator(".sheet")).to_contain_text("1 of 2 scenarios passed")
    expect(page.locator(".scenarios .failed")).to_contain_text("this one is wrong")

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
    device.open("workshop/tic-tac-toe")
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
    phone.open("workshop/tic-tac-toe")
    phone.button("Run scenarios").click()
    expect(phone.page.get_by_text("1 of 1 scenario passed")).to_be_in_viewport()


def test_a_shipped_rule_is_a_starting_point_and_can_be_played_with_friends(device):
    page = device.page
    device.open("workshop/rivers-roads-rails")
    page.get_by_label("Start from").select_option("hold-five")
    expect(editor(device)).to_contain_text("options.hand_size.default")
    expect_no_problems(device)
    device.button("In words").click()
    expect(page.locator(".rules .house", has_text="Hand size: 5")).to_be_visible()
    page.get_by_role("link", name="Play it with friends").click()
    device.button("Start").click()
    expect(page.locator(".hand .held")).to_have_count(6)


def test_the_forms_write_an_option_a_count_a_condition_and_an_extra_card(device):
    page = device.page
    device.open("workshop/loose-caboose-colours")

    def add(recipe, **fields):
        device.button("Add a change").click()
        device.button(recipe).click()
        for label, value in fields.items():
            field = page.get_by_role("dialog").get_by_label(label.replace("_", " ")).first
            is_menu = field.evaluate("({ tagName }) => tagName") == "SELECT"
            (field.select_option if is_menu else field.fill)(value)
        device.button("Add to my rule").click()

    add("An option", Option="hand_size", New_value="4")
    add("A count", Which_cards="caboose", Copies_of_each="9")
    add("A condition", Move="draw", Allowed_only_if="not can(play)", Otherwise_say="No: play, if you can! #1")
    add("An extra card", Its_name="Lucky ten", Make_it_like="red-1", Number="10", Copies="3")
    expect_no_problems(device)

    rules = turnout.load("loose-caboose-colours", house_rules=[turnout.RuleText(downloaded(device)[1])])
    deck = {entry["kind"]: entry for entry in rules.describe()["deck"]}
    assert rules.options["hand_size"] == 4
    assert (deck["caboose"]["count"], deck["lucky-ten"]["count"]) == (9, 3)
    assert deck["lucky-ten"]["attributes"].items() >= {"colour": "red", "number": 10}.items()
    game = rules.new_game(given={"hand": [["lucky-ten"], ["red-1"]], "discard": ["red-5"], "turn": 0})
    with pytest.raises(turnout.IllegalMove, match="No: play, if you can! #1"):
        game.play({"action": "draw"})


def test_each_common_change_is_written_without_problems_for_every_game(device):
    device.open()
    problems = device.page.evaluate(
        """async () => {
            const { blankRule, withChange } = await import("./static/workshop/yaml.js");
            const { get, post } = await import("./static/lib/api.js");
            const found = [];
            for (const { id } of (await get("variants")).variants) {
                const variant = await get(`variants/${id}`);
                const { family, count, attributes } = variant.deck.at(-1);
                const rule = { id: "x", require: "turn_number > 0", else: "no" };
                const changes = [
                    { set: `deck.pieces.${family}.count`, to: count + 1 },
                    { add: "deck.pieces", item: { id: "extra", count: 1, attributes } },
                    { add: `actions.${Object.keys(variant.actions)[0]}.rules`, item: rule },
                ];
                for (const [name, option] of Object.entries(variant.options)) {
                    changes.push({ set: `options.${name}.default`, to: option.default });
                }
                let yaml = blankRule(variant);
                for (const change of changes) yaml = withChange(yaml, change, "Mine: all");
                const verdict = await post("rules/check", { variant: id, house_rules: [{ yaml, name: id }] });
                found.push(...verdict.problems);
            }
            return found;
        }"""
    )
    assert problems == []
