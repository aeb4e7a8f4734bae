"""Finds runs of lines that the project holds already, however they were cut into documents."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from discotool.corpus.text.letters import letters
from discotool.corpus.text.spans import Place, trimmed

# This many matching lines in a row count as the same text. Fewer could be just a greeting and applause.
RUN = 5
# At the start of a document this many matching lines are enough, or all lines of a shorter document.
_OPENING = 3
# How alike two lines must be to count as one line with other words: between two known lines, and elsewhere.
_ALIKE_BETWEEN, _ALIKE = 0.5, 0.75
# So many lines of a run may have other words. A line that is stored more often than this begins no such run.
_MOST_REWORDED, _COMMON = 2, 20
# In characters. A longer line is compared by a shortcut.
_LONG_LINE = 2000


class _Line(NamedTuple):
    key: int
    text: str


class Known(NamedTuple):
    # An id shared by consecutive lines of one stored document. 0 for new lines.
    run: int
    # None for a new line, and for a blank one.
    place: Place | None


class KnownLines:
    """An index of one language's stored lines. Each matches only once, so a file's own repeats are kept."""

    def __init__(
        self,
        texts: Iterable[tuple[int, str]],
        earlier: Mapping[int, Sequence[str]],
        *,
        only_exact: bool = False,
    ) -> None:
        """`earlier` has the texts that documents had before they were corrected.

        Unless `only_exact`, a line among known ones is found even if a few of its words differ.
        """
        self._only_exact = only_exact
        self._texts = dict(texts)
        self._keys: list[int] = []
        self._places: list[Place] = []
        # The indices of the lines with each key.
        self._at: dict[int, list[int]] = defaultdict(list)
        self._runs: dict[int, list[int]] = defaultdict(list)
        # By the index of a document's first line, how many lines must match to recognise it.
        self._openings: dict[int, int] = {}
        # The present key of each line that has been corrected, by its earlier keys.
        self._corrected: dict[int, int] = {}
        self._taken: set[int] = set()
        for document_id, text in self._texts.items():
            self._index(document_id, text, earlier.get(document_id, ()))
        for at in range(len(self._keys) - RUN + 1):
            self._runs[hash(tuple(self._keys[at : at + RUN]))].append(at)

    def text_at(self, place: Place) -> str:
        document_id, start, end = place
        return self._texts[document_id][start:end]

    def are_whole_documents(self, places: Sequence[Place]) -> bool:
        """Whether `places` are all the lines of the documents that they lie in."""
        sizes = Counter(place[0] for place in self._places)
        return all(sizes[id_] == count for id_, count in Counter(place[0] for place in places).items())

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
        for name, ahead in _with_following((name, self._line(text)) for name, text in lines):
            if not ahead:
                yield Known(run, None)
                continue
            at = self._find(ahead, last, opens=name != named)
            named = name
            if at is None:
                run = 0
            elif last is None or at != last + 1 or self._places[at][0] != self._places[last][0]:
                run = at + 1
            if (last := at) is not None:
                self._taken.add(last)
            yield Known(run, None if at is None else self._places[at])

    def _index(self, document_id: int, text: str, earlier: Sequence[str]) -> None:
        first, start = len(self._keys), 0
        for line in text.split("\n"):
            if key := _key(line):
                self._at[key].append(len(self._keys))
                self._keys.append(key)
                self._places.append((document_id, *trimmed((start, start + len(line)), text)))
            start += len(line) + 1
        if size := min(len(self._keys) - first, _OPENING):
            self._openings[first] = size
        for past in earlier:
            keys = list(filter(None, map(_key, past.split("\n"))))
            if len(keys) == len(self._keys) - first:
                self._corrected.update(zip(keys, self._keys[first:], strict=True))

    def _line(self, text: str) -> _Line:
        key = _key(text)
        return _Line(key if key in self._at else self._corrected.get(key, key), text)

    def _find(self, ahead: Sequence[_Line], last: int | None, *, opens: bool) -> int | None:
        """Returns the index of the first line of `ahead`. `last` is that of the line before it."""
        keys = [line.key for line in ahead]

        def fits(at: int, size: int) -> bool:
            return at not in self._taken and self._keys[at : at + size] == keys[:size]

        if last is not None and fits(last + 1, 1) and (self._continues(last) or fits(last + 1, len(keys))):
            return last + 1
        may_open = opens or last is not None
        found = [at for at in self._runs.get(hash(tuple(keys)), ()) if fits(at, RUN)]
        if may_open and not found:
            openings = (at for at in self._at.get(keys[0], ()) if at in self._openings)
            found = [at for at in openings if fits(at, self._openings[at])]
        if found or self._only_exact:
            return next(iter(found), None)
        if last is not None and self._continues(last) and self._is_reworded(ahead, last + 1):
            return last + 1
        return self._reworded_run(ahead, may_open=may_open)

    def _continues(self, at: int) -> bool:
        """Whether the line's document has another line after it."""
        return at + 1 < len(self._keys) and at + 1 not in self._openings

    def _is_reworded(self, ahead: Sequence[_Line], at: int) -> bool:
        """Whether the first line of `ahead`, which follows a known line, is the stored line `at`."""
        following = [line.key for line in ahead[1:]]
        # If the stored line is still to come, this one was inserted.
        if at in self._taken or self._keys[at] in following:
            return False
        is_between = following[:1] == self._keys[at + 1 : at + 2]
        return self._likeness(ahead[0], at) >= (_ALIKE_BETWEEN if is_between else _ALIKE)

    def _reworded_run(self, ahead: Sequence[_Line], *, may_open: bool) -> int | None:
        """Returns where a run begins in which most lines are the same, and the others nearly."""
        for number, line in enumerate(ahead[: _MOST_REWORDED + 1]):
            if len(places := self._at.get(line.key, ())) > _COMMON:
                continue
            for at in (place - number for place in places if place >= number):
                size = self._openings.get(at, RUN) if may_open else RUN
                keys = self._keys[at : at + size]
                if at in self._taken or min(len(keys), len(ahead)) < size:
                    continue
                reworded = [n for n, key in enumerate(keys) if key != ahead[n].key]
                if 2 * len(reworded) <= size and all(
                    self._likeness(ahead[n], at + n) >= _ALIKE for n in reworded
                ):
                    return at
        return None

    def _likeness(self, line: _Line, at: int) -> float:
        stored = self.text_at(self._places[at])
        return SequenceMatcher(
            None, letters(stored), letters(line.text), autojunk=len(stored) > _LONG_LINE
        ).ratio()


def _key(line: str) -> int:
    """Hashes a line's letters. A blank line gives 0."""
    return hash(letters(line))


def _with_following(lines: Iterator[tuple[str, _Line]]) -> Iterator[tuple[str, list[_Line]]]:
    """Yields each line's name with that line and the next non-blank ones, or with none for a blank line."""
    waiting: deque[tuple[str, _Line]] = deque()
    ahead: deque[_Line] = deque()
    while True:
        while len(ahead) < RUN and (named := next(lines, None)):
            waiting.append(named)
            if named[1].key:
                ahead.append(named[1])
        if not waiting:
            return
        name, line = waiting.popleft()
        yield name, list(islice(ahead, RUN)) if line.key else []
        if line.key:
            ahead.popleft()
