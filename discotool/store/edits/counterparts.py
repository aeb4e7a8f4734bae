"""Changes the links between relations, through the journal."""

from collections.abc import Collection

from sqlalchemy import or_, select

from discotool.corpus.relations.counterparts import Member
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import overlaps, parse_span
from discotool.store.core import tables as t
from discotool.store.core.rows import gold_id, rows_at
from discotool.store.journal.journal import Journal
from discotool.store.team.layers import load_annotations


def confirm_link(
    journal: Journal, document_id: int, member: Member, against_id: int, counterpart: Member | None
) -> None:
    """Stores that `counterpart`, or none, translates `member`. It replaces the earlier links of both."""
    uuid = _lasting_uuid(journal, document_id, member)
    other_uuid = counterpart and _lasting_uuid(journal, against_id, counterpart)
    _forget(journal, (document_id, against_id), list(filter(None, (uuid, other_uuid))))
    link = {"document_id": document_id, "uuid": uuid, "against_id": against_id, "other_uuid": other_uuid}
    journal.insert(t.counterparts, link | {"confirmed": True})


def link_to_source(journal: Journal, relation_id: int, source_id: int) -> None:
    """Links a relation to the one that it was carried from."""
    c = t.relations.c
    carried, source = (
        journal.connection.execute(select(c.document_id, c.uuid).filter_by(id=id_)).one()
        for id_ in (relation_id, source_id)
    )
    link = {"document_id": carried.document_id, "uuid": carried.uuid, "against_id": source.document_id}
    journal.insert(t.counterparts, link | {"other_uuid": source.uuid, "confirmed": False})


def yield_to_word_link(journal: Journal, pair_id: int, link: Link) -> None:
    """Deletes the stored links of two connectives that a person is joining by a word link."""
    c = t.pairs.c
    source_id, target_id = journal.connection.execute(
        select(c.source_id, c.target_id).filter_by(id=pair_id)
    ).one()
    sides = []
    for document_id, word in zip((source_id, target_id), link, strict=True):
        rows = rows_at(journal.connection, t.relations, (document_id, *word), journal.annotator)
        sides.append([row.uuid for row in rows if overlaps(parse_span(row.signal), (word,))])
    if all(sides):
        _forget(journal, (source_id, target_id), sides[0] + sides[1])


def _forget(journal: Journal, documents: tuple[int, int], uuids: Collection[str]) -> None:
    c = t.counterparts.c
    query = select(c.id).where(
        c.annotator_id == journal.annotator,
        c.document_id.in_(documents),
        c.against_id.in_(documents),
        or_(c.uuid.in_(uuids), c.other_uuid.in_(uuids)),
    )
    journal.update_all(t.counterparts, dict.fromkeys(journal.connection.scalars(query)))


def _lasting_uuid(journal: Journal, document_id: int, member: Member) -> str:
    """In the gold, returns the uuid of an annotator's version, since each ruling makes a new gold copy."""
    if journal.annotator != gold_id(journal.connection):
        return member.uuid
    (document,) = load_annotations(journal.connection, [document_id])
    case = document.case_of.get(member.id or 0)
    return case.given[0].uuid if case and case.given else member.uuid
