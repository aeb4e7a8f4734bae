"""A pair as the curator sees it: two sides, the marks on them, and the links between."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from discotool.corpus.lexicon.entries import NO_LEXICON, Lexicon
from discotool.corpus.pairs.odds import Verdicts, Wording, is_faint, is_tentative
from discotool.corpus.relations.origins import (
    COLON,
    IMPORT,
    LEXICON,
    NEAR_MISS,
    State,
)
from discotool.corpus.relations.reviews import Status, joint_status
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import (
    Piece,
    Span,
    char_span,
    overlaps,
    span_text,
    token_indices,
    token_range,
)

SOURCE, TARGET = 0, 1


class Flag(StrEnum):
    AGREE = "agree"
    SPAN_DIFFERS = "span differs"
    SENSE_DIFFERS = "sense differs"
    PROJECTED = "projected"
    UNLINKED = "unlinked"
    TARGET_ONLY = "target only"
    WEAK_PAIR = "weak pair"
    TENTATIVE = "tentative"


class Order(StrEnum):
    DOCUMENT = "document"
    RISKIEST = "riskiest"
    CONFIDENCE = "confidence"
    DISAGREEMENT = "disagreement"
    RANDOM = "random"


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
    # A model version, or one of the origins above.
    origin: str = ""
    suggestion_id: int | None = None
    # Whether the sense is a curator's, not a model's.
    confirmed: bool = False
    relation_id: int | None = None
    # Arg1 and Arg2: the relation's, or those that a proposal came with.
    arguments: tuple[Span, Span] = ((), ())
    note: str = ""
    unsure: bool = False
    # Set where the curator accepts it with arguments on screen, which are then stored too.
    shown_arguments: tuple[Span, Span] | None = None
    # For a projection or a colon: the key for its verdicts, and its confidence before those are applied.
    wording: Wording | None = None
    estimate: float | None = None
    # The senses after the first. Only Talk edits them.
    further_senses: tuple[str, ...] = ()

    @property
    def accepted(self) -> bool:
        return self.state == State.ACCEPTED

    @property
    def has_arguments(self) -> bool:
        return all(self.arguments)

    @property
    def tentative(self) -> bool:
        """Whether it is more likely wrong than right.

        Actions that accept several proposals skip such marks.
        """
        return is_tentative(self.confidence)

    @property
    def faint(self) -> bool:
        """Whether it is so unlikely that it gets no margin mark, label or flag, and never takes the focus."""
        return is_faint(self.confidence)

    @property
    def shown_confidence(self) -> float | None:
        """The confidence, rounded so that a tentative proposal never shows as 0.5."""
        if self.confidence is None:
            return None
        return min(round(self.confidence, 3), 0.499) if self.tentative else round(self.confidence, 3)

    @property
    def is_the_taggers(self) -> bool:
        return self.state == State.SUGGESTED and self.origin not in (IMPORT, COLON, NEAR_MISS, LEXICON)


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
    # The tagger's probability for each untagged word, where that is not negligible.
    chances: Mapping[Piece, float] = field(default_factory=dict)
    # The language's list of connectives, by `entry_key`.
    listed: frozenset[str] = frozenset()
    # Near misses and a lexicon's entries. They are proposed only where nothing else is.
    candidates: tuple[Mark, ...] = ()
    lexicon: Lexicon = NO_LEXICON

    @property
    def sentence(self) -> str:
        return self.text[self.extent[0] : self.extent[1]]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.text[start:end] for start, end in self.tokens)

    def text_of(self, span: Span) -> str:
        return span_text(span, self.text)

    def is_open_at(self, span: Span, marks: tuple[Mark, ...]) -> bool:
        """Whether a connective may still be proposed at `span`, given that `marks` are already there."""
        taken = any(overlaps(span, mark.span) for mark in marks)
        is_free = self.status == Status.UNSEEN and span not in self.rejected and not taken
        return is_free and not self.lexicon.forbids(self.text_of(span))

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
    """A row of the queue: a sentence and its translation, or just one side for untranslated text."""

    id: int
    sides: tuple[Side, ...]
    links: frozenset[Link] = frozenset()
    # False until the aligner has run or the curator has drawn a link.
    aligned: bool = False
    score: float | None = None
    weak: bool = False
    # Whether the current models have yet to read it.
    stale: bool = False
    # The links that the curator drew.
    drawn: frozenset[Link] = frozenset()
    # The whole project's verdicts on the projections that this pair's connectives may have.
    verdicts: Mapping[Wording, Verdicts] = field(default_factory=dict)

    @property
    def unread(self) -> bool:
        """Whether the pair is still waiting for model output, so a lack of suggestions means nothing yet."""
        if self.status != Status.UNSEEN:
            return False
        tagged = any(mark.is_the_taggers for side in self.sides for mark in side.suggestions)
        return (len(self.sides) > 1 and self.score is None) or (self.stale and not tagged)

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

    def as_tagged(self) -> "Pair":
        """Returns the pair without colons, near misses and lexicon entries among its proposals."""
        kept = (tuple(mark for mark in side.suggestions if mark.origin != COLON) for side in self.sides)
        sides = (
            replace(side, suggestions=own, candidates=()) for side, own in zip(self.sides, kept, strict=True)
        )
        return replace(self, sides=tuple(sides))

    def with_ranking(self, side: int, span: Span, ranking: Ranking) -> "Pair":
        """Returns the pair with the model's senses for an accepted connective that was not suggested."""
        own = self.sides[side]
        ranking = own.lexicon.ranked(own.text_of(span), ranking)
        accepted = tuple(replace(m, ranking=ranking) if m.span == span else m for m in own.accepted)
        sides = tuple(replace(s, accepted=accepted) if n == side else s for n, s in enumerate(self.sides))
        return replace(self, sides=sides)


@dataclass(frozen=True)
class QueueFilter:
    """Selects pairs from the queue.

    An empty field filters nothing out, and a pair needs only one of `flags`.
    """

    statuses: tuple[Status, ...] = ()
    flags: tuple[Flag, ...] = ()
    languages: tuple[str, ...] = ()
    # These match a whole connective on either side, a sense or one above it, and part of either document's
    # name.
    connective: str = ""
    sense: str = ""
    document: str = ""
    # The name of a list: a build that was sent to the queue, an audit, or the pairs set aside.
    picked: str = ""
    order: Order = Order.DOCUMENT
    # The ids of the documents that one side must lie in.
    documents: tuple[int, ...] | None = None
