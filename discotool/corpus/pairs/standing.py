"""What stands at a place: the one answer for Pairs, Talk, Groups, Search, the estimate and the exports.

In order of precedence, a place has an accepted connective, a dispute in the gold, an imported suggestion, the
tagger's, a colon, a projection, a near miss, or a lexicon's entry. `Side.is_open_at` says where rejections,
reviews and standing rules allow none.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from discotool.corpus.pairs.corpus_labels import with_corpus
from discotool.corpus.pairs.counterparts import (
    comparison,
    implicit_sense,
    linked_marks,
    stray_words,
    with_evidence_for,
    with_shared_senses,
)
from discotool.corpus.pairs.matches import Match, flag_of_single
from discotool.corpus.pairs.pair import SOURCE, TARGET, Flag, Mark, Pair
from discotool.corpus.pairs.projection import linked_span, projection_of
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Span, overlaps


def what_stands(family: Sequence[Pair]) -> dict[int, list[Match]]:
    """By the pair's id, every connective and proposal with its counterpart, in the order of the source.

    `family` has pairs that share sentences. They are settled together, so that a sentence with several
    translations has the same proposals beside each.
    """
    pairs = sorted(family, key=lambda pair: pair.id)
    board = _Board(pairs)
    board.weigh_implicit_relations()
    board.share_senses()
    board.project()
    board.add_candidates()
    return {pair.id: sorted(board.matches(pair), key=_place) for pair in pairs}


def match_pair(pair: Pair) -> list[Match]:
    """What stands in one pair."""
    matches = what_stands([pair, *pair.family])[pair.id]
    if any(side.corpus for side in pair.sides):
        return with_corpus(pair, matches, what_stands([pair.as_tagged()])[pair.id])
    return matches


def is_ruled(pair: Pair) -> bool:
    """Whether a standing rule hides a proposal of this pair, so that lifting it would change the pair."""
    for number, side in enumerate(pair.sides):
        if side.lexicon.forbids_any and side.status != Status.REVIEWED:
            facing = pair.sides[1 - number].marks if len(pair.sides) > 1 else ()
            spans = (
                *(mark.span for mark in (*side.suggestions, *side.candidates)),
                *(linked_span(pair, mark.side, mark.span, side.rejected) for mark in facing),
            )
            if any(side.lexicon.forbids(side.text_of(span)) for span in spans):
                return True
    return False


class _Board:
    """The marks of a family of pairs, each held once under its document and span."""

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._pairs = pairs
        self._marks = {
            (side.document_id, mark.span): mark
            for pair in pairs
            for side in pair.sides
            for mark in side.marks
        }
        # By document, the spans of the projections and candidates that were added.
        self._added: dict[int, list[Span]] = defaultdict(list)
        # By pair, the spans of counterparts.
        self._couples = {
            pair.id: [(source.span, target.span) for source, target in linked_marks(pair)]
            for pair in pairs
            if pair.is_linked
        }

    def weigh_implicit_relations(self) -> None:
        """Translators add connectives, so an implicit relation speaks for the sense of one that is alone."""
        for pair in self._pairs:
            if pair.is_linked and (pair.sides[SOURCE].implicit or pair.sides[TARGET].implicit):
                for mark in self._single_marks(pair):
                    if sense := implicit_sense(pair, mark):
                        self._marks[pair.sides[mark.side].document_id, mark.span] = with_evidence_for(
                            mark, sense
                        )

    def share_senses(self) -> None:
        if not any(self._couples.values()):
            return
        index = {key: number for number, key in enumerate(self._marks)}
        couples = [
            (index[pair.sides[SOURCE].document_id, source], index[pair.sides[TARGET].document_id, target])
            for pair in self._pairs
            for source, target in self._couples.get(pair.id, ())
            # One annotator's disputed sense is no evidence.
            if not (pair.is_disputed and self._has_dispute(pair, source, target))
        ]
        if couples:
            self._marks = dict(
                zip(index, with_shared_senses(list(self._marks.values()), couples), strict=True)
            )

    def project(self) -> None:
        """Where several connectives lead to the same words, the likeliest projection stands."""
        offers = [
            (pair, mark, projection)
            for pair in self._pairs
            if pair.is_linked
            for mark in self._single_marks(pair)
            if not mark.dispute and (projection := projection_of(pair, mark))
        ]
        for pair, mark, projection in sorted(offers, key=lambda offer: -(offer[2].estimate or 1)):
            document_id = pair.sides[projection.side].document_id
            span = next((span for span in self._added[document_id] if overlaps(span, projection.span)), None)
            if span is None:
                span = projection.span
                self._add(document_id, projection)
            couples = self._couples[pair.id]
            is_free = all(couple[projection.side] != span for couple in couples)
            if is_free and span in self._spans(pair, projection.side):
                couples.append((mark.span, span) if mark.side == SOURCE else (span, mark.span))

    def add_candidates(self) -> None:
        for pair in self._pairs:
            for number, side in enumerate(pair.sides):
                for candidate in side.candidates:
                    if side.is_open_at(candidate.span, self._spans(pair, number)):
                        self._add(side.document_id, side.with_sense(candidate))

    def matches(self, pair: Pair) -> Iterator[Match]:
        for source_span, target_span in self._couples.get(pair.id, ()):
            source = self._mark(pair, SOURCE, source_span)
            target = self._mark(pair, TARGET, target_span)
            if target.state == State.PROJECTED:
                yield Match(source, target, (Flag.PROJECTED,))
            elif source.state == State.PROJECTED:
                yield Match(source, target, (Flag.TARGET_ONLY,))
            else:
                stray = stray_words(pair, target, source), stray_words(pair, source, target)
                yield Match(source, target, comparison(source, target, stray), stray)
        for mark in self._single_marks(pair):
            flags = (flag_of_single(mark),) if pair.is_linked and not mark.is_candidate else ()
            yield Match(mark, None, flags) if mark.side == SOURCE else Match(None, mark, flags)

    def _has_dispute(self, pair: Pair, source: Span, target: Span) -> bool:
        return bool(self._mark(pair, SOURCE, source).dispute or self._mark(pair, TARGET, target).dispute)

    def _add(self, document_id: int, mark: Mark) -> None:
        self._marks[document_id, mark.span] = mark
        self._added[document_id].append(mark.span)

    def _spans(self, pair: Pair, number: int) -> list[Span]:
        side = pair.sides[number]
        start, end = side.extent
        spans = []
        for mark in side.marks:
            spans.append(mark.span)
        for span in self._added[side.document_id]:
            if start <= span[0][0] and span[-1][1] <= end:
                spans.append(span)
        return spans

    def _mark(self, pair: Pair, number: int, span: Span) -> Mark:
        mark = self._marks[pair.sides[number].document_id, span]
        # A text can be the source of one pair and the target of another.
        return mark if mark.side == number else mark.changed(side=number)

    def _single_marks(self, pair: Pair) -> Iterator[Mark]:
        """The pair's marks that have no counterpart in it."""
        for number in range(len(pair.sides)):
            coupled = {couple[number] for couple in self._couples.get(pair.id, ())}
            for span in self._spans(pair, number):
                if span not in coupled:
                    yield self._mark(pair, number, span)


def _place(match: Match) -> tuple[int, Span]:
    first = match.marks[0]
    return first.side, first.span
