import os
import sys
from collections.abc import Callable, Sequence
from multiprocessing import get_context
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

# Forked workers inherit the function with all that it holds, which is too large to send to them.
_inherited: list[Callable[[Any], Any]] = []


def _work(job: Any) -> Any:
    return _inherited[-1](job)


def parallel_map(function: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
    """Uses every core where processes can be forked."""
    workers = min(len(os.sched_getaffinity(0)), len(jobs)) if sys.platform == "linux" else 1
    if workers <= 1:
        return [function(job) for job in jobs]
    _inherited.append(function)
    try:
        with get_context("fork").Pool(workers) as pool:
            return pool.map(_work, jobs, 1)
    finally:
        _inherited.pop()
