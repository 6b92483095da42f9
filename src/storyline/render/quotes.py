"""How a quotation and its source are written, in every result."""

import shutil
import textwrap
from datetime import date

from storyline.render.escape import line, link, markdown
from storyline.results.quote import Quote

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()


def short_date(day: date) -> str:
    """As "20 Apr 2010", whatever the locale."""
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def wrap(text: str, first: str = "", rest: str | None = None) -> str:
    """Fill the terminal's width, with `first` before the first line and `rest` before others."""
    return textwrap.fill(
        line(text),
        width=max(min(shutil.get_terminal_size((100, 24)).columns, 100), len(first) + 20),
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_on_hyphens=False,
        break_long_words=False,
    )


def citation(quote: Quote) -> str:
    parts = [quote.source or f"document {quote.document}"]
    if quote.published:
        parts.append(short_date(date.fromisoformat(quote.published[:10])))
    if quote.copies > 1:
        parts.append(f"{quote.copies:,} copies")
    return line(", ".join(parts))


def quote_text(quote: Quote, first: str = "") -> str:
    """The sentence and its citation, wrapped under the prefix `first`."""
    text = wrap(f"{quote.display or quote.text} [{citation(quote)}]", first)
    return f"{text}\n{wrap(f'Note: {quote.note}', ' ' * len(first))}" if quote.note else text


def quote_markdown(quote: Quote) -> str:
    text, cited = markdown(quote.display or quote.text), markdown(citation(quote))
    if quote.strong:
        text = f"**{text}**"
    if url := link(quote.url):
        cited = f"[{cited}]({url})"
    return f"{text} ({cited})" + (f" *Note: {markdown(quote.note)}*" if quote.note else "")


FORMATS = {"text": quote_text, "md": quote_markdown}
