"""An application with Storyline's style sheets, browser modules and plain errors."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from fastapi.staticfiles import StaticFiles

from storyline import __version__
from storyline.errors import StorylineError
from storyline.render.html.style import style_sheet

STATIC = Path(__file__).with_name("static")


def base_app(title: str) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from other sites.
    app = FastAPI(title=title, version=__version__, docs_url=None, redoc_url=None)
    # The Windows registry can give these the wrong type, and browsers then refuse them.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(kind, suffix)

    @app.get("/static/styles/results.css", include_in_schema=False)
    async def results_style() -> Response:
        return Response(style_sheet(), media_type="text/css")

    app.mount("/static", StaticFiles(directory=STATIC))

    @app.exception_handler(StorylineError)
    async def refused(_: Request, error: StorylineError) -> Response:
        return _problem(400 if error.exit_status == 2 else 409, str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors()[:5])
        return _problem(422, " ".join(faults))

    @app.exception_handler(Exception)
    async def failed(_: Request, error: Exception) -> Response:
        return _problem(500, f"This is a fault in Storyline ({type(error).__name__}).")

    return app


def _problem(status: int, detail: str) -> Response:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
