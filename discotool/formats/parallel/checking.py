"""Cleans the lines of parallel text as they are read, and collects warnings about odd ones."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.notes import listed
from discotool.corpus.text.spans import is_blank
from discotool.formats import limits
from discotool.formats.parallel import Bitext, ParallelLine
from discotool.formats.text import unescaped

# The multilingual TED corpus has this for a missing translation, also tokenized.
_NULL = re.compile(r"\s*_ ?_ ?NULL ?_ ?_\s*")
_REPEATED, _UNTRANSLATED = "Duplicates of an earlier pair, kept", "Untranslated, the same on both sides, kept"


class CheckedLines:
    """Iterates over the cleaned lines. `notes` gives warnings about the lines read so far."""

    def __init__(self, bitext: Bitext) -> None:
        self._bitext = bitext
        self._seen: set[int] = set()
        self._odd: dict[str, list[str]] = defaultdict(list)
        # The places of empty lines, by side and by the placeholder that stood there, if any.
        self._empty: dict[tuple[int, str], list[str]] = defaultdict(list)

    def __iter__(self) -> Iterator[ParallelLine]:
        bitext, filled = self._bitext, False
        for given in bitext.lines:
            left, right = (self._cleaned(given, side) for side in (0, 1))
            line = given if (left, right) == given.texts else replace(given, texts=(left, right))
            blank = is_blank(left), is_blank(right)
            filled = filled or not all(blank)
            if not any(blank):
                self._see_pair(line)
            elif not all(blank):
                side = blank.index(True)
                self._empty[side, "" if is_blank(given.texts[side]) else " (__NULL__)"].append(
                    bitext.place(line)
                )
            yield line
        if not filled:
            raise DiscotoolError(f"{bitext.names[0]} holds no text.")

    def notes(self) -> Iterator[str]:
        names = self._bitext.names
        for (side, sign), (first, *more) in self._empty.items():
            what = "is empty" if names[0] != names[1] else "has an empty side"
            likewise = f" The same goes for {len(more):,} more: {listed(more)}." if more else ""
            yield f"{names[side]}, {first} {what}{sign}; the other side is kept, unpaired.{likewise}"
        for what, places in self._odd.items():
            yield f"{what}: {len(places):,} ({names[0]}, {listed(places)})."

    def _cleaned(self, line: ParallelLine, side: int) -> str:
        text, bitext = line.texts[side], self._bitext
        if len(text) > limits.PAIRED_SENTENCE:
            raise limits.too_long(f"{bitext.names[side]}, {bitext.place(line)}", limits.PAIRED_SENTENCE)
        return "" if _NULL.fullmatch(text) else unescaped(text) if bitext.tokenized[side] else text

    def _see_pair(self, line: ParallelLine) -> None:
        left, right = (text.strip() for text in line.texts)
        if hash((left, right)) in self._seen:
            self._odd[_REPEATED].append(self._bitext.place(line))
        if left == right and any(map(str.isalpha, left)):
            self._odd[_UNTRANSLATED].append(self._bitext.place(line))
        self._seen.add(hash((left, right)))
