"""Makes the tables from the workers' parts."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

import numpy as np

from ..data.context import KnownKeys
from ..data.features import scaled_uses
from ..data.noise.choose import proneness_scale, small_word_rates
from ..data.noise.styles import ARTIFICIAL, INFLECTION, POOLS, REAL_WORD, REALISTIC, TYPO
from ..data.small_words import SMALL_WORD_NUMBERS
from ..data.stream import Stream
from ..data.tokens import Tokens
from .confusions import place_confusions
from .entries import EntryWriter, Part
from .layout import COLUMNS, ENTRY, FIX_LIST, Array, Descriptions, Pools, Tables
from .parallel import parallel_map
from .pools import PoolFiller
from .text import NumberedText, number_corpus

Item = TypeVar("Item")

_ITEMS_IN_JOB = 3000
# Unless their number is given, one typo is prepared for so many words of the corpus, within these bounds.
_WORDS_PER_TYPO, _FEWEST_TYPOS, _MOST_TYPOS = 100, 3000, 1_000_000
# How the prepared typos are shared among the pools.
_TYPO_SHARES = {TYPO: 0.5, REALISTIC: 0.28, ARTIFICIAL: 0.22}
# For so many typos, one example with wrong spaces is prepared, and one real word of each pool gets a list of fixes.
_TYPOS_PER_RESPACED, _TYPOS_PER_REAL_WORD = 15, {REAL_WORD: 50, INFLECTION: 2}


def _in_parts(job: Callable[[Sequence[Item], Random], Part], items: Sequence[Item], seed: int) -> list[Part]:
    def run(start: int) -> Part:
        return job(items[start : start + _ITEMS_IN_JOB], Random(f"{seed} {job.__name__} {start}"))

    return parallel_map(run, range(0, len(items), _ITEMS_IN_JOB))


def _blank(stream: Stream, tokens: Tokens, text: NumberedText) -> Part:
    """Entry 0 and list 0 are all zeros, and stand for no word and for no list."""
    writer = EntryWriter(stream, tokens, {})
    writer.inflection_fixes(text.distinct[0])
    writer.entry(text.distinct[1])
    arrays = {name: np.zeros_like(array) for name, array in writer.arrays().items()}
    return Part(arrays | {"proneness": np.zeros((1, POOLS), np.float32)})


def _wanted_typos(counts: Array, proneness: Array, total: int, seed: int) -> list[tuple[int, int]]:
    """(entry, pool) pairs. Rare words get more than their share, so that more of them have any typo."""
    random, wanted = np.random.default_rng(seed), []
    for pool, share in _TYPO_SHARES.items():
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
        examples = [*part.pairs, *part.respaced, *part.confusions]
        of_entries = [part.replacements[:, 2], part.fix_lists[:, 0], *(rows[:, ENTRY] for rows in examples)]
        of_lists = [part.fix_lists[:, 2], *(rows[:, FIX_LIST] for rows in examples)]
        for columns, start in ((of_entries, entries), (of_lists, lists)):
            for numbers in columns:
                numbers[:] = np.where(numbers < 0, start - 1 - numbers, numbers)
        entries += len(part.arrays.get("tokens", ()))
        lists += len(part.arrays.get("fix_hashes", ()))


def _end_to_end(examples: Sequence[Array]) -> tuple[Array, Array]:
    return np.concatenate([np.zeros((0, COLUMNS), np.int32), *examples]), np.cumsum([0, *map(len, examples)])


def _small_words(text: NumberedText, filler: PoolFiller) -> tuple[Array, Array, Array, Array]:
    """The `small_word`, `drop_rates`, `needless_chances` and `small_entries` of `Pools`."""
    small_word = np.array([SMALL_WORD_NUMBERS.get(sourced.text, 0) for sourced in text.distinct], np.int32)
    entries = np.array([0, *(filler.usual_entries[word] for word in SMALL_WORD_NUMBERS)], np.int32)
    return small_word, *small_word_rates(small_word, filler.counts), entries


def _joined(parts: Sequence[Part], text: NumberedText, filler: PoolFiller, proneness: Array, stream: Stream) -> Tables:
    _place(parts)
    names = list(parts[0].arrays)
    arrays = {name: np.concatenate([part.arrays.pop(name) for part in parts if name in part.arrays]) for name in names}
    entry, pool, other = np.concatenate([part.replacements for part in parts]).T
    groups = entry * POOLS + pool
    starts = np.concatenate([[0], np.bincount(groups, minlength=len(text.distinct) * POOLS).cumsum()])
    fix_lists = np.zeros((len(arrays["tokens"]), 2), np.int32)
    entry, is_inflection, fix_list = np.concatenate([part.fix_lists for part in parts]).T
    fix_lists[entry, is_inflection] = fix_list
    pools = Pools(
        *(text.words, text.flags, text.window_starts),
        *(proneness, *_small_words(text, filler)),
        *(other[groups.argsort(kind="stable")], starts),
        *(fix_lists, arrays.pop("tokens"), arrays["rival_hashes"][:, 0].copy()),
        *_end_to_end([rows for part in parts for rows in part.pairs]),
        *_end_to_end([rows for part in parts for rows in part.respaced]),
        *_end_to_end([rows for part in parts for rows in part.confusions]),
        np.concatenate([part.spots for part in parts]),
    )
    known = KnownKeys.of({key: scaled_uses(stream.lexicon.uses(key)) for key in stream.lexicon.keys.values()})
    return Tables(pools, Descriptions(**arrays, known_keys=known.hashes.numpy(), known_uses=known.uses.numpy()))


def build_tables(stream: Stream, tokens: Tokens, typos: int | None, seed: int) -> Tables:
    text = number_corpus(stream)
    typos = typos or min(max(len(text.words) // _WORDS_PER_TYPO, _FEWEST_TYPOS), _MOST_TYPOS)
    filler = PoolFiller(stream, tokens, text)
    parts = [_blank(stream, tokens, text), *_in_parts(filler.corpus_entries, range(1, len(text.distinct)), seed)]
    proneness = np.concatenate([part.arrays.pop("proneness") for part in parts])
    proneness *= proneness_scale(proneness, filler.counts)
    real_words = _commonest_real_words(filler.counts, proneness, np.concatenate([p.replacements for p in parts]), typos)
    parts += _in_parts(filler.typos, _wanted_typos(filler.counts, proneness, typos, seed), seed)
    parts += _in_parts(filler.real_word_fixes, real_words, seed)
    parts += _in_parts(filler.respaced, range(typos // _TYPOS_PER_RESPACED), seed)
    parts += _in_parts(filler.real_pairs, list(stream.pair_weights.items()), seed)
    parts.append(place_confusions(stream, text, filler.usual_entries, filler.writer(), seed))
    return _joined(parts, text, filler, proneness, stream)
