"""Which review counts, where a sentence has several."""

from collections.abc import Iterable, Sequence

from discotool.corpus.text.documents import Covers, Review, Status
from discotool.corpus.text.spans import Piece


def distinct(reviews: Iterable[Review]) -> list[Review]:
    """An annotator may have reviewed a sentence in two copies of a file. The further review counts."""
    found: dict[Piece, Review] = {}
    for review in reviews:
        extent = review.start, review.end
        found[extent] = max(found[extent], review, key=_reach) if extent in found else review
    return list(found.values())


def furthest(reviews: Sequence[Review]) -> Review:
    """Of several layers': the first that decides anything, unless a later one goes further the same way."""
    first = next((review for review in reviews if review.status != Status.UNSEEN), reviews[0])
    return max(reviews, key=_reach) if first.status.curated else first


def _reach(review: Review) -> tuple[bool, bool, int]:
    return review.status.curated, review.status == Status.REVIEWED, list(Covers).index(review.covers)
