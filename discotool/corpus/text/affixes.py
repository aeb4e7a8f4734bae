"""Connectives that the curators mark as a part of their word, such as Arabic و or Korean 지만.

The models and the word links know only whole words, so what they find is narrowed to such a part.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from discotool.corpus.text.characters import characters_in
from discotool.corpus.text.scripts import is_unspaced
from discotool.corpus.text.spans import Piece, Span, token_range
from discotool.corpus.text.spelling import entry_key

# One case may be a slip of the mouse.
_LEAST_CASES = 2


def word_cut_at(offset: int, words: Span, language: str) -> Piece | None:
    """Returns the word that `offset` lies inside. Without spaces, the edges of words are only a guess."""
    first, end = token_range((offset, offset), words)
    return words[first] if first < end and not is_unspaced(language) else None


def cuts_a_word(span: Span, words: Span, language: str) -> bool:
    for start, end in span:
        if word_cut_at(start, words, language) or word_cut_at(end, words, language):
            return True
    return False


class Marked(NamedTuple):
    """A piece of a connective, with what it leaves out of its first and its last word."""

    before: str
    part: str
    after: str


@dataclass(frozen=True, kw_only=True)
class Affixes:
    # Connectives that end inside a word, and those that begin inside one.
    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    # Connectives that are marked whole, though they begin or end like one of those.
    whole: tuple[str, ...] = ()

    @classmethod
    def learnt(cls, marked: Counter[Marked]) -> "Affixes":
        """Keeps each affix that was cut out of more different words than were marked whole with it."""
        whole = Counter[str]()
        cut = Counter[str]()
        prefixes: dict[str, Counter[str]] = defaultdict(Counter)
        suffixes: dict[str, Counter[str]] = defaultdict(Counter)
        for case, count in marked.items():
            words = "".join(case)
            if words == case.part:
                whole[entry_key(words)] += count
            elif not (case.before and case.after):
                cut[entry_key(words)] += count
                (prefixes if case.after else suffixes)[entry_key(case.part)][entry_key(words)] += count
        plain = {case.part for case in marked if 0 < whole[entry_key(case.part)] >= cut[entry_key(case.part)]}

        def is_usual(hosts: Counter[str], alone: Affixes) -> bool:
            uncut = {entry_key(words) for words in plain if alone._narrows(words)}
            return hosts.total() >= _LEAST_CASES and len(hosts) > len(uncut)

        first = sorted(key for key, hosts in prefixes.items() if is_usual(hosts, cls(prefixes=(key,))))
        last = sorted(key for key, hosts in suffixes.items() if is_usual(hosts, cls(suffixes=(key,))))
        usual = cls(prefixes=tuple(first), suffixes=tuple(last))
        exceptions = sorted({entry_key(words) for words in plain if usual._narrows(words)})
        return cls(prefixes=usual.prefixes, suffixes=usual.suffixes, whole=tuple(exceptions))

    @classmethod
    def from_json(cls, stored: Mapping[str, Iterable[str]]) -> "Affixes":
        return cls(**{name: tuple(map(str, stored.get(name, ()))) for name in cls.__dataclass_fields__})

    def __bool__(self) -> bool:
        return bool(self.prefixes or self.suffixes)

    def narrowed(self, span: Span, text: str) -> Span:
        """Returns a span of whole words with each piece cut down to its longest affix, if it has one."""
        if not self:
            return span
        return tuple(max(self._parts(piece, text), key=_length, default=piece) for piece in span)

    def _parts(self, piece: Piece, text: str) -> Iterator[Piece]:
        start, end = piece
        words = text[start:end].split()
        key = entry_key("".join(words))
        prefixes, suffixes, whole = self._keys
        if not words or key in whole or key in prefixes or key in suffixes:
            return
        for cut, _ in characters_in(text, (end - len(words[-1]), end))[1:]:
            if entry_key(text[start:cut]) in prefixes:
                yield start, cut
        for cut, _ in characters_in(text, (start, start + len(words[0])))[1:]:
            if entry_key(text[cut:end]) in suffixes:
                yield cut, end

    def _narrows(self, words: str) -> bool:
        return any(self._parts((0, len(words)), words))

    @cached_property
    def _keys(self) -> list[frozenset[str]]:
        return [frozenset(map(entry_key, texts)) for texts in (self.prefixes, self.suffixes, self.whole)]


NO_AFFIXES = Affixes()


def _length(piece: Piece) -> int:
    start, end = piece
    return end - start
