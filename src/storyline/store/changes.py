"""Adding and removing documents. Each is one transaction, the analysis included."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import suppress

import numpy as np
import polars as pl

from storyline import progress
from storyline.corpus import UNDATED, Corpus
from storyline.documents import Batch, ReadLog
from storyline.results.info import Added
from storyline.store import cache, issued, rows
from storyline.store.analysis import Analyst, analyse
from storyline.store.identity import Admission, removal_digests
from storyline.text.segment import Segment
from storyline.text.suspects import find_suspects

QUICK_MERGE_BYTES = 100_000_000
"""A small addition to an analysis larger than this leaves the merge to the next reader."""
_SMALL_FRAME_BYTES = 1 << 20


def add(
    analyst: Analyst, batches: Iterable[Batch], log: ReadLog, executor: Executor | None = None
) -> Added:
    store = analyst.store
    with store.writing() as db:
        admission = Admission(db)
        read = admitted = 0

        def new_documents() -> Iterator[pl.DataFrame]:
            nonlocal read, admitted
            for batch in batches:
                frame = admission.admit(batch)
                read, admitted = read + len(batch.frame), admitted + len(frame)
                yield frame
                progress.report("Reading documents", read)

        def inserted() -> Iterator[pl.DataFrame]:
            for frame in _joined(new_documents()):
                yield frame
                rows.insert(db, frame)  # while the frame is being analysed

        segments = list(analyse(inserted(), executor))
        rewritten, dropped = admission.settle()
        store.set_state("skipped", log.skipped)
        days = np.concatenate([np.zeros(0, np.int32), *(s.documents.day for s in segments)])
        suspect, copies = 0, 0 if admitted == dropped else None
        if admitted > dropped:
            generation = _next_generation(analyst)
            if _merge_can_wait(analyst, db, segments):
                with suppress(cache.StaleCache):
                    all_days = np.append(days, analyst.saved_days(db))
                    suspect = int(find_suspects(all_days)[: len(days)].sum())
                analyst.save_unmerged(db, segments)
            else:
                documents = _merge(analyst, db, segments, generation).documents
                new = documents.row >= admission.first_row
                suspect = int(documents.suspect[new].sum())
                # A new document is a copy unless it is the first of an all-new group.
                fresh = documents.original == np.arange(len(new))
                fresh[documents.original[~new]] = False
                copies = int((new & ~fresh).sum())
    return Added(
        read=read,
        added=admitted - rewritten - dropped,
        rewritten=rewritten,
        unchanged=read - admitted + dropped,
        skipped=log.skipped,
        undated=int((days == UNDATED).sum()),
        suspect=suspect,
        copies=copies,
        notes=tuple(log.notes),
        problems=tuple(map(str, log.problems)),
    )


def remove(analyst: Analyst, ids: Iterable[str]) -> int:
    """Remove these documents with their earlier texts, and leave no trace of the text."""
    chosen = "FROM documents WHERE id IN (SELECT value FROM json_each(?))"
    named = (json.dumps(list(ids)),)
    with analyst.store.writing() as db:
        found = db.execute(f"SELECT url, feed, id, title, text {chosen}", named).fetchall()
        schema = dict.fromkeys(("url", "feed", "id", "title", "text"), pl.String)
        frame = pl.DataFrame(found, schema, orient="row")
        digests = {(digest,) for own in removal_digests(frame) for digest in own}
        db.executemany("INSERT OR IGNORE INTO removed VALUES (?)", sorted(digests))
        if found:
            db.execute(f"DELETE {chosen}", named)
            cache.drop(db, "ledger")
            corpus = _merge(analyst, db, [], _next_generation(analyst))
            issued.forget_topics(analyst.store, corpus.terms.stem)
    analyst.store.scrub()
    return frame["id"].n_unique()


def _joined(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Analysing a frame has a fixed cost, so those of small files and feeds go together."""
    held: list[pl.DataFrame] = []
    size = 0.0
    for frame in filter(len, frames):
        held.append(frame)
        if (size := size + frame.estimated_size()) >= _SMALL_FRAME_BYTES:
            yield pl.concat(held)
            held, size = [], 0
    if held:
        yield pl.concat(held)


def _next_generation(analyst: Analyst) -> int:
    # Not a counter: after a rollback, two different states must never share a number.
    generation = int.from_bytes(os.urandom(7))
    analyst.store.set_state("generation", generation)
    return generation


def _merge_can_wait(analyst: Analyst, db: sqlite3.Connection, new: list[Segment]) -> bool:
    saved = analyst.saved_bytes(db)
    return saved > max(QUICK_MERGE_BYTES, 50 * sum(s.tokens.form.nbytes for s in new))


def _merge(analyst: Analyst, db: sqlite3.Connection, new: list[Segment], generation: int) -> Corpus:
    merged = analyst.merge(db, new)
    analyst.save(db, merged)
    return analyst.hold(generation, merged.analysis)
