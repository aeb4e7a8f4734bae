"""Changes a document's text, and moves every offset into it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, Table, bindparam, select

from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.cuts import Shift
from discotool.corpus.text.letters import Respelling
from discotool.corpus.text.spans import format_span, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, relation_fields, span_fields, text_fields, to_relation
from discotool.store.documents.search_copies import store_search_copy

# The names under which the journal logs a correction and a respelling.
TEXT, SPELLING = "text", "spelling"


def apply(connection: Connection, document_id: int, correction: Correction | Respelling) -> None:
    this_document = t.documents.c.id == document_id
    text = correction.applied_to(
        connection.execute(select(t.documents.c.text).where(this_document)).scalar_one()
    )
    connection.execute(t.documents.update().where(this_document).values(text_fields(text)))
    store_search_copy(connection, document_id, text)
    for table, rows in _rows(connection, document_id):
        key = table.primary_key.columns[0]
        moved = ((row, _moved(table, row, document_id, correction)) for row in rows)
        if changed := [{**new, "row": row[key.name]} for row, new in moved if row | new != row]:
            rising = {"revision": table.c.revision + 1} if table is t.relations else {}
            connection.execute(table.update().where(key == bindparam("row")).values(rising), changed)
    _move_marks(connection, document_id, correction)


def _move_marks(connection: Connection, document_id: int, correction: Correction | Respelling) -> None:
    """Only the pairs at the correction are derived again, and the marks of the others have offsets too."""
    pairs = select(t.pairs.c.id).where(
        (t.pairs.c.source_id == document_id) | (t.pairs.c.target_id == document_id)
    )
    c = t.marks.c
    query = select(c.pair_id, c.number, c.signal).where(c.pair_id.in_(pairs), c.document_id == document_id)
    moved = [
        (signal, mark.pair_id, mark.number, document_id)
        for mark in connection.execute(query).all()
        if (signal := format_span(correction.span(parse_span(mark.signal)))) != mark.signal
    ]
    if moved:
        update = "UPDATE marks SET signal = ? WHERE pair_id = ? AND number = ? AND document_id = ?"
        connection.exec_driver_sql(update, moved)


def not_restored_by_inverse(
    connection: Connection, document_id: int, correction: Correction | Respelling
) -> Iterator[tuple[Table, int, Fields]]:
    """Yields the offsets of rows that begin or end inside the correction, which undo cannot compute."""
    for table, rows in _rows(connection, document_id):
        for row in rows:
            there = row | _moved(table, row, document_id, correction)
            back = _moved(table, there, document_id, correction.inverse)
            if row | back != row:
                yield table, row[table.primary_key.columns[0].name], {key: row[key] for key in back}


def shifted_rows(
    connection: Connection, document_id: int, shift: Shift, is_wanted: Callable[[Table, Fields], bool]
) -> Iterator[tuple[Table, list[tuple[Fields, Fields]]]]:
    """Yields each table's wanted rows with their shifted offsets. The pairs come before their links."""
    for table, rows in list(_rows(connection, document_id)):
        yield table, [(row, _moved(table, row, document_id, shift)) for row in rows if is_wanted(table, row)]


def _rows(connection: Connection, document_id: int) -> Iterator[tuple[Table, list[Fields]]]:
    c = t.pairs.c
    paired = (c.source_id == document_id) | (c.target_id == document_id)
    placed = t.sentences, t.cues, t.relations, t.suggestions, t.word_chances, t.decisions, t.reviews
    queries = {table: select(table).filter_by(document_id=document_id) for table in (*placed, t.dismissals)}
    queries[t.pairs] = select(t.pairs).where(paired)
    for table in (t.links, t.link_edits):
        queries[table] = select(table, c.source_id).join(t.pairs).where(paired)
    for table, query in queries.items():
        yield table, list(map(dict, connection.execute(query).mappings()))


def _moved(
    table: Table, row: Mapping[str, Any], document_id: int, correction: Correction | Respelling | Shift
) -> Fields:
    """Returns the columns of a row that hold offsets, as they are after the correction."""
    if table in (t.relations, t.suggestions):
        fields = relation_fields(to_relation(row).with_spans_moved(correction.span))
        return {key: fields[key] for key in ("start", "end", "signal", "arg1", "arg2", "extras")}
    if table is t.decisions:
        return span_fields(correction.span(parse_span(row["signal"])))
    if table in (t.links, t.link_edits):
        at = 0 if row["source_id"] == document_id else 2

        def link(ends: list[int]) -> list[int]:
            return [*ends[:at], *correction.piece((ends[at], ends[at + 1])), *ends[at + 2 :]]

        return {"links": list(map(link, row["links"]))} if table is t.links else {"link": link(row["link"])}
    side = ""
    if table is t.pairs:
        side = "source_" if row["source_id"] == document_id else "target_"
    start, end = correction.piece((row[f"{side}start"], row[f"{side}end"]))
    fields = {f"{side}start": start, f"{side}end": end}
    if table is t.pairs:
        return {key: row[key] for key in t.PAIR_EXTENTS} | fields
    if table is t.sentences:
        fields["tokens"] = list(map(list, correction.span(tuple(map(tuple, row["tokens"])))))
    return fields
