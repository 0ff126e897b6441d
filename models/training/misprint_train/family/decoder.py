"""Writes letters while it attends to an encoder's states, which come as one or more contexts side by side."""

import torch
from torch import Tensor, nn

from ..data.letters import LETTERS
from .member import Size
from .parts import AttentionPattern, Linear, Stack, places

# The count of the letters that are left in a stretch is clamped to this, in both directions.
_COUNTED = 6


class CrossDecoder(nn.Module):
    def __init__(self, size: Size, contexts: int) -> None:
        super().__init__()
        self.size, self.state_width = size, contexts * size.width
        self.letters, self.left = nn.Embedding(len(LETTERS), size.width), nn.Embedding(2 * _COUNTED + 1, size.width)
        self.flagged = nn.Embedding(2, size.width)
        self.stack, self.next = Stack(size, size.decoder_layers, contexts), Linear(size.width, len(LETTERS))

    def forward(self, states: Tensor, present: Tensor, spelled: Tensor, guide: Tensor) -> Tensor:
        """[rows, spelled length, letters]: the log probability of the next letter. data/script.py explains `guide`."""
        anchor, left, flagged = guide.long().unbind(2)
        written = self.letters(spelled) + self.left(left.clamp(-_COUNTED, _COUNTED) + _COUNTED) + self.flagged(flagged)
        pattern = AttentionPattern.of(self.size, anchor, places(states), present[:, None])
        earlier = places(spelled)[:, None] <= places(spelled)[:, :, None]
        contexts = [(pattern, context) for context in states.split(self.size.width, -1)]
        return torch.log_softmax(self.next(self.stack(written * 0.4, earlier, contexts)).float(), -1)
