"""Merges who was handed what, and what they have finished."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Table, select

from discotool.store.core import tables as t
from discotool.store.merge.rows import AnnotatorRow, AssignmentRow, StampedRow, rows_of
from discotool.store.merge.step import Merge


@dataclass(frozen=True, kw_only=True)
class TaskRow(AnnotatorRow):
    document_id: int
    via: str
    cycle: int
    handed: float
    language: str | None
    covers: str | None
    message: str
    blind: bool
    checks: str | None
    for_reading: bool
    sentences: list[int] | None
    primed: bool


@dataclass(frozen=True, kw_only=True)
class WorkStateRow(StampedRow):
    document_id: int
    state: str
    handed: float


def take_hand_outs(
    merge: Merge, table: Table, arriving: Sequence[AssignmentRow | TaskRow], document_id: int, who: int
) -> None:
    """Adds the assignments or tasks of the hand-outs that this project does not know."""
    if not arriving:
        return
    known = {row.via for row in rows_of(merge.connection, table, document_id=document_id, annotator_id=who)}
    new = [row.as_new(document_id=document_id, annotator_id=who) for row in arriving if row.via not in known]
    merge.journal.insert_all(table, new)


def take_work_states(
    merge: Merge, arriving: Sequence[WorkStateRow], document_id: int, who: int
) -> list[WorkStateRow]:
    """Adds the new marks and returns them, and deletes those taken back. The turns must be merged first."""
    stored = rows_of(merge.connection, t.work_states, document_id=document_id, annotator_id=who)
    if not (stored or arriving):
        return []
    c = t.turns.c
    stamps = [row.stamp for row in stored] + [row.stamp for row in arriving]
    query = select(c.stamp).where(c.annotator_id == who, c.stamp.in_(stamps), c["count"] % 2 == 1)
    taken_back = set(merge.connection.scalars(query))
    known = taken_back | {row.stamp for row in stored}
    new = [
        replace(row, document_id=document_id, annotator_id=who) for row in arriving if row.stamp not in known
    ]
    gone = merge.journal.update_all(
        t.work_states, {row.id: None for row in stored if row.stamp in taken_back}
    )
    merge.journal.insert_all(t.work_states, [row.as_new() for row in new])
    if new or gone:
        merge.note_work(document_id, [who])
    return new
