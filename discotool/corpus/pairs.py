"""A pair as the curator sees it: two sides, the marks on them, and the links between."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from discotool.corpus.documents import Status, joint_status
from discotool.corpus.senses import Ranking
from discotool.corpus.spans import Piece, Span, char_span, overlaps, span_text, token_indices, token_range

SOURCE, TARGET = 0, 1

# The offsets of a source word and of a target word.
Link = tuple[Piece, Piece]


class Flag(StrEnum):
    AGREE = "agree"
    SPAN_DIFFERS = "span differs"
    SENSE_DIFFERS = "sense differs"
    PROJECTED = "projected"
    UNLINKED = "unlinked"
    TARGET_ONLY = "target only"
    WEAK_PAIR = "weak pair"


class Order(StrEnum):
    DOCUMENT = "document order"
    CONFIDENCE = "least confident first"
    DISAGREEMENT = "disagreements first"
    RANDOM = "random order"


class State(StrEnum):
    SUGGESTED = "suggested"
    PROJECTED = "projected"
    ACCEPTED = "accepted"


@dataclass(frozen=True)
class Mark:
    """A connective on one side: a relation if accepted, else a proposal."""

    side: int
    span: Span
    state: State
    type: str | None = None
    sense: str | None = None
    ranking: Ranking = ()
    confidence: float | None = None
    # The model version, "projection", "import" or "curator".
    origin: str = ""
    suggestion_id: int | None = None
    # Whether the sense is a curator's, not a model's.
    confirmed: bool = False
    relation_id: int | None = None

    @property
    def accepted(self) -> bool:
        return self.state == State.ACCEPTED


@dataclass(frozen=True)
class Side:
    document_id: int
    document_name: str
    language: str
    # The whole document, which all offsets refer to.
    text: str
    extent: Piece
    tokens: Span
    status: Status = Status.UNSEEN
    accepted: tuple[Mark, ...] = ()
    suggestions: tuple[Mark, ...] = ()
    rejected: frozenset[Span] = frozenset()
    # Connectives that the curator says have no counterpart in the other side's document.
    alone: frozenset[Span] = frozenset()

    @property
    def sentence(self) -> str:
        return self.text[self.extent[0] : self.extent[1]]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.text[start:end] for start, end in self.tokens)

    def text_of(self, span: Span) -> str:
        return span_text(span, self.text)

    def is_open_at(self, span: Span, marks: tuple[Mark, ...]) -> bool:
        """Whether anything may still be proposed at `span`, next to `marks`."""
        taken = any(overlaps(span, mark.span) for mark in marks)
        return self.status == Status.UNSEEN and span not in self.rejected and not taken

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """The accepted connectives and the undecided suggestions, in text order."""
        marks = self.accepted
        for suggestion in self.suggestions:
            if self.is_open_at(suggestion.span, marks):
                marks += (suggestion,)
        return tuple(sorted(marks, key=lambda mark: mark.span))


@dataclass(frozen=True)
class Pair:
    """One side only for text without a translation."""

    id: int
    sides: tuple[Side, ...]
    links: frozenset[Link] = frozenset()
    # False until the aligner has run or the curator has drawn a link.
    aligned: bool = False
    score: float | None = None
    weak: bool = False
    # Whether the current models have yet to read it.
    stale: bool = False

    @property
    def status(self) -> Status:
        return joint_status({side.status for side in self.sides})

    @cached_property
    def word_links(self) -> frozenset[tuple[int, int]]:
        """The links as token indices."""
        return frozenset(
            (i, j)
            for source, target in self.links
            for i in token_indices((source,), self.sides[SOURCE].tokens)
            for j in token_indices((target,), self.sides[TARGET].tokens)
        )

    def linked_words(self, side: int, span: Span) -> list[int]:
        """The indices of the other side's words that `span` is linked to."""
        if (side, span) not in self._reached:
            self._reached[side, span] = self._reach(side, span)
        return self._reached[side, span]

    @cached_property
    def _reached(self) -> dict[tuple[int, Span], list[int]]:
        return {}

    def _reach(self, side: int, span: Span) -> list[int]:
        tokens = self.sides[side].tokens
        ranges = [token_range(piece, tokens) for piece in span]
        reached = tuple(
            link[1 - side]
            for start, end in char_span((r for r in ranges if r[0] < r[1]), tokens)
            for link in self.links
            if link[side][0] < end and start < link[side][1]
        )
        return token_indices(reached, self.sides[1 - side].tokens) if reached else []

    def with_ranking(self, side: int, span: Span, ranking: Ranking) -> "Pair":
        """With the model's senses for an accepted connective that no suggestion supplied."""
        accepted = tuple(
            replace(m, ranking=ranking) if m.span == span else m for m in self.sides[side].accepted
        )
        sides = tuple(replace(s, accepted=accepted) if n == side else s for n, s in enumerate(self.sides))
        return replace(self, sides=sides)


@dataclass(frozen=True)
class QueueFilter:
    """An empty field lets every pair through; a pair needs only one of `flags`."""

    statuses: tuple[Status, ...] = ()
    flags: tuple[Flag, ...] = ()
    languages: tuple[str, ...] = ()
    # On either side, whole; the sense or one above it; part of either document's name.
    connective: str = ""
    sense: str = ""
    document: str = ""
    # The name of a list: a build that was sent to the queue, an audit, or the pairs set aside.
    picked: str = ""
    order: Order = Order.DOCUMENT
