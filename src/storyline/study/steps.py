"""The steps that participants go through.

A step keeps no state. What it shows and allows follows from its events so far and from the
server's clock, which is why a reload, a second tab or a restart changes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

from storyline.errors import StorylineError, UsageError
from storyline.study.design import Question
from storyline.study.record import Event, Json

Events = Sequence[Event]


class Refusal(StorylineError):
    """The protocol does not allow this just now."""


class Action(BaseModel):
    """Something that a participant does."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    action: Literal["start", "search", "page", "open", "pick", "unpick", "finish"]
    step: int
    """The step that their page shows, so that a stale tab cannot act on a later one."""
    key: str = Field(min_length=1, max_length=64)
    """Unique to the action, so that sending it again stores it once."""
    query: str = Field("", max_length=300)
    via: Literal["typed", "edge", "node", "suggestion"] = "typed"
    offset: int = Field(0, ge=0, le=10_000_000)
    document: str = Field("", max_length=4_000)
    sentence: int = Field(0, ge=0)
    answers: dict[str, Annotated[str, Field(max_length=2_000)]] = Field({}, max_length=200)


def last(events: Events, *actions: str) -> Event | None:
    return next((event for event in reversed(events) if event.action in actions), None)


def elapsed(events: Events, now: float) -> float:
    """Seconds since the step was started, which is its first event."""
    return max(now - events[0].at, 0) if events else 0


@dataclass(frozen=True, kw_only=True)
class Step:
    """A page to read. Subclasses ask for more."""

    kind: ClassVar[str] = "notice"
    needs_start: ClassVar[bool] = False
    """Whether it stays covered until the participant starts it, and its clock."""

    title: str
    text: str = ""
    button: str = "Continue"
    context: Json = field(default_factory=dict)
    """Stored with each event and never shown: what the analysis must know of this step."""

    def view(self, events: Events, now: float) -> Json:
        """All that the participant may see."""
        page: Json = {"title": self.title, "text": self.text, "button": self.button}
        if self.needs_start and not events:
            return page | {"kind": "start", "button": "Start"}
        return page | {"kind": self.kind} | self.content(events, now)

    def accept(self, action: Action, events: Events, now: float) -> Json:
        """The data to store for an action, if it is allowed."""
        if self.needs_start and (action.action == "start") == bool(events):
            raise Refusal("This step has already started." if events else "Start this step first.")
        if action.action == "start" and self.needs_start:
            return {}
        if action.action == "finish":
            return self.finish(action, events, now)
        return self.work(action, events, now)

    def content(self, events: Events, now: float) -> Json:
        return {}

    def work(self, action: Action, events: Events, now: float) -> Json:
        raise Refusal("That cannot be done at this step.")

    def finish(self, action: Action, events: Events, now: float) -> Json:
        return {}


@dataclass(frozen=True, kw_only=True)
class Consent(Step):
    kind = "consent"

    def finish(self, action: Action, events: Events, now: float) -> Json:
        return {"agreed_to": self.text}


@dataclass(frozen=True, kw_only=True)
class Break(Step):
    kind = "break"
    needs_start = True

    seconds: float

    def content(self, events: Events, now: float) -> Json:
        return {"seconds_left": max(self.seconds - elapsed(events, now), 0)}

    def finish(self, action: Action, events: Events, now: float) -> Json:
        if elapsed(events, now) < self.seconds:
            raise Refusal("The break is not over yet.")
        return {}


@dataclass(frozen=True, kw_only=True)
class Questionnaire(Step):
    kind = "questions"

    questions: Sequence[Question]

    def content(self, events: Events, now: float) -> Json:
        return {"questions": [question.model_dump() for question in self.questions]}

    def finish(self, action: Action, events: Events, now: float) -> Json:
        return checked_answers(self.questions, action)


@dataclass(frozen=True, kw_only=True)
class End(Step):
    kind = "end"

    def finish(self, action: Action, events: Events, now: float) -> Json:
        raise Refusal("The study is over.")


def checked_answers(questions: Sequence[Question], action: Action) -> Json:
    answers = {}
    for question in questions:
        answer = action.answers.get(question.name, "").strip()
        if not answer and question.required:
            raise UsageError(f"Please answer: {question.text}")
        if answer and question.options and answer not in question.options:
            raise UsageError(f"Please choose one of the options for: {question.text}")
        answers[question.name] = answer or None
    return answers
