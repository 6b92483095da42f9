import csv
import io

import pytest
from markdown_it import MarkdownIt

from storyline.render.escape import csv_table, line, link, markdown


@pytest.mark.parametrize(
    "text", ["<script>x</script>", "[x](javascript:go())", "# *a* `b` &amp;", "1. first", "- item"]
)
def test_text_stays_text_in_markdown(text):
    (_, inline, _) = MarkdownIt().parse(markdown(text))
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


@pytest.mark.parametrize("text", ["=SUM(A1)", "+1", "-1+2", "@cmd", " =1", "\t=1"])
def test_a_formula_stays_text_in_a_spreadsheet(text):
    assert list(csv.reader(io.StringIO(csv_table([{"a": text, "b": -1}]))))[1] == [f"'{text}", "-1"]


def test_a_terminal_gets_no_control_characters():
    assert line("a\x1b[31m\x9b\u202eb\r\nc") == "a [31m b c"


def test_only_web_addresses_are_links():
    assert link("javascript:alert(1)") is None
    assert link("https://a.example/x) y") == "https://a.example/x%29%20y"
