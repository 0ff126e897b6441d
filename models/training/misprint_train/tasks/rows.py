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
from ..tables.pack import pack
from .task import Batch, Progress

_ROWS = {"cpu": 16, "cuda": 256}
# Real pairs are few, and teach most late in a run. These are their shares of the examples early and late, and the share
# of the budget from which it is late.
_EARLY_PAIRS, _LATE_PAIRS, _LATE = 0.05, 0.3, 0.6
# A long run takes smaller shares, so that its end sees each pair about so many times.
_PAIR_ROUNDS = 2


def pair_share(pair_words: int, progress: Progress) -> float:
    """The share of the examples that are real pairs."""
    late_pair_tokens = progress.tokens / max(progress.done, 1e-9) * (1 - _LATE) * _LATE_PAIRS
    scale = min(_PAIR_ROUNDS * pair_words / max(late_pair_tokens, 1), 1)
    return scale * (_LATE_PAIRS if progress.done > _LATE else _EARLY_PAIRS)


class Rows:
    def __init__(self, options: Namespace, data: TrainingData, tokens: Tokens, device: torch.device) -> None:
        stream, path = Stream(data, development=False), tables_path(options.checkpoint)
        self.tables, self._tokens = cached_tables(path, stream, tokens, options.typos, options.seed), tokens
        self.lookup = Lookup(self.tables.descriptions, device)
        self.in_batch: int = options.rows or _ROWS[device.type]

    def batch(self, rows: int, progress: Progress, generator: np.random.Generator) -> Batch:
        pools = self.tables.pools
        share = pair_share(len(pools.pairs), progress)
        return pack(pools, self._tokens, *draw_examples(pools, rows * ROW_LENGTH, share, generator), rows)

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        generator = np.random.default_rng(random.getrandbits(64))
        while True:
            batch = self.batch(self.in_batch, progress, generator)
            yield batch, int(batch["packed"][EXAMPLE].count_nonzero())

    def inputs(self, batch: Batch) -> Inputs:
        with torch.autocast(batch["packed"].device.type, enabled=False):
            return self.lookup.inputs(batch)
