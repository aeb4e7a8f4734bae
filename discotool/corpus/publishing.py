"""A corpus as it is published: the gold, and for each sentence whether a person or a model labelled it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from discotool.corpus.relations.counterparts import Absence, Couple, Member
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
_WEAKEST_LAST = tuple(Provenance)

LINKED, COUNTERPART_LEFT_OUT = "linked", "counterpart left out"
# Why a published relation has no link.
LINK_MEANINGS = {
    Absence.NONE: "No relation in the translation was found to correspond to it.",
    Absence.NO_CONNECTIVE: (
        "The translation has no connective for it. Nobody looked there for relations without one."
    ),
    Absence.NOT_LINKED: "The translation has an unlinked connective there, which may be its counterpart.",
    Absence.NOT_ANNOTATED: "Nobody has reviewed the translation there for such a relation.",
    Absence.NOT_ALIGNED: "Its pair has no word links.",
    COUNTERPART_LEFT_OUT: "Its counterpart is not part of this export.",
}


class PublishedRelation(NamedTuple):
    relation: Relation
    by_model: bool
    # A suggestion's is derived from its place, so that every export gives it the same.
    uuid: str = ""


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


class SentenceStatuses(NamedTuple):
    """Where a published text's sentences lie, and who labelled each."""

    extents: Span
    provenances: Sequence[Provenance]

    def is_left_out(self, piece: Piece) -> bool:
        """Whether the first sentence that the piece touches is left out."""
        first, end = token_range(piece, self.extents)
        return first < end and self.provenances[first] == Provenance.LEFT_OUT


@dataclass(frozen=True)
class PublishedText:
    id: int
    name: str
    language: str
    split: str
    metadata: Mapping[str, str]
    text: str
    sentences: Sequence[PublishedSentence]
    # What is linked to a translation: all of people's relations, published or not, and the suggestions. None
    # has guessed arguments, so that the links are the same with and without them.
    members: Sequence[Member] = ()

    @property
    def relations(self) -> Iterator[PublishedRelation]:
        return (relation for sentence in self.sentences for relation in sentence.relations)

    @property
    def has_labels(self) -> bool:
        return any(sentence.provenance.is_labelled or sentence.relations for sentence in self.sentences)

    @cached_property
    def extents(self) -> Span:
        return tuple(published.sentence.extent for published in self.sentences)

    @cached_property
    def statuses(self) -> SentenceStatuses:
        return SentenceStatuses(self.extents, tuple(published.provenance for published in self.sentences))

    def sentences_at(self, piece: Piece) -> Sequence[PublishedSentence]:
        return self.sentences[slice(*token_range(piece, self.extents))]

    def provenance_at(self, piece: Piece) -> Provenance:
        """Returns the provenance of the sentence there that people have done least about."""
        provenances = self.statuses.provenances[slice(*token_range(piece, self.extents))]
        return max(provenances, key=_WEAKEST_LAST.index, default=Provenance.LEFT_OUT)


def link_status(couple: Couple) -> str:
    """Returns `LINKED`, or the key in `LINK_MEANINGS` that says why the relation stands alone."""
    if couple.is_linked:
        return LINKED
    return couple.absence.value if couple.absence else COUNTERPART_LEFT_OUT


class Counterpart(NamedTuple):
    uuid: str
    confirmed: bool


class RelationLinks:
    """The links of any number of texts to their translations."""

    def __init__(self) -> None:
        # Both are by a relation's uuid. The second has the documents where a person found no counterpart.
        self.counterparts: dict[str, list[Counterpart]] = defaultdict(list)
        self.alone_in: dict[str, list[int]] = defaultdict(list)

    def add(self, pairing: tuple[int, int], couples: Sequence[Couple]) -> None:
        for couple in couples:
            for side, member in enumerate(couple.members):
                other = couple.members[1 - side]
                if member and other:
                    self.counterparts[member.uuid].append(Counterpart(other.uuid, couple.confirmed))
                elif member and couple.confirmed:
                    self.alone_in[member.uuid].append(pairing[1 - side])
