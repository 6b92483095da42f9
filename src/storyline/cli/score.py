"""`storyline score`: one output against its references."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter

from storyline.cli.options import Output
from storyline.cli.output import emit
from storyline.errors import InputError

if TYPE_CHECKING:
    from storyline.metrics import Score

app = App(name="score", help="Score a timeline or a summary against references.")

System = Annotated[Path, Parameter(name="SYSTEM", help="The output to score.")]
Reference = Annotated[Path, Parameter(name="REFERENCE", help="What a person wrote.")]
MoreReferences = Annotated[Path, Parameter(name="MORE", help="Further references.")]
Format = Literal["text", "json", "md", "csv"] | None
Language = Annotated[
    str | None, Parameter(help="A language code. By default the references decide if it is en.")
]


@app.command
def timeline(
    system: System,
    reference: Reference,
    /,
    *more: MoreReferences,
    language: Language = None,
    format: Format = None,
    output: Output = None,
) -> None:
    """Alignment ROUGE (ar1, ar2) and date F1.

    Each file is the JSON of `storyline timeline`, or {"2025-03-04": ["A sentence.", ...]}.

    Example: storyline score timeline ours.json reference.json --format json
    """
    from storyline.evaluation.files import read_timeline
    from storyline.metrics import mean_score, timeline_scores
    from storyline.results.scores import Scores

    ours, tasks = read_timeline(system), []
    for path in (reference, *more):
        if not (theirs := read_timeline(path)):
            raise InputError("this reference has no entries", str(path))
        tasks.append(timeline_scores(ours, theirs, language))
    means = {name: mean_score([task[name] for task in tasks]) for name in tasks[0]}
    emit(Scores(_figures(means), only_f1=True), format, output, [system, reference, *more])


@app.command
def summary(
    system: System,
    reference: Reference,
    /,
    *more: MoreReferences,
    metric: Annotated[
        list[str] | None, Parameter(help="rouge-1 to rouge-9, rouge-su4 or rouge-l. Repeatable.")
    ] = None,
    words: Annotated[int | None, Parameter(help="Cut all texts after this many words.")] = None,
    bytes: Annotated[int | None, Parameter(help="Cut all texts after this many bytes.")] = None,
    stem: Annotated[bool, Parameter(negative="--no-stem", help="Stem English words.")] = True,
    drop_stop_words: Annotated[bool, Parameter(help="Leave stop words out.")] = False,
    best_reference: Annotated[
        bool, Parameter(help="Use the reference of highest recall, not all together.")
    ] = False,
    language: Language = None,
    format: Format = None,
    output: Output = None,
) -> None:
    """ROUGE-1, -2, -SU4 and -L, as the Perl script ROUGE-1.5.5 counts them.

    Each file is text, with a sentence a line for ROUGE-L, or the JSON of `storyline summarize`.

    Example: storyline score summary ours.txt abstract-1.txt abstract-2.txt --words 100
    """
    from storyline.evaluation.files import read_summary
    from storyline.metrics import Rouge
    from storyline.results.scores import Scores

    rouge = Rouge(
        stem=stem,
        drop_stop_words=drop_stop_words,
        word_limit=words,
        byte_limit=bytes,
        best_reference=best_reference,
        language=language,
    )
    ours, references = read_summary(system), []
    for path in (reference, *more):
        if not (theirs := read_summary(path)):
            raise InputError("this reference is empty", str(path))
        references.append(theirs)
    names = [name.lower() for name in metric or ["rouge-1", "rouge-2", "rouge-su4", "rouge-l"]]
    scores = {name: rouge.score(ours, references, name) for name in names}
    emit(Scores(_figures(scores)), format, output, [system, reference, *more])


def _figures(scores: Mapping[str, "Score[float]"]) -> dict[str, dict[str, float]]:
    return {
        name: {"precision": score.precision, "recall": score.recall, "f1": score.f1}
        for name, score in scores.items()
    }
