"""Summaries and key phrases as text and Markdown."""

from storyline.render.escape import line, markdown
from storyline.render.quotes import quote_markdown, quote_text, wrap
from storyline.results.summary import Explanation, Keywords, Summary

_NO_PHRASES = "There are no key phrases to give."


def as_text(result: Summary | Keywords) -> str:
    if isinstance(result, Keywords):
        return "\n".join(line(keyword.phrase) for keyword in result.keywords) or _NO_PHRASES
    # The sentences of a single document would all end in the same citation.
    cited = len({quote.document for quote in result.sentences}) > 1 or (
        result.document is None
        and any(quote.source or quote.published for quote in result.sentences)
    )
    lines = [
        quote_text(quote, "- ") if cited else wrap(quote.text, "- ") for quote in result.sentences
    ]
    for place, why in enumerate(result.explanations):
        lines[place] += "\n" + wrap(_because(why), "    ")
    return "\n".join(lines) or line(result.note or "")


def as_markdown(result: Summary | Keywords) -> str:
    if isinstance(result, Keywords):
        return "\n".join(f"- {markdown(keyword.phrase)}" for keyword in result.keywords)
    lines = [f"- {quote_markdown(quote)}" for quote in result.sentences]
    for place, why in enumerate(result.explanations):
        lines[place] += f"\n  - {markdown(_because(why))}"
    return "\n".join(lines) or markdown(result.note or "")


def _because(why: Explanation) -> str:
    reasons = ", ".join(f"{name} {amount:+.2f}" for name, amount in why.reasons.items())
    return f"Pick {why.rank}, score {why.score:.3g}" + (f": {reasons}" if reasons else "")


FORMATS = {"text": as_text, "md": as_markdown}
