"""Merges the PDTB files of one text.

They carry no history, so they replace nothing unless the user agrees.
"""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import PurePosixPath

from sqlalchemy import select

from discotool.corpus.relations.coverage import annotated_sentences, unfinished_note
from discotool.corpus.relations.documents import Document
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review, Status, reviews_by_sentence
from discotool.corpus.team import lineage
from discotool.corpus.team.matching import content, match
from discotool.corpus.team.questions import Question, Topic, described
from discotool.corpus.text.notes import Note
from discotool.corpus.text.spans import token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Fields,
    insert_rows,
    inserted,
    new_uuid,
    relation_fields,
    sentences_at,
    source_digest,
    visible,
)
from discotool.store.documents import documents
from discotool.store.merge import people
from discotool.store.merge.people import Person
from discotool.store.merge.relations import add_placeholders
from discotool.store.merge.returning import Likeness
from discotool.store.merge.rows import RelationRow, ReviewRow, content_fields, rows_of
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home

Files = Mapping[str, bytes]
# From a text's arriving files, its earlier ones with their encoding, and the earlier lines that must stay:
# the files to keep, and where each of those lines stands in them.
CarryOver = Callable[[Document, Files, str, Collection[int]], tuple[Files, Mapping[int, int]]]

_BLANK = Relation(None)


@dataclass(eq=False, kw_only=True)
class _Record:
    """A line of an annotation file."""

    talk: Document
    line: int | None
    # Its offsets are those of this project's text.
    relation: Relation
    # The record in another of the text's files that this one only repeats.
    repeats: "_Record | None" = None
    # The stored relation that says the same, once the record is merged.
    relation_id: int | None = None


