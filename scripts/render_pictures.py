"""Renders Stella's built-in cards to the JPEGs that the package ships. Run `make pictures`."""

import argparse
import hashlib
import subprocess
from io import BytesIO
from pathlib import Path

from PIL import Image

from startable_engine.stella import built_in_deck
from startable_engine.stella.pictures import picture

FOLDER = Path("engine/startable_engine/stella/decks/base-1/pictures")
FONT = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
RESVG = Path(".tools/resvg/bin/resvg")
WIDTH, QUALITY = 480, 85


def fingerprint(card_id: str) -> bytes:
    """What a JPEG was made from. Each has it as its comment, so a test can tell a stale one."""
    return hashlib.sha256(f"{WIDTH} {QUALITY} {picture(card_id)}".encode()).hexdigest().encode()


def render(card_id: str, font: Path) -> bytes:
    options = ["--skip-system-fonts", f"--use-font-file={font}", "--resources-dir=."]
    drawn = subprocess.run(
        [RESVG, *options, f"--width={2 * WIDTH}", "-", "-c"],
        input=picture(card_id).encode(),
        capture_output=True,
        check=False,
    )
    # With no font, or no glyph, resvg leaves the figure out, warns, and succeeds.
    if drawn.returncode or drawn.stderr:
        raise SystemExit(f"Cannot draw {card_id} with the font {font}:\n{drawn.stderr.decode()}")
    card = Image.open(BytesIO(drawn.stdout)).convert("RGB").reduce(2)
    jpeg = BytesIO()
    card.save(jpeg, "JPEG", quality=QUALITY, optimize=True, comment=fingerprint(card_id))
    return jpeg.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, default=FONT, help="Noto Color Emoji's file")
    font = parser.parse_args().font
    jpegs = {card.id: render(card.id, font) for card in built_in_deck().cards}
    for card_id, jpeg in jpegs.items():
        (FOLDER / f"{card_id}.jpg").write_bytes(jpeg)
    print(f"Rendered {len(jpegs)} cards, {sum(map(len, jpegs.values())):,} bytes in all")


if __name__ == "__main__":
    main()
