"""Copies a part of a project into a new one, for one annotator."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Table, func, select

from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_id, visible
from discotool.store.core.settings import BLIND, listed_key, read_setting, write_setting
from discotool.store.documents.documents import whole_documents
from discotool.store.pairs import queue

_p = t.pairs.c


def rows_of_documents(connection: Connection, ids: Sequence[int]) -> list[int]:
    """The queue rows that lie in them, with their translations."""
    own = among(_p.source_id, ids) | among(_p.target_id, ids)
    return list(connection.scalars(select(_p.id).where(own, visible(t.pairs))))


def documents_of_rows(connection: Connection, ids: Sequence[int]) -> list[int]:
    sides = connection.execute(select(_p.source_id, _p.target_id).where(among(_p.id, ids)).distinct())
    return sorted({id_ for row in sides for id_ in row if id_})


def copy_out(
    source: Connection, target: Connection, name: str, pair_ids: Sequence[int], *, blind: bool
) -> list[int]:
    """Fills the new project `target`, and returns the documents. Ids stay, so rows keep their numbers."""
    documents, who, there = (
        documents_of_rows(source, pair_ids),
        annotator_id(source, name),
        read_setting(target, "annotator"),
    )
    file = read_setting(target, "id")

    def copy(table: Table, *conditions: Any, **changed: Any) -> None:
        if rows := [
            {**row, **changed} for row in source.execute(select(table).where(*conditions)).mappings()
        ]:
            target.execute(table.insert(), rows)

    def within(table: Table) -> Any:
        return among(table.c.document_id, documents)

    uuid = source.scalar(select(t.annotators.c.uuid).where(t.annotators.c.id == who))
    target.execute(t.annotators.update().values(uuid=uuid))
    target.execute(t.imports.insert(), {"id": 1, "paths": [], "finished": True, "touched": 0})
    copy(t.schemes)
    copy(t.lexicon)
    copy(t.documents, among(t.documents.c.id, documents), import_id=1)
    for table in (t.folded_texts, t.sentences, t.cues):
        copy(table, within(table))
    unread = {"aligner": None, "score": None, "weak": False} if blind else {}
    copy(t.pairs, among(_p.id, pair_ids), import_id=1, **unread)
    if not blind:
        copy(t.links, among(t.links.c.pair_id, pair_ids))
        copy(t.suggestions, within(t.suggestions), source_id=None, source_line=None)
        copy(t.word_chances, within(t.word_chances))
        copy(t.settings, t.settings.c.key.startswith(listed_key("")))
        write_setting(target, "encoder", read_setting(source, "encoder"))
    write_setting(target, BLIND, blind)

    # Their own work so far goes along. From now on the new file has the last word on it.
    own = {
        table: within(table) & (table.c.annotator_id == who)
        for table in (t.relations, t.reviews, t.decisions)
    }
    highest = func.max(t.relations.c.revision, func.coalesce(t.relations.c.merged, 0))
    source.execute(t.relations.update().where(own[t.relations]).values(revision=highest, merged=highest))
    copy(
        t.relations,
        own[t.relations],
        annotator_id=there,
        source_id=None,
        source_line=None,
        merged=None,
        via=None,
    )
    facing = t.decisions.c.against_id.is_(None) | among(t.decisions.c.against_id, documents)
    for table, condition in ((t.reviews, own[t.reviews]), (t.decisions, own[t.decisions] & facing)):
        copy(table, condition, annotator_id=there, via=None)
        source.execute(table.update().where(condition).values(via=file))
    edited = among(t.link_edits.c.pair_id, pair_ids) & (t.link_edits.c.annotator_id == who)
    copy(t.link_edits, edited, annotator_id=there)
    for connection, annotator in ((source, who), (target, there)):
        rows = [
            {"document_id": id_, "annotator_id": annotator, "blind": blind, "via": file} for id_ in documents
        ]
        connection.execute(t.assignments.insert(), rows)
    queue.refresh(target, there, whole_documents(target, documents))
    return documents
