"""Carries out jobs, keeping the encoder and the heads loaded between them."""

import traceback
from functools import lru_cache
from typing import Any

import torch

from discotool.corpus.errors import DiscotoolError, ModelFailure
from discotool.corpus.examples import Words
from discotool.corpus.languages import base_language
from discotool.models.aligner import align
from discotool.models.catalog import ENCODERS
from discotool.models.doubting import doubts
from discotool.models.encoder import Encoder
from discotool.models.fitting import Schedule, fit
from discotool.models.heads import Heads
from discotool.models.jobs import (
    AlignAsPaper,
    Alignment,
    AlignSentences,
    Doubt,
    Job,
    Model,
    RankSenses,
    Read,
    Readings,
    Retrain,
    Steps,
    TrainStarter,
)
from discotool.models.network import Network
from discotool.models.retraining import encode_all, remembering, retrain
from discotool.models.sentence_aligner import align_sentences

_PAIRS_PER_STEP = 16
_SENTENCES_PER_STEP = 32

# Tiny gradients and probabilities otherwise take a slow path in the processor.
torch.set_flush_denormal(True)


def steps(job: Job[Any]) -> Steps[Any]:
    try:
        return (yield from _steps(job))
    except DiscotoolError:
        raise
    except Exception as error:
        traceback.print_exc()
        raise ModelFailure(f"The models failed: {error!r}. Your work is saved.") from error


def _steps(job: Job[Any]) -> Steps[Any]:
    match job:
        case Read():
            return (yield from _read(job))
        case RankSenses(batch, connectives):
            vectors = _encoder(batch.model.encoder).vectors(batch.sentences)
            return _heads(batch.model).rank_senses(vectors, batch.language, connectives)
        case AlignAsPaper(pairs):
            return (yield from _aligned(_encoder(job.ENCODER), pairs, as_paper=True))
        case AlignSentences(name, source, target):
            return (yield from align_sentences((source, target), _encoder(name).vectors))
        case Retrain(starter, current, train, dev, more):
            encoder = _encoder(starter.encoder)
            return (yield from retrain(_heads(starter), _heads(current), (train, dev, more), encoder.vectors))
        case Doubt(model, examples):
            return (yield from doubts(_heads(model), examples, _encoder(model.encoder).vectors))
        case TrainStarter():
            return (yield from _train_starter(job))
    raise TypeError(job)


@lru_cache(maxsize=2)
def _encoder(name: str) -> Encoder:
    return Encoder(ENCODERS[name])


@lru_cache(maxsize=6)
def _heads(model: Model) -> Heads:
    heads = Heads.from_bytes(model.data)
    if heads.encoder != model.encoder:
        raise DiscotoolError(f"{model.name} fits the encoder {heads.encoder}. Add --encoder {heads.encoder}.")
    return heads


def _read(job: Read) -> Steps[Readings]:
    encoder = _encoder(job.encoder)
    # Aligning comes first: its pass of the encoder leaves the word vectors in the cache for tagging.
    alignments = yield from _aligned(encoder, job.to_align)
    predictions = {}
    for batch in job.to_tag:
        sentences = sorted(set(batch.sentences), key=len)
        for start in range(0, len(sentences), _SENTENCES_PER_STEP):
            yield "Tagging", start, len(sentences)
            some = sentences[start : start + _SENTENCES_PER_STEP]
            found = _heads(batch.model).predict(encoder.vectors(some), batch.language)
            predictions.update({(batch.language, words): own for words, own in zip(some, found, strict=True)})
    return Readings(predictions, alignments)


def _aligned(
    encoder: Encoder, wanted: list[tuple[Words, Words]], *, as_paper: bool = False
) -> Steps[list[Alignment]]:
    pairs, alignments = sorted(set(wanted), key=lambda pair: len(pair[0])), {}
    for start in range(0, len(pairs), _PAIRS_PER_STEP):
        yield "Aligning", start, len(pairs)
        step = pairs[start : start + _PAIRS_PER_STEP]
        read = encoder.read([words for pair in step for words in pair])
        alignments.update({pair: align(read[pair[0]], read[pair[1]], as_paper=as_paper) for pair in step})
    return [alignments[pair] for pair in wanted]


def _train_starter(job: TrainStarter) -> Steps[bytes]:
    vectors = _encoder(job.encoder).vectors
    yield from encode_all(job.examples, vectors)
    languages = tuple(sorted({base_language(example.language) for example in job.examples}))
    torch.manual_seed(job.seed)
    heads = Heads(Network(len(languages), len(job.senses)), job.encoder, languages, job.senses)
    for done in fit(heads, job.examples, vectors, Schedule(10, 1.5e-3, 700, job.seed)):
        yield "Training", round(done * 100), 100
    return remembering(heads, job.examples).to_bytes()
