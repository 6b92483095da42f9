"""Downloads from LexisNexis (text and HTML) and from Nexis Uni (Word)."""

import re
from collections.abc import Iterator

from storyline.sources.dates import parse_date
from storyline.sources.file import File, Record
from storyline.sources.formats import NEXIS_MARK
from storyline.sources.markup import text_of_html

_START = re.compile(rf"(?m)^[^\S\n]*+{NEXIS_MARK}[^\S\n]*$")
_END = re.compile(r"End of Document|Ende des Dokuments|Fin du document|Fin del documento")
_BODY = ("Body", "Textkörper", "Corps", "Texte", "Cuerpo")
_BEFORE_BODY = re.compile(
    r"(?i)(?:byline|section|length|dateline|highlight|source|author|autor|auteur|rubrik|rubrique"
    r"|länge|longueur|origine-depeche|sección|longitud) ?:"
)
_AFTER_BODY = re.compile(
    r"(?:(?i:load-date|publication-type|journal-code|correction-date|document-type|date-chargement)"
    r"|LANGUAGE|GRAPHIC|GRAFIK|SPRACHE|LANGUE|UPDATE(?=: \d+\. )|SUBJECT|URL|CORRECTION) ?:"
    r"|(?:Classification|Graphic)$"
)


def _paragraphs(text: str) -> list[str]:
    return [piece.strip() for piece in re.split(r"\n[^\S\n]*+\n", text) if piece.strip()]


def _one_line(paragraph: str) -> str:
    return " ".join(paragraph.split())


def _date(paragraph: str) -> str | None:
    """The first line may go on to name the edition: "May 14, 2019, Tuesday, 2nd Edition"."""
    line = paragraph.partition("\n")[0]
    day = re.match(r"(?:\D{0,25}\d\d?\D{1,25}\d{4}\b)", line)
    if not day or len(re.findall(r"[^\W\d_]{3,}", day[0])) > 2:
        return None
    return parse_date(line) or parse_date(day[0])


def _body(paragraphs: list[str]) -> tuple[str, str | None]:
    """The article's text, and the day on which it was loaded."""
    end = next((n for n, p in enumerate(paragraphs) if _AFTER_BODY.match(p)), len(paragraphs))
    if end == len(paragraphs) and end and paragraphs[-1].startswith("Copyright "):
        end -= 1
    loaded = next((p[10:] for p in paragraphs[end:] if p.lower().startswith("load-date:")), None)
    return "\n\n".join(paragraphs[:end]), parse_date(loaded)


def articles_of_text(text: str) -> Iterator[Record]:
    """The older layout: a numbered mark, outlet, date, headline, fields, text, more fields."""
    for article in _START.split(text.replace("\r\n", "\n"))[1:]:
        paragraphs = _paragraphs(article)
        at = next((n for n, p in enumerate(paragraphs[:6]) if n and _date(p)), 0)
        outlets = [p for p in paragraphs[: at or 1] if not p.startswith("Copyright")]
        rest = paragraphs[at + 1 :]
        fields = [n for n, paragraph in enumerate(rest[:10]) if _BEFORE_BODY.match(paragraph)]
        title = rest[: fields[0] if fields else 1]
        start = fields[0] if fields else 1
        while start in fields:
            start += 1
        body, loaded = _body(rest[start:])
        yield Record(
            date=_date(paragraphs[at]) if at else loaded,
            title=_one_line(" ".join(title)),
            text=body,
            source=_one_line(outlets[0].partition("\n")[0]) if outlets else None,
            source_type="news",
        )


def is_nexis(paragraphs: list[str]) -> bool:
    return any(map(_END.fullmatch, paragraphs)) and any(p in _BODY for p in paragraphs)


def articles_of_paragraphs(paragraphs: list[str], file: File) -> Iterator[Record]:
    """The newer layout: headline, outlet, date, fields, "Body", text, "End of Document"."""
    ends = [n for n, paragraph in enumerate(paragraphs) if _END.fullmatch(paragraph)]
    for start, end in zip([-1, *ends], [*ends, len(paragraphs)], strict=True):
        article = paragraphs[start + 1 : end]
        if (opening := next((n for n, p in enumerate(article) if p in _BODY), None)) is None:
            if article and end < len(paragraphs):
                file.skip(f"the article {article[0][:60]!r} has no body")
            continue
        # A cover page may come before the first article, so look back from the fields.
        head = article[:opening]
        last = next((n for n, p in enumerate(head) if _BEFORE_BODY.match(p)), opening)
        at = next((n for n in range(last - 1, 0, -1) if _date(head[n])), None)
        body, loaded = _body(article[opening + 1 :])
        title, source = [None, None, *(head[:2] if at is None else head[:at])][-2:]
        yield Record(
            date=loaded if at is None else _date(head[at]),
            title=title and _one_line(title),
            text=body,
            source=source,
            source_type="news",
        )


def read_nexis_text(file: File) -> Iterator[Record]:
    from storyline.sources.formats.prose import dated

    text = file.text()
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if _START.search(text):
        return articles_of_text(text)
    return articles_of_paragraphs(lines, file) if is_nexis(lines) else iter([dated(file, text)])


def read_nexis_html(file: File) -> Iterator[Record]:
    return articles_of_text(text_of_html(file.text()))
