"""The corrections that a text has had, and which of them are news to another copy of it.

A history only grows: an undo is one more entry. Copies of a file share the marks of their common entries.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from secrets import token_hex
from typing import NamedTuple, Self

from discotool.corpus.team.text_merging import Difference, differences, earlier_texts, side_by_side, three_way
from discotool.corpus.text.corrections import Correction


@dataclass(frozen=True, kw_only=True)
class Entry:
    mark: str
    correction: Correction
    # For an undo or a redo, the mark of the entry that it takes back.
    reverses: str | None = None
    # For a correction that a merge brought, the marks of the other file's entries that it stands for.
    relays: tuple[str, ...] = ()

    def is_news(self, seen: Collection[str]) -> bool:
        """Whether the entry means anything to a copy that has seen those marks."""
        if self.mark in seen:
            return False
        if self.reverses:
            return self.reverses in seen
        return not self.relays or any(mark not in seen for mark in self.relays)


@dataclass(frozen=True)
class TextHistory:
    text: str
    # Oldest first. The last one led to `text`.
    entries: tuple[Entry, ...] = ()

    def with_correction(self, correction: Correction, *, is_replay: bool = False) -> Self:
        """Returns the history after one more correction. An undo or a redo `is_replay`."""
        reverses = None
        if is_replay:
            opposite = (entry for entry in reversed(self.entries) if entry.correction == correction.inverse)
            reverses = next((entry.mark for entry in opposite), None)
        entry = Entry(mark=token_hex(8), correction=correction, reverses=reverses)
        return type(self)(correction.applied_to(self.text), (*self.entries, entry))

    @property
    def marks(self) -> list[str]:
        return [entry.mark for entry in self.entries]

    @cached_property
    def wordings(self) -> list[str]:
        """The text, then each earlier wording of it, leaving out those that were undone."""
        return earlier_texts(self.text, self.standing)

    @property
    def standing(self) -> list[Correction]:
        """The corrections that are not undone, oldest first."""
        standing: list[Correction] = []
        for entry in self.entries:
            if entry.reverses and standing[-1:] == [entry.correction.inverse]:
                standing.pop()
            else:
                standing.append(entry.correction)
        return standing

    def since(self, wording: str) -> list[Correction]:
        """Returns the corrections that turn `wording` into the text, with offsets in `wording`."""
        corrections = [entry.correction for entry in self.entries]
        past = earlier_texts(self.text, corrections)
        if wording not in past:
            return differences(wording, self.text)
        return side_by_side(wording, corrections[len(corrections) - past.index(wording) :])

    def news(self, seen: Collection[str]) -> list[int]:
        """Returns the indices of the entries that are news to a copy which has seen those marks."""
        # Whoever has seen an entry has also seen the file that had all those before it.
        last_seen = max((n for n, mark in enumerate(self.marks) if mark in seen), default=-1)
        return [n for n in range(last_seen + 1, len(self.entries)) if self.entries[n].is_news(seen)]


class Disagreement(NamedTuple):
    difference: Difference
    # The marks of their entries that made it. If there are none, our text has nothing to take there.
    news: tuple[str, ...]


def compared(ours: TextHistory, theirs: TextHistory, news: Sequence[int]) -> list[Disagreement]:
    """Returns each place where two copies of a text differ, in text order. `news` indexes their entries."""
    first = news[0] if news else len(theirs.entries)
    made = [entry.correction for entry in theirs.entries[first:]]
    base = earlier_texts(theirs.text, made)[-1]
    # Where each new entry's words stand in their present text.
    reach = {}
    for index in news:
        piece = theirs.entries[index].correction.inverse.extent
        for later in theirs.entries[index + 1 :]:
            piece = later.correction.piece(piece)
        reach[theirs.entries[index].mark] = piece
    found = []
    for difference in three_way(base, ours.since(base), side_by_side(base, made)):
        first_char, end_char = difference.theirs.extent
        marks = tuple(mark for mark, (start, end) in reach.items() if start <= end_char and first_char <= end)
        found.append(Disagreement(difference, marks if difference.by_them else ()))
    return found
