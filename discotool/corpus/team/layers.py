"""Several annotators' work on one document: its cases, their disputes, and the gold that follows."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

from discotool.corpus.errors import DiscotoolError, Disputed
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.reviews import Covers, Review
from discotool.corpus.team.grouping import Group, grouped_with_gold, is_another_relation
from discotool.corpus.team.matching import content, is_closer, likeness, same_span
from discotool.corpus.team.versions import RelationVersion, Ruling
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.text.spelling import entry_key

GOLD = "gold"
_OTHER_COPY = re.compile(r" \(other copy(?: \d+)?\)$")


def other_copy(name: str, number: int) -> str:
    """Names the layer for an annotator's conflicting work in another copy of a file. `number` starts at 1."""
    return f"{name} (other copy {number})" if number > 1 else f"{name} (other copy)"


def is_other_copy(name: str) -> bool:
    return bool(_OTHER_COPY.search(name))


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
        if self.refused and relation.place in self.refused:
            return True
        if not self.reviews:
            return False
        start, end = relation.anchor
        at = bisect_right(self.reviews, start, key=lambda review: review.end)
        return any(
            review.start < max(end, start + 1) and review.has_settled(Covers.needed_for(relation))
            for review in self.reviews[at : at + 1]
        )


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
        """The version with the fewest empty parts."""
        return min(self.given or self.every, key=_emptiness)

    @property
    def challenged(self) -> bool:
        """Whether a checker has disagreed with the ruling, so that its gold relation does not count."""
        return not self.settled and self.ruling is not None and self.ruling.challenged

    @property
    def contested(self) -> bool:
        """Whether a version differs from the gold relation, which counts until somebody weighs the two."""
        return self.gold is not None and not (self.settled or self.challenged)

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

    @property
    def gold_layer(self) -> Layer:
        """What was written into the gold, without the undisputed relations that merely stand as gold."""
        return self.layers.get(GOLD) or Layer(GOLD)

    def without(self, name: str) -> "DocumentAnnotations":
        layers = {key: layer for key, layer in self.layers.items() if key != name}
        # An adjudicated relation stays in the gold, even if it was this annotator's version.
        return replace(self, layers=layers)

    @cached_property
    def cases(self) -> list[Case]:
        """The cases, in the order of the text."""
        gold = self.gold_layer
        layers = [layer.versions for layer in self.annotators]
        groups = grouped_with_gold(layers, gold.versions, self.rulings, gold.has_looked_for)
        return sorted(map(self._case, groups), key=_position)

    @cached_property
    def case_of(self) -> dict[int, Case]:
        """The case of each relation id. A gold relation that two cases share belongs to the settled one."""
        cases = sorted(self.cases, key=lambda case: case.settled)
        return {version.id: case for case in cases for version in case.every}

    def gold(self, prefer: str | None = None) -> tuple[list[RelationVersion], list[Case]]:
        """Returns the gold relations and the open disputes.

        The gold is what is adjudicated or undisputed, plus the version of `prefer` in each dispute that has
        no gold relation.
        """
        if len(self.layers) < 2 and not self.rulings:
            return [version for layer in self.layers.values() for version in layer.versions], []
        open_ = [case for case in self.cases if not case.settled]
        challenged = {case.gold.id for case in open_ if case.gold and case.challenged}
        found = [version for version in self.gold_layer.versions if version.id not in challenged]
        for case in open_:
            if not case.differences:
                found.append(case.fullest)
            elif prefer and not case.contested and (preferred := case.versions.get(prefer)):
                found.append(preferred)
        return found, [case for case in open_ if case.differences]

    def would_double(self, case: Case, relation: Relation) -> bool:
        """Whether the gold would have a relation twice, if `relation` became the gold of `case`."""
        replaced = case.gold.relation if case.gold else None
        # A version that lies elsewhere does not show that its annotator means two relations here.
        here = [version for version in case.given if likeness(version.relation, relation)]
        for other in self.gold_layer.versions:
            if other == case.gold or not is_closer(relation, other.relation, than=replaced):
                continue
            if content(other.relation) == content(relation):
                return True
            its_versions = self.case_of[other.id].given if other.id in self.case_of else []
            if not is_another_relation(other, its_versions, here):
                return True
        return False

    def words_at(self, relation: Relation) -> str:
        """Returns the first few words at the relation's place, to name it in a message."""
        start, end = relation.anchor
        return " ".join(self.text[start:end].split())[:40]

    def _case(self, group: Group) -> Case:
        given = group.versions
        is_challenged = bool(group.ruling and group.ruling.challenged)
        is_reopened = is_challenged or group.is_contested
        relations = [given[name].relation for name in sorted(given)]
        if group.gold and (is_reopened or not given):
            relations.append(group.gold.relation)
        versions = {
            layer.name: given.get(layer.name)
            for layer in self.annotators
            if layer.name in given or any(map(layer.has_looked_for, relations))
        }
        differences = differing(relations, self.text)
        if len(versions) > len(given) or (is_challenged and not (group.gold and given)):
            differences = ("relation", *differences)
        return Case(
            versions=versions,
            differences=differences,
            settled=group.is_decided and not (is_reopened and differences),
            gold=group.gold,
            ruling=group.ruling,
        )


