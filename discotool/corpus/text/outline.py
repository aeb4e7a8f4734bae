"""The units that an annotator moves by and builds arguments from: words, clauses and sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from discotool.corpus.text.languages import base_language
from discotool.corpus.text.punctuation import Pause, pause_of
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import JOINERS, Piece, Span, is_blank, token_range

# Such as (Applause), [Music] or （笑声）.
MARK = re.compile(r"[(（\[【][^()（）\[\]【】\n]{1,40}[)）\]】]|♪[^♪\n]*♪|[♪♫]")

_CLAUSE_BREAKS = frozenset(",，;；:：—–،؛")
# Besides the marks that make a pause: dashes, and what is typed for a danda or an Ethiopic full stop.
_EDGE = frozenset("—–-|፡")
_OPENERS = {"”": "“", "“": "„", "’": "‘", "»": "«", "」": "「", ")": "(", "）": "（", '"': '"'}
_CLOSERS = {opener: closer for closer, opener in _OPENERS.items()}
# In these languages commas separate whole clauses, between which TED-CDB looks for a relation.
_COMMA_CLAUSE_LANGUAGES = ("zh", "yue")


def _is_edge(character: str) -> bool:
    """Whether the character is left out at the edge of an argument."""
    return character in _EDGE or pause_of(character) != Pause.NONE or is_blank(character)


@dataclass(frozen=True)
class Gap:
    """The place between two sentences, or two comma clauses, where a relation may hold."""

    before: Piece
    after: Piece
    between_sentences: bool

    @property
    def extent(self) -> Piece:
        return self.before[1], self.after[0]


class Outline:
    def __init__(self, text: str, language: str, sentences: Sequence[Sentence]) -> None:
        self.text, self.language, self.sentences = text, language, sentences
        self.extents = tuple(sentence.extent for sentence in sentences)

    @cached_property
    def words(self) -> Span:
        text = self.text
        return tuple([t for s in self.sentences for t in s.tokens if not is_blank(text[t[0] : t[1]])])

    @cached_property
    def statements(self) -> Span:
        """Returns the sentences without closing punctuation or marks such as (Applause).

        Sentences with nothing else are dropped.
        """
        return tuple(filter(None, (self.content(self._unmarked(extent)) for extent in self.extents)))

    @cached_property
    def clauses(self) -> Span:
        return tuple(clause for statement in self.statements for clause in self._cut(statement))

    @cached_property
    def has_comma_gaps(self) -> bool:
        return base_language(self.language) in _COMMA_CLAUSE_LANGUAGES

    @cached_property
    def gaps(self) -> list[Gap]:
        gaps = [Gap(before, after, True) for before, after in pairwise(self.statements)]
        if self.has_comma_gaps:
            for statement in self.statements:
                gaps += [Gap(before, after, False) for before, after in pairwise(self.clauses_in(statement))]
        return sorted(gaps, key=lambda gap: gap.after[0])

    def clauses_in(self, piece: Piece) -> Span:
        return self.clauses[slice(*token_range(piece, self.clauses))]

    def statements_in(self, piece: Piece) -> Span:
        return self.statements[slice(*token_range(piece, self.statements))]

    def words_in(self, piece: Piece) -> Span:
        return self.words[slice(*token_range(piece, self.words))]

    def sentence_index(self, offset: int) -> int:
        """Returns the index of the sentence at `offset`, else of the next sentence, else of the last."""
        return min(token_range((offset, offset + 1), self.extents)[0], len(self.extents) - 1)

    def content(self, piece: Piece) -> Piece | None:
        """Trims the punctuation and unpaired quotes at the edges of `piece`. None if nothing is left."""
        start, end = piece[0], min(piece[1], len(self.text))
        while start < end:
            first, last = self.text[start], self.text[end - 1]
            if _is_edge(first) or self._unpaired(first, start + 1, end, _CLOSERS):
                start += 1
            elif _is_edge(last) or self._unpaired(last, start, end - 1, _OPENERS):
                end -= 1
            else:
                # The last letter keeps its joiner.
                while end < min(piece[1], len(self.text)) and self.text[end] in JOINERS:
                    end += 1
                return (start, end) if any(map(str.isalnum, self.text[start:end])) else None
        return None

    def _unpaired(self, character: str, start: int, end: int, partners: dict[str, str]) -> bool:
        if character in partners:
            return self.text.find(partners[character], start, end) < 0
        return character in _OPENERS or character in _CLOSERS

    def _unmarked(self, extent: Piece) -> Piece:
        start, end = extent
        marks = [mark.span() for mark in MARK.finditer(self.text, start, end)]
        for first, last in marks:
            if not self.content((start, first)):
                start = last
        for first, last in reversed(marks):
            # Before the full stop, brackets are part of the sentence.
            if first >= start and is_blank(self.text[last:end]):
                end = first
        return start, end

    def _cut(self, statement: Piece) -> Iterator[Piece]:
        start = statement[0]
        for first, last in (*self.words_in(statement), (statement[1], statement[1])):
            word = self.text[first:last]
            if _CLAUSE_BREAKS.issuperset(word) or self.text.startswith("--", first):
                if clause := self.content((start, first)):
                    yield clause
                start = last
