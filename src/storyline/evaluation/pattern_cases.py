"""The periods on which patterns are scored, each with what people wrote for it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from storyline.corpus import Corpus
from storyline.corpus.axis import time_axis
from storyline.evaluation.datasets import TopicFolder
from storyline.metrics import ReferenceGrams, Rouge
from storyline.metrics.max_match import max_match_of
from storyline.metrics.overlap import Floats
from storyline.periods import Period, Step, day_number

METRICS = ("rouge-2", "rouge-su4")


@dataclass(frozen=True)
class Case:
    """A period with the sentences that people wrote for it."""

    name: str
    period: Period
    view: Corpus
    similarity: dict[str, Floats]
    """By metric, the ROUGE recall of each of the view's sentences against each of the people's."""

    def scores(self, retrieved: Sequence[int | None], budgets: Sequence[int]) -> dict[str, float]:
        """Each measure at each budget, given what each query retrieved, if anything."""
        scores = {}
        for budget in budgets:
            found = [sentence for sentence in retrieved[:budget] if sentence is not None]
            rows = self.view.all_sentences.searchsorted(np.array(found, np.int32))
            for metric, similarity in self.similarity.items():
                match = max_match_of(similarity[rows], self._best[metric])
                scores[f"maxMR {metric} @{budget}"] = match.recall if match else 0.0
                scores[f"maxMP {metric} @{budget}"] = match.precision if match else 0.0
        return scores

    @cached_property
    def _best(self) -> dict[str, Floats]:
        return {metric: matrix.max(axis=0) for metric, matrix in self.similarity.items()}


def cases_of(topic: TopicFolder, corpus: Corpus, step: Step) -> Iterator[Case]:
    """The periods that have documents, and a reference sentence that some sentence matches."""
    axis = time_axis(corpus, step)
    truths: dict[int, dict[str, None]] = defaultdict(dict)
    for reference in topic.references.values():
        for day, sentences in reference.items():
            number = (
                int(axis.edges.searchsorted(day_number(date.fromisoformat(day[:10])), "right")) - 1
            )
            if 0 <= number < len(axis):
                truths[number] |= dict.fromkeys(sentences)
    tokenizer = Rouge().tokenizer([sentence for truth in truths.values() for sentence in truth])
    for number, truth in sorted(truths.items()):
        period = axis.period(number)
        view = corpus.between(period)
        available, wanted = (
            tokenizer.encode(map(view.text, view.all_sentences.tolist())),
            tokenizer.encode(truth),
        )
        similarity = {
            metric: ReferenceGrams(wanted, metric).overlap(available).each().recall
            for metric in METRICS
        }
        if all(matrix.any() for matrix in similarity.values()):
            yield Case(f"{topic.name}/{period.start}", period, view, similarity)
