"""Several annotators' work on one document: its cases, their disputes, and the gold that follows."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from discotool.corpus.errors import Disputed
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review
from discotool.corpus.team.matching import match, same_span
from discotool.corpus.text.spans import Span
from discotool.corpus.text.spelling import lower_case

GOLD = "gold"
_OTHER_COPY = re.compile(r" \(other copy(?: \d+)?\)$")


def other_copy(name: str, number: int) -> str:
    """Names the layer for an annotator's conflicting work in another copy of a file. `number` starts at 1."""
    return f"{name} (other copy{f' {number}' if number > 1 else ''})"


def is_other_copy(name: str) -> bool:
    return bool(_OTHER_COPY.search(name))


class RelationVersion(NamedTuple):
    """One annotator's relation."""

    relation: Relation
    author: str
    id: int
    uuid: str
    # The imported file that it came from.
    source_id: int | None = None


@dataclass
class Layer:
    name: str
    versions: list[RelationVersion] = field(default_factory=list)
    # In the order of the text.
    reviews: list[Review] = field(default_factory=list)
    # The places of the proposals that its annotator turned down.
    refused: set[Span] = field(default_factory=set)
    # Whether its annotator began from somebody else's work, to check it.
    is_check: bool = False

    @property
    def is_independent(self) -> bool:
        """Whether this layer counts for agreement, being neither a check nor a second copy."""
        return not (self.is_check or is_other_copy(self.name))

    @property
    def relations(self) -> list[Relation]:
        return [version.relation for version in self.versions]

    def has_looked_for(self, relation: Relation) -> bool:
        """Whether the annotator reviewed this place or rejected a proposal there.

        If so, the lack of such a relation is their opinion, and not just unfinished work.
        """
        start, end = relation.anchor
        at = bisect_right(self.reviews, start, key=lambda review: review.end)
        return relation.place in self.refused or any(
            review.start < max(end, start + 1) and review.has_settled(Covers.needed_for(relation))
            for review in self.reviews[at : at + 1]
        )


class Ruling(NamedTuple):
    # The uuid of the gold relation, or None for "no relation".
    gold: str | None
    reason: str
    by: str
    # A checker has since disagreed, so the case is open again.
    challenged: bool = False


@dataclass(frozen=True)
class Case:
    """All the annotators' versions of one relation."""

    # By annotator. The value is None if they looked and found nothing. Those who have not looked are absent.
    versions: Mapping[str, RelationVersion | None]
    # What they differ in: some of "relation", "type", "signal", "inserted", "Arg1", "Arg2" and "sense".
    differences: tuple[str, ...]
    settled: bool
    gold: RelationVersion | None = None
    ruling: Ruling | None = None

    @property
    def given(self) -> list[RelationVersion]:
        return [version for version in self.versions.values() if version]

    @property
    def every(self) -> list[RelationVersion]:
        """The annotators' versions and the gold's, which is the only one if everybody missed the relation."""
        return [*self.given, self.gold] if self.gold else self.given

    @property
    def fullest(self) -> RelationVersion:
        return min(self.given or self.every, key=_emptiness)

    @property
    def disputed(self) -> bool:
        return bool(self.differences) and not self.settled

    @property
    def unsure(self) -> bool:
        return not self.settled and any(version.relation.unsure for version in self.given)

    @property
    def agreed(self) -> bool:
        """Whether two or more annotators agree, nobody is unsure, and the case is not yet in the gold."""
        return len(self.given) > 1 and not (self.differences or self.settled or self.unsure)


