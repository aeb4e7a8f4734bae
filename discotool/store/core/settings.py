"""The project's settings by key, and its sense scheme."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects.sqlite import insert

from discotool.corpus.relations.senses import Scheme, default_scheme
from discotool.store.core import tables as t
from discotool.store.core.rows import among_given

_AMONG = select(t.settings).where(among_given(t.settings.c.key))
_READ = select(t.settings.c.value).where(t.settings.c.key == bindparam("key"))
_WRITE = insert(t.settings).on_conflict_do_update(
    index_elements=["key"], set_={"value": insert(t.settings).excluded.value}
)


# Whether this file is a blind hand-out. Only a hand-out has it.
BLIND = "blind"
# Whether this hand-out's gold and rulings are feedback from the project that it came from.
FEEDBACK = "feedback"


def listed_key(language: str) -> str:
    """The key for the list of connectives that the projections' confidences were computed with."""
    return f"listed {language}"


def settings_among(connection: Connection, keys: Iterable[str]) -> dict[str, Any]:
    return dict(connection.execute(_AMONG, {"ids": json.dumps(list(keys))}).all())


def read_setting(connection: Connection, key: str) -> Any:
    return connection.scalar(_READ, {"key": key})


def write_setting(connection: Connection, key: str, value: Any) -> None:
    connection.execute(_WRITE, {"key": key, "value": value})


def load_scheme(connection: Connection) -> Scheme:
    data = connection.scalar(select(t.schemes.c.data))
    return Scheme(**data | {"connectives": tuple(data["connectives"])}) if data else default_scheme()
