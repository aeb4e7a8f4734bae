"""Gradient descent on the heads, from labels that may be partial."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from discotool.corpus.documents import Covers
from discotool.corpus.examples import Example, Words
from discotool.corpus.relations import ALTLEX, EXPLICIT
from discotool.corpus.senses import falls_under
from discotool.models.heads import Heads, tie_candidates
from discotool.models.network import B_ALTLEX, B_EXPLICIT, FORBIDDEN, I_ALTLEX, I_EXPLICIT, OUTSIDE, TAGS

Vectors = Callable[[Sequence[Words]], list[Tensor]]

_BEGIN = {EXPLICIT: [B_EXPLICIT], ALTLEX: [B_ALTLEX], None: [B_EXPLICIT, B_ALTLEX]}
_INSIDE = {EXPLICIT: [I_EXPLICIT], ALTLEX: [I_ALTLEX], None: [I_EXPLICIT, I_ALTLEX]}
_SENSE_WEIGHT = 0.5
_TIE_WEIGHT = 0.5
_INPUT_DROPOUT = 0.3
# The share of sentences shown without their language, so that row 0 serves unknown languages.
_UNKNOWN_LANGUAGE = 0.15


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    batch_words: int
    seed: int = 0


def fit(heads: Heads, examples: Sequence[Example], vectors: Vectors, schedule: Schedule) -> Iterator[float]:
    """Trains `heads` in place, yielding the share done after each batch."""
    draws = random.Random(schedule.seed)
    batches = [b for _ in range(schedule.epochs) for b in _batches(examples, schedule.batch_words, draws)]
    network = heads.network
    optimizer = torch.optim.Adam(network.parameters(), fused=True)
    for step, batch in enumerate(batches):
        # Seeded per step, as other jobs run in between.
        torch.manual_seed(draws.getrandbits(32))
        done = (step + 0.5) / len(batches)
        optimizer.param_groups[0]["lr"] = schedule.learning_rate * min(done / 0.1, (1 - done) / 0.9)
        network.train()
        optimizer.zero_grad()
        inputs = vectors([example.words for example in batch])
        # One mask per sentence costs far less than one per word.
        masks = nn.functional.dropout(torch.ones(len(batch), inputs[0].shape[1]), _INPUT_DROPOUT)
        inputs = [rows * mask for rows, mask in zip(inputs, masks, strict=True)]
        # Every word weighs the same, whatever the size of its batch.
        (_loss(heads, batch, inputs) * 20 / schedule.batch_words).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimizer.step()
        network.forbid_stray_inside_tags()
        network.eval()
        yield done


def _batches(examples: Sequence[Example], size: int, draws: random.Random) -> list[list[Example]]:
    """Shuffled batches of sentences of like length, each of about `size` words."""
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda example: len(example.words) * draws.uniform(0.8, 1.2)):
        if len(batches[-1]) * len(example.words) >= size:
            batches.append([])
        batches[-1].append(example)
    draws.shuffle(batches)
    return batches


def _loss(heads: Heads, batch: Sequence[Example], vectors: Sequence[Tensor]) -> Tensor:
    languages = heads.language_ids(example.language for example in batch)
    languages *= torch.rand(len(batch)) > _UNKNOWN_LANGUAGE
    states, mask = heads.network.read(vectors, languages)
    return (
        _tag_loss(heads, batch, states, mask)
        + _TIE_WEIGHT * _tie_loss(heads, batch, states)
        + _SENSE_WEIGHT * _sense_loss(heads, batch, states, mask, vectors)
    )


def _allowed_tags(example: Example) -> Tensor:
    allowed = torch.zeros(len(example.words), TAGS, dtype=torch.bool)
    allowed[:, [OUTSIDE, B_ALTLEX, I_ALTLEX] if example.covers == Covers.EXPLICIT else [OUTSIDE]] = True
    for label in example.labels:
        kind = label.type or (EXPLICIT if example.covers == Covers.EXPLICIT else None)
        for first, end in label.ranges:
            allowed[first:end] = False
            allowed[first, _BEGIN[kind]] = True
            allowed[first + 1 : end, _INSIDE[kind]] = True
    return allowed


def _tag_loss(heads: Heads, batch: Sequence[Example], states: Tensor, mask: Tensor) -> Tensor:
    """Minus the log of the probability of all the paths that the labels allow."""
    emissions = heads.network.emit(states)
    allowed = pad_sequence([_allowed_tags(example) for example in batch], batch_first=True)
    tags = allowed.int().argmax(-1)
    loss = -heads.network.crf(emissions, tags, mask)
    if allowed.sum(-1).max() > 1:
        # One path's score stands in both likelihoods and cancels, leaving the two normalisers.
        loss = loss + heads.network.crf(emissions + FORBIDDEN * ~allowed, tags, mask)
    return loss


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


def _sense_loss(
    heads: Heads, batch: Sequence[Example], states: Tensor, mask: Tensor, vectors: Sequence[Tensor]
) -> Tensor | float:
    """A sense that stops early allows every leaf under it; several senses allow each."""
    connectives, allowed = [], []
    for row, example in enumerate(batch):
        for label in example.labels:
            fits = [any(falls_under(leaf, sense) for sense in label.senses) for leaf in heads.senses]
            if any(fits):
                connectives.append((row, label.ranges))
                allowed.append(fits)
    if not connectives:
        return 0.0
    chances = heads.network.sense_scores(states, mask, vectors, connectives).log_softmax(-1)
    return -(chances + FORBIDDEN * ~torch.tensor(allowed)).logsumexp(-1).sum()
