"""Which models, rules or files the labels came from."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Connection, func, select

from discotool.store.core import tables as t
from discotool.store.core.rows import among


def relation_origins(connection: Connection, ids: Iterable[int]) -> Counter[str]:
    c = t.relations.c
    return Counter(
        dict(
            connection.execute(
                select(c.origin, func.count()).where(among(c.id, ids)).group_by(c.origin)
            ).all()
        )
    )


def suggestion_origins(connection: Connection, document_ids: Iterable[int]) -> set[str]:
    c = t.suggestions.c
    return set(connection.scalars(select(c.origin).where(among(c.document_id, document_ids)).distinct()))
