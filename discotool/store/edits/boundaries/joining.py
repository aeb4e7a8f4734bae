"""Appends a document to another, and its translations to the other's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.documents import ORIGINS
from discotool.corpus.text.spans import Place
from discotool.store.core import tables as t
from discotool.store.core.rows import to_relation
from discotool.store.documents import documents
from discotool.store.documents.former_texts import FormerTexts
from discotool.store.documents.sequence import later_parts
from discotool.store.edits.boundaries import document_rows, hand_outs, remember_texts, require_free, rows_in
from discotool.store.journal.journal import Journal
from discotool.store.journal.seams import Seam

# A family's documents, by language.
_Family = Mapping[str, Row[Any]]


@dataclass(frozen=True, kw_only=True)
class Joined:
    seams: list[Seam]
    # The text that has moved, both where it is and where an undo puts it.
    places: list[Place]


def join(journal: Journal, first_id: int, second_id: int) -> Joined:
    """The first documents take in the second, which are left empty and hidden."""
    connection = journal.connection
    heads = _family(connection, first_id)
    tails = _family(connection, second_id)
    both = [(heads[language], tail) for language, tail in tails.items() if language in heads]
    require_free(connection, [*heads.values(), *tails.values()])
    _require_same_originals(connection, heads, tails)
    if not both:
        raise DiscotoolError("Only documents in the same language can be joined.")
    for head, tail in both:
        _require_alike(head, tail)
        _require_spans(connection, tail)
    seams = [_seam(connection, head, tail) for head, tail in both]
    remember_texts(connection, [id_ for seam in seams for id_ in (seam.head, seam.tail)])
    places = []
    for seam, (head, tail) in zip(seams, both, strict=True):
        hand_outs.gather(journal, seam, head.name, tail.name)
        _take_over(journal, head, tail)
        places += [(head.id, seam.cut, seam.cut + len(tail.text)), (tail.id, 0, len(tail.text))]
    later = [tail.id for language, tail in tails.items() if language not in heads]
    journal.set_seams(seams, later, apart=False)
    journal.hide([seam.tail for seam in seams], ())
    return Joined(seams=seams, places=places)


def _family(connection: Connection, document_id: int) -> _Family:
    (ids,) = documents.families_of(connection, [document_id])
    family: dict[str, Row[Any]] = {}
    for document in document_rows(connection, ids).values():
        if other := family.get(document.language):
            raise DiscotoolError(
                f"{other.name} and {document.name} are both in {document.language} and go with one text, so "
                "it is not clear which of them to join."
            )
        family[document.language] = document
    return family


def _require_same_originals(connection: Connection, heads: _Family, tails: _Family) -> None:
    pairings = set(documents.all_pairings(connection))
    shared = heads.keys() & tails.keys()
    for source, target in ((source, target) for source in shared for target in shared):
        first = heads[source].id, heads[target].id
        if first in pairings and (tails[target].id, tails[source].id) in pairings:
            raise DiscotoolError(
                f"{heads[source].name} is paired from {source} to {target}, and {tails[source].name} the "
                "other way round, so they cannot be joined."
            )


def _require_alike(head: Row[Any], tail: Row[Any]) -> None:
    if head.split != tail.split:
        raise DiscotoolError(
            f"{head.name} is in the {head.split} split and {tail.name} in the {tail.split} split. Joining "
            "them would move sentences between splits. Move them to one split first."
        )
    for key, value in tail.metadata.items():
        if head.metadata.get(key, value) != value:
            raise DiscotoolError(
                f"{head.name} has {key}={head.metadata[key]} and {tail.name} has {key}={value}, but one "
                "document can keep only one value. Give them the same first."
            )


def _require_spans(connection: Connection, tail: Row[Any]) -> None:
    """A relation without any span has no place that an undo could tell its document by."""
    rows = rows_in(connection, t.relations, tail.id)
    if any(not row["deleted"] and not to_relation(row).place for row in rows):
        raise DiscotoolError(
            f"{tail.name} has a relation with no signal and no argument. Mend or delete it in Talk first."
        )


def _seam(connection: Connection, head: Row[Any], tail: Row[Any]) -> Seam:
    """The second text begins on a new line, unless the two were one text before."""
    was_one = FormerTexts(connection).has_exactly(head.text + tail.text)
    gap = "" if was_one or head.text.endswith("\n") else "\n"
    return Seam(head=head.id, tail=tail.id, cut=len(head.text) + len(gap), gap=gap)


def _take_over(journal: Journal, head: Row[Any], tail: Row[Any]) -> None:
    """Gives the head all that names the tail and has no offsets."""
    connection = journal.connection
    origin = max(head.origin, tail.origin, key=ORIGINS.index)
    journal.update(t.documents, head.id, {"metadata": head.metadata | tail.metadata, "origin": origin})
    journal.update_all(t.documents, {id_: {"name": head.name} for id_ in later_parts(connection, tail)})
    naming = [table.c.document_id for table in (t.sources, t.rulings, t.examples, t.counterparts)]
    for column in (*naming, t.counterparts.c.against_id):
        table = column.table
        ids = connection.scalars(select(table.c.id).where(column == tail.id))
        journal.update_all(table, {id_: {column.name: head.id} for id_ in ids})
