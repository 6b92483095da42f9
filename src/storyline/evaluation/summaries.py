"""Comparing summarizers by ROUGE recall, never with a model that has seen the text."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

from storyline.errors import UsageError, choose
from storyline.evaluation.comparison import Observation, compare
from storyline.evaluation.files import as_sentences
from storyline.evaluation.leaks import find_leaks, leak_note
from storyline.evaluation.muse_training import Evolution, fit_muse
from storyline.evaluation.summaries_cases import Case, Readings, Records, read_cases, split_folds
from storyline.evaluation.summaries_training import fit_auto
from storyline.evaluation.systems import Systems, load_systems
from storyline.metrics import METRICS, Rouge
from storyline.progress import track
from storyline.results.comparison import Comparison
from storyline.summarizers.auto import default_model
from storyline.summarizers.budget import Length
from storyline.summarizers.methods import SUMMARIZERS
from storyline.summarizers.models import Model, ModelSource, MuseModel, for_language, load_model
from storyline.summarizers.summaries import summary

Fit = Callable[[Readings, Sequence[Case]], Model]
Outputs = dict[str, list[str]]
"""The sentences of each case's summary, by its id."""


@dataclass(frozen=True)
class Benchmark:
    """Cases, and how their summaries are made and scored."""

    readings: Readings
    words: int = 100
    fill: bool = True
    metrics: Sequence[str] = ("rouge-1", "rouge-2")

    def run(self, method: str, cases: Sequence[Case], model: Model | None = None) -> Outputs:
        length = Length(self.words, fill=self.fill)
        return {
            case.id: [quote.text for quote in summary(pool, method, length).sentences]
            for case, pool in track(self.readings.pools(cases, model), method, len(cases))
        }

    def cross_validate(self, fit: Fit, folds: int, executor: Executor | None = None) -> Outputs:
        """Each case's summary by a model that was fitted on the other folds."""
        cases = self.readings.cases
        held_out = split_folds(cases, folds)
        training = [[case for case in cases if case not in fold] for fold in held_out]
        if executor is None:
            models = map(partial(fit, self.readings), training)
        else:
            models = executor.map(partial(_read_and_fit, fit), training)  # type: ignore[assignment]
        outputs: Outputs = {}
        for fold, model in zip(held_out, models, strict=True):
            outputs |= self.run(model.method, fold, model)
        return outputs

    def observe(self, system: str, outputs: Outputs) -> Iterator[Observation]:
        for case in self.readings.cases:
            rouge = Rouge(word_limit=self.words, language=case.language)
            sentences = outputs.get(case.id, [])
            scores = {m: rouge.score(sentences, case.summaries, m).recall for m in self.metrics}
            yield Observation(system, case.id, scores)

    def report(
        self, outputs: dict[str, Outputs], notes: Sequence[str] = (), alpha: float = 0.05
    ) -> Comparison:
        """Compare the systems, with lead among them."""
        outputs = {**outputs, "lead": outputs.get("lead") or self.run("lead", self.readings.cases)}
        return compare(
            [row for system, own in outputs.items() for row in self.observe(system, own)],
            title=f"ROUGE recall at {self.words} words" + (", filled" if self.fill else ""),
            unit="text",
            alpha=alpha,
            notes=notes,
        )


def evaluate_summaries(
    *sources: Records,
    methods: Sequence[str] = ("auto", "muse"),
    models: Sequence[ModelSource] = (),
    systems: Systems = (),
    words: int = 100,
    fill: bool = True,
    queries: bool = True,
    metrics: Sequence[str] = ("rouge-1", "rouge-2"),
    folds: int = 5,
    keep_leaks: bool = False,
    alpha: float = 0.05,
    executor: Executor | None = None,
) -> Comparison:
    """Score methods, models and outside systems on texts with reference summaries.

    A method whose shipped model was fitted on any of the texts is cross-validated instead.
    An outside function is called as `function(documents, words=..., query=...)`.
    """
    Length(words)
    methods = list(SUMMARIZERS if "all" in methods else dict.fromkeys(methods))
    for method in methods:
        choose("summarizer", method, SUMMARIZERS)
    for metric in metrics:
        choose("metric", metric, dict.fromkeys(METRICS))
    loaded = {
        f"model {number}" if isinstance(source, Model) else str(source): load_model(source)
        for number, source in enumerate(models, 1)
    }
    outside = load_systems(systems, taken=["lead", *methods, *loaded])
    notes: list[str] = []
    cases = [_without_leaks(case, keep_leaks, notes) for case in read_cases(sources, queries)]
    cases = _unseen(cases, loaded, notes)
    benchmark = Benchmark(Readings(cases), words, fill, metrics)

    outputs = {}
    for method in methods:
        if seen := _shipped_model_that_has_seen(method, benchmark.readings):
            outputs[method] = benchmark.cross_validate(_fit_like(seen, words), folds, executor)
            notes.append(
                f"{method}: the shipped model was fitted on some of these texts, "
                f"so this is {folds}-fold cross-validation."
            )
        else:
            outputs[method] = benchmark.run(method, cases)
    for name, model in loaded.items():
        outputs[name] = benchmark.run(model.method, cases, model)
    for system in outside:
        outputs[system.name] = {
            case.id: as_sentences(
                system.output(case.id, list(case.documents), words=words, query=case.query),
                system.name,
            )
            for case in track(cases, system.name)
        }
    return benchmark.report(outputs, notes, alpha)


def _read_and_fit(fit: Fit, cases: Sequence[Case]) -> Model:
    return fit(Readings(cases), cases)


def _shipped_model_that_has_seen(method: str, readings: Readings) -> Model | None:
    if method in ("auto", "muse"):
        for case, pool in readings.pools(readings.cases):
            model = default_model(pool) if method == "auto" else for_language(method, pool.language)
            if case.fingerprint in model.fitted_on:
                return model
    return None


def _fit_like(model: Model, words: int) -> Fit:
    if isinstance(model, MuseModel):
        return partial(fit_muse, evolution=Evolution(words=words))
    return partial(
        fit_auto, words=words, pair_weight=model.pair_weight, lead_weight=model.lead_weight
    )


def _unseen(cases: list[Case], models: dict[str, Model], notes: list[str]) -> list[Case]:
    for name, model in models.items():
        unseen = [case for case in cases if case.fingerprint not in model.fitted_on]
        if not unseen:
            raise UsageError(
                f"{name} was fitted on all of these texts. "
                f"Score it on others, or cross-validate with `storyline train --folds`."
            )
        if len(unseen) < len(cases):
            notes.append(f"Left out {len(cases) - len(unseen)} texts that {name} was fitted on.")
        cases = unseen
    return cases


def _without_leaks(case: Case, keep: bool, notes: list[str]) -> Case:
    """A single text may contain its summary, which is then an extract; one of many may not."""
    texts = [document["text"] for document in case.documents]
    references = [summary.splitlines() for summary in case.summaries]
    leaks = find_leaks(texts, references) if len(texts) > 1 else []
    if not 0 < len(leaks) < len(texts):
        return case
    notes.append(leak_note(case.id, [case.documents[n].get("id", str(n + 1)) for n in leaks], keep))
    kept = tuple(document for n, document in enumerate(case.documents) if keep or n not in leaks)
    return replace(case, documents=kept)
