"""What a merge does to adjudicated cases: it brings rulings, and a checker's changes open cases again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from discotool.corpus.team import lineage
from discotool.corpus.team.feedback import departs
from discotool.corpus.team.layers import GOLD, Case
from discotool.corpus.text.spans import Span
from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_id, gold_id
from discotool.store.merge.rows import RulingRow, rows_of
from discotool.store.merge.step import Merge
from discotool.store.team import annotators
from discotool.store.team.layers import load_annotations


def take_rulings(
    merge: Merge, document_id: int, arriving: Sequence[RulingRow], names: Mapping[int, str]
) -> None:
    """Adds the rulings on relations that have none here. `names` are those of the file's annotators."""
    if not arriving:
        return
    ruled = {row.uuid for row in _stored(merge, document_id)}
    new = [
        replace(
            row, document_id=document_id, annotator_id=annotator_id(merge.connection, names[row.annotator_id])
        )
        for row in arriving
        if row.uuid not in ruled
    ]
    if merge.journal.insert_all(t.rulings, [row.as_new() for row in new]):
        merge.documents.add(document_id)


def drop_earlier_feedback(merge: Merge, document_id: int, arriving: Sequence[RulingRow]) -> None:
    """Deletes the rulings that newer feedback lacks or has changed, and the gold that only they named."""
    if not arriving:
        return
    current = {row.content for row in arriving}
    stale = [row for row in _stored(merge, document_id) if row.content not in current]
    if not stale:
        return
    gone = {row.gold_uuid for row in stale} - {row.gold_uuid for row in arriving}
    gold = rows_of(
        merge.connection, t.relations, document_id=document_id, annotator_id=gold_id(merge.connection)
    )
    placeholder = {"deleted": True, "lineage": lineage.UNSEEN}
    merge.journal.update_all(t.relations, {row.id: placeholder for row in gold if row.uuid in gone})
    merge.journal.update_all(t.rulings, {row.id: None for row in stale})
    merge.documents.add(document_id)


def compare_with_gold(
    merge: Merge, document_id: int, name: str, changed: set[int], refused: set[Span]
) -> None:
    """Counts the settled cases that an annotator's merged changes go against. A checker's are opened again.

    `changed` has the ids of the merged relations, and `refused` the places of the merged rejections.
    """
    (annotations,) = load_annotations(merge.connection, [document_id])
    is_check = name in annotations.layers and annotations.layers[name].is_check
    c = t.relations.c
    edited = set(
        merge.connection.scalars(select(c.id).where(among(c.id, changed), c.lineage != lineage.GIVEN))
    )
    only_in_gold = [
        Case(versions={name: None}, differences=(), settled=True, gold=version)
        for version in annotations.gold()[0]
        if version.author == GOLD and version.id not in annotations.case_of
    ]
    for case in (*annotations.cases, *only_in_gold):
        if version := case.versions.get(name):
            is_new = version.id in edited
        else:
            is_new = any(other.relation.place in refused for other in case.every)
        if not (is_new and (case.settled or case.ruling)):
            continue
        differs = departs(version, case.gold, annotations.text)
        if is_check:
            _set_challenged(merge, document_id, case, challenged=differs)
            merge.tallies[name].challenged += differs
        else:
            merge.tallies[name].overruled += differs


def _set_challenged(merge: Merge, document_id: int, case: Case, *, challenged: bool) -> None:
    uuids = {version.uuid for version in case.every}
    if rulings := [row for row in _stored(merge, document_id) if row.uuid in uuids]:
        merge.journal.update_all(t.rulings, {row.id: {"challenged": challenged} for row in rulings})
    elif challenged:
        ruling = {
            "document_id": document_id,
            "annotator_id": annotators.person(merge.connection, merge.annotator),
            "gold_uuid": case.gold and case.gold.uuid,
            "reason": "",
            "challenged": True,
        }
        versions = case.given or case.every
        merge.journal.insert_all(t.rulings, [ruling | {"uuid": version.uuid} for version in versions])


def _stored(merge: Merge, document_id: int) -> list[RulingRow]:
    return list(map(RulingRow.read, rows_of(merge.connection, t.rulings, document_id=document_id)))
