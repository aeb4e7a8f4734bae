"""Brings a document up to a later version of its text: the words that the user takes, and new sentences."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.letters import Respelling
from discotool.corpus.text.notes import Note
from discotool.corpus.text.revisions import Addition
from discotool.corpus.text.spans import Place, shifted, touches
from discotool.store.core import tables as t
from discotool.store.documents import documents
from discotool.store.edits.correcting import correct_words
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.imports.known_texts import Question, compared

# All of the questions, none, or those that are given themselves or by their number, counted from 1.
Take = bool | Collection[int | Question]


class Revision:
    def __init__(self, edit: DocumentEdit, counts: Counter[str], warnings: list[str]) -> None:
        self._edit, self._counts, self._warnings = edit, counts, warnings
        # By document, the first offset at which its text has changed.
        self._changed_from: dict[int, int] = {}

    def answer(self, questions: Sequence[Question], take: Take) -> dict[Question, bool]:
        """Makes the corrections that are taken, and returns for each question whether it was."""
        taken = dict.fromkeys(questions, False)
        last: Question | None = None
        # From the end, so that no correction moves one that is still to be made.
        for question in reversed(_chosen(questions, take)):
            if last and _collide(question, last):
                raise DiscotoolError(
                    f"Two files have different words for {question.document} at “{question.here}”. Take only "
                    "one of them."
                )
            place = correct_words(self._edit, question.document_id, question.correction)
            self._note_change(question.document_id, place[1])
            self._counts["corrections"] += 1
            taken[question] = True
            last = question
        return taken

    def grow(self, document_id: int, document: Document) -> None:
        """Adds the sentences that only the file has, each in its place."""
        for addition in reversed(compared(self._edit.connection, document_id, document).additions):
            if addition.after or self._make_room_at_start(document_id, document.name):
                self._insert(document_id, document, addition)

    def places(self) -> list[Place]:
        whole = documents.whole_documents(self._edit.connection, self._changed_from)
        return [(id_, self._changed_from[id_], end) for id_, _, end in whole]

    def _make_room_at_start(self, document_id: int, name: str) -> bool:
        """Puts a line end before the text if it can, since a correction never moves the offset 0."""
        connection = self._edit.connection
        text = documents.texts(connection, [document_id])[document_id]
        if text[0].isspace():
            return True
        # A respelling ends the history by which a merge follows the corrections of a hand-out.
        if connection.scalar(select(t.assignments.c.id).filter_by(document_id=document_id)):
            self._warnings.append(
                Note(
                    f"{name} has new sentences before its first one. They were left out, since the document "
                    "has been handed out.",
                    "new opening",
                    name,
                )
            )
            return False
        self._edit.correct(document_id, Respelling(text, "\n" + text))
        return True

    def _insert(self, document_id: int, document: Document, addition: Addition) -> None:
        text = documents.texts(self._edit.connection, [document_id])[document_id]
        at, added = addition.after, document.text[slice(*addition.piece)]
        if following := text[at : at + 1].strip():
            # No space parts the two sentences. A correction around both edges leaves each on its side, as
            # long as what it inserts begins unlike the second. A line end sees to that, and is removed again.
            before = text[at - 1]
            self._edit.correct(
                document_id, Correction(at - 1, before + following, f"{before}\n{added}{following}")
            )
            self._edit.correct(document_id, Correction(at, "\n", ""))
        else:
            self._edit.correct(document_id, Correction(at, "", added))
        shift = at + len(added) - addition.piece[1]
        sentences = [
            replace(
                sentence,
                start=sentence.start + shift,
                end=sentence.end + shift,
                tokens=shifted(sentence.tokens, shift),
            )
            for sentence in document.sentences
            if touches(sentence.extent, addition.piece)
        ]
        self._edit.replace_sentences((document_id, sentences[0].start, sentences[-1].end), sentences)
        first, last = addition.piece
        cues = [
            replace(cue, start=max(cue.start, first) + shift, end=min(cue.end, last) + shift)
            for cue in document.cues
            if touches((cue.start, cue.end), addition.piece)
        ]
        self._edit.insert_all(t.cues, [{"document_id": document_id, **vars(cue)} for cue in cues])
        self._counts["sentences"] += len(sentences)
        self._note_change(document_id, at)

    def _note_change(self, document_id: int, offset: int) -> None:
        self._changed_from[document_id] = min(offset, self._changed_from.get(document_id, offset))


def _chosen(questions: Sequence[Question], take: Take) -> list[Question]:
    if isinstance(take, bool):
        return list(questions) if take else []
    for number in take:
        if isinstance(number, int) and not 0 < number <= len(questions):
            raise DiscotoolError(
                f"There is no difference {number}: the import has {len(questions):,}. Nothing was imported."
            )
    return [question for n, question in enumerate(questions, start=1) if n in take or question in take]


def _collide(earlier: Question, later: Question) -> bool:
    return earlier.document_id == later.document_id and earlier.correction.extent[1] > later.correction.start
