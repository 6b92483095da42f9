"""What to call a story that is known only by its files."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlsplit

_SAY_NOTHING = {"data", "documents", "export", "index", "outbox", "result"}


def title_of(inputs: Sequence[str]) -> str:
    """
    >>> title_of(["work/oil_spill.csv"]), title_of(["dam/documents.jsonl.gz", "more.csv"])
    ('Oil spill', 'Dam')
    """
    if "://" in inputs[0]:
        return urlsplit(inputs[0]).hostname or "Story"
    path = Path(inputs[0]).resolve()
    name = path.name.removesuffix(".gz").removesuffix(".bz2").removesuffix(".zst")
    name = name if path.is_dir() else Path(name).stem
    if name.lower() in _SAY_NOTHING:
        name = path.parent.name
    words = " ".join(name.replace("_", " ").replace("-", " ").split())
    return (words[:1].upper() + words[1:]).encode(errors="replace").decode() or "Story"
