"""The rules on which parts a relation has. They need no text."""

from collections.abc import Iterator

from discotool.corpus.relations.insertions import NO_WORD
from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import IMPLICIT, SENSELESS, SIGNALLED, Relation, Role
from discotool.corpus.relations.senses import Scheme, brief_name, falls_under
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import clipped, overlaps
from discotool.corpus.validation.problems import Located, Mend, Problem
from discotool.corpus.validation.rules import Rule

# How corpora write that no word is inserted.
_NO_WORDS = "", "_", NO_WORD
_UNSURE = "Marked as unsure"
_PART_NAMES = {"signal": "signal", "senses": "sense", "inserted": "inserted connective"}


def is_connective_only(relation: Relation) -> bool:
    """Whether it is a connective without arguments, which is all that some corpora mark."""
    return relation.is_connective and not (relation.arg1 or relation.arg2)


def part_problems(located: Located, length: int, scheme: Scheme) -> Iterator[Problem]:
    """`length` is the length of the text."""
    relation = located.item.relation
    if relation.lacks and not is_connective_only(relation):
        yield located.problem(Rule.MISSING_PART, lack_of(relation))
    yield from _extra_parts(located)
    for role in Role:
        span = getattr(relation, role)
        if span and max(end for _, end in span) > length:
            kept = clipped(span, (0, length))
            mend = Mend("End it with the text", {role: kept}) if kept else None
            yield located.problem(Rule.PAST_THE_TEXT, f"{role.label} ends past the text", mend=mend)
    for sense in _senses(relation):
        if sense not in scheme.definitions:
            yield located.problem(Rule.UNKNOWN_SENSE, f"Unknown sense “{sense}”")
        elif sense not in scheme.leaves:
            yield _broad_sense(located, sense, scheme)
    if relation.unsure:
        yield located.problem(Rule.UNSURE, _UNSURE, *relation.senses)


def lack_of(relation: Relation) -> str:
    return f"No {', '.join(relation.lacks)}"


def remarks_on(relation: Relation, length: int, scheme: Scheme) -> list[str]:
    """Returns what an annotator who looks at the relation should know: what it lacks, and its errors."""
    remarks = errors_in(relation, length, scheme)
    if is_connective_only(relation):
        remarks.insert(0, lack_of(relation))
    if overlaps(relation.arg1, relation.arg2):
        remarks.append("Arg1 and Arg2 overlap")
    if relation.unsure:
        remarks.append(_UNSURE)
    return remarks


def errors_in(relation: Relation, length: int, scheme: Scheme) -> list[str]:
    """Returns the messages of the errors in the relation's parts."""
    found = part_problems(Located(0, Item(relation, State.ACCEPTED, "")), length, scheme)
    return [problem.message for problem in found if problem.is_error]


def _extra_parts(located: Located) -> Iterator[Problem]:
    relation = located.item.relation
    if relation.type in (None, *SIGNALLED):
        return
    is_senseless = relation.type in SENSELESS
    extra = {
        "signal": relation.signal,
        "senses": is_senseless and _senses(relation),
        "inserted": is_senseless and any(word.strip() not in _NO_WORDS for word in relation.inserted),
    }
    for part, is_there in extra.items():
        if is_there:
            name = _PART_NAMES[part]
            # An Implicit with a signal may as well have the wrong type.
            mend = None if relation.type == IMPLICIT else Mend(f"Remove the {name}", {part: ()})
            yield located.problem(Rule.EXTRA_PART, f"{relation.type} can have no {name}", mend=mend)


def _senses(relation: Relation) -> list[str]:
    """Returns the senses, without one that only repeats the type, as GDTB's Hypophora does."""
    return [sense for sense in relation.senses if sense != relation.type]


def _broad_sense(located: Located, sense: str, scheme: Scheme) -> Problem:
    leaves = [leaf for leaf in scheme.leaves if falls_under(leaf, sense)]
    mend = None
    if len(leaves) == 1:
        senses = (leaves[0] if old == sense else old for old in located.item.relation.senses)
        mend = Mend(f"Make it {brief_name(leaves[0])}", {"senses": tuple(dict.fromkeys(senses))})
    return located.problem(Rule.BROAD_SENSE, f"{sense} stops above the scheme's last level", sense, mend=mend)
