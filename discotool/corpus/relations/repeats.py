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
    arriving = [relation.with_spans_moved(lambda span: in_letters(span, counts)) for relation in arriving]
    there = {
        id_: relation.with_spans_moved(lambda span: in_letters(span, counts))
        for id_, relation in there.items()
    }
    alike, at = defaultdict(list), defaultdict(list)
    for id_, relation in there.items():
        alike[_identity(relation)].append(id_)
        for key in _places(relation):
            at[key].append(id_)
    for index, relation in enumerate(arriving):
        near = list(dict.fromkeys(id_ for key in _places(relation) for id_ in at[key]))
        same = [id_ for id_ in near if _fullness(there[id_]) >= _fullness(relation)]
        agrees = {sense for id_ in same for sense in there[id_].senses}.issuperset(relation.senses)
        if twins := alike[_identity(relation)]:
            found.known[index] = twins.pop(0)
        elif same and (by_place or (agrees and not relation.arg2)):
            found.known[index] = same[0]
            if not agrees:
                found.differing.append(index)
        else:
            found.outdone.update(id_ for id_ in near if _is_outdone(there[id_], relation))
    found.outdone -= set(found.known.values())
    return found


def _identity(relation: Relation) -> object:
    return (
        relation.type or (EXPLICIT if relation.signal else IMPLICIT),
        relation.signal,
        relation.arg1,
        relation.arg2,
        relation.senses,
    )


def _places(relation: Relation) -> list[object]:
    keys: list[object] = [edge for start, end in relation.signal for edge in (("from", start), ("to", end))]
    if relation.arg1 and relation.arg2:
        keys.append(relation.arguments)
        if not relation.signal:
            keys += [("gap", relation.anchor[0]), ("around", relation.place[0][0], relation.place[-1][1])]
    return keys


def _fullness(relation: Relation) -> int:
    return 2 * bool(relation.arg2) + bool(relation.type or relation.senses)


def _is_outdone(old: Relation, new: Relation) -> bool:
    has_more = old.arg1 or old.arg2 or old.note or not set(old.senses).issubset(new.senses)
    return not has_more and _fullness(old) < _fullness(new) and overlaps(old.signal, new.signal)
