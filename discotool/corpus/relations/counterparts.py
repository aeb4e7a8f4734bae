"""Finds the relation that translates each relation, from the word links and from what people have said."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from discotool.corpus.relations.relation import IMPLICIT, Relation
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.relations.senses import Scheme, same_at_level_2
from discotool.corpus.text.bitext import Link
from discotool.corpus.text.spans import Span, overlaps

# The least likeness of two relations that are linked. Equal arguments score 1.
_LEAST = 0.4
# The same for those that are left over in finished text, where no better counterpart can still be annotated.
_LEAST_IF_FINISHED = 0.2
_SWAP_COST = 0.05
_SAME_SENSE = 0.1
# Connectives that translate each other go before any arguments, and those that a person linked before them.
_SIGNALS_LINKED, _SIGNALS_DRAWN = 2.0, 4.0
# A connective opens an argument if it stands before one of that argument's first so many linked words.
_OPENING = 3
_OPPOSITES = ("Arg1-", "Arg2-"), ("Reason", "Result"), ("Precedence", "Succession")


class Member(NamedTuple):
    """A relation that can have a counterpart."""

    relation: Relation
    uuid: str
    # None for a suggestion.
    id: int | None = None


class RelationLink(NamedTuple):
    """A stored link. A person has confirmed it, or else one relation was carried from the other."""

    # Of the source's relation and the target's. None on one side says that the other has no counterpart.
    uuids: tuple[str | None, str | None]
    confirmed: bool


class Absence(StrEnum):
    """What is known of a relation that has no counterpart."""

    NONE = "no counterpart"
    # The translation was reviewed for connectives alone, so it may have the relation without one.
    NO_CONNECTIVE = "no connective"
    # As above, but it has a connective that is linked to nothing, and that may be the counterpart.
    NOT_LINKED = "not linked"
    NOT_ANNOTATED = "not annotated"
    NOT_ALIGNED = "not aligned"


@dataclass(frozen=True)
class Couple:
    """A relation with its counterpart, or with None. The source's comes first."""

    members: tuple[Member | None, Member | None]
    # Whether a person has confirmed the link, or that there is none.
    confirmed: bool = False
    absence: Absence | None = None
    # What each side of its pair was reviewed for. None if it is not reviewed.
    reviewed: tuple[Covers | None, Covers | None] = (None, None)

    @property
    def is_linked(self) -> bool:
        return None not in self.members

    @property
    def first(self) -> tuple[int, Member]:
        """The source's relation, or else the target's, with its side."""
        return next((side, member) for side, member in enumerate(self.members) if member)

    @property
    def differences(self) -> tuple[str, ...]:
        """Which of "type" and "sense" differ. Senses agree if any two are the same at level 2."""
        source, target = self.members
        if not (source and target):
            return ()
        first, second = source.relation, target.relation
        found = []
        if first.type and second.type and first.type != second.type:
            found.append("type")
        if first.senses and second.senses and not _share_a_sense(first, second):
            found.append("sense")
        return tuple(found)


@dataclass(frozen=True, kw_only=True)
class WordLinks:
    """All that two paired documents say about which words translate which."""

    links: Sequence[Link]
    # Those that a person drew.
    drawn: frozenset[Link] = frozenset()
    # On each side, the connectives that a person says have no connective as their counterpart.
    alone: tuple[frozenset[Span], frozenset[Span]] = (frozenset(), frozenset())


class _Reach(NamedTuple):
    """The numbers of the word links that touch each part of a relation."""

    signal: frozenset[int]
    arg1: frozenset[int]
    arg2: frozenset[int]
    # Those of the two arguments, in the order of the text.
    earlier: frozenset[int]
    later: frozenset[int]


