"""Changes the guidelines, through the journal."""

from sqlalchemy import select

from discotool.corpus.team.guidelines import Example
from discotool.store.core import tables as t
from discotool.store.core.rows import relation_fields
from discotool.store.core.settings import load_scheme
from discotool.store.journal.journal import Journal
from discotool.store.team.guidelines import load_guidelines


def set_text(journal: Journal, sense: str, text: str) -> None:
    if load_guidelines(journal.connection).texts.get(sense, "") == text:
        return
    read, rows = load_scheme(journal.connection).read, journal.connection.execute(select(t.guidelines)).all()
    journal.update_all(t.guidelines, {row.id: None for row in rows if read(row.sense) == sense})
    if text:
        journal.insert(t.guidelines, {"sense": sense, "text": text})


def pin(journal: Journal, example: Example, document_id: int) -> None:
    about = {key: getattr(example, key) for key in ("sense", "language", "text", "source")}
    journal.insert(
        t.examples, about | {"relation": relation_fields(example.relation), "document_id": document_id}
    )


def unpin(journal: Journal, ids: list[int]) -> None:
    journal.update_all(t.examples, dict.fromkeys(ids))


def take_over(journal: Journal, rows: dict[str, list[dict[str, object]]]) -> None:
    """Replaces a hand-out's guidelines with the lead's, which are given by table."""
    for table in (t.guidelines, t.examples):
        here = list(map(dict, journal.connection.execute(select(table).order_by(table.c.id)).mappings()))
        old, new = (
            [{k: v for k, v in row.items() if k != "id"} for row in own] for own in (here, rows[table.name])
        )
        if old != new:
            journal.update_all(table, dict.fromkeys(row["id"] for row in here))
            journal.insert_all(table, new)
