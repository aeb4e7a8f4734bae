"""Stops a retrain from forgetting, by training the new heads to match the old ones on unlabelled text."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, cycle, islice, pairwise

import torch
from torch import Tensor, nn

from discotool.corpus.relations.connective_lists import ConnectiveList
from discotool.corpus.relations.passages import Excerpt, Passage
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.sentences import Sentence, Words
from discotool.corpus.text.spans import char_span
from discotool.corpus.training.drift import Corrected, word_key
from discotool.corpus.training.examples import Prediction
from discotool.models.heads.bundle import Heads
from discotool.models.heads.gap_network import summaries
from discotool.models.heads.layers import FORBIDDEN, Vectors, language_ids
from discotool.models.heads.sense_network import summary
from discotool.models.heads.tags import OUTSIDE, TAGS
from discotool.models.heads.train_loop import T, by_length
from discotool.models.reader import Reader

# The amount rehearsed per training step: words for the tagger, and connectives or gaps for the others.
_WORDS, _RELATIONS = 250, 12
_MOST_PASSAGES = 48
# The weight of a rehearsed word relative to a reviewed one. Chosen with benchmarks/retrains.py --dev.
_WEIGHT, _WEIGHT_IF_NEW = 2.5, 0.2
# The weight in a new language if most sentences have only single words decided.
_WEIGHT_FOR_WORDS = 1.0
# In a language that is new to the heads most connectives are yet to be learned, so untagged words are not
# rehearsed, and only suggestions as sure as this.
_SURE = 0.7


@dataclass(frozen=True)
class _Sentence:
    vectors: Tensor
    # The old heads' tag scores for each word, and a mask of the words that must keep those scores.
    scores: Tensor
    held: Tensor


class Rehearsal:
    """Each public method yields a rehearsal loss per batch. Words that the curator corrected are left out."""

    def __init__(
        self,
        old: Heads,
        runs: Sequence[Sequence[Words]],
        language: str,
        corrected: Corrected,
        vectors: Vectors,
        *,
        is_mostly_words: bool,
    ) -> None:
        """`is_mostly_words` says that most sentences to train on have only single words decided."""
        self._old, self._runs, self._language, self._vectors = old, runs, language, vectors
        # Whether there is something systematic to learn: a word to drop, a new connective, or a new language.
        self.has_rules = bool(corrected.never or corrected.new) or is_new_to(old, language)
        sentences = [words for run in runs for words in run]
        rows, read = vectors(sentences), Reader(old, vectors).read(sentences, language)
        self._found = dict(zip(sentences, read.predictions(), strict=True))
        # Single accepted words say nothing about a word's other uses, so the old heads speak for those.
        added = corrected.added - corrected.kept if is_mostly_words else corrected.added
        free, is_new = ConnectiveList(corrected.removed | added), is_new_to(old, language)
        self._weight = _WEIGHT if not is_new else _WEIGHT_FOR_WORDS if is_mostly_words else _WEIGHT_IF_NEW
        # Accepted words alone would teach that every “et” or “pour” is a connective.
        only_sure = is_new and not is_mostly_words
        self._sentences = [
            _Sentence(
                word_vectors,
                scores[: len(words)],
                _held(words, self._found[words], free, only_sure=only_sure),
            )
            for words, word_vectors, scores in zip(sentences, rows, read.look.tag_scores(), strict=True)
        ]
        # A word that is never a connective is rehearsed as untagged, so that a few reviews are enough to
        # teach that.
        never = ConnectiveList(corrected.never)
        for words, sentence in zip(sentences, self._sentences, strict=True):
            for first, end in never.candidates(words):
                if any((first, end) in found.ranges for found in self._found[words]):
                    sentence.held[first:end] = True
                    sentence.scores[first:end] = FORBIDDEN * (torch.arange(TAGS) != OUTSIDE)
        self._connectives = [
            summary(word_vectors, prediction.ranges)
            for words, word_vectors in zip(sentences, rows, strict=True)
            for prediction in self._found[words]
            if word_key(words, prediction.ranges[0]) not in corrected.senses
        ]

    def tags(self, heads: Heads, seed: int) -> Iterator[Tensor]:
        draws = random.Random(seed)
        rehearsed = [sentence for sentence in self._sentences if sentence.held.any()]
        while rehearsed:
            for batch in by_length(rehearsed, lambda sentence: len(sentence.held), _WORDS, draws):
                languages = language_ids(heads.languages, [self._language]).expand(len(batch))
                states, mask = heads.network.read([sentence.vectors for sentence in batch], languages)
                held = torch.cat([sentence.held for sentence in batch])
                old = torch.cat([sentence.scores for sentence in batch])[held]
                yield self._weight * _divergence(heads.network.emit(states[mask][held]), old)

    def senses(self, heads: Heads, seed: int) -> Iterator[Tensor]:
        for batch in _batches(self._connectives, seed):
            inputs = torch.stack(batch)
            with torch.no_grad():
                old = self._old.classifier(inputs)
            yield _divergence(heads.classifier(inputs), old)

    def arguments(self, heads: Heads, seed: int) -> Iterator[Tensor]:
        for batch in _batches(self._passages(signalled=True), seed):
            languages = language_ids(heads.languages, [self._language]).expand(len(batch))
            with torch.no_grad():
                old = self._old.relations.arguments.edge_scores(batch, languages, self._vectors)
            yield _divergence(heads.relations.arguments.edge_scores(batch, languages, self._vectors), old)

    def gaps(self, heads: Heads, seed: int) -> Iterator[Tensor]:
        passages = self._passages(signalled=False)
        for batch in _batches(list(summaries(passages, self._vectors)) if passages else [], seed):
            languages = language_ids(heads.languages, [self._language]).expand(len(batch))
            inputs = torch.stack(batch), languages, torch.tensor(0)
            with torch.no_grad():
                old = self._old.relations.gaps(*inputs)
            both = zip(heads.relations.gaps(*inputs), old, strict=True)
            yield torch.stack([_divergence(new, before) for new, before in both]).sum()

    def _passages(self, *, signalled: bool) -> list[Passage]:
        found: list[Passage | None] = []
        for run in self._runs:
            outline = _outline(run, self._language)
            relations = [Relation(None, arg1=(gap.before,), arg2=(gap.after,)) for gap in outline.gaps]
            if signalled:
                relations = [
                    Relation(
                        prediction.type,
                        char_span(prediction.ranges, sentence.tokens),
                        (prediction.senses[0][0],),
                    )
                    for words, sentence in zip(run, outline.sentences, strict=True)
                    for prediction in self._found[words]
                ]
            found += (Excerpt(relation, outline).passage for relation in relations)
        return list(islice(filter(None, found), _MOST_PASSAGES))


def is_new_to(heads: Heads, language: str) -> bool:
    return base_language(language) not in heads.languages


def _held(words: Words, found: Sequence[Prediction], free: ConnectiveList, *, only_sure: bool) -> Tensor:
    """Returns a mask of the words to rehearse."""
    held = torch.full((len(words),), not only_sure)
    for first, end in (
        piece for prediction in found if prediction.confidence >= _SURE for piece in prediction.ranges
    ):
        held[first:end] = True
    for first, end in free.candidates(words):
        held[first:end] = False
    return held


def _divergence(new: Tensor, old: Tensor) -> Tensor:
    """Returns the KL divergence over the last axis, on which `new` may have more outputs than `old`."""
    wanted = nn.functional.pad(old.softmax(-1), (0, new.shape[-1] - old.shape[-1]))
    return nn.functional.kl_div(new.log_softmax(-1), wanted, reduction="sum")


def _batches(items: Sequence[T], seed: int) -> Iterator[list[T]]:
    endless = cycle(random.Random(seed).sample(items, len(items)))
    while batch := list(islice(endless, min(_RELATIONS, len(items)))):
        yield batch


def _outline(run: Sequence[Words], language: str) -> Outline:
    sentences, at = [], 0
    for words in run:
        ends = list(accumulate((len(word) + 1 for word in words), initial=at))
        tokens = tuple((start, end - 1) for start, end in pairwise(ends))
        sentences.append(Sentence(at, tokens[-1][1], tokens))
        at = ends[-1]
    return Outline(" ".join(word for words in run for word in words), language, sentences)
