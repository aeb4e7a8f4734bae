"""A pair as the curator sees it: two sides, the marks on them, and the links between."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from operator import attrgetter, is_
from typing import Any

from discotool.corpus.lexicon.entries import NO_LEXICON, Lexicon, with_first
from discotool.corpus.pairs.odds import Verdicts, Wording, is_faint, is_tentative
from discotool.corpus.relations.origins import (
    COLON,
    DISPUTE,
    IMPORT,
    LEXICON,
    NEAR_MISS,
    State,
)
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Status, joint_status
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.affixes import NO_AFFIXES, Affixes, cuts_a_word
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import (
    Piece,
    Span,
    overlaps,
    span_text,
    token_indices,
    token_range,
)

SOURCE, TARGET = 0, 1
_SPAN = attrgetter("span")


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


@dataclass(frozen=True, kw_only=True)
class Dispute:
    """One annotator's version of a case that is still open in the gold."""

    relation: Relation
    relation_id: int
    author: str
    # The parts in which the annotators differ.
    differences: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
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
    # Whether a standing rule or an imported file gave the sense, so that no counterpart changes it.
    prescribed: bool = False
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
    # The senses after the first. Pairs shows them, and Talk edits them.
    further_senses: tuple[str, ...] = ()
    dispute: Dispute | None = None
    # While AG or PJ is checked, its method, if this proposal is one of its labels. It is then not tentative.
    corpus: str = ""

    def changed(self, **fields: Any) -> "Mark":
        """Returns what `dataclasses.replace` does, several times as fast."""
        mark = object.__new__(Mark)
        vars(mark).update(vars(self), **fields)
        return mark

    @property
    def accepted(self) -> bool:
        return self.state == State.ACCEPTED

    @property
    def senses(self) -> tuple[str, ...]:
        return (self.sense, *self.further_senses) if self.sense else ()

    @property
    def has_arguments(self) -> bool:
        return all(self.arguments)

    @property
    def lacks_arguments(self) -> bool:
        return self.accepted and not self.has_arguments

    @property
    def relation(self) -> Relation:
        arg1, arg2 = self.arguments
        return Relation(self.type, self.span, self.senses, arg1, arg2)

    @property
    def tentative(self) -> bool:
        """Whether it is more likely wrong than right.

        Actions that accept several proposals skip such marks.
        """
        return is_tentative(self.confidence) and not self.corpus

    @property
    def faint(self) -> bool:
        """Whether it is so unlikely that it gets no margin mark, label or flag, and never takes the focus."""
        return is_faint(self.confidence) and not self.corpus

    @property
    def shown_confidence(self) -> float | None:
        """The confidence, rounded so that a tentative proposal never shows as 0.5."""
        if self.confidence is None:
            return None
        return min(round(self.confidence, 3), 0.499) if self.tentative else round(self.confidence, 3)

    @property
    def is_candidate(self) -> bool:
        """Whether it is a near miss or a lexicon's entry, which is proposed only where nothing else is."""
        return not self.accepted and self.origin in (NEAR_MISS, LEXICON)

    @property
    def is_the_taggers(self) -> bool:
        return self.state == State.SUGGESTED and self.origin not in (
            IMPORT,
            COLON,
            NEAR_MISS,
            LEXICON,
            DISPUTE,
        )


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
    # The sentences that are reviewed or discarded. A side of several sentences may be so only in part.
    closed: Span = ()
    # The sense of each accepted implicit relation, by the first piece of its later argument.
    implicit: Mapping[Piece, str] = field(default_factory=dict)
    # In the gold, the connectives on which the annotators differ.
    disputes: tuple[Mark, ...] = ()
    # The method of the synthetic corpus that the curator is checking this sentence for, if any.
    corpus: str = ""
    # The parts of words that proposals are narrowed to.
    affixes: Affixes = NO_AFFIXES

    @property
    def sentence(self) -> str:
        return self.text[self.extent[0] : self.extent[1]]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(self.text[start:end] for start, end in self.tokens)

    def text_of(self, span: Span) -> str:
        return span_text(span, self.text)

    def is_affix(self, span: Span) -> bool:
        """Whether `span` has only a part of some word, whose links then belong to the rest of it too."""
        return cuts_a_word(span, self.tokens, self.language)

    def is_open_at(self, span: Span, taken: Iterable[Span]) -> bool:
        """Whether a connective may be proposed at `span`, given that others are at `taken`."""
        if self.status.curated or span in self.rejected or overlaps(span, self.closed):
            return False
        for other in taken:
            if overlaps(span, other):
                return False
        return not (self.lexicon.forbids_any and self.lexicon.forbids(self.text_of(span)))

    def with_sense(self, mark: Mark) -> Mark:
        """Gives a mark its own likeliest sense: a person's, a file's, a standing rule's, or the model's."""
        default = self.lexicon.default_sense(self.text_of(mark.span))
        ranking = with_first(mark.ranking, default) if mark.ranking else ()
        if mark.confirmed or (mark.origin in (IMPORT, DISPUTE) and mark.sense):
            return mark.changed(ranking=ranking, prescribed=not mark.confirmed)
        sense = default or mark.sense or (ranking[0][0] if ranking else None)
        return mark.changed(sense=sense, ranking=ranking, prescribed=bool(default))

    def with_rankings(self, rankings: Mapping[Span, Ranking]) -> "Side":
        """Returns the side with the model's senses for people's connectives that it had not suggested."""
        if not any(mark.span in rankings for mark in (*self.accepted, *self.disputes)):
            return self

        def ranked(mark: Mark) -> Mark:
            return mark.changed(ranking=rankings.get(mark.span, mark.ranking))

        accepted = tuple(map(ranked, self.accepted))
        return replace(self, accepted=accepted, disputes=tuple(map(ranked, self.disputes)))

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """The accepted connectives and the open suggestions in text order, as this side alone has them.

        Where they overlap, a dispute wins over an imported suggestion, that over the tagger's, and all over a
        colon.
        """
        marks = list(self.accepted)
        for disputed in self.disputes:
            if not any(overlaps(disputed.span, mark.span) for mark in marks):
                marks.append(disputed)
        for suggestion in sorted(self.suggestions, key=lambda mark: mark.origin != IMPORT):
            if self.is_open_at(suggestion.span, map(_SPAN, marks)):
                marks.append(suggestion)
        return tuple(sorted(map(self.with_sense, marks), key=_SPAN))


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
    # The other pairs that have one of its sentences, or one of theirs in turn. They are evidence too.
    family: tuple["Pair", ...] = ()
    # The one language that the curator works on, if they have chosen one. No proposal depends on it.
    curated_language: str | None = None
    # What `linked_words` has found, by side and span.
    _reached: dict[tuple[int, Span], list[int]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def document_ids(self) -> tuple[int, ...]:
        return tuple(side.document_id for side in self.sides)

    @property
    def is_disputed(self) -> bool:
        return any(side.disputes for side in self.sides)

    @property
    def is_linked(self) -> bool:
        """Whether it has two sides whose words are linked."""
        return len(self.sides) > 1 and self.aligned

    @property
    def unread(self) -> bool:
        """Whether the pair is still waiting for model output, so a lack of suggestions means nothing yet."""
        if self.status != Status.UNSEEN:
            return False
        tagged = any(mark.is_the_taggers for side in self.sides for mark in side.suggestions)
        return (len(self.sides) > 1 and self.score is None) or (self.stale and not tagged)

    @property
    def status(self) -> Status:
        return joint_status([side.status for side in self.sides])

    @property
    def curated_sides(self) -> list[int]:
        """The numbers of the sides that Enter decides. Any other side is only evidence."""
        return [
            number for number, side in enumerate(self.sides) if self.curated_language in (None, side.language)
        ]

    @property
    def has_evidence_side(self) -> bool:
        return len(self.curated_sides) < len(self.sides)

    @property
    def leading_side(self) -> int:
        """The side that stands for the pair in the queue, and on which the cursor starts."""
        return min(self.curated_sides, default=SOURCE)

    @property
    def queue_status(self) -> Status:
        """The status of the sides that Enter decides."""
        statuses = {self.sides[number].status for number in self.curated_sides}
        return joint_status(statuses) if statuses else self.status

    @property
    def has_dispute_to_settle(self) -> bool:
        return any(self.sides[number].disputes for number in self.curated_sides)

    @cached_property
    def word_links(self) -> frozenset[tuple[int, int]]:
        """The links as token indices."""
        sources, targets = (side.tokens for side in self.sides) if self.links else ((), ())
        return frozenset(
            [
                (i, j)
                for source, target in self.links
                for i in range(*token_range(source, sources))
                for j in range(*token_range(target, targets))
            ]
        )

    def linked_words(self, side: int, span: Span) -> list[int]:
        """The indices of the other side's words that `span` is linked to."""
        if (side, span) not in self._reached:
            self._reached[side, span] = self._reach(side, span)
        return self._reached[side, span]

    def _reach(self, side: int, span: Span) -> list[int]:
        tokens = self.sides[side].tokens
        reached: list[Piece] = []
        for piece in span:
            first, last = token_range(piece, tokens)
            if first < last:
                start, end = tokens[first][0], tokens[last - 1][1]
                for link in self.links:
                    if link[side][0] < end and start < link[side][1]:
                        reached.append(link[1 - side])
        return token_indices(tuple(reached), self.sides[1 - side].tokens) if reached else []

    def as_tagged(self) -> "Pair":
        """Returns the pair on its own, and with no colons, near misses or lexicon entries proposed."""

        def tagged(side: Side) -> Side:
            suggestions = tuple(mark for mark in side.suggestions if mark.origin != COLON)
            return replace(side, suggestions=suggestions, candidates=())

        return replace(self, sides=tuple(map(tagged, self.sides)), family=())

    def with_sides(self, change: Callable[[Side], Side]) -> "Pair":
        """Returns the pair with each side changed, in its family too."""
        sides = tuple(map(change, self.sides))
        if not self.family and all(map(is_, sides, self.sides)):
            return self
        return replace(self, sides=sides, family=tuple(pair.with_sides(change) for pair in self.family))


@dataclass(frozen=True, kw_only=True)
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
    # Whether a pair must have an accepted connective without Arg1 or Arg2.
    lacking_arguments: bool = False
    # The name of a list: a build that was sent to the queue, an audit, or the pairs set aside.
    picked: str = ""
    order: Order = Order.DOCUMENT
    # The ids of the documents that one side must lie in.
    documents: tuple[int, ...] | None = None
    # A language that one side must be in. The statuses, the lacking arguments, the risk and the confidence
    # are then those of that side alone.
    curated_language: str | None = None


# Most such connectives are in pairs that are reviewed already.
LACKING_ARGUMENTS = QueueFilter(
    statuses=(Status.UNSEEN, Status.BULK_ACCEPTED, Status.REVIEWED), lacking_arguments=True
)
