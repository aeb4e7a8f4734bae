"""Everything about a project's texts and annotations as plain values. docs/formats.md describes them."""

import json
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, Table, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import among_given, annotator_names, shown_documents, to_relation, visible

Record = dict[str, Any]

_INTERNAL = (
    *("import_id", "document_id", "pair_id", "digest", "extras", "flags", "stale"),
    *("merged", "via", "lineage", "stamp", "lent_to"),
)
_INTERNAL_BY_TABLE = {t.documents: ("letters", "origin"), t.sources: ("repeats",)}
# A sentence that was inserted or cut later has a higher id than those after it.
_IN_TEXT_ORDER = {t.sentences: ("start",), t.cues: ("start",), t.pairs: ("target_id", "source_start")}
_RELATION_FIELDS = [field.name for field in fields(Relation)]


def document_record(connection: Connection, document_id: int) -> Record:
    """One document with its annotations, and the pairs that it is the source of."""
    names = annotator_names(connection)

    def rows(table: Table, column: str, values: Iterable[int]) -> list[Record]:
        result = connection.execute(_query(table, column), {"ids": json.dumps(list(values))})
        keys = list(map(str, result.keys()))
        return [dict(zip(keys, row, strict=True)) for row in result.all()]

    def records(table: Table, column: str, value: int) -> list[Record]:
        return [_record(table, row, names) for row in rows(table, column, [value])]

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
    pair_ids = [pair["id"] for pair in document["pairs"]]
    links = {row["pair_id"]: row["links"] for row in rows(t.links, "pair_id", pair_ids)}
    edits = defaultdict(list)
    for row in rows(t.link_edits, "pair_id", pair_ids):
        edits[row["pair_id"]].append(_record(t.link_edits, row, names))
    for pair in document["pairs"]:
        pair["links"] = links.get(pair["id"], [])
        pair["link_edits"] = edits[pair["id"]]
    return document


@cache
def _query(table: Table, column: str) -> Select[Any]:
    order = [table.c[name] for name in _IN_TEXT_ORDER.get(table, ())]
    query = select(table).where(among_given(table.c[column])).order_by(*order, *table.primary_key)
    if table in (t.pairs, t.sources):
        return query.where(visible(table))
    if table is t.decisions:
        return query.where(table.c.against_id.is_(None) | table.c.against_id.in_(shown_documents()))
    return query


def _record(table: Table, row: Record, names: dict[int, str]) -> Record:
    internal = {*_INTERNAL, *_INTERNAL_BY_TABLE.get(table, ())}
    record = {key: value for key, value in row.items() if key not in internal}
    if "annotator_id" in record:
        record["annotator"] = names[record.pop("annotator_id")]
    if table in (t.relations, t.suggestions):
        relation = to_relation(row)
        record |= {name: getattr(relation, name) for name in _RELATION_FIELDS}
    elif table is t.decisions:
        record["signal"] = parse_span(row["signal"])
    return record
