"""Heads from nothing: the starters, and those that an experiment trains and throws away."""

import math
from dataclasses import replace

from discotool.corpus.languages import base_language
from discotool.models.descent import Schedule
from discotool.models.examining import calibrated, encode_all
from discotool.models.fitting import fit, fit_senses
from discotool.models.heads import Heads
from discotool.models.jobs import Material, Steps, TrainStarter
from discotool.models.layers import Vectors
from discotool.models.retraining import in_percent

_LEAST_STEPS = 200


def from_nothing(
    encoder: str, senses: tuple[str, ...], material: Material, vectors: Vectors, seed: int
) -> Steps[Heads]:
    examples, precedents = material.examples, material.precedents
    tags = [one.language for one in examples] + [one.passage.language for one in precedents]
    heads = Heads.untrained(encoder, sorted(set(map(base_language, tags))), senses, seed)
    heads = heads.copy_with_senses(s for one in examples for label in one.labels for s in label.senses)
    heads = replace(heads, relations=heads.relations.copy_for(precedents))

    def schedule(epochs: int, rate: float, batch: int, size: int) -> Schedule:
        """Little data gets smaller batches and more passes."""
        batch = max(batch // 5, min(batch, size // 10))
        return Schedule(
            max(epochs, min(30, math.ceil(_LEAST_STEPS * batch / max(size, 1)))), rate, batch, seed
        )

    words, signalled = (
        sum(len(one.words) for one in examples),
        sum(bool(p.passage.signal) for p in precedents),
    )
    yield from in_percent("Training", fit(heads, examples, vectors, schedule(10, 1.5e-3, 700, words)))
    fitting = fit_senses(
        heads, examples, vectors, schedule(5, 7e-4, 64, sum(len(one.labels) for one in examples))
    )
    yield from in_percent("Learning senses", fitting)
    fitting = heads.relations.fit_arguments(precedents, vectors, schedule(6, 2e-3, 32, signalled))
    yield from in_percent("Learning arguments", fitting)
    fitting = heads.relations.fit_gaps(
        precedents, vectors, schedule(8, 3e-4, 64, len(precedents) - signalled)
    )
    yield from in_percent("Learning implicit relations", fitting)
    return heads.remembering(material.sentences)


def train_starter(job: TrainStarter, vectors: Vectors) -> Steps[bytes]:
    yield from encode_all(job.train + job.dev, vectors)
    heads = yield from from_nothing(job.encoder, job.senses, job.train, vectors, job.seed)
    return (yield from calibrated(heads, job.dev.examples, vectors)).to_bytes()
