"""Puts one relation together from the parts of several annotators' versions of a case."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from discotool.corpus.relations.insertions import Insertions
from discotool.corpus.relations.relation import IMPLICIT, SENSELESS, SIGNALLED, Relation, Role
from discotool.corpus.relations.selecting import argument_without
from discotool.corpus.team.layers import Case, RelationVersion
from discotool.corpus.text.outline import Outline
from discotool.corpus.text.spans import Span, overlaps


class Part(StrEnum):
    """What can be taken from a version by itself. The values are those of `Case.differences`."""

    TYPE = "type"
    SIGNAL = "signal"
    INSERTED = "inserted"
    SENSE = "sense"
    ARG1 = "Arg1"
    ARG2 = "Arg2"

    @property
    def label(self) -> str:
        return "inserted word" if self == Part.INSERTED else self.value

    def of(self, relation: Relation) -> object:
        """Returns this part of the relation, which is false if the relation lacks it."""
        return {
            Part.TYPE: relation.type,
            Part.SIGNAL: relation.signal,
            # With a signal, the field holds its head.
            Part.INSERTED: () if relation.signal else relation.inserted,
            Part.SENSE: relation.senses,
            Part.ARG1: relation.arg1,
            Part.ARG2: relation.arg2,
        }[self]

    def fits(self, kind: str | None) -> bool:
        """Whether a relation of that type can have this part."""
        if self == Part.SIGNAL:
            return kind is None or kind in SIGNALLED
        if self == Part.INSERTED:
            return kind == IMPLICIT
        return self != Part.SENSE or kind not in SENSELESS


@dataclass(frozen=True, kw_only=True)
class Combination:
    """The case's gold, or else its fullest version, with some parts taken from other versions."""

    case: Case
    # Of the case's document. It needs no sentences.
    outline: Outline
    insertions: Insertions
    chosen: Mapping[Part, RelationVersion] = field(default_factory=dict)

    @property
    def base(self) -> RelationVersion:
        return self.case.gold or self.case.fullest

    def offers(self, part: Part) -> list[RelationVersion]:
        """Returns a version for each value that the part has in this case."""
        by_value: dict[object, RelationVersion] = {}
        for version in (self.base, *self.case.every):
            if value := part.of(version.relation):
                by_value.setdefault(value, version)
        return list(by_value.values())

    def has_choice(self, part: Part) -> bool:
        return len(self.offers(part)) > 1 or (len(self.offers(part)) == 1 and not part.of(self.base.relation))

    def with_part(self, part: Part, version: RelationVersion) -> "Combination":
        """Returns the combination with that version's part, and its type if the present one forbids it."""
        chosen = {**self.chosen, part: version}
        if not part.fits(self.relation.type):
            chosen[Part.TYPE] = version
        return replace(self, chosen=chosen)

    def with_next(self, part: Part) -> "Combination":
        """Returns the combination with the next of the part's values, going round after the last."""
        offers = self.offers(part)
        values = [part.of(version.relation) for version in offers]
        source = self.sources.get(part)
        index = values.index(part.of(source.relation)) + 1 if source else 0
        return self.with_part(part, offers[index % len(offers)])

    @cached_property
    def sources(self) -> dict[Part, RelationVersion]:
        """By each part that the relation has, the version that it comes from."""
        typed = self._source(Part.TYPE, self.base)
        kind = typed.relation.type if typed else None
        sensed = self._source(Part.SENSE, self.base, typed)
        found = {
            Part.TYPE: typed,
            Part.SIGNAL: self._source(Part.SIGNAL, self.base, typed),
            Part.INSERTED: self.chosen.get(Part.INSERTED) or self._with_word_for(sensed),
            Part.SENSE: sensed,
            Part.ARG1: self._source(Part.ARG1, self.base),
            Part.ARG2: self._source(Part.ARG2, self.base),
        }
        return {part: version for part, version in found.items() if version and part.fits(kind)}

    @cached_property
    def relation(self) -> Relation:
        """The combined relation. An argument brings its supplement and its attribution along."""
        base = self.base.relation
        signalled = self._relation_with(Part.SIGNAL)
        first = self._relation_with(Part.ARG1)
        second = self._relation_with(Part.ARG2)
        relation = replace(
            base,
            type=self._relation_with(Part.TYPE).type,
            signal=signalled.signal,
            inserted=signalled.inserted or self._relation_with(Part.INSERTED).inserted,
            senses=self._relation_with(Part.SENSE).senses,
            arg1=self._argument(first, Role.ARG1),
            sup1=first.sup1,
            arg1_attribution=first.arg1_attribution,
            arg2=self._argument(second, Role.ARG2),
            sup2=second.sup2,
            arg2_attribution=second.arg2_attribution,
            features=base.features[:4] + first.features[4:8] + second.features[8:],
        )
        if Part.INSERTED not in self.sources and self.offers(Part.INSERTED):
            relation = self.insertions.fitted(relation)
        # The labels of an imported row describe that version alone.
        return replace(relation, unsure=False, rels_row=base.rels_row if relation == base else ())

    @property
    def fault(self) -> str:
        """Says why the relation cannot be the gold, or is empty if it can."""
        relation = self.relation
        if overlaps(relation.arg1, relation.arg2):
            return "Arg1 and Arg2 overlap."
        for part in (Part.ARG1, Part.ARG2):
            if part in self.sources and not part.of(relation):
                return f"The signal leaves nothing of {part.label}."
        return ""

    @property
    def authors(self) -> list[str]:
        """Those whose parts it has, among the parts that differ."""
        differing = (version for part, version in self.sources.items() if self.has_choice(part))
        return list(dict.fromkeys(version.author for version in differing))

    def _source(self, part: Part, *likeliest: RelationVersion | None) -> RelationVersion | None:
        """Returns the version chosen for the part, or else the first that has it."""
        versions = self.chosen.get(part), *likeliest, *self.case.every
        return next((version for version in versions if version and part.of(version.relation)), None)

    def _with_word_for(self, sensed: RelationVersion | None) -> RelationVersion | None:
        """Returns a version that inserts a word for the sense of `sensed`, as the two go together."""
        senses = sensed.relation.senses if sensed else ()
        versions = filter(None, (sensed, *self.case.every))
        with_word = (version for version in versions if Part.INSERTED.of(version.relation))
        return next((version for version in with_word if version.relation.senses == senses), None)

    def _relation_with(self, part: Part) -> Relation:
        return self.sources[part].relation if part in self.sources else Relation(None)

    def _argument(self, source: Relation, role: Role) -> Span:
        """Returns the argument without another version's signal, if that version keeps the two apart."""
        argument: Span = getattr(source, role)
        signalled = self._relation_with(Part.SIGNAL)
        signal = signalled.signal
        if (
            signal == source.signal
            or not overlaps(signal, argument)
            or overlaps(signal, getattr(signalled, role))
        ):
            return argument
        return argument_without(argument, signal, self.outline)
