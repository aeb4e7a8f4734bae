"""The edit log. A step keeps each row that it changed, before and after, so undo outlives a restart."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.store import tables as t
from discotool.store.database import inserted
from discotool.store.rows import Place

Fields = dict[str, Any]


@dataclass(frozen=True)
class Step:
    id: int
    name: str
    pair_id: int | None
    places: list[Place]


class Journal:
    """Makes the changes of one gesture and remembers them."""

    def __init__(self, connection: Connection, annotator: int) -> None:
        self.connection = connection
        self.annotator = annotator
        self._changes: list[tuple[str, int, Fields | None, Fields | None]] = []

    def insert(self, table: Table, fields: Fields) -> None:
        id_ = inserted(self.connection, table, {**fields, "annotator_id": self.annotator})
        self._changes.append((table.name, id_, None, _fields(self.connection, table, id_)))

    def update(self, table: Table, id_: int, fields: Fields) -> None:
        before = _fields(self.connection, table, id_)
        if before | fields != before:
            self._change(table, id_, before, before | fields)

    def delete(self, table: Table, id_: int) -> None:
        self._change(table, id_, _fields(self.connection, table, id_), None)

    @property
    def count(self) -> int:
        return len(self._changes)

    def record(self, name: str, pair_id: int | None, places: list[Place]) -> None:
        own = t.steps.c.annotator_id == self.annotator
        self.connection.execute(t.steps.delete().where(own, t.steps.c.undone))
        step = {"name": name, "pair_id": pair_id, "places": places, "changes": self._changes}
        inserted(self.connection, t.steps, {**step, "annotator_id": self.annotator, "made": time.time()})

    def _change(self, table: Table, id_: int, before: Fields, after: Fields | None) -> None:
        _put(self.connection, table, id_, after)
        self._changes.append((table.name, id_, before, after))


def next_step(connection: Connection, annotator: int, *, redo: bool) -> Step | None:
    """The step that an undo, or a redo, would take."""
    c = t.steps.c
    query = select(c.id, c.name, c.pair_id, c.places).where(c.annotator_id == annotator, c.undone == redo)
    row = connection.execute(query.order_by(c.id if redo else c.id.desc()).limit(1)).first()
    return Step(row.id, row.name, row.pair_id, [tuple(place) for place in row.places]) if row else None


def replay(connection: Connection, step: Step, *, redo: bool) -> None:
    changes = connection.execute(select(t.steps.c.changes).where(t.steps.c.id == step.id)).scalar_one()
    for name, id_, before, after in changes if redo else reversed(changes):
        _put(connection, t.metadata.tables[name], id_, after if redo else before)
    connection.execute(t.steps.update().where(t.steps.c.id == step.id).values(undone=not redo))


def _fields(connection: Connection, table: Table, id_: int) -> Fields:
    return dict(connection.execute(select(table).where(table.c.id == id_)).mappings().one())


def _put(connection: Connection, table: Table, id_: int, fields: Fields | None) -> None:
    row = table.c.id == id_
    if table is t.relations:
        # For merging, a relation leaves a tombstone and its revision only ever rises, undo included.
        values = {**(fields or {"deleted": True}), "revision": table.c.revision + 1}
        connection.execute(table.update().where(row).values(values))
        return
    connection.execute(table.delete().where(row))
    if fields:
        connection.execute(table.insert(), fields)
