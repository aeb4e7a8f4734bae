"""A case that breaks a rule, with its mend, and a person's word that it is right as it is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from discotool.corpus.relations.relation import Relation
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import Span
from discotool.corpus.validation.rules import Level, Rule


@dataclass(frozen=True)
class Mend:
    """The one plain way to put a problem right."""

    title: str
    # The relation's new fields, or None if it is to be deleted.
    fields: Mapping[str, Any] | None


@dataclass(frozen=True, kw_only=True)
class Dismissal:
    """Says that a warning is no mistake. Without a document, it turns its whole rule off."""

    rule: str
    document_id: int | None
    start: int
    facts: str
    reason: str
    by: str
    # The same in every file that has it.
    stamp: str


@dataclass(frozen=True, kw_only=True)
class Problem:
    rule: Rule
    document_id: int
    span: Span
    message: str
    # What the rule objects to, without offsets. A dismissal holds only while this stays the same.
    facts: str = ""
    # None where a relation is lacking.
    item: Item | None = None
    mend: Mend | None = None
    # For the rules that can tell, how likely it is to be a mistake. It only orders the cases of one rule.
    certainty: float = 0.0
    dismissals: tuple[Dismissal, ...] = ()

    @property
    def is_error(self) -> bool:
        return self.rule.level == Level.ERROR

    @property
    def start(self) -> int:
        return self.span[0][0]

    @property
    def is_between_clauses(self) -> bool:
        """Whether its span is only the clause at which a relation without a signal stands, or is lacking."""
        if self.item is None:
            return self.rule == Rule.MISSING_RELATION
        return not self.item.relation.signal and self.span == (self.item.relation.anchor,)

    @property
    def key(self) -> tuple[object, ...]:
        """An identity that stays the same when the document is checked again."""
        return self.rule, self.document_id, self.start, self.facts, self.relation_id

    @property
    def relation_id(self) -> int | None:
        return self.item.id if self.item else None


@dataclass(frozen=True)
class Located:
    """A relation in its document, for a rule to report on."""

    document_id: int
    item: Item

    def problem(
        self, rule: Rule, message: str, *facts: str, mend: Mend | None = None, span: Span = ()
    ) -> Problem:
        relation = self.item.relation
        return Problem(
            rule=rule,
            document_id=self.document_id,
            span=span or relation.signal or (relation.anchor,),
            message=message,
            facts="|".join(facts),
            item=self.item,
            mend=mend,
        )


@dataclass(frozen=True, kw_only=True)
class Validation:
    """What the rules found in some documents."""

    # The errors come first, and each level is in the order of the texts.
    problems: list[Problem]
    dismissed: list[Problem]
    rules_off: list[Rule]
    # How many relations were checked, and how many open disputes the gold leaves out.
    relations: int
    disputes: int

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]


def sorted_out(
    found: Iterable[Problem], dismissals: Iterable[Dismissal], *, relations: int, disputes: int
) -> Validation:
    """Leaves out the rules that are turned off, and sets the dismissed warnings apart."""
    by_case: dict[tuple[str, int | None, int, str], tuple[Dismissal, ...]] = {}
    for dismissal in dismissals:
        case = dismissal.rule, dismissal.document_id, dismissal.start, dismissal.facts
        by_case[case] = (*by_case.get(case, ()), dismissal)
    off = {rule for rule, document_id, _, _ in by_case if document_id is None}
    rules_off = [rule for rule in Rule if rule in off]
    validation = Validation(
        problems=[], dismissed=[], rules_off=rules_off, relations=relations, disputes=disputes
    )
    for problem in sorted(found, key=lambda case: (not case.is_error, case.document_id, case.start)):
        if problem.rule in off:
            continue
        if made := by_case.get((problem.rule, problem.document_id, problem.start, problem.facts)):
            validation.dismissed.append(replace(problem, dismissals=made))
        else:
            validation.problems.append(problem)
    return validation


def by_rule(problems: Iterable[Problem]) -> dict[Rule, int]:
    """Counts the problems of each rule that has any, in the order of the rules."""
    counts = Counter(problem.rule for problem in problems)
    return {rule: counts[rule] for rule in Rule if counts[rule]}


def mended(relation: Relation, mends: Sequence[Mend]) -> Relation | None:
    """Returns the relation after the mends, or None if one deletes it.

    Of two mends to one part only the first is made, since the second was worked out for the old part.
    """
    fields: dict[str, Any] = {}
    for mend in mends:
        if mend.fields is None:
            return None
        if fields.keys().isdisjoint(mend.fields):
            fields |= mend.fields
    return replace(relation, **fields)
