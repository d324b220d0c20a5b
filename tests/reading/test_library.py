import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.rule_files import GAME, edited, house_rule, ids

from turnout import Library
from turnout.core.errors import RulebookError, UnknownVariant
from turnout.core.nodes import plain
from turnout.core.reading import documents
from turnout.core.reading.library import RuleText

DECK = "turnout: 1\nid: rivers-roads-rails\ntitle: My box\npieces: [{id: only}]\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "Any Name.YML").write_text(GAME, encoding="utf-8")
    (tmp_path / "tweak.yaml").write_text(house_rule("- {set: options.hand_size, to: 1}").text)
    return tmp_path


def hand_size(library, *house_rules):
    return library.merge("climb", house_rules).rulebook["options"]["hand_size"]["default"]


def test_every_shipped_file_lies_where_its_id_says():
    library = Library()
    assert library.variants() and library.house_rules() and library.decks() and library.parts()
    for entry in library.variants():
        assert entry.path.parent.name == entry.id
    for entry in library.house_rules() + library.decks() + library.parts():
        assert entry.path.stem == entry.id
    shipped = [path.stem for path in documents.SHIPPED.glob("variants/*/house-rules/*.yaml")]
    assert sorted(shipped) == [entry.id for entry in library.house_rules()]


def test_loading_a_shipped_game_parses_only_its_own_files(monkeypatch):
    parsed, parse = [], documents.parse
    monkeypatch.setattr(documents, "_cache", documents._Cache())
    monkeypatch.setattr(documents, "parse", lambda source: parsed.append(source.name) or parse(source))
    merged = Library().merge("rivers-roads-rails", ["hold-five"])
    Library().merge("rivers-roads-rails", ["hold-five"])
    assert len(parsed) == len(merged.lineage) + len(["deck", "house rule"])


def test_messages_do_not_tell_where_the_package_is_installed():
    position = Library().merge("rivers-roads-rails").rulebook.position
    assert position.source.name == "variants/rivers-roads-rails/rulebook.yaml"


def test_an_unknown_game_gets_the_nearest_name():
    with pytest.raises(UnknownVariant, match="Did you mean 'rivers-roads-rails'"):
        Library().merge("Rivers-Roads-Rails")


def test_an_unknown_house_rule_is_not_an_unknown_game():
    with pytest.raises(RulebookError, match="Did you mean 'hold-five'") as caught:
        Library().merge("rivers-roads-rails", ["hold-fiev"])
    assert not isinstance(caught.value, UnknownVariant)


def test_a_folder_adds_games_and_house_rules_under_any_file_name(folder):
    library = Library([folder], paths=False)
    assert {"climb", "hearts"} <= {entry.id for entry in library.variants()}
    assert [entry.id for entry in library.house_rules("climb")] == ["tweak"]
    assert (hand_size(library, "tweak"), library.problems()) == (1, [])


