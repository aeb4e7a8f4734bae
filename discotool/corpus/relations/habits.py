"""How an annotator tends to draw arguments: at which edges, how long, and without which words."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from discotool.corpus.relations.connective_lists import starter_keys
from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.characters import is_word_character
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import entry_key

# How many of the annotator's latest relations make up their habits.
REMEMBERED = 200

# Punctuation stands in for sentences and words, so that other documents need not be loaded with theirs.
_STOP = re.compile(r"[.!?…؟।]+(?!\w)|[。！？\n]")
_BREAK = re.compile(r"[,，;；:：—–،؛]|--")
_WORD = regex.compile(r"[\u3400-\u9fff]{1,2}|\w+")
_LONGEST_WORD = 30
# Each is added to a count of cases, so that a few cases do not make a habit.
_DOUBT = 10
_DOUBT_FOR_LEADING = 2
_DOUBT_FOR_WORD = 1


@dataclass(frozen=True, kw_only=True)
class Layout:
    """How two arguments lie in their text, in terms that hold for other relations too."""

    # What lies at each of the four edges, and how many sentences and clauses each argument has.
    edges: tuple[Hashable, ...]
    sizes: tuple[Hashable, ...]
    # The earlier argument's first word, and the word before that in the same sentence, if any.
    first_word: str
    word_before: str
    # 1 if the earlier argument opens with another connective, -1 if it begins right after one, else 0.
    leading: int


class HabitClues(NamedTuple):
    """How well a layout agrees with the habits. Each clue is 0 where there are none."""

    usual_edges: float
    usual_sizes: float
    usual_leading_connective: float
    usual_first_word: float


class Habits:
    def __init__(self, layouts: Sequence[Layout]) -> None:
        """Counts the latest of `layouts`, which come oldest first."""
        layouts = layouts[-REMEMBERED:]
        self._total = len(layouts)
        self._edges = Counter(edge for layout in layouts for edge in layout.edges)
        self._sizes = Counter(size for layout in layouts for size in layout.sizes)
        leading = [layout.leading for layout in layouts if layout.leading]
        self._leading = sum(leading) / (len(leading) + _DOUBT_FOR_LEADING)
        taken = Counter(layout.first_word for layout in layouts)
        left = Counter(layout.word_before for layout in layouts)
        # From -1 for a word that is always left out at an argument's start, to 1 for one always taken in.
        self._words = {
            word: (taken[word] - left[word]) / (taken[word] + left[word] + _DOUBT_FOR_WORD)
            for word in (*taken, *left)
            if word
        }

    def clues(self, layout: Layout) -> HabitClues:
        cases = self._total + _DOUBT
        return HabitClues(
            usual_edges=sum(map(self._edges.__getitem__, layout.edges)) / cases,
            usual_sizes=sum(map(self._sizes.__getitem__, layout.sizes)) / cases,
            usual_leading_connective=self._leading * layout.leading,
            usual_first_word=self._words.get(layout.first_word, 0) - self._words.get(layout.word_before, 0),
        )


def layout_of(signal: Span, arguments: tuple[Piece, Piece], text: str, language: str) -> Layout:
    """Returns the layout of a signal's arguments, each given from its start to its end."""
    earlier, later = sorted(bare(argument, text, signal) for argument in arguments)
    between = bare((earlier[1], later[0]), text, signal)
    in_two_sentences = bool(_STOP.search(text, earlier[1], later[0]))
    before = _beyond(earlier[0], -1, text, signal, language)
    first_word = _word(text[earlier[0] : earlier[0] + _LONGEST_WORD], language)
    connectives = starter_keys(language)
    return Layout(
        edges=(
            ("adjacent", between[0] >= between[1]),
            ("earlier start", before.boundary, in_two_sentences),
            ("earlier end", _beyond(earlier[1], 1, text, signal, language).boundary, in_two_sentences),
            ("later start", _beyond(later[0], -1, text, signal, language).boundary),
            ("later end", _beyond(later[1], 1, text, signal, language).boundary, in_two_sentences),
        ),
        sizes=(
            ("earlier sentences", min(2, len(_STOP.findall(text, *earlier))), in_two_sentences),
            ("later sentences", min(1, len(_STOP.findall(text, *later)))),
            ("earlier clauses", min(2, len(_BREAK.findall(text, *earlier))), in_two_sentences),
            ("later clauses", min(2, len(_BREAK.findall(text, *later))), in_two_sentences),
        ),
        first_word=first_word,
        word_before=before.word,
        leading=-1 if before.word in connectives else int(first_word in connectives),
    )


def extents_of(relation: Relation) -> tuple[Piece, Piece]:
    """Returns Arg1 and Arg2, each from its start to its end, as the model gives its candidates."""
    return (relation.arg1[0][0], relation.arg1[-1][1]), (relation.arg2[0][0], relation.arg2[-1][1])


def bare(piece: Piece, text: str, signals: Span) -> Piece:
    """Returns `piece` without the punctuation and the `signals` at its edges, on which conventions differ."""
    start = min(piece[0], len(text))
    end = min(piece[1], len(text))
    while start < end and _is_skipped(start, text, signals):
        start += 1
    while start < end and _is_skipped(end - 1, text, signals):
        end -= 1
    return start, end


class _Beyond(NamedTuple):
    # The kind of boundary that an edge lies at, and the next word of its sentence.
    boundary: str
    word: str = ""


def _beyond(edge: int, step: int, text: str, signal: Span, language: str) -> _Beyond:
    """Returns what lies before an edge if `step` is -1, or after it if 1, looking past the signal."""
    at = min(edge, edge + step)
    while 0 <= at < len(text) and _is_skipped(at, text, signal):
        at += step
    if not 0 <= at < len(text):
        return _Beyond("sentence")
    passed = text[edge:at] if step > 0 else text[at + 1 : edge]
    marks = "".join(character for character in passed if not is_word_character(character))
    if _STOP.search(marks):
        return _Beyond("sentence")
    if step > 0:
        word = _word(text[at : at + _LONGEST_WORD], language)
    else:
        word = _word(text[max(0, at - _LONGEST_WORD) : at + 1], language, step=-1)
    return _Beyond("clause" if _BREAK.search(marks) else "word", word)


def _word(text: str, language: str, *, step: int = 1) -> str:
    """Returns the word that `text` begins with, or if `step` is -1, ends with."""
    found = _WORD.match(text[::step])
    return entry_key(found[0][::step], language) if found else ""


def _is_skipped(offset: int, text: str, signals: Span) -> bool:
    return not is_word_character(text[offset]) or any(start <= offset < end for start, end in signals)
