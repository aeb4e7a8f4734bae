"""Reads the dismissed warnings and the rules that are turned off. They hold in every layer."""

from sqlalchemy import Connection, select

from discotool.corpus.validation.problems import Dismissal
from discotool.store.core import tables as t


def load_dismissals(connection: Connection) -> list[Dismissal]:
    """Returns those that nobody has revoked, oldest first."""
    c = t.dismissals.c
    revoked = select(c.revokes).where(c.revokes.is_not(None))
    query = select(t.dismissals).where(c.revokes.is_(None), c.stamp.not_in(revoked)).order_by(c.id)
    return [
        Dismissal(
            rule=row.rule,
            document_id=row.document_id,
            start=row.start,
            facts=row.facts,
            reason=row.reason,
            by=row.author,
            stamp=row.stamp,
        )
        for row in connection.execute(query)
    ]
