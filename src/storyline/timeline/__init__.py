"""Timelines. Every method takes a view of the story and a `Request`, and returns a `Timeline`."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from storyline.results.timeline import Timeline
from storyline.timeline.request import Request

if TYPE_CHECKING:
    from storyline.corpus import Corpus

__all__ = ["METHODS", "Method", "Request"]

Method = Callable[["Corpus", Request], Timeline]
"""The view is narrowed by query, source or topic, but not by `Request.period`."""


def _on_demand(name: str) -> Method:
    """The function `NAME_timeline` of the module `NAME`, imported when it is called."""

    def method(corpus: "Corpus", request: Request) -> Timeline:
        function: Method = getattr(import_module(f"{__name__}.{name}"), f"{name}_timeline")
        return function(corpus, request)

    return method


METHODS: dict[str, Method] = {name: _on_demand(name) for name in ("events", "facts", "updates")}
