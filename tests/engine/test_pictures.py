import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageFont

from scripts.render_pictures import FOLDER, fingerprint, render
from startable_engine.stella import built_in_deck
from startable_engine.stella.pictures import _scenery, _scenes, picture, rendered

CARDS = built_in_deck().cards
SVG = "{http://www.w3.org/2000/svg}"
DRAWING = {"svg", "title", "g", "path", "rect", "circle", "ellipse", "text"}
PAINT = {"defs", "linearGradient", "radialGradient", "stop", "mask"}
FILTERS = {"filter", "feFlood", "feComposite"}


def parsed(card):
    return ElementTree.fromstring(picture(card.id))


def test_a_picture_is_a_portrait_svg_titled_with_its_description():
    for card in CARDS:
        svg = parsed(card)
        assert (svg.tag, svg.get("viewBox")) == (f"{SVG}svg", "0 0 200 300")
        assert svg.findtext(f"{SVG}title") == card.description


def test_a_picture_shows_most_of_its_cards_emoji():
    for card in CARDS:
        shown = "".join(text.text for text in parsed(card).iter(f"{SVG}text"))
        assert len(set(card.emoji) - set(shown) - {"\ufe0f"}) <= 1, card.id


def test_a_picture_has_no_script_style_or_link():
    for card in CARDS:
        for element in parsed(card).iter():
            assert element.tag.removeprefix(SVG) in DRAWING | PAINT | FILTERS
            assert not [name for name in element.attrib if re.search("^on|style|href", name)]


def test_a_picture_refers_only_to_what_it_defines():
    for card in CARDS:
        defined = {f"#{element.get('id')}" for element in parsed(card).iter()}
        assert set(re.findall(r"url\((.*?)\)", picture(card.id))) <= defined, card.id


def test_every_card_has_its_own_scene():
    assert list(_scenes()) == [card.id for card in CARDS]
    assert len({scene.layers for scene in _scenes().values()}) == len(CARDS)


def test_a_layer_is_one_emoji_one_prop_or_one_coloured_path():
    for card_id, scene in _scenes().items():
        for layer in scene.layers:
            assert [layer.emoji, layer.prop, layer.path].count(None) == 2, card_id
            if layer.path or layer.color:
                assert re.fullmatch("#([0-9a-f]{3}){1,2}", layer.color), card_id


def test_all_scenery_is_in_use():
    scenes = _scenes().values()
    assert {scene.sky for scene in scenes} == set(_scenery().skies)
    props = {layer.prop for scene in scenes for layer in scene.layers if layer.prop}
    assert props == set(_scenery().props)


@pytest.mark.parametrize("draw", [picture, rendered])
@pytest.mark.parametrize("card_id", ["no-such-card", "../pictures/sky-whale", ""])
def test_an_unknown_card_is_a_key_error(draw, card_id):
    with pytest.raises(KeyError):
        draw(card_id)


def test_the_shipped_jpegs_are_of_the_present_scenes():
    assert {file.stem for file in FOLDER.glob("*.jpg")} == {card.id for card in CARDS}
    for card in CARDS:
        jpeg = Image.open(BytesIO(rendered(card.id)))
        assert jpeg.info["comment"] == fingerprint(card.id), "run `make pictures`"
        assert jpeg.size == (480, 720)


def test_the_shipped_pictures_fit_in_3_mb():
    assert sum(file.stat().st_size for file in FOLDER.iterdir()) <= 3_000_000


def test_rendering_stops_without_an_emoji_font(tmp_path):
    (tmp_path / "letters.otf").write_bytes(ImageFont.load_default(10).font_bytes)
    for font in ("missing.ttf", "letters.otf"):
        with pytest.raises(SystemExit, match=f"(?s)Cannot draw sky-whale .*{font}.*No match for"):
            render("sky-whale", tmp_path / font)
