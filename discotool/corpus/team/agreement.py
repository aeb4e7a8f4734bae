"""How far annotators agree. docs/team.md says what is counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import fsum
from statistics import fmean
from typing import Any, NamedTuple

from discotool.corpus.figures import LEAST_CASES, Figure, Scope
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import reviews_by_sentence
from discotool.corpus.relations.senses import at_level
from discotool.corpus.team.grouping import grouped
from discotool.corpus.team.layers import Layer
from discotool.corpus.team.matching import match, same_span
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Piece, Span, is_punctuation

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
MEASURES = LEVELS | FINDINGS
STATISTICS = {
    "agreement": "Agreement",
    "kappa": "Kappa",
    "alpha": "Alpha",
    "exact": "Exact F1",
    "overlap": "Overlap F1",
}
_UNITS = {"connectives": "connective", "arguments": "argument"}

# One measure as `--json` gives it: the count `n`, and the value of each statistic that applies.
Values = dict[str, Any]
# What the versions of one case say at one level. A version that has no label yet has None.
Labels = tuple[str | None, ...]


@dataclass(frozen=True, kw_only=True)
class Measure:
    """The figures on one of `MEASURES`."""

    title: str
    # What the figures were measured on. Only alpha counts its cases in another way, as its scope says.
    cases: int
    sentences: int
    # By the keys of `STATISTICS`.
    figures: dict[str, Figure]


class Alpha(NamedTuple):
    value: float | None
    cases: int


@dataclass
class Finding:
    """How far two annotators found the same spans. Each of the two sides' spans is counted."""

    # A span and its match are one case.
    cases: int = 0
    spans: int = 0
    exact: int = 0
    overlap: float = 0

    def add_match(self, *, is_exact: bool, overlap: float) -> None:
        self.cases += 1
        self.spans += 2
        self.overlap += 2 * overlap
        if is_exact:
            self.exact += 2

    def add_miss(self) -> None:
        self.cases += 1
        self.spans += 1

    @property
    def values(self) -> Values:
        if not self.spans:
            return {"n": 0, "exact": None, "overlap": None}
        return {"n": self.spans, "exact": self.exact / self.spans, "overlap": self.overlap / self.spans}


def _labels(relations: Iterable[Relation]) -> Mapping[str, Labels]:
    """Returns, for each level, the label of each of the relations."""
    return _labels_of(tuple((relation.type, relation.senses) for relation in relations))


# Most cases have one of a few hundred combinations.
@lru_cache(maxsize=4096)
def _labels_of(opinions: tuple[tuple[str | None, tuple[str, ...]], ...]) -> Mapping[str, Labels]:
    types, senses = zip(*opinions, strict=True)
    return {level: types if level == "type" else _senses_at(senses, int(level[-1])) for level in LEVELS}


def _senses_at(opinions: Sequence[Sequence[str]], depth: int) -> Labels:
    """Returns one sense for each opinion. One with several senses gets the one that most opinions share."""
    given = [dict.fromkeys(at_level(sense, depth) for sense in senses) for senses in opinions]
    votes = Counter(sense for senses in given for sense in senses)
    shared = sorted((sense for sense in votes if votes[sense] > 1), key=lambda sense: (-votes[sense], sense))
    return tuple(next((sense for sense in (*shared, *senses) if sense in senses), None) for senses in given)


