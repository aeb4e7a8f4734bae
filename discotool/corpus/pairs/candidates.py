"""Tentative proposals for words that have no other proposal: near misses, and a lexicon's entries."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from discotool.corpus.lexicon.entries import Lexicon
from discotool.corpus.pairs.odds import EVEN, LEXICON_CHANCE
from discotool.corpus.pairs.pair import Mark
from discotool.corpus.relations.origins import LEXICON, NEAR_MISS, State
from discotool.corpus.relations.relation import EXPLICIT
from discotool.corpus.relations.senses import Ranking
from discotool.corpus.text.spans import Piece, Span, char_span, token_range

_HIGHEST = EVEN - 0.01


class NearMiss(NamedTuple):
    """A connective that the tagger almost marked. It is stored with its first word; `words` is its length."""

    words: int
    type: str
    confidence: float
    ranking: Ranking


def near_miss_marks(side: int, tokens: Span, near_misses: Mapping[Piece, NearMiss]) -> Iterator[Mark]:
    for word, near_miss in near_misses.items():
        first, end = token_range(word, tokens)
        if first < end:
            yield Mark(
                side=side,
                span=char_span([(first, min(len(tokens), first + near_miss.words))], tokens),
                state=State.SUGGESTED,
                type=near_miss.type,
                ranking=near_miss.ranking,
                confidence=min(near_miss.confidence, _HIGHEST),
                origin=NEAR_MISS,
            )


def lexicon_marks(side: int, text: str, tokens: Span, lexicon: Lexicon) -> Iterator[Mark]:
    """Yields the entries that occur in one sentence. Where two overlap, the first should be used."""
    if not lexicon.entries:
        return
    for entry, ranges in lexicon.find([text[start:end] for start, end in tokens]):
        yield Mark(
            side=side,
            span=char_span(ranges, tokens),
            state=State.SUGGESTED,
            type=EXPLICIT,
            ranking=tuple((sense, round(1 / len(entry.senses), 3)) for sense in entry.senses),
            confidence=LEXICON_CHANCE,
            origin=LEXICON,
        )
