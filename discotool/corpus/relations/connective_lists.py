"""Lists of connectives: what may enter one, and finding its entries in a sentence."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

import regex

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spans import Piece
from discotool.corpus.text.spelling import entry_key, usual_spellings
from discotool.corpus.text.variants import is_inflected, suffix_forms

STARTER_LISTS = RESOURCES / "starters" / "connectives.json"

# A Turkish suffix is marked as its whole word.
TURKISH_CONVERB = re.compile(rf"\w{{2,}}({'|'.join(suffix_forms('tr'))})")
# Words between any punctuation that a span took in by mistake. An apostrophe belongs to its word.
_WORDS = regex.compile(r"\P{L}*?(['’‘]?\p{L}[\p{L}\p{M}\p{Cf} ,.'’-]*?)[^\p{L}\p{M}'’]*")
# A word that is new to the list must be at least this share of all that were accepted, or of all found.
_LEAST_SHARE = 1 / 2000
# In the starters' corpora: the share of a word's occurrences that must be tagged, as Explicit or as AltLex.
_LEAST_EXPLICIT, _LEAST_ALTLEX = 0.03, 0.5
# A word that is Explicit so often is listed, however common it is otherwise.
_OFTEN = 10


class ConnectiveList:
    """Finds its entries as runs of whole words, in any spelling, wherever an entry is cut into words."""

    def __init__(self, entries: Iterable[str], language: str = "") -> None:
        self._language = language
        self._entries = {entry_key(entry, language) for entry in entries}
        self._beginnings = {entry[:end] for entry in self._entries for end in range(1, len(entry) + 1)}

    def candidates(self, words: Sequence[str]) -> Iterator[Piece]:
        keys = [entry_key(word, self._language) for word in words]
        for first in [index for index, key in enumerate(keys) if key in self._beginnings]:
            run = ""
            for end, key in enumerate(keys[first : first + 12], start=first + 1):
                if (run := run + key) not in self._beginnings:
                    break
                if run in self._entries and key:
                    yield first, end


def induced_entries(language: str, accepted: Counter[str], found: Counter[str]) -> list[str]:
    """Builds a list from the starter's and the `accepted` and `found` counts, the most frequent first."""
    counts = _starter_counts(base_language(language)).copy()
    # Words keep the spelling that they are first listed in.
    spellings = usual_spellings(counts, language)
    for pieces, least in ((accepted, 1), (found, 2)):
        needed = max(least, pieces.total() * _LEAST_SHARE)
        words = _without_punctuation(pieces)
        spellings = usual_spellings(words, language) | spellings
        by_spelling = Counter[str]()
        for entry, count in words.items():
            by_spelling[spellings[entry_key(entry, language)]] += count
        for entry, count in by_spelling.items():
            if count >= needed or entry in counts:
                counts[entry] += count
    return [entry for entry, count in counts.most_common() if count > 1 or not is_inflected(entry, language)]


def corpus_counts(
    sentences: Iterable[Sequence[str]], *, explicit: Counter[str], altlex: Counter[str], found: Counter[str]
) -> dict[str, int]:
    """Returns a starter's list, from the pieces that are tagged in `sentences` and those `found` elsewhere.

    Words that are seldom connectives are left out: a few slips would list “on”, and any phrase can be an
    AltLex. An AltLex or a found word counts half, so it must occur twice.
    """
    explicit, altlex, found = map(_without_punctuation, (explicit, altlex, found))
    tagged = explicit + altlex
    finder = ConnectiveList(tagged)
    occurrences = Counter(
        entry_key("".join(words[first:end])) for words in sentences for first, end in finder.candidates(words)
    )
    halves = found.copy()
    for entry, count in tagged.items():
        least = _LEAST_EXPLICIT if explicit[entry] else _LEAST_ALTLEX
        if explicit[entry] >= _OFTEN or count >= least * occurrences[entry_key(entry)]:
            halves[entry] += 2 * explicit[entry] + altlex[entry]
    return {entry: count // 2 for entry, count in sorted(halves.items()) if count > 1}


def _without_punctuation(pieces: Counter[str]) -> Counter[str]:
    """Trims each piece to its words, and leaves out those that are not made of words."""
    counts = Counter[str]()
    for piece, count in pieces.items():
        if words := _WORDS.fullmatch(" ".join(piece.split())):
            counts[words[1]] += count
    return counts


@cache
def starter_keys(language: str) -> frozenset[str]:
    return frozenset(entry_key(entry, language) for entry in induced_entries(language, Counter(), Counter()))


@cache
def _starter_counts(language: str) -> Counter[str]:
    return Counter(json.loads(STARTER_LISTS.read_bytes()).get(language, {}))
