"""The small JPEG that is served for one of the operator's files."""

import asyncio
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

from startable_service.decks import pictures
from startable_service.decks.pictures import Picture
from tests.decks.folders import save

WHITE, RED, BLUE = (255, 255, 255), (255, 0, 0), (0, 0, 255)


def served(path):
    return Image.open(BytesIO(asyncio.run(Picture(path).jpeg())))


def near(colour):
    return pytest.approx(colour, abs=8)


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_photo_is_upright_small_and_tells_nothing_of_where_it_was_taken(tmp_path, name):
    photo = Image.new("RGB", (2000, 1000), BLUE)
    photo.paste(RED, (0, 0, 1000, 1000))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # the left side is the top
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret Street"}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo.save(tmp_path / name, exif=exif, comment=b"Secret", xmp=b"Secret", icc_profile=profile)

    image = served(tmp_path / name)
    assert b"Secret" not in image.fp.getvalue()
    assert (image.size, [marker for marker, _ in image.applist]) == ((480, 960), ["APP0"])
    assert (image.getpixel((240, 99)), image.getpixel((240, 900))) == (near(RED), near(BLUE))


@pytest.mark.parametrize(("size", "scaled"), [((9600, 4), (960, 1)), ((30, 20), (30, 20))])
def test_a_picture_keeps_its_shape_and_is_never_enlarged(tmp_path, size, scaled):
    assert served(save(tmp_path / "a.png", size=size)).size == scaled


@pytest.mark.parametrize(
    ("name", "mode", "pixel", "how", "seen"),
    [
        ("a.png", "RGBA", (0, 0, 0, 0), {}, WHITE),
        ("a.webp", "RGBA", (255, 0, 0, 128), {}, (255, 127, 127)),
        ("a.png", "LA", (0, 0), {}, WHITE),
        ("a.png", "P", 0, {"transparency": 0}, WHITE),
        ("a.png", "RGB", RED, {"transparency": RED}, WHITE),
        ("a.png", "1", 0, {}, (0, 0, 0)),
        ("a.png", "I;16", 0x8000, {}, (128, 128, 128)),
        ("a.jpg", "CMYK", (0, 255, 255, 0), {}, RED),
        ("a.jpg", "RGB", RED, {"icc_profile": b"damaged"}, RED),
    ],
)
def test_every_kind_of_pixel_looks_as_it_would_on_paper(tmp_path, name, mode, pixel, how, seen):
    Image.new(mode, (1000, 16), pixel).save(tmp_path / name, **how)
    assert served(tmp_path / name).getpixel((8, 8)) == near(seen)


def test_colours_are_converted_before_their_profile_is_dropped(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    path = save(tmp_path / "a.png", RED, icc_profile=swapped)
    assert served(path).getpixel((8, 8)) == near(BLUE)


def test_a_crowd_shares_one_scaling_which_outlives_a_request_that_leaves(tmp_path, monkeypatch):
    picture, scaled = Picture(save(tmp_path / "a.jpg")), []
    monkeypatch.setattr(pictures, "_scale", lambda path: scaled.append(path) or b"small")

    async def crowd():
        leaver, *rest = [asyncio.create_task(picture.jpeg()) for _ in range(50)]
        await asyncio.sleep(0)
        leaver.cancel()
        return {*await asyncio.gather(*rest), await picture.jpeg()}

    assert (asyncio.run(crowd()), len(scaled)) == ({b"small"}, 1)
