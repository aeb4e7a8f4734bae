"""The copy of each text that searches read."""

import json
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, func, select

from discotool.corpus.text.keywords import SearchCopy
from discotool.store.core import tables as t
from discotool.store.core.rows import among_given

_c = t.folded_texts.c
_WITH_NEEDLE = select(t.folded_texts).where(
    among_given(_c.document_id), func.instr(_c.text, bindparam("needle")) > 0
)


def store_search_copy(connection: Connection, document_id: int, text: str) -> None:
    row = {"document_id": document_id, **vars(SearchCopy.of(text))}
    connection.execute(t.folded_texts.insert().prefix_with("OR REPLACE"), row)


def search_copies(connection: Connection, ids: Collection[int], needle: str = "") -> dict[int, SearchCopy]:
    """Returns the copies that contain `needle`, by document id."""
    rows = connection.execute(_WITH_NEEDLE, {"ids": json.dumps(list(ids)), "needle": needle}).all()
    return {
        row.document_id: SearchCopy(text=row.text, edges=row.edges, original_edges=row.original_edges)
        for row in rows
    }