@dataclass
class Comparison:
    """Two annotators' work side by side, over any number of documents."""

    names: tuple[str, str]
    # The documents in which anything was compared, and how many sentences they have in all.
    documents: list[int] = field(default_factory=list)
    all_sentences: int = 0
    # The sentences that both reviewed or that hold a counted relation, each as its document and index.
    sentences: set[tuple[int, int]] = field(default_factory=set)
    # By level, then by the two labels: each case's document and its two relations' ids.
    confusion: dict[str, dict[tuple[str, str], list[tuple[int, int, int]]]] = field(
        default_factory=lambda: {level: defaultdict(list) for level in LEVELS}
    )
    found: dict[str, Finding] = field(default_factory=lambda: {name: Finding() for name in FINDINGS})

    def add(self, document_id: int, outline: Outline, first: Layer, second: Layer) -> None:
        pairs = match(first.relations, second.relations, by_one_argument=True)
        counted = []
        for i, j in pairs:
            left = first.versions[i]
            right = second.versions[j]
            for level, (left_label, right_label) in _labels((left.relation, right.relation)).items():
                if left_label and right_label:
                    self.confusion[level][left_label, right_label].append((document_id, left.id, right.id))
            self._compare_spans(left.relation, right.relation, outline)
            counted += [left.relation, right.relation]
        missed = _missed(first, {i for i, _ in pairs}, by=second)
        missed += _missed(second, {j for _, j in pairs}, by=first)
        for relation in missed:
            self.found["relations"].add_miss()
            if relation.signal:
                self.found["connectives"].add_miss()
        compared = _reviewed(first, outline) & _reviewed(second, outline)
        compared |= {outline.sentence_index(relation.anchor[0]) for relation in counted + missed}
        if compared:
            self.documents.append(document_id)
            self.all_sentences += len(outline.sentences)
            self.sentences |= {(document_id, index) for index in compared}

    @cached_property
    def values(self) -> dict[str, Values]:
        """The bare numbers, by the keys of `MEASURES`."""
        by_level = {level: _kappa(cells) for level, cells in self.confusion.items()}
        return by_level | {name: finding.values for name, finding in self.found.items()}

    def cases(self, measure: str) -> int:
        return self.found[measure].cases if measure in FINDINGS else self.values[measure]["n"]

    def _compare_spans(self, left: Relation, right: Relation, outline: Outline) -> None:
        text = outline.text
        self.found["relations"].add_match(is_exact=_same_place(left, right, text), overlap=1)
        if left.signal and right.signal:
            is_exact = same_span(left.signal, right.signal, text)
            self.found["connectives"].add_match(is_exact=is_exact, overlap=1)
        elif left.signal or right.signal:
            self.found["connectives"].add_miss()
        for first, second in ((left.arg1, right.arg1), (left.arg2, right.arg2)):
            if first and second:
                is_exact = same_span(first, second, text)
                overlap = 1 if is_exact else _word_f1(first, second, outline)
                self.found["arguments"].add_match(is_exact=is_exact, overlap=overlap)


def averaged(comparisons: Sequence[Comparison], measure: str) -> Values:
    """Returns a measure's bare numbers. Each pair of annotators weighs the same, and the counts add up."""
    pairs = [comparison.values[measure] for comparison in _to_average(comparisons, measure)]
    if not pairs:
        return dict(comparisons[0].values[measure])
    average = {statistic: fmean(values[statistic] for values in pairs) for statistic in pairs[0]}
    return average | {"n": sum(values["n"] for values in pairs)}


def measures(comparisons: Sequence[Comparison], alpha: Mapping[str, Alpha]) -> list[Measure]:
    """Returns the figures of one comparison, or the average of several, each with its scope."""
    found = []
    for measure, title in MEASURES.items():
        pairs = _to_average(comparisons, measure)
        cases = sum(pair.cases(measure) for pair in pairs)
        sentences = count_sentences(pairs or comparisons)
        unit = "pairwise comparison" if len(pairs) > 1 else _UNITS.get(measure, "relation")
        # The same few cases do not become many by being compared for several pairs.
        is_known = any(pair.cases(measure) >= LEAST_CASES for pair in pairs)
        figures = {
            statistic: _figure(statistic, value if is_known else None, cases, unit, sentences)
            for statistic, value in averaged(comparisons, measure).items()
            if statistic in STATISTICS
        }
        if measure in alpha:
            figures["alpha"] = _figure(
                "alpha", alpha[measure].value, alpha[measure].cases, "relation", count_sentences(comparisons)
            )
        found.append(Measure(title=title, cases=cases, sentences=sentences, figures=figures))
    return found


def count_sentences(comparisons: Iterable[Comparison]) -> int:
    """Returns how many different sentences were compared."""
    return len({sentence for comparison in comparisons for sentence in comparison.sentences})


