"""The project's settings, by key."""

from typing import Any

from sqlalchemy import Connection, select
from sqlalchemy.dialects.sqlite import insert

from discotool.store import tables as t


def setting(connection: Connection, key: str) -> Any:
    return connection.scalar(select(t.settings.c.value).where(t.settings.c.key == key))


def set_setting(connection: Connection, key: str, value: Any) -> None:
    row = insert(t.settings).values(key=key, value=value)
    connection.execute(row.on_conflict_do_update(index_elements=["key"], set_={"value": row.excluded.value}))
