"""What is still open in a talk: suggested connectives, colons, projected relations and gaps."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from discotool.corpus.pairs.colons import joining_colons
from discotool.corpus.pairs.odds import colon_chance
from discotool.corpus.relations.arguments import across_gap, by_convention, with_guessed_arguments
from discotool.corpus.relations.evidence import with_sense_of
from discotool.corpus.relations.gaps import offered_gaps
from discotool.corpus.relations.origins import COLON, GAP, LEXICON, NEAR_MISS, PROJECTION, State
from discotool.corpus.relations.passages import Learned, candidates_of
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT, IMPLICIT, Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.relations.senses import Scheme, same_at_level_2
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.outline import Gap, Outline
from discotool.corpus.text.spans import Span, overlaps, span_text


@dataclass(frozen=True)
class Proposals:
    items: list[Item]
    # By the id of an accepted relation that lacks arguments or a sense: what accepting would make it.
    completions: dict[int | None, Relation]


def propose(
    talk: Talk,
    scheme: Scheme,
    projected: Sequence[Relation],
    learned: Mapping[Span, Learned | None],
    confidences: Mapping[Span, float],
) -> Proposals:
    """Returns the talk's open proposals, and completions for its unfinished relations.

    `learned` has the model's arguments by signal; the others are guessed by rule. `confidences` are those of
    the projections and colons in the talk's pairs.
    """
    outline, inside = talk.outline, scheme.is_connective_inside(talk.language)
    projected, suggestions = _with_evidence(talk, projected, inside=inside)
    carried = (Item(one, State.PROJECTED, PROJECTION) for one in projected)
    hints = _by_offset([*talk.candidates[::-1], *suggestions, *carried])

    def completed(item: Item) -> Relation:
        relation = item.relation
        hint = item if item.origin in (NEAR_MISS, LEXICON) and not item.accepted else None
        hint = hint or next((hints[at] for at in _offsets(relation.signal) if at in hints), item)
        known = hint.relation
        senses = relation.senses or known.senses or tuple(sense for sense, _ in hint.ranking[:1])
        relation = replace(
            relation,
            type=relation.type or known.type or (EXPLICIT if relation.signal else None),
            senses=senses if "sense" in relation.lacks else relation.senses,
            arg1=relation.arg1 or known.arg1,
            arg2=relation.arg2 or known.arg2,
        )
        found = candidates_of(learned.get(relation.signal))
        return with_guessed_arguments(relation, outline, inside=inside, learned=found)

    completions = {item.id: completed(item) for item in talk.relations if item.relation.lacks}
    standing = [completions.get(item.id, item.relation) for item in talk.relations]
    signals, joints = {at for one in standing for at in _offsets(one.signal)}, _Joints(standing)
    tagged = {item.relation.signal: item for item in suggestions}

    def as_projection(relation: Relation) -> Item:
        if not relation.signal:
            return Item(relation, State.PROJECTED, PROJECTION)
        if own := tagged.get(relation.signal):
            return Item(relation, State.PROJECTED, PROJECTION, ranking=own.ranking, confidence=own.confidence)
        # If the sentence pair does not propose this connective, there is no evidence for it.
        return Item(relation, State.PROJECTED, PROJECTION, confidence=confidences.get(relation.signal, 0))

    projections = list(map(as_projection, projected))
    items = []
    for item in (
        *(item for item in projections if not item.tentative),
        *suggestions,
        *(item for item in projections if item.tentative),
        *_colons(talk, scheme, confidences),
        *talk.candidates,
    ):
        relation = item.relation
        taken = not signals.isdisjoint(_offsets(relation.signal))
        if item.state == State.PROJECTED or not relation.signal:
            taken = taken or joints.has_like(relation, outline)
        if not taken and item.place not in talk.refused and _is_open(talk, relation):
            items.append(replace(item, relation=completed(item)))
            signals.update(_offsets(relation.signal))

    # A gap stays open under a proposal that is likelier wrong than right.
    likely = [*standing, *(item.relation for item in items if not item.tentative)]
    joints, sure = (
        _Joints(likely),
        {at for one in likely if one.type == EXPLICIT for at in _offsets(one.signal)},
    )
    for gap, sentence, item in _gaps(outline):
        # Most commas have no relation, so a review settles them. Adjacent sentences always need a relation.
        due = gap.between_sentences or not talk.sentence_reviews[sentence].has_settled(Covers.ALL)
        is_signal = any(
            sure.issuperset(range(*piece)) for piece in (gap.before, gap.after) if piece[0] in sure
        )
        if due and not (is_signal or joints.bridge(gap)) and item.place not in talk.refused:
            items.append(item)
    return Proposals(items, completions)


def _with_evidence(
    talk: Talk, projected: Sequence[Relation], *, inside: bool
) -> tuple[list[Relation], list[Item]]:
    """Combines each projection's sense with that of the suggestion at the same place, and returns both lists.

    An implicit projection takes the connective that opens its later argument here, if their senses agree.
    """
    outline, relations = talk.outline, []
    tagged = {item.relation.signal: item for item in talk.suggestions}
    claimed = {one.signal for one in (*projected, *(item.relation for item in talk.relations))} | talk.refused
    free = [
        item for signal, item in tagged.items() if signal and signal not in claimed and not item.tentative
    ]
    for relation in projected:
        item = tagged.get(relation.signal) if relation.signal else None
        if relation.type == IMPLICIT:
            opening = outline.clauses_in(relation.arguments[1][0])[:1]
            item = next((one for one in free if overlaps(one.relation.signal[:1], opening)), None)
        ruled = talk.lexicon.default_sense(span_text((item.relation if item else relation).signal, talk.text))
        if item and item.ranking and relation.senses:
            ranking = item.ranking if ruled else with_sense_of(item.ranking, relation.senses[0])
            agrees = same_at_level_2(ranking[0][0], relation.senses[0])
            if relation.signal or agrees:
                tagged[item.relation.signal] = replace(item, ranking=ranking)
                kind = relation.type if relation.signal else item.relation.type or EXPLICIT
                senses = relation.senses if agrees else (ranking[0][0],)
                relation = replace(relation, type=kind, signal=item.relation.signal, senses=senses)
                relation = by_convention(relation, outline, inside=inside)
        relations.append(replace(relation, senses=(ruled,)) if ruled and relation.signal else relation)
    changed = {item.id: item for item in tagged.values()}
    return relations, [changed.get(item.id, item) if item.id else item for item in talk.suggestions]


@lru_cache(maxsize=2)
def _gaps(outline: Outline) -> list[tuple[Gap, int, Item]]:
    """Returns each gap with its sentence's index and its proposal. Cached, since every edit needs them."""
    return [
        (gap, outline.sentence_index(gap.after[0]), Item(across_gap(gap, outline), State.SUGGESTED, GAP))
        for gap in offered_gaps(outline)
    ]


