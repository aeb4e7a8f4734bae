"""The quick retrain: fit from the starter heads with rehearsal, and check against the current model."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

from discotool.corpus.relations.passages import RelationExample
from discotool.corpus.training.report import ARGUMENTS, CONNECTIVES, IMPLICIT_SENSES, SENSES
from discotool.models.heads.bundle import Heads
from discotool.models.heads.layers import Vectors
from discotool.models.heads.train_loop import Schedule
from discotool.models.jobs import Dataset, Retrained, Steps, TrainingSplits
from discotool.models.reader import Reader
from discotool.models.training.evaluation import calibrated, encode_all
from discotool.models.training.fitting import fit, fit_senses
from discotool.models.training.promotion import (
    HELD_OUT,
    ModelComparison,
    Split,
    assess,
    compare_models,
    corrections,
    split,
    with_decided,
)
from discotool.models.training.rehearsal import Rehearsal

# The most relations with a signal to train on. Beyond that, a sample keeps the retrain quick.
_MOST_ARGUMENTS = 2000
_MOST_HALVINGS = 2
_RATE, _GENTLE_RATE = 1e-3, 5e-4


def retrain(
    starter: Heads, current: Reader, training_splits: TrainingSplits
) -> Steps[tuple[Heads, Retrained]]:
    vectors, first = current.vectors, Reader(starter, current.vectors)
    parts = split(training_splits, lambda words: current.has_seen(words) or first.has_seen(words))
    parts = with_decided(parts, training_splits.decided)
    yield from encode_all(parts.everything + parts.compared, vectors)
    corrected = yield from corrections(first, parts.everything)
    yield "Reading unreviewed sentences", 0, 0
    runs = training_splits.unlabelled.rehearsed
    rehearsal = None
    if runs:
        is_mostly_words = 2 * len(training_splits.decided.examples) > len(parts.everything.examples)
        rehearsal = Rehearsal(
            starter, runs, training_splits.language, corrected, vectors, is_mostly_words=is_mostly_words
        )
    gentle = bool(rehearsal and not rehearsal.has_rules)
    heads = yield from fitted(starter, parts.first, vectors, "Training", rehearsal=rehearsal, gentle=gentle)
    comparison = yield from compare_models(current, Reader(heads, vectors), parts.compared)
    for_a_target = training_splits.for_a_target
    if corrected.never and not gentle and _has_fallen(comparison, for_a_target=for_a_target):
        # Rehearsal teaches such a rule whatever the learning rate, so a lower rate loses nothing of it.
        gentle, stage = True, "Training more gently"
        heads = yield from fitted(starter, parts.first, vectors, stage, rehearsal=rehearsal, gentle=True)
        comparison = yield from compare_models(current, Reader(heads, vectors), parts.compared)
    # With only isolated corrections to learn, a fall is training noise. Moving back towards the starter
    # reduces it.
    halvings = 0
    while (
        rehearsal
        and not rehearsal.has_rules
        and halvings < _MOST_HALVINGS
        and _has_fallen(comparison, for_a_target=for_a_target)
    ):
        heads, halvings = heads.halfway_to(starter), halvings + 1
        comparison = yield from compare_models(current, Reader(heads, vectors), parts.compared)
    objections = comparison.objections(CONNECTIVES, SENSES, for_a_target=for_a_target)
    # A fine-tuned model took hours, so it is replaced only by heads that are better.
    for measure, part in ((CONNECTIVES, current.tagger), (SENSES, current.senses)):
        if part and not objections and (comparison.change(measure) or 0) <= 0:
            objections.append(
                f"The new model was not shown to be better at {measure} than the fine-tuned model."
            )
    heads = yield from calibrated(heads, parts.compared.examples, vectors)
    trained_on = len(parts.first.examples)
    if not objections and parts.comparison == HELD_OUT:
        stage, rest = "Learning the held-out share", _with_held_out(parts)
        whole = yield from fitted(
            heads, rest, vectors, stage, rehearsal=rehearsal, gentle=gentle, most_epochs=2
        )
        for _ in range(halvings):
            whole = whole.halfway_to(heads)
        whole = whole.remembering(parts.everything.sentences)
        heads = replace(whole, calibrations=heads.calibrations, sharpness=heads.sharpness)
        trained_on = len(parts.everything.examples)
    if kept_relations := bool(comparison.objections(ARGUMENTS, IMPLICIT_SENSES)):
        heads = replace(heads, relations=current.heads.relations, seen=heads.seen | current.heads.seen)
        comparison.new.update({measure: comparison.old[measure] for measure in (ARGUMENTS, IMPLICIT_SENSES)})
    if current.heads is not starter or current.tagger or current.senses:
        corrected |= yield from corrections(current, parts.everything)
    outcome = yield from assess(
        current, Reader(heads, vectors), training_splits, parts, comparison, corrected
    )
    objections += outcome.objections
    return heads, replace(
        outcome, objections=objections, trained_on=trained_on, kept_relations=kept_relations
    )


def _has_fallen(comparison: ModelComparison, *, for_a_target: bool) -> bool:
    """Whether to train more cautiously. A fall that may be chance is enough, except for a target."""
    if for_a_target:
        return bool(comparison.objections(CONNECTIVES, for_a_target=True))
    return comparison.has_fallen(CONNECTIVES)


def _with_held_out(parts: Split) -> Dataset:
    """Returns the data for a short second fit: the held-out share twice, and as much again from the rest."""
    held, draws = parts.compared, random.Random(0)
    rest = parts.first
    examples = draws.sample(rest.examples, min(len(rest.examples), 2 * len(held.examples)))
    relation_examples = draws.sample(
        rest.relation_examples, min(len(rest.relation_examples), 2 * len(held.relation_examples))
    )
    return held + held + Dataset(examples, relation_examples)


def fitted(
    starter: Heads,
    dataset: Dataset,
    vectors: Vectors,
    stage: str,
    seed: int = 0,
    *,
    rehearsal: Rehearsal | None = None,
    gentle: bool = False,
    most_epochs: int = 8,
) -> Steps[Heads]:
    """Returns a copy of `starter`, trained further: many passes over a little data, and few over much."""
    examples = dataset.examples
    heads = starter.copy_with_senses(
        s for example in examples for label in example.labels for s in label.senses
    )
    if words := sum(len(example.words) for example in examples):
        epochs = max(2, min(most_epochs, round(8 * math.sqrt(8000 / words))))
        # Smaller steps stray less from what the heads know already.
        rate = _GENTLE_RATE if gentle else _RATE
        schedule = Schedule(epochs, rate, min(700, max(120, words // 10)), seed)
        fitting = fit(heads, examples, vectors, schedule, rehearsal.tags(heads, seed) if rehearsal else None)
        yield from in_percent(stage, fitting)
        schedule = Schedule(min(epochs, 5), 3e-4, 16 if words < 20_000 else 64, seed)
        fitting = fit_senses(
            heads, examples, vectors, schedule, rehearsal.senses(heads, seed) if rehearsal else None
        )
        yield from in_percent("Learning senses", fitting)
    if dataset.relation_examples:
        heads = replace(heads, relations=starter.relations.copy_for(dataset.relation_examples))
        yield from _fit_relations(heads, dataset.relation_examples, vectors, seed, rehearsal)
    return heads.remembering(dataset.sentences)


def in_percent(stage: str, shares: Iterator[float]) -> Steps[None]:
    for done in shares:
        yield stage, round(done * 100), 100


def _fit_relations(
    heads: Heads,
    relation_examples: list[RelationExample],
    vectors: Vectors,
    seed: int,
    rehearsal: Rehearsal | None,
) -> Steps[None]:
    signalled = [example for example in relation_examples if example.passage.signal]
    kept = sorted(random.Random(seed).sample(range(len(signalled)), min(len(signalled), _MOST_ARGUMENTS)))
    schedule = Schedule(max(1, min(3, 1200 // max(1, len(kept)))), 7e-4, 16, seed)
    rehearsed = rehearsal.arguments(heads, seed) if rehearsal else None
    fitting = heads.relations.fit_arguments([signalled[n] for n in kept], vectors, schedule, rehearsed)
    yield from in_percent("Learning arguments", fitting)
    schedule = Schedule(3 if len(relation_examples) < 3000 else 1, 2e-4, 32, seed)
    fitting = heads.relations.fit_gaps(
        relation_examples, vectors, schedule, rehearsal.gaps(heads, seed) if rehearsal else None
    )
    yield from in_percent("Learning implicit relations", fitting)
