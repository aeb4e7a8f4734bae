"""The rules that compare a relation with the others in its document."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, Relation
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.talks.joints import bridged
from discotool.corpus.talks.talk import Talk
from discotool.corpus.text.characters import is_word_character
from discotool.corpus.text.outline import Gap
from discotool.corpus.text.spans import Span, is_punctuation, span_text
from discotool.corpus.text.spelling import entry_key
from discotool.corpus.validation.problems import Located, Mend, Problem
from discotool.corpus.validation.rules import Rule
from discotool.corpus.validation.wording import quoted


def neighbour_problems(talk: Talk, relations: Sequence[Located]) -> Iterator[Problem]:
    yield from _repeated(relations, talk.text)
    yield from _beside_explicit(relations, talk.text, talk.outline.language)
    yield from _missing_relations(talk)


def _repeated(relations: Sequence[Located], text: str) -> Iterator[Problem]:
    by_place: dict[tuple[bool, Span], list[Located]] = defaultdict(list)
    for located in relations:
        relation = located.item.relation
        if place := _core(relation.signal or relation.arg2, text):
            by_place[bool(relation.signal), place].append(located)
    for group in by_place.values():
        if len(group) < 2:
            continue
        # The fullest comes first, so that it is the others that are reported.
        group.sort(key=lambda located: (-_fullness(located.item.relation), located.item.id))
        for index, located in enumerate(group):
            earlier = [other.item.relation for other in group[:index]]
            if problem := _duplicate(located, earlier, text) or _competing(located, earlier, text):
                yield problem


def _duplicate(located: Located, others: Sequence[Relation], text: str) -> Problem | None:
    """Several senses may each have a relation of their own, so those are no duplicates."""
    relation = located.item.relation
    for other in others:
        has_its_arguments = all(
            not span or _core(span, text) == _core(its, text)
            for span, its in ((relation.arg1, other.arg1), (relation.arg2, other.arg2))
        )
        if (
            has_its_arguments
            and relation.type in (None, other.type)
            and set(relation.senses) <= set(other.senses)
        ):
            mend = Mend("Delete this copy", None) if _adds_nothing(relation, other) else None
            return located.problem(Rule.DUPLICATE, "The same relation is here twice", mend=mend)
    return None


def _adds_nothing(copy: Relation, other: Relation) -> bool:
    parts = "sup1", "sup2", "attribution", "arg1_attribution", "arg2_attribution", "inserted", "note"
    is_within = all(getattr(copy, part) == getattr(other, part) for part in parts if getattr(copy, part))
    return is_within and copy.features == other.features


def _competing(located: Located, others: Sequence[Relation], text: str) -> Problem | None:
    relation = located.item.relation
    if relation.type not in (EXPLICIT, IMPLICIT) or not (relation.arg1 and relation.arg2):
        return None
    for other in others:
        if other.type != relation.type or not (other.arg1 and other.arg2):
            continue
        # A clause may be the Arg2 of what goes before it, and of what follows.
        if not relation.signal and (other.arg1 < other.arg2) != (relation.arg1 < relation.arg2):
            continue
        for name, span, its in (("Arg1", relation.arg1, other.arg1), ("Arg2", relation.arg2, other.arg2)):
            if _core(span, text) != _core(its, text):
                shared = "connective" if relation.signal else "Arg2"
                message = f"Another relation with this {shared} has {quoted(its, text)} as its {name}"
                # Where the two lie to each other, which a correction of the text does not change.
                lie = [str(_sign(span[0][0] - its[0][0])), str(_sign(span[-1][1] - its[-1][1]))]
                return located.problem(Rule.COMPETING, message, name, *relation.senses, *other.senses, *lie)
    return None


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _fullness(relation: Relation) -> int:
    return (
        len(relation.spans)
        + len(relation.senses)
        + len(relation.inserted)
        + bool(relation.type)
        + bool(relation.note)
    )


def _core(span: Span, text: str) -> Span:
    """Returns the pieces without the punctuation at their edges. A span of punctuation alone stays."""
    pieces = []
    for start, end in span:
        end = min(end, len(text))
        while start < end and not text[start].isalnum():
            start += 1
        while start < end and not is_word_character(text[end - 1]):
            end -= 1
        if start < end:
            pieces.append((start, end))
    return tuple(pieces) or span


def _beside_explicit(relations: Sequence[Located], text: str, language: str) -> Iterator[Problem]:
    explicit = defaultdict(list)
    for relation in (located.item.relation for located in relations):
        if relation.type in (None, EXPLICIT):
            for piece in _core(relation.signal, text):
                explicit[entry_key(span_text((piece,), text), language)].append(piece)
    for located in relations:
        relation = located.item.relation
        if relation.type != IMPLICIT or not (relation.inserted and relation.arg2):
            continue
        point = _core(relation.arg2, text)[0][0]
        for word in (entry_key(inserted, language) for inserted in relation.inserted):
            for start, end in explicit.get(word, ()):
                if start == point or (0 <= point - end < 10 and is_punctuation(text[end:point])):
                    message = f"{quoted(((start, end),), text)} is inserted where the text has it already"
                    yield located.problem(Rule.BESIDE_EXPLICIT, message, word)


def _missing_relations(talk: Talk) -> Iterator[Problem]:
    if not any(review.has_settled(Covers.ALL) for review in talk.sentence_reviews):
        return
    # An open dispute is no oversight, and neither is a gap that somebody chose to leave empty.
    relations = [item.relation for item in (*talk.relations, *talk.disputes)]
    left_empty = {place[-1][0] for place in talk.refused if len(place) > 1}
    gaps = [Gap(before, after, True) for before, after in pairwise(talk.outline.statements)]
    crossed = bridged(gaps, relations)
    pieces = sorted(piece for relation in relations for piece in relation.arg1 + relation.arg2)
    furthest = list(accumulate((end for _, end in pieces), max))
    for index, gap in enumerate(gaps):
        if index in crossed or gap.after[0] in left_empty or _is_aside(gap, talk):
            continue
        if not all(talk.review_at(piece[0]).has_settled(Covers.ALL) for piece in (gap.before, gap.after)):
            continue
        # An annotator who took both sentences into one argument saw them as one unit.
        begun = bisect_left(pieces, (gap.before[1], 0))
        if begun and furthest[begun - 1] > gap.after[0]:
            continue
        yield Problem(
            rule=Rule.MISSING_RELATION,
            document_id=talk.id,
            span=(gap.after,),
            message="No relation to the sentence before",
        )


def _is_aside(gap: Gap, talk: Talk) -> bool:
    """Whether the gap follows a heading, or borders on a sentence of one word, such as “Yeah”."""
    between = talk.text[slice(*gap.extent)]
    is_set_off = between.count("\n") > 1 or gap.before == talk.outline.statements[0]
    if is_set_off and not between.strip():
        return True
    return any(len(talk.outline.words_in(piece)) < 2 for piece in (gap.before, gap.after))
