"""How far annotators agree. docs/team.md says what is counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import at_level
from discotool.corpus.team.layers import DocumentAnnotations, Layer
from discotool.corpus.team.matching import match, same_span
from discotool.corpus.text.spans import Span, overlaps

LEVELS = {
    "type": "Relation type",
    "sense1": "Sense, level 1",
    "sense2": "Sense, level 2",
    "sense3": "Sense, level 3",
}
FINDINGS = {
    "relations": "Finding relations",
    "connectives": "Finding connectives",
    "arguments": "Finding arguments",
}


def labels(relations: Sequence[Relation], level: str) -> list[str | None]:
    """Each relation's label at `level`, or None if it has none yet.

    A relation with several senses gets the one that most of `relations` share.
    """
    if level == "type":
        return [relation.type for relation in relations]
    depth = int(level[-1])
    if all(len(relation.senses) == 1 for relation in relations):
        return [at_level(relation.senses[0], depth) for relation in relations]
    own = [dict.fromkeys(at_level(sense, depth) for sense in relation.senses) for relation in relations]
    votes = Counter(sense for senses in own for sense in senses)
    shared = sorted((sense for sense in votes if votes[sense] > 1), key=lambda sense: (-votes[sense], sense))
    return [next((sense for sense in (*shared, *senses) if sense in senses), None) for senses in own]


@dataclass
class Comparison:
    """Two annotators' work side by side, over any number of documents."""

    names: tuple[str, str]
    documents: list[int] = field(default_factory=list)
    # By level, then by the two labels: each case's document and its two relations' ids.
    confusion: dict[str, dict[tuple[str, str], list[tuple[int, int, int]]]] = field(
        default_factory=lambda: {level: defaultdict(list) for level in LEVELS}
    )
    # By finding, how many there are on both sides together, and how many of those match in each way.
    found: dict[str, Counter[str]] = field(default_factory=lambda: {name: Counter() for name in FINDINGS})

    def add(self, work: DocumentAnnotations, first: Layer, second: Layer) -> None:
        self.documents.append(work.id)
        relations = first.relations, second.relations
        pairs = match(*relations)
        for i, j in pairs:
            both, case = (
                (relations[0][i], relations[1][j]),
                (work.id, first.versions[i].id, second.versions[j].id),
            )
            for level, cells in self.confusion.items():
                left, right = labels(both, level)
                if left and right:
                    cells[left, right].append(case)
            self.found["relations"].update(all=2, overlap=2, exact=2 * _same_place(*both, work.text))
            self._count("connectives", both[0].signal, both[1].signal, work.text)
            for spans in ((both[0].arg1, both[1].arg1), (both[0].arg2, both[1].arg2)):
                if all(spans):
                    self._count("arguments", *spans, work.text)
        for side, other in enumerate((second, first)):
            matched = {pair[side] for pair in pairs}
            for index, relation in enumerate(relations[side]):
                if index not in matched and other.has_looked_for(relation):
                    self.found["relations"]["all"] += 1
                    self.found["connectives"]["all"] += bool(relation.signal)

    @cached_property
    def figures(self) -> dict[str, dict[str, Any]]:
        return {level: _kappa(cells) for level, cells in self.confusion.items()} | {
            name: {
                "n": own["all"],
                **{way: own[way] / own["all"] if own["all"] else None for way in ("exact", "overlap")},
            }
            for name, own in self.found.items()
        }

    def _count(self, finding: str, first: Span, second: Span, text: str) -> None:
        own = self.found[finding]
        own["all"] += bool(first) + bool(second)
        if first and second:
            own["exact"] += 2 * same_span(first, second, text)
            own["overlap"] += 2 * (first == second or overlaps(first, second))


def averaged(comparisons: Sequence[Comparison]) -> dict[str, dict[str, Any]]:
    """Each pair of annotators weighs the same, and the counts add up."""
    result: dict[str, dict[str, Any]] = {}
    for name, first in comparisons[0].figures.items():
        own = [one.figures[name] for one in comparisons if one.figures[name]["n"]]
        result[name] = {key: sum(one[key] for one in own) / len(own) if own else None for key in first}
        result[name]["n"] = sum(one["n"] for one in own)
    return result


def alphas(
    works: Iterable[DocumentAnnotations], names: Sequence[str], *, with_checkers: bool
) -> dict[str, float | None]:
    """Krippendorff's alpha at each level, over the cases that two or more of `names` labelled."""
    by_level: dict[str, list[Counter[str]]] = {level: [] for level in LEVELS}
    cases = (
        (case, own)
        for work in works
        for own in [{layer.name for layer in work.annotators if layer.is_check and not with_checkers}]
        for case in work.cases
    )
    for case, checkers in cases:
        given = [one for one in case.given if one.author in names and one.author not in checkers]
        for level, labelled in by_level.items():
            votes = Counter(filter(None, labels([version.relation for version in given], level)))
            if votes.total() > 1:
                labelled.append(votes)
    return {level: _nominal_alpha(labelled) if labelled else None for level, labelled in by_level.items()}


def _nominal_alpha(cases: Sequence[Counter[str]]) -> float:
    """Each case counts the labels that it was given, which are two or more."""
    overall: Counter[str] = Counter()
    observed = 0.0
    for votes in cases:
        overall.update(votes)
        observed += _disagreement(votes) * votes.total()
    # With one label alone in use, alpha would be 0 over 0.
    if len(overall) == 1:
        return 1.0
    return 1 - observed / overall.total() / _disagreement(overall)


def _disagreement(votes: Counter[str]) -> float:
    """The chance that two of the votes differ."""
    total = votes.total()
    return sum(count * (total - count) for count in votes.values()) / (total * (total - 1))


def _kappa(cells: Mapping[tuple[str, str], Sequence[object]]) -> dict[str, Any]:
    from sklearn.metrics import cohen_kappa_score

    sizes = list(map(len, cells.values()))
    if not sizes:
        return {"n": 0, "agreement": None, "kappa": None}
    share = sum(len(own) for (left, right), own in cells.items() if left == right) / sum(sizes)
    # With one label alone in use, kappa would be 0 over 0.
    kappa = 1.0 if share == 1 else float(cohen_kappa_score(*zip(*cells, strict=True), sample_weight=sizes))
    return {"n": sum(sizes), "agreement": share, "kappa": kappa}


def _same_place(first: Relation, second: Relation, text: str) -> bool:
    arguments = (
        zip(first.arguments, second.arguments, strict=True)
        if first.arg1 and first.arg2 and second.arg1 and second.arg2
        else ()
    )
    return same_span(first.signal, second.signal, text) and all(same_span(a, b, text) for a, b in arguments)
