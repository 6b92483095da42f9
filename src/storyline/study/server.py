"""A study on the web: a page and an API for each participant's link, and the researcher's pages."""

import secrets
import socket
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader
from pydantic import ValidationError

from storyline.render.escape import csv_table
from storyline.render.study import html_body
from storyline.study.record import Json
from storyline.study.steps import Action
from storyline.study.study import Study, UnknownLink
from storyline.web.base import base_app
from storyline.web.server import LOOPBACK, Listener

USUAL_PORT = 8421
_STATIC = Path(__file__).with_name("static")
_TEMPLATES = Environment(loader=PackageLoader("storyline.study"), autoescape=True)


@dataclass(frozen=True)
class Site:
    """A study with an open port. Its links stay the same from one start to the next."""

    study: Study
    listener: Listener

    @classmethod
    def open(cls, study: Study, host: str = LOOPBACK, port: int | None = None) -> Self:
        study.admit()
        record = study.record
        listener = Listener.open(
            host, int(record.setting("port") or USUAL_PORT) if port is None else port
        )
        record.set("port", str(listener.socket.getsockname()[1]))
        return cls(study, replace(listener, token=listener.token and record.secret("door")))

    @property
    def researcher_link(self) -> str:
        return self._link(f"/researcher/{self.study.record.secret('researcher')}")

    def seats(self) -> list[Json]:
        study = self.study
        return [
            {
                "seat": participant.seat + 1,
                "participant": participant.name,
                "step": participant.step,
                "steps": len(study.steps(participant.seat)) - 1,
                "link": self._link(f"/take-part/{participant.token}"),
            }
            for participant in study.record.participants()[: study.design.participants]
        ]

    def app(self) -> FastAPI:
        app = base_app(self.study.design.title)
        app.mount("/study-static", StaticFiles(directory=_STATIC))
        _participant_routes(app, self.study)
        _researcher_routes(app, self)

        @app.exception_handler(UnknownLink)
        async def unknown(_: Request, error: UnknownLink) -> Response:
            return JSONResponse({"detail": str(error)}, 404)

        @app.get("/")
        async def front() -> Response:
            return FileResponse(_STATIC / "index.html")

        return app

    def _link(self, path: str) -> str:
        listener = self.listener
        if listener.host in ("0.0.0.0", "::", ""):
            listener = replace(listener, host=socket.gethostname())
        return listener.origin + path + (f"?token={listener.token}" if listener.token else "")


def _participant_routes(app: FastAPI, study: Study) -> None:
    # Each of these takes milliseconds and one lock, so threads would only slow them down.

    @app.get("/take-part/{token}")
    async def page(token: str) -> Response:
        return FileResponse(_STATIC / "index.html")

    @app.get("/api/participants/{token}")
    async def view(token: str) -> Response:
        return JSONResponse(study.view(token))

    @app.post("/api/participants/{token}")
    async def act(token: str, request: Request) -> Response:
        if not request.headers.get("content-type", "").startswith("application/json"):
            raise HTTPException(415, "Send the action as application/json.")
        try:
            action = Action.model_validate_json(await request.body())
        except ValidationError as error:
            faults = [{**fault, "loc": ("body", *fault["loc"])} for fault in error.errors()]
            raise RequestValidationError(faults) from error
        study.act(token, action)
        return JSONResponse(study.view(token))

    @app.delete("/api/participants/{token}")
    async def withdraw(token: str) -> Response:
        study.withdraw(token)
        return JSONResponse({})


def _researcher_routes(app: FastAPI, site: Site) -> None:
    study = site.study

    def check(token: str) -> None:
        if not secrets.compare_digest(token.encode(), study.record.secret("researcher").encode()):
            raise UnknownLink

    def page(token: str, **content: object) -> Response:
        template = _TEMPLATES.get_template("researcher.html")
        return HTMLResponse(template.render(title=study.design.title, token=token, **content))

    @app.get("/researcher/{token}")
    def progress(token: str) -> Response:
        check(token)
        return page(token, seats=site.seats())

    @app.get("/researcher/{token}/report")
    def report(token: str) -> Response:
        check(token)
        found = study.report()
        return page(token, report=html_body(found), tables=list(found.tables))

    @app.get("/researcher/{token}/{name}.csv")
    def table(token: str, name: str) -> Response:
        check(token)
        rows = site.seats() if name == "links" else study.report().tables.get(name)
        if rows is None:
            raise HTTPException(404, "There is no such table.")
        return Response(csv_table(rows), media_type="text/csv")
