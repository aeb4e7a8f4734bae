"""How many errors a sentence would have if it went unread: wrong connectives, and missed ones."""

from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.pairs.odds import EVEN
from discotool.corpus.pairs.pair import Mark, Side
from discotool.corpus.relations.origins import COLON, IMPORT
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Piece, overlaps, token_range

# The weight of the tagger's own estimate against the curator's corrections, counted in errors.
_TAGGER_WEIGHT = 5


class Errors(NamedTuple):
    """Counted in pieces of connectives, as the DISRPT score does."""

    wrong: float = 0
    missed: float = 0

    def scaled(self, factors: "Errors") -> float:
        return self.wrong * factors.wrong + self.missed * factors.missed


def factors(expected: Errors, found: Errors) -> Errors:
    """Returns the smoothed ratio of errors found by the curator to errors expected, for each kind."""
    return Errors(
        *((_TAGGER_WEIGHT + f) / (_TAGGER_WEIGHT + e) for e, f in zip(expected, found, strict=True))
    )


def expected_errors(side: Side) -> Errors:
    if side.status not in (Status.UNSEEN, Status.BULK_ACCEPTED):
        return Errors()
    wrong = missed = 0.0
    for mark in (mark for mark in side.marks if not mark.accepted):
        chance = _chance(side, mark)
        if _is_exported(mark):
            wrong += (1 - chance) * len(mark.span)
        else:
            missed += chance * len(mark.span)
    ruled_out = (mark for mark in side.candidates if side.lexicon.forbids(side.text_of(mark.span)))
    spans = (*(mark.span for mark in (*side.marks, *ruled_out)), *side.rejected)
    decided = tuple(piece for span in spans for piece in span)
    missed += sum(chance for word, chance in side.chances.items() if not overlaps((word,), decided))
    return Errors(wrong, missed)


def exported_pieces(side: Side) -> set[Piece]:
    """Returns the word ranges of the connective pieces that a “suggested” export would have."""
    marks = (mark for mark in side.marks if _is_exported(mark))
    return {token_range(piece, side.tokens) for mark in marks for piece in mark.span}


def errors_in(pieces: set[Piece], reviewed: Side) -> Errors:
    right = exported_pieces(reviewed)
    return Errors(len(pieces - right), len(right - pieces))


def as_unread(side: Side) -> Side:
    """Returns the side as it was before the curator decided anything."""
    return replace(side, status=Status.UNSEEN, accepted=(), rejected=frozenset())


def _is_exported(mark: Mark) -> bool:
    return mark.accepted or not (mark.tentative or mark.origin == COLON)


def _chance(side: Side, mark: Mark) -> float:
    """Returns the probability that a proposal is right.

    An imported suggestion gets the tagger's confidence in the same words, but at least even odds.
    """
    if mark.origin != IMPORT:
        # Verdicts on colons change in other sentences, and would leave this figure out of date.
        return mark.estimate or mark.confidence or 0
    return max([EVEN, *(one.confidence or 0 for one in side.suggestions if one.span == mark.span)])
