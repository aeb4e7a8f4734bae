"""Converts between rows and `corpus` values, and has the conditions that many queries share."""

import json
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from hashlib import sha256
from operator import itemgetter
from typing import Any
from uuid import uuid4

import orjson
from sqlalchemy import (
    CTE,
    Column,
    ColumnElement,
    Connection,
    Result,
    Row,
    Select,
    Table,
    bindparam,
    exists,
    func,
    literal_column,
    select,
)

from discotool.corpus.relations.relation import DEFAULT_FEATURES, Relation, Role
from discotool.corpus.relations.reviews import Covers, Review, Status
from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.reviews import distinct
from discotool.corpus.text.letters import letters
from discotool.corpus.text.sentences import Sentence
from discotool.corpus.text.spans import Piece, Place, Span, format_span, parse_span
from discotool.store.core import tables as t

# A row's values, by column.
Fields = dict[str, Any]

REJECTED, NO_COUNTERPART, NO_RELATION = "rejected", "no counterpart", "no relation"
# What a relation takes over from the suggestion that it was, with the values for one that was none.
FROM_SUGGESTION: Fields = {
    "extras": {},
    "note": "",
    "source_id": None,
    "source_line": None,
}
_PLACE = "document_id", "start", "end"
_VALUE: ColumnElement[Any] = literal_column("value")
_ANNOTATORS = select(t.annotators)


# Building a statement takes longer than running it, so parts and whole statements are built once.
@cache
def visible(table: Table) -> ColumnElement[bool]:
    return table.c.import_id.not_in(select(t.imports.c.id).where(~t.imports.c.finished))


@cache
def shown_documents() -> Select[Any]:
    return select(t.documents.c.id).where(visible(t.documents))


def in_shown_pair(pair_id: ColumnElement[Any]) -> ColumnElement[bool]:
    return exists().where(t.pairs.c.id == pair_id, visible(t.pairs))


def at(table: Table, place: Place) -> ColumnElement[bool]:
    document_id, start, end = place
    return (table.c.document_id == document_id) & (table.c.start < end) & (table.c.end > start)


def rows_at(
    connection: Connection, table: Table, place: Place, annotator: int | None = None
) -> Sequence[Any]:
    values = dict(zip(_PLACE, place, strict=True), annotator=annotator)
    return connection.execute(_at(table, annotator is not None), values).all()


@cache
def _at(table: Table, by_annotator: bool) -> Select[Any]:
    place: Any = map(bindparam, _PLACE)
    return _live(select(table).where(at(table, place)).order_by(table.c.id), table, by_annotator)


def _live(query: Select[Any], table: Table, by_annotator: bool) -> Select[Any]:
    query = query.where(in_layer(table, bindparam("annotator"))) if by_annotator else query
    return query.where(~table.c.deleted) if table is t.relations else query


def in_layer(table: Table, annotator: Any) -> ColumnElement[bool]:
    """Selects one annotator's rows. For the gold, it includes the annotators' rows that count as gold."""
    return (table.c.annotator_id == annotator) | (table.c.lent_to == annotator)


def gold_id(connection: Connection) -> int | None:
    return connection.exec_driver_sql("SELECT id FROM annotators WHERE name = ?", (GOLD,)).scalar()


def among_given(column: ColumnElement[Any]) -> ColumnElement[bool]:
    """Like `among`, with the values given later as a JSON list in the parameter `ids`."""
    return column.in_(select(func.json_each(bindparam("ids")).table_valued("value").c.value))


