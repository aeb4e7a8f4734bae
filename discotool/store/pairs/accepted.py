"""Loads the accepted relations with both arguments, by which the guesses at other arguments are ordered."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import Place, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import among, at, in_layer, shown_documents

_c = t.relations.c


class InText(NamedTuple):
    relation: Relation
    text: str


def near_and_latest(connection: Connection, annotator: int, place: Place, latest: int) -> list[Relation]:
    """Returns the relations at `place` and its document's `latest` with a signal, oldest first."""
    near = _whole(annotator).where(at(t.relations, place))
    last = _latest(annotator, latest).where(_c.document_id == place[0])
    rows = {row.id: row for query in (near, last) for row in connection.execute(query)}
    return [_relation(rows[id_]) for id_ in sorted(rows)]


def latest_elsewhere(
    connection: Connection, annotator: int, document_id: int, language: str, latest: int
) -> list[InText]:
    """Returns the `latest` relations with a signal in the language's other documents, oldest first."""
    documents = t.documents.c
    others = shown_documents().where(documents.language == language, documents.id != document_id)
    # Adding 0 keeps SQLite from using the index, with which it would read and sort all these relations.
    rows = connection.execute(_latest(annotator, latest).where((_c.document_id + 0).in_(others))).all()
    wanted = select(documents.id, documents.text).where(
        among(documents.id, {row.document_id for row in rows})
    )
    texts = {document.id: document.text for document in connection.execute(wanted)}
    return [InText(_relation(row), texts[row.document_id]) for row in reversed(rows)]


def _whole(annotator: int) -> Select[Any]:
    columns = _c.id, _c.document_id, _c.type, _c.signal, _c.arg1, _c.arg2
    return select(*columns).where(_c.arg1 != "", _c.arg2 != "", ~_c.deleted, in_layer(t.relations, annotator))


def _latest(annotator: int, count: int) -> Select[Any]:
    return _whole(annotator).where(_c.signal != "").order_by(_c.id.desc()).limit(count)


def _relation(row: Any) -> Relation:
    return Relation(row.type, parse_span(row.signal), arg1=parse_span(row.arg1), arg2=parse_span(row.arg2))
