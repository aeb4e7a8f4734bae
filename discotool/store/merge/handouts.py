"""Copies a part of a project into a new one, for one annotator."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.corpus.team import lineage
from discotool.corpus.team.feedback import Remark
from discotool.corpus.team.layers import GOLD, RelationVersion
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    Fields,
    among,
    annotator_id,
    insert_rows,
    new_uuid,
    shown_documents,
    visible,
)
from discotool.store.core.settings import BLIND, FEEDBACK, listed_key, read_setting, write_setting
from discotool.store.documents.documents import families_of, texts, whole_documents
from discotool.store.journal.text_histories import TextHistories
from discotool.store.pairs import deriving

# What ties a relation to the project that it is in.
_UNTIED: Fields = dict.fromkeys(("source_id", "source_line", "merged", "via", "lent_to"))
_p = t.pairs.c


def rows_of_documents(connection: Connection, ids: Sequence[int]) -> list[int]:
    """Returns the queue rows that have a side in any of these documents."""
    with_them = among(_p.source_id, ids) | among(_p.target_id, ids)
    return list(connection.scalars(select(_p.id).where(with_them, visible(t.pairs))))


def documents_of_rows(connection: Connection, ids: Sequence[int]) -> list[int]:
    sides = connection.execute(select(_p.source_id, _p.target_id).where(among(_p.id, ids)).distinct())
    return sorted({id_ for row in sides for id_ in row if id_})


def handed_to(connection: Connection, name: str) -> set[int]:
    """Returns the documents that were handed to an annotator."""
    handed = select(t.assignments.c.document_id).join(t.annotators).where(t.annotators.c.name == name)
    return set(connection.scalars(shown_documents().where(t.documents.c.id.in_(handed))))


def is_line_for_line(connection: Connection, document_id: int) -> bool:
    """Whether the document is parallel text with one pair for each line, and so not a talk."""
    query = select(_p.source_start, _p.source_end).filter_by(source_id=document_id).where(visible(t.pairs))
    extents = connection.execute(query.where(_p.target_id.is_not(None))).all()
    text = texts(connection, [document_id])[document_id]
    lines = {line.strip() for line in text.split("\n")}
    return bool(extents) and all(text[start:end] in lines for start, end in extents)


class HandOut:
    """Fills the new project `target`. Ids stay, so rows keep their numbers."""

    def __init__(self, source: Connection, target: Connection, name: str, pair_ids: Sequence[int]) -> None:
        self._source = source
        self._target = target
        self._pair_ids = pair_ids
        self.documents = documents_of_rows(source, pair_ids)
        # The annotator's id in this project, and in the new one.
        self._who = annotator_id(source, name)
        self._there = read_setting(target, "annotator")

    def copy_texts(self, *, blind: bool) -> None:
        """Copies the texts and pairs, and unless `blind` also the models' output."""
        uuid = self._source.scalar(select(t.annotators.c.uuid).filter_by(id=self._who))
        self._target.execute(t.annotators.update().values(uuid=uuid))
        self._target.execute(t.imports.insert(), {"id": 1, "paths": [], "finished": True, "touched": 0})
        self._copy(t.schemes)
        TextHistories(self._source).copy_to(self._target, self.documents)
        self._copy(t.documents, among(t.documents.c.id, self.documents), import_id=1)
        for table in (t.folded_texts, t.cues, t.merged_texts):
            self._copy(table, self._within(table))
        sentences = self._rows(t.sentences, self._within(t.sentences))
        insert_rows(
            self._target, t.sentences, [row | {"lines": _words_only(row["lines"])} for row in sentences]
        )
        derived = {"status": "unseen", "flags": 0, "confidence": None}
        unread = {"aligner": None, "score": None, "weak": False} if blind else {}
        self._copy(t.pairs, among(_p.id, self._pair_ids), import_id=1, **derived, **unread)
        if not blind:
            self._copy(t.lexicon)
            self._copy(t.links, among(t.links.c.pair_id, self._pair_ids))
            self._copy(t.suggestions, self._within(t.suggestions), source_id=None, source_line=None)
            self._copy(t.word_chances, self._within(t.word_chances))
            self._copy(t.settings, t.settings.c.key.startswith(listed_key("")))
            write_setting(self._target, "encoder", read_setting(self._source, "encoder"))
        write_setting(self._target, BLIND, blind)

    def copy_guidelines(self, *, whole: bool) -> None:
        """Copies the guidelines.

        Unless `whole`, it leaves out examples from these texts or their translations, since they are answers.
        """
        self._copy(t.guidelines)
        if whole:
            self._copy(t.examples)
            return
        near = texts(
            self._source, [id_ for family in families_of(self._source, self.documents) for id_ in family]
        )
        harmless = [
            example.id
            for example in self._source.execute(select(t.examples))
            if example.document_id not in near and not any(example.text in text for text in near.values())
        ]
        self._copy(t.examples, among(t.examples.c.id, harmless))

    def copy_own_work(self) -> None:
        def copy(table: Table, *conditions: Any, **changed: Any) -> None:
            theirs = table.c.annotator_id == self._who
            self._copy(table, theirs, *conditions, annotator_id=self._there, **changed)

        facing = t.decisions.c.against_id.is_(None) | among(t.decisions.c.against_id, self.documents)
        copy(t.relations, self._within(t.relations), t.relations.c.lineage != lineage.UNSEEN, **_UNTIED)
        copy(t.reviews, self._within(t.reviews), via=None, lent_to=None)
        copy(t.decisions, self._within(t.decisions), facing, via=None, lent_to=None)
        copy(t.link_edits, among(t.link_edits.c.pair_id, self._pair_ids))
        copy(t.turns)

    def give_to_check(self, versions: Sequence[RelationVersion]) -> None:
        """Copies relations into the checker's own layer, to keep, change or delete."""
        given = {"annotator_id": self._there, "lineage": lineage.GIVEN, "revision": 1, **_UNTIED}
        rows = self._rows(t.relations, among(t.relations.c.id, (version.id for version in versions)))
        insert_rows(self._target, t.relations, [row | given | {"uuid": new_uuid()} for row in rows])

    def add_feedback(self, remarks: Mapping[int, Sequence[Remark]], lead: str) -> None:
        """Adds the remarks on each document.

        A case that was settled without a ruling is credited to `lead`.
        """
        every = [(document_id, remark) for document_id, made in remarks.items() for remark in made]
        gold = among(t.relations.c.id, (remark.gold.id for _, remark in every if remark.gold))
        self._copy(t.relations, gold, annotator_id=annotator_id(self._target, GOLD), note="", **_UNTIED)
        rulings = [
            {
                "document_id": document_id,
                "annotator_id": annotator_id(self._target, remark.ruling.by if remark.ruling else lead),
                "uuid": version.uuid,
                "gold_uuid": remark.gold and remark.gold.uuid,
                "reason": remark.ruling.reason if remark.ruling else "",
            }
            for document_id, remark in every
            if (version := remark.version or remark.gold)
        ]
        insert_rows(self._target, t.rulings, rulings)
        write_setting(self._target, FEEDBACK, True)

    def finish(self, *, blind: bool, checks: bool) -> None:
        about = {"blind": blind, "checks": checks, "via": read_setting(self._target, "id")}
        for connection, who in ((self._source, self._who), (self._target, self._there)):
            rows = [{"document_id": id_, "annotator_id": who, **about} for id_ in self.documents]
            connection.execute(t.assignments.insert(), rows)
        deriving.refresh(self._target, self._there, whole_documents(self._target, self.documents))

    def _rows(self, table: Table, *conditions: Any) -> list[Fields]:
        return list(map(dict, self._source.execute(select(table).where(*conditions)).mappings()))

    def _copy(self, table: Table, *conditions: Any, **changed: Any) -> None:
        insert_rows(self._target, table, [row | changed for row in self._rows(table, *conditions)])

    def _within(self, table: Table) -> Any:
        return among(table.c.document_id, self.documents)


def _words_only(lines: Sequence[str]) -> list[str]:
    """Keeps only the words of DISRPT lines, since other columns and comments may hold annotations."""
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [
        "\t".join([*row[:2], *"_" * 7, "SpaceAfter=No" if "SpaceAfter=No" in row[-1] else "_"])
        for row in rows
    ]
