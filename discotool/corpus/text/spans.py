"""Spans of text and operations on them. Offsets count code points and exclude their end.

A bulk edit calls these millions of times on a piece or two, so they use loops: starting a generator would
take longer than their work.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from unicodedata import category

Piece = tuple[int, int]
Span = tuple[Piece, ...]
# A document's id, and a start and an end in it.
Place = tuple[int, int, int]

_START = itemgetter(0)
_END = itemgetter(1)

COLONS = (":", "：")
# ZWNJ and ZWJ.
JOINERS = "\u200c\u200d"


def touches(a: Piece, b: Piece) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def overlaps(a: Span, b: Span) -> bool:
    for start, end in a:
        for other_start, other_end in b:
            if start < other_end and other_start < end:
                return True
    return False


def shifted(pieces: Iterable[Piece], by: int) -> Span:
    return tuple((start + by, end + by) for start, end in pieces)


def clipped(span: Span, within: Piece) -> Span:
    low, high = within
    pieces = []
    for start, end in span:
        if start < high and low < end:
            pieces.append((low if start < low else start, high if end > high else end))
    return tuple(pieces)


def without(span: Span, cut: Span) -> Span:
    for low, high in cut:
        parts = (part for start, end in span for part in ((start, min(end, low)), (max(start, high), end)))
        span = tuple(part for part in parts if part[0] < part[1])
    return span


def is_blank(text: str) -> bool:
    """Whether the text has only white space and invisible marks such as a BOM or U+200B."""
    # The first test settles most calls, and is much faster.
    return not text.isalnum() and all(c.isspace() or category(c) == "Cf" for c in text)


def is_punctuation(text: str) -> bool:
    return not any(map(str.isalnum, text))


def trimmed(piece: Piece, text: str) -> Piece:
    start, limit = piece[0], min(piece[1], len(text))
    end = limit
    while start < end and is_blank(text[start]):
        start += 1
    while start < end and is_blank(text[end - 1]):
        end -= 1
    # A joiner shapes the letter before it, and is part of that letter.
    while start < end < limit and text[end] in JOINERS:
        end += 1
    return start, end


def tidy(pieces: Iterable[Piece], text: str, *, join: bool = False) -> Span:
    """Sorts and trims pieces and merges those that overlap; with `join`, neighbours too."""
    result: list[Piece] = []
    for start, end in sorted([trimmed(piece, text) for piece in pieces]):
        if start >= end:
            continue
        if result and (start < result[-1][1] or (join and is_blank(text[result[-1][1] : start]))):
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return tuple(result)


def toggled(span: Span, piece: Piece, text: str) -> Span:
    """Takes `piece` out of `span` if it lies wholly within, and else adds it."""
    if tidy(without((piece,), span), text):
        return tidy((*span, piece), text, join=True)
    return tidy(without(span, (piece,)), text)


def span_text(span: Span, text: str) -> str:
    parts = []
    for start, end in span:
        parts.append(text[start:end])
    return "…".join(parts)


def token_range(piece: Piece, tokens: Sequence[Piece]) -> Piece:
    """Returns the indices, end excluded, of the tokens that `piece` touches."""
    first = bisect_right(tokens, piece[0], key=_END)
    return first, bisect_left(tokens, piece[1], first, key=_START)


def token_indices(span: Span, tokens: Sequence[Piece]) -> list[int]:
    indices: set[int] = set()
    for piece in span:
        indices.update(range(*token_range(piece, tokens)))
    return sorted(indices)


def char_span(ranges: Iterable[Piece], tokens: Sequence[Piece]) -> Span:
    """Returns the span of characters that these ranges of tokens cover."""
    pieces = []
    for first, end in ranges:
        pieces.append((tokens[first][0], tokens[end - 1][1]))
    return tuple(pieces)


def split_tokens(tokens: Sequence[Piece], spans: Iterable[Span]) -> Span:
    """Cuts tokens where a span starts or ends inside one."""
    cut = list(tokens)
    for edge in {edge for span in spans for piece in span for edge in piece}:
        index, end = token_range((edge, edge), cut)
        if index < end:
            cut[index : index + 1] = pairwise((cut[index][0], edge, cut[index][1]))
    return tuple(cut)


def format_span(span: Span) -> str:
    """Returns the span in PDTB notation, such as `3..5;9..12`."""
    parts = []
    for start, end in span:
        parts.append(f"{start}..{end}")
    return ";".join(parts)


@lru_cache(maxsize=2**12)
def parse_span(notation: str) -> Span:
    """Reads a span as `format_span` writes it, and raises ValueError for any other notation."""
    pieces = []
    for part in filter(str.strip, notation.split(";")):
        start, end = map(int, part.split(".."))
        if not 0 <= start <= end:
            raise ValueError(part)
        pieces.append((start, end))
    return tuple(pieces)
