"""The edit log. A step keeps what it changed, before and after, so undo outlives a restart."""

import time
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.corpus.corrections import Correction
from discotool.store import queue, remapping
from discotool.store import tables as t
from discotool.store.database import inserted, set_setting, setting
from discotool.store.rows import Place

Fields = dict[str, Any]
# A table's name or _TEXT, an id, and the fields before and after. None where there is no row.
Change = tuple[str, int, Fields | None, Fields | None]

_TEXT = "text"
_RECUTS = "recuts"


@dataclass(frozen=True)
class Step:
    id: int
    name: str
    # Where it was made: on a pair, or on a relation in the first of `places`.
    pair_id: int | None
    relation_id: int | None
    places: list[Place]


class Journal:
    """Makes the changes of one gesture and remembers them."""

    def __init__(self, connection: Connection, annotator: int) -> None:
        self.connection = connection
        self.annotator = annotator
        self._changes: list[Change] = []

    def insert(self, table: Table, fields: Fields) -> int:
        owner = {"annotator_id": self.annotator} if "annotator_id" in table.c else {}
        id_ = inserted(self.connection, table, fields | owner)
        self._changes.append((table.name, id_, None, self._fields(table, id_)))
        return id_

    def update(self, table: Table, id_: int, fields: Fields) -> None:
        row = self._fields(table, id_)
        if changed := {key: value for key, value in fields.items() if row[key] != value}:
            self._apply((table.name, id_, {key: row[key] for key in changed}, changed))

    def delete(self, table: Table, id_: int) -> None:
        self._apply((table.name, id_, self._fields(table, id_), None))

    def correct(self, document_id: int, correction: Correction) -> None:
        """Undoing applies the inverse, so that rows which come later, unlogged, move back too."""
        for table, id_, fields in remapping.not_restored_by_inverse(self.connection, document_id, correction):
            self._changes.append((table.name, id_, fields, fields))
        self._apply((_TEXT, document_id, asdict(correction.inverse), asdict(correction)))

    @property
    def count(self) -> int:
        return len(self._changes)

    def record(
        self, name: str, places: list[Place], *, pair_id: int | None = None, relation_id: int | None = None
    ) -> None:
        """Ends the gesture. One that changed nothing leaves no step."""
        if not self._changes:
            return
        own = t.steps.c.annotator_id == self.annotator
        self.connection.execute(t.steps.delete().where(own, t.steps.c.undone))
        step: Fields = {"name": name, "pair_id": pair_id, "relation_id": relation_id, "places": places}
        step |= {"changes": self._changes, "annotator_id": self.annotator, "made": time.time()}
        inserted(self.connection, t.steps, step)
        _settle(self.connection, self.annotator, self._changes, places)

    def _apply(self, change: Change) -> None:
        _put(self.connection, change)
        self._changes.append(change)

    def _fields(self, table: Table, id_: int) -> Fields:
        return dict(self.connection.execute(select(table).where(table.c.id == id_)).mappings().one())


def recuts(connection: Connection) -> int:
    """Rises whenever text, sentences or pairs change, which outdates whatever a model is reading."""
    return setting(connection, _RECUTS) or 0


def next_step(connection: Connection, annotator: int, *, redo: bool) -> Step | None:
    """The step that an undo, or a redo, would take."""
    c = t.steps.c
    query = select(c.id, c.name, c.pair_id, c.relation_id, c.places).order_by(c.id if redo else c.id.desc())
    row = connection.execute(query.where(c.annotator_id == annotator, c.undone == redo).limit(1)).first()
    return Step(row.id, row.name, row.pair_id, row.relation_id, list(map(tuple, row.places))) if row else None


def replay(connection: Connection, annotator: int, step: Step, *, redo: bool) -> None:
    changes = connection.execute(select(t.steps.c.changes).where(t.steps.c.id == step.id)).scalar_one()
    for name, id_, before, after in changes if redo else reversed(changes):
        _put(connection, (name, id_, before, after) if redo else (name, id_, after, before))
    connection.execute(t.steps.update().where(t.steps.c.id == step.id).values(undone=not redo))
    _settle(connection, annotator, changes, step.places)


def _settle(connection: Connection, annotator: int, changes: list[Change], places: list[Place]) -> None:
    changed = {change[0] for change in changes}
    if changed & {_TEXT, t.sentences.name, t.pairs.name}:
        set_setting(connection, _RECUTS, recuts(connection) + 1)
        queue.make_stale_at(connection, places)
    if _TEXT in changed:
        queue.forget_links_at(connection, places)
    if t.schemes.name in changed:
        queue.make_stale(connection)
    queue.refresh(connection, annotator, places)


def _put(connection: Connection, change: Change) -> None:
    name, id_, before, after = change
    if name == _TEXT and after:
        remapping.apply(connection, id_, Correction(**after))
        return
    table = t.metadata.tables[name]
    row = table.primary_key.columns[0] == id_
    if table is t.pairs and after:
        # Its sides are others now, so the aligner must read it again.
        connection.execute(t.links.delete().where(t.links.c.pair_id == id_))
        after = after | {"aligner": None, "score": None, "weak": False, "stale": True}
    if table is t.relations:
        # For merging, a relation leaves a tombstone and its revision only ever rises, undo included.
        values = {**(after or {"deleted": True}), "revision": table.c.revision + 1}
        connection.execute(table.update().where(row).values(values))
    elif after is None:
        connection.execute(table.delete().where(row))
    elif before is None:
        connection.execute(table.insert(), after)
    else:
        connection.execute(table.update().where(row).values(after))
