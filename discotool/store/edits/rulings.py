"""Adjudication's changes to the gold layer, all through the edit log. The annotators' layers stay."""

from collections.abc import Sequence

from sqlalchemy import select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team.layers import GOLD, Case, RelationVersion
from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_id, new_uuid, relation_fields
from discotool.store.journal.journal import Journal
from discotool.store.team import annotators

_NOT_COPIED = ("id", "annotator_id", "uuid", "revision", "merged", "via", "lineage", "lent_to")


class Adjudication:
    """Writes rulings and gold relations as part of the step that `journal` records."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._connection = journal.connection

    def copy_to_gold(self, versions: Sequence[RelationVersion]) -> list[RelationVersion]:
        """Copies relations into the gold layer, and returns the copies."""
        gold = annotator_id(self._connection, GOLD)
        by_id = {version.id: version for version in versions}
        query = select(t.relations).where(among(t.relations.c.id, by_id))
        originals = self._connection.execute(query).mappings().all()
        rows = [
            {key: value for key, value in original.items() if key not in _NOT_COPIED}
            | {"annotator_id": gold, "uuid": new_uuid(), "unsure": False, "deleted": False}
            for original in originals
        ]
        self._journal.note_edit(gold)
        annotators.note_adjudicator(self._connection, self._journal.annotator)
        ids = self._journal.insert_all(t.relations, rows)
        return [
            by_id[original["id"]]._replace(author=GOLD, id=id_, uuid=str(row["uuid"]))
            for original, row, id_ in zip(originals, rows, ids, strict=True)
        ]

    def rule(self, document_id: int, case: Case, taken: RelationVersion | None, reason: str) -> int | None:
        """Makes `taken` the case's gold, or rules the case out, and returns the gold relation's id.

        `taken` may be the gold relation that the case has already.
        """
        self._delete_rulings(document_id, case)
        gold = case.gold
        if taken != gold:
            if gold:
                self._journal.delete(t.relations, gold.id)
            gold = self.copy_to_gold([taken])[0] if taken else None
        ruling = {
            "document_id": document_id,
            "gold_uuid": gold.uuid if gold else None,
            "reason": reason,
            "annotator_id": annotators.person(self._connection, self._journal.annotator),
        }
        ruled = case.given or ([taken] if taken else [])
        self._journal.insert_all(t.rulings, [ruling | {"uuid": version.uuid} for version in ruled])
        return gold.id if gold else None

    def change_gold(self, gold_id: int, relation: Relation) -> None:
        """Makes the gold relation with that id say what `relation` does."""
        self._journal.note_edit(annotator_id(self._connection, GOLD))
        self._journal.update_all(t.relations, {gold_id: relation_fields(relation)})

    def reopen(self, document_id: int, case: Case) -> None:
        """Deletes the case's ruling and its gold relation, and any other ruling that took that relation."""
        self._delete_rulings(document_id, case)
        if case.gold:
            others = select(t.rulings.c.id).filter_by(document_id=document_id, gold_uuid=case.gold.uuid)
            self._journal.update_all(t.rulings, dict.fromkeys(self._connection.scalars(others)))
            self._journal.delete(t.relations, case.gold.id)

    def _delete_rulings(self, document_id: int, case: Case) -> None:
        c = t.rulings.c
        uuids = [version.uuid for version in case.every]
        ids = self._connection.scalars(select(c.id).where(c.document_id == document_id, c.uuid.in_(uuids)))
        self._journal.update_all(t.rulings, dict.fromkeys(ids))
