"""The quick retrain: fit from the starter heads, compare with the current ones, promote or not."""

import math
from collections.abc import Sequence
from dataclasses import replace

from discotool.corpus.documents import Covers
from discotool.corpus.examples import Example, Label, Prediction, sentence_hashes
from discotool.corpus.relations import ALTLEX
from discotool.corpus.scoring import Score, clearly_worse, compare, total
from discotool.corpus.senses import falls_under, same_at_level_2
from discotool.models.fitting import Schedule, Vectors, fit
from discotool.models.heads import Heads
from discotool.models.jobs import MINIMUM_SENTENCES, Figures, Retrained, Steps

_BATCH = 32
_HELD_OUT_ONE_IN = 5
_LEAST_COMPARED = 4
_MOST_COMPARED = 1000


def retrain(
    starter: Heads, current: Heads, data: Sequence[list[Example]], vectors: Vectors
) -> Steps[Retrained]:
    """`data` is the reviewed sentences of train and of dev, and the bulk-accepted ones."""
    reviewed, dev, more = data
    yield from encode_all([*reviewed, *dev, *more], vectors)
    if len(reviewed) + len(more) < MINIMUM_SENTENCES:
        reviewed, dev = [*reviewed, *dev], []
    train = [*reviewed, *more]
    compared = _unseen(dev, starter, current)
    trained_hashes = {value for example in train for value in sentence_hashes(example.words)}
    compared = [example for example in compared if trained_hashes.isdisjoint(sentence_hashes(example.words))]
    comparison, first = "dev", train
    if not _can_compare(compared):
        compared = _held_out(_unseen(reviewed, starter, current))
        held_hashes = {value for example in compared for value in sentence_hashes(example.words)}
        first = [example for example in train if held_hashes.isdisjoint(sentence_hashes(example.words))]
        comparison = "held-out" if first and _can_compare(compared) else "none"
    if comparison == "none":
        heads = yield from _fitted(starter, train, vectors, "Training")
        return Retrained(heads.to_bytes(), len(train), 0, comparison, None, None)

    heads = yield from _fitted(starter, first, vectors, "Training")
    old = yield from _scores(current, compared, vectors)
    new = yield from _scores(heads, compared, vectors)
    promoted = not any(clearly_worse(before, after) for before, after in zip(old, new, strict=True))
    if promoted and comparison == "held-out":
        heads = yield from _fitted(starter, train, vectors, "Refitting with the held-out share")
    before, after = (Figures(total(connectives), total(senses)) for connectives, senses in (old, new))
    return Retrained(
        heads.to_bytes() if promoted else None, len(train), len(compared), comparison, before, after
    )


def encode_all(examples: Sequence[Example], vectors: Vectors) -> Steps[None]:
    """Fills the cache, in batches of like length."""
    sentences = sorted({example.words for example in examples}, key=len)
    for start in range(0, len(sentences), _BATCH):
        yield "Reading sentences", start, len(sentences)
        vectors(sentences[start : start + _BATCH])


def remembering(heads: Heads, examples: Sequence[Example]) -> Heads:
    hashes = {value for example in examples for value in sentence_hashes(example.words)}
    return replace(heads, seen=heads.seen | hashes)


def schedule_for(words: int) -> Schedule:
    """Many passes over a little data, few over much, so that a retrain stays quick."""
    batch_words = min(700, max(120, words // 10))
    epochs = max(2, min(8, round(8 * math.sqrt(8000 / words))))
    return Schedule(epochs, 1e-3, batch_words)


def _unseen(examples: list[Example], *heads: Heads) -> list[Example]:
    return [example for example in examples if not any(one.has_seen(example.words) for one in heads)]


def _can_compare(examples: list[Example]) -> bool:
    return len(examples) >= _LEAST_COMPARED and any(example.labels for example in examples)


def _held_out(examples: list[Example]) -> list[Example]:
    """A fifth, by hash, so that a sentence stays on its side as the project grows.

    A share too small to compare on is topped up in the same order, to a third at most.
    """

    def place(example: Example) -> int:
        return sentence_hashes(example.words)[0] % 1000

    ordered = sorted(examples, key=place)
    size = min(_MOST_COMPARED, sum(place(example) < 1000 / _HELD_OUT_ONE_IN for example in ordered))
    while not _can_compare(ordered[:size]) and size < min(
        len(ordered), max(_LEAST_COMPARED, len(ordered) // 3)
    ):
        size += 1
    return ordered[:size]


def _fitted(starter: Heads, examples: list[Example], vectors: Vectors, stage: str) -> Steps[Heads]:
    used = {sense for example in examples for label in example.labels for sense in label.senses}
    heads = starter.copy_with_senses(s for s in used if not any(falls_under(k, s) for k in starter.senses))
    for done in fit(heads, examples, vectors, schedule_for(sum(len(example.words) for example in examples))):
        yield stage, round(done * 100), 100
    return remembering(heads, examples)


def _scores(
    heads: Heads, examples: list[Example], vectors: Vectors
) -> Steps[tuple[list[Score], list[Score]]]:
    """Each sentence's connective score, and its sense score on the gold connectives."""
    connectives, senses = [], []
    examples = sorted(examples, key=lambda example: len(example.words))
    for start in range(0, len(examples), _BATCH):
        yield "Comparing old and new", start, len(examples)
        batch = examples[start : start + _BATCH]
        inputs = vectors([example.words for example in batch]), batch[0].language
        for example, predicted in zip(batch, heads.predict(*inputs), strict=True):
            connectives.append(compare(_pieces(example, example.labels), _pieces(example, predicted)))
        gold = [(row, label) for row, example in enumerate(batch) for label in example.labels if label.senses]
        rankings = heads.rank_senses(*inputs, [(row, label.ranges) for row, label in gold])
        for (_, label), ranking in zip(gold, rankings, strict=True):
            senses.append(Score(any(same_at_level_2(ranking[0][0], sense) for sense in label.senses), 1, 1))
    return connectives, senses


def _pieces(example: Example, found: Sequence[Label] | Sequence[Prediction]) -> list[tuple[int, int]]:
    counted = (one for one in found if one.type != ALTLEX or example.covers != Covers.EXPLICIT)
    return [piece for one in counted for piece in one.ranges]
