"""Finds which of two annotators' relations are about the same thing. docs/team.md gives the rules."""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from discotool.corpus.relations.relation import Relation
from discotool.corpus.text.characters import is_word_character
from discotool.corpus.text.spans import Span, overlaps

# In characters. Relations are compared only if they reach into the same block of the text.
_BLOCK = 200


class Likeness(NamedTuple):
    """How well two relations match. Of two likenesses, the greater is the better match."""

    is_identical: bool
    # Whether their signals overlap, or both their arguments. Otherwise they share only one argument.
    is_close: bool
    signal_overlap: float
    shares_arg2: bool
    argument_overlap: float
    shares_sense: bool


def match(
    left: Sequence[Relation], right: Sequence[Relation], *, by_one_argument: bool = False
) -> list[tuple[int, int]]:
    """Returns the indices of closely matching relations as pairs. Each relation is in at most one pair.

    With `by_one_argument`, those that are left over also match if they share one argument.
    """
    free = defaultdict(list)
    for j, relation in enumerate(right):
        free[content(relation)].append(j)
    pairs = {}
    for i, relation in enumerate(left):
        if same := free.get(content(relation)):
            pairs[i] = same.pop(0)
    rest_left = [i for i in range(len(left)) if i not in pairs]
    rest_right = [j for indices in free.values() for j in indices]
    taken = set()
    for alike, x, y in possible_matches([left[i] for i in rest_left], [right[j] for j in rest_right]):
        if (alike.is_close or by_one_argument) and rest_left[x] not in pairs and y not in taken:
            pairs[rest_left[x]] = rest_right[y]
            taken.add(y)
    return list(pairs.items())


def possible_matches(left: Sequence[Relation], right: Sequence[Relation]) -> list[tuple[Likeness, int, int]]:
    """Returns every two relations that match in any way, as their likeness and indices, the best first."""
    if not (left and right):
        return []
    by_block = defaultdict(list)
    for j, relation in enumerate(right):
        for block in _blocks(relation):
            by_block[block].append(j)
    found = []
    for i, relation in enumerate(left):
        near = {j for block in _blocks(relation) for j in by_block[block]}
        found += [(alike, i, j) for j in sorted(near) if (alike := likeness(relation, right[j]))]
    return sorted(found, key=itemgetter(0), reverse=True)


def likeness(first: Relation, second: Relation) -> Likeness | None:
    """Returns how well the relations match, or None if they are not about the same thing."""
    is_identical = content(first) == content(second)
    if first.signal and second.signal:
        if not (is_identical or overlaps(first.signal, second.signal)):
            return None
        is_close = True
    else:
        is_close = is_identical or all(map(overlaps, first.arguments, second.arguments))
        if not (is_close or _share_one_argument(first, second)):
            return None
    return Likeness(
        is_identical=is_identical,
        is_close=is_close,
        signal_overlap=_dice(first.signal, second.signal),
        shares_arg2=is_close or overlaps(first.arg2, second.arg2),
        argument_overlap=sum(map(_dice, first.arguments, second.arguments)),
        shares_sense=not set(first.senses).isdisjoint(second.senses),
    )


def is_closer(relation: Relation, other: Relation, *, than: Relation | None) -> bool:
    """Whether `relation` matches `other`, and better than it matches `than`."""
    found = likeness(relation, other)
    to_beat = likeness(relation, than) if than else None
    return found is not None and (to_beat is None or found > to_beat)


def content(relation: Relation) -> tuple[object, ...]:
    """Returns the parts that are equal when two relations say the same."""
    return relation.type, relation.signal, relation.arg1, relation.arg2, relation.senses


def core(span: Span, text: str) -> Span:
    """Trims the spaces and punctuation at the span's edges, which do not count as disagreement."""
    pieces: list[tuple[int, int]] = []
    for start, end in span:
        extent = range(start, min(end, len(text)))
        first = next((at for at in extent if is_word_character(text[at])), None)
        if first is None:
            continue
        last = next(at for at in reversed(extent) if is_word_character(text[at]))
        if pieces and not any(map(str.isalnum, text[pieces[-1][1] : first])):
            pieces[-1] = pieces[-1][0], last + 1
        else:
            pieces.append((first, last + 1))
    return tuple(pieces) or span


def same_span(first: Span, second: Span, text: str) -> bool:
    return first == second or core(first, text) == core(second, text)


def _share_one_argument(first: Relation, second: Relation) -> bool:
    # Such relations follow each other, or one lies inside an argument of the other.
    if overlaps(first.arg1, second.arg2) or overlaps(first.arg2, second.arg1):
        return False
    if overlaps(first.arg2, second.arg2):
        return True
    # A signal belongs to its Arg2. Its Arg1 is often that of the next sentence's relation as well.
    return not (first.signal or second.signal) and overlaps(first.arg1, second.arg1)


def _blocks(relation: Relation) -> set[int]:
    pieces = *relation.signal, *relation.arg1, *relation.arg2
    return {block for start, end in pieces for block in range(start // _BLOCK, end // _BLOCK + 1)}


def _dice(first: Span, second: Span) -> float:
    """Returns the share of the two spans' characters that lie in both."""
    shared = sum(max(0, min(b, d) - max(a, c)) for a, b in first for c, d in second)
    return 2 * shared / max(1, sum(end - start for start, end in (*first, *second)))
