"""Weights as int8 in safetensors files, which serve both as ONNX external data and as the source of `--init`."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import torch
from safetensors.torch import load, save
from torch import Tensor, nn

from ..errors import InputError
from ..networks.layers import Dense

# Smaller matrices cost little as floats, and decide close rankings.
_SMALLEST = 1 << 14
_SMALLEST_TABLE = 1 << 17
# Tables are unsigned, since WebGPU gathers no signed bytes.
TABLE_ZERO = 128
# Processors without int8 dot products add two products in 16 bits, which weights of the full range would overflow.
_LARGEST_WEIGHT = 112


@dataclass
class Weights:
    """A quantised `name` comes with `name.scale`, and a product's also with `name.smoothing` for its inputs."""

    tensors: dict[str, Tensor]
    # By tensor: its file, and its offset and length there.
    places: dict[str, tuple[str, int, int]] = field(default_factory=dict)

    def save(self, apart: Mapping[str, Collection[str]], rest: str) -> dict[str, bytes]:
        groups: dict[str, dict[str, Tensor]] = {}
        for name, tensor in self.tensors.items():
            file = next((file for file, names in apart.items() if name.removesuffix(".scale") in names), rest)
            groups.setdefault(file, {})[name] = tensor.contiguous()
        files = {file: save(tensors) for file, tensors in groups.items()}
        for file, content in files.items():
            data = 8 + int.from_bytes(content[:8], "little")
            for name, entry in json.loads(content[8:data]).items():
                start, end = entry["data_offsets"]
                self.places[name] = (file, data + start, end - start)
        return files


def _input_peaks(network: nn.Module, run: Callable[[], object]) -> dict[str, Tensor]:
    peaks: dict[str, Tensor] = {}

    def watcher(name: str) -> Callable[[nn.Module, tuple[Tensor, ...]], None]:
        def watch(_: nn.Module, inputs: tuple[Tensor, ...]) -> None:
            if len(inputs[0]):
                peak = inputs[0].abs().flatten(0, -2).amax(0)
                peaks[name] = torch.maximum(peak, peaks.get(name, peak))

        return watch

    dense = {f"{name}.weight": module for name, module in network.named_modules() if isinstance(module, Dense)}
    hooks = [module.register_forward_pre_hook(watcher(name)) for name, module in dense.items()]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    return {name: peaks.get(name, torch.ones(len(module.weight))) for name, module in dense.items()}


def _rounded(matrix: Tensor, axis: int, largest: int) -> tuple[Tensor, Tensor]:
    scale = matrix.abs().amax(axis, keepdim=True).clamp(min=1e-12) / largest
    return (matrix / scale).round(), scale


def quantise(network: nn.Module, run: Callable[[], object]) -> Weights:
    """`run` sends typical text through the network.

    A few of RoBERTa's channels are far larger than the rest, and one int8 scale for all inputs would drown the others,
    so part of each input channel's size moves into the weights (SmoothQuant, Xiao et al., 2023).
    """
    peaks = _input_peaks(network, run)
    tensors: dict[str, Tensor] = {}
    for name, value in network.state_dict().items():
        if name in peaks and value.numel() >= _SMALLEST:
            smoothing = (peaks[name].clamp(min=peaks[name].median() / 4 + 1e-6)) ** -0.6
            rounded, scale = _rounded(value / smoothing[:, None], 0, _LARGEST_WEIGHT)
            tensors |= {name: rounded.to(torch.int8), f"{name}.scale": scale[0], f"{name}.smoothing": smoothing}
        elif value.dim() == 2 and value.numel() >= _SMALLEST_TABLE:
            rounded, scale = _rounded(value, 1, TABLE_ZERO - 1)
            tensors |= {name: (rounded + TABLE_ZERO).to(torch.uint8), f"{name}.scale": scale}
        else:
            tensors[name] = value.clone()
    return Weights(tensors)


def load_weights(network: nn.Module, files: Sequence[bytes]) -> None:
    """Parameters that the files lack stay as they are, so that a detector can start a corrector."""
    tensors = {name: tensor for content in files for name, tensor in load(content).items()}
    for name, parameter in network.state_dict().items():
        value = tensors.get(name, parameter)
        if value.shape != parameter.shape:
            raise InputError(f"the weights are of another network: {name} is {list(value.shape)}")
        if value.dtype == torch.int8:
            value = value * tensors[f"{name}.scale"] * tensors[f"{name}.smoothing"][:, None]
        elif value.dtype == torch.uint8:
            value = (value.float() - TABLE_ZERO) * tensors[f"{name}.scale"]
        parameter.copy_(value)


def saved_names(files: Sequence[bytes]) -> set[str]:
    return {name for content in files for name in load(content)}