def among(column: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """Whether `column` is in `values`. They go as one JSON parameter, since SQLite limits parameters."""
    return column.in_(select(_VALUE).select_from(func.json_each(json.dumps(list(values)))))


def under(column: ColumnElement[Any], sense: str) -> ColumnElement[bool]:
    """Whether `column` is `sense` or a sense under it. "/" is the character after the dot."""
    return (column == sense) | ((column > f"{sense}.") & (column < f"{sense}/"))


def named(result: Result[Any]) -> list[Any]:
    """Returns the rows as named tuples, whose fields are read many times as fast as those of a `Row`."""
    return list(map(_row_maker(tuple(result.keys())), result.all()))


@cache
def _row_maker(names: tuple[str, ...]) -> Callable[[Iterable[Any]], Any]:
    return partial(tuple.__new__, namedtuple("Named", names))


def json_places(places: Iterable[Place]) -> str:
    """Returns the parameter for `listed_places`."""
    return orjson.dumps(list(places), default=list).decode()


def listed_places() -> CTE:
    """The parameter `places`, a JSON list, as a table that numbers them."""
    each = func.json_each(bindparam("places")).table_valued("key", "value")
    parts = (func.json_extract(each.c.value, f"$[{n}]").label(name) for n, name in enumerate(_PLACE))
    return select(each.c.key.label("place"), *parts).cte("places").prefix_with("MATERIALIZED")


def overlapping(
    places: CTE, document_id: Column[int], start: Column[int], end: Column[int]
) -> ColumnElement[bool]:
    """The condition that joins `listed_places` to the rows that overlap them, given the rows' columns."""
    p = places.c
    # The longest row of its document bounds how far back a place looks. Else each would read from the start.
    other = document_id.table.alias().c
    length = other[end.name] - other[start.name]
    # Written out, since SQLite would not use the index of long rows for a parameter.
    usual: ColumnElement[int] = literal_column(str(t.USUAL_LENGTH))
    longest = select(func.max(length)).where(other[document_id.name] == p.document_id, length > usual)
    reach = func.coalesce(longest.correlate(places).scalar_subquery(), usual)
    return (document_id == p.document_id) & (start < p.end) & (end > p.start) & (start >= p.start - reach)


def rows_over(
    connection: Connection,
    table: Table,
    columns: tuple[str, ...],
    places: Sequence[Place],
    annotator: int | None = None,
) -> list[list[Any]]:
    """As `rows_at` for each of many places, in one query. Each row starts with its place's index."""
    if not places:
        return []
    found: list[list[Any]] = [[] for _ in places]
    values = {"places": json_places(places), "annotator": annotator}
    for row in named(connection.execute(_over(table, columns, annotator is not None), values)):
        found[row.place].append(row)
    return found


@cache
def _over(table: Table, columns: tuple[str, ...], by_annotator: bool) -> Select[Any]:
    p, c = listed_places(), table.c
    near = overlapping(p, c.document_id, c.start, c.end)
    return _live(
        select(p.c.place, *(c[name] for name in columns)).join_from(p, table, near), table, by_annotator
    )


def annotator_id(connection: Connection, name: str) -> int:
    found = connection.scalar(select(t.annotators.c.id).where(t.annotators.c.name == name))
    return found or inserted(connection, t.annotators, {"name": name})


def annotator_names(connection: Connection) -> dict[int, str]:
    return {row.id: row.name for row in connection.execute(_ANNOTATORS)}


def inserted(connection: Connection, table: Any, row: dict[str, Any]) -> int:
    """Inserts a row and returns its id."""
    return connection.execute(table.insert(), row).lastrowid


def span_fields(signal: Span, others: Span = ()) -> dict[str, Any]:
    """The columns that locate a row. A relation without a signal is located by its arguments, `others`."""
    pieces: Sequence[Piece] = signal or others or [(0, 0)]
    return {"signal": format_span(signal), "start": min(pieces)[0], "end": max(end for _, end in pieces)}


def relation_fields(relation: Relation) -> dict[str, Any]:
    spans = {role.value: format_span(span) for role, span in relation.spans.items()}
    extras: dict[str, Any] = {role: span for role, span in spans.items() if role not in t.relations.c}
    if relation.features != DEFAULT_FEATURES:
        extras["features"] = list(relation.features)
    if relation.inserted:
        extras["inserted"] = list(relation.inserted)
    if relation.rels_row:
        extras["rels_row"] = list(relation.rels_row)
    return {
        **span_fields(relation.signal, relation.arg1 + relation.arg2),
        "type": relation.type,
        "arg1": spans.get(Role.ARG1, ""),
        "arg2": spans.get(Role.ARG2, ""),
        "senses": list(relation.senses),
        "extras": extras,
        "note": relation.note,
        "unsure": relation.unsure,
        "source_line": relation.source_line,
    }


def identity(row: Any) -> tuple[Any, ...]:
    """The fields that are equal when two relations are the same annotation."""
    return row["type"], row["signal"], row["arg1"], row["arg2"], tuple(row["senses"])


def source_digest(relations: Iterable[Any], files: Mapping[str, bytes], *, suggested: bool = False) -> str:
    """A hash that recognises the same annotations when they are imported again."""
    return digest(repr([suggested, list(map(identity, relations)), sorted(files.items())]))


def pair_fields(sides: Sequence[tuple[int, str, Piece]]) -> dict[str, Any]:
    """Each side is a document's id, its language and an extent."""
    fields: dict[str, Any] = dict.fromkeys(("target_id", *t.PAIR_EXTENTS))
    for name, (id_, _, (start, end)) in zip(("source", "target"), sides, strict=False):
        fields |= {f"{name}_id": id_, f"{name}_start": start, f"{name}_end": end}
    return fields | {"languages": ",".join(language for _, language, _ in sides)}


def new_uuid() -> str:
    return str(uuid4())


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def text_fields(text: str) -> Fields:
    return {"text": text, "digest": digest(text), "letters": digest(letters(text))}


def insert_rows(connection: Connection, table: Table, rows: Sequence[Fields]) -> None:
    """Inserts rows that all have the same keys. The other columns get their defaults."""
    if rows:
        columns = [column for column in table.c if column.name in rows[0] or column.default is not None]
        values = zip(*(_stored_values(connection, column, rows) for column in columns), strict=True)
        _insert(connection, table, [column.name for column in columns], list(values))


def insert_named(connection: Connection, table: Table, rows: Sequence[Any]) -> None:
    """Inserts named tuples by their fields' names. The values must be such as SQLite stores."""
    if rows:
        _insert(connection, table, rows[0]._fields, list(rows))


def _stored_values(connection: Connection, column: Column[Any], rows: Sequence[Fields]) -> list[Any]:
    convert = column.type.dialect_impl(connection.dialect).bind_processor(connection.dialect)
    default: Any = column.default
    count = 1
    if column.name in rows[0]:
        values = list(map(itemgetter(column.name), rows))
    elif default.is_callable:
        values = [default.arg(None) for _ in rows]
    else:
        values, count = [default.arg], len(rows)
    return (list(map(convert, values)) if convert else values) * count


def _insert(connection: Connection, table: Table, names: Sequence[str], rows: list[tuple[Any, ...]]) -> None:
    """Goes past SQLAlchemy, whose work on a row outlasts SQLite's."""
    columns = ", ".join(f'"{name}"' for name in names)
    statement = f"INSERT INTO {table.name} ({columns}) VALUES ({', '.join('?' * len(names))})"
    connection.exec_driver_sql(statement, rows)


def to_relation(row: Mapping[Any, Any]) -> Relation:
    extras: dict[str, Any] = {
        key: parse_span(value) if isinstance(value, str) else tuple(value)
        for key, value in row["extras"].items()
    }
    signal, arg1, arg2 = parse_span(row["signal"]), parse_span(row["arg1"]), parse_span(row["arg2"])
    extras |= {"note": row["note"], "unsure": row["unsure"], "source_line": row["source_line"]}
    return Relation(row["type"], signal, tuple(row["senses"]), arg1, arg2, **extras)


def to_sentence(row: Row[Any]) -> Sentence:
    return Sentence(row.start, row.end, tuple(map(tuple, row.tokens)), tuple(row.lines))


def sentences_at(connection: Connection, place: Place) -> list[Sentence]:
    return sorted(
        map(to_sentence, rows_at(connection, t.sentences, place)), key=lambda sentence: sentence.start
    )


def to_review(row: Row[Any]) -> Review:
    return Review(row.start, row.end, Status(row.status), Covers(row.covers))


def to_reviews(rows: Iterable[Row[Any]]) -> list[Review]:
    """The reviews in one layer's rows, without repeats."""
    return distinct(map(to_review, rows))


def places_of_row(row: Any) -> list[Place]:
    places = [
        (row.source_id, row.source_start, row.source_end),
        (row.target_id, row.target_start, row.target_end),
    ]
    return places if row.target_id else places[:1]
