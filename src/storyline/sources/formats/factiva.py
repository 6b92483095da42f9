"""Downloads from Factiva, as HTML (with or without the field codes) and as XML."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from storyline.sources.dates import parse_date
from storyline.sources.file import File, Record
from storyline.sources.markup import tree_of_html

_WORD_COUNT = re.compile(r"[\d,. ]+ [^\W\d]+")


def _line(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def _of_class(element: Any, name: str) -> list[Any]:
    return list(element.xpath(".//*[contains(concat(' ', @class, ' '), $name)]", name=name))


def read_factiva_html(file: File) -> Iterator[Record]:
    for article in _of_class(tree_of_html(file.text()), " article "):
        if _of_class(article, " article "):
            continue
        rows = (row.findall("td") for row in article.iter("tr"))
        fields = {_line(cells[0]): _line(cells[1]) for cells in rows if len(cells) == 2}
        if "PD" not in fields:
            fields = _unlabelled(article)
        headline = _of_class(article, "Headline ")
        paragraphs = map(_line, _of_class(article, " articleParagraph "))
        day = fields.get("PD")
        yield Record(
            id=fields.get("AN", "").rpartition(" ")[2],
            date=parse_date(f"{day} {fields.get('ET', '')}") or parse_date(day),
            title=fields.get("HD") or (_line(headline[0]) if headline else None),
            text="\n\n".join(filter(None, paragraphs)),
            source=fields.get("SN"),
            source_type="news",
        )


def _unlabelled(article: Any) -> dict[str, str]:
    """Without codes the lines keep their order: word count, date, perhaps a time, outlet."""
    lines = [line for line in map(_line, article.iterchildren("div")) if line]
    after = next((n + 1 for n, line in enumerate(lines) if _WORD_COUNT.fullmatch(line)), 0)
    at = next((n for n in range(after, len(lines)) if parse_date(lines[n])), len(lines))
    has_time = any(re.match(r"\d\d?:\d\d", line) for line in lines[at + 1 : at + 2])
    fields = dict(zip(["PD", "ET", "SN"] if has_time else ["PD", "SN"], lines[at:], strict=False))
    for line in map(_line, article.iterchildren("p")):
        if re.fullmatch(r"\w+ \w{25}", line):
            fields["AN"] = line
    return fields


def read_factiva_xml(file: File) -> Iterator[Record]:
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    try:
        root = etree.fromstring(file.content(), parser)
    except etree.XMLSyntaxError as error:
        raise file.error(f"it is not valid XML ({error})") from error
    for article in [] if root is None else root.iter("{*}article"):

        def field(path: str, article: Any = article) -> str | None:
            found = article.find(path)
            return None if found is None else _line(found)

        parts = [*article.iter("{*}leadParagraph", "{*}tailParagraphs")]
        paragraphs = [p for part in parts for p in part.findall("{*}paragraph") or [part]]
        yield Record(
            id=field("{*}accessionNo"),
            date=parse_date(field("{*}publicationDate")),
            title=field("{*}headline"),
            text="\n\n".join("".join(p.itertext()).strip() for p in paragraphs),
            source=field("{*}sourceName"),
            source_type="news",
        )
