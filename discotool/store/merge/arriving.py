"""What another project file holds, read whole before anything is merged."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.team import lineage
from discotool.corpus.team.layers import GOLD
from discotool.corpus.text.corrections import Correction
from discotool.corpus.text.spans import token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_RELATION, Fields, annotator_names, span_fields, to_relation, visible
from discotool.store.core.settings import FEEDBACK, read_setting
from discotool.store.journal import journal


@dataclass
class Text:
    name: str
    # None in a PDTB folder.
    language: str | None
    text: str
    # Those that led to it, oldest first.
    corrections: list[Correction] = field(default_factory=list)


@dataclass
class Work:
    """One annotator's rows on one text. A link edit is filed under its source, and names its `against_id`."""

    relations: list[Fields] = field(default_factory=list)
    reviews: list[Fields] = field(default_factory=list)
    decisions: list[Fields] = field(default_factory=list)
    link_edits: list[Fields] = field(default_factory=list)
    assignments: list[Fields] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.relations or self.reviews or self.decisions or self.link_edits)


@dataclass
class Annotator:
    name: str
    # None if the user has said who this is.
    uuid: str | None
    # By the id of a text in the file.
    works: dict[int, Work] = field(default_factory=lambda: defaultdict(Work))
    turns: dict[str, int] = field(default_factory=dict)

    @property
    def has_worked(self) -> bool:
        return bool(self.turns) or not all(work.is_empty for work in self.works.values())


@dataclass
class Arrival:
    id: str
    texts: dict[int, Text]
    annotators: list[Annotator]
    # By the id of a text. Each has its adjudicator's name as `by`.
    rulings: dict[int, list[Fields]]
    # Whether the gold and the rulings are feedback to its annotator.
    is_feedback: bool
    # The rows of its guidelines and examples, by table.
    guidelines: dict[str, list[Fields]]


def read_arrival(connection: Connection) -> Arrival:
    d, corrections = t.documents.c, journal.corrections(connection)
    query = select(d.id, d.name, d.language, d.text).where(visible(t.documents))
    texts = {
        id_: Text(name, tag, text, corrections.get(id_, []))
        for id_, name, tag, text in connection.execute(query)
    }
    people = {row.id: Annotator(row.name, row.uuid) for row in connection.execute(select(t.annotators))}

    def rows(table: Table, query: Any = None) -> list[Fields]:
        found = connection.execute(
            (select(table) if query is None else query).order_by(table.c.id)
        ).mappings()
        return [
            dict(row) for row in found if row["document_id"] in texts and row.get("lineage") != lineage.UNSEEN
        ]

    p = t.pairs.c
    sides = p.source_id.label("document_id"), p.target_id.label("against_id")
    links = select(t.link_edits, *sides).join(t.pairs).where(visible(t.pairs))
    for table in (t.relations, t.reviews, t.decisions, t.link_edits, t.assignments):
        for row in rows(table, links if table is t.link_edits else None):
            getattr(people[row["annotator_id"]].works[row["document_id"]], table.name).append(row)
    for turn in connection.execute(select(t.turns)).mappings():
        people[turn["annotator_id"]].turns[turn["stamp"]] = turn["count"]
    for work in (work for one in people.values() for work in one.works.values()):
        _as_checked(work)
    rulings, names = defaultdict(list), annotator_names(connection)
    for row in rows(t.rulings):
        rulings[row["document_id"]].append(row | {"by": names[row["annotator_id"]]})
    ordered = sorted(people.values(), key=lambda one: (one.name == GOLD, one.name))
    guidelines = {
        table.name: list(map(dict, connection.execute(select(table).order_by(table.c.id)).mappings()))
        for table in (t.guidelines, t.examples)
    }
    is_feedback = bool(read_setting(connection, FEEDBACK))
    return Arrival(read_setting(connection, "id"), texts, ordered, rulings, is_feedback, guidelines)


def _as_checked(work: Work) -> None:
    """What a checker was given is their opinion only once they have changed it or reviewed its sentence."""
    given = [row for row in work.relations if row["lineage"].startswith(lineage.GIVEN)]
    reviewed, unread = sorted((row["start"], row["end"]) for row in work.reviews), set()
    for row in given:
        relation: Relation = to_relation(row)
        if row["lineage"] == lineage.GIVEN and not token_indices((relation.anchor,), reviewed):
            unread.add(row["uuid"])
        elif row["deleted"] and not relation.signal:
            # Deleting such a relation leaves no verdict, since its gap opens again.
            verdict = {"verdict": NO_RELATION, "against_id": None, "stamp": row["uuid"], "via": None}
            work.decisions.append(verdict | span_fields(relation.place))
    work.relations = [row for row in work.relations if row["uuid"] not in unread]
