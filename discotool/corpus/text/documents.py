"""Documents, their sentences and how far they are reviewed."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import Piece, Span, token_range, touches

SPLITS = ("train", "dev", "test")
# What a document was read from. If the same text arrives from a source later in this list, its spelling wins.
ORIGINS = ("text", "subtitles", "tok", "conllu", "pdtb")


class Status(StrEnum):
    UNSEEN = "unseen"
    REVIEWED = "reviewed"
    BULK_ACCEPTED = "bulk-accepted"
    DISCARDED = "discarded"

    @property
    def curated(self) -> bool:
        return self in (Status.REVIEWED, Status.BULK_ACCEPTED)


class Covers(StrEnum):
    """Which kinds of relation a review looked for. Other kinds may be present without being annotated."""

    EXPLICIT = "explicit"
    ALTLEX = "altlex"
    ALL = "all"

    @classmethod
    def needed_for(cls, relation: Relation) -> "Covers":
        return cls.ALL if not relation.signal else cls.ALTLEX if relation.is_altlex else cls.EXPLICIT


_COVERAGE = tuple(Covers)


def joint_status(parts: Collection[Status]) -> Status:
    """Returns the status of a whole, which is the least advanced status among its parts."""
    order = (Status.DISCARDED, Status.UNSEEN, Status.BULK_ACCEPTED, Status.REVIEWED)
    return next(status for status in order if status in parts)


@dataclass(frozen=True)
class Review:
    start: int
    end: int
    status: Status
    covers: Covers

    def has_settled(self, needed: Covers) -> bool:
        return self.status.curated and _COVERAGE.index(self.covers) >= _COVERAGE.index(needed)


def review_over(extent: Piece, tokens: Span, reviews: Iterable[Review]) -> Review:
    """Combines the `reviews` that overlap `extent` into one. Their edges need not match the extent's."""
    near = [review for review in reviews if touches(extent, (review.start, review.end))]
    if len(near) == 1 and (near[0].start, near[0].end) == extent:
        return near[0]
    if not near or not all(any(r.start <= start <= r.end for r in near) for start, _ in tokens):
        return Review(*extent, Status.UNSEEN, Covers.ALTLEX)
    covers = min((review.covers for review in near), key=_COVERAGE.index)
    return Review(*extent, joint_status({review.status for review in near}), covers)


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    tokens: Span
    # The DISRPT lines it was read from, so that parses and comments outlive an export.
    lines: tuple[str, ...] = ()

    @property
    def extent(self) -> Piece:
        return self.start, self.end

    def words(self, text: str) -> tuple[str, ...]:
        return tuple(text[start:end] for start, end in self.tokens)

    def forms(self, text: str) -> tuple[str, ...]:
        """Returns the words as the DISRPT lines give them, such as “de” and “o” where the text has “do”."""
        rows = (line.split("\t", 2) for line in self.lines)
        given = tuple(row[1] for row in rows if row[0].isdigit())
        return given if len(given) == len(self.tokens) else self.words(text)


def reviews_by_sentence(sentences: Sequence[Sentence], reviews: Iterable[Review]) -> tuple[Review, ...]:
    near: list[list[Review]] = [[] for _ in sentences]
    extents = [sentence.extent for sentence in sentences]
    for review in reviews:
        for index in range(*token_range((review.start, review.end), extents)):
            near[index].append(review)
    return tuple(review_over(s.extent, s.tokens, own) for s, own in zip(sentences, near, strict=True))


@dataclass(frozen=True)
class Cue:
    """A subtitle: its place in the text, and when it is shown, in milliseconds."""

    start: int
    end: int
    shown: int
    hidden: int


@dataclass
class Document:
    name: str
    language: str
    text: str
    sentences: list[Sentence]
    split: str = "train"
    relations: list[Relation] = field(default_factory=list)
    # None for a text that nobody has annotated.
    covers: Covers | None = None
    # The file that the relations' line numbers refer to.
    source: str = ""
    # The PDTB files it came from, byte for byte, by their path in the corpus.
    files: dict[str, bytes] = field(default_factory=dict)
    encoding: str = "utf-8"
    cues: list[Cue] = field(default_factory=list)
    # One of ORIGINS.
    origin: str = "text"
