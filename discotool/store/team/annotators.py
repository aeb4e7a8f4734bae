"""The people in a project, and whose layer is being edited."""

from collections import defaultdict

from sqlalchemy import Connection, exists, func, or_, select, union

from discotool.corpus.changes import Changes, Kind
from discotool.corpus.team.layers import GOLD
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import annotator_names, gold_id, shown_documents
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.documents.documents import whole_documents
from discotool.store.pairs import deriving
from discotool.store.team import lending
from discotool.store.team.assignments import only_for_reading
from discotool.store.team.layers import worked_on

# The setting that names who last ruled on anything.
_ADJUDICATOR = "adjudicator"
# The setting that names who turned from their own layer to the gold.
_PERSON = "person"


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
    deriving.refresh(connection, after, whole_documents(connection, ids))
    announce(connection, Changes("Change the annotator", frozenset([Kind.ANNOTATORS])))


def lend_after_upgrade(connection: Connection, annotator: int) -> None:
    """Renews what the gold shows, if that is being edited, since a migration may have settled disputes."""
    if annotator == gold_id(connection):
        lending.lend(connection, annotator, worked_on(connection))


def person(connection: Connection, annotator: int) -> int:
    """Returns the id of the person who works in the layer `annotator`. In the gold, it is the adjudicator."""
    if annotator == gold_id(connection):
        return read_setting(connection, _PERSON) or annotator
    return annotator


def note_adjudicator(connection: Connection, annotator: int) -> None:
    write_setting(connection, _ADJUDICATOR, person(connection, annotator))


def has_ruled(connection: Connection) -> bool:
    return connection.scalar(select(t.rulings.c.id).limit(1)) is not None


def is_adjudicator(connection: Connection, annotator: int) -> bool:
    ruling = select(t.rulings.c.id).filter_by(annotator_id=annotator).limit(1)
    return read_setting(connection, _ADJUDICATOR) == annotator or bool(connection.scalar(ruling))


def rename(connection: Connection, annotator: int, name: str) -> None:
    connection.execute(t.annotators.update().where(t.annotators.c.id == annotator).values(name=name))
    announce(connection, Changes("Rename the annotator", frozenset([Kind.ANNOTATORS])))


def with_work(connection: Connection) -> list[str]:
    """Returns the names of those who have annotated or been handed something, in alphabetical order."""
    queries = {
        t.relations: select(t.relations.c.id).where(~t.relations.c.deleted),
        t.reviews: select(t.reviews.c.id),
        t.assignments: select(t.assignments.c.id),
    }
    names = []
    for annotator in connection.execute(select(t.annotators).order_by(t.annotators.c.name)).all():
        for table, query in queries.items():
            theirs = query.where(
                table.c.annotator_id == annotator.id, table.c.document_id.in_(shown_documents())
            )
            if connection.scalar(theirs.limit(1)):
                names.append(annotator.name)
                break
    return names


def count_authors(connection: Connection) -> int:
    """Returns how many annotators have decided anything. The gold is not counted."""
    theirs = (
        exists().where(table.c.annotator_id == t.annotators.c.id)
        for table in (t.relations, t.reviews, t.decisions)
    )
    return connection.execute(
        select(func.count()).where(t.annotators.c.name != GOLD, or_(*theirs))
    ).scalar_one()


def assignments(connection: Connection) -> dict[tuple[str, int], bool]:
    """Returns, by annotator and handed-out document, whether all their work on it was done in blind files.

    A translation that was only there to be read is left out, unless they have worked on it.
    """
    # By annotator and document, whether each hand-out was blind.
    hand_outs: dict[tuple[int, int], dict[str, bool]] = defaultdict(dict)
    for row in connection.execute(select(t.assignments)):
        hand_outs[row.annotator_id, row.document_id][row.via] = row.blind
    if not hand_outs:
        return {}
    this_file = read_setting(connection, "id")
    files_used: dict[tuple[int, int], set[str]] = defaultdict(set)
    for table in (t.relations, t.reviews):
        query = select(table.c.annotator_id, table.c.document_id, table.c.via).distinct()
        if table is t.relations:
            query = query.filter_by(deleted=False)
        for row in connection.execute(query):
            files_used[row.annotator_id, row.document_id].add(row.via or this_file)
    names = annotator_names(connection)
    unasked = only_for_reading(connection) - files_used.keys()
    found = {}
    for (annotator, document_id), is_blind in hand_outs.items():
        if (annotator, document_id) in unasked:
            continue
        files = files_used.get((annotator, document_id), is_blind)
        found[names[annotator], document_id] = all(is_blind.get(file, False) for file in files)
    return found


def total_edits(connection: Connection) -> tuple[int, int]:
    """Returns the number of annotators and of their edits, which change whenever anybody's work does."""
    query = select(func.count().label("annotators"), func.sum(t.annotators.c.edits).label("edits"))
    totals = connection.execute(query).one()
    return totals.annotators, totals.edits
