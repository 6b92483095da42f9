"""A saved or fetched web page: the article, without the site around it."""

import re
import warnings
from collections.abc import Iterator
from copy import copy
from typing import Any

from storyline.sources import limits
from storyline.sources.dates import date_in_name, parse_date
from storyline.sources.file import File, Record
from storyline.sources.markup import tree_of_html

with warnings.catch_warnings(action="ignore"):  # It warns that SOCKS proxies are not supported.
    import htmldate
    import trafilatura
    from trafilatura.metadata import extract_metadata

_PUBLISHED = (
    "//meta[@property='article:published_time' or @name='article:published_time'"
    " or @itemprop='datePublished']/@content | //time[@itemprop='datePublished']/@datetime"
)
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,60})"')
_ANY_TIME: dict[str, Any] = {
    "original_date": True,
    "min_date": "1900-01-01",
    "max_date": "2200-01-01",
}


def read_page(file: File) -> Iterator[Record]:
    markup = file.text(limits.DOCUMENT_BYTES)
    tree = tree_of_html(markup)
    if (elements := int(tree.xpath("count(//*)"))) > limits.PAGE_ELEMENTS:
        raise file.error(
            f"it has {elements:,} elements, over the limit of {limits.PAGE_ELEMENTS:,}"
        )
    saved_from = re.search(r"<!-- saved from url=\(\d+\)(\S+)", markup[:1000])
    url = file.url or (saved_from[1] if saved_from else None)
    about = _about(tree, url)
    title = about.title
    date = (
        _stated_date(tree, markup)
        or htmldate.find_date(tree, extensive_search=False, url=about.url, **_ANY_TIME)
        or (None if file.url else date_in_name(file.name))
        or _guessed_date(tree)
    )
    text = trafilatura.extract(tree, include_comments=False, fast=True) or ""
    paragraphs = [line.strip() for line in text.split("\n") if line.strip()]
    if not paragraphs:
        raise file.error("the page has no article text")
    yield Record(
        date=parse_date(date),
        title=title,
        text="\n\n".join(paragraphs[paragraphs[0] == title and len(paragraphs) > 1 :]),
        source=about.sitename,
        source_type="blog" if re.search(r'"@type"\s*:\s*"BlogPosting"', markup) else "news",
        url=file.url or about.url,
    )


def _stated_date(tree: Any, markup: str) -> str | None:
    """The publisher's own statement keeps the hour and the offset, which htmldate drops."""
    stated = [*tree.xpath(_PUBLISHED), *_LINKED_DATA_DATE.findall(markup)[:1]]
    return next(filter(None, map(parse_date, stated)), None)


def _guessed_date(tree: Any) -> str | None:
    """The wide search ends by making 1 January out of any year, such as a copyright notice's."""
    date = htmldate.find_date(tree, extensive_search=True, **_ANY_TIME)
    return None if not date or date.endswith("-01-01") else date


def _about(tree: Any, url: str | None) -> Any:
    """Title, site and address. Given the whole page, trafilatura would also look for much else."""
    outline = tree_of_html("<html><head></head><body>")
    for element in tree.iter("title", "meta", "link", "base", "h1", "script"):
        if element.tag != "script" or "json" in element.get("type", ""):
            outline[element.tag == "h1"].append(copy(element))
    return extract_metadata(outline, url, _ANY_TIME | {"extensive_search": False})
