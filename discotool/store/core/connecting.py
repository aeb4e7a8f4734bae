"""Opens SQLite connections whose commits survive a power cut, if this SQLite is new enough."""

import sqlite3
from contextlib import closing
from pathlib import Path

from discotool.corpus.disk.sharing import require_unlocked
from discotool.corpus.errors import DiscotoolError

# How long to wait for another program's lock.
PATIENCE_SECONDS = 60
# The first with RETURNING and materialized WITH clauses.
_OLDEST = (3, 35)


def connect(path: Path) -> sqlite3.Connection:
    """The caller begins its own transactions, and may share the connection between threads."""
    _require_usable_sqlite()
    # SQLite would call such a file missing or read-only.
    require_unlocked(path)
    connection = sqlite3.connect(
        path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        # On macOS, a plain sync leaves the data in the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        # Deleting the journal is what commits. Only EXTRA syncs that, so that a power cut cannot undo it.
        connection.execute("PRAGMA synchronous = EXTRA")
    except BaseException:
        connection.close()
        raise
    return connection


def _require_usable_sqlite() -> None:
    advice = "Install discotool under a Python with a newer SQLite, such as one from conda-forge or uv."
    if sqlite3.sqlite_version_info < _OLDEST:
        needed, found = (".".join(map(str, parts)) for parts in (_OLDEST, sqlite3.sqlite_version_info))
        raise DiscotoolError(
            f"discotool needs SQLite {needed} or later, and this Python has {found}. {advice}"
        )
    # They were optional before SQLite 3.38.
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json('1')")
        except sqlite3.OperationalError as error:
            raise DiscotoolError(
                f"discotool needs SQLite's JSON functions, and this Python's SQLite lacks them. {advice}"
            ) from error
