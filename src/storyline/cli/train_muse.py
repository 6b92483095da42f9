"""`storyline train muse`."""

from functools import partial
from typing import Literal

from storyline.cli.evaluate_summaries import CaseFiles, listed
from storyline.cli.train_summaries import TRAINING, Training


def train_muse(
    *files: CaseFiles,
    features: list[str] | None = None,
    population: int = 500,
    generations: int = 25,
    metric: Literal["rouge-1", "rouge-2"] = "rouge-1",
    published: bool = False,
    training: Training = TRAINING,
) -> None:
    """Fit MUSE's weights to your own abstracts or extracts, in one language or several.

    Example: storyline train muse abstracts.jsonl -o mine.json --folds 5

    Parameters
    ----------
    features
        Use only these, such as POS_F,TITLE_O,COV_DEG. All 31 unless given.
    population
        How many weight vectors each generation has.
    generations
        At most this many; the search also stops when it no longer improves.
    metric
        The recall that serves as fitness.
    published
        Breed and stop as the paper does, and put no cost on redundancy.
    """
    from storyline.evaluation.muse_training import Evolution, fit_muse
    from storyline.summarizers.models import MUSE_FEATURES

    evolution = Evolution(
        features=[name.upper() for name in listed(features)] or MUSE_FEATURES,
        population=population,
        generations=generations,
        words=training.words,
        metric=metric,
        published=published,
        seed=training.seed,
    )
    training.run(files, "muse", partial(fit_muse, evolution=evolution))
