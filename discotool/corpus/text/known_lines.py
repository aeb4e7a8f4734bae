"""Finds runs of lines that the project holds already, however they were cut into documents."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from discotool.corpus.text.letters import letters
from discotool.corpus.text.spans import Place, trimmed

# This many matching lines in a row count as the same text. Fewer could be just a greeting and applause.
RUN = 5
# At the start of a document this many matching lines are enough, or all lines of a shorter document.
_OPENING = 3


class Known(NamedTuple):
    # An id shared by consecutive lines of one stored document. 0 for new lines.
    run: int
    # None for a new line, and for a blank one.
    place: Place | None


class KnownLines:
    """An index of one language's stored lines. Each matches only once, so a file's own repeats are kept."""

    def __init__(self, texts: Iterable[tuple[int, str]]) -> None:
        self._keys: list[int] = []
        self._places: list[Place] = []
        self._runs: dict[int, list[int]] = defaultdict(list)
        # By the key of its first line: where each document begins, and how many lines must match to recognise
        # it.
        self._openings: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._taken: set[int] = set()
        for document_id, text in texts:
            first, start = len(self._keys), 0
            for line in text.split("\n"):
                if key := _key(line):
                    self._keys.append(key)
                    self._places.append((document_id, *trimmed((start, start + len(line)), text)))
                start += len(line) + 1
            if size := min(len(self._keys) - first, _OPENING):
                self._openings[self._keys[first]].append((first, size))
        for at in range(len(self._keys) - RUN + 1):
            self._runs[hash(tuple(self._keys[at : at + RUN]))].append(at)

    def start_anew(self) -> None:
        self._taken.clear()

    def find(self, lines: Iterable[tuple[str, str]]) -> Iterator[Known]:
        """Yields where each line is already stored.

        `lines` are pairs of a document name, or "", and a line.
        """
        if not self._keys:
            yield from (Known(0, None) for _ in lines)
            return
        last: int | None = None
        named: str | None = None
        run = 0
        for name, keys in _with_following((name, _key(line)) for name, line in lines):
            if not keys:
                yield Known(run, None)
                continue
            at, named = self._find(keys, last, opens=name != named), name
            if at is None:
                run = 0
            elif last is None or at != last + 1 or self._places[at][0] != self._places[last][0]:
                run = at + 1
            if (last := at) is not None:
                self._taken.add(last)
            yield Known(run, None if at is None else self._places[at])

    def _find(self, keys: Sequence[int], last: int | None, *, opens: bool) -> int | None:
        def fits(at: int, size: int) -> bool:
            return at not in self._taken and self._keys[at : at + size] == keys[:size]

        if last is not None and fits(last + 1, 1):
            same_document = self._places[last + 1][0] == self._places[last][0]
            if same_document or fits(last + 1, len(keys)):
                return last + 1
        found = [at for at in self._runs.get(hash(tuple(keys)), ()) if fits(at, RUN)]
        if opens or last is not None:
            found += [at for at, size in self._openings.get(keys[0], ()) if fits(at, size)]
        return next(iter(found), None)


def _key(line: str) -> int:
    """Hashes a line's letters. A blank line gives 0."""
    return hash(letters(line))


def _with_following(lines: Iterator[tuple[str, int]]) -> Iterator[tuple[str, list[int]]]:
    """Yields each line's name with its key and those of the next non-blank lines.

    A blank line gets no keys.
    """
    waiting: deque[tuple[str, int]] = deque()
    ahead: deque[int] = deque()
    while True:
        while len(ahead) < RUN and (line := next(lines, None)):
            waiting.append(line)
            if line[1]:
                ahead.append(line[1])
        if not waiting:
            return
        name, key = waiting.popleft()
        yield name, list(islice(ahead, RUN)) if key else []
        if key:
            ahead.popleft()
