"""Results as HTML, for notebooks and the report."""

from storyline.results.base import Result


def fragment(result: Result) -> str | None:
    """A result with its own styles, or None for a kind that reads better as text."""
    from storyline.render.html.pages import notebook_fragment

    return notebook_fragment(result)
