"""The networks for whole relations, which find arguments and fill gaps, with their training."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Self

import torch
from torch import Tensor, nn

from discotool.corpus.relations.passages import ArgumentGuess, GapGuess, Passage, RelationExample
from discotool.corpus.relations.relation import IMPLICIT
from discotool.corpus.relations.senses import unknown_to
from discotool.models.heads.argument_network import ArgumentNetwork
from discotool.models.heads.gap_network import TYPES, GapNetwork, summaries
from discotool.models.heads.layers import Vectors, language_ids, rankings, sense_loss, widened
from discotool.models.heads.train_loop import Rehearsed, Schedule, descend, next_loss, shuffled

_BATCH = 64
# Examples are shuffled in runs of this many, since neighbours share sentences that are then encoded once.
_RUN = 4
_SENSES_OFFERED, _WORDS_OFFERED, _LEAST_INSERTED = 12, 40, 3


@dataclass(frozen=True, kw_only=True)
class RelationHeads:
    arguments: ArgumentNetwork
    gaps: GapNetwork
    languages: tuple[str, ...]
    senses: tuple[str, ...]
    inserted: tuple[str, ...]

    @classmethod
    def untrained(
        cls, languages: Sequence[str], senses: Sequence[str], inserted: Sequence[str] = ("",)
    ) -> Self:
        return cls(
            arguments=ArgumentNetwork(len(languages)).eval(),
            gaps=GapNetwork(len(languages), len(senses), len(inserted)).eval(),
            languages=tuple(languages),
            senses=tuple(senses),
            inserted=tuple(inserted),
        )

    def copy_for(self, relation_examples: Sequence[RelationExample]) -> Self:
        """Returns a copy to train further, with an output for each new sense and inserted connective."""
        implicit = [example for example in relation_examples if example.type == IMPLICIT]
        senses = unknown_to(self.senses, (sense for example in implicit for sense in example.senses))
        counts = Counter(example.inserted.lower() for example in implicit if example.as_annotated)
        words = sorted(w for w, n in counts.items() if n >= _LEAST_INSERTED and w not in self.inserted)
        copy = deepcopy(self)
        copy.gaps.sense = widened(copy.gaps.sense, len(senses))
        copy.gaps.inserted = widened(copy.gaps.inserted, len(words))
        return replace(copy, senses=(*self.senses, *senses), inserted=(*self.inserted, *words))

    def find_arguments(self, passages: Sequence[Passage], vectors: Vectors) -> list[ArgumentGuess]:
        return self.arguments.find(passages, self._language_ids(passages), vectors) if passages else []

    @torch.no_grad()
    def guess_gaps(self, passages: Sequence[Passage], vectors: Vectors) -> list[GapGuess]:
        if not passages:
            return []
        types, senses, words = self.gaps(
            summaries(passages, vectors), self._language_ids(passages), torch.tensor(0)
        )
        ranked = (
            rankings(types, TYPES),
            rankings(senses, self.senses, _SENSES_OFFERED),
            rankings(words, self.inserted, _WORDS_OFFERED),
        )
        return [GapGuess(a, b, tuple(word for word, _ in c if word)) for a, b, c in zip(*ranked, strict=True)]

    def fit_arguments(
        self,
        relation_examples: Sequence[RelationExample],
        vectors: Vectors,
        schedule: Schedule,
        rehearsed: Rehearsed | None = None,
    ) -> Iterator[float]:
        signalled = [example for example in relation_examples if example.passage.signal]
        draws = random.Random(schedule.seed)
        batches = []
        for _ in range(schedule.epochs if signalled else 0):
            runs = [
                signalled[max(0, at) : at + _RUN]
                for at in range(-draws.randrange(_RUN), len(signalled), _RUN)
            ]
            shuffled = [example for run in draws.sample(runs, len(runs)) for example in run]
            batches += [shuffled[at : at + schedule.batch] for at in range(0, len(signalled), schedule.batch)]

        def loss(batch: list[RelationExample]) -> Tensor:
            languages = self._language_ids([example.passage for example in batch], training=True)
            return (self.arguments.loss(batch, languages, vectors) + next_loss(rehearsed)) / schedule.batch

        return descend(self.arguments, batches, loss, schedule)

    def fit_gaps(
        self,
        relation_examples: Sequence[RelationExample],
        vectors: Vectors,
        schedule: Schedule,
        rehearsed: Rehearsed | None = None,
    ) -> Iterator[float]:
        examples = [
            example for example in relation_examples if not example.passage.signal and example.type in TYPES
        ]
        examples += filter(
            None,
            (
                example.without_signal()
                for example in relation_examples
                if examples and example.passage.signal
            ),
        )
        rows: list[Tensor] = []
        for start in range(0, len(examples), _BATCH):
            yield 0
            rows += summaries([example.passage for example in examples[start : start + _BATCH]], vectors)
        words = {word: n for n, word in enumerate(self.inserted) if word}

        def loss(indices: list[int]) -> Tensor:
            batch = [examples[index] for index in indices]
            languages = self._language_ids([example.passage for example in batch], training=True)
            kinds = [TYPES.index(example.type) if example.type in TYPES else -100 for example in batch]
            inputs = torch.stack([rows[index] for index in indices])
            types, senses, inserted = self.gaps(inputs, languages, (torch.tensor(kinds) < 0).long())
            return (
                _choice_loss(types, kinds)
                + sense_loss(senses, self.senses, [example.senses for example in batch])
                + 0.5
                * _choice_loss(inserted, [words.get(example.inserted.lower(), -100) for example in batch])
                + next_loss(rehearsed)
            ) / schedule.batch

        yield from descend(self.gaps, shuffled(range(len(examples)), schedule), loss, schedule)

    def _language_ids(self, passages: Sequence[Passage], *, training: bool = False) -> Tensor:
        return language_ids(self.languages, (passage.language for passage in passages), training=training)


def _choice_loss(scores: Tensor, right: list[int]) -> Tensor:
    return nn.functional.cross_entropy(scores, torch.tensor(right), reduction="sum")
