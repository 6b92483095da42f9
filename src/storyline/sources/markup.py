"""A piece of HTML to plain text, with a blank line between paragraphs."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_BLOCKS = frozenset(
    (
        "p div li ul ol dl dt dd tr table blockquote pre hr h1 h2 h3 h4 h5 h6 section article "
        "header footer figure figcaption"
    ).split()
)
_UNSEEN = frozenset(["script", "style", "head", "template"])
_SPACES = re.compile(r"[ \t\r\n\f]+")

Unwanted = Callable[[str, Mapping[str, str]], bool]


class _Text:
    """Takes the parser's events, so that no depth of nesting is too much."""

    def __init__(self, unwanted: Unwanted | None) -> None:
        self.unwanted = unwanted
        self.pieces: list[str] = []
        self.hidden_depth = 0
        self.preformatted = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if (
            self.hidden_depth
            or tag in _UNSEEN
            or (self.unwanted and self.unwanted(tag, attributes))
        ):
            self.hidden_depth += 1
        self.preformatted += tag == "pre"
        self.pieces.append("\n\n" if tag in _BLOCKS else {"br": "\n", "td": " "}.get(tag, ""))

    def end(self, tag: str) -> None:
        self.hidden_depth -= bool(self.hidden_depth)
        self.preformatted -= tag == "pre"
        self.pieces.append("\n\n" if tag in _BLOCKS else "")

    def data(self, text: str) -> None:
        if not self.hidden_depth:
            self.pieces.append(text if self.preformatted else _SPACES.sub(" ", text))

    def close(self) -> str:
        lines = (re.sub("  +", " ", line.strip()) for line in "".join(self.pieces).split("\n"))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def text_of_html(markup: str, unwanted: Unwanted | None = None) -> str:
    """The text that a browser would show, without the elements that are `unwanted`.

    >>> text_of_html("<p>Ferries <b>stop</b>.<p>Q&amp;A<br>at 5")
    'Ferries stop.\\n\\nQ&A\\nat 5'
    """
    if "<" not in markup:
        from html import unescape

        return unescape(markup).strip()
    from lxml import etree

    parser = etree.HTMLParser(target=_Text(unwanted), huge_tree=True, encoding="utf-8")
    return str(etree.fromstring(markup.encode("utf-8", "replace"), parser))


def tree_of_html(markup: str) -> "HtmlElement":
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    # The closing paragraph keeps a page with nothing in it from being an error.
    return html.document_fromstring(b"%s<p>" % markup.encode("utf-8", "replace"), parser)