class InTheGoldAlready(DiscotoolError):
    def __init__(self, document: DocumentAnnotations, relation: Relation) -> None:
        super().__init__(
            f"The gold has this relation at “{document.words_at(relation)}” already, and would have it "
            "twice. Edit or delete that one instead."
        )


@dataclass
class GoldPolicy:
    """Whose labels count in disputes that are not adjudicated. It keeps counts, so each job needs its own."""

    prefer: str | None = None
    # This annotator's layer alone, whatever the others and the gold say.
    only: str | None = None
    # By document, how many disputes `prefer` has decided.
    decided: dict[int, int] = field(default_factory=dict)
    # By document, how many disputes have a gold relation, which `prefer` does not overrule.
    kept: dict[int, int] = field(default_factory=dict)

    def labels(self, document: DocumentAnnotations) -> list[RelationVersion]:
        if self.only:
            return document.layers[self.only].versions if self.only in document.layers else []
        versions, disputes = document.gold(self.prefer)
        if open_ := [case for case in disputes if self.prefer not in case.versions]:
            raise Disputed(
                document.name, len(open_), sorted({name for case in open_ for name in case.versions})
            )
        self.kept[document.id] = sum(case.contested for case in disputes)
        self.decided[document.id] = len(disputes) - self.kept[document.id]
        return versions

    def layers(self, document: DocumentAnnotations) -> list[Layer]:
        """Returns the layers that count, in order of priority: the gold, `prefer`, then the rest by name."""
        counting = (layer for layer in document.layers.values() if self.only in (None, layer.name))
        return sorted(counting, key=lambda layer: (layer.name != GOLD, layer.name != self.prefer, layer.name))

    def notes(self) -> list[str]:
        notes = []
        if count := sum(self.decided.values()):
            notes.append(
                f"In {count:,} of the cases the annotators differ, and {self.prefer}'s version was used."
            )
        if count := sum(self.kept.values()):
            notes.append(
                f"In {count:,} of the cases a version that nobody has ruled on differs from the gold, and "
                "the gold was kept."
            )
        return notes


def differing(relations: Sequence[Relation], text: str) -> tuple[str, ...]:
    """Returns the names of the parts in which the relations differ. An empty part is never a difference."""
    opinions = {(content(relation), relation.inserted): relation for relation in relations}
    if len(opinions) < 2:
        return ()
    found = set()
    for a, b in combinations(opinions.values(), 2):
        spans = {"signal": (a.signal, b.signal), "Arg1": (a.arg1, b.arg1), "Arg2": (a.arg2, b.arg2)}
        found |= {name for name, (x, y) in spans.items() if x and y and not same_span(x, y, text)}
        if a.type and b.type and a.type != b.type:
            found.add("type")
        if a.senses and b.senses and set(a.senses) != set(b.senses):
            found.add("sense")
        if (words := _inserted(a)) and _inserted(b) not in (words, set()):
            found.add("inserted")
    return tuple(name for name in ("type", "signal", "inserted", "Arg1", "Arg2", "sense") if name in found)


def _inserted(relation: Relation) -> set[str]:
    """Returns the inserted connectives to compare.

    With a signal there are none, as the field holds its head.
    """
    words = () if relation.signal else relation.inserted
    return {entry_key(word) for word in words if word.strip()}


def _emptiness(version: RelationVersion) -> tuple[int, ...]:
    relation = version.relation
    is_imported = version.source_id is not None
    return (
        len(relation.lacks),
        not relation.inserted,
        -len(relation.spans),
        not relation.note,
        not is_imported,
    )


def _position(case: Case) -> Piece:
    return min(version.relation.anchor for version in case.given or case.every)
