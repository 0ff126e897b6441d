"""Tells a typo from a name or a term by the word alone."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..data.candidates import CANDIDATE_FEATURES, DESCRIPTION, IN_CONTEXT
from ..data.features import IS_STANDARD, OF_THE_WORD_ALONE
from .encoder import Encoder
from .layers import NEVER, Dense, perceptron

_ENDS, _HIDDEN, _SUREST = 24, 96, 12


class Lexical(nn.Module):
    """It reads no sentence, so it can learn from many more unknown words than the encoder meets, and rarer ones."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ends = Dense(2 * width, _ENDS)
        self.word = Dense(len(OF_THE_WORD_ALONE) + CANDIDATE_FEATURES - 1 + _ENDS, _HIDDEN)
        self.rival = Dense(DESCRIPTION - 1 + 2, _HIDDEN)
        self.judge = perceptron(_HIDDEN, _HIDDEN, 1)

    def forward(self, encoder: Encoder, features: Tensor, tokens: Tensor, described: Tensor) -> Tensor:
        """[words, 1] logits, from each word's features and its candidates. A word of the dictionary gets zero."""
        typos = described[:, :, CANDIDATE_FEATURES:]
        described = torch.cat([described[:, :, :IN_CONTEXT], described[:, :, IN_CONTEXT + 1 : CANDIDATE_FEATURES]], -1)
        ends = self.ends(encoder.embed(tokens[:, 0]).flatten(1))
        word = self.word(torch.cat([features[:, OF_THE_WORD_ALONE], described[:, 0], ends], -1))
        rivals = self.rival(torch.cat([described, (tokens == tokens[:, :1]).float(), typos], -1).flatten(0, 1))
        both = functional.gelu(word[:, None] + rivals.reshape(-1, tokens.shape[1], _HIDDEN))
        # Each rival is one way for the word to be a typo. The word's own place stands for those out of reach.
        ways = 4 * self.judge(both.flatten(0, 1)).reshape(-1, tokens.shape[1])
        logits: Tensor = (ways + (tokens[:, :, 0] == 0).float() * NEVER).logsumexp(1, keepdim=True)
        return logits.clamp(-_SUREST, _SUREST) * (1 - features[:, IS_STANDARD].amax(1, keepdim=True))
