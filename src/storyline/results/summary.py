"""Summaries and key phrases."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from storyline.results.base import OPTIONAL, Result
from storyline.results.quote import Quote


@dataclass(frozen=True)
class Explanation:
    """Why a sentence was chosen."""

    rank: int
    """Its place in the order of choosing, from 1."""
    score: float
    """On the method's own scale."""
    reasons: dict[str, float]
    """The largest parts of the score: features for MUSE, words for `auto` and `coverage`."""


@dataclass(frozen=True)
class Summary(Result):
    """Sentences in their original order."""

    renderer = "summary"

    sentences: tuple[Quote, ...]
    method: str
    words: int
    document: str | None = field(default=None, metadata=OPTIONAL)
    """The one document that it summarizes, when each has its own summary."""
    explanations: tuple[Explanation, ...] = field(default=(), metadata=OPTIONAL)
    """One for each sentence, if they were asked for."""
    note: str | None = field(default=None, metadata=OPTIONAL)
    """Why there are no sentences."""

    @property
    def text(self) -> str:
        """The sentences as one paragraph, without their sources."""
        return " ".join(" ".join(quote.text.split()) for quote in self.sentences)

    def to_rows(self) -> list[dict[str, Any]]:
        rows = [quote.to_dict() for quote in self.sentences]
        for row, why in zip(rows, self.explanations, strict=False):
            row.update(rank=why.rank, score=why.score, reasons=why.reasons)
        return rows


@dataclass(frozen=True)
class Keyword:
    phrase: str
    score: float
    """The best phrase has 1."""
    count: int
    """How many sentences have it."""


@dataclass(frozen=True)
class Keywords(Result):
    """Key phrases, best first."""

    renderer = "summary"

    keywords: tuple[Keyword, ...]
    document: str | None = field(default=None, metadata=OPTIONAL)

    def to_rows(self) -> list[dict[str, Any]]:
        owner = {} if self.document is None else {"document": self.document}
        return [owner | keyword for keyword in self.to_dict()["keywords"]]


Item = TypeVar("Item", Summary, Keywords)


@dataclass(frozen=True)
class Each(Result, Generic[Item]):
    """A summary, or key phrases, for each document. As JSON it is one object a line."""

    renderer = "each"

    documents: tuple[Item, ...]

    def __iter__(self) -> Iterator[Item]:
        return iter(self.documents)

    def __len__(self) -> int:
        return len(self.documents)

    def __getitem__(self, index: int) -> Item:
        return self.documents[index]

    def to_rows(self) -> list[dict[str, Any]]:
        return [row for result in self for row in result.to_rows()]
