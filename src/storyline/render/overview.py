"""The volume of documents over time, as a table."""

from storyline.render.timeline import date_label
from storyline.results.reading import Overview


def _rows(overview: Overview) -> list[tuple[str, int]]:
    periods = zip(overview.starts, overview.counts, strict=True)
    return [(date_label(start, overview.step), count) for start, count in periods if count]


def overview_text(overview: Overview) -> str:
    return "\n".join(f"{label:>20}  {count:,}" for label, count in _rows(overview))


def overview_markdown(overview: Overview) -> str:
    rows = (f"| {label} | {count:,} |" for label, count in _rows(overview))
    return "\n".join(["| Period | Documents |", "| --- | ---: |", *rows])


FORMATS = {"text": overview_text, "md": overview_markdown}
