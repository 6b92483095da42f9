"""The topic tree as text and Markdown."""

from collections.abc import Iterator, Sequence

from storyline.render.escape import line, markdown
from storyline.render.quotes import counted, quote_markdown, quote_text, wrap
from storyline.results.topic import Topic

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 16
_SOURCES_SHOWN = 3


def sparkline(counts: Sequence[int]) -> str:
    """Counts as bars, pooled to fit. A dot is a period with nothing in it.

    >>> sparkline([0, 1, 4, 8])
    '·▁▄█'
    """
    size = -(-len(counts) // _WIDTH) or 1
    pooled = [sum(counts[at : at + size]) for at in range(0, len(counts), size)]
    return "".join(_BARS[(8 * count - 1) // max(pooled)] if count else "·" for count in pooled)


def _facts(topic: Topic) -> str:
    sources = [f"{name} {count:,}" for name, count in topic.sources.items()]
    if len(sources) > _SOURCES_SHOWN:
        sources[_SOURCES_SHOWN:] = [f"{len(sources) - _SOURCES_SHOWN:,} more"]
    documents = counted(topic.documents, "document")
    if len(sources) > 1:
        documents += f" ({', '.join(sources)})"
    parts = [documents, sparkline(topic.activity), "active" * topic.active]
    return "  ".join(filter(None, parts))


def _lines(topic: Topic, branch: str, trunk: str) -> Iterator[str]:
    aliases = f" (also {', '.join(topic.aliases)})" if topic.aliases else ""
    yield f"{branch}{line(topic.label + aliases)}: {line(_facts(topic))}"
    margin = trunk + ("│ " if topic.children else "  ")
    blocks = [
        quote_text(quote, " " * len(margin) + ("* " if quote.strong else "- "))
        for quote in topic.summary
    ]
    if topic.members:
        blocks.append(wrap(f"Members: {', '.join(topic.members)}", " " * len(margin)))
    yield from (margin + row[len(margin) :] for block in blocks for row in block.split("\n"))
    for child in topic.children:
        last = child is topic.children[-1]
        if blocks:
            yield f"{trunk}│"
        yield from _lines(child, trunk + ("└─ " if last else "├─ "), trunk + "│ "[last] + "  ")


def topics_text(topic: Topic) -> str:
    return "\n".join(_lines(topic, "", ""))


def topics_markdown(topic: Topic) -> str:
    blocks = []
    for depth, node in topic.walk():
        aliases = f"Also {', '.join(node.aliases)}. " if node.aliases else ""
        blocks += [
            f"{'#' * min(depth + 1, 6)} {markdown(node.label)}",
            markdown(aliases + _facts(node)),
            "\n".join(f"- {quote_markdown(quote)}" for quote in node.summary),
            markdown(f"Members: {', '.join(node.members)}") if node.members else "",
        ]
    return "\n\n".join(filter(None, blocks))


FORMATS = {"text": topics_text, "md": topics_markdown}
