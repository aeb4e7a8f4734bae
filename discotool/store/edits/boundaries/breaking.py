"""Breaks a document and its translations at a sentence."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.text.cuts import carried_cuts, is_torn
from discotool.corpus.text.shortening import shortened
from discotool.corpus.text.spans import Place, span_text, trimmed
from discotool.store.core import tables as t
from discotool.store.core.rows import annotator_names, inserted, text_fields, to_relation, visible
from discotool.store.documents import documents
from discotool.store.documents.sequence import later_parts
from discotool.store.edits.boundaries import (
    copy_of,
    document_rows,
    hand_outs,
    remember_texts,
    require_free,
    rows_in,
)
from discotool.store.journal.journal import Journal
from discotool.store.journal.seams import Seam, outer_edges

_PART = re.compile(r"_part\d+$")
_QUOTED = 24


@dataclass(frozen=True, kw_only=True)
class Broken:
    # That of the document that was asked for comes first.
    seams: list[Seam]
    # The text that has moved, both where it is and where an undo puts it.
    places: list[Place]
    # How many rejected gaps and imported suggestions lay across the break, and were dropped.
    dropped: int


def break_at(journal: Journal, document_id: int, offset: int) -> Broken:
    """Moves the text from the sentence that starts at `offset` into new documents."""
    connection = journal.connection
    (ids,) = documents.families_of(connection, [document_id])
    family = document_rows(connection, ids)
    require_free(connection, family.values())
    cuts = _cuts(connection, family, document_id, offset)
    heads = [family[id_] for id_, cut in cuts.items() if 0 < cut < len(family[id_].text)]
    dropped = 0
    for head in heads:
        _require_no_relation_across(connection, head, cuts[head.id])
        dropped += _drop_across(journal, head.id, cuts[head.id])
        _divide_across(journal, head, cuts[head.id])
    remember_texts(connection, [head.id for head in heads])
    seams = [Seam(head=head.id, tail=_add_tail(journal, head), cut=cuts[head.id]) for head in heads]
    later = [id_ for id_, cut in cuts.items() if not cut]
    journal.set_seams(seams, later, apart=True)
    _move_links(journal, seams, later)
    places = []
    for seam in seams:
        text = family[seam.head].text
        _move_rulings_and_examples(journal, seam, text)
        hand_outs.share(journal, seam)
        places += [(seam.head, seam.cut, len(text)), (seam.tail, 0, len(text) - seam.cut)]
    return Broken(seams=seams, places=places, dropped=dropped)


def _cuts(
    connection: Connection, family: Mapping[int, Row[Any]], document_id: int, offset: int
) -> dict[int, int]:
    pairs = documents.translated_places(connection, family)
    lengths = {id_: len(document.text) for id_, document in family.items()}
    cuts = carried_cuts(document_id, offset, pairs, lengths)
    for pair in pairs:
        if is_torn(pair, cuts):
            languages = " and ".join(family[id_].language for id_, _, _ in pair)
            id_, start, end = pair[0]
            raise DiscotoolError(
                f"The break would go through a row of {languages}: "
                f"“{shortened(family[id_].text[start:end], _QUOTED)}”. Split that row in Talk first, or "
                "break the document at another row."
            )
    return cuts


def _require_no_relation_across(connection: Connection, head: Row[Any], cut: int) -> None:
    for row in rows_in(connection, t.relations, head.id):
        start, end = outer_edges(t.relations, row)
        if start < cut < end and not row["deleted"]:
            relation = to_relation(row)
            words = shortened(span_text(relation.signal or (relation.anchor,), head.text), _QUOTED)
            raise DiscotoolError(
                f"{annotator_names(connection)[row['annotator_id']]} has a relation across this break, at "
                f"“{words}” in {head.name}. Change or delete it in Talk first, or break the document at "
                "another row."
            )


def _drop_across(journal: Journal, document_id: int, cut: int) -> int:
    """Drops the rejected gaps and the suggestions that cross the cut, since no relation can be there."""
    dropped = 0
    for table in (t.decisions, t.suggestions):
        for row in rows_in(journal.connection, table, document_id):
            start, end = outer_edges(table, row)
            if start < cut < end:
                journal.delete(table, row["id"])
                dropped += 1
    return dropped


def _divide_across(journal: Journal, head: Row[Any], cut: int) -> None:
    """Makes two of each review and subtitle that crosses the cut."""
    for table in (t.reviews, t.cues):
        for row in rows_in(journal.connection, table, head.id):
            if row["start"] < cut < row["end"]:
                journal.delete(table, row["id"])
                pieces = trimmed((row["start"], cut), head.text), (cut, row["end"])
                journal.insert_all(table, [copy_of(row, start=a, end=b) for a, b in pieces if a < b])


def _add_tail(journal: Journal, head: Row[Any]) -> int:
    """Adds an empty document that is like `head`, but for its name, and returns its id."""
    connection = journal.connection
    name = _unused_name(connection, head)
    journal.update_all(t.documents, {id_: {"name": name} for id_ in later_parts(connection, head)})
    paths = connection.scalar(select(t.imports.c.paths).filter_by(id=head.import_id))
    import_id = inserted(connection, t.imports, {"paths": paths, "touched": time.time()})
    fields = copy_of(head._asdict(), name=name, import_id=import_id) | text_fields("")
    id_ = inserted(connection, t.documents, fields)
    inserted(connection, t.folded_texts, {"document_id": id_, "text": ""})
    journal.reveal(import_id)
    return id_


def _unused_name(connection: Connection, head: Row[Any]) -> str:
    query = select(t.documents.c.name).filter_by(language=head.language).where(visible(t.documents))
    taken = set(connection.scalars(query))
    names = (f"{_PART.sub('', head.name)}_part{number}" for number in count(2))
    return next(name for name in names if name not in taken)


def _relations_of(connection: Connection, document_id: int) -> dict[str, bool]:
    """Returns the uuids of the document's relations, each with whether anybody still has it."""
    rows = sorted(rows_in(connection, t.relations, document_id), key=lambda row: not row["deleted"])
    return {row["uuid"]: not row["deleted"] for row in rows}


