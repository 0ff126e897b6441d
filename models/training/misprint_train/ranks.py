"""Data parallelism under `torchrun`. A run without it has one rank."""

import os
from datetime import timedelta
from itertools import compress

import torch
from torch import distributed, nn

from .errors import InputError

# The other ranks wait while the first one builds the tables.
_PATIENCE = timedelta(hours=6)


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def join(kind: str) -> torch.device:
    """Meets the other ranks, if any, and gives this one's device."""
    device = torch.device(kind)
    if kind == "cuda":
        if not torch.cuda.is_available():
            raise InputError("--device cuda was given, but PyTorch finds no CUDA device")
        torch.cuda.set_device(device := torch.device(kind, int(os.environ.get("LOCAL_RANK", 0))))
    if "WORLD_SIZE" in os.environ:
        distributed.init_process_group("nccl" if kind == "cuda" else "gloo", timeout=_PATIENCE)
    return device


def leave() -> None:
    if distributed.is_initialized():
        distributed.destroy_process_group()


def share_gradients(network: nn.Module, device: torch.device) -> None:
    """Averages the gradients over all ranks. A parameter that no rank used keeps none, so that it stays as it is."""
    if not distributed.is_initialized():
        return
    ranks, parameters = distributed.get_world_size(), list(network.parameters())
    users = torch.tensor([int(parameter.grad is not None) for parameter in parameters], device=device)
    distributed.all_reduce(users)
    for parameter in compress(parameters, users.tolist()):
        parameter.grad = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad / ranks
        distributed.all_reduce(parameter.grad)


def largest_among_ranks(number: int, device: torch.device) -> int:
    if not distributed.is_initialized():
        return number
    largest = torch.tensor(number, device=device)
    distributed.all_reduce(largest, distributed.ReduceOp.MAX)
    return int(largest)


def share_clock(tokens: int, seconds: float, device: torch.device) -> tuple[int, float]:
    """Gives all ranks one clock, so that they all stop at the same step."""
    if not distributed.is_initialized():
        return tokens, seconds
    totals = torch.tensor([tokens, seconds / distributed.get_world_size()], dtype=torch.float64, device=device)
    distributed.all_reduce(totals)
    return int(totals[0]), float(totals[1])
