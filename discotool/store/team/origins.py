"""Which models, rules or files the labels came from."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from discotool.store.core import tables as t
from discotool.store.core.rows import among


def relation_origins(connection: Connection, ids: Iterable[int]) -> dict[int, str]:
    c = t.relations.c
    return dict(connection.execute(select(c.id, c.origin).where(among(c.id, ids))).all())
