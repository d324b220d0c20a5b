import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import turnout
from turnout.api.art import back_svg, die_svg, marker_svg, piece_svg
from turnout.api.art.svg import COLOURS
from turnout.api.art.symbols import SYMBOLS

ROOT = Path(__file__).parents[2]
LIBRARY = turnout.Library()
GAMES = [(entry.id, ()) for entry in LIBRARY.variants()] + [("loose-caboose-colours", ("draw-two",))]
SAFE_TAGS = {"svg", "title", "g", "path", "rect", "circle", "ellipse", "text", "pattern"}


def described(variant, *house_rules):
    return turnout.load(variant, house_rules=house_rules).describe()


def one_kind(attributes, art=None, name="thing"):
    return {"deck": [{"kind": "it", "name": name, "attributes": attributes}], "art": art or {}}


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iterfind(f".//{{*}}{tag}"))


def written_on(svg):
    return [text.text for text in elements(svg, "text")]


def drawing(svg):
    return re.sub("<title>.*</title>", "", svg)


@pytest.mark.parametrize(("variant", "house_rules"), GAMES)
def test_no_two_kinds_look_alike_even_without_colour(variant, house_rules):
    variant = described(variant, *house_rules)
    pictures = [piece_svg(variant, entry["kind"]) for entry in variant["deck"]] + [back_svg(variant)]
    assert all(elements(picture, "title") for picture in pictures)
    assert len({re.sub("#[0-9a-f]{3,6}", "", drawing(picture)) for picture in pictures}) == len(pictures)


@pytest.mark.parametrize(("variant", "house_rules"), GAMES)
def test_a_shipped_display_names_only_what_the_game_has(variant, house_rules):
    variant = described(variant, *house_rules)
    display = variant["display"]
    assert set(display.get("cover", [])) <= {entry["kind"] for entry in variant["deck"]}
    for section in ("zones", "vars", "actions"):
        for name, hint in display.get(section, {}).items():
            assert name in variant[section]
            assert {hint.get("grid"), hint.get("zone")} - {None} <= set(variant["zones"])
            assert set(hint.get("ends", [])) <= set(variant["vars"])
            assert "marker" not in hint or marker_svg(variant, hint["marker"])


@pytest.mark.parametrize("game", ["hearts", "loose-caboose-colours", "rivers-roads-rails", "block-dominoes"])
def test_a_piece_that_a_house_rule_copies_from_another_shows_its_own_name(game):
    model = described(game)["deck"][0]
    attributes = {key: value for key, value in model["attributes"].items() if value is not None}
    item = {"id": "granny", "name": "Granny", "attributes": attributes}
    rule = {"turnout": 1, "house_rule": "extra", "title": "Extra", "for": [game]}
    text = json.dumps({**rule, "changes": [{"add": "deck.pieces", "item": item}]})
    variant = described(game, turnout.RuleText(text))
    assert "Granny" in written_on(piece_svg(variant, "granny"))
    assert piece_svg(variant, model["kind"]) == piece_svg(described(game), model["kind"])


def test_a_piece_that_a_house_rule_adds_with_a_look_of_its_own_keeps_that_look():
    assert set(written_on(piece_svg(described("loose-caboose-colours", "draw-two"), "red-draw-two"))) == {
        "+2"
    }


def test_a_route_that_does_not_cross_its_tile_ends_at_a_harbour_car_park_or_station():
    variant = described("rivers-roads-rails")
    for entry in variant["deck"]:
        lanes = "".join(entry["attributes"]["edges"])
        ends = {style for letter, style in variant["art"]["routes"].items() if lanes.count(letter) == 1}
        assert set(re.findall(r'class="(\w+)-end"', piece_svg(variant, entry["kind"]))) == ends


def test_every_lane_of_every_tile_shows_its_route_right_up_to_the_edge(device):
    """Matching edges have the same lanes, so this is what makes routes join."""
    variant = described("rivers-roads-rails")
    device.open()
    seen = device.page.evaluate(
        """(kinds) => Promise.all(kinds.map(async (kind) => {
            const image = new Image();
            image.src = `v1/variants/rivers-roads-rails/pieces/${kind}.svg`;
            await image.decode();
            return [0, 1, 2, 3].map((side) => {
                const canvas = new OffscreenCanvas(400, 400).getContext("2d");
                canvas.translate(200, 200);
                canvas.rotate(-side * Math.PI / 2);
                canvas.drawImage(image, -200, -200, 400, 400);
                return [23, 50, 77].map((lane) => [...canvas.getImageData(4 * (lane + 7.5), 0, 1, 1).data]);
            });
        }))""",
        [entry["kind"] for entry in variant["deck"]],
    )
    paints = {"w": (0x46, 0xA6, 0xE6), "r": (0x5D, 0x63, 0x6D), "t": (0xD8, 0xC7, 0xA3), ".": (132, 165, 97)}
    for entry, sides in zip(variant["deck"], seen, strict=True):
        for edge, pixels in zip(entry["attributes"]["edges"], sides, strict=True):
            for letter, pixel in zip(edge, pixels, strict=True):
                assert pixel[:3] == pytest.approx(paints[letter], abs=6), entry["kind"]


