"""One annotator's work as it arrives from elsewhere, with documents known by their text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, in_shown_pair, shown_documents, visible
from discotool.store.core.settings import read_setting

# Those that describe a row, as against those that place it in its own project.
RELATION = (
    "start",
    "end",
    "type",
    "signal",
    "arg1",
    "arg2",
    "senses",
    "extras",
    "note",
    "unsure",
    "origin",
    "deleted",
)
REVIEW = ("start", "end", "status", "covers", "changed")
DECISION = ("start", "end", "signal", "verdict")


@dataclass(frozen=True)
class Text:
    name: str
    # None in a PDTB folder.
    language: str | None
    digest: str
    # In a hand-out, that of the project which it came from.
    id: int | None = None


@dataclass
class DocumentChanges:
    """The work on one text. A relation without a `revision` is taken as it comes."""

    relations: list[Fields] = field(default_factory=list)
    reviews: list[Fields] = field(default_factory=list)
    # Each with the `Text` that it is `against`, or None.
    decisions: list[Fields] = field(default_factory=list)
    # By the source's start and the target's text and start, each link and whether it is present.
    link_edits: dict[tuple[int, Text, int], list[Fields]] = field(default_factory=dict)
    rulings: list[Fields] = field(default_factory=list)
    blind: bool | None = None
    # The PDTB files that it was read from. What one of them brought before, and now lacks, was deleted.
    files: set[str] = field(default_factory=set)

    @property
    def is_empty(self) -> bool:
        return not (self.relations or self.reviews or self.decisions or any(self.link_edits.values()))


@dataclass
class AnnotatorChanges:
    # What identifies the file, in all its versions.
    via: str
    annotator: str
    uuid: str | None
    # Rises with each of the annotator's edits there. None for a PDTB folder.
    edits: int | None
    by_document: dict[Text, DocumentChanges]


def read_annotator_changes(connection: Connection) -> list[AnnotatorChanges]:
    """One for each annotator of a project."""
    d = t.documents.c
    query = select(d.name, d.language, d.digest, d.id).where(visible(t.documents))
    texts = {row.id: Text(*row) for row in connection.execute(query)}
    everyone = connection.execute(select(t.annotators).order_by(t.annotators.c.name)).all()
    file = read_setting(connection, "id")
    return [
        AnnotatorChanges(file, one.name, one.uuid, one.edits, _by_document(connection, one.id, texts))
        for one in everyone
    ]


def _by_document(
    connection: Connection, annotator: int, texts: dict[int, Text]
) -> dict[Text, DocumentChanges]:
    """Every text has one, since a review that was taken back leaves no trace."""
    found = {id_: DocumentChanges() for id_ in texts}

    def rows(table: Table) -> Sequence[Any]:
        query = select(table).where(table.c.annotator_id == annotator).order_by(table.c.id)
        if table is t.link_edits:
            query = query.where(in_shown_pair(table.c.pair_id))
        else:
            query = query.where(table.c.document_id.in_(shown_documents()))
        return connection.execute(query).mappings().all()

    for row in rows(t.relations):
        found[row["document_id"]].relations.append({key: row[key] for key in (*RELATION, "uuid", "revision")})
    for row in rows(t.reviews):
        found[row["document_id"]].reviews.append({key: row[key] for key in REVIEW})
    for row in rows(t.decisions):
        if row["against_id"] is None or row["against_id"] in texts:
            fields = {key: row[key] for key in DECISION} | {"against": texts.get(row["against_id"])}
            found[row["document_id"]].decisions.append(fields)
    for row in rows(t.rulings):
        found[row["document_id"]].rulings.append({key: row[key] for key in ("uuid", "gold_uuid", "reason")})
    for row in rows(t.assignments):
        found[row["document_id"]].blind = row["blind"] and found[row["document_id"]].blind is not False
    edits, p = rows(t.link_edits), t.pairs.c
    query = select(p.id, p.source_id, p.source_start, p.target_id, p.target_start)
    pairs = {
        row[0]: row[1:] for row in connection.execute(query.where(among(p.id, {e["pair_id"] for e in edits})))
    }
    for row in edits:
        source, start, target, facing = pairs[row["pair_id"]]
        own = found[source].link_edits.setdefault((start, texts[target], facing), [])
        own.append({"link": row["link"], "present": row["present"]})
    return {texts[id_]: document_changes for id_, document_changes in found.items()}
