"""Spells the intended word letter by letter, so that it need not be in the lexicon."""

import torch
from torch import Tensor, nn

from ..data.letters import LETTERS, PAD
from .layers import NEVER, Block, Dense

_WIDTH, _LAYERS, _LONGEST = 128, 2, 80


class Decoder(nn.Module):
    """Reads one sequence a word: its state in the sentence, the letters typed, then the letters spelled so far."""

    def __init__(self, context_width: int) -> None:
        super().__init__()
        self.context = Dense(context_width, _WIDTH)
        self.letters = nn.Parameter(torch.randn(len(LETTERS), _WIDTH) * 0.5)
        self.positions = nn.Parameter(torch.randn(_LONGEST, _WIDTH) * 0.5)
        self.spelling = nn.Parameter(torch.randn(_WIDTH) * 0.5)
        self.blocks = nn.ModuleList(Block(_WIDTH, 4, _WIDTH // 4, 3 * _WIDTH) for _ in range(_LAYERS))
        self.next = Dense(_WIDTH, len(LETTERS))

    def forward(self, context: Tensor, typed: Tensor, spelled: Tensor) -> Tensor:
        """[words, spelled length, letters]: the log probability of the letter after each one spelled."""
        own = self.letters[typed] + self.positions[: typed.shape[1]]
        written = self.letters[spelled] + self.positions[: spelled.shape[1]] + self.spelling
        states = torch.cat([self.context(context)[:, None].float(), own, written], 1)
        length, given = states.shape[1], typed.shape[1] + 1
        places = torch.arange(length, device=typed.device)
        later = (places > places[:, None]) & (places >= given)
        padding = torch.cat([spelled[:, :1], typed, spelled], 1) == PAD
        bias = (later | padding[:, None, None]).float() * NEVER
        states = states.reshape(-1, _WIDTH)
        for block in self.blocks:
            states = block(states, length, bias)
        logits: Tensor = self.next(states.reshape(-1, length, _WIDTH)[:, given:].reshape(-1, _WIDTH))
        return logits.float().log_softmax(-1).reshape(typed.shape[0], -1, len(LETTERS))
