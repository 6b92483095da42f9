"""A saved page (HTML, wikitext, Markdown or plain text) as a row of headings, items and prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

_IS_HTML = re.compile(r"<(?:html|body|p|ul|ol|dl|table|h[1-6])[\s>]", re.I)
_IS_WIKITEXT = re.compile(r"^==.+==\s*$|^\{\||\[\[[^\[\]\n]+\]\]|\{\{|<ref[\s>]|'''", re.M)
_FOOTNOTE = re.compile(r"\[(?:\d+|[a-z]|note \d+|edit(?: source)?|[a-z ]+ needed)\]")
_CLUTTER_TAGS = ("script", "style", "nav", "footer", "figcaption", "noscript")
_CLUTTER_CLASSES = {
    "reference", "references", "reflist", "mw-editsection", "infobox", "navbox", "sidebar", "toc",
    "hatnote", "thumb", "noprint", "sortkey", "catlinks", "metadata",
}  # fmt: skip
_HEADINGS = {"title": 0, **{f"h{level}": level for level in range(1, 7)}}
_INLINE = {"a", "abbr", "b", "bdi", "cite", "em", "font", "i", "small", "span", "strong", "sub",
           "sup", "time", "u", "q", "mark", "code", "img", "wbr", "link", "meta"}  # fmt: skip
_DASH_TEMPLATES = {"ndash", "mdash", "snd", "spnd", "spaced ndash", "dash", "–"}
_DATE_TEMPLATES = {"dts", "date", "start date", "date table sorting", "nowrap", "nobr"}


@dataclass(frozen=True)
class Block:
    kind: Literal["heading", "item", "prose", "wrapped", "row"]
    """A line of plain text that may go on from the line above is `wrapped`."""
    cells: tuple[str, ...]
    """Its text. Only a table's row has more than one."""
    level: int = 0
    """The rank of a heading, or how deep an item is in lists."""


def read_blocks(page: str) -> Iterator[Block]:
    is_document = re.match(r"\s*<(?:!doctype|html|\?xml)", page, re.I)
    if _IS_WIKITEXT.search(page) and not is_document:
        blocks = _lines(_plain_wikitext(page), "[*#:;]+", wraps=False)
    elif is_document or _IS_HTML.search(page):
        blocks = _html(page)
    else:
        blocks = _lines(_plain_markdown(page), r"\s*[-*+•] ", wraps=True)
    for block in blocks:
        cells = tuple(" ".join(_FOOTNOTE.sub("", cell).split()) for cell in block.cells)
        if any(cells):
            yield Block(block.kind, cells, block.level)


def _html(page: str) -> Iterator[Block]:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(page.encode(), parser)
    if root is None:
        return
    for element in list(root.iterfind(".//body//*")):
        hidden = "display:none" in element.get("style", "").replace(" ", "")
        if hidden or element.tag in _CLUTTER_TAGS or _CLUTTER_CLASSES & set(element.classes):
            element.drop_tree()
        elif element.tag not in _INLINE:
            element.tail = f" {element.tail or ''}"
    yield from _elements(root, 0)


def _elements(element: Any, depth: int) -> Iterator[Block]:
    if element.tag in _HEADINGS:
        yield Block("heading", (element.text_content(),), _HEADINGS[element.tag])
    elif element.tag == "tr" and element.find(".//table") is None:
        yield Block("row", tuple(cell.text_content() for cell in element))
    elif element.tag not in _CLUTTER_TAGS:
        depth += element.tag in ("li", "dt", "dd")
        text = element.text or ""
        for child in [*element, None]:
            if child is not None and child.tag in _INLINE:
                text += child.text_content() + (child.tail or "")
                continue
            yield Block("item" if depth else "prose", (text,), depth)
            if child is not None:
                yield from _elements(child, depth)
                text = child.tail or ""


def _lines(text: str, bullet: str, *, wraps: bool) -> Iterator[Block]:
    is_open = False
    for line in text.splitlines():
        heading = re.match(r"(={1,6})([^=].*)", line) if line.rstrip().endswith("=") else None
        if heading:
            block = Block("heading", (heading[2].rstrip("= \t"),), len(heading[1]))
        elif marks := re.match(bullet, line):
            block = Block("item", (line[marks.end() :],), len(marks[0]))
        elif "\t" in line.lstrip():
            block = Block("row", tuple(line.split("\t")))
        else:
            block = Block("wrapped" if wraps and is_open else "prose", (line,))
        is_open = block.kind not in ("heading", "row") and any(
            map(str.isalnum, _FOOTNOTE.sub("", block.cells[0]))
        )
        yield block


def _plain_markdown(page: str) -> str:
    page = re.sub(r"^(#{1,6}) (.*)", lambda m: f"{'=' * len(m[1])}{m[2]}=", page, flags=re.M)
    page = re.sub(r"^\|(.*)\| *\r?$", lambda m: m[1].replace("|", "\t"), page, flags=re.M)
    return re.sub(r"\[([^\[\]\n]*)\]\([^()\s]*\)|\*\*|__", r"\1", page)


def _plain_wikitext(page: str) -> str:
    """Headings and bullets stay as they are, and a table's row becomes cells between tabs."""
    import mwparserfromhell

    code = mwparserfromhell.parse(page.replace("\t", " "), skip_style_tags=True)
    return re.sub("'{2,}", "", _wiki_text(code))


def _wiki_text(code: Any) -> str:
    return "".join(map(_wiki_node, code.nodes)) if code else ""


def _wiki_node(node: Any) -> str:
    match type(node).__name__:
        case "Text":
            return str(node)
        case "HTMLEntity":
            return str(node.normalize())
        case "Heading":
            return f"{'=' * node.level}{_wiki_text(node.title)}="
        case "Wikilink" if not re.match(r"\s*(?:file|image|category):", str(node.title), re.I):
            return _wiki_text(node.text or node.title)
        case "ExternalLink":
            return _wiki_text(node.title)
        case "Template":
            return _wiki_template(node)
        case "Tag":
            return _wiki_tag(node)
    return ""


def _wiki_template(template: Any) -> str:
    name = str(template.name).strip().lower()
    values = [_wiki_text(part.value).strip() for part in template.params if not part.showkey]
    if name in _DATE_TEMPLATES and len(values) >= 3:
        year, month, day = values[:3]
        return f"{year}-{month}-{day}" if month.isdigit() else f"{day} {month} {year}"
    if name in _DATE_TEMPLATES or name in ("ill", "abbr"):
        return "".join(values[:1])
    if name in ("convert", "cvt"):
        return " ".join(values[:2])
    return " – " if name in _DASH_TEMPLATES else " " * (name == "nbsp")


def _wiki_tag(tag: Any) -> str:
    name = str(tag.tag).lower()
    if name in ("ref", "references", "gallery", "timeline"):
        return ""
    if name in ("td", "th"):
        return " ".join(_wiki_text(tag.contents).replace("\n*", "\n").split()) + "\t"
    if name in ("tr", "table"):
        return f"\n{_wiki_text(tag.contents)}\n"
    if name == "dd":
        return ": "
    return str(tag.wiki_markup or " ") if tag.self_closing else _wiki_text(tag.contents)
