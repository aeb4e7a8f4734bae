"""Recognises text that has one word to a line, with its annotations in columns, as CoNLL files have."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import regex

_FEWEST_ROWS, _FEWEST_OTHER_TAGS = 3, 3
# In characters, for the median of a column of words.
_LONGEST_WORD = 15
# An empty field, a BIO tag, or a part of speech of Universal Dependencies or the Penn Treebank.
_TAG = re.compile(
    r"_|O|[BIESLU]-[A-Za-z]\S*"
    r"|ADJ|ADP|ADV|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SYM|VERB"
    r"|CC|CD|[PW]?DT|EX|IN|JJ[RS]?|MD|NNP?S?|POS|(?:PRP|WP)\$?|W?RB[RS]?|RP|TO|UH|VB[DGNPZ]?"
)
# Other sets of tags are mostly written in capitals.
_OTHER_TAG = re.compile(r"[A-Z]{2}[!-~]*")
_NUMBER = re.compile(r"\d{1,9}(?:[-.]\d{1,9})?")
_PUNCTUATION = regex.compile(r"[\p{P}$`]+")
# Two words, or a word with its punctuation. A script without spaces shows its sentences only by the latter.
_SENTENCE = regex.compile(r"\S\s+\S|[\p{L}\p{M}](?:[.,?!]$|(?![!-~])\p{Terminal_Punctuation})")

_Column = Sequence[str]


def are_columns(lines: Sequence[str]) -> bool:
    """Whether the lines, of which none is empty or a comment, hold a word each, with tags or a number."""
    if len(lines) < _FEWEST_ROWS:
        return False
    for separator in ("\t", None, ",", ";"):
        columns = _columns([line.split(separator) for line in lines])
        words = next((index for index, column in enumerate(columns) if _has_words(column)), None)
        if words is None or median(map(len, columns[words])) > _LONGEST_WORD:
            continue
        if any(_has_tags(column, _TAG) for column in columns[words + 1 :]):
            return True
        # Prose has no tabs between its words, so weaker signs are enough there.
        if separator == "\t" and (
            any(map(_has_other_tags, columns[words + 1 :]))
            or (any(map(_counts_up, columns[:words])) and _has_punctuation(columns[words]))
        ):
            return True
    return False


def _columns(rows: Sequence[Sequence[str]]) -> list[_Column]:
    """Returns the columns that nearly all rows have, or none if the cells are sentences."""
    width = sorted(map(len, rows))[len(rows) // 10]
    if width < 2 or 2 * sum(any(map(_SENTENCE.search, row)) for row in rows) > len(rows):
        return []
    return [[_unquoted(row[index].strip()) for row in rows if len(row) >= width] for index in range(width)]


def _unquoted(cell: str) -> str:
    """Returns the cell without the quotation marks that a spreadsheet may put around it."""
    return cell[1:-1] if len(cell) > 2 and cell[0] == cell[-1] == '"' else cell


def _has_words(column: _Column) -> bool:
    """Whether the cells are neither numbers nor a name that many rows repeat, such as their document's."""
    repeats = sum(cell == following for cell, following in pairwise(column))
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in column)
    return 2 * max(repeats, numbers) < len(column)


def _has_tags(column: _Column, tag: re.Pattern[str]) -> bool:
    # A punctuation mark is often its own tag.
    cells = [cell for cell in column if tag.fullmatch(cell) or not _PUNCTUATION.fullmatch(cell)]
    tags = sum(bool(tag.fullmatch(cell)) for cell in cells)
    return 2 * tags > len(column) and 4 * tags >= 3 * len(cells)


def _has_other_tags(column: _Column) -> bool:
    return len(set(column)) >= _FEWEST_OTHER_TAGS and _has_tags(column, _OTHER_TAG)


def _counts_up(column: _Column) -> bool:
    numbers = [int(cell) for cell in column if cell.isdecimal() and _NUMBER.fullmatch(cell)]
    return 2 * sum(following == number + 1 for number, following in pairwise(numbers)) > len(column)


def _has_punctuation(words: _Column) -> bool:
    """Whether punctuation marks stand alone about as often as in running text that is cut into tokens."""
    return 25 * sum(bool(_PUNCTUATION.fullmatch(word)) for word in words) >= len(words)
