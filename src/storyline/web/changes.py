"""The API's changes. The first one saves a story that was read from plain files."""

from typing import Annotated, Literal

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response
from pydantic import BaseModel, ConfigDict, Field

from storyline.errors import InputError, StorylineError
from storyline.results.info import Added
from storyline.story.edits import MAX_NAME as MAX_TOPIC_NAME
from storyline.story.edits import MAX_NOTE, Address
from storyline.web.parameters import MAX_NAME, MAX_OFFSET, Current
from storyline.web.replies import PROBLEMS, reply

router = APIRouter(prefix="/api", tags=["Changes"], responses=PROBLEMS)

_Number = Annotated[int, Field(ge=0, le=MAX_OFFSET)]
_Moment = Annotated[str, Field(max_length=40)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class SentenceChange(_Body):
    document: str = Field(max_length=MAX_NAME)
    start: _Number
    field: Literal["text", "title"] = "text"
    revision: _Number | None = None
    end: _Number | None = Field(None, description="The sentence's end, with a revision.")
    pinned: bool | None = None
    hidden: bool | None = None
    date: _Moment | None = Field(None, description="Its new date, or empty for its own.")
    listed: _Moment | None = Field(None, description="Its date on the timeline, for a pin to keep.")
    note: str | None = Field(None, max_length=MAX_NOTE, description="Empty to remove the note.")


class TopicName(_Body):
    topic: _Number
    name: str = Field(max_length=MAX_TOPIC_NAME, description="Empty for the topic's own label.")


class ReadMark(_Body):
    through: _Number = Field(description="As it came with the news.")


@router.post("/edits", status_code=204)
def edit_sentence(session: Current, change: SentenceChange) -> None:
    """Pin, hide, re-date or annotate a sentence. What is left out stays as it is."""
    where = Address(change.document, change.start, change.field, change.revision, change.end)
    with session.changing() as story:
        story.edit(
            where, **change.model_dump(include={"pinned", "hidden", "date", "listed", "note"})
        )


@router.post("/topics/name", status_code=204)
def rename_topic(session: Current, change: TopicName) -> None:
    """Give a topic another name."""
    with session.changing() as story:
        story.rename_topic(change.topic, change.name)


@router.post("/news/read", status_code=204)
def mark_read(session: Current, mark: ReadMark) -> None:
    """Move the read mark past the news that was shown."""
    with session.changing() as story:
        news = story.catch_up(peek=True)
        if news.through != mark.through:
            raise StorylineError("More has come in since. Read that too, then mark it all.")
        story.mark_read(news)


@router.post("/documents", response_model=Added)
def add_files(session: Current, files: Annotated[list[UploadFile], File()]) -> Response:
    """Add the documents in these files. Nothing that they mention is opened or fetched."""
    from storyline.sources import Upload

    uploads = [Upload(file.filename or "upload", file.file.read()) for file in files]
    with session.changing() as story:
        added = story.add(*uploads)
        if not added.read:
            cause = added.problems[0] if added.problems else "no documents were found"
            raise InputError(cause, None if added.problems else uploads[0].name)
    return reply(added)


@router.post("/refresh")
def refresh(session: Current) -> Response:
    """Fetch what is new from the sources that the story follows."""
    with session.changing() as story:
        return reply(story.refresh())
