"""The sources that a story follows, and how each is doing."""

from collections.abc import Iterable
from datetime import datetime

from storyline.render.escape import line
from storyline.results.follows import Followed, Follows


def _time(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC" if moment else "never"


def source_lines(sources: Iterable[Followed]) -> list[str]:
    lines = []
    for source in sources:
        details = {
            "feed": source.feed,
            "only": source.query,
            "articles": source.full_text and "in full",
            "last success": _time(source.last_success),
            "last error": source.last_error
            and f"{_time(source.last_error_time)}, {source.last_error}",
            "not before": source.not_before and _time(source.not_before),
        }
        lines.append(line(source.source))
        lines += [f"  {name}: {line(value)}" for name, value in details.items() if value]
    return lines


def _text(follows: Follows) -> str:
    lines = source_lines(follows.sources) or ["This story follows nothing."]
    return "\n".join([*lines, *map(line, follows.problems)])


FORMATS = {"text": _text}
