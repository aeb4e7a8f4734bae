"""Finds which of two annotators' relations are about the same thing. docs/team.md gives the rules."""

from collections import defaultdict
from collections.abc import Sequence

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.spans import Span, overlaps


def match(left: Sequence[Relation], right: Sequence[Relation]) -> list[tuple[int, int]]:
    """Returns the indices of matching relations as pairs. Each relation is in at most one pair."""
    free = defaultdict(list)
    for j, relation in enumerate(right):
        free[content(relation)].append(j)
    pairs, unmatched = [], []
    for i, relation in enumerate(left):
        if same := free.get(content(relation)):
            pairs.append((i, same.pop(0)))
        else:
            unmatched.append(i)
    others = [j for own in free.values() for j in own]
    scored = [(score, i, j) for i in unmatched for j in others if (score := _likeness(left[i], right[j]))]
    taken: tuple[set[int], set[int]] = set(), set()
    for _, i, j in sorted(scored, key=lambda one: one[0], reverse=True):
        if i not in taken[0] and j not in taken[1]:
            pairs.append((i, j))
            taken[0].add(i)
            taken[1].add(j)
    return pairs


def content(relation: Relation) -> tuple[object, ...]:
    return relation.type, relation.signal, relation.arg1, relation.arg2, relation.senses


def core(span: Span, text: str) -> Span:
    """Trims the spaces and punctuation at the span's edges, which do not count as disagreement."""
    pieces: list[tuple[int, int]] = []
    for start, end in span:
        letters = [at for at in range(start, min(end, len(text))) if text[at].isalnum()]
        if letters and pieces and not any(map(str.isalnum, text[pieces[-1][1] : letters[0]])):
            pieces[-1] = pieces[-1][0], letters[-1] + 1
        elif letters:
            pieces.append((letters[0], letters[-1] + 1))
    return tuple(pieces) or span


def same_span(first: Span, second: Span, text: str) -> bool:
    return first == second or core(first, text) == core(second, text)


def _likeness(first: Relation, second: Relation) -> tuple[float, float, bool] | None:
    if first.signal and second.signal:
        if not overlaps(first.signal, second.signal):
            return None
    elif not all(map(overlaps, first.arguments, second.arguments)):
        return None
    arguments = sum(map(_dice, first.arguments, second.arguments))
    return _dice(first.signal, second.signal), arguments, not set(first.senses).isdisjoint(second.senses)


def _dice(first: Span, second: Span) -> float:
    shared = sum(max(0, min(b, d) - max(a, c)) for a, b in first for c, d in second)
    return 2 * shared / max(1, sum(end - start for start, end in (*first, *second)))
