"""Matches each text of a merged file with a document of the project, and carries its corrections across."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.questions import Question, Topic
from discotool.corpus.team.text_merging import Difference, differences, earlier_texts, side_by_side, three_way
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.letters import Respelling, letters
from discotool.corpus.text.spans import Piece, Span
from discotool.store.core import tables as t
from discotool.store.core.rows import digest, visible
from discotool.store.documents.documents import texts
from discotool.store.edits.correcting import correct_words
from discotool.store.journal import journal
from discotool.store.merge.arriving import ArrivingText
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

    def relation(self, relation: Relation) -> Relation:
        return relation.with_spans_moved(self.span) if self.moves else relation


@dataclass(frozen=True, kw_only=True)
class _Document:
    id: int
    name: str
    language: str
    # The digests of its text, and of that text's letters.
    digest: str
    letters: str


class Texts:
    def __init__(self, merge: Merge) -> None:
        self._merge = merge
        self._connection = merge.connection
        query = select(t.documents.c["id", "name", "language", "digest", "letters"])
        rows = self._connection.execute(query.where(visible(t.documents)))
        self._here = {row.id: _Document(**row._asdict()) for row in rows}

    def home_of(
        self, text: ArrivingText, file: str, *, hand_outs: Collection[str] = (), has_work: bool
    ) -> Home | None:
        """Finds the document for `text`. `hand_outs` are the ids of the hand-outs that the file knows."""
        handed = self._handed_out(text, hand_outs)
        document = handed or self._find(text, has_work)
        if document is None:
            return None
        ours = texts(self._connection, [document.id])[document.id]
        if ours == text.text:
            return Home(document.id, document.name)
        return Home(document.id, document.name, self._bring_together(document, ours, text, file))

    def _handed_out(self, text: ArrivingText, hand_outs: Collection[str]) -> _Document | None:
        """Returns the document that this project handed out as `text`, under the same id."""
        c = t.assignments.c
        handed = select(c.id).where(c.document_id == text.id, c.via.in_(hand_outs))
        return self._here.get(text.id) if text.id and self._connection.scalar(handed) else None

    def _find(self, text: ArrivingText, has_work: bool) -> _Document | None:
        """Looks by content first, since the document may have been renamed or given another language."""
        candidates = [
            document
            for document in self._here.values()
            if text.language in (None, document.language) or text.id == document.id
        ]
        wording = digest(text.text)
        found = [document for document in candidates if document.digest == wording]
        if not found:
            past = set(map(digest, earlier_texts(text.text, text.corrections)))
            spelled = digest(letters(text.text))
            found = [
                document
                for document in candidates
                if document.letters == spelled or not past.isdisjoint(self._known(document))
            ]
        if not found and has_work:
            found = [document for document in candidates if document.name == text.name]
        return min(
            found, key=lambda document: (document.name != text.name, document.id != text.id), default=None
        )

    @cached_property
    def _corrections(self) -> dict[int, list[Correction]]:
        return journal.corrections(self._connection)

    @cached_property
    def _merged(self) -> dict[int, set[str]]:
        found: dict[int, set[str]] = {id_: set() for id_ in self._here}
        for row in self._connection.execute(select(t.merged_texts)):
            found.setdefault(row.document_id, set()).add(row.digest)
        return found

    def _known(self, row: _Document) -> set[str]:
        """The digests of every wording that the document has had, in this project or in a merged file."""
        made = self._corrections.get(row.id)
        past = earlier_texts(texts(self._connection, [row.id])[row.id], made) if made else []
        return {row.digest, *map(digest, past), *self._merged[row.id]}

    def _bring_together(
        self, row: _Document, ours: str, text: ArrivingText, file: str
    ) -> list[Correction | Respelling]:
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
                correct_words(self._merge.journal, row.id, one.ours)
                made.append(one.ours)
                self._merge.corrections += 1
                self._merge.documents.add(row.id)
            else:
                moves.append(one.theirs)
        if shared:
            self._merge.journal.insert(t.merged_texts, {"document_id": row.id, "digest": digest(text.text)})
            self._merged[row.id].add(digest(text.text))
        return moves

    def _takes(self, one: Difference, name: str, file: str, both: tuple[str, str], *, is_known: bool) -> bool:
        """Whether to take the file's wording. Without a shared history (`is_known`), the user has to say."""
        if not one.by_them or (not is_known and letters(one.ours.old) == letters(one.ours.new)):
            return False
        if is_known and not one.by_us:
            return True
        here, there = _in_context(one.ours, both[0]), _in_context(one.theirs, both[1])
        question = Question(
            kind=Topic.TEXT,
            file=file,
            document=name,
            about=one.theirs.start,
            here=here,
            there=there,
            needs_answer=one.by_us,
        )
        return self._merge.answers.takes(question)


def _size(corrections: Iterable[Correction]) -> int:
    """Returns how many letters the corrections touch."""
    return sum(max(len(letters(change.old)), len(letters(change.new))) for change in corrections)


def _in_context(correction: Correction, text: str) -> str:
    """Quotes the words that a correction would replace, in brackets, with a few words on each side."""
    start, end = correction.extent
    before = text[max(0, start - _CONTEXT) : start]
    after = text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "…" + (before.partition(" ")[2] or before)
    if end + _CONTEXT < len(text):
        after = (after.rpartition(" ")[0] or after) + "…"
    return f"“{' '.join(f'{before}[{correction.old}]{after}'.split())}”"
