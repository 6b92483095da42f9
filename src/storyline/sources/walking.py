"""From a file, folder or archive to the documents of all the files in it."""

import io
import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from storyline.errors import InputError, StorylineError
from storyline.sources import formats, limits
from storyline.sources.addresses import public_address
from storyline.sources.file import AmbiguousDates, Expansion, File, NotDocuments, note
from storyline.sources.formats import Format
from storyline.sources.unpacking import HEAD_BYTES, opened

Found = Iterator[tuple[File, Format]]
"""Each file can be read only until the next is asked for."""
Opener = Callable[[], AbstractContextManager[IO[bytes]]]

# Hidden files, Word's lock files, and the pictures and frames that a browser saves with a page.
_CLUTTER = re.compile(r"(?:^|/)(?:\.[^./]|~\$|__MACOSX/)|\.story(?:-wal|-shm)?$")
_X_POSTS = r"data/(?:tweets?|community-tweet|twitter-circle-tweet|direct-messages(?:-group)?)"
# A file that marks a platform's archive, and the only files in it that hold posts.
_ARCHIVES = {
    r"data/tweets?\.js": rf"{_X_POSTS}(?:-part\d+)?\.js",
    r"actor\.json": r"outbox\.json",
}


@contextmanager
def guarded(file: File, kind: str = "a file") -> Iterator[None]:
    """Log what goes wrong with one file, so that the others are still read."""
    try:
        yield
    except AmbiguousDates:
        raise
    except InputError as error:
        if isinstance(error, NotDocuments) and file.in_collection:
            suffix = f".{file.suffix[:20]}" if file.suffix else "other"
            note(file.log, f"Left out {suffix} files that hold no documents.")
        else:
            file.log.skip(error)
    except StorylineError:
        raise
    except OSError as error:
        file.skip(f"it cannot be read ({error.strerror or error})")
    except Exception as error:  # Each format's library has errors of its own.
        reason = str(error).partition("\n")[0][:200] or type(error).__name__
        file.skip(f"it cannot be read as {kind} ({reason})")


def walk_path(path: Path, file: File) -> Found:
    if not path.is_dir():
        beside = partial(_content_of, path.parent)
        on_disk = replace(file, path=path if path.is_file() else None, beside=beside)
        yield from walk(on_disk, lambda: path.open("rb", HEAD_BYTES))
        return

    def unreadable(error: OSError) -> None:
        file.log.skip(InputError(f"it cannot be read ({error.strerror})", error.filename))

    inside = (
        Path(at, name) for at, _, names in os.walk(path, onerror=unreadable) for name in names
    )
    for name in _wanted(sorted(p.relative_to(path).as_posix() for p in inside if p.is_file())):
        member = File(str(path / name), file.options, file.log, in_collection=True)
        yield from walk_path(path / name, member)


def _content_of(folder: Path, name: str) -> bytes | None:
    return (folder / name).read_bytes() if (folder / name).is_file() else None


def _wanted(names: list[str]) -> list[str]:
    pages = {name.rpartition(".")[0] for name in names if name.endswith((".html", ".htm"))}
    names = [
        name
        for name in names
        if not _CLUTTER.search(name) and re.split(r"(?:_files|-Dateien)/", name)[0] not in pages
    ]
    for mark, posts in _ARCHIVES.items():
        for root in [found[1] for name in names if (found := re.fullmatch(f"(.*/|){mark}", name))]:
            kept = re.compile(re.escape(root) + posts)
            if any(map(kept.fullmatch, names)):
                names = [n for n in names if not n.startswith(root) or kept.fullmatch(n)]
    return names


def walk(file: File, opener: Opener) -> Found:
    with guarded(file, "an archive"), opener() as source:
        file = opened(file, source)
        if not file.head.strip():
            raise NotDocuments("it is empty", file.name)
        found = formats.recognise(file)
        if found not in _CONTAINERS:
            yield file, found
        elif file.depth >= limits.ARCHIVE_DEPTH:
            raise file.error(f"it is packed more than {limits.ARCHIVE_DEPTH} layers deep")
        else:
            yield from _CONTAINERS[found](file)


