"""Checks one document against the rules that need no other."""

from collections.abc import Iterator

from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.relations.senses import Scheme
from discotool.corpus.talks.talk import Talk
from discotool.corpus.validation.arguments import argument_problems
from discotool.corpus.validation.marks import unbalanced_marks
from discotool.corpus.validation.neighbours import neighbour_problems
from discotool.corpus.validation.parts import is_connective_only, lack_of, part_problems
from discotool.corpus.validation.problems import Located, Problem
from discotool.corpus.validation.rules import Rule
from discotool.corpus.validation.signals import signal_problems


def checked_relations(talk: Talk) -> list[Located]:
    """Returns the talk's relations, without those in discarded sentences, which no export holds."""
    items = talk.relations
    if any(review.status == Status.DISCARDED for review in talk.sentence_reviews):
        items = tuple(
            item for item in items if talk.review_at(item.relation.anchor[0]).status != Status.DISCARDED
        )
    return [Located(talk.id, item) for item in items]


def document_problems(talk: Talk, scheme: Scheme) -> Iterator[Problem]:
    inside = scheme.is_connective_inside(talk.language)
    relations = checked_relations(talk)
    for located in relations:
        relation = located.item.relation
        yield from part_problems(located, len(talk.text), scheme)
        yield from signal_problems(located, talk.outline, inside=inside)
        yield from argument_problems(located, talk.outline)
        yield from unbalanced_marks(located, talk.outline)
        if is_connective_only(relation) and _is_fully_reviewed(talk, relation.anchor[0]):
            yield located.problem(Rule.NO_ARGUMENTS, lack_of(relation))
    yield from neighbour_problems(talk, relations)


def _is_fully_reviewed(talk: Talk, offset: int) -> bool:
    return bool(talk.sentence_reviews) and talk.review_at(offset).has_settled(Covers.ALL)
