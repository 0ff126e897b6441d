"""Packed batches from the tables, for the networks of the shipped kind."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random

import numpy as np
import torch

from ..data.stream import Stream, TrainingData
from ..data.tokens import Tokens
from ..tables.cache import cached_tables, tables_path
from ..tables.draw import draw_examples
from ..tables.inputs import Inputs, Lookup
from ..tables.layout import EXAMPLE, ROW_LENGTH
from ..tables.lone_words import LoneWords
from ..tables.pack import pack
from .task import Batch, Progress

_ROWS = {"cpu": 16, "cuda": 256}
# Real pairs are few, and teach most at the end. They take this share of the examples before and after that point.
_EARLY_PAIRS, _LATE_PAIRS, _LATE = 0.05, 0.3, 0.6
# A long run takes smaller shares, so that its end sees each pair about so many times.
_PAIR_ROUNDS = 2
# For each row, a batch has so many terms, and as many typos, out of their sentences.
_LONE_WORDS = 16


def pair_share(pair_words: int, progress: Progress) -> float:
    """The share of the examples that are real pairs."""
    late_pair_tokens = progress.tokens / max(progress.done, 1e-9) * (1 - _LATE) * _LATE_PAIRS
    scale = min(_PAIR_ROUNDS * pair_words / max(late_pair_tokens, 1), 1)
    return scale * (_LATE_PAIRS if progress.done > _LATE else _EARLY_PAIRS)


class Rows:
    def __init__(self, options: Namespace, data: TrainingData, tokens: Tokens, device: torch.device) -> None:
        stream, path = Stream(data, development=False), tables_path(options.checkpoint)
        tables = cached_tables(path, stream, tokens, options.typos, options.seed)
        self._pools, self._lone_words, self._tokens = tables.pools, LoneWords(tables), tokens
        self.lookup = Lookup(tables.descriptions, device)
        self.in_batch: int = options.rows or _ROWS[device.type]

    def batch(self, rows: int, progress: Progress, generator: np.random.Generator) -> Batch:
        share = pair_share(len(self._pools.pairs), progress)
        return pack(self._pools, self._tokens, *draw_examples(self._pools, rows * ROW_LENGTH, share, generator), rows)

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        generator = np.random.default_rng(random.getrandbits(64))
        while True:
            batch = self.batch(self.in_batch, progress, generator)
            batch |= self._lone_words.draw(_LONE_WORDS * self.in_batch, generator)
            yield batch, int(batch["packed"][EXAMPLE].count_nonzero())

    def inputs(self, batch: Batch) -> Inputs:
        with torch.autocast(batch["packed"].device.type, enabled=False):
            return self.lookup.inputs(batch)
