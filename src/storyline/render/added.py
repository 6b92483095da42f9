"""The notice of what was read."""

from storyline.render.escape import line
from storyline.render.quotes import counted
from storyline.results.info import Added


def notice(added: Added, *, saved: bool = True) -> str:
    """Unless the story is `saved`, it goes without saying that what was read is new."""
    parts = {
        "new": added.added if saved else 0,
        "rewritten": added.rewritten,
        "already there" if saved else "repeated": added.unchanged,
        "undated": added.undated,
        "with a suspect date": added.suspect,
        "copied from another": added.copies,
    }
    told = ", ".join(f"{count:,} {what}" for what, count in parts.items() if count)
    summary = f"Read {counted(added.read, 'document')}{': ' if told else ''}{told}."
    if saved and not added.added and not added.rewritten:
        summary += " Nothing was added."
    lines = [summary, *added.notes]
    if added.skipped:
        such_as = ", such as" if added.skipped > len(added.problems) else ""
        lines += [f"Skipped {added.skipped:,}{such_as}:", *added.problems]
    return "\n".join(map(line, lines))


FORMATS = {"text": notice}
