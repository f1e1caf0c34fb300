# /// script
# requires-python = ">=3.11"
# dependencies = ["emoji==2.16.0", "msgspec", "numpy", "sentence-transformers==6.3.0"]
# ///
"""Make the word vectors of Stella's bot: `uv run training/word_vectors.py`.

It downloads two models, and reads Debian's packages `wamerican-small` and `mecab-ipadic`.
"""

import csv
import re
import zlib
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import filterfalse
from pathlib import Path

import msgspec
import numpy as np
from emoji import EMOJI_DATA, config  # type: ignore[import-not-found]
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer  # type: ignore[import-not-found]

ENGLISH_MODEL = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SHIPPED = Path(__file__).parents[1] / "engine/startable_engine/stella/vectors/words.msgpack"

WORDS = 57_000  # as many as fit in 3 MB
DIMENSIONS = 256
BITS = 384
SAME_MEANING = 0.7  # an inflected word with this cosine to its stem is left to the stem

ENGLISH = re.compile("[a-z]{2,}")
JAPANESE = re.compile("[一-鿿]|[ぁ-んァ-ヶー一-鿿々]{2,6}")
KANJI = re.compile("[一-鿿]")
KATAKANA = re.compile("[ァ-ヶー]+")
CONTENT_WORDS = ("Noun", "Noun.verbal", "Noun.adjv", "Noun.adverbal", "Adj", "Verb")
GRAMMAR = ("Auxil", "Postp", "Postp-col", "Noun.others", "Noun.demonst", "Adnominal", "Conjunction")

Matrix = NDArray[np.float32]
Vectors = dict[str, Matrix]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=Path, default="/usr/share", help="where the packages are")
    parser.add_argument("--output", type=Path, default=SHIPPED, help="default: the engine's file")
    arguments = parser.parse_args()

    model = SentenceTransformer(ENGLISH_MODEL).bfloat16()
    common = {word for word in model.tokenizer.get_vocab() if ENGLISH.fullmatch(word)}
    listed = (arguments.share / "dict/american-english-small").read_text("utf-8").split()
    rarer = set(filter(ENGLISH.fullmatch, listed))
    known = common | rarer
    words = common | {word for word in rarer if known.isdisjoint(stems(word))}
    emoji = emoji_names()
    english = reduced(embedded(model, words | set(emoji.values())))

    vectors = {
        word: english[word]
        for word in words
        if all(english[word] @ english[stem] < SAME_MEANING for stem in stems(word) & words)
    }
    vectors |= {symbol: english[name] for symbol, name in emoji.items()}
    japanese = japanese_vectors(arguments.share, {word: english[word] for word in common & rarer})
    for word, vector in japanese.items():
        if len(vectors) < WORDS:
            vectors.setdefault(word, vector)

    order = sorted(vectors)
    bits = as_bits(np.stack([vectors[word] for word in order]))
    arguments.output.write_bytes(
        msgspec.msgpack.encode([zlib.compress("\n".join(order).encode(), 9), bits])
    )
    print(f"Wrote {len(order)} words, in {arguments.output.stat().st_size} bytes")


def stems(word: str) -> set[str]:
    """What the word would be without each ending that the engine strips from unknown words."""
    endings = ("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")
    endings_of_verbs = ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e")
    return {
        word.removesuffix(ending) + instead
        for ending, instead in (*endings, *endings_of_verbs)
        if word.endswith(ending)
    }


def emoji_names() -> dict[str, str]:
    """Each emoji's English name, by the emoji itself and by its Japanese name."""
    config.load_language("ja")
    names = {}
    for symbol, data in EMOJI_DATA.items():
        if len(symbol) == 1:
            names[symbol] = data["en"].strip(":").replace("_", " ").lower()
            if JAPANESE.fullmatch(japanese := data.get("ja", "").strip(":")) and len(japanese) > 1:
                names.setdefault(japanese, names[symbol])
    return names


