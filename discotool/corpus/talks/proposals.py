"""What is open in a talk, with arguments: suggestions, relations carried from a translation, and gaps."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from discotool.corpus.pairs.pair import Mark
from discotool.corpus.relations.arguments import with_guessed_arguments
from discotool.corpus.relations.passages import Candidates, Learned
from discotool.corpus.relations.relation import EXPLICIT, Relation
from discotool.corpus.relations.reranking import Reranker
from discotool.corpus.talks.carrying import Carried, Carrier, can_give_arguments, completed_by
from discotool.corpus.talks.open_gaps import open_gaps
from discotool.corpus.talks.suggestions import offsets, open_suggestions
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Span


@dataclass(frozen=True)
class Proposals:
    items: list[Item]
    # By the id of an accepted relation that lacks arguments or a sense: what accepting would make it.
    completions: dict[int | None, Relation]
    # The talk's relations. Those that carried arguments complete have `carried_from`.
    relations: list[Item]


def propose(
    talk: Talk,
    marks: Sequence[Mark],
    *,
    carried: Sequence[Carried],
    learned: Mapping[Span, Learned | None],
    inside: bool,
    linked: Set[str] = frozenset(),
    reranker: Reranker | None = None,
) -> Proposals:
    """Returns the talk's open proposals, and completions for its unfinished relations.

    `marks` give each connective its span, type and sense. Its arguments come from a `carried` relation, else
    from the model's in `learned`, else from rules. `inside` puts a connective in its Arg2. `linked` has the
    uuids of the relations, in both languages, whose counterpart or lack of one is stored.
    """
    ranked = (reranker or Reranker(talk.outline, ())).ranked

    def with_arguments(item: Item) -> Item:
        signal = item.relation.signal
        return _with_arguments(item, talk.outline, inside, ranked(signal, learned.get(signal)))

    completed = {item.id: with_arguments(item) for item in _hinted(talk, marks, carried, linked)}
    annotated = [*(completed.get(item.id, item) for item in talk.relations), *talk.disputes]
    items = open_suggestions(talk, marks)
    if carried:
        items = Carrier(
            talk=talk, annotated=annotated, suggestions=items, carried=carried, linked=linked, inside=inside
        ).proposals()
    items = list(map(with_arguments, items))
    # A gap stays open under a proposal that is likelier wrong than right, and replaces one at its very place.
    gaps = open_gaps(talk, [item.relation for item in (*annotated, *items) if not item.tentative])
    places = {gap.place for gap in gaps}
    sources = {id_: item.carried_from for id_, item in completed.items() if item.carried}
    return Proposals(
        items=[*(item for item in items if item.place not in places), *gaps],
        completions={id_: item.relation for id_, item in completed.items()},
        relations=[
            replace(item, carried_from=sources[item.id]) if item.id in sources else item
            for item in talk.relations
        ],
    )


def _hinted(
    talk: Talk, marks: Sequence[Mark], carried: Sequence[Carried], linked: Set[str]
) -> Iterator[Item]:
    """Yields the unfinished relations, each with what its mark, an import or a translation says of it."""
    unfinished = [item for item in talk.relations if item.relation.lacks]
    if not unfinished:
        return
    accepted = {at: mark for mark in marks if mark.accepted for at in offsets(mark.span)}
    imported = {at: item.relation for item in talk.imported for at in offsets(item.relation.signal)}
    translated = {at: each for each in carried for at in offsets(each.projection.relation.signal)}
    for item in unfinished:
        relation = item.relation
        signal = offsets(relation.signal)
        mark = next((accepted[at] for at in signal if at in accepted), None)
        if mark and "sense" in relation.lacks:
            relation = replace(relation, senses=mark.senses)
        hint = next((imported[at] for at in signal if at in imported), None)
        source = next((translated[at] for at in signal if at in translated), None)
        if hint:
            yield replace(item, relation=completed_by(relation, hint))
        elif source and can_give_arguments(source, relation, talk.outline):
            is_new = linked.isdisjoint((item.uuid, source.source.uuid)) and not (
                relation.arg1 and relation.arg2
            )
            carried_from = source.source.id if is_new else None
            completed = completed_by(relation, source.projection.relation)
            yield replace(item, relation=completed, carried_from=carried_from)
        else:
            yield item if relation is item.relation else replace(item, relation=relation)


# Cached, since an edit changes few of a talk's proposals.
@lru_cache(maxsize=8192)
def _with_arguments(item: Item, outline: Outline, inside: bool, learned: Candidates) -> Item:
    relation = item.relation
    if relation.signal and not relation.type:
        relation = replace(relation, type=EXPLICIT)
    return replace(item, relation=with_guessed_arguments(relation, outline, inside=inside, learned=learned))
