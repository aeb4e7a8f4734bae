"""Tentative proposals for words that have no other proposal: near misses, and a lexicon's entries."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.pairs.odds import EVEN, LEXICON_CHANCE
from discotool.corpus.relations.origins import LEXICON, NEAR_MISS
from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.spans import Piece, Span, char_span, span_text, token_range

_HIGHEST = EVEN - 0.01


class NearMiss(NamedTuple):
    """A connective that the tagger almost marked. It is stored with its first word; `words` is its length."""

    words: int
    type: str
    confidence: float
    ranking: Ranking


class Candidate(NamedTuple):
    span: Span
    type: str
    ranking: Ranking
    confidence: float
    origin: str


def candidates(
    text: str, tokens: Span, near_misses: Mapping[Piece, NearMiss], lexicon: Lexicon
) -> Iterator[Candidate]:
    """Yields one sentence's candidates in order of priority. Where two overlap, the first should be used."""
    for one in (*_near_misses(tokens, near_misses), *_entries(text, tokens, lexicon)):
        words = span_text(one.span, text)
        yield one._replace(ranking=lexicon.ranked(words, one.ranking))


def _near_misses(tokens: Span, near_misses: Mapping[Piece, NearMiss]) -> Iterable[Candidate]:
    for word, one in near_misses.items():
        first, end = token_range(word, tokens)
        if first < end:
            span = char_span([(first, min(len(tokens), first + one.words))], tokens)
            yield Candidate(span, one.type, one.ranking, min(one.confidence, _HIGHEST), NEAR_MISS)


def _entries(text: str, tokens: Span, lexicon: Lexicon) -> Iterable[Candidate]:
    words = [text[start:end] for start, end in tokens] if lexicon.entries else []
    for entry, ranges in lexicon.find(words):
        ranking = tuple((sense, round(1 / len(entry.senses), 3)) for sense in entry.senses)
        yield Candidate(char_span(ranges, tokens), EXPLICIT, ranking, LEXICON_CHANCE, LEXICON)
