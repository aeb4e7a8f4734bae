"""Agreement between annotators, and a trainee against the gold."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.figures import LEAST_CASES
from discotool.corpus.progress import Progress, silent
from discotool.corpus.team.agreement import (
    MEASURES,
    STATISTICS,
    Alpha,
    Comparison,
    Measure,
    Values,
    Votes,
    averaged,
    count_sentences,
    measures,
)
from discotool.corpus.team.layers import GOLD, DocumentAnnotations, Layer
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import touches
from discotool.project.documents.narrowing import EVERYTHING, Narrowing, groups
from discotool.project.file.annotators import known_name
from discotool.project.file.layers import annotated_ids, each_document
from discotool.project.file.opening import ProjectFile
from discotool.project.reports import Report, counted
from discotool.store.core.rows import sentences_at
from discotool.store.team.annotators import assignments, count_authors
from discotool.store.team.assignments import primed

AVERAGE = "Average"
HEADERS = ("Annotators", "Measure", "Count", "Sentences", *STATISTICS.values())

Row = list[str | int]


class BlindDocuments(NamedTuple):
    """How many of a comparison's documents were annotated blind, and by whom."""

    both: int
    first: int
    second: int


@dataclass(frozen=True, kw_only=True)
class Agreement:
    comparisons: list[Comparison]
    # By level. It is empty unless there are more than two annotators.
    alpha: dict[str, Alpha]
    # For each of the comparisons.
    blind: list[BlindDocuments]
    # The compared documents in which an annotator's model had learned from other people's labels.
    primed: int = 0

    @cached_property
    def overall(self) -> list[Measure]:
        """The figures to show or publish: those of the only pair of annotators, or the pairs' average."""
        return measures(self.comparisons, self.alpha)

    @property
    def sentences(self) -> int:
        """How many different sentences were compared."""
        return count_sentences(self.comparisons)

    @property
    def average(self) -> dict[str, Values]:
        """The bare numbers behind `overall`, for programs."""
        average = {measure: averaged(self.comparisons, measure) for measure in MEASURES}
        for level, alpha in self.alpha.items():
            average[level]["alpha"] = alpha.value
        return average

    def rows(self, heading: str) -> list[Row]:
        """Returns the overall figures as rows under `HEADERS`, each starting with `heading`."""
        return [_row(heading, measure) for measure in self.overall]

    @property
    def table(self) -> list[Row]:
        rows = self.rows(AVERAGE) if len(self.comparisons) > 1 else []
        for comparison in self.comparisons:
            rows += [_row(" and ".join(comparison.names), measure) for measure in measures([comparison], {})]
        return rows

    @property
    def about(self) -> str:
        """A sentence for each pair of annotators, which says what was compared."""
        sentences = list(map(_about, self.comparisons, self.blind))
        if len(self.comparisons) > 1:
            sentences.append(f"The average is over the pairs with at least {LEAST_CASES} cases.")
        return " ".join([*sentences, *self.caveats])

    @property
    def caveats(self) -> list[str]:
        if not self.primed:
            return []
        return [
            f"In {counted(self.primed, 'document')}, an annotator had the suggestions of a model that had "
            "learned from other people's labels there. That raises agreement."
        ]

    @property
    def figures(self) -> dict[str, Any]:
        """What `--json` prints."""
        pairs = [
            {
                "annotators": comparison.names,
                "documents": len(comparison.documents),
                "sentences": len(comparison.sentences),
                "blind": blind.both,
                "blind_each": [blind.first, blind.second],
                **comparison.values,
            }
            for comparison, blind in zip(self.comparisons, self.blind, strict=True)
        ]
        return {**self.average, "sentences": self.sentences, "primed": self.primed, "pairs": pairs}


class NothingShared(DiscotoolError):
    def __init__(self) -> None:
        super().__init__(
            "Agreement needs two annotators' work on the same text. Hand a text out to another annotator, "
            "and merge their work back."
        )


def agreement(
    project: ProjectFile,
    documents: Iterable[DocumentAnnotations],
    names: Sequence[str] = (),
    trainee: str | None = None,
) -> Agreement:
    """Compares the annotators in `names`, or all who worked independently.

    With `trainee`, it compares that annotator with the gold from everybody else's work.
    """
    return _Comparer(project, names, trainee).agreement(documents)


class _Comparer:
    """Compares the same annotators on any documents. What holds for all of those is read once."""

    def __init__(self, project: ProjectFile, names: Sequence[str], trainee: str | None) -> None:
        self._project = project
        self._names = [known_name(project, name) for name in names]
        self._trainee = trainee and known_name(project, trainee)
        with project.store.read() as connection:
            self._is_blind = assignments(connection)
            self._primed = primed(connection)
            self._may_need_alpha = not trainee and (len(names) or count_authors(connection)) > 2

    def agreement(self, documents: Iterable[DocumentAnnotations]) -> Agreement:
        found: dict[tuple[str, str], Comparison] = {}
        votes = Votes()
        for document in documents:
            layers = _layers_to_compare(document, self._names, self._trainee)
            if len(layers) < 2:
                continue
            if self._may_need_alpha:
                votes.add(layers)
            outline = _outline(self._project, document)
            for first, second in combinations(layers, 2):
                pair = first.name, second.name
                found.setdefault(pair, Comparison(pair)).add(document.id, outline, first, second)
        if not found:
            raise NothingShared
        comparisons = [found[pair] for pair in sorted(found)]
        people = {name for pair in found for name in pair}
        annotated = {(name, id_) for found in comparisons for name in found.names for id_ in found.documents}
        return Agreement(
            comparisons=comparisons,
            alpha=votes.alphas if len(people) > 2 else {},
            blind=[_count_blind(comparison, self._is_blind) for comparison in comparisons],
            primed=len({id_ for _, id_ in annotated & self._primed}),
        )


