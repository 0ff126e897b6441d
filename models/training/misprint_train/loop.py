"""The training loop of every model: a time budget, mixed precision, checkpoints, and data parallelism."""

import sys
import time
from collections import defaultdict, deque
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch

from .errors import InputError
from .ranks import rank, share_clock, share_gradients
from .tasks.task import Batch, Progress, Task

_WARM_UP_STEPS, _WARM_UP_REPLAYS = 50, 10
# The learning rate falls to zero over this last share of the budget.
_DECAY = 0.75
_REPORT_SECONDS, _CHECKPOINT_SECONDS = 60, 300
# The batches that are kept to be replayed. Each takes about 5 MB.
_REMEMBERED = 400


@dataclass(frozen=True)
class Budget:
    minutes: float
    # Where given, it replaces the minutes, and a run can be repeated exactly.
    steps: int | None

    def spent(self, progress: Progress) -> float:
        used, whole = (progress.seconds, self.minutes * 60) if self.steps is None else (progress.steps, self.steps)
        return used / whole if whole else 1


def _autocast(device: torch.device) -> torch.autocast:
    # Without these instructions, bf16 products are a hundred times slower than fp32.
    is_fast = torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=is_fast)


def _learn(task: Task, batch: Batch, optimiser: torch.optim.Optimizer, device: torch.device) -> dict[str, torch.Tensor]:
    with _autocast(device):
        losses = task.losses(batch)
    torch.stack(list(losses.values())).sum().backward()
    share_gradients(task.network, device)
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


def _report(progress: Progress, losses: dict[str, list[torch.Tensor]]) -> None:
    means = ", ".join(f"{name} {torch.stack(values).mean():.3f}" for name, values in losses.items())
    print(f"{min(progress.done, 1):.0%}, step {progress.steps}, {progress.tokens:,} tokens: {means}", file=sys.stderr)


def train(task: Task, budget: Budget, seed: int, device: torch.device, checkpoint: Path, replays: int) -> Progress:
    """Goes on from the checkpoint, if any, until the budget is spent. `replays` earlier batches follow each new one."""
    task.network.to(device)
    groups = task.parameter_groups()
    peaks = [group["lr"] for group in groups]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    progress = _resume(checkpoint, task, optimiser) if checkpoint.exists() else Progress()
    progress.done = budget.spent(progress)
    # A run that only has to be exported needs no batches, which can take long to prepare.
    batches = task.batches(Random(f"{seed} {rank()} {progress.steps}"), progress) if progress.done < 1 else iter(())
    recent: dict[str, list[torch.Tensor]] = defaultdict(list)
    remembered: deque[Batch] = deque(maxlen=_REMEMBERED if replays else 0)
    random = Random(seed)
    while progress.done < 1:
        started, before = time.monotonic(), progress.seconds
        batch, tokens = next(batches)
        # A copy holds no file open, as prefetched tensors do.
        batch = {name: tensor.to(device, copy=True) for name, tensor in batch.items()}
        scale = min((progress.steps + 1) / _WARM_UP_STEPS, (1 - progress.done) / _DECAY, 1)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * scale
        for name, loss in _learn(task, batch, optimiser, device).items():
            recent[name].append(loss.detach())
        # While there are few, each would come up often enough to be learned by heart.
        for earlier in random.sample(remembered, min(replays, len(remembered) // _WARM_UP_REPLAYS)):
            _learn(task, earlier, optimiser, device)
        remembered.append(batch)
        tokens, seconds = share_clock(tokens, time.monotonic() - started, device)
        progress.steps, progress.tokens, progress.seconds = (
            progress.steps + 1,
            progress.tokens + tokens,
            before + seconds,
        )
        progress.done = budget.spent(progress)
        if progress.done >= 1 or progress.seconds // _REPORT_SECONDS > before // _REPORT_SECONDS:
            if rank() == 0:
                _report(progress, recent)
            recent.clear()
        is_due = progress.done >= 1 or progress.seconds // _CHECKPOINT_SECONDS > before // _CHECKPOINT_SECONDS
        if is_due and rank() == 0:
            _save(checkpoint, task, optimiser, progress)
    task.network.to("cpu")
    return progress
