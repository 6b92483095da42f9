"""The sentences behind an edge."""

from storyline.render.escape import line, markdown
from storyline.render.quotes import counted, quote_markdown, quote_text
from storyline.results.graph import Evidence


def _heading(evidence: Evidence) -> str:
    return line(f"{' — '.join(evidence.terms)}: {counted(evidence.documents, 'document')}")


def evidence_text(evidence: Evidence) -> str:
    quotes = (quote_text(quote, "- ") for quote in evidence.sentences)
    return "\n".join([_heading(evidence), *quotes])


def evidence_markdown(evidence: Evidence) -> str:
    quotes = (f"- {quote_markdown(quote)}" for quote in evidence.sentences)
    return "\n".join([f"## {markdown(_heading(evidence))}\n", *quotes])


FORMATS = {"text": evidence_text, "md": evidence_markdown}
