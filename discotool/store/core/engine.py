"""The one SQLAlchemy engine that all projects share, so that a statement is compiled once in a process."""

import json
import sqlite3
from contextvars import ContextVar

import orjson
from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.engine import ExceptionContext

# The SQLite connection that the engine takes when it is next asked for one, in this thread.
_offered: ContextVar[sqlite3.Connection] = ContextVar("offered")

_engine = create_engine(
    "sqlite://",
    creator=lambda: _offered.get(),
    # It keeps no connection, so no project can be handed another's.
    poolclass=NullPool,
    query_cache_size=2000,
    # SQLite hands a bare number back as a number.
    json_deserializer=lambda value: orjson.loads(value) if isinstance(value, str) else value,
    json_serializer=json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode,
)


def attach(driver: sqlite3.Connection) -> Connection:
    """Returns a connection that runs its statements on `driver`. Closing it closes `driver`."""
    token = _offered.set(driver)
    try:
        return _engine.connect()
    finally:
        _offered.reset(token)


@event.listens_for(_engine, "handle_error")
def _stay_connected(context: ExceptionContext) -> None:
    """SQLAlchemy would close the connection at a Ctrl+C in a statement, which only a server's needs."""
    context.is_disconnect = False
