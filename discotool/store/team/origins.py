"""Which models, rules or files the labels came from."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.text.spans import Span
from discotool.store.core import tables as t
from discotool.store.core.rows import among, to_relation


def relation_origins(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    c = t.relations.c
    return dict(connection.execute(select(c.id, c.origin).where(among(c.id, ids))).all())


def suggestion_origins(connection: Connection, document_id: int) -> dict[Span, str]:
    """Returns the origin of the suggestion at each place. An imported one wins, as it does in an export."""
    query = (
        select(t.suggestions).filter_by(document_id=document_id).order_by(t.suggestions.c.origin == IMPORT)
    )
    return {to_relation(row).place: row["origin"] for row in connection.execute(query).mappings()}
