"""Proposes the other language's finished relations in a talk, and says how likely each is to be right."""

import math
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from discotool.corpus.pairs.odds import is_tentative
from discotool.corpus.relations.arguments import by_convention, with_guessed_arguments
from discotool.corpus.relations.origins import IMPORT, PROJECTION, State
from discotool.corpus.relations.projection import Projection, is_bound
from discotool.corpus.relations.relation import ENTREL, IMPLICIT, NOREL, SENSELESS, Relation
from discotool.corpus.relations.senses import same_at_level_2
from discotool.corpus.talks.joints import Joints, unanswered
from discotool.corpus.talks.suggestions import is_undecided, offsets
from discotool.corpus.talks.talk import Item, Talk
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import overlaps

# A connective keeps the model's arguments if the carried ones fit the word links worse than this.
_LEAST_FIT = 0.5


class Carried(NamedTuple):
    """A finished relation of the other language, and where it would lie in this one."""

    source: Item
    projection: Projection


class Clues(NamedTuple):
    """The evidence that a translation has a relation without a connective, where one was carried to."""

    # How well its arguments fit the word links.
    fit: float
    # Whether it lies inside a sentence, in a language whose commas are not gaps.
    inside_sentence: float
    # Whether it lies inside a sentence, in a language whose commas are gaps.
    at_comma: float
    # The confidence of the likeliest connective that joins the same clauses and translates no other relation.
    connective: float
    # Whether its source has a connective.
    signalled: float
    # Whether it is of a type that has no sense, on which annotators often differ.
    senseless: float

    @property
    def chance(self) -> float:
        score = _INTERCEPT + sum(weight * clue for weight, clue in zip(_WEIGHTS, self, strict=True))
        return round(1 / (1 + math.exp(-score)), 3)


# Fitted on the TED-MDB dev talks by benchmarks/projection.py --fit.
_WEIGHTS = Clues(0.92, -1.08, -0.95, -1.85, -1.27, -0.76)
_INTERCEPT = 0.67


def completed_by(relation: Relation, hint: Relation) -> Relation:
    """Returns the relation with the hint's type and arguments, where it lacks its own."""
    return replace(
        relation,
        type=relation.type or hint.type,
        arg1=relation.arg1 or hint.arg1,
        arg2=relation.arg2 or hint.arg2,
    )


def can_give_arguments(carried: Carried, connective: Relation, outline: Outline) -> bool:
    """Whether the connective, which the carried signal leads to, joins the carried arguments.

    One that stands in Arg1 must have the carried sense, since it may be only half of a correlative.
    """
    relation = carried.projection.relation
    if carried.projection.fit < _LEAST_FIT:
        return False
    if not connective.senses or _agree(connective, relation):
        return True
    return is_bound(connective.signal, relation.arg2, outline)


