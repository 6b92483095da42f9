"""A story's documents as plain records."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from storyline.documents import FIELDS
from storyline.store import rows
from storyline.story.facade import Story

_values = attrgetter(*FIELDS)


def records(story: Story, *, revisions: bool = False) -> Iterator[dict[str, Any]]:
    """With `revisions`, a document's earlier texts come before it, each with its number."""
    earlier = rows.earlier_texts(story.store) if revisions else {}
    for document in story.documents():
        for revision, row in earlier.get(document.id, []):
            old = rows.fetch(story.store, row)
            yield dict(zip(FIELDS, _values(old), strict=True), revision=revision)
        yield dict(zip(FIELDS, _values(document), strict=True))
