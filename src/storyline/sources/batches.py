"""Gather what the readers yield into batches of an even size, with each field in final form."""

from collections.abc import Iterable, Iterator

import polars as pl

from storyline.documents import FIELDS, Batch, ReadLog
from storyline.errors import InputError
from storyline.sources import limits
from storyline.sources.columns import SOURCE_TYPE_WORDS, plain
from storyline.sources.decoding import without_surrogates
from storyline.sources.file import ROW, Part, Record

_HOST = r"^(?i)https?://(?:[^/?#]*@)?(?:www\.)?([^/:?#\[\s]+)"
_PLATFORMS = {
    **dict.fromkeys(
        (
            "twitter twitter.com x.com reddit reddit.com weibo weibo.com facebook facebook.com "
            "instagram mastodon bluesky bsky.app telegram t.me news.ycombinator.com"
        ).split(),
        "post",
    ),
    **dict.fromkeys(["stackexchange", "stackoverflow", "stackoverflow.com", "quora"], "qa"),
}


def usable(frame: pl.DataFrame, origin: str, log: ReadLog) -> pl.DataFrame:
    """Drop and count the rows that are not documents."""
    has_words = pl.col("text", "title").str.contains(r"\S")
    too_long = pl.col("text").str.len_bytes() > limits.DOCUMENT_BYTES
    causes = {
        "there is neither text nor title": ~pl.any_horizontal(has_words).fill_null(False),
        f"a text is over the limit of {limits.DOCUMENT_BYTES // limits.MB} MB": too_long,
    }
    for cause, unusable in causes.items():
        if (mask := frame.select(unusable.fill_null(False)).to_series()).any():
            row = frame[ROW][mask.arg_true()[0]] if ROW in frame else None
            log.skip(InputError(cause, origin, row), int(mask.sum()))
            frame = frame.filter(~mask)
    return frame


def host_of(url: pl.Expr) -> pl.Expr:
    return url.str.extract(_HOST).str.to_lowercase()


def source_type_of(written: pl.Series) -> pl.Series:
    """The source types that a column's own words stand for: "Q&A", "Tweet", "E-mail"."""
    if not written.count():
        return written
    kinds = {word: SOURCE_TYPE_WORDS.get(plain(word)) for word in written.drop_nulls().unique()}
    return written.replace_strict(kinds, default=None, return_dtype=pl.String)


def frame_of(records: Iterable[Record]) -> pl.DataFrame:
    rows = [[value and without_surrogates(value) for value in record] for record in records]
    return pl.DataFrame(rows, schema=dict.fromkeys(FIELDS, pl.String), orient="row")


def _finished(frame: pl.DataFrame) -> pl.DataFrame:
    """Fill in what the input left out."""
    frame = frame.with_columns(pl.col("url").str.strip_chars(), pl.col("text").fill_null(""))
    with_blanks = [name for name in ("id", "title", "url") if (frame[name] == "").any()]
    frame = frame.with_columns(pl.col(with_blanks).replace("", None))
    source = pl.col("source")
    outlets = frame["source"].unique()
    # An outlet that is given as an address is known by its host.
    tidy = pl.coalesce(host_of(source), source.str.strip_chars().replace("", None))
    if outlets.has_nulls() or not outlets.equals(outlets.to_frame().select(tidy).to_series()):
        frame = frame.with_columns(pl.coalesce(tidy, host_of(pl.col("url"))))
        outlets = frame["source"].unique()
    kinds = {name: kind for name in outlets.drop_nulls() if (kind := _PLATFORMS.get(name.lower()))}
    usual = source.replace_strict(kinds, default="news") if kinds else pl.lit("news")
    return frame.with_columns(pl.col("source_type").fill_null(usual))


def gather(parts: Iterable[tuple[str, Part]], log: ReadLog) -> Iterator[Batch]:
    """Join small parts and split large ones. Each part comes with the name of its input."""
    held: list[pl.DataFrame] = []
    records: list[Record] = []
    size = 0
    label: tuple[str, str | None] = ("", None)

    def release() -> Iterator[Batch]:
        if records:
            held.append(usable(frame_of(records), label[0], log))
        frame = _finished(pl.concat(held)) if held else pl.DataFrame()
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
            held.append(part.frame)
            size += int(part.frame.estimated_size())
    yield from release()


def _split(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    if frame.is_empty():
        return
    sizes = frame["text"].str.len_bytes().cast(pl.Int64)
    pieces = max(round(sizes.sum() / limits.BATCH_BYTES), 1)
    yield from frame.iter_slices(-(-len(frame) // pieces))