def test_an_edit_is_picked_up_even_with_the_same_size_and_time(folder):
    library, path = Library([folder]), folder / "tweak.yaml"
    assert hand_size(library, "tweak") == 1
    before = path.stat()
    path.write_text(edited("to: 1", "to: 2", path.read_text()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert hand_size(library, "tweak") == 2
    path.unlink()
    assert library.house_rules("climb") == []


def test_a_broken_file_is_reported_and_harms_no_other(folder):
    (folder / "broken.yaml").write_text("turnout: 1\nhouse_rule: [")
    library = Library([folder, folder / "absent"])
    assert {os.path.basename(problem.source) for problem in library.problems()} == {"broken.yaml", "absent"}
    assert hand_size(library, "tweak") == 1
    with pytest.raises(RulebookError, match=r"broken\.yaml:2"):
        hand_size(library, "broken")


def test_two_files_in_the_folders_cannot_share_an_id(folder):
    (folder / "copy.yaml").write_text((folder / "tweak.yaml").read_text())
    assert "also a house rule called 'tweak'" in Library([folder]).problems()[0].message
    with pytest.raises(RulebookError, match=r"copy\.yaml"):
        hand_size(Library([folder]), "tweak")


def test_a_file_in_a_folder_takes_the_place_of_a_shipped_one(folder):
    (folder / "deck.yaml").write_text(DECK)
    assert Library([folder]).merge("rivers-roads-rails").rulebook["deck"]["title"] == "My box"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_broken_file_is_not_passed_over_for_the_shipped_one_that_it_replaces(folder, encoding):
    (folder / "my box.yaml").write_text("id: rivers-roads-rails\nturnout: 1\npieces: [", encoding=encoding)
    with pytest.raises(RulebookError, match=r"my box\.yaml:3"):
        Library([folder]).merge("rivers-roads-rails")
    assert Library([folder]).merge("hearts").rulebook["id"] == "hearts"


def test_a_house_rule_for_a_part_is_offered_only_where_it_fits(folder):
    for name, target in (("fits", "zones.board.about"), ("misfit", "zones.nowhere.about")):
        rule = house_rule(f"- {{set: {target}, to: Hi}}", name, "for: edge-matching")
        (folder / f"{name}.yaml").write_text(rule.text)
    offered = {entry.id for entry in Library([folder]).house_rules("rivers-roads-rails")}
    assert offered & {"fits", "misfit", "tweak"} == {"fits"}


@pytest.mark.parametrize("reference", ["tweak", "tweak.yaml"])
def test_a_file_finds_what_it_requires_beside_it(folder, reference):
    (folder / "top.yaml").write_text(f"turnout: 1\nhouse_rule: top\nfor: climb\nrequires: {reference}\n")
    merged = Library().merge(folder / "games" / "Any Name.YML", [folder / "top.yaml"])
    assert ids(merged.house_rules) == ["tweak", "top"]


def test_without_paths_no_file_can_be_named(folder, monkeypatch):
    monkeypatch.chdir(folder)
    (folder / "bare").write_text(GAME, encoding="utf-8")
    assert Library().merge("bare").lineage == ["climb"]
    for reference in ("bare", "games/Any Name.YML", folder / "bare", "../variants/hearts", "*", "", "a\0b"):
        with pytest.raises(UnknownVariant):
            Library(paths=False).merge(reference)


@pytest.mark.parametrize("line", ["requires: {path}", "changes: [{{set: deck, to: {path}}}]"])
def test_rule_text_names_no_path_even_where_paths_are_allowed(folder, line):
    rule = RuleText("turnout: 1\nhouse_rule: x\nfor: any\n" + line.format(path=folder / "tweak.yaml"))
    with pytest.raises(RulebookError, match="by id only"):
        Library().merge("hearts", [rule])


def test_only_a_file_may_name_plugins(folder):
    text = "turnout: 1\nhouse_rule: x\nfor: any\nPlugins: dice\n"
    with pytest.raises(RulebookError, match="may not name plugins"):
        Library().merge("hearts", [RuleText(text)], tolerant=False)
    assert "plugins" not in Library().merge("hearts", [RuleText(text)], tolerant=True).rulebook
    (folder / "x.yaml").write_text(text)
    assert Library().merge("hearts", [folder / "x.yaml"]).rulebook["plugins"] == ["dice"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (GAME, "rulebook"),
        (DECK, "deck"),
        ("turnout: 1\npart: p\n", "part"),
        (house_rule("- remove: turn").text, "house_rule"),
        ("turnout: 1\nfor: climb\nscenarios: [{name: a}]\n", "scenarios"),
    ],
)
def test_a_file_shows_what_it_is_by_its_keywords(text, kind):
    assert Library().read(RuleText(text)).kind == kind


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.yaml", "no such file"), ("tweak.yaml", "holds a house rule")]
)
def test_the_wrong_file_is_explained(folder, name, cause):
    with pytest.raises(RulebookError, match=cause):
        Library().merge(folder / name)


def test_threads_share_a_library_and_its_cache_stays_bounded(folder, monkeypatch):
    cache = documents._Cache()
    monkeypatch.setattr(documents, "_cache", cache)
    monkeypatch.setattr(documents, "_CACHED_NODES", 1_000)
    library = Library([folder])

    def title(number):
        return plain(
            library.merge("climb", [house_rule(f"- {{set: title, to: {number}}}")]).rulebook["title"]
        )

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(title, range(200))) == [str(number) for number in range(200)]
    assert 0 < sum(weight for _, weight in cache._documents.values()) <= 1_000
