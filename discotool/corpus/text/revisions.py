"""Compares a document with a file that may be another version of it: corrected, grown or shortened.

Texts are compared by their letters, so that spacing and sentence breaks make no difference.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple, Self

import regex

from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.known_lines import RUN
from discotool.corpus.text.letters import letter_counts, letters
from discotool.corpus.text.shortening import in_context
from discotool.corpus.text.spans import Piece, Span, token_range

_WORD = regex.compile(r"(?V1)[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]+|\X")
# Up to this many parts, SequenceMatcher's shortcut of ignoring frequent parts is turned off.
_FEW_PARTS = 1000
# A sentence with less than this share of its letters in the other text has no counterpart there.
_ALONE = 1 / 3
# As shares of the letters that both texts have: how much may be reworded, and more in a document of the same
# name, if that is in no more than a few places.
_MOST_REWORDED, _MOST_IN_NAMESAKE, _FEW_PLACES = 0.05, 0.15, 3
# As such a share: how much the shorter text may have in sentences that the longer one lacks.
_MOST_APART = 0.1
# As such a share: how much a file with another name may add to the document.
_MOST_GROWTH = 0.5


@dataclass(frozen=True, kw_only=True)
class Difference:
    """A place at which the file has other words than the document."""

    # What would make the document read as the file does.
    correction: Correction
    # The differing words in brackets, with the words around them.
    here: str
    there: str
    # The letters of the file's sentence.
    sentence: str


class Addition(NamedTuple):
    """Whole sentences that only the file has."""

    # The end of the document's sentence that they follow, or 0.
    after: int
    # Their place in the file, with the white space before them.
    piece: Piece


class _Hunk(NamedTuple):
    """A stretch in which the texts differ, counted in letters. It may be empty in one of them."""

    here: Piece
    there: Piece


class _Version:
    """A text, with its sentences as stretches of letters."""

    def __init__(self, text: str, starts: Sequence[int]) -> None:
        self.text = text
        self.letters = letters(text)
        self.counts = letter_counts(text)
        self.breaks = {0, len(self.letters), *(self.counts[start] for start in starts)}
        self.sentences = list(pairwise(sorted(self.breaks)))

    def start(self, letter: int) -> int:
        """Returns the offset of the character that follows this many letters and any white space."""
        return bisect_right(self.counts, letter) - 1

    def end(self, letter: int) -> int:
        """Returns the offset just after this many letters."""
        return bisect_left(self.counts, letter)

    def characters(self, piece: Piece) -> Piece:
        start = self.start(piece[0])
        return start, max(start, self.end(piece[1]))

    def keys(self, pieces: Sequence[Piece]) -> list[str]:
        return [self.letters[start:end] for start, end in pieces]

    def words(self, sentences: Sequence[Piece]) -> list[Piece]:
        found = (word for piece in sentences for word in _WORD.finditer(self.text, *self.characters(piece)))
        pieces = ((self.counts[word.start()], self.counts[word.end()]) for word in found)
        return [(start, end) for start, end in pieces if start < end]

    def quoted(self, piece: Piece) -> str:
        start, end = self.characters(piece)
        if piece[0] == piece[1]:
            start = end = self.end(piece[0])
        return in_context(self.text, (start, end))


class Comparison:
    """Where a document's text (`here`) and a file's (`there`) differ, and where the file's offsets fall."""

    def __init__(self, here: str, here_sentences: Span, there: str, there_sentences: Span) -> None:
        self._here = _Version(here, [start for start, _ in here_sentences])
        self._there = _Version(there, [start for start, _ in there_sentences])
        self._is_by_line = False

    @classmethod
    def of_lines(cls, here: str, there: str) -> Self:
        """Compares two texts whose lines correspond one to one, apart from blank lines."""
        comparison = cls(here, _lines(here), there, _lines(there))
        comparison._is_by_line = True
        return comparison

    @property
    def has_same_letters(self) -> bool:
        return self._here.letters == self._there.letters

    @cached_property
    def differences(self) -> list[Difference]:
        sentences = self._there.sentences
        found = []
        for hunk in self._reworded:
            # Where the file lacks words at the end of a sentence, the hunk lies just after that sentence.
            letter = hunk.there[0] - (hunk.there[0] == hunk.there[1] and not self._opens(hunk))
            sentence = sentences[min(token_range((letter, letter + 1), sentences)[0], len(sentences) - 1)]
            found.append(
                Difference(
                    correction=self._correction(hunk),
                    here=self._here.quoted(hunk.here),
                    there=self._there.quoted(hunk.there),
                    sentence=self._there.letters[slice(*sentence)],
                )
            )
        return found

    @cached_property
    def additions(self) -> list[Addition]:
        return [
            Addition(
                self._here.end(hunk.here[0]), (self._there.end(hunk.there[0]), self._there.end(hunk.there[1]))
            )
            for hunk in filter(self._is_added, self._hunks)
        ]

    @cached_property
    def lacking(self) -> Span:
        """The document's sentences that the file does not have."""
        return tuple(self._here.characters(hunk.here) for hunk in filter(self._is_lacking, self._hunks))

    def is_one_text(self, *, has_same_name: bool) -> bool:
        """Whether the file is the document but for a few words, or a longer or shorter version of it."""
        shared = len(self._here.letters) - sum(_size(hunk.here) for hunk in self._hunks)
        added = sum(_size(hunk.there) for hunk in filter(self._is_added, self._hunks))
        lacking = sum(_size(hunk.here) for hunk in filter(self._is_lacking, self._hunks))
        sentences = min(len(self._here.sentences), len(self._there.sentences))
        if not shared or min(added, lacking) > _MOST_APART * shared:
            return False
        # A few sentences can be part of any text, so then only the name tells that the document has grown.
        if sentences < RUN and (lacking or (added and not has_same_name)):
            return False
        # A much longer text may just quote the document.
        if added > _MOST_GROWTH * shared and not has_same_name:
            return False
        reworded = sum(map(self._changed_letters, self._reworded))
        if len(self._reworded) <= _FEW_PLACES:
            return reworded <= (_MOST_IN_NAMESAKE if has_same_name else _MOST_REWORDED) * shared
        touched = {difference.sentence for difference in self.differences}
        return reworded <= _MOST_REWORDED * shared and 2 * len(touched) <= sentences

    def piece(self, piece: Piece) -> Piece:
        """Returns the document's offsets for a piece of the file. Words that only the file has give none."""
        return self._here.characters(self._in_document(piece))

    def span(self, span: Span) -> Span:
        moved = zip(span, map(self.piece, span), strict=True)
        return tuple(new for old, new in moved if new[0] < new[1] or old[0] == old[1])

    def extent(self, piece: Piece) -> Piece:
        """Like `piece`, for whole sentences: it takes in the words at their edges that the file lacks."""
        start, end = self._in_document(piece)
        for hunk in self._reworded:
            if not _size(hunk.there) and self._opens(hunk):
                start = hunk.here[0] if start == hunk.here[1] else start
            elif not _size(hunk.there) and end == hunk.here[0]:
                end = hunk.here[1]
        return self._here.characters((start, end))

    def _in_document(self, piece: Piece) -> Piece:
        counts, hunks = self._there.counts, self._hunks
        first, last = (counts[min(offset, len(counts) - 1)] for offset in piece)
        # An edge inside differing words moves outward, to take in all that the document has instead.
        start, end = first, last
        if index := bisect_right(hunks, first, key=lambda hunk: hunk.there[0]):
            here, there = hunks[index - 1]
            start = here[0] if first < there[1] else here[1] + first - there[1]
        if index := bisect_left(hunks, last, key=lambda hunk: hunk.there[0]):
            here, there = hunks[index - 1]
            end = here[1] + max(0, last - there[1])
        return start, end

    @cached_property
    def _hunks(self) -> list[_Hunk]:
        here, there = self._here, self._there
        if self.has_same_letters and not self._is_by_line:
            return []
        if self._is_by_line:
            return self._one_to_one(here.sentences, there.sentences)
        hunks = []
        for kind, a0, a1, b0, b1 in _matcher(
            here.keys(here.sentences), there.keys(there.sentences)
        ).get_opcodes():
            if kind == "replace":
                hunks += self._in_block(here.sentences[a0:a1], there.sentences[b0:b1])
            elif kind != "equal":
                hunks.append(_Hunk(_stretch(here.sentences, a0, a1), _stretch(there.sentences, b0, b1)))
        return hunks

    @cached_property
    def _reworded(self) -> list[_Hunk]:
        return [hunk for hunk in self._hunks if not (self._is_added(hunk) or self._is_lacking(hunk))]

    def _in_block(self, here: Sequence[Piece], there: Sequence[Piece]) -> list[_Hunk]:
        """Compares differing sentences. Those at either end that have no counterpart stay whole."""
        by_word = self._by_word(here, there)
        if len(here) == len(there):
            paired = self._one_to_one(here, there)
            return min(paired, by_word, key=lambda hunks: sum(_size(hunk.here) for hunk in hunks))
        if len(there) > len(here):
            first, end = _with_counterparts(there, [hunk.there for hunk in by_word], len(here))
            before = _Hunk(_stretch(here, 0, 0), _stretch(there, 0, first))
            after = _Hunk(_stretch(here, len(here), len(here)), _stretch(there, end, len(there)))
            there = there[first:end]
        else:
            first, end = _with_counterparts(here, [hunk.here for hunk in by_word], len(there))
            before = _Hunk(_stretch(here, 0, first), _stretch(there, 0, 0))
            after = _Hunk(_stretch(here, end, len(here)), _stretch(there, len(there), len(there)))
            here = here[first:end]
        inside = self._in_block(here, there) if len(here) == len(there) else self._by_word(here, there)
        return [hunk for hunk in (before, *inside, after) if _size(hunk.here) or _size(hunk.there)]

    def _one_to_one(self, here: Sequence[Piece], there: Sequence[Piece]) -> list[_Hunk]:
        return [
            hunk for ours, theirs in zip(here, there, strict=True) for hunk in self._by_word([ours], [theirs])
        ]

    def _by_word(self, here: Sequence[Piece], there: Sequence[Piece]) -> list[_Hunk]:
        if not self._differs(_Hunk(_stretch(here, 0, len(here)), _stretch(there, 0, len(there)))):
            return []
        ours, theirs = self._here.words(here), self._there.words(there)
        steps = _matcher(self._here.keys(ours), self._there.keys(theirs)).get_opcodes()
        hunks = (_Hunk(_stretch(ours, a0, a1), _stretch(theirs, b0, b1)) for _, a0, a1, b0, b1 in steps)
        return list(filter(self._differs, hunks))

    def _differs(self, hunk: _Hunk) -> bool:
        return self._here.letters[slice(*hunk.here)] != self._there.letters[slice(*hunk.there)]

    def _is_added(self, hunk: _Hunk) -> bool:
        return not _size(hunk.here) and self._is_whole(hunk)

    def _is_lacking(self, hunk: _Hunk) -> bool:
        return not _size(hunk.there) and self._is_whole(hunk)

    def _is_whole(self, hunk: _Hunk) -> bool:
        return self._here.breaks.issuperset(hunk.here) and self._there.breaks.issuperset(hunk.there)

    def _opens(self, hunk: _Hunk) -> bool:
        """Whether the differing words begin a sentence of the document."""
        return hunk.here[0] in self._here.breaks and (
            bool(_size(hunk.here)) or hunk.there[0] in self._there.breaks
        )

    def _closes(self, hunk: _Hunk) -> bool:
        return hunk.here[1] in self._here.breaks and (bool(_size(hunk.here)) or not self._opens(hunk))

    def _changed_letters(self, hunk: _Hunk) -> int:
        """Counts the letters that really differ, so that a typo weighs less than another word."""
        old, new = self._here.letters[slice(*hunk.here)], self._there.letters[slice(*hunk.there)]
        head = _alike(old, new)
        tail = _alike(old[head:][::-1], new[head:][::-1])
        return max(len(old), len(new)) - head - tail

    def _correction(self, hunk: _Hunk) -> Correction:
        here, there = self._here, self._there
        start, end = here.start(hunk.here[0]), here.end(hunk.here[1])
        first, last = there.start(hunk.there[0]), there.end(hunk.there[1])
        is_one_sided = not (_size(hunk.here) and _size(hunk.there))
        # Inside a sentence, the spaces beside the words change with them where only one text has any.
        earlier = here.end(hunk.here[0]), there.end(hunk.there[0])
        if not self._opens(hunk) and (is_one_sided or (earlier[0] == start) != (earlier[1] == first)):
            start, first = earlier
        later = here.start(hunk.here[1]), there.start(hunk.there[1])
        if not self._closes(hunk) and (is_one_sided or (later[0] == end) != (later[1] == last)):
            end, last = later
        new = regex.sub(r"\s+", " ", there.text[first:last])
        if start < end:
            return Correction(start, here.text[start:end], new)
        # An insertion takes in its neighbours, so that it falls inside its sentence and outside their spans.
        before = "" if self._opens(hunk) else here.text[start - 1]
        after = "" if self._closes(hunk) else here.text[start]
        return Correction(start - len(before), before + after, before + new + after)