class Votes:
    """Collects the labels of the cases that two or more layers have, for Krippendorff's alpha."""

    def __init__(self) -> None:
        self._cases: dict[str, Counter[Labels]] = {level: Counter() for level in LEVELS}

    def add(self, layers: Sequence[Layer]) -> None:
        """Adds the layers of one document."""
        for group in grouped([layer.versions for layer in layers]):
            for level, labels in _labels(version.relation for version in group.versions.values()).items():
                self._cases[level][labels] += 1

    @property
    def alphas(self) -> dict[str, Alpha]:
        """Alpha at each level."""
        return {level: _nominal_alpha(cases) for level, cases in self._cases.items()}


def _to_average(comparisons: Sequence[Comparison], measure: str) -> list[Comparison]:
    """Returns the pairs that have enough cases. If none has, it returns those that have any."""
    enough = [comparison for comparison in comparisons if comparison.cases(measure) >= LEAST_CASES]
    return enough or [comparison for comparison in comparisons if comparison.cases(measure)]


def _figure(statistic: str, value: float | None, cases: int, unit: str, sentences: int) -> Figure:
    where = "1 sentence" if sentences == 1 else f"{sentences:,} sentences"
    scope = Scope(cases=cases, unit=unit, sentences=where)
    return Figure(name=STATISTICS[statistic], value=value, scope=scope, decimals=3)


def _missed(layer: Layer, matched: set[int], *, by: Layer) -> list[Relation]:
    """Returns the layer's unmatched relations at the places where the other annotator has looked."""
    unmatched = (relation for index, relation in enumerate(layer.relations) if index not in matched)
    return [relation for relation in unmatched if by.has_looked_for(relation)]


def _reviewed(layer: Layer, outline: Outline) -> set[int]:
    reviews = reviews_by_sentence(outline.sentences, layer.reviews)
    return {index for index, review in enumerate(reviews) if review.status.curated}


def _word_f1(first: Span, second: Span, outline: Outline) -> float:
    """Returns the share of the two spans' words that lie in both. Punctuation is not counted."""
    left = _words(first, outline)
    right = _words(second, outline)
    return 2 * len(left & right) / max(1, len(left) + len(right))


def _words(span: Span, outline: Outline) -> set[Piece]:
    words = (word for piece in span for word in outline.words_in(piece))
    return {(start, end) for start, end in words if not is_punctuation(outline.text[start:end])}


def _nominal_alpha(cases: Mapping[Labels, int]) -> Alpha:
    """Returns alpha over the cases with two or more labels. `cases` says how many have each combination."""
    overall: Counter[str] = Counter()
    observed = []
    counted = 0
    for labels, count in cases.items():
        votes = Counter(filter(None, labels))
        if votes.total() > 1:
            overall.update({label: count * number for label, number in votes.items()})
            observed.append(count * _disagreement(votes) * votes.total())
            counted += count
    if not counted:
        return Alpha(None, 0)
    # With one label alone in use, alpha would be 0 over 0.
    if len(overall) == 1:
        return Alpha(1.0, counted)
    return Alpha(1 - fsum(observed) / overall.total() / _disagreement(overall), counted)


def _disagreement(votes: Counter[str]) -> float:
    """Returns the chance that two of the votes differ."""
    total = votes.total()
    return sum(count * (total - count) for count in votes.values()) / (total * (total - 1))


def _kappa(cells: Mapping[tuple[str, str], Sequence[object]]) -> Values:
    """Returns Cohen's kappa. It is worked out here, since importing scikit-learn takes over a second."""
    left: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for (left_label, right_label), cases in cells.items():
        left[left_label] += len(cases)
        right[right_label] += len(cases)
    total = left.total()
    if not total:
        return {"n": 0, "agreement": None, "kappa": None}
    agreed = sum(len(cells.get((label, label), ())) for label in left)
    by_chance = sum(left[label] * right[label] for label in left) / total
    # With one label alone in use, kappa would be 0 over 0.
    kappa = 1.0 if agreed == total else (agreed - by_chance) / (total - by_chance)
    return {"n": total, "agreement": agreed / total, "kappa": kappa}


def _same_place(first: Relation, second: Relation, text: str) -> bool:
    """Whether the signals are the same, and the arguments too if both relations have them."""
    if not same_span(first.signal, second.signal, text):
        return False
    if not (first.arg1 and first.arg2 and second.arg1 and second.arg2):
        return True
    return all(same_span(a, b, text) for a, b in zip(first.arguments, second.arguments, strict=True))
