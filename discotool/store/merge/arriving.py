"""What another project file holds, read whole before anything is merged."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row, Table, func, select

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.sense_spellings import SenseSpellings
from discotool.corpus.team import lineage
from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.text_history import TextHistory
from discotool.corpus.text.spans import token_indices
from discotool.store.core import tables as t
from discotool.store.core.rows import NO_RELATION, annotator_names, shown_documents, span_fields, visible
from discotool.store.core.settings import FEEDBACK, read_setting
from discotool.store.edits.guidelines import GuidelineRows, guideline_rows
from discotool.store.journal.past_states import PastStates
from discotool.store.journal.text_histories import TextHistories
from discotool.store.merge.rows import (
    AssignmentRow,
    CounterpartRow,
    DecisionRow,
    DismissalRow,
    LinkEditRow,
    RelationRow,
    ReviewRow,
    RulingRow,
    rows_of,
)
from discotool.store.merge.tasks import TaskRow, WorkStateRow


@dataclass(frozen=True, kw_only=True)
class ArrivingText:
    name: str
    history: TextHistory
    # A text in a PDTB folder has no id or language.
    id: int | None = None
    language: str | None = None
    # How many of its first corrections it is known to have been handed out with.
    inherited: int = 0


@dataclass
class LayerRows:
    """One annotator's rows on one text."""

    relations: list[RelationRow] = field(default_factory=list)
    reviews: list[ReviewRow] = field(default_factory=list)
    decisions: list[DecisionRow] = field(default_factory=list)
    # The edits of links that lead from this text, by the id of the translation that they lead to.
    link_edits: dict[int, list[LinkEditRow]] = field(default_factory=lambda: defaultdict(list))
    counterparts: list[CounterpartRow] = field(default_factory=list)
    assignments: list[AssignmentRow] = field(default_factory=list)
    tasks: list[TaskRow] = field(default_factory=list)
    work_states: list[WorkStateRow] = field(default_factory=list)
    # By a relation's id, what it has been. This is read only if an edit was made in format 3.
    past_states: Mapping[int, set[Relation | None]] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        return not (self.relations or self.reviews or self.decisions or self.link_edits or self.counterparts)


@dataclass
class ArrivingAnnotator:
    name: str
    # None if the user has said who this is.
    uuid: str | None
    # By the id of a text in the file.
    rows: dict[int, LayerRows] = field(default_factory=lambda: defaultdict(LayerRows))
    # By stamp, how often a row was taken back or restored.
    turns: dict[str, int] = field(default_factory=dict)

    @property
    def has_worked(self) -> bool:
        return bool(self.turns) or not all(rows.is_empty for rows in self.rows.values())


@dataclass(frozen=True, kw_only=True)
class Arrival:
    texts: dict[int, ArrivingText]
    annotators: list[ArrivingAnnotator]
    # By the id of a text.
    rulings: dict[int, list[RulingRow]]
    # By an annotator's id in the file.
    names: dict[int, str]
    # Whether the gold and the rulings are feedback to its annotator.
    is_feedback: bool
    guidelines: GuidelineRows
    dismissals: list[DismissalRow]

    @property
    def authors(self) -> list[ArrivingAnnotator]:
        """The annotators, without the gold of a feedback file, which was made elsewhere."""
        return [person for person in self.annotators if not (self.is_feedback and person.name == GOLD)]

    @property
    def senses(self) -> set[str]:
        layers = (rows for person in self.annotators for rows in person.rows.values())
        standing = (row.relation for rows in layers for row in rows.relations if not row.deleted)
        return {sense for relation in standing for sense in relation.senses}

    def spell_senses(self, spellings: SenseSpellings) -> None:
        """Gives the senses of all relations, and of their past states, the letter case of `spellings`."""
        for person in self.annotators:
            for rows in person.rows.values():
                rows.relations = [
                    row.with_relation(spellings.in_relation(row.relation)) for row in rows.relations
                ]
                rows.past_states = {
                    id_: {state and spellings.in_relation(state) for state in states}
                    for id_, states in rows.past_states.items()
                }


