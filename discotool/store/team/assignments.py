"""Who has which document, for which task, and how far they have come."""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, Table, func, select

from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.team import lineage
from discotool.corpus.team.layers import GOLD, is_other_copy
from discotool.corpus.team.tasks import Assignment, Task, WorkState
from discotool.corpus.text.spans import Span, token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_names, to_review
from discotool.store.documents.document_list import DocumentInfo, titles
from discotool.store.documents.documents import sentence_extents

# An annotator's id and a document's.
_Key = tuple[int, int]
# How many documents have their sentences and reviews in memory at once.
_BATCH = 100


def load_assignments(
    connection: Connection, annotator: int | None = None, documents: Collection[int] | None = None
) -> list[Assignment]:
    """Returns them in the order of the documents, without translations that are only there to be read."""
    wanted = None if documents is None else set(documents)
    shown = [title for title in titles(connection) if wanted is None or title.id in wanted]
    found = []
    for start in range(0, len(shown), _BATCH):
        found += _assignments_in(
            connection, annotator, {title.id: title for title in shown[start : start + _BATCH]}
        )
    return found


def _assignments_in(
    connection: Connection, annotator: int | None, shown: Mapping[int, DocumentInfo]
) -> list[Assignment]:
    def rows(table: Table, *columns: str, only: Any = True) -> dict[_Key, list[Row[Any]]]:
        wanted = table.c["annotator_id", "document_id", *columns] if columns else table.c
        query = select(*wanted).where(only, among(table.c.document_id, shown)).distinct()
        if annotator:
            query = query.where(table.c.annotator_id == annotator)
        found = defaultdict(list)
        for row in connection.execute(query).all():
            found[row.annotator_id, row.document_id].append(row)
        return found

    files = rows(t.assignments)
    tasks = rows(t.tasks)
    marks = rows(t.work_states)
    names = annotator_names(connection)
    keys = [
        (who, id_)
        for who, id_ in {*files, *tasks, *marks}
        if names[who] != GOLD and not is_other_copy(names[who])
        if not _is_for_reading(tasks[who, id_])
    ]
    if not keys:
        return []
    extents = sentence_extents(connection, {id_ for _, id_ in keys})
    is_asked = t.reviews.c.annotator_id.in_({who for who, _ in keys})
    reviews = rows(t.reviews, "start", "end", "status", "covers", only=is_asked)
    is_own = ~t.relations.c.deleted & (t.relations.c.lineage != lineage.GIVEN)
    begun = {*reviews, *rows(t.relations, "deleted", only=is_own), *rows(t.decisions, "verdict")}
    found = []
    for key in sorted(keys, key=lambda key: (key[1], names[key[0]])):
        who, id_ = key
        asked = sorted((row for row in tasks[key] if not row.for_reading), key=lambda row: row.handed)
        task = _task(asked[-1]) if asked else _task_of_files(files[key])
        part = _part(asked, len(extents[id_]))
        reviewed = _reviewed(reviews[key], task.covers, extents[id_])
        unmarked = WorkState.STARTED if key in begun else WorkState.HANDED_OUT
        assignment = Assignment(
            document_id=id_,
            document=shown[id_].name,
            language=shown[id_].language,
            annotator=names[who],
            state=_marked_state(marks[key], asked) or unmarked,
            reviewed=len(reviewed if part is None else reviewed & part),
            sentences=len(extents[id_] if part is None else part),
            part=part,
            task=task,
            cycle=asked[-1].cycle if asked else 0,
            handed=asked[-1].handed if asked else 0,
        )
        found.append(assignment)
    return found


def only_for_reading(connection: Connection) -> set[_Key]:
    """Returns the annotators and documents where that is only the translation of what they annotate."""
    c = t.tasks.c
    query = select(c.annotator_id, c.document_id).group_by(c.annotator_id, c.document_id)
    return {(who, id_) for who, id_ in connection.execute(query.having(func.min(c.for_reading) == 1))}


def primed(connection: Connection) -> set[tuple[str, int]]:
    """Returns the annotators and documents whose model had learned from others' labels in that document."""
    query = select(t.annotators.c.name, t.tasks.c.document_id).join(t.tasks).where(t.tasks.c.primed)
    return {(name, id_) for name, id_ in connection.execute(query)}


def cycle_for(connection: Connection, names: Collection[str]) -> int:
    """Returns the cycle of a hand-out to these people. A new one begins if any of them was in the last."""
    last = connection.scalar(select(func.max(t.tasks.c.cycle))) or 0
    again = select(t.tasks.c.id).join(t.annotators).where(among(t.annotators.c.name, names))
    if last and connection.scalar(again.where(t.tasks.c.cycle == last).limit(1)) is None:
        return last
    return last + 1


def last_handed(connection: Connection) -> float:
    return connection.scalar(select(func.max(t.tasks.c.handed))) or 0


def next_handed(connection: Connection) -> float:
    """Returns the time for a new hand-out. It is after all the others, even if the clock was put back."""
    return max(time.time(), last_handed(connection) + 0.001)


def _is_for_reading(tasks: Sequence[Row[Any]]) -> bool:
    return bool(tasks) and all(row.for_reading for row in tasks)


def _task(row: Row[Any]) -> Task:
    covers = Covers(row.covers) if row.covers else None
    return Task(language=row.language, covers=covers, message=row.message, blind=row.blind, check=row.checks)


def _task_of_files(files: Sequence[Row[Any]]) -> Task:
    """Returns what is known of a hand-out that has no task, as those of the earlier releases."""
    check = GOLD if any(row.checks for row in files) else None
    return Task(blind=any(row.blind for row in files) and not check, check=check)


def _part(asked: Sequence[Row[Any]], count: int) -> frozenset[int] | None:
    if not asked or any(row.sentences is None for row in asked):
        return None
    return frozenset(index for row in asked for index in row.sentences if index < count)


def _reviewed(reviews: Sequence[Row[Any]], covers: Covers | None, sentences: Span) -> set[int]:
    settled = tuple(
        (review.start, review.end)
        for review in map(to_review, reviews)
        if review.status == Status.DISCARDED or review.has_settled(covers or Covers.EXPLICIT)
    )
    return set(token_indices(settled, sentences))


def _marked_state(marks: Sequence[Row[Any]], asked: Sequence[Row[Any]]) -> WorkState | None:
    """Returns the state that somebody has set, unless a later hand-out has overtaken it.

    Each mark names the hand-out that it answers, so the order in which files are merged does not matter.
    """
    latest = 0
    first_alike = 0
    if asked:
        last = asked[-1]
        latest = last.handed
        # Handing out the same task again, as for a lost file, does not make it unfinished.
        alike = (row for row in asked if (row.covers, row.sentences) == (last.covers, last.sentences))
        first_alike = next(alike).handed
    for state, since in ((WorkState.WITHDRAWN, latest), (WorkState.FINISHED, first_alike)):
        if any(mark.state == state and mark.handed >= since for mark in marks):
            return state
    return None
