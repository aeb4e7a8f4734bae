"""Matches each text of a merged file with a document of the project, and carries its corrections across."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.questions import TEXT, Question
from discotool.corpus.team.text_merging import Difference, differences, earlier_texts, side_by_side, three_way
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.letters import Respelling, letters
from discotool.corpus.text.spans import Piece, Span
from discotool.store.core import tables as t
from discotool.store.core.rows import digest, visible
from discotool.store.documents.documents import texts
from discotool.store.edits.correcting import correct_words
from discotool.store.journal import journal
from discotool.store.merge.arriving import Text
from discotool.store.merge.step import Merge

_CONTEXT = 24
# Without a shared history, a text that differs in more than this share, and this many letters, is another.
_MOST_SHARE, _MOST_LETTERS = 0.1, 20


@dataclass(frozen=True)
class Home:
    """The project's document for a text of the merged file, and how that text's offsets map into it."""

    id: int
    name: str
    moves: Sequence[Correction | Respelling] = ()

    def span(self, span: Span) -> Span:
        for move in self.moves:
            span = move.span(span)
        return span

    def piece(self, piece: Piece) -> Piece:
        for move in self.moves:
            piece = move.piece(piece)
        return piece


class Texts:
    def __init__(self, merge: Merge) -> None:
        self._merge, self._connection, d = merge, merge.connection, t.documents.c
        query = select(d.id, d.name, d.language, d.digest, d.letters).where(visible(t.documents))
        self._here = {row.id: row for row in self._connection.execute(query)}

    def home_of(
        self, text: Text, file: str, *, id_: int | None, via: Iterable[str], has_work: bool
    ) -> Home | None:
        """Finds the document for `text`.

        `id_` is its id in the file, and `via` has the file's hand-out ids.
        """
        handed = select(t.assignments.c.id).filter_by(document_id=id_).where(t.assignments.c.via.in_(via))
        is_handed = id_ in self._here and self._connection.scalar(handed)
        found = self._here[id_] if is_handed else self._find(text, id_, has_work)
        if found is None:
            return None
        ours = texts(self._connection, [found.id])[found.id]
        return Home(
            found.id, found.name, () if ours == text.text else self._bring_together(found, ours, text, file)
        )

    def _find(self, text: Text, id_: int | None, has_work: bool) -> Any:
        """Looks by content first, since the document may have been renamed or given another language."""
        rows = [row for row in self._here.values() if text.language in (None, row.language) or id_ == row.id]
        own = digest(text.text)
        found = [row for row in rows if row.digest == own]
        if not found:
            past, spelled = (
                set(map(digest, earlier_texts(text.text, text.corrections))),
                digest(letters(text.text)),
            )
            found = [row for row in rows if row.letters == spelled or not past.isdisjoint(self._known(row))]
        found = found or [row for row in rows if has_work and row.name == text.name]
        return min(found, key=lambda row: (row.name != text.name, row.id != id_), default=None)

    @cached_property
    def _corrections(self) -> dict[int, list[Correction]]:
        return journal.corrections(self._connection)

    @cached_property
    def _merged(self) -> dict[int, set[str]]:
        found: dict[int, set[str]] = {id_: set() for id_ in self._here}
        for row in self._connection.execute(select(t.merged_texts)):
            found.setdefault(row.document_id, set()).add(row.digest)
        return found

    def _known(self, row: Any) -> set[str]:
        """The digests of every wording that the document has had, in this project or in a merged file."""
        made = self._corrections.get(row.id)
        past = earlier_texts(texts(self._connection, [row.id])[row.id], made) if made else []
        return {row.digest, *map(digest, past), *self._merged[row.id]}

    def _bring_together(self, row: Any, ours: str, text: Text, file: str) -> list[Correction | Respelling]:
        """Applies the file's corrections to the document.

        Returns the moves that map the file's offsets into it.
        """
        known, theirs = self._known(row), earlier_texts(text.text, text.corrections)
        shared = next((n for n, one in enumerate(theirs) if digest(one) in known), None)
        if shared is None and letters(ours) == letters(text.text):
            return [Respelling(text.text, ours)]
        made = self._corrections.setdefault(row.id, [])
        past = earlier_texts(ours, made)
        if shared is None:
            base, by_them = min(
                ((one, differences(one, text.text)) for one in past), key=lambda c: _size(c[1])
            )
            if _size(by_them) > max(_MOST_LETTERS, _MOST_SHARE * len(ours)):
                raise DiscotoolError(
                    f"The text of {text.name} in {file} differs too much from the one in this project. "
                    "Nothing was merged. If it is a different text, import it instead."
                )
        else:
            base, by_them = (
                theirs[shared],
                side_by_side(theirs[shared], text.corrections[len(text.corrections) - shared :]),
            )
        by_us = (
            side_by_side(base, made[len(made) - past.index(base) :])
            if base in past
            else differences(base, ours)
        )
        moves: list[Correction | Respelling] = []
        for one in reversed(three_way(base, by_us, by_them)):
            if self._takes(one, row.name, file, (ours, text.text), is_known=shared is not None):
                correct_words(self._merge, row.id, one.ours)
                made.append(one.ours)
                self._merge.corrected.append(row.id)
                self._merge.documents.add(row.id)
            else:
                moves.append(one.theirs)
        if shared:
            self._merge.insert(t.merged_texts, {"document_id": row.id, "digest": digest(text.text)})
            self._merged[row.id].add(digest(text.text))
        return moves

    def _takes(self, one: Difference, name: str, file: str, both: tuple[str, str], *, is_known: bool) -> bool:
        """Whether to take the file's wording. Without a shared history (`is_known`), the user has to say."""
        if not one.by_them or (not is_known and letters(one.ours.old) == letters(one.ours.new)):
            return False
        if is_known and not one.by_us:
            return True
        here, there = _in_context(one.ours, both[0]), _in_context(one.theirs, both[1])
        return self._merge.answers.takes(Question(TEXT, file, name, one.theirs.start, here, there, one.by_us))


def _size(corrections: Iterable[Correction]) -> int:
    return sum(max(len(letters(one.old)), len(letters(one.new))) for one in corrections)


def _in_context(correction: Correction, text: str) -> str:
    start, end = correction.extent
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    before = "…" + (before.partition(" ")[2] or before) if start > _CONTEXT else before
    after = (after.rpartition(" ")[0] or after) + "…" if text[end + _CONTEXT :] else after
    return f"“{' '.join(f'{before}[{correction.old}]{after}'.split())}”"
