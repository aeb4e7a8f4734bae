"""Characters as a reader counts them: each letter together with its accents and vowel signs."""

import regex

from discotool.corpus.text.spans import Piece, Span, is_blank

CHARACTER = regex.compile(r"\X")


def characters_in(text: str, piece: Piece) -> Span:
    """Returns the visible characters of `piece`."""
    return tuple(found.span() for found in CHARACTER.finditer(text, *piece) if not is_blank(found[0]))
