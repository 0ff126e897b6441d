"""Looks up the numbers of a packed batch on the device, and adds what depends on a word's neighbours."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor

from ..data.candidates import IN_CONTEXT, TOKEN_COUNT
from ..data.context import SPACED, KnownKeys, in_context
from . import layout as at


class Candidates(NamedTuple):
    # [words, candidates, 2]: the first and the last token.
    tokens: Tensor
    features: Tensor
    is_meant: Tensor


class Inputs(NamedTuple):
    """A place is the index of a token in the rows laid end to end."""

    # [channel, row, position]
    packed: Tensor
    # [row, position, feature]
    features: Tensor
    # [place, 2 × features]: each token's features and then their mean over its example, as the ranker takes them.
    setting: Tensor
    # [row, position, position]: whether two tokens are of one example.
    together: Tensor
    # [row, position, position]: the weights that average the tokens of a word, and those of a whole mistake.
    word_pooling: Tensor
    mistake_pooling: Tensor
    # The places of all words, and of those that have fixes, are masked, or are for the decoder to spell.
    words: Tensor
    fixed: Tensor
    masked: Tensor
    spelled: Tensor
    rivals: Candidates
    fixes: Candidates
    typed_letters: Tensor
    meant_letters: Tensor

    def column(self, channel: int, places: Tensor) -> Tensor:
        return self.packed[channel].flatten()[places]


def _averaging(mask: Tensor) -> Tensor:
    return mask / mask.sum(-1, keepdim=True).clamp(min=1)


class Lookup:
    def __init__(self, descriptions: at.Descriptions, device: torch.device) -> None:
        self._tables = {name: torch.from_numpy(array).to(device) for name, array in descriptions._asdict().items()}

    def _features(self, packed: Tensor, others: Tensor) -> Tensor:
        """`others` marks the tokens of the other checked words in each token's example."""
        features = self._tables["features"][packed[at.ENTRY]].float()
        keys = self._tables["keys"][packed[[at.ENTRY_BEFORE, at.ENTRY, at.ENTRY_AFTER]]]
        known = KnownKeys(self._tables["known_keys"], self._tables["known_uses"])
        return in_context(features, packed[at.FLAGS], keys, others, known)

    def _described(self, kind: str, numbers: Tensor, spaced: Tensor | int) -> tuple[Tensor, Tensor]:
        """The tokens and the features of candidates, as if none of them stood elsewhere in the example."""
        tokens = self._tables[f"{kind}_tokens"][numbers, spaced].long()
        features = self._tables[f"{kind}_features"][numbers].float()
        features[..., TOKEN_COUNT] = tokens[..., 2].clamp(min=1).log()
        return tokens[..., :2], features

    def _candidates(self, kind: str, numbers: Tensor, words: Tensor, context: Tensor) -> Candidates:
        """`words` is [channel, word], and `context` has the hashes of the other words in each one's example."""
        tokens, features = self._described(kind, numbers, words[at.FLAGS] & SPACED)
        hashes = self._tables[f"{kind}_hashes"][numbers]
        features[:, 1:, IN_CONTEXT] = (hashes[:, 1:, None] == context[:, None]).any(-1)
        return Candidates(tokens, features, (hashes == words[at.MEANT_HASH, :, None]) & (hashes != 0))

    def alone(self, entries: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The features of words without a sentence, and the tokens and features of their rivals."""
        return self._tables["features"][entries].float(), *self._described("rival", entries, 1)

    def inputs(self, batch: Mapping[str, Tensor]) -> Inputs:
        packed = batch["packed"].long()
        words, fixed, masked, spelled = (batch[name] for name in ("words", "fixed", "masked", "spelled"))
        flat, positions = packed.flatten(1), torch.arange(at.ROW_LENGTH, device=packed.device)
        together, same_word = (packed[own][:, :, None] == packed[own][:, None] for own in (at.EXAMPLE, at.WORD_START))
        hashes = self._tables["rival_hashes"][packed[at.ENTRY], 0][:, None]
        others = together & ~same_word & (hashes != 0)
        features, context = self._features(packed, others), torch.where(others, hashes, -1).flatten(0, 1)
        in_mistake = (positions >= positions[:, None]) & (positions <= packed[at.MISTAKE_END][:, :, None])
        return Inputs(
            packed=packed,
            features=features,
            setting=torch.cat([features, _averaging(together) @ features], -1).flatten(0, 1),
            together=together,
            word_pooling=_averaging(same_word),
            mistake_pooling=_averaging(in_mistake),
            words=words,
            fixed=fixed,
            masked=masked,
            spelled=spelled,
            rivals=self._candidates("rival", flat[at.ENTRY, words], flat[:, words], context[words]),
            fixes=self._candidates("fix", flat[at.FIX_LIST, fixed], flat[:, fixed], context[fixed]),
            typed_letters=self._tables["letters"][flat[at.ENTRY, spelled]].long(),
            meant_letters=self._tables["letters"][flat[at.MEANT_ENTRY, spelled]].long(),
        )
