"""Search results as text and Markdown."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

from storyline.render.escape import csv_lines, csv_table, line, link, markdown
from storyline.render.graph import period_label
from storyline.render.quotes import citation, counted, short_date, wrap
from storyline.results.hits import Hit, Hits, Volume
from storyline.results.quote import Quote

_BARS = "·▁▂▃▄▅▆▇█"


def _summary(hits: Hits) -> str:
    if not hits.total:
        return hits.note or "Nothing was found."
    summary = counted(hits.total, "document") + (f" near {hits.near}" if hits.near else "")
    if hits.distinct < hits.total:
        summary += f", {hits.distinct:,} without copies"
    if len(hits.hits) < hits.distinct:
        summary += f"; {len(hits.hits):,} shown"
    if (first := hits.first_mention) and first.published:
        day = short_date(date.fromisoformat(first.published[:10]))
        summary += f". First mention: {day}, in document {first.document}"
    return f"{summary}."


def _sparkline(volume: Volume | None) -> str:
    if volume is None or len(volume.counts) < 2:
        return ""
    most = max(volume.counts)
    bars = "".join(_BARS[-(-count * (len(_BARS) - 1) // most)] for count in volume.counts)
    start = period_label(volume.starts[0], None)
    return f"By {volume.step} from {start}, up to {most:,}:\n{bars}"


def pieces(quote: Quote) -> Iterator[tuple[str, bool]]:
    """The text in turns, with whether each piece is a match."""
    end = 0
    for start, stop in quote.marks:
        yield quote.text[end:start], False
        yield quote.text[start:stop], True
        end = stop
    yield quote.text[end:], False


def _marked(quote: Quote, escape: Callable[[str], str], mark: str) -> str:
    # Escaping trims a piece, so the spaces at its ends are put back.
    return "".join(
        f"{mark}{escape(piece)}{mark}"
        if is_match
        else " " * piece[:1].isspace() + escape(piece) + " " * piece[-1:].isspace()
        for piece, is_match in pieces(quote)
    )


def _source(hit: Hit) -> str:
    source = citation(replace(hit.sentence, copies=hit.copies))
    if hit.sentence.source:
        source += f", document {hit.document}"
    if near := hit.near:
        source += f"; text {near.text:.2f}" + (
            "" if near.time is None else f", time {near.time:.2f}"
        )
        source += f"; shares {', '.join(near.names)}" if near.names else ""
    return line(source)


def _title(hit: Hit) -> str | None:
    """The title, unless the sentence is all of it."""
    return hit.title if hit.title and hit.title.strip() != hit.sentence.text else None


def _sections(hits: Hits) -> list[tuple[str, list[tuple[int, Hit]]]]:
    """Every hit with its rank; or under each cluster's label, its first few."""
    ranked = {hit.document: (rank, hit) for rank, hit in enumerate(hits.hits, 1)}
    return [
        (
            f"{cluster.label} ({counted(len(cluster.documents), 'document')})",
            [ranked[document] for document in cluster.documents[:3]],
        )
        for cluster in hits.clusters
    ] or [("", list(ranked.values()))]


def hits_text(hits: Hits) -> str:
    width = len(str(len(hits.hits)))

    def item(rank: int, hit: Hit) -> str:
        first, *rest = filter(
            None, [_title(hit), _marked(hit.sentence, line, "*"), f"[{_source(hit)}]"]
        )
        margin = f"{rank:>{width}}. "
        return "\n".join([wrap(first, margin), *(wrap(text, " " * len(margin)) for text in rest)])

    parts = [wrap(_summary(hits)), _sparkline(hits.over_time)]
    for label, ranked in _sections(hits):
        parts += [line(label), *(item(*each) for each in ranked)]
    return "\n\n".join(filter(None, parts))


def hits_markdown(hits: Hits) -> str:
    def item(hit: Hit) -> str:
        source, title = markdown(_source(hit)), _title(hit)
        if url := link(hit.sentence.url):
            source = f"[{source}]({url})"
        opening = f"*{markdown(title)}*: " if title else ""
        return f"- {opening}{_marked(hit.sentence, markdown, '**')} ({source})"

    parts = [markdown(_summary(hits))]
    for label, ranked in _sections(hits):
        parts += [label and f"## {markdown(label)}", "\n".join(item(hit) for _, hit in ranked)]
    return "\n\n".join(filter(None, parts))


def hits_csv(hits: Hits) -> str:
    return (
        csv_table(hits.to_rows())
        if hits.hits
        else csv_lines([["title", "score", "text", "document"]])
    )


FORMATS = {"text": hits_text, "md": hits_markdown, "csv": hits_csv}
