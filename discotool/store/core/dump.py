"""Everything about a project's texts and annotations as plain values. docs/formats.md describes them."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.corpus.text.spans import parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import annotator_names, shown_documents, to_relation, visible

Record = dict[str, Any]

_INTERNAL = (
    *("import_id", "document_id", "pair_id", "digest", "extras", "flags", "stale"),
    *("merged", "via", "lineage", "stamp", "lent_to"),
)
_INTERNAL_BY_TABLE = {t.documents: ("letters", "origin"), t.sources: ("repeats",)}
# A sentence that was inserted or cut later has a higher id than those after it.
_IN_TEXT_ORDER = {t.sentences: ("start",), t.cues: ("start",), t.pairs: ("target_id", "source_start")}


def document_record(connection: Connection, document_id: int) -> Record:
    """One document with its annotations, and the pairs that it is the source of."""
    names = annotator_names(connection)

    def records(table: Table, column: str, value: int) -> list[Record]:
        order = [table.c[name] for name in _IN_TEXT_ORDER.get(table, ())]
        query = select(table).where(table.c[column] == value).order_by(*order, *table.primary_key)
        if table in (t.pairs, t.sources):
            query = query.where(visible(table))
        elif table is t.decisions:
            query = query.where(table.c.against_id.is_(None) | table.c.against_id.in_(shown_documents()))
        return [_record(table, row, names) for row in connection.execute(query).mappings()]

    (document,) = records(t.documents, "id", document_id)
    for table in (
        t.sentences,
        t.cues,
        t.relations,
        t.suggestions,
        t.decisions,
        t.reviews,
        t.rulings,
        t.assignments,
        t.sources,
    ):
        document[table.name] = records(table, "document_id", document_id)
    for source in document["sources"]:
        files = records(t.source_files, "source_id", source["id"])
        source["files"] = {file["path"]: b64encode(file["content"]).decode() for file in files}
    document["pairs"] = [pair for pair in records(t.pairs, "source_id", document_id) if pair["target_id"]]
    for pair in document["pairs"]:
        pair["links"] = [link for row in records(t.links, "pair_id", pair["id"]) for link in row["links"]]
        pair["link_edits"] = records(t.link_edits, "pair_id", pair["id"])
    return document


def _record(table: Table, row: Mapping[Any, Any], names: dict[int, str]) -> Record:
    internal = _INTERNAL + _INTERNAL_BY_TABLE.get(table, ())
    record = {str(key): value for key, value in row.items() if key not in internal}
    if "annotator_id" in record:
        record["annotator"] = names[record.pop("annotator_id")]
    if table in (t.relations, t.suggestions):
        record |= asdict(to_relation(row))
    elif table is t.decisions:
        record["signal"] = parse_span(row["signal"])
    return record
