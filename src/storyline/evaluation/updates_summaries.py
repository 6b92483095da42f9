"""The paper's comparisons of summaries: against subtraction, and with and without the tree."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from storyline.arrays import Ints
from storyline.corpus import Corpus
from storyline.corpus.vectors import sentence_vectors
from storyline.evaluation.comparison import Observation
from storyline.evaluation.files import as_sentences
from storyline.evaluation.systems import OutsideSystem
from storyline.evaluation.updates_tasks import WORDS, Batch, Task
from storyline.metrics import Rouge
from storyline.periods import Period
from storyline.story import Story
from storyline.summarizers.budget import Budget
from storyline.summarizers.methods import pick
from storyline.topics import story_tree
from storyline.topics.dynamic import CANDIDATES, update
from storyline.topics.summaries import NONE, Summaries, readable
from storyline.topics.tree import Tree

REPEATS = 0.5
"""Subtraction deletes a sentence whose cosine to one of the previous summary passes this."""


@dataclass(frozen=True)
class Brief:
    """What every method is given for one period."""

    corpus: Corpus
    sentences: Ints
    before: Ints
    """The sentences of the period before."""
    words: int


Method = Callable[[Brief, list[Ints]], Ints]
"""From a period and the method's own earlier summaries, to its next one."""


def reconstruction(brief: Brief, earlier: list[Ints], *, by_topic: bool) -> Ints:
    tree, said = story_tree(brief.corpus), np.concatenate([NONE, *earlier])
    budget = Budget(brief.words)
    return update(
        tree, brief.sentences, said, budget, before=brief.before, by_topic=by_topic
    ).sentences


def subtraction(brief: Brief, earlier: list[Ints], *, method: str) -> Ints:
    """Summarise at twice the length, delete what the last summary said, and keep the best."""
    corpus, sentences, words = brief.corpus, brief.sentences, brief.words
    ranked = pick(corpus, sentences, method, words=2 * words)
    if earlier and len(earlier[-1]) and len(ranked):
        vectors = sentence_vectors(corpus, np.concatenate([ranked, earlier[-1], sentences]))
        previous = vectors[len(ranked) : len(ranked) + len(earlier[-1])]
        ranked = ranked[(vectors[: len(ranked)] @ previous.T).max(axis=1).toarray() <= REPEATS]
    kept = []
    for sentence, cost in zip(
        ranked.tolist(), corpus.sentences.words[ranked].tolist(), strict=True
    ):
        if cost <= words:
            kept.append(sentence)
            words -= cost
    return np.array(kept, np.int64)


METHODS: dict[str, Method] = {
    "default": partial(reconstruction, by_topic=True),
    "no-topic-weights": partial(reconstruction, by_topic=False),
    **{name: partial(subtraction, method=name) for name in ("dsdr", "lexrank", "sum-lda")},
}


def score_updates(task: Task, outside: Sequence[OutsideSystem] = ()) -> list[Observation]:
    """Every method gets each period's same cleaned sentences, and its own earlier summaries."""
    corpus, observations = Story.read(task.documents).corpus, []
    for series in task.series:
        earlier: dict[str, list[Ints]] = {name: [] for name in METHODS}
        previous: dict[str, list[str]] = {system.name: [] for system in outside}
        before = NONE
        for batch, sentences in candidates(corpus, series):
            brief, before, summaries = Brief(corpus, sentences, before, batch.words), sentences, {}
            for name, method in METHODS.items():
                earlier[name].append(method(brief, earlier[name]))
                summaries[name] = _texts(corpus, earlier[name][-1])
            for system in outside:
                given = _texts(corpus, sentences), previous[system.name]
                output = system.output(batch.name, *given, words=batch.words)
                summaries[system.name] = previous[system.name] = as_sentences(output, system.name)
            observations += [
                Observation(
                    name,
                    batch.name,
                    _rouge(corpus, summary, batch.references, batch.words),
                    {"topic": task.name},
                )
                for name, summary in summaries.items()
            ]
    return observations


def candidates(corpus: Corpus, series: Sequence[Batch]) -> Iterator[tuple[Batch, Ints]]:
    """The periods that have text enough to choose from, each with its cleaned sentences."""
    for batch in series:
        if batch.days:
            docs = corpus.between(Period(*batch.days)).docs
        else:
            docs = np.sort(np.array([corpus.find(id) for id in batch.ids or ()], np.int64))
        sentences = readable(corpus, docs, CANDIDATES)
        if corpus.sentences.words[sentences].sum() >= 2 * batch.words:
            yield batch, sentences


def score_tree(task: Task) -> list[Observation]:
    """The whole story's summary: from the tree, from the tree less its leaves, and with no tree."""
    corpus = Story.read(task.documents).corpus
    references = ["\n".join(batch.references[0] for batch in series) for series in task.series]

    def from_tree(with_leaves: bool) -> Ints:
        tree = story_tree(corpus)
        if not with_leaves:
            inner = [node for at, node in enumerate(tree.nodes) if tree.children[at] or not at]
            tree = Tree(corpus, tree.space, inner)
        return Summaries(tree, corpus.docs, WORDS).of(0).sentences

    def whole_tree_without_it() -> Ints:
        """As in the paper, every node is summarised from all its text, by plain DSDR."""
        tree = story_tree(corpus)
        for node in reversed(tree.below(0)):
            sentences = corpus.select(tree.documents(node, corpus.docs)).quotable
            summary = pick(corpus, sentences, "dsdr", words=WORDS)
        return summary

    story_tree(corpus).homes(corpus.docs)
    observations = []
    ways: dict[str, Callable[[], Ints]] = {
        "tree": partial(from_tree, True),
        "tree-without-leaves": partial(from_tree, False),
        "no-tree": whole_tree_without_it,
    }
    for name, make in ways.items():
        start = time.process_time()
        summary = make()
        seconds = time.process_time() - start
        scores = _rouge(corpus, _texts(corpus, summary), references, WORDS)
        observations.append(Observation(name, task.name, {**scores, "seconds": seconds}))
    return observations


def _texts(corpus: Corpus, sentences: Ints) -> list[str]:
    return [corpus.text(sentence) for sentence in sentences]


def _rouge(
    corpus: Corpus, summary: list[str], references: list[str], words: int
) -> dict[str, float]:
    """F1 with stemming. The summary is cut at the budget, and the references are not."""
    rouge, text = Rouge(language=corpus.language), " ".join(" ".join(summary).split()[:words])
    return {name: float(rouge.score(text, references, name).f1) for name in ("rouge-1", "rouge-2")}
