"""What is new, as text and Markdown."""

from storyline.render.escape import csv_lines, csv_table, line, markdown
from storyline.render.quotes import counted, quote_markdown, quote_text, short_date
from storyline.results.topic import CatchUp, News


def headline(news: CatchUp) -> str:
    since = f" since {short_date(news.since)}" if news.since else ""
    documents = counted(news.documents, "document")
    if news.entries:
        return f"New{since}, from {documents}:" if since else f"The story so far, in {documents}:"
    return f"Nothing new{since}." + (f" Looked at {documents}." if news.documents else "")


def _rest(news: CatchUp) -> list[str]:
    if not news.unquoted or not news.since:
        return []
    rest = counted(news.unquoted, "other document")
    return [f"There is more in {rest}. To see it, give --since and more --words."]


def _heading(entry: News) -> str:
    return entry.topic + (f" ({short_date(entry.date)})" if entry.date else "")


def catchup_text(news: CatchUp) -> str:
    blocks = [
        "\n".join([line(_heading(entry)), *(quote_text(q, "  - ") for q in entry.sentences)])
        for entry in news.entries
    ]
    return "\n\n".join([headline(news), *blocks, *_rest(news)])


def catchup_markdown(news: CatchUp) -> str:
    blocks = [headline(news)]
    for entry in news.entries:
        blocks.append(f"## {markdown(_heading(entry))}")
        blocks.append("\n".join(f"- {quote_markdown(quote)}" for quote in entry.sentences))
    return "\n\n".join([*blocks, *_rest(news)])


def catchup_csv(news: CatchUp) -> str:
    rows = news.to_rows()
    return csv_table(rows) if rows else csv_lines([["date", "topic", "text", "document"]])


FORMATS = {"text": catchup_text, "md": catchup_markdown, "csv": catchup_csv}
