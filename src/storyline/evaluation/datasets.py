"""A folder of topics, each with its documents and the timelines that people wrote for it.

FOLDER/TOPIC/documents.*        a file in any format that Storyline reads, or a folder
FOLDER/TOPIC/timelines/*.json   one or more references
FOLDER/TOPIC/keywords.json      optional: a list of words that name the subject
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from storyline.documents import ReadLog, ReadOptions
from storyline.errors import InputError, choose
from storyline.evaluation.files import Location, ReferenceTimeline, read_json, read_timeline
from storyline.evaluation.leaks import find_leaks, leak_note

if TYPE_CHECKING:
    import polars as pl

_LAYOUT = "Each topic is a folder with documents.jsonl (or .csv...) and timelines/NAME.json."


@dataclass(frozen=True)
class TopicFolder:
    name: str
    inputs: tuple[Path, ...]
    references: dict[str, ReferenceTimeline]
    """By file name, less `.json`."""
    keywords: tuple[str, ...]

    def documents(self, notes: list[str], *, keep_leaks: bool = False) -> "pl.DataFrame":
        """The documents, for `Story.read`, less those that contain a reference.

        Warnings are added to `notes`.
        """
        import polars as pl

        from storyline.sources import read

        log = ReadLog()
        frames = [batch.frame for batch in read(self.inputs, ReadOptions(), log)]
        if not frames:
            raise InputError("there are no documents", str(self.inputs[0]))
        if log.skipped:
            notes.append(f"{self.name}: {log.skipped} skipped ({log.problems[0].cause}).")
        frame = pl.concat(frames)
        references = (
            [sentence for sentences in timeline.values() for sentence in sentences]
            for timeline in self.references.values()
        )
        leaks = find_leaks(frame["text"].to_list(), references)
        if leaks:
            names = [frame["id"][place] or f"number {place + 1}" for place in leaks]
            notes.append(leak_note(self.name, names, keep_leaks))
        return frame if keep_leaks else frame.filter(~pl.int_range(pl.len()).is_in(leaks))


def read_topics(folder: Location, only: Sequence[str] = ()) -> list[TopicFolder]:
    """The topics in `folder`, by name, or the one that it is itself. Documents are read later."""
    root = Path(folder)
    if not root.is_dir():
        raise InputError("there is no such folder", str(root), remedy=_LAYOUT)
    places = [root] if _inputs(root) else sorted(root.iterdir())
    found = {
        place.resolve().name: place
        for place in places
        if _inputs(place) or (place / "timelines").is_dir()
    }
    if not found:
        raise InputError("it holds no topic", str(root), remedy=_LAYOUT)
    return [_topic(name, choose("topic", name, found)) for name in dict.fromkeys(only or found)]


def _inputs(place: Path) -> tuple[Path, ...]:
    return tuple(sorted([*place.glob("documents"), *place.glob("documents.*")]))


def _topic(name: str, place: Path) -> TopicFolder:
    files = sorted((place / "timelines").glob("[!.]*.json"))
    if not files or not _inputs(place):
        lacking = "documents" if files else "reference timeline"
        raise InputError(f"it has no {lacking}", str(place), remedy=_LAYOUT)
    references = {}
    for file in files:
        references[file.stem] = read_timeline(file)
        if not references[file.stem]:
            raise InputError("this reference has no entries", str(file))
    keyword_file = place / "keywords.json"
    keywords = read_json(keyword_file) if keyword_file.exists() else []
    if not isinstance(keywords, list) or not all(isinstance(word, str) for word in keywords):
        raise InputError("keywords must be a list of words", str(keyword_file))
    return TopicFolder(name, _inputs(place), references, tuple(keywords))
