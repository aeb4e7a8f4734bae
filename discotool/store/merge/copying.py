"""Copies rows from one project file into another, a batch at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, literal, select, type_coerce
from sqlalchemy.types import NullType

_BATCH = 500


def copy_rows(
    source: Connection, target: Connection, table: Table, *conditions: ColumnElement[bool], **changed: Any
) -> None:
    """Copies the rows that meet the conditions as they are stored, without decoding their JSON.

    `changed` has, by column, a new value or a function of the stored one. What it replaces never reaches
    `target`, so no trace of it can stay in that file's unused space.
    """
    columns: list[ColumnElement[Any]] = []
    functions = {}
    for index, column in enumerate(table.c):
        if callable(changed.get(column.name)):
            functions[index] = changed[column.name]
        if column.name in changed and index not in functions:
            columns.append(literal(changed[column.name], column.type))
        else:
            columns.append(column)
    query = select(*(type_coerce(column, NullType()) for column in columns)).where(*conditions)
    names = ", ".join(f'"{column.name}"' for column in table.c)
    statement = f"INSERT INTO {table.name} ({names}) VALUES ({', '.join('?' * len(columns))})"
    with source.execute(query) as result:
        for rows in result.partitions(_BATCH):
            target.exec_driver_sql(statement, list(_converted(rows, functions)))


def _converted(
    rows: Sequence[Sequence[Any]], functions: Mapping[int, Callable[[Any], Any]]
) -> Iterator[tuple[Any, ...]]:
    for row in rows:
        values = list(row)
        for index, function in functions.items():
            values[index] = function(values[index])
        yield tuple(values)
