"""What a story holds, as a short list."""

from collections.abc import Mapping

from storyline.render.follows import source_lines
from storyline.render.quotes import short_date, wrap
from storyline.results.info import Info

_SHOWN = 8


def _text(info: Info) -> str:
    dates = (
        f"{short_date(info.start)} to {short_date(info.end)}" if info.start and info.end else "none"
    )
    suspect = f" ({_some(list(info.suspect))})" if info.suspect else ""
    lines = {
        "Documents": f"{info.documents:,} ({info.sentences:,} sentences, {info.words:,} words)",
        "Dates": dates,
        "Sources": _counts(info.sources),
        "Types": _counts(info.source_types),
        "Languages": _counts(info.languages),
        "Copies": f"{info.copies:,}",
        "Undated": f"{info.undated:,}",
        "Suspect": f"{len(info.suspect):,}{suspect}",
        "Rewritten": f"{info.rewritten:,}",
        "Skipped": f"{info.skipped:,} in the latest reading",
    }
    told = [wrap(value, f"{name:<11}") for name, value in lines.items()]
    if info.follows:
        told += ["Following", *(f"  {line}" for line in source_lines(info.follows))]
    return "\n".join(told)


def _counts(counts: Mapping[str, int]) -> str:
    return _some([f"{name} {count:,}" for name, count in counts.items()]) or "none"


def _some(items: list[str]) -> str:
    more = f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return ", ".join(items[:_SHOWN]) + more


FORMATS = {"text": _text}
