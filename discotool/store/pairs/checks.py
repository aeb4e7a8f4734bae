"""The sentences that were drawn at random, to be checked on the way to a goal."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields

from sqlalchemy import Connection, select

from discotool.corpus.pairs.quality import Goal
from discotool.store.core import tables as t
from discotool.store.core.rows import insert_rows

_c = t.checks.c


@dataclass(frozen=True)
class Drawn:
    """A sentence as it was when it was drawn."""

    pair_id: int
    population: int
    model: str
    words: int
    pieces: list[list[int]]
    wrong: float
    missed: float


def drawn(connection: Connection, annotator: int, goal: Goal) -> list[Drawn]:
    """In the order of the draw."""
    own = _c.annotator_id == annotator, _c.language == goal.language, _c.picked == goal.picked
    query = select(*(_c[field.name] for field in fields(Drawn))).where(*own).order_by(_c.id)
    return [Drawn(*row) for row in connection.execute(query)]


def add(connection: Connection, annotator: int, goal: Goal, new: Sequence[Drawn]) -> None:
    about = {"annotator_id": annotator, "language": goal.language, "picked": goal.picked}
    insert_rows(connection, t.checks, [about | asdict(one) for one in new])
