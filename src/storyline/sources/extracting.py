"""Run each file's reader, in other processes where that pays."""

import io
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from storyline.documents import ReadLog, ReadOptions
from storyline.sources import formats
from storyline.sources.file import File, Part
from storyline.sources.formats import Format
from storyline.sources.unpacking import opened
from storyline.sources.walking import Found, guarded

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_WORTH_SHARING = 16
"""Starting other processes costs about as much as this many pages do."""
_AHEAD = 64


class _Job(NamedTuple):
    kind: Format
    name: str
    url: str | None
    content: bytes
    options: ReadOptions

    def run(self) -> tuple[list[Part], ReadLog]:
        file = opened(
            File(self.name, self.options, ReadLog(), url=self.url), io.BytesIO(self.content)
        )
        return list(_read_file(file, self.kind)), file.log


def _read_file(file: File, kind: Format) -> Iterator[Part]:
    with guarded(file, kind.name):
        if not kind.location:
            command = "follow" if kind is formats.OPML else "add"
            raise file.error(f"it is {kind.name}", f"Name it to `storyline {command}`.")
        yield from kind.reader(file)


def read_found(found: Found, log: ReadLog, executor: "Executor | None" = None) -> Iterator[Part]:
    """What slow files give comes later than it would, but always in the same order."""
    held: list[_Job] = []
    running: deque[Future[tuple[list[Part], ReadLog]]] = deque()

    def logged(parts: list[Part], own_log: ReadLog) -> list[Part]:
        for problem in own_log.problems:
            log.skip(problem)
        return parts

    for file, kind in found:
        if not (executor and kind.slow):
            yield from _read_file(file, kind)
            continue
        with guarded(file):
            held.append(_Job(kind, file.name, file.url, file.content(), file.options))
        if running or len(held) > _WORTH_SHARING:
            running.extend(executor.submit(job.run) for job in held)
            held.clear()
        while len(running) > _AHEAD:
            yield from logged(*running.popleft().result())
    for job in held:
        yield from logged(*job.run())
    for future in running:
        yield from logged(*future.result())