def by_group(
    project: ProjectFile,
    documents: Iterable[DocumentAnnotations],
    key: str,
    within: Collection[int] | None,
    names: Sequence[str] = (),
    trainee: str | None = None,
) -> dict[str, Agreement]:
    """Computes the agreement for each value of `key`, skipping values with no doubly annotated document."""
    comparer = _Comparer(project, names, trainee)
    by_id = {document.id: document for document in documents}
    found = {}
    for value, ids in groups(project, key, within).items():
        with suppress(NothingShared):
            found[value] = comparer.agreement(by_id[id_] for id_ in sorted(ids) if id_ in by_id)
    return found


def group_table(key: str, found: Mapping[str, Agreement]) -> tuple[list[str], list[Row]]:
    """Returns a header and rows, ordered by measure so that the groups can be compared."""
    each = [group.rows(value) for value, group in found.items()]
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

    within = narrowing.ids(project)
    documents: Iterable[DocumentAnnotations] = each_document(
        project, annotated_ids(project, within), progress
    )
    if by:
        documents = list(documents)
    found = agreement(project, documents, names, trainee)
    header = list(HEADERS)
    rows = found.table
    figures = found.figures
    if by:
        apart = by_group(project, documents, by, within, names, trainee)
        header, rows = group_table(by, apart)
        figures["groups"] = {value: group.figures for value, group in apart.items()}
    return Report(f"{tabulate(rows, header, disable_numparse=True)}\n\n{found.about}", figures)


def _layers_to_compare(
    document: DocumentAnnotations, names: Sequence[str], trainee: str | None
) -> list[Layer]:
    if trainee:
        if trainee not in document.layers or len(document.layers) < 2:
            return []
        return [document.layers[trainee], _as_gold(document.without(trainee))]
    if names:
        return [document.layers[name] for name in sorted(set(names)) if name in document.layers]
    return [layer for layer in document.annotators if layer.is_independent]


def _as_gold(document: DocumentAnnotations) -> Layer:
    """Returns the gold as a layer.

    Sentences with an open dispute have no gold, so they count as unreviewed.
    """
    versions, disputes = document.gold()
    disputed = [version.relation.anchor for case in disputes for version in case.given]
    reviews = {
        (review.start, review.end): review
        for layer in document.layers.values()
        for review in layer.reviews
        if review.status.curated
    }
    kept = [review for extent, review in reviews.items() if not any(touches(extent, at) for at in disputed)]
    return Layer(GOLD, versions=versions, reviews=sorted(kept, key=lambda review: review.end))


def _outline(project: ProjectFile, document: DocumentAnnotations) -> Outline:
    with project.store.read() as connection:
        sentences = sentences_at(connection, (document.id, 0, len(document.text)))
    return Outline(document.text, document.language, sentences)


def _count_blind(comparison: Comparison, is_blind: Mapping[tuple[str, int], bool]) -> BlindDocuments:
    """Counts the blind documents. The gold is nobody's own work, so against it only the trainee counts."""
    blind = [
        {id_ for id_ in comparison.documents if is_blind.get((name, id_))}
        for name in comparison.names
        if name != GOLD
    ]
    first = blind[0]
    second = blind[-1]
    return BlindDocuments(both=len(first & second), first=len(first), second=len(second))


def _about(comparison: Comparison, blind: BlindDocuments) -> str:
    first, second = comparison.names
    if not comparison.documents:
        return f"{first} and {second} have not worked on the same sentences yet."
    if blind.first == blind.second == blind.both:
        how = f"{blind.both:,} annotated blind"
    else:
        how = f"{blind.first:,} blind for {first} and {blind.second:,} for {second}"
    extent = f"{len(comparison.sentences):,} of the {counted(comparison.all_sentences, 'sentence')}"
    documents = counted(len(comparison.documents), "document")
    return f"{first} and {second} were compared on {extent} of {documents} ({how})."


def _row(heading: str, measure: Measure) -> Row:
    cells = dict.fromkeys(STATISTICS, "")
    for statistic, figure in measure.figures.items():
        cells[statistic] = figure.number
        if figure.is_known and figure.scope.cases != measure.cases:
            cells[statistic] += f" on {counted(figure.scope.cases, figure.scope.unit)}"
    return [heading, measure.title, measure.cases, measure.sentences, *cells.values()]
