"""The training loop of every model: a time budget, mixed precision, checkpoints, and data parallelism."""

import sys
import time
from collections import defaultdict
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

import torch

from .errors import InputError
from .ranks import rank, share_clock, share_gradients
from .replay import Replay
from .tasks.task import Batch, Progress, Task

_WARM_UP_STEPS = 50
# The learning rate falls to zero over this last share of the budget.
_DECAY = 0.75
_REPORT_SECONDS, _CHECKPOINT_SECONDS = 60, 300


@dataclass(frozen=True)
class Budget:
    minutes: float
    # Where given, it replaces the minutes, and a run can be repeated exactly.
    steps: int | None

    def spent(self, progress: Progress) -> float:
        used, whole = (progress.seconds, self.minutes * 60) if self.steps is None else (progress.steps, self.steps)
        return used / whole if whole else 1


def _autocast(device: torch.device) -> torch.autocast:
    # Where the hardware has no instructions for bf16, PyTorch emulates them, which is far slower than fp32.
    if device.type == "cuda":
        is_fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_fast = torch.cpu._is_avx512_bf16_supported()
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
    # PyTorch prefers cuDNN's attention on recent GPUs, and builds a new plan for each shape that it has not met. The
    # decoder and the thesis's other networks have another shape at nearly every step.
    torch.backends.cuda.enable_cudnn_sdp(False)
    task.network.to(device)
    groups = task.parameter_groups()
    peaks = [group["lr"] for group in groups]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    progress = _resume(checkpoint, task, optimiser) if checkpoint.exists() else Progress()
    progress.done = budget.spent(progress)
    # A run that only has to be exported needs no batches, which can take long to prepare.
    batches = task.batches(Random(f"{seed} {rank()} {progress.steps}"), progress) if progress.done < 1 else iter(())
    recent: dict[str, list[torch.Tensor]] = defaultdict(list)
    replay = Replay(replays, Random(seed), device)
    while progress.done < 1:
        started, before = time.monotonic(), progress.seconds
        batch, tokens = next(batches)
        # A prefetched tensor keeps a file open for its shared memory, and a copy does not.
        batch = {name: tensor.to(device, copy=True) for name, tensor in batch.items()}
        scale = min((progress.steps + 1) / _WARM_UP_STEPS, (1 - progress.done) / _DECAY, 1)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * scale
        for name, loss in _learn(task, batch, optimiser, device).items():
            recent[name].append(loss.detach())
        for earlier in replay.draw():
            _learn(task, earlier, optimiser, device)
        replay.keep(batch)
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
