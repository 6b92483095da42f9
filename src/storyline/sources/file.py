"""What every reader takes and gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from io import BufferedReader, BytesIO
from pathlib import Path
from typing import NamedTuple

from storyline.documents import Batch, ReadLog, ReadOptions
from storyline.errors import InputError
from storyline.sources import limits
from storyline.sources.decoding import decode

ROW = "\0row"
"""The column that numbers a table's rows as the user sees them. No header can clash with it."""


class Record(NamedTuple):
    """One document from a reader that does not work in columns. `date` is already ISO 8601."""

    id: str | None = None
    date: str | None = None
    title: str | None = None
    text: str | None = None
    source: str | None = None
    source_type: str | None = None
    url: str | None = None


class AmbiguousDates(InputError):
    """Only the user can settle this, so it stops the whole read and not just one file."""


class NotDocuments(InputError):
    """A picture, a script or the like. In a folder that is no fault, and it is only counted."""


@dataclass
class Expansion:
    """How far one file has grown by unpacking, all its layers together."""

    packed: Callable[[], int] = int
    """How much of it has been read."""
    unpacked: int = 0

    def grow(self, size: int, name: str) -> None:
        self.unpacked += size
        if self.unpacked > max(limits.EXPANSION_GRACE, limits.EXPANSION * self.packed()):
            raise InputError(f"it unpacks to over {limits.EXPANSION} times its size", name)


@dataclass
class File:
    """Unpacked bytes, ready to read. `head` is a copy of their beginning."""

    name: str
    options: ReadOptions
    log: ReadLog
    stream: BufferedReader = field(default_factory=lambda: BufferedReader(BytesIO()))
    head: bytes = b""
    url: str | None = None
    """Where the bytes were fetched from."""
    path: Path | None = None
    """Where these very bytes are on disk."""
    beside: Callable[[str], bytes | None] = lambda name: None
    """Gives the content of another file in the same folder."""
    expansion: Expansion = field(default_factory=Expansion)
    in_collection: bool = False
    """Whether it was found in a folder or an archive, and not named by the user."""
    depth: int = 0
    """How many archives this file is inside."""

    @property
    def suffix(self) -> str:
        """The extension in lower case, without that of any compression."""
        parts = self.name.lower().replace("\\", "/").rpartition("/")[2].split(".")[1:]
        kinds = [part for part in parts if part not in ("gz", "bz2", "xz", "zst", "zstd")]
        return kinds[-1] if kinds else ""

    def content(self, limit: int = limits.WHOLE_FILE_BYTES) -> bytes:
        pieces, size = [], 0
        while piece := self.stream.read(limits.MB):
            pieces.append(piece)
            if (size := size + len(piece)) > limit:
                raise self.error(f"it is over the limit of {limit // limits.MB} MB for its format")
        return b"".join(pieces)

    def seekable(self) -> Path | BytesIO:
        return self.path or BytesIO(self.content())

    def text(self, limit: int = limits.WHOLE_FILE_BYTES) -> str:
        return decode(self.content(limit))

    def blocks(self) -> Iterator[bytes]:
        """About a batch of whole lines at a time. A line over the limit is left blank."""
        while block := self.stream.read(limits.BATCH_BYTES):
            rest = b"" if block.endswith(b"\n") else self.stream.readline(limits.DOCUMENT_BYTES)
            start = block.rfind(b"\n") + 1
            if len(block) - start + len(rest) > limits.DOCUMENT_BYTES:
                self.skip(f"a line is over the limit of {limits.DOCUMENT_BYTES // limits.MB} MB")
                while rest and not rest.endswith(b"\n"):
                    rest = self.stream.readline(limits.MB)
                block, rest = block[:start], b"\n"
            yield block + rest

    def error(self, cause: str, remedy: str | None = None) -> InputError:
        return InputError(cause, self.name, remedy=remedy)

    def skip(self, cause: str, row: int | None = None, count: int = 1) -> None:
        self.log.skip(InputError(cause, self.name, row), count)


Part = Record | Batch
Reader = Callable[[File], Iterator[Part]]


def note(log: ReadLog, sentence: str) -> None:
    """Tell the user once, however many files it is true of."""
    if sentence not in log.notes and len(log.notes) < 50:
        log.notes.append(sentence)
