import re
import shlex
from html.parser import HTMLParser
from pathlib import Path

from support.command_line import forbid, report_of, turnout_command, write_house_rule

QUICK = "--games 200 --workers 1"


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        self.text += text


def test_house_rules_are_shown_before_and_after():
    rule = write_house_rule("no-bets", "kuhn-poker", forbid("bet"))
    report = report_of(f"playtest kuhn-poker --house-rule {rule} {QUICK}")
    assert report["before"] == report_of(f"playtest kuhn-poker {QUICK}")
    assert report["differences"][0].startswith("Games are shorter: 2.0 moves")
    output = turnout_command(f"playtest kuhn-poker --house-rule {rule} {QUICK}").output
    assert ["Before", "After"] in [line.split() for line in output.splitlines()]
    assert "actions.bet" in output.split("Never came into play")[1]


def test_a_tie_has_a_row_of_its_own_so_the_wins_add_up():
    output = turnout_command(f"playtest tic-tac-toe {QUICK} --html report.html").output
    rows = dict(re.findall(r"^ +(\S.*?) +([\d.]+)% \(", output.split("Mean score")[0], re.MULTILINE))
    assert list(rows) == ["Seat 0", "Seat 1", "Tied or shared"]
    assert sum(map(float, rows.values())) == 100
    page = Tags(Path("report.html").read_text(encoding="utf-8")).text
    assert all(f"{label}{share}%" in page for label, share in rows.items())
    assert "Tied" not in turnout_command(f"playtest kuhn-poker {QUICK}").output


def test_an_option_that_only_a_house_rule_has_is_left_out_of_before():
    rule = write_house_rule("extra", "kuhn-poker", "{add: options.extra, item: {type: int, default: 1}}")
    report = report_of(f"playtest kuhn-poker --house-rule {rule} --option extra=2 {QUICK}")
    assert (report["options"], report["before"]["options"]) == ({"extra": 2}, {})


def test_more_players_than_the_plain_game_takes_have_no_before():
    rule = write_house_rule("crowd", "block-dominoes", "{set: players.max, to: 5}")
    assert "before" not in report_of(
        f"playtest block-dominoes --house-rule {rule} --players 5 --option hand_size=5 {QUICK}"
    )


def test_a_stuck_game_fails_the_playtest_and_its_command_shows_it_again():
    rule = write_house_rule("no-passing", "block-dominoes", forbid("pass"))
    output = turnout_command(f"playtest block-dominoes --house-rule {rule} {QUICK}", code=1).output
    command = shlex.split(output.splitlines()[-1])
    assert "Game over (stuck)" in turnout_command(command[1:]).output


def test_an_endless_game_is_found_and_can_be_watched_without_its_whole_log():
    rule = write_house_rule("for-ever", "kuhn-poker", "remove: endings.showdown", forbid("bet"))
    (trouble,) = report_of(f"check {rule}", code=1)["checked"][0]["trouble"]
    watched = turnout_command(shlex.split(trouble["watch"])[1:], code=1)
    assert trouble["kind"] == "endless" and "still going on after 50,000 moves" in watched.stderr
    shown_live, _, last_moves = watched.stdout.partition("and so on")
    assert last_moves.count("passes") == 100  # how many are shown as they happen depends on the machine
    assert shown_live.count("passes") < 1900


def test_the_page_has_charts_loads_nothing_and_keeps_rule_text_as_text():
    sly = "<script>alert(1)</script><img src=x>"
    rule = write_house_rule(
        "sly",
        "kuhn-poker",
        f"{{set: title, to: '{sly}'}}",
        f"{{add: endings, item: {{id: x, when: false, about: '{sly}'}}}}",
    )
    turnout_command(f"playtest kuhn-poker --house-rule {rule} {QUICK} --html report.html")
    page = Tags(Path("report.html").read_text(encoding="utf-8"))
    assert page.tags.count("svg") >= 4
    assert not {"script", "img", "link"} & set(page.tags) and not {"src", "href"} & page.attributes
    assert page.text.count(sly) == 3
    rate = report_of(f"playtest kuhn-poker {QUICK}")["seats"][0]["win_rate"]
    assert f"{rate:.1%}" in page.text


def test_a_playtest_that_finishes_no_game_says_so_and_fails():
    output = turnout_command(
        "playtest hearts --workers 1 --max-seconds 0.000001 --html report.html", code=1
    ).output
    assert "No game finished" in output and "proper end" not in output
    assert "No game finished" in Path("report.html").read_text(encoding="utf-8")