@dataclass
class DocumentAnnotations:
    """Every layer of one document."""

    id: int
    name: str
    language: str
    text: str
    layers: dict[str, Layer] = field(default_factory=dict)
    # By the uuid of each relation ruled on.
    rulings: dict[str, Ruling] = field(default_factory=dict)

    @cached_property
    def annotators(self) -> list[Layer]:
        """The annotators' layers, sorted by name so that the order of merging does not matter."""
        return [self.layers[name] for name in sorted(self.layers) if name != GOLD]

    def without(self, name: str) -> "DocumentAnnotations":
        layers = {key: layer for key, layer in self.layers.items() if key != name}
        # An adjudicated relation stays in the gold, even if it was this annotator's version.
        return DocumentAnnotations(self.id, self.name, self.language, self.text, layers, self.rulings)

    @cached_property
    def cases(self) -> list[Case]:
        """In the order of the text."""
        gold, layers = self.layers.get(GOLD, Layer(GOLD)), self.annotators
        groups: list[dict[str, RelationVersion]] = []
        for layer in layers:
            _join(groups, layer.versions)
        rulings = [
            next((self.rulings[v.uuid] for v in own.values() if v.uuid in self.rulings), None)
            for own in groups
        ]
        by_uuid = {version.uuid: version for version in gold.versions}
        ruled = {ruling.gold for ruling in rulings if ruling}
        loose = [version for version in gold.versions if version.uuid not in ruled]
        unruled = [own for own, ruling in zip(groups, rulings, strict=True) if not ruling]
        _join(unruled, [version for version in loose if version.uuid not in self.rulings])
        cases = [
            self._case(own, ruling, by_uuid.get(ruling.gold or "") if ruling else own.pop(GOLD, None))
            for own, ruling in zip(groups, rulings, strict=True)
        ]
        cases += [self._case({}, self.rulings[one.uuid], one) for one in loose if one.uuid in self.rulings]
        return sorted(cases, key=lambda case: min(one.relation.anchor for one in case.given or case.every))

    @cached_property
    def case_of(self) -> dict[int, Case]:
        """The case of each relation id, including the gold's relations."""
        return {version.id: case for case in self.cases for version in case.every}

    def gold(self, prefer: str | None = None) -> tuple[list[RelationVersion], list[Case]]:
        """Returns the gold relations and the open disputes.

        The gold is what is adjudicated or undisputed, plus the version of `prefer` in each dispute.
        """
        if len(self.layers) < 2 and not self.rulings:
            return [version for layer in self.layers.values() for version in layer.versions], []
        open_ = [case for case in self.cases if not case.settled]
        challenged = {case.gold.id for case in open_ if case.gold}
        found = [one for one in self.layers.get(GOLD, Layer(GOLD)).versions if one.id not in challenged]
        for case in open_:
            found += filter(None, [case.versions.get(prefer or "") if case.differences else case.fullest])
        return found, [case for case in open_ if case.differences]

    def _case(
        self, given: Mapping[str, RelationVersion], ruling: Ruling | None, taken: RelationVersion | None
    ) -> Case:
        is_challenged = bool(ruling and ruling.challenged)
        relations = [version.relation for version in given.values()]
        relations += [taken.relation] if taken and (is_challenged or not given) else []
        versions = {
            layer.name: given.get(layer.name)
            for layer in self.annotators
            if layer.name in given or any(map(layer.has_looked_for, relations))
        }
        lacking = len(versions) > len(given) or (is_challenged and not (taken and given))
        differences = (("relation",) if lacking else ()) + differing(relations, self.text)
        gold = self.layers.get(GOLD)
        settled = bool(ruling or taken or (gold and any(map(gold.has_looked_for, relations))))
        return Case(versions, differences, settled and not (is_challenged and differences), taken, ruling)


@dataclass
class GoldPolicy:
    """Whose labels count in disputes that are not adjudicated. It keeps counts, so each job needs its own."""

    prefer: str | None = None
    # This annotator's layer alone, whatever the others and the gold say.
    only: str | None = None
    # By document, how many disputes `prefer` has decided.
    decided: dict[int, int] = field(default_factory=dict)

    def labels(self, work: DocumentAnnotations) -> list[RelationVersion]:
        if self.only:
            return work.layers[self.only].versions if self.only in work.layers else []
        versions, disputes = work.gold(self.prefer)
        if open_ := [case for case in disputes if self.prefer not in case.versions]:
            raise Disputed(work.name, len(open_), sorted({name for case in open_ for name in case.versions}))
        self.decided[work.id] = len(disputes)
        return versions

    def layers(self, work: DocumentAnnotations) -> list[Layer]:
        """Returns the layers that count, in order of priority: the gold, `prefer`, then the rest by name."""
        own = (layer for layer in work.layers.values() if self.only in (None, layer.name))
        return sorted(own, key=lambda layer: (layer.name != GOLD, layer.name != self.prefer, layer.name))

    def notes(self) -> list[str]:
        if count := sum(self.decided.values()):
            return [f"In {count:,} of the cases the annotators differ, and {self.prefer}'s version was used."]
        return []


def differing(relations: Sequence[Relation], text: str) -> tuple[str, ...]:
    """Returns the names of the parts in which the relations differ. An empty part is never a difference."""
    found = set()
    for a, b in combinations(relations, 2):
        spans = {"signal": (a.signal, b.signal), "Arg1": (a.arg1, b.arg1), "Arg2": (a.arg2, b.arg2)}
        found |= {name for name, (x, y) in spans.items() if x != y and x and y and not same_span(x, y, text)}
        found |= {"type"} if a.type and b.type and a.type != b.type else set()
        found |= {"sense"} if a.senses and b.senses and set(a.senses) != set(b.senses) else set()
        if (words := _inserted(a)) and _inserted(b) not in (words, set()):
            found.add("inserted")
    return tuple(name for name in ("type", "signal", "inserted", "Arg1", "Arg2", "sense") if name in found)


def _inserted(relation: Relation) -> set[str]:
    """Returns the inserted connectives to compare.

    With a signal there are none, as the field holds its head.
    """
    words = () if relation.signal else relation.inserted
    return {lower_case("".join(word.split())) for word in words if word.strip()}


def _emptiness(version: RelationVersion) -> tuple[int, ...]:
    one = version.relation
    return len(one.lacks), not one.inserted, -len(one.spans), not one.note, version.source_id is None


def _join(groups: list[dict[str, RelationVersion]], versions: Sequence[RelationVersion]) -> None:
    """Puts each version in the group of a relation that it matches, or else in a new one."""
    left = list(versions)
    for name in sorted({name for group in groups for name in group}) if left else ():
        open_ = [group for group in groups if name in group and versions[0].author not in group]
        pairs = match([group[name].relation for group in open_], [version.relation for version in left])
        for i, j in pairs:
            open_[i][left[j].author] = left[j]
        taken = {j for _, j in pairs}
        left = [version for j, version in enumerate(left) if j not in taken]
    groups += [{version.author: version} for version in left]
