"""Which line ends close a paragraph, and which only wrap a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from discotool.corpus.text.outline import MARK
from discotool.corpus.text.punctuation import STOP, ends_in_comma
from discotool.corpus.text.scripts import joins_without_space, width
from discotool.corpus.text.sentence_ends import AT_END, LOWER_CASE
from discotool.corpus.text.spans import Piece
from discotool.corpus.text.spelling import composed

# The range of widths, in columns, that text is wrapped at. Narrower lines are a list.
_NARROWEST, _WIDEST = 24, 200
# A wrapped line fills at least this share of the text's width.
_FULL = 0.6
# If fewer than one line in this many has sentence punctuation, every line end closes a paragraph.
_LINES_TO_A_STOP = 8
_ITEM = re.compile(r"[-–—•*·▪]\s|\(?\d{1,2}[.)]\s|\u3000")
_WORD = re.compile(r"\w+")


def paragraphs(text: str, *, may_wrap: bool = True) -> Iterator[Piece]:
    """Yields the paragraphs of a text that has standard marks."""
    lines, start = text.split("\n"), 0
    runs_on = _running_on(lines) if may_wrap else set()
    for number, end in enumerate(accumulate(len(line) + 1 for line in lines)):
        if number not in runs_on:
            yield start, end - 1
            start = end


def unwrapped(text: str) -> str:
    """Removes line ends that wrap Chinese or Japanese between two letters, since they may split a word."""
    lines = text.split("\n")
    ends = ["\n"] * (len(lines) - 1) + [""]
    for number in _running_on(lines):
        before, after = lines[number].rstrip(), lines[number + 1].lstrip()
        if all(c.isalpha() and joins_without_space(c, c) for c in (before[-1:], after[:1])):
            lines[number : number + 2], ends[number] = (before, after), ""
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _running_on(given: Sequence[str]) -> set[int]:
    """Returns the indices of the lines that continue on the next line."""
    lines = [composed(line).strip(" \t\xa0\ufeff\u200e\u200f\u061c") for line in given]
    filled = [line for line in lines if line.strip()]
    if _LINES_TO_A_STOP * sum(bool(STOP.search(line)) for line in filled) < len(filled):
        return set()
    inner = [number for number, two in enumerate(pairwise(lines)) if all(map(str.strip, two))]
    open_ended = {n for n in inner if not (AT_END.search(lines[n]) or MARK.fullmatch(lines[n]))}
    found = {n for n in open_ended if ends_in_comma(lines[n]) or _begins_in_lower_case(lines[n + 1])}
    if len(open_ended) < 2 or 2 * len(open_ended) <= len(inner):
        return found
    widths = {n: width(lines[n]) for n in inner}
    # Use the 95th percentile, since a long URL may stick out.
    usual = sorted(widths.values())[len(inner) * 19 // 20]
    full = {n for n in inner if widths[n] >= _FULL * usual}
    if not _NARROWEST <= usual <= _WIDEST or 4 * len(full & open_ended) < 3 * len(open_ended):
        return found
    return found | {n for n in full if not _ITEM.match(lines[n + 1])}


def _begins_in_lower_case(line: str) -> bool:
    word = _WORD.match(line)
    return bool(word and LOWER_CASE.match(word[0][0]) and word[0].islower())
