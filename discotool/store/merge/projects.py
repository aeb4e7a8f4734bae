"""Merges a hand-out, or any other project file."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team import lineage
from discotool.corpus.team.feedback import departs
from discotool.corpus.team.layers import GOLD, Case, DocumentAnnotations
from discotool.corpus.text.spans import Span, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, annotator_id, gold_id, insert_rows, new_uuid
from discotool.store.core.settings import BLIND, FEEDBACK, read_setting, write_setting
from discotool.store.edits.guidelines import take_over
from discotool.store.merge import people
from discotool.store.merge.arriving import Annotator, Arrival, Work
from discotool.store.merge.relations import Relations
from discotool.store.merge.stamped import Stamped
from discotool.store.merge.step import Merge
from discotool.store.merge.texts import Home, Texts
from discotool.store.team import annotators
from discotool.store.team.layers import load_work


def is_own(merge: Merge, arrival: Arrival) -> bool:
    """Whether this is a hand-out, and the file has nobody's work but its annotator's."""
    (me,) = merge.rows(t.annotators, id=merge.annotator)
    names = {
        one.uuid for one in arrival.annotators if one.works and not (arrival.is_feedback and one.name == GOLD)
    }
    return read_setting(merge.connection, BLIND) is not None and names == {me["uuid"]}


def take_project(merge: Merge, texts: Texts, arrival: Arrival, file: str, *, for_reading: bool) -> list[str]:
    """`for_reading` also takes a file's feedback. Returns the names of the texts that are not here."""
    homes, strangers = _homes(texts, arrival, file)
    if strangers and not homes:
        raise DiscotoolError(f"{file} holds none of this project's texts. Import it instead.")
    # Feedback is a part of the gold that it came from, as that was then.
    with_gold = for_reading or not arrival.is_feedback
    # Earlier feedback goes first, so that its gold is not in the way of the new.
    for id_, home in homes.items() if with_gold and arrival.is_feedback else ():
        _take_rulings(merge, arrival.rulings.get(id_, []), home.id, replacing=True)
    for one in arrival.annotators:
        if one.has_worked and (with_gold or one.name != GOLD):
            _take_layer(merge, _made_in(one, arrival.id), homes, file)
    for id_, home in () if arrival.is_feedback else homes.items():
        _take_rulings(merge, arrival.rulings.get(id_, []), home.id, replacing=False)
    if for_reading and arrival.is_feedback:
        take_over(merge, arrival.guidelines)
        _no_longer_blind(merge, {home.id for home in homes.values()})
    return strangers


def _homes(texts: Texts, arrival: Arrival, file: str) -> tuple[dict[int, Home], list[str]]:
    homes, strangers = {}, []
    for id_, text in arrival.texts.items():
        works = [one.works[id_] for one in arrival.annotators if id_ in one.works]
        via, has_work = (
            {row["via"] for work in works for row in work.assignments},
            not all(w.is_empty for w in works),
        )
        if home := texts.home_of(text, file, id_=id_, via=via, has_work=has_work):
            homes[id_] = home
        elif has_work:
            strangers.append(text.name)
    return homes, strangers


def _made_in(one: Annotator, file_id: str) -> Annotator:
    def marked(rows: list[Fields]) -> list[Fields]:
        return [row | {"via": row["via"] or file_id} for row in rows]

    works = {
        id_: replace(
            w, relations=marked(w.relations), reviews=marked(w.reviews), decisions=marked(w.decisions)
        )
        for id_, w in one.works.items()
    }
    return replace(one, works=works)


def _take_layer(merge: Merge, one: Annotator, homes: Mapping[int, Home], file: str) -> None:
    is_copy = bool(one.uuid and merge.rows(t.annotators, uuid=one.uuid))
    who, name = people.of_project(merge, one, file, {id_: home.id for id_, home in homes.items()})
    layers, stamped = people.copies_of(merge, who), Stamped(merge, who, one, homes)
    tally, start = Counter[str](), merge.count
    for id_, home in homes.items():
        work = one.works.get(id_, Work())
        refused, relations = _refusals(merge, home.id, who), Relations(merge, home, layers, tally)
        relations.take(work.relations, is_copy=is_copy)
        stamped.take(work, home, tally)
        _take_assignments(merge, work, {"document_id": home.id, "annotator_id": who})
        if relations.changed and name != GOLD and gold_id(merge.connection):
            _meet_the_gold(
                merge, home.id, name, relations.changed, _refusals(merge, home.id, who) - refused, tally
            )
    stamped.finish()
    if merge.count > start:
        merge.note_edit(who)
    elif tally["older"]:
        merge.warnings.append(f"{file} has older work by {name} than this project, so it changed nothing.")
    merge.tallies[name].update(tally)


