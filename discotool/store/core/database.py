"""An open project file and its transactions."""

import gc
import getpass
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from discotool.corpus.changes import Cause, Changes, Kind
from discotool.corpus.errors import Damaged, DiscotoolError, Outdated
from discotool.store.core import backups
from discotool.store.core.announcing import take_announced
from discotool.store.core.connecting import PATIENCE_SECONDS, connect
from discotool.store.core.engine import attach
from discotool.store.core.migrating import migrate
from discotool.store.core.rows import annotator_id
from discotool.store.core.settings import read_setting, write_setting

_MISSING = "no such table", "no such column"
_CAUSES = {
    sqlite3.SQLITE_FULL: "could not be changed, since the disk is full. Earlier work is saved. Make room.",
    sqlite3.SQLITE_IOERR: "cannot be used: the disk is full, gone or failing. Earlier work is saved.",
    sqlite3.SQLITE_READONLY: "is read-only, or its folder is. Copy it to a folder that you can write to.",
    sqlite3.SQLITE_CANTOPEN: "cannot be used. Check that its folder exists, is not read-only, and has room.",
    sqlite3.SQLITE_BUSY: "has been locked by another program for a minute. Close that, and try again.",
}


class _Mark(NamedTuple):
    last_step: int | None
    annotator: int | None
    edits: int | None


class Database:
    """One connection, shared by threads that take turns, so transactions must be short.

    It uses a rollback journal, not WAL: a project stays one file that is safe to copy, and SQLite
    before 3.51.3 can damage a WAL database that two processes write to.
    """

    def __init__(self, path: Path, *, create: bool = False, annotator: str | None = None) -> None:
        if not create and not path.is_file():
            raise DiscotoolError(f"There is no project at {path}. Importing text into it creates it.")
        self.path = path
        self.listeners: list[Callable[[Changes], None]] = []
        self._lock = threading.Lock()
        # The state as this connection left it, and what others have done to it since `catch_up`.
        self._mark: _Mark | None = None
        self._outdated, self._edited, self._version = False, False, 0
        with self._worded():
            self._driver = connect(path)
        self._connection = attach(self._driver)
        try:
            with self._worded():
                migrate(self._connection, self._driver, path, create=create)
                self._driver.execute("PRAGMA foreign_keys = ON")
                self._driver.execute("PRAGMA cache_size = -32000")
            self.annotator: int = self._own_annotator(annotator)
            self.catch_up()
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    @contextmanager
    def write(self) -> Iterator[Connection]:
        # IMMEDIATE, or a transaction that reads first could fail at once on meeting another writer.
        with self._transaction("BEGIN IMMEDIATE") as connection:
            self._notice_others()
            # Those of a transaction that was rolled back.
            take_announced(connection)
            yield connection
            mark = self._present_mark()
            # Here, so that a commit which fails leaves the old mark.
            self._driver.commit()
            self._mark, landed = mark, take_announced(connection)
            self.annotator = mark.annotator or 0
        for changes in landed:
            for listener in self.listeners:
                listener(changes)

    @contextmanager
    def gesture(self) -> Iterator[Connection]:
        """A write that acts on what the window shows, and is refused if that may be out of date."""
        with self.write() as connection:
            if self._outdated:
                raise Outdated
            yield connection

    def catch_up(self) -> Changes | None:
        """What other connections have changed since the last call. The caller must read that again.

        It never waits: while the file is busy, it returns None.
        """
        if self._lock.locked():
            return None
        with self.read():
            self._driver.execute("PRAGMA busy_timeout = 0")
            try:
                self._notice_others()
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                return None
            finally:
                self._driver.execute(f"PRAGMA busy_timeout = {PATIENCE_SECONDS * 1000}")
            before, self._version = self._version, self._driver.execute("PRAGMA data_version").fetchone()[0]
            edited, self._outdated, self._edited = self._edited, False, False
        kinds = frozenset(Kind if edited else (Kind.SUGGESTIONS, Kind.MODELS))
        return Changes("", kinds, cause=Cause.ELSEWHERE) if edited or before != self._version else None

    def shrink(self, *, rewrite: bool) -> None:
        """Gives unused room back to the disk.

        A file that was created in format 2 or earlier shrinks only with `rewrite`, which needs room for a
        copy.
        """
        with self._lock, self._worded():
            if rewrite and not self._driver.execute("PRAGMA auto_vacuum").fetchone()[0]:
                self._driver.executescript("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")
            self._driver.executescript("PRAGMA incremental_vacuum")

    def require_writable(self) -> None:
        """Raises if the file takes no edit. Only a real change shows that, so one is made and undone."""
        with self.write() as connection:
            write_setting(connection, "probe", uuid4().hex)
            self._driver.rollback()

    def copy(self, reason: str, between: Callable[[], None]) -> Path:
        """Makes the draft of a backup. Other threads can read and write meanwhile."""

        def pause() -> None:
            self._lock.release()
            try:
                between()
                time.sleep(0.001)
            finally:
                self._lock.acquire()

        with self._lock, self._worded():
            return backups.copy(self._driver, self.path, reason, pause)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _own_annotator(self, name: str | None) -> int:
        """The annotator whose layer is being edited. At first that is whoever made the project."""
        with self.read() as connection:
            found = read_setting(connection, "annotator")
        if found is None:
            with self.write() as connection:
                found = annotator_id(connection, name or getpass.getuser())
                write_setting(connection, "annotator", found)
        return found

    def _present_mark(self) -> _Mark:
        row = self._driver.execute(
            "SELECT (SELECT max(id) FROM steps WHERE undone = 0),"
            " (SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'annotator'),"
            " (SELECT sum(edits) FROM annotators)"
        ).fetchone()
        return _Mark(*row)

    def _notice_others(self) -> None:
        mark = self._present_mark()
        if self._mark and mark != self._mark:
            self._edited, self.annotator = True, mark.annotator or self.annotator
            self._outdated |= mark[:2] != self._mark[:2]
        self._mark = mark

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._lock, _uncollected(), self._worded(), self._connection.begin():
            self._driver.execute(begin)
            yield self._connection

    @contextmanager
    def _worded(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.DatabaseError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB and not backups.listed(self.path):
                raise DiscotoolError(f"{self.path} is not a discotool project, or it is damaged.") from error
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(cause).startswith(_MISSING):
                raise Damaged(self.path) from error
            if code in _CAUSES:
                raise DiscotoolError(f"{self.path} {_CAUSES[code]}") from error
            raise


@contextmanager
def _uncollected() -> Iterator[None]:
    """Pauses the garbage collector, which would double the time of a bulk edit."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
