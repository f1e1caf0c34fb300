"""Reading the operator's folders at start-up."""

import json
import os
import struct
import zlib
from random import Random
from unicodedata import normalize

import pytest
from PIL import Image, ImageFile

from startable_engine.stella import built_in_deck
from startable_service.decks import read_decks
from startable_service.failure import Failure
from tests.decks.folders import PLAIN, make_deck, save


def read(root, id="family", language="en"):
    return read_decks(str(root)).contents(id, language)


def why_refused(root):
    with pytest.raises(Failure) as failure:
        read_decks(str(root))
    assert "\n" not in str(failure.value)
    return str(failure.value)


def noisy(path, **how):
    Image.frombytes("RGB", (64, 64), Random(1).randbytes(64 * 64 * 3)).save(path, **how)
    return path.read_bytes()


def test_a_file_name_describes_its_card(tmp_path):
    described = {
        "Grandma_at-the  beach.JPG": "Grandma at the beach",
        "海辺の犬.jpeg": "海辺の犬",
        normalize("NFD", "Crème brûlée.PNG"): "Crème brûlée",
        "cats, 50% off? #1.v2.WebP": "cats, 50% off? #1.v2",
        "photo-1.png": "photo 1",
        "_.jpg": "_.jpg",
        "x" * 230 + ".jpg": "x" * 199 + "…",
    }
    make_deck(tmp_path, names=[*PLAIN, *described])
    cards = read(tmp_path).cards
    assert len({card.id for card in cards}) == 37
    assert {card.description for card in cards} >= set(described.values())


def test_deck_json_gives_a_name_words_descriptions_and_tags(tmp_path):
    folder = make_deck(tmp_path, names=[*PLAIN, normalize("NFD", "é.jpg")])
    notes = {
        "name": "うちの写真",
        "words": ["Sea\r", "", " Home ", "sea", "Rain", "Fun"],
        "cards": {"é.jpg": {"description": "A kite"}, "photo-0.jpg": {"tags": ["dog", " ", ""]}},
    }
    (folder / "deck.json").write_text(json.dumps(notes, ensure_ascii=False), "utf-8-sig")
    deck = read(tmp_path)
    assert deck.words == ("Sea", "Home", "Rain", "Fun")
    assert (deck.cards[0].description, deck.cards[0].tags) == ("photo 0", ("dog",))
    assert deck.cards[-1].description == "A kite"
    assert read_decks(str(tmp_path)).listed("en").decks[1].name == "うちの写真"


@pytest.mark.parametrize("language", ["en", "ja"])
def test_with_no_words_a_deck_has_the_built_in_ones(tmp_path, language):
    make_deck(tmp_path)
    assert read(tmp_path, language=language).words == built_in_deck(language=language).words


def test_what_systems_leave_about_is_passed_over_and_links_are_followed(tmp_path):
    folder = make_deck(tmp_path, "..data")
    (tmp_path / "family").symlink_to(folder)
    for name in ".DS_Store", "Thumbs.db", "desktop.ini", "._photo-1.jpg", "photo-1.MOV", "a.txt":
        (folder / name).write_bytes(b"junk")
        (tmp_path / name).write_bytes(b"junk")
    for name in "__MACOSX", "lost+found", "@eaDir", "family/old.jpg":
        (tmp_path / name).mkdir()
    listed = read_decks(str(tmp_path)).listed("en").decks
    assert [(deck.id, deck.size) for deck in listed] == [("base-1", 84), ("family", 30)]


def test_a_copy_of_the_folder_is_the_same_deck(tmp_path):
    make_deck(tmp_path / "one")
    make_deck(tmp_path / "other", names=PLAIN[::-1])
    assert read(tmp_path / "one") == read(tmp_path / "other")


def test_start_up_decodes_no_pixels(tmp_path, monkeypatch):
    make_deck(tmp_path, names=[*PLAIN, "a.png", "b.webp"])
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("decoded"))
    assert len(read(tmp_path).cards) == 32


def test_a_phone_photo_may_have_more_after_its_end(tmp_path):
    folder = make_deck(tmp_path)
    (folder / "motion.jpg").write_bytes(noisy(folder / "motion.jpg") + b"ftypmp42" * 100)
    noisy(folder / "depth.jpg", format="MPO", save_all=True, append_images=[Image.new("L", (9, 9))])
    assert len(read(tmp_path).cards) == 32


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("IMG_1.HEIC", b"\0\0\0\x18ftypheic", "HEIC is not supported. Save it as JPEG"),
        ("renamed.jpg", b"\0\0\0\x18ftypheic", "such as HEIC, are not supported"),
        ("empty.png", b"", "not a JPEG, PNG or WebP"),
        ("deck.json", b"{", "This is not JSON"),
        ("deck.json", b'{"word": []}', "unknown field `word`"),
        ("deck.json", b'{"words": ["a", ""]}', "`words` must be a list of 4 to 500"),
        ("deck.json", b'{"cards": {"gone.jpg": {}}}', "'gone.jpg', and the folder has no such"),
        ("deck.json", b'{"cards": {"photo-3.jpg": {"tags": 1}}}', "For 'photo-3.jpg': `tags`"),
    ],
)
def test_a_file_that_cannot_be_used_is_named(tmp_path, name, content, reason):
    (make_deck(tmp_path) / name).write_bytes(content)
    assert f"family/{name}'" in why_refused(tmp_path)
    assert reason in why_refused(tmp_path)


@pytest.mark.parametrize("name", ["cut.jpg", "cut.png", "cut.webp"])
def test_a_file_that_was_cut_short_is_named(tmp_path, name):
    path = make_deck(tmp_path) / name
    path.write_bytes(noisy(path, comment=b"a thumbnail's end: \xff\xd9")[:-300])
    assert name in why_refused(tmp_path)


@pytest.mark.parametrize("side", [5500, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(tmp_path, side):
    path = save(make_deck(tmp_path) / "vast.png")
    small = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + small[24:29]
    path.write_bytes(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])
    assert "vast.png" in why_refused(tmp_path)
    assert "too many pixels. The limit in megapixels is 70 for a JPEG" in why_refused(tmp_path)


@pytest.mark.parametrize("count", [29, 201])
def test_a_deck_has_30_to_200_pictures(tmp_path, count):
    make_deck(tmp_path, names=[f"{number}.png" for number in range(count)])
    assert f"30 to 200 JPEG, PNG or WebP files, and this folder has {count}" in why_refused(
        tmp_path
    )


def test_a_folder_in_the_wrong_place_or_with_the_wrong_name_is_explained(tmp_path):
    assert "No such file or directory" in why_refused(tmp_path / "missing")
    assert "Put them in a folder inside it" in why_refused(make_deck(tmp_path, "base-1"))
    assert "the built-in deck's id" in why_refused(tmp_path)
    make_deck(tmp_path / "old", names=[*PLAIN, os.fsdecode("海.jpg".encode("shift_jis"))])
    assert "Its name is not UTF-8" in why_refused(tmp_path / "old")
