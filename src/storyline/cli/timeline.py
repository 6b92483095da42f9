from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from storyline.cli.options import Inputs, Output, Reading, Selection, opened
from storyline.cli.output import emit
from storyline.errors import UsageError


def timeline(
    *inputs: Inputs,
    method: Literal["events", "facts", "updates"] = "events",
    dates: int | None = None,
    per_date: int | None = None,
    step: Literal["auto", "hour", "day", "week", "month", "year"] = "auto",
    focus: Annotated[list[str] | None, Parameter(allow_leading_hyphen=True)] = None,
    weights: Path | None = None,
    compact: bool = False,
    detector: Literal["calibrated", "ratio", "divergence"] = "calibrated",
    threshold: float | None = None,
    format: Literal["text", "json", "md", "csv", "timelinejs"] | None = None,
    output: Output = None,
    selection: Selection | None = None,
    reading: Reading | None = None,
) -> None:
    """What happened and when, in cited sentences.

    --from and --to bound the entries. Later documents that look back still count as evidence.

    Examples:
      storyline timeline news.jsonl
      storyline timeline news.jsonl --from 2025-03 --to 2025-03 --dates 5 --per-date 2
      storyline timeline news.jsonl --focus inquiry -o inquiry.md

    Parameters
    ----------
    method
        events: the days that mattered. facts: the sentences behind each period's story graph.
        updates: a summary whenever a topic changes.
    dates
        The most entries to give. Unless given, it grows with the story.
    per_date
        The most sentences in an entry.
    step
        The time that one entry covers. auto gives hours for a fast stream.
    focus
        Quote only sentences that contain this, in any case. Repeat it for several.
    weights
        A file from storyline train timeline, in place of the weights that ship.
    compact
        Drop side clauses from long English sentences, and show each cut with "…".
    detector
        What notices a change, for updates: calibrated, ratio (Ming et al.) or divergence (Sumblr).
    threshold
        For updates, the detector's ratio. Higher gives fewer.
    format
        Unless given, the one that the name of --output suggests, or else text.
    """
    if method != "updates" and (threshold is not None or detector != "calibrated"):
        raise UsageError("--detector and --threshold go with --method updates.")
    with opened(inputs, reading, selection) as story:
        result = story.timeline(
            method,
            dates=dates,
            per_date=per_date,
            step=step,
            focus=focus,
            weights=weights,
            compact=compact,
            detector=detector,
            threshold=threshold,
        )
    emit(result, format, output, inputs)
