"""Results go to standard output or a file; notices and progress go to standard error."""

import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from storyline import progress
from storyline.errors import UsageError
from storyline.files import replacing

if TYPE_CHECKING:
    from rich.progress import Progress

    from storyline.results.base import Result

_BY_SUFFIX = {"markdown": "md", "txt": "text", "tex": "latex"}
_QUIET_SECONDS = 1.0


def emit(
    result: "Result", format: str | None, output: Path | None, inputs: Sequence[str | Path] = ()
) -> None:
    """Write a result: in `format`, else as the name of `output` suggests, else as text."""
    from storyline.render import formats

    write([result.render(format or format_for(output, formats(result), "text"))], output, inputs)


def format_for(output: Path | None, known: Iterable[str], default: str) -> str:
    suffix = output.suffix.lower().lstrip(".") if output else ""
    suffix = _BY_SUFFIX.get(suffix, suffix)
    return suffix if suffix in known else default


def write(parts: Iterable[str], output: Path | None, inputs: Sequence[str | Path] = ()) -> None:
    """When this returns the text is written and flushed. It never replaces one of the `inputs`."""
    _bar.clear()
    if output is None or str(output) == "-":
        sys.stdout.writelines(parts)
        sys.stdout.flush()
        return
    check_output(output, inputs)
    with replacing(output) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.writelines(parts)


def check_output(output: Path, inputs: Sequence[str | Path]) -> None:
    from storyline.store.file import is_story_file

    if not output.is_file():
        return
    places = [output, *output.resolve().parents]
    given = [path for path in map(Path, inputs) if path.exists()]
    if is_story_file(output) or any(place.samefile(path) for place in places for path in given):
        raise UsageError(
            f"{output} is an input or a story, and was left as it is. Choose another -o."
        )


def notify(message: str) -> None:
    _bar.clear()
    print(message, file=sys.stderr, flush=True)


class _Bar:
    """One progress bar, which appears only when work has gone on for a while."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: tuple[str, int, int | None] = ("", 0, None)
        self._timer: threading.Timer | None = None
        self._shown: Progress | None = None

    def update(self, work: str, done: int, total: int | None) -> None:
        with self._lock:
            self._latest = work, done, total
            self._draw()
            if self._timer is None:
                self._timer = threading.Timer(_QUIET_SECONDS, self._show)
                self._timer.daemon = True
                self._timer.start()

    def clear(self) -> None:
        with self._lock:
            if self._timer is not None:
                self._timer.cancel()
            if self._shown is not None:
                self._shown.stop()
            self._timer = self._shown = None

    def _show(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        with self._lock:
            if self._timer is threading.current_thread():
                label = TextColumn("{task.description}", markup=False)
                self._shown = Progress(
                    label,
                    BarColumn(),
                    TimeElapsedColumn(),
                    console=Console(stderr=True),
                    transient=True,
                    redirect_stdout=False,
                )
                self._shown.add_task("", total=None)
                self._draw()
                self._shown.start()

    def _draw(self) -> None:
        if self._shown is not None:
            work, done, total = self._latest
            task = self._shown.tasks[0]
            task.total, task.completed = total, done
            task.description = f"{work} ({done:,})" if done and total is None else work


_bar = _Bar()


@contextmanager
def showing_progress() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    try:
        with progress.listening(_bar.update):
            yield
    finally:
        _bar.clear()
