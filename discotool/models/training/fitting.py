"""Trains the tagger and the sense classifier, from labels that may be partial."""

import random
from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from discotool.corpus.training.examples import Example
from discotool.models.heads.bundle import Heads, tie_candidates
from discotool.models.heads.layers import Vectors, language_ids, sense_loss
from discotool.models.heads.sense_network import summary
from discotool.models.heads.tags import forbid_stray_inside_tags, tag_loss
from discotool.models.heads.train_loop import Rehearsed, Schedule, by_length, descend, next_loss, shuffled

_TIE_WEIGHT = 0.5
_INPUT_DROPOUT = 0.3


def fit(
    heads: Heads,
    examples: Sequence[Example],
    vectors: Vectors,
    schedule: Schedule,
    rehearsed: Rehearsed | None = None,
) -> Iterator[float]:
    """Trains `heads` in place, yielding the share done after each batch."""
    draws = random.Random(schedule.seed)
    epochs = (
        by_length(examples, lambda example: len(example.words), schedule.batch, draws)
        for _ in range(schedule.epochs)
    )

    def loss(batch: list[Example]) -> Tensor:
        inputs = vectors([example.words for example in batch])
        # One mask per sentence costs far less than one per word.
        masks = nn.functional.dropout(torch.ones(len(batch), inputs[0].shape[1]), _INPUT_DROPOUT).half()
        inputs = [rows * mask for rows, mask in zip(inputs, masks, strict=True)]
        # Every word weighs the same, whatever the size of its batch.
        return (_loss(heads, batch, inputs) + next_loss(rehearsed)) * 20 / schedule.batch

    for done in descend(heads.network, [batch for epoch in epochs for batch in epoch], loss, schedule):
        forbid_stray_inside_tags(heads.network.crf)
        yield done


def fit_senses(
    heads: Heads,
    examples: Sequence[Example],
    vectors: Vectors,
    schedule: Schedule,
    rehearsed: Rehearsed | None = None,
) -> Iterator[float]:
    known: list[tuple[Tensor, tuple[str, ...]]] = []
    for number, example in enumerate(example for example in examples if example.labels):
        rows = vectors([example.words])[0]
        known += [(summary(rows, label.ranges), label.senses) for label in example.labels if label.senses]
        if number % 100 == 0:
            yield 0

    def loss(batch: list[tuple[Tensor, tuple[str, ...]]]) -> Tensor:
        scores = heads.classifier(torch.stack([row for row, _ in batch]))
        reviewed_loss = sense_loss(scores, heads.senses, [senses for _, senses in batch])
        return (reviewed_loss + next_loss(rehearsed)) / schedule.batch

    yield from descend(heads.classifier, shuffled(known, schedule), loss, schedule)


def _loss(heads: Heads, batch: Sequence[Example], vectors: Sequence[Tensor]) -> Tensor:
    network = heads.network
    languages = language_ids(heads.languages, (example.language for example in batch), training=True)
    states, mask = network.read(vectors, languages)
    loss = tag_loss(network.crf, network.emit(states), mask, batch)
    return loss + _TIE_WEIGHT * _tie_loss(heads, batch, states)


def _tie_loss(heads: Heads, batch: Sequence[Example], states: Tensor) -> Tensor | float:
    candidates, tied = [], []
    for row, example in enumerate(batch):
        # A DISRPT tag has no type, and says nothing about which pieces belong together.
        owner = {piece: label for label in example.labels if label.type for piece in label.ranges}
        pieces = sorted(owner)
        for i, j in tie_candidates(pieces):
            candidates.append((row, pieces, i, j))
            tied.append(float(owner[pieces[i]] is owner[pieces[j]]))
    if not candidates:
        return 0.0
    scores = heads.network.tie_scores(states, candidates)
    return nn.functional.binary_cross_entropy_with_logits(scores, torch.tensor(tied), reduction="sum")
