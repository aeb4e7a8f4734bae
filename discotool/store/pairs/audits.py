"""The random samples that were drawn to be checked."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, select

from discotool.store.core import tables as t
from discotool.store.core.journal import Journal
from discotool.store.core.rows import among, inserted

# The start of the names of their lists in the queue.
LIST_PREFIX = "Audit "
_CHECKED = ", checked"


@dataclass(frozen=True)
class Sample:
    subset: str
    language: str
    population: int
    seed: int
    # Each a pair's id, its connectives as word ranges with a sense, and whether it was reviewed already.
    # Format 2 did not note the last.
    sample: list[Any]


def add_sample(connection: Connection, sample: Sample) -> int:
    return inserted(connection, t.audits, asdict(sample))


def samples(connection: Connection) -> dict[int, Sample]:
    """By number, newest first."""
    return {
        row[0]: Sample(*row[1:])
        for row in connection.execute(select(t.audits).order_by(t.audits.c.id.desc()))
    }


def note_checked(journal: Journal, pair_id: int) -> None:
    """Moves the pair from each audit's list to that audit's list of checked pairs."""
    c = t.picks.c
    waiting = c.pair_id == pair_id, c.name.startswith(LIST_PREFIX), ~c.name.endswith(_CHECKED)
    for row in journal.connection.execute(select(c.id, c.name).where(*waiting)).all():
        journal.update(t.picks, row.id, {"name": row.name + _CHECKED})


def carry_lists(journal: Journal, successors: Mapping[int, int]) -> None:
    """Replaces queue rows that are going by their successors, in lists and audits."""
    c = t.picks.c
    rows = (
        journal.connection.execute(select(t.picks).where(among(c.pair_id, successors))).all()
        if successors
        else ()
    )
    journal.update_all(t.picks, {row.id: {"pair_id": successors[row.pair_id]} for row in rows})
    for number, drawn in samples(journal.connection).items() if rows else ():
        journal.update(
            t.audits, number, {"sample": [[successors.get(id_, id_), *rest] for id_, *rest in drawn.sample]}
        )


def audited_pairs(connection: Connection) -> set[int]:
    return {one[0] for drawn in samples(connection).values() for one in drawn.sample}


def checked_pairs(connection: Connection, number: int) -> set[int]:
    query = select(t.picks.c.pair_id).where(t.picks.c.name == f"{LIST_PREFIX}{number}{_CHECKED}")
    return set(connection.scalars(query))