def uncovered_gaps(talk: Talk) -> list[Gap]:
    """Returns the gaps that lack a relation, between sentences that were reviewed for all relations."""
    joints = _Joints(item.relation for item in talk.relations)
    return [
        gap
        for gap in offered_gaps(talk.outline)
        if gap.between_sentences
        and all(talk.review_at(piece[0]).has_settled(Covers.ALL) for piece in (gap.before, gap.after))
        and not joints.bridge(gap)
        and (gap.before, gap.after) not in talk.refused
    ]


def _is_open(talk: Talk, relation: Relation) -> bool:
    if talk.lexicon.forbids_any and talk.lexicon.forbids(span_text(relation.signal, talk.text)):
        return False
    review = talk.review_at(relation.anchor[0])
    return review.status != Status.DISCARDED and not review.has_settled(Covers.needed_for(relation))


def _offsets(span: Span) -> Iterator[int]:
    return (at for piece in span for at in range(*piece))


def _by_offset(items: Iterable[Item]) -> dict[int, Item]:
    return {at: item for item in items for at in _offsets(item.relation.signal)}


def _colons(talk: Talk, scheme: Scheme, confidences: Mapping[Span, float]) -> Iterator[Item]:
    outline, usual = talk.outline, scheme.nearest(scheme.colon_sense)
    for sentence in outline.sentences if outline.statements else ():
        for colon in joining_colons(outline.text, sentence.extent, sentence.tokens):
            sure = confidences.get((colon,), colon_chance(outline.language))
            senses = tuple(filter(None, [talk.lexicon.default_sense(talk.text[slice(*colon)]) or usual]))
            yield Item(Relation(ALTLEX, (colon,), senses), State.SUGGESTED, COLON, confidence=sure)


class _Joints:
    """Where each relation's later argument starts, and how far back its earlier one reaches."""

    def __init__(self, relations: Iterable[Relation]) -> None:
        both = (relation.arguments for relation in relations if relation.arg1 and relation.arg2)
        self._joints = sorted((later[0][0], earlier[0][0]) for earlier, later in both)

    def bridge(self, gap: Gap) -> bool:
        return self._any(gap.before[1], gap.after[1])

    def has_like(self, relation: Relation, outline: Outline) -> bool:
        """Whether some relation already has its later argument start in the same clause as `relation`'s."""
        earlier, later = relation.arguments
        clauses = outline.clauses_in(later[0]) if earlier else ()
        return bool(clauses) and self._any(min(earlier[-1][1], later[0][0]), clauses[0][1])

    def _any(self, start: int, end: int) -> bool:
        first, last = bisect_left(self._joints, (start, 0)), bisect_left(self._joints, (end, 0))
        return first < last and any(reach < start for _, reach in self._joints[first:last])