def test_a_domino_has_as_many_pips_as_its_numbers():
    variant = described("block-dominoes")
    for entry in variant["deck"]:
        heights = [float(pip.get("cy")) for pip in elements(piece_svg(variant, entry["kind"]), "circle")]
        halves = sum(y < 70 for y in heights), sum(y > 70 for y in heights)
        assert halves == (entry["attributes"]["low"], entry["attributes"]["high"])


@pytest.mark.parametrize("rank", range(2, 11))
def test_a_number_card_has_that_many_pips_and_one_in_each_corner(rank):
    assert piece_svg(described("hearts"), f"{rank}-hearts").count(SYMBOLS["hearts"]) == rank + 2


def test_a_die_shows_its_pips_or_its_symbol_or_past_twelve_its_number():
    plain = {"deck": [], "dice": {"d": {"faces": [*range(14)]}}}
    assert [len(elements(die_svg(plain, "d", face), "circle")) for face in range(13)] == [*range(13)]
    assert written_on(die_svg(plain, "d", 13)) == ["13"]
    caboose = described("loose-caboose")
    assert [die_svg(caboose, "wheels", face).count('r="41"') for face in (0, 1, 2)] == [0, 1, 2]


def test_a_piece_with_no_art_shows_its_name_and_any_colour_that_it_has():
    picture = piece_svg(one_kind({"shade": "purple", "power": 3}, name="wise owl"), "it")
    assert {"wise owl", "3"} <= set(written_on(picture))
    assert COLOURS["purple"] in picture


def test_a_lane_with_no_art_is_a_line_that_carries_its_letter():
    assert set(written_on(piece_svg(one_kind({"edges": ["ab", "b.", ".a", "b."]}), "it"))) == {"a", "b"}


def test_a_house_rule_can_give_its_new_piece_a_face():
    rule = """
        turnout: 1
        house_rule: comet
        title: A comet
        for: [crazy-eights]
        changes:
          - {add: deck.pieces, item: {id: comet, attributes: {rank: C, suit: clubs, value: 1}}}
          - {add: deck.art.faces, item: {id: comet, match: {kind: comet}, symbol: bolt, ink: "#123456"}}
    """
    picture = piece_svg(described("crazy-eights", turnout.RuleText(rule)), "comet")
    assert SYMBOLS["bolt"] in picture
    assert "#123456" in picture


@pytest.mark.parametrize("shape", ["card", "tile", "domino", "token"])
@pytest.mark.parametrize(
    "text", ["<b>&", '" onload="x', "</title><script>x</script>", "\x00\ud800", "x" * 9000, ""]
)
def test_text_from_a_rule_file_stays_text(shape, text):
    look = dict.fromkeys(("colour", "ink", "label", "symbol", "corner", "pips", "broken"), text)
    art = {
        "shape": shape,
        "back": look,
        "dice": {"d": look},
        "markers": {"m": {"symbol": "star", "colour": text}},
        "faces": [{**look, "halves": [text, text]}],
    }
    pictures = [piece_svg(one_kind({"edges": [text] * 4}, art, text), "it")]
    variant = one_kind({"word": text}, art, text) | {"dice": {"d": {"faces": [1]}}}
    pictures += [piece_svg(variant, "it"), piece_svg(variant | {"art": {"shape": shape}}, "it")]
    pictures += [back_svg(variant), die_svg(variant, "d", 1), marker_svg(variant, "m")]
    for picture in pictures:
        assert len(picture) < 60_000
        for element in ElementTree.fromstring(picture.encode()).iter():
            assert element.tag.rpartition("}")[2] in SAFE_TAGS
            assert not any(name.startswith("on") or "href" in name for name in element.attrib)
            assert not text or text not in element.attrib.values()


def test_an_unknown_name_is_a_key_error():
    variant = described("loose-caboose")
    for draw, *names in [(piece_svg, "no"), (marker_svg, "no"), (die_svg, "no", 1), (die_svg, "wheels", 3)]:
        with pytest.raises(KeyError):
            draw(variant, *names)


def test_the_schema_and_the_manual_list_every_symbol_and_colour():
    schema = json.loads((ROOT / "schemas/art.schema.json").read_text(encoding="utf-8"))
    marker = schema["$defs"]["art"]["properties"]["markers"]["additionalProperties"]["properties"]
    assert marker["symbol"]["enum"] == sorted(SYMBOLS)
    assert marker["colour"]["examples"] == list(COLOURS)
    manual = (ROOT / "docs/art.md").read_text(encoding="utf-8")
    assert [name for name in [*SYMBOLS, *COLOURS] if f"`{name}`" not in manual] == []


def test_the_manuals_example_is_a_game_that_looks_as_it_says(tmp_path):
    manual = (ROOT / "docs/art.md").read_text(encoding="utf-8")
    (tmp_path / "game.yaml").write_text(
        re.search("```yaml\n(.*?)```", manual, re.DOTALL)[1], encoding="utf-8"
    )
    variant = described(str(tmp_path / "game.yaml"))
    assert written_on(piece_svg(variant, "night-3")) == ["3"] * 3
    assert SYMBOLS["moon"] in piece_svg(variant, "night-3")
    assert SYMBOLS["bolt"] in piece_svg(variant, "storm")
