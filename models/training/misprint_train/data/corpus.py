"""Clean text: a folder of files with a paragraph on each line."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..words import WORD, plain
from .files import find_files, is_held_out, read_lines


@dataclass(frozen=True)
class Source:
    name: str
    training: list[str]
    development: list[str]
    uses: Counter[str]

    @property
    def genre(self) -> str:
        return self.name.split("-")[0]


def _read_source(path: Path) -> Source:
    training: list[str] = []
    development: list[str] = []
    chunks: Counter[str] = Counter()
    for line in read_lines(path):
        if line.strip():
            (development if is_held_out(line) else training).append(line)
            chunks.update(line.split())
    uses: Counter[str] = Counter()
    for chunk, count in chunks.items():
        for word in [chunk] if chunk.isascii() and chunk.isalpha() else WORD.findall(plain(chunk)):
            uses[word] += count
    return Source(path.name.split(".txt")[0], training or development, development or training, uses)


def read_corpus(folder: Path) -> list[Source]:
    sources = [source for source in map(_read_source, find_files(folder, "*.txt")) if source.training]
    if not sources:
        raise InputError(f"{folder} holds no text in *.txt or *.txt.xz files")
    return sources


def shares(sources: list[Source]) -> list[float]:
    """How often to draw from each source: genres alike, and within a genre by the root of its size."""
    roots = [source.uses.total() ** 0.5 for source in sources]
    genres: dict[str, float] = {}
    for source, root in zip(sources, roots, strict=True):
        genres[source.genre] = genres.get(source.genre, 0) + root
    return [root / genres[source.genre] for source, root in zip(sources, roots, strict=True)]
