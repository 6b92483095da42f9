"""The measures of the interface study."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from storyline.corpus import Corpus
from storyline.evaluation.comparison import Observation, compare
from storyline.metrics import Rouge
from storyline.metrics.max_match import max_match_of
from storyline.metrics.overlap import Floats
from storyline.metrics.tokens import spaced_words
from storyline.results.comparison import Comparison
from storyline.study.design import InterfacesDesign
from storyline.study.protocol import Findings, visits_to
from storyline.study.reading import picked
from storyline.study.record import Json, Visit

QUALITY = {"maxmr_rouge_2": "rouge-2", "maxmr_rouge_su4": "rouge-su4"}
ACTIVITY = ("queries", "query_words", "documents_opened", "exploration_seconds")
_BURDENS = ("tedious", "overwhelming")


@dataclass(frozen=True)
class Truth:
    """A period's reference sentences, and the documents that participants had for it."""

    sentences: list[str]
    corpus: Corpus

    def max_mr(self, chosen: Sequence[str], metric: str) -> float | None:
        match = max_match_of(self._similarity(chosen, metric), self._best[metric])
        return match.recall if match else None

    def _similarity(self, texts: Sequence[str], metric: str) -> Floats:
        return Rouge().overlap(texts, self.sentences, metric).each().recall

    @cached_property
    def _best(self) -> dict[str, Floats]:
        texts = list(map(self.corpus.text, self.corpus.all_sentences))
        return {m: self._similarity(texts, m).max(axis=0, initial=0) for m in QUALITY.values()}


def analyse_interfaces(
    finished: Sequence[Visit],
    design: InterfacesDesign,
    truths: Mapping[tuple[str, int], Truth],
    scale: Sequence[str],
    paired: bool,
    alpha: float,
) -> Findings:
    periods = [
        _period(visit, truths, design.period_seconds) for visit in visits_to("period", finished)
    ]
    impressions = [
        _about(visit)
        | {item: scale.index(answer) + 1 for item, answer in visit.events[-1].data.items()}
        for visit in visits_to("impressions", finished)
    ]
    rankings = [
        {"participant": visit.participant, "interface": interface}
        | {criterion: ranks[interface] for criterion, ranks in visit.events[-1].data.items()}
        for visit in visits_to("ranking", finished)
        for interface in design.interfaces
    ]

    def section(
        title: str,
        rows: list[Json],
        measures: Sequence[str],
        paired: bool,
        lower: Sequence[str] = (),
    ) -> list[Comparison]:
        observations = _by_participant(rows, measures, design.interfaces)
        if not observations:
            return []
        return [
            compare(
                observations,
                title=title,
                unit="participant",
                alpha=alpha,
                paired=paired,
                lower_is_better=lower,
            )
        ]

    # An interface that was given up halfway would be judged on its first periods alone.
    last_periods = [row for row in periods if row["period"] == design.periods]
    whole = {(row["participant"], row["interface"]) for row in last_periods}
    complete = [row for row in periods if (row["participant"], row["interface"]) in whole]
    items, criteria = _answers(impressions), _answers(rankings)
    return Findings(
        comparisons=[
            *section("Summary quality", complete, list(QUALITY), paired),
            *section("Activity in a period", complete, ACTIVITY, paired),
            *section("Questionnaire (1 to 5)", impressions, items, paired, _BURDENS),
            *section("Ranking (1 is best)", rankings, criteria, True, criteria),
        ],
        tables={"periods": periods, "impressions": impressions, "rankings": rankings},
    )


def _about(visit: Visit) -> Json:
    context = {name: value for name, value in visit.context.items() if name != "task"}
    return {"participant": visit.participant, **context}


def _answers(rows: list[Json]) -> list[str]:
    about = ("participant", "interface", "position", "story")
    return [name for name in rows[0] if name not in about] if rows else []


def _period(visit: Visit, truths: Mapping[tuple[str, int], Truth], limit: float) -> Json:
    truth = truths[visit.context["story"], visit.context["period"]]
    chosen = [sentence["text"] for sentence in picked(visit.events).values()]
    queries = [e.data["query"] for e in visit.events if e.action == "search" and e.data["query"]]
    seconds = visit.events[-1].at - visit.events[0].at
    return _about(visit) | {
        **{name: truth.max_mr(chosen, metric) for name, metric in QUALITY.items()},
        "sentences_picked": len(chosen),
        "queries": len(queries),
        "query_words": fmean(len(spaced_words(query)) for query in queries) if queries else None,
        "documents_opened": len({e.data["document"] for e in visit.events if e.action == "open"}),
        "exploration_seconds": round(min(seconds, limit), 3),
        "total_seconds": round(seconds, 3),
    }


def _by_participant(
    rows: Iterable[Json], measures: Sequence[str], interfaces: Sequence[str]
) -> list[Observation]:
    """One mean for each participant and interface: a person's periods are not independent."""
    groups: dict[tuple[str, str], list[Json]] = {}
    for row in sorted(rows, key=lambda row: interfaces.index(row["interface"])):
        groups.setdefault((row["interface"], row["participant"]), []).append(row)
    return [
        Observation(
            interface,
            participant,
            {
                name: fmean(values)
                for name in measures
                if (values := [row[name] for row in group if row[name] is not None])
            },
        )
        for (interface, participant), group in groups.items()
    ]
