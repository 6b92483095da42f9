"""Any view of the explorer as an SVG file, for a slide or a page."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from html import escape

from storyline.errors import UsageError
from storyline.render.escape import line
from storyline.render.html import charts
from storyline.render.quotes import citation, counted, short_date
from storyline.render.timeline import date_label
from storyline.results.base import Result
from storyline.results.edits import Edits
from storyline.results.graph import StoryGraph
from storyline.results.hits import Hits
from storyline.results.quote import Quote
from storyline.results.reading import Overview
from storyline.results.timeline import Timeline
from storyline.results.topic import CatchUp, Topic

_WIDTH, _MARGIN, _TEXT, _LEADING = 900, 32, 230, 21
_LETTERS, _LABEL_LETTERS = 76, 22


def drawing(result: Result, title: str) -> str:
    if isinstance(result, StoryGraph):
        return result.render("svg")
    if isinstance(result, Overview):
        return charts.volume(result) or _sheet(title, [])
    return _sheet(title, list(_rows(result)))


def _rows(result: Result) -> Iterator[tuple[str, Sequence[Quote]]]:
    match result:
        case Timeline():
            yield from ((date_label(e.date, result.step), e.sentences) for e in result.entries)
            yield from ((f"Upcoming: {short_date(e.date)}", e.sentences) for e in result.upcoming)
        case Topic():
            for _, node in result.walk():
                yield f"{node.label}, {counted(node.documents, 'document')}", node.summary
        case CatchUp():
            yield from ((news.topic, news.sentences) for news in result.entries)
        case Hits():
            yield from ((hit.title or "", [hit.sentence]) for hit in result.hits)
        case Edits():
            yield from (("Hidden" * edit.hidden, [edit.sentence]) for edit in result.sentences)
        case _:
            raise UsageError("This result has no drawing.")


def _sheet(title: str, rows: Sequence[tuple[str, Sequence[Quote]]]) -> str:
    parts, y = [_text(title, _MARGIN, 48, 'font-size="22" font-weight="600"')], 96
    for label, quotes in rows:
        labels = _wrapped(label, _LABEL_LETTERS)
        for number, words in enumerate(labels):
            parts.append(_text(words, _MARGIN, y + number * _LEADING, 'font-weight="600"'))
        parts.append(f'<circle cx="{_TEXT - 18}" cy="{y - 5}" r="4" fill="#1d5f86"/>')
        below = y + len(labels) * _LEADING
        for quote in quotes:
            said = _wrapped(quote.display or quote.text, _LETTERS)
            remarks = [citation(quote), *_wrapped(quote.note or "", _LETTERS)]
            styles = ['font-family="Georgia, serif" font-size="16"'] * len(said)
            styles += ['font-size="12" fill="#6e6a62"'] * len(remarks)
            for words, style in zip(said + remarks, styles, strict=True):
                parts.append(_text(words, _TEXT, y, style))
                y += _LEADING
        y = max(y, below) + 14
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {y}" width="{_WIDTH}" '
            f'height="{y}" font-family="Helvetica, Arial, sans-serif" font-size="14">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            f'<path d="M{_TEXT - 18} 88V{max(y - 28, 88)}" stroke="#ddd8cd"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _wrapped(text: str, letters: int) -> list[str]:
    is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in text)
    return textwrap.wrap(line(text), letters // 2 if is_wide else letters)


def _text(words: str, x: int, y: int, style: str) -> str:
    # U+2068 and U+2069 let each line take the direction of its own script.
    return f'<text x="{x}" y="{y}" {style}>\u2068{escape(line(words))}\u2069</text>'
