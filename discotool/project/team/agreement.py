"""Agreement between annotators, and a trainee against the gold."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.agreement import FINDINGS, LEVELS, Comparison, alphas, averaged
from discotool.corpus.team.layers import GOLD, DocumentAnnotations, Layer
from discotool.corpus.text.spans import touches
from discotool.project.documents.narrowing import EVERYTHING, Narrowing, groups
from discotool.project.file.annotators import known_name
from discotool.project.file.layers import all_work
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.team.annotators import assignments

AVERAGE = "Average"
HEADERS = ("Annotators", "Measure", "Count", "Agreement", "Kappa", "Alpha", "Exact F1", "Overlap F1")
_KEYS = ("agreement", "kappa", "alpha", "exact", "overlap")


@dataclass(frozen=True)
class Agreement:
    comparisons: list[Comparison]
    # With more than two annotators, each level has Krippendorff's alpha too.
    average: dict[str, dict[str, Any]]
    # For each comparison, how many documents were annotated blind by both, by the first, and by the second.
    blind: list[tuple[int, int, int]]

    def rows(self, names: str, figures: dict[str, dict[str, Any]]) -> list[list[str | int]]:
        return [
            [
                names,
                title,
                figures[name]["n"],
                *("" if figures[name].get(key) is None else f"{figures[name][key]:.3f}" for key in _KEYS),
            ]
            for name, title in (LEVELS | FINDINGS).items()
        ]

    @property
    def table(self) -> list[list[str | int]]:
        each = [row for one in self.comparisons for row in self.rows(" and ".join(one.names), one.figures)]
        return (self.rows(AVERAGE, self.average) if len(self.comparisons) > 1 else []) + each

    @property
    def about(self) -> str:
        return " ".join(
            f"{' and '.join(one.names)} share {counted(len(one.documents), 'document')}, "
            + (
                f"{both:,} blind."
                if first == second == both
                else f"{first:,} blind for {one.names[0]} and {second:,} for {one.names[1]}."
            )
            for one, (both, first, second) in zip(self.comparisons, self.blind, strict=True)
        )

    @property
    def figures(self) -> dict[str, Any]:
        pairs = [
            {
                "annotators": one.names,
                "documents": len(one.documents),
                "blind": both,
                "blind_each": each,
                **one.figures,
            }
            for one, (both, *each) in zip(self.comparisons, self.blind, strict=True)
        ]
        return {**self.average, "pairs": pairs}


class NothingShared(DiscotoolError):
    def __init__(self) -> None:
        super().__init__(
            "Agreement needs two annotators' work on the same text. Hand a text out to another annotator, "
            "and merge their work back."
        )


def agreement(
    project: ProjectFile,
    works: Sequence[DocumentAnnotations],
    names: Sequence[str] = (),
    trainee: str | None = None,
) -> Agreement:
    """Compares the annotators in `names`, or all who worked independently.

    With `trainee`, it compares that annotator with the gold from everybody else's work.
    """
    names, found = [known_name(project, name) for name in names], dict[tuple[str, str], Comparison]()
    trainee = trainee and known_name(project, trainee)
    for work in works:
        if trainee:
            both = trainee in work.layers and len(work.layers) > 1
            layers = [work.layers[trainee], _as_gold(work.without(trainee))] if both else []
        else:
            layers = (
                [work.layers[name] for name in sorted(set(names)) if name in work.layers]
                if names
                else [layer for layer in work.annotators if layer.is_independent]
            )
        for first, second in combinations(layers, 2):
            found.setdefault((first.name, second.name), Comparison((first.name, second.name))).add(
                work, first, second
            )
    if not found:
        raise NothingShared
    comparisons, people = (
        [found[key] for key in sorted(found)],
        sorted({name for key in found for name in key}),
    )
    average = averaged(comparisons)
    for level, alpha in alphas(works, people, with_checkers=bool(names)).items() if len(people) > 2 else ():
        average[level]["alpha"] = alpha
    with project.store.read() as connection:
        blind = assignments(connection)

    def count_blind(one: Comparison, *names: str) -> int:
        return sum(all(blind.get((name, id_)) for name in names if name != GOLD) for id_ in one.documents)

    counts = [
        (
            count_blind(one, *one.names),
            count_blind(one, one.names[0]),
            count_blind(one, trainee or one.names[1]),
        )
        for one in comparisons
    ]
    return Agreement(comparisons, average, counts)


def by_group(
    project: ProjectFile,
    works: Sequence[DocumentAnnotations],
    key: str,
    within: Collection[int] | None,
    names: Sequence[str] = (),
    trainee: str | None = None,
) -> dict[str, Agreement]:
    """Computes the agreement for each value of `key`, skipping values with no doubly annotated document."""
    found = {}
    for value, ids in groups(project, key, within).items():
        with suppress(NothingShared):
            found[value] = agreement(project, [work for work in works if work.id in ids], names, trainee)
    return found


def group_table(key: str, found: Mapping[str, Agreement]) -> tuple[list[str], list[list[str | int]]]:
    """Returns a header and rows, ordered by measure so that the groups can be compared."""
    each = [one.rows(value, one.average) for value, one in found.items()]
    return [key.capitalize(), *HEADERS[1:]], [row for rows in zip(*each, strict=True) for row in rows]


def report(
    project: ProjectFile,
    names: Sequence[str] = (),
    trainee: str | None = None,
    progress: Progress = silent,
    narrowing: Narrowing = EVERYTHING,
    by: str | None = None,
) -> Report:
    from tabulate import tabulate

    works = all_work(project, progress, within := narrowing.ids(project))
    found = agreement(project, works, names, trainee)
    header, rows, figures = list(HEADERS), found.table, found.figures
    if by:
        apart = by_group(project, works, by, within, names, trainee)
        header, rows = group_table(by, apart)
        figures["groups"] = {value: one.figures for value, one in apart.items()}
    return Report(f"{tabulate(rows, header, disable_numparse=True)}\n\n{found.about}", figures)


def _as_gold(work: DocumentAnnotations) -> Layer:
    """Returns the gold as a layer.

    Sentences with an open dispute have no gold, so they count as unreviewed.
    """
    versions, disputes = work.gold()
    open_ = [version.relation.anchor for case in disputes for version in case.given]
    reviews = {
        (r.start, r.end): r for layer in work.layers.values() for r in layer.reviews if r.status.curated
    }
    kept = [
        reviews[extent]
        for extent in sorted(reviews, key=lambda e: e[1])
        if not any(touches(extent, at) for at in open_)
    ]
    return Layer(GOLD, versions, kept)
