"""Remembers the texts that documents had before they were broken or joined.

An import or a merge that brings such a text would else take it for a new one, or for a corrected part.
"""

from collections.abc import Iterable

from sqlalchemy import Connection

from discotool.corpus.text.letters import letters
from discotool.store.core.rows import digest
from discotool.store.core.settings import read_setting, write_setting

_KEY = "former texts"


class FormerTexts:
    """An undo forgets none of them, so look among the present documents first."""

    def __init__(self, connection: Connection) -> None:
        self._digests = set(read_setting(connection, _KEY) or ())

    def has(self, text: str) -> bool:
        """Whether one of them had these letters."""
        return bool(self._digests) and digest(letters(text)) in self._digests

    def has_exactly(self, text: str) -> bool:
        return f"exactly {digest(text)}" in self._digests

    def add(self, connection: Connection, texts: Iterable[str]) -> None:
        for text in texts:
            self._digests.update((digest(letters(text)), f"exactly {digest(text)}"))
        write_setting(connection, _KEY, sorted(self._digests))
