"""Makes the tables from the workers' parts."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import numpy as np

from ..data.features import scaled_uses
from ..data.small_words import SMALL_WORDS
from ..data.stream import Stream
from ..data.tokens import Tokens
from .entries import EntryWriter, Part, key_hash
from .errors import TYPO_POOLS, ErrorMaker
from .habits import habits
from .layout import ARTIFICIAL, COLUMNS, CONFUSED, ENTRY, FIX_LIST, INFLECTED, POOLS, Array, Descriptions, Pools, Tables
from .parallel import parallel_map
from .text import NumberedText, number_corpus

Item = TypeVar("Item")

_ITEMS_IN_JOB = 3000
# Unless their number is given: a typo for so many words of the corpus, within these bounds.
_WORDS_PER_TYPO, _FEWEST_TYPOS, _MOST_TYPOS = 100, 3000, 1_000_000
# For so many typos: one example with wrong spaces, and the fixes of one more real word of each pool.
_TYPOS_PER_RESPACED, _TYPOS_PER_REAL_WORD = 15, {CONFUSED: 50, INFLECTED: 2}


def _in_parts(job: Callable[[Sequence[Item], Random], Part], items: Sequence[Item], seed: int) -> list[Part]:
    def run(start: int) -> Part:
        return job(items[start : start + _ITEMS_IN_JOB], Random(f"{seed} {job.__name__} {start}"))

    return parallel_map(run, range(0, len(items), _ITEMS_IN_JOB))


def _blank(stream: Stream, tokens: Tokens, text: NumberedText) -> Part:
    """Entry 0 and list 0, which stand for none."""
    writer = EntryWriter(stream, tokens, {})
    writer.form_fixes(text.terms[0])
    writer.entry(text.terms[1])
    arrays = {name: np.zeros_like(array) for name, array in writer.arrays().items()}
    return Part(arrays | {"proneness": np.zeros((1, POOLS), np.float32)})


def _wanted_typos(counts: Array, proneness: Array, total: int, seed: int) -> list[tuple[int, int]]:
    """(entry, pool) pairs. Rare words get more than their share, so that more of them have any typo."""
    random, wanted = np.random.default_rng(seed), []
    for pool, (share, _) in TYPO_POOLS.items():
        weights = np.cumsum(counts**0.72 * proneness[:, pool])
        entries = weights.searchsorted(random.random(round(total * share)) * weights[-1])
        wanted += [(entry, pool) for entry in entries.tolist()]
    return wanted


def _commonest_real_words(counts: Array, proneness: Array, replacements: Array, typos: int) -> list[tuple[int, int]]:
    """(entry, pool) pairs for the real words that most often replace others."""
    wanted = []
    for pool, typos_each in _TYPOS_PER_REAL_WORD.items():
        entry, _, other = replacements[replacements[:, 1] == pool].T
        uses = np.bincount(other, counts[entry] * proneness[entry, pool] / np.bincount(entry)[entry])
        commonest = np.argsort(-uses, kind="stable")[: min(int((uses > 0).sum()), typos // typos_each)]
        wanted += [(entry, pool) for entry in commonest.tolist()]
    return wanted


def _place(parts: Sequence[Part]) -> None:
    """Replaces each part's own, negative numbers by those that they have once the parts are joined."""
    entries = lists = 0
    for part in parts:
        examples = [*part.pairs, *part.respaced, *part.habits]
        of_entries = [part.replacements[:, 2], part.fix_lists[:, 0], *(rows[:, ENTRY] for rows in examples)]
        of_lists = [part.fix_lists[:, 2], *(rows[:, FIX_LIST] for rows in examples)]
        for columns, start in ((of_entries, entries), (of_lists, lists)):
            for numbers in columns:
                numbers[:] = np.where(numbers < 0, start - 1 - numbers, numbers)
        entries += len(part.arrays.get("tokens", ()))
        lists += len(part.arrays.get("fix_hashes", ()))


