"""Reads from the undo steps what each relation has been. A merge needs that for edits made in format 3."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from sqlalchemy import Connection, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.lineage import UNSEEN
from discotool.corpus.text.corrections import Correction
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, relation_fields, to_relation
from discotool.store.journal.journal import RowChange, table_name
from discotool.store.journal.remapping import TEXT


class PastStates:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of(self, document_id: int, pending: Sequence[RowChange] = ()) -> dict[int, set[Relation | None]]:
        """Returns the earlier states of the document's relations by id, with offsets in its present text.

        None stands for being deleted. `pending` are the changes of a step that is not stored yet.
        """
        stored = self._connection.execute(select(t.relations).filter_by(document_id=document_id))
        rows = {row.id: row._asdict() for row in stored}
        found: dict[int, set[Relation | None]] = defaultdict(set)
        # The walk goes back in time. These are the corrections that it has passed, oldest first.
        later: list[Correction] = []
        for name, id_, before, after in reversed([*self._by_document[document_id], *pending]):
            if name == TEXT and id_ == document_id and after:
                later.insert(0, Correction(**after))
                for row in rows.values():
                    row |= relation_fields(_moved(row, [later[0].inverse]))
            elif table_name(name) == t.relations.name and id_ in rows and before:
                row = rows[id_] = rows[id_] | before
                if row["lineage"] != UNSEEN:
                    found[id_].add(None if row["deleted"] else _moved(row, later))
        return found

    @cached_property
    def _by_document(self) -> dict[int, list[RowChange]]:
        """The stored changes to each document's text and relations, oldest first."""
        homes = dict(self._connection.execute(select(t.relations.c.id, t.relations.c.document_id)).all())
        found = defaultdict(list)
        c = t.steps.c
        for changes in self._connection.scalars(select(c.changes).where(~c.undone).order_by(c.id)):
            for name, id_, before, after in changes:
                if name == TEXT:
                    found[id_].append((name, id_, before, after))
                elif table_name(name) == t.relations.name and id_ in homes:
                    found[homes[id_]].append((name, id_, before, after))
        return found


def _moved(row: Fields, corrections: Iterable[Correction]) -> Relation:
    relation = replace(to_relation(row), source_line=None)
    for correction in corrections:
        relation = relation.with_spans_moved(correction.span)
    return relation
