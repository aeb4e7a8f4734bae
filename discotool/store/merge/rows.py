"""The rows that a merge compares, from either file. Each field has the name of its column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from sqlalchemy import Connection, Row, Select, Table, bindparam, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.lineage import UNSEEN
from discotool.store.core.rows import Fields, relation_fields, to_relation


def rows_of(connection: Connection, table: Table, **wanted: object) -> Sequence[Row[Any]]:
    """Returns the rows whose columns have the `wanted` values, oldest first."""
    return connection.execute(_query(table, tuple(wanted)), wanted).all()


# A merge asks for each document's rows, and building a statement takes longer than running it.
@cache
def _query(table: Table, columns: tuple[str, ...]) -> Select[Any]:
    return select(table).where(*(table.c[name] == bindparam(name) for name in columns)).order_by(table.c.id)


def _columns(row: Row[Any]) -> Fields:
    return dict(zip(row._fields, row, strict=True))


def content_fields(relation: Relation) -> Fields:
    """Returns the columns that say what a relation is, without the line of the file that it came from."""
    columns = relation_fields(relation)
    del columns["source_line"]
    return columns


@dataclass(frozen=True, kw_only=True)
class RelationRow:
    id: int
    annotator_id: int
    uuid: str
    # It has no `source_line`, so it equals the same relation in another file.
    relation: Relation
    deleted: bool
    lineage: str
    origin: str
    via: str | None
    source_id: int | None
    source_line: int | None

    @classmethod
    def read(cls, row: Row[Any]) -> Self:
        columns = _columns(row)
        return cls(
            id=columns["id"],
            annotator_id=columns["annotator_id"],
            uuid=columns["uuid"],
            relation=to_relation(columns | {"source_line": None}),
            deleted=columns["deleted"],
            lineage=columns["lineage"],
            origin=columns["origin"],
            via=columns["via"],
            source_id=columns["source_id"],
            source_line=columns["source_line"],
        )

    def with_relation(self, relation: Relation) -> Self:
        return self if relation is self.relation else replace(self, relation=relation)

    @property
    def is_placeholder(self) -> bool:
        """Whether the row is only what an undone merge has left."""
        return self.lineage == UNSEEN

    @property
    def standing(self) -> Relation | None:
        """The relation, or None if it is deleted."""
        return None if self.deleted else self.relation


@dataclass(frozen=True, kw_only=True)
class AnnotatorRow:
    """A row that belongs to one annotator."""

    id: int
    annotator_id: int

    @classmethod
    def read(cls, row: Row[Any]) -> Self:
        return cls(**{name: getattr(row, name) for name in cls.__dataclass_fields__})

    def as_new(self, **changed: Any) -> Fields:
        """Returns the columns for inserting a copy of the row, with the `changed` values."""
        columns = vars(self) | changed
        del columns["id"]
        return columns


@dataclass(frozen=True, kw_only=True)
class StampedRow(AnnotatorRow):
    stamp: str


@dataclass(frozen=True, kw_only=True)
class ReviewRow(StampedRow):
    document_id: int
    start: int
    end: int
    status: str
    covers: str
    changed: float
    via: str | None

    @property
    def extent(self) -> tuple[int, int]:
        return self.start, self.end


@dataclass(frozen=True, kw_only=True)
class DecisionRow(StampedRow):
    document_id: int
    start: int
    end: int
    signal: str
    verdict: str
    against_id: int | None
    via: str | None


@dataclass(frozen=True, kw_only=True)
class LinkEditRow(StampedRow):
    pair_id: int
    link: list[int]
    present: bool


@dataclass(frozen=True, kw_only=True)
class CounterpartRow(StampedRow):
    document_id: int
    uuid: str
    against_id: int
    other_uuid: str | None
    confirmed: bool


@dataclass(frozen=True, kw_only=True)
class DismissalRow(StampedRow):
    document_id: int | None
    start: int
    end: int
    rule: str
    facts: str
    reason: str
    author: str
    revokes: str | None


@dataclass(frozen=True, kw_only=True)
class AssignmentRow(AnnotatorRow):
    document_id: int
    via: str
    blind: bool
    checks: bool


@dataclass(frozen=True, kw_only=True)
class RulingRow(AnnotatorRow):
    document_id: int
    uuid: str
    gold_uuid: str | None
    reason: str
    challenged: bool

    @property
    def content(self) -> tuple[str, str | None, str, bool]:
        """What is equal in every file that has this ruling."""
        return self.uuid, self.gold_uuid, self.reason, self.challenged
