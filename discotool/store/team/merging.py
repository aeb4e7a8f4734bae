"""Takes in other annotators' work, all through the edit log."""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.notes import Note
from discotool.corpus.text.spans import touches
from discotool.store.core import tables as t
from discotool.store.core.journal import Journal
from discotool.store.core.rows import Fields, annotator_id, identity, visible
from discotool.store.team.annotator_changes import (
    DECISION,
    RELATION,
    REVIEW,
    AnnotatorChanges,
    DocumentChanges,
    Text,
)


class Merge(Journal):
    def __init__(self, connection: Connection, annotator: int) -> None:
        super().__init__(connection, annotator)
        # By annotator: relations added, changed and deleted, sentences reviewed, and relations kept as here.
        self.tallies: dict[str, Counter[str]] = {}
        self.documents: set[int] = set()
        self.warnings: list[str] = []
        d = t.documents.c
        self._here = connection.execute(
            select(d.id, d.name, d.language, d.digest).where(visible(t.documents))
        ).all()
        self._by_digest: dict[str, list[Any]] = {}
        for row in self._here:
            self._by_digest.setdefault(row.digest, []).append(row)

    def take(self, annotator_changes: AnnotatorChanges, file_name: str) -> None:
        homes = self._homes(annotator_changes, file_name)
        who, name = self._annotator(annotator_changes, file_name)
        if who is None:
            return
        tally = self.tallies.setdefault(name, Counter())
        key = {"via": annotator_changes.via, "annotator_id": who}
        last = self.connection.execute(select(t.merges).filter_by(**key)).first()
        if last and annotator_changes.edits is not None and annotator_changes.edits <= last.edits:
            if annotator_changes.edits < last.edits:
                self.warnings.append(f"{file_name} has older work by {name} than was merged before.")
            return
        start = self.count
        for text, document_id in homes.items():
            before, document_changes = self.count, annotator_changes.by_document[text]
            owner = {"document_id": document_id, "annotator_id": who}
            self._relations(document_changes, owner, tally)
            self._reviews(document_changes.reviews, owner, annotator_changes.via, tally)
            self._decisions(document_changes.decisions, owner, annotator_changes.via)
            self._extras(document_changes, owner, annotator_changes.via)
            self.documents |= {document_id} if self.count > before else set()
        if self.count > start:
            self.note_edit(who)
            if last:
                self.update(t.merges, last.id, {"edits": annotator_changes.edits or 0})
            else:
                self.insert(t.merges, key | {"edits": annotator_changes.edits or 0})

    def _find(self, text: Text) -> int | None:
        """Its name or its language may have changed here, and a text may stand in two documents."""
        same = [
            row
            for row in self._by_digest.get(text.digest, ())
            if text.language in (None, row.language) or text.id == row.id
        ]
        return min(same, key=lambda row: (row.name != text.name, row.id != text.id)).id if same else None

    def _homes(self, annotator_changes: AnnotatorChanges, file_name: str) -> dict[Text, int]:
        homes = {text: home for text in annotator_changes.by_document if (home := self._find(text))}
        strangers = [
            text
            for text, document_changes in annotator_changes.by_document.items()
            if text not in homes and not document_changes.is_empty
        ]
        names = {(row.name, language) for row in self._here for language in (row.language, None)}
        if changed := [text.name for text in strangers if (text.name, text.language) in names]:
            raise DiscotoolError(
                f"The text of {', '.join(changed)} in {file_name} is not the text here, so its offsets would "
                "not fit. Nothing was merged. Make the same corrections on both sides, or undo them."
            )
        if strangers and not homes:
            raise DiscotoolError(f"{file_name} holds none of this project's texts. Import it instead.")
        self.warnings += [
            Note(
                f"{text.name} in {file_name} is not in this project, and was left out.", "stranger", text.name
            )
            for text in strangers
        ]
        return homes

    def _annotator(self, annotator_changes: AnnotatorChanges, file_name: str) -> tuple[int | None, str]:
        """No id for a stranger who has done nothing."""
        c, name = t.annotators.c, annotator_changes.annotator
        if known := self.connection.execute(
            select(c.id, c.name).where(c.uuid == annotator_changes.uuid)
        ).first():
            return known.id, known.name
        found = self.connection.scalar(select(c.id).where(c.name == name))
        if all(
            document_changes.is_empty and not document_changes.rulings
            for document_changes in annotator_changes.by_document.values()
        ):
            return None if found == self.annotator else found, name
        # Two people who never gave a name may both be called after their computer's account.
        if found == self.annotator and annotator_changes.uuid and name != GOLD:
            name, found = f"{name} ({file_name})", None
            self.warnings.append(
                f"{file_name} is by another “{annotator_changes.annotator}”, who is “{name}” here."
            )
        who = annotator_id(self.connection, name)
        if annotator_changes.uuid and not found:
            self.connection.execute(
                t.annotators.update().where(c.id == who).values(uuid=annotator_changes.uuid)
            )
        return who, name

    def _own(self, table: Table, owner: Fields) -> Sequence[Any]:
        return self.connection.execute(select(table).filter_by(**owner).order_by(table.c.id)).mappings().all()

    def _relations(self, document_changes: DocumentChanges, owner: Fields, tally: Counter[str]) -> None:
        """A relation's `merged` is the revision that it had where it came from."""
        here = {row["uuid"]: row for row in self._own(t.relations, owner)}
        arriving = {fields["uuid"] for fields in document_changes.relations}
        others = [row for uuid, row in here.items() if uuid not in arriving and not row["deleted"]]
        gone = [row for row in others if row["via"] in document_changes.files]
        twins = Counter(identity(row) for row in others if row["via"] not in document_changes.files)
        changes: dict[int, Fields | None] = {row["id"]: None for row in gone}
        tally["deleted"] += len(gone)
        new = []
        for fields in document_changes.relations:
            row, revision = here.get(fields["uuid"]), fields.get("revision")
            wanted = {key: fields[key] for key in RELATION}
            if row is None and not fields["deleted"] and twins[identity(fields)]:
                twins[identity(fields)] -= 1
            elif row is None:
                new += [] if fields["deleted"] else [fields]
            elif all(row[key] == value for key, value in wanted.items()) or (
                row["deleted"] and fields["deleted"]
            ):
                continue
            elif revision is None or revision > self._base(row):
                changes[row["id"]] = wanted | {"merged": revision or 0}
                tally["deleted" if fields["deleted"] else "added" if row["deleted"] else "changed"] += 1
            else:
                tally["kept"] += 1
        self.update_all(t.relations, changes)
        about = owner | {"merged": 0}
        ids = self.insert_all(
            t.relations, [{key: one.get(key) for key in (*RELATION, "uuid", "via")} | about for one in new]
        )
        # Apart from the insert, so that an undo takes this back too, and the same file can come again.
        self.update_all(
            t.relations, {id_: {"merged": one.get("revision", 0)} for id_, one in zip(ids, new, strict=True)}
        )
        tally["added"] += len(new)

    def _base(self, row: Any) -> int:
        if row["merged"] is None:
            # Outside the log, since undoing and redoing raise the revision here.
            self.connection.execute(
                t.relations.update().filter_by(id=row["id"]).values(merged=row["revision"])
            )
        return row["revision"] if row["merged"] is None else row["merged"]

    def _reviews(self, incoming: list[Fields], owner: Fields, via: str, tally: Counter[str]) -> None:
        """Those from the same file are replaced. Against others, the later review stands."""
        wanted = {tuple(one[key] for key in REVIEW[:-1]): one for one in incoming}
        changes: dict[int, Fields | None] = {}
        keys, longest = sorted(wanted), max((key[1] - key[0] for key in wanted), default=0)
        for row in self._own(t.reviews, owner):
            if wanted.pop(tuple(row[key] for key in REVIEW[:-1]), None):
                continue
            near = keys[bisect_left(keys, (row["start"] - longest,)) : bisect_left(keys, (row["end"],))]
            rivals = [key for key in near if key in wanted and touches(key[:2], (row["start"], row["end"]))]
            if row["via"] == via or any(wanted[key]["changed"] > row["changed"] for key in rivals):
                changes[row["id"]] = None
            else:
                for key in rivals:
                    del wanted[key]
        self.update_all(t.reviews, changes)
        # New to the models as of now.
        self.insert_all(
            t.reviews, [one | owner | {"via": via, "changed": time.time()} for one in wanted.values()]
        )
        tally["reviewed"] += len(wanted)

    def _decisions(self, incoming: list[Fields], owner: Fields, via: str) -> None:
        wanted = {}
        for one in incoming:
            against = one["against"] and self._find(one["against"])
            if against or not one["against"]:
                fields = {key: one[key] for key in DECISION} | {"against_id": against}
                wanted[tuple(fields.values())] = fields
        unwanted = [
            row["id"]
            for row in self._own(t.decisions, owner)
            if not wanted.pop(tuple(row[key] for key in (*DECISION, "against_id")), None)
            and row["via"] == via
        ]
        self.update_all(t.decisions, dict.fromkeys(unwanted))
        self.insert_all(t.decisions, [one | owner | {"via": via} for one in wanted.values()])

    def _extras(self, document_changes: DocumentChanges, owner: Fields, via: str) -> None:
        """Mended links where the same pair is here, rulings on cases that have none, and blindness."""
        p = t.pairs.c
        for (start, target, facing), edits in document_changes.link_edits.items():
            same = {"source_id": owner["document_id"], "source_start": start, "target_start": facing}
            if pair_id := self.connection.scalar(
                select(p.id).filter_by(**same, target_id=self._find(target) or 0).where(visible(t.pairs))
            ):
                about = {"pair_id": pair_id, "annotator_id": owner["annotator_id"]}
                old = self._own(t.link_edits, about)
                if [{key: row[key] for key in ("link", "present")} for row in old] != edits:
                    self.update_all(t.link_edits, dict.fromkeys(row["id"] for row in old))
                    self.insert_all(t.link_edits, [one | about for one in edits])
        ruled = (
            {row["uuid"] for row in self._own(t.rulings, {"document_id": owner["document_id"]})}
            if document_changes.rulings
            else ()
        )
        self.insert_all(
            t.rulings, [one | owner for one in document_changes.rulings if one["uuid"] not in ruled]
        )
        if document_changes.blind is not None and not self._own(t.assignments, owner | {"via": via}):
            self.insert_all(t.assignments, [owner | {"via": via, "blind": document_changes.blind}])
