"""Carries out jobs, keeping the encoder and the heads loaded between them."""

import logging
import traceback
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from discotool.corpus.errors import DiscotoolError, ModelFailure, Remedy
from discotool.corpus.text.sentences import Words
from discotool.models import jobs
from discotool.models.alignment.aligner import align
from discotool.models.alignment.sentence_aligner import align_sentences
from discotool.models.device import best_device, give_up_gpu
from discotool.models.encoder.catalog import ENCODERS, locate
from discotool.models.encoder.frozen import Encoder
from discotool.models.encoder.linear import best_precision
from discotool.models.fine_tuning.fine_tuned import FineTuned, SenseClassifier, Tagger
from discotool.models.heads.bundle import Heads
from discotool.models.jobs import NEIGHBOURS, Alignment, Answers, Dataset, Job, Model, Steps, TrainingSplits
from discotool.models.reader import Reader
from discotool.models.training.evaluation import encode_all, examine
from discotool.models.training.label_errors import doubts
from discotool.models.training.promotion import split
from discotool.models.training.retraining import fitted, retrain
from discotool.models.training.thorough import Training, fine_tune, prepared
from discotool.models.training.train_starter import from_nothing, train_starter

_PAIRS_PER_STEP = 64
_SENTENCES_PER_STEP = 64
# The worker passes its warnings on to the window.
_log = logging.getLogger(__name__)

# Tiny gradients and probabilities otherwise take a slow path in the processor.
torch.set_flush_denormal(True)


def steps(job: Job[Any]) -> Steps[Any]:
    try:
        return (yield from _on_any_device(job))
    except DiscotoolError:
        raise
    except OSError as error:
        raise DiscotoolError(f"The models could not read or write a file: {error}") from error
    except Exception as error:
        traceback.print_exc()
        raise ModelFailure(f"The models failed: {error!r}. Your work is saved.") from error


def _on_any_device(job: Job[Any]) -> Steps[Any]:
    try:
        return (yield from _steps(job))
    except RuntimeError as error:
        if (note := give_up_gpu(error)) is None:
            raise
    _log.warning(note)
    _encoder_at.cache_clear()
    _fine_tuned.cache_clear()
    return (yield from _steps(job))


def _steps(job: Job[Any]) -> Steps[Any]:
    match job:
        case jobs.Read():
            return (yield from _read(job))
        case jobs.RankSenses(batch, connectives):
            return _reader(batch.model).read(batch.sentences, batch.language).rank_senses(connectives)
        case jobs.Relate(model, passages):
            return _reader(model).relate(passages)
        case jobs.AlignAsPaper(pairs):
            return (yield from _aligned(_encoder(job.ENCODER, True), pairs, "itermax", {}, as_paper=True))
        case jobs.AlignSentences(encoder=name, source=source, target=target):
            # Use exact precision, since whether a short sentence joins its neighbour is often a close
            # decision.
            return (yield from align_sentences((source, target), _encoder(name, True).vectors))
        case jobs.Retrain(starter, training_splits):
            heads, outcome = yield from retrain(
                _reader(starter).heads, _reader(training_splits.current), training_splits
            )
            return heads.to_bytes(), outcome
        case jobs.TimeFineTuning(plan, all_splits):
            yield "Loading the model", 0, 0
            training, _ = prepared(plan, all_splits, [_reader(splits.current) for splits in all_splits])
            return (yield from training.estimate())
        case jobs.FineTune(plan, all_splits):
            return (
                yield from fine_tune(plan, all_splits, [_reader(splits.current) for splits in all_splits])
            )
        case jobs.Examine(model, dataset):
            return (yield from examine(_reader(model), dataset, "Checking the model"))
        case jobs.Trial():
            return (yield from _trial(job))
        case jobs.Inspect(model):
            return _reader(model).heads.encoder
        case jobs.Doubt(model, examples):
            return (yield from doubts(_reader(model), examples))
        case jobs.TrainStarter():
            return (yield from train_starter(job, _encoder(job.encoder, False).vectors))
    raise TypeError(job)


def _encoder(name: str, exact: bool) -> Encoder:
    return _encoder_at(locate(ENCODERS[name]), name, exact)


@lru_cache(maxsize=2)
def _encoder_at(_folder: Path | None, name: str, exact: bool) -> Encoder:
    """The folder is part of the key, so that a running worker turns to a copy that the user picks."""
    return Encoder(ENCODERS[name], best_precision(best_device(), exact=exact))


