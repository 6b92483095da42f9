"""The user's edits as text and Markdown."""

from storyline.render.quotes import quote_markdown, quote_text
from storyline.render.timeline import date_label
from storyline.results.edits import Edit, Edits

_NONE = "There are no edits."


def _what(edit: Edit) -> str:
    moved = f"dated {date_label(edit.date, 'day')}" if edit.date else ""
    done = ["pinned" * edit.sentence.pinned, "hidden" * edit.hidden, moved]
    words = ", ".join(filter(None, done)) or "noted"
    return words[0].upper() + words[1:]


def edits_text(edits: Edits) -> str:
    items = (f"{_what(edit)}\n{quote_text(edit.sentence, '  ')}" for edit in edits.sentences)
    return "\n\n".join(items) or _NONE


def edits_markdown(edits: Edits) -> str:
    items = (f"- **{_what(edit)}**: {quote_markdown(edit.sentence)}" for edit in edits.sentences)
    return "\n".join(items) or _NONE


FORMATS = {"text": edits_text, "md": edits_markdown}
