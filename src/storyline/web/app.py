"""The explorer's application: the page, the API and its documentation."""

from dataclasses import dataclass

from fastapi import FastAPI
from fastapi.responses import FileResponse, HTMLResponse, Response

from storyline.results.info import Added
from storyline.web import changes, openapi, questions
from storyline.web.base import STATIC, base_app
from storyline.web.parameters import Current
from storyline.web.replies import reply
from storyline.web.session import Session, Work

_STATUS_WAIT_SECONDS = 0.25


@dataclass(frozen=True)
class Status:
    title: str
    ready: bool
    work: Work | None
    error: str | None = None
    file: str | None = None
    """The story file, once there is one."""
    version: str | None = None
    """Changes when documents are added or removed, also by another program."""
    timezone: str | None = None
    follows: int = 0
    reading: Added | None = None


def explorer_app(session: Session) -> FastAPI:
    app = base_app("Storyline")
    app.state.session = session
    app.get("/api/status", response_model=Status, tags=["Questions"])(status)
    app.include_router(questions.router)
    app.include_router(changes.router)
    openapi.describe_results(app)

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    def documentation() -> Response:
        return HTMLResponse(openapi.page(app.openapi()))

    return app


def status(session: Current) -> Response:
    """Whether the story is ready, and how far any work on it is."""
    return reply(_status(session))


def _status(session: Session) -> Status:
    session.settled.wait(_STATUS_WAIT_SECONDS)
    if not session.is_ready:
        return Status(session.title, False, session.work, str(session.error or "") or None)
    story = session.story
    return Status(
        session.title,
        True,
        session.work,
        file=str(story.store.path.absolute()) if story.store.path else None,
        version=str(story.store.state("generation")),
        timezone=str(story.zone),
        follows=len(story.follows().sources),
        reading=story.reading,
    )