@dataclass(frozen=True, kw_only=True)
class Carrier:
    """Places carried relations among a talk's relations and suggestions."""

    talk: Talk
    # The talk's relations, with guesses for the parts that they lack, and its disputes.
    annotated: Sequence[Item]
    suggestions: Sequence[Item]
    carried: Sequence[Carried]
    # The uuids of the relations, in both languages, whose counterpart or lack of one is stored.
    linked: Set[str]
    inside: bool

    def proposals(self) -> list[Item]:
        """Returns the suggestions, some with carried arguments, and then the relations that stand alone."""
        items = list(self.suggestions)
        alone = []
        # Those with a signal choose first.
        for each in sorted(self._open(), key=lambda each: not each.projection.relation.signal):
            index = self._own_connective(each, items)
            if index is not None:
                items[index] = self._with_arguments(items[index], each)
            if index is None or items[index].tentative:
                alone.append(each)
        return [*items, *self._distinct([item for each in alone for item in self._alone(each)])]

    def _clues(self, carried: Carried) -> Clues:
        relation = carried.projection.unsignalled
        outline = self.talk.outline
        earlier, later = relation.arguments
        is_inside = outline.sentence_index(earlier[-1][1] - 1) >= outline.sentence_index(later[0][0])
        confidences = (
            item.confidence or 1
            for item in self._connectives_between(relation)
            if all(self._sources.get(at, carried) is carried for at in offsets(item.relation.signal))
        )
        return Clues(
            fit=carried.projection.fit,
            inside_sentence=is_inside and not outline.has_comma_gaps,
            at_comma=is_inside and outline.has_comma_gaps,
            connective=max(confidences, default=0),
            signalled=bool(carried.source.relation.signal),
            senseless=relation.type in SENSELESS,
        )

    def _open(self) -> list[Carried]:
        """Returns the carried relations that no relation of this talk translates yet."""
        free = [each for each in self.carried if each.source.uuid not in self.linked]
        annotated = [item.relation for item in self.annotated if item.uuid not in self.linked]
        return [free[index] for index in unanswered([each.projection.relation for each in free], annotated)]

    def _own_connective(self, carried: Carried, items: Sequence[Item]) -> int | None:
        """Returns the index of the suggestion that translates the signal, or that the translator added."""
        relation = carried.projection.relation
        for index in dict.fromkeys(self._at[at] for at in offsets(relation.signal) if at in self._at):
            item = items[index]
            if not item.carried and can_give_arguments(carried, item.relation, self.talk.outline):
                return index
        if carried.projection.fit < _LEAST_FIT:
            return None
        # The suggestions come first among the connectives, so their numbers are the same.
        for index in self._by_rule.like(carried.projection.unsignalled):
            is_free = index < len(items) and not (items[index].carried or items[index].tentative)
            if is_free and _agree(items[index].relation, relation):
                return index
        return None

    def _with_arguments(self, item: Item, carried: Carried) -> Item:
        given = carried.projection.relation
        if item.relation.signal != given.signal:
            whole = replace(carried.projection.unsignalled, type=given.type, signal=item.relation.signal)
            given = by_convention(whole, self.talk.outline, inside=self.inside)
        if item.origin == IMPORT:
            return replace(item, relation=completed_by(item.relation, given), carried_from=carried.source.id)
        return replace(
            item,
            relation=replace(item.relation, arg1=given.arg1, arg2=given.arg2),
            state=State.PROJECTED,
            origin=PROJECTION,
            id=None,
            carried_from=carried.source.id,
        )

    def _alone(self, carried: Carried) -> Iterator[Item]:
        """Yields the relation as a proposal without a connective, unless the text rules that out."""
        relation = carried.projection.unsignalled
        clues = self._clues(carried)
        if not is_undecided(self.talk, relation):
            return
        if relation.type in (ENTREL, NOREL) and clues.inside_sentence and not self._at_a_pause(relation):
            return
        beside = self._connectives_between(relation)
        if any(not item.tentative and _agree(item.relation, relation) for item in beside):
            return
        # Its connective is on offer, so the same relation without one must be likely to be worth showing.
        if carried.projection.relation.signal and is_tentative(clues.chance):
            return
        yield Item(
            relation, State.PROJECTED, PROJECTION, confidence=clues.chance, carried_from=carried.source.id
        )

    def _at_a_pause(self, relation: Relation) -> bool:
        """Whether a semicolon or a colon parts the arguments, which makes them as good as two sentences."""
        earlier, later = relation.arguments
        return any(mark in self.talk.text[earlier[-1][1] : later[0][0]] for mark in ";:")

    def _distinct(self, items: Sequence[Item]) -> Iterator[Item]:
        """Yields the proposals that do not repeat a relation, an imported suggestion or a likelier proposal.

        Two relations that the other language has without a connective both stand, if their arguments differ.
        """
        signalled = {each.source.id for each in self.carried if each.source.relation.signal}
        there = [item for item in self._items if not item.relation.signal]
        ranked = [*there, *sorted(items, key=lambda item: -(item.confidence or 0))]
        joints = Joints(item.relation for item in ranked)

        def repeats(item: Item, other: Item) -> bool:
            if item.place == other.place:
                return True
            is_imported = other.origin == IMPORT and not other.accepted
            gives_way = is_imported or item.carried_from in signalled
            return gives_way and overlaps(item.relation.arguments[0], other.relation.arguments[0])

        for number in range(len(there), len(ranked)):
            item = ranked[number]
            if not any(
                repeats(item, ranked[other]) for other in joints.like(item.relation) if other < number
            ):
                yield item

    def _connectives_between(self, relation: Relation) -> list[Item]:
        return [self._items[index] for index in self._by_rule.like(relation)]

    @cached_property
    def _items(self) -> list[Item]:
        return [*self.suggestions, *self.annotated]

    @cached_property
    def _at(self) -> dict[int, int]:
        """The index of the suggestion at each offset."""
        signals = (item.relation.signal for item in self.suggestions)
        return {at: index for index, signal in enumerate(signals) for at in offsets(signal)}

    @cached_property
    def _sources(self) -> dict[int, Carried]:
        """The carried relation whose signal leads to each offset."""
        return {at: each for each in self.carried for at in offsets(each.projection.relation.signal)}

    @cached_property
    def _by_rule(self) -> Joints:
        """The connectives. The rules guess their arguments, so that no confidence waits for a model."""
        outline = self.talk.outline
        return Joints(
            with_guessed_arguments(item.relation, outline, inside=self.inside)
            if item.relation.signal
            else Relation(IMPLICIT)
            for item in self._items
        )


def _agree(first: Relation, second: Relation) -> bool:
    return any(same_at_level_2(sense, other) for sense in first.senses[:1] for other in second.senses)
