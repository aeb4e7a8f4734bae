"""Merges a hand-out, or any other project file."""

from collections.abc import Mapping
from dataclasses import replace

from discotool.corpus.team.layers import GOLD
from discotool.corpus.team.tasks import WorkState
from discotool.corpus.text.spans import Span, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import gold_id, insert_rows, new_uuid
from discotool.store.core.settings import BLIND, FEEDBACK, read_setting, write_setting
from discotool.store.documents.documents import families_of
from discotool.store.edits.guidelines import take_over
from discotool.store.merge import people, rulings
from discotool.store.merge.arriving import Arrival, ArrivingAnnotator, LayerRows
from discotool.store.merge.dismissals import take_dismissals
from discotool.store.merge.relations import Relations
from discotool.store.merge.rows import AssignmentRow, rows_of
from discotool.store.merge.stamped import Stamped
from discotool.store.merge.step import Merge
from discotool.store.merge.tasks import take_hand_outs, take_work_states
from discotool.store.merge.texts import Home, Texts


def is_by_our_annotator(merge: Merge, arrival: Arrival) -> bool:
    """Whether this project is a hand-out, and the file has nobody's work but its annotator's."""
    (annotator,) = rows_of(merge.connection, t.annotators, id=merge.annotator)
    authors = {person.uuid for person in arrival.authors if person.rows}
    return read_setting(merge.connection, BLIND) is not None and authors == {annotator.uuid}


def take_project(merge: Merge, texts: Texts, arrival: Arrival, file: str) -> list[str]:
    """Merges the file, and returns the names of its annotated texts that are not in this project."""
    homes, strangers = homes_of(texts, arrival, file)
    if strangers and not homes:
        raise texts.nothing_found(file)
    take_dismissals(merge, arrival, homes, file)
    if arrival.is_feedback and is_by_our_annotator(merge, arrival):
        _take_feedback(merge, arrival, homes, file)
        return strangers
    for person in arrival.authors:
        _take_layer(merge, person, homes, file)
    # The rulings in feedback are an old copy of the lead's, so they are only for its annotator.
    if not arrival.is_feedback:
        for id_, home in homes.items():
            rulings.take_rulings(merge, home.id, arrival.rulings.get(id_, []), arrival.names)
    return strangers


def _take_feedback(merge: Merge, arrival: Arrival, homes: Mapping[int, Home], file: str) -> None:
    # Earlier feedback goes first, so that its gold is not in the way of the new.
    for id_, home in homes.items():
        rulings.drop_earlier_feedback(merge, home.id, arrival.rulings.get(id_, []))
        rulings.take_rulings(merge, home.id, arrival.rulings.get(id_, []), arrival.names)
    for person in arrival.annotators:
        _take_layer(merge, person, homes, file)
    take_over(merge.journal, arrival.guidelines)
    # A ruling on a text also gives answers for its translations.
    ruled = [home.id for id_, home in homes.items() if arrival.rulings.get(id_)]
    write_setting(merge.connection, FEEDBACK, True)
    end_blindness(merge, {id_ for family in families_of(merge.connection, ruled) for id_ in family})


def homes_of(texts: Texts, arrival: Arrival, file: str) -> tuple[dict[int, Home], list[str]]:
    """Returns the document for each text of the file, and the names of annotated texts that have none."""
    homes = {}
    strangers = []
    for id_, text in arrival.texts.items():
        layers = [person.rows[id_] for person in arrival.annotators if id_ in person.rows]
        hand_outs = {assignment.via for rows in layers for assignment in rows.assignments}
        has_work = not all(rows.is_empty for rows in layers)
        if home := texts.home_of(text, file, hand_outs=hand_outs, has_work=has_work):
            homes[id_] = home
        elif has_work:
            strangers.append(text.name)
    return homes, strangers


def _take_layer(merge: Merge, arriving: ArrivingAnnotator, homes: Mapping[int, Home], file: str) -> None:
    if not (arriving.has_worked or any(rows.work_states for rows in arriving.rows.values())):
        return
    is_copy = bool(arriving.uuid and rows_of(merge.connection, t.annotators, uuid=arriving.uuid))
    who, name = person = people.of_project(merge, arriving, file, homes)
    layers = people.copies_of(merge, who)
    stamped = Stamped(merge, who, arriving, homes, merge.tallies[name])
    changes_before = merge.journal.count
    has_older = False
    for id_, home in homes.items():
        rows = arriving.rows.get(id_, LayerRows())
        if arriving.uuid is None and people.is_under_another_name(merge, rows, home, layers):
            people.count_as_checker(merge, person, home, file)
        refused_before = _refusals(merge, home.id, who)
        relations = Relations(merge, home, layers, merge.tallies[name])
        relations.take(rows, is_copy=is_copy)
        has_older |= relations.has_older
        stamped.take(rows, home)
        take_hand_outs(merge, t.assignments, rows.assignments, home.id, who)
        # A hand-out gets a task only together with its texts and model.
        if read_setting(merge.connection, BLIND) is None:
            take_hand_outs(merge, t.tasks, rows.tasks, home.id, who)
        if relations.changed and name != GOLD and gold_id(merge.connection):
            refused = _refusals(merge, home.id, who) - refused_before
            rulings.compare_with_gold(merge, home.id, name, relations.changed, refused)
    stamped.finish()
    for id_, home in homes.items():
        marks = take_work_states(merge, arriving.rows.get(id_, LayerRows()).work_states, home.id, who)
        merge.tallies[name].finished += any(mark.state == WorkState.FINISHED for mark in marks)
    if merge.journal.count > changes_before:
        merge.journal.note_edit(who)
    elif has_older and not merge.tallies[name].handed:
        merge.warnings.append(f"{file} has older work by {name} than this project, so it changed nothing.")


def _refusals(merge: Merge, document_id: int, who: int) -> set[Span]:
    decisions = rows_of(merge.connection, t.decisions, document_id=document_id, annotator_id=who)
    return {parse_span(row.signal) for row in decisions}


def end_blindness(merge: Merge, documents: set[int]) -> None:
    """Gives the file a new id, so that later work on `documents` does not count as blind.

    Undo does not take this back, since the annotator may have read the feedback or the suggestions.
    """
    connection = merge.connection
    old_id = read_setting(connection, "id")
    assignments = list(map(AssignmentRow.read, rows_of(connection, t.assignments, via=old_id)))
    if not any(row.blind and row.document_id in documents for row in assignments):
        return
    for table in (t.relations, t.reviews, t.decisions):
        connection.execute(table.update().where(table.c.via.is_(None)).values(via=old_id))
    new_id = new_uuid()
    write_setting(connection, "id", new_id)
    renewed = (
        replace(row, via=new_id, blind=row.blind and row.document_id not in documents) for row in assignments
    )
    insert_rows(connection, t.assignments, [row.as_new() for row in renewed])
