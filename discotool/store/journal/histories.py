"""Records what a merge needs to tell a newer copy of a row from an older one.

A relation has a lineage, which lists the states that it has had. A review, decision or link edit has a stamp,
and the table `turns` counts how often that was deleted or restored.
"""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, Table, bindparam, func

from discotool.store.core import tables as t
from discotool.store.core.rows import Fields

STAMPED = t.reviews, t.decisions, t.link_edits, t.counterparts, t.work_states, t.dismissals
_NOT_RESTORED = "revision", "lineage"


def stamped(table: Table, fields: Fields) -> Fields:
    """Adds a stamp, if the table has them. Call it before logging, so that a redo restores the same stamp."""
    return {"stamp": t.new_stamp(), **fields} if table in STAMPED else fields


def put_relations(connection: Connection, rows: Sequence[tuple[int, Fields]], *, verbatim: bool) -> None:
    """Updates relations. One with no fields is marked as deleted.

    Each change, even an undo, adds a state to the lineage, unless it is `verbatim`.
    """
    c = t.relations.c
    values = []
    for id_, fields in rows:
        columns = {key: value for key, value in fields.items() if key not in _NOT_RESTORED}
        if not fields:
            columns["deleted"] = True
        elif verbatim and "lineage" in fields:
            columns["lineage"] = fields["lineage"]
        elif "merged" in fields and "uuid" not in fields:
            # This step is a merge from an earlier format, which told states apart by their revisions.
            columns["lineage"] = str(fields["merged"] or 0)
        values.append(columns | {"row": id_})
    update = t.relations.update().where(c.id == bindparam("row")).values(revision=c.revision + 1)
    if not (verbatim or "lineage" in values[0]):
        update = update.values(lineage=c.lineage + " x" + func.lower(func.hex(func.randomblob(5))))
    connection.execute(update, values)


def note_turns(connection: Connection, table: Table, ids: Sequence[int], *, gone: bool) -> None:
    """Counts a turn for rows that are about to be deleted, or have just been restored."""
    connection.exec_driver_sql(
        f"INSERT INTO turns (annotator_id, stamp, count) SELECT annotator_id, stamp, ?1 FROM {table.name}"
        " WHERE id IN (SELECT value FROM json_each(?2))"
        " ON CONFLICT (annotator_id, stamp) DO UPDATE SET count = count + (count % 2 != ?1)",
        (int(gone), json.dumps(ids)),
    )
