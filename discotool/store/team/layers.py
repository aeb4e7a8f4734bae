"""Loads every layer of a document, with the rulings on it."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Select, Table, select

from discotool.corpus.team.layers import DocumentAnnotations, Layer, RelationVersion, Ruling
from discotool.corpus.team.reviews import distinct
from discotool.corpus.text.spans import parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    NO_COUNTERPART,
    among_given,
    annotator_names,
    shown_documents,
    to_relation,
    to_review,
)
from discotool.store.documents.documents import is_worked_on


def _in_order(table: Table, *columns: str) -> Select[*tuple[Any, ...]]:
    """Selects only these columns, since a large project has hundreds of thousands of such rows."""
    c = table.c
    query = select(c.document_id, c.annotator_id, *c[columns]).where(among_given(c.document_id))
    return query.order_by(c.document_id, c.start, c.id)


_DOCUMENTS = (
    select(*t.documents.c["id", "name", "language", "text"])
    .where(among_given(t.documents.c.id))
    .order_by(t.documents.c.id)
)
_CONTENT = "type", "signal", "senses", "arg1", "arg2", "unsure", "note", "extras", "source_line"
_RELATIONS = _in_order(t.relations, "id", "uuid", "source_id", *_CONTENT).where(~t.relations.c.deleted)
_REVIEWS = _in_order(t.reviews, "start", "end", "status", "covers")
_REFUSALS = _in_order(t.decisions, "signal").where(t.decisions.c.verdict != NO_COUNTERPART)
_CHECKS = select(t.assignments).where(t.assignments.c.checks, among_given(t.assignments.c.document_id))
_RULINGS = select(t.rulings).where(among_given(t.rulings.c.document_id))


def worked_on(connection: Connection) -> list[int]:
    """Returns the ids of the documents in which anybody has decided anything."""
    query = shown_documents().where(is_worked_on())
    return list(connection.scalars(query.order_by(t.documents.c.id)))


def load_annotations(connection: Connection, ids: Iterable[int]) -> list[DocumentAnnotations]:
    """Returns the documents with all their layers and rulings, in the order of their ids."""
    wanted = {"ids": json.dumps(list(ids))}
    names = annotator_names(connection)
    documents = {
        row.id: DocumentAnnotations(id=row.id, name=row.name, language=row.language, text=row.text)
        for row in connection.execute(_DOCUMENTS, wanted)
    }

    def layer_of(document_id: int, annotator: int) -> Layer:
        layers = documents[document_id].layers
        name = names[annotator]
        if name not in layers:
            layers[name] = Layer(name)
        return layers[name]

    for document_id, annotator, id_, uuid, source_id, *content in connection.execute(
        _RELATIONS, wanted
    ).all():
        layer = layer_of(document_id, annotator)
        relation = to_relation(dict(zip(_CONTENT, content, strict=True)))
        layer.versions.append(RelationVersion(relation, layer.name, id_, uuid, source_id))
    for row in connection.execute(_REVIEWS, wanted).all():
        layer_of(row.document_id, row.annotator_id).reviews.append(to_review(row))
    for row in connection.execute(_REFUSALS, wanted).all():
        layer_of(row.document_id, row.annotator_id).refused.add(parse_span(row.signal))
    for document in documents.values():
        for layer in document.layers.values():
            layer.reviews = distinct(layer.reviews)
    for row in connection.execute(_CHECKS, wanted):
        if check := documents[row.document_id].layers.get(names[row.annotator_id]):
            check.is_check = True
    for row in connection.execute(_RULINGS, wanted):
        documents[row.document_id].rulings[row.uuid] = Ruling(
            gold=row.gold_uuid, reason=row.reason, by=names[row.annotator_id], challenged=row.challenged
        )
    return list(documents.values())
