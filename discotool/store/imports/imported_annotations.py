"""The relations, suggestions and reviews of an import. What the annotator has already is not added again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from discotool.corpus.relations.coverage import status_at, unfinished_note
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.relation import Relation, Role
from discotool.corpus.relations.repeats import find_repeats
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.relations.sense_spellings import SenseSpellings
from discotool.corpus.text.notes import Note, listed
from discotool.corpus.text.revisions import Comparison
from discotool.corpus.text.spans import Place, Span, touches
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Fields,
    annotator_id,
    identity,
    insert_rows,
    inserted,
    new_uuid,
    relation_fields,
    source_digest,
    to_relation,
    visible,
)
from discotool.store.core.sense_spellings import load_spellings
from discotool.store.core.settings import BLIND, read_setting
from discotool.store.documents import documents
from discotool.store.imports.imported_reviews import add_reviews
from discotool.store.imports.known_texts import compared
from discotool.store.journal.journal import Journal
from discotool.store.pairs import queue
from discotool.store.talks.loading import load_suggestions, load_talk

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
        # By document, how many sentences stay unseen because its file does not vouch for them.
        self.unreviewed: dict[int, int] = {}
        # By document, this import's file with the most relations, and their number.
        self._fullest: dict[int, tuple[int, str]] = {}
        self._spellings: SenseSpellings | None = None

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
        if not (document.covers or document.files or document.labels or document.reviews):
            return False
        connection, author = journal.connection, self._author
        annotator = annotator_id(connection, author) if isinstance(author, str) else author
        owner = {"document_id": document_id, "annotator_id": annotator}
        text = documents.texts(connection, [document_id])[document_id] if again else document.text
        self._spellings = self._spellings or load_spellings(connection)
        document = self._as_wanted(connection, self._spellings.in_document(document), again=again)
        # The file may have been imported before a correction moved its relations.
        digests = [self._digest(document)] if revised else []
        # The parts of the text for which the file does not say all.
        unreached: Span = ()
        if text != document.text:
            document, unreached = self._moved(compared(connection, document_id, document), document)
        content = self._digest(document)
        same_file = (
            select(t.sources.c.id).filter_by(**owner).where(t.sources.c.digest.in_([content, *digests]))
        )
        if again and connection.scalar(same_file.where(visible(t.sources))):
            return False
        relations, suggestions = document.relations, document.suggestions
        # By its line in the file, the id of the relation that a record repeats, or None if it is left out.
        lines: list[tuple[int | None, int | None]] = []
        if again:
            relations, lines = self._new_relations(journal, owner, document, text, revised=revised)
            suggestions, accepted = self._new_suggestions(connection, owner, document, text, revised=revised)
            lines += accepted
        place = document_id, 0, len(text)
        # A PDTB file that only repeats another of this import is kept, so that the folder is exported whole.
        beside_another = bool(document.files) and document_id in self._fullest
        if document.labels and not (relations or suggestions or beside_another):
            # More may have been reviewed since. A PDTB file shows that only if it states it.
            if document.reviews is not None or document.covers in (Covers.EXPLICIT, Covers.ALTLEX):
                self._review(journal, place, annotator, document, unreached)
            return False
        self._fullest[document_id] = max(
            self._fullest.get(document_id, (0, "")), (len(document.labels), document.source)
        )
        about: Fields = {"name": document.source, "digest": content, "encoding": document.encoding}
        about |= {"repeats": lines if document.files else [], "import_id": self._id}
        source_id = inserted(connection, t.sources, owner | about)
        files = [
            {"source_id": source_id, "path": path, "content": data} for path, data in document.files.items()
        ]
        insert_rows(connection, t.source_files, files)
        origin = {"document_id": document_id, "origin": IMPORT, "source_id": source_id}
        rows = [relation_fields(relation) | origin | owner | {"uuid": new_uuid()} for relation in relations]
        journal.insert_all(t.relations, rows)
        journal.insert_all(t.suggestions, [relation_fields(relation) | origin for relation in suggestions])
        self._counts.update(files=1, relations=len(relations), suggestions=len(suggestions))
        self._counts["bulk_accepted"] += sum(_is_bulk_accepted(relation, document) for relation in relations)
        if not self._suggested:
            self._counts["by_model"] += len(suggestions)
        if suggestions:
            # The models then give them the types and senses that they lack.
            queue.make_stale_at(connection, [place])
        if document.covers or document.relations or document.reviews is not None:
            self._review(journal, place, annotator, document, unreached)
        return True

    def _as_wanted(self, connection: Connection, document: Document, *, again: bool) -> Document:
        """Returns the document with the labels and statuses that this import may take from it."""
        if self._suggested:
            return document.as_suggestions()
        document = document.with_guesses_apart()
        if document.suggestions and read_setting(connection, BLIND):
            about = f"This hand-out is blind, so a model's labels for {document.name} were left out."
            self._warnings.append(Note(about, "blind", document.name))
            document = replace(document, suggestions=[])
        # A new text stays the synthetic corpus that it was. A known one must not lose its other sentences.
        if document.reviews and document.left_out and not again:
            left_out = set(document.left_out)
            reviews = [
                replace(review, status=Status.DISCARDED) if (review.start, review.end) in left_out else review
                for review in document.reviews
            ]
            document = replace(document, reviews=reviews)
        return document

    def _digest(self, document: Document) -> str:
        files = document.files
        # A DISRPT file is not kept, and may differ from an earlier one in its marks alone.
        if document.reviews is not None and not files:
            files = {"marks": repr((document.reviews, len(document.suggestions))).encode()}
        return source_digest(map(relation_fields, document.labels), files, suggested=self._suggested)

    def _moved(self, comparison: Comparison, document: Document) -> tuple[Document, Span]:
        """Returns the file's labels and reviews at the project's offsets, and the parts that they miss."""
        result = replace(document, relations=[], suggestions=[])
        lost, unreached = 0, list(comparison.lacking)
        for given, kept in (
            (document.relations, result.relations),
            (document.suggestions, result.suggestions),
        ):
            for relation in given:
                moved = relation.with_spans_moved(comparison.span)
                if moved.spans.keys() >= relation.spans.keys() & {Role.SIGNAL, Role.ARG1, Role.ARG2}:
                    kept.append(moved)
                    continue
                lost += 1
                around = (
                    sentence for sentence in document.sentences if touches(sentence.extent, relation.anchor)
                )
                unreached += comparison.span(tuple(sentence.extent for sentence in around))
        if document.reviews is not None:
            result.reviews = []
            for review in document.reviews:
                start, end = comparison.extent((review.start, review.end))
                if start < end:
                    result.reviews.append(replace(review, start=start, end=end))
        if lost:
            self._warnings.append(
                Note(
                    f"{lost:,} of the relations of {document.name} were left out, since the project's text "
                    "does not have their words.",
                    "without words",
                    document.name,
                )
            )
        return result, tuple(unreached)

    def _new_suggestions(
        self, connection: Connection, owner: Fields, document: Document, text: str, *, revised: bool
    ) -> tuple[list[Relation], list[tuple[int | None, int | None]]]:
        """Returns the suggestions that the project lacks, and the lines that stand for accepted relations."""
        suggestions = document.suggestions
        if not suggestions:
            return [], []
        talk = load_talk(connection, owner["annotator_id"], owner["document_id"])
        by_place = revised or document.origin != "pdtb"
        live = {item.id or 0: item.relation for item in talk.relations}
        accepted = find_repeats(text, suggestions, live, by_place=by_place).known
        offered = dict(enumerate(item.relation for item in talk.imported))
        known = {*accepted, *find_repeats(text, suggestions, offered, by_place=by_place).known}
        if self._suggested:
            if accepted:
                self._warnings.append(
                    Note(
                        f"{len(accepted):,} of the annotations of {document.name} are already accepted "
                        "relations, so they were not added as suggestions. To review them, first undo their "
                        "import or remove the document.",
                        "accepted",
                        document.name,
                    )
                )
            lines: list[tuple[int | None, int | None]] = [
                (suggestions[index].source_line, id_) for index, id_ in accepted.items()
            ]
            return [relation for index, relation in enumerate(suggestions) if index not in known], lines
        # What the project's own models propose stays theirs, so that a retrain can still change it.
        proposed = (
            item for item in load_suggestions(connection, owner["annotator_id"], talk) if not item.tentative
        )
        standing = dict(enumerate(item.relation for item in proposed))
        known.update(find_repeats(text, suggestions, standing, by_place=False).known)
        return [relation for index, relation in enumerate(suggestions) if index not in known], []

    def _new_relations(
        self, journal: Journal, owner: Fields, document: Document, text: str, *, revised: bool
    ) -> tuple[list[Relation], list[tuple[int | None, int | None]]]:
        """Returns the relations to add, and the other records' lines with the id of what each repeats."""
        relations = document.relations
        repeats = self._repeats(journal, owner, document, text, revised=revised) if relations else {}
        new = [relation for index, relation in enumerate(relations) if index not in repeats]
        lines = [(relations[index].source_line, id_) for index, id_ in repeats.items()]
        if in_bulk := [relation for relation in new if _is_bulk_accepted(relation, document)]:
            # In a reviewed sentence, they would pass for labels that somebody has read.
            reviews = load_talk(
                journal.connection, owner["annotator_id"], owner["document_id"]
            ).sentence_reviews
            if overruled := {
                relation for relation in in_bulk if status_at(relation, reviews) == Status.REVIEWED
            }:
                about = (
                    f"{len(overruled):,} of the bulk-accepted labels of {document.name} were left out, since "
                    "their sentences have been reviewed in this project."
                )
                self._warnings.append(Note(about, "reviewed here", document.name))
                new = [relation for relation in new if relation not in overruled]
        return new, lines

    def _repeats(
        self, journal: Journal, owner: Fields, document: Document, text: str, *, revised: bool
    ) -> dict[int, int | None]:
        """Returns the index of each relation to leave out, with the id of the one that it repeats."""
        connection, id_, c = journal.connection, owner["document_id"], t.relations.c
        relations = document.relations
        stored = connection.execute(select(t.relations).filter_by(**owner).order_by(c.id)).mappings().all()
        same_name = select(t.sources.c.id).filter_by(**owner, name=document.source).where(visible(t.sources))
        versions = set(connection.scalars(same_name))
        live = {row["id"]: to_relation(row) for row in stored if not row["deleted"]}
        earlier: list[Any] = [row for row in stored if row["source_id"] in versions]
        # Where words differ, the edges of a span may have moved differently in the project and in the file.
        by_place = revised or (document.origin != "pdtb" and not earlier)
        found = find_repeats(text, relations, live, by_place=by_place)
        repeats: dict[int, int | None] = dict(found.known)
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
        left, size = add_reviews(journal, place, annotator, document, unreached)
        self.unfinished.pop(place[0], None)
        self.unreviewed.pop(place[0], None)
        if document.reviews is not None or not document.covers:
            self.unreviewed[place[0]] = left
        elif left:
            self.unfinished[place[0]] = unfinished_note(document.source, left, size)


def _is_bulk_accepted(relation: Relation, document: Document) -> bool:
    return status_at(relation, document.reviews or ()) == Status.BULK_ACCEPTED


def _lines(relations: Sequence[Relation], indices: Sequence[int]) -> str:
    numbers = [str(relations[index].source_line) for index in indices]
    return f"line{'s' if numbers[1:] else ''} {listed(numbers, _MOST_LISTED)}"
