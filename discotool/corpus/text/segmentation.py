"""Cuts text into sentences and words. ICU finds the words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex
from icu4py.breakers import WordBreaker

from discotool.corpus.text.conventions import conventions_of, with_standard_marks
from discotool.corpus.text.paragraphs import paragraphs
from discotool.corpus.text.punctuation import Pause, pause_of
from discotool.corpus.text.sentence_ends import AT_END, sentence_ends
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Span, is_blank, token_range, trimmed

# In tokens. The models' time and memory grow faster than a sentence's length.
LONGEST_SENTENCE = 200
# Anything longer is not really one sentence, and is cut into parts of this size for a person to review.
_LONGEST_PART = 80

_SUPPLIED_TOKEN = re.compile(r"[^\s\ufeff]+")
_AROUND_COLON = regex.compile(r"[:：]\p{M}*|[^:：]+")
_MARK = re.compile(r"[,.?!，。？！]")
_LONE_MARK = re.compile(r"(?<=\s)[,.?!，。？！]")


def looks_tokenized(text: str) -> bool:
    """Whether spaces already set off the punctuation, as in TED-CDB and GDTB."""
    marks = len(_MARK.findall(text))
    return marks >= 3 and len(_LONE_MARK.findall(text)) > 0.6 * marks


def cut_words(text: str, piece: Piece, language: str, *, tokenized: bool = False) -> Span:
    if tokenized:
        return tuple(match.span() for match in _SUPPLIED_TOKEN.finditer(text, *piece))
    tokens: list[Piece] = []
    conventions = conventions_of(language)
    start, elided = piece[0], conventions.elided
    # ICU's own offsets count UTF-16 units, so lengths are added up here.
    for word in WordBreaker(text[piece[0] : piece[1]], language):
        end = start + len(word)
        while elided and (found := elided.match(text, start, end)):
            tokens.append(found.span())
            start = found.end()
        if word.isalnum() or word in ".," or _is_plain(word):
            tokens.append((start, end))
        elif word != " " and not is_blank(word):
            # ICU keeps "tip:bring" whole, but a colon can be an AltLex.
            tokens.extend(trimmed(part.span(), text) for part in _AROUND_COLON.finditer(text, start, end))
        start = end
    if conventions.unbroken:
        tokens = _rejoined(tokens, [found.span() for found in conventions.unbroken.finditer(text, *piece)])
    return tuple(token for token in tokens if token[0] < token[1])


def _is_plain(word: str) -> bool:
    """Whether the word has no space, invisible character or colon, and so stays as ICU cut it."""
    return word.isprintable() and " " not in word and ":" not in word and "：" not in word


def _rejoined(tokens: list[Piece], unbroken: Sequence[Piece]) -> list[Piece]:
    """Joins the tokens that meet inside one of the `unbroken` stretches."""
    if not unbroken:
        return tokens
    inside = {offset for start, end in unbroken for offset in range(start + 1, end)}
    joined: list[Piece] = []
    for start, end in tokens:
        if joined and start in inside:
            joined[-1] = joined[-1][0], end
        else:
            joined.append((start, end))
    return joined


def whole_sentence(text: str, piece: Piece, language: str, *, tokenized: bool = False) -> Sentence | None:
    """Returns `piece` as one sentence, or None if it is blank."""
    tokens = cut_words(text, piece, language, tokenized=tokenized)
    return Sentence(tokens[0][0], tokens[-1][1], tokens) if tokens else None


def cut_text(text: str, language: str, *, tokenized: bool = False) -> list[Sentence]:
    tokenized = tokenized or looks_tokenized(text)
    sentences: list[Sentence] = []
    for paragraph in paragraphs(with_standard_marks(text, language), may_wrap=not tokenized):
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
        for part in _short_enough(text, tuple(tokens[first:end]), language):
            yield Sentence(part[0][0], part[-1][1], part)


def forced_breaks(text: str, sentences: Sequence[Sentence], language: str = "und") -> int:
    """Counts the sentence breaks that were made only because a sentence would be too long."""
    return sum(
        min(len(sentence.tokens), len(other.tokens)) >= _LONGEST_PART // 4
        and "\n" not in text[sentence.end : other.start]
        and not AT_END.search(text, sentence.start, sentence.end)
        and sentence.end - sentence.start not in sentence_ends(text[sentence.start : other.end], language)
        for sentence, other in pairwise(sentences)
    )


def _short_enough(text: str, tokens: Span, language: str, most: int = LONGEST_SENTENCE) -> Iterator[Span]:
    if len(tokens) <= most:
        yield tokens
        return

    def badness(index: int) -> tuple[int, int]:
        word = with_standard_marks(text[slice(*tokens[index - 1])], language)
        rank = pause_of(word) if len(word) == 1 else Pause.NONE
        return rank, abs(2 * index - len(tokens))

    at = min(range(len(tokens) // 4, len(tokens) * 3 // 4), key=badness)
    yield from _short_enough(text, tokens[:at], language, _LONGEST_PART)
    yield from _short_enough(text, tokens[at:], language, _LONGEST_PART)
