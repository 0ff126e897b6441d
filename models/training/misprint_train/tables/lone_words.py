"""Draws words that no dictionary holds, out of their sentences: names and terms, or typos."""

import numpy as np
import torch
from torch import Tensor

from ..data.features import IS_LISTED, IS_STANDARD
from ..data.noise.styles import POOLS, TYPO
from .layout import Tables

# A term that is used more often is settled by its document's vocabulary, and must not crowd out the rare ones.
_MOST_USES = 8


class LoneWords:
    def __init__(self, tables: Tables) -> None:
        pools, descriptions = tables
        is_open = ~descriptions.features[:, IS_STANDARD].any(1) & (descriptions.rival_hashes[:, 1] != 0)
        uses = np.bincount(pools.words, minlength=len(is_open)) * (descriptions.features[:, IS_LISTED] == 0)
        self._terms = np.repeat(np.arange(len(is_open)), np.minimum(uses, _MOST_USES) * is_open)
        pool = np.repeat(np.arange(len(pools.replacement_starts) - 1) % POOLS, np.diff(pools.replacement_starts))
        self._typos = pools.replacements[(pool == TYPO) & is_open[pools.replacements]]

    def draw(self, count: int, generator: np.random.Generator) -> dict[str, Tensor]:
        """So many entries of each kind, or none where the corpus has none."""
        kinds = {"terms": self._terms, "typos": self._typos}
        return {
            name: torch.from_numpy(generator.choice(entries, count if len(entries) else 0)).long()
            for name, entries in kinds.items()
        }
