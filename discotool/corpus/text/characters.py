"""Characters as a reader counts them: each letter together with its accents and vowel signs."""

from unicodedata import category

import regex

from discotool.corpus.text.spans import Piece, Span, is_blank

# For a set in a pattern of the `regex` module: what belongs to the letter before it.
ATTACHED = r"\p{M}\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}\p{GCB=V}\p{GCB=T}"

CHARACTER = regex.compile(r"\X")
# In code points. No real letter is longer.
_LONGEST_LETTER = 32


def is_word_character(character: str) -> bool:
    """Whether it is a letter, a digit or a mark on one. `str.isalnum` leaves the marks out."""
    return character.isalnum() or category(character)[0] == "M"


def characters_in(text: str, piece: Piece) -> Span:
    """Returns the visible characters of `piece`."""
    return tuple(found.span() for found in CHARACTER.finditer(text, *piece) if not is_blank(found[0]))


def whole_letters(piece: Piece, text: str) -> Piece:
    """Returns the piece, grown so that neither edge lies inside a letter."""
    return _letter_around(piece[0], text)[0], _letter_around(piece[1], text)[1]


def _letter_around(offset: int, text: str) -> Piece:
    """Returns the letter that `offset` lies inside, or an empty piece there if it lies between two."""
    if text[max(0, offset - 1) : offset + 1].isascii():
        return offset, offset
    first = max(0, offset - _LONGEST_LETTER)
    letters = (letter.span() for letter in CHARACTER.finditer(text[first : offset + _LONGEST_LETTER]))
    around = ((first + start, first + end) for start, end in letters if start < offset - first < end)
    return next(around, (offset, offset))
