"""Turn dated text into a cited timeline, a story graph, a topic tree and search."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from storyline.documents import Document
    from storyline.errors import InputError, StoreError, StorylineError, UsageError
    from storyline.results.quote import Quote
    from storyline.story import Story
    from storyline.story.summarize import summarize

__version__ = "1.0.0"
__all__ = [
    "Document",
    "InputError",
    "Quote",
    "StoreError",
    "Story",
    "StorylineError",
    "UsageError",
    "summarize",
]

# Imported on first use, so that `storyline --help` does not wait for NumPy.
_HOMES = {
    "Document": "documents",
    "Quote": "results.quote",
    "Story": "story",
    "summarize": "story.summarize",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'storyline' has no attribute {name!r}")
    return getattr(import_module(f"storyline.{_HOMES.get(name, 'errors')}"), name)
