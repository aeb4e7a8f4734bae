"""Divides the text of a multiword, such as Portuguese “do” for “de o”, between its words.

Each word is a token of the text. Only in a multiword with more words than letters do several words share one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from unicodedata import normalize

from discotool.corpus.text.sentences import Sentence

NO_SPACE = "SpaceAfter=No"


@dataclass(frozen=True, kw_only=True)
class _Multiword:
    # The indices of its words, end excluded.
    first: int
    end: int
    # Each word's letters in the text, or None if it has those of the word before.
    shares: Sequence[str | None]
    is_spaced: bool


def as_written(
    lines: Sequence[str], forms: Sequence[str], spaced: Sequence[bool]
) -> tuple[list[str], list[bool]]:
    """Returns each token's letters in the text, and whether a space follows it."""
    parts = list(forms)
    spaces = list(spaced)
    for multiword in reversed(list(_multiwords(lines))):
        shares = [share for share in multiword.shares if share is not None]
        parts[multiword.first : multiword.end] = shares
        spaces[multiword.first : multiword.end] = [False] * (len(shares) - 1) + [multiword.is_spaced]
    return parts, spaces


def token_of_each_word(lines: Sequence[str], token_count: int) -> list[int]:
    """Returns the index of the token that each word of `lines` lies in."""
    begins_token = [True for line in lines if _is_word(line)]
    if len(begins_token) > token_count:
        for multiword in _multiwords(lines):
            begins_token[multiword.first : multiword.end] = [share is not None for share in multiword.shares]
    if sum(begins_token) != token_count:
        return list(range(token_count))
    return [count - 1 for count in accumulate(map(int, begins_token))]


def by_word(sentence: Sentence) -> Sentence:
    """Returns the sentence with a token for each word of its lines, so that a shared token is repeated."""
    if not sentence.lines:
        return sentence
    indices = token_of_each_word(sentence.lines, len(sentence.tokens))
    return replace(sentence, tokens=tuple(sentence.tokens[index] for index in indices))


def inner_words(lines: Sequence[str]) -> set[int]:
    """Returns the indices of the words that go on with a multiword."""
    return {word for multiword in _multiwords(lines) for word in range(multiword.first + 1, multiword.end)}


def _is_word(line: str) -> bool:
    return line.partition("\t")[0].isdigit()


def _multiwords(lines: Sequence[str]) -> Iterator[_Multiword]:
    rows = [row for row, line in enumerate(lines) if _is_word(line)]
    end = 0
    for first, row in enumerate(rows):
        low, dash, high = lines[row - 1].partition("\t")[0].partition("-")
        if not (row and first >= end and dash and low.isdigit() and high.isdigit()):
            continue
        size = int(high) - int(low) + 1
        if not 0 < size <= len(rows) - first:
            continue
        columns = lines[row - 1].split("\t")
        forms = [lines[word_row].split("\t")[1] for word_row in rows[first : first + size]]
        if shares := _shares(columns[1], forms):
            end = first + size
            yield _Multiword(first=first, end=end, shares=shares, is_spaced=NO_SPACE not in columns[9])


def _shares(written: str, forms: Sequence[str]) -> Sequence[str | None]:
    """Divides `written` into one part per form. Returns nothing if it is masked or is not one word."""
    if not written.strip("_") or written.split() != [written]:
        return []
    # “à” stands for “a a”, so it is decomposed and the second word gets the accent.
    rest = written if len(written) >= len(forms) else normalize("NFD", written)
    if len(rest) < len(forms):
        # Connectives are mostly prefixes or suffixes, so the words in the middle are those that share.
        kept = max(1, len(written) - 1)
        return [*written[:kept], *[None] * (len(forms) - len(written)), *written[kept:]]
    shares = []
    for number, form in enumerate(forms[:-1], start=1):
        later = forms[number:]
        size = len(form) if rest.lower().startswith(form.lower()) else len(rest) - sum(map(len, later))
        size = max(1, min(size, len(rest) - len(later)))
        shares.append(rest[:size])
        rest = rest[size:]
    return [*shares, rest]
