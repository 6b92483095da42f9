"""The timeline benchmark has a task for each reference (Gholipour Ghalandari & Ifrim 2020)."""

from dataclasses import dataclass
from datetime import date

from storyline.corpus import Corpus
from storyline.evaluation.datasets import TopicFolder
from storyline.evaluation.files import ReferenceTimeline
from storyline.periods import Period
from storyline.story import Story
from storyline.timeline import Request
from storyline.timeline.request import MAX_PER_DATE


@dataclass(frozen=True)
class Task:
    case: str
    """TOPIC/REFERENCE."""
    reference: ReferenceTimeline
    request: Request
    """The reference's range, dates and mean sentences a date, and the topic's keywords."""

    def articles(self, corpus: Corpus, margin: int | None) -> Corpus:
        """Those published within `margin` days of the range; all of them if it is `None`."""
        if margin is None:
            return corpus
        start, end = (date.fromisoformat(pick(self.reference)).toordinal() for pick in (min, max))
        first, last = max(start - margin, 1), min(end + margin, date.max.toordinal())
        return corpus.between(Period(date.fromordinal(first), date.fromordinal(last)))


def tasks_of(topic: TopicFolder) -> list[Task]:
    tasks = []
    for name, reference in topic.references.items():
        per_date = round(sum(map(len, reference.values())) / len(reference))
        request = Request(
            period=Period.parse(min(reference), max(reference)),
            dates=len(reference),
            per_date=min(max(per_date, 1), MAX_PER_DATE),
            step="day",
            focus=topic.keywords,
        )
        tasks.append(Task(f"{topic.name}/{name}", reference, request))
    return tasks


def story_of(topic: TopicFolder, notes: list[str], keep_leaks: bool) -> Story:
    """The protocol leaves titles unused, unless a document has nothing else."""
    import polars as pl

    documents = topic.documents(notes, keep_leaks=keep_leaks)
    return Story.read(documents.with_columns(title=pl.when(pl.col("text") == "").then("title")))
