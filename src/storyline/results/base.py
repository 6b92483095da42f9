"""What all results can do."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from datetime import date
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    import polars as pl

OPTIONAL = {"optional": True}
"""Metadata for a field that `to_dict` leaves out while it has its default."""


def plain(value: Any) -> Any:
    """A value as JSON holds it. A field's metadata may give it another `key`, or none."""
    if is_dataclass(value):
        return {
            key: plain(getattr(value, field.name))
            for field in fields(value)
            if (key := field.metadata.get("key", field.name))
            and not (field.metadata.get("optional") and getattr(value, field.name) == field.default)
        }
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value


class Result:
    """A dataclass that prints as text, and draws itself in a notebook."""

    renderer: ClassVar[str]
    """The module of `storyline.render` whose `FORMATS` write this kind of result."""

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        converted: dict[str, Any] = plain(self)
        return converted

    def to_rows(self) -> list[dict[str, Any]]:
        """What `--format csv` prints: flat rows."""
        return [self.to_dict()]

    def to_frame(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame(self.to_rows(), infer_schema_length=None)

    def render(self, format: str = "text") -> str:
        """The result as text, json, csv, md, or another format that its kind has."""
        from storyline.render import render

        return render(self, format)

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        from storyline.render import notebook_html

        return notebook_html(self)