class FolderText:
    def __init__(self, merge: Merge, home: Home, person: Person, folder: str) -> None:
        self._merge = merge
        self._home = home
        self._person = person
        self._tally = merge.tallies[person.name]
        self._folder = folder
        self._owner = {"document_id": home.id, "annotator_id": person.id}
        self._text = documents.texts(merge.connection, [home.id])[home.id]
        self._stored = list(map(RelationRow.read, rows_of(merge.connection, t.relations, **self._owner)))
        sources = select(t.sources).filter_by(**self._owner).where(visible(t.sources))
        self._sources = merge.connection.execute(sources.order_by(t.sources.c.id)).all()
        self._changes: dict[int, Fields] = {}
        self._deleted = {row.id for row in self._stored if row.deleted}

    def take(self, talks: Sequence[Document], carry_over: CarryOver, likeness: Likeness) -> None:
        """Merges the relations of `talks`, which are all of the folder's files on this text."""
        is_returning = likeness.is_work_of(self._person.name)
        if likeness.is_from_here and not is_returning:
            people.count_as_checker(self._merge, self._person, self._home, self._folder)
        every = self._records(talks)
        records = [record for record in every if not record.repeats]
        live = [row for row in self._stored if not row.deleted]
        pairs = dict(match([row.relation for row in live], [record.relation for record in records]))
        for row_index, record_index in pairs.items():
            self._update(live[row_index], records[record_index])
        matched = set(pairs.values())
        self._add([record for index, record in enumerate(records) if index not in matched])
        self._delete([row for index, row in enumerate(live) if index not in pairs], talks)
        if self._changes:
            self._merge.note_work(self._home.id, [self._person.id])
        elif is_returning:
            return
        for talk in talks:
            self._keep_files(talk, every, carry_over)
        self._merge.journal.update_all(t.relations, self._changes)
        # The annotator's reviews here say better how far their own export was finished.
        if is_returning:
            return
        if talks[0].reviews is not None:
            self._take_reviews(talks[0].reviews, talks[0].name)
        else:
            self._review([record.relation for record in records], talks[0].source)

    def _records(self, talks: Sequence[Document]) -> list[_Record]:
        records = []
        first_with: dict[object, _Record] = {}
        for talk in talks:
            for read in talk.relations:
                relation = replace(self._home.relation(read), source_line=None)
                record = _Record(talk=talk, line=read.source_line, relation=relation)
                first = first_with.setdefault(content(relation), record)
                if first.talk is not talk:
                    record.repeats = first
                records.append(record)
        return records

    def _update(self, row: RelationRow, record: _Record) -> None:
        """Gives the stored relation the record's version, if that only fills gaps or the user says so."""
        stored = row.relation
        wanted = replace(record.relation, unsure=stored.unsure, note=record.relation.note or stored.note)
        if wanted != stored:
            if not (_only_fills(stored, wanted) or self._asks(Topic.CHANGE, row.id, stored, record.relation)):
                return
            self._change(row, content_fields(wanted))
            self._tally.changed += 1
        record.relation_id = row.id

    def _add(self, records: Sequence[_Record]) -> None:
        """Adds the records. It asks first about one that was deleted in this project."""
        deleted = {content(row.relation) for row in self._stored if row.deleted and not row.is_placeholder}
        new = [
            record
            for record in records
            if content(record.relation) not in deleted
            or self._asks(Topic.RETURN, content(record.relation), None, record.relation)
        ]
        rows = add_placeholders(
            self._merge,
            self._home.id,
            self._person.id,
            [(new_uuid(), IMPORT, record.relation) for record in new],
        )
        for record, row in zip(new, rows, strict=True):
            record.relation_id = row.id
            self._changes[row.id] = {"deleted": False, "lineage": lineage.FIRST}
        self._tally.added += len(new)

    def _delete(self, lacking: Sequence[RelationRow], talks: Sequence[Document]) -> None:
        """Offers to delete the relations that came from an earlier version of one of these files."""
        names = {name for talk in talks if talk.source for name in (talk.source, talk.name)}
        # An export may have put the file into another section folder.
        files = {PurePosixPath(name).name for name in names}
        sources = {source.id for source in self._sources if PurePosixPath(source.name).name in files}
        for row in lacking:
            is_from_here = row.source_id in sources or row.via in names
            if is_from_here and self._asks(Topic.DELETION, row.id, row.relation, None):
                self._change(row, {"deleted": True})
                self._deleted.add(row.id)
                self._tally.deleted += 1

    def _change(self, row: RelationRow, columns: Fields) -> None:
        self._changes[row.id] = columns | {"lineage": lineage.continued(row.lineage), "via": None}

    def _keep_files(self, talk: Document, records: Sequence[_Record], carry_over: CarryOver) -> None:
        """Stores the talk's files, so that an export has their rejected records and extra fields."""
        connection = self._merge.connection
        in_talk = [record for record in records if record.talk is talk]
        # By the id of a relation, its line in the files that are stored.
        lines = {record.relation_id: record.line for record in in_talk if record.relation_id}
        versions = [source for source in self._sources if source.name == talk.source]
        digest = source_digest(map(relation_fields, talk.relations), talk.files)
        is_known = any(source.digest == digest for source in versions)
        if not talk.source or (is_known and self._changes.keys().isdisjoint(lines)):
            return
        files: Files = talk.files
        if versions:
            last = versions[-1]
            covered = self._deleted | {record.relation_id for record in records}
            staying = {
                row.id: row.source_line
                for row in self._stored
                if row.source_id == last.id and row.source_line and row.id not in covered
            }
            earlier = {
                row.path: row.content for row in rows_of(connection, t.source_files, source_id=last.id)
            }
            files, new_lines = carry_over(talk, earlier, last.encoding, set(staying.values()))
            lines |= {id_: new_lines[line] for id_, line in staying.items() if line in new_lines}
        repeats = [(record.line, record.repeats.relation_id) for record in in_talk if record.repeats]
        source_id = self._store_source(talk, digest, files, repeats)
        for id_, line in lines.items():
            self._changes[id_] = self._changes.get(id_, {}) | {"source_id": source_id, "source_line": line}

    def _store_source(
        self, talk: Document, digest: str, files: Files, repeats: list[tuple[int | None, int | None]]
    ) -> int:
        connection = self._merge.connection
        import_id = inserted(connection, t.imports, {"paths": [self._folder], "touched": time.time()})
        source = {"name": talk.source, "digest": digest, "encoding": talk.encoding, "repeats": repeats}
        source_id = inserted(connection, t.sources, self._owner | source | {"import_id": import_id})
        rows = [{"source_id": source_id, "path": path, "content": data} for path, data in files.items()]
        insert_rows(connection, t.source_files, rows)
        self._merge.journal.reveal(import_id)
        self._merge.note_work(self._home.id, [self._person.id])
        return source_id

    def _take_reviews(self, stated: Sequence[Review], name: str) -> None:
        """Takes the statuses that the files state, for the sentences that this annotator has not seen."""
        merge = self._merge
        sentences = sentences_at(merge.connection, (self._home.id, 0, len(self._text)))
        moved = [
            Review(*self._home.piece((review.start, review.end)), review.status, review.covers)
            for review in stated
        ]
        rows = rows_of(merge.connection, t.reviews, **self._owner)
        seen = tuple(ReviewRow.read(row).extent for row in rows)
        settled = set(token_indices(seen, [sentence.extent for sentence in sentences]))
        given = reviews_by_sentence(sentences, moved)
        unseen = [review for index, review in enumerate(given) if index not in settled]
        new = [review for review in unseen if review.status.curated]
        owner = self._owner | {"changed": time.time()}
        merge.journal.insert_all(t.reviews, [owner | vars(review) for review in new])
        self._tally.reviewed += sum(review.status == Status.REVIEWED for review in new)
        if new:
            merge.note_work(self._home.id, [self._person.id])
        if left := len(unseen) - len(new):
            about = (
                f"{left:,} of the sentences of {name} stay unseen, since they were not reviewed when it was "
                "exported. If they are done, mark them as reviewed in Talk."
            )
            merge.warnings.append(Note(about, "exported unreviewed", name))

    def _review(self, relations: Sequence[Relation], source: str) -> None:
        """Marks the sentences that the files seem to have annotated as reviewed."""
        if not relations:
            return
        merge = self._merge
        extents = documents.sentence_extents(merge.connection, [self._home.id])[self._home.id]
        done = annotated_sentences(extents, relations)
        if left := len(extents) - len(done):
            merge.warnings.append(unfinished_note(source, left, len(extents)))
        settled = tuple(
            review.extent
            for review in map(ReviewRow.read, rows_of(merge.connection, t.reviews, **self._owner))
            if review.covers == Covers.ALL or review.status == Status.DISCARDED
        )
        new = [extents[index] for index in sorted(done.difference(token_indices(settled, extents)))]
        reviewed = self._owner | {"status": Status.REVIEWED, "covers": Covers.ALL, "changed": time.time()}
        merge.journal.insert_all(t.reviews, [reviewed | {"start": start, "end": end} for start, end in new])
        self._tally.reviewed += len(new)
        if new:
            merge.note_work(self._home.id, [self._person.id])

    def _asks(self, kind: Topic, about: object, here: Relation | None, there: Relation | None) -> bool:
        question = Question(
            kind=kind,
            file=self._folder,
            document=self._home.name,
            about=about,
            here=described(here, there, self._text),
            there=described(there, here, self._text),
        )
        return self._merge.answers.takes(question)


def _only_fills(stored: Relation, wanted: Relation) -> bool:
    """Whether `wanted` differs only in parts that `stored` has left empty."""
    return all(
        getattr(stored, part.name) in (getattr(wanted, part.name), getattr(_BLANK, part.name))
        for part in fields(Relation)
    )
