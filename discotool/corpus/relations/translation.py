"""Tables of what the translator did with each relation. Every count keeps its cases."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from discotool.corpus.figures import Figure, Scope
from discotool.corpus.relations.counterparts import Absence, Couple
from discotool.corpus.relations.relation import EXPLICIT, IMPLICIT, RELATION_TYPES, Relation
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.relations.senses import at_level, falls_under, short_name
from discotool.corpus.relations.tallies import Tally, commonest, connective_name, share

TOTAL = "Total"
_KEPT, _SHIFTED = "Sense kept", "Sense shifts"
_TO_IMPLICIT, _TO_EXPLICIT = "Made implicit", "Made explicit"
_ABSENCES = Absence.NONE, Absence.NO_CONNECTIVE, Absence.NOT_LINKED
_OUTCOMES = *RELATION_TYPES, *(absence.capitalize() for absence in _ABSENCES)


@dataclass(frozen=True, kw_only=True)
class Translated:
    """A couple with its two documents, read from `side` to the other."""

    couple: Couple
    side: int
    # Of the source and the target.
    documents: tuple[int, int]
    texts: tuple[str, str]
    # Each gives the name that a connective is counted under, with its variants.
    heads_of: tuple[Callable[[str], str], Callable[[str], str]] = (str, str)

    @property
    def relation(self) -> Relation:
        member = self.couple.members[self.side]
        assert member
        return member.relation

    @property
    def counterpart(self) -> Relation | None:
        member = self.couple.members[1 - self.side]
        return member and member.relation

    @property
    def is_known(self) -> bool:
        """Whether it can be counted. A link counts only where the lack of one would be known too."""
        here, there = self.couple.reviewed[self.side], self.couple.reviewed[1 - self.side]
        if self.couple.reviewed == (None, None):
            # Only a sentence without a translation needs no review.
            return self.couple.absence == Absence.NONE and not self.couple.confirmed
        is_read = here is not None and there is not None and there.includes(Covers.needed_for(self.relation))
        return is_read and self.couple.absence != Absence.NOT_ALIGNED

    @property
    def outcome(self) -> str:
        """The counterpart's type, or why there is none."""
        if counterpart := self.counterpart:
            return counterpart.type or EXPLICIT
        return (self.couple.absence or Absence.NONE).capitalize()

    def shifts_at(self, level: int) -> bool | None:
        """Whether the two share no sense at that level. None unless both have a sense."""
        counterpart = self.counterpart
        if not (counterpart and counterpart.senses and self.relation.senses):
            return None
        here, there = (
            [at_level(sense, level) for sense in side.senses] for side in (self.relation, counterpart)
        )
        return not any(falls_under(a, b) or falls_under(b, a) for a in here for b in there)


def figures(cases: Sequence[Translated], where: str) -> list[Figure]:
    """Returns how often explicit becomes implicit, the reverse, and how often the sense shifts.

    The `cases` must be known ones.
    """

    def figure(name: str, unit: str, outcomes: Iterable[bool]) -> Figure:
        found = list(outcomes)
        scope = Scope(cases=len(found), unit=unit, sentences=where)
        return Figure(name=name, value=100 * sum(found) / len(found) if found else None, scope=scope)

    def became(before: str, after: str) -> Iterable[bool]:
        # A translation that was read for connectives alone has no implicit relations to find.
        whole = (case for case in cases if case.couple.reviewed[1 - case.side] in (Covers.ALL, None))
        return (case.outcome == after for case in whole if _type(case) == before)

    shifts = (case.shifts_at(2) for case in cases)
    return [
        figure("Explicit becomes implicit", "explicit relation", became(EXPLICIT, IMPLICIT)),
        figure("Implicit becomes explicit", "implicit relation", became(IMPLICIT, EXPLICIT)),
        figure("The sense shifts at level 2", "link", (shift for shift in shifts if shift is not None)),
    ]


def by_type(cases: Sequence[Translated]) -> Tally:
    """Tabulates each type by the type of its counterpart."""
    table = _Table(cases, _type, lambda case: [case.outcome])
    kinds = [kind for kind in RELATION_TYPES if kind in table.rows]
    return table.tally("Type", table.present(_OUTCOMES), rows=kinds)


