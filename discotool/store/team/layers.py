"""Loads the annotators' layers, and picks the labels that stand as the gold."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Table, select, union

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import DocumentAnnotations, Layer, RelationVersion, Ruling
from discotool.corpus.team.reviews import distinct
from discotool.corpus.text.spans import parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_COUNTERPART, among, shown_documents, to_relation, to_review

_r = t.relations.c
_COLUMNS = (
    _r.document_id,
    _r.annotator_id,
    _r.id,
    _r.uuid,
    _r.source_id,
    _r.type,
    _r.signal,
    _r.senses,
    _r.arg1,
    _r.arg2,
    _r.unsure,
    _r.note,
    _r.extras,
    _r.source_line,
)


def worked_on(connection: Connection) -> list[int]:
    """The documents in which anybody has decided anything."""
    each = (select(table.c.document_id) for table in (t.relations, t.reviews, t.decisions))
    query = shown_documents().where(t.documents.c.id.in_(union(*each)))
    return list(connection.scalars(query.order_by(t.documents.c.id)))


def load_work(connection: Connection, ids: Iterable[int]) -> list[DocumentAnnotations]:
    ids, d = list(ids), t.documents.c
    names = {row.id: row.name for row in connection.execute(select(t.annotators))}
    query = select(d.id, d.name, d.language, d.text).where(among(d.id, ids)).order_by(d.id)
    works = {row[0]: DocumentAnnotations(*row) for row in connection.execute(query)}

    def rows(table: Table, *conditions: Any, columns: Any = None) -> Iterable[Any]:
        query = select(*(columns or [table])).where(among(table.c.document_id, ids), *conditions)
        return connection.execute(query.order_by(table.c.document_id, table.c.start, table.c.id)).all()

    def layer(document_id: int, annotator_id: int) -> Layer:
        layers, name = works[document_id].layers, names[annotator_id]
        return layers.get(name) or layers.setdefault(name, Layer(name))

    for row in rows(t.relations, ~_r.deleted, columns=_COLUMNS):
        (
            document_id,
            who,
            id_,
            uuid,
            source_id,
            kind,
            signal,
            senses,
            arg1,
            arg2,
            unsure,
            note,
            extras,
            line,
        ) = row
        # Most have no extras, and load twice as fast so.
        relation = (
            to_relation(row._mapping)
            if extras or note or unsure
            else Relation(
                kind, parse_span(signal), tuple(senses), parse_span(arg1), parse_span(arg2), source_line=line
            )
        )
        layer(document_id, who).versions.append(RelationVersion(relation, names[who], id_, uuid, source_id))
    for row in rows(t.reviews):
        layer(row.document_id, row.annotator_id).reviews.append(to_review(row))
    for row in rows(t.decisions, t.decisions.c.verdict != NO_COUNTERPART):
        layer(row.document_id, row.annotator_id).refused.add(parse_span(row.signal))
    for own in (own for work in works.values() for own in work.layers.values()):
        own.reviews = distinct(own.reviews)
    a = t.assignments.c
    for row in connection.execute(select(t.assignments).where(a.checks, among(a.document_id, ids))):
        if check := works[row.document_id].layers.get(names[row.annotator_id]):
            check.is_check = True
    for row in connection.execute(select(t.rulings).where(among(t.rulings.c.document_id, ids))):
        ruling = Ruling(row.gold_uuid, row.reason, names[row.annotator_id], row.challenged)
        works[row.document_id].rulings[row.uuid] = ruling
    return list(works.values())
