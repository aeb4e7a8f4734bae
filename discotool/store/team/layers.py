"""Loads every layer of a document, with the rulings on it."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import DocumentAnnotations, Layer, RelationVersion, Ruling
from discotool.corpus.team.reviews import distinct
from discotool.corpus.text.spans import parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    NO_COUNTERPART,
    among,
    annotator_names,
    shown_documents,
    to_relation,
    to_review,
)
from discotool.store.documents.documents import is_worked_on

# Only these are read, since a large project has hundreds of thousands of relations.
_RELATION_COLUMNS = (
    *("document_id", "annotator_id", "id", "uuid", "source_id", "source_line"),
    *("type", "signal", "senses", "arg1", "arg2", "unsure", "note", "extras"),
)


def worked_on(connection: Connection) -> list[int]:
    """Returns the ids of the documents in which anybody has decided anything."""
    query = shown_documents().where(is_worked_on())
    return list(connection.scalars(query.order_by(t.documents.c.id)))


def load_annotations(connection: Connection, ids: Iterable[int]) -> list[DocumentAnnotations]:
    """Returns the documents with all their layers and rulings, in the order of their ids."""
    ids = list(ids)
    names = annotator_names(connection)
    d = t.documents.c
    query = select(d.id, d.name, d.language, d.text).where(among(d.id, ids)).order_by(d.id)
    documents = {
        row.id: DocumentAnnotations(id=row.id, name=row.name, language=row.language, text=row.text)
        for row in connection.execute(query)
    }

    def rows(table: Table, query: Select[Any]) -> Iterable[Row[Any]]:
        query = query.where(among(table.c.document_id, ids))
        return connection.execute(query.order_by(table.c.document_id, table.c.start, table.c.id)).all()

    def layer_of(row: Row[Any]) -> Layer:
        layers = documents[row.document_id].layers
        name = names[row.annotator_id]
        if name not in layers:
            layers[name] = Layer(name)
        return layers[name]

    relations = select(*(t.relations.c[name] for name in _RELATION_COLUMNS)).where(~t.relations.c.deleted)
    for row in rows(t.relations, relations):
        layer = layer_of(row)
        version = RelationVersion(
            relation=_relation(row), author=layer.name, id=row.id, uuid=row.uuid, source_id=row.source_id
        )
        layer.versions.append(version)
    for row in rows(t.reviews, select(t.reviews)):
        layer_of(row).reviews.append(to_review(row))
    for row in rows(t.decisions, select(t.decisions).where(t.decisions.c.verdict != NO_COUNTERPART)):
        layer_of(row).refused.add(parse_span(row.signal))
    for document in documents.values():
        for layer in document.layers.values():
            layer.reviews = distinct(layer.reviews)
    checks = select(t.assignments).where(t.assignments.c.checks, among(t.assignments.c.document_id, ids))
    for row in connection.execute(checks):
        if check := documents[row.document_id].layers.get(names[row.annotator_id]):
            check.is_check = True
    for row in connection.execute(select(t.rulings).where(among(t.rulings.c.document_id, ids))):
        documents[row.document_id].rulings[row.uuid] = Ruling(
            gold=row.gold_uuid, reason=row.reason, by=names[row.annotator_id], challenged=row.challenged
        )
    return list(documents.values())


def _relation(row: Row[Any]) -> Relation:
    if row.extras or row.note or row.unsure:
        return to_relation(row._mapping)
    # Most relations have none of those, and load twice as fast in this way.
    return Relation(
        type=row.type,
        signal=parse_span(row.signal),
        senses=tuple(row.senses),
        arg1=parse_span(row.arg1),
        arg2=parse_span(row.arg2),
        source_line=row.source_line,
    )
