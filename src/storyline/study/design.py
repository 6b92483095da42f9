"""What `study.toml` can say."""

import tomllib
from abc import abstractmethod
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from storyline.errors import InputError
from storyline.evaluation.files import read_text

Interface = Literal["STORIES", "GRAPH", "SUGGEST", "S.BOX"]
Aid = Literal["counts", "active", "citations", "bold", "order"]
Name = Annotated[str, Field(min_length=1)]
Seconds = Annotated[float, Field(ge=0, le=86_400)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Question(Table):
    name: Name
    text: Name
    options: tuple[Name, ...] = ()
    """Without any, the answer is typed."""
    required: bool = True


class Design(Table):
    """What every kind of study has."""

    title: Name
    consent: Name
    instructions: str = ""
    participants: int = Field(24, ge=1, le=2_000)
    questions: tuple[Question, ...] = ()
    seed: int = 0
    scripted: bool = False
    """Programs take part, not people. Every report then says so."""

    @model_validator(mode="after")
    def _questions_differ(self) -> Self:
        _distinct("questions", [question.name for question in self.questions])
        return self

    @abstractmethod
    def files(self) -> list[str]:
        """The paths that it names, from the study's folder."""

    def protocol(self) -> dict[str, Any]:
        """What must stay as it is once somebody has begun."""
        free = {"title", "consent", "instructions", "participants", "scripted", "min_agreement"}
        return self.model_dump(mode="json", exclude=free) | {"instructed": bool(self.instructions)}


class Trial(Table):
    name: Name
    documents: Name
    start: date
    period_days: int = Field(7, ge=1, le=3_660)


class StudyStory(Trial):
    reference: Name


class InterfacesDesign(Design):
    interfaces: tuple[Interface, ...] = Field(
        ("STORIES", "GRAPH", "SUGGEST", "S.BOX"), min_length=2
    )
    periods: int = Field(3, ge=1, le=20)
    period_seconds: Seconds = Field(420, gt=0)
    trial_seconds: Seconds = Field(180, gt=0)
    break_seconds: Seconds = 900
    terms: int = 150
    edges: int = 30
    trial: Trial
    stories: tuple[StudyStory, ...]

    def files(self) -> list[str]:
        own = (file for story in self.stories for file in (story.documents, story.reference))
        return [self.trial.documents, *own]

    @model_validator(mode="after")
    def _a_story_each(self) -> Self:
        _distinct("interfaces", list(self.interfaces))
        _distinct("stories", [story.name for story in self.stories])
        if len(self.stories) != len(self.interfaces):
            raise ValueError(f"{len(self.interfaces)} interfaces need as many [[stories]]")
        return self


class ExtractsDesign(Design):
    documents: Name
    documents_each: int = Field(10, ge=1, le=1_000)
    min_words: int = Field(95, ge=1)
    max_words: int = Field(100, ge=1, le=100_000)
    reading_seconds: Seconds = 300
    min_agreement: float = Field(0.5, ge=0, le=1)

    def files(self) -> list[str]:
        return [self.documents]

    @model_validator(mode="after")
    def _limits_meet(self) -> Self:
        if self.min_words > self.max_words:
            raise ValueError("min_words is above max_words")
        return self


class Condition(Table):
    name: Name
    method: str = "auto"
    outputs: str | None = None
    """A file of somebody else's summaries, by text, in the place of `method`."""
    aids: tuple[Aid, ...] = ("order",)


class RatingsDesign(Design):
    documents: Name
    texts: Literal["documents", "topics"] = "topics"
    pairs_each: int = Field(15, ge=1, le=1_000)
    words: int = Field(100, ge=1)
    criteria: tuple[Name, ...] = Field(min_length=1)
    baseline: Condition
    treatment: Condition

    def files(self) -> list[str]:
        return [self.documents, *filter(None, [self.baseline.outputs, self.treatment.outputs])]

    @model_validator(mode="after")
    def _criteria_differ(self) -> Self:
        _distinct("criteria", list(self.criteria))
        return self


KINDS: dict[str, type[Design]] = {
    "interfaces": InterfacesDesign,
    "extracts": ExtractsDesign,
    "ratings": RatingsDesign,
}


def read_design(path: Path) -> Design:
    try:
        table = tomllib.loads(read_text(path).removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not TOML ({error})", str(path)) from error
    kind = str(table.pop("kind", ""))
    if kind not in KINDS:
        raise InputError(f"kind must be one of {', '.join(KINDS)}", str(path))
    try:
        return KINDS[kind].model_validate(table)
    except ValidationError as error:
        raise InputError("; ".join(map(_problem, error.errors()[:4])), str(path)) from error


def _problem(error: Any) -> str:
    place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
    own = {"extra_forbidden": "there is no such setting", "missing": "this is missing"}
    message = own.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    return f"{place}: {message}" if place else message


def _distinct(kind: str, names: list[str]) -> None:
    if len(set(names)) < len(names):
        raise ValueError(f"two {kind} have the same name")
