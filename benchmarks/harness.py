"""What a benchmark case is, and how its jobs are timed.

A case is a function of one `Input`. It does its set-up, which is not timed, and returns its jobs
by name: ours first, then any peers.

    @case("library", on=SIZES, goal="2x bm25s")
    def search(given):
        story = given.open()
        return {"storyline": lambda: story.search("oil"), "bm25s": ...}

A job is a function, or a `Command` for a whole process. Each runs several times, in turn with the
others, and its best time counts. A function that must not meet a warm cache, or that wants a
percentile, times itself and returns `Seconds`.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

SIZES = ("sample", "bpoil", "tenfold")
"""A small, a usual and a tenfold story. `benchmarks.inputs` has these and the other names."""
PATIENCE_SECONDS = 6
"""A job is not repeated once it has taken this long in all."""


class Seconds(float):
    """What a job measured for itself."""


@dataclass
class Command:
    arguments: Sequence[object]
    before: Callable[[], object] | None = None
    """Untimed, before each run."""
    peak_bytes: int = field(default=0, init=False)

    def __call__(self) -> Seconds:
        if self.before:
            self.before()
        # A child's peak starts at its parent's size, so a small process in between does the timing.
        timer = [sys.executable, "-S", Path(__file__).with_name("stopwatch.py")]
        ran = subprocess.run([*timer, *map(str, self.arguments)], capture_output=True, text=True)
        if ran.returncode:
            raise RuntimeError(ran.stderr[-500:])
        seconds, peak = ran.stdout.split()
        self.peak_bytes = int(peak)
        return Seconds(seconds)


def storyline(*arguments: object, before: Callable[[], object] | None = None) -> Command:
    return Command([sys.executable, "-m", "storyline", *arguments], before)


def yardstick(path: os.PathLike[str]) -> Command:
    """Only reads the file and runs scikit-learn's `TfidfVectorizer` over it."""
    return Command([sys.executable, Path(__file__).with_name("yardstick.py"), path])


@dataclass(frozen=True)
class Case:
    name: str
    interface: str
    inputs: tuple[str, ...]
    goal: str
    runs: int
    set_up: Callable[..., dict[str, Callable[[], object]]]


def case(interface: str, *, on: Sequence[str] = SIZES, goal: str = "", runs: int = 5):
    """`interface` is library, command or web, and `goal` the target in a few words."""

    def mark(set_up):
        return Case(set_up.__name__.replace("_", " "), interface, tuple(on), goal, runs, set_up)

    return mark


def race(jobs: dict[str, Callable[[], object]], runs: int) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in jobs}
    spent = dict.fromkeys(jobs, 0.0)
    for _ in range(runs):
        for name, job in jobs.items():
            if spent[name] < PATIENCE_SECONDS:
                start = time.perf_counter()
                result = job()
                taken = time.perf_counter() - start
                spent[name] += taken
                times[name].append(float(result) if isinstance(result, Seconds) else taken)
    return {name: min(taken) for name, taken in times.items()}
