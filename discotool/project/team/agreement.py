"""Agreement between annotators, and a trainee against the gold."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.agreement import FINDINGS, LEVELS, Comparison, alphas, averaged
from discotool.corpus.team.layers import GOLD, DocumentAnnotations, Layer
from discotool.corpus.text.spans import touches
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.project.team.annotators import known_name
from discotool.project.team.works import all_work
from discotool.store.team.annotators import assignments

AVERAGE = "Average"
HEADERS = ("Annotators", "Measure", "Count", "Agreement", "Kappa", "Alpha", "Exact F1", "Overlap F1")
_KEYS = ("agreement", "kappa", "alpha", "exact", "overlap")


@dataclass(frozen=True)
class Agreement:
    comparisons: list[Comparison]
    # With more than two annotators, each level has Krippendorff's alpha too.
    average: dict[str, dict[str, Any]]
    # For each comparison, how many of its documents both annotated blind.
    blind: list[int]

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
            f"{' and '.join(one.names)} share {counted(len(one.documents), 'document')}, {blind:,} blind."
            for one, blind in zip(self.comparisons, self.blind, strict=True)
        )


def agreement(
    project: ProjectFile,
    works: Sequence[DocumentAnnotations],
    names: Sequence[str] = (),
    trainee: str | None = None,
) -> Agreement:
    """Between `names`, or everybody. A `trainee` is compared with the gold that the others' work gives."""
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
                else work.annotators
            )
        for first, second in combinations(layers, 2):
            found.setdefault((first.name, second.name), Comparison((first.name, second.name))).add(
                work, first, second
            )
    if not found:
        raise DiscotoolError(
            "Agreement needs two annotators' work on one text. Hand a text out, and merge it back."
        )
    comparisons, people = (
        [found[key] for key in sorted(found)],
        sorted({name for key in found for name in key}),
    )
    average = averaged(comparisons)
    for level, alpha in alphas(works, people).items() if len(people) > 2 else ():
        average[level]["alpha"] = alpha
    with project.store.read() as connection:
        blind = assignments(connection)
    return Agreement(
        comparisons,
        average,
        [
            sum(all(blind.get((name, id_)) for name in one.names if name != GOLD) for id_ in one.documents)
            for one in comparisons
        ],
    )


def report(
    project: ProjectFile, names: Sequence[str] = (), trainee: str | None = None, progress: Progress = silent
) -> Report:
    from tabulate import tabulate

    found = agreement(project, all_work(project, progress), names, trainee)
    pairs = [
        {"annotators": one.names, "documents": len(one.documents), "blind": blind, **one.figures}
        for one, blind in zip(found.comparisons, found.blind, strict=True)
    ]
    table = tabulate(found.table, HEADERS, disable_numparse=True)
    return Report(f"{table}\n\n{found.about}", {**found.average, "pairs": pairs})


def _as_gold(work: DocumentAnnotations) -> Layer:
    """Where the others are in dispute there is no gold yet, so those sentences count as unreviewed."""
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
