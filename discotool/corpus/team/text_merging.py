"""Merges two copies of a text that were corrected separately: what each changed, and where both did."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.spans import Piece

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
    corrected = text
    for correction in corrections:
        before = []
        after = []
        # The stretch that this correction and the earlier ones that it overlaps cover, in `corrected`.
        start, end = correction.extent
        # How much the earlier corrections have lengthened the text before that stretch, and within it.
        shift = growth = 0
        for earlier in found:
            first = earlier.start + shift + growth
            if first + len(earlier.new) <= correction.start:
                before.append(earlier)
                shift += _growth(earlier)
            elif first < correction.extent[1]:
                start = min(start, first)
                end = max(end, first + len(earlier.new))
                growth += _growth(earlier)
            else:
                after.append(earlier)
        corrected = correction.applied_to(corrected)
        old = text[start - shift : end - shift - growth]
        found = [
            *before,
            Correction(start - shift, old, corrected[start : end + _growth(correction)]),
            *after,
        ]
    return [correction for correction in found if correction.old != correction.new]


def differences(old: str, new: str) -> list[Correction]:
    """Returns the word-level corrections that turn `old` into `new`, in order, with offsets in `old`."""
    found = []
    for block in _unlike(old, new, _SENTENCES, 0):
        for correction in _unlike(block.old, block.new, _WORDS, block.start):
            if correction.start and not correction.old:
                # An insertion is attached to the character before it, so that it falls inside a sentence.
                character = old[correction.start - 1]
                correction = Correction(correction.start - 1, character, character + correction.new)
            found.append(correction)
    return found


def three_way(base: str, ours: Sequence[Correction], theirs: Sequence[Correction]) -> list[Difference]:
    """Compares two sets of corrections with offsets in `base`. One that both made is not a difference."""
    found = []
    our_shift = their_shift = 0
    for start, end in _stretches([*ours, *theirs]):
        original = base[start:end]
        here = _reading(original, start, ours)
        there = _reading(original, start, theirs)
        if here != there:
            difference = Difference(
                ours=Correction(start + our_shift, here, there),
                theirs=Correction(start + their_shift, there, here),
                by_us=here != original,
                by_them=there != original,
            )
            found.append(difference)
        our_shift += len(here) - len(original)
        their_shift += len(there) - len(original)
    return found


def _stretches(corrections: Sequence[Correction]) -> list[Piece]:
    """Returns the corrections' extents in order, with those joined that overlap or begin together."""
    stretches: list[Piece] = []
    for start, end in sorted(correction.extent for correction in corrections):
        if stretches and _begins_in(start, stretches[-1]):
            first, last = stretches.pop()
            stretches.append((first, max(last, end)))
        else:
            stretches.append((start, end))
    return stretches


def _reading(original: str, start: int, corrections: Sequence[Correction]) -> str:
    """Returns the stretch `original`, which stands at `start`, with the corrections that lie in it."""
    reading = original
    for correction in sorted(corrections, key=lambda correction: correction.extent)[::-1]:
        if _begins_in(correction.start, (start, start + len(original))):
            reading = replace(correction, start=correction.start - start).applied_to(reading)
    return reading


def _begins_in(offset: int, stretch: Piece) -> bool:
    start, end = stretch
    return offset == start or start < offset < end


def _growth(correction: Correction) -> int:
    return len(correction.new) - len(correction.old)


def _unlike(old: str, new: str, unit: re.Pattern[str], offset: int) -> Iterator[Correction]:
    """Yields the runs of units, such as words, in which two texts differ. `old` stands at `offset`."""
    left = unit.findall(old)
    right = unit.findall(new)
    starts = list(accumulate(map(len, left), initial=offset))
    for kind, first, end, low, high in SequenceMatcher(None, left, right, len(right) > _FEW).get_opcodes():
        if kind != "equal":
            yield Correction(starts[first], "".join(left[first:end]), "".join(right[low:high]))
