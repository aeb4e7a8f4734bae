"""Evaluates a model against the annotations: its predictions, its scores and its calibration."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import torch

from discotool.corpus.relations.passages import GapGuess, RelationExample
from discotool.corpus.relations.relation import IMPLICIT
from discotool.corpus.relations.senses import Ranking, is_right
from discotool.corpus.text.languages import base_language
from discotool.corpus.training.examples import Example, Prediction, counted_pieces
from discotool.corpus.training.report import ARGUMENTS, CONNECTIVES, IMPLICIT_SENSES, SENSES
from discotool.corpus.training.scoring import Score, compare
from discotool.models.heads.bundle import Heads
from discotool.models.heads.calibration import Calibration, fitted_sharpness
from discotool.models.heads.layers import Vectors, sense_loss
from discotool.models.jobs import Answers, Dataset, Steps
from discotool.models.reader import Reader

_BATCH = 32


def batches(examples: Sequence[Example]) -> Iterator[tuple[list[int], str]]:
    """Yields batches of indices of examples with similar length and one language, with that language."""
    order = sorted(range(len(examples)), key=lambda n: (examples[n].language, len(examples[n].words)))
    for language, run in groupby(order, key=lambda n: examples[n].language):
        indices = list(run)
        yield from ((indices[at : at + _BATCH], language) for at in range(0, len(indices), _BATCH))


def encode_all(dataset: Dataset, vectors: Vectors) -> Steps[None]:
    """Encodes the dataset's sentences into the cache, in batches of similar length."""
    around = (words for example in dataset.relation_examples for words in example.passage.sentences)
    sentences = sorted(dict.fromkeys([*dataset.sentences, *around]), key=len)
    for start in range(0, len(sentences), 2 * _BATCH):
        yield "Reading sentences", start, len(sentences)
        vectors(sentences[start : start + 2 * _BATCH])


def examine(reader: Reader, dataset: Dataset, stage: str) -> Steps[Answers]:
    examples = dataset.examples
    passages = [example.passage for example in dataset.relation_examples]
    predictions: list[list[Prediction]] = [[] for _ in examples]
    senses: list[list[Ranking]] = [[] for _ in examples]
    done, size = 0, len(examples) + len(passages)
    for indices, language in batches(examples):
        yield stage, done, size
        read = reader.read([examples[n].words for n in indices], language)
        marked = [(row, label.ranges) for row, n in enumerate(indices) for label in examples[n].labels]
        ranked = iter(read.rank_senses(marked))
        for n, found in zip(indices, read.predictions(), strict=True):
            predictions[n], senses[n] = found, [next(ranked) for _ in examples[n].labels]
        done += len(indices)
    relations = []
    for start in range(0, len(passages), _BATCH):
        yield stage, done + start, size
        relations += reader.relate(passages[start : start + _BATCH])
    seen = [reader.has_seen(example.words) for example in examples]
    return Answers(predictions=predictions, senses=senses, relations=relations, seen=seen)


def scores(dataset: Dataset, answers: Answers) -> dict[str, list[Score]]:
    """Returns the scores by measure: one per sentence for connectives, else one per gold relation."""
    sentences = list(zip(dataset.examples, answers.predictions, answers.senses, strict=True))
    relations = list(zip(dataset.relation_examples, answers.relations, strict=True))
    return {
        CONNECTIVES: [
            compare(counted_pieces(e, e.labels), counted_pieces(e, found)) for e, found, _ in sentences
        ],
        SENSES: [
            Score(is_right(ranking[0][0], label.senses), 1, 1)
            for example, _, rankings in sentences
            for label, ranking in zip(example.labels, rankings, strict=True)
            if label.senses
        ],
        ARGUMENTS: [
            Score(found is not None and example.has_arguments(found), 1, 1)
            for example, found in relations
            if not isinstance(found, GapGuess)
        ],
        IMPLICIT_SENSES: [
            Score(is_right(found.senses[0][0], example.senses), 1, 1)
            for example, found in relations
            if isinstance(found, GapGuess) and _is_implicit(example)
        ],
    }


def _is_implicit(relation_example: RelationExample) -> bool:
    return relation_example.type == IMPLICIT and relation_example.as_annotated


def calibrated(heads: Heads, examples: Sequence[Example], vectors: Vectors) -> Steps[Heads]:
    """Calibrates the heads, each language separately. They must not have been trained on `examples`."""
    calibrations = dict(heads.calibrations)
    for language in {base_language(example.language) for example in examples}:
        in_language = [example for example in examples if base_language(example.language) == language]
        calibrations[language] = yield from fitted_calibration(heads, in_language, vectors)
    logits, senses = [], []
    for indices, language in batches(examples):
        batch = [examples[n] for n in indices]
        if labels := [
            (row, label) for row, example in enumerate(batch) for label in example.labels if label.senses
        ]:
            look = heads.look_at(vectors([example.words for example in batch]), language)
            logits.append(look.sense_scores([(row, label.ranges) for row, label in labels]))
            senses += [label.senses for _, label in labels]
    sharpness = heads.sharpness
    if logits:
        sharpness = fitted_sharpness(
            sharpness, lambda by: sense_loss(torch.cat(logits) * by, heads.senses, senses)
        )
    return replace(heads, calibrations=calibrations, sharpness=sharpness)


def fitted_calibration(heads: Heads, examples: Sequence[Example], vectors: Vectors) -> Steps[Calibration]:
    cases: list[tuple[float, bool, bool]] = []
    for indices, language in batches(examples):
        yield "Calibrating", 0, 0
        look = heads.look_at(vectors([examples[n].words for n in indices]), language)
        for n, tagged in zip(indices, look.tagged(), strict=True):
            cases += tagged.calibration_cases(examples[n])
    return heads.calibration(examples[0].language).fitted(cases)
