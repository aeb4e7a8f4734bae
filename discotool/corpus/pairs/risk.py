"""How many errors a pair would have if it were accepted unread."""

from collections.abc import Sequence

from discotool.corpus.pairs.odds import EVEN
from discotool.corpus.pairs.pair import Pair
from discotool.corpus.pairs.projection import Match
from discotool.corpus.text.documents import Status
from discotool.corpus.text.spans import overlaps


def expected_errors(pair: Pair, matches: Sequence[Match]) -> float:
    """Wrong proposals that are taken, right ones that are left out, and connectives that were missed."""
    marks = [mark for match in matches for mark in match.marks]
    open_ = (mark.confidence for mark in marks if mark.confidence is not None)
    errors = sum(chance if chance < EVEN else 1 - chance for chance in open_)
    for number, side in enumerate(pair.sides):
        decided = (*(piece for mark in marks if mark.side == number for piece in mark.span),)
        decided += tuple(piece for span in side.rejected for piece in span)
        if side.status == Status.UNSEEN:
            errors += sum(chance for word, chance in side.chances.items() if not overlaps((word,), decided))
    return errors
