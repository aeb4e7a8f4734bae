"""Keeps the record of who has had and finished a document, when it is broken or joined."""

from collections.abc import Sequence

from sqlalchemy import Connection

from discotool.corpus.errors import DiscotoolError
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, annotator_names
from discotool.store.documents.documents import sentence_extents
from discotool.store.edits.boundaries import copy_of, rows_in
from discotool.store.journal.journal import Journal
from discotool.store.journal.seams import Seam


def share(journal: Journal, seam: Seam) -> None:
    """After a break, gives the tail the head's hand-outs, and each its part of their sentences."""
    connection = journal.connection
    for table in (t.assignments, t.work_states):
        rows = rows_in(connection, table, seam.head)
        journal.insert_all(table, [copy_of(row, document_id=seam.tail) for row in rows])
    size = _size(connection, seam.head)
    for task in rows_in(connection, t.tasks, seam.head):
        later = None
        if (indices := task["sentences"]) is not None:
            later = [index - size for index in indices if index >= size]
            journal.update(t.tasks, task["id"], {"sentences": [index for index in indices if index < size]})
        journal.insert_all(t.tasks, [copy_of(task, document_id=seam.tail, sentences=later)])


def gather(journal: Journal, seam: Seam, head_name: str, tail_name: str) -> None:
    """Before a join, gives the head those of the tail's hand-outs that it lacks."""
    connection = journal.connection
    ours = rows_in(connection, t.assignments, seam.head)
    theirs = rows_in(connection, t.assignments, seam.tail)
    handed = {row["annotator_id"] for row in (*ours, *theirs)}
    for who in handed:
        first, second = (
            {(row["blind"], row["checks"]) for row in rows if row["annotator_id"] == who}
            for rows in (ours, theirs)
        )
        if first and second and first != second:
            raise DiscotoolError(
                f"{annotator_names(connection)[who]} worked blind, or as a checker, on only one of "
                f"{head_name} and {tail_name}. Joining them would make the agreement figures wrong."
            )
    known = set(map(_hand_out, ours))
    new = (row for row in theirs if _hand_out(row) not in known)
    journal.update_all(t.assignments, {row["id"]: {"document_id": seam.head} for row in new})
    _gather_tasks(journal, seam)
    _gather_states(journal, seam, handed)


def _gather_tasks(journal: Journal, seam: Seam) -> None:
    connection = journal.connection
    ours = {_hand_out(row): row for row in rows_in(connection, t.tasks, seam.head)}
    theirs = {_hand_out(row): row for row in rows_in(connection, t.tasks, seam.tail)}
    head_size = _size(connection, seam.head)
    tail_size = _size(connection, seam.tail)
    for key, task in (theirs | ours).items():
        later = (head_size + index for index in _sentences(theirs.get(key), tail_size))
        indices = [*_sentences(ours.get(key), head_size), *later]
        fields = {
            "document_id": seam.head,
            "sentences": indices if len(indices) < head_size + tail_size else None,
            "primed": task["primed"] or theirs.get(key, task)["primed"],
        }
        journal.update(t.tasks, task["id"], fields)


def _gather_states(journal: Journal, seam: Seam, handed: set[int]) -> None:
    """Whoever has finished only one of the two, without a hand-out, has not finished the whole."""
    ours = rows_in(journal.connection, t.work_states, seam.head)
    theirs = rows_in(journal.connection, t.work_states, seam.tail)
    in_both = set(map(_state, ours)) & set(map(_state, theirs))
    changes: dict[int, Fields | None] = {}
    for row in ours:
        if row["annotator_id"] not in handed and _state(row) not in in_both:
            changes[row["id"]] = None
    for row in theirs:
        if row["annotator_id"] in handed and _state(row) not in in_both:
            changes[row["id"]] = {"document_id": seam.head}
    journal.update_all(t.work_states, changes)


def _hand_out(row: Fields) -> tuple[int, str]:
    return row["annotator_id"], row["via"]


def _state(row: Fields) -> tuple[int, str, float]:
    return row["annotator_id"], row["state"], row["handed"]


def _sentences(task: Fields | None, size: int) -> Sequence[int]:
    if task is None:
        return ()
    return range(size) if task["sentences"] is None else task["sentences"]


def _size(connection: Connection, document_id: int) -> int:
    return len(sentence_extents(connection, [document_id])[document_id])
