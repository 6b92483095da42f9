"""`storyline search`."""

from dataclasses import asdict, dataclass
from typing import Annotated, Literal

from cyclopts import Parameter

from storyline.cli.options import Inputs, Output, Reading, Scope, opened
from storyline.cli.output import emit, notify
from storyline.errors import UsageError
from storyline.render.escape import line

_HITS, _HITS_TO_CLUSTER = 10, 200


@Parameter(name="*", group="With --near")
@dataclass(frozen=True, kw_only=True)
class Thresholds:
    min_text: float = 0.1
    """The least similarity of text, from 0 to 1."""
    min_time: float = 0.0
    """The least similarity of time: 0.9 is within a tenth of the story's span."""
    min_names: int = 0
    """The fewest names that a neighbour must share."""
    same_source_type: bool = False
    """Only documents of the same type: news, blog, qa, post or mail."""


def search(
    *inputs: Inputs,
    query: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    limit: int | None = None,
    offset: int = 0,
    order: Literal["relevance", "date", "newest"] = "relevance",
    cluster: bool = False,
    near: str | None = None,
    format: Literal["text", "json", "md", "csv"] | None = None,
    output: Output = None,
    thresholds: Thresholds | None = None,
    scope: Scope | None = None,
    reading: Reading | None = None,
) -> None:
    """Ranked documents, each with its best sentence.

    Example: storyline search news.jsonl --query '"drinking water" boil OR bottled -tanker'

    Example: storyline search news.jsonl --near sample-07 --min-time 0.8

    Parameters
    ----------
    query
        Words that must all be there, "a phrase", this OR that, -not.
    limit
        How many hits to give: 10, or with --cluster 200.
    offset
        How many hits to skip.
    order
        The best first, the oldest first, or the newest first.
    cluster
        Group the hits under labels.
    near
        Give the neighbours of the document with this id.
    """
    if query is None and near is None and not cluster:
        raise UsageError("Say what to find: --query WORDS, or --near ID.")
    if near is None and thresholds:
        raise UsageError("The thresholds of a neighbourhood need --near ID.")
    if near is not None and (cluster or offset or order != "relevance"):
        raise UsageError("--near does not go with --cluster, --offset or --order.")
    if limit is None:
        limit = _HITS_TO_CLUSTER if cluster else _HITS
    with opened(inputs, reading, scope) as story:
        if near is None:
            hits = story.search(
                query or "", limit=limit, offset=offset, order=order, cluster=cluster
            )
        else:
            hits = story.where(query).near(near, limit=limit, **asdict(thresholds or Thresholds()))
    emit(hits, format, output, inputs)
    if hits.note and format == "csv":
        notify(line(hits.note))
