"""A study in its folder: the design, the materials and the record."""

import json
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Self

from storyline.errors import InputError, StorylineError, UsageError
from storyline.results.study import StudyReport
from storyline.study.design import (
    Design,
    ExtractsDesign,
    InterfacesDesign,
    RatingsDesign,
    read_design,
)
from storyline.study.extracts import Extracts
from storyline.study.interfaces import Interfaces
from storyline.study.protocol import StudyKind, visits_to
from storyline.study.ratings import Ratings
from storyline.study.reading import digest
from storyline.study.record import Event, Json, Participant, Record, Visit
from storyline.study.steps import Action, Consent, End, Questionnaire, Refusal, Step

MOST_EVENTS_A_STEP = 2_000
SCRIPTED = (
    "The participants were scripts. These figures test the software and say nothing of people."
)


class UnknownLink(StorylineError):
    def __init__(self) -> None:
        super().__init__("This link is not in use.")


class Study:
    """Open the study that `path` names: its folder, or its TOML file."""

    def __init__(self, path: str | PathLike[str], clock: Callable[[], float] = time.time) -> None:
        path = Path(path)
        self.file = path / "study.toml" if path.is_dir() else path
        if not self.file.is_file():
            raise InputError(
                "there is no study here", str(path), remedy="See: storyline study new."
            )
        self.design = read_design(self.file)
        self.kind = _prepare(self.design, self.file.parent)
        self.record = Record(self.file.with_suffix(".sqlite"))
        self.steps = cache(self._steps)
        self._clock = clock

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.record.close()

    def admit(self) -> list[Participant]:
        """Give every seat a link, and fix the design if somebody has begun."""
        fingerprint = digest([json.dumps(self.design.protocol()), self.kind.fingerprint()])
        with self.record.transaction():
            begun = [participant for participant in self.record.participants() if participant.step]
            if begun and self.record.setting("fingerprint") != fingerprint:
                raise UsageError(
                    "The design or its documents changed after participants began. Put them back, "
                    f"or move {self.record.path} away to start afresh."
                )
            if begun and begun[-1].seat >= self.design.participants:
                raise UsageError(f"participants cannot go below {begun[-1].seat + 1} any more.")
            self.record.set("fingerprint", fingerprint)
            self.record.set("protocol", json.dumps(self.design.protocol()))
            self.record.fill_seats(self.design.participants)
        return self.record.participants()[: self.design.participants]

    def view(self, token: str) -> Json:
        """What the holder of this link sees now."""
        with self.record.transaction():
            participant = self._participant(token)
            events = self.record.events(participant)
        steps = self.steps(participant.seat)
        return {
            "study": self.design.title,
            "participant": participant.name,
            "step": participant.step,
            "steps": len(steps) - 1,
            "events": len(events),
            **steps[participant.step].view(events, self._clock()),
        }

    def act(self, token: str, action: Action) -> None:
        """Check an action against the protocol, and store it."""
        now = self._clock()
        with self.record.transaction():
            participant = self._participant(token)
            if self.record.has(participant, action.key):
                return
            if action.step != participant.step:
                raise Refusal("This page was out of date, and has been brought up to date.")
            events = self.record.events(participant)
            if len(events) >= MOST_EVENTS_A_STEP and action.action != "finish":
                raise Refusal(
                    f"A step has room for {MOST_EVENTS_A_STEP:,} actions. Please finish it."
                )
            step = self.steps(participant.seat)[participant.step]
            event = Event(now, action.action, step.accept(action, events, now))
            self.record.append(participant, action.key, step.context, event)

    def withdraw(self, token: str) -> None:
        """Erase a participant. Their seat gets a new link, for somebody else to fill."""
        self.record.withdraw(self._participant(token))
        with self.record.transaction():
            self.record.fill_seats(self.design.participants)

    def report(self, *, paired: bool = False, alpha: float = 0.05) -> StudyReport:
        """`paired` puts Friedman's test in the place of Kruskal-Wallis."""
        visits = self.record.visits()
        if visits and self.record.setting("protocol") != json.dumps(self.design.protocol()):
            raise UsageError(f"{self.file} has changed since participants began. Put it back.")
        finished = [visit for visit in visits if visit.events[-1].action == "finish"]
        findings = self.kind.analyse(finished, paired=paired, alpha=alpha)
        begun = [participant for participant in self.record.participants() if participant.step]
        answers = {v.participant: v.events[-1].data for v in visits_to("questions", finished)}
        people = [
            {"participant": p.name, "seat": p.seat + 1, "completed": self.is_done(p)}
            | {f"answer_{name}": answer for name, answer in answers.get(p.name, {}).items()}
            for p in begun
        ]
        return StudyReport(
            title=self.design.title,
            warning=SCRIPTED if self.design.scripted else None,
            began=len(begun),
            completed=sum(map(self.is_done, begun)),
            withdrew=self.record.withdrawn,
            comparisons=tuple(findings.comparisons),
            summary=tuple(findings.summary),
            notes=(*findings.notes, *self.kind.notes),
            tables=findings.tables | {"participants": people, "events": _event_rows(visits)},
            extracts=tuple(findings.extracts),
        )

    def files(self) -> list[Path]:
        """The design, the record and the materials."""
        materials = (self.file.parent / name for name in self.design.files())
        return [self.file, self.record.path, *materials]

    def is_done(self, participant: Participant) -> bool:
        return participant.step == len(self.steps(participant.seat)) - 1

    def _participant(self, token: str) -> Participant:
        participant = self.record.participant(token)
        if participant is None or participant.seat >= self.design.participants:
            raise UnknownLink
        return participant

    def _steps(self, seat: int) -> list[Step]:
        design = self.design
        steps: list[Step] = [
            Consent(
                title="Before you begin",
                text=design.consent,
                button="I agree to take part",
                context={"task": "consent"},
            )
        ]
        if design.questions:
            context = {"task": "questions"}
            steps.append(
                Questionnaire(title="About you", questions=design.questions, context=context)
            )
        if design.instructions:
            context = {"task": "instructions"}
            steps.append(Step(title="What to do", text=design.instructions, context=context))
        thanks = "Your answers are saved. Keep your link if you may want to withdraw them later."
        return [*steps, *self.kind.steps(seat), End(title="Thank you", text=thanks)]


def _prepare(design: Design, folder: Path) -> StudyKind:
    match design:
        case InterfacesDesign():
            return Interfaces(design, folder)
        case ExtractsDesign():
            return Extracts(design, folder)
        case RatingsDesign():
            return Ratings(design, folder)
    raise TypeError(design)


def _event_rows(visits: list[Visit]) -> list[Json]:
    return [
        {
            "participant": visit.participant,
            "step": visit.step,
            "time": datetime.fromtimestamp(event.at, UTC).isoformat(timespec="milliseconds"),
            "action": event.action,
            **visit.context,
            **({"answers": event.data or None} if event.action == "finish" else event.data),
        }
        for visit in visits
        for event in visit.events
    ]
