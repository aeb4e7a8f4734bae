"""The one language that the curator works on, if they have chosen one."""

from sqlalchemy import Connection

from discotool.store.core.settings import read_setting, write_setting

_KEY = "curated language"


def curated_language(connection: Connection) -> str | None:
    """Returns the language that Enter decides, or None if it decides both sides of a pair."""
    return read_setting(connection, _KEY)


def set_curated_language(connection: Connection, language: str | None) -> None:
    write_setting(connection, _KEY, language)