def _with_counterparts(sentences: Sequence[Piece], differing: Sequence[Piece], least: int) -> Piece:
    """Returns the range of at least `least` sentences that is left without the lone ones at either end."""

    def shared(index: int) -> float:
        start, end = sentences[index]
        near = differing[slice(*token_range((start, end), differing))]
        return 1 - sum(min(end, last) - max(start, first) for first, last in near) / (end - start)

    first, end = 0, len(sentences)
    while end - first > least and min(shared(first), shared(end - 1)) < _ALONE:
        if shared(end - 1) <= shared(first):
            end -= 1
        else:
            first += 1
    return first, end


def _alike(old: str, new: str) -> int:
    """Returns the length of their common beginning."""
    return len(list(takewhile(bool, map(eq, old, new))))


def _matcher(old: Sequence[str], new: Sequence[str]) -> SequenceMatcher[str]:
    return SequenceMatcher(None, old, new, autojunk=len(new) > _FEW_PARTS)


def _stretch(pieces: Sequence[Piece], first: int, end: int) -> Piece:
    """Returns the letters of a range of adjoining pieces. An empty range gives the place where it lies."""
    if first < end:
        return pieces[first][0], pieces[end - 1][1]
    place = pieces[first][0] if first < len(pieces) else pieces[-1][1] if pieces else 0
    return place, place


def _size(piece: Piece) -> int:
    return piece[1] - piece[0]


def _lines(text: str) -> Span:
    return tuple(line.span() for line in regex.finditer(r"[^\n]+", text))
