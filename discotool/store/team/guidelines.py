"""The project's guidelines. Changes go through the edit log."""

from sqlalchemy import Connection, select

from discotool.corpus.team.guidelines import Example, Guidelines
from discotool.store.core import tables as t
from discotool.store.core.rows import to_relation
from discotool.store.core.settings import load_scheme


def load_guidelines(connection: Connection) -> Guidelines:
    """Guidelines for a sense that has become an alias go to the sense that it stands for."""
    read, texts = load_scheme(connection).read, dict[str, str]()
    for row in connection.execute(select(t.guidelines).order_by(t.guidelines.c.id)):
        texts[read(row.sense)] = f"{texts.get(read(row.sense), '')}\n{row.text}".strip()
    rows = connection.execute(select(t.examples).order_by(t.examples.c.id))
    pinned = [
        Example(read(r.sense), r.language, r.text, to_relation(r.relation), r.source, r.id) for r in rows
    ]
    return Guidelines(texts, pinned)
