"""The table's list of rules agrees with `turnout explain`."""

import pytest
from playwright.sync_api import expect
from support.command_line import house_rule_text, turnout_command

CHANGES = (
    "{set: actions.play.by, to: others}",
    "{set: next_player, to: me - 1}",
    "{set: endings.blocked.when, to: count(line) == 9}",
    "remove: actions.play.do.start-line",
    "{add: actions.play.do, item: {id: late, if: stock, then: [next: me], otherwise: [say: Early.]}}",
)


def rule_at(page, *paths):
    """The words of the last of these rules, each of which must lie directly within the one before."""
    return page.locator(
        ".rules > ul > " + " > ul > ".join(f'[data-path="{path}"]' for path in paths) + " > div"
    )


@pytest.mark.parametrize("variant", ["hearts", "rivers-roads-rails"])
def test_the_table_has_the_rules_that_explain_prints_and_no_others(device, variant):
    device.open(f"new/{variant}")
    device.button("Rules").click()
    rules = device.page.locator(".rules [data-path] > div")
    rules.first.wait_for()
    drawn = rules.evaluate_all(
        """(all) => all.map((rule) => [...rule.childNodes]
            .filter((node) => node.nodeName !== "B").map((node) => node.textContent))"""
    )
    printed = turnout_command(f"explain {variant}").output.split("House rules that you could add")[0]
    flowing = " ".join(printed.split())
    assert [words for rule in drawn for words in rule if " ".join(words.split()) not in flowing] == []
    bulleted = device.page.locator(
        ".rules li:not([data-type=seating], [data-type=about], [data-type=scoring])"
    )
    assert bulleted.count() == printed.count("•") > 20


def test_an_action_says_in_which_phase_it_is_open(device):
    device.open("new/hearts")
    device.button("Rules").click()
    expect(rule_at(device.page, "actions.give")).to_contain_text("(during passing)")


def test_a_house_rule_is_nested_and_marked_and_what_it_replaced_is_shown(device):
    page = device.page
    device.open("workshop/block-dominoes")
    page.get_by_role("link", name="Write a rule in YAML").click()
    page.get_by_role("textbox", name="House rule").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(house_rule_text("mine", "block-dominoes", *CHANGES))
    device.button("In words").click()

    summary = page.locator(".rules .house").first
    expect(summary.locator("del")).to_have_text("The game ends as soon as nobody can play.")
    expect(summary).to_contain_text("It takes out “start line”.")
    expect(rule_at(page, "actions.play")).to_contain_text("Play (only out of turn).")
    expect(page.locator('h3:text-is("The order of play") + ul > [data-type="order"]')).to_contain_text(
        "The rule mine"
    )

    late = "actions.play.do.late"
    expect(rule_at(page, "actions.play", late)).to_contain_text("House rule: The rule mine")
    expect(rule_at(page, "actions.play", late, f"{late}.then.next")).to_have_text(
        "The next turn goes to you."
    )
    otherwise = ("actions.play", f"{late}.otherwise")
    expect(rule_at(page, *otherwise)).to_have_text("Otherwise:")
    expect(rule_at(page, *otherwise, f"{late}.otherwise.say")).to_have_text("Announce: “Early.”")
