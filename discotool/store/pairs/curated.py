"""The one language that the curator works on, if they have chosen one."""

from sqlalchemy import Connection, Select, select

from discotool.corpus.changes import Changes, Kind
from discotool.store.core import tables as t
from discotool.store.core.announcing import announce
from discotool.store.core.rows import visible
from discotool.store.core.settings import read_setting, write_setting

_KEY = "curated language"


def curated_language(connection: Connection) -> str | None:
    """Returns the language that Enter decides, or None if it decides both sides of a pair.

    A choice does not count while the project has no text in that language.
    """
    language = read_setting(connection, _KEY)
    if language and connection.scalar(documents_in(language).where(visible(t.documents)).limit(1)):
        return language
    return None


def set_curated_language(connection: Connection, language: str | None) -> None:
    """Stores the choice. Nothing that is derived depends on it, so this is quick in any project."""
    if language != read_setting(connection, _KEY):
        write_setting(connection, _KEY, language)
        announce(connection, Changes("Choose the language", frozenset([Kind.CURATED_LANGUAGE])))


def documents_in(language: str) -> Select[int]:
    return select(t.documents.c.id).where(t.documents.c.language == language)
