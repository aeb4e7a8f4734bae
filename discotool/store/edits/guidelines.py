"""Changes the guidelines, through the journal."""

from sqlalchemy import Connection, Table, select

from discotool.corpus.team.guidelines import Example
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, relation_fields
from discotool.store.core.settings import load_scheme
from discotool.store.journal.journal import Journal
from discotool.store.team.guidelines import load_guidelines

# The rows of the guidelines and of their examples, without ids, to be copied from one file to another.
GuidelineRows = dict[Table, list[Fields]]


def set_text(journal: Journal, sense: str, text: str) -> None:
    if load_guidelines(journal.connection).texts.get(sense, "") == text:
        return
    scheme = load_scheme(journal.connection)
    rows = journal.connection.execute(select(t.guidelines)).all()
    journal.update_all(t.guidelines, {row.id: None for row in rows if scheme.read(row.sense) == sense})
    if text:
        journal.insert(t.guidelines, {"sense": sense, "text": text})


def pin(journal: Journal, example: Example, document_id: int) -> None:
    fields = {
        "sense": example.sense,
        "language": example.language,
        "text": example.text,
        "source": example.source,
        "relation": relation_fields(example.relation),
        "document_id": document_id,
    }
    journal.insert(t.examples, fields)


def unpin(journal: Journal, ids: list[int]) -> None:
    journal.update_all(t.examples, dict.fromkeys(ids))


def guideline_rows(connection: Connection) -> GuidelineRows:
    found = {}
    for table in (t.guidelines, t.examples):
        query = select(*(column for column in table.c if not column.primary_key)).order_by(table.c.id)
        found[table] = [row._asdict() for row in connection.execute(query)]
    return found


def take_over(journal: Journal, arriving: GuidelineRows) -> None:
    """Replaces a hand-out's guidelines with the lead's."""
    for table, rows in guideline_rows(journal.connection).items():
        if rows != arriving[table]:
            journal.update_all(table, dict.fromkeys(journal.connection.scalars(select(table.c.id))))
            journal.insert_all(table, arriving[table])
