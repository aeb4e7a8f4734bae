"""Finds typed words in a text, in any of their spellings."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from discotool.corpus.text.characters import ATTACHED
from discotool.corpus.text.spans import Piece
from discotool.corpus.text.spelling import common_form, same_letters

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# A letter, mark or digit of a script that separates words with spaces.
_SPACED = rf"[\w--{_UNSPACED}]"
# It joins the letters on both sides of it into one.
_STACKER = r"\p{InSC=Invisible_Stacker}"
_ATTACHED = f"[{ATTACHED}\N{ARABIC TATWEEL}]"
# Stands for the * of a query. It counts as a part of a word, so that what is before it is not taken for one.
_REST = "\N{UNDERTIE}"
_ANY_LETTERS = f"[{_SPACED}{_ATTACHED}]*"
_BACK_TO_WORD_START = regex.compile(f"(?V1r)(?!{_ATTACHED}){_ANY_LETTERS}")


@dataclass(frozen=True, kw_only=True)
class SearchCopy:
    """A text in its `common_form`, with the way back to the text's own offsets."""

    text: str
    # The start and the end of each letter that has another length in the copy: there, and in the original.
    edges: Sequence[int]
    original_edges: Sequence[int]

    @classmethod
    def of(cls, original: str) -> "SearchCopy":
        text = common_form(original)
        uneven = sorted(character for character in set(original) if _length(character) != 1)
        if not uneven and len(text) == len(original):
            return cls(text=text, edges=[], original_edges=[])
        edges: list[int] = []
        original_edges: list[int] = []
        shift = 0
        for letter in _uneven_letters(uneven).finditer(original):
            if growth := _length(letter[0]) - len(letter[0]):
                original_edges += letter.span()
                edges += letter.start() + shift, letter.end() + shift + growth
                shift += growth
        return cls(text=text, edges=edges, original_edges=original_edges)

    def in_original(self, piece: Piece) -> Piece:
        return _moved(piece, self.edges, self.original_edges)

    def in_copy(self, piece: Piece) -> Piece:
        return _moved(piece, self.original_edges, self.edges)


def _uneven_letters(uneven: Sequence[str]) -> regex.Pattern:
    """Returns a pattern for all that may have another length in a copy, given the characters that have."""
    dropped = [character for character in uneven if not _length(character) and not _is(_ATTACHED, character)]
    with_marks = f"(?s:.)(?:{_any_of(dropped)}*+{_ATTACHED})+"
    return regex.compile(f"{with_marks}|{_any_of(dropped)}+|{_any_of(uneven)}")


def _any_of(characters: Sequence[str]) -> str:
    return f"[{regex.escape(''.join(characters))}]" if characters else "(?:(?!))"


@lru_cache(maxsize=2**14)
def _length(letter: str) -> int:
    return len(common_form(letter))


def _moved(piece: Piece, old_edges: Sequence[int], new_edges: Sequence[int]) -> Piece:
    """An offset inside a letter moves out to that letter's edge."""
    start, end = piece
    if passed := bisect_right(old_edges, start):
        start = new_edges[passed - 1] + (0 if passed % 2 else start - old_edges[passed - 1])
    if passed := bisect_left(old_edges, end):
        end = new_edges[passed] if passed % 2 else new_edges[passed - 1] + end - old_edges[passed - 1]
    return start, end


class Keyword:
    """Typed words, for searching texts in one language. They match whole; `*` is the rest of a word.

    Scripts without spaces have no word boundaries, and match even across spaces that a corpus has added.
    """

    def __init__(self, typed: str, language: str) -> None:
        text = " ".join(common_form(regex.sub(r"\*+", _REST, typed)).split())
        parts = []
        literals = [""]
        for offset, character in enumerate(text):
            if offset and _is(_UNSPACED, text[offset - 1]) and _is(_UNSPACED, character):
                parts.append(" ?")
                literals.append("")
            is_final = not _is(r"\w", text[offset + 1 : offset + 2])
            letters = same_letters(character, language, is_final=is_final)
            if len(letters) > 1 or character in (" ", _REST):
                literals.append("")
            else:
                literals[-1] += character
            parts.append(_pattern_for(letters))
        # A substring that every match contains, which the database can search for first.
        self.needle = max(literals, key=len)
        # It is far quicker to find what follows a first *, and to go back from there.
        self._is_open_at_start = text.startswith(_REST)
        self._pattern = regex.compile(_between_edges(text, parts), regex.VERSION1)

    def places(self, copy: SearchCopy) -> Iterator[Piece]:
        """Yields each match, by its offsets in the original."""
        pieces: Iterator[Piece] = (found.span() for found in self._pattern.finditer(copy.text))
        if self._is_open_at_start:
            pieces = _from_word_starts(pieces, copy.text)
        return map(copy.in_original, pieces) if copy.edges else pieces

    def occurs_in(self, copy: SearchCopy, extent: Piece) -> bool:
        """Whether there is a match within `extent` of the original."""
        return self._pattern.search(copy.text, *copy.in_copy(extent)) is not None


def _from_word_starts(pieces: Iterable[Piece], text: str) -> Iterator[Piece]:
    reached = 0
    for start, end in pieces:
        # A match that begins inside a letter must take in all of it.
        is_inside_letter = _is(_ATTACHED, text[start])
        word = _BACK_TO_WORD_START.match(text, reached, start + is_inside_letter)
        if word and word.start() <= start:
            yield word.start(), end
            reached = end


def _pattern_for(letters: str) -> str:
    if letters == _REST:
        return _ANY_LETTERS
    if letters == " ":
        return r"\s+"
    return _any_of(letters)


def _between_edges(text: str, parts: Sequence[str]) -> str:
    """Returns the parts as one pattern that neither begins nor ends inside a word or a letter."""
    if not text.strip(f"{_REST} ") or _is(_ATTACHED, text[0]):
        return "(?!)"
    after = f"[{_SPACED}{_ATTACHED}]" if _is(_SPACED, text[-1]) else _ATTACHED
    end = f"(?!{after})(?<!{_STACKER})"
    if text.startswith(_REST):
        return "".join([*parts[1:], end])
    before = _SPACED if _is(_SPACED, text[0]) else _STACKER
    return "".join([f"(?<!{before})", *parts, end])


@lru_cache(maxsize=2**12)
def _is(kind: str, character: str) -> bool:
    return regex.match(kind, character, regex.VERSION1) is not None
