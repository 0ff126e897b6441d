"""The texts that the scorer is fitted on beside the real pairs. No network has been trained on any of them."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

from ..data.files import find_files, is_held_out, read_lines
from ..data.noise.corrupted import as_intended, as_typed
from ..data.noise.misspell import Misspeller
from ..data.noise.paragraph import Corrupter
from ..data.noise.styles import DENSE_STYLES, SPACING_STYLES, choose_style
from ..errors import InputError

# A paragraph as typed, and as it was meant.
TextPair = tuple[str, str]

# The share of the clean words that comes from the files which look like real documents.
_LIKE_DOCUMENTS = 0.85
_DENSE_LINES, _SPACING_LINES = 450, 100


def held_out_lines(corpus: Path) -> dict[str, list[str]]:
    """By the name of their file."""
    files = find_files(corpus, "*.txt")
    if not files:
        raise InputError(f"{corpus} holds no text in *.txt or *.txt.xz files")
    return {
        path.name.split(".txt")[0]: list(filter(is_held_out, filter(str.strip, read_lines(path)))) for path in files
    }


def clean_lines(held_out: Mapping[str, Sequence[str]], like_documents: Sequence[str], words: int) -> list[str]:
    """About so many words, from the start of each file."""
    if unknown := [name for name in like_documents if name not in held_out]:
        raise InputError(f"the corpus holds no {unknown[0]}.txt to calibrate on")
    others = len(held_out) - len(like_documents)
    share = _LIKE_DOCUMENTS if like_documents and others else bool(like_documents)
    lines = []
    for name, own in held_out.items():
        left = words * (share / len(like_documents) if name in like_documents else (1 - share) / others)
        for line in own:
            if left <= 0:
                break
            lines.append(line)
            left -= len(line.split())
    return lines


def dense_errors(lines: Sequence[str], misspeller: Misspeller, random: Random) -> list[TextPair]:
    """Lines that are full of misspellings, for the order of suggestions. Most real typos have an evident fix."""
    usable = [line for line in lines if 8 <= len(line.split()) <= 50] or lines
    mixes = [DENSE_STYLES] * _DENSE_LINES + [SPACING_STYLES] * _SPACING_LINES
    corrupter = Corrupter(misspeller, lambda: usable[:_DENSE_LINES])
    texts = [
        corrupter.corrupt(line, choose_style(mix, random), random)
        for line, mix in zip(random.sample(usable, len(usable)), mixes, strict=False)
    ]
    return [(as_typed(text), as_intended(text)) for text in texts]


def write_set(folder: Path, pairs: Iterable[TextPair]) -> Path:
    folder.mkdir()
    pairs = list(pairs)
    for side, name in enumerate(("corrupt.txt", "correct.txt")):
        (folder / name).write_text("".join(pair[side] + "\n" for pair in pairs), "utf-8")
    return folder
