"""Colons that join two clauses, and so may be an AltLex."""

import re
from collections.abc import Iterator

from discotool.corpus.text.spans import Piece, Span, is_punctuation, token_range

# A colon that is not part of a time, a score or a URL.
_COLON = re.compile(r"[:：](?:(?<!\d.)(?!/)|(?![\d/]))")


def joining_colons(text: str, sentence: Piece, tokens: Span) -> Iterator[Piece]:
    start, end = sentence
    for colon in _COLON.finditer(text, start, end):
        first, last = token_range((start, colon.start()), tokens)
        # One word before it is a label, such as a speaker's name.
        if last - first > 1 and not is_punctuation(text[colon.end() : end]):
            yield colon.span()