class Linker:
    """Links the relations of two documents one to one. It keeps its scores, so a second run is quick."""

    def __init__(self, word_links: WordLinks) -> None:
        links = word_links.links
        self._alone = word_links.alone
        self._drawn = frozenset(number for number, link in enumerate(links) if link in word_links.drawn)
        # On each side, the links' numbers in the order of that text, with the edges of their words.
        self._order = [sorted(range(len(links)), key=lambda n: links[n][side]) for side in (0, 1)]
        self._starts = [[links[n][side][0] for n in self._order[side]] for side in (0, 1)]
        self._ends = [[links[n][side][1] for n in self._order[side]] for side in (0, 1)]
        self._reaches: tuple[dict[Relation, _Reach], dict[Relation, _Reach]] = {}, {}

    def couples(
        self,
        sides: Sequence[Sequence[Member]],
        stored: Iterable[RelationLink],
        is_finished: Callable[[int, Relation], bool],
    ) -> list[Couple]:
        """Returns a couple for each link, and one for each relation that is left over.

        Of `stored` links that contradict each other, the first counts. `is_finished` says whether both
        languages are reviewed for all relations at a relation of that side.
        """
        free = [{member.uuid: member for member in members} for members in sides]
        couples = []
        for link in stored:
            if all(uuid is None or uuid in free[side] for side, uuid in enumerate(link.uuids)):
                source, target = (free[side].get(uuid or "") for side, uuid in enumerate(link.uuids))
                if source and target and self._is_denied(source.relation, target.relation):
                    continue
                couples.append(Couple((source, target), link.confirmed))
                for side, uuid in enumerate(link.uuids):
                    free[side].pop(uuid or "", None)
        scored = self._scored(list(free[0].values()), list(free[1].values()))
        for is_sure, score, source, target in sorted(scored, key=lambda found: found[:2], reverse=True):
            if source.uuid not in free[0] or target.uuid not in free[1]:
                continue
            if is_sure or (is_finished(0, source.relation) and is_finished(1, target.relation)):
                del free[0][source.uuid], free[1][target.uuid]
                couples.append(Couple((source, target), confirmed=score >= _SIGNALS_DRAWN))
        couples += [Couple((member, None)) for member in free[0].values()]
        return couples + [Couple((None, member)) for member in free[1].values()]

    def likeness(self, source: Relation, target: Relation) -> float:
        """Returns how well two relations correspond: 0 if not at all, and over 1 if their signals do."""
        return self._likeness(source, target, self._reach(0, source), self._reach(1, target))

    def is_swapped(self, source: Relation, target: Relation) -> bool:
        """Whether the Arg1 of one relation is translated by the Arg2 of the other."""
        in_order, swapped = _overlaps(self._reach(0, source), self._reach(1, target))
        return swapped > in_order

    def _scored(
        self, sources: list[Member], targets: list[Member]
    ) -> Iterator[tuple[bool, float, Member, Member]]:
        """Yields each possible link, with whether it is sure and its likeness."""
        reaches = [self._reach(1, target.relation) for target in targets]
        touching = defaultdict(list)
        for index, target in enumerate(targets):
            for number in self._near(1, target.relation, reaches[index]):
                touching[number].append(index)
        for source in sources:
            reach = self._reach(0, source.relation)
            near = {index for number in self._near(0, source.relation, reach) for index in touching[number]}
            for index in sorted(near):
                score = self._likeness(source.relation, targets[index].relation, reach, reaches[index])
                if score > _LEAST_IF_FINISHED:
                    is_sure = score > _LEAST and not _are_neighbours(reach, reaches[index])
                    yield is_sure, score, source, targets[index]

    def _near(self, side: int, relation: Relation, reach: _Reach) -> frozenset[int]:
        """The links of which a counterpart must share at least one."""
        if reach.arg1 or reach.arg2:
            return reach.signal | reach.arg1 | reach.arg2
        return reach.signal.union(self._following(side, relation))

    def _likeness(self, source: Relation, target: Relation, first: _Reach, second: _Reach) -> float:
        if self._is_denied(source, target):
            return 0.0
        in_order, swapped = _overlaps(first, second)
        score = max(in_order, swapped - _SWAP_COST)
        if not score and (self._opens(0, source, target, second) or self._opens(1, target, source, first)):
            score = _LEAST
        if score and _share_a_sense(source, target):
            score += _SAME_SENSE
        if shared := first.signal & second.signal:
            score += _SIGNALS_DRAWN if shared & self._drawn else _SIGNALS_LINKED
        return score

    def _opens(self, side: int, connective: Relation, implicit: Relation, reach: _Reach) -> bool:
        """Whether a connective that lacks arguments opens the later argument of an implicit relation."""
        if implicit.type != IMPLICIT or not connective.signal or connective.arg1 or connective.arg2:
            return False
        before = bisect_left(self._starts[side], connective.anchor[0])
        preceding = self._order[side][max(0, before - _OPENING) : before]
        following = self._following(side, connective)
        return not (reach.later.isdisjoint(following) or reach.earlier.isdisjoint(preceding))

    def _following(self, side: int, connective: Relation) -> list[int]:
        first = bisect_left(self._starts[side], connective.anchor[1])
        return self._order[side][first : first + _OPENING]

    def _is_denied(self, source: Relation, target: Relation) -> bool:
        if not (source.signal and target.signal):
            return False
        return any(
            overlaps(span, relation.signal)
            for spans, relation in zip(self._alone, (source, target), strict=True)
            for span in spans
        )

    def _reach(self, side: int, relation: Relation) -> _Reach:
        known = self._reaches[side]
        if (reach := known.get(relation)) is None:
            signal = self._touching(side, relation.signal)
            # Some schemes put the connective inside its argument, and some do not.
            arg1 = self._touching(side, relation.arg1) - signal
            arg2 = self._touching(side, relation.arg2) - signal
            earlier, later = (arg1, arg2) if relation.arguments[0] == relation.arg1 else (arg2, arg1)
            reach = known[relation] = _Reach(signal, arg1, arg2, earlier, later)
        return reach

    def _touching(self, side: int, span: Span) -> frozenset[int]:
        numbers = []
        for start, end in span:
            first = bisect_right(self._ends[side], start)
            numbers += self._order[side][first : bisect_left(self._starts[side], end)]
        return frozenset(numbers)


