"""The options that all `evaluate` commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter

from storyline.cli.options import Output
from storyline.cli.output import check_output, emit, format_for, notify
from storyline.errors import UsageError
from storyline.render.escape import line

if TYPE_CHECKING:
    from storyline.results.comparison import Comparison


@Parameter(name="*", group="Comparing")
@dataclass(frozen=True, kw_only=True)
class Comparing:
    system: list[str] | None = None
    """Your own system: [NAME=]outputs.json, outputs.jsonl, file.py:function or module:function.
    Repeat it for several."""
    keep_leaks: bool = False
    """Keep documents that contain a reference. They inflate the scores."""
    alpha: float = 0.05
    """The significance level."""
    format: Literal["text", "md", "latex", "csv", "json", "svg"] | None = None
    """csv is a row for each system and case, and svg the critical-difference plot."""
    output: Output = None
    rows: Annotated[
        Path | None, Parameter(help="Also write the rows to this CSV or JSON file.")
    ] = None
    plot: Annotated[Path | None, Parameter(help="Also write the plot to this SVG file.")] = None

    def __post_init__(self) -> None:
        """Refuse now what would otherwise be refused after all the work."""
        if not 0 < self.alpha < 1:
            raise UsageError(f"--alpha lies between 0 and 1, not at {self.alpha}.")
        if self.plot and self.plot.suffix.lower() != ".svg":
            raise UsageError(f"The plot is SVG, so call it {self.plot.stem}.svg.")
        files = [path for path in (self.output, self.rows, self.plot) if path]
        if len({path.resolve() for path in files}) < len(files):
            raise UsageError("-o, --rows and --plot each need a file of their own.")
        for path in files:
            if not path.resolve().parent.is_dir():
                raise UsageError(f"{path} cannot be written: there is no folder {path.parent}.")
            places = [system.partition("=")[2] or system for system in self.systems]
            check_output(path, places)

    @property
    def systems(self) -> list[str]:
        return self.system or []

    def write(self, comparison: "Comparison", *inputs: str | Path) -> None:
        """Write the report, the rows and the plot, none of them over one of the `inputs`."""
        from storyline.render import formats

        format = self.format or format_for(self.output, formats(comparison), "text")
        if self.output or format not in ("text", "md"):
            for note in comparison.notes:
                notify(line(note))
        emit(comparison, format, self.output, inputs)
        if self.rows:
            emit(comparison, format_for(self.rows, ["json"], "csv"), self.rows, inputs)
        if self.plot:
            emit(comparison, "svg", self.plot, inputs)


COMPARING = Comparing()
