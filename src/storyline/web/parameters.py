"""What a request may say, with its limits."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Query, Request

from storyline.story import Story
from storyline.story.edits import Address
from storyline.web.session import Session

MAX_QUERY = 1_000
MAX_NAME = 2_000
MAX_OFFSET = 2**31 - 1

Format = Annotated[
    Literal["json", "md", "csv", "svg"] | None,
    Query(description="Download the result as a file of this kind."),
]
_MOMENT = "2010-05-24, 2010-05 or 2010-05-24T14:00"


async def _session(request: Request) -> Session:
    session: Session = request.app.state.session
    return session


Current = Annotated[Session, Depends(_session)]


@dataclass(frozen=True)
class Selection:
    """The one period, query, topic and source that govern every view."""

    session: Session
    start: str
    end: str
    query: str
    topic: int | None
    source: str

    def story(self, *, by_query: bool = True, by_topic: bool = True) -> Story:
        return self.session.story.between(self.start, self.end).where(
            self.query if by_query else None,
            source=self.source,
            topic=self.topic if by_topic else None,
        )


async def _selection(
    session: Current,
    start: Annotated[
        str, Query(alias="from", max_length=40, description=f"The first moment: {_MOMENT}.")
    ] = "",
    end: Annotated[
        str, Query(alias="to", max_length=40, description="The last moment, included.")
    ] = "",
    q: Annotated[
        str, Query(max_length=MAX_QUERY, description='Words, "a phrase", this OR that, -not.')
    ] = "",
    topic: Annotated[int | None, Query(ge=0, le=MAX_OFFSET, description="A topic's id.")] = None,
    source: Annotated[
        str, Query(max_length=MAX_NAME, description="An outlet or a source type.")
    ] = "",
) -> Selection:
    return Selection(session, start, end, q, topic, source)


async def _address(
    document: Annotated[str, Query(max_length=MAX_NAME, description="The document's id.")],
    start: Annotated[
        int, Query(ge=0, le=MAX_OFFSET, description="The sentence's offset, in code points.")
    ] = 0,
    field: Literal["text", "title"] = "text",
    revision: Annotated[
        int | None, Query(ge=0, le=MAX_OFFSET, description="An earlier text of the document.")
    ] = None,
    end: Annotated[
        int | None, Query(ge=0, le=MAX_OFFSET, description="The sentence's end, with a revision.")
    ] = None,
) -> Address:
    return Address(document, start, field, revision, end)


Selected = Annotated[Selection, Depends(_selection)]
Addressed = Annotated[Address, Depends(_address)]
