"""Results as text. Each kind of result has a module here, with its `FORMATS`."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from storyline.errors import choose
from storyline.render.escape import csv_table
from storyline.results.base import Result

Renderer = Callable[[Any], str]


def formats(result: Result) -> dict[str, Renderer]:
    own: dict[str, Renderer] = import_module(f"{__name__}.{result.renderer}").FORMATS
    return {"json": _json, "csv": lambda result: csv_table(result.to_rows()), **own}


def render(result: Result, format: str) -> str:
    return choose("format", format, formats(result))(result).rstrip("\n") + "\n"


def notebook_html(result: Result) -> str | None:
    from storyline.render.html import fragment

    return fragment(result)


def _json(result: Result) -> str:
    return json.dumps(result.to_dict(), ensure_ascii=False, indent=2, allow_nan=False)