def japanese_vectors(share: Path, english: Vectors) -> Vectors:
    """Japanese words in the space of the English ones, with the best understood first.

    The multilingual model is the weaker, so it only translates: a linear map from its space to the
    English model's is fitted on English words, and then applied to Japanese ones.
    """
    model = SentenceTransformer(MULTILINGUAL_MODEL).bfloat16()
    pieces = {piece.lstrip("▁") for piece in model.tokenizer.get_vocab()}
    readings = japanese_readings(share / "mecab/dic/ipadic", pieces)
    source, japanese = embedded(model, english), embedded(model, readings)
    inputs, outputs = np.stack([*source.values()]), np.stack([english[word] for word in source])
    mapping = np.linalg.lstsq(inputs, outputs, rcond=1e-3)[0]

    # A word that the model understands lies close to some English word.
    batches = np.array_split(np.stack([*japanese.values()]), 50)
    closeness = np.concatenate([(batch @ inputs.T).max(axis=1) for batch in batches])
    understood = dict(zip(japanese, closeness, strict=True))

    # The model knows 猫 but not ねこ, so a word in kana may borrow from kanji that sound the same.
    in_kanji = defaultdict(list)
    for word in filter(KANJI.search, sorted(readings)):
        in_kanji[readings[word]].append(word)
    spelling = {word: word for word in japanese}
    for word in filterfalse(KANJI.search, japanese):
        alike = in_kanji[readings[word]]
        common = [each for each in alike if each in pieces]
        spelling[word] = max([word, *(common or alike)], key=understood.__getitem__)

    # Lone kanji all stay, since the engine reads an unknown word by its kanji.
    best_first = sorted(japanese, key=lambda word: (len(word) > 1, -understood[spelling[word]]))
    return {word: unit(japanese[spelling[word]] @ mapping) for word in best_first}


def japanese_readings(folder: Path, pieces: set[str]) -> dict[str, str]:
    """The nouns, verbs and adjectives that are worth a vector, each with its pronunciation."""

    def entries(name: str) -> list[list[str]]:
        return list(csv.reader((folder / f"{name}.csv").read_text("euc-jp").splitlines()))

    grammar = {entry[0] for name in GRAMMAR for entry in entries(name)}
    readings, kanji = {}, set()
    for name in CONTENT_WORDS:
        bases = [entry for entry in entries(name) if entry[0] == entry[10]]
        # The words that IPAdic never met in its corpus share a few default costs.
        sharing = Counter(entry[3] for entry in bases)
        for entry in sorted(bases, key=lambda entry: -int(entry[3])):  # the likeliest comes last
            word, met = entry[0], sharing[entry[3]] < len(bases) * 0.03
            kanji.update(KANJI.findall(word))
            # It met few loanwords, and a verb in kana is too easily mistaken for grammar.
            wanted = met or word in pieces or KATAKANA.fullmatch(word)
            wanted = wanted and (name != "Verb" or KANJI.search(word))
            if wanted and JAPANESE.fullmatch(word) and (word not in grammar or KANJI.search(word)):
                readings[word] = entry[11]
    return dict.fromkeys(kanji & pieces, "") | readings


def embedded(model: SentenceTransformer, words: Collection[str]) -> Vectors:
    """Each word embedded alone, less what all of these words have in common."""
    order = sorted(words)
    vectors = unit(model.encode(order, batch_size=256, show_progress_bar=True))
    return dict(zip(order, unit(vectors - vectors.mean(axis=0)), strict=True))


def reduced(vectors: Vectors) -> Vectors:
    """Only the principal components."""
    matrix = np.stack([*vectors.values()])
    axes = np.linalg.eigh(matrix.T @ matrix).eigenvectors[:, -DIMENSIONS:]
    return dict(zip(vectors, unit(matrix @ axes), strict=True))


def as_bits(vectors: Matrix) -> bytes:
    """For each word, which side of each of `BITS` planes it lies on.

    Close words then differ in few bits. The planes are turned to lose the least, by iterative
    quantization.
    """
    planes = np.random.default_rng(1).standard_normal((DIMENSIONS, BITS), np.float32)
    for _ in range(20):
        left, _, right = np.linalg.svd(vectors.T @ np.sign(vectors @ planes), full_matrices=False)
        planes = left @ right
    return np.packbits(vectors @ planes > 0).tobytes()


def unit(vectors: Matrix) -> Matrix:
    scaled: Matrix = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return scaled


if __name__ == "__main__":
    main()
