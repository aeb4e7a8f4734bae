"""Spans of text and operations on them. Offsets count code points and exclude their end."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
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
    return any(touches(p, q) for p in a for q in b)


def shifted(pieces: Iterable[Piece], by: int) -> Span:
    return tuple((start + by, end + by) for start, end in pieces)


def clipped(span: Span, within: Piece) -> Span:
    return tuple((max(p[0], within[0]), min(p[1], within[1])) for p in span if touches(p, within))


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
    return not any(c.isalnum() for c in text)


def trimmed(piece: Piece, text: str) -> Piece:
    start, end = piece[0], min(piece[1], len(text))
    while start < end and is_blank(text[start]):
        start += 1
    while start < end and is_blank(text[end - 1]):
        end -= 1
    # A joiner shapes the letter before it, and is part of that letter.
    while start < end < min(piece[1], len(text)) and text[end] in JOINERS:
        end += 1
    return start, end


def tidy(pieces: Iterable[Piece], text: str, *, join: bool = False) -> Span:
    """Sorts and trims pieces and merges those that overlap; with `join`, neighbours too."""
    result: list[Piece] = []
    for start, end in sorted(trimmed(piece, text) for piece in pieces):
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
    return "…".join(text[start:end] for start, end in span)


def token_range(piece: Piece, tokens: Sequence[Piece]) -> Piece:
    """Returns the indices, end excluded, of the tokens that `piece` touches."""
    first = bisect_right(tokens, piece[0], key=_END)
    return first, max(first, bisect_left(tokens, piece[1], key=_START))


def token_indices(span: Span, tokens: Sequence[Piece]) -> list[int]:
    return sorted({index for piece in span for index in range(*token_range(piece, tokens))})


def char_span(ranges: Iterable[Piece], tokens: Sequence[Piece]) -> Span:
    """Returns the span of characters that these ranges of tokens cover."""
    return tuple((tokens[first][0], tokens[end - 1][1]) for first, end in ranges)


def split_tokens(tokens: Sequence[Piece], spans: Iterable[Span]) -> Span:
    """Cuts tokens where a span starts or ends inside one."""
    edges = sorted({edge for span in spans for piece in span for edge in piece})
    return tuple(
        part
        for start, end in tokens
        for part in pairwise([start, *(edge for edge in edges if start < edge < end), end])
    )


def format_span(span: Span) -> str:
    """Returns the span in PDTB notation, such as `3..5;9..12`."""
    return ";".join(f"{start}..{end}" for start, end in span)


def parse_span(notation: str) -> Span:
    """Reads a span as `format_span` writes it, and raises ValueError for any other notation."""
    pieces = []
    for part in filter(str.strip, notation.split(";")):
        start, end = map(int, part.split(".."))
        if not 0 <= start <= end:
            raise ValueError(part)
        pieces.append((start, end))
    return tuple(pieces)
