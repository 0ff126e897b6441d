"""Cuts an encoder's layers down to fewer heads and units, by least squares."""

from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional

from .encoder import Encoder, Shape, window_bias
from .layers import Dense

_RIDGE = 1e-3


def cut_shape(shape: Shape) -> Shape:
    """The shape of a screen, whose layers need a sixth of the multiplications."""
    return replace(shape, heads=-(-shape.heads // 4), hidden=shape.hidden // 8, head_width=shape.width // shape.heads)


def _gram(inputs: Tensor) -> Tensor:
    gram = (inputs.t() @ inputs).double()
    return gram + torch.eye(len(gram), device=gram.device) * gram.diag().mean() * _RIDGE


def _best_columns(inputs: Tensor, wanted: Tensor, size: int, count: int) -> list[int]:
    """Picks, one by one, the `count` groups of `size` columns of `inputs` that best explain what is wanted."""
    inputs = inputs - inputs.mean(0)
    gram, unexplained = _gram(inputs), (inputs.t() @ ((wanted - wanted.mean(0)) / wanted.std(0))).double()
    groups = len(gram) // size
    kept: list[int] = []
    for _ in range(count):
        blocks = gram.view(groups, size, groups, size).diagonal(0, 0, 2).permute(2, 0, 1)
        own = unexplained.view(groups, size, -1)
        gain = (own * torch.linalg.solve(blocks + 1e-6 * torch.eye(size, device=gram.device), own)).sum((1, 2))
        gain[[column // size for column in kept]] = -1
        start = int(gain.argmax()) * size
        kept += (best := list(range(start, start + size)))
        share = torch.linalg.solve(gram[best][:, best], gram[best]).t().contiguous()
        unexplained.addmm_(share, unexplained[best], alpha=-1)
        gram.addmm_(share, gram[best], alpha=-1)
    return kept


def _take(layer: Dense, whole: Dense, columns: list[int]) -> None:
    layer.weight.copy_(whole.weight[:, columns])
    layer.bias.copy_(whole.bias[columns])


def _fit(layer: Dense, inputs: Tensor, wanted: Tensor) -> None:
    inputs = functional.pad(inputs, (0, 1), value=1)
    solution = torch.linalg.solve(_gram(inputs), (inputs.t() @ wanted).double())
    layer.weight.copy_(solution[:-1])
    layer.bias.copy_(solution[-1])


@torch.no_grad()
def cut(encoder: Encoder, whole: Encoder, first_states: Tensor, together: Tensor) -> None:
    """Fits each layer of `encoder` so that its output comes close to that of the same layer of `whole`."""
    ours = theirs = first_states
    length, bias, width = together.shape[1], window_bias(together), whole.shape.width
    for own, big in zip(encoder.layers(), whole.layers(), strict=True):
        wanted, heads = theirs + big.mix(big.attended(theirs, length, bias)), big.attended(ours, length, bias)
        kept = _best_columns(heads, wanted - ours, own.head_width, own.heads)
        _take(own.attention, big.attention, [column + part * width for part in range(3) for column in kept])
        _fit(own.mix, heads[:, kept], wanted - ours)
        ours, theirs = own.mix_norm(ours + own.mix(heads[:, kept])), big.mix_norm(wanted)

        wanted, units = theirs + big.narrow(big.widened(theirs)), big.widened(ours)
        kept = _best_columns(units, wanted - ours, 1, encoder.shape.hidden)
        _take(own.widen, big.widen, kept)
        _fit(own.narrow, units[:, kept], wanted - ours)
        ours, theirs = own.norm(ours + own.narrow(units[:, kept])), big.norm(wanted)