def reversed_sense(sense: str, scheme: Scheme) -> str:
    """Returns the sense that says the same with the arguments swapped, if the scheme has one."""
    above, _, last = sense.rpartition(".")
    for first, second in _OPPOSITES:
        for old, new in ((first, second), (second, first)):
            if (
                last.startswith(old)
                and (opposite := f"{above}.{new}{last.removeprefix(old)}") in scheme.definitions
            ):
                return opposite
    return sense


def _overlaps(first: _Reach, second: _Reach) -> tuple[float, float]:
    """Returns the mean overlap of the two arguments: as they are, and with one relation's swapped."""
    in_order = _dice(first.arg1, second.arg1) + _dice(first.arg2, second.arg2)
    crossed = _dice(first.arg1, second.arg2), _dice(first.arg2, second.arg1)
    # One relation's Arg2 is often the next one's Arg1, which does not make them the same.
    is_swapped = all(crossed) or first.later & second.later
    return in_order / 2, sum(crossed) / 2 if is_swapped else 0.0


def _are_neighbours(first: _Reach, second: _Reach) -> bool:
    """Whether two relations may only stand next to each other, since they share no more than one argument."""
    if first.signal & second.signal or first.later & second.later or not (first.later and second.later):
        return False
    return not (first.earlier & second.later and first.later & second.earlier)


def _dice(first: frozenset[int], second: frozenset[int]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first and second else 0.0


def _share_a_sense(first: Relation, second: Relation) -> bool:
    return any(same_at_level_2(sense, other) for sense in first.senses for other in second.senses)