def _move_links(journal: Journal, seams: list[Seam], later: list[int]) -> None:
    """Moves each link between relations to the documents that hold those relations after the break."""
    connection = journal.connection
    tails = {seam.head: seam.tail for seam in seams}
    relations = {id_: _relations_of(connection, id_) for id_ in (*tails, *tails.values(), *later)}
    earlier = {uuid for id_ in tails for uuid, is_live in relations[id_].items() if is_live}
    moved = {uuid: is_live for id_ in (*tails.values(), *later) for uuid, is_live in relations[id_].items()}
    changes = {}
    for id_ in (*tails, *later):
        for link in rows_in(connection, t.counterparts, id_):
            ends = link["uuid"], link["other_uuid"]
            if any(uuid in earlier and uuid not in moved for uuid in ends) and any(map(moved.get, ends)):
                raise DiscotoolError(
                    "A relation before this break is linked to a counterpart after it. Change that link in "
                    "Talk first, or break the document at another row."
                )
            if link["uuid"] in moved:
                columns = "document_id", "against_id"
                changes[link["id"]] = {column: tails.get(link[column], link[column]) for column in columns}
    journal.update_all(t.counterparts, changes)


def _move_rulings_and_examples(journal: Journal, seam: Seam, text: str) -> None:
    connection = journal.connection
    to_tail = {"document_id": seam.tail}
    moved = _relations_of(connection, seam.tail)
    rulings = rows_in(connection, t.rulings, seam.head)
    journal.update_all(t.rulings, {row["id"]: to_tail for row in rulings if row["uuid"] in moved})
    examples = rows_in(connection, t.examples, seam.head)
    journal.update_all(
        t.examples, {row["id"]: to_tail for row in examples if text.find(row["text"]) >= seam.cut}
    )
