"""Matches each text of a merged file with a document of the project, and carries its corrections across."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.questions import Question, Topic
from discotool.corpus.team.text_history import TextHistory, compared
from discotool.corpus.team.text_merging import Difference, differences, three_way
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.letters import Respelling, letters
from discotool.corpus.text.notes import Note
from discotool.corpus.text.shortening import in_context
from discotool.corpus.text.spans import Piece, Span
from discotool.store.core import tables as t
from discotool.store.core.rows import digest, sentences_at, visible
from discotool.store.documents.former_texts import FormerTexts
from discotool.store.edits.correcting import correct_words
from discotool.store.journal.text_histories import TextHistories
from discotool.store.merge.arriving import ArrivingText
from discotool.store.merge.rows import rows_of
from discotool.store.merge.step import Merge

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
        query = select(*t.documents.c["id", "name", "language", "digest", "letters"])
        rows = self._connection.execute(query.where(visible(t.documents)))
        self._here = {row.id: _Document(**row._asdict()) for row in rows}
        self._by_digest: dict[str, list[_Document]] = defaultdict(list)
        self._by_letters: dict[str, list[_Document]] = defaultdict(list)
        self._by_name: dict[str, list[_Document]] = defaultdict(list)
        for document in self._here.values():
            self._by_digest[document.digest].append(document)
            self._by_letters[document.letters].append(document)
            self._by_name[document.name].append(document)
        self._histories = TextHistories(merge.connection)
        self._corrected = self._histories.corrected()
        self._former = FormerTexts(merge.connection)
        # By file, why a text was left out that has been broken or joined here.
        self._left_out: dict[str, str] = {}
        # By document, the marks of other files' corrections that were taken in or turned down.
        self._merged: dict[int, set[str]] = defaultdict(set)
        for row in self._connection.execute(select(t.merged_texts)):
            self._merged[row.document_id].add(row.digest)

    def home_of(
        self, text: ArrivingText, file: str, *, hand_outs: Collection[str] = (), has_work: bool
    ) -> Home | None:
        """Finds the document for `text`. `hand_outs` are the ids of the hand-outs that the file knows."""
        handed = self._handed_out(text, hand_outs)
        document = handed or self._find(text, has_work)
        if self._has_other_boundaries(text, document):
            if has_work:
                self._leave_out(text, file)
            return None
        if document is None:
            return None
        ours = self._histories.of(document.id)
        theirs = text.history
        seen = {*ours.marks, *self._merged.get(document.id, ())}
        if handed:
            seen.update(theirs.marks[: text.inherited])
        if seen.intersection(theirs.marks) or self._share_a_wording(
            document, set(map(digest, theirs.wordings))
        ):
            moves = self._take_news(document, ours, theirs, theirs.news(seen), file)
        else:
            self._require_same_extent(document, ours.text, text, file)
            moves = self._offer_differences(document, ours, theirs.text, file)
        return Home(document.id, document.name, moves)

    def nothing_found(self, file: str) -> DiscotoolError:
        """Returns the error for a file of which no text has a document here."""
        if file in self._left_out:
            return DiscotoolError(self._left_out[file])
        return DiscotoolError(f"{file} holds none of this project's texts. Import it instead.")

    def _has_other_boundaries(self, text: ArrivingText, document: _Document | None) -> bool:
        """Whether the text was broken or joined in this project after the file was made."""
        wordings = text.history.wordings
        if not any(map(self._former.has, wordings)):
            return False
        ours = self._histories.of(document.id).wordings if document else ()
        return set(map(letters, ours)).isdisjoint(map(letters, wordings))

    def _leave_out(self, text: ArrivingText, file: str) -> None:
        note = (
            f"{text.name} was broken or joined after {file} was made, so the file's work on it was not "
            "merged. If that work is new, give the document its earlier boundaries and merge again."
        )
        self._left_out[file] = note
        self._merge.warnings.append(Note(note, "other boundaries", text.name))

    def _require_same_extent(self, document: _Document, ours: str, text: ArrivingText, file: str) -> None:
        """Refuses a text that was broken or joined in the other project, which is no correction."""
        shorter, longer = sorted(map(letters, (ours, text.history.text)), key=len)
        if text.id and longer.startswith(shorter) and len(longer) - len(shorter) > _MOST_LETTERS:
            raise DiscotoolError(
                f"{document.name} ends at another place in {file}, as after a break or a join. Nothing was "
                "merged. Give it the same boundaries in both, or keep the files apart."
            )

    def _handed_out(self, text: ArrivingText, hand_outs: Collection[str]) -> _Document | None:
        """Returns the document that this project handed out as `text`, under the same id."""
        if not text.id:
            return None
        assignments = rows_of(self._connection, t.assignments, document_id=text.id)
        return self._here.get(text.id) if any(row.via in hand_outs for row in assignments) else None

    def _find(self, text: ArrivingText, has_work: bool) -> _Document | None:
        """Looks by content first, since the document may have been renamed or given another language."""

        def fitting(documents: Iterable[_Document]) -> list[_Document]:
            return [
                found for found in documents if text.language in (None, found.language) or text.id == found.id
            ]

        found = fitting(self._by_digest[digest(text.history.text)])
        if not found:
            past = set(map(digest, text.history.wordings))
            with_history = fitting(
                self._here[id_] for id_ in {*self._corrected, *self._merged} if id_ in self._here
            )
            found = [
                *fitting(self._by_letters[digest(letters(text.history.text))]),
                *fitting(document for wording in past for document in self._by_digest[wording]),
                *(document for document in with_history if self._share_a_wording(document, past)),
            ]
        if not found and has_work:
            found = fitting(self._by_name[text.name])
        return min(
            found,
            key=lambda document: (document.name != text.name, document.id != text.id, document.id),
            default=None,
        )

    def _share_a_wording(self, document: _Document, digests: set[str]) -> bool:
        """Whether the document has ever had one of the wordings with those digests."""
        known = {document.digest, *self._merged.get(document.id, ())}
        if document.id in self._corrected:
            known.update(map(digest, self._histories.of(document.id).wordings))
        return not known.isdisjoint(digests)

    def _take_news(
        self, document: _Document, ours: TextHistory, theirs: TextHistory, news: Sequence[int], file: str
    ) -> list[Correction | Respelling]:
        """Makes the corrections that are new in the file. Returns the moves from its text to the document."""
        moves: list[Correction | Respelling] = []
        for difference, marks in reversed(compared(ours, theirs, news)):
            if marks and (
                not difference.by_us or self._asks(document, difference, ours.text, theirs.text, file)
            ):
                self._correct(document, difference.ours)
                self._histories.credit_last(document.id, marks)
            else:
                moves.append(difference.theirs)
        seen = [theirs.entries[index].mark for index in news]
        self._merge.journal.insert_all(
            t.merged_texts, [{"document_id": document.id, "digest": mark} for mark in seen]
        )
        if seen:
            self._merged[document.id].update(seen)
        return moves

    def _offer_differences(
        self, document: _Document, ours: TextHistory, theirs: str, file: str
    ) -> list[Correction | Respelling]:
        """Asks about each word in which a text without a shared history differs. Returns the moves."""
        if letters(ours.text) == letters(theirs):
            return [Respelling(theirs, ours.text)]
        changes = {wording: differences(wording, theirs) for wording in ours.wordings}
        base = min(changes, key=lambda wording: _size(changes[wording]))
        if _size(changes[base]) > max(_MOST_LETTERS, _MOST_SHARE * len(ours.text)):
            raise DiscotoolError(
                f"The text of {document.name} in {file} differs too much from the one in this project. "
                "Nothing was merged. If it is a different text, import it instead."
            )
        moves: list[Correction | Respelling] = []
        for difference in reversed(three_way(base, ours.since(base), changes[base])):
            is_offered = difference.by_them and letters(difference.ours.old) != letters(difference.ours.new)
            if is_offered and self._asks(document, difference, ours.text, theirs, file):
                self._correct(document, difference.ours)
            else:
                moves.append(difference.theirs)
        return moves

    def _correct(self, document: _Document, correction: Correction) -> None:
        if any(
            sentence.lines for sentence in sentences_at(self._connection, (document.id, *correction.extent))
        ):
            note = (
                f"The correction of “{correction.old}” in {document.name} is in a sentence that was imported "
                "with a parse or comments. They no longer fit, and will not be exported."
            )
            self._merge.warnings.append(Note(note, "parse", document.name))
        correct_words(self._merge.journal, document.id, correction)
        self._corrected.add(document.id)
        self._merge.corrections += 1
        self._merge.documents.add(document.id)

    def _asks(self, document: _Document, difference: Difference, ours: str, theirs: str, file: str) -> bool:
        question = Question(
            kind=Topic.TEXT,
            file=file,
            document=document.name,
            about=(difference.theirs.start, difference.theirs.old),
            here=_in_context(difference.ours, ours),
            there=_in_context(difference.theirs, theirs),
            needs_answer=difference.by_us,
        )
        return self._merge.answers.takes(question)


def _size(corrections: Iterable[Correction]) -> int:
    """Returns how many letters the corrections touch."""
    return sum(max(len(letters(change.old)), len(letters(change.new))) for change in corrections)


def _in_context(correction: Correction, text: str) -> str:
    """Quotes the words that a correction would replace, in brackets, with a few words on each side."""
    return f"“{in_context(text, correction.extent)}”"
