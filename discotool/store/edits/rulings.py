"""Adjudication's changes to the gold layer, all through the edit log. The annotators' layers stay."""

from collections.abc import Sequence

from sqlalchemy import select

from discotool.corpus.team.layers import GOLD, Case, RelationVersion
from discotool.store.core import tables as t
from discotool.store.core.rows import among, annotator_id, new_uuid
from discotool.store.journal.journal import Journal
from discotool.store.team import annotators

_OWN = ("id", "annotator_id", "uuid", "revision", "merged", "via", "lineage", "lent_to")


class Adjudication(Journal):
    def copy_to_gold(self, versions: Sequence[RelationVersion]) -> list[tuple[int, str]]:
        """Copies relations into the gold, and returns the id and uuid of each copy."""
        gold = annotator_id(self.connection, GOLD)
        query = select(t.relations).where(among(t.relations.c.id, (version.id for version in versions)))
        rows = [
            {key: value for key, value in row.items() if key not in _OWN}
            | {"annotator_id": gold, "uuid": new_uuid(), "unsure": False, "deleted": False}
            for row in self.connection.execute(query).mappings()
        ]
        self.note_edit(gold)
        annotators.note_adjudicator(self.connection, self.annotator)
        return list(zip(self.insert_all(t.relations, rows), (str(row["uuid"]) for row in rows), strict=True))

    def rule(self, document_id: int, case: Case, taken: RelationVersion | None, reason: str) -> int | None:
        """Returns the gold relation's id. `taken` may be the gold that the case has already."""
        self.reopen(document_id, case, keep_gold=taken is not None and taken == case.gold)
        id_, uuid = (
            (None, None)
            if taken is None
            else (taken.id, taken.uuid)
            if taken == case.gold
            else self.copy_to_gold([taken])[0]
        )
        about = {"document_id": document_id, "gold_uuid": uuid, "reason": reason}
        about["annotator_id"] = annotators.person(self.connection, self.annotator)
        ruled = case.given or ([taken] if taken else [])
        self.insert_all(t.rulings, [about | {"uuid": version.uuid} for version in ruled])
        return id_

    def reopen(self, document_id: int, case: Case, *, keep_gold: bool = False) -> None:
        c = t.rulings.c
        old = select(c.id).where(c.document_id == document_id, c.uuid.in_(one.uuid for one in case.every))
        self.update_all(t.rulings, dict.fromkeys(self.connection.scalars(old)))
        if case.gold and not keep_gold:
            self.delete(t.relations, case.gold.id)
