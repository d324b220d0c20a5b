import json
import re
from pathlib import Path

import pytest
from support.command_line import report_of, turnout_command, write_house_rule

import turnout
from turnout.cli.terminal.pieces import Pieces

CLEAR = "\x1b[H\x1b[2J\x1b[3J"
# One of these answers any question: a menu's first entry, or a number that stands for itself.
ANY_ANSWER = "\n1\n0\n2\n3\n4\n5\n6\n"
ENDS_SOON = "{add: endings, item: {id: enough, when: turn_number > 8}}"


def recorded_moves(name="game.json"):
    return [
        (seat, move.to_dict()) for seat, move in turnout.replay(json.loads(Path(name).read_text())).history
    ]


@pytest.mark.parametrize("game", [entry.id for entry in turnout.Library().variants()])
def test_any_game_can_be_played_to_its_end_by_typing(game):
    rule = write_house_rule("soon", game, ENDS_SOON)
    typed = "place\n1\n3,3\n0\ngive_up\n" if game == "closed-rectangle" else ""  # it has no turns
    line = f"play {game} --house-rule {rule} --bot random --seed 4 --record game.json"
    assert "Game over" in turnout_command(line, typed + ANY_ANSWER * 200).output
    assert report_of("replay game.json")["result"]


def test_answers_go_by_number_name_or_cell_and_back_takes_one_back():
    typed = "place\nriver straight\nback\nroad-straight\n3, 4\n1\nquit\n"
    turnout_command("play closed-rectangle --record game.json", typed)
    assert recorded_moves() == [
        (0, {"action": "place", "piece": "road-straight", "cell": [3, 4], "rotation": 1})
    ]


def test_a_set_is_chosen_one_item_at_a_time():
    choice = "{id: several, from: 'numbers(1, 4)', at_least: 2}"
    rule = write_house_rule("sets", "tic-tac-toe", f"{{add: actions.call, item: {{choose: [{choice}]}}}}")
    output = turnout_command(
        f"play tic-tac-toe --house-rule {rule} --record game.json", "call\n4\ndone\n2\ndone\n"
    ).output
    assert output.count("That is not on offer") == 1  # one is too few
    assert recorded_moves() == [(0, {"action": "call", "several": [2, 4]})]


def test_an_answer_that_is_not_on_offer_is_told_the_rule():
    output = turnout_command("play tic-tac-toe --humans 2", "1,1\n1,1\nbanana\n").output
    assert "You must mark an empty square of the board. (rule: choose-cell)" in output
    assert "That is not on offer" in output
    assert output.endswith("The game was not finished.\n")


def test_a_player_can_read_the_rules_ask_for_a_hint_and_resign():
    output = turnout_command(
        "play tic-tac-toe --seat 1 --bot random", "rules\nhint\nresign\nno\nresign\nyes\n"
    ).output
    assert "How the game ends" in output
    assert re.search(r"Try: mark cell \d,\d", output)
    assert "Game over (resigned). Seat 0 wins." in output


def test_no_screen_of_a_shared_keyboard_shows_two_hands():
    game = turnout.load("hearts").new_game(players=4, seed=9)
    names = {entry["kind"]: entry["name"] for entry in game.rules.describe()["deck"]}
    hands = game.position()["hand"]
    screens = turnout_command("play hearts --humans 4 --seed 9", "\n1\n1\n1\n\n" * 3 + "\n").output.split(
        CLEAR
    )
    assert len(screens) == 4
    for seat, screen in enumerate(screens):
        before, _ = screen.split("when only you can see the screen")
        for owner, hand in enumerate(hands):
            assert not any(kind in before for kind in hand)
            shown = [kind for kind in hand if kind in screen or names[kind] in screen.lower()]
            assert shown == (hand if owner == seat else [])


def test_a_game_without_secrets_needs_no_handing_over():
    output = turnout_command("play tic-tac-toe --humans 2", "1\n" * 9).output
    assert CLEAR not in output and "Game over (three-in-a-row)" in output


def test_a_person_may_move_out_of_turn():
    rule = write_house_rule("rude", "tic-tac-toe", "{set: actions.mark.by, to: anyone}")
    turnout_command(f"play tic-tac-toe --house-rule {rule} --seat 1 --record game.json", "yes\n1,1\nquit\n")
    assert recorded_moves()[0] == (1, {"action": "mark", "cell": [1, 1]})


