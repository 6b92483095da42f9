"""The report of a user study."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from storyline.render.comparison import aligned, caption, chance, findings, markdown_table, table
from storyline.render.comparison_plots import intervals
from storyline.render.escape import line, markdown
from storyline.results.comparison import Comparison
from storyline.results.study import StudyReport

_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:56rem;margin:2rem auto;padding:0 1rem}"
    "table{border-collapse:collapse;font-size:.9rem}svg{max-width:100%}"
    "th,td{padding:.3rem .8rem .3rem 0;border-bottom:1px solid #ccc;text-align:left}"
)


@dataclass(frozen=True)
class _Markup:
    escape: Callable[[str], str]
    highlight: str
    mark: str
    title: str
    heading: str
    table: Callable[[list[list[str]]], list[str]]
    remarks: Callable[[list[str]], str]
    plot: Callable[[Comparison], str] = lambda comparison: ""


def _blocks(report: StudyReport, markup: _Markup) -> Iterator[str]:
    def remarks(*texts: str | None) -> str:
        return markup.remarks([markup.escape(text) for text in texts if text])

    yield markup.title.format(markup.escape(report.title))
    turnout = f"{report.began} began, {report.completed} completed, {report.withdrew} withdrew."
    yield remarks(report.warning, turnout, *report.notes)
    if report.summary:
        rows = [
            list(report.summary[0]),
            *(list(map(_cell, row.values())) for row in report.summary),
        ]
        yield "\n".join(markup.table([list(map(markup.escape, row)) for row in rows]))
    for comparison in report.comparisons:
        yield markup.heading.format(markup.escape(comparison.title))
        by_system = table(comparison, markup.escape, markup.highlight)
        by_system[0][0] = "measure"
        yield "\n".join(markup.table([list(row) for row in zip(*by_system, strict=True)]))
        yield remarks(caption(comparison, markup.mark), *findings(comparison), *_pairs(comparison))
        yield markup.plot(comparison)


def _pairs(comparison: Comparison) -> Iterator[str]:
    """The post-hoc comparisons that are significant, where the omnibus test is."""
    for measure in comparison.measures:
        if (test := measure.test) and test.p < comparison.alpha:
            pairs = [
                f"{p.a} and {p.b} ({chance(p.p)})" for p in test.pairs if p.p < comparison.alpha
            ]
            yield f"{measure.name} differs between: {'; '.join(pairs)}." if pairs else ""


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.3f}" if isinstance(value, float) else "-" if value is None else str(value)


def _html_table(rows: list[list[str]]) -> list[str]:
    header = "".join(f'<th scope="col">{cell}</th>' for cell in rows[0])
    body = ("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows[1:])
    return [f"<table><tr>{header}</tr>", *body, "</table>"]


def _joined(report: StudyReport, markup: _Markup) -> str:
    return "\n\n".join(filter(None, _blocks(report, markup)))


def html_body(report: StudyReport) -> str:
    return _joined(report, _HTML)


def _html(report: StudyReport) -> str:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(report.title)}</title><style>{_STYLE}</style>"
        f"<main>{html_body(report)}</main></html>"
    )


_TEXT = _Markup(line, "{}*", "*", "{}", "{}", aligned, "\n".join)
_MARKDOWN = _Markup(
    markdown, "**{}**", "Bold", "# {}", "## {}", markdown_table,
    lambda texts: "\n".join(f"- {text}" for text in texts),
)  # fmt: skip
_HTML = _Markup(
    escape, "<b>{}</b>", "Bold", "<h1>{}</h1>", "<h2>{}</h2>", _html_table,
    lambda texts: f"<ul>{''.join(f'<li>{text}</li>' for text in texts)}</ul>", intervals,
)  # fmt: skip

FORMATS = {
    "text": lambda report: _joined(report, _TEXT),
    "md": lambda report: _joined(report, _MARKDOWN),
    "html": _html,
}