def _refusals(merge: Merge, document_id: int, who: int) -> set[Span]:
    query = select(t.decisions.c.signal).filter_by(document_id=document_id, annotator_id=who)
    return set(map(parse_span, merge.connection.scalars(query)))


def _take_assignments(merge: Merge, work: Work, owner: Fields) -> None:
    known = {row["via"] for row in merge.rows(t.assignments, **owner)} if work.assignments else set()
    new = (row for row in work.assignments if row["via"] not in known)
    merge.insert_all(
        t.assignments, [owner | {key: row[key] for key in ("via", "blind", "checks")} for row in new]
    )


def _meet_the_gold(
    merge: Merge, document_id: int, name: str, changed: set[int], refused: set[Span], tally: Counter[str]
) -> None:
    """Compares merged changes with the gold.

    A checker's change reopens a settled case; others are only counted.
    """
    (work,) = load_work(merge.connection, [document_id])
    is_check = name in work.layers and work.layers[name].is_check
    c = t.relations.c
    edited = select(c.id).where(among(c.id, changed), c.lineage != lineage.GIVEN)
    changed = set(merge.connection.scalars(edited))
    added = (one for one in work.gold()[0] if one.author == GOLD and one.id not in work.case_of)
    for case in (*work.cases, *(Case({name: None}, (), True, one) for one in added)):
        own = case.versions.get(name)
        is_new = own.id in changed if own else any(one.relation.place in refused for one in case.every)
        if not (is_new and (case.settled or case.ruling)):
            continue
        against = departs(own, case.gold, work.text)
        if is_check:
            _challenge(merge, work, case, challenged=against)
        tally["challenged" if is_check else "overruled"] += against


def _challenge(merge: Merge, work: DocumentAnnotations, case: Case, *, challenged: bool) -> None:
    uuids = {one.uuid for one in case.every}
    if rows := [row for row in merge.rows(t.rulings, document_id=work.id) if row["uuid"] in uuids]:
        merge.update_all(t.rulings, {row["id"]: {"challenged": challenged} for row in rows})
    elif challenged:
        about = {
            "document_id": work.id,
            "gold_uuid": case.gold and case.gold.uuid,
            "reason": "",
            "challenged": True,
        }
        about["annotator_id"] = annotators.person(merge.connection, merge.annotator)
        merge.insert_all(t.rulings, [about | {"uuid": one.uuid} for one in case.given or case.every])


def _take_rulings(merge: Merge, arriving: list[Fields], document_id: int, *, replacing: bool) -> None:
    """Adds the arriving rulings. One that exists already stays, unless `replacing` earlier feedback."""
    keys, count = ("uuid", "gold_uuid", "reason", "challenged"), merge.count
    here = merge.rows(t.rulings, document_id=document_id) if arriving else []
    if replacing and here:
        wanted = {tuple(one[key] for key in keys) for one in arriving}
        stale = {row["id"]: row for row in here if tuple(row[key] for key in keys) not in wanted}
        gone = {row["gold_uuid"] for row in stale.values()} - {one["gold_uuid"] for one in arriving}
        gold = merge.rows(t.relations, document_id=document_id, annotator_id=gold_id(merge.connection))
        unseen = {"deleted": True, "lineage": lineage.UNSEEN}
        merge.update_all(t.relations, {row["id"]: unseen for row in gold if row["uuid"] in gone})
        merge.update_all(t.rulings, dict.fromkeys(stale))
        here = [row for row in here if row["id"] not in stale]
    ruled = {row["uuid"] for row in here}
    rows = [
        {key: one[key] for key in keys}
        | {"document_id": document_id, "annotator_id": annotator_id(merge.connection, one["by"])}
        for one in arriving
        if one["uuid"] not in ruled
    ]
    merge.insert_all(t.rulings, rows)
    if merge.count > count:
        merge.documents.add(document_id)


def _no_longer_blind(merge: Merge, documents: set[int]) -> None:
    """Gives the file a new id after feedback, so that later work does not count as blind.

    Undo leaves this.
    """
    connection, old, new = merge.connection, read_setting(merge.connection, "id"), new_uuid()
    own = merge.rows(t.assignments, via=old)
    write_setting(connection, FEEDBACK, True)
    if not any(row["blind"] and row["document_id"] in documents for row in own):
        return
    for table in (t.relations, t.reviews, t.decisions):
        connection.execute(table.update().where(table.c.via.is_(None)).values(via=old))
    write_setting(connection, "id", new)
    rows = [
        row | {"id": None, "via": new, "blind": row["blind"] and row["document_id"] not in documents}
        for row in own
    ]
    insert_rows(connection, t.assignments, rows)
