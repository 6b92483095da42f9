"""`storyline reference`."""

import json
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from storyline.cli.options import Output
from storyline.cli.output import notify, write


def reference(
    page: Annotated[Path, Parameter(name="PAGE", help="Saved HTML, wikitext, Markdown or text.")],
    /,
    *,
    year: Annotated[
        int | None, Parameter(help="The year of the first entries, if the page does not say.")
    ] = None,
    language: Annotated[str | None, Parameter(help="Its language code, such as de.")] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, Parameter(help="How to read a date such as 03/04/2021.")
    ] = None,
    format: Literal["json"] = "json",
    output: Output = None,
) -> None:
    """Turn a saved timeline page into a reference timeline, for score and evaluate.

    Example: storyline reference "Timeline of the flood.html" -o reference.json
    """
    from storyline.evaluation.files import read_text
    from storyline.evaluation.reference import reference_from_page
    from storyline.render.quotes import counted

    timeline = reference_from_page(
        read_text(page), year=year, language=language, date_order=date_order, origin=str(page)
    )
    write([json.dumps(timeline, ensure_ascii=False, indent=2), "\n"], output, [page])
    sentences = counted(sum(map(len, timeline.values())), "sentence")
    notify(f"{sentences} on {counted(len(timeline), 'day')}, {min(timeline)} to {max(timeline)}.")
