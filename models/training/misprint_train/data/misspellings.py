"""People's errors: lists of words, and paragraphs before and after a fix."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..lexicon.alphabet import fold
from ..words import is_checked, plain
from .example import compare
from .files import find_files, is_held_out, read_lines

# Lists that hold something other than misspelled words.
_SKIPPED = ("norvig-edits", "codespell-informal", "codespell-names", "codespell-code")
# Lists of words that sound or look alike. Unlike the other lists, they do not record anybody's errors.
_CONFUSIONS = ("homophones", "languagetool-confusions")
# Lists whose run-together words were written by adults, and so are worth learning.
_CURATED = ("codespell", "wikipedia", "toefl")
# Lists that overlap count as one witness.
_WITNESSES = {"norvig-spell-errors": "birkbeck", "wikipedia-mitton": "wikipedia", "wikipedia-common": "wikipedia"}
# In the error model, a typo from real text counts as much as this many listed ones.
_FIX_WEIGHT = 8


class Pair(NamedTuple):
    typed: str
    intended: str
    is_grammar: bool
    held_out: bool


@dataclass
class Misspellings:
    # By (typed, intended) keys: how well attested a listed misspelling is.
    weights: dict[tuple[str, str], float] = field(default_factory=lambda: defaultdict(float))
    # By typed key: the lists that hold it, with those that overlap under one name.
    witnesses: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    confusions: set[tuple[str, str]] = field(default_factory=set)
    # The keys of two words that people write as one, such as "a lot", with the space between them.
    merges: set[str] = field(default_factory=set)
    pairs: list[Pair] = field(default_factory=list)
    # By (typed, intended) keys: how often the training pairs fix it.
    fixes: Counter[tuple[str, str]] = field(default_factory=Counter)
    # The same by the texts as they were written, each of which may be several words.
    mistakes: Counter[tuple[str, str]] = field(default_factory=Counter)

    def typos(self) -> dict[tuple[str, str], float]:
        """The weighted (typed, intended) keys that the error model learns from."""
        typos = {keys: weight for keys, weight in self.weights.items() if not is_held_out(keys[0])}
        for keys, count in self.fixes.items():
            typos[keys] = typos.get(keys, 0) + _FIX_WEIGHT * math.sqrt(count)
        return typos

    def add_pair(self, pair: Pair) -> None:
        self.pairs.append(pair)
        if pair.is_grammar or pair.held_out:
            return
        example = compare(pair.typed, pair.intended)
        for first, last, word in example.mistakes:
            self.mistakes[example.text_of(first, last), word] += 1
            keys = fold(example.words[first].text), fold(word)
            if first == last and " " not in word and keys[0] != keys[1]:
                self.fixes[keys] += 1
            elif first == last and word.count(" ") == 1:
                self.merges.add(word.lower())


def _read_list(path: Path, into: Misspellings) -> None:
    name = path.name.split(".tsv")[0]
    if name in _SKIPPED:
        return
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        typed, intended, count, *_ = (cell.strip() for cell in [*plain(line).split("\t"), "", ""])
        if "\t" not in line or not (count or "1").isdecimal():
            raise InputError(f"{path}:{number}: expected a misspelling, a tab, the right word, and maybe a count")
        keys = fold(typed), fold(intended)
        if intended.count(" ") == 1 and typed == intended.replace(" ", "") and name.startswith(_CURATED):
            into.merges.add(intended.lower())
        if is_checked(typed) and is_checked(intended) and keys[0] != keys[1]:
            into.weights[keys] += math.sqrt(max(int(count or 1), 1))
            if name in _CONFUSIONS:
                into.confusions.add(keys)
            else:
                into.witnesses[keys[0]].add(_WITNESSES.get(name, name))


def _read_pairs(folder: Path, into: Misspellings) -> None:
    def column(name: str) -> list[str]:
        return [line for path in find_files(folder, name)[:1] for line in read_lines(path)]

    typed, intended = column("corrupt.txt"), column("correct.txt")
    kinds = column("kinds.txt") or [""] * len(typed)
    if not len(typed) == len(intended) == len(kinds):
        raise InputError(f"{folder}: corrupt.txt, correct.txt and kinds.txt must have the same number of lines")
    for before, after, kind in zip(typed, intended, kinds, strict=True):
        into.add_pair(Pair(before, after, kind.strip() == "inflection", is_held_out(after)))


def read_misspellings(folder: Path) -> Misspellings:
    misspellings = Misspellings()
    for path in find_files(folder, "*.tsv"):
        _read_list(path, misspellings)
    for path in find_files(folder, "*/corrupt.txt"):
        _read_pairs(path.parent, misspellings)
    # Lists of single words give half of the fix for a merge: "lot" for "alot".
    for first, second in (merge.split(" ") for merge in misspellings.merges):
        for half in (first, second):
            misspellings.weights.pop((fold(first + second), fold(half)), None)
    if not misspellings.weights and not misspellings.pairs:
        raise InputError(f"{folder} holds no *.tsv list of misspellings, and no folder with a corrupt.txt")
    return misspellings
