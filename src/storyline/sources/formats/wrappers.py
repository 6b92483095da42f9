"""Find the documents in a JSON value: `{"response": {"docs": [...]}}` and the like."""

from collections.abc import Iterator
from typing import Any

from storyline.sources.columns import fields_named, header_rank
from storyline.sources.formats.exports import PAGE, export_of
from storyline.sources.records import Json, flatten

_LIST_KEYS = (
    "data items hits articles messages orderedItems feed posts statuses results docs "
    "documents response chats list children entries records rows stories tweets news"
).split()
_DEPTH = 6


def records_in(value: Any, page: Json | None = None, depth: int = _DEPTH) -> Iterator[Json]:
    """Each document's object. That of an export also gets the object around it, under `PAGE`."""
    if isinstance(value, str):
        yield {"text": value}
    elif isinstance(value, list) and depth:
        for item in value:
            yield from records_in(item, page, depth - 1)
    elif isinstance(value, dict):
        if export_of(value):
            yield value | {PAGE: page} if page else value
        elif depth and (inner := _contents(value, depth)) is not None:
            yield from records_in(inner, value, depth - 1)
        else:
            yield value


def _ranks(record: Json, field: str) -> list[int]:
    found = (header_rank(field, path) for path, text in flatten(record).items() if text)
    return [rank[0] for rank in found if rank]


def names_text(record: Json) -> bool:
    return bool(_ranks(record, "text") or _ranks(record, "title"))


def _is_document(value: Any, depth: int) -> bool:
    return isinstance(value, dict) and bool(
        export_of(value) or names_text(value) or (depth and _contents(value, depth - 1) is not None)
    )


def _contents(value: Json, depth: int) -> Any:
    """What `value` is wrapped around, or None if it is itself a document."""
    nested = {key: inner for key, inner in value.items() if isinstance(inner, list | dict)}
    if not nested:
        return None
    if len(nested) == len(value) and (rows := _transposed(value)):
        return rows
    own = {key: inner for key, inner in value.items() if key not in nested}
    if 0 in _ranks(own, "text"):
        return None
    is_item = bool(_ranks(own, "date") and (_ranks(own, "title") or _ranks(own, "text")))
    known = [key for key in _LIST_KEYS if key in nested]
    for key in known if is_item else [*known, *(key for key in nested if key not in known)]:
        inner = nested[key]
        if isinstance(inner, list):
            if key in known and not inner and not is_item:
                return inner
            if any(_is_document(item, depth - 1) for item in inner[:5]):
                return inner if key in known or not _has_nested_text(value) else None
        elif export_of(inner) or (depth and _contents(inner, depth - 1) is not None):
            return inner
    # An object of documents, each under its id.
    if len(nested) == len(value) and not fields_named(value):
        items = list(value.items())
        if all(_is_document(inner, 0) for _, inner in items[:5]):
            return [{"id": key} | inner for key, inner in items if isinstance(inner, dict)]
    # A list whose keys say nothing: the choice of columns goes by what they hold.
    lists = [v for v in nested.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    return max(lists, key=len) if lists and not fields_named(flatten(value)) else None


def _has_nested_text(value: Json) -> bool:
    return any(rank <= 1 for rank in _ranks(value, "text"))


def _transposed(value: Json) -> list[Json] | None:
    """The rows of a table that is stored by column, as pandas and R write it."""
    if isinstance(names := value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = (row for row in value["data"] if isinstance(row, list))
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if not fields_named(value) or len({len(cells) for cells in value.values()}) > 1:
        return None
    first = next(iter(value.values()))
    if isinstance(first, dict):
        if len(value) == 1 and not all(map(str.isdigit, first)):
            return None
        if not all(isinstance(c, dict) and c.keys() == first.keys() for c in value.values()):
            return None
        return [{name: cells[key] for name, cells in value.items()} for key in first]
    if all(isinstance(c, list) and c and not isinstance(c[0], dict) for c in value.values()):
        return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    return None
