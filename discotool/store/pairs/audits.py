"""The random samples that were drawn to be checked."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, pairwise
from typing import Any

from sqlalchemy import Connection, Row, select

from discotool.corpus.pairs.checks import Label, Noted
from discotool.corpus.relations.reviews import Status
from discotool.store.core import tables as t
from discotool.store.core.rows import inserted, visible
from discotool.store.core.settings import read_setting, write_setting
from discotool.store.pairs.checks import Basis, Drawn

# The start of the names of their lists in the queue.
LIST_PREFIX = "Audit "
CHECKED = ", checked"


@dataclass(frozen=True, kw_only=True)
class Sample:
    subset: str
    language: str
    population: int
    seed: int
    sample: list[Drawn]
    # Whose labels were drawn, and a pair for each sentence that they were drawn from. Earlier releases noted
    # neither.
    annotator: int | None = None
    drawn_from: frozenset[int] | None = None
    # Format 2 did not note which sentences were reviewed before the draw.
    knows_earlier_reviews: bool = True


def add_sample(connection: Connection, sample: Sample) -> int:
    fields = {key: getattr(sample, key) for key in ("subset", "language", "population", "seed")}
    number = inserted(connection, t.audits, fields | {"sample": _stored(sample.sample)})
    basis = sample.sample[0].basis
    about = {
        "basis": basis and asdict(basis),
        "annotator": sample.annotator,
        "drawn from": _packed(sample.drawn_from or ()),
    }
    write_setting(connection, _about_key(number), about)
    return number


def update_sample(connection: Connection, number: int, sample: Sequence[Drawn]) -> None:
    connection.execute(t.audits.update().filter_by(id=number).values(sample=_stored(sample)))


def samples(connection: Connection) -> dict[int, Sample]:
    """Returns the samples by number, newest first."""
    rows = connection.execute(select(t.audits).order_by(t.audits.c.id.desc())).all()
    return {row.id: _to_sample(connection, row) for row in rows}


def waiting_for(connection: Connection, pair_id: int) -> dict[int, tuple[str, list[Drawn]]]:
    """Returns the language and the checks of each audit in which this pair is waiting, by its number."""
    names = set(connection.scalars(select(t.picks.c.name).filter_by(pair_id=pair_id)))
    numbers = [id_ for id_ in connection.scalars(select(t.audits.c.id)) if f"{LIST_PREFIX}{id_}" in names]
    rows = connection.execute(select(t.audits).where(t.audits.c.id.in_(numbers))).all()
    return {row.id: (row.language, _to_checks(row, None)) for row in rows}


def languages_by_list(connection: Connection) -> dict[str, str]:
    """Returns each audit's language, by the name of the list in which its pairs wait."""
    rows = connection.execute(select(t.audits.c.id, t.audits.c.language))
    return {f"{LIST_PREFIX}{row.id}": row.language for row in rows}


def audited_pairs(connection: Connection) -> set[int]:
    return {pair_id for sample in connection.scalars(select(t.audits.c.sample)) for pair_id, *_ in sample}


def checked_pairs(connection: Connection, number: int) -> set[int]:
    query = select(t.picks.c.pair_id).where(t.picks.c.name == f"{LIST_PREFIX}{number}{CHECKED}")
    return set(connection.scalars(query))


def sentences_of_pairs(connection: Connection, language: str) -> dict[int, tuple[int, int]]:
    """Returns the document and the start of each pair's side in that language, by the pair's id.

    A sentence with two translations is the side of two pairs.
    """
    c = t.risks.c
    query = select(c.pair_id, c.document_id, c.start).join(t.pairs).where(visible(t.pairs))
    rows = connection.execute(query.where(c.language == language))
    return {row.pair_id: (row.document_id, row.start) for row in rows}


def _about_key(number: int) -> str:
    return f"audit {number}"


def _stored(sample: Sequence[Drawn]) -> list[Any]:
    return [[check.pair_id, check.noted.to_json()] for check in sample]


def _to_sample(connection: Connection, row: Row[Any]) -> Sample:
    about = read_setting(connection, _about_key(row.id))
    basis = Basis(**about["basis"]) if about else None
    return Sample(
        subset=row.subset,
        language=row.language,
        population=row.population,
        seed=row.seed,
        sample=_to_checks(row, basis),
        annotator=about["annotator"] if about else None,
        drawn_from=_unpacked(about["drawn from"]) if about else None,
        knows_earlier_reviews=bool(about) or all(len(stored) > 2 for stored in row.sample),
    )


def _to_checks(row: Row[Any], basis: Basis | None) -> list[Drawn]:
    return [Drawn(pair_id=id_, noted=_to_noted(*stored), basis=basis) for id_, *stored in row.sample]


def _to_noted(stored: Any, was_reviewed: bool = False) -> Noted:
    if isinstance(stored, dict):
        return Noted.from_json(stored)
    # Earlier releases noted only each connective's words and sense.
    labels = tuple(Label(words=tuple(map(tuple, words)), sense=sense) for words, sense in stored)
    return Noted(labels=labels, status=Status.REVIEWED if was_reviewed else Status.UNSEEN)


def _packed(ids: Collection[int]) -> str:
    """Returns the gaps between the ids, compressed, since there may be 200,000."""
    gaps = " ".join(str(later - earlier) for earlier, later in pairwise([0, *sorted(ids)]))
    return b64encode(zlib.compress(gaps.encode())).decode()


def _unpacked(packed: str) -> frozenset[int]:
    return frozenset(accumulate(map(int, zlib.decompress(b64decode(packed)).split())))
