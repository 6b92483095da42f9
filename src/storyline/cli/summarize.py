"""`storyline summarize`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from storyline.cli.options import Inputs, Output, Reading, Scope, opened
from storyline.cli.output import emit, notify
from storyline.errors import UsageError

if TYPE_CHECKING:
    from storyline.results.base import Result


def summarize(
    *inputs: Inputs,
    method: str | None = None,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    fill: bool = False,
    each: bool = False,
    query: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    known: list[Path] | None = None,
    keywords: int | None = None,
    explain: bool = False,
    model: str | None = None,
    seed: int = 0,
    format: Literal["text", "json", "md", "csv"] | None = None,
    output: Output = None,
    scope: Scope | None = None,
    reading: Reading | None = None,
) -> None:
    """A cited summary of one document or many, in any language.

    Example: storyline summarize articles.csv --words 150 --query "who pays for the repairs"

    Parameters
    ----------
    method
        auto (the default), muse, lead, random, lexrank, textrank, textrank-backward, centroid,
        dsdr, dsdr-nonnegative, sum-lda, kl, lsa or coverage.
    words
        At most this many words; 100 when no limit is given.
    sentences
        At most this many sentences.
    ratio
        At most this share of the text's words, such as 0.2.
    fill
        Use every word of the budget, by cutting the last sentence chosen.
    each
        One summary for each document.
    query
        A question, or some words, to focus on.
    known
        What you have already read, to leave out: documents, a story or a saved summary. Repeatable.
    keywords
        Give this many key phrases instead of sentences.
    explain
        Show why each sentence was chosen.
    model
        A file from `storyline train`, or a shipped model such as muse-ar.
    seed
        For the random method.
    format
        With --each, json is one object a line.
    """
    from storyline.results.summary import Summary
    from storyline.story import Story

    limits = {"words": words, "sentences": sentences, "ratio": ratio, "fill": fill}
    options: dict[str, Any] = {"method": method, "model": model, "explain": explain, **limits}
    if keywords is not None and (given := [name for name, value in options.items() if value]):
        raise UsageError(f"--keywords gives phrases, so --{given[0]} does not go with it.")
    focus = {"query": query, "known": Story.read(*known) if known else None}
    result: Result
    with opened(inputs, reading, scope) as story:
        if keywords is not None:
            result = (story.keywords_each if each else story.keywords)(keywords, **focus)
        else:
            result = (story.summarize_each if each else story.summarize)(
                seed=seed, **options, **focus
            )
    emit(result, format, output, [*inputs, *(known or ()), *filter(None, [model])])
    if isinstance(result, Summary) and result.note and (output or format == "csv"):
        notify(result.note)
