"""`storyline train summaries`, and the steps that it shares with `train muse`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from storyline.cli.evaluate_summaries import CaseFiles
from storyline.cli.options import Scheduler, cluster
from storyline.cli.output import check_output, emit, notify
from storyline.errors import UsageError

if TYPE_CHECKING:
    from storyline.evaluation.summaries import Fit


@Parameter(name="*", group="Training")
@dataclass(frozen=True, kw_only=True)
class Training:
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None
    """The model file to write, for `summarize --model`."""
    words: int = 100
    """The length of summary to train for."""
    folds: int | None = None
    """Also print a cross-validation with this many folds, beside lead."""
    without: list[Path] | None = None
    """Leave out the texts that this file has too, such as a test set. Repeatable."""
    query: Annotated[bool, Parameter(negative="--no-query")] = True
    """Use each case's query, where it has one."""
    seed: int = 0
    """The same seed and texts give the same model."""
    format: Literal["text", "md", "latex", "csv", "json"] = "text"
    """Of the cross-validation."""
    scheduler: Scheduler = None

    def run(self, files: Sequence[Path], method: str, fit: "Fit") -> None:
        from storyline.evaluation.summaries import Benchmark
        from storyline.evaluation.summaries_cases import Readings, read_cases
        from storyline.summarizers.models import save_model

        if self.output is None and self.folds is None:
            raise UsageError("Say where the model goes with -o MODEL.json, or give --folds.")
        if self.words < 1 or self.seed < 0:
            raise UsageError("--words must be 1 or more, and --seed 0 or more.")
        if self.output:
            check_output(self.output, [*files, *(self.without or ())])
        readings = Readings(read_cases(files, self.query, self.without or ()))
        if self.folds is not None:
            benchmark = Benchmark(readings, self.words)
            with cluster(self.scheduler) as executor:
                outputs = benchmark.cross_validate(fit, self.folds, executor)
            note = f"{self.folds}-fold cross-validation."
            emit(benchmark.report({method: outputs}, [note]), self.format, None)
        if self.output:
            save_model(fit(readings, readings.cases), self.output)
            notify(f"Wrote {self.output}, fitted on {len(readings.cases):,} texts.")


TRAINING = Training()


def train_summaries(
    *files: CaseFiles,
    pair_weight: float | None = None,
    lead_weight: float = 0.0,
    training: Training = TRAINING,
) -> None:
    """Fit the default summarizer, auto, to your own summaries. It needs the train extra.

    Example: storyline train summaries abstracts.jsonl -o mine.json --folds 5

    Parameters
    ----------
    pair_weight
        What a pair of words counts for beside a word: 0.3 for single texts and 10 for sets.
    lead_weight
        Extra trust in the opening, for a model that must serve texts unlike these.
    """
    from storyline.evaluation.summaries_training import fit_auto

    if not all(0 <= weight <= 100 for weight in (pair_weight or 0, lead_weight)):
        raise UsageError("--pair-weight and --lead-weight must be from 0 to 100.")
    fit = partial(
        fit_auto,
        words=training.words,
        seed=training.seed,
        pair_weight=pair_weight,
        lead_weight=lead_weight,
    )
    training.run(files, "auto", fit)
