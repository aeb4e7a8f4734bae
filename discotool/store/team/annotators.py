"""The people in a project, and whose layer is being edited."""

from collections import defaultdict

from sqlalchemy import Connection, func, select, union

from discotool.corpus.changes import Changes, Kind
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import annotator_names, gold_id, shown_documents
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.documents.documents import whole_documents
from discotool.store.pairs import queue
from discotool.store.team import lending
from discotool.store.team.layers import worked_on

# Who last ruled on anything, and who turned from their own layer to the gold.
_ADJUDICATOR, _PERSON = "adjudicator", "person"


def switch(connection: Connection, before: int, after: int) -> None:
    """Changes whose layer is edited. The queue shows one annotator's state, so it is derived again."""
    write_setting(connection, "annotator", after)
    theirs = (
        select(table.c.document_id).where(table.c.annotator_id.in_((before, after)))
        for table in (t.relations, t.reviews, t.decisions)
    )
    gold = gold_id(connection)
    ids = worked_on(connection) if gold in (before, after) else connection.scalars(union(*theirs)).all()
    if after == gold:
        write_setting(connection, _PERSON, before)
        lending.lend(connection, after, ids)
    queue.refresh(connection, after, whole_documents(connection, ids))
    announce(connection, Changes("Change the annotator", frozenset([Kind.ANNOTATORS])))


def person(connection: Connection, annotator: int) -> int:
    """The person who is working in the layer `annotator`. For the gold, that is the adjudicator."""
    return (annotator == gold_id(connection) and read_setting(connection, _PERSON)) or annotator


def note_adjudicator(connection: Connection, annotator: int) -> None:
    write_setting(connection, _ADJUDICATOR, person(connection, annotator))


def has_ruled(connection: Connection) -> bool:
    return connection.scalar(select(t.rulings.c.id).limit(1)) is not None


def is_adjudicator(connection: Connection, annotator: int) -> bool:
    own = select(t.rulings.c.id).filter_by(annotator_id=annotator).limit(1)
    return read_setting(connection, _ADJUDICATOR) == annotator or bool(connection.scalar(own))


def rename(connection: Connection, annotator: int, name: str) -> None:
    connection.execute(t.annotators.update().where(t.annotators.c.id == annotator).values(name=name))
    announce(connection, Changes("Rename the annotator", frozenset([Kind.ANNOTATORS])))


def with_work(connection: Connection) -> list[str]:
    """Those who have annotated or been handed something."""
    c, names = t.annotators.c, []
    queries = (
        select(t.relations.c.id).where(~t.relations.c.deleted),
        select(t.reviews.c.id),
        select(t.assignments.c.id),
    )
    for row in connection.execute(select(c.id, c.name).order_by(c.name)).all():
        for table, query in zip((t.relations, t.reviews, t.assignments), queries, strict=True):
            own = table.c.annotator_id == row.id, table.c.document_id.in_(shown_documents())
            if connection.scalar(query.where(*own).limit(1)):
                names.append(row.name)
                break
    return names


def assignments(connection: Connection) -> dict[tuple[str, int], bool]:
    """By annotator and handed-out document, whether all their work on it was done in blind files."""
    names, here = annotator_names(connection), read_setting(connection, "id")
    blind: dict[tuple[int, int], dict[str, bool]] = defaultdict(dict)
    for row in connection.execute(select(t.assignments)):
        blind[row.annotator_id, row.document_id][row.via] = row.blind
    used: dict[tuple[int, int], set[str]] = defaultdict(set)
    for table in (t.relations, t.reviews) if blind else ():
        query = select(table.c.annotator_id, table.c.document_id, table.c.via).distinct()
        for who, document_id, via in connection.execute(
            query.filter_by(deleted=False) if table is t.relations else query
        ):
            used[who, document_id].add(via or here)
    return {
        (names[who], id_): all(own.get(via, False) for via in used.get((who, id_), own))
        for (who, id_), own in blind.items()
    }


def total_edits(connection: Connection) -> tuple[int, int]:
    """A counter that changes whenever anybody's work does."""
    count, edits = connection.execute(select(func.count(), func.sum(t.annotators.c.edits))).one()
    return count, edits