def _end_to_end(examples: Sequence[Array]) -> tuple[Array, Array]:
    return np.concatenate([np.zeros((0, COLUMNS), np.int32), *examples]), np.cumsum([0, *map(len, examples)])


def _small_words(text: NumberedText, maker: ErrorMaker) -> tuple[Array, Array, Array, Array]:
    """As `Pools` lists them."""
    numbers = {word: number for number, word in enumerate(SMALL_WORDS, 1)}
    small_word = np.array([numbers.get(term.text, 0) for term in text.terms], np.int32)
    entries = np.array([0, *(maker.usual_entries[word] for word in SMALL_WORDS)], np.int32)
    weights, uses = np.array([0, *SMALL_WORDS.values()]), np.bincount(small_word, maker.counts) + 1
    needless = np.cumsum(uses**0.7 * weights)
    return small_word, entries, weights * len(text.words) / (uses @ weights), needless / needless[-1]


def _joined(parts: Sequence[Part], text: NumberedText, maker: ErrorMaker, proneness: Array, stream: Stream) -> Tables:
    _place(parts)
    names = list(parts[0].arrays)
    arrays = {name: np.concatenate([part.arrays.pop(name) for part in parts if name in part.arrays]) for name in names}
    entry, pool, other = np.concatenate([part.replacements for part in parts]).T
    groups = entry * POOLS + pool
    starts = np.concatenate([[0], np.bincount(groups, minlength=len(text.terms) * POOLS).cumsum()])
    fix_lists = np.zeros((len(arrays["tokens"]), 2), np.int32)
    entry, is_form, fix_list = np.concatenate([part.fix_lists for part in parts]).T
    fix_lists[entry, is_form] = fix_list
    pools = Pools(
        *(text.words, text.flags, text.window_starts),
        *(proneness, other[groups.argsort(kind="stable")], starts),
        *(fix_lists, arrays.pop("tokens"), arrays["rival_hashes"][:, 0].copy()),
        *_small_words(text, maker),
        *_end_to_end([rows for part in parts for rows in part.pairs]),
        *_end_to_end([rows for part in parts for rows in part.respaced]),
        *_end_to_end([rows for part in parts for rows in part.habits]),
        np.concatenate([part.spots for part in parts]),
    )
    known = sorted((key_hash(key), scaled_uses(stream.lexicon.uses(key))) for key in stream.lexicon.keys.values())
    keys, uses = zip(*known, strict=True)
    return Tables(pools, Descriptions(**arrays, known_keys=np.array(keys), known_uses=np.array(uses, np.float32)))


def build_tables(stream: Stream, tokens: Tokens, typos: int | None, seed: int) -> Tables:
    text = number_corpus(stream)
    typos = typos or min(max(len(text.words) // _WORDS_PER_TYPO, _FEWEST_TYPOS), _MOST_TYPOS)
    maker = ErrorMaker(stream, tokens, text)
    parts = [_blank(stream, tokens, text), *_in_parts(maker.corpus_entries, range(1, len(text.terms)), seed)]
    proneness = np.concatenate([part.arrays.pop("proneness") for part in parts])
    totals = maker.counts @ proneness
    proneness *= totals[ARTIFICIAL] / np.maximum(totals, 1e-9)
    real_words = _commonest_real_words(maker.counts, proneness, np.concatenate([p.replacements for p in parts]), typos)
    parts += _in_parts(maker.typos, _wanted_typos(maker.counts, proneness, typos, seed), seed)
    parts += _in_parts(maker.real_word_fixes, real_words, seed)
    parts += _in_parts(maker.respaced, range(typos // _TYPOS_PER_RESPACED), seed)
    parts += _in_parts(maker.real_pairs, list(Counter(stream.weighted_pairs).items()), seed)
    parts.append(habits(stream, text, maker.usual_entries, maker.writer(), seed))
    return _joined(parts, text, maker, proneness, stream)
