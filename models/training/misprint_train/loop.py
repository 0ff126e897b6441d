"""The training loop of every model: a time budget, mixed precision, checkpoints, and data parallelism."""

import sys
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import compress
from pathlib import Path
from random import Random

import torch
from torch import distributed
from torch.utils.data import DataLoader, IterableDataset

from .errors import InputError
from .tasks.task import Batch, Task

_WARM_UP_STEPS, _WARM_UP_REPLAYS = 60, 10
# The learning rate falls to zero over this last share of the budget.
_DECAY = 0.7
_REPORT_SECONDS, _CHECKPOINT_SECONDS = 60, 300
# The batches that are kept to be replayed. Each takes about 5 MB.
_REMEMBERED = 400


@dataclass
class Progress:
    steps: int = 0
    tokens: int = 0
    seconds: float = 0


@dataclass(frozen=True)
class Budget:
    minutes: float
    # Where given, it replaces the minutes, and a run can be repeated exactly.
    steps: int | None

    def spent(self, progress: Progress) -> float:
        used, whole = (progress.seconds, self.minutes * 60) if self.steps is None else (progress.steps, self.steps)
        return used / whole if whole else 1


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


class _Batches(IterableDataset[tuple[Batch, int]]):
    def __init__(self, batches: Iterator[tuple[Batch, int]]) -> None:
        self._batches = batches

    def __iter__(self) -> Iterator[tuple[Batch, int]]:
        return self._batches


def _prefetched(batches: Iterator[tuple[Batch, int]]) -> Iterator[tuple[Batch, int]]:
    """Makes the batches in another process, where one can be forked: they take a quarter of a CPU's step."""
    if sys.platform != "linux":
        return batches
    return iter(DataLoader(_Batches(batches), None, num_workers=1, prefetch_factor=24, multiprocessing_context="fork"))


def _autocast(device: torch.device) -> torch.autocast:
    # Without these instructions, bf16 products are a hundred times slower than fp32.
    is_fast = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=is_fast)


def _share_gradients(task: Task, device: torch.device) -> None:
    """Averages them over all ranks. A parameter that no rank used keeps none, so that it stays as it is."""
    ranks, parameters = distributed.get_world_size(), list(task.network.parameters())
    users = torch.tensor([int(parameter.grad is not None) for parameter in parameters], device=device)
    distributed.all_reduce(users)
    for parameter in compress(parameters, users.tolist()):
        parameter.grad = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad / ranks
        distributed.all_reduce(parameter.grad)


def _share_clock(tokens: int, seconds: float, device: torch.device) -> tuple[int, float]:
    """Gives all ranks one clock, so that they all stop at the same step."""
    if not distributed.is_initialized():
        return tokens, seconds
    totals = torch.tensor([tokens, seconds / distributed.get_world_size()], dtype=torch.float64, device=device)
    distributed.all_reduce(totals)
    return int(totals[0]), float(totals[1])


def _learn(task: Task, batch: Batch, optimiser: torch.optim.Optimizer, device: torch.device) -> dict[str, torch.Tensor]:
    with _autocast(device):
        losses = task.losses(batch)
    torch.stack(list(losses.values())).sum().backward()
    if distributed.is_initialized():
        _share_gradients(task, device)
    for group in optimiser.param_groups:
        torch.nn.utils.clip_grad_norm_(group["params"], 1, foreach=True)
    optimiser.step()
    optimiser.zero_grad()
    return losses


def _resume(checkpoint: Path, task: Task, optimiser: torch.optim.Optimizer) -> Progress:
    try:
        saved = torch.load(checkpoint, "cpu")
        task.network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        return Progress(**saved["progress"])
    except Exception as error:
        raise InputError(f"{checkpoint} is damaged or from another model: delete it to start afresh") from error


def _save(checkpoint: Path, task: Task, optimiser: torch.optim.Optimizer, progress: Progress) -> None:
    state = {"network": task.network.state_dict(), "optimiser": optimiser.state_dict(), "progress": asdict(progress)}
    torch.save(state, partial := checkpoint.with_suffix(".partial"))
    partial.replace(checkpoint)


def train(task: Task, budget: Budget, seed: int, device: torch.device, checkpoint: Path, replays: int) -> Progress:
    """Goes on from the checkpoint, if any, until the budget is spent. `replays` earlier batches follow each new one."""
    task.network.to(device)
    groups = task.parameter_groups()
    peaks = [group["lr"] for group in groups]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    progress = _resume(checkpoint, task, optimiser) if checkpoint.exists() else Progress()
    batches = _prefetched(task.batches(Random(f"{seed} {rank()} {progress.steps}")))
    recent: dict[str, list[float]] = defaultdict(list)
    remembered: deque[Batch] = deque(maxlen=_REMEMBERED if replays else 0)
    random = Random(seed)
    while budget.spent(progress) < 1:
        started, before = time.monotonic(), progress.seconds
        batch, tokens = next(batches)
        # A copy holds no file open, as the prefetched tensors do.
        batch = {name: tensor.to(device, copy=True) for name, tensor in batch.items()}
        scale = min((progress.steps + 1) / _WARM_UP_STEPS, 1) * min((1 - budget.spent(progress)) / _DECAY, 1)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * scale
        losses = _learn(task, batch, optimiser, device)
        # While there are few, each would come up often enough to be learned by heart.
        for earlier in random.sample(remembered, min(replays, len(remembered) // _WARM_UP_REPLAYS)):
            _learn(task, earlier, optimiser, device)
        remembered.append(batch)
        tokens, seconds = _share_clock(tokens, time.monotonic() - started, device)
        progress = Progress(progress.steps + 1, progress.tokens + tokens, before + seconds)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        is_last = budget.spent(progress) >= 1
        if is_last or progress.seconds // _REPORT_SECONDS > before // _REPORT_SECONDS:
            means = ", ".join(f"{name} {sum(values) / len(values):.3f}" for name, values in recent.items())
            done = f"{min(budget.spent(progress), 1):.0%}, step {progress.steps}, {progress.tokens:,} tokens"
            print(f"{done}: {means}\n" * (rank() == 0), end="", file=sys.stderr, flush=True)
            recent.clear()
        if rank() == 0 and (is_last or progress.seconds // _CHECKPOINT_SECONDS > before // _CHECKPOINT_SECONDS):
            _save(checkpoint, task, optimiser, progress)
    task.network.to("cpu")
    return progress
