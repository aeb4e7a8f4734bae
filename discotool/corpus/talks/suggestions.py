"""What stands in a talk's pairs, as whole relations. Talk and the exports both begin with these."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from discotool.corpus.pairs.pair import Mark
from discotool.corpus.relations.origins import IMPORT
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.talks.joints import unanswered
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.spans import Span, tidy


def open_suggestions(talk: Talk, marks: Iterable[Mark]) -> list[Item]:
    """Returns the proposals among `marks`, then the open imported relations that have no connective.

    `marks` are those that `what_stands` gives for the talk's sentences. No argument is guessed.
    """
    # An annotator's relations are marks already. A dispute, or the gold in an export, may lie elsewhere.
    taken = {at for item in (*talk.relations, *talk.disputes) for at in offsets(item.relation.signal)}
    items = [item for item in _connectives(talk, marks) if taken.isdisjoint(offsets(item.relation.signal))]
    return [*items, *_imported_without_connective(talk)]


def is_undecided(talk: Talk, relation: Relation) -> bool:
    """Whether neither a rejection nor a review has settled a proposal that has no connective."""
    review = talk.review_at(relation.anchor[0])
    is_closed = review.status == Status.DISCARDED or review.has_settled(Covers.ALL)
    return not is_closed and relation.place not in talk.refused


def offsets(span: Span) -> Sequence[int]:
    """The offset of each character in the span."""
    return range(*span[0]) if len(span) == 1 else [at for piece in span for at in range(*piece)]


def _connectives(talk: Talk, marks: Iterable[Mark]) -> Iterator[Item]:
    # A sentence's marks come once for each of its pairs, and one suggestion may reach into several pairs.
    parts: dict[int | Span, list[Mark]] = defaultdict(list)
    for mark in marks:
        if not mark.accepted:
            parts[mark.suggestion_id or mark.span].append(mark)
    imported = {item.id: item for item in talk.imported}
    for first, *others in parts.values():
        item = _as_item(first)
        if others:
            signal = tidy((piece for mark in (first, *others) for piece in mark.span), talk.text)
            item = replace(item, relation=replace(item.relation, signal=signal))
        if first.origin == IMPORT:
            whole, found = imported[first.suggestion_id], item.relation
            relation = replace(whole.relation, type=found.type, signal=found.signal, senses=found.senses)
            item = replace(item, relation=relation, source_id=whole.source_id)
        yield item


# Cached, since an edit changes few of a talk's marks.
@lru_cache(maxsize=8192)
def _as_item(mark: Mark) -> Item:
    relation = Relation(mark.type, mark.span, mark.senses)
    return Item(
        relation,
        mark.state,
        mark.origin,
        mark.suggestion_id,
        ranking=mark.ranking,
        confidence=mark.confidence,
    )


def _imported_without_connective(talk: Talk) -> Iterator[Item]:
    candidates = [item for item in talk.imported if not item.relation.is_connective]
    if not candidates:
        return
    annotated = (*talk.relations, *talk.disputes)
    lines = {(item.source_id, item.relation.source_line) for item in annotated if item.source_id}
    # An implicit relation may stand beside an explicit one with the same arguments.
    unsignalled = [item.relation for item in annotated if not item.relation.signal]
    # Each file is answered on its own, since two files may hold the same relation.
    files: dict[int | None, list[Item]] = defaultdict(list)
    for item in candidates:
        files[item.source_id].append(item)
    for items in files.values():
        for index in unanswered([item.relation for item in items], unsignalled):
            item = items[index]
            is_taken = (item.source_id, item.relation.source_line) in lines
            if not is_taken and is_undecided(talk, item.relation):
                yield item
