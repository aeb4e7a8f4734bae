"""The properties by which documents can be filtered and grouped."""

from sqlalchemy import Connection, select

from discotool.store.core import tables as t
from discotool.store.core.rows import visible
from discotool.store.documents.documents import all_pairings

DOCUMENT, LANGUAGE, SPLIT, ROLE = "document", "language", "split", "role"


def facets(connection: Connection) -> dict[int, dict[str, str]]:
    """Returns each document's name, language, split, role (original or translation) and metadata."""
    d, translations = t.documents.c, {target for _, target in all_pairings(connection)}
    query = (
        select(d.id, d.name, d.language, d.split, d["metadata"]).where(visible(t.documents)).order_by(d.id)
    )
    return {
        id_: {
            DOCUMENT: name,
            LANGUAGE: language,
            SPLIT: split,
            ROLE: "translation" if id_ in translations else "original",
            **metadata,
        }
        for id_, name, language, split, metadata in connection.execute(query)
    }


def metadata_of(connection: Connection, document_id: int) -> dict[str, str]:
    return connection.execute(select(t.documents.c["metadata"]).filter_by(id=document_id)).scalar_one()
