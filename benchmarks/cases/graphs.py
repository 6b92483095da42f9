"""Story graphs, bursts, facts, and the comparison of patterns."""

import time
from types import SimpleNamespace

import numpy as np

from benchmarks.harness import SIZES, Seconds, case, storyline
from storyline.corpus.axis import time_axis
from storyline.patterns.bursts import find_bursts
from storyline.patterns.vocabulary import document_terms
from storyline.periods import instant_of

LARGE = ("wagner", "posts-100k", "nyt", "articles-20k")


def _unseen_periods(story, ask, count=40):
    """A job that gives the 95th percentile of `ask`, on new periods of every length."""
    times, random = story.corpus.documents.time[story.corpus.dated.docs], np.random.default_rng(0)
    ask(story)

    def job():
        taken = []
        for share in np.geomspace(0.001, 0.9, count):
            size = int(share * len(times))
            first = random.integers(len(times) - size)
            start = time.perf_counter()
            ask(story.between(instant_of(times[first]), instant_of(times[first + size])))
            taken.append(time.perf_counter() - start)
        return Seconds(np.percentile(taken, 95))

    return job


@case("library", on=[*SIZES, *LARGE], goal="30 ms", runs=2)
def graph_of_any_period(given):
    return {"storyline": _unseen_periods(given.open(), lambda part: part.graph())}


@case("command", on=[*SIZES, "wagner", "nyt"], runs=3)
def first_graph(given):
    return {"storyline": storyline("graph", given.story)}


@case("library", runs=2)
def graph_sequence(given):
    story = given.open()
    return {"storyline": lambda: story.graphs("week")}


@case("library", goal="50 ms", runs=2)
def facts_of_any_period(given):
    return {"storyline": _unseen_periods(given.open(), lambda part: part.timeline("facts"))}


@case("library", goal="50 ms")
def facts_of_the_whole_story(given):
    story = given.open()
    return {"storyline": lambda: story.timeline("facts")}


@case("library", runs=2)
def themes_of_any_period(given):
    return {
        "storyline": _unseen_periods(given.open(), lambda part: part.graph(method="themes"), 10)
    }


@case("library", on=["bpoil"], goal="500×", runs=3)
def bursts_by_day(given):
    """The peer is timed on 30 terms, and its time scaled to the whole vocabulary."""
    import burst_detection

    # The peer was written for an older NumPy. These stand in for three things that have since gone.
    old = {"float": float, "where": lambda mask: np.argmax(mask)}
    burst_detection.np, tau = SimpleNamespace(**vars(np) | old), burst_detection.tau
    burst_detection.tau = lambda state, *rest: tau(np.ravel(state)[0], *rest)
    corpus = given.open().corpus
    axis, counts = time_axis(corpus, "day"), document_terms(corpus)
    batches, terms = np.repeat(axis.index, np.diff(counts.indptr)), counts.indices
    sizes, vocabulary = axis.count(corpus.docs), np.unique(terms)
    filled = sizes > 0
    sampled = [
        np.bincount(batches[terms == term], minlength=len(axis))[filled].astype(float)
        for term in np.random.default_rng(0).choice(vocabulary, 30)
    ]

    def peer():
        start = time.perf_counter()
        for holders in sampled:
            burst_detection.burst_detection(holders, sizes[filled], len(holders), 2, 1, 1)
        return Seconds((time.perf_counter() - start) * len(vocabulary) / len(sampled))

    return {"storyline": lambda: find_bursts(batches, terms, sizes), "burst_detection": peer}


@case("command", on=["t17 and entities"], goal="60 s", runs=1)
def case_study_of_patterns(given):
    folders = (given.data / "timelines" / name for name in ("t17", "entities"))
    return {"storyline": storyline("evaluate", "patterns", *folders, "--case-study")}
