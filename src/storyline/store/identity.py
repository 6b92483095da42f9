"""Which documents a story has already, which rewrite one, and which only share an id."""

import json
import re
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from hashlib import blake2b

import numpy as np
import polars as pl

from storyline.arrays import Ints, count_keys
from storyline.documents import Batch
from storyline.store import cache, rows
from storyline.text.segment import concatenate, take

_SUFFIX = r"~[0-9a-f]{10}$"
_TRACKING = (
    r"(?i)([?&])(?:(?:utm_|mc_|at_|ns_)\w*|fbclid|gclid|igshid|cmp|cmpid|ocid|smid|ref_src)=[^&#]*"
)


@dataclass(frozen=True)
class Ledger:
    """Hashes by which rows are recognised. They are Polars' own, so they last for one version."""

    row: Ints
    id: Ints
    exact: Ints
    placed: Ints
    """The text at its address or in its feed, whatever its id; 0 if it has neither."""


def plain_url(url: pl.Expr) -> pl.Expr:
    """An address without its tracking parameters."""
    cleaned = url.str.replace_all(_TRACKING, "$1").str.replace_all(r"([?&])&+", "$1")
    return cleaned.str.replace(r"[?&]+(#|$)", "$1")


def ledger_of(frame: pl.DataFrame) -> Ledger:
    hashed = frame.select(
        "row",
        "date",
        "source",
        "feed",
        id=pl.col("id").str.replace(_SUFFIX, "").hash(),
        url=plain_url(pl.col("url")),
        content=pl.struct("title", "text").hash(),
    )
    place = pl.coalesce("url", "feed")
    # A feed may give an unchanged item a new date.
    date = pl.when(pl.col("feed").is_null() | pl.col("url").is_null()).then("date")
    hashed = hashed.select(
        "row",
        "id",
        exact=pl.struct("id", "content", "date", "source", "url").hash(),
        placed=pl.when(place.is_null()).then(0).otherwise(pl.struct(place, "content", date).hash()),
    )
    return Ledger(*(column.to_numpy() for column in hashed))


def load_ledger(db: sqlite3.Connection) -> Ledger:
    """The saved ledger if it fits this Polars, else a new one, which replaces it."""
    saved = cache.owners(db, _prefix())
    try:
        if saved:
            return concatenate([cache.load(db, owner, Ledger) for owner in saved])
    except cache.StaleCache:
        pass
    ledger = concatenate([ledger_of(frame) for frame in rows.frames(db)])
    cache.drop(db, "ledger")
    cache.save(db, **{_prefix(): ledger})
    return ledger


def _prefix() -> str:
    return f"ledger-{pl.__version__}/"


def digest(*parts: str | None) -> str:
    return blake2b("\0".join(part or "" for part in parts).encode(), digest_size=8).hexdigest()


def removal_digests(frame: pl.DataFrame) -> list[list[str]]:
    """For each document, what would identify it if a feed brought it again."""
    named = frame.select(
        plain_url(pl.col("url")), "feed", pl.col("id").str.replace(_SUFFIX, ""), "title", "text"
    )
    return [
        [
            digest(url, title, text),
            *([digest(feed, id)] if feed else []),
            *([digest(url)] if url else []),
        ]
        for url, feed, id, title, text in named.iter_rows()
    ]


