"""Cuts text into sentences (sentencex) and words (ICU)."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import sentencex
from icu4py.breakers import WordBreaker

from discotool.corpus.text.documents import Sentence
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spans import Piece, Span, is_blank, token_range, trimmed

_SUPPLIED_TOKEN = re.compile(r"[^\s\ufeff]+")
_AROUND_COLON = re.compile(r"[:：]|[^:：]+")
_LINE_END = re.compile(r"\n")
_QUOTE = re.compile(r"""[\n"'“”„‘’«»「」()\[\]]|--""")
_LONG_SENTENCE = 70
_MARK = re.compile(r"[,.?!，。？！]")
_LONE_MARK = re.compile(r"(?<=\s)[,.?!，。？！]")


def looks_tokenized(text: str) -> bool:
    """True where spaces already set off the punctuation, as in TED-CDB and GDTB."""
    marks = len(_MARK.findall(text))
    return marks >= 3 and len(_LONE_MARK.findall(text)) > 0.6 * marks


def cut_words(text: str, piece: Piece, language: str, *, tokenized: bool = False) -> Span:
    if tokenized:
        return tuple(match.span() for match in _SUPPLIED_TOKEN.finditer(text, *piece))
    tokens: list[Piece] = []
    start = piece[0]
    # ICU's own offsets count UTF-16 units, so lengths are added up here.
    for word in WordBreaker(text[piece[0] : piece[1]], language):
        end = start + len(word)
        if word.isalnum() or word in ".,":
            tokens.append((start, end))
        elif word != " " and not is_blank(word):
            # ICU keeps "tip:bring" whole, but a colon can be an AltLex.
            tokens.extend(trimmed(part.span(), text) for part in _AROUND_COLON.finditer(text, start, end))
        start = end
    return tuple(token for token in tokens if token[0] < token[1])


def whole_sentence(text: str, piece: Piece, language: str, *, tokenized: bool = False) -> Sentence | None:
    """`piece` as one sentence, or None if it is blank."""
    tokens = cut_words(text, piece, language, tokenized=tokenized)
    return Sentence(tokens[0][0], tokens[-1][1], tokens) if tokens else None


def cut_text(text: str, language: str, *, tokenized: bool = False) -> list[Sentence]:
    tokenized = tokenized or looks_tokenized(text)
    sentences: list[Sentence] = []
    for start, end in _paragraphs(text, wrapped=not tokenized):
        tokens = cut_words(text, (start, end), language, tokenized=tokenized)
        sentences.extend(group_tokens(text, tokens, language))
    return sentences


def group_tokens(text: str, tokens: Sequence[Piece], language: str) -> Iterator[Sentence]:
    """Groups a run of tokens into sentences, never cutting a token."""
    for group in _groups(text, tokens, language, _LINE_END):
        # sentencex never cuts inside quotes, so one stray mark can swallow pages.
        parts = _groups(text, group, language, _QUOTE) if len(group) > _LONG_SENTENCE else [group]
        yield from (Sentence(part[0][0], part[-1][1], part) for part in parts)


def _groups(text: str, tokens: Sequence[Piece], language: str, hidden: re.Pattern[str]) -> list[Span]:
    if not tokens:
        return []
    offset = tokens[0][0]
    passage = hidden.sub(" ", text[offset : tokens[-1][1]])
    ends = {
        token_range((offset, offset + found["end_index"]), tokens)[1]
        for found in sentencex.get_sentence_boundaries(base_language(language), passage)
    }
    return [tuple(tokens[first:end]) for first, end in pairwise(sorted(ends | {0, len(tokens)}))]


def _paragraphs(text: str, *, wrapped: bool) -> Iterator[Piece]:
    """A line end closes a paragraph, unless the sentence plainly runs on."""
    start = 0
    for line_end in _LINE_END.finditer(text):
        at = line_end.start()
        before = text[max(start, at - 20) : at].rstrip(" \t")[-1:]
        after = text[at + 1 : at + 20].lstrip(" \t")[:1]
        runs_on = before.strip() and after.strip() and (after.islower() or before in ",，")
        if not (wrapped and runs_on):
            yield start, at
            start = at + 1
    yield start, len(text)
