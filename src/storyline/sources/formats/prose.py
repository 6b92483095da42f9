"""A file that is one document: text, Markdown, Word or PDF."""

import io
import re
import threading
from collections.abc import Iterator
from typing import Any

from storyline.sources import limits
from storyline.sources.columns import SOURCE_TYPE_WORDS, header_rank, plain
from storyline.sources.dates import date_in_name, parse_date
from storyline.sources.file import File, Record
from storyline.sources.formats.nexis import articles_of_paragraphs, is_nexis

_FRONT_MATTER = re.compile(
    r"(?s)(---|\+\+\+)[ \t\r]*\n(.{0,20000}?\n)(?:\1|\.\.\.)[ \t\r]*(?:\n|$)"
)
_HEADING = re.compile(r"\s*+# +(.+)\n?")
_PDFIUM = threading.Lock()  # It may not be called from two threads at once.


def dated(file: File, text: str, **fields: str | None) -> Record:
    """A date not given comes from the file's name, a line of its own at the top, or a folder's."""
    lines = [line.strip() for line in text[:1000].splitlines() if line.strip()][:4]
    alone = (line for line in lines if len(line.split()) <= 8 and not line.isdigit())
    name = "" if file.url else file.name
    fields["date"] = (
        fields.get("date")
        or date_in_name(re.split(r"[/\\]", name)[-1])
        or next(filter(None, (_date_line(line, file) for line in alone)), None)
        or date_in_name(name)
    )
    fields["url"] = fields.get("url") or file.url
    return Record(text=text, **fields)


def _date_line(line: str, file: File) -> str | None:
    """A line such as "Published: 14 May 2019", but no sentence that happens to hold a date."""
    date = line.partition(": ")[2] if re.match(r"(?i)(date|published|posted): ", line) else line
    words = re.findall(r"[^\W\d_]{4,}", date)
    is_date = len(words) <= 2 and re.search(r"\d{4}", date) and not re.search(r"[.!?。]$", date)
    return parse_date(date, file.options.date_order) if is_date else None


def read_text(file: File) -> Iterator[Record]:
    text, fields = file.text(limits.DOCUMENT_BYTES), {}
    if (front := _FRONT_MATTER.match(text)) and (settings := _settings(front[1], front[2])):
        text, fields = text[front.end() :].lstrip("\r\n"), _fields(settings, file)
    is_markdown = file.suffix in ("md", "markdown") or fields
    if is_markdown and "title" not in fields and (heading := _HEADING.match(text)):
        fields["title"] = heading[1].strip()
        text = text[heading.end() :].lstrip("\r\n")
    yield dated(file, text, **fields)


def _settings(fence: str, block: str) -> dict[Any, Any]:
    import tomllib

    import yaml

    try:
        settings = tomllib.loads(block) if fence == "+++" else yaml.load(block, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        # People write `title: Flood: day two`, which YAML does not allow.
        settings = dict(re.findall(r"(?m)^(\w+): +(.*\S)", block))
    return settings if isinstance(settings, dict) else {}


def _fields(settings: dict[Any, Any], file: File) -> dict[str, str | None]:
    values = {str(k): str(v) for k, v in settings.items() if v and not isinstance(v, list | dict)}
    fields: dict[str, str | None] = {}
    for field in ("id", "date", "title", "source", "source_type", "url"):
        if keys := [(rank, key) for key in values if (rank := header_rank(field, key))]:
            fields[field] = values[min(keys)[1]]
    fields["date"] = parse_date(fields.get("date"), file.options.date_order)
    fields["source_type"] = SOURCE_TYPE_WORDS.get(plain(fields.get("source_type") or ""))
    return fields


def read_word(file: File) -> Iterator[Record]:
    import docx
    from docx.text.paragraph import Paragraph

    document = docx.Document(io.BytesIO(file.content()))
    elements = document.element.body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
    paragraphs = [element for element in elements if _words_of(element).strip()]
    texts = [_words_of(element).strip() for element in paragraphs]
    if is_nexis(texts):
        yield from articles_of_paragraphs(texts, file)
        return
    style = Paragraph(paragraphs[0], document).style if paragraphs else None
    has_title = style is not None and str(style.name).startswith(("Title", "Heading"))
    title = texts.pop(0) if has_title else document.core_properties.title
    yield dated(file, "\n\n".join(texts), title=title)


def _words_of(paragraph: Any) -> str:
    """Tracked insertions count, which `paragraph.text` leaves out."""
    return "".join(run.text for run in paragraph.xpath("./w:r | ./*[not(self::w:moveFrom)]/w:r"))


def read_pdf(file: File) -> Iterator[Record]:
    import pypdfium2

    with _PDFIUM, pypdfium2.PdfDocument(file.content()) as pdf:
        pages = [page.get_textpage().get_text_range() for page in pdf]
        title = pdf.get_metadata_value("Title")
    # PDFium marks a hyphen at the end of a line with U+FFFE.
    text = "\n".join(pages).replace("\r\n", "\n").replace("\ufffe", "")
    if not text.strip():
        raise file.error("the PDF has no text, only pictures", "Run text recognition on it first.")
    is_made_up = re.search(r"(?i)^untitled$|^microsoft \w+ - |\.(docx?|pdf|indd|tex|dvi)$", title)
    yield dated(file, text, title=None if is_made_up else title)