class Admission:
    """Lets the new documents of one `add` into a story."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._known = load_ledger(db)
        self._admitted = take(self._known, np.zeros(len(self._known.row), np.bool_))
        self._unnamed: dict[str, Counter[str]] = defaultdict(Counter)
        self.first_row = self._next_row = rows.next_row(db)

    def admit(self, batch: Batch) -> pl.DataFrame:
        """The batch's documents that the story lacks, each with an id and its coming row."""
        frame = batch.frame.with_columns(
            pl.col("id").str.replace_all("\0", "\ufffd"), feed=pl.lit(batch.feed, pl.String), row=0
        )
        frame = self._named(frame, batch.origin)
        ledger = ledger_of(frame)
        exact, placed = pl.Series(ledger.exact), pl.Series(ledger.placed)
        new = exact.is_first_distinct().to_numpy(writable=True)
        for earlier in (self._known, self._admitted):
            new &= ~_among(ledger.exact, earlier.exact)
        # Rows of one table that differ only in their ids are reposts, and are all kept.
        moved = _among(ledger.placed, self._known.placed)
        if batch.feed:
            moved |= ~placed.is_first_distinct().to_numpy()
            moved |= _among(ledger.placed, self._admitted.placed)
            new &= ~self._were_removed(frame)
        new &= ~moved | (ledger.placed == 0)

        numbers = np.arange(self._next_row, self._next_row + new.sum())
        self._next_row += len(numbers)
        ledger = take(ledger, new)
        self._admitted = concatenate([self._admitted, replace(ledger, row=numbers)])
        return frame.filter(new).with_columns(row=numbers)

    def settle(self) -> tuple[int, int]:
        """Once all rows are inserted, settle those that share an id, whatever their order.

        Returns how many of them rewrite a document, and how many were dropped as repeats.
        """
        if self._next_row == self.first_row:
            return 0, 0
        new = self._admitted
        ids, counts = count_keys(new.id)
        clashing = self._known.row[_among(self._known.id, ids)]
        shared = np.union1d(ids[counts > 1], new.id[_among(new.id, self._known.id)])
        involved = np.append(clashing, new.row[_among(new.id, shared)])
        rewritten, dropped = _settle_ids(self._db, involved.tolist(), self.first_row)
        kept = take(new, ~np.isin(new.row, dropped))
        cache.save(self._db, **{f"{_prefix()}{self.first_row}": kept})
        return rewritten, len(dropped)

    def _named(self, frame: pl.DataFrame, origin: str) -> pl.DataFrame:
        """Give a document without an id one from its content; equal rows of a file are numbered."""
        unnamed = frame["id"].is_null()
        if not unnamed.any():
            return frame
        parts = [*map(pl.col, ("date", "source", "title", "text")), plain_url(pl.col("url"))]
        content = pl.concat_str([part.fill_null("") for part in parts], separator="\0")
        seen, ids = self._unnamed[origin], []
        for value in frame.filter(unnamed).select(content.cast(pl.Binary)).to_series().to_list():
            id = blake2b(value, digest_size=6).hexdigest()
            seen[id] = times = seen.get(id, 0) + 1
            ids.append(id if times == 1 else f"{id}-{times}")
        return frame.with_columns(frame["id"].scatter(unnamed.arg_true(), ids))

    def _were_removed(self, frame: pl.DataFrame) -> np.ndarray:
        removed = {value for (value,) in self._db.execute("SELECT digest FROM removed")}
        if not removed:
            return np.zeros(len(frame), np.bool_)
        return np.array([not removed.isdisjoint(own) for own in removal_digests(frame)], np.bool_)


def _among(values: Ints, known: Ints) -> np.ndarray:
    """`np.isin` by hashing, which is quick also when a few values meet millions."""
    if not len(known) or not len(values):
        return np.zeros(len(values), np.bool_)
    ours, theirs = pl.Series(values), pl.Series(known)
    if len(theirs) > len(ours):
        theirs = theirs.filter(theirs.is_in(ours.implode()))
    return ours.is_in(theirs.implode()).to_numpy(writable=True)


@dataclass
class _Claim:
    row: int
    id: str
    date: str
    places: set[str]
    content: str
    suffix: str


def _settle_ids(
    db: sqlite3.Connection, involved: list[int], first_new: int
) -> tuple[int, list[int]]:
    rewritten, dropped = 0, []
    for id, claims in _claims(db, involved).items():
        holders = [claim for claim in claims if claim.row < first_new]
        taken = {claim.id for claim in holders}
        at_place = {place: claim for claim in holders for place in claim.places}
        newcomers = [claim for claim in claims if claim.row >= first_new]
        for claim in sorted(newcomers, key=lambda claim: (claim.date, claim.suffix)):
            old = next(
                (at_place[place] for place in sorted(claim.places) if place in at_place), None
            )
            if old and old.content == claim.content:
                db.execute("DELETE FROM documents WHERE row = ?", (claim.row,))
                dropped.append(claim.row)
                continue
            if old:
                db.execute(
                    "UPDATE documents SET revision = (SELECT count(*) + 1 FROM documents"
                    " WHERE id = :id AND revision IS NOT NULL) WHERE row = :row",
                    {"id": old.id, "row": old.row},
                )
                rewritten += 1
                claim.places |= old.places
            settled = old.id if old else f"{id}~{claim.suffix}" if claim.id in taken else claim.id
            if settled != claim.id:
                db.execute("UPDATE documents SET id = ? WHERE row = ?", (settled, claim.row))
                claim.id = settled
            taken.add(settled)
            at_place |= dict.fromkeys(claim.places, claim)
    return rewritten, dropped


def _claims(db: sqlite3.Connection, involved: list[int]) -> dict[str, list[_Claim]]:
    found = db.execute(
        "SELECT row, id, date, source, url, feed, title, text FROM documents"
        " WHERE row IN (SELECT value FROM json_each(?)) AND revision IS NULL",
        (json.dumps(involved),),
    )
    claims = defaultdict(list)
    while some := found.fetchmany(10_000):
        urls = pl.select(plain_url(pl.lit(pl.Series([row[4] for row in some], dtype=pl.String))))
        for (row, id, date, source, _, feed, title, text), url in zip(
            some, urls.to_series(), strict=True
        ):
            content = digest(title, text)
            places = {f"{kind} {place}" for kind, place in (("at", url), ("in", feed)) if place}
            suffix = digest(content, date, source, url)[:10]
            claims[re.sub(_SUFFIX, "", id)].append(
                _Claim(row, id, date or "", places, content, suffix)
            )
    return claims
