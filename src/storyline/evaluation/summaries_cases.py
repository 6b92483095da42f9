"""Texts with people's summaries: what summarizers are trained and scored on."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np

from storyline.corpus import Corpus
from storyline.errors import InputError, UsageError
from storyline.evaluation.files import Location, parse_json, read_text
from storyline.story import Story
from storyline.story.summarize import SummaryOptions
from storyline.summarizers.models import Model
from storyline.summarizers.pool import Pool, Request, one_pool
from storyline.summarizers.summaries import document_pools

Records = Location | Iterable[Mapping[str, Any]]
"""A JSON Lines file, or its records."""

_SHAPE = 'Each line has "summaries", a list of texts, and a "text" or a list of "documents".'


@dataclass(frozen=True, eq=False)
class Case:
    id: str
    documents: tuple[dict[str, str], ...]
    summaries: tuple[str, ...]
    query: str | None
    language: str | None

    @cached_property
    def fingerprint(self) -> str:
        """The same for the same words, however they are spaced."""
        words = " ".join(document["text"] for document in self.documents).split()
        return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:8]

    @property
    def is_single(self) -> bool:
        return len(self.documents) == 1 and self.query is None


def read_cases(
    sources: Sequence[Records], queries: bool = True, without: Sequence[Records] = ()
) -> list[Case]:
    """The cases of the sources, less those whose text is also in `without`."""
    unwanted = {case.fingerprint for case in read_cases(without)} if without else set()
    cases: dict[str, Case] = {}
    for source in sources:
        origin = str(source) if isinstance(source, str | PathLike) else "the records"
        for row, record in _records(source):
            case = _case(record, origin, row)
            name = case.id if case.id not in cases else f"{case.id}#{len(cases) + 1}"
            if case.fingerprint not in unwanted:
                cases[name] = replace(case, id=name, query=case.query if queries else None)
    if not cases:
        raise InputError("there is no text with a summary", remedy=_SHAPE)
    return list(cases.values())


def split_folds(cases: Sequence[Case], folds: int, seed: int = 0) -> list[list[Case]]:
    """Deal the cases out at random. Those with the same text stay together."""
    texts = sorted({case.fingerprint for case in cases})
    if not 2 <= folds <= len(texts):
        raise UsageError(
            f"Cross-validation needs 2 folds or more, and a text for each: "
            f"there are {folds} folds and {len(texts)} texts."
        )
    fold_of = dict(
        zip(texts, np.random.default_rng(seed).permutation(len(texts)) % folds, strict=True)
    )
    return [[case for case in cases if fold_of[case.fingerprint] == fold] for fold in range(folds)]


class Readings:
    """Cases as `storyline summarize` reads them: single texts together, as with `--each`."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self.cases = list(cases)
        singles = [case for case in cases if case.is_single]
        self._singles = _corpus([{**case.documents[0], "id": case.id} for case in singles])
        self._sets = {case: _corpus(case.documents) for case in cases if not case.is_single}

    def pools(
        self, cases: Sequence[Case], model: Model | None = None
    ) -> Iterator[tuple[Case, Pool]]:
        """In any order, and only for the cases that have a sentence."""
        singles = {case.id: case for case in cases if case.is_single}
        ids = self._singles.documents.id
        chosen = self._singles.select(np.array([id in singles for id in ids.to_list()], np.bool_))
        for pool in document_pools(chosen, Request(model=model)):
            yield singles[ids[pool.docs[0]]], pool
        for case in cases:
            if (corpus := self._sets.get(case)) is not None:
                pool = one_pool(
                    corpus, SummaryOptions(query=case.query, model=model).request(corpus)
                )
                if len(pool):
                    yield case, pool


def _corpus(documents: Sequence[Mapping[str, str]]) -> Corpus:
    return (Story.read(documents) if documents else Story()).corpus


def _records(source: Records) -> Iterator[tuple[int, Any]]:
    if not isinstance(source, str | PathLike):
        yield from enumerate(source, 1)
        return
    for row, line in enumerate(read_text(source).split("\n"), 1):
        if line.strip():
            yield row, parse_json(line, str(source), row)


def _case(record: Any, origin: str, row: int) -> Case:
    def texts(values: Any, what: str) -> list[str]:
        if not isinstance(values, list | tuple) or not all(isinstance(v, str) for v in values):
            raise InputError(f"the {what} must be text", origin, row, _SHAPE)
        if not any(value.strip() for value in values):
            raise InputError(f"there are no {what}", origin, row, _SHAPE)
        return [value for value in values if value.strip()]

    if not isinstance(record, Mapping):
        raise InputError("this is not a JSON object", origin, row, _SHAPE)
    summaries = record.get("summaries", record.get("summary", []))
    given = record.get("documents") or [{key: record.get(key) for key in ("title", "text")}]
    documents = [
        document if isinstance(document, Mapping) else {"text": document}
        for document in (given if isinstance(given, list | tuple) else [given])
    ]
    texts([document.get("text") or "" for document in documents], "documents")
    query, language = record.get("query"), record.get("language")
    return Case(
        id=str(record.get("id") or row).strip(),
        documents=tuple(
            {
                key: str(value)
                for key in ("id", "date", "title", "text")
                if (value := document.get(key))
            }
            for document in documents
            if (document.get("text") or "").strip()
        ),
        summaries=tuple(
            texts([summaries] if isinstance(summaries, str) else summaries, "summaries")
        ),
        query=(query.strip() or None) if isinstance(query, str) else None,
        language=language.lower()[:2] if isinstance(language, str) else None,
    )
