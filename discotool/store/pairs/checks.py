"""The sentences that were drawn at random, to be checked on the way to a goal."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection, Row, func, select

from discotool.corpus.pairs.checks import Label, Noted
from discotool.corpus.pairs.quality import Goal
from discotool.corpus.pairs.risk import Errors
from discotool.store.core import tables as t
from discotool.store.core.rows import insert_rows, visible

_c = t.checks.c


@dataclass(frozen=True, kw_only=True)
class Basis:
    """What the labels of some sentences rest on. A draw notes it, to tell later what has changed."""

    # By language, the model in use. A translation's model counts, as agreement raises a confidence.
    models: Mapping[str, str]
    # Whether those models had read every sentence.
    is_read: bool = True
    # By language, a digest of the standing rules. Earlier releases noted none.
    rules: Mapping[str, str] | None = None
    # The method that links the words, on which projections rest.
    links: str | None = None
    # The latest bulk step that reached the sentences, and the latest step of any kind.
    bulk_step: int = 0
    latest_step: int | None = None
    # The models that were trained after the draw, without this sentence.
    withheld_by: Sequence[str] = ()

    def can_score(self, models: Mapping[str, str]) -> bool:
        """Whether each of these models, by language, is that of the draw or has not learnt the sentence."""
        return all(models.get(tag) in (name, *self.withheld_by) for tag, name in self.models.items())


@dataclass(frozen=True, kw_only=True)
class Drawn:
    pair_id: int
    noted: Noted
    # None for an audit that an earlier release drew.
    basis: Basis | None
    # For a goal's check, `Population.number` at the draw.
    population: int = 0


def drawn(connection: Connection, annotator: int, goal: Goal) -> list[Drawn]:
    """Returns the goal's checks in the order of the draw."""
    return [_to_drawn(row) for row in _rows(connection, annotator, goal)]


def note_withheld(
    connection: Connection, annotator: int, goal: Goal, model: str, *, but: Collection[int]
) -> None:
    """Notes that the model has learnt none of the goal's checks, `but` those that are these pairs."""
    for row in _rows(connection, annotator, goal):
        check = _to_drawn(row)
        if check.basis and check.pair_id not in but:
            basis = replace(check.basis, withheld_by=(*check.basis.withheld_by, model))
            update(connection, row.id, replace(check, basis=basis))


def stale_withheld(connection: Connection) -> list[Drawn]:
    """Returns the checks that were withheld from a retrain, and that the models in use have not read."""
    is_withheld = func.json_array_length(_c.pieces, "$.basis.withheld_by") > 0
    is_stale = select(t.pairs.c.stale).where(t.pairs.c.id == _c.pair_id, visible(t.pairs)).scalar_subquery()
    return [_to_drawn(row) for row in connection.execute(select(t.checks).where(is_stale, is_withheld))]


def add(connection: Connection, annotator: int, goal: Goal, new: Sequence[Drawn]) -> None:
    rows = [
        {
            "annotator_id": annotator,
            "language": goal.language,
            "picked": goal.picked,
            "pair_id": check.pair_id,
            "population": check.population,
            "model": check.basis.models[goal.language] if check.basis else "",
            "words": check.noted.size,
            "pieces": _stored(check.noted, check.basis),
            "wrong": check.noted.expected.wrong,
            "missed": check.noted.expected.missed,
        }
        for check in new
    ]
    insert_rows(connection, t.checks, rows)


def of_pair(connection: Connection, annotator: int, pair_id: int) -> dict[int, tuple[str, Drawn]]:
    """Returns each check that is this pair with its language, by the check's id."""
    query = select(t.checks).filter_by(annotator_id=annotator, pair_id=pair_id)
    return {row.id: (row.language, _to_drawn(row)) for row in connection.execute(query)}


def update(connection: Connection, check_id: int, check: Drawn) -> None:
    connection.execute(
        t.checks.update().filter_by(id=check_id).values(pieces=_stored(check.noted, check.basis))
    )


def _rows(connection: Connection, annotator: int, goal: Goal) -> Sequence[Row[Any]]:
    query = select(t.checks).filter_by(annotator_id=annotator, language=goal.language, picked=goal.picked)
    return connection.execute(query.order_by(_c.id)).all()


def _stored(noted: Noted, basis: Basis | None) -> dict[str, Any]:
    return {"noted": noted.to_json(), "basis": basis and asdict(basis)}


def _to_drawn(row: Row[Any]) -> Drawn:
    if isinstance(row.pieces, dict):
        noted = Noted.from_json(row.pieces["noted"])
        basis = Basis(**row.pieces["basis"])
    else:
        # Earlier releases noted only the pieces and the model.
        labels = tuple(Label(words=((first, end),)) for first, end in row.pieces)
        noted = Noted(labels=labels, size=row.words, expected=Errors(wrong=row.wrong, missed=row.missed))
        basis = Basis(models={row.language: row.model})
    return Drawn(pair_id=row.pair_id, noted=noted, basis=basis, population=row.population)