def read_arrival(connection: Connection) -> Arrival:
    histories = TextHistories(connection)
    corrected = histories.corrected()
    inherited = histories.inherited()
    texts = {
        row.id: ArrivingText(
            id=row.id,
            name=row.name,
            language=row.language,
            history=histories.of(row.id) if row.id in corrected else TextHistory(row.text),
            inherited=inherited.get(row.id, 0),
        )
        for row in connection.execute(select(t.documents).where(visible(t.documents)))
    }
    rulings = defaultdict(list)
    for row in _shown_rows(connection, t.rulings):
        rulings[row.document_id].append(RulingRow.read(row))
    return Arrival(
        texts=texts,
        annotators=_read_annotators(connection),
        rulings=rulings,
        names=annotator_names(connection),
        is_feedback=bool(read_setting(connection, FEEDBACK)),
        guidelines=guideline_rows(connection),
        dismissals=list(map(DismissalRow.read, rows_of(connection, t.dismissals))),
    )


def _read_annotators(connection: Connection) -> list[ArrivingAnnotator]:
    """Returns the annotators by name, with the gold last. Their rows name the file that they were made in."""
    file_id = read_setting(connection, "id")
    people = {row.id: ArrivingAnnotator(row.name, row.uuid) for row in rows_of(connection, t.annotators)}

    def layer(row: Row[Any]) -> LayerRows:
        return people[row.annotator_id].rows[row.document_id]

    for row in _shown_rows(connection, t.relations, file_id):
        if row.lineage != lineage.UNSEEN:
            layer(row).relations.append(RelationRow.read(row))
    for row in _shown_rows(connection, t.reviews, file_id):
        layer(row).reviews.append(ReviewRow.read(row))
    for row in _shown_rows(connection, t.decisions, file_id):
        layer(row).decisions.append(DecisionRow.read(row))
    for row in _shown_rows(connection, t.counterparts):
        if not row.stamp.startswith(f"{lineage.GIVEN} "):
            layer(row).counterparts.append(CounterpartRow.read(row))
    for row in _shown_rows(connection, t.assignments):
        layer(row).assignments.append(AssignmentRow.read(row))
    for row in _shown_rows(connection, t.tasks):
        layer(row).tasks.append(TaskRow.read(row))
    for row in _shown_rows(connection, t.work_states):
        layer(row).work_states.append(WorkStateRow.read(row))
    links = select(t.link_edits, t.pairs.c.source_id.label("document_id"), t.pairs.c.target_id).join(t.pairs)
    for row in connection.execute(links.where(visible(t.pairs)).order_by(t.link_edits.c.id)):
        layer(row).link_edits[row.target_id].append(LinkEditRow.read(row))
    for annotator, stamp, count in connection.execute(select(*t.turns.c["annotator_id", "stamp", "count"])):
        people[annotator].turns[stamp] = count
    past_states = PastStates(connection)
    for person in people.values():
        for text_id, rows in person.rows.items():
            if any(lineage.has_revisions(row.lineage) for row in rows.relations):
                rows.past_states = past_states.of(text_id)
            _drop_unchecked(rows)
            rows.decisions += _deletions_by_a_checker(rows, text_id, file_id)
    return sorted(people.values(), key=lambda person: (person.name == GOLD, person.name))


def _shown_rows(connection: Connection, table: Table, file_id: str | None = None) -> Iterator[Row[Any]]:
    """With `file_id`, that is the `via` of the rows that have none."""
    columns: dict[str, Any] = dict(table.c.items())
    if file_id:
        columns["via"] = func.coalesce(table.c.via, file_id).label("via")
    query = select(*columns.values()).where(table.c.document_id.in_(shown_documents()))
    return iter(connection.execute(query.order_by(table.c.id)))


def _drop_unchecked(rows: LayerRows) -> None:
    """What a checker was given is their opinion only once they have changed it or reviewed its sentence."""
    reviewed = sorted(review.extent for review in rows.reviews)
    rows.relations = [
        row
        for row in rows.relations
        if row.lineage != lineage.GIVEN or token_indices((row.relation.anchor,), reviewed)
    ]


def _deletions_by_a_checker(rows: LayerRows, text_id: int, file_id: str) -> Iterator[DecisionRow]:
    """Yields “no relation” for each given relation without a signal that the checker deleted.

    Such a deletion stores no decision, since it only opens the gap again.
    """
    for row in rows.relations:
        if row.lineage.startswith(lineage.GIVEN) and row.deleted and not row.relation.signal:
            yield DecisionRow(
                id=0,
                annotator_id=row.annotator_id,
                document_id=text_id,
                verdict=NO_RELATION,
                against_id=None,
                stamp=row.uuid,
                via=file_id,
                **span_fields(row.relation.place),
            )
