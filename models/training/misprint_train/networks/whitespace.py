"""The thesis's tokenization repair, as dilated convolutions over the text without its spaces."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..data.letters import LETTERS, PAD
from ..data.spacing import SPACING_FEATURES
from .layers import Dense

_WIDTH, _DILATIONS = 192, (1, 2, 4, 1, 8, 2)


class Whitespace(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.letters = nn.Parameter(torch.randn(len(LETTERS), _WIDTH) * 0.5)
        self.features, self.overall = Dense(SPACING_FEATURES, _WIDTH), Dense(_WIDTH, _WIDTH, gain=0.1)
        self.norms = nn.ModuleList(nn.LayerNorm(_WIDTH) for _ in _DILATIONS)
        self.convolutions = nn.ModuleList(Dense(3 * _WIDTH, _WIDTH) for _ in _DILATIONS)
        self.space = nn.Sequential(nn.LayerNorm(_WIDTH), Dense(_WIDTH, 1))

    def forward(self, letters: Tensor, features: Tensor) -> Tensor:
        """[rows, length]: the logit of a space before each character.

        With the space as typed, that says whether to keep, insert or delete.
        """
        length, present = letters.shape[1], (letters != PAD).float()[:, :, None]
        states = self.letters[letters] + self.features(features.flatten(0, 1)).reshape(-1, length, _WIDTH)
        for layer, (reach, norm, convolution) in enumerate(zip(_DILATIONS, self.norms, self.convolutions, strict=True)):
            seen = norm(states) * present
            if layer == len(_DILATIONS) // 2:
                # How far to trust a typed space depends on how noisy the whole text is.
                seen = seen + self.overall(seen.sum(1) / present.sum(1))[:, None] * present
            wide = functional.pad(seen, (0, 0, reach, reach))
            around = torch.cat([wide[:, : -2 * reach], seen, wide[:, 2 * reach :]], -1).reshape(-1, 3 * _WIDTH)
            states = states + functional.gelu(convolution(around)).reshape(-1, length, _WIDTH)
        logits: Tensor = self.space(states.reshape(-1, _WIDTH))
        return logits.float().reshape(-1, length) * 3
