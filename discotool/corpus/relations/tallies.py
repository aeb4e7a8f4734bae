"""Summary tables of a corpus, of the kind that papers report."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import regex

from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, RELATION_TYPES, Relation
from discotool.corpus.relations.senses import at_level, short_name
from discotool.corpus.text.spans import Span, span_text
from discotool.corpus.text.spelling import lower_case

_HAN_SPACE = regex.compile(r"(?<=\p{Han}) | (?=\p{Han})")
WITHIN, ACROSS, NO_ARGUMENTS = "Within a sentence", "Across sentences", "Without arguments"
_MOST_CHARTED = 6


@dataclass(frozen=True)
class AnnotatedText:
    text: str
    sentence_starts: Sequence[int]
    relations: Sequence[Relation]
    # Gives the name that a connective is counted under, with its variants.
    head_of: Callable[[str], str] = str


@dataclass(frozen=True)
class Tally:
    header: Sequence[str]
    rows: list[list[str | int]]
    # The titles of the columns that a chart shows, as parts of one bar or as bars of their own.
    charted: Sequence[str]
    stacked: bool = True
    # Whether the last row sums up the others.
    has_total: bool = False
    # Whether a chart shows each count as a share of the total in the last row.
    in_shares: bool = False
    # What each count counts, by the numbers of its row and column.
    cases: Mapping[tuple[int, int], Sequence[Any]] = field(default_factory=dict)
    # Sentences to show above the table.
    notes: Sequence[str] = ()


def types(documents: Iterable[AnnotatedText]) -> Tally:
    counts = Counter(
        (relation.type or "unknown", _reach(relation, document))
        for document in documents
        for relation in document.relations
    )
    kinds = dict.fromkeys([*RELATION_TYPES, *(kind for kind, _ in counts)])
    reaches = [WITHIN, ACROSS]
    if any(reach == NO_ARGUMENTS for _, reach in counts):
        reaches.append(NO_ARGUMENTS)
    table = {kind: [counts[kind, reach] for reach in reaches] for kind in kinds}
    table["Total"] = list(map(sum, zip(*table.values(), strict=True)))
    rows: list[list[str | int]] = [
        [kind, *by_reach, *_with_share(sum(by_reach), counts.total())]
        for kind, by_reach in table.items()
        if any(by_reach)
    ]
    return Tally(["Type", *reaches, "Total", "Share"], rows, reaches, has_total=True)


def senses(documents: Iterable[AnnotatedText], level: int) -> Tally:
    """Tabulates the senses at `level`. A relation with several senses counts once under each."""
    counts: dict[str, Counter[str]] = {EXPLICIT: Counter(), IMPLICIT: Counter(), "": Counter()}
    given = Counter(
        (relation.type, relation.senses) for document in documents for relation in document.relations
    )
    for (kind, its_senses), count in given.items():
        counts[kind if kind in counts else ""].update(
            dict.fromkeys((at_level(sense, level) for sense in its_senses), count)
        )
    rows: list[list[str | int]] = []
    for sense, whole in (every := sum(counts.values(), Counter[str]())).most_common():
        cells = (
            cell
            for kind in (EXPLICIT, IMPLICIT)
            for cell in _with_share(counts[kind][sense], counts[kind].total())
        )
        rows.append([sense, *cells, counts[""][sense], *_with_share(whole, every.total())])
    header = ["Sense", EXPLICIT, "Of explicit", IMPLICIT, "Of implicit", "Other", "Total", "Share"]
    return Tally(header, rows, (EXPLICIT, IMPLICIT), stacked=False)


def connectives(documents: Iterable[AnnotatedText]) -> Tally:
    explicit, altlex = Counter[str](), Counter[str]()
    senses_of: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for relation in (relation for relation in document.relations if relation.is_connective):
            name = connective_name(relation.signal, document.text, document.head_of)
            (altlex if relation.is_altlex else explicit)[name] += 1
            senses_of[name].update({short_name(at_level(sense, 2)) for sense in relation.senses})
    whole = explicit.total() + altlex.total()
    rows: list[list[str | int]] = [
        [name, explicit[name], altlex[name], share(count, whole), commonest(senses_of[name])]
        for name, count in (explicit + altlex).most_common()
    ]
    return Tally(["Connective", EXPLICIT, "AltLex", "Share", "Senses"], rows, (EXPLICIT, "AltLex"))


def compared(groups: Mapping[str, Sequence[AnnotatedText]], level: int) -> Tally:
    """Tabulates each group's types (`level` 0) or senses, with their shares of the group's relations."""
    counts = {name: Counter[str]() for name in groups}
    sizes = Counter[str]()
    for name, documents in groups.items():
        for relation in (relation for document in documents for relation in document.relations):
            if level:
                counts[name].update({at_level(sense, level) for sense in relation.senses})
            else:
                counts[name][relation.type or "unknown"] += 1
            sizes[name] += 1
    rows: list[list[str | int]] = [
        [label, *(cell for name in sizes for cell in _with_share(counts[name][label], sizes[name]))]
        for label, _ in sum(counts.values(), Counter[str]()).most_common()
    ]
    if rows:
        rows.append(["Relations", *(cell for size in sizes.values() for cell in (size, ""))])
    header = ["Sense" if level else "Type", *(title for name in sizes for title in (name, "Share"))]
    return Tally(header, rows, list(sizes)[:_MOST_CHARTED], stacked=False, has_total=True, in_shares=True)


def connective_name(signal: Span, text: str, head_of: Callable[[str], str]) -> str:
    """Returns the connective's head in lower case, without any spaces between Chinese words."""
    return _HAN_SPACE.sub("", " ".join(lower_case(head_of(span_text(signal, text))).split()))


def _reach(relation: Relation, document: AnnotatedText) -> str:
    if not (relation.arg1 and relation.arg2):
        return NO_ARGUMENTS
    earlier, later = relation.arguments
    start, end = earlier[0][0], max(earlier[-1][1], later[-1][1])
    # An argument may begin with the full stop or the space that ends the sentence before.
    while start < min(end, len(document.text)) and not document.text[start].isalnum():
        start += 1
    first, last = (bisect_right(document.sentence_starts, at) for at in (start, end - 1))
    return WITHIN if first >= last else ACROSS


def share(count: int, whole: int) -> str:
    return f"{count / whole:.1%}" if whole else ""


def _with_share(count: int, whole: int) -> tuple[int, str]:
    return count, share(count, whole)


def commonest(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common(6))
