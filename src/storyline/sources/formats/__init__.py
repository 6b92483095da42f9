"""One module a format. `recognise` says which one a file needs, and imports only that."""

import re
from importlib import import_module
from typing import NamedTuple, cast

from storyline.sources.file import File, NotDocuments, Reader


class Format(NamedTuple):
    name: str
    location: str
    slow: bool = False
    """Whether a file takes long enough to be worth sending to another process."""

    @property
    def reader(self) -> Reader:
        module, function = self.location.split(".")
        return cast(Reader, getattr(import_module(f"{__name__}.{module}"), function))


CSV = Format("a table", "delimited.read_delimited")
JSON = Format("JSON", "json_files.read_json")
JSON_LINES = Format("JSON Lines", "json_files.read_json_lines")
WORKBOOK = Format("a workbook", "workbooks.read_workbook")
PARQUET = Format("Parquet", "workbooks.read_parquet")
TEXT = Format("text", "prose.read_text")
WORD = Format("a Word document", "prose.read_word", slow=True)
PDF = Format("a PDF", "prose.read_pdf", slow=True)
PAGE = Format("a web page", "pages.read_page", slow=True)
FEED = Format("a feed", "feeds.read_feed")
MAIL = Format("mail", "mail.read_mail")
NEXIS_TEXT = Format("a Nexis download", "nexis.read_nexis_text")
NEXIS_HTML = Format("a Nexis download", "nexis.read_nexis_html")
FACTIVA_HTML = Format("a Factiva download", "factiva.read_factiva_html")
FACTIVA_XML = Format("a Factiva download", "factiva.read_factiva_xml")
X_ARCHIVE = Format("an X archive", "x_archive.read_x_archive")
# These lead to other files, so `walking` and `fetching` deal with them.
ZIP, TAR, WARC = Format("a zip archive", ""), Format("a tar archive", ""), Format("a WARC file", "")
ADDRESSES, OPML = Format("a list of addresses", ""), Format("OPML", "")

_SIGNATURES = {b"%PDF-": PDF, b"PAR1": PARQUET, b"PK\3\4": ZIP, b"WARC/": WARC}
_NOT_PROSE = set(
    ("css js mjs map svg py sh bat ini cfg toml yml yaml lock xsl xsd cdx pem").split()
)
_PAGE_STARTS = set(b"head meta title body main article section div table h1 p".split())
_ROOT = re.compile(rb"(?s)(?>\s|<\?.*?>|<!--.*?-->|<!(?:[^>\[]|\[.*?\])*+>)*+<(?:\w+:)?([\w.-]+)")
_JSON_START = re.compile(rb'(?:\[\s*)*+(?:\{\s*(?:"(?:[^"\\]|\\.)*+"\s*:|\})|(?<=[\[\s])["\]])')
_NEXT_LINE_OBJECT = re.compile(rb"\}[ \t\r]*\n\s*\{")
_MAIL_START = re.compile(rb"(?:From \S+ .*\n)?((?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+){2,}+)")
_ADDRESS_LINE = re.compile(rb"(?i)\s*(?:https?://\S+\s*|#.*|urls?\s*)?")
NEXIS_MARK = r"(?:\d+ (?:of|de|van|sur) \d+ DOCUMENT(?:O?S|EN)?|Do[ck]ument \d+ (?:von|de) \d+)"


def recognise(file: File) -> Format:
    """Go by the content. The name settles only what the content leaves open."""
    head, suffix = file.head.lstrip(), file.suffix
    for signature, found in _SIGNATURES.items():
        if head.startswith(signature):
            return found
    if file.head[257:262] == b"ustar":
        return TAR
    if head.startswith(b"\xd0\xcf\x11\xe0") and suffix not in ("doc", "msg", "ppt", "db"):
        return WORKBOOK
    if head.startswith(b"{\\rtf") or (suffix in ("doc", "msg") and head.startswith(b"\xd0\xcf")):
        raise file.error("this format is not read", "Save it as docx, eml or text.")
    if head.startswith(b"window.YTD."):
        return X_ARCHIVE
    if _JSON_START.match(head):
        first_line = head.partition(b"\n")[0].rstrip()
        one_a_line = first_line.endswith(b"}") and _NEXT_LINE_OBJECT.search(head)
        named = suffix in ("jsonl", "ndjson") and first_line != b"{"
        if head.startswith(b"{") and (one_a_line or named):
            return JSON_LINES
        if head.startswith(b"{") or suffix not in ("csv", "tsv", "txt", "md") or b"{" in head[:20]:
            return JSON
    if found_markup := _markup(head, file):
        return found_markup
    if suffix in ("jsonl", "ndjson", "json"):
        return JSON if suffix == "json" else JSON_LINES
    if suffix in _NOT_PROSE or _is_binary(head):
        if suffix in ("pdf", "docx", "xlsx", "ods", "parquet", "zip", "csv"):
            raise file.error(f"it is damaged, or not the {suffix} file that its name says")
        raise NotDocuments("it is not in a format that holds documents", file.name)
    return _plain(head, file)


def _is_binary(head: bytes) -> bool:
    start = head[:4096]
    controls = len(start) - len(start.translate(None, bytes([*range(1, 9), *range(14, 27)])))
    return controls > 2 + len(start) / 100 or start.count(0) > 8 + len(start) * 0.6


def _markup(head: bytes, file: File) -> Format | None:
    if not (root := _ROOT.match(head)):
        return PAGE if file.suffix in ("html", "htm") and b"</" in head else None
    tag = root[1].lower()
    if tag in (b"rss", b"feed", b"rdf"):
        return FEED
    if tag == b"opml":
        return OPML
    if b"ppsarticle" in head.lower():
        return FACTIVA_XML
    is_page = tag == b"html" or b"<!doctype html" in head[:1000].lower()
    if not is_page and (file.suffix == "xml" or head.startswith(b"<?xml")):
        raise NotDocuments("this XML is neither a feed nor a Factiva download", file.name)
    if not is_page and (
        file.suffix in ("txt", "md", "csv", "tsv", *_NOT_PROSE) or b"</" not in head
    ):
        return None
    if not is_page and tag not in _PAGE_STARTS and file.suffix not in ("html", "htm"):
        return None
    if re.search(rb"<DOCFULL>|LXNComment", head):
        return NEXIS_HTML
    if re.search(rb"""<title>\s*Factiva|class=["']article \w\wArticle""", head):
        return FACTIVA_HTML
    return PAGE


def _plain(head: bytes, file: File) -> Format:
    lines = head.splitlines()[:200]
    if re.search(rb"(?mi)^ *https?://", head) and all(map(_ADDRESS_LINE.fullmatch, lines)):
        return ADDRESSES
    if file.suffix in ("csv", "tsv", "tab"):
        return CSV
    if file.suffix in ("md", "markdown"):
        return TEXT
    headers = _MAIL_START.match(head)
    if headers and len(re.findall(rb"(?im)^(?:from|date|message-id|received):", headers[1])) > 1:
        return MAIL
    if file.suffix in ("eml", "mbox"):
        return MAIL
    if re.search(rf"(?m)^[ \t]*+(?:{NEXIS_MARK}|Body)[ \t\r]*$".encode(), head):
        return NEXIS_TEXT
    from storyline.sources.formats.delimited import looks_like_table

    return CSV if file.options.text_column or looks_like_table(head) else TEXT
