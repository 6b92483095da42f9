"""Open bytes for reading, through any compression."""

import codecs
import io
import re
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from typing import IO, Any, cast

from storyline.errors import InputError
from storyline.sources import limits
from storyline.sources.file import File

HEAD_BYTES = 1 << 16
_OLD_MAC_LINE = re.compile(rb"(?!%PDF|PAR1)[\t -\xff]*+\r++[\t -\xff]")


def _open_zstd(packed: io.BufferedReader) -> Any:
    import zstandard

    # Reddit's dumps are packed with the largest window there is.
    unpacker = zstandard.ZstdDecompressor(max_window_size=1 << 31)
    return unpacker.stream_reader(packed, read_across_frames=True)


_COMPRESSIONS: dict[bytes | tuple[bytes, ...], Callable[[io.BufferedReader], Any]] = {
    b"\x1f\x8b": lambda packed: import_module("gzip").open(packed),
    tuple(b"BZh%d1AY" % n for n in range(1, 10)): lambda packed: import_module("bz2").open(packed),
    b"\xfd7zXZ\0": lambda packed: import_module("lzma").open(packed),
    b"\x28\xb5\x2f\xfd": _open_zstd,
}


class _Pulled(io.RawIOBase):
    """A stream over a function that gives the next bytes, so that any source can be peeked at."""

    def __init__(self, pull: Callable[[int], bytes]) -> None:
        self.pull = pull
        self.spare = memoryview(b"")
        self.position = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.position

    def readinto(self, buffer: Any) -> int:
        filled = 0
        while filled < len(buffer):
            self.spare = self.spare or memoryview(self.pull(min(len(buffer) - filled, limits.MB)))
            if not (count := min(len(self.spare), len(buffer) - filled)):
                break
            buffer[filled : filled + count], self.spare = self.spare[:count], self.spare[count:]
            filled += count
        self.position += filled
        return filled


def buffered(pull: Callable[[int], bytes]) -> io.BufferedReader:
    return io.BufferedReader(_Pulled(pull), HEAD_BYTES)


def _unpacked(stream: Any, file: File) -> io.BufferedReader:
    ended = False

    def pull(count: int) -> bytes:
        nonlocal ended
        try:
            piece: bytes = b"" if ended else stream.read1(count)
        except InputError:
            raise
        except Exception as error:  # Each library has its own error for damaged data.
            file.skip(f"the compressed data is cut off or damaged ({error})")
            piece, ended = b"", True
        file.expansion.grow(len(piece), file.name)
        return piece

    return buffered(pull)


def _narrowed(wide: io.BufferedReader, encoding: str) -> io.BufferedReader:
    text = io.TextIOWrapper(wide, encoding, errors="replace", newline="")
    return buffered(lambda count: text.read(count).encode())


def _with_line_feeds(stream: io.BufferedReader) -> io.BufferedReader:
    return buffered(lambda count: stream.read(count).replace(b"\r", b"\n"))


def opened(file: File, source: IO[bytes]) -> File:
    """Make `file` ready to read from `source`."""

    is_on_disk = file.path and isinstance(source, io.BufferedReader)
    stream = raw = cast(io.BufferedReader, source) if is_on_disk else buffered(source.read)
    if not file.depth:
        file.expansion.packed = raw.tell
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        head = stream.peek(HEAD_BYTES)
        unpack = next((way for magic, way in _COMPRESSIONS.items() if head.startswith(magic)), None)
        if not unpack:
            break
        stream = _unpacked(unpack(stream), file)
    else:
        raise file.error(f"it is packed more than {limits.ARCHIVE_DEPTH} layers deep")
    # Formats are told apart, and lines split, on bytes. That needs one byte to a newline.
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        stream = _narrowed(stream, "utf-32" if head.startswith(codecs.BOM_UTF32_LE) else "utf-16")
    elif head.startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
    if _OLD_MAC_LINE.match(stream.peek(HEAD_BYTES)):
        stream = _with_line_feeds(stream)
    path = file.path if stream is raw else None
    return replace(file, stream=stream, head=stream.peek(HEAD_BYTES), path=path)
