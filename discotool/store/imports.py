"""Writes an import in short hidden batches, which one last transaction reveals."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, exists, select

from discotool.corpus.bitext import Extents
from discotool.corpus.coverage import annotated_sentences, unfinished_note
from discotool.corpus.documents import Covers, Document, Status, review_over
from discotool.corpus.errors import DiscotoolError
from discotool.corpus.pairs import IMPORT, Link
from discotool.corpus.spans import Piece
from discotool.corpus.spelling import folded
from discotool.store import queue
from discotool.store import tables as t
from discotool.store.database import Database
from discotool.store.journal import note_edits_by_all
from discotool.store.pairs import flat_link
from discotool.store.rows import (
    Place,
    annotator_id,
    digest,
    identity,
    inserted,
    new_uuid,
    pair_fields,
    relation_fields,
    rows_at,
    source_digest,
    to_relation,
    to_review,
    to_sentence,
    visible,
)

_ABANDONED_AFTER_SECONDS = 600


@dataclass
class Counts:
    documents: int = 0
    sentences: int = 0
    pairs: int = 0
    relations: int = 0
    suggestions: int = 0
    # Documents that the project held already.
    known: int = 0


@dataclass(frozen=True)
class _Stored:
    id: int
    split: str
    is_new: bool
    hidden: bool


class Import:
    """A context: leaving it reveals everything, and an exception removes everything."""

    def __init__(
        self,
        db: Database,
        paths: Sequence[str],
        annotator: str | None,
        warnings: list[str],
        *,
        suggested: bool,
    ) -> None:
        self.counts = Counts()
        self._db, self._warnings, self._suggested = db, warnings, suggested
        self._annotator_name = annotator
        # Annotations on a document that is visible already must wait for the last transaction.
        self._deferred: list[tuple[int, Document]] = []
        # The first document that it read, and the first queue row that it added.
        self.first_document: int | None = None
        self.first_pair: int | None = None
        self._newly_paired: dict[int, int] = {}
        # By document, a note on the sentences that its annotations do not reach.
        self._unfinished: dict[int, str] = {}
        with db.write() as connection:
            self._id = inserted(connection, t.imports, {"paths": list(paths), "touched": time.time()})

    def __enter__(self) -> "Import":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            if kind is None:
                self._reveal()
        finally:
            # On a full disk even this fails. The rows stay hidden until a later sweep.
            with suppress(DiscotoolError):
                _remove_unfinished(self._db, self._id)

    def add_document(self, document: Document) -> None:
        with self._batch() as connection:
            stored = self._store(connection, document)
            if stored.is_new:
                rows = [
                    self._pair_row([(stored.id, document.language, s.extent)]) for s in document.sentences
                ]
                _insert_all(connection, t.pairs, rows)
            if stored.hidden:
                self._annotate(connection, stored.id, document)
            else:
                self._deferred.append((stored.id, document))

    def add_parallel(
        self,
        source: Document,
        target: Document,
        lines: Sequence[Extents],
        links: Mapping[Extents, Sequence[Link]],
    ) -> None:
        with self._batch() as connection:
            # Translations share a split, so a text that is here already decides it.
            known = filter(None, (self._find(connection, document) for document in (source, target)))
            split = next((stored.split for stored in known), None)
            sides = []
            for document in (source, target):
                stored = self._store(connection, document, split) if document.sentences else None
                sides.append((stored, document))
                if stored and not stored.is_new:
                    self._newly_paired[stored.id] = len(document.text)
            rows = [
                self._pair_row(
                    [(s.id, d.language, one) for (s, d), one in zip(sides, line, strict=True) if s and one]
                )
                for line in lines
                if any(line)
            ]
            c = t.pairs.c
            own = c.source_id.in_([stored.id for stored, _ in sides if stored]) & self._can_see(t.pairs)
            there = set(connection.execute(select(c.source_id, c.source_start, c.target_id).where(own)).all())
            paired = {(source_id, target_id) for source_id, _, target_id in there if target_id}
            # Texts that are paired already keep their pairs, which may have been mended by hand.
            if any((row["source_id"], row["target_id"]) in paired for row in rows):
                return
            rows = [
                row for row in rows if (row["source_id"], row["source_start"], row["target_id"]) not in there
            ]
            _insert_all(connection, t.pairs, rows)
            self.counts.pairs += sum(row["target_id"] is not None for row in rows)
            if links:
                self._add_links(connection, own, links)

    def _add_links(self, connection: Connection, among: Any, links: Mapping[Extents, Sequence[Link]]) -> None:
        c = t.pairs.c
        new = among & (c.import_id == self._id) & c.target_id.is_not(None) & c.aligner.is_(None)
        rows = [
            {"pair_id": id_, "links": list(map(flat_link, links[(a, b), (x, y)]))}
            for id_, a, b, x, y in connection.execute(
                select(c.id, *(c[key] for key in t.PAIR_EXTENTS)).where(new)
            )
        ]
        _insert_all(connection, t.links, rows)
        connection.execute(t.pairs.update().where(new).values(aligner=IMPORT))

    @contextmanager
    def _batch(self) -> Iterator[Connection]:
        with self._db.write() as connection:
            alive = t.imports.update().where(t.imports.c.id == self._id, t.imports.c.touched > 0)
            if not connection.execute(alive.values(touched=time.time())).rowcount:
                raise DiscotoolError("The import stood still for too long and was given up. Start it again.")
            yield connection

    def _reveal(self) -> None:
        with self._batch() as connection:
            for document_id, document in self._deferred:
                self._annotate(connection, document_id, document)
            self._warnings[:0] = self._unfinished.values()
            for document_id in self._newly_paired:
                _drop_one_sided_twins(connection, document_id)
            reviewed = select(t.reviews.c.document_id).where(t.reviews.c.document_id.in_(self._newly_paired))
            places = [(id_, 0, self._newly_paired[id_]) for id_ in set(connection.scalars(reviewed))]
            queue.refresh(connection, self._db.annotator, places)
            connection.execute(t.imports.update().where(t.imports.c.id == self._id).values(finished=True))
            note_edits_by_all(connection)
            self.first_pair = queue.first_of_import(connection, self._id)

    def _can_see(self, table: Any) -> Any:
        return visible(table) | (table.c.import_id == self._id)

    def _find(self, connection: Connection, document: Document) -> _Stored | None:
        c = t.documents.c
        same = (c.digest == digest(document.text)) & (c.language == document.language)
        row = connection.execute(
            select(c.id, c.split, c.import_id).where(same, self._can_see(t.documents))
        ).first()
        return _Stored(row.id, row.split, False, row.import_id == self._id) if row else None

    def _store(self, connection: Connection, document: Document, split: str | None = None) -> _Stored:
        if stored := self._find(connection, document):
            self.counts.known += 1
            self.first_document = self.first_document or stored.id
            if stored.split != document.split:
                self._warnings.append(
                    f"{document.name} is here already and stays in the {stored.split} split."
                )
            return stored
        fields = {"name": document.name, "language": document.language, "split": split or document.split}
        text = {"text": document.text, "digest": digest(document.text)}
        id_ = inserted(connection, t.documents, {**fields, **text, "import_id": self._id})
        inserted(connection, t.folded_texts, {"document_id": id_, "text": folded(document.text)})
        rows = [{"document_id": id_, **vars(sentence)} for sentence in document.sentences]
        _insert_all(connection, t.sentences, rows)
        _insert_all(connection, t.cues, [{"document_id": id_, **vars(cue)} for cue in document.cues])
        self.first_document = self.first_document or id_
        self.counts.documents += 1
        self.counts.sentences += len(rows)
        return _Stored(id_, fields["split"], True, True)

    def _pair_row(self, sides: Sequence[tuple[int, str, Piece]]) -> dict[str, Any]:
        return pair_fields(sides) | {"import_id": self._id}

    def _annotate(self, connection: Connection, document_id: int, document: Document) -> None:
        if not (document.covers or document.files):
            return
        annotator = (
            annotator_id(connection, self._annotator_name) if self._annotator_name else self._db.annotator
        )
        owner = {"document_id": document_id, "annotator_id": annotator}
        fields = [relation_fields(relation) for relation in document.relations]
        content = source_digest(fields, document.files, suggested=self._suggested)
        if connection.scalar(select(t.sources.c.id).filter_by(**owner, digest=content)):
            return
        table = t.suggestions if self._suggested else t.relations
        fields = self._not_yet_there(connection, table, owner, document, fields)
        about = {"name": document.source, "digest": content, "encoding": document.encoding}
        source_id = inserted(connection, t.sources, owner | about)
        files = [
            {"source_id": source_id, "path": path, "content": data} for path, data in document.files.items()
        ]
        _insert_all(connection, t.source_files, files)
        rows = [
            {**row, "document_id": document_id, "origin": IMPORT, "source_id": source_id} for row in fields
        ]
        place = document_id, 0, len(document.text)
        if self._suggested:
            _insert_all(connection, table, rows)
            self.counts.suggestions += len(rows)
            # The models then give them the types and senses that they lack.
            queue.make_stale_at(connection, [place])
        elif document.covers:
            _insert_all(connection, table, [{**row, **owner, "uuid": new_uuid()} for row in rows])
            self.counts.relations += len(rows)
            self._review(connection, place, annotator, document)
        queue.refresh(connection, self._db.annotator, [place])

    def _review(self, connection: Connection, place: Place, annotator: int, document: Document) -> None:
        earlier = list(map(to_review, rows_at(connection, t.reviews, place, annotator)))
        sentences = sorted(map(to_sentence, rows_at(connection, t.sentences, place)), key=lambda s: s.start)
        unseen = [
            n
            for n, one in enumerate(sentences)
            if review_over(one.extent, one.tokens, earlier).status == Status.UNSEEN
        ]
        done = set(unseen)
        if document.covers == Covers.ALL:
            # One text may have its relations in several files.
            relations = [
                to_relation(row._mapping) for row in rows_at(connection, t.relations, place, annotator)
            ]
            done &= annotated_sentences(tuple(one.extent for one in sentences), relations)
        self._unfinished.pop(place[0], None)
        if left := len(unseen) - len(done):
            self._unfinished[place[0]] = unfinished_note(document.source, left, len(sentences))
        review = {"document_id": place[0], "annotator_id": annotator, "status": Status.REVIEWED}
        review |= {"covers": document.covers, "changed": time.time()}
        rows = [{**review, "start": sentences[n].start, "end": sentences[n].end} for n in sorted(done)]
        _insert_all(connection, t.reviews, rows)

    def _not_yet_there(
        self, connection: Connection, table: Any, owner: dict[str, int], document: Document, fields: list[Any]
    ) -> list[Any]:
        """Leaves out what an earlier version of the same file brought, and tags on known connectives."""
        query = select(table, t.sources.c.name).join(t.sources, t.sources.c.id == table.c.source_id)
        own = (t.sources.c[key] == value for key, value in owner.items())
        earlier = connection.execute(query.where(*own)).mappings().all()
        same_file = {identity(row) for row in earlier if row["name"] == document.source}
        signals = {row["signal"] for row in earlier}
        described = {row["signal"] for row in fields if row["arg2"]}
        for row in earlier if table is t.relations else ():
            # An untouched tag gives way to the whole relation that a .rels file brings for it.
            if row["signal"] in described and (row["type"], row["arg2"], row["revision"]) == (None, "", 1):
                connection.execute(
                    table.update().where(table.c.id == row["id"]).values(deleted=True, revision=2)
                )
        if same_file:
            self._warnings.append(
                f"{document.source} has changed since it was imported. Its new records for {document.name} "
                "were added; the earlier ones stay."
            )
        return [
            r
            for r in fields
            if identity(r) not in same_file and (r["type"] or r["arg2"] or r["signal"] not in signals)
        ]


def sweep(db: Database) -> None:
    """Removes what imports left behind when their process died."""
    c = t.imports.c
    with db.read() as connection:
        stale = ~c.finished & (c.touched < time.time() - _ABANDONED_AFTER_SECONDS)
        abandoned = list(connection.scalars(select(c.id).where(stale)))
    for import_id in abandoned:
        _remove_unfinished(db, import_id)


def _remove_unfinished(db: Database, import_id: int) -> None:
    own = (t.imports.c.id == import_id) & ~t.imports.c.finished
    with db.write() as connection:
        # Zero tells an import that was only asleep that its rows are going.
        removed = connection.execute(t.imports.update().where(own).values(touched=0)).rowcount
    while removed:
        with db.write() as connection:
            some = select(t.documents.c.id).where(t.documents.c.import_id == import_id).limit(10)
            removed = connection.execute(t.documents.delete().where(t.documents.c.id.in_(some))).rowcount
            if not removed:
                connection.execute(t.imports.delete().where(own))


def _drop_one_sided_twins(connection: Connection, document_id: int) -> None:
    """A sentence that now has a translation needs no row of its own in the queue."""
    c, other = t.pairs.c, t.pairs.alias().c
    as_source = (other.source_id == document_id) & (other.source_start < c.source_end)
    as_target = (other.target_id == document_id) & (other.target_start < c.source_end)
    paired = (as_source & (other.source_end > c.source_start)) | (
        as_target & (other.target_end > c.source_start)
    )
    twin = exists().where(other.target_id.is_not(None), paired)
    connection.execute(t.pairs.delete().where(c.source_id == document_id, c.target_id.is_(None), twin))


def _insert_all(connection: Connection, table: Any, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        connection.execute(table.insert(), rows)
