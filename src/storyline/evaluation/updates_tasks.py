"""Stories that come in periods, each period with summaries that people wrote of what was new.

Three layouts give them: successive batches in a JSON Lines file, as in DUC 2007's update task;
folders with reference timelines; and folders with dated nuggets.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

import polars as pl

from storyline.errors import InputError, choose
from storyline.evaluation.datasets import TopicFolder, read_topics
from storyline.evaluation.files import Location, as_timeline, parse_json, read_json, read_text
from storyline.evaluation.leaks import find_leaks, leak_note

WORDS = 250
_LEAST_WORDS = 200
_BATCH = 'Each line is {"id": "TOPIC-A", "documents": [{"date", "text"}...], "summaries": [...]}.'


@dataclass(frozen=True)
class Batch:
    name: str
    references: list[str]
    words: int
    ids: tuple[str, ...] | None = None
    """Its documents, unless they are those published in `days`."""
    days: tuple[date, date] | None = None


@dataclass(frozen=True)
class Task:
    name: str
    documents: Path | pl.DataFrame | list[dict[str, Any]]
    series: list[list[Batch]]
    """Each is one reader's way through the story."""


def read_tasks(
    path: Location, only: Sequence[str], notes: list[str], keep_leaks: bool, *, scored: bool = True
) -> Iterator[Task]:
    """Unless it is to be `scored` against references, a file is read as one story's documents."""
    path = Path(path)
    if path.is_file() and not scored:
        yield Task(path.name.partition(".")[0], path, [])
        return
    if path.is_file():
        yield from _batch_tasks(path, only, notes, keep_leaks)
        return
    nuggets = [*path.glob("nuggets.json"), *sorted(path.glob("*/nuggets.json"))]
    for topic in _nugget_topics(nuggets, only) if nuggets else read_topics(path, only):
        series = [_periods(f"{topic.name}/{name}", days) for name, days in topic.references.items()]
        yield Task(topic.name, topic.documents(notes, keep_leaks=keep_leaks), series)


def _periods(name: str, reference: Mapping[str, Sequence[str]]) -> list[Batch]:
    """Cut a reference into runs of days that each have about a summary's worth of words."""
    runs: list[tuple[date, list[str]]] = []
    for day in sorted(reference):
        is_open = bool(runs) and _length(runs[-1][1]) < _LEAST_WORDS
        runs.append(
            (date.fromisoformat(day), [*(runs.pop()[1] if is_open else ()), *reference[day]])
        )
    batches, first = [], date.fromisoformat(min(reference))
    for last, sentences in runs:
        words = max(min(_length(sentences), WORDS), 1)
        batches.append(Batch(f"{name}/{last}", ["\n".join(sentences)], words, days=(first, last)))
        first = date.fromordinal(last.toordinal() + 1)
    return batches


def _length(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


def _nugget_topics(files: Sequence[Path], only: Sequence[str]) -> Iterator[TopicFolder]:
    found = {file.resolve().parent.name: file for file in files}
    for name in dict.fromkeys(only or found):
        file, days = choose("topic", name, found), defaultdict(list)
        try:
            for nugget in read_json(file):
                days[nugget["date"][:10]].append(nugget["text"])
        except (TypeError, KeyError) as error:
            raise InputError('nuggets are a list of {"date", "text"}', str(file)) from error
        inputs = tuple(sorted(file.parent.glob("documents*")))
        reference = as_timeline(days, str(file))
        if not inputs or not reference:
            raise InputError("it needs both documents and nuggets", str(file.parent))
        yield TopicFolder(name, inputs, {"nuggets": reference}, ())


def _batch_tasks(
    path: Path, only: Sequence[str], notes: list[str], keep_leaks: bool
) -> Iterator[Task]:
    topics: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for row, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            record = parse_json(line, str(path), row)
            if not _is_batch(record):
                raise InputError("this is not a batch with its summaries", str(path), row, _BATCH)
            topics[record["id"].rpartition("-")[0] or record["id"]].append(record)
    for name in dict.fromkeys(only or topics):
        documents, batches = [], []
        for record in sorted(choose("topic", name, topics), key=lambda record: record["id"]):
            own = [
                {**document, "id": f"{record['id']}/{number}"}
                for number, document in enumerate(record["documents"], 1)
            ]
            summaries = record["summaries"]
            texts = [document["text"] for document in own]
            if leaks := find_leaks(texts, (summary.split("\n") for summary in summaries)):
                notes.append(leak_note(name, [own[at]["id"] for at in leaks], keep_leaks))
                own = [document for at, document in enumerate(own) if keep_leaks or at not in leaks]
            words = min(max(round(_length(summaries) / len(summaries), -1), 10), WORDS)
            ids = tuple(document["id"] for document in own)
            batches.append(Batch(record["id"], summaries, int(words), ids=ids))
            documents += own
        yield Task(name, documents, [batches])


def _is_batch(record: Any) -> bool:
    match record:
        case {"id": str(), "documents": [_, *_] as documents, "summaries": [_, *_] as summaries}:
            texts = [one.get("text") if isinstance(one, dict) else None for one in documents]
            return all(isinstance(text, str) for text in [*texts, *summaries])
    return False
