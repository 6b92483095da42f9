"""Every summarizer, by name."""

from importlib import import_module

import numpy as np

from storyline.arrays import Ints
from storyline.corpus import Corpus
from storyline.errors import choose
from storyline.summarizers.budget import Budget, Length
from storyline.summarizers.pool import Pick, Pool, Summarizer


def _on_first_use(module: str, function: str | None = None) -> Summarizer:
    """Most methods need SciPy, which takes longer to import than the default takes to run."""

    def summarizer(pool: Pool, budget: Budget) -> list[Pick]:
        loaded = import_module(f"storyline.summarizers.{module}")
        method: Summarizer = getattr(loaded, function or module)
        return method(pool, budget)

    return summarizer


SUMMARIZERS: dict[str, Summarizer] = {
    "auto": _on_first_use("auto"),
    "muse": _on_first_use("muse"),
    "lead": _on_first_use("lead"),
    "random": _on_first_use("random"),
    "lexrank": _on_first_use("lexrank"),
    "textrank": _on_first_use("textrank"),
    "textrank-backward": _on_first_use("textrank", "textrank_backward"),
    "centroid": _on_first_use("centroid"),
    "dsdr": _on_first_use("dsdr"),
    "dsdr-nonnegative": _on_first_use("dsdr_nonnegative"),
    "sum-lda": _on_first_use("sum_lda"),
    "kl": _on_first_use("kl", "kl_sum"),
    "lsa": _on_first_use("lsa"),
    "coverage": _on_first_use("coverage"),
}


def pick(
    corpus: Corpus,
    sentences: Ints,
    method: str = "auto",
    *,
    words: int | None = None,
    count: int | None = None,
) -> Ints:
    """The best of exactly these sentences of the corpus, in the order chosen."""
    summarizer = choose("summarizer", method, SUMMARIZERS)
    pool = Pool(corpus, np.unique(sentences), np.ones(len(np.unique(sentences)), np.bool_))
    picks = summarizer(pool, Length(words, count).budget(0)) if len(pool) else []
    return pool.sentences[[pick.row for pick in picks]]
