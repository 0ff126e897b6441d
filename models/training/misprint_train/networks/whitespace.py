"""The thesis's tokenization repair, as dilated convolutions over the text without its spaces."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..data.letters import LETTERS, PAD
from ..data.spacing import SPACING_FEATURES
from .layers import Dense

WIDTH, _DILATIONS = 192, (1, 2, 4, 1, 8, 2)


class Whitespace(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.letters = nn.Parameter(torch.randn(len(LETTERS), WIDTH) * 0.5)
        self.features, self.overall = Dense(SPACING_FEATURES, WIDTH), Dense(WIDTH, WIDTH, gain=0.1)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in _DILATIONS)
        self.convolutions = nn.ModuleList(Dense(3 * WIDTH, WIDTH) for _ in _DILATIONS)
        self.space = nn.Sequential(nn.LayerNorm(WIDTH), Dense(WIDTH, 1))

    def forward(self, letters: Tensor, features: Tensor) -> Tensor:
        """[rows, length]: the logit of a space before each character.

        With the space as typed, that says whether to keep, insert or delete.
        """
        return self.logits(self.layers(letters, features)[-1])

    def layers(self, letters: Tensor, features: Tensor) -> list[Tensor]:
        """The [rows, length, WIDTH] states after each layer."""
        length, present = letters.shape[1], (letters != PAD).float()[:, :, None]
        states = self.letters[letters] + self.features(features.flatten(0, 1)).reshape(-1, length, WIDTH)
        layers = []
        for layer, (reach, norm, convolution) in enumerate(zip(_DILATIONS, self.norms, self.convolutions, strict=True)):
            seen = norm(states) * present
            if layer == len(_DILATIONS) // 2:
                # How far to trust a typed space depends on how noisy the whole text is.
                seen = seen + self.overall(seen.sum(1) / present.sum(1))[:, None] * present
            wide = functional.pad(seen, (0, 0, reach, reach))
            around = torch.cat([wide[:, : -2 * reach], seen, wide[:, 2 * reach :]], -1).reshape(-1, 3 * WIDTH)
            states = states + functional.gelu(convolution(around)).reshape(-1, length, WIDTH)
            layers.append(states)
        return layers

    def logits(self, states: Tensor) -> Tensor:
        logits: Tensor = self.space(states.reshape(-1, WIDTH))
        return logits.float().reshape(-1, states.shape[1]) * 3
