"""A comparison of systems as a table: for the terminal, for Markdown and for LaTeX."""

import re
from collections.abc import Callable, Iterator, Sequence

from storyline.render.comparison_plots import critical_differences
from storyline.render.escape import line, markdown
from storyline.results.comparison import Comparison, Estimate, Measure

_MEASURES_ACROSS = 4
_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "χ²": r"$\chi^2$",
}


def figures(estimate: Estimate) -> tuple[str, str]:
    """The mean, and its interval."""
    digits = 3 if abs(estimate.mean) < 10 else 1
    interval = f" [{estimate.low:.{digits}f}, {estimate.high:.{digits}f}]"
    return f"{estimate.mean:.{digits}f}", interval if estimate.cases > 1 else ""


def chance(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def stands_out(measure: Measure, system: str) -> bool:
    """Whether the system is in a top group that leaves some other out."""
    top = measure.test.top if measure.test else ()
    return system in top and len(top) < len(measure.estimates)


def table(comparison: Comparison, escape: Callable[[str], str], highlight: str) -> list[list[str]]:
    """The header and a row for each system. `highlight` formats the means of the top group."""

    def cell(measure: Measure, system: str) -> str:
        if all(estimate.system != system for estimate in measure.estimates):
            return "-"
        mean, interval = figures(measure[system])
        return (highlight.format(mean) if stands_out(measure, system) else mean) + interval

    return [
        ["system", *(escape(measure.name) for measure in comparison.measures)],
        *(
            [escape(system), *(cell(measure, system) for measure in comparison.measures)]
            for system in comparison.systems
        ),
    ]


def blocks(rows: list[list[str]]) -> list[list[list[str]]]:
    """A wide table as several, each with the first column."""
    starts = range(1, len(rows[0]), _MEASURES_ACROSS)
    return [[[row[0], *row[at : at + _MEASURES_ACROSS]] for row in rows] for at in starts]


def caption(comparison: Comparison, mark: str) -> str:
    cases = len({row["case"] for row in comparison.rows})
    if cases == 1:
        return f"One {comparison.unit}."
    units = "stories" if comparison.unit == "story" else f"{comparison.unit}s"
    text = f"Means over {cases:,} {units}, with 95% bootstrap intervals."
    if any(stands_out(m, system) for m in comparison.measures for system in comparison.systems):
        text += f" {mark} marks the top group: not significantly below the best rank"
        text += f" (Nemenyi, level {comparison.alpha:g})."
    return text


def findings(comparison: Comparison) -> Iterator[str]:
    """A sentence on each measure's test."""
    for measure in comparison.measures:
        if test := measure.test:
            if test.p >= comparison.alpha:
                verdict = "No significant difference."
            elif len(test.top) == len(test.mean_ranks):
                verdict = "None is significantly below the best."
            else:
                verdict = f"Top group: {', '.join(test.top)}."
            result = f"χ² = {test.statistic:.2f}, {chance(test.p)}, n = {test.cases:,}"
            yield f"{measure.name}: {test.name} {result}. {verdict}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def markdown_table(rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]]


def _text(comparison: Comparison) -> str:
    rows = [
        row for block in blocks(table(comparison, line, "{}*")) for row in [*aligned(block), ""]
    ]
    remarks = map(line, [caption(comparison, "*"), *findings(comparison), *comparison.notes])
    return "\n".join([line(comparison.title), "", *rows, *remarks])


def _markdown(comparison: Comparison) -> str:
    return "\n".join(
        [
            f"## {markdown(comparison.title)}\n",
            *(
                "\n".join([*markdown_table(block), ""])
                for block in blocks(table(comparison, markdown, "**{}**"))
            ),
            f"{markdown(caption(comparison, 'Bold'))}\n",
            *(f"- {markdown(finding)}" for finding in [*findings(comparison), *comparison.notes]),
        ]
    )


def _latex_text(text: str) -> str:
    return re.sub(r"χ²|[\\~^<>|\[&%$#_{}]", lambda m: _LATEX.get(m[0], f"\\{m[0]}"), line(text))


def _latex(comparison: Comparison) -> str:
    body: list[str] = []
    for block in blocks(table(comparison, _latex_text, r"\textbf{{{}}}")):
        header, *rows = (" & ".join(row) + r" \\" for row in block)
        body += [r"\midrule" if body else r"\toprule", header, r"\midrule", *rows]
    legend = [f"{comparison.title}.", caption(comparison, "Bold"), *findings(comparison)]
    return "\n".join(
        [
            r"% Needs \usepackage{booktabs}",
            *(f"% {line(note)}" for note in comparison.notes),
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{_latex_text(' '.join(legend))}}}",
            rf"\begin{{tabular}}{{l{'r' * min(len(comparison.measures), _MEASURES_ACROSS)}}}",
            *body,
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
        ]
    )


FORMATS = {"text": _text, "md": _markdown, "latex": _latex, "svg": critical_differences}
