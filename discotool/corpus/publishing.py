"""A corpus as it is published: the gold, and for each sentence whether a person or a model labelled it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, token_range


class Provenance(StrEnum):
    REVIEWED = "reviewed"
    BULK_ACCEPTED = "bulk-accepted"
    MODEL = "model"
    # Such sentences appear only to keep a text whole, and do not count as labelled.
    UNREVIEWED = "unreviewed"
    LEFT_OUT = "left out"

    @property
    def is_labelled(self) -> bool:
        return self not in (Provenance.UNREVIEWED, Provenance.LEFT_OUT)

    @property
    def status(self) -> Status:
        """How far a person has reviewed such a sentence."""
        return (
            Status(self.value) if self in (Provenance.REVIEWED, Provenance.BULK_ACCEPTED) else Status.UNSEEN
        )


MEANINGS = {
    Provenance.REVIEWED: "A person read it and decided on its labels, or it was imported as annotated.",
    Provenance.BULK_ACCEPTED: (
        "A person accepted its labels in a group, and may not have read the sentence. Nobody looked for "
        "connectives that the model missed."
    ),
    Provenance.MODEL: "Nobody has reviewed it. Its labels are suggestions, except any marked otherwise.",
    Provenance.UNREVIEWED: "Nobody has reviewed the sentence, so it may lack labels.",
    Provenance.LEFT_OUT: "The sentence was discarded, or the recipe for a synthetic corpus did not keep it.",
}


class PublishedRelation(NamedTuple):
    relation: Relation
    by_model: bool


@dataclass(frozen=True)
class PublishedSentence:
    sentence: Sentence
    provenance: Provenance
    # What its review looked for.
    covers: Covers
    # A relation is listed in one sentence only. A connective is listed in every sentence that has a piece of
    # it.
    relations: Sequence[PublishedRelation]
    connectives: Sequence[Relation]


@dataclass(frozen=True)
class PublishedText:
    id: int
    name: str
    language: str
    split: str
    metadata: Mapping[str, str]
    text: str
    sentences: Sequence[PublishedSentence]

    @property
    def relations(self) -> Iterator[PublishedRelation]:
        return (relation for sentence in self.sentences for relation in sentence.relations)

    @property
    def has_labels(self) -> bool:
        return any(sentence.provenance.is_labelled or sentence.relations for sentence in self.sentences)

    @cached_property
    def extents(self) -> Span:
        return tuple(published.sentence.extent for published in self.sentences)

    def sentences_at(self, piece: Piece) -> Sequence[PublishedSentence]:
        return self.sentences[slice(*token_range(piece, self.extents))]
