"""The analysis of some documents before the story-wide merge, and how several become one."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from storyline.arrays import Array, Ints, Strings, blocks, offsets_of, ranges, run_starts
from storyline.corpus.columns import Mentions, Tokens
from storyline.text.threads import in_threads

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Table = TypeVar("Table", bound="DataclassInstance")


@dataclass(frozen=True)
class DocumentFacts:
    """See `corpus.columns.Documents`. `language` is an index into `language.LANGUAGES`."""

    row: Ints
    day: Ints
    time: Ints
    has_time: Array
    source: Ints
    source_type: Ints
    language: Ints
    n_sentences: Ints


@dataclass(frozen=True)
class SentenceFacts:
    """See `corpus.columns.Sentences`."""

    start: Ints
    end: Ints
    words: Ints
    quality: Array
    flags: Ints
    key: Ints
    n_tokens: Ints


@dataclass(frozen=True)
class Segment:
    documents: DocumentFacts
    sentences: SentenceFacts
    tokens: Tokens
    mentions: Mentions
    forms: Strings
    source_names: Strings


def take(table: Table, rows: Array) -> Table:
    """The chosen rows of a dataclass of columns."""
    rows = np.flatnonzero(rows) if rows.dtype == np.bool_ else rows
    return replace(table, **{f.name: getattr(table, f.name).take(rows) for f in fields(table)})


def concatenate(tables: Sequence[Table]) -> Table:
    if len(tables) == 1:
        return tables[0]
    columns: dict[str, Any] = {
        f.name: np.concatenate([getattr(table, f.name) for table in tables])
        for f in fields(tables[0])
    }
    return replace(tables[0], **columns)


def combine(segments: list[Segment], docs: Ints) -> Segment:
    """One segment with these of all the documents, in this order, and a sorted vocabulary.

    The list is emptied on the way, so that a large story is not in memory twice.
    """
    forms, form_numbers = _unite([segment.forms for segment in segments])
    sources, source_numbers = _unite([segment.source_names for segment in segments])
    documents = concatenate(
        [
            replace(segment.documents, source=numbers[segment.documents.source])
            for segment, numbers in zip(segments, source_numbers, strict=True)
        ]
    )
    n_documents = len(documents.row)
    kept = ranges(offsets_of(documents.n_sentences)[docs], documents.n_sentences[docs])
    documents = take(documents, docs)
    first_sentence = offsets_of(np.array([len(segment.sentences.key) for segment in segments]))
    sentences = take(concatenate([segment.sentences for segment in segments]), kept)
    new_sentence = np.full(first_sentence[-1], -1, np.int32)
    new_sentence[kept] = np.arange(len(kept), dtype=np.int32)
    del kept

    new_token = offsets_of(sentences.n_tokens)
    tokens = Tokens(np.empty(new_token[-1], np.int32), np.empty(new_token[-1], np.uint8))
    mentions = []
    while segments:
        segment, numbers = segments.pop(), form_numbers.pop()
        moved = new_sentence[first_sentence[len(segments)] : first_sentence[len(segments) + 1]]
        _move_tokens(segment, numbers, np.where(moved >= 0, new_token[moved], -1), tokens)
        mentions.append(replace(segment.mentions, sentence=moved[segment.mentions.sentence]))
    joined = concatenate(mentions)
    order = np.argsort(joined.sentence, kind="stable")

    form, source = tokens.form, documents.source
    if len(docs) < n_documents:
        forms, form = _drop_unused(forms, form)
        sources, source = _drop_unused(sources, source)
    return Segment(
        documents=replace(documents, source=source),
        sentences=sentences,
        tokens=replace(tokens, form=form),
        mentions=take(joined, order[joined.sentence[order] >= 0]),
        forms=forms,
        source_names=sources,
    )


def _move_tokens(segment: Segment, numbers: Ints, targets: Ints, tokens: Tokens) -> None:
    """Copy each sentence's tokens to its target, or nowhere if that is -1."""
    offsets = offsets_of(segment.sentences.n_tokens)

    def move(block: slice) -> None:
        own = slice(offsets[block.start], offsets[block.stop])
        form, gap = numbers.take(segment.tokens.form[own]), segment.tokens.gap[own]
        start = offsets[block] - own.start
        # Sentences that stay together move as one run, and input is mostly in order already.
        runs = np.flatnonzero(
            run_starts(np.where(targets[block] < 0, -(2**62), targets[block] - start))
        )
        start, target = start[runs], targets[block][runs]
        length = np.diff(start, append=len(form))
        start, target, length = (values[target >= 0] for values in (start, target, length))
        if 100 * len(runs) < len(form):
            for a, b, n in zip(start.tolist(), target.tolist(), length.tolist(), strict=True):
                tokens.form[b : b + n], tokens.gap[b : b + n] = form[a : a + n], gap[a : a + n]
        else:
            source: Any = slice(None) if len(start) == len(runs) else ranges(start, length)
            places = ranges(target, length)
            tokens.form[places], tokens.gap[places] = form[source], gap[source]

    in_threads(move, blocks(offsets))


def _unite(tables: Sequence[Strings]) -> tuple[Strings, list[Ints]]:
    """The sorted union of some tables, and each table's numbers in it."""
    import polars as pl

    joined = Strings.concatenate(tables)
    strings = pl.Series(joined.to_list(), dtype=pl.String)
    order = strings.arg_sort().to_numpy()
    ordered = strings.gather(order)
    new = ordered.ne_missing(ordered.shift()).to_numpy()
    numbers = np.empty(len(order), np.int32)
    numbers[order] = np.cumsum(new) - 1
    bounds = np.cumsum([len(table) for table in tables])[:-1]
    return joined.take(order[new]), np.split(numbers, bounds)


def _drop_unused(strings: Strings, numbers: Ints) -> tuple[Strings, Ints]:
    used = np.zeros(len(strings), np.bool_)
    used[numbers] = True
    return strings.take(np.flatnonzero(used)), (np.cumsum(used, dtype=np.int32) - 1)[numbers]
