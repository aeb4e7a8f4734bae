"""The project's guidelines. Changes go through the edit log."""

from sqlalchemy import Connection, select

from discotool.corpus.team.guidelines import Example, Guidelines
from discotool.store.core import tables as t
from discotool.store.core.rows import to_relation
from discotool.store.core.settings import load_scheme


def load_guidelines(connection: Connection) -> Guidelines:
    """Returns the team's texts and examples. Those of an alias go to the sense that it stands for."""
    scheme = load_scheme(connection)
    texts: dict[str, str] = {}
    for row in connection.execute(select(t.guidelines).order_by(t.guidelines.c.id)):
        sense = scheme.read(row.sense)
        texts[sense] = f"{texts.get(sense, '')}\n{row.text}".strip()
    pinned = [
        Example(
            sense=scheme.read(row.sense),
            language=row.language,
            text=row.text,
            relation=to_relation(row.relation),
            source=row.source,
            id=row.id,
        )
        for row in connection.execute(select(t.examples).order_by(t.examples.c.id))
    ]
    return Guidelines(texts, pinned)
