"""The precision of the top subtopics, beside document frequency and a topic model."""

import re
from collections.abc import Sequence

import numpy as np

from storyline.arrays import top
from storyline.evaluation.comparison import Observation
from storyline.evaluation.updates_tasks import Task
from storyline.patterns.themes import fit_themes
from storyline.story import Story
from storyline.text.words import fold, stem
from storyline.topics import story_tree
from storyline.topics.counts import frequencies

_WORDS_A_THEME = 10


def score_subtopics(task: Task, accepted: Sequence[str]) -> list[Observation]:
    """Each method offers as many terms as the tree has nodes."""
    corpus = Story.read(task.documents).corpus
    tree = story_tree(corpus)
    space, size = tree.space, len(tree.nodes) - 1
    if not size:
        return []
    background = space.counts.sum(axis=0) / space.counts.sum()
    _, themes, _ = fit_themes(space.counts, background, -(-size // _WORDS_A_THEME) + 1, seed=0)
    by_rank = np.array([top(theme, _WORDS_A_THEME) for theme in themes.T]).T.ravel()
    columns = {
        "document-frequency": top(frequencies(space.counts), size).tolist(),
        "topic-model": list(dict.fromkeys(by_rank.tolist()))[:size],
    }
    offered: dict[str, list[tuple[str, ...]]] = {
        "tree": [(node.label, *node.aliases) for node in tree.nodes[1:]],
        **{
            name: [(corpus.terms.label[space.terms[column]],) for column in best]
            for name, best in columns.items()
        },
    }

    def key(label: str) -> tuple[str, ...]:
        return tuple(stem(fold(re.split(r"[\s\-]+", label.strip())), corpus.language))

    known = set(map(key, accepted))
    return [
        Observation(
            name,
            task.name,
            {
                "precision": sum(not known.isdisjoint(map(key, names)) for names in terms)
                / len(terms)
            },
            {"offered": ", ".join(names[0] for names in terms)},
        )
        for name, terms in offered.items()
    ]
