"""The relations, suggestions and reviews of an import. What the annotator has already is not added again."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from discotool.corpus.relations.coverage import annotated_sentences, unfinished_note
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.relation import Relation, Role
from discotool.corpus.relations.repeats import find_repeats
from discotool.corpus.relations.reviews import Covers, Status, reviews_by_sentence
from discotool.corpus.text.notes import Note, listed
from discotool.corpus.text.revisions import Comparison
from discotool.corpus.text.spans import Place, Span, overlaps, token_indices, touches
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Fields,
    annotator_id,
    identity,
    insert_rows,
    inserted,
    new_uuid,
    relation_fields,
    rows_at,
    sentences_at,
    source_digest,
    to_relation,
    to_review,
    visible,
)
from discotool.store.documents import documents
from discotool.store.imports.known_texts import compared
from discotool.store.journal.journal import Journal
from discotool.store.pairs import queue

_MOST_LISTED = 10


class ImportedAnnotations:
    def __init__(
        self, import_id: int, author: str | int, counts: Counter[str], warnings: list[str], *, suggested: bool
    ) -> None:
        """`author` is an annotator's name or id."""
        self._id, self._author, self._counts, self._warnings = import_id, author, counts, warnings
        self._suggested = suggested
        # By document, a note on the sentences that its annotations do not reach.
        self.unfinished: dict[int, str] = {}
        # By document, this import's file with the most relations, and their number.
        self._fullest: dict[int, tuple[int, str]] = {}

    def add(
        self,
        journal: Journal,
        document_id: int,
        document: Document,
        *,
        again: bool = False,
        revised: bool = False,
    ) -> bool:
        """Returns whether anything was stored.

        `again` says that the project had the text before, and `revised` that it had another version of it.
        """
        if not (document.covers or document.files):
            return False
        connection, author = journal.connection, self._author
        owner = {"document_id": document_id}
        owner["annotator_id"] = annotator_id(connection, author) if isinstance(author, str) else author
        text = documents.texts(connection, [document_id])[document_id] if again else document.text
        relations = document.relations
        # The parts of the text for which the file does not say all.
        unreached: Span = ()
        if text != document.text:
            relations, unreached = self._moved(compared(connection, document_id, document), document)
        fields = list(map(relation_fields, relations))
        content = source_digest(fields, document.files, suggested=self._suggested)
        # The file may have been imported before a correction moved its relations.
        unmoved = (
            source_digest(map(relation_fields, document.relations), document.files, suggested=self._suggested)
            if revised
            else content
        )
        same_file = (
            select(t.sources.c.id).filter_by(**owner).where(t.sources.c.digest.in_([content, unmoved]))
        )
        if again and connection.scalar(same_file.where(visible(t.sources))):
            return False
        repeats = self._repeats(journal, owner, document, text, relations, revised=revised) if again else {}
        # A PDTB file that only repeats another of this import is kept, so that the folder is exported whole.
        beside_another = bool(document.files) and document_id in self._fullest
        if relations and len(repeats) == len(relations) and not beside_another:
            return False
        self._fullest[document_id] = max(
            self._fullest.get(document_id, (0, "")), (len(fields), document.source)
        )
        lines = [(relations[index].source_line, id_) for index, id_ in repeats.items() if document.files]
        about = {"name": document.source, "digest": content, "encoding": document.encoding, "repeats": lines}
        source_id = inserted(connection, t.sources, owner | about | {"import_id": self._id})
        files = [
            {"source_id": source_id, "path": path, "content": data} for path, data in document.files.items()
        ]
        insert_rows(connection, t.source_files, files)
        self._counts["files"] += 1
        rows = [
            {**row, "document_id": document_id, "origin": IMPORT, "source_id": source_id}
            for index, row in enumerate(fields)
            if index not in repeats
        ]
        place = document_id, 0, len(text)
        if self._suggested:
            journal.insert_all(t.suggestions, rows)
            self._counts["suggestions"] += len(rows)
            # The models then give them the types and senses that they lack.
            queue.make_stale_at(connection, [place])
        elif document.covers:
            journal.insert_all(t.relations, [{**row, **owner, "uuid": new_uuid()} for row in rows])
            self._counts["relations"] += len(rows)
            self._review(journal, place, owner["annotator_id"], document, unreached)
        return True

    def _moved(self, comparison: Comparison, document: Document) -> tuple[list[Relation], Span]:
        """Returns the file's relations at the project's offsets, and the parts of the text that they miss."""
        relations, lost, unreached = [], 0, list(comparison.lacking)
        for relation in document.relations:
            moved = relation.with_spans_moved(comparison.span)
            if moved.spans.keys() >= relation.spans.keys() & {Role.SIGNAL, Role.ARG1, Role.ARG2}:
                relations.append(moved)
                continue
            lost += 1
            around = (
                sentence for sentence in document.sentences if touches(sentence.extent, relation.anchor)
            )
            unreached += comparison.span(tuple(sentence.extent for sentence in around))
        if lost:
            self._warnings.append(
                Note(
                    f"{lost:,} of the relations of {document.name} were left out, since the project's text "
                    "does not have their words.",
                    "without words",
                    document.name,
                )
            )
        return relations, tuple(unreached)

    def _repeats(
        self,
        journal: Journal,
        owner: Fields,
        document: Document,
        text: str,
        relations: Sequence[Relation],
        *,
        revised: bool,
    ) -> dict[int, int | None]:
        """Returns the index of each relation to leave out, with the id of the one that it repeats."""
        connection, id_, c = journal.connection, owner["document_id"], t.relations.c
        stored = connection.execute(select(t.relations).filter_by(**owner).order_by(c.id)).mappings().all()
        same_name = select(t.sources.c.id).filter_by(**owner, name=document.source).where(visible(t.sources))
        versions = set(connection.scalars(same_name))
        live = {row["id"]: to_relation(row) for row in stored if not row["deleted"]}
        earlier: list[Any] = [row for row in stored if row["source_id"] in versions]
        # Where words differ, the edges of a span may have moved differently in the project and in the file.
        by_place = revised or (document.origin != "pdtb" and not earlier)
        found = find_repeats(text, relations, live, by_place=by_place)
        repeats: dict[int, int | None] = dict(found.known)
        if self._suggested:
            if repeats:
                self._warnings.append(
                    Note(
                        f"{len(repeats):,} of the annotations of {document.name} are already accepted "
                        "relations, so they were not added as suggestions. To review them, first undo their "
                        "import or remove the document.",
                        "accepted",
                        document.name,
                    )
                )
            query = select(t.suggestions).filter_by(document_id=id_, origin=IMPORT)
            offered = {row["id"]: to_relation(row) for row in connection.execute(query).mappings()}
            return repeats | dict.fromkeys(find_repeats(text, relations, offered, by_place=by_place).known)
        # What came from this file before, and was deleted since, does not come back.
        deleted = {identity(row): row["id"] for row in earlier if row["deleted"]}
        repeats |= {
            n: deleted[key]
            for n, relation in enumerate(relations)
            if n not in repeats and (key := identity(relation_fields(relation))) in deleted
        }
        journal.update_all(t.relations, dict.fromkeys(found.outdone))
        new = [index for index in range(len(relations)) if index not in repeats]
        size, fullest = self._fullest.get(id_, (0, ""))
        if new and size > len(relations) and 2 * len(repeats) > len(relations):
            self._warnings.append(
                Note(
                    f"{document.source} mostly repeats {fullest}, which is taken as the whole annotation. "
                    "Its other records are kept for export, but were not added as relations: "
                    f"{_lines(relations, new)}.",
                    "mostly repeats",
                    document.source,
                )
            )
            return repeats | dict.fromkeys(new)
        if found.differing:
            self._warnings.append(
                Note(
                    f"{document.source} gives other senses to existing relations, which were not changed: "
                    f"{_lines(relations, found.differing)}.",
                    "other senses",
                    document.name,
                )
            )
        if earlier and new:
            self._warnings.append(
                Note(
                    f"{document.source} has changed since it was imported. Its new records for "
                    f"{document.name} were added; the earlier ones stay.",
                    "changed file",
                    document.name,
                )
            )
        return repeats

    def _review(
        self, journal: Journal, place: Place, annotator: int, document: Document, unreached: Span
    ) -> None:
        connection = journal.connection
        sentences = sentences_at(connection, place)
        earlier = reviews_by_sentence(
            sentences, map(to_review, rows_at(connection, t.reviews, place, annotator))
        )
        extents = tuple(sentence.extent for sentence in sentences)
        apart = set(token_indices(unreached, extents))
        reached = [n for n in range(len(sentences)) if n not in apart]
        unseen = [n for n in reached if earlier[n].status == Status.UNSEEN]
        done = set(unseen)
        if document.covers == Covers.ALL:
            # One text may have its relations in several files.
            relations = [
                to_relation(row._mapping) for row in rows_at(connection, t.relations, place, annotator)
            ]
            inside = [relation for relation in relations if not overlaps((relation.anchor,), unreached)]
            done &= {reached[n] for n in annotated_sentences(tuple(extents[n] for n in reached), inside)}
        self.unfinished.pop(place[0], None)
        if left := len(unseen) - len(done):
            self.unfinished[place[0]] = unfinished_note(document.source, left, len(sentences))
        review = {"document_id": place[0], "annotator_id": annotator, "status": Status.REVIEWED}
        review |= {"covers": document.covers, "changed": time.time()}
        journal.insert_all(
            t.reviews,
            [{**review, "start": sentences[n].start, "end": sentences[n].end} for n in sorted(done)],
        )


def _lines(relations: Sequence[Relation], indices: Sequence[int]) -> str:
    numbers = [str(relations[index].source_line) for index in indices]
    return f"line{'s' if numbers[1:] else ''} {listed(numbers, _MOST_LISTED)}"
