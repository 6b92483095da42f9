"""Other people's systems, as a file of outputs or a Python function."""

import runpy
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import Any

from storyline.errors import InputError, StorylineError, UsageError
from storyline.evaluation.files import Location, parse_json, read_json, read_text

Source = Callable[..., Any] | Mapping[str, Any]
Systems = Mapping[str, Source | Location] | Iterable[str]
"""By name, a function, the outputs of each case, or where to find either; or `NAME=WHERE` texts."""

_LINE = 'Each line is {"case": NAME, "output": ...}.'


@dataclass(frozen=True)
class OutsideSystem:
    name: str
    source: Source

    def output(self, case: str, /, *arguments: Any, **options: Any) -> Any:
        """What was saved for `case`, or what the function returns for the arguments."""
        if isinstance(self.source, Mapping):
            if case not in self.source:
                known = ", ".join(list(self.source)[:3]) or "none"
                raise InputError(
                    f"there is no output for the case {case!r}",
                    self.name,
                    remedy=f"Every case needs one, if only an empty one. Its first cases: {known}.",
                )
            return self.source[case]
        try:
            # Standard output is for the report.
            with redirect_stdout(sys.stderr):
                return self.source(*arguments, **options)
        except Exception as error:
            raise StorylineError(f"{self.name} failed on {case}: {error!r}") from error


def load_systems(systems: Systems, taken: Collection[str] = ()) -> list[OutsideSystem]:
    """Load each system. `taken` are the names of the methods that they will stand beside.

    A place is `outputs.json` (an object by case), `outputs.jsonl` (a case a line),
    `file.py:function` or `module:function`. Without `NAME=`, the file or function gives the name.
    """
    named = list(systems.items()) if isinstance(systems, Mapping) else list(map(_named, systems))
    names = [*taken, *(name for name, _ in named)]
    for name, _ in named:
        if names.count(name) > 1:
            raise UsageError(f"Two systems are called {name!r}. Name one as NAME=FILE.")
    return [
        OutsideSystem(name, _load(str(source)) if isinstance(source, str | PathLike) else source)
        for name, source in named
    ]


def _named(text: str) -> tuple[str, str]:
    name, _, place = text.partition("=")
    if name and place and not Path(text).is_file():
        return name, place
    return _function_name(text) or Path(text).stem, text


def _function_name(place: str) -> str | None:
    home, _, name = place.rpartition(":")
    return name if home and name.isidentifier() and not Path(place).is_file() else None


def _load(place: str) -> Source:
    if name := _function_name(place):
        return _function(place.removesuffix(f":{name}"), name)
    if place.endswith(".py"):
        raise UsageError(f"Say which function to call: {place}:FUNCTION.")
    if place.lower().endswith((".jsonl", ".ndjson")):
        return _output_lines(place)
    outputs = read_json(place)
    if not isinstance(outputs, dict):
        raise InputError("outputs must be a JSON object with a key for each case", place)
    return outputs


def _function(home: str, name: str) -> Source:
    is_file = home.endswith(".py")
    # As Python itself would, let the user's code import its neighbours.
    sys.path.append(str(Path(home).resolve().parent if is_file else Path.cwd()))
    try:
        with redirect_stdout(sys.stderr):
            namespace = runpy.run_path(home) if is_file else vars(import_module(home))
    except Exception as error:
        raise InputError(f"it cannot be loaded ({error!r})", home) from error
    if not callable(namespace.get(name)):
        raise InputError(f"it has no function called {name}", home)
    function: Source = namespace[name]
    return function


def _output_lines(path: str) -> dict[str, Any]:
    outputs = {}
    for row, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            record = parse_json(line, path, row)
            if not isinstance(record, dict) or not record.keys() >= {"case", "output"}:
                raise InputError("the case or the output is missing", path, row, _LINE)
            if str(record["case"]) in outputs:
                raise InputError(f"the case {record['case']!r} comes twice", path, row)
            outputs[str(record["case"])] = record["output"]
    return outputs
