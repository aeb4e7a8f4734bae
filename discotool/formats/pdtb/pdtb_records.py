"""One line of a PDTB Annotator file: 34 fields joined by `|`."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter, itemgetter
from typing import Any

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.relation import (
    DEFAULT_FEATURES,
    EXPLICIT,
    IMPLICIT,
    RELATION_TYPES,
    SENSELESS,
    Relation,
    Role,
)
from discotool.corpus.relations.senses import are_spelled_alike, default_scheme
from discotool.corpus.text.spans import Span, format_span, parse_span
from discotool.formats.pdtb.spellings import Spellings

FIELDS = 34
SPANS = {
    Role.SIGNAL: 1,
    Role.ATTRIBUTION: 6,
    Role.SUP1: 13,
    Role.ARG1: 14,
    Role.ARG1_ATTRIBUTION: 19,
    Role.ARG2: 20,
    Role.ARG2_ATTRIBUTION: 25,
    Role.SUP2: 26,
}
SENSES = (8, 9, 11, 12)
FEATURES = (*range(2, 6), *range(15, 19), *range(21, 25))
INSERTED = (7, 10)
PROVENANCE, DEFAULT_PROVENANCE = 32, "DEFAULT"
_ADJUDICATION, _ANCHOR = 27, 31
_TYPES = {name.lower(): name for name in RELATION_TYPES}
_SPANS_BY_NAME = {role.value: index for role, index in SPANS.items()}
_IN_COMMENT_KEY = itemgetter(0, SPANS[Role.SIGNAL], SPANS[Role.ARG1], SPANS[Role.ARG2])
# All of a relation that a record holds.
_RECORDED = attrgetter("type", "senses", "features", "inserted", *_SPANS_BY_NAME)


class Offsets:
    """Converts offsets to and from the Annotator's.

    As a Java program, it counts a character above U+FFFF as two.
    """

    def __init__(self, text: str) -> None:
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]
        self._wide_in_file = [at + number for number, at in enumerate(self._wide)]

    def counts_like(self, other: "Offsets") -> bool:
        return self._wide == other._wide

    def read(self, notation: str) -> Span:
        """Parses a span. Raises ValueError if `notation` is not a valid span."""
        wide = self._wide_in_file
        if not wide:
            return parse_span(notation)
        return tuple((a - bisect_left(wide, a), b - bisect_left(wide, b)) for a, b in parse_span(notation))

    def write(self, span: Span) -> str:
        wide = self._wide
        if not wide:
            return format_span(span)
        return format_span(tuple((a + bisect_left(wide, a), b + bisect_left(wide, b)) for a, b in span))


def is_record(line: str) -> bool:
    return line.count("|") >= FIELDS - 1


def is_rejected(fields: Sequence[str]) -> bool:
    return fields[_ADJUDICATION].strip().lower() == "rejected"


def comment_key(fields: Sequence[str]) -> str:
    return "|".join(map(str.strip, _IN_COMMENT_KEY(fields)))


def read_record(given: Sequence[str], offsets: Offsets, spellings: Spellings, where: str = "") -> Relation:
    fields = list(map(str.strip, given))
    if fields[0].lower() not in _TYPES:
        raise DiscotoolError(f"{where}: “{fields[0]}” is not one of {', '.join(RELATION_TYPES)}.")
    first, second = (fields[i] for i in INSERTED)
    spans: dict[str, Any] = {}
    for name, index in _SPANS_BY_NAME.items():
        try:
            if fields[index]:
                spans[name] = offsets.read(fields[index])
        except ValueError:
            raise DiscotoolError(f"{where}: “{fields[index]}” is not a span such as 12..15;20..24.") from None
    return Relation(
        _TYPES[fields[0].lower()],
        senses=_senses(fields, spellings.read),
        features=tuple([fields[i] or default for i, default in zip(FEATURES, DEFAULT_FEATURES, strict=True)]),
        inserted=(first, second) if second else (first,) if first else (),
        **spans,
    )


def _senses(fields: Sequence[str], read: Callable[[str], str]) -> tuple[str, ...]:
    return tuple(filter(None, [read(fields[i]) for i in SENSES if fields[i]]))


def new_record(relation: Relation, offsets: Offsets, spell: Callable[[str], str] = str) -> list[str]:
    fields = [""] * FIELDS
    fields[0] = relation.type or (EXPLICIT if relation.signal else IMPLICIT)
    if relation.type not in SENSELESS or relation.features != DEFAULT_FEATURES:
        for index, value in zip(FEATURES, relation.features, strict=True):
            fields[index] = value
    for role, span in relation.spans.items():
        fields[SPANS[role]] = offsets.write(span)
    # With two inserted connectives and two senses, each has one.
    slots = SENSES[::2] if len(relation.inserted) == len(relation.senses) == 2 else SENSES
    for indices, values in ((INSERTED, relation.inserted), (slots, [*map(spell, relation.senses)])):
        for index, value in zip(indices, values, strict=False):
            fields[index] = re.sub(r"[|\r\n]", " ", value)
    fields[_ANCHOR] = offsets.write(relation.signal[:1]) or offsets.write(relation.arg2).partition("..")[0]
    fields[PROVENANCE] = DEFAULT_PROVENANCE
    return fields


def patched_record(
    fields: Sequence[str], old: Offsets, relation: Relation, new: Offsets, spellings: Spellings
) -> list[str]:
    """Returns `fields` with only the changed ones rewritten, so that odd spellings and extra fields stay."""
    was = read_record(fields, old, spellings)
    if _RECORDED(was) == _RECORDED(relation) and old.counts_like(new):
        return list(fields)
    # The senses may have been imported under another scheme, or have taken the project's letter case.
    readings = was.senses, _senses(fields, default_scheme().read), _senses(fields, str.strip)
    if any(are_spelled_alike(senses, relation.senses) for senses in readings):
        was = replace(was, senses=relation.senses)
    before, after = new_record(was, old), new_record(relation, new)
    changed = {index for index in range(FIELDS) if before[index] != after[index]}
    result = [after[index] if index in changed else field for index, field in enumerate(fields)]
    if changed.intersection(SENSES):
        as_given = {spellings.read(fields[index]): fields[index] for index in SENSES} | {"": ""}
        for index in SENSES:
            result[index] = as_given.get(after[index], spellings.write(after[index]))
    return result
