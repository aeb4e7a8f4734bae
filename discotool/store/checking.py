"""Finds damage: to the file itself, and rows that break rules which SQL cannot enforce."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table, bindparam, func, select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import RELATION_TYPES, Relation
from discotool.corpus.relations.reviews import Status
from discotool.corpus.text.keywords import SearchCopy
from discotool.corpus.text.spans import parse_span
from discotool.corpus.text.splits import SPLITS
from discotool.store.core import tables as t
from discotool.store.core.rows import (
    digest,
    relation_fields,
    shown_documents,
    to_relation,
    to_review,
    to_sentence,
)
from discotool.store.core.settings import load_scheme, read_setting
from discotool.store.documents.search_copies import search_copies
from discotool.store.training.versions import versions

# What reading a row raises when its values are not of the kind that discotool writes.
_UNREADABLE = (ValueError, TypeError, KeyError, IndexError, AttributeError, DiscotoolError)

_ID = bindparam("id", type_=t.documents.c.id.type)
_DOCUMENT = select(t.documents).filter_by(id=_ID)
_RELATIONS = select(t.relations).filter_by(document_id=_ID, deleted=False)
_STATUSES = tuple(Status)

# What is wrong with a row, given the length of its text.
_Rule = Callable[[Any, int], str | None]


def file_damage(connection: Connection) -> list[str]:
    """Returns the damage to SQLite's own structure. If there is any, the rows cannot be trusted."""
    sql = connection.exec_driver_sql
    if (found := sql("PRAGMA integrity_check(20)").scalars().all()) != ["ok"]:
        return [f"SQLite: {' '.join(line.split())}" for line in found]
    return [
        f"The table {table.name} lacks {', '.join(sorted(missing))}."
        for table in t.metadata.sorted_tables
        if (missing := set(table.c.keys()) - {row.name for row in sql(f"PRAGMA table_info({table.name})")})
    ]


def project_damage(connection: Connection) -> Iterator[str]:
    orphans = Counter(
        (row.table, row.parent) for row in connection.exec_driver_sql("PRAGMA foreign_key_check")
    )
    for (table, parent), count in orphans.items():
        yield f"{count:,} of the {table} refer to {parent} that are not there."
    c = t.relations.c
    twice = select(c.uuid).group_by(c.annotator_id, c.document_id, c.uuid).having(func.count() > 1)
    for uuid in connection.scalars(twice.where(~c.deleted)):
        yield f"One annotator has the relation {uuid} twice."
    for name, read in (
        ("The sense scheme", load_scheme),
        ("The annotator's name", _current_annotator),
        ("The undo history", _history),
        ("A setting", lambda opened: opened.execute(select(t.settings)).all()),
        ("A model's report", versions),
    ):
        try:
            read(connection)
        except _UNREADABLE:
            yield f"{name} cannot be read."


def document_ids(connection: Connection) -> list[int]:
    return list(connection.scalars(shown_documents()))


def document_damage(connection: Connection, document_id: int) -> Iterator[str]:
    document = connection.execute(_DOCUMENT, {"id": document_id}).first()
    if document is None:
        return
    where, text = f"{document.name} ({document.language})", document.text
    if not isinstance(text, str) or digest(text) != document.digest:
        yield f"{where}: the text was changed from outside, so its offsets may not fit."
        return
    if not _has_current_copy(connection, document_id, text):
        yield f"{where}: the copy of the text that searches read is out of date."
    if document.split not in SPLITS:
        yield f"{where}: “{document.split}” is not a split."
    for table, query, rule in _rules():
        noun = table.name.removesuffix("s").replace("_", " ")
        try:
            rows = connection.execute(query, {"id": document_id}).all()
        except _UNREADABLE:
            yield f"{where}: a {noun} cannot be read."
            continue
        for row in rows:
            try:
                fault = rule(row, len(text))
            except _UNREADABLE:
                fault = "cannot be read"
            if fault:
                yield f"{where}: {noun} {row.id} {fault}."


