"""How many errors a sentence would have if it went unread: wrong connectives, and missed ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from discotool.corpus.pairs.matches import Match
from discotool.corpus.pairs.odds import EVEN
from discotool.corpus.pairs.pair import Mark, Pair, Side
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import COLON, IMPORT, State
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.spans import Piece, Span, overlaps, token_range

# The weight of the tagger's own estimate against the curator's corrections, counted in errors.
_TAGGER_WEIGHT = 5
_UNREAD = Status.UNSEEN, Status.BULK_ACCEPTED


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


class Outlook(NamedTuple):
    """What a “suggested” export would have of one side, and how far that can be trusted."""

    # The word ranges of the connectives' pieces.
    pieces: frozenset[Piece]
    expected: Errors


def outlooks(pair: Pair, matches: Sequence[Match] | None = None) -> list[Outlook]:
    """One for each side. Pass the pair's `matches` if they are at hand."""
    marks = [mark for match in (match_pair(pair) if matches is None else matches) for mark in match.marks]
    return [
        outlook(side, [mark for mark in marks if mark.side == number])
        for number, side in enumerate(pair.sides)
    ]


def as_unread(side: Side) -> Side:
    """Returns the side as it was before the curator decided anything."""
    return replace(side, status=Status.UNSEEN, closed=(), accepted=(), rejected=frozenset())


def tagger_errors(reviewed: Side) -> tuple[Errors, Errors]:
    """Returns the errors that were expected of the tagger in a side, and those that its review found."""
    tagged = tuple(mark for mark in reviewed.suggestions if mark.origin != COLON)
    unread = replace(as_unread(reviewed), suggestions=tagged)
    before = outlook(unread, unread.marks)
    right = outlook(reviewed, reviewed.marks).pieces
    return before.expected, Errors(len(before.pieces - right), len(right - before.pieces))


def outlook(side: Side, marks: Sequence[Mark]) -> Outlook:
    pieces: set[Piece] = set()
    for mark in marks:
        if not mark.tentative:
            for piece in mark.span:
                pieces.add(token_range(piece, side.tokens))
    return Outlook(frozenset(pieces), _expected_errors(side, marks) if side.status in _UNREAD else Errors())


def _expected_errors(side: Side, marks: Sequence[Mark]) -> Errors:
    wrong = missed = 0.0
    decided: Span = ()
    for mark in marks:
        is_tentative = mark.tentative
        # The chances of untagged words, added below, already cover candidates and tentative projections.
        if mark.is_candidate or (is_tentative and mark.state == State.PROJECTED):
            continue
        decided += mark.span
        if is_tentative:
            missed += _chance(side, mark) * len(mark.span)
        elif not mark.accepted:
            wrong += (1 - _chance(side, mark)) * len(mark.span)
    if side.lexicon.forbids_any:
        for mark in side.candidates:
            if side.lexicon.forbids(side.text_of(mark.span)):
                decided += mark.span
    for span in side.rejected:
        decided += span
    missed += sum([chance for word, chance in side.chances.items() if not overlaps((word,), decided)])
    return Errors(wrong, missed)


def _chance(side: Side, mark: Mark) -> float:
    """Returns the probability that a proposal is right.

    An imported suggestion gets the tagger's confidence in the same words, but at least even odds.
    """
    if mark.origin == IMPORT:
        return max([EVEN, *(other.confidence or 0 for other in side.suggestions if other.span == mark.span)])
    if mark.estimate is None:
        return 1 if mark.confidence is None else mark.confidence
    # Verdicts change in other sentences, and would leave a figure from the confidence out of date.
    return mark.estimate if mark.tentative else max(mark.estimate, EVEN)
