"""Finds which of a file's relations the annotator already has."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, Relation
from discotool.corpus.text.letters import in_letters, letter_counts
from discotool.corpus.text.spans import overlaps


@dataclass
class Repeats:
    # For each repeated relation, its index among the arriving ones and the id of the existing one.
    known: dict[int, int] = field(default_factory=dict)
    # The indices of the repeats whose sense differs.
    differing: list[int] = field(default_factory=list)
    # The ids of existing connectives that a fuller relation on the same words replaces.
    outdone: set[int] = field(default_factory=set)


def find_repeats(
    text: str, arriving: Sequence[Relation], there: Mapping[int, Relation], *, by_place: bool
) -> Repeats:
    """Matches the `arriving` relations with those already `there`.

    With `by_place`, relations on the same words or between the same arguments count as the same. That is for
    DISRPT files, which round spans to tokens and hold less about a relation than a project does.
    """
    found = Repeats()
    if not (arriving and there):
        return found
    counts = letter_counts(text)
    arriving = [one.with_spans_moved(lambda span: in_letters(span, counts)) for one in arriving]
    there = {id_: one.with_spans_moved(lambda span: in_letters(span, counts)) for id_, one in there.items()}
    alike, at = defaultdict(list), defaultdict(list)
    for id_, one in there.items():
        alike[_identity(one)].append(id_)
        for key in _places(one):
            at[key].append(id_)
    for index, one in enumerate(arriving):
        near = list(dict.fromkeys(id_ for key in _places(one) for id_ in at[key]))
        same = [id_ for id_ in near if _fullness(there[id_]) >= _fullness(one)]
        agrees = {sense for id_ in same for sense in there[id_].senses}.issuperset(one.senses)
        if twins := alike[_identity(one)]:
            found.known[index] = twins.pop(0)
        elif same and (by_place or (agrees and not one.arg2)):
            found.known[index] = same[0]
            if not agrees:
                found.differing.append(index)
        else:
            found.outdone.update(id_ for id_ in near if _is_outdone(there[id_], one))
    found.outdone -= set(found.known.values())
    return found


def _identity(one: Relation) -> object:
    return one.type or (EXPLICIT if one.signal else IMPLICIT), one.signal, one.arg1, one.arg2, one.senses


def _places(one: Relation) -> list[object]:
    keys: list[object] = [edge for start, end in one.signal for edge in (("from", start), ("to", end))]
    if one.arg1 and one.arg2:
        keys.append(one.arguments)
        if not one.signal:
            keys += [("gap", one.anchor[0]), ("around", one.place[0][0], one.place[-1][1])]
    return keys


def _fullness(one: Relation) -> int:
    return 2 * bool(one.arg2) + bool(one.type or one.senses)


def _is_outdone(old: Relation, new: Relation) -> bool:
    has_more = old.arg1 or old.arg2 or old.note or not set(old.senses).issubset(new.senses)
    return not has_more and _fullness(old) < _fullness(new) and overlaps(old.signal, new.signal)