def _has_current_copy(connection: Connection, document_id: int, text: str) -> bool:
    try:
        return search_copies(connection, [document_id]).get(document_id) == SearchCopy.of(text)
    except _UNREADABLE:
        return False


def relations_in(connection: Connection, document_id: int) -> tuple[int, list[Relation]]:
    """Returns the length of the document's text, and every annotator's relations in it."""
    rows = connection.execute(_RELATIONS, {"id": document_id})
    relations = list(map(to_relation, rows.mappings()))
    text = relations and connection.scalar(select(t.documents.c.text).filter_by(id=document_id))
    return len(text or ""), relations


@cache
def _rules() -> list[tuple[Table, Any, _Rule]]:
    """Returns each table with the query for one document's rows, and the rule that they must keep."""

    def rows_of(table: Table) -> Any:
        return select(table).filter_by(document_id=_ID)

    s, p = t.sentences.c, t.pairs.c
    reached = func.lag(s.end, 1, 0).over(order_by=s.start).label("reached")
    rules: list[tuple[Table, Any, _Rule]] = [
        (t.sentences, rows_of(t.sentences).add_columns(reached), _sentence),
        (t.relations, rows_of(t.relations).where(~t.relations.c.deleted), _relation),
        (t.suggestions, rows_of(t.suggestions), _relation),
        (t.decisions, rows_of(t.decisions), _decision),
        (t.reviews, rows_of(t.reviews), lambda row, length: _outside(to_review(row), length)),
        (t.cues, rows_of(t.cues), _outside),
    ]
    for side, at in (("source", 0), ("target", 2)):
        extent = p[f"{side}_start"].label("start"), p[f"{side}_end"].label("end")
        query = select(p.id, p.status, *extent, t.links.c.links).outerjoin(t.links)
        rules.append((t.pairs, query.where(p[f"{side}_id"] == _ID), _pair_rule(at)))
    return rules


def _outside(row: Any, length: int) -> str | None:
    fits = 0 <= row.start <= row.end <= length
    return None if fits else f"lies at {row.start}..{row.end}, and the text has {length:,} characters"


def _sentence(row: Any, length: int) -> str | None:
    edges = [row.start, *(edge for start, end in to_sentence(row).tokens for edge in (start, end)), row.end]
    if len(edges) == 2 or edges != sorted(edges):
        return "has no words, or words that are out of order or outside it"
    return "overlaps the one before" if row.start < row.reached else _outside(row, length)


def _relation(row: Any, length: int) -> str | None:
    """A span may end past the text, as some in published corpora do, but may not begin there."""
    relation = to_relation(row._mapping)
    if relation.type not in (None, *RELATION_TYPES):
        return f"has the unknown type “{relation.type}”"
    if not isinstance(row.senses, list) or not all(isinstance(sense, str) for sense in row.senses):
        return "has senses that cannot be read"
    if any(start > length for span in relation.spans.values() for start, _ in span):
        return f"has a span outside the text's {length:,} characters"
    fields = relation_fields(relation)
    return (
        None
        if (fields["start"], fields["end"]) == (row.start, row.end)
        else "has a stored position that does not match its spans"
    )


def _decision(row: Any, length: int) -> str | None:
    return "lies outside the text" if any(start > length for start, _ in parse_span(row.signal)) else None


def _pair_rule(at: int) -> _Rule:
    """Returns the rule for one side of a pair. `at` is the index of that side's start in a word link."""

    def rule(row: Any, length: int) -> str | None:
        links: Sequence[Sequence[int]] = row.links or ()
        if row.status not in _STATUSES:
            return f"has the unknown status “{row.status}”"
        if any(not 0 <= link[at] <= link[at + 1] <= length for link in links):
            return "has a word link outside the text"
        return _outside(row, length)

    return rule


def _current_annotator(connection: Connection) -> None:
    if read_setting(connection, "annotator") not in set(connection.scalars(select(t.annotators.c.id))):
        raise KeyError


def _history(connection: Connection) -> None:
    for changes in connection.scalars(select(t.steps.c.changes)):
        for _name, _id, before, after in changes:
            dict(before or {}, **after or {})
