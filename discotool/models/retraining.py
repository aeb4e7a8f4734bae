"""The quick retrain: fit from the starter heads, compare with the current model, promote or not."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace

from discotool.corpus.passages import Precedent
from discotool.models.descent import Schedule
from discotool.models.examining import calibrated, encode_all
from discotool.models.fitting import fit, fit_senses
from discotool.models.heads import Heads
from discotool.models.jobs import (
    ARGUMENTS,
    CONNECTIVES,
    IMPLICIT_SENSES,
    SENSES,
    Lesson,
    Material,
    Retrained,
    Steps,
)
from discotool.models.layers import Vectors
from discotool.models.promotion import HELD_OUT, compare_models, split
from discotool.models.reader import Reader
from discotool.models.relation_heads import RelationHeads

# Relations with a signal. Of more, a sample keeps the retrain quick.
_MOST_ARGUMENTS = 2000


def retrain(starter: Heads, current: Reader, lesson: Lesson) -> Steps[tuple[Heads, Retrained]]:
    vectors = current.vectors
    parts = split(lesson, lambda words: current.has_seen(words) or Reader(starter, vectors).has_seen(words))
    yield from encode_all(parts.everything + parts.compared, vectors)
    heads = yield from fitted(starter, parts.first, vectors, "Training")
    comparison = yield from compare_models(current, Reader(heads, vectors), parts.compared)
    promoted = not comparison.is_clearly_worse(CONNECTIVES, SENSES)
    # Hours of fine-tuning do not give way to heads that are only nearly as good.
    for measure, part in ((CONNECTIVES, current.tagger), (SENSES, current.senses)):
        promoted &= not (part and (comparison.is_worse(measure) or not comparison.old[measure]))
    heads = yield from calibrated(heads, parts.compared.examples, vectors)
    trained_on = len(parts.first.examples)
    if promoted and parts.comparison == HELD_OUT:
        whole = yield from fitted(starter, parts.everything, vectors, "Refitting with the held-out share")
        heads = replace(whole, calibrations=heads.calibrations, sharpness=heads.sharpness)
        trained_on = len(parts.everything.examples)
    if promoted and comparison.is_clearly_worse(ARGUMENTS, IMPLICIT_SENSES):
        heads = replace(heads, relations=current.heads.relations, seen=heads.seen | current.heads.seen)
        comparison.new.update({measure: comparison.old[measure] for measure in (ARGUMENTS, IMPLICIT_SENSES)})
    return heads, comparison.outcome(parts, trained_on, promoted=promoted)


def fitted(starter: Heads, material: Material, vectors: Vectors, stage: str, seed: int = 0) -> Steps[Heads]:
    """A copy of `starter`, trained further: many passes over a little data, and few over much."""
    examples = material.examples
    heads = starter.copy_with_senses(s for one in examples for label in one.labels for s in label.senses)
    if words := sum(len(example.words) for example in examples):
        epochs = max(2, min(8, round(8 * math.sqrt(8000 / words))))
        schedule = Schedule(epochs, 1e-3, min(700, max(120, words // 10)), seed)
        yield from in_percent(stage, fit(heads, examples, vectors, schedule))
        schedule = Schedule(min(epochs, 5), 3e-4, 16 if words < 20_000 else 64, seed)
        yield from in_percent("Learning senses", fit_senses(heads, examples, vectors, schedule))
    if material.precedents:
        heads = replace(heads, relations=starter.relations.copy_for(material.precedents))
        yield from _fit_relations(heads.relations, material.precedents, vectors, seed)
    return heads.remembering(material.sentences)


def in_percent(stage: str, shares: Iterator[float]) -> Steps[None]:
    for done in shares:
        yield stage, round(done * 100), 100


def _fit_relations(
    heads: RelationHeads, precedents: list[Precedent], vectors: Vectors, seed: int
) -> Steps[None]:
    signalled = [one for one in precedents if one.passage.signal]
    kept = sorted(random.Random(seed).sample(range(len(signalled)), min(len(signalled), _MOST_ARGUMENTS)))
    schedule = Schedule(max(1, min(3, 1200 // max(1, len(kept)))), 7e-4, 16, seed)
    fitting = heads.fit_arguments([signalled[n] for n in kept], vectors, schedule)
    yield from in_percent("Learning arguments", fitting)
    schedule = Schedule(3 if len(precedents) < 3000 else 1, 2e-4, 32, seed)
    yield from in_percent("Learning implicit relations", heads.fit_gaps(precedents, vectors, schedule))
