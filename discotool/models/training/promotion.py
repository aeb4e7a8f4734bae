"""The check that a new model passes before it is used: what to compare on, and the outcome."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from discotool.corpus.text.sentences import Words
from discotool.corpus.training.drift import Corrected, Drift, objections
from discotool.corpus.training.examples import Example, sentence_hashes
from discotool.corpus.training.report import CONNECTIVES, IMPLICIT_SENSES, SENSES
from discotool.corpus.training.scoring import Score, total
from discotool.models.jobs import MINIMUM_SENTENCES, Dataset, Retrained, Steps, TrainingSplits
from discotool.models.reader import Reader
from discotool.models.training.evaluation import batches, examine, scores
from discotool.models.training.rehearsal import is_new_to

DEV, HELD_OUT, NO_COMPARISON = "dev", "held-out", "none"

_HELD_OUT_ONE_IN = 5
_LEAST_COMPARED = 4
_MOST_COMPARED = 1000
# In connectives.
_LARGE_CHECK = 100
# A small comparison proves nothing, but so large a fall in F1 is not worth the risk.
_LARGE_FALL = 0.05
_SKILLS = {IMPLICIT_SENSES: "implicit senses"}


@dataclass(frozen=True, kw_only=True)
class Split:
    everything: Dataset
    # The part of `everything` that is trained on before the comparison.
    first: Dataset
    compared: Dataset
    comparison: str


def split(training_splits: TrainingSplits, has_seen: Callable[[Words], bool]) -> Split:
    """Chooses the sentences to compare on: dev, else a stable fifth, and only those new to the models."""
    reviewed, dev, more = training_splits.train, training_splits.dev, training_splits.bulk_accepted
    if len(reviewed.examples) + len(more.examples) < MINIMUM_SENTENCES:
        reviewed, dev = reviewed + dev, Dataset()
    train = reviewed + more
    trained = _recognising(train.sentences)
    compared = dev.where(lambda words: not has_seen(words) and not trained(words))
    if _can_compare(compared.examples):
        return Split(everything=train, first=train, compared=compared, comparison=DEV)
    unseen = reviewed.where(lambda words: not has_seen(words))
    held = _held_out(unseen.examples)
    is_held = _recognising([example.words for example in held])
    first = train.where(lambda words: not is_held(words))
    if first.examples and _can_compare(held):
        compared = Dataset(held, unseen.where(is_held).relation_examples)
        return Split(everything=train, first=first, compared=compared, comparison=HELD_OUT)
    return Split(everything=train, first=train, compared=Dataset(), comparison=NO_COMPARISON)


def with_decided(parts: Split, decided: Dataset) -> Split:
    """Adds partly decided sentences to train on. They would favour the old model in a comparison."""
    is_compared = _recognising(parts.compared.sentences)
    decided = decided.where(lambda words: not is_compared(words))
    return replace(parts, everything=decided + parts.everything, first=decided + parts.first)


@dataclass(frozen=True, kw_only=True)
class ModelComparison:
    old: dict[str, list[Score]]
    new: dict[str, list[Score]]

    def change(self, measure: str) -> float | None:
        """Returns the new score minus the old, or None if nothing was compared."""
        return (
            total(self.new[measure]).f_score - total(self.old[measure]).f_score if self.old[measure] else None
        )

    def objections(self, *measures: str, for_a_target: bool = False) -> list[str]:
        return [
            f"The new model did worse at {_SKILLS.get(measure, measure)} in the comparison."
            for measure in measures
            if self._is_worse(measure, for_a_target=for_a_target)
        ]

    def has_fallen(self, measure: str) -> bool:
        """Whether the new model scores lower at all, which may be by chance."""
        return (self.change(measure) or 0) < 0

    def _is_worse(self, measure: str, *, for_a_target: bool) -> bool:
        """A fall must pass a one-sided sign test at 95%, or for connectives be large.

        For a target only the test counts, as scores swing widely on the riskiest sentences.
        """
        if not self.has_fallen(measure):
            return False
        both = list(zip(self.old[measure], self.new[measure], strict=True))
        if measure != CONNECTIVES:
            falls = [old.correct - new.correct for old, new in both]
        elif (self.change(measure) or 0) <= -_LARGE_FALL and not for_a_target:
            return True
        else:
            falls = [_errors(new) - _errors(old) for old, new in both]
        return sum(falls) > 1.645 * math.sqrt(sum(map(abs, falls)))


def _errors(score: Score) -> int:
    return score.gold_count + score.pred_count - 2 * score.correct


def corrections(reader: Reader, dataset: Dataset) -> Steps[Corrected]:
    """Finds what the reviews correct in the model's output.

    Only the last examples are used, which is enough.
    """
    examples = dataset.examples[-_MOST_COMPARED:]
    answers = yield from examine(reader, Dataset(examples), "Finding what you corrected")
    return Corrected.of(examples, answers.predictions, answers.senses)


def assess(
    old: Reader,
    new: Reader,
    training_splits: TrainingSplits,
    parts: Split,
    comparison: ModelComparison,
    corrected: Corrected,
) -> Steps[Retrained]:
    """Returns the outcome of a training, with objections based on what `new` changes in unreviewed text."""
    language, text = training_splits.language, training_splits.unlabelled
    in_project, shipped = Drift(), Drift()
    # Without other text, the reviewed sentences can still reveal a model that drops most of its suggestions.
    spare = text.shipped or ([] if text.from_project else parts.everything.sentences[:_MOST_COMPARED])
    for drift, sentences in ((in_project, text.from_project), (shipped, spare)):
        for indices, _ in batches([Example(words, language, ()) for words in sentences]):
            yield "Seeing what changes", drift.sentences, len(sentences)
            some = [sentences[n] for n in indices]
            before, after = old.read(some, language), new.read(some, language)
            for words, tagged, old_found, new_found in zip(
                some, before.tagged, before.predictions(), after.predictions(), strict=True
            ):
                drift.add(words, old_found, new_found, corrected, tagged.confidence)
    measure = SENSES if new.senses is not old.senses and new.tagger is old.tagger else CONNECTIVES
    well_checked = (
        total(comparison.old[measure]).gold_count >= _LARGE_CHECK and (comparison.change(measure) or 0) > 0
    )
    found = objections(
        (in_project, shipped),
        corrected,
        new_language=is_new_to(old.heads, language),
        well_checked=well_checked,
        for_a_target=training_splits.for_a_target,
    )
    return Retrained(
        objections=found,
        trained_on=len(parts.first.examples),
        compared_on=len(parts.compared.examples),
        comparison=parts.comparison,
        before=_totals(comparison.old),
        after=_totals(comparison.new),
        project_drift=in_project,
        shipped_drift=shipped,
    )


def _totals(by_measure: dict[str, list[Score]]) -> dict[str, Score]:
    return {measure: total(found) for measure, found in by_measure.items() if found}


def compare_models(old: Reader, new: Reader, dataset: Dataset) -> Steps[ModelComparison]:
    before = yield from examine(old, dataset, "Scoring the current model")
    after = yield from examine(new, dataset, "Scoring the new model")
    return ModelComparison(old=scores(dataset, before), new=scores(dataset, after))


def _recognising(sentences: list[Words]) -> Callable[[Words], bool]:
    known = {value for words in sentences for value in sentence_hashes(words)}
    return lambda words: not known.isdisjoint(sentence_hashes(words))


def _can_compare(examples: list[Example]) -> bool:
    return len(examples) >= _LEAST_COMPARED and any(example.labels for example in examples)


def _held_out(examples: list[Example]) -> list[Example]:
    """Returns a fifth, by hash, so that a sentence stays on its side as the project grows.

    A share too small to compare on is topped up in the same order, to a third at most.
    """

    def place(example: Example) -> int:
        return sentence_hashes(example.words)[0] % 1000

    ordered = sorted(examples, key=place)
    size = min(_MOST_COMPARED, sum(place(example) < 1000 / _HELD_OUT_ONE_IN for example in ordered))
    most = min(len(ordered), max(_LEAST_COMPARED, len(ordered) // 3))
    while not _can_compare(ordered[:size]) and size < most:
        size += 1
    return ordered[:size]
