"""What a refresh brought. A source with nothing new is only counted."""

from collections import Counter

from storyline.render.escape import line
from storyline.render.quotes import counted
from storyline.results.follows import Refreshed


def _text(refreshed: Refreshed) -> str:
    statuses = Counter(outcome.status for outcome in refreshed.sources)
    rewritten = f", {refreshed.rewritten:,} rewritten" if refreshed.rewritten else ""
    brought = f"{counted(refreshed.added, 'new document')}{rewritten}"
    told = ", ".join(f"{count:,} {status}" for status, count in sorted(statuses.items()))
    lines = [f"{brought} from {counted(len(refreshed.sources), 'source')}: {told}."]
    for outcome in refreshed.sources:
        if outcome.documents:
            lines.append(f"{outcome.source}: {counted(outcome.documents, 'document')}.")
        if outcome.error:
            lines.append(f"{outcome.source}: {outcome.status}: {outcome.error}.")
    return "\n".join(map(line, [*lines, *refreshed.notes]))


FORMATS = {"text": _text}
