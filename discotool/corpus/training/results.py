"""An experiment's table, and the figures that go in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any

from discotool.corpus.figures import Figure, Scope
from discotool.corpus.relations.senses import at_level


@dataclass(frozen=True)
class Measure:
    """A share from 0 to 1, over one or more seeds."""

    mean: float
    deviation: float | None
    scope: Scope

    @classmethod
    def of(cls, values: Sequence[float], scope: Scope) -> "Measure":
        return cls(fmean(values), stdev(values) if len(values) > 1 else None, scope)

    def figure(self, name: str = "") -> Figure:
        return Figure(name=name, value=100 * self.mean, scope=self.scope)

    def __str__(self) -> str:
        """Returns the text for a table that gives the scope in the same row."""
        figure = self.figure()
        if self.deviation is None or not figure.is_known:
            return figure.number
        return f"{figure.number} ± {100 * self.deviation:.1f}"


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
        """Returns the rows for programs.

        A measure becomes two fields, KEY and KEY_sd, which are numbers even from too few cases. So each row
        also has its `scope`, and `too_few` says whether a measure in it should not be quoted.
        """
        records = []
        for row in self.rows:
            record: dict[str, Any] = {}
            for key, cell in zip(self.columns, row, strict=True):
                if isinstance(cell, Measure):
                    record |= {key: cell.mean, f"{key}_sd": cell.deviation}
                else:
                    record[key] = cell
            figures = [cell.figure() for cell in row if isinstance(cell, Measure)]
            record["scope"] = str(figures[0].scope)
            record["too_few"] = not all(figure.is_known for figure in figures)
            records.append(record)
        return records

    def column(self, key: str) -> list[Any]:
        index = list(self.columns).index(key)
        return [row[index] for row in self.rows]


def reaches(sense: str, level: int) -> bool:
    """Returns whether the sense is specific enough to be scored at that level."""
    return sense.count(".") >= level - 1


def sense_figures(cases: Sequence[tuple[Sequence[str], str]], level: int) -> tuple[float, float]:
    """Returns accuracy and macro F1, from each relation's gold senses and the predicted one.

    Any of several gold senses counts. Macro F1 is over the classes that occur in the gold.
    """
    from sklearn.metrics import accuracy_score, f1_score

    gold, found = [], []
    for senses, predicted in cases:
        if right := [at_level(sense, level) for sense in senses if reaches(sense, level)]:
            found.append(at_level(predicted, level))
            gold.append(found[-1] if found[-1] in right else right[0])
    if not gold:
        return 0.0, 0.0
    macro = f1_score(gold, found, labels=sorted(set(gold)), average="macro", zero_division=0)
    return float(accuracy_score(gold, found)), float(macro)
