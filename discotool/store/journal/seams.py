"""Moves the end of a text into an empty document, or back, with every row that has offsets into it.

An undo computes the opposite move, so it also takes along the model output that came later.
"""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, Table, bindparam, select

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.team.tasks import Assignment
from discotool.corpus.text.cuts import Shift
from discotool.store.core import tables as t
from discotool.store.core.rows import Fields, among, text_fields, to_relation
from discotool.store.documents.documents import texts
from discotool.store.documents.search_copies import store_search_copy
from discotool.store.journal import remapping
from discotool.store.team.assignments import load_assignments

# The name under which the journal logs a break and a join.
SEAMS = "seams"


@dataclass(frozen=True, kw_only=True)
class Seam:
    """Where two documents of one language meet. While they are joined, `head` has all and `tail` is empty."""

    head: int
    tail: int
    # Where the tail begins in the joined text.
    cut: int
    # What only the joined text has between the two.
    gap: str = ""


def state(seams: Sequence[Seam], later: Sequence[int], *, apart: bool) -> Fields:
    """Returns what the journal logs. `later` are the translations that only the tails have."""
    return {"seams": list(map(asdict, seams)), "later": list(later), "apart": apart}


def open_hand_out(connection: Connection, ids: Collection[int]) -> Assignment | None:
    """Returns one of the hand-outs of these documents that is neither finished nor withdrawn."""
    handed = select(t.assignments.c.document_id).where(among(t.assignments.c.document_id, ids))
    found = load_assignments(connection, documents=set(connection.scalars(handed)))
    return next((assignment for assignment in found if assignment.is_open), None)


def apply(connection: Connection, wanted: Fields, *, is_replay: bool) -> None:
    """Breaks or joins the documents, as a `state` says."""
    seams = [Seam(**fields) for fields in wanted["seams"]]
    ids = [id_ for seam in seams for id_ in (seam.head, seam.tail)]
    # A hand-out is no step, so it is still out when an undo or a redo comes here.
    if is_replay and (out := open_hand_out(connection, ids)):
        raise DiscotoolError(
            f"{out.document} has since been handed out to {out.annotator}, so it must keep its boundaries. "
            "Break or join it again once that work is back."
        )
    later = [*wanted["later"], *(seam.tail for seam in seams)]
    if wanted["apart"]:
        for seam in seams:
            _break(connection, seam)
        _turn_decisions(connection, later, {seam.head: seam.tail for seam in seams})
    else:
        _turn_decisions(connection, later, {seam.tail: seam.head for seam in seams})
        for seam in seams:
            _join(connection, seam)


def outer_edges(table: Table, row: Fields) -> tuple[int, int]:
    """Returns the first and the last offset of a row. Those of a relation include its arguments."""
    edges = [row["start"], row["end"]]
    if table in (t.relations, t.suggestions):
        edges += [edge for span in to_relation(row).spans.values() for piece in span for edge in piece]
    return min(edges), max(edges)


def _break(connection: Connection, seam: Seam) -> None:
    text = texts(connection, [seam.head])[seam.head]
    _set_text(connection, seam.head, text[: seam.cut - len(seam.gap)])
    _set_text(connection, seam.tail, text[seam.cut :])
    _move_rows(connection, seam.head, seam.tail, first=seam.cut, shift=Shift(-seam.cut))


def _join(connection: Connection, seam: Seam) -> None:
    both = texts(connection, [seam.head, seam.tail])
    _set_text(connection, seam.head, both[seam.head] + seam.gap + both[seam.tail])
    _set_text(connection, seam.tail, "")
    _move_rows(connection, seam.tail, seam.head, first=0, shift=Shift(seam.cut))


def _set_text(connection: Connection, document_id: int, text: str) -> None:
    connection.execute(t.documents.update().filter_by(id=document_id).values(text_fields(text)))
    store_search_copy(connection, document_id, text)


def _turn_decisions(connection: Connection, later: Sequence[int], successors: dict[int, int]) -> None:
    """Makes each “no counterpart” in the `later` documents face the one that holds its translation."""
    c = t.decisions.c
    for old, new in successors.items():
        facing = t.decisions.update().where(among(c.document_id, later), c.against_id == old)
        connection.execute(facing.values(against_id=new))


def _move_rows(connection: Connection, source: int, target: int, *, first: int, shift: Shift) -> None:
    """Moves the rows that begin at `first` or later.

    A deleted relation or a hidden pair that crosses `first` stays as it is, so it fits again after a join.
    """
    pair_ids: set[int] = set()

    def side_of(pair: Fields) -> str:
        return "source" if pair["source_id"] == source else "target"

    def is_moved(table: Table, row: Fields) -> bool:
        if table is t.pairs:
            return row[f"{side_of(row)}_start"] >= first
        if "pair_id" in row:
            return row["pair_id"] in pair_ids
        return outer_edges(table, row)[0] >= first

    for table, moved in remapping.shifted_rows(connection, source, shift, is_moved):
        key = table.primary_key.columns[0]
        values = []
        for row, offsets in moved:
            owner = {"document_id": target} if "document_id" in row else {}
            if table is t.pairs:
                pair_ids.add(row["id"])
                owner = {name: row[name] for name in ("source_id", "target_id")}
                owner[f"{side_of(row)}_id"] = target
            values.append(offsets | owner | {"row": row[key.name]})
        if values:
            connection.execute(table.update().where(key == bindparam("row")), values)
