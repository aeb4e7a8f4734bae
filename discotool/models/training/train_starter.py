"""Trains heads from scratch: the starter heads, and temporary ones for experiments."""

import math
from dataclasses import replace

from discotool.corpus.text.languages import base_language
from discotool.models.heads.bundle import Heads
from discotool.models.heads.layers import Vectors
from discotool.models.heads.train_loop import Schedule
from discotool.models.jobs import Dataset, Steps, TrainStarter
from discotool.models.training.evaluation import calibrated, encode_all, fitted_calibration
from discotool.models.training.fitting import fit, fit_senses
from discotool.models.training.retraining import in_percent

_LEAST_STEPS = 200


def from_nothing(
    encoder: str, senses: tuple[str, ...], dataset: Dataset, vectors: Vectors, seed: int
) -> Steps[Heads]:
    examples, relation_examples = dataset.examples, dataset.relation_examples
    tags = [example.language for example in examples] + [
        example.passage.language for example in relation_examples
    ]
    heads = Heads.untrained(encoder, sorted(set(map(base_language, tags))), senses, seed)
    heads = heads.copy_with_senses(
        s for example in examples for label in example.labels for s in label.senses
    )
    heads = replace(heads, relations=heads.relations.copy_for(relation_examples))

    def schedule(epochs: int, rate: float, batch: int, size: int) -> Schedule:
        """Returns a schedule with smaller batches and more passes if there is little data."""
        batch = max(batch // 5, min(batch, size // 10))
        return Schedule(
            max(epochs, min(30, math.ceil(_LEAST_STEPS * batch / max(size, 1)))), rate, batch, seed
        )

    words = sum(len(example.words) for example in examples)
    signalled = sum(bool(example.passage.signal) for example in relation_examples)
    yield from in_percent("Training", fit(heads, examples, vectors, schedule(10, 1.5e-3, 700, words)))
    fitting = fit_senses(
        heads, examples, vectors, schedule(5, 7e-4, 64, sum(len(example.labels) for example in examples))
    )
    yield from in_percent("Learning senses", fitting)
    fitting = heads.relations.fit_arguments(relation_examples, vectors, schedule(6, 2e-3, 32, signalled))
    yield from in_percent("Learning arguments", fitting)
    fitting = heads.relations.fit_gaps(
        relation_examples, vectors, schedule(8, 3e-4, 64, len(relation_examples) - signalled)
    )
    yield from in_percent("Learning implicit relations", fitting)
    return heads.remembering(dataset.sentences)


def train_starter(job: TrainStarter, vectors: Vectors) -> Steps[bytes]:
    yield from encode_all(job.train + job.dev, vectors)
    heads = yield from from_nothing(job.encoder, job.senses, job.train, vectors, job.seed)
    heads = yield from calibrated(heads, job.dev.examples, vectors)
    return (yield from calibrated_for_others(heads, job, vectors)).to_bytes()


def calibrated_for_others(heads: Heads, job: TrainStarter, vectors: Vectors) -> Steps[Heads]:
    """Calibrates the languages that have no dev set, using a second tagger trained without `job.held_out`."""
    if not job.held_out:
        return heads
    held = set(job.held_out)
    rest = Dataset([example for example in job.train.examples if example not in held])
    twin = yield from from_nothing(job.encoder, job.senses, rest, vectors, job.seed)
    shared = yield from fitted_calibration(twin, job.held_out, vectors)
    with_dev = {
        tag: calibration
        for tag, calibration in heads.calibrations.items()
        if all(e.language != tag for e in held)
    }
    return replace(heads, calibrations={**with_dev, "": shared})
