"""How far a stretch of text has been reviewed, and for which kinds of relation."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, token_range, touches


class Status(StrEnum):
    UNSEEN = "unseen"
    REVIEWED = "reviewed"
    BULK_ACCEPTED = "bulk-accepted"
    DISCARDED = "discarded"

    @property
    def curated(self) -> bool:
        return self in _CURATED


_CURATED = Status.REVIEWED, Status.BULK_ACCEPTED
_LEAST_ADVANCED_FIRST = Status.DISCARDED, Status.UNSEEN, Status.BULK_ACCEPTED, Status.REVIEWED


class Covers(StrEnum):
    """Which kinds of relation a review looked for. Other kinds may be present without being annotated."""

    EXPLICIT = "explicit"
    ALTLEX = "altlex"
    ALL = "all"

    @classmethod
    def needed_for(cls, relation: Relation) -> "Covers":
        return cls.ALL if not relation.signal else cls.ALTLEX if relation.is_altlex else cls.EXPLICIT

    def includes(self, needed: "Covers") -> bool:
        return _COVERAGE.index(self) >= _COVERAGE.index(needed)


_COVERAGE = tuple(Covers)


def joint_status(parts: Collection[Status]) -> Status:
    """Returns the status of a whole, which is the least advanced status among its parts."""
    return min(parts, key=_LEAST_ADVANCED_FIRST.index)


@dataclass(frozen=True)
class Review:
    start: int
    end: int
    status: Status
    covers: Covers

    def has_settled(self, needed: Covers) -> bool:
        return self.status.curated and self.covers.includes(needed)


def review_over(extent: Piece, tokens: Span, reviews: Iterable[Review]) -> Review:
    """Combines the `reviews` that overlap `extent` into one. Their edges need not match the extent's."""
    near = [review for review in reviews if touches(extent, (review.start, review.end))]
    if len(near) == 1 and (near[0].start, near[0].end) == extent:
        return near[0]
    if not near or not all(any(r.start <= start <= r.end for r in near) for start, _ in tokens):
        return Review(*extent, Status.UNSEEN, Covers.ALTLEX)
    covers = min((review.covers for review in near), key=_COVERAGE.index)
    return Review(*extent, joint_status({review.status for review in near}), covers)


def reviews_by_sentence(sentences: Sequence[Sentence], reviews: Iterable[Review]) -> tuple[Review, ...]:
    near: list[list[Review]] = [[] for _ in sentences]
    extents = [sentence.extent for sentence in sentences]
    for review in reviews:
        for index in range(*token_range((review.start, review.end), extents)):
            near[index].append(review)
    return tuple(
        review_over(s.extent, s.tokens, overlapping) for s, overlapping in zip(sentences, near, strict=True)
    )
