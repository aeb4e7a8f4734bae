"""The random samples that were drawn to be checked."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import Connection, select

from discotool.store import tables as t
from discotool.store.rows import inserted


@dataclass(frozen=True)
class Sample:
    subset: str
    language: str
    population: int
    seed: int
    # Each a pair's id, and its connectives as word ranges with a sense.
    sample: list[Any]


def add_sample(connection: Connection, sample: Sample) -> int:
    return inserted(connection, t.audits, asdict(sample))


def samples(connection: Connection) -> dict[int, Sample]:
    """By number, newest first."""
    return {
        row[0]: Sample(*row[1:])
        for row in connection.execute(select(t.audits).order_by(t.audits.c.id.desc()))
    }