def _member(archive: File, name: str) -> File:
    inner = File(f"{archive.name}/{name}", archive.options, archive.log, in_collection=True)
    return replace(inner, expansion=archive.expansion, depth=archive.depth + 1)


def _zip(file: File) -> Found:
    import zipfile

    source = file.seekable()
    if file.path:
        size = file.path.stat().st_size
        file.expansion.packed = lambda: size
    with zipfile.ZipFile(source) as archive:
        members = {info.filename: info for info in archive.infolist() if not info.is_dir()}
        if len(members) > limits.ARCHIVE_MEMBERS:
            raise file.error(f"it holds over {limits.ARCHIVE_MEMBERS:,} files")

        def unpack(name: str) -> IO[bytes]:
            info = members[name]
            if info.flag_bits & 1:
                raise InputError("it is protected by a password", f"{file.name}/{name}")
            # zipfile gives no more than the size that is declared.
            Expansion(lambda: info.compress_size).grow(info.file_size, f"{file.name}/{name}")
            file.expansion.grow(info.file_size, f"{file.name}/{name}")
            return archive.open(info)

        def beside(folder: str, name: str) -> bytes | None:
            return unpack(folder + name).read() if folder + name in members else None

        if office := _office_format(members.keys(), file):
            file.expansion.grow(sum(info.file_size for info in members.values()), file.name)
            content = source.getvalue() if isinstance(source, io.BytesIO) else source.read_bytes()
            yield opened(replace(file, path=None), io.BytesIO(content)), office
            return
        for name in _wanted(sorted(members)):
            member = _member(file, name)
            member.beside = partial(beside, name[: name.rfind("/") + 1])
            yield from walk(member, partial(unpack, name))


def _office_format(names: Collection[str], file: File) -> Format | None:
    if any(re.fullmatch(r"word/document\d?\.xml", name) for name in names):
        return formats.WORD
    if "xl/workbook.xml" in names or "xl/workbook.bin" in names:
        return formats.WORKBOOK
    if "content.xml" in names and file.suffix not in ("odt", "odp"):
        return formats.WORKBOOK
    if "content.xml" in names or "[Content_Types].xml" in names:
        raise file.error("this format is not read", "Save it as docx, PDF or text.")
    return None


def _tar(file: File) -> Found:
    import tarfile

    with tarfile.open(fileobj=file.stream, mode="r|") as archive:
        for info in islice(archive, limits.ARCHIVE_MEMBERS):
            is_plain = info.isfile() and not info.issparse()
            if is_plain and not _CLUTTER.search(info.name) and (data := archive.extractfile(info)):
                yield from walk(_member(file, info.name), partial(closing, data))


def _warc(file: File) -> Found:
    """The pages that a crawler stored, and the text that it took from them (WET)."""
    from warcio.archiveiterator import ArchiveIterator

    for record in ArchiveIterator(file.stream):
        http = record.http_headers
        media = (http or record.rec_headers).get_header("Content-Type", "").lower()
        if record.rec_type == "conversion" or (
            record.rec_type in ("response", "resource")
            and (not http or http.get_statuscode() == "200")
            and re.match(r"text/html|application/(xhtml|pdf)", media)
        ):
            url = record.rec_headers.get_header("WARC-Target-URI", "").strip("<>")
            page = replace(_member(file, public_address(url)), url=public_address(url))
            with guarded(page):
                page = opened(page, record.content_stream())
                if page.head.strip():
                    pdf_or_text = formats.PDF if "pdf" in media else formats.TEXT
                    yield page, formats.PAGE if "html" in media else pdf_or_text


_CONTAINERS = {formats.ZIP: _zip, formats.TAR: _tar, formats.WARC: _warc}
