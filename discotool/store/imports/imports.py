"""Writes an import in short hidden batches, which one last transaction reveals as one step."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, select

from discotool.corpus.errors import DiscotoolError, Remedy
from discotool.corpus.relations.documents import Document
from discotool.corpus.text.bitext import Extents, Link
from discotool.corpus.text.known_lines import RUN, KnownLines
from discotool.corpus.text.notes import Note
from discotool.corpus.text.revisions import Comparison
from discotool.corpus.text.segmentation import cut_text, looks_tokenized
from discotool.corpus.text.spans import Place
from discotool.corpus.text.splits import SPLITS
from discotool.store.core import sweeping
from discotool.store.core import tables as t
from discotool.store.core.database import Database
from discotool.store.core.rows import (
    Fields,
    insert_rows,
    inserted,
    pair_fields,
    text_fields,
    visible,
)
from discotool.store.documents import documents
from discotool.store.documents.search_copies import store_search_copy
from discotool.store.edits.document_edits import DocumentEdit
from discotool.store.imports.imported_annotations import ImportedAnnotations
from discotool.store.imports.imported_pairs import ImportedPairs, Stored
from discotool.store.imports.known_texts import KnownTexts, Question, compared, present_texts
from discotool.store.imports.revising import Revision, Take
from discotool.store.journal import journal
from discotool.store.journal.journal import Journal
from discotool.store.pairs import deriving, queue
from discotool.store.team.annotators import person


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
    # Where a file has other words than its document, which of the file's to take.
    take: Take = False
    # Another version of a known text becomes a document of its own.
    as_new: bool = False


@dataclass
class ImportOutcome:
    # By "documents", "sentences", "pairs", "relations", "suggestions", "corrections" and "files". Also
    # "by_model" and "bulk_accepted", for the suggestions and the relations that a file marks so.
    counts: Counter[str] = field(default_factory=Counter)
    # The documents that the project held already.
    known: set[int] = field(default_factory=set)
    # Those of them, and their translations, that changed their split.
    moved: list[int] = field(default_factory=list)
    splits: set[str] = field(default_factory=set)
    first_document: int | None = None
    first_pair: int | None = None
    changed: bool = False
    # The sentences that stay unseen because their files say so, or have relations but no tags.
    unreviewed: int = 0
    # Where a file has other words than its document, and whether they were taken.
    questions: dict[Question, bool] = field(default_factory=dict)
    # The documents whose corrections a file does not have.
    corrected: list[str] = field(default_factory=list)


class Import:
    """A context manager. A normal exit shows all that was imported, and an exception removes it."""

    def __init__(self, db: Database, settings: ImportSettings, warnings: list[str]) -> None:
        self.outcome = ImportOutcome()
        self._db, self._settings, self._warnings = db, settings, warnings
        # What comes for a text that is there already must wait for the last transaction.
        self._deferred: list[tuple[int, Document]] = []
        # The files that hold another version of a document, and the pairs that wait for their new sentences.
        self._revised: list[tuple[int, Document]] = []
        self._waiting: list[tuple[Sequence[tuple[int, Document]], Sequence[Extents]]] = []
        self._in_file: set[int] = set()
        with db.write() as connection:
            self._id = inserted(
                connection, t.imports, {"paths": list(settings.paths), "touched": time.time()}
            )
            self._recuts = journal.recuts(connection)
        self._known = KnownTexts(db, settings.languages, only_exact=settings.as_new)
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
        return self._known.lines(language)

    def begin_file(self) -> None:
        """Starts a new input file. A document that one file has twice is imported twice."""
        self._in_file.clear()

    def add_document(self, document: Document) -> None:
        if holders := self._known.holders(document):
            self._pass_over(document, holders)
        elif id_ := self._find(document):
            self._deferred.append((id_, document))
        elif new := self._not_in_others(document):
            with self._batch() as connection:
                if new is document:
                    self._note_namesake(connection, document)
                id_ = self._store(connection, new, new.split)
                sides = ([(id_, new.language, sentence.extent)] for sentence in new.sentences)
                insert_rows(
                    connection, t.pairs, [pair_fields(side) | {"import_id": self._id} for side in sides]
                )
                # No step records these rows: they are hidden and shown with their document.
                if self._annotations.add(Journal(connection, self._db.annotator), id_, new):
                    deriving.refresh(connection, self._db.annotator, [(id_, 0, len(new.text))])

    def add_translation(self, source: Document, target: Document, lines: Sequence[Extents]) -> None:
        """Adds two whole texts. The last transaction pairs their `lines`, once a known text has grown."""
        holders = [self._known.holders(document) for document in (source, target)]
        if all(holders):
            self._pass_over(source, holders[0])
            self._pass_over(target, holders[1])
            return
        if any(holders):
            known, new = (source, target) if holders[0] else (target, source)
            raise DiscotoolError(
                f"{known.name} is in the project, but was broken or joined since, so {new.name} cannot be "
                f"aligned with it. Import {new.name} alone, give it the same boundaries, and pair the parts."
            )
        ids = [self._find(document) for document in (source, target)]
        with self._batch() as connection:
            split = self._split(connection, list(filter(None, ids)), source)
            sides = [
                (id_ or self._store(connection, document, split), document)
                for id_, document in zip(ids, (source, target), strict=True)
            ]
        self._waiting.append((sides, lines))

    def add_parallel(
        self,
        sides: Sequence[Document],
        known: Sequence[Place | None],
        lines: Sequence[Extents],
        links: Mapping[Extents, Sequence[Link]],
    ) -> None:
        """Adds a block of pairs. `known` says for each side where the project has its lines, if it does."""
        stored: dict[int, Stored] = {}
        for side, (document, place) in enumerate(zip(sides, known, strict=True)):
            if place:
                id_, start, _ = place
                comparison = Comparison.of_lines(
                    self.known_lines(document.language).text_at(place), document.text
                )
                self._note_known(id_)
                self._known.ask(id_, comparison, start)
                stored[side] = Stored(id_, document.language, start, comparison)
        with self._batch() as connection:
            split = self._split(connection, [side.id for side in stored.values()], sides[0])
            for side, document in enumerate(sides):
                if side not in stored and document.sentences:
                    stored[side] = Stored(self._store(connection, document, split), document.language)
            self._pairs.add(connection, [stored.get(0), stored.get(1)], lines, links)

    def _split(self, connection: Connection, known: Sequence[int], document: Document) -> str:
        """Returns the split for new translations. They share it with a text that the project has already."""
        c = t.documents.c
        splits = connection.scalars(select(c.split).where(c.id.in_(known)).order_by(c.id)).all()
        if len(splits) < len(known):
            raise Overtaken
        return self._settings.split or next(iter(splits), document.split)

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
            edit = DocumentEdit(connection, self._db.annotator)
            edit.reveal(self._id)
            places = self._revise(edit)
            for id_, document in self._deferred:
                before = edit.count
                is_revised = any(document is other for _, other in self._revised)
                if documents.has_letters_of(connection, id_, document.text):
                    self._warnings += edit.take_fuller_text(id_, document)
                self._annotations.add(edit, id_, document, again=True, revised=is_revised)
                if edit.count > before:
                    places += documents.whole_documents(connection, [id_])
            for sides, lines in self._waiting:
                stored = [self._whole(connection, id_, document) for id_, document in sides]
                self._pairs.add(connection, stored, lines, {})
            places += self._pairs.settle(edit)
            self._settle_splits(edit)
            self._warnings[:0] = self._annotations.unfinished.values()
            self._warnings += self._pairs.notes()
            self.outcome.unreviewed = sum(self._annotations.unreviewed.values())
            self.outcome.changed = edit.count > 1 or self.outcome.counts.total() > 0
            if not self.outcome.changed:
                connection.execute(t.imports.delete().where(t.imports.c.id == self._id))
                return
            self.outcome.first_pair = queue.first_of_import(connection, self._id)
            journal.note_edits_by_all(connection)
            edit.record(self._settings.name, places)

    def _revise(self, edit: DocumentEdit) -> list[Place]:
        """Gives the known documents what their other versions bring. Returns the places that changed."""
        revision = Revision(edit, self.outcome.counts, self._warnings)
        self.outcome.questions = revision.answer(self._known.questions, self._settings.take)
        self.outcome.corrected = [self._known.present[id_].name for id_ in sorted(self._known.corrected)]
        for id_, document in self._revised:
            revision.grow(id_, document)
        return revision.places()

    def _whole(self, connection: Connection, id_: int, document: Document) -> Stored:
        comparison = compared(connection, id_, document) if id_ in self.outcome.known else None
        return Stored(id_, document.language, comparison=comparison)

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
        before, now = (
            {id_: (heading.language, heading.digest) for id_, heading in texts.items()}
            for texts in (self._known.present, present_texts(connection, self._settings.languages))
        )
        changed = {id_ for id_ in before if now.get(id_) != before[id_]}
        joins_known_texts = self._pairs.joins_known_texts or (self._waiting and len(self.outcome.known) > 1)
        if now.keys() - before.keys() or changed & self.outcome.known or joins_known_texts:
            raise Overtaken

    def _find(self, document: Document) -> int | None:
        """Returns the document that has this text, or another version of it."""
        if id_ := self._known.same_text(document, also_of=self._id, but=self._in_file):
            self._in_file.add(id_)
        elif id_ := self._known.other_version(document):
            self._revised.append((id_, document))
        if id_:
            self._note_known(id_)
        return id_

    def _pass_over(self, document: Document, holders: Sequence[int]) -> None:
        """Leaves out a text that the project has with other boundaries."""
        for id_ in holders:
            self._note_known(id_)
        if document.labels or document.covers:
            self._warnings.append(
                Note(
                    f"{document.name} was broken or joined in the project, so this file's annotations were "
                    "not read. To import them, first give the document its earlier boundaries again.",
                    "other boundaries",
                    document.name,
                )
            )

    def _not_in_others(self, document: Document) -> Document | None:
        """Returns the document, or only its new lines if it is a plain text that other documents hold."""
        lines = self._known.lines_of(document)
        places = list(filter(None, lines.places))
        if lines.is_known:
            for id_, _, _ in places:
                self._note_known(id_)
            text = "\n".join(line for line, place in zip(lines.texts, lines.places, strict=True) if not place)
            sentences = cut_text(text, document.language, tokenized=looks_tokenized(document.text))
            return replace(document, text=text, sentences=sentences) if sentences else None
        if len(places) >= RUN:
            self._warnings.append(
                Note(
                    f"{len(places):,} of the {len(lines.texts):,} lines of {document.name} were already in "
                    f"the project, first in {self._known.present[places[0][0]].name}, and are now there "
                    "twice. Undo the import, or remove one of the documents.",
                    "twice",
                    document.name,
                )
            )
        return document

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
        fields["metadata"] = document.metadata
        id_ = inserted(connection, t.documents, fields)
        store_search_copy(connection, id_, document.text)
        rows = [{"document_id": id_, **vars(sentence)} for sentence in document.sentences]
        insert_rows(connection, t.sentences, rows)
        insert_rows(connection, t.cues, [{"document_id": id_, **vars(cue)} for cue in document.cues])
        self._in_file.add(id_)
        self.outcome.first_document = self.outcome.first_document or id_
        self.outcome.counts.update(documents=1, sentences=len(rows))
        self.outcome.splits.add(split)
        return id_
