"""Breaks a document in two, or joins two, with their translations and everybody's work.

The journal moves the rows that have offsets. Those that only name their document are moved here.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, Table, select

from discotool.corpus.errors import DiscotoolError
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, visible
from discotool.store.core.settings import BLIND, read_setting
from discotool.store.documents.former_texts import FormerTexts
from discotool.store.journal.seams import open_hand_out
from discotool.store.journal.text_histories import TextHistories


def document_rows(connection: Connection, ids: Collection[int]) -> dict[int, Row[Any]]:
    query = select(t.documents).where(among(t.documents.c.id, ids), visible(t.documents))
    return {row.id: row for row in connection.execute(query.order_by(t.documents.c.id))}


def rows_in(connection: Connection, table: Table, document_id: int) -> list[Fields]:
    query = select(table).filter_by(document_id=document_id).order_by(table.c.id)
    return list(map(dict, connection.execute(query).mappings()))


def copy_of(row: Fields, **changed: object) -> Fields:
    """Returns the fields for a new row that is like `row`."""
    return {key: value for key, value in row.items() if key not in ("id", "stamp")} | changed


def require_free(connection: Connection, documents: Collection[Row[Any]]) -> None:
    """Refuses documents whose present text another file still depends on."""
    if read_setting(connection, BLIND) is not None:
        raise DiscotoolError(
            "The documents of a hand-out cannot be broken or joined, since your work could then not be "
            "merged. Ask the team lead to do it."
        )
    by_id = {document.id: document for document in documents}
    if out := open_hand_out(connection, by_id):
        raise DiscotoolError(
            f"{out.document} is handed out to {out.annotator}, whose work on it could then not be merged. "
            "First merge that work, and mark the document as finished or withdraw it."
        )
    kept = select(t.sources.c.document_id).join(t.source_files).where(visible(t.sources))
    if id_ := connection.scalar(kept.where(among(t.sources.c.document_id, by_id))):
        raise DiscotoolError(
            f"{by_id[id_].name} has PDTB files, which are exported as they came, so it cannot be broken or "
            "joined."
        )


def remember_texts(connection: Connection, ids: Collection[int]) -> None:
    histories = TextHistories(connection)
    FormerTexts(connection).add(connection, [text for id_ in ids for text in histories.of(id_).wordings])
