"""Earlier batches, which are trained on again with the states that were computed for them."""

import sys
from collections import deque
from random import Random

import torch

from .ranks import largest_among_ranks
from .tasks.task import Batch

_MOST_BYTES, _MOST_BATCHES = 2_000_000_000, 400
# Each replay in a step needs so many kept batches. With fewer, each would come up often enough to be learned by heart.
_KEPT_FOR_EACH = 10


class Replay:
    def __init__(self, per_step: int, random: Random, device: torch.device) -> None:
        self._per_step, self._random, self._device = per_step, random, device
        self._kept: deque[Batch] = deque(maxlen=None if per_step else 0)

    def draw(self) -> list[Batch]:
        return self._random.sample(self._kept, min(self._per_step, len(self._kept) // _KEPT_FOR_EACH))

    def keep(self, batch: Batch) -> None:
        if self._kept.maxlen is None:
            # All ranks must replay equally often, or they would wait for each other's gradients for ever. So the size
            # of the first batch, which later ones nearly share, fixes one number of batches for all of them.
            size = largest_among_ranks(sum(tensor.nbytes for tensor in batch.values()), self._device)
            room = min(_MOST_BYTES // size, _MOST_BATCHES)
            self._kept = deque(maxlen=room)
            if (possible := room // _KEPT_FOR_EACH) < self._per_step:
                print(f"Only {room} batches can be kept, so each step replays {possible}", file=sys.stderr)
        self._kept.append(batch)
