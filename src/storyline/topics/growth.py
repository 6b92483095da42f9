"""Growing the tree: subtopics are inserted one at a time, and none is ever moved."""

from collections.abc import Sequence

import numpy as np

from storyline.arrays import Floats
from storyline.corpus import Corpus, Kind
from storyline.store.issued import NO_SUBJECT, Node
from storyline.topics.candidates import Candidates, find_candidates
from storyline.topics.counts import document_counts, frequencies
from storyline.topics.space import Space, unit
from storyline.topics.subtopics import Subtopic, choose_subtopics
from storyline.topics.tree import terms_of

USUAL_NODES = 54
MOST_NODES = 200
_SUBJECT = 0.36


def planned_size(documents: int) -> int:
    """How many subtopics a story of this size deserves.

    >>> [planned_size(documents) for documents in (20, 80, 1000)]
    [5, 16, 54]
    """
    return int(min(1.8 * np.sqrt(documents), documents / 4, USUAL_NODES))


def grow(corpus: Corpus, space: Space, nodes: Sequence[Node], next_id: int) -> list[Node]:
    """`nodes`, then those that the story now needs, with ids from `next_id` on."""
    candidates = find_candidates(corpus, space)
    grown = list(nodes) or [_root(corpus, space, candidates)]
    if not len(candidates.columns):
        return grown
    room = max(planned_size(len(space.docs)) + 1 - len(grown), 0)
    named = [terms_of(corpus, node) for node in grown]
    subtopics = choose_subtopics(corpus, space, candidates, named, room)[:MOST_NODES]
    company = {node.id: subtopic.company for node, subtopic in zip(grown, subtopics, strict=False)}
    levels = 1 + (len(space.docs) >= 30) + (len(space.docs) >= 200)

    def insert(subtopic: Subtopic, parent: int) -> int:
        id = next_id + len(grown) - len(named)
        label, *aliases = (corpus.terms.label[term] for term in subtopic.terms)
        stems = tuple(corpus.terms.stem[term] for term in subtopic.terms)
        grown.append(Node(id, parent, label, tuple(aliases), stems))
        company[id] = subtopic.company
        return id

    heads = [node.id for node in grown if node.parent == 0]
    branches = _branches([company[id] for id in (0, *heads)], subtopics[len(named) :], len(named))
    for number, branch in enumerate(branches):
        branch.sort(key=lambda subtopic: -subtopic.weight)
        head = (
            heads[number]
            if number < len(heads)
            else insert(branch.pop(_head(branch, company[0])), 0)
        )
        for subtopic in branch:
            children = [node.id for node in grown if node.parent == head]
            parent = head if levels > 1 else 0
            if children and levels > 2:
                related = _related(subtopic.company, [company[id] for id in (head, *children)])
                if related.max() >= np.interp(len(children), (2, 8), (0.5, 0.3)):
                    parent = children[related.argmax()]
            insert(subtopic, parent)
    return grown


def _branches(
    upper: list[Floats], subtopics: Sequence[Subtopic], size: int
) -> list[list[Subtopic]]:
    """The new members of each branch. `upper` has the company of the root and of its children.

    A subtopic that is related to no branch starts one, which gets harder as the tree fills.
    """
    branches: list[list[Subtopic]] = [[] for _ in upper[1:]]
    for place, subtopic in enumerate(subtopics, size):
        related = _related(subtopic.company, upper)
        if branches and related.max() >= np.interp(place, (8, 24), (0.5, 0.1)):
            branches[related.argmax()].append(subtopic)
        else:
            branches.append([subtopic])
            upper.append(subtopic.company)
    return branches


def _head(branch: Sequence[Subtopic], root: Floats) -> int:
    """The member to name a branch for: a weighty one, and akin to the others."""
    companies, weights = [each.company for each in branch], [each.weight for each in branch]
    kinship = [_related(company, [root, *companies]) @ weights for company in companies]
    return int(np.argmax(np.maximum(kinship, 0) ** 2 * weights))


def _related(company: Floats, family: Sequence[Floats]) -> Floats:
    """The cosine to each child of a `family`, once what all share with its parent is taken out."""
    parent, *children = family
    rows = np.array([company, *children])
    beyond = unit(rows - np.outer(rows @ parent, parent))
    related: Floats = beyond[1:] @ beyond[0]
    return related


def _root(corpus: Corpus, space: Space, candidates: Candidates) -> Node:
    """Named for what many documents open with, if there is such a thing."""
    terms = space.terms[candidates.columns]
    share = frequencies(document_counts(corpus, space.docs, 5))[terms] / max(len(space.docs), 1)
    telling = corpus.terms.is_name[terms] | (corpus.terms.kind[terms] == Kind.PHRASE)
    score = np.where(share >= _SUBJECT, share * candidates.as_subject * (1 + telling), 0)
    if not score.any():
        return Node(0, None, NO_SUBJECT, (), ())
    term = terms[score.argmax()]
    return Node(0, None, corpus.terms.label[term], (), (corpus.terms.stem[term],))
