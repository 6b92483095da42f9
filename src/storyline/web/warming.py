"""Asking each kind of question once, so that the reader's first click meets built tables."""

from collections.abc import Callable
from contextlib import suppress

from storyline.errors import StorylineError
from storyline.search.index import Index
from storyline.story import Story


def warm(story: Story) -> None:
    corpus = story.corpus
    questions: tuple[Callable[[], object], ...] = (
        story.timeline,
        lambda: story.topics(words=0),
        Index.of(corpus).build,
        lambda: story.near(corpus.documents.id[0]),
        story.graph,
        lambda: story.timeline("updates"),
        lambda: story.timeline("facts"),
    )

    def ask_all() -> None:
        for question in questions if len(corpus) else ():
            # The reader hears of an error on asking the question.
            with suppress(StorylineError):
                question()

    corpus.cached("warm", ask_all)
