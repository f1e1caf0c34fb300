"""Measure how often Stella's bot links a word to the pictures that people chose for it.

The data is WinoGAViL (Bitton and others, 2022), under CC BY 4.0, from
https://github.com/WinoGAViL/WinoGAViL-experiments. It is for measuring only: train nothing on it.
"""

import csv
import json
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from startable_engine.stella import Card
from startable_engine.stella._association import fit


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds game_5_6.csv and the captions by OFA")
    folder = parser.parse_args().folder

    captions = read(folder / "ofa_image_caption_predictions.csv")
    caption_of = {row["img_name"]: row["caption"] for row in captions}
    rng, overlaps = Random(1), []
    for row in read(folder / "game_5_6.csv"):
        names, chosen = json.loads(row["candidates"]), set(json.loads(row["associations"]))
        rng.shuffle(names)  # so that ties fall by chance
        texts = {name: f"{name}: {caption_of.get(name, '')}" for name in names}
        cards = [Card(name, text, None, None, ()) for name, text in texts.items()]
        cards.sort(key=lambda card: fit(row["cue"], card), reverse=True)
        best = {card.id for card in cards[: len(chosen)]}
        overlaps.append(len(best & chosen) / len(best | chosen))
    margin = 1.96 * stdev(overlaps) / len(overlaps) ** 0.5
    print(f"Intersection over union: {fmean(overlaps):.3f} ± {margin:.3f}, in {len(overlaps)} rows")


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
