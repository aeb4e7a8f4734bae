"""A discourse relation, as PDTB-3 has it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any

from discotool.corpus.text.spans import Piece, Span

EXPLICIT, IMPLICIT, ALTLEX, ALTLEXC = "Explicit", "Implicit", "AltLex", "AltLexC"
ENTREL, NOREL, HYPOPHORA = "EntRel", "NoRel", "Hypophora"
RELATION_TYPES = (EXPLICIT, IMPLICIT, ALTLEX, ALTLEXC, ENTREL, NOREL, HYPOPHORA)
SIGNALLED = (EXPLICIT, ALTLEX, ALTLEXC)
SENSELESS = (ENTREL, NOREL, HYPOPHORA)

# The values of each attribution feature, the default first: source, type, polarity and determinacy,
# for the relation, then for Arg1, then for Arg2.
_POLARITY_AND_DETERMINACY = ("Null", "Neg"), ("Null", "Indet")
_OF_ARGUMENT = ("Inh", "Wr", "Ot", "Arb"), ("Null", "Comm", "PAtt", "Ftv", "Ctrl"), *_POLARITY_AND_DETERMINACY
FEATURES = (
    ("Wr", "Ot", "Arb"),
    ("Comm", "PAtt", "Ftv", "Ctrl"),
    *_POLARITY_AND_DETERMINACY,
    *_OF_ARGUMENT,
    *_OF_ARGUMENT,
)
DEFAULT_FEATURES = tuple(values[0] for values in FEATURES)


class Role(StrEnum):
    """The spans of a relation. Each value is a field of `Relation`."""

    SIGNAL = "signal"
    ARG1 = "arg1"
    ARG2 = "arg2"
    SUP1 = "sup1"
    SUP2 = "sup2"
    ATTRIBUTION = "attribution"
    ARG1_ATTRIBUTION = "arg1_attribution"
    ARG2_ATTRIBUTION = "arg2_attribution"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


_ROLES = tuple(Role)
_SPANS = attrgetter(*(role.value for role in Role))


@dataclass(frozen=True)
class Relation:
    """A connective is a relation whose arguments may still be empty. Its type may be unknown."""

    type: str | None
    signal: Span = ()
    senses: tuple[str, ...] = ()
    arg1: Span = ()
    arg2: Span = ()
    sup1: Span = ()
    sup2: Span = ()
    attribution: Span = ()
    arg1_attribution: Span = ()
    arg2_attribution: Span = ()
    features: tuple[str, ...] = DEFAULT_FEATURES
    # One or two. GDTB also keeps an explicit connective's head here.
    inserted: tuple[str, ...] = ()
    note: str = ""
    unsure: bool = False
    source_line: int | None = None
    # If it came from a DISRPT .rels file: that row's dialect, `dir`, `orig_label` and `label`, and the senses
    # that they were read as. An export writes them back.
    rels_row: tuple[str, ...] = ()
    # Whether an export gave it a model's arguments, whoever labelled the rest. A project never stores this.
    guessed_arguments: bool = False

    @property
    def is_connective(self) -> bool:
        return bool(self.signal) and self.type in (None, *SIGNALLED)

    @property
    def lacks_arguments(self) -> bool:
        """Whether it is a connective with fewer than two arguments."""
        return self.is_connective and not (self.arg1 and self.arg2)

    @property
    def is_altlex(self) -> bool:
        return self.type in (ALTLEX, ALTLEXC)

    @property
    def spans(self) -> dict[Role, Span]:
        """The spans that are not empty, by role."""
        return {role: span for role, span in zip(_ROLES, _SPANS(self), strict=True) if span}

    @cached_property
    def arguments(self) -> tuple[Span, Span]:
        """The two arguments, in the order of the text."""
        return (self.arg1, self.arg2) if self.arg1 <= self.arg2 else (self.arg2, self.arg1)

    @cached_property
    def anchor(self) -> Piece:
        """The relation's position in the text: the first piece of its signal, else of its later argument."""
        return (self.signal or self.arguments[1] or ((0, 0),))[0]

    @cached_property
    def place(self) -> Span:
        """The key that decisions about the relation are stored under: its signal, else its arguments."""
        return self.signal or sum(self.arguments, ())

    @cached_property
    def lacks(self) -> list[str]:
        needs = {
            "type": self.type,
            "signal": self.signal or self.type not in SIGNALLED,
            "Arg1": self.arg1,
            "Arg2": self.arg2,
            "sense": self.senses or self.type in SENSELESS,
        }
        return [name for name, met in needs.items() if not met]

    def with_span(self, role: Role, span: Span) -> "Relation":
        fields: dict[str, Any] = {role: span}
        return replace(self, **fields)

    def with_spans_moved(self, move: Callable[[Span], Span]) -> "Relation":
        fields: dict[str, Any] = {role: move(span) for role, span in self.spans.items()}
        return replace(self, **fields)

    def with_type(self, kind: str) -> "Relation":
        """Returns the relation with a new type, and without the parts that this type cannot have."""
        return replace(
            self,
            type=kind,
            signal=self.signal if kind in SIGNALLED else (),
            senses=() if kind in SENSELESS else self.senses,
            inserted=self.inserted if kind == IMPLICIT or {kind, self.type} <= set(SIGNALLED) else (),
        )

    def swapped(self) -> "Relation":
        """Swaps Arg1 and Arg2, each with its supplement and attribution. The senses do not change."""
        return replace(
            self,
            arg1=self.arg2,
            arg2=self.arg1,
            sup1=self.sup2,
            sup2=self.sup1,
            arg1_attribution=self.arg2_attribution,
            arg2_attribution=self.arg1_attribution,
            features=self.features[:4] + self.features[8:] + self.features[4:8],
            rels_row=self.rels_row and (self.rels_row[0], "", *self.rels_row[2:]),
        )
