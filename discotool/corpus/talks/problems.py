"""Finds what is missing or odd in a talk. These are only reported, and never block an edit."""

from collections.abc import Iterator
from dataclasses import dataclass

from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.talks.open_gaps import uncovered_gaps
from discotool.corpus.talks.talk import Talk
from discotool.corpus.text.spans import Piece, overlaps


@dataclass(frozen=True)
class Problem:
    talk_id: int
    talk_name: str
    place: Piece
    # None for a gap.
    relation_id: int | None
    what: str
    context: str


def faults(relation: Relation, length: int, scheme: Scheme) -> Iterator[str]:
    """Yields what is missing or invalid in a relation. `length` is the length of the text."""
    if lacks := relation.lacks:
        yield f"No {', '.join(lacks)}"
    for role, span in relation.spans.items():
        if max(end for _, end in span) > length:
            yield f"{role.label} ends past the text"
    for sense in relation.senses:
        if sense not in scheme.definitions:
            yield f"Unknown sense “{sense}”"


def oddities(relation: Relation) -> Iterator[str]:
    """Yields what is allowed in a relation, but rare enough to be worth a second look."""
    if overlaps(relation.arg1, relation.arg2):
        yield "Arg1 and Arg2 overlap"
    if relation.unsure:
        yield "Marked as unsure"


def find_problems(talk: Talk, scheme: Scheme) -> list[Problem]:
    found: list[tuple[Piece, int | None, str]] = [
        (item.relation.anchor, item.id, fault)
        for item in talk.relations
        for fault in faults(item.relation, len(talk.text), scheme)
    ]
    found += [(gap.after, None, "No relation to the sentence before") for gap in uncovered_gaps(talk)]
    return [
        Problem(talk.id, talk.name, place, relation_id, what, talk.text[place[0] : place[0] + 80])
        for place, relation_id, what in sorted(found, key=lambda problem: problem[0])
    ]
