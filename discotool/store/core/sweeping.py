"""Deletes hidden documents and pairs once no undo or redo can bring them back."""

import time

from sqlalchemy import ColumnElement, Connection, func, select

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.progress import Progress, silent
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.database import Database

_ABANDONED_AFTER_SECONDS = 600
_c = t.imports.c


def sweep(db: Database, progress: Progress = silent) -> None:
    """Deletes the hidden rows that no step can bring back, and those of imports whose process died."""
    died = _c.step_id.is_(None) & (_c.touched < time.time() - _ABANDONED_AFTER_SECONDS)
    lost = ~_c.finished & (died | (_c.step_id.is_not(None) & _c.step_id.not_in(select(t.steps.c.id))))
    with db.read() as connection:
        found = list(connection.scalars(select(_c.id).where(lost)))
    for import_id in found:
        delete_hidden(db, import_id, progress, only_if=lost)
    if found:
        db.shrink(rewrite=False)


def delete_hidden(
    db: Database, import_id: int, progress: Progress = silent, *, only_if: ColumnElement[bool]
) -> None:
    """Deletes a hidden import a few documents at a time, so that edits can go on meanwhile."""
    this_import = (_c.id == import_id) & ~_c.finished
    with db.write() as connection:
        # Zero tells an import that was only asleep that its rows are going.
        left = connection.execute(t.imports.update().where(this_import, only_if).values(touched=0)).rowcount
    while left:
        progress("Freeing room", 0, 0)
        with db.write() as connection:
            some = select(t.documents.c.id).where(t.documents.c.import_id == import_id).limit(10)
            # The later part of a broken document has relations from the earlier part's files.
            _forget_sources(connection, t.sources.c.document_id.in_(some))
            left = connection.execute(t.documents.delete().where(t.documents.c.id.in_(some))).rowcount
            if not left:
                _forget_sources(connection, t.sources.c.import_id == import_id)
                connection.execute(t.sources.delete().where(t.sources.c.import_id == import_id))
                connection.execute(t.imports.delete().where(this_import))
        # The window's thread may be waiting for the file.
        time.sleep(0.001)


def _forget_sources(connection: Connection, going: ColumnElement[bool]) -> None:
    sources = select(t.sources.c.id).where(going)
    for table in (t.relations, t.suggestions):
        connection.execute(table.update().where(table.c.source_id.in_(sources)).values(source_id=None))


def _holding_steps(connection: Connection) -> ColumnElement[bool]:
    """Selects the steps that keep hidden documents, and those that undo or redo reach only through them."""
    s = t.steps.c
    has_documents = _c.id.in_(select(t.documents.c.import_id))
    holding = s.id.in_(select(_c.step_id).where(~_c.finished, has_documents))
    removal = connection.scalar(select(func.max(s.id)).where(holding, ~s.undone))
    undone_import = connection.scalar(select(func.min(s.id)).where(holding, s.undone))
    return (s.id <= (removal or 0)) | ((s.id >= undone_import) if undone_import else (s.id < 0))


def held_back(connection: Connection) -> tuple[int, int]:
    """Returns how many documents are kept for undo or redo, and how many steps would go with them."""
    hidden = t.documents.c.import_id.in_(select(_c.id).where(~_c.finished, _c.step_id.is_not(None)))
    documents = connection.scalar(select(func.count()).select_from(t.documents).where(hidden)) or 0
    steps = select(func.count()).select_from(t.steps).where(_holding_steps(connection))
    return documents, connection.scalar(steps) or 0


def forget_holding_steps(connection: Connection) -> None:
    connection.execute(t.steps.delete().where(_holding_steps(connection)))
    announce(connection, Changes("Free room", frozenset([Kind.HISTORY])))