def test_at_a_shared_keyboard_everyone_is_asked_whether_or_not_they_can_jump_in():
    output = turnout_command(
        "play loose-caboose-colours --house-rule jump-in --humans 2 --seed 1", "quit\n"
    ).output
    assert "To move out of turn, type your seat's number" in output
    assert "hand (" not in output


def test_a_game_whose_every_move_fails_ends_instead_of_hanging():
    rule = write_house_rule(
        "broken",
        "kuhn-poker",
        "{add: triggers, item: {id: oops, do: [{set: me.stake, to: 1 // (me.stake - me.stake)}]}}",
    )
    assert (
        "Game over (rule_fault)"
        in turnout_command(f"play kuhn-poker --house-rule {rule} --seat 1 --bot random").output
    )


def test_a_record_is_never_overwritten():
    Path("game.json").write_text("precious")
    turnout_command("play tic-tac-toe --record game.json", code=2)
    assert Path("game.json").read_text() == "precious"


def test_a_board_too_large_for_the_terminal_becomes_a_map_that_fits():
    output = turnout_command("play rivers-roads-rails --watch --bot random --seed 2", columns=80).output
    board = output[output.index("board:") : output.rindex("Seat 0\n")]
    assert "·" not in board and "┐" in board
    assert max(map(len, board.splitlines())) <= 80


def test_each_route_of_a_drawn_tile_reaches_its_edge_at_its_lane_and_nowhere_else():
    described = turnout.load("rivers-roads-rails").describe()
    pieces = Pieces(described)
    leaving = ["│└┘┃┗┛║╚╝", "─└┌━┗┏═╚╔", "│┌┐┃┏┓║╔╗", "─┘┐━┛┓═╝╗"]  # north, east, south, west
    letters = "rrrwwwttt"
    for entry in described["deck"]:
        for rotation in range(4):
            rows = [line.plain for line in pieces.tile(entry["kind"], rotation)]
            borders = [
                rows[0][0:5:2],
                [row[4] for row in rows],
                rows[2][4::-2],
                [row[0] for row in rows[::-1]],
            ]
            drawn = [
                "".join(letters[strokes.index(mark)] if mark in strokes else "." for mark in border)
                for strokes, border in zip(leaving, borders, strict=True)
            ]
            edges = entry["attributes"]["edges"]
            assert drawn == edges[-rotation:] + edges[:-rotation], (entry["kind"], rotation, rows)


class TestReplay:
    @pytest.fixture(autouse=True)
    def record(self, in_an_empty_folder):
        turnout_command(
            "play block-dominoes --house-rule muggins --watch --bot random --seed 1 --record game.json"
        )
        return json.loads(Path("game.json").read_text())

    def test_a_record_replays_to_its_result(self, record):
        report = report_of("replay game.json")
        assert (report["result"], report["moves"]) == (record["result"], len(record["moves"]))
        shown = turnout_command("replay - --show", json.dumps(record)).output
        assert "Verified: Block dominoes with muggins" in shown and "Seat 0 plays" in shown

    @pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
    def test_a_record_pasted_from_a_chat_replays(self, record, encoding):
        Path("pasted.json").write_text(f"```json\n{json.dumps(record)}\n```\n", encoding, newline="\r\n")
        assert report_of("replay pasted.json")["result"] == record["result"]

    def test_a_game_without_a_title_goes_by_its_id(self, record):
        record["rules"]["rulebook"]["title"] = None
        shown = turnout_command("replay - --show", json.dumps(record)).output
        assert "Verified: block-dominoes with muggins" in shown and "None" not in shown

    def test_a_doctored_record_fails(self, record):
        record["result"]["scores"][0] += 1
        Path("game.json").write_text(json.dumps(record))
        assert not report_of("replay game.json", code=1)["ok"]

    @pytest.mark.parametrize(
        "content", [b"", b"{", b"[]", b"{}", b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 5000], ids=len
    )
    def test_what_is_not_a_record_is_refused_by_name(self, content):
        Path("other.json").write_bytes(content)
        assert turnout_command("replay other.json", code=1).stderr.startswith("other.json: ")