def by_sense(cases: Sequence[Translated], level: int) -> Tally:
    """Tabulates each first sense by whether it is kept, and by changes between explicit and implicit."""

    def columns(case: Translated) -> list[str]:
        found = [{True: _SHIFTED, False: _KEPT, None: "No sense there"}[case.shifts_at(level)]]
        change = {(EXPLICIT, IMPLICIT): _TO_IMPLICIT, (IMPLICIT, EXPLICIT): _TO_EXPLICIT}
        return found + [title for types, title in change.items() if types == (_type(case), case.outcome)]

    with_sense = [case for case in cases if case.relation.senses]
    table = _Table(with_sense, lambda case: at_level(case.relation.senses[0], level), columns)
    return table.tally("Sense", [_KEPT, _SHIFTED, "No sense there"], more=[_TO_IMPLICIT, _TO_EXPLICIT])


def by_shift(cases: Sequence[Translated], level: int) -> Tally:
    """Tabulates the shifts from one first sense to another, by the type that the relation had."""

    def shift(case: Translated) -> str:
        relations = case.relation, case.counterpart or case.relation
        return " → ".join(short_name(at_level(relation.senses[0], level)) for relation in relations)

    table = _Table([case for case in cases if case.shifts_at(level)], shift, lambda case: [_type(case)])
    return table.tally("Shift", table.present(RELATION_TYPES))


def by_connective(cases: Sequence[Translated], level: int) -> Tally:
    """Tabulates each connective by the type of its counterpart, with its commonest translations."""

    def name(case: Translated) -> str:
        return connective_name(case.relation.signal, case.texts[case.side], case.heads_of[case.side])

    def columns(case: Translated) -> list[str]:
        return [case.outcome, _SHIFTED] if case.shifts_at(level) else [case.outcome]

    def translations(found: Sequence[Translated]) -> str:
        names = Counter[str]()
        for case in found:
            other = 1 - case.side
            if case.counterpart and case.counterpart.signal:
                names[connective_name(case.counterpart.signal, case.texts[other], case.heads_of[other])] += 1
        return commonest(names)

    table = _Table([case for case in cases if case.relation.is_connective], name, columns)
    return table.tally("Connective", table.present(_OUTCOMES), more=[_SHIFTED], remark=translations)


def _type(case: Translated) -> str:
    return case.relation.type or EXPLICIT


class _Table:
    """Sorts cases into one row each, and into any number of columns."""

    def __init__(
        self,
        cases: Sequence[Translated],
        row_of: Callable[[Translated], str],
        columns_of: Callable[[Translated], Sequence[str]],
    ) -> None:
        self.rows: dict[str, dict[str, list[Translated]]] = defaultdict(lambda: defaultdict(list))
        self._total: dict[str, list[Translated]] = defaultdict(list)
        for case in cases:
            cells = self.rows[row_of(case)]
            for column in (*columns_of(case), TOTAL):
                cells[column].append(case)
                self._total[column].append(case)

    def present(self, columns: Sequence[str]) -> list[str]:
        return [column for column in columns if self._total[column]]

    def tally(
        self,
        corner: str,
        parts: Sequence[str],
        *,
        rows: Sequence[str] | None = None,
        more: Sequence[str] = (),
        remark: Callable[[Sequence[Translated]], str] | None = None,
    ) -> Tally:
        """`parts` add up to each row's total, and are charted. Each of `more` is given with its share."""
        if rows is None:
            rows = sorted(self.rows, key=lambda name: -len(self.rows[name][TOTAL]))
        named = [(name, self.rows[name]) for name in rows]
        if named:
            named.append((TOTAL, self._total))
        header = [corner, TOTAL, *parts, *(title for column in more for title in (column, "Share"))]
        lines: list[list[str | int]] = []
        cases = {}
        for number, (name, cells) in enumerate(named):
            line: list[str | int] = [name]
            cases[number, 0] = cells[TOTAL]
            for column in (TOTAL, *parts, *more):
                cases[number, len(line)] = cells[column]
                line.append(len(cells[column]))
                if column in more:
                    line.append(share(len(cells[column]), len(cells[TOTAL])))
            lines.append([*line, remark(cells[TOTAL])] if remark else line)
        return Tally([*header, "As"] if remark else header, lines, parts, has_total=True, cases=cases)
