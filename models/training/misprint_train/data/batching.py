"""Padded batches, for the models that read examples one by one."""

import sys
from collections.abc import Callable, Iterator, Sequence, Sized
from random import Random
from typing import Any, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

Item = TypeVar("Item", bound=Sized)


def padded(rows: Sequence[Any], fill: float, dtype: type, *tail: int) -> Tensor:
    array: NDArray[Any] = np.full((len(rows), max([1, *map(len, rows)]), *tail), fill, dtype)
    for index, row in enumerate(rows):
        if len(row):
            array[index, : len(row)] = row
    return torch.from_numpy(array)


def bucketed(draw: Callable[[], Item], budget: int, random: Random) -> Iterator[Sequence[Item]]:
    """Endless batches of items of like length, each of about `budget` positions with its padding."""
    left: list[Item] = []
    while True:
        pool, size = left, 0
        while size < 16 * budget:
            pool.append(draw())
            size += len(pool[-1])
        batches: list[list[Item]] = [[]]
        for item in sorted(pool, key=len, reverse=True):
            if batches[-1] and (len(batches[-1]) + 1) * len(batches[-1][0]) > budget:
                batches.append([])
            batches[-1].append(item)
        left = batches.pop()
        random.shuffle(batches)
        yield from batches


class _Dataset(IterableDataset[Item]):
    def __init__(self, batches: Iterator[Item]) -> None:
        self._batches = batches

    def __iter__(self) -> Iterator[Item]:
        return self._batches


def prefetched(batches: Iterator[Item]) -> Iterator[Item]:
    """Makes the batches in another process, where one can be forked: they take a quarter of a CPU's step."""
    if sys.platform != "linux":
        return batches
    return iter(DataLoader(_Dataset(batches), None, num_workers=1, prefetch_factor=24, multiprocessing_context="fork"))
