"""Making a study's folder, and writing its results."""

import json
import shutil
from os import PathLike
from pathlib import Path

from storyline import sample
from storyline.errors import UsageError, choose
from storyline.files import replacing
from storyline.render.comparison_plots import critical_differences, intervals
from storyline.render.escape import csv_table
from storyline.results.study import StudyReport
from storyline.study.design import KINDS

_EXAMPLES = Path(__file__).with_name("examples")


def new_study(folder: str | PathLike[str], kind: str = "interfaces") -> Path:
    """Write a study that runs on the sample story as it stands, and return its TOML file."""
    choose("kind of study", kind, KINDS)
    folder = Path(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is in use, and was left as it is. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for source in [sample.DOCUMENTS, *[sample.REFERENCE] * (kind == "interfaces")]:
        shutil.copyfile(source, folder / source.name)
    return Path(shutil.copyfile(_EXAMPLES / f"{kind}.toml", folder / "study.toml"))


def result_files(report: StudyReport) -> dict[str, str]:
    """By file name: the report, each tidy table, each plot, and any gold extracts."""
    files = {f"report.{format}": report.render(format) for format in ("html", "md")}
    files |= {f"{name}.csv": csv_table(rows) for name, rows in report.tables.items()}
    for comparison in report.comparisons:
        name = comparison.title.split()[0].lower()
        files[f"{name}.svg"] = intervals(comparison)
        if any(measure.test for measure in comparison.measures):
            files[f"{name}-ranks.svg"] = critical_differences(comparison)
    if "extracts" in report.tables:
        lines = (json.dumps(document, ensure_ascii=False) + "\n" for document in report.extracts)
        files["extracts.jsonl"] = "".join(lines)
    return files


def export_results(report: StudyReport, folder: Path) -> list[str]:
    """Write `result_files` to a new folder, or over an earlier export, and return their names."""
    is_export = (folder / "events.csv").is_file() and (folder / "report.html").is_file()
    if folder.is_dir() and any(folder.iterdir()) and not is_export:
        raise UsageError(f"{folder} holds other files, and was left as it is. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)
    files = result_files(report)
    for name, text in files.items():
        with replacing(folder / name) as draft:
            draft.write_text(text, "utf-8", newline="")
    return list(files)
