"""The study of search interfaces (Berendt, Last, Subašić & Verbeke, sections 4.2 and 5)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import permutations
from pathlib import Path

from storyline.errors import InputError, UsageError
from storyline.evaluation.files import ReferenceTimeline, read_timeline
from storyline.evaluation.leaks import find_leaks
from storyline.story import Story
from storyline.study.design import Interface, InterfacesDesign, Question, StudyStory, Trial
from storyline.study.interface_analysis import Truth, analyse_interfaces
from storyline.study.protocol import Findings
from storyline.study.reading import digest, read_story
from storyline.study.record import Json, Visit
from storyline.study.searching import SearchTask, Stretch
from storyline.study.steps import Action, Break, Events, Questionnaire, Step

AGREEMENT = ("Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree")
STATEMENTS = {
    "quick scan": "This interface helped me to scan the documents quickly.",
    "explore aspects": "It helped me to explore different aspects of the story.",
    "find documents": "It helped me to discover relevant documents.",
    "tedious": "The task was tedious.",
    "overwhelming": "The task was overwhelming.",
    "success": "I solved the task well.",
}
CRITERIA = {
    "easy to learn": "Which was the easiest to learn?",
    "easy to use": "Which was the easiest to use?",
    "suits the task": "Which suited the task best?",
    "preference": "Which did you like best?",
}

_MOVE_IT = "Change its start or period_days."
_TASK = "Find and pick the sentences that best describe what happened in this period."
_BASICS = (
    "You will follow a news story through {periods}. For each period, pick the sentences "
    "that best describe what happened.\n\n"
    "Type words in the search box to find documents. {aid}\n\n"
    "Click a result to read it. Click a sentence to pick it, and again to drop it.\n\n"
    "You have {time} for each period. After that you may finish the open document, but not search "
    "or open another. First comes a trial run, which is not scored."
)
_GRAPH = (
    "You can also search with the graph, whose lines join words that occur together in the period. "
    "Click a line or a word to add it to the search, and again to take it away."
)
_TUTORIALS: dict[Interface, str] = {
    "STORIES": _GRAPH,
    "GRAPH": _GRAPH,
    "SUGGEST": "You can also click a pair of words in the list of suggestions to search for it.",
    "S.BOX": "",
}


def orders(interfaces: Sequence[Interface]) -> list[tuple[Interface, ...]]:
    """Every order, in Latin squares, so that a study which stops early is still nearly balanced."""
    firsts = [(interfaces[0], *rest) for rest in permutations(interfaces[1:])]
    return [order[turn:] + order[:turn] for order in firsts for turn in range(len(order))]


@dataclass(frozen=True, kw_only=True)
class Ranking(Step):
    kind = "ranking"

    order: Sequence[Interface]
    reminders: Sequence[Json]

    def content(self, events: Events, now: float) -> Json:
        return {"criteria": CRITERIA, "reminders": self.reminders}

    def finish(self, action: Action, events: Events, now: float) -> Json:
        """The answer under "CRITERION/N" is the rank of the Nth interface that was used."""
        places = [str(place) for place in range(1, len(self.order) + 1)]
        ranks = {}
        for criterion, question in CRITERIA.items():
            given = [action.answers.get(f"{criterion}/{place}", "") for place in places]
            if sorted(given) != places:
                raise UsageError(f"Please give each interface a different rank: {question}")
            ranks[criterion] = dict(zip(self.order, map(int, given), strict=True))
        return ranks


class Interfaces:
    def __init__(self, design: InterfacesDesign, folder: Path) -> None:
        self.design, self.notes = design, list[str]()
        references = {
            story.name: read_timeline(folder / story.reference) for story in design.stories
        }
        sentences = [
            [s for day in timeline.values() for s in day] for timeline in references.values()
        ]
        files = dict.fromkeys(story.documents for story in (design.trial, *design.stories))
        self._stories = {file: self._without_leaks(folder / file, sentences) for file in files}
        self._trial = self._stretch(design.trial, 0)
        self._stretches = {
            story.name: [self._stretch(story, number) for number in range(design.periods)]
            for story in design.stories
        }
        self._truths: dict[tuple[str, int], Truth] = {}
        for story in design.stories:
            self._add_truths(story, references[story.name])

    def fingerprint(self) -> str:
        return digest(d for story in self._stories.values() for d in story.documents())

    def steps(self, seat: int) -> list[Step]:
        every_order = orders(self.design.interfaces)
        order = every_order[seat % len(every_order)]
        steps: list[Step] = []
        reminders = []
        for place, (interface, story) in enumerate(zip(order, self.design.stories, strict=True), 1):
            steps += self._block(place, interface, story)
            if place == len(order) // 2 and self.design.break_seconds:
                text = f"Please rest for {_duration(self.design.break_seconds)}."
                steps.append(
                    Break(
                        title="A break",
                        text=text,
                        seconds=self.design.break_seconds,
                        context={"task": "break"},
                    )
                )
            aid = self._stretches[story.name][-1].aid(interface)
            reminders.append({"name": f"Interface {place}", "story": story.name, "aid": aid})
        text = "Rank the interfaces on each question, with 1 for the best."
        ranking = Ranking(
            title="Compare the interfaces",
            text=text,
            order=order,
            reminders=reminders,
            context={"task": "ranking"},
        )
        return [*steps, ranking]

    def analyse(self, finished: Sequence[Visit], *, paired: bool, alpha: float) -> Findings:
        return analyse_interfaces(finished, self.design, self._truths, AGREEMENT, paired, alpha)

    def _block(self, place: int, interface: Interface, story: StudyStory) -> Iterator[Step]:
        design, name = self.design, f"Interface {place}"
        context = {"interface": interface, "position": place, "story": story.name}
        tutorial = _BASICS.format(
            periods=f"{design.periods} periods" if design.periods > 1 else "one period",
            aid=_TUTORIALS[interface],
            time=_duration(design.period_seconds),
        )
        title = f"{name} of {len(design.interfaces)}: how it works"
        yield Step(title=title, text=tutorial, context={"task": "tutorial", **context})

        def task(title: str, stretch: Stretch, seconds: float, **more: object) -> SearchTask:
            days = " to ".join(f"{day.day} {day:%B %Y}" for day in (stretch.start, stretch.end))
            return SearchTask(
                title=title,
                text=f"{days}. {_TASK} You have {_duration(seconds)}.",
                button="Finish this period",
                stretch=stretch,
                interface=interface,
                seconds=seconds,
                context=context | more,
            )

        yield task(
            f"Trial run: {design.trial.name}", self._trial, design.trial_seconds, task="trial"
        )
        for number, stretch in enumerate(self._stretches[story.name], 1):
            title = f"{story.name}: period {number} of {design.periods}"
            yield task(title, stretch, design.period_seconds, task="period", period=number)
        yield Questionnaire(
            title=f"{name}: your impressions",
            questions=[Question(name=n, text=t, options=AGREEMENT) for n, t in STATEMENTS.items()],
            context={"task": "impressions", **context},
        )

    def _add_truths(self, story: StudyStory, reference: ReferenceTimeline) -> None:
        unscored = []
        for number, stretch in enumerate(self._stretches[story.name], 1):
            days = (day for day in reference if str(stretch.start) <= day <= str(stretch.end))
            truth = Truth([sentence for day in days for sentence in reference[day]], stretch.corpus)
            self._truths[story.name, number] = truth
            if not truth.sentences:
                unscored.append(str(number))
        if len(unscored) == self.design.periods:
            cause = f"the reference of {story.name} has nothing in any of its periods"
            raise InputError(cause, "study.toml", remedy=_MOVE_IT)
        if unscored:
            self.notes.append(
                f"The reference of {story.name} has nothing in period {', '.join(unscored)}, "
                "so no maxMR is measured there."
            )

    def _without_leaks(self, path: Path, references: list[list[str]]) -> Story:
        story = read_story(path)
        documents = list(story.documents())
        leaks = [documents[n].id for n in find_leaks([d.text for d in documents], references)]
        if leaks:
            story.remove(*leaks)
            self.notes.append(f"Left out, as they contain a reference: {', '.join(leaks)}.")
        return story

    def _stretch(self, story: Trial, number: int) -> Stretch:
        start = story.start + timedelta(story.period_days * number)
        end = start + timedelta(story.period_days - 1)
        stretch = Stretch(
            self._stories[story.documents], start, end, self.design.terms, self.design.edges
        )
        if not len(stretch.corpus):
            raise _empty(story, stretch, "document")
        if not stretch.aid("SUGGEST")["suggestions"]:
            raise _empty(story, stretch, "pair of words common enough for a graph")
        return stretch


def _empty(story: Trial, stretch: Stretch, what: str) -> InputError:
    cause = f"{story.name} has no {what} from {stretch.start} to {stretch.end}"
    return InputError(cause, "study.toml", remedy=_MOVE_IT)


def _duration(seconds: float) -> str:
    count, unit = (seconds, "second") if seconds % 60 else (seconds / 60, "minute")
    return f"{count:g} {unit}{'s' * (count != 1)}"
