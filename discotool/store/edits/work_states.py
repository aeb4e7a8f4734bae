"""Marks documents as finished or withdrawn, and takes that back, through the journal."""

from collections.abc import Iterable

from sqlalchemy import select

from discotool.corpus.team.tasks import WorkState
from discotool.store.core import tables as t
from discotool.store.core.rows import among
from discotool.store.journal.journal import Journal


def mark(journal: Journal, annotator: int, documents: Iterable[tuple[int, float]], state: WorkState) -> None:
    """Each of `documents` is an id, and the time of the hand-out that the mark is about."""
    rows = [
        {"document_id": id_, "annotator_id": annotator, "state": state.value, "handed": handed}
        for id_, handed in documents
    ]
    journal.insert_all(t.work_states, rows)


def unmark(journal: Journal, annotator: int, documents: Iterable[int], state: WorkState) -> None:
    query = select(t.work_states.c.id).filter_by(annotator_id=annotator, state=state.value)
    ids = journal.connection.scalars(query.where(among(t.work_states.c.document_id, documents)))
    journal.update_all(t.work_states, dict.fromkeys(ids))
