"""Broader labels from outside the story: a local WordNet, or a broader/narrower table."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from storyline.errors import InputError
from storyline.sources.decoding import decode
from storyline.store.issued import Node

Broader = Callable[[str], Sequence[str]]
"""Gives the broader terms of a label, the nearest first."""

MAX_BYTES = 2**28
_MOST_STEPS = 3
_SHALLOWEST_SENSE = 4  # "entity", "abstraction" and their like group everything with everything


def read_broader(path: str | Path) -> Broader:
    """A WordNet folder (with `index.noun` and `data.noun`), or a CSV or TSV table."""
    path = Path(path)
    if path.is_dir():
        return _wordnet(path / "dict" if (path / "dict").is_dir() else path)
    return _table(path)


def with_broader(nodes: Sequence[Node], broader: Broader) -> list[Node]:
    """Put siblings that share a broader term under it. The new nodes have negative ids.

    Only nodes with children are grouped, so the two lowest levels are always the story's own.
    """
    parents = {node.parent for node in nodes}
    labels = {node.label.casefold() for node in nodes}
    groups: dict[tuple[int | None, str], dict[int, int]] = defaultdict(dict)
    for node in nodes[1:]:
        if node.id in parents:
            for steps, label in enumerate(broader(node.label)):
                groups[node.parent, label].setdefault(node.id, steps)

    added: list[Node] = []
    moved: dict[int, int] = {}
    nearest_first = sorted(groups, key=lambda key: (max(groups[key].values()), -len(groups[key])))
    for parent, label in nearest_first:
        free = [child for child in groups[parent, label] if child not in moved]
        if len(free) > 1 and label.casefold() not in labels:
            labels.add(label.casefold())
            added.append(Node(-len(added) - 1, parent, label, (), ()))
            moved.update(dict.fromkeys(free, added[-1].id))
    return [replace(node, parent=moved.get(node.id, node.parent)) for node in nodes] + added


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES >> 20} MB", str(path))
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            error.strerror or "it cannot be read",
            str(path),
            remedy="Give a WordNet folder, or a table with the columns broader and narrower.",
        ) from error


def _key(label: str) -> str:
    return " ".join(label.replace("_", " ").casefold().split())


def _table(path: Path) -> Broader:
    text = decode(_read(path)).lstrip()
    delimiter = max("\t,;", key=text.partition("\n")[0].count)
    above: dict[str, list[str]] = defaultdict(list)
    try:
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
        header = [_key(name) for name in next(rows, [])]
        if not {"broader", "narrower"} <= set(header):
            raise InputError("its first row must name the columns broader and narrower", str(path))
        columns = header.index("broader"), header.index("narrower")
        for row in rows:
            if len(row) > max(columns):
                wide, narrow = (row[column].strip().removeprefix("Category:") for column in columns)
                if wide:
                    above[_key(narrow)].append(wide.replace("_", " "))
    except csv.Error as error:
        raise InputError(f"it is not a table ({error})", str(path)) from error

    def broader(label: str) -> list[str]:
        found, level = [], [label]
        for _ in range(_MOST_STEPS):
            level = list(dict.fromkeys(up for term in level for up in above.get(_key(term), ())))
            found += level
        return found

    return broader


def _wordnet(folder: Path) -> Broader:
    index, data = _read(folder / "index.noun"), _read(folder / "data.noun")

    def fields(text: bytes, start: int) -> list[str]:
        return text[start : text.find(b"\n", start)].decode().partition("|")[0].split()

    def first_sense(label: str) -> int | None:
        lemma = _key(label).replace(" ", "_")
        for form in (lemma, lemma.removesuffix("s"), lemma.rpartition("_")[2]):
            if (at := index.find(f"\n{form} n ".encode())) >= 0:
                entry = fields(index, at + 1)
                return int(entry[-int(entry[2])])
        return None

    @cache
    def ancestry(sense: int) -> tuple[str, ...]:
        """The sense's name, then its hypernyms'. A sense is its byte offset in `data.noun`."""
        entry = fields(data, sense)
        above = [int(entry[at + 1]) for at, mark in enumerate(entry) if mark in ("@", "@i")]
        return (entry[4].replace("_", " "), *(ancestry(above[0]) if above else ()))

    def broader(label: str) -> Sequence[str]:
        try:
            sense = first_sense(label)
            return () if sense is None else ancestry(sense)[1:-_SHALLOWEST_SENSE][:_MOST_STEPS]
        except (ValueError, IndexError, RecursionError) as error:
            raise InputError("these are not WordNet's database files", str(folder)) from error

    return broader
