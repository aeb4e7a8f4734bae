"""The people in a project, and whose layer is being edited."""

import time
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, LargeBinary, func, select

from discotool.store import queue
from discotool.store import tables as t
from discotool.store.layers import worked_on
from discotool.store.rows import Place, among
from discotool.store.settings import set_setting, setting


def whole_documents(connection: Connection, ids: Iterable[int]) -> list[Place]:
    # As bytes, since SQLite's length of a text stops at a NUL. Too long does no harm.
    size = func.length(t.documents.c.text.cast(LargeBinary))
    return [
        (id_, 0, end)
        for id_, end in connection.execute(select(t.documents.c.id, size).where(among(t.documents.c.id, ids)))
    ]


def switch(connection: Connection, before: int, after: int) -> None:
    """The queue is derived for one annotator at a time."""
    set_setting(connection, "annotator", after)
    queue.refresh(connection, after, whole_documents(connection, worked_on(connection, (before, after))))


def rename(connection: Connection, annotator: int, name: str) -> None:
    connection.execute(t.annotators.update().where(t.annotators.c.id == annotator).values(name=name))


def with_work(connection: Connection) -> list[str]:
    """Those who have annotated or been handed something."""
    c, tables = t.annotators.c, (t.relations, t.reviews, t.assignments)
    names = []
    for row in connection.execute(select(c.id, c.name).order_by(c.name)).all():
        queries = (
            select(one.c.id).where(
                one.c.annotator_id == row.id, *[~t.relations.c.deleted] * (one is t.relations)
            )
            for one in tables
        )
        names += [row.name] * any(connection.scalar(query.limit(1)) for query in queries)
    return names


def assignments(connection: Connection) -> dict[tuple[str, int], bool]:
    """By annotator and document, whether all that work was blind."""
    c = t.assignments.c
    query = select(t.annotators.c.name, c.document_id, func.min(c.blind)).join(t.annotators)
    rows: Any = connection.execute(query.group_by(c.annotator_id, c.document_id))
    return {(name, document_id): bool(blind) for name, document_id, blind in rows}


def outdate_earlier_copies(connection: Connection) -> None:
    """A hand-out that goes back to a backup must still count as newer than what was merged from it."""
    if connection.scalar(select(t.assignments.c.id).filter_by(via=setting(connection, "id"))):
        for counter in (t.annotators.c.edits, t.relations.c.revision):
            connection.execute(
                counter.table.update().values({counter: func.max(counter + 1, int(time.time()))})
            )


def total_edits(connection: Connection) -> tuple[int, int]:
    """Differs after any change to anybody's work."""
    count, edits = connection.execute(select(func.count(), func.sum(t.annotators.c.edits))).one()
    return count, edits