@lru_cache(maxsize=6)
def _heads(data: bytes) -> Heads:
    return Heads.from_bytes(data)


@lru_cache(maxsize=4)
def _fine_tuned(kind: type[FineTuned], folder: Path) -> Any:
    return kind.load(folder)


def _reader(model: Model) -> Reader:
    heads = _heads(model.data)
    if heads.encoder != model.encoder:
        raise DiscotoolError(
            f"{model.name} only fits the encoder {heads.encoder}.", Remedy.ENCODER, value=heads.encoder
        )
    return Reader(
        heads,
        _encoder(model.encoder, False).vectors,
        _fine_tuned(Tagger, model.tagger) if model.tagger else None,
        _fine_tuned(SenseClassifier, model.senses) if model.senses else None,
    )


def _read(job: jobs.Read) -> Steps[jobs.Readings]:
    # Align first, since that pass of the encoder also gives the word vectors for tagging.
    known: dict[Words, Tensor] = {}
    encoder = _encoder(job.encoder, job.links != NEIGHBOURS)
    alignments = yield from _aligned(encoder, job.to_align, job.links, known)

    def vectors(sentences: Sequence[Words]) -> list[Tensor]:
        others = iter(encoder.vectors([words for words in sentences if words not in known]))
        return [known[words] if words in known else next(others) for words in sentences]

    found = jobs.Readings(predictions={}, alignments=alignments)
    for batch in job.to_tag:
        reader = replace(_reader(batch.model), vectors=vectors)
        sentences = sorted(dict.fromkeys(batch.sentences), key=len)
        for start in range(0, len(sentences), _SENTENCES_PER_STEP):
            yield "Tagging", start, len(sentences)
            some = sentences[start : start + _SENTENCES_PER_STEP]
            read = reader.read(some, batch.language)
            keys = [(batch.language, words) for words in some]
            found.predictions.update(zip(keys, read.predictions(), strict=True))
            found.near_misses.update(zip(keys, read.near_misses(), strict=True))
            found.chances.update(zip(keys, (tagged.chances for tagged in read.tagged), strict=True))
            given = [(row, ranges) for row, words in enumerate(some) for ranges in batch.given.get(words, ())]
            for (row, ranges), prediction in zip(given, read.describe(given), strict=True):
                found.described[batch.language, some[row], ranges] = prediction
    return found


def _aligned(
    encoder: Encoder,
    wanted: list[tuple[Words, Words]],
    method: str,
    known: dict[Words, Tensor],
    *,
    as_paper: bool = False,
) -> Steps[list[Alignment]]:
    """Aligns the `wanted` pairs, and adds their word vectors to `known`."""
    pairs, alignments = sorted(dict.fromkeys(wanted), key=lambda pair: len(pair[0])), {}
    for start in range(0, len(pairs), _PAIRS_PER_STEP):
        yield "Aligning", start, len(pairs)
        step = pairs[start : start + _PAIRS_PER_STEP]
        read = encoder.read([words for pair in step for words in pair])
        known |= {words: reading.words for words, reading in read.items()}
        for pair in step:
            alignments[pair] = align(pair, [read[words] for words in pair], method, as_paper=as_paper)
    return [alignments[pair] for pair in wanted]


def _trial(job: jobs.Trial) -> Steps[list[Answers]]:
    reader = _reader(job.starter)
    yield from encode_all(sum(job.tests, Dataset() if job.plan else job.train), reader.vectors)
    if job.plan:
        splits = TrainingSplits(
            language="", current=job.starter, train=job.train, dev=Dataset(), bulk_accepted=Dataset()
        )
        parts = split(splits, lambda _: False)
        model = yield from Training(job.plan, parts.first, parts.compared).run()
        reader = replace(reader, heads=replace(reader.heads, seen=frozenset())).with_part(model)
    elif job.from_starter:
        heads = yield from fitted(reader.heads, job.train, reader.vectors, "Training", job.seed)
        reader = replace(reader, heads=heads)
    else:
        heads = yield from from_nothing(
            job.starter.encoder, reader.heads.senses, job.train, reader.vectors, job.seed
        )
        reader = replace(reader, heads=heads)
    answers = []
    for dataset in job.tests:
        answers.append((yield from examine(reader, dataset, "Testing")))
    return answers
