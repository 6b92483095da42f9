"""The topics command."""

from pathlib import Path
from typing import Literal

from storyline.cli.options import Inputs, Output, Reading, Selection, opened
from storyline.cli.output import emit


def topics(
    *inputs: Inputs,
    words: int = 60,
    members: bool = False,
    compact: bool = False,
    regrow: bool = False,
    broader: Path | None = None,
    format: Literal["text", "json", "md", "csv"] | None = None,
    output: Output = None,
    selection: Selection | None = None,
    reading: Reading | None = None,
) -> None:
    """The topic tree, with counts, activity and a cited summary at each node.

    Example: storyline topics articles.csv --words 0

    Example: storyline topics flood.story --from 2025-04 --compact -o april.md

    Parameters
    ----------
    words
        The length of each summary. With 0, only the outline is printed.
    members
        List each document's id at the node that fits it best.
    compact
        Drop side clauses from long English sentences, and show each cut with "…".
    regrow
        Grow a new tree for the selected documents alone. The story's own tree stays as it is.
    broader
        A WordNet folder, or a table with the columns broader and narrower, for upper labels.
    """
    with opened(inputs, reading, selection) as story:
        tree = story.topics(
            words=words, members=members, compact=compact, regrow=regrow, broader=broader
        )
        emit(tree, format, output, inputs)
