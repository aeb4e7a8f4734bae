"""Between rows and `corpus` values, and the conditions that many queries share."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, Row, Table, select

from discotool.corpus.documents import Covers, Relation, Review, Sentence, Status
from discotool.corpus.spans import Piece, Span, format_span, parse_span
from discotool.store import tables as t

# A document's id, and a start and an end in it.
Place = tuple[int, int, int]

REJECTED, NO_COUNTERPART = "rejected", "no counterpart"
IMPORT = "import"


def visible(table: Table) -> ColumnElement[bool]:
    return table.c.import_id.not_in(select(t.imports.c.id).where(~t.imports.c.finished))


def at(table: Table, place: Place) -> ColumnElement[bool]:
    document_id, start, end = place
    return (table.c.document_id == document_id) & (table.c.start < end) & (table.c.end > start)


def rows_at(
    connection: Connection, table: Table, place: Place, annotator: int | None = None
) -> Sequence[Any]:
    query = select(table).where(at(table, place)).order_by(table.c.id)
    if annotator is not None:
        query = query.where(table.c.annotator_id == annotator)
    if table is t.relations:
        query = query.where(~table.c.deleted)
    return connection.execute(query).all()


def span_fields(signal: Span, others: Span = ()) -> dict[str, Any]:
    """A relation without a signal is placed by `others`, its arguments."""
    pieces: Sequence[Piece] = signal or others or [(0, 0)]
    return {"signal": format_span(signal), "start": min(pieces)[0], "end": max(end for _, end in pieces)}


def relation_fields(relation: Relation) -> dict[str, Any]:
    return {
        **span_fields(relation.signal, relation.arg1 + relation.arg2),
        "type": relation.type,
        "arg1": format_span(relation.arg1),
        "arg2": format_span(relation.arg2),
        "senses": list(relation.senses),
        "source_line": relation.source_line,
    }


def new_uuid() -> str:
    return str(uuid4())


def to_relation(row: Row[Any]) -> Relation:
    return Relation(
        row.type, parse_span(row.signal), tuple(row.senses), parse_span(row.arg1), parse_span(row.arg2)
    )


def to_sentence(row: Row[Any]) -> Sentence:
    return Sentence(row.start, row.end, tuple(map(tuple, row.tokens)), tuple(row.lines))


def to_review(row: Row[Any]) -> Review:
    return Review(row.start, row.end, Status(row.status), Covers(row.covers))
