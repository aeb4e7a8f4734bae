"""An open project file and its transactions."""

import gc
import getpass
import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import Connection, StaticPool, create_engine, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from discotool.corpus.errors import DiscotoolError
from discotool.store import tables as t
from discotool.store.layers import Whose
from discotool.store.migrating import migrate


class Database:
    """One connection, shared by threads that take turns, so transactions must be short.

    It uses a rollback journal, not WAL: a project stays one file that is safe to copy, and SQLite
    before 3.51.3 can damage a WAL database that two processes write to.
    """

    def __init__(self, path: Path, *, create: bool = False, annotator: str | None = None) -> None:
        if not create and not path.is_file():
            raise DiscotoolError(f"There is no project at {path}. Importing text into it creates it.")
        self.path = path
        self.whose = Whose()
        self._lock = threading.Lock()
        with self._worded():
            self._driver = sqlite3.connect(path, timeout=60, isolation_level=None, check_same_thread=False)
        self._engine = create_engine(
            "sqlite://",
            creator=lambda: self._driver,
            poolclass=StaticPool,
            # SQLite hands a bare number back as a number.
            json_deserializer=lambda value: orjson.loads(value) if isinstance(value, str) else value,
            json_serializer=partial(json.dumps, ensure_ascii=False, separators=(",", ":")),
        )
        self._connection = self._engine.connect()
        try:
            with self._worded():
                migrate(self._connection, self._driver, path, create=create)
                self._driver.execute("PRAGMA foreign_keys = ON")
                self._driver.execute("PRAGMA cache_size = -32000")
            self.annotator: int = self._own_annotator(annotator)
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Connection]:
        # IMMEDIATE, or a transaction that reads first could fail at once on meeting another writer.
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            self._engine.dispose()

    def _own_annotator(self, name: str | None) -> int:
        """The one whose layer is edited: at first, whoever made the project."""
        with self.read() as connection:
            found = setting(connection, "annotator")
        if found is None:
            with self.write() as connection:
                found = annotator_id(connection, name or getpass.getuser())
                set_setting(connection, "annotator", found)
        return found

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
            if isinstance(cause, sqlite3.OperationalError):
                raise DiscotoolError(
                    f"{self.path} cannot be used: {cause}. Check that its folder exists and can be "
                    "written to, and that the disk has room."
                ) from error
            if type(cause) is sqlite3.DatabaseError:
                raise DiscotoolError(f"{self.path} is not a discotool project, or it is damaged.") from error
            raise


@contextmanager
def _uncollected() -> Iterator[None]:
    """A bulk edit makes millions of small objects, and looking for cycles among them doubles its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def setting(connection: Connection, key: str) -> Any:
    return connection.scalar(select(t.settings.c.value).where(t.settings.c.key == key))


def set_setting(connection: Connection, key: str, value: Any) -> None:
    row = insert(t.settings).values(key=key, value=value)
    connection.execute(row.on_conflict_do_update(index_elements=["key"], set_={"value": row.excluded.value}))


def annotator_id(connection: Connection, name: str) -> int:
    found = connection.scalar(select(t.annotators.c.id).where(t.annotators.c.name == name))
    return found or inserted(connection, t.annotators, {"name": name})


def annotator_names(connection: Connection) -> dict[int, str]:
    return {row.id: row.name for row in connection.execute(select(t.annotators))}


def inserted(connection: Connection, table: Any, row: dict[str, Any]) -> int:
    """Inserts a row and returns its id."""
    return connection.execute(table.insert(), row).lastrowid
