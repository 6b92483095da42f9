"""The command that writes a report."""

from typing import Annotated

from cyclopts import Parameter

from storyline.cli.options import Inputs, Output, Reading, Selection, opened
from storyline.cli.output import notify, write


def report(
    *inputs: Inputs,
    output: Output = None,
    title: Annotated[str | None, Parameter(help="What to call the story.")] = None,
    dates: Annotated[int | None, Parameter(help="The most entries in the timeline.")] = None,
    per_date: Annotated[int | None, Parameter(help="The most sentences in an entry.")] = None,
    graphs: Annotated[int, Parameter(help="The most graphs, of the busiest periods.")] = 4,
    selection: Selection | None = None,
    reading: Reading | None = None,
) -> None:
    """Write one page with the timeline, graphs and topics. It works offline, and prints well.

    Example: storyline report articles.csv -o story.html
    """
    from storyline.story.titles import title_of

    with opened(inputs, reading, selection) as story:
        page = story.report(
            title or title_of(inputs), dates=dates, per_date=per_date, graphs=graphs
        )
    write([page], output, inputs)
    if output and str(output) != "-":
        notify(f"Wrote {output}.")
