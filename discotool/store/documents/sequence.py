"""The order in which documents follow each other in the queue."""

from typing import Any

from sqlalchemy import Connection, Row, func, select

from discotool.store.core import tables as t
from discotool.store.core.rows import visible


def in_queue_order(connection: Connection, language: str | None = None) -> list[int]:
    """Returns the documents by their first rows. The later part of a broken one follows the earlier."""
    p, d = t.pairs.c, t.documents.c
    as_source, as_target = (
        select(func.min(p.id)).where(side == d.id).scalar_subquery() for side in (p.source_id, p.target_id)
    )
    first_row = func.min(func.coalesce(as_source, as_target), func.coalesce(as_target, as_source))
    query = select(d.id).where(visible(t.documents)).order_by(first_row, d.id)
    return list(connection.scalars(query.where(d.language == language) if language else query))


def later_parts(connection: Connection, document: Row[Any]) -> list[int]:
    """Returns the documents in which a text goes on that was too long for one. They share its name."""
    d, i = t.documents.c, t.imports.c
    paths = select(i.paths).where(i.id == document.import_id).correlate(None).scalar_subquery()
    alike = d.name == document.name, d.language == document.language, i.paths == paths
    parts = set(connection.scalars(select(d.id).join(t.imports).where(*alike, i.finished)))
    if len(parts) < 2:
        return []
    order = in_queue_order(connection, document.language)
    return [id_ for id_ in order[order.index(document.id) + 1 :] if id_ in parts]
