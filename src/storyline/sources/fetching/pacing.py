"""How often, and how many at once, requests go to one host."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from storyline.errors import InputError

# Requests at once, and seconds from one to the next. A private host is the user's own.
PUBLIC = (2, 0.5)
PRIVATE = (10, 0.02)


class Pacer:
    def __init__(self) -> None:
        self.is_stopped = False
        self._changed = threading.Condition()
        self._running: Counter[str] = Counter()
        self._free_at: dict[str, float] = defaultdict(float)
        self._started_at: dict[str, float] = defaultdict(lambda: float("-inf"))
        self._gaps: dict[str, float] = {}

    @contextmanager
    def turn(self, host: str, is_public: bool) -> Iterator[None]:
        at_once, usual_gap = PUBLIC if is_public else PRIVATE
        with self._changed:
            while True:
                if self.is_stopped:
                    raise InputError("the fetch was stopped")
                gap = max(usual_gap, self._gaps.get(host, 0))
                wait = max(self._free_at[host], self._started_at[host] + gap) - time.monotonic()
                if wait <= 0 and self._running[host] < at_once:
                    break
                self._changed.wait(wait if wait > 0 else None)
            self._running[host] += 1
            self._started_at[host] = time.monotonic()
        try:
            yield
        finally:
            with self._changed:
                self._running[host] -= 1
                self._changed.notify_all()

    def slow_down(self, host: str, gap: float) -> None:
        """Leave at least `gap` seconds between requests from now on."""
        with self._changed:
            self._gaps[host] = gap

    def hold(self, host: str, seconds: float) -> None:
        with self._changed:
            self._free_at[host] = max(self._free_at[host], time.monotonic() + seconds)

    def stop(self) -> None:
        with self._changed:
            self.is_stopped = True
            self._changed.notify_all()
