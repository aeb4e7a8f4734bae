"""The rows that a merge compares, from either file. Each field has the name of its column."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from sqlalchemy import Connection, Row, Table, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.lineage import UNSEEN
from discotool.store.core.rows import Fields, relation_fields, to_relation


def rows_of(connection: Connection, table: Table, **wanted: object) -> Sequence[Row[Any]]:
    """Returns the rows whose columns have the `wanted` values, oldest first."""
    return connection.execute(select(table).filter_by(**wanted).order_by(table.c.id)).all()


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
        return cls(
            id=row.id,
            annotator_id=row.annotator_id,
            uuid=row.uuid,
            relation=replace(to_relation(row._mapping), source_line=None),
            deleted=row.deleted,
            lineage=row.lineage,
            origin=row.origin,
            via=row.via,
            source_id=row.source_id,
            source_line=row.source_line,
        )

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
        return cls(**{column.name: getattr(row, column.name) for column in fields(cls)})

    def as_new(self) -> Fields:
        """Returns the columns for inserting a copy of the row."""
        return {name: value for name, value in vars(self).items() if name != "id"}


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
