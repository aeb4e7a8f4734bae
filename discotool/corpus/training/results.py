"""An experiment's table, and the figures that go in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from discotool.corpus.relations.senses import at_level


@dataclass(frozen=True)
class Measure:
    """A share from 0 to 1, over one or more seeds."""

    mean: float
    deviation: float | None

    @classmethod
    def of(cls, values: Sequence[float]) -> "Measure":
        return cls(fmean(values), stdev(values) if len(values) > 1 else None)

    def __str__(self) -> str:
        return f"{self.mean * 100:.1f}" + ("" if self.deviation is None else f" ± {self.deviation * 100:.1f}")


Cell = str | int | Measure


@dataclass(frozen=True)
class Results:
    caption: str
    # Each column's key for programs, and its title.
    columns: dict[str, str]
    rows: list[list[Cell]]

    @property
    def shown(self) -> list[list[str]]:
        """Returns the table as text, with the header as its first row."""
        body = ([f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in self.rows)
        return [list(self.columns.values()), *body]

    @property
    def records(self) -> list[dict[str, Any]]:
        """Returns the rows for programs. A measure becomes two fields, KEY and KEY_sd."""
        records: list[dict[str, Any]] = [{} for _ in self.rows]
        for record, row in zip(records, self.rows, strict=True):
            for key, cell in zip(self.columns, row, strict=True):
                record |= (
                    {key: cell.mean, f"{key}_sd": cell.deviation}
                    if isinstance(cell, Measure)
                    else {key: cell}
                )
        return records


def sense_figures(cases: Sequence[tuple[Sequence[str], str]], level: int) -> tuple[float, float]:
    """Returns accuracy and macro F1, from each relation's gold senses and the predicted one.

    Any of several gold senses counts. Macro F1 is over the classes that occur in the gold.
    """
    from sklearn.metrics import accuracy_score, f1_score

    gold, found = [], []
    for senses, predicted in cases:
        if right := [at_level(sense, level) for sense in senses if sense.count(".") >= level - 1]:
            found.append(at_level(predicted, level))
            gold.append(found[-1] if found[-1] in right else right[0])
    if not gold:
        return 0.0, 0.0
    macro = f1_score(gold, found, labels=sorted(set(gold)), average="macro", zero_division=0)
    return float(accuracy_score(gold, found)), float(macro)
