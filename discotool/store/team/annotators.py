"""The people in a project, and whose layer is being edited."""

import time
from typing import Any

from sqlalchemy import Connection, func, select, union

from discotool.corpus.changes import Changes, Kind
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import shown_documents
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.documents.documents import whole_documents
from discotool.store.pairs import queue


def switch(connection: Connection, before: int, after: int) -> None:
    """The queue is derived for one annotator at a time."""
    write_setting(connection, "annotator", after)
    theirs = (
        select(table.c.document_id).where(table.c.annotator_id.in_((before, after)))
        for table in (t.relations, t.reviews, t.decisions)
    )
    queue.refresh(connection, after, whole_documents(connection, connection.scalars(union(*theirs)).all()))
    announce(connection, Changes("Change the annotator", frozenset([Kind.ANNOTATORS])))


def rename(connection: Connection, annotator: int, name: str) -> None:
    connection.execute(t.annotators.update().where(t.annotators.c.id == annotator).values(name=name))
    announce(connection, Changes("Rename the annotator", frozenset([Kind.ANNOTATORS])))


def with_work(connection: Connection) -> list[str]:
    """Those who have annotated or been handed something."""
    c, names = t.annotators.c, []
    queries = (
        select(t.relations.c.id).where(~t.relations.c.deleted),
        select(t.reviews.c.id),
        select(t.assignments.c.id),
    )
    for row in connection.execute(select(c.id, c.name).order_by(c.name)).all():
        for table, query in zip((t.relations, t.reviews, t.assignments), queries, strict=True):
            own = table.c.annotator_id == row.id, table.c.document_id.in_(shown_documents())
            if connection.scalar(query.where(*own).limit(1)):
                names.append(row.name)
                break
    return names


def assignments(connection: Connection) -> dict[tuple[str, int], bool]:
    """By annotator and document, whether all that work was blind."""
    c = t.assignments.c
    query = select(t.annotators.c.name, c.document_id, func.min(c.blind)).join(t.annotators)
    rows: Any = connection.execute(query.group_by(c.annotator_id, c.document_id))
    return {(name, document_id): bool(blind) for name, document_id, blind in rows}


def outdate_earlier_copies(connection: Connection) -> None:
    """A hand-out that goes back to a backup must still count as newer than what was merged from it."""
    if connection.scalar(select(t.assignments.c.id).filter_by(via=read_setting(connection, "id"))):
        for counter in (t.annotators.c.edits, t.relations.c.revision):
            connection.execute(
                counter.table.update().values({counter: func.max(counter + 1, int(time.time()))})
            )


def total_edits(connection: Connection) -> tuple[int, int]:
    """Differs after any change to anybody's work."""
    count, edits = connection.execute(select(func.count(), func.sum(t.annotators.c.edits))).one()
    return count, edits
