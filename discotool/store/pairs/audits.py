"""The random samples that were drawn to be checked."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, select

from discotool.store.core import tables as t
from discotool.store.core.rows import inserted

# The start of the names of their lists in the queue.
LIST_PREFIX = "Audit "
CHECKED = ", checked"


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


def audited_pairs(connection: Connection) -> set[int]:
    return {one[0] for drawn in samples(connection).values() for one in drawn.sample}


def checked_pairs(connection: Connection, number: int) -> set[int]:
    query = select(t.picks.c.pair_id).where(t.picks.c.name == f"{LIST_PREFIX}{number}{CHECKED}")
    return set(connection.scalars(query))
