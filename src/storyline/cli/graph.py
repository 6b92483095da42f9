"""`storyline graph`."""

from dataclasses import asdict, dataclass
from typing import Literal

from cyclopts import Parameter

from storyline.cli.options import Inputs, Output, Reading, Selection, opened
from storyline.cli.output import emit
from storyline.errors import UsageError
from storyline.patterns.options import GraphOptions
from storyline.periods import Step
from storyline.results.base import Result


@Parameter(name="*", group="The graph")
@dataclass(frozen=True, kw_only=True)
class Drawing(GraphOptions):
    pass


def graph(
    *inputs: Inputs,
    step: Step | Literal["auto"] | None = None,
    compare: bool = False,
    partners: str | None = None,
    evidence: tuple[str, str] | None = None,
    format: Literal["text", "json", "md", "csv", "svg", "graphml", "gexf"] | None = None,
    output: Output = None,
    drawing: Drawing | None = None,
    selection: Selection | None = None,
    reading: Reading | None = None,
) -> None:
    """What set a period apart from the whole story, as a graph of terms.

    Example: storyline graph news.jsonl --from 2025-03-17 --to 2025-03-23 -o week.svg

    Example: storyline graph news.jsonl --step week --method themes

    Parameters
    ----------
    step
        Give a graph for each step, with its edges marked new, continuing or gone.
    compare
        Mark the edges against the period of the same length just before.
    partners
        Give this term's bursty partners.
    evidence
        Give the sentences behind the edge between these two terms.
    """
    if sum(map(bool, (step, compare, partners, evidence))) > 1:
        raise UsageError("Give only one of --step, --compare, --partners and --evidence.")
    options = asdict(drawing or Drawing())
    with opened(inputs, reading, selection) as story:
        result: Result
        if step:
            result = story.graphs(step, **options)
        elif partners:
            result = story.partners(partners, **options)
        elif evidence:
            result = story.evidence(*evidence, **options)
        else:
            result = story.graph(compare=compare, **options)
    emit(result, format, output, inputs)
