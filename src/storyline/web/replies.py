"""Results as JSON for the page, or as files to download."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from fastapi.responses import JSONResponse, Response

from storyline.results.base import Result, plain
from storyline.web.session import Session, file_stem

_TYPES = {
    "json": "application/json",
    "md": "text/markdown",
    "csv": "text/csv",
    "svg": "image/svg+xml",
    "html": "text/html",
}


@dataclass(frozen=True)
class Problem:
    detail: str
    """The cause and, if there is one, the fix."""


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "The request cannot be met."}
}


def reply(value: object) -> Response:
    """The same JSON as the command line prints."""
    return JSONResponse(plain(value))


def result_reply(session: Session, name: str, result: Result, format: str | None) -> Response:
    if format is None:
        return reply(result)
    if format == "svg":
        from storyline.render.html.drawings import drawing

        return download(session, name, drawing(result, session.title), format)
    # Without the mark, Excel reads a CSV file in the computer's legacy encoding.
    return download(session, name, "\ufeff" * (format == "csv") + result.render(format), format)


def download(session: Session, name: str, text: str, format: str) -> Response:
    file = quote(f"{file_stem(session.title)}-{name}.{format}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{file}"}
    return Response(text, headers=headers, media_type=_TYPES[format])
