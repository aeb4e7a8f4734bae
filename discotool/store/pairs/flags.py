"""A pair's flags as the bits of one number, so that the queue is filtered in SQL."""

from collections.abc import Iterable, Sequence

from discotool.corpus.pairs.matches import Match, pair_flags
from discotool.corpus.pairs.pair import Flag, Mark, Pair
from discotool.corpus.pairs.standing import is_ruled

# Part of the file format.
BITS = {
    Flag.AGREE: 1,
    Flag.SPAN_DIFFERS: 2,
    Flag.SENSE_DIFFERS: 4,
    Flag.PROJECTED: 8,
    Flag.UNLINKED: 16,
    Flag.TARGET_ONLY: 32,
    Flag.WEAK_PAIR: 64,
    Flag.TENTATIVE: 128,
}
# A standing rule hides something in this pair.
RULED = 256


def bits(flags: Iterable[Flag]) -> int:
    number = 0
    for flag in flags:
        number |= BITS[flag]
    return number


def pair_bits(pair: Pair, matches: Sequence[Match]) -> tuple[int, int]:
    """Returns all the pair's bits, and those that stay whichever of its wordings turn faint."""
    steady = RULED if is_ruled(pair) else 0
    steady |= bits(pair_flags(pair, ()))
    unsteady = 0
    for match in matches:
        if any(mark.wording and mark.tentative for mark in match.marks):
            unsteady |= bits(match.all_flags())
        else:
            steady |= bits(match.all_flags())
    return steady | unsteady, steady


def wording_bits(match: Match, mark: Mark, *, faint: bool) -> int:
    """The bits of `match` if its projection or colon `mark` is faint, or is not. Others count as faint."""
    if not mark.tentative:
        return 0
    return bits(match.all_flags(lambda other: faint if other is mark else bool(other.wording) or other.faint))
