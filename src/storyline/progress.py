"""How long work tells a door how far it is. The library itself never prints."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, int, int | None], None]
"""Takes the name of the work, the steps done, and the steps in all if they are known."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(work: str, done: int = 0, total: int | None = None) -> None:
    if listener := _listener.get():
        listener(work, done, total)


def track(items: Iterable[Item], work: str, total: int | None = None) -> Iterator[Item]:
    """Yield `items`, and report each one as a step of `work`."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    report(work, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        report(work, done, total)
