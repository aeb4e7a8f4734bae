"""Which review counts, where a sentence has several."""

from collections.abc import Iterable, Sequence

from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.text.spans import Piece


def distinct(reviews: Iterable[Review]) -> list[Review]:
    """Keeps one review per sentence: the most thorough, if it was reviewed in two copies of a file."""
    found: dict[Piece, Review] = {}
    for review in reviews:
        extent = review.start, review.end
        found[extent] = max(found[extent], review, key=_thoroughness) if extent in found else review
    return list(found.values())


def furthest(reviews: Sequence[Review]) -> Review:
    """Chooses among several layers' reviews of a sentence.

    The first that is not unseen counts, but if it accepts the sentence, the most thorough review is used.
    """
    first = next((review for review in reviews if review.status != Status.UNSEEN), reviews[0])
    return max(reviews, key=_thoroughness) if first.status.curated else first


def _thoroughness(review: Review) -> tuple[bool, bool, int]:
    return review.status.curated, review.status == Status.REVIEWED, list(Covers).index(review.covers)
