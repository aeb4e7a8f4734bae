"""Lists of connectives: what may enter one, and finding its entries in a sentence."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from discotool.corpus.bundled import RESOURCES
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.spans import Piece, is_punctuation
from discotool.corpus.text.spelling import entry_key

STARTER_LISTS = RESOURCES / "starters" / "connectives.json"

# A Turkish suffix is marked as its whole word.
TURKISH_CONVERB = re.compile(
    r"\w{2,}(ken|[ae]r[ae]k|[ıiuü](nc[ae]|p)|s[ae]([mnk]|n[ıi]z|l[ae]r)?"
    r"|[dt][ıiuü](ğ\w+d[ae]n?|kç[ae])|m[ae]d[ae]n)"
)
# Connectives in their own right that happen to end like a converb.
_NOT_CONVERBS = ("yoksa", "oysa", "nedense", "neyse", "öyleyse", "derken", "olarak", "kısaca")
# A word that the models find is listed if it occurs twice and is at least this share of all they find.
_LEAST_SHARE = 1 / 2000


class ConnectiveList:
    """Finds its entries as runs of whole words, ignoring letter case and word boundaries within an entry."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._entries = set(map(entry_key, entries))
        self._beginnings = {entry[:end] for entry in self._entries for end in range(1, len(entry) + 1)}

    def candidates(self, words: Sequence[str]) -> Iterator[Piece]:
        keys = list(map(entry_key, words))
        for first in range(len(keys)):
            run = ""
            for end, key in enumerate(keys[first : first + 12], start=first + 1):
                if (run := run + key) not in self._beginnings:
                    break
                if run in self._entries:
                    yield first, end


def is_inflected(entry: str, language: str) -> bool:
    """Whether `entry` is a Turkish verb with a connective suffix. There are too many of those to list."""
    words = (word for word in entry.split() if word not in _NOT_CONVERBS)
    return base_language(language) == "tr" and any(map(TURKISH_CONVERB.fullmatch, words))


def induced_entries(language: str, accepted: Counter[str], found: Counter[str]) -> list[str]:
    """Builds a list from the starter's and the `accepted` and `found` counts, the most frequent first."""
    least = max(2, found.total() * _LEAST_SHARE)
    counts = _starter_counts(base_language(language)) + accepted
    counts.update({entry: count for entry, count in found.items() if count >= least or entry in counts})
    return [
        entry
        for entry, count in counts.most_common()
        if not is_punctuation(entry) and (count > 1 or not is_inflected(entry, language))
    ]


@cache
def starter_keys(language: str) -> frozenset[str]:
    return frozenset(map(entry_key, induced_entries(language, Counter(), Counter())))


@cache
def _starter_counts(language: str) -> Counter[str]:
    return Counter(json.loads(STARTER_LISTS.read_bytes()).get(language, {}))
