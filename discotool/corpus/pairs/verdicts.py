"""Derives from a pair's current labels which of its projections and colons the curator kept."""

from collections.abc import Iterator

from discotool.corpus.pairs.odds import Wording
from discotool.corpus.pairs.pair import Pair, Side
from discotool.corpus.pairs.projection import linked_span, wording
from discotool.corpus.relations.origins import COLON
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Span, overlaps


def verdicts_in(pair: Pair) -> Iterator[tuple[Wording, bool]]:
    """Yields each decided projection or colon with whether it was kept. One that a review omitted was not."""
    for number, side in enumerate(pair.sides):
        if not (side.accepted or side.rejected or side.status == Status.REVIEWED):
            continue
        for mark in side.suggestions:
            if mark.origin == COLON and (kept := _was_kept(side, mark.span)) is not None:
                yield Wording.of_colon(side.language), kept
        if len(pair.sides) > 1 and pair.score is not None:
            yield from _on_projections(pair, 1 - number)


def _on_projections(pair: Pair, source: int) -> Iterator[tuple[Wording, bool]]:
    source_side = pair.sides[source]
    other = pair.sides[1 - source]
    standing = [mark.span for mark in source_side.marks if mark.accepted or mark.origin != COLON]
    suggested = tuple([piece for mark in other.suggestions for piece in mark.span])
    for span in (*standing, *sorted(source_side.rejected)):
        projected = linked_span(pair, source, span)
        # Where the tagger found the words itself, there was nothing to project.
        if not projected or overlaps(projected, suggested):
            continue
        if span not in standing:
            kept = False if projected in other.rejected else None
        else:
            kept = _was_kept(other, projected)
        if kept is not None:
            yield wording(pair, source, span, projected), kept


def _was_kept(side: Side, span: Span) -> bool | None:
    there = [mark.span for mark in side.accepted if overlaps(mark.span, span)]
    if there or side.status == Status.REVIEWED or any(overlaps(span, refused) for refused in side.rejected):
        return span in there
    return None
