"""Collects the changes that a transaction makes, to be published once it is committed."""

from sqlalchemy import Connection

from discotool.corpus.changes import Changes

_KEY = "changes"


def announce(connection: Connection, changes: Changes) -> None:
    connection.info.setdefault(_KEY, []).append(changes)


def take_announced(connection: Connection) -> list[Changes]:
    return connection.info.pop(_KEY, [])
