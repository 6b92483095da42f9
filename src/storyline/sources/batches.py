"""Gather what the readers yield into batches of an even size, with every field in its final form."""

from collections.abc import Iterable, Iterator

import polars as pl

from storyline.documents import FIELDS, Batch, ReadLog
from storyline.errors import InputError
from storyline.sources import limits
from storyline.sources.columns import SOURCE_TYPE_WORDS, plain
from storyline.sources.decoding import without_surrogates
from storyline.sources.file import Part, Record

_HOST = r"^(?i)https?://(?:[^/?#]*@)?(?:www\.)?([^/:?#\[\s]+)"
_PLATFORMS = {
    **dict.fromkeys(
        [
            "twitter",
            "twitter.com",
            "x.com",
            "reddit",
            "reddit.com",
            "weibo",
            "weibo.com",
            "facebook",
            "facebook.com",
            "instagram",
            "mastodon",
            "bluesky",
            "bsky.app",
            "telegram",
            "t.me",
            "news.ycombinator.com",
        ],
        "post",
    ),
    **dict.fromkeys(["stackexchange", "stackoverflow", "stackoverflow.com", "quora"], "qa"),
}


def has_words() -> pl.Expr:
    return pl.any_horizontal(pl.col("text", "title").str.strip_chars_start() != "").fill_null(False)


def host_of(url: pl.Expr) -> pl.Expr:
    return url.str.extract(_HOST).str.to_lowercase()


def outlet_of(written: pl.Series) -> pl.Series:
    """An outlet given as an address is known by its host."""
    if not written.str.starts_with("http").any():
        return written
    return written.to_frame().select(pl.coalesce(host_of(pl.first()), pl.first())).to_series()


def source_type_of(written: pl.Series) -> pl.Series:
    """The source types that a column's own words stand for: "Q&A", "Tweet", "E-mail"."""
    if not written.count():
        return written
    kinds = {word: SOURCE_TYPE_WORDS.get(plain(word)) for word in written.drop_nulls().unique()}
    return written.replace_strict(kinds, default=None, return_dtype=pl.String)


def frame_of(records: Iterable[Record]) -> pl.DataFrame:
    rows = [[value and without_surrogates(value) for value in record] for record in records]
    return pl.DataFrame(rows, schema=dict.fromkeys(FIELDS, pl.String), orient="row")


def finished(frame: pl.DataFrame, origin: str, log: ReadLog) -> pl.DataFrame:
    """Fill in what the input left out, and drop what is not a document."""
    too_long = pl.col("text").str.len_bytes().fill_null(0) > limits.DOCUMENT_BYTES
    for unusable, cause in (
        (~has_words(), "a document has neither text nor title"),
        (too_long, f"a text is over the limit of {limits.DOCUMENT_BYTES // limits.MB} MB"),
    ):
        if count := frame.select(unusable.sum()).item():
            log.skip(InputError(cause, origin), count)
            frame = frame.remove(unusable)
    labels = pl.col("id", "source", "url").str.strip_chars()
    frame = frame.with_columns(
        pl.when(labels != "").then(labels),
        title=pl.when(pl.col("title") != "").then("title"),
        text=pl.col("text").fill_null(""),
    )
    if frame["source"].has_nulls():
        frame = frame.with_columns(pl.col("source").fill_null(host_of(pl.col("url"))))
    outlets = frame["source"].drop_nulls().unique()
    kinds = {name: kind for name in outlets if (kind := _PLATFORMS.get(name.lower()))}
    usual = pl.col("source").replace_strict(kinds, default=None) if kinds else None
    return frame.with_columns(source_type=pl.coalesce("source_type", usual, pl.lit("news")))


def gather(parts: Iterable[tuple[str, Part]], log: ReadLog) -> Iterator[Batch]:
    """Join small parts and split large ones. Each part comes with the name of its input."""
    held: list[pl.DataFrame] = []
    records: list[Record] = []
    size, label = 0, ("", None)

    def release() -> Iterator[Batch]:
        frames = [*held, frame_of(records)] if records else held
        frame = finished(pl.concat(frames), label[0], log) if frames else pl.DataFrame()
        held.clear()
        records.clear()
        yield from (Batch(piece, *label) for piece in _split(frame))

    for origin, part in parts:
        feed = part.feed if isinstance(part, Batch) else None
        if (origin, feed) != label or size >= limits.BATCH_BYTES // 2:
            yield from release()
            size, label = 0, (origin, feed)
        if isinstance(part, Record):
            records.append(part)
            size += len(part.text or "") + 200
        else:
            if records:
                held.append(frame_of(records))
                records.clear()
            held.append(part.frame)
            size += int(part.frame.estimated_size())
    yield from release()


def _split(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    if frame.is_empty():
        return
    sizes = frame["text"].str.len_bytes().cast(pl.Int64)
    pieces = max(round(sizes.sum() / limits.BATCH_BYTES), 1)
    yield from frame.iter_slices(-(-len(frame) // pieces))
