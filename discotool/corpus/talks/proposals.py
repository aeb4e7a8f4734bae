"""What is open in a talk, with arguments: suggestions, relations carried from a translation, and gaps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from discotool.corpus.pairs.pair import Mark
from discotool.corpus.relations.arguments import by_convention, with_guessed_arguments
from discotool.corpus.relations.origins import IMPORT, PROJECTION, State
from discotool.corpus.relations.passages import Candidates, Learned, candidates_of
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, Relation
from discotool.corpus.relations.senses import same_at_level_2
from discotool.corpus.talks.joints import Joints
from discotool.corpus.talks.open_gaps import open_gaps
from discotool.corpus.talks.suggestions import is_undecided, offsets, open_suggestions
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Span, overlaps


@dataclass(frozen=True)
class Proposals:
    items: list[Item]
    # By the id of an accepted relation that lacks arguments or a sense: what accepting would make it.
    completions: dict[int | None, Relation]


def propose(
    talk: Talk,
    marks: Sequence[Mark],
    *,
    carried: Sequence[Relation],
    learned: Mapping[Span, Learned | None],
    inside: bool,
) -> Proposals:
    """Returns the talk's open proposals, and completions for its unfinished relations.

    `marks` give each connective its span, type and sense. Its arguments come from a `carried` relation, else
    from the model's in `learned`, else from rules. `inside` puts a connective in its Arg2.
    """

    def with_arguments(item: Item) -> Item:
        return _with_arguments(item, talk.outline, inside, candidates_of(learned.get(item.relation.signal)))

    completions = {item.id: with_arguments(item).relation for item in _hinted(talk, marks, carried)}
    annotated = [completions.get(item.id, item.relation) for item in talk.relations]
    annotated += [item.relation for item in talk.disputes]
    items = open_suggestions(talk, marks)
    if carried:
        joints = Joints(annotated)
        new = [relation for relation in carried if not joints.has_like(relation, talk.outline)]
        items = _with_carried(talk, items, new, inside=inside)
    items = list(map(with_arguments, items))
    # A gap stays open under a proposal that is likelier wrong than right.
    likely = [*annotated, *(item.relation for item in items if not item.tentative)]
    return Proposals([*items, *open_gaps(talk, likely)], completions)


def _hinted(talk: Talk, marks: Sequence[Mark], carried: Sequence[Relation]) -> Iterator[Item]:
    """Yields the unfinished relations, each with what its mark, an import or a translation says of it."""
    unfinished = [item for item in talk.relations if item.relation.lacks]
    if not unfinished:
        return
    accepted = {at: mark for mark in marks if mark.accepted for at in offsets(mark.span)}
    whole = (*carried, *(item.relation for item in talk.imported))
    hints = {at: relation for relation in whole for at in offsets(relation.signal)}
    for item in unfinished:
        relation = item.relation
        mark = next((accepted[at] for at in offsets(relation.signal) if at in accepted), None)
        if mark and "sense" in relation.lacks:
            relation = replace(relation, senses=mark.senses)
        if hint := next((hints[at] for at in offsets(relation.signal) if at in hints), None):
            relation = _filled_from(relation, hint)
        yield item if relation is item.relation else replace(item, relation=relation)


def _filled_from(relation: Relation, hint: Relation) -> Relation:
    return replace(
        relation,
        type=relation.type or hint.type,
        arg1=relation.arg1 or hint.arg1,
        arg2=relation.arg2 or hint.arg2,
    )


def _with_carried(
    talk: Talk, suggestions: list[Item], carried: Sequence[Relation], *, inside: bool
) -> list[Item]:
    """Gives each carried relation's arguments to its connective. One without a signal can stand alone."""
    items = list(suggestions)
    outline = talk.outline
    free = {at: index for index, item in enumerate(items) for at in offsets(item.relation.signal)}
    imported = Joints(item.relation for item in items if not item.relation.signal)
    # Those with a signal choose first.
    for relation in sorted(carried, key=lambda relation: not relation.signal):
        if relation.signal:
            index = next((free[at] for at in offsets(relation.signal) if at in free), None)
        else:
            index = _opening_connective(relation, items, free, outline)
        if index is not None:
            items[index] = _with_arguments_of(items[index], relation, outline, inside=inside)
            for at in offsets(items[index].relation.signal):
                free.pop(at, None)
        elif (
            not relation.signal and is_undecided(talk, relation) and not imported.has_like(relation, outline)
        ):
            items.append(Item(relation, State.PROJECTED, PROJECTION, carried=True))
    return items


def _opening_connective(
    relation: Relation, items: Sequence[Item], free: Mapping[int, int], outline: Outline
) -> int | None:
    """Finds the sure connective with which the translator made an implicit relation explicit."""
    if relation.type != IMPLICIT or not relation.senses:
        return None
    opening = outline.clauses_in(relation.arguments[1][0])[:1]
    for index in dict.fromkeys(free[at] for at in offsets(opening) if at in free):
        connective = items[index].relation
        agrees = bool(connective.senses) and same_at_level_2(connective.senses[0], relation.senses[0])
        if agrees and not items[index].tentative and overlaps(connective.signal[:1], opening):
            return index
    return None


def _with_arguments_of(item: Item, carried: Relation, outline: Outline, *, inside: bool) -> Item:
    if item.origin == IMPORT:
        return replace(item, relation=_filled_from(item.relation, carried))
    relation = replace(item.relation, arg1=carried.arg1, arg2=carried.arg2)
    if relation.signal != carried.signal:
        relation = by_convention(relation, outline, inside=inside)
    return replace(item, relation=relation, state=State.PROJECTED, origin=PROJECTION, id=None, carried=True)


# Cached, since an edit changes few of a talk's proposals.
@lru_cache(maxsize=8192)
def _with_arguments(item: Item, outline: Outline, inside: bool, learned: Candidates) -> Item:
    relation = item.relation
    if relation.signal and not relation.type:
        relation = replace(relation, type=EXPLICIT)
    return replace(item, relation=with_guessed_arguments(relation, outline, inside=inside, learned=learned))
