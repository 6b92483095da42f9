"""Running the blocks of a story-wide pass side by side. NumPy lets go of Python's lock."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")
THREADS = 2


def in_threads(work: Callable[[Item], Value], items: Sequence[Item]) -> list[Value]:
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(THREADS) as threads:
        return list(threads.map(work, items))
