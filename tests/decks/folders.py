"""Folders of small pictures, as an operator might have them."""

import json

from PIL import Image

PLAIN = [f"photo-{number}.jpg" for number in range(30)]


def save(path, colour="navy", size=(30, 20), **how):
    Image.new("RGB", size, colour).save(path, **how)
    return path


def make_deck(root, id="family", names=PLAIN, **notes):
    folder = root / id
    folder.mkdir(parents=True)
    for number, name in enumerate(names):
        save(folder / name, (number, 255 - number, 90))
    if notes:
        (folder / "deck.json").write_text(json.dumps(notes))
    return folder
