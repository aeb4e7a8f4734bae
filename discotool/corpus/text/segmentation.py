"""Cuts text into sentences and words. ICU finds the words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from icu4py.breakers import WordBreaker

from discotool.corpus.text.languages import base_language
from discotool.corpus.text.paragraphs import paragraphs
from discotool.corpus.text.sentence_ends import AT_END, sentence_ends
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, is_blank, token_range, trimmed

# In tokens. The models' time and memory grow faster than a sentence's length.
LONGEST_SENTENCE = 200
# Anything longer is not really one sentence, and is cut into parts of this size for a person to review.
_LONGEST_PART = 80

_SUPPLIED_TOKEN = re.compile(r"[^\s\ufeff]+")
_AROUND_COLON = re.compile(r"[:：]|[^:：]+")
# A word that has lost its vowel before the next. “aujourd'hui” and “quelqu'un” are whole words.
_ELIDED = {
    "fr": re.compile(r"(?i)(?:[cçdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’ʼ](?=\w)"),
    "it": re.compile(r"[^\W\d]+['’ʼ](?=\w)"),
    "ca": re.compile(r"(?i)[dlmnst]['’ʼ](?=\w)"),
}
_MARK = re.compile(r"[,.?!，。？！]")
_LONE_MARK = re.compile(r"(?<=\s)[,.?!，。？！]")
# Where to cut a sentence that is too long, the best place first.
_PAUSES = ".?!…。？！", ";；", ":：", ",，、،"


def looks_tokenized(text: str) -> bool:
    """Whether spaces already set off the punctuation, as in TED-CDB and GDTB."""
    marks = len(_MARK.findall(text))
    return marks >= 3 and len(_LONE_MARK.findall(text)) > 0.6 * marks


def cut_words(text: str, piece: Piece, language: str, *, tokenized: bool = False) -> Span:
    if tokenized:
        return tuple(match.span() for match in _SUPPLIED_TOKEN.finditer(text, *piece))
    tokens: list[Piece] = []
    start, elided = piece[0], _ELIDED.get(base_language(language))
    # ICU's own offsets count UTF-16 units, so lengths are added up here.
    for word in WordBreaker(text[piece[0] : piece[1]], language):
        end = start + len(word)
        while elided and (found := elided.match(text, start, end)):
            tokens.append(found.span())
            start = found.end()
        if word.isalnum() or word in ".,":
            tokens.append((start, end))
        elif word != " " and not is_blank(word):
            # ICU keeps "tip:bring" whole, but a colon can be an AltLex.
            tokens.extend(trimmed(part.span(), text) for part in _AROUND_COLON.finditer(text, start, end))
        start = end
    return tuple(token for token in tokens if token[0] < token[1])


def whole_sentence(text: str, piece: Piece, language: str, *, tokenized: bool = False) -> Sentence | None:
    """Returns `piece` as one sentence, or None if it is blank."""
    tokens = cut_words(text, piece, language, tokenized=tokenized)
    return Sentence(tokens[0][0], tokens[-1][1], tokens) if tokens else None


def cut_text(text: str, language: str, *, tokenized: bool = False) -> list[Sentence]:
    tokenized = tokenized or looks_tokenized(text)
    sentences: list[Sentence] = []
    for paragraph in paragraphs(text, may_wrap=not tokenized):
        tokens = cut_words(text, paragraph, language, tokenized=tokenized)
        sentences.extend(group_tokens(text, tokens, language))
    return sentences


def group_tokens(text: str, tokens: Sequence[Piece], language: str) -> Iterator[Sentence]:
    """Groups a run of tokens into sentences, never cutting a token."""
    if not tokens:
        return
    start = tokens[0][0]
    found = sentence_ends(text[start : tokens[-1][1]], language)
    ends = {token_range((start, start + end), tokens)[1] for end in found}
    for first, end in pairwise(sorted(ends | {0, len(tokens)})):
        for part in _short_enough(text, tuple(tokens[first:end])):
            yield Sentence(part[0][0], part[-1][1], part)


def forced_breaks(text: str, sentences: Sequence[Sentence]) -> int:
    """Counts the sentence breaks that were made only because a sentence would be too long."""
    return sum(
        min(len(sentence.tokens), len(other.tokens)) >= _LONGEST_PART // 4
        and "\n" not in text[sentence.end : other.start]
        and not AT_END.search(text, sentence.start, sentence.end)
        for sentence, other in pairwise(sentences)
    )


def _short_enough(text: str, tokens: Span, most: int = LONGEST_SENTENCE) -> Iterator[Span]:
    if len(tokens) <= most:
        yield tokens
        return

    def badness(index: int) -> tuple[int, int]:
        word = text[slice(*tokens[index - 1])]
        rank = next((n for n, marks in enumerate(_PAUSES) if word in marks), len(_PAUSES))
        return rank, abs(2 * index - len(tokens))

    at = min(range(len(tokens) // 4, len(tokens) * 3 // 4), key=badness)
    yield from _short_enough(text, tokens[:at], _LONGEST_PART)
    yield from _short_enough(text, tokens[at:], _LONGEST_PART)
