"""A sentence once accepted keeps its meaning, and the manual's sentences read as it says."""

import doctest
import re
from pathlib import Path

import pytest
from support.command_line import turnout_command
from support.readings import lexicon, meanings, pinned, rules_of

from turnout.core.sentences.saying import said

MANUAL = Path(__file__).parents[2] / "docs" / "sentences.md"
PAGE = MANUAL.read_text(encoding="utf-8")
PINNED = pinned()


@pytest.mark.parametrize("game", sorted({game for game, _, _ in PINNED}))
def test_each_wording_keeps_its_reading(game):
    def reading(sentences):
        found = meanings(game, ". ".join(sentences))
        if found is None or "Add " in expected:  # later sentences may speak of the pieces added
            return " ".join(each.said for each in rules_of(game).reader.read_all(sentences))
        return " ".join(said(lexicon(game), meaning) for meaning in dict.fromkeys(found))

    for _, expected, wordings in (entry for entry in PINNED if entry[0] == game):
        for sentences in wordings or [[expected]]:
            assert (sentences, reading(sentences)) == (sentences, expected)


def test_the_manuals_sentences_are_read_or_refused_as_it_says():
    rows = re.findall(r"^\| `([a-z-]+)` \| (.+) \| (.+) \|$", PAGE, re.MULTILINE)
    assert len(rows) > 50
    for game, sentence, shown in rows:
        reading = rules_of(game).reader.read(sentence, suggest=False)
        assert (reading.said or reading.refusal.reason) == shown


def test_the_manuals_parts_can_be_said():
    frames = {
        "Pieces": "When someone plays {}, they go again",
        "People": "When a 2 is played, {} misses a turn",
    }
    games = ("crazy-eights", "block-dominoes", "rivers-roads-rails")
    for part, frame in frames.items():
        for phrase in re.search(rf"^\| {part} \| (.+) \|$", PAGE, re.MULTILINE)[1].split("; "):
            sentence = frame.format(re.sub(r" \(.*\)| or previous", "", phrase))
            sentence = sentence.replace("a 2 is played, you misses", "you play a 2, you miss")
            assert any(meanings(game, sentence) for game in games), sentence


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
    assert re.search(r" --rule .+", PAGE)[0] in (MANUAL.parents[1] / "README.md").read_text(encoding="utf-8")
    explained = turnout_command(re.search(r"```sh\nturnout (.+)", PAGE)[1]).output
    assert "A player may not play an eight as their last card." in explained
    Path("ours.yaml").write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    checked = turnout_command("check ours.yaml --games 1").output
    assert "Understood as: When someone plays a two, the next player misses a turn." in checked
