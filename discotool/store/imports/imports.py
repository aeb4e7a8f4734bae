"""Writes an import in short hidden batches, which one last transaction reveals as one step."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, select

from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.bitext import Extents, Link
from discotool.corpus.text.known_lines import RUN, KnownLines
from discotool.corpus.text.letters import letters
from discotool.corpus.text.notes import Note
from discotool.corpus.text.spans import Place
from discotool.corpus.text.spelling import folded
from discotool.corpus.text.splits import SPLITS
from discotool.store.core import sweeping
from discotool.store.core import tables as t
from discotool.store.core.database import Database
from discotool.store.core.rows import (
    Fields,
    among,
    digest,
    insert_rows,
    inserted,
    pair_fields,
    text_fields,
    visible,
)
from discotool.store.documents import documents
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.imports.imported_annotations import ImportedAnnotations
from discotool.store.imports.imported_pairs import ImportedPairs, Stored
from discotool.store.journal import journal
from discotool.store.journal.journal import Journal
from discotool.store.pairs import queue
from discotool.store.team.annotators import person

# In documents.
_BATCH = 50


class Overtaken(DiscotoolError):
    """The project changed while an import was looking for repeated texts, so the import must begin again."""

    def __init__(self) -> None:
        super().__init__(
            "The project's texts kept changing during the import. Nothing was imported. Try again."
        )


@dataclass(frozen=True, kw_only=True)
class ImportSettings:
    name: str
    paths: Sequence[str]
    languages: Sequence[str]
    annotator: str | None = None
    suggested: bool = False
    # Set only if the user named a split. Texts that the project has already then move to it too.
    split: str | None = None


@dataclass
class ImportOutcome:
    # By "documents", "sentences", "pairs", "relations", "suggestions" and "files".
    counts: Counter[str] = field(default_factory=Counter)
    # The documents that the project held already.
    known: set[int] = field(default_factory=set)
    # Those of them, and their translations, that changed their split.
    moved: list[int] = field(default_factory=list)
    splits: set[str] = field(default_factory=set)
    first_document: int | None = None
    first_pair: int | None = None
    changed: bool = False


class Import:
    """A context manager. A normal exit shows all that was imported, and an exception removes it."""

    def __init__(self, db: Database, settings: ImportSettings, warnings: list[str]) -> None:
        self.outcome = ImportOutcome()
        self._db, self._settings, self._warnings = db, settings, warnings
        # What comes for a text that is there already must wait for the last transaction.
        self._deferred: list[tuple[int, Document]] = []
        self._lines: dict[str, KnownLines] = {}
        self._in_file: set[int] = set()
        with db.write() as connection:
            self._id = inserted(
                connection, t.imports, {"paths": list(settings.paths), "touched": time.time()}
            )
            self._texts, self._recuts = self._present_texts(connection), journal.recuts(connection)
        with db.read() as connection:
            # Not into the gold just because it is being shown, where it would overrule everybody.
            counts, author = self.outcome.counts, settings.annotator or person(connection, db.annotator)
        self._pairs = ImportedPairs(self._id, counts)
        self._annotations = ImportedAnnotations(
            self._id, author, counts, warnings, suggested=settings.suggested
        )

    def __enter__(self) -> "Import":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None:
                self._reveal()
        finally:
            # On a full disk even this fails. The rows stay hidden until a later sweep.
            with suppress(DiscotoolError):
                sweeping.delete_hidden(self._db, self._id, only_if=t.imports.c.step_id.is_(None))

    def known_lines(self, language: str) -> KnownLines:
        if language not in self._lines:
            ids = sorted(id_ for id_, tag, _ in self._texts if tag == language)
            self._lines[language] = KnownLines(self._read_texts(ids))
        return self._lines[language]

    def begin_file(self) -> None:
        """Starts a new input file. A document that one file has twice is imported twice."""
        self._in_file.clear()

    def add_document(self, document: Document) -> None:
        with self._db.read() as connection:
            id_ = self._find(connection, document)
        if id_:
            self._note_known(id_)
            self._deferred.append((id_, document))
        elif not self._stands_in_others(document):
            with self._batch() as connection:
                self._note_namesake(connection, document)
                id_ = self._store(connection, document, document.split)
                sides = ([(id_, document.language, sentence.extent)] for sentence in document.sentences)
                insert_rows(
                    connection, t.pairs, [pair_fields(side) | {"import_id": self._id} for side in sides]
                )
                # No step records these rows: they are hidden and shown with their document.
                if self._annotations.add(Journal(connection, self._db.annotator), id_, document):
                    queue.refresh(connection, self._db.annotator, [(id_, 0, len(document.text))])

    def add_translation(self, source: Document, target: Document, lines: Sequence[Extents]) -> None:
        """Adds two whole texts, and a pair for each of their aligned `lines`."""
        with self._db.read() as connection:
            ids = [self._find(connection, document) for document in (source, target)]
            texts = documents.texts(connection, filter(None, ids))
        known = [(id_, 0, len(texts[id_])) if id_ else None for id_ in ids]
        self.add_parallel((source, target), known, lines, {})

    def add_parallel(
        self,
        sides: Sequence[Document],
        known: Sequence[Place | None],
        lines: Sequence[Extents],
        links: Mapping[Extents, Sequence[Link]],
    ) -> None:
        """Adds a block of pairs. `known` says for each side where the project has its text, if it does."""
        with self._batch() as connection:
            ids, c = [place[0] for place in known if place], t.documents.c
            here = {
                row.id: row for row in connection.execute(select(c.id, c.text, c.split).where(c.id.in_(ids)))
            }
            if len(here) < len(ids):
                raise Overtaken
            # Translations share a split, so a text that is here already decides it.
            split = self._settings.split or next((row.split for row in here.values()), sides[0].split)
            stored: list[Stored | None] = []
            for document, place in zip(sides, known, strict=True):
                if place:
                    self._note_known(place[0])
                    stored.append(Stored.known(document, place, here[place[0]].text))
                elif document.sentences:
                    stored.append(Stored(self._store(connection, document, split), document.language))
                else:
                    stored.append(None)
            self._pairs.add(connection, stored, lines, links)

    @contextmanager
    def _batch(self) -> Iterator[Connection]:
        with self._db.write() as connection:
            alive = t.imports.update().where(t.imports.c.id == self._id, t.imports.c.touched > 0)
            if not connection.execute(alive.values(touched=time.time())).rowcount:
                raise DiscotoolError("The import was paused for too long, and was cancelled. Start it again.")
            yield connection

    def _reveal(self) -> None:
        with self._batch() as connection:
            self._require_same_texts(connection)
            edit, places = DocumentEdit(connection, self._db.annotator), list[Place]()
            edit.reveal(self._id)
            for id_, document in self._deferred:
                before = edit.count
                self._warnings += edit.take_fuller_text(id_, document)
                self._annotations.add(edit, id_, document, again=True)
                if edit.count > before:
                    places += documents.whole_documents(connection, [id_])
            places += self._pairs.settle(edit)
            self._settle_splits(edit)
            self._warnings[:0] = self._annotations.unfinished.values()
            self._warnings += self._pairs.notes()
            self.outcome.changed = edit.count > 1 or self.outcome.counts.total() > 0
            if not self.outcome.changed:
                connection.execute(t.imports.delete().where(t.imports.c.id == self._id))
                return
            self.outcome.first_pair = queue.first_of_import(connection, self._id)
            journal.note_edits_by_all(connection)
            edit.record(self._settings.name, places)

    def _settle_splits(self, edit: DocumentEdit) -> None:
        if not self.outcome.known:
            return
        asked = self._settings.split
        splits = documents.splits(edit.connection)
        for family in documents.families_of(edit.connection, sorted(self.outcome.known)):
            # A translation of a test talk must never be trained on.
            split = asked or max((splits[id_] for id_ in family), key=SPLITS.index)
            moved = [id_ for id_ in family if splits[id_] != split]
            edit.update_all(t.documents, {id_: {"split": split} for id_ in moved})
            self.outcome.moved += moved
            self.outcome.splits.add(split)
        for id_, document in self._deferred:
            if not asked and splits.get(id_, document.split) != document.split:
                self._warnings.append(
                    Note(
                        f"{document.name} is already in the project, and stays in the {splits[id_]} split.",
                        "other split",
                        document.name,
                        Remedy.MOVE_TO_SPLIT,
                    )
                )

    def _require_same_texts(self, connection: Connection) -> None:
        if journal.recuts(connection) == self._recuts:
            return
        now = self._present_texts(connection)
        gone = {id_ for id_, _, _ in self._texts - now}
        added = {id_ for id_, _, _ in now - self._texts} - gone
        if added or gone & self.outcome.known or self._pairs.joins_known_texts:
            raise Overtaken

    def _present_texts(self, connection: Connection) -> set[Any]:
        c = t.documents.c
        conditions = c.language.in_(self._settings.languages), visible(t.documents)
        return set(map(tuple, connection.execute(select(c.id, c.language, c.digest).where(*conditions))))

    def _read_texts(self, ids: Sequence[int]) -> Iterator[tuple[int, str]]:
        for start in range(0, len(ids), _BATCH):
            with self._db.read() as connection:
                some = documents.texts(connection, ids[start : start + _BATCH])
            yield from sorted(some.items())

    def _find(self, connection: Connection, document: Document) -> int | None:
        c = t.documents.c
        same = c.letters == digest(letters(document.text)), c.language == document.language
        seen = visible(t.documents) | (c.import_id == self._id)
        query = select(c.id).where(*same, seen, ~among(c.id, self._in_file))
        if id_ := connection.scalar(query.order_by(c.digest != digest(document.text), c.id)):
            self._in_file.add(id_)
        return id_

    def _stands_in_others(self, document: Document) -> bool:
        """Whether other documents already hold every line of a plain text.

        If only some, it adds a warning.
        """
        lines = [line for line in document.text.split("\n") if letters(line)]
        known = self.known_lines(document.language)
        known.start_anew()
        places = [found.place for found in known.find(("", line) for line in lines) if found.place]
        if places and len(places) == len(lines) and document.origin == "text":
            for id_, _, _ in places:
                self._note_known(id_)
            return True
        if len(places) >= RUN:
            with self._db.read() as connection:
                name = documents.names(connection)[places[0][0]]
            self._warnings.append(
                Note(
                    f"{len(places):,} of the {len(lines):,} lines of {document.name} were already in the "
                    f"project, first in {name}, and are now there twice. Undo the import, or remove one of "
                    "the documents.",
                    "twice",
                    document.name,
                )
            )
        return False

    def _note_namesake(self, connection: Connection, document: Document) -> None:
        query = select(t.documents.c.id).filter_by(name=document.name, language=document.language)
        if other := connection.scalar(query.where(visible(t.documents))):
            self._warnings.append(
                Note(
                    f"Document {other} is called {document.name} too, but its text differs, so both are "
                    "kept. If they are versions of one text, undo the import or remove one.",
                    "namesake",
                    document.name,
                )
            )

    def _note_known(self, id_: int) -> None:
        self.outcome.known.add(id_)
        self.outcome.first_document = self.outcome.first_document or id_

    def _store(self, connection: Connection, document: Document, split: str) -> int:
        fields: Fields = {"name": document.name, "language": document.language, "split": split}
        fields |= text_fields(document.text) | {"origin": document.origin, "import_id": self._id}
        id_ = inserted(connection, t.documents, fields)
        inserted(connection, t.folded_texts, {"document_id": id_, "text": folded(document.text)})
        rows = [{"document_id": id_, **vars(sentence)} for sentence in document.sentences]
        insert_rows(connection, t.sentences, rows)
        insert_rows(connection, t.cues, [{"document_id": id_, **vars(cue)} for cue in document.cues])
        self._in_file.add(id_)
        self.outcome.first_document = self.outcome.first_document or id_
        self.outcome.counts.update(documents=1, sentences=len(rows))
        self.outcome.splits.add(split)
        return id_
