"""Keeping the analysis in step with the documents.

The cache holds segments that together cover every row, and usually their merge. Whatever of
this is missing, damaged or from another version of the analysis is made again.
"""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np

from storyline import progress
from storyline.arrays import Ints, Strings
from storyline.corpus import UNDATED, Analysis, Corpus
from storyline.errors import StoreError
from storyline.store import cache, rows
from storyline.store.file import Store
from storyline.text import ANALYSER_VERSION
from storyline.text.segment import Segment, combine
from storyline.text.suspects import find_suspects
from storyline.text.threads import THREADS

if TYPE_CHECKING:
    import polars as pl

_SEGMENT = f"segment-{ANALYSER_VERSION}/"
_MERGED = f"merged-{ANALYSER_VERSION}"
_SPLIT_BYTES = 600_000


@dataclass(frozen=True)
class Merged:
    segment: Segment
    analysis: Analysis


class Analyst:
    """Gives a story's corpus as it is now, also when another program has changed the file."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._held: tuple[int | None, Corpus] | None = None
        # A story in memory keeps its arrays as they are, and not as blobs.
        self._segment_in_memory: Segment | None = None

    def corpus(self) -> Corpus:
        if (corpus := self._current()) is not None:
            return corpus
        with self.store.reading() as db:
            if (corpus := self._current()) is not None:  # another thread was first
                return corpus
            generation = self.store.state("generation")
            with suppress(cache.StaleCache):
                return self.hold(generation, cache.load(db, _MERGED, Analysis))
            merged = self.merge(db, [])
            corpus = self.hold(generation, merged.analysis)
        # Saving only spares the next reader the work, so a read-only or busy file is no error.
        with suppress(StoreError), self.store.writing(wait=False) as db:
            if self.store.state("generation") == generation:
                self.save(db, merged)
        return corpus

    def _current(self) -> Corpus | None:
        held = self._held
        return held[1] if held and held[0] == self.store.state("generation") else None

    def hold(self, generation: int | None, analysis: Analysis) -> Corpus:
        corpus = Corpus(analysis, lru_cache(maxsize=256)(partial(rows.fetch, self.store)))
        self._held = generation, corpus
        return corpus

    def merge(self, db: sqlite3.Connection, new: list[Segment]) -> Merged:
        """The analysis of the current documents, from the saved segments and the `new` ones."""
        import polars as pl

        from storyline.text.merge import merge

        progress.report("Finding names and copies")
        row, ids = rows.current(db)
        segments = self._saved_segments(db) + new
        new.clear()
        at = _places(segments, row)
        if not segments or (at < 0).any():
            segments = list(analyse(rows.frames(db)))
            at = _places(segments, row)
        day = np.concatenate([segment.documents.day for segment in segments])[at]
        time = np.concatenate([segment.documents.time for segment in segments])[at]
        suspect = find_suspects(day)
        time[suspect | (day == UNDATED)] = np.iinfo(np.int64).max
        keys = pl.DataFrame({"time": time, "id": ids})
        order = keys.select(pl.arg_sort_by("time", "id")).to_series().to_numpy()
        story = combine(segments, at[order])
        table = Strings.of([ids.gather(order).str.join("\0").item()] if len(ids) else [])
        return Merged(story, merge(story, table, suspect[order]))

    def save(self, db: sqlite3.Connection, merged: Merged) -> None:
        cache.drop(db, "segment")
        cache.drop(db, "merged")
        if self.store.path is None:
            self._segment_in_memory = merged.segment
        else:
            progress.report("Saving")
            cache.save(db, **{_SEGMENT: merged.segment, _MERGED: merged.analysis})

    def save_unmerged(self, db: sqlite3.Connection, segments: list[Segment]) -> None:
        """Leave the merge to the next reader."""
        cache.drop(db, "merged")
        for segment in segments:
            cache.save(db, **{f"{_SEGMENT}{segment.documents.row[0]}": segment})

    def saved_days(self, db: sqlite3.Connection) -> np.ndarray:
        """The day of each row in the saved segments."""
        days = [
            cache.load_array(db, owner, "documents.day") for owner in cache.owners(db, _SEGMENT)
        ]
        return np.concatenate([np.zeros(0, np.int32), *days])

    def saved_bytes(self, db: sqlite3.Connection) -> int:
        query = "SELECT total(length(data)) FROM cache WHERE owner = ?"
        return int(db.execute(query, (_SEGMENT,)).fetchone()[0])

    def _saved_segments(self, db: sqlite3.Connection) -> list[Segment]:
        if self._segment_in_memory is not None:
            return [self._segment_in_memory]
        try:
            return [cache.load(db, owner, Segment) for owner in cache.owners(db, _SEGMENT)]
        except cache.StaleCache:
            return []


def _places(segments: list[Segment], row: Ints) -> Ints:
    """Where each row stands among the documents of all segments, or -1."""
    covered = np.concatenate([row[:0], *(segment.documents.row for segment in segments)])
    place = np.full(max(covered.max(initial=0), row.max(initial=0)) + 1, -1)
    place[covered] = np.arange(len(covered))
    return place.take(row)


def analyse(
    frames: Iterable["pl.DataFrame"], executor: Executor | None = None
) -> Iterator[Segment]:
    """Analyse batches while more are read, with a bounded number waiting."""
    from storyline.text.batch import analyse_batch

    waiting: deque[Future[Segment]] = deque()
    threads = ThreadPoolExecutor(THREADS)
    try:
        for frame in frames:
            frame = frame.drop("id", "url")
            if executor is None and frame.estimated_size() < _SPLIT_BYTES:
                # Polars keeps its compiled patterns by thread, so small work is quicker here.
                yield analyse_batch(frame)
                continue
            for part in list(frame.iter_slices(-(-len(frame) // THREADS) or 1)) or [frame]:
                waiting.append((executor or threads).submit(analyse_batch, part))
            while len(waiting) > (32 if executor else 2 * THREADS):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
        threads.shutdown(wait=False)
