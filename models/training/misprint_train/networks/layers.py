"""Layers over flat [positions, width] states, in a form that exports to few ONNX operators."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# Added to the scores of what must get no weight; small enough for any float type.
NEVER = -1e4


class Dense(nn.Module):
    """A linear layer whose weight is [inputs, outputs], as ONNX's integer products want it."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * gain / (2 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, states: Tensor) -> Tensor:
        return torch.addmm(self.bias, states, self.weight)


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(Dense(inputs, hidden), nn.GELU(), Dense(hidden, outputs, gain=0.2))


class Block(nn.Module):
    """A Transformer layer that normalises after each residual sum, as RoBERTa does."""

    def __init__(self, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self.heads, self.head_width = heads, width // heads
        self.attention = Dense(width, 3 * width)
        self.mix, self.mix_norm = Dense(width, width), nn.LayerNorm(width)
        self.widen, self.narrow, self.norm = Dense(width, hidden), Dense(hidden, width), nn.LayerNorm(width)

    def forward(self, states: Tensor, length: int, bias: Tensor | None) -> Tensor:
        """`states` is [rows × length, width]; `bias` is added to the [rows, heads, length, length] attention scores."""
        parts = self.attention(states).reshape(-1, length, 3 * self.heads, self.head_width).transpose(1, 2)
        query, key, value = parts.split(self.heads, dim=1)
        bias = None if bias is None else bias.to(query.dtype)
        if states.is_cuda:
            heads = functional.scaled_dot_product_attention(query, key, value, bias)
        else:  # On a CPU the fused kernel is slower.
            scores = query @ key.transpose(2, 3) * self.head_width**-0.5
            heads = (scores if bias is None else scores + bias).softmax(-1) @ value
        attended = heads.transpose(1, 2).reshape(-1, self.heads * self.head_width)
        states = self.mix_norm(states + self.mix(attended))
        result: Tensor = self.norm(states + self.narrow(functional.gelu(self.widen(states))))
        return result
