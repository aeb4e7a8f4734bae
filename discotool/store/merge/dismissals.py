"""Carries dismissed warnings, and rules that are turned off, into hand-outs and through merges.

They belong to the whole team, so every file holds everybody's under its own annotator. Only an undo deletes
one, and the file in which that happened says so by its `turns`.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from sqlalchemy import Connection, func, select

from discotool.store.core import tables as t
from discotool.store.core.rows import among, insert_rows
from discotool.store.core.settings import read_setting
from discotool.store.merge.arriving import Arrival
from discotool.store.merge.rows import DismissalRow, rows_of
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home
from discotool.store.talks.dismissals import load_dismissals


def hand_out_dismissals(
    source: Connection, target: Connection, documents: Collection[int], *, blind: bool
) -> None:
    """A blind hand-out gets none of the others' dismissals, since those tell of their labels."""
    holder = read_setting(target, "annotator")
    name = target.scalar(select(t.annotators.c.name).filter_by(id=holder))
    rows = (
        replace(row, annotator_id=holder)
        for row in map(DismissalRow.read, rows_of(source, t.dismissals))
        if row.document_id is None
        or (row.document_id in documents and (not blind or row.author == name or row.revokes))
    )
    insert_rows(target, t.dismissals, [row.as_new() for row in rows])


def take_dismissals(merge: Merge, arrival: Arrival, homes: Mapping[int, Home], file: str) -> None:
    """Call it before the file's layers are merged, since those bring the turns that it compares."""
    here = list(map(DismissalRow.read, rows_of(merge.connection, t.dismissals)))
    ours = _our_turns(merge.connection, (row.stamp for row in (*here, *arrival.dismissals)))
    theirs: dict[str, int] = {}
    for person in arrival.annotators:
        theirs |= {stamp: count for stamp, count in person.turns.items() if count > theirs.get(stamp, 0)}
    gone = [row for row in here if _is_undone(row, by=theirs, after=ours)]
    known = {row.stamp for row in here}
    new = []
    for row in arrival.dismissals:
        if row.stamp in known or _is_undone(row, by=ours, after=theirs):
            continue
        if row.document_id is None:
            new.append(row)
        elif home := homes.get(row.document_id):
            start, end = home.piece((row.start, row.end))
            new.append(replace(row, document_id=home.id, start=start, end=end))
    if not (gone or new):
        return
    off_before = _rules_off(merge.connection)
    merge.journal.update_all(t.dismissals, dict.fromkeys(row.id for row in gone))
    merge.journal.insert_all(
        t.dismissals, [replace(row, annotator_id=merge.annotator).as_new() for row in new]
    )
    merge.documents.update(row.document_id for row in (*gone, *new) if row.document_id)
    off_after = _rules_off(merge.connection)
    for rule in sorted(off_before ^ off_after):
        merge.warnings.append(f"{file} turns the rule “{rule}” {'off' if rule in off_after else 'on again'}.")
        merge.documents.update(home.id for home in homes.values())
    if count := sum(row.document_id is not None and not row.revokes for row in new):
        merge.warnings.append(
            f"{file} dismisses {count:,} of the warnings. Problems, in Search, has the reasons."
        )


def _our_turns(connection: Connection, stamps: Iterable[str]) -> dict[str, int]:
    c = t.turns.c
    query = select(c.stamp, func.max(c["count"])).where(among(c.stamp, stamps)).group_by(c.stamp)
    return dict(connection.execute(query).all())


def _is_undone(row: DismissalRow, *, by: Mapping[str, int], after: Mapping[str, int]) -> bool:
    count = by.get(row.stamp, 0)
    return count % 2 == 1 and count > after.get(row.stamp, 0)


def _rules_off(connection: Connection) -> set[str]:
    return {dismissal.rule for dismissal in load_dismissals(connection) if dismissal.document_id is None}
