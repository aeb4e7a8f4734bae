"""Merges two copies of a text that were corrected separately: what each changed, and where both did."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from discotool.corpus.text.corrections import Correction

_SENTENCES = re.compile(r"[^\n.!?。！？]*[\n.!?。！？]|.+", re.DOTALL)
_WORDS = re.compile(r"[^\W\u3400-\u9fff]+|.", re.DOTALL)
# Up to this many parts, SequenceMatcher's shortcut of ignoring frequent parts is turned off.
_FEW = 2000


class Difference(NamedTuple):
    """One place at which the two texts differ."""

    # The correction that would make our text read like theirs here, and the reverse.
    ours: Correction
    theirs: Correction
    # Which of them was changed there.
    by_us: bool
    by_them: bool


def earlier_texts(text: str, corrections: Sequence[Correction]) -> list[str]:
    """Returns `text`, then the text as it was before each of `corrections`, from the last to the first."""
    texts = [text]
    for correction in reversed(corrections):
        if not texts[-1].startswith(correction.new, correction.start):
            break
        texts.append(correction.inverse.applied_to(texts[-1]))
    return texts


def side_by_side(text: str, corrections: Sequence[Correction]) -> list[Correction]:
    """Converts successive corrections into ones whose offsets all refer to `text`, in text order."""
    found: list[Correction] = []
    now = text
    for one in corrections:
        before, after, shift = [], [], 0
        start, end, growth = *one.extent, 0
        for earlier in found:
            first = earlier.start + shift + growth
            if first + len(earlier.new) <= one.start:
                before.append(earlier)
                shift += _growth(earlier)
            elif first < one.extent[1]:
                start, end = min(start, first), max(end, first + len(earlier.new))
                growth += _growth(earlier)
            else:
                after.append(earlier)
        now = one.applied_to(now)
        old = text[start - shift : end - shift - growth]
        found = [*before, Correction(start - shift, old, now[start : end + _growth(one)]), *after]
    return [one for one in found if one.old != one.new]


def differences(old: str, new: str) -> list[Correction]:
    """Returns the word-level corrections that turn `old` into `new`, in order, with offsets in `old`."""
    found = (
        one
        for block in _unlike(old, new, _SENTENCES, 0)
        for one in _unlike(block.old, block.new, _WORDS, block.start)
    )
    # An insertion is attached to the character before it, so that it falls inside a sentence.
    return [
        one
        if one.old or not one.start
        else Correction(one.start - 1, old[one.start - 1], old[one.start - 1] + one.new)
        for one in found
    ]


def three_way(base: str, ours: Sequence[Correction], theirs: Sequence[Correction]) -> list[Difference]:
    """Compares two sets of corrections with offsets in `base`. One that both made is not a difference."""
    waiting = sorted(
        ((one, side) for side, own in enumerate((ours, theirs)) for one in own), key=lambda c: c[0].extent
    )
    found, shifts = [], [0, 0]
    while waiting:
        (start, end), size = waiting[0][0].extent, 1
        while size < len(waiting) and (waiting[size][0].start < end or waiting[size][0].start == start):
            end, size = max(end, waiting[size][0].extent[1]), size + 1
        readings, stretch = [], base[start:end]
        for side in (0, 1):
            reading = stretch
            for one in (one for one, own in reversed(waiting[:size]) if own == side):
                reading = Correction(one.start - start, one.old, one.new).applied_to(reading)
            readings.append(reading)
        here, there = readings
        if here != there:
            both = Correction(start + shifts[0], here, there), Correction(start + shifts[1], there, here)
            found.append(Difference(*both, here != stretch, there != stretch))
        shifts = [
            shift + len(reading) - len(stretch) for shift, reading in zip(shifts, readings, strict=True)
        ]
        waiting = waiting[size:]
    return found


def _growth(correction: Correction) -> int:
    return len(correction.new) - len(correction.old)


def _unlike(old: str, new: str, unit: re.Pattern[str], offset: int) -> Iterator[Correction]:
    left, right = unit.findall(old), unit.findall(new)
    starts = list(accumulate(map(len, left), initial=offset))
    for kind, first, end, low, high in SequenceMatcher(None, left, right, len(right) > _FEW).get_opcodes():
        if kind != "equal":
            yield Correction(starts[first], "".join(left[first:end]), "".join(right[low:high]))
