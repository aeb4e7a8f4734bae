"""Estimates a corpus's connective F1 from random checks, and how much reading a target still takes.

Reviewed sentences count as right. Each check is a sentence drawn at random from the unread ones and then
reviewed. The errors found per unit of risk in the checks are carried over to what is still unread.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from discotool.corpus.errors import DiscotoolError

# Every row at this interval is a random check. While the target is still off, mending errors is worth more
# than counting them.
CHECK_EVERY, _RARE_CHECK_EVERY = 3, 10
# The number of random checks to keep waiting in the queue.
CHECKS_AHEAD = 6
# Going to a row and deciding it takes about as long as reading this many words.
_WORDS_FOR_A_ROW = 8
# The number of checks needed for an estimate.
ENOUGH = 10
# A 95% interval that is wider says too little to be shown.
WIDEST_INTERVAL = 0.25
# Added to every risk, since the tagger is also wrong where it has no doubt.
_LEAST_RISK = 0.01
# The square of 1.96, widened as errors are correlated: a wrong boundary is both a wrong piece and a missed
# one.
_WIDTH = 1.96**2 * 1.3
# Of the errors, the share that are wrong pieces. It hardly moves an F1.
_WRONG_SHARE = 0.4
_CURVE_POINTS = 60


@dataclass(frozen=True)
class Goal:
    language: str
    # Connective F1, from 0 to 1.
    target: float
    # A list in the queue, such as a build. Empty for the whole language.
    picked: str = ""

    def __post_init__(self) -> None:
        if not 0.5 <= self.target <= 1:
            raise DiscotoolError("A target is an F1 from 50 to 100, such as 95.")


def per_word(risk: Any, words: Any) -> Any:
    """Returns the errors expected for each word read, by which the queue is ordered. Also works in SQL."""
    return risk / (words + _WORDS_FOR_A_ROW)


@dataclass(frozen=True)
class Unread:
    """The unreviewed sentences, as two lists in the same order."""

    risks: Sequence[float]
    words: Sequence[int]

    @cached_property
    def per_word(self) -> list[float]:
        return list(map(per_word, self.risks, self.words))


class Check(NamedTuple):
    risk: float
    words: int
    errors: float

    def counts_under(self, highest: float) -> bool:
        """Whether it is no riskier for each word than `highest`, the riskiest unread sentence.

        A riskier one would have been read by now anyway, so it says nothing about the rest.
        """
        own = per_word(self.risk, self.words)
        return own <= highest or math.isclose(own, highest)


class Interval(NamedTuple):
    """An F1 with its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Quality:
    # The number of checks that are representative of the unread sentences.
    checks: int
    # None with too few checks.
    f_score: Interval | None = None
    reached: bool = False
    # About how many more sentences must be read, and the expected F1 for each number of sentences read.
    to_read: int | None = None
    curve: tuple[tuple[int, Interval], ...] = ()
    check_every: int = CHECK_EVERY


def estimate(unread: Unread, checks: Sequence[Check], pieces: int, target: float) -> Quality:
    """Estimates the F1 and the reading that is left.

    `pieces` is the number of connective pieces that an export would have.
    """
    if not (size := len(unread.risks)):
        return Quality(len(checks), Interval(1, 1, 1), True, 0)
    for_each_word = unread.per_word
    order = sorted(range(size), key=for_each_word.__getitem__, reverse=True)
    sample = _like(checks, for_each_word[order[0]])
    if len(sample) < ENOUGH:
        return Quality(len(sample))
    rest = list(accumulate(unread.risks[n] + _LEAST_RISK for n in reversed(order)))[::-1]
    errors, exposure = sum(check.errors for check in sample), _exposure(sample)
    now = _f_score(errors, exposure, rest[0], pieces)
    if now.low >= target:
        return Quality(len(sample), now, True, 0, ((0, now),))

    # Add half an error, so that a few error-free checks do not predict an error-free corpus.
    rate = (errors + 0.5) / exposure
    curve, to_read, drawn = [(0, now)], size, 0.0
    for more in sorted(
        {math.ceil(size * (n / _CURVE_POINTS) ** 2) for n in range(1, _CURVE_POINTS)} - {size}
    ):
        read, before = curve[-1]
        drawn += (more - read) / _check_every(before, target)
        riskiest = more - int(drawn)
        old, new_share = _like(sample, for_each_word[order[riskiest]]), drawn / (size - more / 2)
        seen = _exposure(old) + new_share * rest[riskiest]
        left = rest[riskiest] * (size - more) / (size - riskiest)
        curve.append((more, _f_score(rate * seen, seen, left, pieces)))
        if curve[-1][1].low >= target and len(old) + new_share * (size - riskiest) >= ENOUGH:
            to_read = min(to_read, more)
    whole_curve = *curve, (size, Interval(1, 1, 1))
    return Quality(len(sample), now, False, to_read, whole_curve, _check_every(now, target))


def mixed(riskiest: Sequence[int], checks: Sequence[int], read: int, every: int) -> list[int]:
    """Returns `riskiest` with a check moved to one place in `every`. `read` counts the reviews so far."""
    drawn = set(checks)
    order = [id_ for id_ in riskiest if id_ not in drawn]
    for number, id_ in enumerate(checks):
        order.insert((every - 1 - read) % every + number * every, id_)
    return order


def _check_every(f_score: Interval, target: float) -> int:
    is_known = f_score.high - f_score.low <= WIDEST_INTERVAL
    is_off = (f_score.value if is_known else f_score.high) < target
    return _RARE_CHECK_EVERY if is_off else CHECK_EVERY


def _like(checks: Sequence[Check], highest: float) -> list[Check]:
    return [check for check in checks if check.counts_under(highest)]


def _exposure(checks: Sequence[Check]) -> float:
    return sum(check.risk + _LEAST_RISK for check in checks)


def _f_score(found: float, seen: float, left: float, pieces: int) -> Interval:
    """Estimates the F1 from `found` errors in checks of total risk `seen`, with total risk `left` unread.

    The bounds are the counts of unread errors that pass a score test of having the sample's rate.
    """
    likeliest = found * left / seen
    middle = likeliest + _WIDTH * left / seen / 2
    reach = math.sqrt(max(0, middle**2 - likeliest**2 + _WIDTH * likeliest))

    def with_errors(errors: float) -> float:
        right = max(0, pieces - _WRONG_SHARE * errors)
        return 2 * right / (2 * right + errors) if errors > 0 else 1

    return Interval(*map(with_errors, (likeliest, middle + reach, middle - reach)))
